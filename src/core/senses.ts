/** What a learner reads of a game: numbered features of a seat's situation, and of each move that it might make. */
import type { Position } from "./engine.js";

/** Features with their values, side by side in one buffer. Those that are left out are 0. */
export class Features {
  /** The entries in use; each feature takes two. */
  end = 0;
  readonly numbers: Int32Array;
  readonly values: Float32Array;

  constructor(buffer: ArrayBufferLike, byteOffset: number, room: number) {
    this.numbers = new Int32Array(buffer, byteOffset, 2 * room);
    this.values = new Float32Array(buffer, byteOffset, 2 * room);
  }

  add(feature: number, value: number): void {
    const { end } = this;
    if (end >= this.numbers.length) return;
    this.numbers[end] = feature;
    this.values[end + 1] = value;
    this.end = end + 2;
  }
}

export const HIGHEST_BID = 20;

/** The moves of one decision that are looked at. */
export interface Shortlist {
  readonly moves: Float64Array;
  size: number;
  /** Set by reading: some of the moves are bids. */
  bidding: boolean;
  /** Set by reading, if so: by move, its bid or -1. */
  readonly bids: Int8Array;
  /** Set by reading: which of `Senses.modes` the decision is in. */
  mode: number;
  /** By move: what is added to its rating before anything is learned. */
  readonly priors: Float64Array;
  /** Where the situation's features end, and then those of each move. */
  readonly ends: Int32Array;
}

/**
 * The first features of every game, which a learner writes itself: how well it expects to do, as an amount and in bands.
 * That is learned far sooner than any move, and much turns on it, such as how high to bid or to bet.
 */
export const HOPES = ["hope: amount", ...Array.from({ length: 15 }, (_, band) => `hope: band ${band}`)];

/** Every feature is a function of what the seat knows. */
export interface Senses {
  /** By feature. Weights are kept by name, so they outlive an edit of the rules. */
  readonly names: readonly string[];
  /** The features below this number are those of situations. */
  readonly situations: number;
  /** And those below this one are `HOPES`, or only count the moves made. */
  readonly clocks: number;
  /** Kinds of decision that are so unlike, as bidding and playing are, that each weighs the situation in its own way. */
  readonly modes: readonly string[];
  /** They know nothing of the game but the names of its moves and the scores. */
  readonly shallow: boolean;
  /** The game has a use for `HOPES`, which take time to work out. */
  readonly hopeful: boolean;
  /** Some move names a card, or may do so. */
  readonly playsCards: boolean;
  /** What reading a move costs beyond its features, counted in features. */
  readonly extraWork: number;
  /** The size of a memory, which holds what seats were told and the position does not show. It starts as zeros. */
  readonly memorySize: number;
  /** To call before each move, if there is a memory. */
  remember(position: Position, seat: number, move: number, memory: Int32Array): void;
  read(position: Position, seat: number, shortlist: Shortlist, memory: Int32Array, into: Features): void;
}
