/**
 * Code for sets of cards in a pack too large for a set to be held in variables. Where a set is made of locations and
 * fixed cards, it is walked word by word straight from the cells, and no array is made.
 */
import type { Expr } from "../../../ir/expression.js";
import { BITS } from "../../layout.js";
import { constantItems } from "../../prepare/fold.js";
import type { Writer } from "../writer.js";
import { cardLoop } from "./collections.js";
import { offset } from "./places.js";
import { scalar } from "./scalars.js";
import { wordsOfCards } from "./words.js";

/** Outside the words from `low` up to `high`, the set has no cards. */
interface Words {
  readonly low: number;
  readonly high: number;
  at(index: string): string;
}

/** The cards that a filter keeps, if it only asks whether the card is one of some fixed ones. */
function fixedFilter(expr: Expr): Expr | undefined {
  if (expr.op !== "filter") return undefined;
  const { item, body } = expr.each;
  const asks = body.op === "contains" && body.item.op === "local" && body.item.local === item;
  return asks && body.of.type === "cards" && constantItems(body.of) ? body.of : undefined;
}

function partsOf(expr: Expr): readonly Expr[] | undefined {
  if (expr.op === "with" || expr.op === "without") return [expr.left, expr.right];
  if (expr.op === "flatten" && expr.of.op === "list") return expr.of.items;
  const kept = fixedFilter(expr);
  return kept && expr.op === "filter" ? [expr.of, kept] : undefined;
}

function isMadeOfWords(expr: Expr): boolean {
  if (expr.type !== "cards") return false;
  return expr.op === "contents" || constantItems(expr) !== undefined || (partsOf(expr)?.every(isMadeOfWords) ?? false);
}

/** Fixed cards alone are quicker to walk as a list. */
export function isWideSet(w: Writer, expr: Expr): boolean {
  return !w.layout.bitSets && expr.op !== "list" && isMadeOfWords(expr);
}

function wordsOf(w: Writer, expr: Expr): Words {
  const { layout } = w;
  if (expr.op === "contents") {
    const first = w.let(offset(layout.records + BITS, w.hold(scalar(w, expr.location)), layout.stride));
    return { low: 0, high: layout.words, at: (index) => `S[${first}+${index}|0]` };
  }
  const cards = constantItems(expr);
  if (cards) {
    const table = w.unit.constant(wordsOfCards(layout, cards));
    return { low: (cards[0] ?? 0) >> 5, high: ((cards.at(-1) ?? -1) >> 5) + 1, at: (index) => `${table}[${index}]` };
  }
  const parts = (partsOf(expr) as Expr[]).map((part) => wordsOf(w, part));
  const [lows, highs] = [parts.map(({ low }) => low), parts.map(({ high }) => high)];
  const joined = (operator: string) => (index: string) => `(${parts.map(({ at }) => at(index)).join(operator) || "0"})`;
  if (expr.op === "filter") return { low: Math.max(...lows), high: Math.min(...highs), at: joined("&") };
  if (expr.op === "without") return { ...parts[0], at: joined("&~") };
  return { low: Math.min(layout.words, ...lows), high: Math.max(0, ...highs), at: joined("|") };
}

export function eachWideCard(w: Writer, expr: Expr, visit: (card: string) => void): void {
  const { low, high, at } = wordsOf(w, expr);
  const [index, rest] = [w.unit.name("t"), w.unit.name("t")];
  const words = `for(let ${index}=${low};${index}<${high};${index}++)`;
  cardLoop(w, `${words}for(let ${rest}=${at(index)};${rest}!==0;${rest}&=${rest}-1)`, () => {
    if (w.cardLoops > 1) w.spendWork();
    visit(w.let(`(${index}<<5)+31-Math.clz32(${rest}&0-${rest})|0`));
  });
}
