/** Code for sets of cards held as a few words. A condition on what is printed on a card becomes a mask. */
import type { Comparison, Expr, ExprOf, Lambda, Local, Table } from "../../../ir/expression.js";
import { staysShuffled } from "../../../ir/settle.js";
import { constant } from "../../../ir/shorthand.js";
import { NO_INT, type ScalarType } from "../../../ir/types.js";
import { forEachNode, freeLocals, read, substitute } from "../../../ir/walk.js";
import { BITS, type Layout } from "../../layout.js";
import { constantItems, fold, foldNode, holds, isCheap, knownItems, valuesByCard } from "../../prepare/fold.js";
import { literal, type Parts, type Writer } from "../writer.js";
import { isLight } from "./branchless.js";
import { array, cardLoop, each, eachItem, isFused } from "./collections.js";
import { general, value, withItem } from "./expressions.js";
import { locationCell } from "./places.js";
import { domainSize, scalar, test } from "./scalars.js";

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

export function maskOf(layout: Layout, holdsFor: (card: number) => boolean): number[] {
  const words = Array<number>(layout.words).fill(0);
  for (let card = 0; card < layout.cards; card++) if (holdsFor(card)) words[card >> 5] |= 1 << card;
  return words;
}

/** The bit set of some cards. */
export function wordsOfCards(layout: Layout, cards: readonly number[]): Int32Array {
  const words = new Int32Array(layout.words);
  for (const card of cards) words[card >> 5] |= 1 << card;
  return words;
}

/** Writes the steps of a count of bits, and gives a word whose bytes are the running totals. */
function byteTotals(w: Writer, word: string): string {
  const held = w.hold(word);
  const sums = w.let(`${held}-(${held}>>>1&0x55555555)|0`);
  w.line(`${sums}=(${sums}&0x33333333)+(${sums}>>>2&0x33333333)|0;`);
  w.line(`${sums}=Math.imul(${sums}+(${sums}>>>4)&0x0f0f0f0f,0x01010101);`);
  return sums;
}

/** Leaves out the words that are known to be empty. */
const used = (words: Parts): string[] => words.filter((word) => word !== "0");

export function countCode(w: Writer, words: Parts): string {
  const counts = used(words).map((word) => `(${byteTotals(w, word)}>>>24)`);
  return `(${counts.join("+") || "0"})`;
}

export interface Counted {
  readonly count: string;
  /** Writes the code for card number `n`. It has no branches, as they would be taken at random. */
  nth(n: string): string;
  /** As `nth`, and takes the card out. The counts are put right first, so the next pick need not wait for this card. */
  takeNth(n: string): string;
  /** Writes the code that takes a card out of the words, and keeps the counts in step. */
  remove(card: string): void;
}

export function counted(w: Writer, words: Parts): Counted {
  const totals = words.map((word) => byteTotals(w, word));
  const pick = (n: string, takes: boolean): string => {
    const pasts = ["(-1)"];
    const wanted = w.hold(n);
    const [rest, word, sums, base] = [w.let(wanted), w.let(words[0]), w.let(totals[0]), w.let("0")];
    // Each word is weighed against the running total, so that the steps need not wait for each other.
    for (let i = 1, below = "0"; i < words.length; i++) {
      const before = w.let(`${totals[i - 1]}>>>24`);
      below = w.let(`${below}+${before}|0`);
      const past = w.let(`${below}-1-${wanted}>>31`);
      pasts.push(past);
      w.line(`${rest}=${rest}-(${before}&${past})|0;${base}=${base}+(32&${past})|0;`);
      w.line(`${word}^=(${words[i - 1]}^${words[i]})&${past};${sums}^=(${totals[i - 1]}^${totals[i]})&${past};`);
    }
    const passed = w.let(`(Math.imul(${rest},0x01010101)|0x80808080)-${sums}>>>7&0x01010101`);
    const shift = w.let(`Math.imul(${passed},0x08080808)>>>24`);
    const card = w.let(`${base}+${shift}+NTH_BIT[(${word}>>>${shift}&255)<<3|${rest}-(${sums}<<8>>>${shift}&255)&7]|0`);
    for (const [i, past] of takes ? pasts.entries() : []) {
      const here = w.let(`${past}&~${pasts[i + 1] ?? 0}`);
      w.line(`${totals[i]}=${totals[i]}-((${passed}^0x01010101)&${here})|0;${words[i]}^=1<<${card}&${here};`);
    }
    return card;
  };
  const remove = (card: string): void => {
    for (const [i, word] of words.entries()) {
      const here = w.let(`+(${card}>>5===${i})`);
      w.line(`${word}^=${here}<<${card};${totals[i]}=${totals[i]}-((0-${here}&0x01010101)<<(${card}&24))|0;`);
    }
  };
  return {
    count: `(${totals.map((sums) => `(${sums}>>>24)`).join("+")})`,
    nth: (n) => pick(n, false),
    takeNth: (n) => pick(n, true),
    remove,
  };
}

