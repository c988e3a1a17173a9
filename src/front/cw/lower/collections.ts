/** Lists and groups of cards: making, narrowing and summing them. */

import type { Span } from "../../../core/diagnostic.js";
import type { Expr, Local } from "../../../ir/expression.js";
import {
  any,
  arithmetic,
  asList,
  bool,
  compare,
  constant,
  filter,
  flatten,
  int,
  isEmpty,
  item,
  join,
  lambda,
  list,
  listOf,
  map,
  not,
  once,
  plus,
  range,
  read,
  size,
  slice,
  sum,
  unordered,
} from "../../../ir/shorthand.js";
import { isScalar, itemType, sameType } from "../../../ir/types.js";
import { freeLocals } from "../../../ir/walk.js";
import type * as Ast from "../ast.js";
import { mentions, nameOf } from "../ast.js";
import { fault } from "../messages.js";
import { formulaArity } from "../resolve/rules.js";
import { EMPTY, KIND, NONE } from "../untyped.js";
import { compareWith, equals, isIn } from "./comparisons.js";
import {
  cardsOf,
  commonType,
  convert,
  givesCards,
  isListOf,
  items,
  mismatch,
  numeralSymbol,
  sortKey,
  toNumber,
} from "./convert.js";
import { noteCounter } from "./doubts.js";
import { inOrder, lower, lowerAll, lowerAs, lowerItems, lowerTest } from "./expressions.js";
import { declaredMember } from "./members.js";
import { bindingOf } from "./names.js";
import { emit, emitFor, emitIf, hold, itemScope, newLocal, type Scope } from "./scope.js";
import { everyone } from "./seating.js";

export function joinValues(scope: Scope, op: "with" | "without", left: Expr, right: Expr, span: Span): Expr {
  if (right === NONE || right === EMPTY) return left;
  if (left === NONE || left === EMPTY) {
    return op === "without"
      ? EMPTY
      : isScalar(right.type) && right.type !== "location"
        ? list([right], listOf(right.type))
        : items(scope, right, span);
  }
  const ofCards = left.type === "location" || isListOf(left.type, "card");
  if (op === "without" && ofCards && !givesCards(right.type)) {
    const test = (card: Expr): Expr =>
      isScalar(right.type) ? equals(scope, card, right, span) : isIn(scope, card, right, span);
    return filter(items(scope, left, span), (card) => not(test(card)));
  }
  const [first, second] = [left, right].map((side, at) => {
    const other = at === 0 ? right : left;
    return side.type === "location" && !isListOf(other.type, "location") ? items(scope, side, span) : side;
  });
  const common =
    op === "without" && !isScalar(first.type) ? first.type : (commonType(scope, [first, second]) ?? first.type);
  const type = isScalar(common) ? listOf(common) : common;
  return join(op, convert(scope, first, type, span), convert(scope, second, type, span));
}

/** Where a list of cards' names can mean only their copies, it gets no warning that it does. */
export function asCopies(node: Ast.Expr): Ast.Expr {
  return node.kind === "list" ? { ...node, ofCopies: true } : node;
}

export function listLiteral(scope: Scope, node: Ast.ExprOf<"list">): Expr {
  const values = lowerAll(scope, node.items);
  const typed = values.filter((value) => value !== NONE);
  if (typed.length === 0) return values.length === 0 ? EMPTY : list(values, listOf("symbol"));
  const isMany = (value: Expr): boolean => !isScalar(value.type) || value.type === "location";
  if (typed.some(({ type }) => type === KIND))
    return list(
      values.map((value, at) => convert(scope, value, KIND, node.items[at].span)),
      listOf(KIND),
    );
  const copies = typed.reduce((total, value) => total + (value.op === "list" ? value.items.length : 1), 0);
  if (
    !node.joined &&
    !node.ofCopies &&
    typed.every((value) => scope.game.cardNames.has(value)) &&
    copies > typed.length
  )
    scope.game.report(fault(node.span, "list-of-copies", copies, scope.game.quote(node.span)));
  const pooled =
    node.joined || typed.some((value) => !isMany(value)) || typed.every((value) => scope.game.cardNames.has(value));
  if (pooled && typed.some(isMany)) {
    const runs = typed.map((value) => (givesCards(value.type) ? cardsOf(scope, value, node.span) : value));
    const common = commonType(scope, runs) ?? "cards";
    const type = node.joined && runs.every((run) => unordered(run).type === "cards") ? "cards" : common;
    return flatten(
      list(
        runs.map((run) => convert(scope, run, type, node.span)),
        listOf(type),
      ),
    );
  }
  // In `[2, card.rank]` the 2 is a number to compare; in `[10, J]` it is a rank.
  const hasNumber = typed.some(
    ({ type }) => type === "int" || (type === "bool" && typed.some((other) => other.type !== type)),
  );
  const isKey = hasNumber && typed.some((value) => value.op !== "const");
  const type = isKey ? "int" : (commonType(scope, values) ?? "int");
  const one = (value: Expr, at: number): Expr =>
    type === "int" && value.type === "symbol"
      ? sortKey(scope, value, node.span)
      : convert(scope, value, type, node.items[at].span);
  return list(values.map(one), listOf(type));
}

