/** Copies of a game's files with some numbers changed, each where the designer wrote it if that can be found. */
import Papa from "papaparse";
import { CardwrightError, userError } from "../../core/diagnostic.js";
import type { Game } from "../../core/match-types.js";
import type { GameSource } from "../../core/source.js";
import { plainName } from "../../core/suggest.js";
import { changeText } from "./findings.js";
import type { Change } from "./types.js";
import { type Build, variant } from "./variants.js";

type Files = GameSource["files"];

function pattern(name: string): string {
  return name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll("_", "[_ ]");
}

/** The sheet with one cell changed, for each cell of the card's row that holds the old value. */
function* inSheet(text: string, { card = "", from, to }: Change): Generator<string> {
  const { data, meta } = Papa.parse<string[]>(text);
  for (const [at, row] of data.entries()) {
    if (!row.some((cell) => plainName(cell) === plainName(card))) continue;
    for (const [column, cell] of row.entries()) {
      if (cell.trim() === "" || Number(cell) !== from) continue;
      yield Papa.unparse(data.with(at, row.with(column, String(to))), {
        delimiter: meta.delimiter,
        newline: meta.linebreak,
      });
    }
  }
}

function* inRules(text: string, { card, name, from, to }: Change): Generator<string> {
  if (card !== undefined) {
    const line = new RegExp(`(^card\\s+"?${pattern(card)}"?\\b[^]*?\\b${pattern(name)}:[ \\t]*)${from}\\b`, "im");
    yield text.replace(line, `$1${to}`);
    return;
  }
  const declaration = new RegExp(`(^option\\s+${pattern(name)}\\s*=\\s*)([^#\\r\\n]*)`, "im");
  const word = (value: unknown) => new RegExp(`(?<![\\w.-])${pattern(String(value))}(?![\\w.])`);
  // The first value is the default. In a list of choices, the old default takes the new one's place.
  yield text.replace(declaration, (_, start: string, values: string) => {
    const [, first, rest] = /^(\S+)(.*)$/.exec(values) ?? [];
    const isList = /\bor\b|,/.test(rest) && !/\bin\b/.test(rest);
    return `${start}${first.replace(/[^",]+/, String(to))}${isList ? rest.replace(word(to), first.replace(/[",]/g, "")) : rest}`;
  });
}

/** Ways to write a change, the most direct first. */
function* drafts({ files, entry }: GameSource, change: Change): Generator<Files> {
  for (const [path, text] of Object.entries(files)) {
    const isSheet = /\.[ct]sv$/i.test(path) && change.card !== undefined;
    for (const changed of isSheet ? inSheet(text, change) : /\.cw$/i.test(path) ? inRules(text, change) : [])
      if (changed !== text) yield { ...files, [path]: changed };
  }
  const { card, name, to } = change;
  if (card !== undefined)
    yield { ...files, [entry]: `${files[entry].trimEnd()}\n\ncard "${card}":\n  ${name}: ${to}\n` };
}

function summary({ engine, options }: Game): string {
  return JSON.stringify([
    options,
    engine.info.cards.map(({ name, attributes, copies }) => [name, Object.entries(attributes).sort(), copies]),
  ]);
}

/** Each draft is compiled, and kept only if it gives just the game that was tested. */
export async function rewrite(game: Game, changes: readonly Change[], build: Build): Promise<Files> {
  let { source } = game;
  for (const [at, change] of changes.entries()) {
    const wanted = summary(await variant(build, game, changes.slice(0, at + 1)));
    const options = Object.entries(source.settings.options ?? {}).filter(
      ([name]) => change.card !== undefined || plainName(name) !== plainName(change.name),
    );
    const settings = { ...source.settings, options: Object.fromEntries(options) };
    const fits = async (files: Files) => {
      try {
        return summary(await build({ ...source, files, settings })) === wanted;
      } catch (error) {
        if (error instanceof CardwrightError) return false;
        throw error;
      }
    };
    let written: Files | undefined;
    for (const files of [source.files, ...drafts(source, change)]) if (!written && (await fits(files))) written = files;
    if (!written)
      throw userError(
        "cannot-rewrite",
        `The change of ${changeText(change)} could not be written into the rules.`,
        "Make it by hand.",
      );
    source = { ...source, files: written, settings };
  }
  return source.files;
}
