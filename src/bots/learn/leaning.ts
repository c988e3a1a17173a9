/**
 * Plain search that leans towards the policy's moves. In a short game of tactics, many random playouts tell more than
 * a few by the policy, and the policy settles what they leave in doubt.
 */
import { searchMove } from "../search.js";
import type { Decision } from "../thinker.js";
import { networkOf } from "./network.js";
import { NO_MEMORY } from "./playouts.js";
import type { Policy } from "./policy.js";
import { fillShortlist, MOST_MOVES } from "./shortlist.js";

/** It takes about as long as guided search. */
const EFFORT = 2.5;
/** What a point of rating is worth, in wins. */
const TRUST = 0.015;
/** No move counts as further below the best, since a policy is surest where it has tried least. */
const MOST_LAG = 3;

export function leaningMove(decision: Decision, policy: Policy, simulations: number): number {
  const { game, seat, world, random } = decision;
  const network = networkOf(game, policy);
  const { list, senses } = network;
  if (senses.shallow || senses.memorySize > 0) return searchMove(decision, simulations);
  fillShortlist(list, world, seat, MOST_MOVES, random);
  network.rate(world, seat, NO_MEMORY);
  const ratings = network.ratings.subarray(0, list.size);
  const best = Math.max(...ratings);
  const lags = new Map(Array.from(ratings, (rating, place) => [list.moves[place], best - rating]));
  return searchMove(
    decision,
    Math.round(EFFORT * simulations),
    (move) => -TRUST * Math.min(MOST_LAG, lags.get(move) ?? MOST_LAG),
  );
}
