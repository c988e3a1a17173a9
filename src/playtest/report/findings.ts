/** What the figures mean, in plain words. */

import type { GameInfo } from "../../core/engine.js";
import { counted, grouped } from "../../core/text.js";
import { cardFindings, playerFindings } from "../balance/findings.js";
import { loopFinding } from "../loops.js";
import { allRandom, LEARNED } from "../seating.js";
import { bestPlayFinding } from "./best-play.js";
import { fairnessFindings } from "./fairness.js";
import { type Found, found, needing, unfinishedFinding } from "./finding.js";
import { isTelling, type Run } from "./run.js";
import type { Analysis, Choice, Choices, Coverage, Finding, Flow, Problem, Report, Rung } from "./types.js";
import { basisText, figure, percent, someOf } from "./words.js";

type Figures = Omit<Analysis, "findings">;

/** A leader this early who wins this often has run away with the game. */
const EARLY = 0.3;
const RUNAWAY = 0.85;
const MANY_TIES = 0.2;
const FEW_CHOICES = 0.25;
const FEWEST_GAMES = 30;

export const PROBLEM_TITLES: Readonly<Record<Problem["kind"], string>> = {
  error: "The rules hit an error",
  stuck: "The game gets stuck",
  endless: "The rules loop for ever",
  "too long": "Some games do not end",
};

function broken({ kind, diagnostic, count, games, bots, rate }: Problem): Found {
  const line = diagnostic.span ? ` at line ${diagnostic.span.line} of ${diagnostic.span.file}` : "";
  const title = kind === "too long" && count === games ? "No game ends" : PROBLEM_TITLES[kind];
  const often = `${grouped(count)} of ${basisText({ games, bots })}: ${figure(rate, "share")}.`;
  const severity = kind === "too long" && count < games ? "warning" : "error";
  return found(severity, `${title}${kind === "too long" ? "" : line}`, `${diagnostic.message} In ${often}`);
}

function fairness(info: GameInfo, { fairness: all, solution, learners, skill: rungs }: Figures): Found[] {
  if (solution) return [bestPlayFinding(info, solution)];
  const skillMatters =
    learners?.learned || rungs.some(({ against, verdict }) => against === "random" && verdict === "better");
  const abler = rungs.find(({ against, verdict }) => against === LEARNED && verdict === "better");
  const caveat = abler ? ` ${abler.bot} beats them, so stronger players may fare otherwise.` : "";
  return fairnessFindings(info, all, { players: learners, skillMatters }).map((finding) => ({
    ...finding,
    detail: finding.detail + caveat,
  }));
}

function rungText({ bot, against, games, winRate, even, score, scoreAgainst }: Rung): string {
  const wins = `wins ${figure(winRate, "share")} of ${counted(games, "game")}, where ${against} would win ${percent(even)}`;
  const scores = `scores ${figure(score)} to ${against}'s ${figure(scoreAgainst)}`;
  // A game may be played for its score alone, or have none.
  if (winRate.value === even && (even === 0 || even === 1)) return `In ${counted(games, "game")}, ${bot} ${scores}.`;
  const scoreless = [score, scoreAgainst].every(({ low, high }) => low === 0 && high === 0);
  return scoreless ? `${bot} ${wins}.` : `${bot} ${wins}, and ${scores}.`;
}

function skill(rungs: readonly Rung[]): Found[] {
  const overRandom = rungs.filter(({ against }) => against === "random");
  const better = overRandom.filter(({ verdict }) => verdict === "better");
  const [best] = better.toSorted((a, b) => b.winRate.low - a.winRate.low);
  if (best) {
    const flat = rungs.filter(
      ({ against, verdict }) => verdict === "alike" && better.some(({ bot }) => bot === against),
    );
    const shallow = flat.map((rung) => found("note", "Thinking ahead adds little", rungText(rung)));
    return [found("good", "Skill matters", rungText(best)), ...shallow];
  }
  const top = overRandom.findLast(({ bot }) => bot.startsWith("search")) ?? overRandom.at(-1);
  if (!top) return [];
  if (top.verdict !== "unknown") return [found("warning", "Skill does not seem to matter", rungText(top))];
  const sofar = top.games > 0 ? rungText(top) : `${top.bot} finished no game in the time.`;
  return [found("unknown", "Does skill matter? Cannot tell yet", `${sofar} ${needing(top.gamesNeeded)}`)];
}

function flow(all: readonly Flow[]): Found[] {
  // The ablest bots are the most like people, once they have played enough.
  const chosen = all.findLast(({ games }) => games >= FEWEST_GAMES) ?? all[0];
  if (!chosen) return [];
  const { moves, realChoices, leadChanges, leaderWins, tied, won } = chosen;
  const basis = `In ${basisText(chosen)}`;
  const findings: Found[] = [];
  const real = `${figure(realChoices, "share")} of moves were a real choice`;
  if (!(realChoices.value > 0)) findings.push(found("warning", "Players have no choices", `${basis}, none had one.`));
  else if (realChoices.high < FEW_CHOICES)
    findings.push(found("warning", "Most moves are forced", `${basis}, ${real}.`));
  if (tied && tied.low > MANY_TIES) {
    findings.push(found("warning", "Ties are common", `${basis}, ${figure(tied, "share")} ended in a shared win.`));
  }
  if (won.high < 0.05) findings.push(found("note", "It is seldom won", `${basis}, ${figure(won, "share")} were won.`));
  const early = leaderWins.find(
    ({ elapsed, winRate }) => elapsed === EARLY && winRate.high - winRate.low < 0.5,
  )?.winRate;
  const kept = early && `the leader after ${percent(EARLY)} of the game went on to win ${figure(early, "share")}`;
  if (early && early.low > RUNAWAY)
    findings.push(found("warning", "An early leader is seldom caught", `${basis}, ${kept}.`));
  const parts = [
    `a game took ${figure(moves)} moves`,
    realChoices.value > 0 && real,
    leadChanges && leadChanges.value > 0 && `the lead changed hands ${figure(leadChanges)} times`,
    early && early.low <= RUNAWAY && kept,
  ];
  const aimless = !allRandom(chosen.bots) || !(realChoices.value > 0) ? "" : " at random";
  const headline = `A game${aimless} lasts about ${counted(Math.round(moves.value), "move")}`;
  return [...findings, found("note", headline, `${basis}, ${parts.filter(Boolean).join("; ")}.`)];
}

