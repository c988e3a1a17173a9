/**
 * A policy at work in one game. The situation's features and a move's each add up to a row of units. The move's rating is
 * a fixed sum, half added and half taken away, of the rectified sum of the two rows and of their product. The product
 * keeps a rating tied to the situation even where every unit is always on or always off. The critic has the situation alone.
 */
import type { Engine, Position } from "../../core/engine.js";
import type { Random } from "../../core/random.js";
import { Features, HOPES, type Senses, type Shortlist } from "../../core/senses.js";
import { FLOORS, type Kernel, newKernel, OUTPUTS, PRODUCTS, ROW_BYTES, WIDTH } from "./kernel.js";
import type { Policy, Rows, SavedWeights } from "./policy.js";
import { sensesOf } from "./senses.js";
import { MOST_MOVES, newShortlist } from "./shortlist.js";

/** So many units are never cut off, which gives every feature a straight line to the output. */
const LINEAR_UNITS = 4;
const OUTPUT = 0.25;
const PRODUCT = 0.15;
/** Room for the features of one decision. */
export const DECISION_ROOM = 1 << 15;

/** The entries that a decision's features begin with, and that the critic does not read. */
export const HOPE_ENTRIES = 4;
/** Hopes are told apart down to about one part in so many of a win. */
const HOPE_DETAIL = 8;
/** A move that is this far behind, in log-odds, has no chance worth working out. */
const HOPELESS = 20;
const MIDDLE_BAND = HOPES.length / 2;

export class Network {
  private readonly modeBytes: number;
  /** Of the decision that was rated last: its first entry, the address of its units, and the critic's word if it was asked. */
  private start = 0;
  private units = 0;
  private verdict = Number.NaN;
  readonly senses: Senses;
  readonly rows: Rows;
  readonly list: Shortlist = newShortlist();
  /** By place on the shortlist, after `rate`. */
  readonly ratings = new Float64Array(MOST_MOVES);
  /** The same, after `soften`. */
  readonly chances = new Float64Array(MOST_MOVES);
  readonly features: Features;
  readonly kernel: Kernel;
  readonly buffer: ArrayBuffer;
  /** Addresses in the kernel's memory. `spare` is the first that the network itself leaves free. */
  readonly at: Record<"zeros" | "actor" | "moves" | "critic" | "features" | "units" | "spare", number>;

  constructor(engine: Engine, room = { features: DECISION_ROOM, units: MOST_MOVES + 2, spareRows: 0 }) {
    ({ senses: this.senses, rows: this.rows } = sensesOf(engine));
    const zeros = PRODUCTS + ROW_BYTES;
    const actor = zeros + ROW_BYTES;
    const critic = actor + this.rows.names.length * ROW_BYTES;
    const units = critic + this.rows.situations * ROW_BYTES;
    const spare = units + room.units * ROW_BYTES;
    const features = spare + room.spareRows * ROW_BYTES;
    this.modeBytes = this.senses.situations * ROW_BYTES;
    const moves = actor + (this.senses.modes.length - 1) * this.modeBytes;
    this.at = { zeros, actor, moves, critic, features, units, spare };
    ({ kernel: this.kernel, buffer: this.buffer } = newKernel(features + 8 * room.features));
    this.features = new Features(this.buffer, features, room.features);
    this.floats(OUTPUTS, 1).set(Array.from({ length: WIDTH }, (_, unit) => (unit % 2 ? -OUTPUT : OUTPUT)));
    this.floats(PRODUCTS, 1).set(Array.from({ length: WIDTH }, (_, unit) => (unit % 2 ? -PRODUCT : PRODUCT)));
    this.floats(FLOORS, 1).fill(Number.NEGATIVE_INFINITY, 0, LINEAR_UNITS);
  }

  floats(address: number, rows: number): Float32Array {
    return new Float32Array(this.buffer, address, rows * WIDTH);
  }

  load({ actor, critic }: Policy): this {
    this.rows.unpack(actor, this.floats(this.at.actor, this.rows.names.length));
    this.rows.unpack(critic, this.floats(this.at.critic, this.rows.situations));
    return this;
  }

