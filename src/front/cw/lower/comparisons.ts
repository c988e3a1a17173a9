/** `is`, `in`, `has`, `<` and their kin. */

import type { Span } from "../../../core/diagnostic.js";
import type { Expr } from "../../../ir/expression.js";
import {
  and,
  any,
  asSet,
  bool,
  compare,
  contains,
  int,
  isEmpty,
  isNone,
  join,
  lookup,
  missing,
  not,
  once,
  or,
  unordered,
} from "../../../ir/shorthand.js";
import { isScalar, itemType, sameType } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { nameOf } from "../ast.js";
import { type Fault, fault } from "../messages.js";
import { formulaArity } from "../resolve/rules.js";
import { EMPTY, KIND, NONE } from "../untyped.js";
import { describe } from "../words.js";
import { asCopies } from "./collections.js";
import { comboTest, namesCombo } from "./combos.js";
import {
  attributeOf,
  cardsOf,
  commonType,
  convert,
  givesCards,
  isListOf,
  items,
  numeralSymbol,
  orderFor,
  sortKey,
  symbolNamed,
  toNumber,
} from "./convert.js";
import { warnIfSameItem, warnIfUnmatched } from "./doubts.js";
import { inOrder, lower, lowerLike, lowerSource } from "./expressions.js";
import { asHiddenTeam, hiddenTeamOf } from "./hidden-teams.js";
import { asKind, sampleOf } from "./kinds.js";
import { warnIfUnsplit } from "./lists.js";
import { member } from "./members.js";
import { bindingOf, findName } from "./names.js";
import type { Scope } from "./scope.js";
import { teamOf } from "./seating.js";

export const STATES = ["empty", "out", "face up", "face down", "face_up", "face_down", "even", "odd"];

function incomparable(left: Expr, right: Expr, span: Span): Fault {
  return fault(span, "cannot-compare", describe(left.type), describe(right.type));
}

/** `card is hearts`: whether any of its attributes has the value. */
function cardHas(scope: Scope, card: Expr, value: Expr): Expr {
  const { cards, symbols } = scope.game;
  if (value.op === "const")
    return lookup(cards.having(value.type === "int" ? String(value.value) : symbols[value.value].name), card, "bool");
  const known = attributeOf(scope, value);
  const attributes = known ? [known] : cards.nameable().filter(({ type }) => type === "symbol");
  const tables = attributes.flatMap(({ table, type, list }) =>
    list
      ? (list.type === value.type ? list.tables : []).map((one) => lookup(one, card, list.type))
      : lookup(table, card, type),
  );
  return and(not(isNone(value)), or(...tables.map((own) => compare("==", own, value))));
}

function scalarsEqual(scope: Scope, left: Expr, right: Expr, span: Span): Expr | undefined {
  const { game } = scope;
  const pair = `${left.type} ${right.type}`;
  const kind = left.type === KIND && right.type !== "symbol" ? asKind(game, right) : undefined;
  if (kind) return and(compare("==", left, kind), right.type === "card" ? not(isNone(left)) : bool(true));
  if (left.type === KIND && right.type === "symbol") return cardHas(scope, sampleOf(game, left), right);
  const cardName = game.cardNames.get(right);
  if (left.type === "symbol" && cardName) {
    const title = game.cards.designs.find(({ name }) => name === cardName)?.attributes.get("name");
    return compare("==", left, symbolNamed(scope, String(title ?? cardName)));
  }
  if (pair === "card symbol" || (pair === "card int" && right.op === "const")) return cardHas(scope, left, right);
  if (pair === "player symbol" && game.hiddenTeams)
    return compare("==", hiddenTeamOf(game, left), asHiddenTeam(scope, right, span));
  if (pair === "player team") return compare("==", teamOf(game, left), right);
  if (pair !== "symbol int") return undefined;
  const numeral = numeralSymbol(scope, right);
  return numeral ? compare("==", left, numeral) : compare("==", toNumber(scope, left, span), right);
}

