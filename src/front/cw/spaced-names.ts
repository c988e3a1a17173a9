/** What to write instead, where a line failed at a name with spaces or punctuation: `card is Red Tape`. */
import { spaced } from "../../core/text.js";
import type { Code, Fault } from "./messages.js";
import { DISPLAY_ATTRIBUTES } from "./resolve/catalogue.js";
import type { Declarations } from "./resolve/declarations.js";
import { isWord } from "./words.js";

const STUMBLES: readonly Code[] = [
  "unexpected",
  "odd-character",
  "unknown-name",
  "unknown-location",
  "unknown-variable",
  "unknown-member",
];

function adviceFor(name: string, word: string): string {
  if (!isWord(word)) return `This card's name goes in quotes: write "${spaced(name)}".`;
  const other = word === name ? "" : ` A test may also have it in quotes: "${spaced(name)}".`;
  return `In the rules, a card's name is one word: write ${word}.${other}`;
}

/** Each name that is no word, and the advice for it. The longest come first, since one may be part of another. */
function adviceByName({ cards }: Declarations): [string, string][] {
  const ofCards = cards.designs.flatMap(({ name, attributes }) =>
    [name, spaced(name), String(attributes.get("name") ?? "")].map((typed): [string, string] => [
      typed,
      adviceFor(name, cards.written(name)),
    ]),
  );
  const ofValues = [...cards.valueInfo]
    .flatMap(([attribute, values]) => (DISPLAY_ATTRIBUTES.includes(attribute) ? [] : [...values.keys()]))
    .map((value): [string, string] => [
      value,
      `A value ${value.includes(" ") ? "of several words" : "with punctuation"} goes in quotes: write "${value}".`,
    ]);
  return [...ofCards, ...ofValues]
    .filter(([typed]) => /\p{L}/u.test(typed) && !isWord(typed))
    .sort(([a], [b]) => b.length - a.length);
}

export function adviseOnSpacedNames(game: Declarations, faults: readonly Fault[]): void {
  let advice: [string, string][] | undefined;
  for (const problem of faults) {
    const { span, code } = problem;
    if (!span || !STUMBLES.includes(code)) continue;
    const line = game
      .quote({ ...span, column: 1, length: Number.POSITIVE_INFINITY })
      .toLowerCase()
      .replaceAll("’", "'");
    const at = span.column - 1;
    advice ??= adviceByName(game);
    const found = advice.find(([typed]) => {
      const start = line.lastIndexOf(typed.toLowerCase().replaceAll("’", "'"), at);
      const around = (line[start - 1] ?? "") + (line[start + typed.length] ?? "");
      return start >= 0 && at < start + typed.length && !/[\p{L}\p{N}_]/u.test(around);
    });
    if (found) problem.hint(found[1]);
  }
}
