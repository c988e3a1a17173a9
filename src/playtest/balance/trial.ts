/** Experiments: one side plays each deal in several ways, against the same field, and the results are set side by side. */
import { Arena, type Player } from "../../bots/learn/arena.js";
import { type Limit, sides as seatsOf, within } from "../../bots/learn/lesson.js";
import { type Policy, UNTRAINED } from "../../bots/learn/policy.js";
import { Reward } from "../../bots/learn/reward.js";
import { trainNow } from "../../bots/learn/training.js";
import type { Engine, Position } from "../../core/engine.js";
import type { Game } from "../../core/match-types.js";
import { addSums, Gauge, type Sums } from "../sums.js";
import { MoveReader } from "./move-reader.js";
import { contestants, type Goal, outcomeOf, PARTS } from "./outcome.js";
import { denial, drill, Restrained, type Restraint, WIDEST_CHOICE } from "./restraint.js";
import type { Act, Roles } from "./roles.js";

/** With neither a policy nor a strategy, it plays at random. */
export interface Entrant {
  readonly policy?: Policy;
  readonly strategy?: string;
  readonly restraint?: Restraint;
  /** It plays by this policy until the card of its restraint is first on offer. */
  readonly untilOffered?: Policy;
}

export interface Arm extends Entrant {
  /** The earlier arm that it is held against; by default the first. */
  readonly against?: number;
}

export interface Trial extends Goal {
  readonly roles: Roles;
  /** Plays the other sides. */
  readonly field: Entrant;
  readonly arms: readonly Arm[];
  readonly seed: number;
  readonly limit: Limit;
}

/** An arm with a restraint is measured on the deals in which the first arm was offered its card. */
export interface ArmResult {
  /** Its own result, over all deals. */
  readonly level: Sums;
  /** Of the arm that it is held against. */
  readonly before: Sums;
  /** How much worse it did. */
  readonly loss: Sums;
  /** The same in what bots play for, the win and the margin together. It still tells where nearly every game is lost. */
  readonly harm: Sums;
  /** The share of those deals in which its restraint bit. */
  readonly bitten: Sums;
  /** The games that it played, and in them the cards that it took, by face, and its moves, by label. */
  readonly games: number;
  readonly took: readonly number[];
  readonly made: readonly number[];
}

/** In a quick game, more than this would only use up time. */
const MOST_DEALS = 20_000;

function seated(engine: Engine, roles: Roles, { policy, strategy, restraint, untilOffered }: Entrant) {
  const tied = policy && restraint && new Restrained(engine, roles, policy, restraint, untilOffered);
  const player: Player = tied ? { chooser: tied.choose } : { policy, strategy };
  return { tied, player };
}

