/** A playtest's report, as `--json` prints it. */

import type { Diagnostic } from "../../core/diagnostic.js";
import type { GameInfo, OptionInfo, OptionValue } from "../../core/engine.js";
import type { GameRecord } from "../../core/match-types.js";
import type { Value } from "../../solver/solve.js";
import type { CardVerdict, Players } from "../balance/types.js";
import type { Loop } from "../loops.js";
import type { Section } from "../render/outline.js";
import type { Stop } from "../schedule.js";
import type { Estimate } from "../statistics.js";
import type { FaultKind } from "../tally.js";

export const REPORT_FORMAT = "cardwright-report/1";

/** A seat, a team or a bot. A shared win counts as a fraction. */
export interface Standing {
  readonly name: string;
  readonly winRate: Estimate;
  /** For a seat or a bot: how often it was among the winners, so that a team's win counts whole. */
  readonly won?: Estimate;
  readonly score: Estimate;
}

/** Who played the games behind some figures, and how many they finished. */
export interface Basis {
  readonly bots: readonly string[];
  readonly games: number;
}

/** "unknown" is "cannot tell yet", and comes with the games that would tell. */
export interface Verdict<Answer extends string> {
  readonly verdict: Answer | "unknown";
  readonly gamesNeeded?: number;
}

export interface Finding {
  /** In order of weight. */
  readonly severity: "error" | "warning" | "unknown" | "note" | "good";
  readonly topic:
    | "broken"
    | "fairness"
    | "skill"
    | "flow"
    | "choices"
    | "coverage"
    | "hardness"
    | "loops"
    | "cards"
    | "plans"
    | "decks"
    | "price"
    | "tuning";
  readonly headline: string;
  readonly detail: string;
  /** The card that it is about. */
  readonly card?: string;
  /** A game that shows it, and where that was saved. */
  readonly record?: GameRecord;
  readonly file?: string;
}

export interface Fairness extends Basis, Verdict<"fair" | "biased"> {
  /** Teams, and the seats that are in none. */
  readonly sides: readonly Standing[];
  /** The win rate that each would have in a fair game. */
  readonly even: number;
  /** The side that is furthest from it, if the game is biased. */
  readonly outlier?: number;
  /** Bots that were trained apart disagree. */
  readonly disputed?: boolean;
  /** The options in which the seats differed, such as their decks, each by seat. The verdict is then not of seats alone. */
  readonly unlike?: readonly (readonly Pick<OptionInfo, "name" | "value">[])[];
}

/** A step of the ladder: `bot` takes one side against `against`, or in a game without rivals each takes every seat. */
export interface Rung extends Verdict<"better" | "worse" | "alike"> {
  readonly bot: string;
  readonly against: string;
  /** As `--bots` takes it, to play more of these games. */
  readonly lineup: readonly string[];
  readonly games: number;
  readonly winRate: Estimate;
  /** The win rate that it would have if the bots were alike. */
  readonly even: number;
  readonly score: Estimate;
  readonly scoreAgainst: Estimate;
}

export interface Bin {
  readonly value: number;
  readonly count: number;
}

export interface Measure {
  readonly name: string;
  readonly mean: Estimate;
  readonly seats: readonly { readonly seat: number; readonly mean: Estimate }[];
}

/** How games go with one set of bots. */
export interface Flow extends Basis {
  readonly moves: Estimate;
  readonly branching: Estimate;
  /** The share of moves at which there was more than one to choose from. */
  readonly realChoices: Estimate;
  /** The share of games that anybody won. */
  readonly won: Estimate;
  /** These three are for games with rivals. */
  readonly tied?: Estimate;
  readonly leadChanges?: Estimate;
  readonly leaderWins: readonly { readonly elapsed: number; readonly winRate: Estimate }[];
  readonly lengths: readonly Bin[];
  readonly scores: readonly Bin[];
  readonly measures: readonly Measure[];
}