  /** The address of an entry of `features`. */
  entry(index: number): number {
    return this.at.features + 4 * index;
  }

  /**
   * Rates the moves of `list`. Their features go from entry `start` on, and from address `units` on go the
   * critic's units, the situation's, and each move's.
   */
  rate(position: Position, seat: number, memory: Int32Array, start = 0, units = this.at.units): void {
    const { kernel, list, ratings, at } = this;
    const { ends } = list;
    const { features } = this;
    const situation = units + ROW_BYTES;
    features.end = start + HOPE_ENTRIES;
    this.senses.read(position, seat, list, memory, features);
    const mode = list.mode * this.modeBytes;
    this.start = start;
    this.units = units;
    this.verdict = Number.NaN;
    features.end = start;
    if (this.senses.hopeful) {
      const { expected } = this;
      const hope = Math.sign(expected) * Math.log2(1 + HOPE_DETAIL * Math.abs(expected));
      features.add(0, hope / 2);
      features.add(Math.max(1, Math.min(HOPES.length - 1, MIDDLE_BAND + Math.round(1.5 * hope))), 1);
    } else while (features.end < start + HOPE_ENTRIES) features.add(0, 0);
    features.end = ends[list.size];
    kernel.forward(this.entry(start), this.entry(ends[0]), at.actor + mode, at.zeros, situation);
    for (let i = 0, own = situation + ROW_BYTES; i < list.size; i++, own += ROW_BYTES)
      ratings[i] =
        list.priors[i] + kernel.forward(this.entry(ends[i]), this.entry(ends[i + 1]), at.moves, situation, own);
  }

  /** What the critic expects of the situation that was rated last. */
  get expected(): number {
    if (Number.isNaN(this.verdict)) {
      const { at, list } = this;
      const [from, to] = [this.entry(this.start + HOPE_ENTRIES), this.entry(list.ends[0])];
      this.verdict = this.kernel.forward(from, to, at.critic + list.mode * this.modeBytes, at.zeros, this.units);
    }
    return this.verdict;
  }

  /** Turns ratings into chances; the sharper, the more the best move gets. */
  soften(sharpness: number): void {
    const { ratings, chances } = this;
    const { size } = this.list;
    let best = ratings[0];
    for (let i = 1; i < size; i++) if (ratings[i] > best) best = ratings[i];
    let total = 0;
    for (let i = 0; i < size; i++) {
      const lag = sharpness * (best - ratings[i]);
      chances[i] = lag === 0 ? 1 : lag > HOPELESS ? 0 : Math.exp(-lag);
      total += chances[i];
    }
    if (sharpness > 1) total += this.poolAmounts(sharpness, best);
    for (let i = 0; i < size; i++) chances[i] /= total;
  }

  /**
   * Amounts share their chance among many, so each would be sharpened away. They are sharpened as one move instead.
   * Gives what that adds to the chances.
   */
  private poolAmounts(sharpness: number, best: number): number {
    const { ratings, chances } = this;
    const { size, priors } = this.list;
    let [plain, sharp] = [0, 0];
    for (let i = 0; i < size; i++) {
      if (priors[i] === 0) continue;
      plain += Math.exp(ratings[i] - best);
      sharp += chances[i];
    }
    if (sharp === 0) return 0;
    const pooled = plain ** sharpness;
    for (let i = 0; i < size; i++) if (priors[i] !== 0) chances[i] *= pooled / sharp;
    return pooled - sharp;
  }

  /** A place on the shortlist, by `chances`. */
  draw(random: Random): number {
    let left = (random.next() >>> 0) / 2 ** 32;
    const last = this.list.size - 1;
    for (let i = 0; i < last; i++) {
      left -= this.chances[i];
      if (left < 0) return i;
    }
    return last;
  }
}

const loaded = new WeakMap<Engine, WeakMap<SavedWeights, Network>>();

/** Whoever uses it must be done with one decision before another is begun. */
export function networkOf(engine: Engine, policy: Policy): Network {
  const networks = loaded.get(engine) ?? new WeakMap<SavedWeights, Network>();
  const network = networks.get(policy.actor) ?? new Network(engine).load(policy);
  loaded.set(engine, networks.set(policy.actor, network));
  return network;
}
