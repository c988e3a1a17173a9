/** What to write instead, for a line that failed because it follows the habits of English or of a programming language. */
import type { Line } from "./lexer.js";

const HABITS: readonly (readonly [RegExp, string])[] = [
  [/^(\/\/|\/\*|--)/, "A comment starts with #."],
  [/^(elif|elsif|elseif)\b/, 'Write "else if".'],
  [/&$/, 'Write "and".'],
  [/\|$/, 'Write "or".'],
  [/(^|[\s(])!$/, 'Write "not".'],
  [/[{}]$/, "A block is a line that ends in a colon, and the lines indented under it."],
  [/\+\+($|;)/, 'Write "+= 1".'],
  [/\w--($|;)/, 'Write "-= 1".'],
  [/ (each other|one another)$/, 'For a hidden team, write "Thieves see each other".'],
  [/\b\d+\.\d+\b/, "Numbers are whole. For half points, count everything double."],
];

export function habitHint({ tokens }: Line): string | undefined {
  // The tokens end at the first character that has no meaning.
  const code = tokens.map(({ kind, text, spaced }) => (spaced ? " " : "") + (kind === "text" ? '""' : text)).join("");
  return HABITS.find(([habit]) => habit.test(code.trimStart()))?.[1];
}
