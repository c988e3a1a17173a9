/** `create`. */

import type { Expr } from "../../../ir/expression.js";
import {
  compare,
  contents,
  end,
  filter,
  int,
  isNone,
  join,
  list,
  listOf,
  not,
  range,
  read,
} from "../../../ir/shorthand.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { KIND, NONE } from "../untyped.js";
import { convert } from "./convert.js";
import { lowerAs, lowerLike } from "./expressions.js";
import { kindOf } from "./kinds.js";
import { destination } from "./movement.js";
import { emitMade } from "./owners.js";
import { emitTransfer } from "./passage.js";
import { place } from "./places.js";
import { emit, emitFor, emitIf, hold, newLocal, type Scope } from "./scope.js";
import { emitFirstTarget } from "./targets.js";

/** Gives the tokens, or without a count the token. A copy of none is none. */
export function lowerCreate(scope: Scope, node: Ast.ExprOf<"create">, wanted: boolean): Expr {
  const { game } = scope;
  const { spare } = game;
  if (!scope.out) throw fault(node.span, "effect-not-allowed", game.quote(node.span));
  const count = node.count ? lowerAs(scope, node.count, "int") : int(1);
  const what = lowerLike(scope, node.what, KIND);
  const original = node.copy && what.type === "card" && what.op !== "const" ? hold(scope, what) : undefined;
  const kind = hold(scope, convert(scope, original ?? what, KIND, node.what.span));
  const tokens = [...game.tokens];
  const name = kind.op === "const" ? game.symbols[kind.value]?.name : undefined;
  if (node.copy && !tokens.some(([, { token }]) => token.copying) && !tokens.some(([design]) => design.kind === name))
    throw fault(node.span, "no-copies");
  if (!spare || (name && !tokens.some(([design]) => design.kind === name)))
    throw game.unknown({ text: game.quote(node.what.span), span: node.what.span }, "not-a-token", []);
  const made = wanted ? newLocal(scope, "created", list([], listOf("card"))) : undefined;
  const to = destination(scope, node.to);
  emitIf(scope, not(isNone(kind)), (making) => {
    emitFor(making, range(int(1), count), { name: "time", type: "int" }, (inside) => {
      const card = hold(
        inside,
        end(
          "first",
          filter(contents(place(spare)), (one) => compare("==", kindOf(game, one), kind)),
        ),
      );
      const parts = [
        "There is no token of ",
        kind,
        ' left to create. For more, give its "token" block a line such as "copies: 50".',
      ];
      emitIf(inside, isNone(card), (short) => emit(short, { op: "fail", parts }));
      emitMade(inside, card);
      emitFirstTarget(inside, card, original);
      emitTransfer(inside, { op: "move", cards: card, to });
      if (made) emit(inside, { op: "assign", local: made, value: join("with", read(made), list([card], made.type)) });
    });
  });
  if (!made) return NONE;
  return !node.count || (node.count.kind === "number" && node.count.value === 1)
    ? end("first", read(made))
    : read(made);
}
