/** Checks statements and lowers them. A fault costs only its own statement. */

import type { Expr } from "../../../ir/expression.js";
import { bool, int, list, not, range } from "../../../ir/shorthand.js";
import type { Label } from "../../../ir/statement.js";
import { itemType } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { nameOf } from "../ast.js";
import { fault } from "../messages.js";
import { STATEMENT_WORDS } from "../parse/statements.js";
import { EMPTY, NONE } from "../untyped.js";
import { arrangeAt } from "./arrangement.js";
import { lowerAssign, lowerLet } from "./assignment.js";
import { lowerChoose } from "./choices.js";
import { isListOf, items } from "./convert.js";
import { lowerTally } from "./costs.js";
import { noteCounter } from "./doubts.js";
import { emitFinish, emitWin, lostVariable } from "./ending.js";
import { deeper, lower, lowerAs, lowerSource, lowerTest } from "./expressions.js";
import { lowerCall } from "./functions.js";
import { lowerMeeting } from "./hidden-teams.js";
import { lowerChange, lowerLasting } from "./lasting.js";
import { lowerDeal, lowerFacing, lowerMove, lowerRotate, lowerShow, lowerShuffle } from "./movement.js";
import { lowerPause } from "./narration.js";
import { lowerReturn, lowerRun } from "./rules.js";
import { cover, currentPlayer, emit, emitFor, emitIf, gather, inner, type Scope, withName } from "./scope.js";
import { everyone, outVariable, playersOf } from "./seating.js";
import { lowerStacked } from "./stacked.js";
import { lowerAim } from "./targets.js";
import { lowerCreate } from "./tokens.js";
import { lowerOffer } from "./trades.js";
import { raise, runTriggers } from "./triggers.js";
import { lowerAsSomeone, lowerNext, lowerTogether, lowerTurns, reverseTurns } from "./turns.js";

/** A condition; if it is faulty, the block under it is still checked. */
export function checkedTest(scope: Scope, node: Ast.Expr): Expr {
  return scope.game.attempt(() => lowerTest(scope, node)) ?? bool(true);
}

export function lowerBlock(scope: Scope, block: Ast.Block): void {
  for (const statement of block) {
    const here = { ...scope, span: statement.span };
    scope.game.attempt(() => deeper(here, statement.span, () => lowerStatement(here, statement)));
  }
}

/**
 * Emits a loop. `build` emits it, and calls `pass` for its body; the blocks that `leave loop` and `continue` need are
 * added only if these are used.
 */
export function emitLoop(
  scope: Scope,
  build: (inside: Scope, pass: (within: Scope, body: Ast.Block) => void, leave: (within: Scope) => void) => void,
): void {
  const labels: { whole?: Label; pass?: Label } = {};
  const label = (which: "whole" | "pass"): Label => {
    labels[which] ??= { name: "loop" };
    return labels[which];
  };
  const wrapped = (outer: Scope, which: "whole" | "pass", fill: (inside: Scope) => void): void => {
    const body = gather(outer, fill);
    const used = labels[which];
    if (used) emit(outer, { op: "block", label: used, body });
    else for (const statement of body) outer.out?.push(statement);
  };
  const loop = { whole: () => label("whole"), pass: () => label("pass") };
  const pass = (within: Scope, body: Ast.Block): void =>
    wrapped({ ...within, loop }, "pass", (inside) => lowerBlock(inside, body));
  wrapped(scope, "whole", (inside) =>
    build(inside, pass, (within) => emit(within, { op: "exit", label: loop.whole() })),
  );
}

function lowerFor(scope: Scope, node: Ast.StatementOf<"for">): void {
  const of = scope.game.attempt(() => items(scope, lowerSource(scope, node.of), node.of.span));
  emitLoop(scope, (outer, pass) => {
    if (!of || of === EMPTY) gather(withName(outer, node.item, of && NONE), (inside) => pass(inside, node.body));
    else
      emitFor(outer, of, { name: node.item.text, type: itemType(of.type) }, (inside, one) => {
        noteCounter(scope.game, node.item.text, one, of, node.body);
        pass(withName(inside, node.item, one), node.body);
      });
  });
}

function lowerRepeat(scope: Scope, body: Ast.Block, times?: Ast.Expr, stop?: (inside: Scope) => Expr): void {
  const count = times && (scope.game.attempt(() => lowerAs(scope, times, "int")) ?? int(0));
  emitLoop(scope, (outer, pass, leave) => {
    const fill = (inside: Scope): void => {
      if (stop) emitIf(inside, stop(inside), leave);
      pass(inside, body);
    };
    if (count) emitFor(outer, range(int(1), count), { name: "time", type: "int" }, fill);
    else emit(outer, { op: "loop", body: gather(outer, fill) });
  });
}