/** One word of the set of just this card; a card of none is in no word. */
export function bitIn(card: string, word: number): string {
  return `(+(${card}>>5===${word})<<${card})`;
}

/** Code for whether a set has a card at all. */
export function anyBit(words: Parts): string {
  return `((${used(words).join("|") || "0"})!==0)`;
}

export function hasBit(words: Parts, card: string): string {
  return anyBit(words.map((word, i) => (word === "0" ? word : `${word}&${bitIn(card, i)}`)));
}

/** The cards of a set that are in a mask. A word that the mask empties is "0", and no later step spends code on it. */
export function masked(w: Writer, words: Parts, mask: readonly number[]): Parts {
  return words.map((word, i) => (word === "0" || mask[i] === 0 ? "0" : w.let(`${word}&${literal(mask[i])}`)));
}

/** The first card of a set, or -1. It has no branches, as they would be taken at random. */
export function lowestCard(w: Writer, words: Parts): string {
  const card = w.let("-1");
  for (const [i, word] of [...words.entries()].reverse()) {
    const low = w.let(`${word}&0-${word}`);
    w.line(`${card}^=(${card}^${i * 32 + 31}-Math.clz32(${low}))&(${low}|0-${low})>>31;`);
  }
  return card;
}

/**
 * The first card of each face in a set. The copies of a face lie side by side, so one subtraction finds the lowest bit
 * of them all at once; a face's last bit is set beforehand, which stops the borrow there.
 */
export function firstCopies(w: Writer, words: Parts): Parts {
  const { layout } = w;
  const { faceOf } = layout;
  const starts = maskOf(layout, (card) => card % 32 === 0 || faceOf[card - 1] !== faceOf[card]);
  const ends = maskOf(layout, (card) => card % 32 === 31 || faceOf[card + 1] !== faceOf[card]);
  return words.map((word, i) => {
    let firsts = starts[i] === ends[i] ? word : `${word}&~((${word}|${literal(ends[i])})-${literal(starts[i])})`;
    // A face may begin in an earlier word.
    const straddling = maskOf(layout, (card) => faceOf[card] === faceOf[i * 32]);
    const earlier = words
      .slice(0, i)
      .flatMap((other, at) => (straddling[at] ? `${other}&${literal(straddling[at])}` : []));
    if (earlier.length > 0) firsts += `&((${earlier.join("|")})===0?-1:${literal(~straddling[i])})`;
    return w.hold(firsts);
  });
}

/** By card, the words of the set of its copies. */
export function copiesTable({ layout, unit }: Writer): string {
  const { faceOf } = layout;
  return unit.once("copies", () =>
    unit.table([...faceOf].flatMap((face) => maskOf(layout, (other) => faceOf[other] === face))),
  );
}

/** Some cards of a set, and their copies in it. */
export function withCopies(w: Writer, some: Parts, all: Parts): Parts {
  const faces = all.map(() => w.let("0"));
  eachBit(w, some, (card) => {
    const row = w.let(`Math.imul(${card},${all.length})`);
    w.line(faces.map((word, i) => `${word}|=${copiesTable(w)}[${row}+${i}|0];`).join(""));
  });
  return all.map((word, i) => `${word}&${faces[i]}`);
}

export function eachBit(w: Writer, words: Parts, visit: (card: string, later: Parts) => void): void {
  const rests = words.map((word) => (word === "0" ? word : w.let(word)));
  const takes = (card: string): string[] =>
    rests.flatMap((rest, i) =>
      rest === "0"
        ? []
        : `if(${rest}!==0){${card}=${i * 32 + 31}-Math.clz32(${rest}&0-${rest});${rest}&=${rest}-1;}else `,
    );
  // An empty set then costs one test, and no work is counted for it.
  w.block(w.cardLoops > 0 ? `if(${anyBit(rests)})` : "", () =>
    cardLoop(w, "for(;;)", () => {
      const card = w.let("0");
      w.line(`${takes(card).join("")}break;`);
      visit(card, rests);
    }),
  );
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
  const tables: Table[] = [];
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
