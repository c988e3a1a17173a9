/**
 * Searches for groups of cards that fit a pattern, by backtracking. The cards may be tokens. Whether a given group fits
 * is compiled in place (emit/values/combos.ts), and so is a search of a bit set (emit/values/search-groups.ts).
 */
import type { Span } from "../../core/diagnostic.js";
import { LIMITS } from "../../ir/program.js";
import type { Layout } from "../layout.js";
import { fault } from "./stop.js";
import { cardOf, identity } from "./tokens.js";
import { compare, EMPTY, type List, sortNumbers, sortStretch, type Value } from "./values.js";

/** An expression compiled apart from its rule: `env` holds the rule's locals, and `args` a move's arguments. */
export type Detached<Result = Value> = (env: List, args: List, item?: Value) => Result;

/** The tables of a shape are by card. */
export interface ShapeTables {
  /** 1 if the card has every attribute that the shape reads. Null if all cards do. */
  readonly able: Uint8Array | null;
  /** Each numbers its classes from 0. */
  readonly same: readonly Int32Array[];
  readonly distinct: readonly Int32Array[];
  readonly adjacent: Int32Array | null;
  /** The class that all of `same` together put a card in. */
  readonly classes: Int32Array;
  /** The card's level as a bit, where there are at most 31 levels; otherwise null. */
  readonly levelBits: Int32Array | null;
}

export interface CompiledShape extends ShapeTables {
  readonly minSize: Detached<number> | number;
  readonly maxSize: Detached<number> | number;
  readonly each: Detached<number> | null;
  readonly test: Detached<number> | null;
}

export interface CompiledPattern {
  readonly shapes: readonly CompiledShape[];
  readonly span?: Span;
}

type Cards = readonly number[];

export function sizeBounds({ minSize, maxSize }: CompiledShape, env: List, most: number): { min: number; max: number } {
  const min = Math.max(0, typeof minSize === "number" ? minSize : minSize(env, EMPTY));
  return { min, max: Math.min(most, typeof maxSize === "number" ? maxSize : maxSize(env, EMPTY)) };
}

function ableCards(cards: Cards, { able, each }: CompiledShape, env: List): Cards {
  if (able === null && each === null) return cards;
  const kept: number[] = [];
  for (let i = 0; i < cards.length; i++) {
    const card = cardOf(cards[i]);
    if ((able === null || able[card] === 1) && (each === null || each(env, EMPTY, card) !== 0)) kept.push(cards[i]);
  }
  return kept;
}

/** By class. It holds zeros between uses. */
const tally = new Int32Array(LIMITS.cards);

/** The classes of at least `min` cards. Most are too small, so they are counted before any is made. */
function splitBy(cards: Cards, classes: Int32Array, min: number, into: Cards[]): void {
  for (let i = 0; i < cards.length; i++) tally[classes[cardOf(cards[i])]]++;
  for (let i = 0; i < cards.length; i++) {
    const key = classes[cardOf(cards[i])];
    if (tally[key] >= min) {
      const group: number[] = [];
      for (let j = i; group.length < tally[key]; j++) if (classes[cardOf(cards[j])] === key) group.push(cards[j]);
      into.push(group);
    }
    tally[key] = 0;
  }
}

function splitBySame(cards: Cards, { same }: CompiledShape, min: number): Cards[] {
  let pools: Cards[] = [cards];
  for (let i = 0; i < same.length; i++) {
    const parts: Cards[] = [];
    for (let at = 0; at < pools.length; at++) splitBy(pools[at], same[i], Math.max(1, min), parts);
    pools = parts;
  }
  return pools;
}

/** The pools within which a group of this shape must lie. */
export function poolsOf(cards: Cards, shape: CompiledShape, env: List, min: number): Cards[] {
  return splitBySame(ableCards(cards, shape, env), shape, min);
}

/** Most hands hold no group. This rules them out without making anything: no class is large enough, or has a run. */
function mayHoldGroup(cards: Cards, { classes, levelBits }: CompiledShape, min: number): boolean {
  let found = 0;
  if (levelBits === null) {
    for (let i = 0; i < cards.length; i++) found |= min - 1 - ++tally[classes[cardOf(cards[i])]];
    for (let i = 0; i < cards.length; i++) tally[classes[cardOf(cards[i])]] = 0;
    return found < 0;
  }
  for (let i = 0; i < cards.length; i++) tally[classes[cardOf(cards[i])]] |= levelBits[cardOf(cards[i])];
  for (let i = 0; i < cards.length; i++) {
    const key = classes[cardOf(cards[i])];
    let held = tally[key];
    for (let length = 1; length < min && held !== 0; length++) held &= held >> 1;
    found |= held;
    tally[key] = 0;
  }
  return found !== 0;
}

class Search {
  private tried = 0;
  private shape!: CompiledShape;
  private min = 0;
  private max = 0;
  /** The pool that is being searched, and by place in it the card and the identity. */
  private pool: Cards = EMPTY;
  private readonly cards: number[] = [];
  private readonly identities: number[] = [];
  /** The places in the pool of the group's cards. */
  private readonly group: number[] = [];
  /** By size: the list that a shape's test is given. */
  private readonly tested: number[][] = [];
  readonly found: Cards[] = [];

