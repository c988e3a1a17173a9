/** Code for sets of cards held as a few words. A condition on what is printed on a card becomes a mask. */
import type { Comparison, Expr, ExprOf, Lambda, Local, LookupTable } from "../../../ir/expression.js";
import { staysShuffled } from "../../../ir/settle.js";
import { constant } from "../../../ir/shorthand.js";
import { NO_INT, type ScalarType } from "../../../ir/types.js";
import { forEachNode, freeLocals, read, substitute } from "../../../ir/walk.js";
import { BITS, type Layout } from "../../layout.js";
import { constantItems, fold, foldNode, holds, isCheap, knownItems, valuesByCard } from "../../prepare/fold.js";
import { literal, type Parts, type Writer } from "../writer.js";
import { isLight } from "./branchless.js";
import { array, each, eachItem, isFused } from "./collections.js";
import { general, value, withItem } from "./expressions.js";
import { locationCell } from "./places.js";
import { domainSize, scalar, test } from "./scalars.js";
import { anyBit, bitIn, eachBit, masked, maskOf, used } from "./words.js";

const FLIPPED: Record<Comparison, Comparison> = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
/** The widest spread of an int attribute that gets a table of masks. */
const TABLE_SPREAD = 512;
/** For `sortsOfCard`: how many sorts there may be, and how many nodes the test may have. */
const MOST_SORTS = 6;
const LARGEST_SORTED = 200;
/** So many seats' locations are joined without a loop. */
const UNROLLED = 4;

export function isBitSet(w: Writer, expr: Expr): boolean {
  return expr.type === "cards" && w.layout.bitSets;
}

/** What could fail or cost much is worked out only if some card is left to ask it of. */
function ifAny(w: Writer, cards: Parts, expr: Expr, write: () => Parts): Parts {
  if (isLight(expr)) return write().map((word) => w.hold(word));
  const result = cards.map(() => w.let("0"));
  w.block(`if(${anyBit(cards)})`, () => w.assign(result, write()));
  return result;
}

/** An `if`, with any tables that read it moved inside. */
function asConditional(expr: Expr): ExprOf<"if"> | undefined {
  if (expr.op === "if") return expr;
  const inner = expr.op === "lookup" ? asConditional(expr.key) : undefined;
  if (expr.op !== "lookup" || !inner) return undefined;
  return {
    ...inner,
    type: expr.type,
    yes: foldNode({ ...expr, key: inner.yes }),
    no: foldNode({ ...expr, key: inner.no }),
  };
}

/** Compares something printed on the card with a value that is the same for all cards. */
function compareBits(w: Writer, cards: Parts, item: Local, expr: ExprOf<"compare">): Parts | undefined {
  const { layout } = w;
  const flip = freeLocals(expr.right).has(item);
  const [mine, other, operator] = flip
    ? [expr.right, expr.left, FLIPPED[expr.operator]]
    : [expr.left, expr.right, expr.operator];
  if (freeLocals(other).has(item) || layout.width(other.type) !== 1 || other.type === "cards") return undefined;
  const values = valuesByCard({ item, body: mine }, layout.cards);
  if (!values) {
    const branches = asConditional(mine);
    if (!branches) return undefined;
    const held: Local = { name: "other", type: other.type };
    const side = (left: Expr): Expr => ({ ...expr, operator, left, right: read(held) });
    const body: Expr = { ...branches, type: "bool", yes: side(branches.yes), no: side(branches.no) };
    return filterBits(w, cards, { item, body: { op: "let", type: "bool", local: held, value: other, body } });
  }
  const size = domainSize(layout, other.type as ScalarType);
  const present = values.filter((number) => number !== NO_INT);
  const [low, high] = size === undefined ? [Math.min(0, ...present) - 1, Math.max(0, ...present) + 1] : [-1, size];
  if (size === undefined && high - low > TABLE_SPREAD) return undefined;
  const rows = [...Array.from({ length: high - low + 1 }, (_, i) => low + i), NO_INT];
  const masks = rows.flatMap((row) =>
    maskOf(layout, (card) => holds(operator, values[card], row, size === undefined && !expr.wrap)),
  );
  const table = w.unit.table(masks);
  return ifAny(w, cards, other, () => {
    const key = w.hold(scalar(w, other));
    const clamped = `${key}===${literal(NO_INT)}?${rows.length - 1}:Math.min(${high},Math.max(${low},${key}))-${literal(low)}`;
    const row = w.let(`Math.imul(${size === undefined ? clamped : `${key}+1`},${layout.words})`);
    return cards.map((word, i) => `${word}&${table}[${row}+${i}|0]`);
  });
}

