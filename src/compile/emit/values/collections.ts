/** Code that walks a collection or makes an array of it. Filters, maps and ranges fuse into the loop that uses them. */
import type { Expr, ExprOf, Lambda, Local } from "../../../ir/expression.js";
import { LIMITS } from "../../../ir/program.js";
import { and, compare, isNone, or } from "../../../ir/shorthand.js";
import { isScalar, itemType, NO_INT } from "../../../ir/types.js";
import { read } from "../../../ir/walk.js";
import { SIZE } from "../../layout.js";
import { constantItems, isCheap, isFixed, valuesByCard } from "../../prepare/fold.js";
import { literal, type Parts, type Writer } from "../writer.js";
import { bits, isBitSet, ownBits } from "./bit-sets.js";
import { comesInOrder, eachFound, everyCode } from "./combos.js";
import { boxed, boxItem, general, type Item, itemOf, value, withItem } from "./expressions.js";
import { largestIn } from "./magnitude.js";
import { kindOf, locationCell, offset } from "./places.js";
import { scalar, test } from "./scalars.js";
import { sorted } from "./sorts.js";
import { elementCode } from "./summaries.js";
import { eachWideCard, isWideSet } from "./wide-sets.js";
import { anyBit, eachBit, firstCopies, lowestCard, related } from "./words.js";

/** A range's ends; one that starts at none is empty. */
export function rangeEnds(w: Writer, { from, to }: ExprOf<"range">): [first: string, last: string] {
  const [first, last] = [w.hold(scalar(w, from)), w.hold(scalar(w, to))];
  if (from.op === "const" && from.value !== NO_INT) return [first, last];
  return [w.let(`${first}===${literal(NO_INT)}?2147483647:${first}`), w.let(`${first}===${literal(NO_INT)}?0:${last}`)];
}

/** One pass over the cards is short; it takes loops within loops to make work that needs a limit. */
export function cardLoop(w: Writer, head: string, body: () => void): void {
  if (w.cardLoops++ > 0) w.spendWork("8");
  w.block(head, body);
  w.cardLoops--;
}

/** Whether the cards of each class lie side by side in the pack. */
function isInRuns(keys: readonly number[]): boolean {
  return keys.filter((key, card) => key !== keys[card - 1]).length === new Set(keys).size;
}

/** A bit set in groups by something printed on its cards, in the order of their first cards. */
function eachGroup(w: Writer, of: Expr, keys: readonly number[], visit: (group: Parts) => void): void {
  const rests = bits(w, of).map((word) => w.let(word));
  const groupOf = (card: string): Parts => related(w, rests, card, (one, other) => keys[one] === keys[other]);
  // With all the first cards known at once, no step waits for the one before.
  if (isInRuns(keys)) eachBit(w, firstCopies(w, rests, keys), (card) => visit(groupOf(card)));
  else {
    cardLoop(w, `while${anyBit(rests)}`, () => {
      const group = groupOf(lowestCard(w, rests));
      w.line(rests.map((rest, i) => `${rest}^=${group[i]};`).join(""));
      visit(group);
    });
  }
}

/** The first card of each group, if they can be had without a walk. */
export function groupLeaders(w: Writer, expr: Expr): Parts | undefined {
  const keys = groupKeys(w, expr);
  if (!keys || expr.op !== "groups" || !isInRuns(keys)) return undefined;
  const words = bits(w, expr.of).map((word) => w.hold(word));
  return firstCopies(w, words, keys);
}

function groupKeys(w: Writer, expr: Expr): number[] | undefined {
  return expr.op === "groups" && isBitSet(w, expr.of) ? valuesByCard(expr.each, w.layout.cards) : undefined;
}

function eachInPile(w: Writer, location: Expr, links: number, visit: (card: string) => void): void {
  const { layout } = w;
  const card = w.unit.name("t");
  const end = `S[${offset(links + layout.heads, w.hold(scalar(w, location)))}]`;
  cardLoop(w, `for(let ${card}=${end};${card}<${layout.cards};${card}=S[${links}+${card}])`, () => visit(card));
}

/** Whether walking it afresh for each use costs less than making a list of it. */
export function isWalkedAgain(w: Writer, expr: Expr): boolean {
  return expr.op === "groups" && isCheap(expr.of) && groupKeys(w, expr) !== undefined;
}

/** The pile whose order an expression gives. */
export function pileOf(w: Writer, expr: Expr): Expr | undefined {
  return expr.op === "ordered" && kindOf(w, expr.location) === "pile" ? expr.location : undefined;
}

function eachInSlice(w: Writer, location: Expr, { from, to }: ExprOf<"slice">, visit: (card: string) => void): void {
  const pile = w.hold(scalar(w, location));
  const [first, last] = [w.hold(scalar(w, from)), w.hold(scalar(w, to))];
  const [at, card] = [w.let(`Math.max(1,${first})`), w.unit.name("t")];
  const end = w.let(`${first}===${literal(NO_INT)}?0:Math.min(${last},${locationCell(w.layout, pile, SIZE)})`);
  cardLoop(
    w,
    `for(let ${card}=P.cardAt(${pile},${at});${at}<=${end}&&${card}<${w.layout.cards};${at}++,${card}=S[${w.layout.next}+${card}])`,
    () => visit(card),
  );
}

