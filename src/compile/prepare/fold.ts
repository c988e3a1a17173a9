/** Works out at compile time what does not depend on the state. What would be an error is left for run time. */
import type { Arithmetic, Comparison, Expr, ExprOf, Lambda, Local } from "../../ir/expression.js";
import { arithmetic, compare, constant, range } from "../../ir/shorthand.js";
import { isScalar, itemType, NO_INT, noneOf, type ScalarType, sameType } from "../../ir/types.js";
import { forChildren, forEachNode, freeLocals, mapChildren, reachableFuncs, read, substitute } from "../../ir/walk.js";

function truth(value: boolean): Expr {
  return constant(value ? 1 : 0, "bool");
}

function calculate(operator: Arithmetic, a: number, b: number, wrap: boolean): number {
  switch (operator) {
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return wrap ? Math.imul(a, b) : a * b;
    case "/":
      return wrap ? Math.trunc(a / b) : Math.floor(a / b);
    case "mod":
      return wrap ? a % b : ((a % b) + b) % b;
    case "min":
      return Math.min(a, b);
    case "max":
      return Math.max(a, b);
  }
}

/** `checked` says that the numbers are ints, of which none is in no order. */
export function holds(operator: Comparison, a: number, b: number, checked: boolean): boolean {
  if (operator === "==") return a === b;
  if (operator === "!=") return a !== b;
  if (checked && (a === NO_INT || b === NO_INT)) return false;
  return operator === "<" ? a < b : operator === "<=" ? a <= b : operator === ">" ? a > b : a >= b;
}

const itemsOfLists = new WeakMap<Expr, readonly number[] | undefined>();

function readItems({ items, type }: ExprOf<"list">): number[] | undefined {
  const values: number[] = [];
  for (const item of items) {
    if (item.op !== "const") return undefined;
    values.push(item.value);
  }
  return type === "cards" ? [...new Set(values)].filter((card) => card >= 0).sort((a, b) => a - b) : values;
}

/** The items of a collection of scalars that is known now. */
export function constantItems(expr: Expr): readonly number[] | undefined {
  if (expr.op !== "list") return undefined;
  if (!itemsOfLists.has(expr)) itemsOfLists.set(expr, readItems(expr));
  return itemsOfLists.get(expr);
}

/** The same cards, without the cost of their order. */
export function unordered(expr: Expr): Expr {
  if (expr.op === "ordered") return { op: "contents", type: "cards", location: expr.location };
  if (expr.op === "convert" && expr.of.type === "cards") return expr.of;
  if (expr.op !== "filter") return expr;
  const of = unordered(expr.of);
  return of === expr.of ? expr : { ...expr, of, type: of.type };
}

function foldArithmetic(expr: ExprOf<"arithmetic">): Expr {
  const { left, right, wrap = false } = expr;
  if (left.op !== "const" || right.op !== "const") return expr;
  const value = calculate(expr.operator, left.value, right.value, wrap);
  if (!Number.isFinite(value)) return expr;
  const fails = !wrap && (left.value === NO_INT || right.value === NO_INT || Math.abs(value) >= -NO_INT);
  return fails ? expr : constant(value | 0, expr.type);
}

function foldLogic(expr: ExprOf<"and" | "or">): Expr {
  const settles = expr.op === "or" ? 1 : 0;
  if (expr.left.op === "const") return expr.left.value === settles ? expr.left : expr.right;
  return expr.right.op === "const" && expr.right.value !== settles ? expr.left : expr;
}

function foldFilter(expr: ExprOf<"filter">): Expr {
  const { item, body } = expr.each;
  const items = expr.of.op === "list" && constantItems(expr.of) ? expr.of.items : undefined;
  if (!items || [...freeLocals(body)].some((local) => local !== item)) return expr;
  const kept: Expr[] = [];
  for (const one of items) {
    const passes = fold(substitute(body, new Map([[item, one]])));
    if (passes.op !== "const") return expr;
    if (passes.value) kept.push(one);
  }
  return { op: "list", type: expr.type, items: kept };
}

/** As `constantItems`, but also for a short range. */
export function knownItems(expr: Expr): readonly number[] | undefined {
  if (expr.op !== "range") return constantItems(expr);
  const { from, to } = expr;
  if (from.op !== "const" || to.op !== "const" || from.value === NO_INT || to.value - from.value > 64) return undefined;
  return Array.from({ length: Math.max(0, to.value - from.value + 1) }, (_, i) => from.value + i);
}

