/**
 * `on the stack: BLOCK`. A token waits on the stack in the block's place. The last to arrive is the first to leave, as
 * with calls, so the rules simply wait here until its turn comes, and the block keeps every name that it has around it.
 */
import type { Expr } from "../../../ir/expression.js";
import { and, compare, contains, placeOf } from "../../../ir/shorthand.js";
import type * as Ast from "../ast.js";
import { textAt } from "../ast.js";
import { fault } from "../messages.js";
import { STACKED_PATH } from "../standard.js";
import { lowerAssign } from "./assignment.js";
import { lower } from "./expressions.js";
import { bindingOf } from "./names.js";
import { emitTransfer } from "./passage.js";
import { place } from "./places.js";
import { callRule } from "./rules.js";
import { emit, emitIf, hold, inner, type Scope } from "./scope.js";
import { lowerBlock } from "./statements.js";
import { emitTarget, isStillAimedAt } from "./targets.js";
import { lowerCreate } from "./tokens.js";
import { runTriggers } from "./triggers.js";

function targetOf(scope: Scope, node: Ast.Expr): Expr {
  const target = lower(scope, node);
  if (target.type !== "card" && target.type !== "player") throw fault(node.span, "bad-stack-target");
  return hold(scope, target);
}

export function lowerStacked(outer: Scope, node: Ast.StatementOf<"stacked">): void {
  const { game, self } = outer;
  const { spare } = game;
  const slot = game.slots.table.get("stack");
  if (!game.sources.texts.has(STACKED_PATH) || !spare || !slot || !("family" in slot))
    throw fault(node.span, "no-stack");
  const attribute = game.cards.attributeSpans.get("source");
  if (attribute) throw fault(attribute, "stack-word", "source");
  const [stack, span] = [place(slot.family), { ...node.span, length: 0 }];
  const target = node.target && targetOf(outer, node.target);
  const scope = inner(outer);
  // No game can have these names.
  const named = (name: string, value: Expr): Ast.Expr => {
    scope.names.bindings.set(`the ${name}`, { value });
    return { kind: "name", name: `the ${name}`, span };
  };
  const what = textAt(span, "Ability");
  const ability = hold(
    scope,
    lowerCreate(scope, { kind: "create", what, copy: false, to: named("stack", stack), span }, true),
  );
  if (self) {
    const source: Ast.Expr = { kind: "member", of: named("ability", ability), name: { text: "source", span }, span };
    lowerAssign(scope, { kind: "assign", target: source, operator: "=", value: named("source", self), span });
  }
  if (target) emitTarget(scope, ability, target);
  runTriggers(scope);
  callRule(scope, { text: "stack_wait", span }, [ability], false);
  emitIf(scope, compare("==", placeOf(ability), stack), (waiting) => {
    const among = node.target?.kind === "name" ? bindingOf(outer, node.target.name)?.among?.() : undefined;
    const tests = target ? [isStillAimedAt(game, ability, target), ...(among ? [contains(among, target)] : [])] : [];
    const isOnTarget = hold(waiting, and(...tests));
    emitTarget(waiting, ability);
    emitTransfer(waiting, { op: "move", cards: ability, to: place(spare) });
    runTriggers(waiting);
    emitIf(
      waiting,
      isOnTarget,
      (aimed) => lowerBlock(aimed, node.body),
      (lost) => target && emit(lost, { op: "tell", parts: ["The ability has no target"] }),
    );
  });
}
