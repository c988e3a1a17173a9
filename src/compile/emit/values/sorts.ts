/** Code for sorts. */
import type { Expr } from "../../../ir/expression.js";
import { isScalar, itemType } from "../../../ir/types.js";
import { forEachNode } from "../../../ir/walk.js";
import { literal, type Writer } from "../writer.js";
import { eachItem, keyed } from "./collections.js";
import { boxed, boxItem, withItem } from "./expressions.js";
import { magnitude } from "./magnitude.js";
import { scalar } from "./scalars.js";

/** A double holds an int and so many values besides. */
const ROOM = 2 ** 21;

/** Gives a way to write a key as one number, if it is a number, or a list of numbers whose later ones are small. */
function asNumber(w: Writer, key: Expr): (() => string) | undefined {
  const isNumbers = key.op === "list" && key.type !== "cards" && isScalar(itemType(key.type));
  const [first, ...later] = isScalar(key.type) ? [key] : isNumbers ? key.items : [];
  // None takes the value just below the others.
  const bounds = later.map((part) => magnitude(w, part) + 1);
  if (!first || bounds.reduce((values, bound) => values * 2 * bound, 1) > ROOM) return undefined;
  return () =>
    later.reduce(
      (high, part, i) => w.let(`${high}*${2 * bounds[i]}+Math.max(${literal(-bounds[i])},${scalar(w, part)})`),
      w.hold(scalar(w, first)),
    );
}

/** A sort, perhaps reversed and then mapped. The mapping is done first, which spares making lists of groups. */
export function sorted(w: Writer, expr: Expr): string | undefined {
  const turned = expr.op === "map" ? expr.of : expr;
  const sort = turned.op === "reverse" ? turned.of : turned;
  if (sort.op !== "sort") return undefined;
  const writeKey = asNumber(w, sort.each.body);
  if (!writeKey) return expr === sort ? `sortBy(${keyed(w, sort.of, sort.each)})` : undefined;
  // The same two lists serve each time, unless a call in the sort could come back to it.
  let calls = false;
  forEachNode(expr, ({ op }) => {
    calls ||= op === "call";
  });
  const [items, keys] = ["[E]", "[0.5]"].map((list) => w.let(calls ? list : w.unit.declare(list)));
  const count = w.let("0");
  eachItem(w, sort.of, (item) => {
    const key = withItem(w, sort.each, item, writeKey);
    const result = expr.op === "map" ? withItem(w, expr.each, item, () => boxed(w, expr.each.body)) : boxItem(w, item);
    w.line(`${keys}[${count}]=${key};${items}[${count}++]=${result};`);
  });
  return w.let(`sortByNumbers(${items},${keys},${count},${turned !== sort})`);
}
