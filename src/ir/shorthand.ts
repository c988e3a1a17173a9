/** Makers of IR expressions. They fold what is plainly constant. */
import type { Span } from "../core/diagnostic.js";
import type { Arithmetic, Comparison, Expr, Lambda, Local, LookupTable } from "./expression.js";
import type { Variable } from "./program.js";
import { isScalar, itemType, noneOf, type ScalarType, type Type } from "./types.js";
import { read } from "./walk.js";

export { read };

export const constant = (value: number, type: Type = "int"): Expr => ({ op: "const", value, type });
export const int = (value: number): Expr => constant(value, "int");
export const bool = (value: boolean): Expr => constant(Number(value), "bool");
export const listOf = (type: Type): Type => ({ list: type });
export const list = (items: readonly Expr[], type: Type): Expr => ({ op: "list", items, type });
export const size = (of: Expr): Expr => ({ op: "size", of: unordered(of), type: "int" });
export const isEmpty = (of: Expr): Expr => compare("==", size(of), int(0));
export const isNone = (of: Expr): Expr => compare("==", of, missing(of.type));
export const range = (from: Expr, to: Expr): Expr => ({ op: "range", from, to, type: listOf(from.type) });
export const item = (of: Expr, index: Expr): Expr => ({ op: "item", of, index, type: itemType(of.type) });
export const end = (op: "first" | "last", of: Expr): Expr => ({ op, of, type: itemType(of.type) });
export const slice = (of: Expr, from: Expr, to: Expr): Expr => ({ op: "slice", of, from, to, type: of.type });
export const contains = (of: Expr, one: Expr): Expr => ({ op: "contains", of: unordered(of), item: one, type: "bool" });
export const join = (op: "with" | "without", left: Expr, right: Expr): Expr => ({ op, left, right, type: left.type });
export const contents = (location: Expr): Expr => ({ op: "contents", location, type: "cards" });
export const placeOf = (card: Expr): Expr => ({ op: "placeOf", card, type: "location" });
export const plus = (left: Expr, step: number): Expr => arithmetic("+", left, int(step));

export function missing(type: Type): Expr {
  return isScalar(type) ? constant(noneOf(type), type) : list([], type);
}

export function variable(of: Variable, owner?: Expr): Expr {
  return { op: "variable", variable: of, owner, type: of.type };
}

export function cast(of: Expr, type: ScalarType): Expr {
  if (of.type === type) return of;
  return of.op === "const" && of.value >= 0 ? constant(of.value, type) : { op: "cast", of, type };
}

export function arithmetic(operator: Arithmetic, left: Expr, right: Expr, wrap?: boolean): Expr {
  return { op: "arithmetic", operator, left, right, wrap, type: "int" };
}

/** An error inside the expression, such as an overflow, is then reported there and not at its statement. */
export const writtenAt = (span: Span, expr: Expr): Expr => ({ ...expr, span });

export function compare(operator: Comparison, left: Expr, right: Expr, wrap?: boolean): Expr {
  return { op: "compare", operator, left, right, wrap, type: "bool" };
}

export function not(of: Expr): Expr {
  if (of.op === "const") return bool(!of.value);
  if (of.op === "compare" && of.operator === "==") return { ...of, operator: "!=" };
  return of.op === "not" ? of.of : { op: "not", of, type: "bool" };
}

export function logic(op: "and" | "or", left: Expr, right: Expr): Expr {
  const neutral = op === "and" ? 1 : 0;
  if (left.op === "const") return left.value === neutral ? right : left;
  return right.op === "const" && right.value === neutral ? left : { op, left, right, type: "bool" };
}

export const and = (...tests: Expr[]): Expr => tests.reduce((left, right) => logic("and", left, right), bool(true));
export const or = (...tests: Expr[]): Expr => tests.reduce((left, right) => logic("or", left, right), bool(false));

export function choose(test: Expr, yes: Expr, no: Expr): Expr {
  return test.op === "const" ? (test.value ? yes : no) : { op: "if", test, yes, no, type: yes.type };
}

const composed = new WeakMap<LookupTable, WeakMap<LookupTable, LookupTable>>();

/** A lookup of a lookup becomes one table, so that `card.suit.colour` can still be a mask. */
export function lookup(table: LookupTable, key: Expr, type: ScalarType): Expr {
  const at = (index: number): number => table[index] ?? noneOf(type);
  if (key.op === "const") return constant(at(key.value), type);
  if (key.op !== "lookup") return { op: "lookup", table, key, type };
  const known = composed.get(table) ?? new WeakMap<LookupTable, LookupTable>();
  const both = known.get(key.table) ?? key.table.map(at);
  composed.set(table, known.set(key.table, both));
  return { op: "lookup", table: both, key: key.key, type };
}

export function lambda(of: Expr, body: (one: Expr) => Expr, name = "it"): Lambda {
  const local: Local = { name, type: itemType(of.type) };
  return { item: local, body: body(read(local)) };
}

export function filter(of: Expr, test: (one: Expr) => Expr): Expr {
  return { op: "filter", of, each: lambda(of, test), type: of.type };
}

export function map(of: Expr, value: (one: Expr) => Expr): Expr {
  const each = lambda(of, value);
  return { op: "map", of, each, type: listOf(each.body.type) };
}

export function any(of: Expr, test: (one: Expr) => Expr): Expr {
  return { op: "any", of: unordered(of), each: lambda(of, test), type: "bool" };
}

export function sum(of: Expr, value: (one: Expr) => Expr): Expr {
  return { op: "sum", of: unordered(of), each: lambda(of, value), type: "int" };
}

export function flatten(of: Expr): Expr {
  return { op: "flatten", of, type: itemType(of.type) };
}

/** Works a value out once, however often `body` reads it. */
export function once(value: Expr, body: (held: Expr) => Expr): Expr {
  if (value.op === "const" || value.op === "local") return body(value);
  const local: Local = { name: "held", type: value.type };
  const result = body(read(local));
  return { op: "let", local, value, body: result, type: result.type };
}

/** The same items where their order cannot matter: reading a pile's order is slower, and settles chance. */
export function unordered(of: Expr): Expr {
  if (of.op === "ordered") return contents(of.location);
  if (of.op === "convert" && of.of.type === "cards") return of.of;
  if (of.op === "filter" || of.op === "map") {
    const source = unordered(of.of);
    return source === of.of ? of : { ...of, of: source, type: of.op === "map" ? of.type : source.type };
  }
  if (of.op !== "without") return of;
  const left = unordered(of.left);
  return left.type === "cards" && left !== of.left ? join("without", left, asSet(of.right)) : of;
}

/** A collection of cards as "cards". */
export function asSet(of: Expr): Expr {
  const loose = unordered(of);
  if (loose.type === "cards") return loose;
  if (loose.op === "with") return join("with", asSet(loose.left), asSet(loose.right));
  return loose.op === "list" ? list(loose.items, "cards") : { op: "convert", of: loose, type: "cards" };
}

export function asList(of: Expr): Expr {
  return of.type === "cards" ? { op: "convert", of, type: listOf("card") } : of;
}
