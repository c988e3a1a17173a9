/** Tries the ways in which `expert` can play, each against the policy on the same deals. */
import { randomChance } from "../../core/chance.js";
import type { Engine } from "../../core/engine.js";
import { Random } from "../../core/random.js";
import { STREAM } from "../../core/seed.js";
import { DEFAULT_SIMULATIONS, searchMove } from "../search.js";
import { type Decision, decisionOf } from "../thinker.js";
import { Arena, type Player } from "./arena.js";
import { edgeOf } from "./exam.js";
import { guidedMove, policyMove } from "./guided.js";
import { type Limit, sides } from "./lesson.js";
import type { Method, Policy } from "./policy.js";
import { LAST_MARGIN_WEIGHT, Reward } from "./reward.js";
import { sensesOf } from "./senses.js";

export interface Trial {
  readonly policy: Policy;
  readonly seed: number;
  /** Its moves are those that are searched for. A deal that it cuts short does not count. */
  readonly limit: Pick<Limit, "moves" | "seconds">;
}

/** For each deal, the reward by each method. */
export type Tried = readonly Record<Method, number>[];

const METHODS = ["search", "guided", "policy"] as const;
/** Another method is taken up once it is so many standard errors ahead of the usual one. */
const PROOF = 2;
const MOST_DEALS = 300;

export function moveBy(method: Method, decision: Decision, policy: Policy, simulations: number): number {
  if (method === "policy") return policyMove(decision, policy);
  return method === "guided" ? guidedMove(decision, policy, simulations) : searchMove(decision, simulations);
}

/** A policy that knows only the moves' names has to prove itself. */
export function usualMethod(engine: Engine): Method {
  return sensesOf(engine).senses.shallow ? "search" : "guided";
}

export function tryMethods(engine: Engine, { policy, seed, limit }: Trial): Tried {
  const deadline = performance.now() + 1000 * (limit.seconds ?? Infinity);
  const { players } = engine.info;
  const reward = new Reward(engine.info, policy.outcomes, LAST_MARGIN_WEIGHT);
  const plain: Player = { policy };
  const arena = new Arena(engine, Array(players).fill(plain));
  const tested = sides(engine, {}, plain).map((player) => player !== plain || !policy.outcomes.contested);
  let left = limit.moves ?? Infinity;
  const play = (method: Method, deal: number): number | undefined => {
    const chance = randomChance(new Random(seed, deal, STREAM.chance));
    const random = new Random(seed, deal, STREAM.moves);
    const state = engine.observe(chance);
    arena.begin();
    while (state.waiting() !== 0) {
      const seat = state.nextSeat(random);
      const count = state.countMoves(seat);
      let move = arena.choose(state, seat, random);
      if (method !== "policy" && count > 1 && tested[(seat + players - (deal % players)) % players]) {
        if (left-- <= 0 || performance.now() > deadline) return undefined;
        const decision = decisionOf(engine, seat, count, state.belief(seat), seed + deal);
        if (typeof decision !== "number") move = moveBy(method, decision, policy, DEFAULT_SIMULATIONS);
      }
      arena.made(state, seat, move);
      state.apply(seat, move, chance);
    }
    return reward.of(state, deal % players);
  };
  const tried: Record<Method, number>[] = [];
  // Where no deal could be finished, trying would only waste the time.
  if (policy.outcomes.length / players > left) return tried;
  while (tried.length < MOST_DEALS) {
    const [search, guided, alone] = METHODS.map((method) => play(method, tried.length));
    if (search === undefined || guided === undefined || alone === undefined) break;
    tried.push({ search, guided, policy: alone });
  }
  return tried;
}

export function bestMethod(engine: Engine, tried: Tried): Method {
  const usual = usualMethod(engine);
  const edges = METHODS.map((method) => edgeOf(tried.map((deal) => deal[method] - deal[usual])));
  const best = Math.max(...edges);
  return best > PROOF ? METHODS[edges.indexOf(best)] : usual;
}
