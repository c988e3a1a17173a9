/** From tallies, whole or partial, to a report. */
import type { GameInfo } from "../../core/engine.js";
import type { Game, GameRecord } from "../../core/match-types.js";
import { allRandom } from "../seating.js";
import { average, frequency, share } from "../statistics.js";
import { type Breakage, faultKind, namesOf, sumsOf, type Tally } from "../tally.js";
import { bestPlayFairness } from "./best-play.js";
import { findShunned, judgeCards, judgeMoves, listHabits } from "./choices.js";
import { judgeFairness } from "./fairness.js";
import { bySeverity } from "./finding.js";
import { listFindings } from "./findings.js";
import { formatVerdict } from "./format-section.js";
import { basisOf, type Evidence, hasRivals, isTelling, type Run, randomRun, watchedRuns } from "./run.js";
import { judgeRung } from "./skill.js";
import { type Bin, type Coverage, type Flow, type Problem, REPORT_FORMAT, type Report } from "./types.js";

const BINS = { fewest: 14, most: 40 };

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

/** A histogram in bins of equal width, each named by its least value. */
function bins(histogram: ReadonlyMap<number, number>): Bin[] {
  const values = [...histogram.keys()].sort((a, b) => a - b);
  const total = [...histogram.values()].reduce((sum, count) => sum + count, 0);
  const wanted = Math.min(BINS.most, Math.max(BINS.fewest, Math.sqrt(total)));
  // Games of whole rounds have lengths that share a step. Bins of another width would look jagged.
  const step = values.reduce((divisor, value) => gcd(divisor, value - values[0]), 0) || 1;
  const width = step * Math.ceil((((values.at(-1) ?? 0) - values[0]) / step + 1) / wanted);
  const counts = new Map<number, number>();
  for (const value of values) {
    const bin = value - ((value - values[0]) % width);
    counts.set(bin, (counts.get(bin) ?? 0) + (histogram.get(value) ?? 0));
  }
  return [...counts].map(([value, count]) => ({ value, count }));
}

function measuresOf(info: GameInfo, tally: Tally): Flow["measures"] {
  return namesOf(tally, "measure").map((name) => ({
    name,
    mean: average(sumsOf(tally, "measure", name)),
    seats: info.seatNames.flatMap((_, seat) => {
      const sums = sumsOf(tally, "seatMeasure", `${seat} ${name}`);
      return sums ? [{ seat, mean: average(sums) }] : [];
    }),
  }));
}

function flowOf(info: GameInfo, run: Run, rivals: boolean): Flow {
  const { tally } = run;
  const changes = average(sumsOf(tally, "leadChanges"));
  return {
    ...basisOf(run),
    moves: average(sumsOf(tally, "moves")),
    branching: average(sumsOf(tally, "branching")),
    realChoices: share(sumsOf(tally, "realChoices")),
    won: share(sumsOf(tally, "won")),
    ...(rivals && { tied: share(sumsOf(tally, "tied")), leadChanges: { ...changes, low: Math.max(0, changes.low) } }),
    leaderWins: (rivals ? namesOf(tally, "leaderWins") : []).map((tenth) => ({
      elapsed: Number(tenth) / 10,
      winRate: share(sumsOf(tally, "leaderWins", tenth)),
    })),
    lengths: bins(tally.histograms.moves),
    scores: bins(tally.histograms.scores),
    measures: measuresOf(info, tally),
  };
}

function coverageOf(game: Game, { runs, records }: Evidence): Coverage {
  const covering = runs.filter(({ tally }) => tally.histograms.coverage.size > 0);
  // A rare fault may show only in the games that were not followed. What its record reaches did run.
  const rare = [...(records?.values() ?? [])].map((record) => game.resume(record, { seed: 0 }).state.coverage());
  const played = covering.reduce((sum, { tally }) => sum + tally.games, 0);
  const points = game.engine.info.coverage.map(({ span, what }, point) => {
    const seen = covering.reduce((sum, { tally }) => sum + (tally.histograms.coverage.get(point) ?? 0), 0);
    const games = seen || Number(rare.some((reached) => reached[point] > 0));
    return {
      file: span.file,
      line: span.line,
      what: what.replace(/^this (if|else if|else)$/, 'an "$1"'),
      games,
      rate: frequency(games, played),
    };
  });
  const bots = [...new Set(covering.flatMap((run) => run.bots))];
  return { bots, games: played, points: played > 0 ? points : [] };
}

const KIND_ORDER = ["error", "stuck", "endless", "too long"];

