/** Values outside the cells: scalars, and arrays that are never changed. A "cards" is a sorted array of cards. */
import { NO_INT } from "../../ir/types.js";

export type Value = number | readonly Value[];
export type List = readonly Value[];

export const EMPTY: readonly never[] = [];

/** Up to this length, a plain loop beats the built-in sort and a Map. */
const SHORT = 24;

export function compare(a: Value, b: Value): number {
  if (typeof a === "number") return a - (b as number);
  const other = b as List;
  for (let i = 0; i < a.length && i < other.length; i++) {
    const order = compare(a[i], other[i]);
    if (order) return order;
  }
  return a.length - other.length;
}

export function indexOf(list: List, item: Value): number {
  return typeof item === "number" ? list.indexOf(item) : list.findIndex((other) => compare(other, item) === 0);
}

export function sortNumbers(numbers: number[]): number[] {
  if (numbers.length > SHORT) return numbers.sort(rising);
  for (let i = 1; i < numbers.length; i++) {
    const value = numbers[i];
    let j = i;
    for (; j > 0 && numbers[j - 1] > value; j--) numbers[j] = numbers[j - 1];
    numbers[j] = value;
  }
  return numbers;
}

export const rising = (a: number, b: number): number => a - b;

/** Sorts a stretch of a list where it lies. Equal items keep their order. */
export function sortStretch<Item>(list: Item[], start: number, end: number, order: (a: Item, b: Item) => number): void {
  if (end - start > SHORT) {
    for (const [i, item] of list.slice(start, end).sort(order).entries()) list[start + i] = item;
    return;
  }
  for (let i = start + 1; i < end; i++) {
    const item = list[i];
    let j = i;
    for (; j > start && order(list[j - 1], item) > 0; j--) list[j] = list[j - 1];
    list[j] = item;
  }
}

export function toCards(list: readonly number[]): number[] {
  const cards = sortNumbers(list.slice());
  let kept = 0;
  for (let i = 0; i < cards.length; i++) if (cards[i] > (kept > 0 ? cards[kept - 1] : -1)) cards[kept++] = cards[i];
  return kept === cards.length ? cards : cards.slice(0, kept);
}

function keyOf(item: Value): number | string {
  return typeof item === "number" ? item : JSON.stringify(item);
}

export function distinct<Item extends Value>(list: readonly Item[]): Item[] {
  if (list.length <= SHORT) return list.filter((item, i) => indexOf(list, item) === i);
  const seen = new Set<number | string>();
  return list.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

export function without(list: List, dropped: List): List {
  if (dropped.length <= SHORT) return list.filter((item) => indexOf(dropped, item) < 0);
  const keys = new Set(dropped.map(keyOf));
  return list.filter((item) => !keys.has(keyOf(item)));
}

/** Gives the new length. It is several times faster than `flat` on short lists. */
export function append(list: Value[], more: List): number {
  for (let i = 0; i < more.length; i++) list.push(more[i]);
  return list.length;
}

/** As `concat`, and several times faster on short lists. */
export function joined(left: List, right: List): List {
  const list: Value[] = Array(left.length + right.length);
  for (let i = 0; i < left.length; i++) list[i] = left[i];
  for (let i = 0; i < right.length; i++) list[left.length + i] = right[i];
  return list;
}

export function withItem(list: List, item: Value): List {
  return [...list, item];
}

const loneEntries: (readonly (readonly number[])[])[] = Array(1024).fill([[0, 0, 0, 0]]);

/** The list `[[a, b, c, d]]`. Lists never change, so one made earlier serves, and spares a trigger all allocation. */
export function loneEntry(a: number, b: number, c: number, d: number): List {
  const slot = (Math.imul(a, 397) + Math.imul(b, 211) + c + Math.imul(d, 29)) & 1023;
  const known = loneEntries[slot][0];
  if (known[0] !== a || known[1] !== b || known[2] !== c || known[3] !== d) loneEntries[slot] = [[a, b, c, d]];
  return loneEntries[slot];
}

export function slice(list: List, from: number, to: number): List {
  return from === NO_INT || to < 1 || from > list.length ? EMPTY : list.slice(Math.max(0, from - 1), to);
}

export function sortBy(items: List, keys: List): List {
  const order: number[] = [];
  for (let i = 0; i < items.length; i++) {
    let at = order.length;
    for (; items.length <= SHORT && at > 0 && compare(keys[order[at - 1]], keys[i]) > 0; at--)
      order[at] = order[at - 1];
    order[at] = i;
  }
  if (items.length > SHORT) order.sort((a, b) => compare(keys[a], keys[b]));
  return order.map((i) => items[i]);
}

const places = new Int32Array(SHORT);

/** The first `count` items, sorted. In a short list an item's place is found by counting, with no branch on the keys. */
export function sortByNumbers(items: List, keys: readonly number[], count: number, reversed: boolean): List {
  if (count > SHORT) {
    const inOrder = sortBy(items.slice(0, count), keys);
    return reversed ? inOrder.toReversed() : inOrder;
  }
  for (let later = 0; later < count; later++) {
    const key = keys[later];
    let place = later;
    for (let earlier = 0; earlier < later; earlier++) {
      const passes = +(keys[earlier] > key);
      places[earlier] += passes;
      place -= passes;
    }
    places[later] = place;
  }
  const sorted: Value[] = Array(count);
  for (let i = 0; i < count; i++) sorted[reversed ? count - 1 - places[i] : places[i]] = items[i];
  return sorted;
}

export function groupBy<Item>(items: readonly Item[], keys: readonly number[]): Item[][] {
  const groups: Item[][] = [];
  const known: number[] = [];
  const index = items.length > SHORT ? new Map<number, number>() : undefined;
  for (let i = 0; i < items.length; i++) {
    const at = index ? (index.get(keys[i]) ?? -1) : known.indexOf(keys[i]);
    if (at >= 0) groups[at].push(items[i]);
    else {
      index?.set(keys[i], groups.length);
      known.push(keys[i]);
      groups.push([items[i]]);
    }
  }
  return groups;
}

/** Appends the cards of one word of a bit set, the first of which is card `base`. */
export function pushCards(cards: number[], word: number, base: number): number[] {
  for (let rest = word; rest !== 0; rest &= rest - 1) cards.push(base + 31 - Math.clz32(rest & -rest));
  return cards;
}

export function cardsAt(cells: Int32Array, start: number, words: number): number[] {
  const cards: number[] = [];
  for (let word = 0; word < words; word++) pushCards(cards, cells[start + word], word * 32);
  return cards;
}

/** One word of the bit set of a list of cards. */
export function wordOf(cards: readonly number[], word: number): number {
  let bits = 0;
  for (let i = 0; i < cards.length; i++) if (cards[i] >> 5 === word) bits |= 1 << cards[i];
  return bits;
}

/** At byte * 8 + n: the position of that byte's set bit number n. */
export const NTH_BIT = new Uint8Array(2048);
for (let byte = 0; byte < 256; byte++) NTH_BIT.set(pushCards([], byte, 0), byte * 8);
