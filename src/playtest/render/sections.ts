/** Lays a report out. */
import { counted, grouped } from "../../core/text.js";
import { PROBLEM_TITLES } from "../report/findings.js";
import type { Choices, Fairness, Flow, Habits, Problem, Report, Rung, Standing, Verdict } from "../report/types.js";
import { unlikeText } from "../report/unlike-seats.js";
import { basisText, figure, percent } from "../report/words.js";
import type { Stop } from "../schedule.js";
import { describeBots } from "../seating.js";
import { cardBlocks, playerBlocks } from "./cards.js";
import {
  type Block,
  type Captioned,
  type Cell,
  cell,
  ends,
  type Outline,
  type Section,
  type TableBlock,
  text,
} from "./outline.js";
import { valueBlocks } from "./solution.js";

export const STOP_TEXT: Readonly<Record<Stop, string>> = {
  interrupted: "Stopped early: these are the results so far.",
  time: "That is as many as time allowed.",
  endless: "Given up, because no game came to an end.",
};

/** Winners in a game that is won, on average. */
const WINNERS_TOGETHER = 1.25;
const PLOTTED_EACH_END = 6;
const LEAST_RANGE_OF_RATES = 0.1;

export function verdictText({ verdict, gamesNeeded = 0 }: Verdict<string>): string {
  return verdict === "unknown" ? `cannot tell yet (needs about ${grouped(gamesNeeded)} games)` : verdict;
}

function subheading(words: string): Block {
  return { kind: "subheading", text: words };
}

function standings(first: string, rows: readonly Standing[], whole = false): Block {
  const cells = rows.map(({ name, winRate, won, score }) => [name, cell(whole ? won : winRate, "share"), cell(score)]);
  return { kind: "table", head: [first, "Wins", "Score"], rows: cells };
}

/** In a game of teams, or one that is mostly won together, a shared win is no tie. */
function winsTogether({ teams, seats }: Report): boolean {
  const total = (read: (seat: Standing) => number) => seats.reduce((sum, seat) => sum + read(seat), 0);
  return (
    teams !== undefined ||
    total(({ won }) => won?.value ?? 0) > WINNERS_TOGETHER * total(({ winRate }) => winRate.value)
  );
}

function summary(report: Report): string[] {
  const { players, options, seed, games, finished, unfinished, failed, gamesPerSecond, stopped } = report;
  const settings = Object.entries(options).map(([name, value]) => `${name} = ${value}`);
  const played = basisText({ games, bots: report.bots.map(({ name }) => name) });
  const speed = gamesPerSecond >= 10 ? grouped(gamesPerSecond) : gamesPerSecond.toPrecision(2);
  const outcomes = `${grouped(finished)} finished, ${grouped(unfinished)} unfinished, ${grouped(failed)} failed`;
  return [
    [counted(players, "player"), ...settings, ...(seed === null ? [] : [`seed ${seed}`])].join(", "),
    `${played}: ${outcomes}${gamesPerSecond > 0 ? `; ${speed} games a second` : ""}.`,
    ...(stopped ? [STOP_TEXT[stopped]] : []),
  ];
}

function results(report: Report): Block[] {
  const { seats, bots, moves, branching, finished, lowestWins, blindMoves, findings } = report;
  if (finished === 0) return [text("No game finished, so there are no wins or scores.")];
  const rotated = report.seed === null ? "" : " The bots take turns in each seat, on the same deals.";
  const whole = winsTogether(report);
  return [
    standings("Seat", seats, whole),
    ...(bots.length > 1 ? [standings(report.seed === null ? "Player" : "Bot", bots, whole)] : []),
    text(`A game has ${figure(moves)} moves, with ${figure(branching)} legal moves at each.`),
    text(
      `Brackets hold 95% intervals. A shared win counts ${whole ? "whole for each winner" : "as a fraction"}.${lowestWins ? " Low scores are good." : ""}${bots.length > 1 ? rotated : ""}`,
    ),
    ...(blindMoves > 0 && !findings ? [text(`Bots made ${counted(blindMoves, "move")} blind, at random.`)] : []),
  ];
}

export function fairnessBlocks(all: readonly Fairness[]): Block[] {
  const charts = all.map((each) => ({
    shape: "intervals" as const,
    caption: `Wins in ${basisText(each)}. The line is an even share.`,
    points: each.sides.map(({ name, winRate }, side) => ({ name, estimate: winRate, marked: side === each.outlier })),
    line: each.even,
    unit: "share" as const,
  }));
  const tables = all.flatMap((each) => [
    subheading(`${basisText(each)}: ${verdictText(each)}`),
    standings("Side", each.sides),
  ]);
  const unlike = all[0]?.unlike;
  const caveat = unlike ? [text(`These are not figures for the seats alone, since ${unlikeText(unlike)}.`)] : [];
  return all.length > 0 ? [...caveat, { kind: "charts", charts }, ...tables] : [];
}

