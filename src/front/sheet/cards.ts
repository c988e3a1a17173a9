/** Cards from a grid: a row a card, a column an attribute. */
import type { Span } from "../../core/diagnostic.js";
import type { OptionValue } from "../../core/engine.js";
import { grouped, quoted } from "../../core/text.js";
import { LIMITS } from "../../ir/program.js";
import type { CardRule, ColumnLine, Name } from "../cw/ast.js";
import { Fault, fault } from "../cw/messages.js";
import { parseCell } from "../cw/parse/cells.js";
import { type Column, columnsOf, holdsText, itemsInCell, type Meaning, meaningOf, wholeNumber } from "./columns.js";
import { type Cell, columnLetter, filled, type Grid, headerOf, type Row, startOf } from "./grid.js";
import { doubtOfColumn, ruleOfColumn, withCapitals } from "./rule-columns.js";
import { slipsAmong } from "./slips.js";
import type { Uses } from "./uses.js";

export interface SheetCard {
  readonly cells: Map<string, OptionValue>;
  /** Where a number is printed otherwise than the rules read it: "+1". */
  readonly printed: Map<string, string>;
  readonly rules: CardRule[];
  readonly span: Span;
}

export interface Sheet {
  readonly rows: SheetCard[];
  /** The headings and cells that may be names of the rules, for renaming. */
  readonly words: Name[];
  /** By column of numbers: in words, its first cell that holds something else, such as X. */
  readonly nonNumbers: Map<string, string>;
  /** The attributes whose cells are lists. */
  readonly lists: string[];
}

