/**
 * Training, in rounds. In each, every lane learns by itself from the same policy, and the mean of what they reach goes on
 * to the next. Now and then the policy is examined, and it is kept unless it has fallen behind the one kept before.
 */
import { userError } from "../../core/diagnostic.js";
import type { Engine } from "../../core/engine.js";
import { Random } from "../../core/random.js";
import { STREAM, settleSeed } from "../../core/seed.js";
import { type Exam, examine, findReflexes, type Marks } from "./exam.js";
import type { Pace } from "./learner.js";
import { type Lesson, type Limit, type Seat, type Taught, teach } from "./lesson.js";
import { type Policy, UNTRAINED } from "./policy.js";
import { LAST_MARGIN_WEIGHT } from "./reward.js";
import { sensesOf } from "./senses.js";
import { bestMethod, needsSecondTrial, type Trial, type Tried, tryMethods } from "./trial.js";

export interface TrainingProgress {
  /** From 0 to 1. */
  readonly share: number;
  readonly games: number;
  readonly seconds: number;
  /** The best so far. */
  readonly policy: Policy;
}

/** With any limit but `seconds`, a seed gives the same policy on every machine. */
export interface TrainingOptions extends Limit {
  readonly seed?: number;
  /** To go on from, even if the rules have changed since. */
  readonly from?: Policy;
  /** One a seat, in place of self-play. There are no exams then. */
  readonly players?: readonly Seat[];
  /** How many lessons a round has. It is read afresh for each. */
  readonly lanes?: number;
  /** How many rounds there are at least, if the limit allows. */
  readonly rounds?: number;
  /** Also find its reflexes, and how `expert` should play, which takes about a twentieth of the time. */
  readonly trial?: boolean;
  readonly onProgress?: (progress: TrainingProgress) => void;
  /** Ends the training after the round in hand. */
  readonly signal?: Pick<AbortSignal, "aborted">;
}

export interface CurvePoint extends Pick<Marks, "winRate" | "score"> {
  /** Of training, so far. */
  readonly games: number;
  /** The games that the point was measured on. */
  readonly sample: number;
  readonly kept: boolean;
}

export interface Training {
  readonly policy: Policy;
  readonly games: number;
  readonly moves: number;
  readonly seconds: number;
  readonly curve: readonly CurvePoint[];
}

export type Study =
  { readonly lesson: Lesson } | { readonly exam: Exam } | { readonly watch: Exam } | { readonly trial: Trial };
export type Studied = Taught | Marks | number[] | Tried;

export function study(engine: Engine, work: Study): Studied {
  if ("lesson" in work) return teach(engine, work.lesson);
  if ("watch" in work) return findReflexes(engine, work.watch);
  return "exam" in work ? examine(engine, work.exam) : tryMethods(engine, work.trial);
}

const ROUNDS = 60;
/** Steps keep this size at first, and shrink to nothing over the last part of the training. */
const RATE = 0.004;
const SHRINKING = 0.67;
/** Steps are shorter after a warm start, and longer with more lanes, whose mean has less noise. */
const WARM_RATE = 0.6;
const LANE_POWER = 0.5;
const MOST_HASTE = 3;
/** The lanes' mean goes only as far as one of them did, so it is carried this much further. */
const OVERSHOOT = 1.4;
const FIRST_CURIOSITY = 0.2;
const LAST_CURIOSITY = 0.01;
/** In a game for one of more moves than this, a learner that stops being curious goes round in circles. */
const PATIENCE = { length: 100, curiosity: 0.1 };
/** The margin of score counts in full for this share of the training, and then fades at this rate. */
const FULL_MARGIN = 0.25;
const MARGIN_FADING = 1.7;
/** A shorter lesson is not worth handing out. */
const LEAST = { games: 16, moves: 5000, work: 1_000_000, seconds: 0.15 };
const LONGEST_SECONDS = 1;
const EXAMS = 8;
/** An exam's share of the moves since the last one. It takes more if it must, for a few games. */
const EXAM_SHARE = 0.03;
const EXAM_GAMES = 20;
const MOST_EXAM_GAMES = 2000;
/** A policy that is so many standard errors behind the one kept before does not replace it. */
const SETBACK = -2.5;
/** Reflexes are looked for in this share of the moves of one lane. */
const WATCH_SHARE = 0.03;
const MOST_WATCHED = 120_000;
const TRIAL_SHARE = 0.05;
/** A shorter trial tells little, so it may take up to this share of a short training. */
const BRIEF_TRIAL = { seconds: 3, share: 0.2 };
/** A searched move costs about this much work, and more in a long game. */
const WORK_OF_A_SEARCH = { least: 10_000, perMove: 500 };
/** However much work is left, a trial stops after so many seconds. */
const LONGEST_TRIAL = 30;
const COUNTS = ["games", "moves", "work"] as const;