export function lowerRange(scope: Scope, node: Ast.ExprOf<"binary">): Expr {
  const ends = lowerAll(scope, [node.left, node.right]);
  const [from, to] = ends.map((end) => numeralSymbol(scope, end) ?? end);
  if (ends.some((end) => end.type === "symbol" && end.op === "const") && from.op === "const" && to.op === "const") {
    const { cards } = scope.game;
    const orders = [
      ...cards.nameable().flatMap(({ order }) => order ?? []),
      ...[...cards.precedences.values()].map((one) => cards.orderOf(one)),
    ];
    const symbols = orders.find(
      (order) => order.symbols.includes(from.value) && order.symbols.includes(to.value),
    )?.symbols;
    if (symbols && from.type === to.type) {
      const between = symbols.slice(symbols.indexOf(from.value), symbols.indexOf(to.value) + 1);
      return list(
        between.map((symbol) => constant(symbol, "symbol")),
        listOf("symbol"),
      );
    }
  }
  return range(toNumber(scope, ends[0], node.left.span), toNumber(scope, ends[1], node.right.span));
}

function whereTest(scope: Scope, node: Ast.ExprOf<"where">, of: Expr, one: Expr): Expr {
  const name = node.item && mentions(node.test, node.item.text) ? node.item.text : "it";
  noteCounter(scope.game, name, one, of, node.test);
  return lowerTest(itemScope(scope, one, node.item), node.test);
}

export function lowerWhere(scope: Scope, node: Ast.ExprOf<"where">): Expr {
  const of = lowerItems(scope, node.of);
  if (of === EMPTY) return EMPTY;
  return filter(of, (one) => {
    const test = whereTest(scope, node, of, one);
    const ignoresItem = one.op === "local" && one.type === "player" && !freeLocals(test).has(one.local);
    if (ignoresItem && mentions(node.test, "player")) scope.game.report(fault(node.test.span, "same-for-each-player"));
    return test;
  });
}

/** Takes the last comparison with a number off a condition: `not out is 1` gives `not out`. */
function lastComparison(test: Ast.Expr): { rest: Ast.Expr; last: Ast.ExprOf<"binary"> } | undefined {
  if (test.kind === "unary" && test.operator === "not") {
    const found = lastComparison(test.of);
    return found && { ...found, rest: { ...test, of: found.rest } };
  }
  if (test.kind !== "binary") return undefined;
  if (test.operator !== "and" && test.operator !== "or") {
    return test.right.kind === "number" && test.left.kind === "name" ? { rest: test.left, last: test } : undefined;
  }
  const found = lastComparison(test.right);
  return found && { ...found, rest: { ...test, right: found.rest } };
}

/** In `count players where not out is 1` it is the count that is 1, since `out` is no number. */
export function countCompared(scope: Scope, node: Ast.ExprOf<"member">): Expr | undefined {
  const { of } = node;
  const found =
    of.kind === "where" && /^(count|size|number)$/.test(node.name.text) ? lastComparison(of.test) : undefined;
  if (!found || of.kind !== "where") return undefined;
  const all = lowerItems({ ...scope, out: scope.out && [] }, of.of);
  if (
    all === EMPTY ||
    lambda(all, (one) => lower(itemScope(scope, one, of.item), found.last.left)).body.type !== "bool"
  )
    return undefined;
  return compareWith(scope, found.last, size(lowerWhere(scope, { ...of, test: found.rest })));
}