export function equals(scope: Scope, left: Expr, right: Expr, span: Span): Expr {
  if (left === NONE || left === EMPTY)
    return right === NONE || right === EMPTY ? bool(true) : equals(scope, right, left, span);
  if (right === NONE && scope.game.keywordNumbers.has(left)) return compare("==", left, int(0));
  warnIfUnmatched(scope, left, right);
  warnIfUnmatched(scope, right, left);
  if (right === NONE && isScalar(left.type)) return compare("==", left, missing(left.type));
  if (right === NONE || right === EMPTY) return isEmpty(items(scope, left, span));
  if (isScalar(left.type) && left.type === right.type) return compare("==", left, right);
  const mixed = scalarsEqual(scope, left, right, span) ?? scalarsEqual(scope, right, left, span);
  if (mixed) return mixed;
  const single = (value: Expr): boolean => isScalar(value.type) && value.type !== "location";
  if (single(left) && !isScalar(right.type)) return isIn(scope, left, right, span);
  if (single(right) && scope.game.listPlaces.has(left)) return isIn(scope, right, left, span);
  if (right.type === "card" && scope.game.cardNames.has(left)) return isIn(scope, right, left, span);
  if (single(left) || single(right)) throw incomparable(left, right, span);
  if (givesCards(left.type) && givesCards(right.type)) {
    const [a, b] = [left, right].map((side) => cardsOf(scope, side, span));
    return a.type === "cards" || b.type === "cards" ? compare("==", asSet(a), asSet(b)) : compare("==", a, b);
  }
  const type = commonType(scope, [left, right]) ?? left.type;
  return compare("==", convert(scope, left, type, span), convert(scope, right, type, span));
}

export function isIn(scope: Scope, one: Expr, many: Expr, span: Span): Expr {
  if (one === NONE || many === NONE || many === EMPTY) return bool(false);
  const { game } = scope;
  warnIfUnsplit(game, many, span);
  if (many.type === "team" || many.type === "symbol") return equals(scope, one, many, span);
  const places = game.listPlaces.get(many);
  if (places && isScalar(one.type) && one.type !== "location")
    return or(
      ...places.map((own) => and(equals(scope, own, one, span), one.op === "const" ? and() : not(isNone(own)))),
    );
  if (game.anyCopy.has(one)) return isIn(scope, asKind(game, one) ?? NONE, many, span);
  const pooled =
    givesCards(many.type) &&
    (one.type === "card" ||
      one.type === KIND ||
      one.type === "symbol" ||
      one.type === "int" ||
      scope.game.cardNames.has(one));
  const all = pooled ? cardsOf(scope, many, span) : items(scope, many, span);
  if (isScalar(one.type) && sameType(itemType(all.type), one.type)) {
    if (all.op === "list") for (const each of all.items) warnIfUnmatched(scope, each, one);
    warnIfUnmatched(scope, one, all.op === "map" ? all.each.body : undefined);
    return contains(all, one);
  }
  if (one.type === "symbol" && all.op === "range" && isListOf(all.type, "int"))
    return contains(all, toNumber(scope, one, span));
  if (isListOf(all.type, "card") && givesCards(one.type) && !scope.game.cardNames.has(one)) {
    return isEmpty(join("without", asSet(cardsOf(scope, one, span)), asSet(all)));
  }
  if (all.op === "list" && all.items.length <= 20)
    return once(one, (held) =>
      or(...all.items.map((each) => equals(scope, one.op === "lookup" ? one : held, each, span))),
    );
  return any(unordered(all), (each) => equals(scope, each, one, span));
}