export function refuseSecretRules({ info }: Engine): void {
  if (!info.secretRules) return;
  const message = `No bot can be trained for ${info.title}: it would learn the rules, which the players must work out.`;
  throw userError("secret-rules", message, "Use the bot inducer, which learns from the table.");
}

function merged(engine: Engine, before: Policy, policies: readonly Policy[]): Policy {
  if (policies.length === 1) return policies[0];
  const { rows } = sensesOf(engine);
  const all = policies.map(({ outcomes }) => outcomes);
  return {
    actor: rows.mean(
      policies.map(({ actor }) => actor),
      before.actor,
      OVERSHOOT,
    ),
    critic: rows.mean(
      policies.map(({ critic }) => critic),
      before.critic,
      1,
    ),
    outcomes: {
      spread: all.reduce((sum, { spread }) => sum + spread / all.length, 0),
      zeroSum: all.every(({ zeroSum }) => zeroSum),
      contested: all.some(({ contested }) => contested),
      length: Math.max(...all.map(({ length }) => length)),
    },
    games: policies.reduce((sum, { games }) => sum + games - before.games, before.games),
  };
}

/** The limits of the next round's lessons. */
function shares(limit: Limit, spent: Required<Limit>, lanes: number, rounds: number): Limit[] {
  const part = (unit: (typeof COUNTS)[number], lane: number): number | undefined => {
    const whole = limit[unit];
    if (whole === undefined) return undefined;
    const round = Math.min(whole - spent[unit], Math.max(lanes * LEAST[unit], whole / rounds));
    return Math.floor((Math.ceil(round) + lane) / lanes);
  };
  const seconds =
    limit.seconds &&
    Math.min(limit.seconds - spent.seconds, LONGEST_SECONDS, Math.max(LEAST.seconds, limit.seconds / rounds));
  return Array.from({ length: lanes }, (_, lane) => ({
    games: part("games", lane),
    moves: part("moves", lane),
    work: part("work", lane),
    seconds,
  })).filter((share) => COUNTS.every((unit) => share[unit] !== 0));
}

function paceAt(share: number, warm: boolean, lanes: number, lastCuriosity: number): Pace {
  const fullRate = RATE * (warm ? WARM_RATE : 1) * Math.min(MOST_HASTE, lanes ** LANE_POWER);
  return {
    rate: fullRate * Math.min(1, (1.02 - share) / SHRINKING),
    curiosity: FIRST_CURIOSITY * (lastCuriosity / FIRST_CURIOSITY) ** share,
    marginWeight: Math.max(LAST_MARGIN_WEIGHT, Math.min(1, 1 - MARGIN_FADING * (share - FULL_MARGIN))),
  };
}

function trialSeconds(seconds: number): number {
  return Math.max(TRIAL_SHARE * seconds, Math.min(BRIEF_TRIAL.seconds, BRIEF_TRIAL.share * seconds));
}