function effectText({ effect }: Choice, { outcome }: Choices): string {
  return outcome === "wins" ? `${figure(effect, "points")} wins in a hundred` : `${figure(effect, "change")} in score`;
}

function standingOut(table: Choices, way: "strong" | "weak", rows: readonly Choice[]): Found[] {
  if (rows.length === 0) return [];
  const [first] = rows;
  const who = `"${first.name}"${rows.length > 1 ? ` and ${rows.length - 1} more` : ""}`;
  const list = someOf(rows.map((row) => `"${row.name}" ${effectText(row, table)}`));
  const basis = `From ${basisText(table)}, allowing for the ${table.rows.length} ${table.of} looked at.`;
  if (table.evidence === "correlation") {
    const headline = `${way === "strong" ? "Winners" : "Losers"} tend to have ${who}`;
    return [found("note", headline, `Against an even share: ${list}. This is only a correlation. ${basis}`)];
  }
  const caveat = "That is how it goes when everybody chooses at random, and good players may find otherwise.";
  return [
    found(
      "note",
      `${who} ${rows.length > 1 ? "do" : "does"} ${way === "strong" ? "well" : "badly"} in random play`,
      `Against another legal move: ${list}. ${caveat} ${basis}`,
    ),
  ];
}

/** What trained bots found takes the place of what random play and mere correlation suggest. */
function choices({ choices: tables, shunned, learners }: Figures): Found[] {
  const findings: Found[] = [];
  const told = new Set<string>();
  for (const table of learners ? [] : tables) {
    const fresh = table.rows.filter(({ name, standsOut }) => standsOut && !told.has(name));
    // A move's card needs no second mention as a correlation.
    for (const { name } of fresh) told.add(table.of === "moves" ? name.slice(name.indexOf(" ") + 1) : name);
    const [strong, weak] = ["strong", "weak"].map((way) => fresh.filter(({ standsOut }) => standsOut === way));
    findings.push(...standingOut(table, "strong", strong), ...standingOut(table, "weak", weak.reverse()));
  }
  if (shunned.length === 0) return findings;
  const least = shunned.toSorted((a, b) => a.taken.high - b.taken.high);
  const list = someOf(least.map(({ name, taken }) => `"${name}" ${figure(taken, "share")}`));
  const detail = `How often each was chosen when it could be, in ${basisText(least[0])}: ${list}.`;
  return [
    ...findings,
    found(
      "note",
      `The bots almost never choose ${least.length > 1 ? `${least.length} of the moves` : `"${least[0].name}"`}`,
      detail,
    ),
  ];
}

/** The parts that never ran, in the order of their files and lines. */
export function deadPoints({ points }: Coverage): Coverage["points"] {
  return points
    .filter(({ games }) => games === 0)
    .sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line);
}

function coverage(all: Coverage): Found[] {
  const dead = deadPoints(all);
  if (all.points.length === 0) return [];
  if (dead.length === 0) return [found("good", "Every rule ran", `Each was reached in ${basisText(all)}.`)];
  const list = someOf(dead.map(({ what, file, line }) => `${what} (${file}:${line})`));
  const bound = `At most ${percent(Math.max(0.001, dead[0].rate.high))} of such games would reach one.`;
  const detail = `Not in ${basisText(all)}: ${list}. ${bound} Other options or player counts may need them.`;
  return [
    found(all.games >= 100 ? "warning" : "unknown", `${counted(dead.length, "part")} of the rules never ran`, detail),
  ];
}

export function listFindings(
  info: GameInfo,
  runs: readonly Run[],
  { problems, blindMoves }: Report,
  figures: Figures,
): Finding[] {
  const { learners, cards, loops = [] } = figures;
  const blind = `${counted(blindMoves, "move")} of thinking bots were random: no deal was found that fit what they had seen.`;
  const unjudged = runs[0].tally.finished > 0 && !runs.some((run) => run.role !== "rung" && isTelling(run));
  const byTopic: Partial<Record<Finding["topic"], Found[]>> = {
    broken: [...problems.map(broken), ...(unjudged ? [unfinishedFinding(runs[0])] : [])],
    loops: loops.map(loopFinding),
    cards: learners && cards ? cardFindings(cards, learners) : [],
    fairness: fairness(info, figures),
    skill: [
      ...(unjudged ? [] : skill(figures.skill)),
      ...(learners ? playerFindings(learners) : []),
      ...(blindMoves > 0 ? [found("note", "Bots sometimes played blind", blind)] : []),
    ],
    coverage: coverage(figures.coverage),
    flow: flow(figures.flow),
    choices: choices(figures),
  };
  const topics = Object.keys(byTopic) as Finding["topic"][];
  return topics.flatMap((topic) => (byTopic[topic] ?? []).map((finding) => ({ ...finding, topic })));
}
