/**
 * The weights of the actor or the critic, with the gradient of the batch so far. Every feature that was met takes a step
 * scaled by the running size of its own gradient, so that a rare card is learned as fast as a common one.
 */
import { ROW_BYTES, WIDTH } from "./kernel.js";
import type { Network } from "./network.js";
import type { SavedWeights } from "./policy.js";

/** Of the running size of a gradient, at each step; a gradient much smaller than the least makes a small step. */
const FORGETTING = 0.02;
const LEAST_GRADIENT = 0.05;

export class Weights {
  /** The rows that the gradient of so many features takes, with the sum of each one's values. */
  static room(rows: number): number {
    return rows + Math.ceil(rows / WIDTH);
  }

  readonly energy: Float32Array;
  private readonly sumsAt: number;
  private readonly sums: Float32Array;
  private readonly always: number;

  constructor(
    private readonly network: Network,
    private readonly address: number,
    private readonly gradientAt: number,
    private readonly rows: number,
  ) {
    this.energy = new Float32Array(rows);
    this.sumsAt = gradientAt + rows * ROW_BYTES;
    this.sums = new Float32Array(network.buffer, this.sumsAt, rows);
    this.always = network.senses.names.indexOf("always");
  }

  load(table: SavedWeights): void {
    const { network, rows } = this;
    network.rows.unpack(table, network.floats(this.address, rows), this.energy);
    network.floats(this.gradientAt, Weights.room(rows)).fill(0);
  }

  save(): SavedWeights {
    return this.network.rows.pack(this.network.floats(this.address, this.rows), this.energy);
  }

  /** Adds the slopes at an address to the gradient of these entries' features. Those of moves count from the last mode. */
  credit(from: number, to: number, slopes: number, mode: number): void {
    const { network } = this;
    const row = mode * network.senses.situations;
    const [gradient, sums] = [this.gradientAt + row * ROW_BYTES, this.sumsAt + 4 * row];
    network.kernel.spread(network.entry(from), network.entry(to), gradient, slopes, sums);
  }

  /**
   * A situation's feature learns from how it differs from its mean. Otherwise the many that seldom change would all take
   * the same step, and drown the few that tell one situation from another.
   */
  step(rate: number): void {
    const { sums, address, gradientAt, rows } = this;
    const { kernel, senses } = this.network;
    const end = this.network.rows.situations;
    for (let first = 0; first < end; first += senses.situations) {
      const always = first + this.always;
      const [decisions, common] = [sums[always], always * ROW_BYTES];
      if (decisions === 0) continue;
      for (let row = first; row < first + senses.situations; row++) {
        if (sums[row] === 0 || row === always) continue;
        const mean = sums[row] / decisions;
        kernel.add(gradientAt + row * ROW_BYTES, gradientAt + common, -mean);
        const size = this.stepSize(row, rate);
        kernel.add(address + common, gradientAt + row * ROW_BYTES, -mean * size);
        this.take(row, size);
      }
      this.take(always, this.stepSize(always, rate));
    }
    for (let row = end; row < rows; row++) if (sums[row] !== 0) this.take(row, this.stepSize(row, rate));
  }

  private stepSize(row: number, rate: number): number {
    const { energy } = this;
    const square = (this.network.kernel.square(this.gradientAt + row * ROW_BYTES) + 1e-12) / WIDTH;
    energy[row] += (energy[row] === 0 ? 1 : FORGETTING) * (square - energy[row]);
    return rate / (Math.sqrt(energy[row]) + LEAST_GRADIENT);
  }

  private take(row: number, size: number): void {
    const { kernel } = this.network;
    const gradient = this.gradientAt + row * ROW_BYTES;
    kernel.add(this.address + row * ROW_BYTES, gradient, size);
    kernel.add(gradient, gradient, -1);
    this.sums[row] = 0;
  }
}
