/**
 * Generated code holds only numbers and names made here. Anything else, a rules file's text above all, goes into a
 * table of constants that the code reads.
 */
import type { Span } from "../../core/diagnostic.js";
import type { Expr, ExprOf, Local } from "../../ir/expression.js";
import type { Alternative, Statement } from "../../ir/statement.js";
import { isScalar, noneOf, type Type } from "../../ir/types.js";
import type { Layout } from "../layout.js";
import { WORK } from "../layout.js";
import type { Effects } from "../prepare/effects.js";
import { type Positions, positionsIn } from "../replay/positions.js";
import type { FaultCode } from "../runtime/stop.js";

/** A value in code: one expression, or for a bit set one for each word. */
export type Parts = readonly string[];

export function literal(value: number): string {
  return value < 0 ? `(${value | 0})` : String(value | 0);
}

/** What the samplers' build adds to the observed one (see replay/clues.ts). */
export interface ClueWriter {
  /** Writes what goes just before a statement. */
  before(w: Writer, statement: Statement): void;
  /** The locals that a choice's clues read, beyond those that its moves do. */
  localsOf(choice: Statement): Local[];
  /** Code for `CompiledAlternative.clues`. */
  alternative(w: Writer, choice: Statement, taken: Alternative, env: readonly Local[]): string;
}

/** The module's constants that the prelude declares. Each, like those of `Unit.declare`, has a second name that ends in "_". */
export const SHARED_CONSTANTS = ["S", "C", "M", "NTH_BIT", "LOW_FUEL", "PASSES"];

/** Inside a loop, V8 learns too late that the module's arrays are constants, so a function with one reads them first. */
function readAhead(body: string): string {
  const words = new Set(body.split(/\W+/));
  const names = [...words].filter((word) => SHARED_CONSTANTS.includes(word) || /^k\d+$/.test(word));
  return (words.has("for") || words.has("while")) && names.length > 0
    ? `const ${names.map((name) => `${name}=${name}_`)};`
    : "";
}

/** In lines. */
const LONG_FUNCTION = 1200;

/** One build's code, as it is written. */
export class Unit {
  readonly constants: unknown[] = [];
  readonly declarations: string[] = [];
  /** The moves of a card that has just been chosen out of a set, with that set. */
  readonly chosenFrom = new Map<Statement, ExprOf<"place">>();
  private readonly names = new Map<unknown, string>();
  private readonly pending: (() => void)[] = [];
  /** How many lines have been written. */
  length = 0;
  /** How many entries the tables of tabulate.ts have. */
  tabulated = 0;
  private count = 0;

  constructor(
    readonly layout: Layout,
    readonly effects: Effects,
    readonly observed: boolean,
    readonly clues?: ClueWriter,
  ) {}

  get positions(): Positions {
    return positionsIn(this.layout.program);
  }

  name(prefix: string): string {
    return `${prefix}${this.count++}`;
  }

  /** For a value that only cold code reads. */
  rare(value: unknown): string {
    return `K[${this.constants.push(value) - 1}]`;
  }

  constant(value: unknown): string {
    return this.declare(this.rare(value));
  }

  /** A constant table of integers, shared with any that is the same. */
  table(entries: readonly number[]): string {
    return this.once(`table ${entries.join()}`, () => this.constant(Int32Array.from(entries)));
  }

  declare(code: string): string {
    const name = this.name("k");
    this.declarations.push(`const ${name}=${code},${name}_=${name};`);
    return name;
  }

  once(key: unknown, make: () => string): string {
    const name = this.names.get(key) ?? make();
    this.names.set(key, name);
    return name;
  }

  /** The name of a function that is written once, and later, so that a long chain of calls needs no deep recursion. */
  function(key: unknown, write: (writer: Writer) => string): string {
    return this.once(key, () => {
      const name = this.name("f");
      this.pending.push(() => {
        const writer = new Writer(this);
        const params = write(writer);
        const body = writer.lines.join("\n");
        this.declarations.push(`function ${name}(${params}){${readAhead(body)}\n${body}\n}`);
      });
      return name;
    });
  }

  finish(): void {
    for (const write of this.pending) write();
  }
}

