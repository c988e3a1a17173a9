/** A card's owner is whoever held it last. A token that no player has held since it was made is its maker's. */
import type { Expr } from "../../../ir/expression.js";
import type { Variable } from "../../../ir/program.js";
import { cast, choose, compare, int, isNone, missing, not, once, variable } from "../../../ir/shorthand.js";
import type { Context } from "./context.js";
import { ownerOfPlace } from "./places.js";
import { emit, emitIf, type Scope } from "./scope.js";

/** In place of a maker, which may be none. */
const HELD = -2;

/** Only in a game whose tokens can be elsewhere than with a player. */
export function makerVariable(game: Context): Variable | undefined {
  const isNeeded = [...game.tokenHomes.values()].flat().some(({ owner }) => owner !== "player");
  return isNeeded ? game.internal("maker", "int", HELD, "card") : undefined;
}

export function ownerOf(game: Context, card: Expr): Expr {
  const maker = makerVariable(game);
  const held = (one: Expr): Expr => ({ op: "ownerOf", card: one, type: "player" });
  if (!maker) return held(card);
  return once(card, (one) =>
    choose(compare("==", variable(maker, one), int(HELD)), held(one), cast(variable(maker, one), "player")),
  );
}

/** Before the token is put in its place. */
export function emitMade(scope: Scope, token: Expr): void {
  const maker = makerVariable(scope.game);
  const value = scope.player ? cast(scope.player, "int") : missing("int");
  if (maker) emit(scope, { op: "set", variable: maker, owner: token, value });
}

export function emitHeld(scope: Scope, card: Expr, to: Expr): void {
  const maker = makerVariable(scope.game);
  if (maker)
    emitIf(scope, not(isNone(ownerOfPlace(scope.game, to, "player"))), (inside) =>
      emit(inside, { op: "set", variable: maker, owner: card, value: int(HELD) }),
    );
}
