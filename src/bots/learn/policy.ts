/** What a learner has learned, as plain data. Weights are kept by their features' names, so they fit any version of a game. */
import { fold } from "../../core/hash.js";
import { Random } from "../../core/random.js";
import type { Senses } from "../../core/senses.js";
import { WIDTH } from "./kernel.js";

/** The features that have been met. Each has a row of weights, and the running mean square of its gradient. */
export interface SavedWeights {
  readonly names: readonly string[];
  readonly weights: Float32Array;
  readonly energy: Float32Array;
}

/** What has been seen of how games end. */
export interface Outcomes {
  /** The mean square of a seat's final margin. */
  readonly spread: number;
  /** The scores have always summed to zero, as stakes do. */
  readonly zeroSum: boolean;
  /** Seats have fared differently, so the game is neither solo nor co-operative. */
  readonly contested: boolean;
  /** The moves of a long game that still finished. */
  readonly length: number;
}

/** How `expert` plays: by search that the policy guides, by the policy alone, or by search with random playouts. */
export type Method = "guided" | "policy" | "search";

export interface Policy {
  /** Rates moves. */
  readonly actor: SavedWeights;
  /** Foresees the rest of the game's reward from a situation. */
  readonly critic: SavedWeights;
  readonly outcomes: Outcomes;
  /** All that it was trained on, earlier versions of the rules included. */
  readonly games: number;
  readonly method?: Method;
  /** The keys of the moves that need no thought, once training is finished. */
  readonly reflexes?: readonly number[];
}

const NO_TABLE: SavedWeights = { names: [], weights: new Float32Array(), energy: new Float32Array() };

export const UNTRAINED: Policy = {
  actor: NO_TABLE,
  critic: NO_TABLE,
  outcomes: { spread: 0, zeroSum: true, contested: false, length: 0 },
  games: 0,
};

/**
 * The size of a first weight. A situation is learned through its product with a move, so moves must differ from the
 * start, and most of all by their labels.
 */
const SITUATION_WEIGHT = 0.05;
const MOVE_WEIGHT = 0.15;
const LABEL_WEIGHT = 0.5;

export function hashOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = fold(hash, text.charCodeAt(i));
  return hash;
}

/** One game's features, between a table and the full rows that a network holds. */
export class Rows {
  private readonly numbers: ReadonlyMap<string, number>;
  /** Weights start random, by the feature's name alone, and in pairs that cancel in the output. */
  private readonly fresh: Float32Array;

  /** The situation's features for each mode in turn, and then those of moves. */
  readonly names: readonly string[];
  /** How many rows are those of situations. */
  readonly situations: number;

  constructor(senses: Senses, labels: readonly string[]) {
    const shared = senses.names.slice(0, senses.situations);
    const own = senses.modes.flatMap((mode) => shared.map((name) => mode + name));
    const [names, situations] = [[...own, ...senses.names.slice(shared.length)], own.length];
    this.names = names;
    this.situations = situations;
    this.numbers = new Map(names.map((name, number) => [name, number]));
    this.fresh = new Float32Array(names.length * WIDTH);
    const [random, isLabel] = [new Random(), new Set(labels)];
    for (const [number, name] of names.entries()) {
      random.reseed(hashOf(name));
      const size = number < situations ? SITUATION_WEIGHT : isLabel.has(name) ? LABEL_WEIGHT : MOVE_WEIGHT;
      for (let at = number * WIDTH; at < (number + 1) * WIDTH; at += 2)
        this.fresh.fill((size * random.next()) / 2 ** 31, at, at + 2);
    }
  }

  /** Fills as many rows as `weights` has room for. */
  unpack(table: SavedWeights, weights: Float32Array, energy?: Float32Array): void {
    weights.set(this.fresh.subarray(0, weights.length));
    energy?.fill(0);
    for (const [row, name] of table.names.entries()) {
      const number = this.numbers.get(name);
      if (number === undefined || number * WIDTH >= weights.length) continue;
      weights.set(table.weights.subarray(row * WIDTH, (row + 1) * WIDTH), number * WIDTH);
      if (energy) energy[number] = table.energy[row];
    }
  }

  pack(weights: Float32Array, energy: Float32Array): SavedWeights {
    const met = [...energy.keys()].filter((number) => energy[number] > 0);
    const packed = new Float32Array(met.length * WIDTH);
    for (const [row, number] of met.entries())
      packed.set(weights.subarray(number * WIDTH, (number + 1) * WIDTH), row * WIDTH);
    return {
      names: met.map((number) => this.names[number]),
      weights: packed,
      energy: Float32Array.from(met, (n) => energy[n]),
    };
  }

  /** Each feature goes from `start` towards the mean of the tables that have met it, `reach` times as far. */
  mean(tables: readonly SavedWeights[], start: SavedWeights, reach: number): SavedWeights {
    const { length } = this.names;
    const [weights, energy, counts] = [
      new Float32Array(length * WIDTH),
      new Float32Array(length),
      new Int32Array(length),
    ];
    for (const table of tables) {
      for (const [row, name] of table.names.entries()) {
        const number = this.numbers.get(name) as number;
        const share = 1 / ++counts[number];
        energy[number] += share * (table.energy[row] - energy[number]);
        for (let unit = 0, at = number * WIDTH; unit < WIDTH; unit++, at++)
          weights[at] += share * (table.weights[row * WIDTH + unit] - weights[at]);
      }
    }
    const first = new Float32Array(weights.length);
    this.unpack(start, first);
    for (let at = 0; at < weights.length; at++) weights[at] = first[at] + reach * (weights[at] - first[at]);
    return this.pack(weights, energy);
  }
}