/** One function's code. */
export class Writer {
  lines: string[] = [];
  /** How many lines have been written, here or aside. */
  length = 0;
  /** Where an error is reported. */
  span: Span | undefined;
  /** The fixed list that this function makes, if that is its job. */
  fixing: Expr | undefined;
  /** The code being written fills an entry of a table. */
  tabulating = false;
  /** How many loops over cards are open. */
  cardLoops = 0;
  /** The locals that are known not to be none here. */
  present = new Set<Local>();
  /** The variables that count through a range, and so are not none, each with how far from 0 it may go. */
  readonly counters = new Map<string, number>();
  readonly layout: Layout;
  private readonly scope = new Map<Local, Parts>();

  constructor(readonly unit: Unit) {
    this.layout = unit.layout;
  }

  /** From here on, what takes much code goes into functions of its own, as V8 never optimises a very long one. */
  get isLong(): boolean {
    return this.length >= LONG_FUNCTION;
  }

  line(code: string): number {
    this.length++;
    this.unit.length++;
    return this.lines.push(code) - 1;
  }

  /** A new variable. */
  let(code: string): string {
    const name = this.unit.name("t");
    this.line(`let ${name}=${code};`);
    return name;
  }

  /** Code that may be used more than once. */
  hold(code: string): string {
    return /^(\(-\d+\)|[a-z]?\d+)$/.test(code) ? code : this.let(code);
  }

  assign(targets: Parts, values: Parts): void {
    const safe = targets.length > 1 ? values.map((value) => this.let(value)) : values;
    this.line(targets.map((target, i) => `${target}=${safe[i]};`).join(""));
  }

  block(head: string, body: () => void): void {
    this.line(`${head}{`);
    body();
    this.line("}");
  }

  /** Writes aside, for code that may or may not need statements before it. */
  capture<Result>(write: () => Result): [lines: string[], result: Result] {
    const outer = this.lines;
    this.lines = [];
    const result = write();
    const { lines } = this;
    this.lines = outer;
    return [lines, result];
  }

  /** Names for a value of this type. */
  names(type: Type, prefix = "t"): Parts {
    return Array.from({ length: this.layout.width(type) || 1 }, () => this.unit.name(prefix));
  }

  /** Gives names to a function's parameters. */
  parameters(locals: readonly Local[]): string[] {
    for (const local of locals) this.define(local, this.names(local.type));
    this.integers(locals.flatMap((local) => (this.layout.width(local.type) ? this.local(local) : [])));
    return locals.flatMap((local) => this.local(local));
  }

  /** Unless it is told that a parameter is an integer, V8 takes it by way of a double. */
  integers(parameters: readonly string[]): void {
    this.line(parameters.map((name) => `${name}|=0;`).join(""));
  }

  none(type: Type): Parts {
    return isScalar(type)
      ? [literal(noneOf(type))]
      : this.layout.width(type)
        ? Array(this.layout.words).fill("0")
        : ["E"];
  }

  define(local: Local, parts: Parts): void {
    this.scope.set(local, parts);
  }

  with<Result>(local: Local, parts: Parts, body: () => Result): Result {
    const outer = this.scope.get(local);
    this.scope.set(local, parts);
    const result = body();
    if (outer) this.scope.set(local, outer);
    else this.scope.delete(local);
    return result;
  }

  /** A local that nothing has set is none. */
  local(local: Local): Parts {
    return this.scope.get(local) ?? this.none(local.type);
  }

  /** A value as a list's item has it. */
  box(type: Type, parts: Parts): string {
    if (type !== "cards" || !this.layout.bitSets) return parts[0];
    return parts.reduce((list, word, i) => `pushCards(${list},${word},${i * 32})`, "[]");
  }

  unbox(type: Type, code: string): Parts {
    const held = this.hold(code);
    if (type !== "cards" || !this.layout.bitSets) return [held];
    return Array.from({ length: this.layout.words }, (_, i) => this.let(`wordOf(${held},${i})`));
  }

  fault(code: FaultCode, span = this.span): string {
    return `M.fault("${code}",${this.unit.rare(span)})`;
  }

  workCode(amount: string): string {
    return `(S[${WORK}]-=${amount})<0&&${this.fault("too-much-work")}`;
  }

  spendWork(amount = "1"): void {
    this.line(`${this.workCode(amount)};`);
  }
}