function foldMap(expr: ExprOf<"map">): Expr {
  const { item, body } = expr.each;
  return body.op === "local" && body.local === item && sameType(expr.of.type, expr.type) ? expr.of : expr;
}

/** A word's place in a fixed list is looked up. */
function foldPosition(expr: ExprOf<"position">): Expr {
  const items = expr.item.type === "symbol" ? constantItems(expr.of) : undefined;
  if (!items || items.some((symbol) => symbol < 0)) return expr;
  const table = Array<number>(Math.max(-1, ...items) + 1).fill(NO_INT);
  for (const [at, symbol] of [...items.entries()].reverse()) table[symbol] = at + 1;
  return foldNode({ op: "lookup", type: "int", table, key: expr.item });
}

/** A short list whose items can be had by their number, from 0. */
function numbered(expr: Expr): { length: number; item(number: Expr): Expr } | undefined {
  if (expr.op === "list" && expr.items.length === 1) return { length: 1, item: () => expr.items[0] };
  const numbers =
    expr.op === "map" && expr.of.op === "range" && itemType(expr.of.type) === "int" && knownItems(expr.of);
  if (!numbers || numbers.length === 0 || expr.op !== "map") return undefined;
  const { item, body } = expr.each;
  const valued = (number: Expr): Expr => arithmetic("+", number, constant(numbers[0]), true);
  return {
    length: numbers.length,
    item: (number) => ({ op: "let", type: body.type, local: item, value: valued(number), body }),
  };
}

/** Two such lists end to end are one loop. */
function foldWith(expr: ExprOf<"with">): Expr {
  const { left, right, type } = expr;
  if (left.op === "list" && right.op === "list") return { op: "list", type, items: [...left.items, ...right.items] };
  const [first, second] = type === "cards" ? [] : [numbered(left), numbered(right)];
  if (!first || !second) return expr;
  const item: Local = { name: "number", type: "int" };
  const test = compare("<", read(item), constant(first.length), true);
  const no = second.item(arithmetic("-", read(item), constant(first.length), true));
  const body: Expr = { op: "if", type: itemType(type), test, yes: first.item(read(item)), no };
  return { op: "map", type, of: range(constant(0), constant(first.length + second.length - 1)), each: { item, body } };
}

const RISKY: readonly Expr["op"][] = ["arithmetic", "call", "sum", "has", "every", "split"];

/** A number that is never none and far from overflowing: a size, a modest constant, or a sum or the lesser of such. */
function isModest(expr: Expr): boolean {
  if (expr.op === "const") return Math.abs(expr.value) <= 1000;
  if (expr.op !== "arithmetic") return expr.op === "size";
  return ["+", "-", "min", "max"].includes(expr.operator) && isModest(expr.left) && isModest(expr.right);
}

/** Whether it is sure to give a value, so that it may be worked out more or less often than the rules say. */
export function cannotFail(expr: Expr): boolean {
  let safe = true;
  forEachNode(expr, (node) => {
    const wraps = node.op === "arithmetic" && node.wrap && "+-".includes(node.operator);
    if ((RISKY.includes(node.op) && !wraps && !isModest(node)) || (node.op === "range" && !knownItems(node)))
      safe = false;
  });
  return safe;
}

const OF_THE_STATE: readonly Expr["op"][] = ["variable", "load", "placeOf", "ownerOf", "faceUp", "contents", "ordered"];

/** Whether its value is the same at every moment of every game. */
export function isFixed(expr: Expr): boolean {
  if (freeLocals(expr).size > 0) return false;
  let fixed = true;
  for (const root of [expr, ...reachableFuncs([expr]).map(({ body }) => body)]) {
    forEachNode(root, (node) => {
      fixed &&= !OF_THE_STATE.includes(node.op);
    });
  }
  return fixed;
}

/** How often an expression may read a local: a read inside a loop counts as many. */
function reads(expr: Expr, local: Local): number {
  if (!freeLocals(expr).has(local)) return 0;
  let count = expr.op === "local" ? 1 : 0;
  forChildren(expr, (child, item) => {
    count += reads(child, local) * ((item && expr.op !== "let") || "pattern" in expr ? 2 : 1);
  });
  return count;
}

/** A collection that is read just once is better written where it is read, where it may fuse into a loop. */
function needsNoName({ local, value, body }: ExprOf<"let">): boolean {
  if (isCheap(value) || constantItems(value)) return true;
  return !isScalar(value.type) && reads(body, local) <= 1 && cannotFail(value);
}

