/** An example's part in the game: it arranges the table once, and its expectations become probes. */

import type { Expr, Func } from "../../../ir/expression.js";
import type { Variable } from "../../../ir/program.js";
import { bool, constant, contents, not, variable } from "../../../ir/shorthand.js";
import { isScalar } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { ASIDE } from "../resolve/locations.js";
import { NONE } from "../untyped.js";
import type { Context } from "./context.js";
import { cardsOf, items } from "./convert.js";
import { lower, lowerTest } from "./expressions.js";
import { cardsNamed } from "./names.js";
import { emitTransfer } from "./passage.js";
import { place } from "./places.js";
import { emit, emitIf, hold, type Scope, topScope } from "./scope.js";
import { lowerBlock } from "./statements.js";
import { forgetEvents } from "./triggers.js";

const arranged = (game: Context): Variable => game.internal("arranged", "bool", 0);

/** `stage` is undefined at the start of play. */
export function arrangeAt(scope: Scope, stage?: string): void {
  const { game } = scope;
  const { example } = game;
  if (!example || example.stage?.text !== stage) return;
  emitIf(scope, not(variable(arranged(game))), (inside) => {
    const arranging: Scope = { ...inside, arranging: new Map() };
    lowerBlock(arranging, example.arrange);
    emit(inside, { op: "set", variable: arranged(game), value: bool(true) });
    forgetEvents(arranging);
  });
}

/** Only cards can be meant here, so a card that is called `7` or `Q` comes before the number or the value. */
function spelledCard(game: Context, node: Ast.Expr): Expr | undefined {
  if (node.kind === "number") return cardsNamed(game, String(node.value));
  if (node.kind === "text") return cardsNamed(game, node.value) ?? cardsNamed(game, game.cards.spelt(node.value) ?? "");
  return node.kind === "name" && game.values.has(node.name) ? cardsNamed(game, node.name) : undefined;
}

/** `LOCATION = CARDS`: afterwards it holds just these, the last on top. */
export function arrangeCards(scope: Scope, location: Expr, node: Ast.Expr): void {
  const { game, arranging } = scope;
  const parts = (node.kind === "list" ? node.items : [node]).map((part) => {
    const value = spelledCard(game, part) ?? lower(scope, part);
    const name = game.cardNames.get(value);
    const copies = name === undefined ? undefined : game.cards.named(name);
    if (!copies || name === undefined) return hold(scope, cardsOf(scope, value, part.span));
    const placed = arranging?.get(name) ?? 0;
    if (placed >= copies.length) throw fault(part.span, "too-few-copies", name, copies.length);
    arranging?.set(name, placed + 1);
    return constant(copies[placed], "card");
  });
  const aside = game.families.find((family) => family.name === ASIDE);
  if (aside) emitTransfer(scope, { op: "move", cards: contents(location), to: place(aside) });
  for (const cards of parts) emitTransfer(scope, { op: "move", cards, to: location });
}

/** Whether the table has been arranged; then for each `expect`, whether it holds and the value on its left. */
export function probesOf(game: Context, example: Ast.Example): Func[] {
  const probe = (body: Expr): Func => ({ name: "expectation", params: [], body });
  const scope = topScope(game, example.span);
  const expectations = example.steps.flatMap((step) => {
    if (step.kind !== "expect") return [];
    const { test } = step;
    const holds = game.attempt(() => lowerTest(scope, test));
    const left = holds && test.kind === "binary" && /^(is|<|>)/.test(test.operator) ? lower(scope, test.left) : NONE;
    return [
      holds ?? bool(false),
      isScalar(left.type) && left.type !== "location" ? left : items(scope, left, test.span),
    ];
  });
  return [variable(arranged(game)), ...expectations].map(probe);
}