/** Leaving out an item or two is a filter. */
function asFilter(w: Writer, expr: Expr): Expr | undefined {
  if (expr.op !== "without" || isBitSet(w, expr) || isWideSet(w, expr)) return undefined;
  const dropped = expr.right.op === "convert" ? expr.right.of : expr.right;
  if (
    dropped.op !== "list" ||
    dropped.items.length > 2 ||
    !dropped.items.every((item) => isCheap(item) && isScalar(item.type))
  )
    return undefined;
  const item: Local = { name: "kept", type: itemType(expr.type) };
  // A set of cards has no none in it to drop.
  const kept = (other: Expr): Expr => {
    const differs = compare("!=", read(item), other);
    return expr.type !== "cards" && dropped.type === "cards" ? or(differs, isNone(other)) : differs;
  };
  return { op: "filter", type: expr.type, of: expr.left, each: { item, body: and(...dropped.items.map(kept)) } };
}

/** Whether `eachItem` walks it without making an array of it. */
export function isFused(w: Writer, expr: Expr): boolean {
  if (isFixedList(w, expr)) return false;
  if (expr.op === "slice") return pileOf(w, expr.of) !== undefined;
  if (expr.op === "every") return comesInOrder(w, expr);
  return (
    ["filter", "map", "range"].includes(expr.op) ||
    isWideSet(w, expr) ||
    (groupKeys(w, expr) ?? asFilter(w, expr)) !== undefined
  );
}

/** Writes `visit` once, inside a loop. It is given the item as a list would hold it. */
export function each(w: Writer, expr: Expr, visit: (item: string) => void): void {
  eachItem(w, expr, (item) => visit(boxItem(w, item)));
}

export function eachItem(w: Writer, expr: Expr, visit: (item: Item) => void): void {
  const { layout } = w;
  const index = w.unit.name("t");
  const keys = groupKeys(w, expr);
  const pile = pileOf(w, expr.op === "reverse" || expr.op === "slice" ? expr.of : expr);
  const filter = asFilter(w, expr);
  if (isBitSet(w, expr)) eachBit(w, bits(w, expr), visit);
  else if (isWideSet(w, expr)) eachWideCard(w, expr, visit);
  else if (keys && expr.op === "groups") eachGroup(w, expr.of, keys, visit);
  else if (expr.op === "convert" && expr.of.type === "cards") eachItem(w, expr.of, visit);
  else if (expr.op === "ordered" && kindOf(w, expr.location) === "set") {
    eachItem(w, { op: "contents", type: "cards", location: expr.location }, visit);
  } else if (pile && expr.op === "slice") eachInSlice(w, pile, expr, visit);
  else if (pile) eachInPile(w, pile, expr.op === "reverse" ? layout.previous : layout.next, visit);
  else if (filter) eachItem(w, filter, visit);
  else if (expr.op === "every" && comesInOrder(w, expr)) eachFound(w, expr.of, expr.pattern, visit);
  else if (expr.op === "filter" && !isFixedList(w, expr)) {
    eachItem(w, expr.of, (item) => {
      const passes = withItem(w, expr.each, item, () => test(w, expr.each.body));
      w.block(`if(${passes})`, () => visit(item));
    });
  } else if (expr.op === "map") {
    eachItem(w, expr.of, (item) => visit(withItem(w, expr.each, item, () => itemOf(w, expr.each.body))));
  } else if (expr.op === "range") {
    const [first, last] = rangeEnds(w, expr);
    const largest = largestIn(expr);
    if (largest !== undefined) w.counters.set(index, largest);
    const short = expr.from.op === "const" && expr.to.op === "const" && expr.to.value - expr.from.value < 64;
    if (!short) w.spendWork(`Math.max(0,Math.min(${last}-${first},1e9))`);
    cardLoop(w, `for(let ${index}=${first};${index}<=${last};${index}++)`, () => visit(index));
  } else {
    const list = w.hold(array(w, expr));
    w.spendWork(`${list}.length`);
    cardLoop(w, `for(let ${index}=0;${index}<${list}.length;${index}++)`, () =>
      visit(w.let(`${list}[${index}]${isScalar(itemType(expr.type)) ? "|0" : ""}`)),
    );
  }
}

function collect(w: Writer, expr: Expr): string {
  const list = w.let("[]");
  each(w, expr, (item) => w.line(`if(${list}.push(${item})>${LIMITS.items})${w.fault("too-many-items")};`));
  return list;
}

/** The items, and beside them the lambda's value for each. */
export function keyed(w: Writer, of: Expr, lambda: Lambda): string {
  const [items, keys] = [w.let("[]"), w.let("[]")];
  each(w, of, (item) => {
    const key = withItem(w, lambda, item, () => boxed(w, lambda.body));
    w.line(`${items}.push(${item});${keys}.push(${key});`);
  });
  return `${items},${keys}`;
}