const ERROR_CELL = /^(#(REF!|VALUE!|DIV\/0!|NAME\?|N\/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d)$/;
/** What cards print in place of a number: X, 2X, X+1, *, 1+*, ?, ∞. */
const VARIABLE = /^[-+]?\d*[-+]?([XYZ]{1,3}|[x*?∞])([-+]\d+)?$/;

const TOTAL = /^(grand )?(totals?|sum)( cards)?:?$/i;

function numberIn(cell?: Cell): number {
  return Number(cell?.text.normalize("NFKC")) || 0;
}

/** Whether the last row adds up a column above it, and is headed "Total" or has nothing but numbers. */
function isTotal(rows: readonly Row[], nameAt: number): boolean {
  const last = rows.at(-1)?.cells ?? [];
  const isBare = nameAt >= 0 && !last[nameAt]?.text && last.every(({ text }) => !Number.isNaN(Number(text)));
  if (!isBare && !last.some(({ text }) => TOTAL.test(text))) return false;
  const above = (at: number): number => rows.slice(0, -1).reduce((sum, { cells }) => sum + numberIn(cells[at]), 0);
  return last.some((cell, at) => numberIn(cell) > 0 && numberIn(cell) === above(at));
}

/** A row that looks like a total, but is not one that adds up, may be either. It stays a card, with a warning. */
function doubtfulTotals(rows: readonly Row[]): Fault[] {
  return rows.flatMap(({ number, cells }) => {
    const [word, other] = cells.filter(({ text }) => Number.isNaN(Number(text)));
    const looksSo = word && !other && TOTAL.test(word.text) && cells.some(({ text }) => Number(text) > 0);
    return looksSo ? fault(word.span, "csv-doubtful-total", String(number), quoted(word.text)) : [];
  });
}

/** The headings, and the rows under them. Those that repeat the headings are left out. */
export function tableOf(grid: Grid): { header: Row; rows: Row[] } {
  const header = headerOf(grid.rows);
  const repeats = ({ cells }: Row): boolean =>
    header !== undefined &&
    filled(header) > 1 &&
    header.cells.every(({ text }, at) => text === (cells[at]?.text ?? ""));
  const rows = grid.rows.filter((row) => header && row.number > header.number && !repeats(row));
  if (!header || rows.length === 0) throw fault(startOf(grid.file), "csv-empty");
  return { header, rows };
}

/** The line of the rules that says what was taken for granted. */
export function columnLine({ heading, name }: Column): string {
  return `column ${JSON.stringify(heading.text.replace(/[\s“”]+/g, " "))} is ${name || "ignored"}`;
}

function noticeOf(columns: readonly Column[]): Fault[] {
  const taken = columns.filter((column) => column.taken === "by-its-heading");
  if (taken.length === 0) return [];
  const how = taken.map(({ heading, name }) => `${quoted(heading.text)} as ${name}`).join(", ");
  return [fault(taken[0].heading.span, "csv-headings", how, columnLine(taken[0]))];
}

/** Rules in cells read columns too. */
function withCellWords(header: Row, rows: readonly Row[], uses: Uses): Uses {
  const inCells = header.cells.flatMap((heading, at) => {
    const texts = rows.flatMap(({ cells }) => cells[at]?.text || []);
    const isRuled = /^on[\W_]/i.test(heading.text) || ruleOfColumn(header, heading, texts, uses);
    return isRuled ? texts.flatMap((text) => text.match(/[\p{L}\p{N}_]+/gu) ?? []) : [];
  });
  return { ...uses, words: new Set([...uses.words, ...inCells]), values: new Set([...uses.values, ...inCells]) };
}

/** `isNamed` tells a value that the designer plainly means. */
function slipsIn(
  column: Column,
  meaning: Meaning,
  cells: readonly Cell[],
  isNamed: (value: string) => boolean,
): Fault[] {
  // A keyword that the game does not have is an error of its own.
  if (!column.name || column.rule || holdsText(column.name) || column.name === "keywords") return [];
  const valuesOf = ({ text }: Cell): string[] => {
    const value = text ? meaning.value(text) : undefined;
    return typeof value !== "string" ? [] : column.isList ? itemsInCell(value) : [value];
  };
  const found = cells.flatMap((cell) => valuesOf(cell).map((value) => ({ value, span: cell.span })));
  const slips = slipsAmong(found.map(({ value }) => value));
  return found.flatMap(({ value, span }) => {
    const slip = slips.get(value);
    return slip && !isNamed(value)
      ? fault(span, "csv-slip", column.name, quoted(value), slip.count, quoted(slip.meant))
      : [];
  });
}

/** Bad cells go to `faults`; a grid that is no table throws. */
export function readCards(grid: Grid, lines: readonly ColumnLine[], uses: Uses, faults: Fault[]): Sheet {
  const { header, rows } = tableOf(grid);
  const allUses = withCellWords(header, rows, uses);
  const { words } = allUses;
  let columns = columnsOf(header, rows, lines, allUses, faults);
  const nameAt = columns.findIndex(({ name }) => name === "name");
  const withTotals = rows.length;
  while (isTotal(rows, nameAt)) rows.pop();
  faults.push(...doubtfulTotals(rows));
  if (rows.length > LIMITS.cards) throw fault(startOf(grid.file), "too-many-cards", grouped(LIMITS.cards));
  // A row of totals has no say in what a column holds.
  if (rows.length < withTotals) columns = columnsOf(header, rows, lines, allUses, []);
  faults.push(...noticeOf(columns));
  const meanings = columns.map((column) => meaningOf(column, uses.options));
  const titles = new Set(rows.map(({ cells }) => cells[nameAt]?.text));
  const isNamed = (value: string): boolean => words.has(value) || titles.has(value) || uses.options.has(value);
  for (const [at, column] of columns.entries()) {
    const { heading, texts, name, rule, taken } = column;
    if (!rule && taken !== "by-the-rules") faults.push(...doubtOfColumn(header, heading, texts, name, uses));
    faults.push(
      ...slipsIn(
        column,
        meanings[at],
        rows.flatMap(({ cells }) => cells[at] ?? []),
        isNamed,
      ),
    );
  }
  const cardNames = new Set([...titles].map((title) => title?.replace(/\s+/g, "_")));
  const isName = (word: string): boolean => uses.names.has(word) || words.has(word) || cardNames.has(word);
  const firstLines = columns.map(({ rule, heading }) => rule && withCapitals(rule, heading.text, isName));
  const nonNumbers = new Map<string, string>();
  const warned = new Set<string>();
  const warnOnce = (at: number, warning: Fault): void => {
    if (!warned.has(`${at} ${warning.code}`)) faults.push(warning);
    warned.add(`${at} ${warning.code}`);
  };
  const where = (row: Row, at: number): string =>
    `Row ${row.number}, column ${columnLetter(at)}${columns[at]?.name ? ` (${columns[at].name})` : ""}`;

  const checkNumber = (row: Row, at: number, { text, span }: Cell): void => {
    const { name } = columns[at];
    const isVariable = VARIABLE.test(text) || words.has(text);
    if (name === "copies" || (words.has(name) && !isVariable))
      throw fault(span, "csv-not-number", where(row, at), quoted(text));
    if (!nonNumbers.has(name)) nonNumbers.set(name, `${where(row, at)} of ${grid.file} holds ${quoted(text)}.`);
    if (!isVariable) warnOnce(at, fault(span, "csv-word-among-numbers", where(row, at), quoted(text)));
    else if (words.has(name) && !words.has(text))
      warnOnce(at, fault(span, "csv-untested-variable", where(row, at), quoted(text), name));
  };

  const readCell = (card: SheetCard, row: Row, at: number, cell: Cell): void => {
    const { text, span, oddity } = cell;
    if (text === "" || columns[at]?.ignored) return;
    const name = columns[at]?.name;
    // A CSV row that is longer than the headings has most likely slipped at a comma.
    if (name === undefined && grid.separator) throw fault(span, "csv-no-heading", where(row, at), quoted(text));
    if (!name) {
      warnOnce(at, fault(span, "csv-column-left-out", columnLetter(at)));
      return;
    }
    if (ERROR_CELL.test(text)) throw fault(span, "csv-error-cell", where(row, at), text);
    if (oddity === "no-result") throw fault(span, "csv-no-result", where(row, at));
    if (oddity === "date" && !/date|added|updated|created|modified/.test(name))
      warnOnce(at, fault(span, "csv-date", where(row, at), quoted(text)));
    const [{ heading }, rule] = [columns[at], firstLines[at]];
    if (rule) {
      card.rules.push(...parseCell({ text: rule, span: heading.span }, cell, faults));
      return;
    }
    const value = meanings[at].value(text);
    if (value === undefined) return;
    const items = columns[at].isList ? itemsInCell(text) : [];
    // "4 6 8" and "4.6", which a spreadsheet may make of "4,6", are no words.
    if (items.some((item) => /^[-+\d\s.]+$/.test(item) && wholeNumber(item) === undefined))
      throw fault(span, "csv-not-list", where(row, at), quoted(text));
    const fits = typeof value === "number" ? name !== "copies" || value >= 0 : uses.options.has(text);
    if (meanings[at].isNumeric && !fits) checkNumber(row, at, cell);
    card.cells.set(name, value);
    if (typeof value === "number" && text.startsWith("+")) card.printed.set(name, `+${value}`);
  };

  const readRow = (row: Row): SheetCard[] => {
    const { span } = row.cells[nameAt] ?? row.cells[0];
    if (nameAt >= 0 && !row.cells[nameAt]?.text) {
      // Formulas and tick boxes are often filled in far below the last card.
      const isBlank = ({ text }: Cell, at: number): boolean =>
        /^(|false|-)$/i.test(text) || wholeNumber(text) === 0 || !columns[at]?.name || columns[at].name === "id";
      if (!row.cells.every(isBlank)) faults.push(fault(span, "csv-no-name", where(row, nameAt)));
      return [];
    }
    const card: SheetCard = { cells: new Map(), printed: new Map(), rules: [], span };
    for (const [at, cell] of row.cells.entries()) {
      try {
        readCell(card, row, at, cell);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        faults.push(error.code.startsWith("csv") ? error : error.within(where(row, at)));
      }
    }
    return [card];
  };

  const lone = rows.filter((row) => filled(row) === 1 && row.cells[nameAt]?.text);
  if (lone.length > 0 && rows.filter((row) => filled(row) >= 3).length >= 2 * lone.length + 1)
    faults.push(fault(lone[0].cells[nameAt].span, "csv-lone-name", lone[0].number, quoted(lone[0].cells[nameAt].text)));
  const lists = columns.flatMap(({ name, isList }) => (isList ? name : []));
  return { rows: rows.flatMap(readRow), words: wordsOf(columns, rows), nonNumbers, lists };
}

function wordsOf(columns: readonly Column[], rows: readonly Row[]): Name[] {
  const headings = columns.flatMap(({ heading: { span }, name, taken }) => {
    const text = name.replace(/^on_/, "");
    return taken
      ? []
      : { text, span: { ...span, column: span.column + span.length - text.length, length: text.length } };
  });
  const mayName = (_: unknown, at: number): boolean => columns[at]?.name === "name" || !holdsText(columns[at]?.name);
  return [...headings, ...rows.flatMap(({ cells }) => cells.filter(mayName))];
}