function skill(rungs: readonly Rung[]): Block[] {
  if (rungs.length === 0) return [];
  const name = ({ bot, against }: Rung) => `${bot} v ${against}`;
  const points = rungs.map((rung) => ({ name: name(rung), estimate: rung.winRate }));
  const caption = `Wins of the first bot. The line, at ${percent(rungs[0].even)}, is what it would win if skill did not matter.`;
  const rows = rungs.map((rung) => [
    name(rung),
    grouped(rung.games),
    cell(rung.winRate, "share"),
    cell(rung.score),
    cell(rung.scoreAgainst),
    rung.games > 0 ? verdictText(rung) : "cannot tell yet (no game finished)",
  ]);
  return [
    { kind: "charts", charts: [{ shape: "intervals", caption, points, line: rungs[0].even, unit: "share" }] },
    { kind: "table", head: ["Bots", "Games", "Wins", "Score", "Other's score", "Verdict"], rows },
  ];
}

type LineupRow = readonly [name: string, read: (flow: Flow) => Cell];

/** A figure a row and a line-up a column, without the rows that no line-up has. */
function byLineup(all: readonly Flow[], rows: readonly LineupRow[]): TableBlock {
  const cells = rows.map(([name, read]) => [name, ...all.map(read)]);
  return { kind: "table", head: ["", ...all.map(basisText)], rows: cells.filter((row) => row.slice(1).some(Boolean)) };
}

function flow(all: readonly Flow[]): Block[] {
  if (all.length === 0) return [];
  const leader = (at: number) => (each: Flow) =>
    cell(each.leaderWins.find(({ elapsed }) => elapsed === at)?.winRate, "share");
  const by = ({ bots }: Flow) => `, by ${describeBots(bots)}`;
  const charts: Captioned[] = [
    ...all.map(
      (each): Captioned => ({ shape: "histogram", bins: each.lengths, caption: `Moves in a game${by(each)}` }),
    ),
    ...all.map((each): Captioned => ({ shape: "histogram", bins: each.scores, caption: `Final scores${by(each)}` })),
    ...all.map(
      (each): Captioned => ({
        shape: "course",
        points: each.leaderWins,
        caption: `How often the leader goes on to win${by(each)}`,
      }),
    ),
  ].filter(
    (chart) => (chart.shape === "histogram" ? chart.bins : chart.shape === "course" ? chart.points : []).length > 1,
  );
  const table = byLineup(all, [
    ["Moves in a game", ({ moves }) => cell(moves)],
    ["Legal moves at a move", ({ branching }) => cell(branching)],
    ["Moves that are real choices", ({ realChoices }) => cell(realChoices, "share")],
    ["Changes of lead", ({ leadChanges }) => cell(leadChanges)],
    ["Leader at 30% wins", leader(0.3)],
    ["Leader at half-way wins", leader(0.5)],
    ["Tied", ({ tied }) => cell(tied, "share")],
    ["Won by anybody", ({ won, tied }) => cell(tied && won.value === 1 ? undefined : won, "share")],
  ]);
  return [table, { kind: "charts", charts }];
}

function measuresTitle({ flow: all = [] }: Report): string {
  const ofEntities = all.every((each) => each.measures.every(({ name }) => / (built|lost)$/.test(name)));
  return ofEntities ? "Builds and losses" : "Your measures";
}

function measures({ flow: all = [], seats }: Report): Block[] {
  const names = [...new Set(all.flatMap((each) => each.measures.map(({ name }) => name)))];
  if (names.length === 0) return [];
  const of = (each: Flow, name: string) => each.measures.find((measure) => measure.name === name);
  const overall = byLineup(
    all,
    names.map((name) => [name, (each) => cell(of(each, name)?.mean)]),
  );
  const bySeat = byLineup(
    all,
    names.flatMap((name) =>
      seats.map(
        (standing, seat): LineupRow => [
          `${name}: ${standing.name}`,
          (each) => cell(of(each, name)?.seats.find((own) => own.seat === seat)?.mean),
        ],
      ),
    ),
  );
  const perSeat = seats.length > 1 && bySeat.rows.length > 0 ? [{ ...bySeat, aside: "By seat" }] : [];
  return [text("The mean of each, over the times it was taken."), overall, ...perSeat];
}

