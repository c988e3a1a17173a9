/**
 * Finds the parts of a long rule that can have functions of their own. V8 never optimises a function of over 61,440 bytes
 * of bytecode, which a turn with many kinds of move can reach. Only the emitter knows of parts, and they are the same in
 * every build, since a part that waits has a frame.
 */
import type { Local } from "../../ir/expression.js";
import type { Block, Rule, Statement, StatementOf } from "../../ir/statement.js";
import { forEachStatement, freeLocals, innerBlocks, ownExpressions, writtenLocals } from "../../ir/walk.js";

/** Statements in a row. Its parameters are the locals that it shares with the rest of its rule. */
export interface Part extends Rule {
  readonly whole: Rule;
  /** Those of them that it may change. */
  readonly outputs: readonly Local[];
}

export interface Outline {
  /** By their first statements. */
  readonly parts: ReadonlyMap<Statement, Part>;
  /** The rule's parameters, and then its locals, less those that only one part needs. */
  readonly locals: readonly Local[];
}

/** In statements, each of which takes some 300 bytes. */
const LONG_RULE = 110;
const PART = 60;
const LEAST_PART = 3;

function statementsIn(block: Block): Statement[] {
  const all: Statement[] = [];
  forEachStatement(block, (statement) => all.push(statement));
  return all;
}

const readBy = (statement: Statement): Local[] => ownExpressions(statement).flatMap((expr) => [...freeLocals(expr)]);

/** By local: how many statements read or write it. */
function countMentions(statements: readonly Statement[], counts = new Map<Local, number>()): Map<Local, number> {
  for (const statement of statements) {
    for (const local of [...readBy(statement), ...writtenLocals(statement)])
      counts.set(local, (counts.get(local) ?? 0) + 1);
  }
  return counts;
}

/** The locals that a block reads without being sure to have written them first. */
function inputsOf(block: Block, outer: ReadonlySet<Local>, inputs: Set<Local>): Set<Local> {
  const written = new Set(outer);
  for (const statement of block) {
    for (const local of readBy(statement)) if (!written.has(local)) inputs.add(local);
    const own = writtenLocals(statement);
    for (const inner of innerBlocks(statement)) inputsOf(inner, new Set([...written, ...own]), inputs);
    if (statement.op !== "for") for (const local of own) written.add(local);
  }
  return inputs;
}

/** `before` has the assignments on the way to the run. */
type Visit = (run: Block, before: readonly StatementOf<"assign">[]) => void;

function eachRun(block: Block, before: StatementOf<"assign">[], visit: Visit): void {
  const outer = before.length;
  let run: Statement[] = [];
  let size = 0;
  const close = (): void => {
    if (size >= LEAST_PART) visit(run, before);
    before.push(...run.filter((statement) => statement.op === "assign"));
    [run, size] = [[], 0];
  };
  for (const statement of block) {
    const all = statementsIn([statement]);
    if (all.length > PART || all.some(({ op }) => op === "return")) {
      close();
      for (const inner of innerBlocks(statement)) eachRun(inner, before, visit);
      continue;
    }
    run.push(statement);
    size += all.length;
    if (size >= PART) close();
  }
  close();
  before.length = outer;
}

export function outlineOf(rule: Rule): Outline {
  const statements = statementsIn(rule.body);
  const locals = new Set([...rule.params, ...statements.flatMap(writtenLocals)]);
  const parts = new Map<Statement, Part>();
  if (statements.length <= LONG_RULE || "whole" in rule) return { parts, locals: [...locals] };
  const mentions = countMentions(statements, new Map(rule.params.map((param) => [param, 1])));
  eachRun(rule.body, [], (body, before) => {
    const inside = statementsIn(body);
    const inputs = inputsOf(body, new Set(), new Set());
    const shared = new Set<Local>();
    for (const [local, count] of countMentions(inside)) {
      if (inputs.has(local) || count < (mentions.get(local) ?? 0)) shared.add(local);
      else locals.delete(local);
    }
    const outputs = [...new Set(inside.flatMap(writtenLocals))].filter((local) => shared.has(local));
    // The sampler's clues look through a local to what it was made of.
    for (const { local, value } of before.toReversed())
      if (shared.has(local)) for (const source of freeLocals(value)) shared.add(source);
    parts.set(body[0], { name: rule.name, params: [...shared], body, whole: rule, outputs });
  });
  return { parts, locals: [...locals] };
}
