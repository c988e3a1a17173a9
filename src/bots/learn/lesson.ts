/** The pieces of work that training is made of. Each is plain data, and gives the same wherever it is done. */
import type { Engine } from "../../core/engine.js";
import { Arena, type Player } from "./arena.js";
import { Learner, type Pace } from "./learner.js";
import type { Policy } from "./policy.js";

/** Work stops after the game that reaches any of these. */
export interface Limit {
  readonly games?: number;
  readonly moves?: number;
  /** A measure of time that is the same on every machine: a unit for each feature read, and some for each move. */
  readonly work?: number;
  readonly seconds?: number;
}

export interface Seat extends Player {
  /** All that learn share one policy. */
  readonly learns?: boolean;
}

export interface Lesson extends Pace {
  readonly policy: Policy;
  /** An earlier policy, which sits in on some games so that self-play does not go round in circles. */
  readonly rival?: Policy;
  /** In place of self-play. They go round the table from game to game. */
  readonly players?: readonly Seat[];
  readonly seed: number;
  readonly limit: Limit;
}

export interface Spent {
  readonly games: number;
  readonly moves: number;
}

export interface Taught extends Spent {
  readonly work: number;
  readonly policy: Policy;
}

const RIVAL_EVERY = 8;
export const WORK_OF_A_MOVE = 40;

/** Calls `play`, which gives the moves that it made, until the limit is reached. */
export function within(limit: Limit, play: (index: number) => number, work = (_moves: number) => 0): Spent {
  const { games: mostGames = Infinity, moves: mostMoves = Infinity, seconds = Infinity } = limit;
  const deadline = performance.now() + 1000 * seconds;
  let [games, moves] = [0, 0];
  do moves += Math.max(1, play(games++));
  while (
    games < mostGames &&
    moves < mostMoves &&
    work(moves) < (limit.work ?? Infinity) &&
    (seconds === Infinity || performance.now() < deadline)
  );
  return { games, moves };
}

/** One player for the first seat's side, and another for the rest. */
export function sides({ info }: Engine, first: Player, rest: Player): Player[] {
  const allies = info.teams.find(({ seats }) => seats.includes(0))?.seats ?? [0];
  return Array.from({ length: info.players }, (_, seat) => (allies.includes(seat) ? first : rest));
}

const learners = new WeakMap<Engine, Learner>();

export function teach(engine: Engine, lesson: Lesson): Taught {
  const { policy, rival, players, seed, limit } = lesson;
  const learner = learners.get(engine) ?? new Learner(engine);
  // A learner that a failure leaves in the middle of a game is not used again.
  learners.delete(engine);
  learner.load(policy, lesson);
  const pupil = ({ allow }: Player = {}): Player => ({
    chooser: (position, seat, memory, random) => learner.choose(position, seat, memory, random, allow),
  });
  const seats = players?.map((player) => (player.learns ? pupil(player) : player)) ?? sides(engine, pupil(), pupil());
  const usual = new Arena(engine, seats);
  const mixed = rival && new Arena(engine, sides(engine, { policy: rival, sharpness: 1 }, pupil()));
  const onMove = (): boolean => learner.circling;
  const work = (moves: number): number => learner.work + WORK_OF_A_MOVE * moves;
  const spent = within(
    limit,
    (index) => {
      const end =
        mixed && (index + 1) % RIVAL_EVERY === 0
          ? mixed.play(seed, index, { shift: (index + 1) / RIVAL_EVERY })
          : usual.play(seed, index, { shift: index, onMove });
      learner.review(end, lesson);
      return end.movesMade();
    },
    work,
  );
  learners.set(engine, learner);
  return { ...spent, work: work(spent.moves), policy: learner.save(lesson) };
}
