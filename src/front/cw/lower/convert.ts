/** The conversions that let a designer write `hand` for its cards, or `card.rank` for a number. */

import type { Span } from "../../../core/diagnostic.js";
import { evaluate } from "../../../ir/evaluate.js";
import type { Expr } from "../../../ir/expression.js";
import {
  asList,
  asSet,
  cast,
  constant,
  contents,
  end,
  flatten,
  int,
  list,
  listOf,
  lookup,
  map,
  missing,
  size,
} from "../../../ir/shorthand.js";
import { innermost, isScalar, itemType, NO_INT, sameType, type Type } from "../../../ir/types.js";
import { type Fault, fault } from "../messages.js";
import type { Attribute, Order } from "../resolve/catalogue.js";
import { EMPTY, KIND, NONE } from "../untyped.js";
import { describe } from "../words.js";
import { asKind, copiesOf, kindsOf } from "./kinds.js";
import { warnIfUnsplit } from "./lists.js";
import type { Scope } from "./scope.js";

export function mismatch(scope: Scope, span: Span, wanted: string, found: Expr): Fault {
  const { game } = scope;
  const text = game.texts.get(found)?.value;
  const problem = fault(
    span,
    "wrong-type",
    text ?? game.quote(span),
    found === NONE ? "none" : describe(found.type),
    wanted,
  );
  const card = text && game.cards.spelt(text);
  return card ? problem.hint(`For the card, write ${game.cards.written(card)}, without quotes.`) : problem;
}

export function isListOf(type: Type, item: Type): boolean {
  return !isScalar(type) && sameType(itemType(type), item);
}

/** Whether it is a card, a location, or any collection of these. */
export function givesCards(type: Type): boolean {
  return ["card", "location"].includes(innermost(type));
}

export function attributeOf(scope: Scope, value: Expr): Attribute | undefined {
  return value.op === "lookup" ? scope.game.cards.attributeOfTable(value.table) : undefined;
}

/** The order in which named values are compared: that of their attribute, where one of them shows it. */
export function orderFor(scope: Scope, ...values: Expr[]): Order {
  return values.map((value) => attributeOf(scope, value)?.order).find(Boolean) ?? scope.game.cards.commonOrder();
}

/** A collection: a location stands for its cards, and a card, player or team for a list of one. */
export function items(scope: Scope, value: Expr, span: Span): Expr {
  if (value === NONE || value === EMPTY) return EMPTY;
  if (value.type === "location") {
    const isSet = value.op === "place" && value.family.kind === "set";
    return isSet ? contents(value) : { op: "ordered", location: value, type: listOf("card") };
  }
  if (value.type === "card") return list([value], "cards");
  if (value.type === "player" || value.type === "team") return list([value], listOf(value.type));
  const many = value.type === KIND ? copiesOf(scope.game, value) : scope.game.forEachCopy.get(value);
  if (many) return many;
  if (!isScalar(value.type)) return value;
  warnIfUnsplit(scope.game, value, span);
  throw mismatch(scope, span, "cards or a list", value);
}

/** A "cards" or a list of cards, pooled from whatever holds them. */
export function cardsOf(scope: Scope, value: Expr, span: Span): Expr {
  if (value === NONE || value === EMPTY) return list([], "cards");
  const copies = copiesOf(scope.game, value);
  if (copies) return copies;
  if (!givesCards(value.type)) throw mismatch(scope, span, "cards", value);
  const all = items(scope, value, span);
  return itemType(all.type) === "card" ? all : flatten(map(all, (one) => asSet(cardsOf(scope, one, span))));
}

export function toNumber(scope: Scope, value: Expr, span: Span): Expr {
  if (value.type === "int") return value;
  if (value === NONE) return missing("int");
  if (value.type === "bool") return cast(value, "int");
  if (value.op === "range" && isListOf(value.type, "player")) return int(evaluate(size(value)) ?? 0);
  if (value.type !== "symbol") throw mismatch(scope, span, "a number", value);
  const { numbers } = orderFor(scope, value);
  const possible = value.op === "const" ? [value.value] : attributeOf(scope, value)?.values;
  if (possible?.every((symbol) => (numbers[symbol] ?? NO_INT) === NO_INT))
    throw mismatch(scope, span, "a number", value);
  return lookup(numbers, value, "int");
}

/** The named value that a constant number stands for, as 10 does among ranks. */
export function numeralSymbol(scope: Scope, value: Expr): Expr | undefined {
  return value.type === "int" && value.op === "const" ? scope.game.values.get(String(value.value))?.value : undefined;
}

/** The order that cards have when none is named: the first precedence that is named after an attribute. */
export function naturalAttribute(scope: Scope): Attribute | undefined {
  const { cards } = scope.game;
  return [...cards.precedences.keys()].map((name) => cards.attribute(name)).find(Boolean);
}

