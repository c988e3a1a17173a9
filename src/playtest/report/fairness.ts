/** Is it fair? */
import type { GameInfo } from "../../core/engine.js";
import { sidesOf } from "../../core/sides.js";
import type { Players } from "../balance/types.js";
import { unlikeSeats } from "../seat-settings.js";
import { allRandom, LEARNED } from "../seating.js";
import { average, cautious, excludes, gamesNeeded, interval, mean, share, within } from "../statistics.js";
import { sumsOf, type Tally } from "../tally.js";
import { type Found, found, needing } from "./finding.js";
import { basisOf, type Run } from "./run.js";
import type { Fairness } from "./types.js";
import { allowingForSettings } from "./unlike-seats.js";
import { basisText, figure, percent, strengthText } from "./words.js";

/** The chance of calling a fair game biased, for one line-up. A report judges two, and so stays under 5%. */
const BIAS_LEVEL = 0.02;
/** Win rates surely within this of even are fair; within `NEGLIGIBLE`, even if they surely differ. */
const FAIR_MARGIN = 0.02;
const NEGLIGIBLE = 0.01;
/** The share of wins in fewer games is not worth telling. */
const FEWEST_GAMES = 10;

/** `rotated` are the options that the games of the run gave to each seat in turn. */
export function judgeFairness(info: GameInfo, run: Run, rotated?: readonly string[]): Fairness {
  const { tally, parts = [] } = run;
  const sides = sidesOf(info).map(({ name }, side) => ({
    name,
    winRate: share(sumsOf(tally, "sideWins", side)),
    score: average(sumsOf(tally, "sideScore", side)),
  }));
  const won = mean(sumsOf(tally, "won")).value;
  const figures = { ...basisOf(run), sides, even: won / sides.length, ...unlikeSeats(info, rotated) };
  // In a game that is seldom won, what counts is who gets the wins that there are.
  const margin = FAIR_MARGIN * (won || 1);
  // With two sides, one's edge is the other's handicap: there is one question, not two.
  const level = BIAS_LEVEL / (sides.length === 2 ? 1 : sides.length);
  const edgeIn = (games: Tally, side: number) => cautious(mean(sumsOf(games, "sideEdge", side)));
  const edges = sides.map((_, side) => edgeIn(tally, side));
  const bounds = edges.map((edge) => interval(edge, level));
  // A bot may by chance have learned one seat better than another, so an edge must be plain, and show in every training.
  const inEvery = (side: number) =>
    parts.every(
      (part) =>
        Math.abs(edges[side].value) > margin && edgeIn(part, side).value * Math.sign(edges[side].value) > margin / 2,
    );
  const clear = bounds.filter(
    (edge, side) => excludes(edge, 0) && !within(edge, NEGLIGIBLE * (won || 1)) && inEvery(side),
  );
  if (clear.length > 0) {
    const [furthest] = clear.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value) || b.value - a.value);
    return { ...figures, verdict: "biased", outlier: bounds.indexOf(furthest) };
  }
  const disputed = parts.some((part) =>
    sides.some((_, side) => {
      const { low, high } = interval(edgeIn(part, side), level);
      return low > margin || high < -margin;
    }),
  );
  if (!disputed && bounds.every((edge) => within(edge, margin))) return { ...figures, verdict: "fair" };
  const needed = edges.map((edge) => gamesNeeded({ ...edge, value: 0 }, tally.games, margin, level));
  return { ...figures, verdict: "unknown", gamesNeeded: Math.max(...needed), ...(disputed && { disputed }) };
}

function winsText(each: Fairness): string {
  const [side] =
    each.outlier === undefined
      ? each.sides.toSorted((a, b) => b.winRate.value - a.winRate.value)
      : [each.sides[each.outlier]];
  const never = each.sides.filter(({ winRate }) => winRate.value === 0 && each.verdict === "biased");
  const none = never.length > 0 ? ` ${never.map(({ name }) => name).join(" and ")} never won.` : "";
  return `${side.name} wins ${figure(side.winRate, "share")} of ${basisText(each)}; an even share is ${percent(each.even)}.${none}`;
}

export interface Judges {
  /** Those of the line-up "learned". */
  readonly players?: Players;
  /** Some bot has proved better than random, so random play is not how the game is played. */
  readonly skillMatters?: boolean;
}

/** The verdict is that of the bots that can play. Random play decides only where nothing has done better. */
export function fairnessFindings(
  info: GameInfo,
  all: readonly Fairness[],
  { players, skillMatters = players?.learned }: Judges,
): Found[] {
  if (all.length === 0) return [];
  const trusted = all.filter(({ bots }) => bots[0] !== LEARNED || players?.learned !== false);
  const judges = skillMatters ? trusted.filter(({ bots }) => !allRandom(bots)) : trusted;
  const who = players && all.some(({ bots }) => bots[0] === LEARNED) ? strengthText(players) : "";
  const aside = all.filter((each) => !judges.includes(each) && allRandom(each.bots) && each.verdict === "biased");
  const rest = [who, ...aside.map((each) => `For players who choose at random: ${winsText(each)}`)].join(" ");
  const biased = judges.filter(({ verdict }) => verdict === "biased");
  if (biased.length > 0) {
    const lead = biased[0].sides[biased[0].outlier ?? 0];
    const way = lead.winRate.value > biased[0].even ? "an advantage" : "a disadvantage";
    const finding = found("warning", `${lead.name} has ${way}`, `${biased.map(winsText).join(" ")} ${who}`);
    return [allowingForSettings(info, finding, biased[0])];
  }
  const fair = judges.filter(({ verdict }) => verdict === "fair").map(basisText);
  const open = judges.findLast(({ verdict }) => verdict === "unknown");
  if (fair.length > 0 && !open?.disputed) {
    const detail = `Every side wins within ${FAIR_MARGIN * 100} in 100 of an even share, in ${fair.join(", and in ")}. ${rest}`;
    return [allowingForSettings(info, found("good", "The seats are fair", detail), all[0])];
  }
  const why =
    !open || open.games < FEWEST_GAMES
      ? "No bot that plays it well has played enough games."
      : `${winsText(open)} ${open.disputed ? "Bots that were trained apart disagree." : needing(open.gamesNeeded)}`;
  return [allowingForSettings(info, found("unknown", "Is it fair? Cannot tell yet", `${why} ${rest}`), all[0])];
}