/**
 * If a test reads only what is printed on the card, and that makes few sorts of card, each sort with the test as it is
 * for them. It is then worked out once for each sort, and not for each card.
 */
function sortsOfCard(layout: Layout, { item, body }: Lambda): { mask: number[]; body: Expr }[] | undefined {
  const isItem = (expr: Expr): boolean => expr.op === "local" && expr.local === item;
  const tables: LookupTable[] = [];
  let [reads, nodes] = [0, 0];
  forEachNode(body, (node) => {
    nodes++;
    if (isItem(node)) reads++;
    if (node.op === "lookup" && isItem(node.key)) tables.push(node.table);
  });
  if (reads > tables.length || nodes > LARGEST_SORTED) return undefined;
  const prints = Array.from(layout.faceOf, (_, card) => tables.map((table) => table[card]).join());
  const sorts = [...new Set(prints)];
  if (sorts.length > MOST_SORTS) return undefined;
  return sorts.map((sort) => ({
    mask: maskOf(layout, (card) => prints[card] === sort),
    body: fold(substitute(body, new Map([[item, constant(prints.indexOf(sort), "card")]]))),
  }));
}

/** The cards for which the lambda holds. If they are all of a pile, `pile` gives them in an order that is quicker to walk. */
export function filterBits(w: Writer, given: Parts, { item, body }: Lambda, pile?: Expr): Parts {
  const cards = given.map((word) => w.hold(word));
  const within = (words: Parts, expr: Expr): Parts => filterBits(w, words, { item, body: expr });
  const others = (taken: Parts): Parts => cards.map((word, i) => (word === "0" ? word : w.let(`${word}^${taken[i]}`)));
  const union = (a: Parts, b: Parts): Parts => a.map((word, i) => w.hold(used([word, b[i]]).join("|") || "0"));
  if (!freeLocals(body).has(item)) {
    return ifAny(w, cards, body, () => {
      const all = w.let(`0-${scalar(w, body)}`);
      return cards.map((word) => (word === "0" ? word : `${word}&${all}`));
    });
  }
  const values = valuesByCard({ item, body }, w.layout.cards);
  if (values)
    return masked(
      w,
      cards,
      maskOf(w.layout, (card) => values[card] !== 0),
    );
  if (body.op === "not") return others(within(cards, body.of));
  if (body.op === "and") return within(within(cards, body.left), body.right);
  if (body.op === "or") {
    const first = within(cards, body.left);
    return union(first, within(others(first), body.right));
  }
  if (body.op === "if") {
    const first = within(cards, body.test);
    return union(within(first, body.yes), within(others(first), body.no));
  }
  if (body.op === "let" && !freeLocals(body.value).has(item)) {
    return ifAny(w, cards, body.value, () => {
      const held = value(w, body.value).map((part) => w.hold(part));
      return w.with(body.local, held, () => within(cards, body.body));
    });
  }
  if (
    body.op === "contains" &&
    body.item.op === "local" &&
    body.item.local === item &&
    !freeLocals(body.of).has(item)
  ) {
    return ifAny(w, cards, body.of, () => bits(w, body.of).map((word, i) => `${cards[i]}&${word}`));
  }
  const compared = body.op === "compare" ? compareBits(w, cards, item, body) : undefined;
  if (compared) return compared;
  const sorts = sortsOfCard(w.layout, { item, body });
  if (sorts) return sorts.map(({ mask, body: own }) => within(masked(w, cards, mask), own)).reduce(union);
  const result = cards.map((word) => (word === "0" ? word : w.let("0")));
  const keep = (card: string): void => {
    const bit = w.let(`+${w.with(item, [card], () => test(w, body))}<<${card}`);
    w.line(result.map((word, i) => (word === "0" ? "" : `${word}|=${bit}&0-+(${card}>>5===${i});`)).join(""));
  };
  if (pile) each(w, pile, keep);
  else eachBit(w, cards, keep);
  return result;
}