function lowerIf(scope: Scope, node: Ast.StatementOf<"if">): void {
  const test = checkedTest(scope, node.test);
  const side = (block: Ast.Block, span: Ast.Statement["span"], what?: string) => (inside: Scope) => {
    if (what && test.op !== "const") cover(inside, span, what);
    lowerBlock(inside, block);
  };
  const [first] = node.no ?? [];
  const isChain = node.no?.length === 1 && first.kind === "if";
  emitIf(
    scope,
    test,
    side(node.yes, node.span, "this if"),
    first && side(node.no ?? [], first.span, isChain ? undefined : "this else"),
  );
}

function stageLabel(scope: Scope, name?: Ast.Name): Label {
  const { game } = scope;
  if (!name) {
    if (game.stages.size === 0) throw fault(scope.span, "no-stage");
    return scope.stage ?? game.label("stage");
  }
  if (!game.stages.has(name.text)) throw game.unknown(name, "unknown-stage", game.stages.keys());
  return game.label(`stage "${name.text}"`);
}

function lowerStage(scope: Scope, node: Ast.StatementOf<"stage">): void {
  const { game } = scope;
  const label = stageLabel(scope, node.name);
  const part = (fill: (inside: Scope) => void, stage?: number): void => {
    const body = gather(scope, fill, { stage: label });
    if (body.length === 0 && stage === undefined) return;
    const block = { op: "block", label, stage, body, span: scope.span } as const;
    emit(
      scope,
      game.features.has("end any stage") ? { op: "block", label: game.label("stage"), body: [block] } : block,
    );
  };
  part((inside) => {
    cover(inside, node.span, `stage "${node.name.text}"`);
    arrangeAt(inside, node.name.text);
    raise(inside, { kind: "stage", edge: "starts", stage: node.name.text });
    lowerBlock(inside, node.body);
  }, game.symbol(node.name.text));
  // Triggers still waiting may end this stage again, so they too run within a block of its name.
  part((inside) => raise(inside, { kind: "stage", edge: "ends", stage: node.name.text }, true));
}

function lowerCommand(scope: Scope, command: Ast.Command): void {
  const { game, loop, span } = scope;
  if (command === "end game") {
    emitFinish(scope);
    emit(scope, { op: "endGame" });
  } else if (command === "end turn") {
    if (!game.features.has("turns") && !game.features.has("together")) throw fault(span, "no-turns", command);
    emit(scope, { op: "exit", label: game.label("turn") });
  } else if (command === "cancel") {
    if (!game.features.has("before")) throw fault(span, "stray-cancel");
    emit(scope, { op: "exit", label: game.label("rule to cancel") });
  } else if (command === "reverse turns") reverseTurns(scope);
  else if (command !== "nothing") {
    if (!loop) throw fault(span, "no-loop", game.quote(span));
    emit(scope, { op: "exit", label: command === "continue" ? loop.pass() : loop.whole() });
  }
}

function lowerDo(scope: Scope, node: Ast.Expr): void {
  const { game } = scope;
  if (node.kind === "deal") lowerDeal(scope, node, false);
  else if (node.kind === "create") lowerCreate(scope, node, false);
  else if (node.kind === "name" && !game.rules.has(node.name)) {
    throw game.unknown(nameOf(node), "unknown-statement", [...game.rules.keys(), ...STATEMENT_WORDS]);
  } else if (node.kind === "name")
    lowerCall(scope, { kind: "call", name: nameOf(node), args: [], span: node.span }, false);
  else {
    const before = scope.out?.length;
    if (node.kind === "call") lowerCall(scope, node, false);
    else lower(scope, node);
    if (scope.out?.length === before) throw fault(node.span, "does-nothing");
  }
}

