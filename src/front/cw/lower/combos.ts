/** Combos: conditions on a group of cards, taken apart into the terms by which a search can prune. */

import { evaluate } from "../../../ir/evaluate.js";
import type { Expr, Lambda, Local, LookupTable, Pattern, Shape } from "../../../ir/expression.js";
import { LIMITS } from "../../../ir/program.js";
import {
  and,
  arithmetic,
  asSet,
  choose,
  flatten,
  int,
  isNone,
  join,
  lambda,
  list,
  listOf,
  once,
  or,
  plus,
  read,
} from "../../../ir/shorthand.js";
import { isScalar, NO_INT, noneOf } from "../../../ir/types.js";
import { type ExprOf, mentions, type Name, type Expr as Node, nameOf } from "../ast.js";
import { checkArity } from "../resolve/rules.js";
import { quantified } from "./collections.js";
import { cardsOf, toNumber } from "./convert.js";
import { deeper, lower, lowerAll, lowerAs, lowerTest } from "./expressions.js";
import { bindingOf } from "./names.js";
import { bind, inner, itemScope, type Scope, topScope } from "./scope.js";
import { splitTerm, termKey, termTest } from "./terms.js";

/** A shape while its terms are gathered. Its tests all read the same two locals. */
interface Terms {
  readonly min?: readonly Expr[];
  readonly max?: readonly Expr[];
  readonly same?: readonly LookupTable[];
  readonly distinct?: readonly LookupTable[];
  readonly adjacent?: LookupTable;
  readonly each?: readonly Expr[];
  readonly test?: readonly Expr[];
}

interface Reading {
  readonly group: Local;
  readonly card: Local;
}