export function lowerMap(scope: Scope, node: Ast.ExprOf<"map">): Expr {
  const of = lowerItems(scope, node.of);
  if (of === EMPTY) return EMPTY;
  return map(of, (one) => {
    noteCounter(scope.game, node.item.text, one, of, node.value);
    return lower(itemScope(scope, one, node.item), node.value);
  });
}

function total(scope: Scope, value: Expr, span: Span): Expr {
  if (isScalar(value.type)) return toNumber(scope, value, span);
  return sum(value, (one) => total(scope, one, span));
}

export function aggregate(
  scope: Scope,
  word: Ast.ExprOf<"keyed">["word"],
  of: Expr,
  key: (one: Expr) => Expr,
  span: Span,
): Expr {
  if (of === EMPTY) return word === "sum" ? int(0) : word === "highest" || word === "lowest" ? NONE : EMPTY;
  if (word === "sum") return sum(of, (one) => total(scope, key(one), span));
  if (word === "groups") {
    const each = lambda(of, key);
    if (!isScalar(each.body.type)) throw mismatch(scope, span, "one value to group by", each.body);
    return { op: "groups", of, each, type: listOf(of.type) };
  }
  const each = lambda(of, (one) => sortKey(scope, key(one), span));
  if (word === "sorted") return { op: "sort", of, each, type: asList(of).type };
  return { op: word, of: of.op === "map" ? unordered(of) : of, each, type: itemType(of.type) };
}

/** Whether a bare name is something that cards have. */
function isCardWord(scope: Scope, node: Ast.Expr): boolean {
  const { game } = scope;
  return (
    node.kind === "name" &&
    (game.cards.attribute(node.name) !== undefined ||
      game.formulas.get(node.name)?.kind === "points" ||
      game.slots.card.has(node.name))
  );
}

export function lowerKeyed(scope: Scope, node: Ast.ExprOf<"keyed">): Expr {
  const { word, span } = node;
  // In a combo, `sum value` is over the group.
  const implied = scope.group && !node.by && isCardWord(scope, node.of) ? scope.group : undefined;
  const by = implied && word === "sum" ? node.of : node.by;
  let of = implied ?? lowerItems(scope, node.of);
  if (implied && !by) of = map(implied, (card) => lower(itemScope(scope, card), node.of));
  if (by && isCardWord(scope, by) && givesCards(of.type)) of = cardsOf(scope, of, span);
  const key = (one: Expr): Expr => {
    if (!by) return one;
    const inside = itemScope(scope, one, node.item);
    if (by.kind !== "list" || word === "sum" || word === "groups") return lower(inside, by);
    const keys = by.items.map((part) =>
      convert(scope, sortKey(scope, lower(inside, part), part.span), listOf("int"), part.span),
    );
    return keys.reduce((left, right) => join("with", left, right), list([], listOf("int")));
  };
  return aggregate(scope, word, of, key, (by ?? node.of).span);
}

function leftmost(node: Ast.Expr): Ast.Expr {
  if (node.kind === "binary") return leftmost(node.left);
  return (node.kind === "unary" && node.operator === "not") || node.kind === "member" ? leftmost(node.of) : node;
}