/** A number, or a list of them, that sorts as the value does. */
export function sortKey(scope: Scope, value: Expr, span: Span): Expr {
  if (value === NONE) return missing("int");
  if (value.type === "symbol") return lookup(orderFor(scope, value).keys, value, "int");
  if (value.type === "card") {
    const attribute = naturalAttribute(scope);
    if (!attribute) throw fault(span, "no-order");
    return sortKey(scope, lookup(attribute.table, value, attribute.type), span);
  }
  if (value.type === "location") throw mismatch(scope, span, "a number or a list", value);
  if (isScalar(value.type)) return cast(value, "int");
  if (itemType(value.type) === "int") return value;
  const keys = map(value, (one) => sortKey(scope, one, span));
  return isListOf(keys.type, "int") ? keys : flatten(keys);
}

function numbersAsSymbols(scope: Scope, value: Expr): Expr {
  const { game } = scope;
  const make = (): number[] =>
    Array.from({ length: 256 }, (_, number) => game.cards.commonOrder().numbers.indexOf(number));
  return numeralSymbol(scope, value) ?? lookup(game.memo("numbered values", make), value, "symbol");
}

export function convert(scope: Scope, value: Expr, type: Type, span: Span): Expr {
  if (value === NONE || (value === EMPTY && !isScalar(type))) return missing(type);
  if (sameType(value.type, type)) return value;
  if (type === "int") return toNumber(scope, value, span);
  if (type === "symbol" && value.type === "int" && (value.op !== "const" || numeralSymbol(scope, value)))
    return numbersAsSymbols(scope, value);
  if (type === "team" && value.type === "player" && scope.game.teams.length > 0)
    return lookup(scope.game.teamOfSeat, value, "team");
  if (type === "card" && scope.game.cardNames.has(value)) return end("first", value);
  const kind = type === KIND ? asKind(scope.game, value) : undefined;
  if (kind) return kind;
  if (isListOf(type, KIND) && givesCards(value.type)) return kindsOf(scope, value, span);
  if (type === "cards" && givesCards(value.type)) return asSet(cardsOf(scope, value, span));
  if (isListOf(type, "card") && givesCards(value.type)) return asList(cardsOf(scope, value, span));
  if (isScalar(type) || type === "cards") throw mismatch(scope, span, describe(type), value);
  const one = (each: Expr): Expr =>
    type.list === "int" && each.type === "symbol" ? sortKey(scope, each, span) : convert(scope, each, type.list, span);
  if (isScalar(value.type) || (type.list === "cards" && isListOf(value.type, "card"))) return list([one(value)], type);
  return value.op === "list" ? list(value.items.map(one), type) : map(value, one);
}

/** The type to which all the values can be converted; undefined if all are `none` or `[]`. */
export function commonType(scope: Scope, values: readonly Expr[]): Type | undefined {
  const typed = values.filter((value) => value !== NONE && value !== EMPTY);
  const [first] = typed;
  if (!first) return undefined;
  if (typed.every(({ type }) => sameType(type, first.type))) {
    if (!values.includes(EMPTY) || !isScalar(first.type)) return first.type;
    return listOf(first.type === "location" ? "card" : first.type);
  }
  if (typed.some(({ type }) => isListOf(type, KIND))) return listOf(KIND);
  if (typed.some(({ type }) => type === KIND)) return KIND;
  if (typed.every(({ type }) => type === "int" || type === "symbol" || type === "bool")) {
    return typed.every((value) => value.type === "symbol" || numeralSymbol(scope, value)) ? "symbol" : "int";
  }
  const isFlat = (type: Type): boolean => type === "card" || type === "location" || isListOf(type, "card");
  if (typed.every(({ type }) => isFlat(type))) {
    return typed.every((value) => items(scope, value, scope.span).type === "cards") ? "cards" : listOf("card");
  }
  const lists = typed.filter(({ type }) => !isScalar(type));
  if (lists.length === 0) return first.type;
  const members = typed.flatMap((value) => {
    if (isScalar(value.type) || (isFlat(value.type) && lists.some(({ type }) => !isFlat(type)))) return value;
    const fixed =
      value.op === "list" &&
      value.items.length > 0 &&
      lists.every((other) => other.op === "list" && other.items.every(({ op }) => op === "const"));
    return fixed
      ? value.items
      : ({ op: "local", local: { name: "it", type: itemType(value.type) }, type: itemType(value.type) } as Expr);
  });
  return listOf(commonType(scope, members) ?? "int");
}

export function symbolNamed(scope: Scope, name: string): Expr {
  return constant(scope.game.symbol(name), "symbol");
}
