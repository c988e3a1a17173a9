/** The builder writes a rules file. What a program gives it becomes a name or a quoted text there, and nothing else. */
import { userError } from "../../core/diagnostic.js";
import { quoted } from "../../core/text.js";

/** Where in the program a line of the rules was asked for. */
export interface Origin {
  readonly url: string;
  readonly line: number;
  readonly column: number;
}

export interface WrittenLine {
  readonly text: string;
  readonly origin: Origin | undefined;
}

const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const OWN_FOLDER = /\/front\/builder\/|\/builder\.[jt]s$/;

export function caller(): Origin | undefined {
  for (const frame of new Error().stack?.split("\n").slice(1) ?? []) {
    const [, url, line, column] = /((?:file:|https?:|\/|[A-Z]:\\)[^()]*):(\d+):(\d+)\)?$/.exec(frame) ?? [];
    if (url && !OWN_FOLDER.test(url) && !url.startsWith("/internal"))
      return { url, line: Number(line), column: Number(column) };
  }
  return undefined;
}

export function name(given: string): string {
  if (typeof given === "string" && NAME.test(given)) return given;
  throw userError("bad-name", `${quoted(given)} cannot be a name.`, 'A name is one word of letters, digits and "_".');
}

/** The language has no way to write a line break or a curly quote inside a text. */
export function text(given: string): string {
  return `"${String(given)
    .replace(/[\r\n\u0085\u2028\u2029]+/g, " ")
    .replace(/["“”„\\]/g, (mark) => (mark === "\\" ? "\\\\" : '\\"'))}"`;
}

export function number(given: number): string {
  if (Number.isInteger(given)) return String(given);
  throw userError("bad-number", `${quoted(given)} is not a whole number.`, "Rules count in whole numbers only.");
}

/** A value where it is declared. */
export function word(given: string | number | boolean): string {
  if (typeof given !== "string") return typeof given === "number" ? number(given) : String(given);
  return NAME.test(given) && !/^(true|false|if|not|or|and)$/.test(given) ? given : text(given);
}

export function indented(lines: readonly WrittenLine[]): WrittenLine[] {
  return lines.map((line) => ({ ...line, text: `  ${line.text}` }));
}
