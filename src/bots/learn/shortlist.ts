/** Which moves a policy rates, where there are too many to rate all. */
import type { Position } from "../../core/engine.js";
import { MoveParts, Part } from "../../core/move-parts.js";
import type { Random } from "../../core/random.js";
import type { Shortlist } from "../../core/senses.js";
import { candidates, labelRuns } from "../candidates.js";

export const MOST_MOVES = 256;
/** A longer run of amounts, such as raises, is tried at its two ends and at steps that double. */
const FEW = 16;
const FIRST_STEP = 2;

/** Whether a seat may make a move. If it may make none of those looked at, it may make them all. */
export type Allow = (position: Position, seat: number, move: number) => boolean;

const parts = new MoveParts();

function isAmount(position: Position, seat: number, move: number): boolean {
  position.describeMove?.(seat, move, parts);
  return position.describeMove !== undefined && parts.size === 1 && parts.kind[0] === Part.number;
}

/** Large amounts are seldom right, and a learner that begins with them sees nothing but luck. */
const FIRST_PRIOR = -2;
const PRIOR_PER_STEP = -0.4;

function add(list: Shortlist, move: number, prior = 0): void {
  if (list.size === MOST_MOVES) return;
  list.moves[list.size] = move;
  list.priors[list.size++] = prior;
}

function addAmounts(list: Shortlist, first: number, size: number): void {
  const steep = Math.max(2, size ** (1 / 12));
  let prior = FIRST_PRIOR;
  for (let at = 0; at < size - 1; at = Math.max(FIRST_STEP, Math.ceil(at * steep))) {
    add(list, first + at, prior);
    prior += PRIOR_PER_STEP;
  }
  add(list, first + size - 1, prior);
}

function addSome(list: Shortlist, position: Position, seat: number, width: number, random: Random): void {
  const count = position.countMoves(seat);
  const runs = labelRuns(position, seat, count, width);
  const amounts = runs.filter(({ first, size }) => size > FEW && isAmount(position, seat, first));
  if (amounts.reduce((rest, { size }) => rest - size, count) > width) {
    for (const move of candidates(position, seat, width, random).sort((a, b) => a - b)) add(list, move);
    return;
  }
  for (const run of runs) {
    if (amounts.includes(run)) addAmounts(list, run.first, run.size);
    else for (let at = 0; at < run.size; at++) add(list, run.first + at);
  }
}

export function newShortlist(): Shortlist {
  const [moves, priors] = [new Float64Array(MOST_MOVES), new Float64Array(MOST_MOVES)];
  const bids = new Int8Array(MOST_MOVES);
  return { moves, priors, bids, size: 0, bidding: false, mode: 0, ends: new Int32Array(MOST_MOVES + 1) };
}

/** Of a larger choice it takes about `width` moves. */
export function fillShortlist(
  list: Shortlist,
  position: Position,
  seat: number,
  width: number,
  random: Random,
  allow?: Allow,
): void {
  const count = position.countMoves(seat);
  list.size = 0;
  if (count > FEW) addSome(list, position, seat, width, random);
  else for (let move = 0; move < count; move++) add(list, move);
  if (!allow) return;
  const { moves, priors, size } = list;
  list.size = 0;
  for (let i = 0; i < size; i++) if (allow(position, seat, moves[i])) add(list, moves[i], priors[i]);
  list.size ||= size;
}
