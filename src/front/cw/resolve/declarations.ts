/** What a game declares: its seats, options, locations, cards and rules. It is settled once, before any lowering. */

import type { Span } from "../../../core/diagnostic.js";
import type { Decks, OptionInfo, OptionValue } from "../../../core/engine.js";
import type { Expr } from "../../../ir/expression.js";
import type { Family, Named, Variable } from "../../../ir/program.js";
import { constant } from "../../../ir/shorthand.js";
import type * as Ast from "../ast.js";
import type { Declaration, DeclarationOf, Example, Name, SourceFile } from "../ast.js";
import { type Code, Fault, fault, SOURCE_LIMITS } from "../messages.js";
import type { Sources } from "../modules.js";
import { Catalogue, type Design } from "./catalogue.js";
import type { NameKind, NameUse } from "./name-use.js";
import type { TokenBlock } from "./tokens.js";

export type Owner = Variable["owner"];

/** A location or a variable. One that starts as `none` or `[]` is `untyped` until something is assigned to it. */
export type Slot = { readonly span: Span } & (
  | { readonly family: Family }
  | { readonly variable: Variable; readonly untyped?: Expr }
);

export interface Constant {
  readonly kind: NameKind;
  readonly value: Expr;
  readonly span?: Span;
}

/** Works out the expressions that stand in declarations, such as `copies: players + 1`. Each throws a Fault if it cannot. */
export interface Evaluator {
  number(node: Ast.Expr): number;
  /** Undefined for `none`. */
  value(node: Ast.Expr): OptionValue | undefined;
  /** By card of `cards`: whether it meets the condition. */
  fits(cards: Catalogue, condition: Ast.Expr): boolean[];
  /** Without an owner, the location of each player or team. */
  place(node: Ast.Expr): { family: Family; owner?: number; index?: number };
}

export function spanKey(span: Span): string {
  return `${span.file}:${span.line}:${span.column}`;
}

export class Declarations {
  faults = new Map<string, Fault>();
  readonly declarations: readonly Declaration[];
  /** Which costly parts of the language the game uses: the kinds of its statements, and its commands. */
  readonly features = new Set<string>();
  /** The labels of all the moves. */
  readonly writtenLabels = new Set<string>();
  readonly stages = new Map<string, Span>();
  /** Names whose declarations were faulty; "*" if any name may be one. */
  unread: Set<string>;
  readonly evaluator: Evaluator;

  /** The numbers of players that the game allows, from the lowest. */
  playerCounts: number[] = [];
  seats: Named[] = [];
  teams: (Named & { seats: number[] })[] = [];
  teamOfSeat: number[] = [];
  hiddenTeams?: DeclarationOf<"hidden teams">;
  readonly options: OptionInfo[] = [];
  /** Options, seats and teams. */
  readonly constants = new Map<string, Constant>();
  readonly symbols: Named[] = [];
  /** The values that may be written without quotes. */
  readonly values = new Map<string, Constant>();
  cards = new Catalogue(this, []);
  decks?: Decks;
  /** By seat: the name of its deck, as a symbol. */
  readonly deckOfSeat: number[] = [];
  /** The cards of decks that no seat has brought. They are not in the game, but their rules are checked. */
  readonly benched: Design[] = [];
  /** The locations that have one place for each kind of card, or for each value of this attribute. */
  readonly keyed = new Map<Family, Name>();
  /** Where tokens wait, if the game has any; the block that declares each; and the locations in which each may be. */
  spare?: Family;
  readonly tokens = new Map<Design, TokenBlock>();
  readonly tokenHomes = new Map<Design, Family[]>();
  readonly families: Family[] = [];
  /** Variables are added while lowering, which learns their types. */
  slots: Record<Owner, Map<string, Slot>> = {
    table: new Map(),
    player: new Map(),
    team: new Map(),
    card: new Map(),
  };
  readonly rules = new Map<string, DeclarationOf<"rule" | "on" | "before">>();
  readonly formulas = new Map<string, DeclarationOf<"define" | "combo" | "points">>();
  readonly keywords: DeclarationOf<"keyword">[] = [];
  /** The `on` blocks of cards that were left out. */
  readonly removedRules = new Set<string>();
  readonly attributeSpans = new Map<string, Span>();
  /** The attributes that hold several values. A card has them as it prints them, with commas between. */
  readonly listAttributes = new Set<string>();
  /** Cards that are declared but not in play, and a value of each of their attributes: rules may still name them. */
  readonly absentCards = new Set<string>();
  readonly absentAttributes = new Map<string, OptionValue>();
  locationCount = 0;
  /** The declarations that something uses. */
  used = new Set<object>();
  /** How deep and how long the reading of expressions has gone. */
  work = { depth: 0, steps: 0 };

  private readonly symbolNumbers = new Map<string, number>();
  private readonly expanding = new Set<object>();
  private readonly lines = new Map<string, string[]>();

