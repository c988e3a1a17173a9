/** Runs a playtest on any executor. */

import type { Policy } from "../bots/learn/policy.js";
import { userError } from "../core/diagnostic.js";
import type { Game, GameRecord } from "../core/match-types.js";
import { settleSeed } from "../core/seed.js";
import { Lab } from "./balance/lab.js";
import type { Job } from "./batch.js";
import { budgetFor, Learning } from "./learning.js";
import { defaultLadder, measureStage, type Stage, skillStages, slownessOf, stageWeights, watchStage } from "./plan.js";
import { buildReport, faultsOf } from "./report/build.js";
import { withLeaks } from "./report/leaks.js";
import type { Run } from "./report/run.js";
import type { Report } from "./report/types.js";
import { type Executor, playStretches, type Stop } from "./schedule.js";
import type { Depth } from "./scorer.js";
import { allRandom, describeBots, LEARNED } from "./seating.js";
import { shrinkFault } from "./shrink.js";
import { type Breakage, emptyTally, faultKind, mergeTally, sumsOf, type Tally } from "./tally.js";

export interface Progress {
  /** What is being played: "random", "search:100 and random". Where seconds are counted, what is being done. */
  readonly stage: string;
  readonly done: number;
  readonly total: number;
  /** What they count, if not games. */
  readonly unit?: "seconds";
}

export interface PlaytestPlan {
  /** Without it, games are played until there are plenty or the time is up. */
  readonly games?: number;
  /** One for all seats, or one a seat. With them, the report is basic unless `full`. */
  readonly bots?: readonly string[];
  readonly seed?: number;
  readonly full?: boolean;
  /** In place of `defaultLadder`. */
  readonly ladder?: readonly string[];
  /** For the bot "learned", if it is among `bots`. */
  readonly policy?: Policy;
  /** False leaves out of a full report all that needs trained bots or the solver. */
  readonly learns?: boolean;
  /** Stops the playtest, which then reports on the games so far. */
  readonly signal?: AbortSignal;
  /** Called after each batch. `report` builds the report as it stands. */
  readonly onProgress?: (progress: Progress, report: () => Report) => void;
  /** To run `shrinkFault` off this thread. */
  readonly shrink?: (job: Job, fault: Breakage) => Promise<GameRecord>;
}

/** Game numbers seed a 32-bit stream. */
export const MOST_GAMES = 2_000_000_000;
const DEFAULT_GAMES = 200_000;
const SECONDS = { basic: 20, full: 46 };
/** The most of a full report's time that may go on the main run, and on a first look; and of the rest, on learning. */
const TIME_SHARE = { main: 0.06, thinkingMain: 0.4, pilot: 0.1, learning: 0.72 };
/** These are followed first, to learn how many choices a game has. */
const PILOT_GAMES = 32;
const MOST_RECORDS = 5;

export function checkGames(games: number | undefined): void {
  if (games === undefined || (Number.isInteger(games) && games >= 1 && games <= MOST_GAMES)) return;
  throw userError("bad-games", `The number of games must be a whole number from 1 to ${MOST_GAMES}, not ${games}.`);
}

/** A bot for each seat. A shorter list is repeated round the table, if it fits evenly. */
export function seatBots(names: readonly string[], players: number): string[] {
  if (names.length === 0 || players % names.length !== 0) {
    const hint = `Name one bot for all seats, or one for each, as in ${["search", ...Array(players - 1).fill("random")]}.`;
    throw userError("bot-count", `${names.length} bots were named, but the game has ${players} seats.`, hint);
  }
  return Array.from({ length: players }, (_, seat) => {
    const name = names[seat % names.length].trim();
    return name.toLowerCase() === "random" ? "random" : name;
  });
}

/** A record for each of the gravest faults. A basic run does without those of games that are merely too long. */
export async function shrinkFaults(
  game: Game,
  runs: readonly Run[],
  seed: number,
  { full, shrink }: Pick<PlaytestPlan, "full" | "shrink">,
): Promise<Map<string, GameRecord>> {
  const records = new Map<string, GameRecord>();
  const faults = faultsOf(runs).filter(({ fault }) => full || faultKind(fault) !== "too long");
  for (const { key, fault, run } of faults.slice(0, MOST_RECORDS)) {
    const job: Job = { source: game.source, seed, bots: run.bots, depth: "basic" };
    records.set(key, shrink ? await shrink(job, fault) : shrinkFault(game, job, fault));
  }
  return records;
}

