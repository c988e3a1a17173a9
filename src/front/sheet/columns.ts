/** What each column of a card sheet is, and what its cells mean. */

import type { OptionValue } from "../../core/engine.js";
import { quoted } from "../../core/text.js";
import type { ColumnLine } from "../cw/ast.js";
import { type Fault, fault } from "../cw/messages.js";
import { type Cell, columnLetter, type Row } from "./grid.js";
import { columnName, ROLES, type Role, rankAs } from "./headings.js";
import { ruleOfColumn } from "./rule-columns.js";
import type { Uses } from "./uses.js";

export interface Column {
  readonly heading: Cell;
  /** The attribute that it gives. Empty for a column without a heading. */
  name: string;
  /** Why that is not what the heading says. */
  taken?: "by-the-rules" | "by-its-heading";
  ignored?: boolean;
  /** Each cell holds several values, with commas between. */
  isList?: boolean;
  /** For a column of rules, their first line: "on play", "while in board". */
  rule?: string;
  /** The cells that are not empty. */
  readonly texts: string[];
}

const TRUTHS = new Map([
  ["true", true],
  ["yes", true],
  ["false", false],
  ["no", false],
]);
const TEXT_COLUMNS = ["name", "text", "image"];
/** A number as a spreadsheet may format it, with a currency sign or an exponent. */
const NUMBER = /^\p{Sc}?\s?([-+−]?\d+(?:[.,]\d+)?(?:E[-+]\d+)?)\s?\p{Sc}?$/u;
const TIMES = /^[x×]\s?(?=\d+$)|(?<=^\d+)\s?[x×]$/i;

export function holdsText(name: string): boolean {
  return TEXT_COLUMNS.includes(name);
}

export function wholeNumber(text: string): number | undefined {
  const digits = NUMBER.exec(text.normalize("NFKC"))?.[1];
  // "1,200" and "1.200" mean different things in different countries, so neither is read.
  if (!digits || /[.,]\d{3}$/.test(digits)) return undefined;
  const number = Number(digits.replace("−", "-").replace(",", ".")) + 0;
  return Number.isInteger(number) && Math.abs(number) < 2 ** 31 ? number : undefined;
}

function mostlyNumbers(texts: readonly string[]): boolean {
  const numbers = texts.filter((text) => NUMBER.test(text)).length;
  return numbers > 0 && numbers >= texts.length / 2;
}

/** "Art" may describe a picture that is yet to be drawn, and "Card" may number the cards. */
function suits(role: Role, { name, texts }: Column): boolean {
  if (role === "copies" && /copies|qty|quantity/.test(name)) return true;
  if (role === "copies") return mostlyNumbers(texts.map((text) => text.replace(TIMES, "")));
  if (role === "image") return texts.some((text) => /\.(png|jpe?g|gif|webp|svg)$/i.test(text));
  return texts.length > 0 && !mostlyNumbers(texts);
}

