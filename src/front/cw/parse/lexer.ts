/** Text to a tree of lines, by indentation. */
import type { Span } from "../../../core/diagnostic.js";
import { type Fault, fault, SOURCE_LIMITS } from "../messages.js";

export interface Token {
  /** A word may start with a digit, as `2C` does. */
  readonly kind: "word" | "number" | "text" | "mark" | "bad";
  /** For a text, what lies between its quotes. */
  readonly text: string;
  readonly span: Span;
  /** Whether a space, or the start of a line, comes before it. */
  readonly spaced: boolean;
}

/** A line, with any lines that continue it, and the lines indented under it. */
export interface Line {
  readonly tokens: Token[];
  readonly children: Line[];
}

interface Row {
  readonly indent: string;
  readonly tokens: Token[];
}

const SPACE = /[\s\u200b]*/uy;
const TOKEN =
  /([\p{L}\p{N}_♠♥♦♣♤♡♢♧][\p{L}\p{N}\p{M}_♠♥♦♣♤♡♢♧]*)|(\.\.\.?|[-–−+*/<>=!]=|<>|[-+*/%<>=:;,.()[\]–−×÷≤≥≠…])|["“”„]((?:[^"“”\\]|\\.)*)["“”]|['‘’]([^'‘’]*)['‘’]/uy;
const POSSESSIVE = /['’]s(?![\p{L}\p{N}_])/uy;
const PLAIN_MARKS = new Map(
  Object.entries({
    "–": "-",
    "–=": "-=",
    "−=": "-=",
    "−": "-",
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "<>": "!=",
    "…": "..",
    "...": "..",
  }),
);
const ENDS_UNFINISHED = new Set(", + - * / = += -= and or then else with without where".split(" "));
const CARRIES_ON = new Set("+ - * / ) ] and or then else with without where if by".split(" "));

/** `'s` is read as a dot. */
export function isPossessive({ kind, text, span }: Token): boolean {
  return kind === "mark" && text === "." && span.length === 2;
}

export function splitLines(text: string): string[] {
  return text.replace(/^\uFEFF/, "").split(/\r\n|[\n\r\u2028\u2029\u0085]/);
}

/** In an example's move, `#2` is an unseen card's position and not a comment. */
function isMove([first, second, third]: readonly Token[]): boolean {
  if (!third) return false;
  return first.text === "expect" ? /^can(not)?$/.test(third.text) : /^P\d+$/.test(first.text) && second.text === ":";
}

/** The tokens of one line, up to its comment. `column` is where the text starts, if not at the margin. */
export function tokenize(file: string, line: number, text: string, column = 1): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; ; ) {
    SPACE.lastIndex = at;
    const start = at + (SPACE.exec(text)?.[0].length ?? 0);
    const position = text[start] === "#" && isMove(tokens) ? /^#\d+(?!\S)/.exec(text.slice(start))?.[0] : undefined;
    if (start >= text.length || (text[start] === "#" && !position)) return tokens;
    const spaced = start > at || at === 0;
    const push = (kind: Token["kind"], value: string, length: number): void => {
      tokens.push({ kind, text: value, spaced, span: { file, line, column: start + column, length } });
      at = start + length;
    };
    POSSESSIVE.lastIndex = TOKEN.lastIndex = start;
    const match = !spaced && POSSESSIVE.test(text) ? "possessive" : TOKEN.exec(text);
    if (position) push("word", position, position.length);
    else if (match === "possessive") push("mark", ".", 2);
    else if (!match) {
      const odd = String.fromCodePoint(text.codePointAt(start) ?? 0);
      // A move may name a card that has any character, and the second of two twins is `Bear~2`.
      const isInName = odd === "~" || (isMove(tokens) && !/["“”„]/.test(odd));
      push("bad", odd, isInName ? odd.length : 1);
      if (!isInName) return tokens;
    } else if (match[1]) push(/^\d+$/.test(match[1]) ? "number" : "word", match[1].normalize(), match[0].length);
    else if (match[2]) push("mark", PLAIN_MARKS.get(match[2]) ?? match[2], match[0].length);
    else push("text", (match[3]?.replace(/\\(["\\])/g, "$1") ?? match[4]).normalize(), match[0].length);
  }
}

function widthOf(indent: string, tab: number): number {
  let width = 0;
  for (const char of indent) width += char === "\t" ? tab - (width % tab) : /[\u200b\uFEFF]/.test(char) ? 0 : 1;
  return width;
}

function bracketsOpened(tokens: readonly Token[]): number {
  let open = 0;
  for (const { kind, text } of tokens)
    if (kind === "mark") open += "([".includes(text) ? 1 : ")]".includes(text) ? -1 : 0;
  return open;
}

export function opensBlock(tokens: readonly Token[]): boolean {
  const last = tokens[tokens.length - 1];
  return last.kind === "mark" && last.text === ":";
}

function continues(line: Line, open: number, row: Row, deeper: boolean): boolean {
  const [first] = row.tokens;
  const last = line.tokens[line.tokens.length - 1];
  if (open > 0 && first.kind === "mark" && ")]".includes(first.text)) return true;
  if (!deeper || opensBlock(line.tokens) || line.children.length > 0) return false;
  if (open > 0 || (last.kind !== "text" && ENDS_UNFINISHED.has(last.text) && line.tokens.length > 1)) return true;
  const hasColon = row.tokens.some((token) => token.kind === "mark" && token.text === ":");
  if (first.kind === "text") return !hasColon;
  return CARRIES_ON.has(first.text) && !(hasColon && (first.text === "if" || first.text === "else"));
}

function nest(rows: readonly Row[], tab: number): { lines: Line[]; faults: Fault[]; misfits: number } {
  const lines: Line[] = [];
  const faults: Fault[] = [];
  const stack = [{ width: rows.length ? widthOf(rows[0].indent, tab) : 0, lines }];
  let [open, misfits] = [0, 0];
  for (const row of rows) {
    const width = widthOf(row.indent, tab);
    let level = stack[stack.length - 1];
    const previous = level.lines.at(-1);
    if (previous && continues(previous, open, row, width > level.width)) {
      for (const token of row.tokens) previous.tokens.push(token);
      open += bracketsOpened(row.tokens);
      continue;
    }
    if (previous && opensBlock(previous.tokens) !== width > level.width) misfits++;
    if (previous && width > level.width) {
      if (stack.length > SOURCE_LIMITS.indents) {
        return { lines: [], faults: [fault(row.tokens[0].span, "too-deep", SOURCE_LIMITS.indents)], misfits };
      }
      level = { width, lines: previous.children };
      stack.push(level);
    }
    while (width < level.width && stack.length > 1) {
      const outer = stack[stack.length - 2];
      if (width > outer.width) {
        faults.push(fault(row.tokens[0].span, "uneven-indent"));
        if (width - outer.width >= level.width - width) break;
      }
      stack.pop();
      level = outer;
    }
    level.lines.push({ tokens: [...row.tokens], children: [] });
    open = bracketsOpened(row.tokens);
  }
  return { lines, faults, misfits: misfits + faults.length };
}

export function readLines(file: string, texts: readonly string[]): { lines: Line[]; faults: Fault[] } {
  const rows: Row[] = [];
  texts.forEach((text, index) => {
    const tokens = tokenize(file, index + 1, text);
    if (tokens.length > 0) rows.push({ indent: text.slice(0, tokens[0].span.column - 1), tokens });
  });
  // Where tabs and spaces are mixed, a tab is as wide as makes the blocks fit.
  let best = nest(rows, 4);
  if (best.misfits > 0 && rows.some((row) => row.indent.includes("\t"))) {
    for (const tab of [8, 2, 3]) {
      const other = nest(rows, tab);
      if (other.misfits < best.misfits) best = other;
    }
  }
  return best;
}