/** Folds one node whose children are folded already. */
export function foldNode(expr: Expr): Expr {
  switch (expr.op) {
    case "lookup":
      if (expr.key.op !== "const") return expr;
      return constant(expr.table[expr.key.value] ?? noneOf(expr.type as ScalarType), expr.type);
    case "cast":
      if (expr.of.op !== "const") return expr;
      if (expr.of.type === "bool" || expr.of.value !== noneOf(expr.of.type as ScalarType)) {
        return constant(expr.of.value, expr.type);
      }
      return constant(noneOf(expr.type as ScalarType), expr.type);
    case "arithmetic":
      return foldArithmetic(expr);
    case "compare":
      if (expr.left.op !== "const" || expr.right.op !== "const") return expr;
      return truth(holds(expr.operator, expr.left.value, expr.right.value, expr.left.type === "int" && !expr.wrap));
    case "not":
      return expr.of.op === "const" ? truth(!expr.of.value) : expr.of.op === "not" ? expr.of.of : expr;
    case "and":
    case "or":
      return foldLogic(expr);
    case "if":
      return expr.test.op === "const" ? (expr.test.value ? expr.yes : expr.no) : expr;
    case "map":
      return foldMap(expr);
    case "with":
      return foldWith(expr as ExprOf<"with">);
    case "flatten": {
      const lists = expr.of.op === "list" ? expr.of.items : undefined;
      if (!lists?.every((list) => list.op === "list" && sameType(list.type, expr.type) && constantItems(list)))
        return expr;
      return { op: "list", type: expr.type, items: lists.flatMap((list) => (list as ExprOf<"list">).items) };
    }
    case "distinct": {
      const items = constantItems(expr.of);
      if (!items) return expr;
      return {
        op: "list",
        type: expr.type,
        items: [...new Set(items)].map((item) => constant(item, itemType(expr.type))),
      };
    }
    case "position":
      return foldPosition(expr);
    case "let":
      return needsNoName(expr) ? fold(substitute(expr.body, new Map([[expr.local, expr.value]]))) : expr;
    case "filter":
      return foldFilter(expr);
    case "first":
    case "last": {
      if (expr.of.op === "list" && expr.of.items.length === 1 && isScalar(expr.type)) return expr.of.items[0];
      const items = knownItems(expr.of);
      if (!items || !isScalar(expr.type)) return expr;
      return constant(items.at(expr.op === "first" ? 0 : -1) ?? noneOf(expr.type), expr.type);
    }
    case "size": {
      const items = knownItems(expr.of);
      return items ? constant(items.length) : { ...expr, of: unordered(expr.of) };
    }
    case "any":
    case "sum":
      return { ...expr, of: unordered(expr.of) };
    case "contains": {
      const items = constantItems(expr.of);
      if (items && expr.item.op === "const") return truth(items.includes(expr.item.value));
      return { ...expr, of: unordered(expr.of) };
    }
    case "convert": {
      const of = expr.type === "cards" ? unordered(expr.of) : expr.of;
      return of.type === "cards" && expr.type === "cards" ? of : { ...expr, of };
    }
    case "item": {
      const items = constantItems(expr.of);
      if (!items || expr.index.op !== "const" || !isScalar(expr.type)) return expr;
      return constant(items[expr.index.value - 1] ?? noneOf(expr.type), expr.type);
    }
    default:
      return expr;
  }
}

/** Cannot fail, and costs so little that it may be worked out wherever it is needed. */
export function isCheap(expr: Expr): boolean {
  switch (expr.op) {
    case "const":
    case "local":
      return true;
    case "lookup":
      return isCheap(expr.key);
    case "cast":
      return isCheap(expr.of);
    case "variable":
    case "place":
      return (!expr.owner || isCheap(expr.owner)) && !("index" in expr && expr.index && !isCheap(expr.index));
    case "contents":
    case "ordered":
      return isCheap(expr.location);
    case "first":
    case "last":
    case "size":
      return (expr.of.op === "ordered" || expr.of.op === "contents") && isCheap(expr.of);
    default:
      return false;
  }
}

export function fold(expr: Expr): Expr {
  return foldNode(mapChildren(expr, fold));
}

/** The value for each card, if it depends on nothing but what is printed on the card. */
export function valuesByCard({ item, body }: Lambda, cards: number): number[] | undefined {
  for (const local of freeLocals(body)) if (local !== item) return undefined;
  const values: number[] = [];
  for (let card = 0; card < cards; card++) {
    const value = fold(substitute(body, new Map([[item, constant(card, "card")]])));
    if (value.op !== "const") return undefined;
    values.push(value.value);
  }
  return values;
}