function choices(table: Choices): Block[] {
  const { of, rows, outcome } = table;
  const unit = outcome === "wins" ? "points" : "change";
  const effect = outcome === "wins" ? "Wins in 100" : "Score";
  const heading = subheading(`${of === "moves" ? "Moves" : "Cards"}, in ${basisText(table)}: ${verdictText(table)}`);
  if (rows.length === 0) return [heading];
  const about =
    table.evidence === "experiment"
      ? "What a move gains over another legal one when everybody chooses at random. Good players may find otherwise."
      : "How much more than an even share is won by those who played or kept a card more than the others did. This is only a correlation.";
  const points = ends(rows, PLOTTED_EACH_END)
    .filter((row) => row !== null)
    .map(({ name, effect, standsOut }) => ({ name, estimate: effect, marked: standsOut !== undefined }));
  const caption = `${effect}${points.length < rows.length ? `: the best and worst of ${rows.length}` : ""}`;
  // Over many deals everybody has every card, and a column that says so tells nothing.
  const rates = rows.map(({ rate }) => rate.value);
  const telling = of === "moves" || Math.max(...rates) - Math.min(...rates) > LEAST_RANGE_OF_RATES;
  const ifTelling = <Item>(item: Item) => (telling ? [item] : []);
  return [
    heading,
    text(`${about} The intervals are widened to hold for all ${rows.length} at once.`),
    { kind: "charts", charts: [{ shape: "intervals", caption, points, line: 0, unit }] },
    {
      kind: "table",
      ranked: true,
      head: [of === "moves" ? "Move" : "Card", ...ifTelling(of === "moves" ? "Taken" : "Had"), effect, ""],
      rows: rows.map((row) => [
        row.name,
        ...ifTelling(cell(row.rate, "share")),
        cell(row.effect, unit),
        row.standsOut ?? "",
      ]),
    },
  ];
}

function habitBlocks(habits: Habits | undefined): Block[] {
  if (!habits?.rows.length) return [];
  const rows = habits.rows.map(({ name, taken }) => [name, cell(taken, "share")]);
  return [
    text(`How often a move was chosen when it could be, in ${basisText(habits)}.`),
    { kind: "table", ranked: true, head: ["Move", "Chosen"], rows },
  ];
}

export function problemBlocks({ kind, diagnostic, count, games, bots, rate, record, file }: Problem): Block[] {
  return [
    subheading(`${PROBLEM_TITLES[kind]}: ${grouped(count)} of ${basisText({ games, bots })}, ${figure(rate, "share")}`),
    { kind: "diagnostic", diagnostic },
    ...(record ? [{ kind: "record" as const, record, file }] : []),
  ];
}

function notes({ notes: all = [] }: Report): Block[] {
  const rows = all.map(({ from, number, seat, move, text: note }) => [note, seat, `${number}. ${move}`, from]);
  return rows.length > 0 ? [{ kind: "table", head: ["Note", "Seat", "Move", "Game"], rows }] : [];
}

export function outlineReport(report: Report): Outline {
  const { coverage, solution, learners, habits } = report;
  const played = report.fairness?.filter(({ games }) => games > 0) ?? [];
  const sections: Section[] = [
    { id: "broken", title: "What broke?", blocks: report.problems.flatMap(problemBlocks) },
    { id: "results", title: "Results", blocks: results(report) },
    ...(report.section ? [report.section] : []),
    { id: "cards", title: "What is each card worth?", blocks: cardBlocks(report.cards ?? [], report.learners) },
    {
      id: "fairness",
      title: "Is it fair?",
      blocks: [
        ...fairnessBlocks(played),
        ...(solution ? [subheading("With best play"), ...valueBlocks(solution)] : []),
      ],
    },
    { id: "skill", title: "Does skill matter?", blocks: [...playerBlocks(learners), ...skill(report.skill ?? [])] },
    { id: "flow", title: "How does a game go?", blocks: flow(report.flow ?? []) },
    learners
      ? { id: "choices", title: "What do good players choose?", blocks: habitBlocks(habits) }
      : { id: "choices", title: "Which moves and cards stand out?", blocks: (report.choices ?? []).flatMap(choices) },
    { id: "measures", title: measuresTitle(report), blocks: measures(report) },
    { id: "notes", title: "What did the players say?", blocks: notes(report) },
    {
      id: "coverage",
      title: "Which rules ran?",
      blocks: coverage?.points.length ? [{ kind: "coverage", coverage }] : [],
    },
  ];
  return {
    title: report.title,
    summary: summary(report),
    findings: report.findings ?? [],
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}