function ordering(scope: Scope, operator: Ast.Ordering, left: Expr, right: Expr, span: Span): Expr {
  if (left === NONE || right === NONE) return bool(false);
  // A precedence may place a word that no card has.
  for (const side of [left, right]) warnIfUnmatched(scope, side);
  const sides = [left, right];
  if (sides.some(({ type }) => type === "location"))
    throw incomparable(left, right, span).hint('Compare sizes, as in "hand.size > 3".');
  if (
    sides.every((side) => side.type === "symbol" || numeralSymbol(scope, side)) &&
    sides.some(({ type }) => type === "symbol")
  ) {
    const { keys } = orderFor(scope, left, right);
    const [a, b] = sides.map((side) => lookup(keys, numeralSymbol(scope, side) ?? side, "int"));
    if (![a, b].some((key, at) => sides[at].type === "int" && key.op === "const" && key.value < 0))
      return compare(operator, a, b);
  }
  if (sides.some(({ type }) => type === "int")) {
    if (sides.some(({ type }) => !isScalar(type) && !isListOf(type, "player"))) throw incomparable(left, right, span);
    return compare(operator, toNumber(scope, left, span), toNumber(scope, right, span));
  }
  if (isScalar(left.type) ? left.type !== right.type : isScalar(right.type)) throw incomparable(left, right, span);
  return compare(operator, sortKey(scope, left, span), sortKey(scope, right, span));
}

/** `hand is empty`, `card is tapped`, `card is trump` with a define of one card. */
function stateOf(scope: Scope, left: Expr, name: Ast.Name): Expr | undefined {
  const { game } = scope;
  if (bindingOf(scope, name.text) || game.slots.table.has(name.text)) return undefined;
  if (STATES.includes(name.text) && !(left.type === "symbol" && left !== NONE)) {
    return left === NONE ? bool(name.text === "empty") : member(scope, left, name);
  }
  const slots =
    left.type === "card" || left.type === "player" || left.type === "team" ? game.slots[left.type] : undefined;
  const isFlag = (left.type === "card" || left.type === KIND) && game.cards.attribute(name.text)?.type === "bool";
  if (
    !(
      isFlag ||
      slots?.has(name.text) ||
      (formulaArity(game, name.text) === 1 && left.type !== "int" && left.type !== "symbol")
    )
  )
    return undefined;
  const found = member(scope, left, name);
  return found.type === "bool" ? found : undefined;
}

/** In `hand where suit is suit`, the second is the one from outside. */
function rightSide(scope: Scope, node: Ast.ExprOf<"binary">, left: Expr): Expr {
  const { left: first, right } = node;
  const firstName =
    first.kind === "name"
      ? first.name
      : first.kind === "member" && first.of.kind === "name" && first.of.name === "it"
        ? first.name.text
        : undefined;
  const outer = right.kind === "name" && right.name === firstName ? findName(scope, nameOf(right), true) : undefined;
  return outer ?? lowerLike(scope, asCopies(right), scope.game.listPlaces.has(left) ? itemType(left.type) : left.type);
}

/** `left OPERATOR right`, where the left has been lowered. */
export function compareWith(scope: Scope, node: Ast.ExprOf<"binary">, first: Expr): Expr {
  const { operator, right, span } = node;
  const isEquality = operator === "is" || operator === "is not";
  const sign = (test: Expr): Expr => (operator === "is not" ? not(test) : test);
  if ((isEquality || operator === "has") && givesCards(first.type) && namesCombo(scope, right)) {
    return sign(comboTest(scope, right, isEquality ? "fits" : "has", first));
  }
  const state = isEquality && right.kind === "name" ? stateOf(scope, first, nameOf(right)) : undefined;
  if (state) return sign(state);
  const [left, second] = inOrder(scope, [
    () => first,
    () => (operator === "in" ? lowerSource(scope, asCopies(right)) : rightSide(scope, node, first)),
  ]);
  warnIfSameItem(scope, node, left, second);
  if (isEquality) return sign(equals(scope, left, second, span));
  if (operator === "in") return isIn(scope, left, second, span);
  if (operator !== "has") return ordering(scope, operator as Ast.Ordering, left, second, span);
  if (left.type !== "player") return isIn(scope, second, left, span);
  throw fault(span, "player-has");
}

export function lowerComparison(scope: Scope, node: Ast.ExprOf<"binary">, operator: Ast.Operator): Expr {
  return compareWith(scope, node, operator === "has" ? lowerSource(scope, node.left) : lower(scope, node.left));
}
