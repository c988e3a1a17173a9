/** The cells of a CSV file, each with its place in the text. */
import Papa from "papaparse";
import { grouped } from "../../core/text.js";
import { fault, SOURCE_LIMITS } from "../cw/messages.js";
import { splitLines } from "../cw/parse/lexer.js";
import { filled, type Grid, headerOf, knownHeadings, MAX_COLUMNS, type Row, startOf } from "./grid.js";

type CsvRow = Row & { readonly unclosed: boolean };

function parseRows(file: string, text: string, delimiter: string, preview = 0): CsvRow[] {
  const rows: CsvRow[] = [];
  let [start, line, number] = [0, 1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    preview,
    step({ data, errors, meta }) {
      if (data.length > MAX_COLUMNS) throw fault({ file, line, column: 1, length: 1 }, "csv-too-wide", MAX_COLUMNS);
      const raw = text.slice(start, meta.cursor);
      let at = 0;
      let lineStart = 0;
      const cells = data.map((cell) => {
        const isQuoted = raw[at] === '"';
        const length = isQuoted ? cell.length + cell.split('"').length + 1 : cell.length;
        const span = {
          file,
          line,
          column: at - lineStart + 1 + Number(isQuoted),
          length: Math.max(1, cell.split("\n")[0].length),
        };
        const breaks = cell.split("\n").length - 1;
        if (breaks > 0) [line, lineStart] = [line + breaks, raw.lastIndexOf("\n", at + length - 1) + 1];
        at += length + delimiter.length;
        return { text: cell.trim().normalize(), span };
      });
      number++;
      if (cells.some((cell) => cell.text !== ""))
        rows.push({ number, cells, unclosed: errors.some(({ type }) => type === "Quotes") });
      [start, line] = [meta.cursor, line + 1];
    },
  });
  return rows;
}

/** The separator that gives the header the most columns. Excel may also name it on the first line. */
function separatorOf(file: string, text: string): string {
  const widths = [",", ";", "\t"].map((delimiter) => {
    const rows = parseRows(file, text, delimiter, 40);
    const header = headerOf(rows);
    const agreeing = rows.filter(({ cells }) => cells.length === header?.cells.length && cells.length > 1).length;
    return { delimiter, merit: 1000 * knownHeadings(header) + (header ? filled(header) + agreeing : 0) };
  });
  return (
    /^"?sep=(.)"?\n/i.exec(text)?.[1] ?? widths.reduce((best, one) => (one.merit > best.merit ? one : best)).delimiter
  );
}

/** `onText` is given the text first, so that a message can quote from a file that is no table. */
export function readCsv(file: string, content: string, onText?: (text: string) => void): Grid {
  if (content.length > SOURCE_LIMITS.characters)
    throw fault(startOf(file), "file-too-large", grouped(SOURCE_LIMITS.characters));
  if (content.includes("\0") || content.startsWith("PK\x03")) throw fault(startOf(file), "not-csv");
  const text = splitLines(content).join("\n");
  onText?.(text);
  const separator = separatorOf(file, text);
  const rows = parseRows(file, text, separator).filter(({ cells }) => !/^(sep=|```)/i.test(cells[0].text));
  const broken = rows.find((row) => row.unclosed);
  if (broken) throw fault(broken.cells[broken.cells.length - 1].span, "csv-unclosed-quote", broken.number);
  return { file, rows, text, separator };
}
