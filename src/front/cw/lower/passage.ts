/** What else happens when cards move: their variables start afresh, changes end, targets are lost and tokens vanish. */

import type { Expr, Local } from "../../../ir/expression.js";
import type { Family } from "../../../ir/program.js";
import {
  and,
  any,
  asSet,
  bool,
  compare,
  filter,
  isEmpty,
  list,
  listOf,
  lookup,
  missing,
  not,
  or,
  placeOf,
  read,
  variable,
} from "../../../ir/shorthand.js";
import type { StatementOf } from "../../../ir/statement.js";
import type { Context } from "./context.js";
import { emitEnd, field } from "./lasting.js";
import { callOwnWith } from "./own-rules.js";
import { emitHeld, makerVariable } from "./owners.js";
import { isInFamily, place } from "./places.js";
import { emit, emitFor, emitIf, hold, type Scope } from "./scope.js";
import { aimingCards, emitTargetsLost } from "./targets.js";

type Transfer = Omit<StatementOf<"move">, "span"> | Omit<StatementOf<"deal">, "span">;

const familyOf = (location: Expr): Family | undefined => (location.op === "place" ? location.family : undefined);

/** The location that cards are plainly taken from. */
function sourceOf(cards: Expr): Family | undefined {
  if (cards.op === "contents" || cards.op === "ordered") return familyOf(cards.location);
  if (cards.op === "without") return sourceOf(cards.left);
  return "of" in cards && /^(filter|first|last|slice|sort|convert|highest|lowest)$/.test(cards.op)
    ? sourceOf(cards.of)
    : undefined;
}

function isInAny(game: Context, location: Expr, families: readonly Family[]): Expr {
  const known = familyOf(location);
  return known ? bool(families.includes(known)) : or(...families.map((family) => isInFamily(game, location, family)));
}

const changesCards = ({ lasting }: Context): boolean => lasting?.parts.some((part) => "attribute" in part) === true;

function emitStart(scope: Scope, card: Expr, starts: Context["cardStarts"]): void {
  for (const { variable: own, valueFor } of starts) {
    const value = hold(scope, valueFor(scope, card));
    emitIf(scope, compare("!=", variable(own, card), value), (stale) => {
      emit(stale, { op: "narrate", role: { kind: "afresh" }, parts: [], args: [], params: [] });
      emit(stale, { op: "set", variable: own, owner: card, value });
    });
  }
}

function emitPassage(scope: Scope, card: Expr, from: Expr, to: Expr): void {
  const { game } = scope;
  emitIf(scope, and(compare("!=", from, to), compare("!=", card, missing("card"))), (moving) => {
    for (const start of game.cardStarts) {
      const { within } = start;
      if (within)
        emitIf(moving, compare("!=", isInAny(game, from, within), isInAny(game, to, within)), (crossing) =>
          emitStart(crossing, card, [start]),
        );
    }
    const isOwn = (entry: Expr): Expr => compare("==", field(entry, "card"), card);
    if (game.lasting && changesCards(game))
      emitIf(moving, any(variable(game.lasting.entries), isOwn), (changed) => emitEnd(changed, isOwn));
    emitTargetsLost(moving, card, to);
    emitHeld(moving, card, to);
  });
}

/** Whether a move between these could touch anything. It is false in a game that has none of this. */
function matters(game: Context, from?: Family, to?: Family): Expr {
  const crosses = game.cardStarts.some(
    ({ within }) => within && (!from || !to || within.includes(from) !== within.includes(to)),
  );
  const aiming = aimingCards(game);
  return or(
    bool(crosses),
    bool(makerVariable(game) !== undefined && from?.owner !== "player" && (!to || to.owner === "player")),
    game.lasting && changesCards(game) ? not(isEmpty(variable(game.lasting.entries))) : bool(false),
    aiming ? not(isEmpty(variable(aiming))) : bool(false),
  );
}

/** Tokens among the cards go back to the spare ones, as new, unless they may be where they now are. */
function emitVanishing(scope: Scope, cards: Expr, to: Expr): void {
  const { game } = scope;
  const { spare, tokenHomes } = game;
  if (!spare) return;
  const keyOf = (homes?: readonly Family[]): string | undefined =>
    homes?.map((one) => game.families.indexOf(one)).join();
  for (const [key, homes] of new Map([...tokenHomes.values()].map((all) => [keyOf(all), all]))) {
    const table = game.cards.cards.map((design) => Number(keyOf(tokenHomes.get(design)) === key));
    emitIf(scope, not(isInAny(game, to, homes)), (outside) => {
      emitFor(
        outside,
        filter(cards, (card) => lookup(table, card, "bool")),
        { name: "token", type: "card" },
        (inside, token) => {
          emitIf(inside, not(isInAny(game, to, [spare])), (astray) =>
            emit(astray, { op: "move", cards: token, to: place(spare) }),
          );
          emitStart(inside, token, game.cardStarts);
        },
      );
    });
  }
}

function mayVanish({ spare, tokenHomes }: Context, from?: Family, to?: Family): boolean {
  return [...tokenHomes.values()].some(
    (homes) => (!from || from === spare || homes.includes(from)) && !(to && homes.includes(to)),
  );
}

/** A location that stays the same whatever the move changes. */
function steady(scope: Scope, location: Expr): Expr {
  const isPlain = (part?: Expr): boolean => !part || part.op === "const" || part.op === "local";
  return isPlain(location) || (location.op === "place" && isPlain(location.owner) && isPlain(location.index))
    ? location
    : hold(scope, location);
}

/** Every `move` and `deal` of the rules goes through here. */
export function emitTransfer(scope: Scope, statement: Transfer): void {
  const { game } = scope;
  const source = statement.op === "move" ? sourceOf(statement.cards) : familyOf(statement.from);
  const needed = matters(game, source, familyOf(statement.to));
  const vanishes = mayVanish(game, source, familyOf(statement.to));
  const isIdle = needed.op === "const" && !needed.value;
  if (isIdle && !vanishes) {
    emit(scope, statement);
    return;
  }
  const to = steady(scope, statement.to);
  const pass = (cards: Expr, from: (card: Expr) => Expr): void => {
    const one = (inside: Scope, card: Expr): void =>
      callOwnWith(inside, "passage of a card", [card, from(card), to], emitPassage);
    if (!isIdle)
      emitIf(scope, needed, (inside) =>
        cards.type === "card" ? one(inside, cards) : emitFor(inside, cards, { name: "card", type: "card" }, one),
      );
  };
  let moved: Expr;
  if (statement.op === "move") {
    moved = statement.cards.op === "local" ? statement.cards : hold(scope, statement.cards);
    pass(moved, placeOf);
    emit(scope, { ...statement, cards: moved, to });
  } else {
    const from = steady(scope, statement.from);
    const into: Local = statement.into ?? { name: "dealt", type: listOf("card") };
    emit(scope, { ...statement, from, to, into });
    moved = read(into);
    pass(moved, () => from);
  }
  if (vanishes)
    callOwnWith(
      scope,
      "passage of tokens",
      [moved.type === "card" ? list([moved], "cards") : asSet(moved), to],
      emitVanishing,
    );
}

/** A shuffle makes cards forget their variables, so it must end the changes that those sum up. */
export function emitShuffle(scope: Scope, location: Expr): void {
  const { game } = scope;
  const held = changesCards(game) ? steady(scope, location) : location;
  if (changesCards(game))
    callOwnWith(scope, "passage through a shuffle", [held], (inside, shuffled) =>
      emitEnd(inside, (entry) => compare("==", placeOf(field(entry, "card")), shuffled)),
    );
  emit(scope, { op: "shuffle", location: held });
}
