/** How large a number can be, which spares most sums their test for overflow. */
import type { Expr, ExprOf, LookupTable } from "../../../ir/expression.js";
import { NO_INT } from "../../../ir/types.js";
import type { Writer } from "../writer.js";

const UNKNOWN = 2 ** 31;
const ofTables = new WeakMap<LookupTable, number>();

export function largestOf(numbers: readonly number[]): number {
  return numbers.reduce((largest, number) => (number === NO_INT ? largest : Math.max(largest, Math.abs(number))), 0);
}

/** For a range whose ends are written out. */
export function largestIn(range: Expr): number | undefined {
  if (range.op !== "range" || range.from.op !== "const" || range.to.op !== "const") return undefined;
  return largestOf([range.from.value, range.to.value]);
}

function ofResult(w: Writer, { operator, left, right }: ExprOf<"arithmetic">): number {
  const [a, b] = [magnitude(w, left), magnitude(w, right)];
  if (operator === "+" || operator === "-") return a + b;
  return operator === "*" ? a * b : Math.max(a, b);
}

/** No value of it, other than none, is further from 0 than this. */
export function magnitude(w: Writer, expr: Expr): number {
  switch (expr.op) {
    case "const":
      return largestOf([expr.value]);
    case "size":
      return expr.of.type === "cards" ? w.layout.cards : UNKNOWN;
    case "cast":
      return expr.of.type === "player" ? w.layout.program.seats.length : UNKNOWN;
    case "local":
      return w.counters.get(w.local(expr.local)[0]) ?? UNKNOWN;
    case "lookup":
      if (!ofTables.has(expr.table)) ofTables.set(expr.table, largestOf(expr.table));
      return ofTables.get(expr.table) as number;
    case "if":
      return Math.max(magnitude(w, expr.yes), magnitude(w, expr.no));
    case "arithmetic":
      return expr.wrap ? UNKNOWN : Math.min(UNKNOWN, ofResult(w, expr));
    default:
      return UNKNOWN;
  }
}

export function mayOverflow(w: Writer, expr: ExprOf<"arithmetic">): boolean {
  return !(ofResult(w, expr) < UNKNOWN);
}
