/** An outline for a terminal. */

import { formatDiagnostic, printable } from "../../core/diagnostic.js";
import { counted } from "../../core/text.js";
import { deadPoints } from "../report/findings.js";
import type { Finding } from "../report/types.js";
import { basisText, figure } from "../report/words.js";
import {
  type Block,
  type Cell,
  ends,
  MOST_FINDINGS,
  OTHER_FINDINGS,
  type Outline,
  type TableBlock,
} from "./outline.js";

export type Paint = Readonly<Record<"bold" | "dim" | "red" | "yellow" | "cyan" | "green", (text: string) => string>>;

export interface TextStyle {
  readonly width?: number;
  readonly paint?: Paint;
  /** The command to run next about a finding. */
  readonly advice?: (finding: Finding) => string | undefined;
}

const PLAIN: Paint = { bold: String, dim: String, red: String, yellow: String, cyan: String, green: String };
const ROWS_EACH_END = 3;
const LONGEST_BAR = 40;

export const SEVERITY_LABELS: Readonly<Record<Finding["severity"], string>> = {
  error: "Broken",
  warning: "Check",
  unknown: "Unclear",
  note: "Note",
  good: "Good",
};

const COLOURS = { error: "red", warning: "yellow", unknown: "cyan", note: "dim", good: "green" } as const;

function oneLine(words: string): string {
  return printable(words).replaceAll("\n", " ");
}

function wrap(words: string, width: number, indent: string): string[] {
  const lines: string[] = [];
  for (const word of oneLine(words).split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}

function cellText(cell: Cell): string {
  return typeof cell === "string" ? oneLine(cell) : figure(cell.estimate, cell.unit);
}

function table({ head, rows, ranked }: TableBlock, paint: Paint): string[] {
  const shown = ranked ? ends(rows, ROWS_EACH_END) : rows;
  const cells = [head, ...shown].map((row) => row?.map(cellText));
  const widths = head.map((_, column) => cells.reduce((most, row) => Math.max(most, row?.[column].length ?? 0), 0));
  const gap = paint.dim(`  ... ${rows.length - 2 * ROWS_EACH_END} more, which --html and --json list`);
  const lines = cells.map((row) =>
    row ? `  ${row.map((each, at) => each.padEnd(widths[at])).join("  ")}`.trimEnd() : gap,
  );
  return [paint.dim(lines[0]), ...lines.slice(1)];
}

function blockLines(block: Block, width: number, paint: Paint): string[] {
  switch (block.kind) {
    case "text":
    case "subheading":
      return wrap(block.text, width, "  ");
    case "table":
      return table(block, paint);
    case "charts":
      return [];
    case "bars": {
      const rows = block.rows.filter(({ value }) => Number.isFinite(value));
      const [least, most] = [
        Math.min(0, ...rows.map(({ value }) => value)),
        Math.max(0, ...rows.map(({ value }) => value)),
      ];
      const column = (value: number) => Math.round((LONGEST_BAR * (value - least)) / (most - least || 1));
      const named = Math.max(...rows.map(({ name }) => name.length));
      return rows.map(({ name, value }) => {
        const below = "#".repeat(Math.max(0, column(0) - column(value))).padStart(column(0));
        return `  ${oneLine(name).padEnd(named)}  ${below}|${"#".repeat(Math.max(0, column(value) - column(0)))}`;
      });
    }
    case "diagnostic":
      return formatDiagnostic(block.diagnostic)
        .split("\n")
        .map((line) => `    ${line}`);
    case "record": {
      const length = `A record of ${counted(block.record.moves.length, "move")} shows it`;
      return [oneLine(block.file ? `    ${length}: cardwright replay ${block.file} --log` : `    ${length}.`)];
    }
    case "coverage": {
      const { points } = block.coverage;
      const dead = deadPoints(block.coverage);
      const ran = `${points.length - dead.length} of ${counted(points.length, "part")} ran in ${basisText(block.coverage)}.`;
      const never = dead.map(({ file, line, what }) => oneLine(`    ${file}:${line}  never ran: ${what}`));
      return [...wrap(ran, width, "  "), ...never];
    }
  }
}

export function renderText(outline: Outline, { width = 100, paint = PLAIN, advice }: TextStyle = {}): string {
  const lines = [paint.bold(oneLine(outline.title)), ...outline.summary.flatMap((line) => wrap(line, width, ""))];
  const list = (title: string, findings: readonly Finding[]) => {
    if (findings.length > 0) lines.push("", paint.bold(title));
    for (const finding of findings) {
      const { severity, headline, detail } = finding;
      const [indent, next] = [" ".repeat(11), advice?.(finding)];
      lines.push(`  ${paint[COLOURS[severity]](SEVERITY_LABELS[severity].padEnd(8))} ${paint.bold(oneLine(headline))}`);
      lines.push(...wrap(detail, width, indent), ...(next ? [indent + paint.dim(oneLine(next))] : []));
    }
  };
  list("Findings", outline.findings.slice(0, MOST_FINDINGS));
  for (const { title, blocks } of outline.sections) {
    const drawn = blocks.filter((block) => block.kind !== "charts" && !(block.kind === "table" && block.aside));
    if (drawn.length > 0) lines.push("", paint.bold(oneLine(title)));
    for (const [at, block] of drawn.entries()) {
      if (at > 0 && (block.kind === "subheading" || drawn[at - 1].kind === "table")) lines.push("");
      for (const line of blockLines(block, width, paint)) lines.push(line);
    }
  }
  list(OTHER_FINDINGS, outline.findings.slice(MOST_FINDINGS));
  return `${lines.join("\n")}\n`;
}
