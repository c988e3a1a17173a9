/** The bots that play by what self-play has taught them. */
import type { Bot } from "../core/match-types.js";
import { policySoFar, trainedPolicy } from "./learn/coach.js";
import { policyMove } from "./learn/guided.js";
import type { Policy } from "./learn/policy.js";
import { moveBy, usualMethod } from "./learn/trial.js";
import { checkSimulations, DEFAULT_SIMULATIONS, type SearchOptions, searchMove } from "./search.js";
import { type BotOptions, type Decision, secretRulesError, thinker } from "./thinker.js";

export interface LearnedOptions extends BotOptions {
  /** @internal In place of the game's own, which is trained at the first move if need be. */
  readonly policy?: Policy;
  /** @internal Never wait for training: use the best policy so far, and plain search until there is one. */
  readonly atOnce?: boolean;
}

export type ExpertOptions = LearnedOptions & SearchOptions;

interface Level {
  /** The share of its moves that it makes at random, and how closely it follows the policy in the others. */
  readonly lapses: number;
  readonly sharpness: number;
  /** Where the policy knows only the names of moves and plain search plays better, or there is no policy yet. */
  readonly simulations: number;
}

const EASY: Level = { lapses: 0.2, sharpness: 0.3, simulations: 8 };
const NORMAL: Level = { lapses: 0.02, sharpness: 0.6, simulations: DEFAULT_SIMULATIONS };
const HARD_SIMULATIONS = 3000;

function trained(
  name: string,
  options: LearnedOptions,
  simulations: number,
  decide: (decision: Decision, policy: Policy) => number,
): Bot {
  return {
    name,
    choose(perspective) {
      const { game } = perspective;
      if (game.engine.info.secretRules) throw secretRulesError(name, game.engine.info);
      const play = (policy: Policy | undefined): string | Promise<string> =>
        thinker(name, options, (decision) =>
          policy ? decide(decision, policy) : searchMove(decision, simulations),
        ).choose(perspective);
      const policy = options.policy ?? (options.atOnce ? policySoFar(game.engine) : trainedPolicy(game));
      return policy instanceof Promise ? policy.then(play) : play(policy);
    },
  };
}

/** The policy alone. */
export function learned(options: LearnedOptions = {}): Bot {
  return trained("learned", options, DEFAULT_SIMULATIONS, (decision, policy) => policyMove(decision, policy));
}

/** Search guided by the policy, or whichever of the two alone proved stronger in this game. */
export function expert(options: ExpertOptions = {}): Bot {
  const { simulations = DEFAULT_SIMULATIONS } = options;
  checkSimulations(simulations);
  return trained(`expert:${simulations}`, options, simulations, (decision, policy) =>
    moveBy(policy.method ?? usualMethod(decision.game), decision, policy, simulations),
  );
}

function level(name: string, { lapses, sharpness, simulations }: Level, options: LearnedOptions): Bot {
  return trained(name, options, simulations, (decision, policy) => {
    if (policy.method === "search" && usualMethod(decision.game) === "search") return searchMove(decision, simulations);
    return policyMove(decision, policy, decision.random.fraction() < lapses ? 0 : sharpness);
  });
}

export const easy = (options: LearnedOptions): Bot => level("easy", EASY, options);
export const normal = (options: LearnedOptions): Bot => level("normal", NORMAL, options);
export const hard = (options: LearnedOptions): Bot => expert({ ...options, simulations: HARD_SIMULATIONS });
