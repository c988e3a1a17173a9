/** Finds how `expert` should play: plain search and guided search are each tried against the policy, on the same deals. */
import { randomChance } from "../../core/chance.js";
import type { Engine } from "../../core/engine.js";
import { Random } from "../../core/random.js";
import { STREAM } from "../../core/seed.js";
import { DEFAULT_SIMULATIONS, searchMove } from "../search.js";
import { type Decision, decisionOf } from "../thinker.js";
import { Arena, type Player } from "./arena.js";
import { edgeOf } from "./exam.js";
import { guidedMove, isBetting, policyMove } from "./guided.js";
import { leaningMove } from "./leaning.js";
import { type Limit, sides } from "./lesson.js";
import type { Method, Policy } from "./policy.js";
import { isForStakes, LAST_MARGIN_WEIGHT, Reward } from "./reward.js";
import { sensesOf } from "./senses.js";

export interface Trial {
  readonly policy: Policy;
  readonly seed: number;
  /** Its moves are those that are searched for. A deal that it cuts short does not count. */
  readonly limit: Pick<Limit, "moves" | "seconds">;
}

type Tested = Exclude<Method, "policy">;

/** By method: for each deal, how much more reward it had than the policy. */
export type Tried = Record<Tested, readonly number[]>;

/** In standard errors: what it takes to give up the usual method, and to end a method's trial early. */
const PROOF = 2;
const CERTAINTY = 4;
const DEALS = { fewest: 12, most: 400 };
/** Plain search is tried first, with up to this share of the limit. */
const SEARCH_SHARE = 0.8;

export function moveBy(method: Method, decision: Decision, policy: Policy, simulations: number): number {
  if (method === "policy") return policyMove(decision, policy);
  return (method === "guided" ? guidedMove : leaningMove)(decision, policy, simulations);
}

/** A policy that knows only the moves' names has to prove itself. */
export function usualMethod(engine: Engine): Method {
  return sensesOf(engine).senses.shallow ? "search" : "guided";
}

export function tryMethods(engine: Engine, { policy, seed, limit }: Trial): Tried {
  const { moves = Infinity, seconds = Infinity } = limit;
  const began = performance.now();
  const { players } = engine.info;
  const reward = new Reward(engine.info, policy.outcomes, LAST_MARGIN_WEIGHT);
  const plain: Player = { policy };
  const arena = new Arena(engine, Array(players).fill(plain));
  const tested = sides(engine, {}, plain).map((player) => player !== plain || !policy.outcomes.contested);
  let searched = 0;
  const play = (method: Method, deal: number, share: number): number | undefined => {
    const chance = randomChance(new Random(seed, deal, STREAM.chance));
    const random = new Random(seed, deal, STREAM.moves);
    const state = engine.observe(chance);
    arena.begin();
    while (state.waiting() !== 0) {
      const seat = state.nextSeat(random);
      const count = state.countMoves(seat);
      let move = arena.choose(state, seat, random);
      if (method !== "policy" && count > 1 && tested[(seat + players - (deal % players)) % players]) {
        if (searched++ >= share * moves || performance.now() > began + 1000 * share * seconds) return undefined;
        const decision = decisionOf(engine, seat, count, state.belief(seat), seed + deal);
        if (typeof decision !== "number")
          move =
            method === "search"
              ? searchMove(decision, DEFAULT_SIMULATIONS)
              : guidedMove(decision, policy, DEFAULT_SIMULATIONS);
      }
      arena.made(state, seat, move);
      state.apply(seat, move, chance);
    }
    return reward.of(state, deal % players);
  };
  const gainsOf = (method: Tested, share: number): number[] => {
    const gains: number[] = [];
    // Where no deal could be finished, trying would only waste the time.
    if (policy.outcomes.length / players > share * moves - searched) return gains;
    while (gains.length < DEALS.fewest || (gains.length < DEALS.most && Math.abs(edgeOf(gains)) < CERTAINTY)) {
      const [own, alone] = [play(method, gains.length, share), play("policy", gains.length, share)];
      if (own === undefined || alone === undefined) break;
      gains.push(own - alone);
    }
    return gains;
  };
  return { search: isBetting(engine, policy) ? [] : gainsOf("search", SEARCH_SHARE), guided: gainsOf("guided", 1) };
}

export function bestMethod(engine: Engine, policy: Policy, tried: readonly Tried[]): Method {
  const [search, guided] = [tried.flatMap((one) => one.search), tried.flatMap((one) => one.guided)];
  // Search that leans on the policy is a safe choice wherever plain search holds its own, but stakes can deceive.
  const isLuck = search.length < DEALS.fewest || isForStakes(policy.outcomes);
  const needed = usualMethod(engine) === "search" ? -PROOF : isLuck ? PROOF : 0;
  if (edgeOf(search) > needed) return "search";
  return edgeOf(guided) < -PROOF ? "policy" : "guided";
}

/** A few deals can miss the rare great gains of a policy, so a narrow lead of plain search is tried again on others. */
export function needsSecondTrial(engine: Engine, policy: Policy, tried: readonly Tried[]): boolean {
  const displaces = usualMethod(engine) === "guided" && bestMethod(engine, policy, tried) === "search";
  return displaces && edgeOf(tried.flatMap((one) => one.search)) < CERTAINTY;
}