export interface Choice {
  readonly name: string;
  /** A move: how often it was taken when offered. A card: how often a seat had it. */
  readonly rate: Estimate;
  /** The intervals of one table hold all together. */
  readonly effect: Estimate;
  /** Beside others of its kind. */
  readonly standsOut?: "strong" | "weak";
}

export interface Choices extends Basis, Verdict<"balanced" | "unbalanced"> {
  readonly of: "moves" | "cards";
  /** "experiment": the moves were drawn at random, so a difference is caused by them. */
  readonly evidence: "experiment" | "correlation";
  readonly outcome: "wins" | "score";
  /** Best first. */
  readonly rows: readonly Choice[];
}

/** A move that thinking bots all but never take. */
export interface Shunned extends Basis {
  readonly name: string;
  readonly taken: Estimate;
}

export interface CoveredPoint {
  readonly file: string;
  readonly line: number;
  readonly what: string;
  /** The games that reached it. */
  readonly games: number;
  readonly rate: Estimate;
}

export interface Coverage extends Basis {
  readonly points: readonly CoveredPoint[];
}

export interface Problem extends Basis {
  readonly kind: FaultKind;
  readonly diagnostic: Diagnostic;
  /** Out of `games`, which here are all the games played. */
  readonly count: number;
  readonly rate: Estimate;
  readonly record?: GameRecord;
  /** Where the record was saved. */
  readonly file?: string;
}

/** A player's remark on a move. */
export interface Note {
  /** Which game: a file and line, or a table. */
  readonly from: string;
  /** From 1. */
  readonly number: number;
  readonly seat: string;
  readonly move: string;
  readonly text: string;
}

/** How hard secret rules are for bots to work out. Mistakes are those of all seats together, in one game. */
export interface Hardness extends Basis {
  readonly stated: number;
  /** A level from 1 to 5, with the levels at the ends of the interval of `mistakes`. */
  readonly measured: Estimate;
  readonly mistakes: Estimate;
  readonly randomMistakes: Estimate;
  readonly randomGames: number;
}

/** What a full report learns other than by counting games. */
export interface Insights {
  /** The bots that it trained, and their verdicts on the cards. */
  readonly learners?: Players;
  readonly cards?: readonly CardVerdict[];
  /** For a game that is small enough to solve. */
  readonly solution?: Value;
  readonly loops?: readonly Loop[];
}

/** How often the ablest bots make each move when they can. */
export interface Habits extends Basis {
  readonly rows: readonly { readonly name: string; readonly taken: Estimate }[];
}

/** What only a full report has. */
export interface Analysis extends Insights {
  /** The most serious first. */
  readonly findings: readonly Finding[];
  readonly fairness: readonly Fairness[];
  readonly skill: readonly Rung[];
  readonly hardness?: Hardness;
  /** @internal What the game's format adds, laid out. */
  readonly section?: Section;
  readonly flow: readonly Flow[];
  readonly choices: readonly Choices[];
  readonly shunned: readonly Shunned[];
  readonly habits?: Habits;
  readonly coverage: Coverage;
  readonly notes: readonly Note[];
}

export interface Report extends Partial<Analysis> {
  readonly format: typeof REPORT_FORMAT;
  readonly game: string;
  readonly title: string;
  readonly players: number;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly lowestWins: boolean;
  readonly teams?: GameInfo["teams"];
  /** Null for a report on records. */
  readonly seed: number | null;
  readonly games: number;
  readonly finished: number;
  readonly unfinished: number;
  readonly failed: number;
  readonly seats: readonly Standing[];
  readonly bots: readonly Standing[];
  /** Moves in a game. Like the figures above, it is of the finished games. */
  readonly moves: Estimate;
  /** Legal moves at a move. */
  readonly branching: Estimate;
  readonly gamesPerSecond: number;
  /** Moves that a bot made at random, because it found no world that fits what it had seen. */
  readonly blindMoves: number;
  readonly stopped?: Stop;
  readonly problems: readonly Problem[];
}