/** A list with one more item. A queue, such as that of triggers, is mostly empty when something joins it. */
function extended(w: Writer, list: Expr, item: Expr): string {
  const left = w.hold(array(w, list));
  const isEntry = item.op === "list" && item.items.length === 4 && item.items.every(({ type }) => type === "int");
  const parts = isEntry ? item.items.map((part) => w.hold(scalar(w, part))) : undefined;
  const added = parts ? `[${parts}]` : w.hold(boxed(w, item));
  w.line(`if(${left}.length>=${LIMITS.items})${w.fault("too-many-items")};`);
  const longer = `(${w.workCode(`${left}.length+1>>3`)},withItem(${left},${added}))`;
  return w.let(`${left}.length>0?${longer}:${parts ? `loneEntry(${parts})` : `[${added}]`}`);
}

function made(w: Writer, expr: Expr): string | undefined {
  const asType = (list: string): string => (expr.type === "cards" ? `toCards(${list})` : list);
  const inOrder = sorted(w, expr);
  if (inOrder) return inOrder;
  if (isFused(w, expr) && expr.op !== "range") return collect(w, expr);
  switch (expr.op) {
    case "contents":
    case "ordered":
      return `P.${expr.op}(${scalar(w, expr.location)})`;
    case "list": {
      const items = constantItems(expr);
      if (items) return w.unit.constant(items);
      return asType(`[${expr.items.map((item) => boxed(w, item)).join(",")}]`);
    }
    case "range":
      if (expr.from.op !== "const" || expr.to.op !== "const" || Math.abs(expr.to.value - expr.from.value) > 1000) {
        return collect(w, expr);
      }
      return w.unit.declare(
        `Array.from({length:${literal(expr.to.value - expr.from.value + 1)}},(_,i)=>i+${literal(expr.from.value)})`,
      );
    case "convert":
      return asType(array(w, expr.of));
    case "flatten": {
      const list = w.let("[]");
      each(w, expr.of, (part) => w.line(`if(append(${list},${part})>${LIMITS.items})${w.fault("too-many-items")};`));
      return asType(list);
    }
    case "with": {
      if (expr.type !== "cards" && expr.right.op === "list" && expr.right.items.length === 1)
        return extended(w, expr.left, expr.right.items[0]);
      const list = w.let(`joined(${w.hold(array(w, expr.left))},${array(w, expr.right)})`);
      w.line(`if(${list}.length>${LIMITS.items})${w.fault("too-many-items")};`);
      w.spendWork(`${list}.length>>3`);
      return asType(list);
    }
    case "without":
      return `without(${array(w, expr.left)},${array(w, expr.right)})`;
    case "slice":
      return `slice(${array(w, expr.of)},${scalar(w, expr.from)},${scalar(w, expr.to)})`;
    case "reverse":
      return `${w.hold(array(w, expr.of))}.toReversed()`;
    case "distinct":
      return `distinct(${array(w, expr.of)})`;
    case "groups": {
      const groups = `groupBy(${keyed(w, expr.of, expr.each)})`;
      return itemType(expr.type) === "cards" && expr.of.type !== "cards" ? `${groups}.map(toCards)` : groups;
    }
    case "every":
      return everyCode(w, expr.of, expr.pattern);
    case "split": {
      const held: Local = { name: "split", type: "cards" };
      w.define(
        held,
        value(w, expr.of).map((part) => w.hold(part)),
      );
      const groups = w.let(everyCode(w, read(held), expr.pattern));
      const cards = w.let(`${groups}.length>0?${w.box("cards", w.local(held))}:E`);
      const worths = w.let("[]");
      const index = w.unit.name("t");
      w.block(`for(let ${index}=0;${index}<${cards}.length;${index}++)`, () => {
        const worth = withItem(w, expr.each, `${cards}[${index}]`, () => scalar(w, expr.each.body));
        w.line(`${worths}.push(${worth});`);
      });
      return `bestSplit(${cards},${worths},${groups},${w.unit.rare(w.span)})`;
    }
    default:
      return elementCode(w, expr);
  }
}

/** A list that takes some work to make, but depends on nothing that play changes. */
function isFixedList(w: Writer, expr: Expr): boolean {
  return ["filter", "sort", "flatten"].includes(expr.op) && !isBitSet(w, expr) && expr !== w.fixing && isFixed(expr);
}

/** It is made when it is first needed, and kept. */
function fixedList(w: Writer, expr: Expr): string {
  const kept = w.unit.once(expr, () => w.unit.declare("[null]"));
  const { span } = w;
  const make = w.unit.function(kept, (own) => {
    [own.span, own.fixing] = [span, expr];
    own.line(`return ${array(own, expr)};`);
    return "";
  });
  return w.let(`${kept}[0]??=${make}()`);
}

/** Code for a collection as an array. */
export function array(w: Writer, expr: Expr): string {
  if (isFixedList(w, expr)) return fixedList(w, expr);
  const parts = isBitSet(w, expr) ? ownBits(w, expr) : general(w, expr);
  if (parts) return w.box(expr.type, parts);
  const code = made(w, expr);
  if (code === undefined) throw new TypeError(`The IR node "${expr.op}" is no collection.`);
  return code;
}
