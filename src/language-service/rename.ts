/** Renaming. The renamed games are checked again, and it is refused unless they are the same games. */

import { type Span, userError } from "../core/diagnostic.js";
import { quoted, spaced } from "../core/text.js";
import { walk } from "../front/cw/ast.js";
import type { NameUse } from "../front/cw/index.js";
import { tokenize } from "../front/cw/parse/lexer.js";
import { spanKey } from "../front/cw/resolve/declarations.js";
import { BUILT_IN, builtInTitle } from "../front/cw/standard.js";
import { runExamples } from "../load/examples.js";
import { errorsIn } from "../load/front-end.js";
import { alike } from "./alike.js";
import { type Analysis, Snapshot } from "./analysis.js";
import { applyEdits, type Edit, isRules } from "./text.js";

/** By file. */
export type Edits = Map<string, Edit[]>;

/** The kinds of name that a move can hold. */
const IN_MOVES = new Set(["card", "value", "location", "player", "team"]);

/** Every use that the checker ties to this one. A line of a module may mean another declaration in each game. */
export function usesOf(target: NameUse, games: readonly Analysis[]): Span[] {
  const uses = games.flatMap((game) => game.allNames()).filter(({ name }) => name === target.name);
  const spans = new Map<string, Span>();
  for (const span of [target.span, target.definition ?? target.span]) spans.set(spanKey(span), span);
  for (let known = 0; known < spans.size; ) {
    known = spans.size;
    for (const { span, definition = span } of uses) {
      if (spans.has(spanKey(span)) || spans.has(spanKey(definition)))
        spans.set(spanKey(span), span).set(spanKey(definition), definition);
    }
  }
  return [...spans.values()];
}

/** The same word where it is not a name to the checker: in a text, a spreadsheet's cell or an example's move. */
function looseUses(snapshot: Snapshot, target: NameUse, games: readonly Analysis[]): Span[] {
  const found: Span[] = [];
  for (const { sources, examples } of target.kind === "local" ? [] : games) {
    for (const { words } of sources.sheets.values())
      found.push(...words.filter(({ text }) => text === target.name).map(({ span }) => span));
    walk([sources.files.map((file) => file.declarations), [...sources.sheets.values()]], (node) => {
      if (node.kind === "text" && node.value === target.name) found.push(node.span);
    });
    if (!IN_MOVES.has(target.kind)) continue;
    for (const { steps, options } of examples) {
      const moves = steps.filter(({ kind }) => kind === "move" || kind === "legal");
      for (const { span } of [...moves, ...options.map(({ name }) => name)]) {
        const tokens = tokenize(span.file, span.line, snapshot.lines(span.file).line(span.line));
        const args = tokens.slice(tokens[0].text === "expect" ? 4 : 3);
        found.push(...args.filter(({ text }) => text === target.name).map((token) => token.span));
      }
    }
  }
  const known = new Set(games.flatMap((game) => game.allNames().map(({ span }) => spanKey(span))));
  return found.filter((span) => !known.has(spanKey(span)) && !BUILT_IN.has(span.file));
}

function editsAt(snapshot: Snapshot, spans: readonly Span[], old: string, insert: string): Edits {
  const edits: Edits = new Map();
  for (const span of new Map(spans.map((one) => [spanKey(one), one])).values()) {
    const place = snapshot.placeOf(span);
    const written = snapshot.quote(span);
    // A spreadsheet's heading may be in any letter case, and its cells may be in quotes.
    const isSheet = !isRules(span.file);
    const margin = /^"[^"]*"$/.test(written) && (isSheet || written === `"${old}"`) ? 1 : 0;
    const word = written.slice(margin, written.length - margin);
    if (isSheet ? word.toLowerCase() !== old.toLowerCase() : word !== old) continue;
    if (!edits.has(span.file)) edits.set(span.file, []);
    edits.get(span.file)?.push({ from: place.from + margin, to: place.to - margin, insert });
  }
  return edits;
}

/** Which line each name's declaration is on. It covers rules that leave no trace in the program. */
function bindings({ names }: Analysis): string[] {
  return names.map(({ span, kind, definition }) =>
    [span.file, span.line, kind, definition?.file, definition?.line].join(),
  );
}

function failedExamples(snapshot: Snapshot, entry: string): string[] {
  return runExamples(entry, snapshot.read).results.flatMap(({ title, problems }) => (problems.length ? title : []));
}

/** Why the edits would not leave the games as they are, if they would not. */
function objection(before: Snapshot, games: readonly Analysis[], edits: Edits, old: string, name: string): string {
  const after = new Snapshot((file) => {
    const text = before.read(file);
    return text && applyEdits(text, edits.get(file) ?? []);
  });
  // Names are built into others, such as a card's, and are shown with spaces and capitals.
  const [longer, shorter] = [old, name].map(spelling).sort((a, b) => b.length - a.length);
  const plain = (text: string): string => spelling(text).replaceAll(longer, "").replaceAll(shorter, "");
  for (const game of games) {
    const renamed = after.analysis(game.entry);
    const [error] = errorsIn(renamed.lowered.diagnostics);
    if (error) return error.message;
    const meaning = (one: Analysis) => [one.sources.files.map((file) => file.declarations), one.lowered.program];
    if (!alike(meaning(game), meaning(renamed), plain) || !alike(bindings(game), bindings(renamed)))
      return "One of the two names means something else in the rules, or to the language.";
    const failed = failedExamples(after, game.entry);
    const failedBefore = failed.length > 0 ? failedExamples(before, game.entry) : [];
    const broken = failed.find((title) => !failedBefore.includes(title));
    if (broken !== undefined) return `The example ${quoted(broken)} would fail.`;
  }
  return "";
}

function spelling(text: string): string {
  return spaced(text.toLowerCase());
}

/** `games` are all those that share a file with the name. Throws a CardwrightError that says why it is refused. */
export function renameEdits(snapshot: Snapshot, games: readonly Analysis[], target: NameUse, typed: string): Edits {
  const [old, name] = [target.name, typed.trim().normalize()];
  const [token] = tokenize("", 1, name);
  if (token?.kind !== "word" || token.text !== name) {
    throw userError("bad-name", `${quoted(typed)} cannot be a name.`, "Use letters, digits and _, with no spaces.");
  }
  if (name === old) return new Map();
  for (const { entry, lowered } of games) {
    if (lowered.program) continue;
    const message = `${entry.split("/").at(-1)} has an error, so not every use of ${quoted(old)} can be found.`;
    throw userError("cannot-rename", message, "Fix it first.");
  }
  const tied = usesOf(target, games);
  const module = tied.find(({ file }) => BUILT_IN.has(file))?.file;
  if (module) {
    throw userError("cannot-rename", `${quoted(old)} belongs to ${builtInTitle(module)}, and cannot be renamed.`);
  }
  const loose = looseUses(snapshot, target, games);
  let reason = "";
  for (const spans of loose.length > 0 ? [[...tied, ...loose], tied] : [tied]) {
    const edits = editsAt(snapshot, spans, old, name);
    const found = objection(snapshot, games, edits, old, name);
    if (!found) return edits;
    reason ||= found;
  }
  throw userError("cannot-rename", `Renaming ${quoted(old)} to ${quoted(name)} would change the game. ${reason}`);
}