export function runTrial(game: Game, trial: Trial): ArmResult[] {
  const { engine } = game;
  const { info } = engine;
  const { roles, seed, outcome } = trial;
  const sides = contestants(info, trial);
  const reader = new MoveReader(engine, roles);
  const field = seated(engine, roles, trial.field).player;
  const arms = trial.arms.map((arm) => {
    const { tied, player } = seated(engine, roles, arm);
    const arenas = sides.map(
      ({ seats }) =>
        new Arena(
          engine,
          info.seatNames.map((_, seat) => (seats.includes(seat) ? player : field)),
        ),
    );
    const gauges = {
      level: new Gauge(),
      before: new Gauge(),
      loss: new Gauge(),
      harm: new Gauge(),
      bitten: new Gauge(),
    };
    return {
      ...arm,
      tied,
      arenas,
      gauges,
      games: 0,
      took: info.cards.map(() => 0),
      made: (info.labels ?? []).map(() => 0),
      result: 0,
      reward: 0,
    };
  });
  const reward = new Reward(info, (trial.arms[0].policy ?? UNTRAINED).outcomes);
  const looksAtOffers = arms.some(({ restraint }) => restraint);
  /** By face, the last deal in which the first arm was offered the card, and in which it chose it. */
  const never = (): Record<Act, Int32Array> => ({
    take: new Int32Array(info.cards.length).fill(-1),
    play: new Int32Array(info.cards.length).fill(-1),
  });
  const [offered, chosen] = [never(), never()];
  const mark = (marks: Record<Act, Int32Array>, deal: number) => {
    for (const face of reader.cards.take) marks.take[face] = deal;
    for (const face of reader.cards.play) marks.play[face] = deal;
  };

  within({ ...trial.limit, games: Math.min(trial.limit.games ?? MOST_DEALS, MOST_DEALS) }, (deal) => {
    const side = deal % sides.length;
    let moves = 0;
    for (const arm of arms) {
      const { restraint, tied, gauges } = arm;
      const first = arm === arms[0];
      const onMove = (position: Position, seat: number, move: number) => {
        const count = position.countMoves(seat);
        if (count < 2 || !sides[side].seats.includes(seat)) return;
        for (let other = 0; first && looksAtOffers && other < Math.min(count, WIDEST_CHOICE); other++) {
          reader.read(position, seat, other);
          mark(offered, deal);
        }
        for (const face of reader.read(position, seat, move).cards.take) arm.took[face]++;
        if (info.labels) arm.made[reader.parts.label]++;
        if (first) mark(chosen, deal);
      };
      const applies = first || !restraint || offered[restraint.act][restraint.face] === deal;
      const alike = !first && restraint && (arm.untilOffered ?? arm.policy) === arms[0].policy;
      const unwanted =
        restraint?.how === "deny" && arm.policy === arms[0].policy && chosen[restraint.act][restraint.face] !== deal;
      tied?.newGame();
      if (alike && (!applies || unwanted)) {
        arm.result = arms[0].result;
        arm.reward = arms[0].reward;
      } else {
        const end = arm.arenas[side].play(seed, deal, { onMove });
        arm.result = outcomeOf(end, info, sides, side, outcome);
        arm.reward = Math.round(PARTS * reward.of(end, sides[side].seats[0]));
        arm.games++;
        moves += end.movesMade();
      }
      gauges.level.add(deal, arm.result, PARTS);
      const before = arms[arm.against ?? 0].result;
      // An arm that has adapted plays otherwise even where its card is not on offer, and that is part of its loss.
      if (applies || !alike) gauges.loss.add(deal, before - arm.result, applies ? PARTS : 0);
      if (!applies) continue;
      gauges.before.add(deal, before, PARTS);
      gauges.harm.add(deal, arms[arm.against ?? 0].reward - arm.reward, PARTS);
      gauges.bitten.add(deal, tied && tied.bites > 0 ? 1 : 0, 1);
    }
    return moves;
  });
  return arms.map(({ gauges: { level, before, loss, harm, bitten }, games, took, made }) => ({
    level: level.sums(),
    before: before.sums(),
    loss: loss.sums(),
    harm: harm.sums(),
    bitten: bitten.sums(),
    games,
    took,
    made,
  }));
}

export function mergeTrials(a: readonly ArmResult[], b: readonly ArmResult[]): ArmResult[] {
  return a.map((arm, at) => ({
    level: addSums(arm.level, b[at].level),
    before: addSums(arm.before, b[at].before),
    loss: addSums(arm.loss, b[at].loss),
    harm: addSums(arm.harm, b[at].harm),
    bitten: addSums(arm.bitten, b[at].bitten),
    games: arm.games + b[at].games,
    took: arm.took.map((count, face) => count + b[at].took[face]),
    made: arm.made.map((count, label) => count + b[at].made[label]),
  }));
}

export interface Adaptation extends Pick<Goal, "rivals"> {
  readonly roles: Roles;
  readonly from: Policy;
  readonly field: Policy;
  /** Without it the side trains on freely, which shows what more training alone would do. */
  readonly restraint?: Restraint;
  /** In its place: faces that the side is made to take, to practise with them. */
  readonly drilled?: readonly number[];
  readonly seed: number;
  readonly limit: Limit;
}

/** Trains one side on against a field that stays as it is. */
export function adapt(game: Game, adaptation: Adaptation): Policy {
  const { roles, from, field, restraint, drilled, rivals, seed, limit } = adaptation;
  const { engine } = game;
  const allow = restraint ? denial(engine, roles, restraint) : drilled && drill(engine, roles, drilled);
  const pupil = { learns: true, allow };
  return trainNow(engine, { ...limit, seed, from, players: seatsOf(engine, pupil, rivals ? { policy: field } : pupil) })
    .policy;
}
