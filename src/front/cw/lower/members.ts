/** `thing.name` and `name of thing`. */

import type { Expr } from "../../../ir/expression.js";
import {
  arithmetic,
  asList,
  cast,
  compare,
  constant,
  end,
  filter,
  flatten,
  int,
  isEmpty,
  item,
  join,
  list,
  lookup,
  map,
  once,
  placeOf,
  plus,
  size,
  slice,
  variable,
} from "../../../ir/shorthand.js";
import { isScalar } from "../../../ir/types.js";
import type { Name } from "../ast.js";
import { fault } from "../messages.js";
import type { Slot } from "../resolve/declarations.js";
import { formulaArity } from "../resolve/rules.js";
import { EMPTY, KIND, NONE } from "../untyped.js";
import { describe } from "../words.js";
import { aggregate, pickAtRandom } from "./collections.js";
import type { Context } from "./context.js";
import { cardsOf, givesCards, isListOf, items, mismatch } from "./convert.js";
import { callFormula } from "./functions.js";
import { hiddenTeamMember } from "./hidden-teams.js";
import { asKind, hasKinds, kindsOf, sampleOf } from "./kinds.js";
import { listOnCard } from "./lists.js";
import { ownerOf } from "./owners.js";
import { familyValue, indexOfPlace, ownerOfPlace } from "./places.js";
import { pointsOf } from "./points.js";
import { presentOf } from "./present.js";
import type { Scope } from "./scope.js";
import {
  allTeams,
  everyone,
  isOut,
  membersOf,
  neighbour,
  othersOf,
  scoreOf,
  scoreVariable,
  seatAt,
  teamOf,
} from "./seating.js";

type Builtins = ReadonlyMap<string, (scope: Scope, of: Expr, name: Name) => Expr>;

const builtins = (entries: Record<string, (scope: Scope, of: Expr, name: Name) => Expr>): Builtins =>
  new Map(Object.entries(entries).flatMap(([names, make]) => names.split("|").map((name) => [name, make] as const)));

const partners = (game: Context, player: Expr): Expr =>
  filter(membersOf(game, teamOf(game, player)), (other) => compare("!=", other, player));

const OF_CARD = builtins({
  holder: ({ game }, card) => ownerOfPlace(game, placeOf(card), "player"),
  owner: ({ game }, card) => ownerOf(game, card),
  "place|location": (_, card) => placeOf(card),
  "face up|face_up": (_, card) => ({ op: "faceUp", card, type: "bool" }),
  "face down|face_down": (_, card) => ({ op: "not", of: { op: "faceUp", card, type: "bool" }, type: "bool" }),
  position: (_, card) => ({
    op: "position",
    of: { op: "ordered", location: placeOf(card), type: { list: "card" } },
    item: card,
    type: "int",
  }),
});

const OF_PLAYER = builtins({
  out: ({ game }, player) => isOut(game, player),
  seat: (_, player) => plus(cast(player, "int"), 1),
  left: ({ game }, player) => seatAt(game, player, int(1)),
  right: ({ game }, player) => seatAt(game, player, int(-1)),
  "next|previous": ({ game }, player, name) => neighbour(game, player, name.text as "next"),
  others: ({ game }, player) => othersOf(game, player),
  "partner|partners": ({ game }, player, name) => {
    if (game.teams.length === 0) throw fault(name.span, "no-teams");
    return name.text === "partner" ? end("first", partners(game, player)) : partners(game, player);
  },
  opponents: ({ game }, player) =>
    game.teams.length === 0
      ? othersOf(game, player)
      : filter(othersOf(game, player), (other) => compare("!=", teamOf(game, other), teamOf(game, player))),
});

const OF_TEAM = builtins({
  "players|members": ({ game }, team) => membersOf(game, team),
  opponents: ({ game }, team) => filter(everyone(game), (other) => compare("!=", teamOf(game, other), team)),
  "other|next": ({ game }, team) =>
    item(allTeams(game), plus(arithmetic("mod", plus(cast(team, "int"), 1), int(game.teams.length)), 1)),
});

const OF_LOCATION = builtins({
  "owner|holder": ({ game }, location) => ownerOfPlace(game, location, "player"),
  team: ({ game }, location) => ownerOfPlace(game, location, "team"),
  index: ({ game }, location) => indexOfPlace(game, location),
  "place|location": (_, location) => location,
});