/** What `any` or `all` goes over, and its test of each item. */
export function quantified(scope: Scope, node: Ast.Expr): { of: Expr; test?: (one: Expr) => Expr } {
  const { game } = scope;
  if (node.kind === "where") {
    const of = lowerItems(scope, node.of);
    return { of, test: (one) => whereTest(scope, node, of, one) };
  }
  const head = leftmost(node);
  const name = head.kind === "name" ? head.name : "";
  const each = (one: Expr): Expr => lowerTest(itemScope(scope, one), node);
  const aboutCard =
    isCardWord(scope, head) ||
    game.values.has(name) ||
    name === "card" ||
    name === "it" ||
    formulaArity(game, name) === 1 ||
    (head.kind === "call" && mentions(head, "it") && !bindingOf(scope, "it"));
  if (scope.group && aboutCard) return { of: scope.group, test: each };
  const compared = node.kind === "unary" && node.operator === "not" ? node.of : node;
  if (compared.kind === "binary" && /^(is|in|has|<|>)/.test(compared.operator)) {
    const own =
      head.kind === "name" && name !== "team" ? declaredMember(scope, constant(0, "player"), nameOf(head)) : undefined;
    const isEmptiness = compared.right.kind === "name" && compared.right.name === "empty";
    if (
      own &&
      (own.type !== "location"
        ? isScalar(own.type)
        : isEmptiness || compared.operator === "has" || compared.left !== head)
    ) {
      return { of: everyone(game), test: each };
    }
    const of = compared.left.kind === "name" && name === "player" ? everyone(game) : lowerItems(scope, compared.left);
    const sign = compared === node ? (test: Expr): Expr => test : not;
    if (compared.left.kind !== "where")
      return { of, test: (one) => sign(compareWith({ ...scope, out: undefined }, compared, one)) };
  }
  const of = lowerItems(scope, node);
  return { of, test: isListOf(of.type, "bool") ? (one) => one : undefined };
}

export function lowerQuantifier(scope: Scope, node: Ast.ExprOf<"quantifier">): Expr {
  const { of, test } = quantified(scope, node.of);
  if (of === EMPTY) return bool(node.word === "all");
  if (test) return node.word === "any" ? any(of, test) : not(any(of, (one) => not(test(one))));
  if (node.word === "all") throw fault(node.span, "all-without-test");
  return not(isEmpty(of));
}

export function lowerTake(scope: Scope, node: Ast.ExprOf<"take">): Expr {
  const [count, of] = inOrder(scope, [() => lowerAs(scope, node.count, "int"), () => lowerItems(scope, node.of)]);
  if (of === EMPTY) return EMPTY;
  if (node.end === "random") return pickSeveral(scope, count, of, node.span);
  if (node.end === "first" || node.end === "bottom") return slice(of, int(1), count);
  return once(of, (all) => slice(all, plus(arithmetic("-", size(all), count), 1), size(all)));
}

/** So many different items, or all if there are fewer, in the order in which they were picked. */
function pickSeveral(scope: Scope, count: Expr, of: Expr, span: Span): Expr {
  if (!scope.out) throw fault(span, "effect-not-allowed", scope.game.quote(span));
  const left = newLocal(scope, "left", asList(unordered(of)));
  const picked = newLocal(scope, "picked", list([], left.type));
  const rest = read(left);
  emitFor(scope, range(int(1), arithmetic("min", count, size(rest))), { name: "time", type: "int" }, (inside) => {
    const into: Local = { name: "roll", type: "int" };
    emit(inside, { op: "roll", count: size(rest), into });
    const at = plus(read(into), 1);
    // Told one at a time, they cost a sampler one guess each; told only at the end, it would have to guess all at once.
    if (isListOf(left.type, KIND)) {
      emit(inside, { op: "announce", value: item(rest, at), what: "the kind picked", worded: true });
      emit(inside, { op: "tell", parts: ["Picked by chance: ", item(rest, at)] });
    }
    emit(inside, { op: "assign", local: picked, value: join("with", read(picked), slice(rest, at, at)) });
    const value = join("with", slice(rest, int(1), read(into)), slice(rest, plus(at, 1), size(rest)));
    emit(inside, { op: "assign", local: left, value });
  });
  return read(picked);
}

/** None if there is nothing to pick. */
export function pickAtRandom(scope: Scope, of: Expr, span: Span): Expr {
  if (!scope.out) throw fault(span, "effect-not-allowed", scope.game.quote(span));
  const into: Local = { name: "roll", type: "int" };
  if (of.op === "range" && sameType(of.type, listOf("int"))) {
    const from = hold(scope, of.from);
    emit(scope, { op: "roll", count: plus(arithmetic("-", of.to, from), 1), into });
    return arithmetic("+", from, read(into));
  }
  const all = hold(scope, unordered(of));
  emitIf(
    scope,
    compare(">", size(all), int(0)),
    (inside) => emit(inside, { op: "roll", count: size(all), into }),
    (inside) => emit(inside, { op: "assign", local: into, value: int(0) }),
  );
  return item(all, plus(read(into), 1));
}