/** Yields the work that can be done side by side, and is given its results in the same order. */
export function* course(engine: Engine, options: TrainingOptions): Generator<Study[], Training, Studied[]> {
  refuseSecretRules(engine);
  const { from = UNTRAINED, players, rounds = ROUNDS, trial, signal, onProgress } = options;
  const limit = {
    ...options,
    seconds: options.seconds && options.seconds - (trial ? trialSeconds(options.seconds) : 0),
  };
  const random = new Random(settleSeed(options.seed), 0, STREAM.bots);
  const examSeed = random.next();
  const began = performance.now();
  const spent = { games: 0, moves: 0, work: 0, seconds: 0 };
  const curve: CurvePoint[] = [];
  const kept: Policy[] = [];
  // The rules may have changed, so how games end is found out afresh.
  let policy: Policy = {
    ...from,
    outcomes: { ...from.outcomes, zeroSum: true, contested: false },
    method: undefined,
    reflexes: undefined,
  };
  let [share, examined] = [0, 0];
  for (let last = false; !last; ) {
    const { lanes = 1 } = options;
    const isPatience = engine.info.players === 1 && policy.outcomes.length > PATIENCE.length;
    const pace = paceAt(share, from.games > 0, lanes, isPatience ? PATIENCE.curiosity : LAST_CURIOSITY);
    const rival = policy.outcomes.contested && kept.length > 0 ? kept[random.below(kept.length)] : undefined;
    const taught = (yield shares(limit, spent, lanes, rounds).map((part) => ({
      lesson: { policy, rival, players, ...pace, limit: part, seed: random.next() },
    }))) as Taught[];
    const reached = taught.map((one) => one.policy);
    policy = merged(engine, policy, reached);
    for (const one of taught) for (const unit of COUNTS) spent[unit] += one[unit];
    spent.seconds = (performance.now() - began) / 1000;
    share = Math.min(
      1,
      Math.max(...[...COUNTS, "seconds" as const].map((unit) => spent[unit] / (limit[unit] ?? Infinity))),
    );
    last = share === 1 || signal?.aborted === true;
    // The first exams come sooner, since that is where the curve is steep.
    if (!players && (last || share >= ((curve.length + 1) / EXAMS) ** 2)) {
      const stretch = Math.max(spent.moves - examined, spent.moves / share / EXAMS) / lanes;
      const moves = Math.max(EXAM_SHARE * stretch, Math.min(stretch / 4, EXAM_GAMES * policy.outcomes.length));
      const exam = { policy, champion: kept.at(-1), seed: examSeed, limit: { games: MOST_EXAM_GAMES, moves } };
      const [{ winRate, score, games: sample, edge }] = (yield [{ exam }]) as Marks[];
      curve.push({ games: spent.games, winRate, score, sample, kept: edge > SETBACK });
      if (edge > SETBACK) kept.push(policy);
      examined = spent.moves;
    }
    onProgress?.({ share, games: spent.games, seconds: spent.seconds, policy: kept.at(-1) ?? policy });
  }
  policy = kept.at(-1) ?? policy;
  if (trial) {
    const { lanes = 1, seconds } = options;
    const workOfASearch = WORK_OF_A_SEARCH.least + WORK_OF_A_SEARCH.perMove * policy.outcomes.length;
    const watch = {
      policy,
      seed: examSeed,
      limit: { moves: Math.min(MOST_WATCHED, (WATCH_SHARE * spent.moves) / lanes) },
    };
    if (!signal?.aborted) policy = { ...policy, reflexes: ((yield [{ watch }]) as number[][])[0] };
    const each = seconds
      ? { seconds: trialSeconds(seconds) }
      : { moves: (TRIAL_SHARE * spent.work) / workOfASearch / lanes, seconds: LONGEST_TRIAL };
    const tried: Tried[] = [];
    do {
      const trials = Array.from({ length: lanes }, () => ({ trial: { policy, seed: random.next(), limit: each } }));
      if (signal?.aborted) break;
      tried.push(...((yield trials) as Tried[]));
    } while (tried.length === lanes && needsSecondTrial(engine, policy, tried));
    policy = { ...policy, method: bestMethod(engine, policy, tried) };
  }
  return { policy, games: spent.games, moves: spent.moves, seconds: (performance.now() - began) / 1000, curve };
}

/** On this thread, without a pause. */
export function trainNow(engine: Engine, options: TrainingOptions): Training {
  const steps = course(engine, options);
  let step = steps.next();
  while (!step.done) step = steps.next(step.value.map((work) => study(engine, work)));
  return step.value;
}

/** `run` does one piece of work: by default on this thread, after whatever else is waiting. */
export async function train(
  engine: Engine,
  options: TrainingOptions,
  run = (work: Study): Promise<Studied> =>
    new Promise((resolve) => setTimeout(resolve)).then(() => study(engine, work)),
): Promise<Training> {
  const steps = course(engine, options);
  let step = steps.next();
  while (!step.done) step = steps.next(await Promise.all(step.value.map(run)));
  return step.value;
}
