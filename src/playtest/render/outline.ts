/** A report as headings, tables and plots, which the terminal and the page each draw in their own way. */
import type { Diagnostic } from "../../core/diagnostic.js";
import type { GameRecord } from "../../core/match-types.js";
import type { Matrix } from "../balance/types.js";
import type { Bin, Coverage, Finding } from "../report/types.js";
import type { Unit } from "../report/words.js";
import type { Estimate } from "../statistics.js";

export type Cell = string | { readonly estimate: Estimate; readonly unit: Unit };

export interface Point {
  readonly name: string;
  readonly estimate: Estimate;
  readonly marked?: boolean;
}

export type Chart =
  /** Estimates with their intervals, one under another, against a line. */
  | { readonly shape: "intervals"; readonly points: readonly Point[]; readonly line: number; readonly unit: Unit }
  /** Estimates against a number, such as cost. Points without names are joined. */
  | {
      readonly shape: "scatter";
      readonly points: readonly (Point & { readonly x: number })[];
      readonly across: string;
      readonly unit: Unit;
      readonly line?: number;
      readonly band?: { readonly low: number; readonly high: number };
    }
  /** Each row against each column, coloured by how far it is from `even`. */
  | { readonly shape: "heat"; readonly matrix: Matrix; readonly even: number; readonly unit: Unit }
  | { readonly shape: "histogram"; readonly bins: readonly Bin[] }
  /** Shares over the course of a game. */
  | { readonly shape: "course"; readonly points: readonly { readonly elapsed: number; readonly winRate: Estimate }[] };

export type Captioned = Chart & { readonly caption: string };

export interface TableBlock {
  readonly kind: "table";
  readonly head: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** It is ranked, so its first and last rows matter most. */
  readonly ranked?: boolean;
  /** It is for look-up: a page folds it under this title, and a terminal leaves it out. */
  readonly aside?: string;
}

export type Block =
  | { readonly kind: "text" | "subheading"; readonly text: string }
  | TableBlock
  | { readonly kind: "charts"; readonly charts: readonly Captioned[] }
  /** A plot for a terminal, which shows no charts. */
  | { readonly kind: "bars"; readonly rows: readonly { readonly name: string; readonly value: number }[] }
  | { readonly kind: "diagnostic"; readonly diagnostic: Diagnostic }
  | { readonly kind: "record"; readonly record: GameRecord; readonly file?: string }
  | { readonly kind: "coverage"; readonly coverage: Coverage };

export interface Section {
  /** The findings of this topic link here. */
  readonly id: string;
  readonly title: string;
  readonly blocks: readonly Block[];
}

export interface Outline {
  /** What kind of report it is, if not a playtest's. */
  readonly kicker?: string;
  readonly title: string;
  readonly summary: readonly string[];
  readonly findings: readonly Finding[];
  readonly sections: readonly Section[];
}

/** A report opens with at most this many findings. The rest come at its end. */
export const MOST_FINDINGS = 5;
export const OTHER_FINDINGS = "Other findings";

export function cell(estimate: Estimate | undefined, unit: Unit = "number"): Cell {
  return estimate ? { estimate, unit } : "";
}

export function text(words: string): Block {
  return { kind: "text", text: words };
}

/** The first and last `each` of a long list, with null for the gap. */
export function ends<Item>(items: readonly Item[], each: number): (Item | null)[] {
  return items.length <= 2 * each + 1 ? [...items] : [...items.slice(0, each), null, ...items.slice(-each)];
}