/** The cards of a location as a pile's order, if it is a pile that is always in order. */
function asPile(w: Writer, cards: Expr): Expr | undefined {
  if (!("location" in cards) || !isCheap(cards)) return undefined;
  const families = [...w.unit.effects.familiesOf(cards.location)];
  const inOrder = families.every((family) => family.kind === "pile" && !staysShuffled(family));
  return inOrder ? { op: "ordered", type: { list: "card" }, location: cards.location } : undefined;
}

function flattenBits(w: Writer, of: Expr): Parts {
  const result = w.none("cards").map((zero) => w.let(zero));
  const add = (words: Parts): void => void w.line(result.map((word, i) => `${word}|=${words[i]};`).join(""));
  const few = of.op === "map" && isCheap(of.each.body) ? knownItems(of.of) : undefined;
  if (of.op === "list") for (const part of of.items) add(bits(w, part));
  else if (of.op === "map" && few && few.length <= UNROLLED) {
    for (const one of few) withItem(w, of.each, literal(one), () => add(bits(w, of.each.body)));
  } else if (of.op === "map")
    eachItem(w, of.of, (item) => withItem(w, of.each, item, () => add(bits(w, of.each.body))));
  else eachItem(w, of, (part) => add(typeof part === "string" ? w.unbox("cards", part) : part));
  return result;
}

/** For the nodes that need no array to give their cards, in whatever order, as a bit set. */
export function ownBits(w: Writer, expr: Expr): Parts | undefined {
  const words = w.none("cards");
  switch (expr.op) {
    case "contents":
    case "ordered": {
      const location = w.hold(scalar(w, expr.location));
      return words.map((_, i) => locationCell(w.layout, location, BITS + i));
    }
    case "list": {
      const known = constantItems(expr);
      if (known) return maskOf(w.layout, (card) => known.includes(card)).map(literal);
      const cards = expr.items.map((card) => w.hold(scalar(w, card)));
      return words.map((_, i) => `(${cards.map((card) => bitIn(card, i)).join("|")})`);
    }
    case "convert":
      return bits(w, expr.of);
    case "filter":
      return filterBits(w, bits(w, expr.of), expr.each, asPile(w, expr.of));
    case "with":
    case "without": {
      const [left, right] = [bits(w, expr.left), bits(w, expr.right)];
      return words.map((_, i) => `(${left[i]}${expr.op === "with" ? "|" : "&~"}${right[i]})`);
    }
    case "flatten":
      return flattenBits(w, expr.of);
    case "slice":
    case "map": {
      if (expr.type === "cards" || !isFused(w, expr)) return undefined;
      const result = words.map((zero) => w.let(zero));
      each(w, expr, (card) => w.line(result.map((word, i) => `${word}|=${bitIn(card, i)};`).join("")));
      return result;
    }
    default:
      return expr.type === "cards" ? general(w, expr) : undefined;
  }
}

/** Code for a "cards", or a list of cards, as a bit set. */
export function bits(w: Writer, expr: Expr): Parts {
  return ownBits(w, expr) ?? w.unbox("cards", array(w, expr));
}