/** Texts and values, with a space between where the texts have none. */
export function wordsOf(scope: Scope, nodes: readonly Ast.Expr[]): (string | Expr)[] {
  return nodes.flatMap((node, at) => {
    const before = nodes[at - 1];
    const tight =
      !before ||
      (before.kind === "text" && /[\s(]$/.test(before.value)) ||
      (node.kind === "text" && /^[\s.,;:!?)']/.test(node.value));
    const value = node.kind === "text" ? node.value : lower(scope, node);
    const part = typeof value !== "string" && value.op === "place" ? items(scope, value, node.span) : value;
    return tight ? [part] : [" ", part];
  });
}

/** Undefined is everyone. */
export function audience(scope: Scope, node?: Ast.Expr): Expr | undefined {
  const value = node && lower(scope, node);
  return !value || (value.op === "range" && isListOf(value.type, "player"))
    ? undefined
    : playersOf(scope, value, node.span);
}

function setForEach(scope: Scope, who: Expr, span: Ast.Expr["span"], set: (inside: Scope, player: Expr) => void): void {
  if (who.type === "player") set(scope, who);
  else emitFor(scope, playersOf(scope, who, span), { name: "player", type: "player" }, set);
}

function lowerResult(scope: Scope, node: Ast.StatementOf<"result">): void {
  const who = lower(scope, node.who);
  if (node.wins) emitWin(scope, playersOf(scope, who, node.who.span));
  else if (node.who.kind === "name" && node.who.name === "everyone")
    emit(scope, { op: "win", players: list([], everyone(scope.game).type) });
  else
    setForEach(scope, who, node.who.span, (inside, owner) =>
      emit(inside, { op: "set", variable: lostVariable(scope.game), owner, value: bool(true) }),
    );
}

export function lowerMeasure(scope: Scope, name: string, node: Ast.Expr): void {
  emit(scope, { op: "measure", name, value: lowerAs(scope, node, "int"), player: scope.player });
}

/** The statements that do one thing, after which triggers run. */
type Action = Ast.StatementOf<
  | "do"
  | "let"
  | "assign"
  | "move"
  | "change"
  | "lasting"
  | "shuffle"
  | "rotate"
  | "show"
  | "turn"
  | "run"
  | "next"
  | "result"
  | "measure"
  | "tell"
  | "fail"
  | "out"
>;

function lowerAction(scope: Scope, node: Action): void {
  if (node.kind === "do") lowerDo(scope, node.value);
  else if (node.kind === "let") lowerLet(scope, node);
  else if (node.kind === "assign") lowerAssign(scope, node);
  else if (node.kind === "move") lowerMove(scope, node);
  else if (node.kind === "change") lowerChange(scope, node);
  else if (node.kind === "lasting") lowerLasting(scope, node);
  else if (node.kind === "shuffle") lowerShuffle(scope, node);
  else if (node.kind === "rotate") lowerRotate(scope, node);
  else if (node.kind === "show") lowerShow(scope, node);
  else if (node.kind === "turn") lowerFacing(scope, node);
  else if (node.kind === "run") lowerRun(scope, node);
  else if (node.kind === "next") lowerNext(scope, node);
  else if (node.kind === "result") lowerResult(scope, node);
  else if (node.kind === "measure") lowerMeasure(scope, node.name, node.value);
  else if (node.kind === "tell")
    emit(scope, { op: "tell", to: audience(scope, node.to), parts: wordsOf(scope, node.parts) });
  else if (node.kind === "fail") emit(scope, { op: "fail", parts: wordsOf(scope, node.parts) });
  else if (node.kind === "out") {
    const who = node.who
      ? lower(scope, node.who)
      : (scope.player ?? scope.team ?? currentPlayer(scope, node.span, "out"));
    setForEach(scope, who, node.span, (inside, owner) =>
      emit(inside, { op: "set", variable: outVariable(scope.game), owner, value: bool(node.out) }),
    );
  } else node satisfies never;
}

function lowerStatement(scope: Scope, node: Ast.Statement): void {
  if (node.kind === "command") lowerCommand(scope, node.command);
  else if (node.kind === "if") lowerIf(scope, node);
  else if (node.kind === "for") lowerFor(scope, node);
  else if (node.kind === "while")
    lowerRepeat(scope, node.body, undefined, (inside) => not(checkedTest(inside, node.test)));
  else if (node.kind === "repeat") {
    const { until } = node;
    lowerRepeat(scope, node.body, node.count, until && ((inside) => checkedTest(inside, until)));
  } else if (node.kind === "stage") lowerStage(inner(scope), node);
  else if (node.kind === "endStage") emit(scope, { op: "exit", label: stageLabel(scope, node.name) });
  else if (node.kind === "as") lowerAsSomeone(scope, node);
  else if (node.kind === "turns") lowerTurns(scope, node);
  else if (node.kind === "together") lowerTogether(scope, node);
  else if (node.kind === "choose") lowerChoose(scope, node);
  else if (node.kind === "return") lowerReturn(scope, node);
  else if (node.kind === "pause") lowerPause(scope, node);
  else if (node.kind === "tally") lowerTally(scope);
  else if (node.kind === "offer") lowerOffer(scope, node);
  else if (node.kind === "stacked") lowerStacked(scope, node);
  else if (node.kind === "meet") lowerMeeting(scope, node);
  else if (node.kind === "aim") lowerAim(scope, node);
  else if (node.kind === "must") throw fault(node.span, "stray-must");
  else {
    const before = scope.out?.length ?? 0;
    lowerAction(scope, node);
    runTriggers(scope, scope.out?.slice(before));
  }
}