  constructor(
    readonly sources: Sources,
    evaluatorFor: (declared: Declarations) => Evaluator,
    readonly example?: Example,
    /** For an editor: what each name means, by where it is written. */
    readonly names?: Map<string, NameUse>,
  ) {
    this.declarations = sources.files.flatMap((file) => file.declarations);
    this.unread = new Set(sources.files.flatMap((file) => file.unread));
    this.evaluator = evaluatorFor(this);
  }

  /** Modules before the files that use them; the game's own file is last. */
  get files(): readonly SourceFile[] {
    return this.sources.files;
  }

  /** All the rules of this game, those in spreadsheets too, as trees to walk. */
  get rulesWritten(): unknown[] {
    const inSheets = [...this.sources.sheets.values()].flatMap(({ rows }) => rows.map(({ rules }) => rules));
    return [this.declarations.filter(({ kind }) => kind !== "example"), this.example?.arrange, inSheets];
  }

  get entry(): SourceFile {
    return this.files[this.files.length - 1];
  }

  get start(): Span {
    return { file: this.entry.path, line: 1, column: 1, length: 1 };
  }

  declared<Kind extends Declaration["kind"]>(kind: Kind): DeclarationOf<Kind>[] {
    return this.declarations.filter((declaration): declaration is DeclarationOf<Kind> => declaration.kind === kind);
  }

  report(problem: Fault): void {
    if (problem.silent || this.faults.size > SOURCE_LIMITS.messages) return;
    // A name that is both read and set, as what a cost is paid from, is one mistake.
    const code = problem.code === "unknown-variable" ? "unknown-name" : problem.code;
    const key = problem.span ? `${spanKey(problem.span)} ${code}` : problem.message;
    if (!this.faults.has(key)) this.faults.set(key, problem);
  }

  /** Runs one part of the checking. A fault in it is reported, and stops nothing else. */
  attempt<Result>(part: () => Result): Result | undefined {
    const { depth } = this.work;
    try {
      return part();
    } catch (error) {
      if (!(error instanceof Fault) || error.fatal) throw error;
      this.work.depth = depth;
      this.report(error);
      if (this.faults.size > SOURCE_LIMITS.messages) throw error.stop();
      return undefined;
    }
  }

  /** Like `attempt`, for a declaration. If it is faulty, that is not reported again at each use of the names. */
  declare(names: readonly string[], part: () => unknown): void {
    const whole = (): boolean => {
      part();
      return true;
    };
    if (!this.attempt(whole)) for (const name of names) this.unread.add(name);
  }

  /** A line that could not be read may have declared this name, and has been reported already. */
  unknown(name: Name, code: Code, known: Iterable<string>): Fault {
    const problem = fault(name.span, code, name.text);
    if (this.faults.has(`${spanKey(name.span)} lasting-local`)) return problem.silence();
    if (this.unread.has(name.text) || this.unread.has("*")) return problem.silence();
    const isOfStack = /^(stack|settle)$/.test(name.text) && /^unknown-(name|location|statement|rule)$/.test(code);
    if (isOfStack) problem.hint('For a stack of cards that can be answered, add the line "use stack".');
    return isOfStack && this.rules.has("answer") ? problem : problem.suggest(name.text, known);
  }

  /** Reads a combo or points where it is used, which it must not do again from within. */
  expand<Result>(declaration: object, name: Name, read: () => Result): Result {
    if (this.expanding.has(declaration)) throw fault(name.span, "circular", name.text);
    this.used.add(declaration);
    this.expanding.add(declaration);
    try {
      return read();
    } finally {
      this.expanding.delete(declaration);
    }
  }

  note(name: Name, kind: NameKind, definition?: Span, detail?: string): void {
    // A name of no length is the front end's own, and must not hide one that is written there.
    if (name.span.length === 0) return;
    this.names?.set(spanKey(name.span), { name: name.text, span: name.span, kind, definition, detail });
  }

  /** The source of a span, for messages. */
  quote(span: Span): string {
    const lines = this.lines.get(span.file) ?? this.sources.texts.get(span.file)?.split("\n") ?? [];
    this.lines.set(span.file, lines);
    return (lines[span.line - 1] ?? "").slice(span.column - 1, span.column - 1 + span.length);
  }

  symbol(name: string, written?: string): number {
    let number = this.symbolNumbers.get(name);
    if (number === undefined) {
      number = this.symbols.push({ name, written: name.replace(/\s+/g, "_") }) - 1;
      this.symbolNumbers.set(name, number);
    }
    if (written && this.symbols[number].written === name)
      this.symbols[number] = { name, written: written.replace(/\s+/g, "_") };
    return number;
  }

  /** Makes a value known by its bare name. */
  declareValue(name: string, span?: Span, written?: string): number {
    const number = this.symbol(name, written);
    if (!this.values.has(name)) this.values.set(name, { kind: "value", value: constant(number, "symbol"), span });
    return number;
  }
}