const MAX_SHAPES = 32;
const FLIPPED: Record<string, string> = { is: "is", "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

function comboName(scope: Scope, node: Node): Name | undefined {
  const name = node.kind === "name" ? nameOf(node) : node.kind === "call" ? node.name : undefined;
  return name && scope.game.formulas.get(name.text)?.kind === "combo" && !bindingOf(scope, name.text)
    ? name
    : undefined;
}

/** Whether this is a combo's name, a term, or several of them joined. */
export function namesCombo(scope: Scope, node: Node): boolean {
  if (node.kind === "binary" && (node.operator === "and" || node.operator === "or"))
    return namesCombo(scope, node.left) || namesCombo(scope, node.right);
  return node.kind === "term" || comboName(scope, node) !== undefined;
}

function isGroup(scope: Scope, node: Node, { group }: Reading): boolean {
  const value = node.kind === "name" ? bindingOf(scope, node.name)?.value : undefined;
  return value?.op === "local" && value.local === group;
}

function isSize(scope: Scope, node: Node, reading: Reading): boolean {
  if (node.kind === "name") return node.name === "size" && !bindingOf(scope, "size");
  return (
    node.kind === "member" &&
    (node.name.text === "size" || node.name.text === "count") &&
    isGroup(scope, node.of, reading)
  );
}

function reads(value: unknown, local: Local): boolean {
  if (typeof value !== "object" || value === null) return false;
  return (
    value === local ||
    Object.entries(value).some(([key, child]) => key !== "table" && key !== "func" && reads(child, local))
  );
}

function sizeTerms(scope: Scope, node: ExprOf<"binary">, reading: Reading): Terms | undefined {
  const onLeft = isSize(scope, node.left, reading);
  const operator = onLeft ? node.operator : isSize(scope, node.right, reading) ? FLIPPED[node.operator] : undefined;
  if (!operator || !(operator === "in" || Object.hasOwn(FLIPPED, operator))) return undefined;
  const other = lower(scope, onLeft ? node.right : node.left);
  if (reads(other, reading.group)) return undefined;
  if (operator === "in") return other.op === "range" ? { min: [other.from], max: [other.to] } : undefined;
  const bound = toNumber(scope, other, node.span);
  // A comparison with none is false, so a bound of none is one that no group meets.
  const step = (by: number, unmet: number): Expr[] => [
    bound.op === "const" && bound.value !== NO_INT
      ? int(bound.value + by)
      : once(bound, (value) => choose(isNone(value), int(unmet), by === 0 ? value : plus(value, by))),
  ];
  const min = step(operator === ">" ? 1 : 0, LIMITS.cards + 1);
  const max = step(operator === "<" ? -1 : 0, -1);
  return operator === "is" ? { min, max } : operator.startsWith(">") ? { min } : { max };
}

/** The term as a table, unless its key changes during play. */
function tableTerms(scope: Scope, word: ExprOf<"term">["word"], key: Expr, card: Local): Terms | undefined {
  const values =
    key.op === "lookup" && key.key.op === "local" && key.key.local === card
      ? key.table
      : scope.game.cards.cards.map((_, one) => evaluate(key, new Map([[card, one]])));
  if (!values.every((value) => value !== undefined) || !isScalar(key.type)) return undefined;
  const none = key.type === "bool" ? NO_INT : noneOf(key.type);
  const lowest = values.reduce((least, value) => (value === none ? least : Math.min(least, value)), 0);
  const table = lowest === 0 ? values : values.map((value) => (value === none ? -1 : value - lowest));
  return word === "adjacent" ? { adjacent: table } : { [word]: [table] };
}

function both(a: Terms, b: Terms, { group }: Reading): Terms {
  const all = <Item>(x: readonly Item[] = [], y: readonly Item[] = []): Item[] => [...x, ...y];
  const second: Expr[] =
    a.adjacent && b.adjacent
      ? [{ op: "fits", of: read(group), pattern: [{ adjacent: b.adjacent }], type: "bool" }]
      : [];
  return {
    min: all(a.min, b.min),
    max: all(a.max, b.max),
    same: all(a.same, b.same),
    distinct: all(a.distinct, b.distinct),
    adjacent: a.adjacent ?? b.adjacent,
    each: all(a.each, b.each),
    test: [...all(a.test, b.test), ...second],
  };
}

function toShape(terms: Terms, { group, card }: Reading): Shape {
  const bound = (operator: "min" | "max", values: readonly Expr[] = []): Expr | undefined => {
    const value = values.length > 0 ? values.reduce((left, right) => arithmetic(operator, left, right)) : undefined;
    const fixed = value && evaluate(value);
    return fixed === undefined ? value : int(fixed);
  };
  const each = (item: Local, tests: readonly Expr[] = []): Lambda | undefined =>
    tests.length > 0 ? { item, body: and(...tests) } : undefined;
  return {
    minSize: bound("max", terms.min),
    maxSize: bound("min", terms.max),
    same: terms.same?.length ? terms.same : undefined,
    distinct: terms.distinct?.length ? terms.distinct : undefined,
    adjacent: terms.adjacent,
    each: each(card, terms.each),
    test: each(group, terms.test),
  };
}

function groupScope(scope: Scope, { group }: Reading, name?: Name): Scope {
  const inside = inner(scope, { out: undefined, group: read(group) });
  inside.names.bindings.set("cards", { value: read(group) });
  if (name) bind(inside, name, read(group));
  return inside;
}

function namedTerms(scope: Scope, node: Node, name: Name, reading: Reading): Terms[] {
  const { game } = scope;
  const combo = game.formulas.get(name.text);
  if (combo?.kind !== "combo") return [];
  const args = node.kind === "call" ? lowerAll(scope, node.args) : [];
  checkArity(name, combo.params, args.length);
  const inside = groupScope(topScope(game, scope.span, { player: scope.player, team: scope.team }), reading);
  for (const [at, param] of combo.params.entries()) bind(inside, param, args[at]);
  return game.expand(combo, name, () => termsOf(inside, combo.value, reading));
}

/** The ways to meet a condition, each a set of terms. */
function termsOf(scope: Scope, node: Node, reading: Reading): Terms[] {
  return deeper(scope, node.span, () => {
    const name = comboName(scope, node);
    if (name) return namedTerms(scope, node, name, reading);
    const isChoice =
      node.kind === "binary" &&
      node.operator === "or" &&
      !(node.right.kind === "number" || (node.right.kind === "name" && scope.game.values.has(node.right.name)));
    if (node.kind === "binary" && (node.operator === "and" || isChoice)) {
      const [left, right] = [node.left, node.right].map((side) => termsOf(scope, side, reading));
      const ways = isChoice ? [...left, ...right] : left.flatMap((a) => right.map((b) => both(a, b, reading)));
      if (ways.length <= MAX_SHAPES) return ways;
      const fits = (some: Terms[]): Expr => ({
        op: "fits",
        of: read(reading.group),
        pattern: some.map((terms) => toShape(terms, reading)),
        type: "bool",
      });
      return isChoice
        ? [{ test: [or(fits(left), fits(right))] }]
        : left.map((terms) => both(terms, { test: [fits(right)] }, reading));
    }
    if (
      node.kind === "binary" &&
      node.operator === "is" &&
      isGroup(scope, node.left, reading) &&
      namesCombo(scope, node.right)
    ) {
      return termsOf(scope, node.right, reading);
    }
    return [simpleTerms(scope, node, reading) ?? { test: [lowerTest(scope, node)] }];
  });
}

function simpleTerms(scope: Scope, node: Node, reading: Reading): Terms | undefined {
  if (node.kind === "binary") return sizeTerms(scope, node, reading);
  if (node.kind === "term") {
    const { key, of } = splitTerm(node);
    if (of && !isGroup(scope, of, reading)) return undefined;
    const found = tableTerms(scope, node.word, termKey(scope, node, key, read(reading.card)), reading.card);
    return found ?? { test: [termTest(scope, node, key, read(reading.group))] };
  }
  if (node.kind !== "quantifier" || node.word !== "all") return undefined;
  const { of, test } = quantified(scope, node.of);
  const each = of.op === "local" && of.local === reading.group ? test?.(read(reading.card)) : undefined;
  return each && !reads(each, reading.group) ? { each: [each] } : undefined;
}

/** `name` is what the condition calls the group, beside `cards`. `sizes` are further bounds. */
export function patternOf(scope: Scope, node: Node | undefined, name?: Name, sizes: Terms = {}): Pattern {
  const reading: Reading = { group: { name: "cards", type: "cards" }, card: { name: "card", type: "card" } };
  if (
    node?.kind === "name" &&
    !comboName(scope, node) &&
    !name &&
    !bindingOf(scope, node.name) &&
    !scope.game.formulas.has(node.name)
  ) {
    throw scope.game.unknown(nameOf(node), "unknown-combo", scope.game.formulas.keys());
  }
  const inside = groupScope(scope, reading, name);
  if (name && node && mentions(node, "it")) inside.names.bindings.set("it", { value: read(reading.group) });
  return (node ? termsOf(inside, node, reading) : [{}]).map((terms) => toShape(both(terms, sizes, reading), reading));
}

export function comboTest(scope: Scope, combo: Node, op: "fits" | "has", cards: Expr): Expr {
  return {
    op,
    of: asSet(cardsOf(scope, cards, combo.span)),
    pattern: patternOf(scope, combo),
    type: "bool",
    span: combo.span,
  };
}

export function lowerEvery(scope: Scope, node: ExprOf<"every">): Expr {
  return {
    op: "every",
    of: lowerAs(scope, node.of, "cards"),
    pattern: patternOf(scope, node.combo),
    type: listOf("cards"),
    span: node.span,
  };
}

/** The groups, with the cards left over put first: `.groups` and `.rest` take the list apart. */
export function lowerSplit(scope: Scope, node: ExprOf<"split">): Expr {
  const of = lowerAs(scope, node.of, "cards");
  const each = lambda(of, (card) => (node.by ? lowerAs(itemScope(scope, card), node.by, "int") : int(1)));
  const split: Expr = {
    op: "split",
    of,
    pattern: patternOf(scope, node.combo),
    each,
    type: listOf("cards"),
    span: node.span,
  };
  return once(split, (groups) => join("with", list([join("without", of, flatten(groups))], listOf("cards")), groups));
}