/** Each fault, as it showed in the first run that met it. */
export function faultsOf(runs: readonly Run[]): { key: string; fault: Breakage; run: Run }[] {
  const found = new Map<string, { key: string; fault: Breakage; run: Run }>();
  for (const run of runs) {
    for (const [key, fault] of run.tally.faults) if (!found.has(key)) found.set(key, { key, fault, run });
  }
  const order = (fault: Breakage) => KIND_ORDER.indexOf(faultKind(fault));
  return [...found.values()].sort(
    (a, b) => order(a.fault) - order(b.fault) || b.fault.count - a.fault.count || (a.key < b.key ? -1 : 1),
  );
}

function problemsOf(game: Game, { runs, records }: Evidence): Problem[] {
  // A shrunk game may name another player or card than the game that it came from.
  const shown = (record?: GameRecord) => record && game.resume(record, { seed: 0 }).problem;
  return faultsOf(runs).map(({ key, fault, run }) => ({
    ...basisOf(run),
    games: run.tally.games,
    kind: faultKind(fault),
    diagnostic: shown(records?.get(key)) ?? fault.diagnostic,
    count: fault.count,
    rate: frequency(fault.count, run.tally.games),
    ...(records?.has(key) && { record: records.get(key) }),
  }));
}

function analyse(game: Game, evidence: Evidence) {
  const { info } = game.engine;
  const { runs, notes = [], learners, cards, solution, loops } = evidence;
  const rivals = hasRivals(runs);
  const watched = watchedRuns(runs);
  const random = randomRun(runs);
  const judged = runs.filter((run) => run.role !== "rung" && !run.repeats && isTelling(run));
  const able = watched.findLast(({ bots }) => !allRandom(bots) && !bots.includes("random"));
  const rungs = runs.filter((run) => run.role === "rung");
  return {
    fairness: [
      ...(rivals ? judged.map((run) => judgeFairness(info, run)) : []),
      ...(solution ? [bestPlayFairness(info, solution)] : []),
    ],
    skill: rungs.map((run) => judgeRung(info, run, (random ?? run).tally)),
    flow: watched.map((run) => flowOf(info, run, rivals)),
    choices: [random && judgeMoves(info, random, rivals), ...(rivals ? watched.map(judgeCards) : [])].filter(
      (table) => table !== undefined,
    ),
    shunned: random && able ? findShunned(random, able) : [],
    ...(able && { habits: listHabits(able) }),
    coverage: coverageOf(game, evidence),
    notes,
    ...(learners && { learners }),
    ...(cards && { cards }),
    ...(solution && { solution }),
    ...(loops && { loops }),
  };
}

export function buildReport(game: Game, evidence: Evidence): Report {
  const { info } = game.engine;
  const { seed, runs, stopped } = evidence;
  const [{ tally, bots, gamesPerSecond = 0 }] = runs;
  const basic: Report = {
    format: REPORT_FORMAT,
    game: game.name,
    title: game.title,
    players: game.players,
    options: game.options,
    lowestWins: info.lowestWins,
    ...(info.teams.length > 0 && { teams: info.teams }),
    seed,
    games: tally.games,
    finished: tally.finished,
    unfinished: tally.unfinished,
    failed: tally.failed,
    seats: info.seatNames.map((name, seat) => ({
      name,
      winRate: share(sumsOf(tally, "seatWins", seat)),
      won: share(sumsOf(tally, "seatWon", seat)),
      score: average(sumsOf(tally, "seatScore", seat)),
    })),
    bots: [...new Set(bots)].map((name) => ({
      name,
      winRate: share(sumsOf(tally, "botWins", name)),
      won: share(sumsOf(tally, "botWon", name)),
      score: average(sumsOf(tally, "botScore", name)),
    })),
    moves: average(sumsOf(tally, "moves")),
    branching: average(sumsOf(tally, "branching")),
    gamesPerSecond,
    blindMoves: runs.reduce((sum, run) => sum + run.tally.blindMoves, 0),
    ...(stopped && { stopped }),
    problems: problemsOf(game, evidence),
  };
  if (!evidence.full) {
    const flow = info.alwaysMeasured ? watchedRuns(runs).map((run) => flowOf(info, run, hasRivals(runs))) : [];
    return flow.length > 0 ? { ...basic, flow } : basic;
  }
  const analysis = analyse(game, evidence);
  const ofFormat = formatVerdict(game.engine, runs);
  const findings = bySeverity([...(ofFormat?.findings ?? []), ...listFindings(info, runs, basic, analysis)]);
  return { ...basic, findings, ...analysis, ...ofFormat?.figures };
}