  constructor(
    private readonly span: Span | undefined,
    private readonly env: List,
    private readonly firstOnly: boolean,
    /** Given for tokens: those with one identity are the same to the search, which takes the earlier first. */
    private readonly layout: Layout | null,
  ) {}

  /** This, `offer` and `extend` give true once the search may stop. */
  run(cards: Cards, shape: CompiledShape, min: number, max: number): boolean {
    this.shape = shape;
    this.min = min;
    this.max = max;
    if (min === 0 && this.offer(0)) return true;
    const { adjacent } = shape;
    for (let pool of splitBySame(cards, shape, min)) {
      if (adjacent !== null) {
        if (!mayHoldGroup(pool, shape, min)) continue;
        const sorted = pool.slice();
        sortStretch(sorted, 0, sorted.length, (a, b) => adjacent[cardOf(a)] - adjacent[cardOf(b)]);
        pool = sorted;
      }
      this.pool = pool;
      for (let at = 0; at < pool.length; at++) {
        this.cards[at] = cardOf(pool[at]);
        this.identities[at] = this.layout ? identity(pool[at], this.layout) : pool[at];
      }
      if (this.extend(0, 0)) return true;
    }
    return false;
  }

  private passes(test: Detached<number>, size: number): boolean {
    const { group, cards, tested } = this;
    while (tested.length <= size) tested.push([]);
    const list = tested[size];
    for (let i = 0; i < size; i++) list[i] = cards[group[i]];
    return test(this.env, EMPTY, sortNumbers(list)) !== 0;
  }

  private offer(size: number): boolean {
    const { group, pool, cards, identities } = this;
    const { test, adjacent } = this.shape;
    if (test !== null && !this.passes(test, size)) return false;
    const found: number[] = Array(size);
    for (let i = 0; i < size; i++) found[i] = group[i];
    // Only a search for runs has its pool in another order than that of the identities.
    if (adjacent !== null) sortStretch(found, 0, size, (a, b) => identities[a] - identities[b] || cards[a] - cards[b]);
    for (let i = 0; i < size; i++) found[i] = pool[found[i]];
    this.found.push(found);
    return this.firstOnly;
  }

  private extend(start: number, size: number): boolean {
    const { group, cards, identities, min } = this;
    const { adjacent, distinct } = this.shape;
    const { length } = this.pool;
    if (size >= this.max) return false;
    for (let i = start; i < length && size + length - i >= min; i++) {
      if (adjacent !== null && size > 0) {
        const step = adjacent[cards[i]] - adjacent[cards[group[size - 1]]];
        if (step > 1) break;
        if (step === 0) continue;
      }
      if (i > start && identities[i - 1] === identities[i]) continue;
      if (distinct.length > 0 && this.clashes(cards[i], size)) continue;
      if (++this.tried > LIMITS.items) throw fault("too-many-items", this.span);
      group[size] = i;
      if (size + 1 >= min && this.offer(size + 1)) return true;
      if (i + 1 < length && this.extend(i + 1, size + 1)) return true;
    }
    return false;
  }

  private clashes(card: number, size: number): boolean {
    for (const table of this.shape.distinct) {
      for (let i = 0; i < size; i++) if (table[this.cards[this.group[i]]] === table[card]) return true;
    }
    return false;
  }
}

function search(cards: Cards, pattern: CompiledPattern, env: List, firstOnly: boolean, layout: Layout | null): Cards[] {
  const { shapes, span } = pattern;
  let begun: Search | undefined;
  for (let i = 0; i < shapes.length; i++) {
    const { min, max } = sizeBounds(shapes[i], env, cards.length);
    if (min > max) continue;
    const able = ableCards(cards, shapes[i], env);
    if (min > 0 && !mayHoldGroup(able, shapes[i], min)) continue;
    begun ??= new Search(span, env, firstOnly, layout);
    if (begun.run(able, shapes[i], min, max)) break;
  }
  return begun?.found ?? (EMPTY as never[]);
}

/** Sorts the groups and keeps the first of those that are equal. */
export function inOrder(groups: Cards[], order: (a: Cards, b: Cards) => number): Cards[] {
  let sorted = 1;
  while (sorted < groups.length && order(groups[sorted - 1], groups[sorted]) < 0) sorted++;
  if (sorted >= groups.length) return groups;
  sortStretch(groups, 0, groups.length, order);
  return groups.filter((group, i) => i === 0 || order(group, groups[i - 1]) !== 0);
}

export function has(cards: Cards, pattern: CompiledPattern, env: List): boolean {
  return search(cards, pattern, env, true, null).length > 0;
}

export function every(cards: Cards, pattern: CompiledPattern, env: List): Cards[] {
  return inOrder(search(cards, pattern, env, false, null), compare);
}

/** The groups that a chooser can tell apart. */
export function everyDistinct(layout: Layout, tokens: Cards, pattern: CompiledPattern, env: List): Cards[] {
  const found = search(tokens, pattern, env, false, layout);
  const [shape] = pattern.shapes;
  // One pool, searched in the order of the tokens, gives its groups in order already.
  if (pattern.shapes.length === 1 && shape.same.length === 0 && shape.adjacent === null) return found;
  return inOrder(found, (a, b) => {
    for (let i = 0; i < a.length && i < b.length; i++) {
      const order = identity(a[i], layout) - identity(b[i], layout);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  });
}
