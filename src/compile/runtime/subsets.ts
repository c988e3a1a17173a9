/** A choice of some cards out of a pool, counted and numbered without being listed. */
import type { Layout } from "../layout.js";
import { type CompiledShape, poolsOf, sizeBounds } from "./combos.js";
import { cardOf, identity } from "./tokens.js";
import { groupBy, type List, sortStretch } from "./values.js";

/**
 * The tokens lie in bundles, each of which is picked from as one: identical cards, of which only the number matters, or
 * with `rivals` cards of which one at most may be taken.
 */
export class Subsets {
  readonly count: number;
  readonly max: number;
  private readonly bundles: number;
  /** At bundle * (max + 1) + size: the ways to pick that many cards from that bundle and the later ones. */
  readonly ways: readonly number[];

  /** `starts` has where each bundle starts, and then the end; it is null if each token is a bundle. `ways` may be known. */
  constructor(
    private readonly layout: Layout,
    readonly tokens: readonly number[],
    readonly starts: readonly number[] | null,
    readonly rivals: boolean,
    readonly min: number,
    max: number,
    ways?: readonly number[],
  ) {
    this.bundles = starts ? starts.length - 1 : tokens.length;
    this.max = Math.min(max, rivals ? this.bundles : tokens.length);
    this.ways = ways ?? this.countWays();
    this.count = this.upTo(this.max + 1);
  }

  /** Subset number `index`, sorted by identity: the smaller come first, and then those with more of the earlier bundles. */
  at(index: number): number[] {
    const { tokens, layout } = this;
    let rest = index;
    let size = this.min;
    for (; rest >= this.ways[size]; size++) rest -= this.ways[size];
    const picked: number[] = [];
    for (let at = 0; size > 0; at++) {
      let taken = this.most(at, size);
      for (; rest >= this.taking(at, size, taken); taken--) rest -= this.taking(at, size, taken);
      if (this.rivals && taken === 1) {
        const each = this.taking(at, size, 1) / this.length(at);
        const within = rest % each;
        picked.push(tokens[this.start(at) + (rest - within) / each]);
        rest = within;
      } else for (let i = 0; i < taken; i++) picked.push(tokens[this.start(at) + i]);
      size -= taken;
    }
    if (this.rivals) sortStretch(picked, 0, picked.length, (a, b) => identity(a, layout) - identity(b, layout));
    return picked;
  }

  /** The number of the subset with these identities, or -1. */
  indexOf(identities: readonly number[]): number {
    let size = identities.length;
    if (size < this.min || size > this.max) return -1;
    let index = this.upTo(size);
    for (let at = 0; at < this.bundles; at++) {
      const own = this.tokens.slice(this.start(at), this.start(at + 1)).map((token) => identity(token, this.layout));
      const mine = identities.filter((id) => own.includes(id));
      if (mine.length > this.most(at, size)) return -1;
      for (let taken = this.most(at, size); taken > mine.length; taken--) index += this.taking(at, size, taken);
      if (this.rivals && mine.length === 1) index += own.indexOf(mine[0]) * (this.taking(at, size, 1) / own.length);
      size -= mine.length;
    }
    return size === 0 ? index : -1;
  }

  /** How many subsets are smaller than this. */
  private upTo(size: number): number {
    let total = 0;
    for (let smaller = this.min; smaller < size; smaller++) total += this.ways[smaller];
    return total;
  }

  private countWays(): number[] {
    const row = this.max + 1;
    const ways: number[] = Array((this.bundles + 1) * row);
    for (let size = 0; size < row; size++) ways[this.bundles * row + size] = size === 0 ? 1 : 0;
    for (let at = this.bundles - 1; at >= 0; at--) {
      const most = this.most(at, row);
      const options = this.options(at, 1);
      for (let size = 0, later = (at + 1) * row; size < row; size++, later++) {
        let total = ways[later];
        for (let taken = Math.min(size, most); taken > 0; taken--) total += options * ways[later - taken];
        ways[at * row + size] = total;
      }
    }
    return ways;
  }

  private start(at: number): number {
    return this.starts ? this.starts[at] : at;
  }

  private length(at: number): number {
    return this.start(at + 1) - this.start(at);
  }

  private most(at: number, size: number): number {
    return Math.min(size, this.rivals ? 1 : this.length(at));
  }

  private options(at: number, taken: number): number {
    return this.rivals && taken === 1 ? this.length(at) : 1;
  }

  private taking(at: number, size: number, taken: number): number {
    return this.options(at, taken) * this.ways[(at + 1) * (this.max + 1) + size - taken];
  }
}

/** Where each stretch of tokens with one identity starts, and then the end; null if no two are alike. */
function startsOfTwins(tokens: readonly number[], layout: Layout): number[] | null {
  if (!layout.hasTwins) return null;
  const starts: number[] = [];
  for (let at = 0, before = -1; at < tokens.length; at++) {
    const id = identity(tokens[at], layout);
    if (id !== before) starts.push(at);
    before = id;
  }
  starts.push(tokens.length);
  return starts.length > tokens.length ? null : starts;
}

/** The counts depend only on the sizes and on which cards are alike, so those of small pools are kept for the next choice. */
const KEPT_POOL = 20;
const kept: (Pick<Subsets, "starts" | "ways"> & { key: number })[] = Array(1024).fill({
  key: 0,
  starts: null,
  ways: [],
});

function anyOfPool(layout: Layout, pool: readonly number[], min: number, max: number): Subsets {
  if (pool.length > KEPT_POOL || min > pool.length)
    return new Subsets(layout, pool, startsOfTwins(pool, layout), false, min, max);
  let alike = 1;
  for (let at = 0, before = -1; at < pool.length; at++) {
    const id = identity(pool[at], layout);
    alike = (alike << 1) | Number(id === before);
    before = id;
  }
  const key = (alike << 10) | (min << 5) | Math.min(max, pool.length);
  const slot = Math.imul(key, 0x9e3779b1) >>> 22;
  if (kept[slot].key === key) return new Subsets(layout, pool, kept[slot].starts, false, min, max, kept[slot].ways);
  const subsets = new Subsets(layout, pool, startsOfTwins(pool, layout), false, min, max);
  kept[slot] = { key, starts: subsets.starts, ways: subsets.ways };
  return subsets;
}

function subsetsOfPool(
  layout: Layout,
  pool: readonly number[],
  shape: CompiledShape,
  min: number,
  max: number,
): Subsets {
  if (shape.distinct.length === 0) return anyOfPool(layout, pool, min, max);
  const twins = startsOfTwins(pool, layout);
  const members = twins ? twins.slice(0, -1).map((at) => pool[at]) : pool;
  const keys = members.map((token) => shape.distinct[0][cardOf(token)]);
  const bundles = groupBy(members, keys);
  const starts = [0];
  for (const [at, bundle] of bundles.entries()) starts.push(starts[at] + bundle.length);
  return new Subsets(layout, bundles.flat(), starts, bundles.length > 0, min, max);
}

/** The groups of a shape that has only terms that can be counted: no test, no run, and one `distinct` at most. */
export function subsetsOf(layout: Layout, tokens: readonly number[], shape: CompiledShape, env: List): Subsets[] {
  const { min, max } = sizeBounds(shape, env, tokens.length);
  if (min > max) return [];
  const pools = poolsOf(tokens, shape, env, min);
  if (pools.length <= 1) return [subsetsOfPool(layout, pools[0] ?? [], shape, min, max)];
  // Only one pool may offer the empty group.
  return pools.map((pool, i) => subsetsOfPool(layout, pool, shape, Math.max(min, Math.min(i, 1)), max));
}
