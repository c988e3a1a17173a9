import { userError } from "../core/diagnostic.js";
import type { Position } from "../core/engine.js";
import type { Bot } from "../core/match-types.js";
import { candidates } from "./candidates.js";
import { Simulator } from "./simulation.js";
import { type BotOptions, type Decision, thinker } from "./thinker.js";
import { decideInTurn } from "./turn-search.js";

export interface SearchOptions extends BotOptions {
  /** For each move that is not forced. */
  readonly simulations?: number;
}

/** What is added to the reward that a move is found to have, in wins. */
type Leaning = (move: number) => number;

export const DEFAULT_SIMULATIONS = 200;
export const MAX_SIMULATIONS = 10_000_000;
/** What may be spent on sampling for each simulation, in the units of `World.cost`; less while redealing serves. */
const SAMPLING_EFFORT = 16;
const CHECKING_EFFORT = 1;
const FIRST_CHECK = 200;
/** A redealt world serves at least this many simulations. */
const SIMULATIONS_PER_REDEAL = 8;
const MAX_WORLDS = 2000;

/**
 * Samples a new world while that keeps within its share of the work. In between, it redeals the cards as long as every
 * sample has allowed that, and otherwise goes round the worlds that it has.
 */
export function worldSupply(decision: Decision): (simulationsSoFar: number) => Position {
  const { belief, world, random, seat, count } = decision;
  const worlds = [world];
  let { redeal } = decision;
  let spent = redeal ? FIRST_CHECK : 0;
  let served = 0;
  let [dealt, dealtAt] = [world, 0];
  return (simulationsSoFar) => {
    if (spent < simulationsSoFar * (redeal ? CHECKING_EFFORT : SAMPLING_EFFORT) && worlds.length < MAX_WORLDS) {
      const next = belief.sample(random, true);
      spent += next ? (next.cost ?? 0) : Infinity;
      if (!next?.redeal) redeal = undefined;
      if (next?.position.countMoves(seat) === count) return worlds[worlds.push(next.position) - 1];
    }
    if (!redeal) return worlds[served++ % worlds.length];
    if (simulationsSoFar >= dealtAt + SIMULATIONS_PER_REDEAL) [dealt, dealtAt] = [redeal(random), simulationsSoFar];
    return dealt;
  };
}

/**
 * Sequential halving at the root: each round tries the moves that are left in the same worlds, and keeps the better
 * half. Only the final pick matters there, and this finds it in fewer simulations than the bandit rule used below.
 */
function decide(decision: Decision, simulations: number, leaning?: Leaning): number {
  const { game, seat, world, random } = decision;
  const simulator = new Simulator(game, seat, simulations);
  const nextWorld = worldSupply(decision);
  const width = Math.max(2, Math.min(simulations, 16), Math.floor(simulations / 3));
  const moves = candidates(world, seat, width, random);
  let slots = moves.map((_, slot) => slot);
  let left = simulations;
  const worth = (slot: number): number => simulator.value(slot) + (leaning?.(moves[slot]) ?? 0);
  while (slots.length > 1 && left > 0) {
    const passes = Math.max(1, Math.round(left / Math.ceil(Math.log2(slots.length)) / slots.length));
    for (let pass = 0; pass < passes; pass++) {
      const sampled = nextWorld(simulations - left);
      const luck = random.next();
      for (const slot of slots) simulator.run(sampled, moves[slot], slot, luck);
      left -= slots.length;
    }
    slots = slots.sort((a, b) => worth(b) - worth(a)).slice(0, Math.ceil(slots.length / 2));
  }
  return moves[slots[0]];
}

export function searchMove(decision: Decision, simulations: number, leaning?: Leaning): number {
  return decision.game.info.longTurns ? decideInTurn(decision, simulations) : decide(decision, simulations, leaning);
}

export function checkSimulations(simulations: number): void {
  if (Number.isInteger(simulations) && simulations >= 1 && simulations <= MAX_SIMULATIONS) return;
  throw userError(
    "bad-simulations",
    `A search takes a whole number of simulations from 1 to ${MAX_SIMULATIONS}, not ${simulations}.`,
    `Try ${DEFAULT_SIMULATIONS}.`,
  );
}

/** Information-set Monte Carlo tree search. */
export function search(options: SearchOptions = {}): Bot {
  const { simulations = DEFAULT_SIMULATIONS } = options;
  checkSimulations(simulations);
  return thinker(`search:${simulations}`, options, (decision) => searchMove(decision, simulations));
}