export async function runPlaytest(game: Game, executor: Executor, plan: PlaytestPlan = {}): Promise<Report> {
  const { info } = game.engine;
  const { games, signal, onProgress, full = plan.bots === undefined } = plan;
  checkGames(games);
  const seed = settleSeed(plan.seed);
  const bots = seatBots(plan.bots ?? ["random"], info.players);
  const timed = games === undefined;
  const allowed = timed ? SECONDS[full ? "full" : "basic"] : Number.POSITIVE_INFINITY;
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  let learning: Learning | undefined;
  const jobOf = (lineup: readonly string[], depth: Depth): Job => {
    const policy = lineup.includes(LEARNED) ? (plan.policy ?? learning?.policy) : undefined;
    return { source: game.source, seed, bots: lineup, depth, ...(policy && { policy }) };
  };
  const tell = (progress: Progress, runs: () => Run[]) =>
    onProgress?.(progress, () => buildReport(game, { seed, full, runs: runs(), ...learning?.insights() }));

  const mainStage = { role: "main", bots } as const;
  const progress = { stage: describeBots(bots), total: games ?? DEFAULT_GAMES };
  tell({ ...progress, done: 0 }, () => [{ ...mainStage, tally: emptyTally() }]);
  // Beside a bot that thinks, following the moves costs next to nothing.
  const followed = (full || info.alwaysMeasured) && !allRandom(bots);
  const job = jobOf(bots, followed ? "play" : full ? "results" : "basic");
  const played = await playStretches(executor, [{ job, first: 0, end: progress.total }], {
    signal,
    seconds: full ? allowed * TIME_SHARE[allRandom(bots) ? "main" : "thinkingMain"] : allowed,
    onProgress: (_, [tally]) => tell({ ...progress, done: tally.games }, () => [{ ...mainStage, tally }]),
  });
  const main: Run = { ...mainStage, tally: played.tallies[0], gamesPerSecond: played.gamesPerSecond };

  /** `random` is a few games that were followed move by move. */
  const learn = async (random: Run): Promise<void> => {
    const budget = timed ? { seconds: TIME_SHARE.learning * (allowed - elapsed()) } : budgetFor(games);
    const lab = Lab.open(executor, budget, { seed, signal });
    learning = new Learning(lab, game);
    const trains = allRandom(bots) && sumsOf(random.tally, "realChoices")?.y !== 0n;
    await lab.watch(learning.run(trains), (stage) => {
      const done = Math.floor(elapsed());
      const runs = () => [main, random, ...(learning?.runs ?? [])];
      tell({ stage, done, total: timed ? allowed : done + SECONDS.full, unit: "seconds" }, runs);
    });
  };

  /** The other runs of a full report. They are played side by side, so that a slow one cannot starve the rest. */
  const study = async (): Promise<Run[]> => {
    const watch = watchStage(main, games);
    const pilot = { job: jobOf(watch.bots, "play"), first: 0, end: Math.min(watch.games, PILOT_GAMES) };
    const [watched] = (await playStretches(executor, [pilot], { signal, seconds: allowed * TIME_SHARE.pilot })).tallies;
    const slowness = timed && allRandom(bots) ? slownessOf(main, executor.lanes) : 1;
    if (plan.learns !== false && !info.secretRules) await learn({ ...watch, tally: watched });
    const learned = learning?.insights().learners?.learned;
    const ambition = {
      ladder: plan.ladder ?? defaultLadder(info),
      most: games,
      slowness,
      lanes: executor.lanes,
      learned,
    };
    const stages: Stage[] = [watch, ...skillStages(info, main, { ...watch, tally: watched }, ambition)];
    const stretches = stages.map((stage) => ({
      job: jobOf(stage.bots, "play"),
      first: stage === watch ? pilot.end : 0,
      end: stage.games,
    }));
    const runsOf = (tallies: readonly Tally[]): Run[] => [
      ...stages.map((stage, at) => ({
        ...stage,
        tally: at > 0 ? tallies[at] : [watched, tallies[0]].reduce(mergeTally, emptyTally()),
      })),
      ...(learning?.runs ?? []),
    ];
    const since = performance.now();
    const seconds = Math.max(allowed - elapsed(), TIME_SHARE.pilot * allowed);
    const planned = stages.reduce((sum, stage) => sum + stage.games, 0);
    const stage = describeBots(stages.flatMap((each) => each.bots));
    const { tallies } = await playStretches(executor, stretches, {
      signal,
      seconds,
      weights: (sofar) => (timed ? stageWeights(info, stages, sofar) : stages.map(() => 1)),
      onProgress(_, sofar) {
        const done = sofar.reduce((sum, tally) => sum + tally.games, watched.games);
        const inTime = Math.round(done * Math.max(1, (1000 * seconds) / (performance.now() - since)));
        tell({ stage, done, total: Math.min(planned, inTime) }, () => [main, ...runsOf(sofar)]);
      },
    });
    return runsOf(tallies).filter(({ tally }) => tally.games > 0 || !signal?.aborted);
  };

  const measure = async (): Promise<Run> => {
    const stage = measureStage(main);
    const stretch = { job: jobOf(bots, "play"), first: 0, end: stage.games };
    const { tallies } = await playStretches(executor, [stretch], { signal, seconds: allowed * TIME_SHARE.pilot });
    return { ...stage, tally: tallies[0] };
  };

  const runs = [main];
  if (played.stopped !== "interrupted" && played.stopped !== "endless") {
    if (full && main.tally.games > 0) runs.push(...(await study()));
    else if (info.alwaysMeasured && !followed && main.tally.finished > 0) runs.push(await measure());
  }
  const stopped: Stop | undefined = signal?.aborted ? "interrupted" : played.stopped;
  const records = await shrinkFaults(game, runs, seed, { ...plan, full });
  const report = buildReport(game, { seed, full, runs, stopped, records, ...learning?.insights() });
  return withLeaks((await learning?.illustrate(report)) ?? report, game, signal);
}