/** A column that the rules read keeps its own name. */
export function columnsOf(
  header: Row,
  rows: readonly Row[],
  lines: readonly ColumnLine[],
  uses: Uses,
  faults: Fault[],
): Column[] {
  const columns: Column[] = header.cells.map((heading) => ({ heading, name: columnName(heading.text), texts: [] }));
  for (const { cells } of rows) for (const [at, { text }] of cells.entries()) if (text) columns[at]?.texts.push(text);
  for (const { heading, attribute, isList } of lines) {
    const wanted = columnName(heading.text);
    const named = columns.filter(
      (column) => columnName(column.heading.text) === wanted || (isList && column.name === wanted),
    );
    const found = named.length > 0 ? named : columns.filter((_, at) => columnLetter(at) === heading.text);
    const headings = columns.map((column) => column.heading.text);
    if (found.length === 0)
      faults.push(fault(heading.span, "unknown-column", quoted(heading.text)).suggest(heading.text, headings));
    for (const column of found)
      Object.assign(
        column,
        isList ? { isList } : { name: attribute?.text ?? "", ignored: !attribute, taken: "by-the-rules" },
      );
  }
  for (const column of columns)
    if (!column.taken) column.rule = ruleOfColumn(header, column.heading, column.texts, uses);
  for (const role of ROLES) {
    if (columns.some(({ name }) => name === role)) continue;
    const isRead = ({ name, texts }: Column): boolean =>
      uses.words.has(name) || (role === "text" && texts.some((text) => uses.values.has(text)));
    const [best] = columns
      .filter(
        (column) =>
          !column.taken && !column.isList && !column.rule && rankAs(role, column.name) >= 0 && suits(role, column),
      )
      .sort((a, b) => rankAs(role, a.name) - rankAs(role, b.name));
    if (best && !isRead(best)) Object.assign(best, { name: role, taken: "by-its-heading" });
  }
  for (const column of columns) if (column.name.startsWith("on_")) column.rule ??= `on ${column.name.slice(3)}`;
  const seen = new Set<string>();
  for (const [at, { name, heading }] of columns.entries()) {
    if (name && seen.has(name)) throw fault(heading.span, "csv-column-twice", name, columnLetter(at));
    seen.add(name);
  }
  return columns;
}

/** A spreadsheet program may capitalise a cell unasked, a phone add a full stop, and a web page bring its own spaces. */
function plainly(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L}{2})\.$/u, "");
}

/** By the plain form of each word, its commonest spelling. */
function spellingsIn(texts: readonly string[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const text of texts) if (text.length > 1) counts.set(text, (counts.get(text) ?? 0) + 1);
  const merit = ([text, count]: [string, number]): number => 2 * count + Number(text === plainly(text));
  return new Map([...counts].sort((a, b) => merit(a) - merit(b)).map(([text]) => [plainly(text), text]));
}

export interface Meaning {
  /** It is plainly of numbers, so that a word in it needs a second look. A rank may well be J. */
  readonly isNumeric: boolean;
  /** Undefined for a cell that says there is none. */
  value(text: string): OptionValue | undefined;
}

const isDash = (text: string): boolean => /^([-–—]|n\/a)$/i.test(text);

/** As people type them: with commas, semicolons, slashes or new lines between, and perhaps in brackets. */
export function itemsInCell(text: string): string[] {
  const items = isDash(text) ? [] : text.replace(/^\[(.*)\]$/s, "$1").split(/[,;/|\r\n]/);
  return items.map((item) => item.trim()).filter(Boolean);
}

function meaningOfList(texts: readonly string[]): Meaning {
  const spellings = spellingsIn(texts.flatMap(itemsInCell));
  const plain = (item: string): OptionValue => wholeNumber(item) ?? spellings.get(plainly(item)) ?? item;
  return { isNumeric: false, value: (text) => itemsInCell(text).map(plain).join(", ") || undefined };
}

/** `options` are names that a cell may hold in place of a value. */
export function meaningOf({ name, texts, isList }: Column, options: ReadonlySet<string>): Meaning {
  if (isList) return meaningOfList(texts);
  if (holdsText(name))
    return { isNumeric: false, value: (text) => (name === "image" ? text.replaceAll("\\", "/") : text) };
  const given = texts.filter((text) => !isDash(text));
  const isNumeric = name === "copies" || (name !== "rank" && mostlyNumbers(given));
  const isYesOrNo = given.length > 0 && given.every((text) => TRUTHS.has(text.toLowerCase()) || options.has(text));
  const spellings = spellingsIn(texts);
  return {
    isNumeric,
    value(text) {
      if (name === "copies" ? text === "-" : isDash(text) && (isNumeric || isYesOrNo)) return undefined;
      const truth = isYesOrNo ? TRUTHS.get(text.toLowerCase()) : undefined;
      const number = wholeNumber(name === "copies" ? text.replace(TIMES, "") : text);
      return truth ?? number ?? spellings.get(plainly(text)) ?? text;
    },
  };
}