/** These are given a collection. */
const OF_MANY = builtins({
  "size|count|number|length": (_, of) => size(of),
  empty: (_, of) => isEmpty(of),
  "first|bottom": (_, of) => (of === EMPTY ? NONE : end("first", of)),
  "last|top": (_, of) => (of === EMPTY ? NONE : end("last", of)),
  cards: (scope, of, name) => cardsOf(scope, of, name.span),
  "reversed|reverse": (_, of) => ({ op: "reverse", of: asList(of), type: asList(of).type }),
  distinct: (_, of) => (of.type === "cards" ? of : { op: "distinct", of, type: of.type }),
  random: (scope, of, name) => pickAtRandom(scope, of, name.span),
  "sum|highest|lowest|sorted": (scope, of, name) => aggregate(scope, name.text as "sum", of, (one) => one, name.span),
  // A split is a list of groups with the cards left over at its head.
  "groups|rest": (scope, of, name) => {
    if (!isListOf(of.type, "cards")) throw mismatch(scope, name.span, "a best split", of);
    const direct = of.op === "let" && of.value.op === "split" ? of.value : undefined;
    if (name.text === "rest") return direct ? join("without", direct.of, flatten(direct)) : item(of, int(1));
    return direct ?? once(of, (split) => slice(split, int(2), size(split)));
  },
});

export const BUILTIN_MEMBERS = [OF_CARD, OF_PLAYER, OF_TEAM, OF_LOCATION, OF_MANY].flatMap((all) => [...all.keys()]);

export function slotValue(game: Context, slot: Slot, name: Name, owner?: Expr): Expr {
  if ("family" in slot) {
    game.note(name, "location", slot.span, `${slot.family.visibility} ${slot.family.kind}`);
    return familyValue(game, slot.family, owner);
  }
  game.note(name, "variable", slot.span, describe(slot.variable.type));
  return slot.untyped ?? variable(slot.variable, owner);
}

/** The location or variable of this name that a card, player or team has, and whose it then is. */
export function slotOf(game: Context, of: Expr, name: string): { slot: Slot; owner: Expr } | undefined {
  if (of.type !== "card" && of.type !== "player" && of.type !== "team") return undefined;
  const slot = game.slots[of.type].get(name);
  if (slot) return { slot, owner: of };
  return of.type === "player" && game.teams.length > 0 ? slotOf(game, teamOf(game, of), name) : undefined;
}

/** Whether all the copies of a card are alike in it. */
function isPrinted({ cards, formulas, slots }: Context, name: string): boolean {
  const isDeclared = cards.attribute(name) || cards.precedences.has(name) || formulas.get(name)?.kind === "points";
  return !!isDeclared && !slots.card.has(name);
}

/** What the designer declared for this kind of thing: attributes, points, precedences, locations and variables. */
export function declaredMember(scope: Scope, of: Expr, name: Name): Expr | undefined {
  const { game } = scope;
  const found = slotOf(game, of, name.text);
  if (found) return slotValue(game, found.slot, name, found.owner);
  if (name.text === "score" && of.type === "player") return scoreOf(game, of);
  if (name.text === "score" && of.type === "team") return variable(scoreVariable(game, "team"), of);
  if (name.text === "team" && of.type === "player" && game.teams.length > 0) return teamOf(game, of);
  const ofSides = game.hiddenTeams && hiddenTeamMember(game, of, name);
  if (ofSides) return ofSides;
  if (name.text === "deck" && of.type === "player" && game.decks)
    return lookup(
      game.memo("deck of seat", () => game.seats.map((_, seat) => game.deckOfSeat[seat] ?? -1)),
      of,
      "symbol",
    );
  if (of.type === KIND)
    return isPrinted(game, name.text)
      ? declaredMember({ ...scope, printed: true }, sampleOf(game, of), name)
      : undefined;
  if (of === NONE || (of.type !== "card" && of.type !== "symbol")) return undefined;
  const formula = game.formulas.get(name.text);
  if (of.type === "card" && formula?.kind === "points") return pointsOf(scope, formula, of, name);
  const attribute = of.type === "card" ? game.cards.attribute(name.text) : game.cards.ofValues(name.text);
  if (attribute) {
    game.note(name, "attribute", game.cards.attributeSpans.get(name.text), describe(attribute.type));
    const whole = of.type === "card" ? game.cards.attribute(name.text) : undefined;
    if (whole?.list) return listOnCard(game, whole.list, of);
    const value = (whole && presentOf(scope, whole, of, name)) ?? lookup(attribute.table, of, attribute.type);
    if (whole?.isCounted) game.keywordNumbers.add(value);
    return value;
  }
  const precedence = game.cards.precedences.get(name.text);
  if (!precedence || precedence.standard || game.cards.attribute(name.text)) return undefined;
  game.note(name, "precedence", precedence.span);
  return lookup(
    of.type === "card" ? game.cards.levelsByCard(precedence) : game.cards.orderOf(precedence).levels,
    of,
    "int",
  );
}

