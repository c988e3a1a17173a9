/** What a solved game says about its seats. */
import type { GameInfo } from "../../core/engine.js";
import { sidesOf } from "../../core/sides.js";
import { grouped } from "../../core/text.js";
import type { Value } from "../../solver/solve.js";
import { unlikeSeats } from "../seat-settings.js";
import type { Fairness, Finding } from "./types.js";
import { allowingForSettings } from "./unlike-seats.js";
import { percent } from "./words.js";

export const SOLVED = "solved";
/** A side that wins this much more than half of the games that are won has an edge worth telling. */
const NOTABLE = 0.01;
const ROUNDING = 1e-6;

/** The side that best play favours, if any. */
function favouredSide(info: GameInfo, { objective, exploitability, seats }: Value): number | undefined {
  const [first, second] = sidesOf(info).map((side) => side.seats.reduce((sum, seat) => sum + seats[seat].winRate, 0));
  const lead =
    objective === "score" ? seats[sidesOf(info)[0].seats[0]].score * (info.lowestWins ? -1 : 1) : (first - second) / 2;
  const doubt = 2 * exploitability + (objective === "score" ? ROUNDING : NOTABLE * (first + second));
  return Math.abs(lead) <= doubt ? undefined : lead > 0 ? 0 : 1;
}

export function bestPlayFairness(info: GameInfo, value: Value): Fairness {
  const exactly = (figure: number) => ({ value: figure, low: figure, high: figure });
  const sides = sidesOf(info).map(({ name, seats }) => ({
    name,
    winRate: exactly(seats.reduce((sum, seat) => sum + value.seats[seat].winRate, 0)),
    score: exactly(value.seats[seats[0]].score),
  }));
  const outlier = favouredSide(info, value);
  const even = (sides[0].winRate.value + sides[1].winRate.value) / 2;
  return {
    bots: [SOLVED],
    games: 0,
    sides,
    even,
    ...unlikeSeats(info),
    ...(outlier === undefined ? { verdict: "fair" } : { verdict: "biased", outlier }),
  };
}

export function bestPlayFinding(info: GameInfo, value: Value): Finding {
  const { exact, objective, positions } = value;
  const fairness = bestPlayFairness(info, value);
  const { sides: figures, outlier: favoured } = fairness;
  const sides = figures.map(({ name, winRate, score }) => ({
    name,
    wins: winRate.value,
    score: Number(score.value.toFixed(4)),
  }));
  const results = sides.map(({ name, wins, score }) =>
    objective === "score" ? `${name} scores ${score} a game` : `${name} wins ${percent(wins)}`,
  );
  const detail = `When both sides play perfectly, ${results.join(" and ")}. The game was solved${exact ? " exactly" : ""}, through all its ${grouped(positions)} positions.`;
  const verdict = (severity: Finding["severity"], headline: string): Finding => ({
    ...allowingForSettings(info, { severity, headline, detail }, fairness),
    topic: "fairness",
  });
  if (favoured === undefined) return verdict("good", "The seats are fair");
  const { name, wins } = sides[favoured];
  return verdict("warning", `${name} has ${wins > 1 - ROUNDING ? "a forced win" : "an advantage"}`);
}
