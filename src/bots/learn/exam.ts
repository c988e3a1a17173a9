/** How a policy fares against random play and against an earlier policy, and what it does without fail. */
import type { Engine } from "../../core/engine.js";
import { Arena, type Player } from "./arena.js";
import { type Limit, sides, within } from "./lesson.js";
import type { Policy } from "./policy.js";
import { ReflexFinder } from "./reflexes.js";
import { LAST_MARGIN_WEIGHT, Reward } from "./reward.js";

export interface Exam {
  readonly policy: Policy;
  readonly champion?: Policy;
  readonly seed: number;
  /** For each of the two opponents. */
  readonly limit: Limit;
}

export interface Marks {
  /** Against random play; in a solo or co-operative game, with the policy in every seat. */
  readonly winRate: number;
  readonly score: number;
  readonly games: number;
  /** By how many standard errors it did better than the champion. */
  readonly edge: number;
}

const FEWEST_DEALS = 6;

/** How many standard errors the mean of some differences lies above zero; 0 if they are too few to tell. */
export function edgeOf(differences: readonly number[]): number {
  const { length } = differences;
  if (length < FEWEST_DEALS) return 0;
  const mean = differences.reduce((sum, value) => sum + value, 0) / length;
  const variance = differences.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (length - 1);
  return variance > 0 ? mean / Math.sqrt(variance / length) : Math.sign(mean) * Math.sqrt(length);
}

export function examine(engine: Engine, { policy, champion, seed, limit }: Exam): Marks {
  const { players } = engine.info;
  const against = (other: Player): Arena =>
    new Arena(engine, sides(engine, { policy }, policy.outcomes.contested ? other : { policy }));
  const easy = against({});
  let [wins, score] = [0, 0];
  const { games } = within(limit, (index) => {
    const end = easy.play(seed, index, { shift: index });
    wins += (end.winners() >> (index % players)) & 1;
    score += end.standing(index % players);
    return end.movesMade();
  });
  const differences: number[] = [];
  if (champion) {
    const reward = new Reward(engine.info, policy.outcomes, LAST_MARGIN_WEIGHT);
    const arenas = [against({ policy: champion }), new Arena(engine, Array(players).fill({ policy: champion }))];
    within(limit, (index) => {
      let moves = 0;
      const [now, then] = arenas.map((arena) => {
        const end = arena.play(seed, index, { shift: index });
        moves += end.movesMade();
        return reward.of(end, index % players);
      });
      differences.push(now - then);
      return moves;
    });
  }
  return { winRate: wins / games, score: score / games, games, edge: edgeOf(differences) };
}

export function findReflexes(engine: Engine, { policy, seed, limit }: Exam): number[] {
  const arena = new Arena(engine, Array(engine.info.players).fill({ policy }));
  const finder = new ReflexFinder(engine);
  const onMove = finder.note.bind(finder);
  within(limit, (index) => arena.play(seed, index, { onMove }).movesMade());
  return finder.found();
}