function builtinsOf(of: Expr): Builtins | undefined {
  return of.type === "card"
    ? OF_CARD
    : of.type === "player"
      ? OF_PLAYER
      : of.type === "team"
        ? OF_TEAM
        : of.type === "location"
          ? OF_LOCATION
          : undefined;
}

export function builtinMember(scope: Scope, of: Expr, name: Name): Expr | undefined {
  const own = builtinsOf(of)?.get(name.text);
  if (own) return own(scope, of, name);
  if (name.text === "kind" && hasKinds(scope.game)) return asKind(scope.game, of);
  if (
    name.text === "kinds" &&
    hasKinds(scope.game) &&
    (givesCards(of.type) || isListOf(of.type, KIND)) &&
    of.type !== "card"
  )
    return kindsOf(scope, of, name.span);
  if (name.text === "cards" && of.type === KIND) return cardsOf(scope, of, name.span);
  const many = of.type === "location" || !isScalar(of.type) ? OF_MANY.get(name.text) : undefined;
  return many?.(scope, items(scope, of, name.span), name);
}

/** `Q of spades`. */
function cardByValues(scope: Scope, of: Expr, name: Name): Expr | undefined {
  const { game } = scope;
  const first = game.values.get(name.text)?.value;
  if (of.op !== "const" || of.type !== "symbol" || first?.op !== "const") return undefined;
  const [a, b] = [first, of].map(({ value }) => game.cards.having(game.symbols[value].name));
  const cards = a.flatMap((has, card) => (has && b[card] ? constant(card, "card") : []));
  return cards.length === 1 ? cards[0] : list(cards, "cards");
}

export function memberNames(game: Context, of: Expr): string[] {
  const { cards, slots } = game;
  const ofCards = [...cards.attributeSpans.keys(), ...cards.precedences.keys(), ...slots.card.keys()];
  const ofSeats = ["score", "team", ...slots.player.keys(), ...slots.team.keys()];
  const own =
    of.type === "player" || of.type === "team"
      ? ofSeats
      : of.type === "card" || of.type === "symbol" || of.type === KIND
        ? ofCards
        : [...OF_MANY.keys(), ...ofCards, ...ofSeats];
  return [...own, ...game.formulas.keys(), ...(builtinsOf(of)?.keys() ?? [])];
}

export function member(scope: Scope, of: Expr, name: Name): Expr {
  const { game } = scope;
  if (of === NONE || (of === EMPTY && !OF_MANY.has(name.text))) return of;
  const ofEachCopy = game.forEachCopy.get(of);
  if (ofEachCopy && OF_MANY.has(name.text)) return member(scope, ofEachCopy, name);
  if (game.oneKind.has(of) && isPrinted(game, name.text) && !OF_MANY.has(name.text)) {
    const value = member({ ...scope, printed: true }, end("first", of), name);
    game.forEachCopy.set(
      value,
      map(of, (one) => member(scope, one, name)),
    );
    return value;
  }
  if (name.text === "kind" && hasKinds(game) && asKind(game, of)) return asKind(game, of) ?? of;
  const isCopies = of.type === "cards" && game.cardNames.has(of) && !OF_MANY.has(name.text);
  const subject = isCopies ? end("first", of) : of;
  const declared = declaredMember(isCopies ? { ...scope, printed: true } : scope, subject, name);
  if (declared) return declared;
  const arity = formulaArity(game, name.text);
  if (arity === 1) return callFormula(scope, name, [subject], true);
  if (arity === 0 && (of.type === "player" || of.type === "team")) {
    return callFormula({ ...scope, player: undefined, team: undefined, [of.type]: of }, name, []);
  }
  const found = builtinMember(scope, subject, name) ?? cardByValues(scope, of, name);
  if (found) return found;
  if (of.type === "location" || !isScalar(of.type))
    return map(items(scope, of, name.span), (one) => member(scope, one, name));
  if (of.type === "card" && OF_MANY.has(name.text)) return member(scope, items(scope, of, name.span), name);
  if (of.type === "int" && (name.text === "even" || name.text === "odd")) {
    return compare("==", arithmetic("mod", of, int(2)), int(Number(name.text === "odd")));
  }
  const problem = fault(
    name.span,
    "unknown-member",
    describe(of.type).replace(/^./, (letter) => letter.toUpperCase()),
    name.text,
  );
  if (game.hiddenTeams && of.type === "symbol" && (name.text === "score" || game.slots.player.has(name.text))) {
    const team = of.op === "const" ? game.symbols[of.value].name : "team";
    throw fault(name.span, "hidden-team-member", name.text, team);
  }
  throw game.unread.has(name.text) || game.unread.has("*")
    ? problem.silence()
    : problem.suggest(name.text, memberNames(game, of));
}
