/** Reads and writes the record format. */
import { CardwrightError, type Span } from "./diagnostic.js";
import { isMapOf, isObject } from "./json.js";
import type { Game, GameRecord } from "./match-types.js";
import type { GameSettings, GameSource } from "./source.js";
import { quoted, withoutByteOrderMark } from "./text.js";

export const RECORD_FORMAT = "cardwright-record/1";

const hashes = new WeakMap<GameSource, string>();

/** Tells one version of the rules from another, whatever the files' names and line ends. It is no signature. */
export function rulesHash(source: GameSource): string {
  const known = hashes.get(source);
  if (known) return known;
  const texts = Object.values(source.files).map((text) => withoutByteOrderMark(text).replace(/\r\n?/g, "\n"));
  const all = texts.sort().join("\0");
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < all.length; at++) {
    low = Math.imul(low ^ all.charCodeAt(at), 0x01000193);
    high = Math.imul((high << 5) | (high >>> 27), 0x85ebca6b) ^ low;
  }
  const hash = [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  hashes.set(source, hash);
  return hash;
}

/** The fields that say which game was played. Plug-ins are left out, so that a record cannot ask for one to be run. */
export function recordHeader(game: Game): Omit<GameRecord, "moves"> {
  const { map, cardAttributes, withoutCards } = game.source.settings;
  const settings = Object.entries({ map, cardAttributes, withoutCards }).filter(([, value]) => value !== undefined);
  return {
    format: RECORD_FORMAT,
    game: game.name,
    rules: rulesHash(game.source),
    players: game.players,
    options: { ...game.options },
    ...(settings.length > 0 && { settings: structuredClone(Object.fromEntries(settings)) }),
  };
}

/** What to load a record's game with. */
export function recordSettings({ players, options, settings }: GameRecord): GameSettings {
  const { map, cardAttributes, withoutCards } = settings ?? {};
  return { players, options, map, cardAttributes, withoutCards };
}

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isOption: Test = (value) => isText(value) || typeof value === "boolean" || Number.isFinite(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const mapOf =
  (test: Test): Test =>
  (value) =>
    isMapOf(value, test);

/** Each field with its test, what it should be in words, and whether it is required. */
type Shape = Readonly<Record<string, readonly [Test, string, true?]>>;

const RECORD: Shape = {
  game: [(value) => isText(value) && value !== "", 'a library name or a path, such as "hearts"', true],
  rules: [isText, "text"],
  players: [Number.isInteger, "a whole number"],
  options: [mapOf(isOption), 'names with values, such as { "deals": 1 }'],
  settings: [isObject, 'an object, such as { "map": "islands.json" }'],
  playedBy: [listOf(isText), 'a name for each seat, such as ["people", "search:200"]'],
  deal: [mapOf(listOf((item) => isText(item) || listOf(isText)(item))), 'lists of cards, as in { "upcard": ["JH"] }'],
  chance: [listOf((item) => isText(item) || Number.isInteger(item)), "a list of cards' names and whole numbers"],
  moves: [listOf(isObject), 'a list such as [{ "seat": 0, "move": "play 2C" }]', true],
  scores: [listOf(Number.isFinite), "a list of numbers, one for each seat"],
};

const SETTINGS: Shape = {
  map: [isText, "a path"],
  cardAttributes: [mapOf(mapOf(isOption)), 'values by card, such as { "Lantern": { "cost": 2 } }'],
  withoutCards: [listOf(isText), "a list of cards' names"],
};

const MOVE: Shape = {
  seat: [Number.isInteger, "a whole number, counted from 0", true],
  move: [isText, 'the name of a move, such as "play 2C"', true],
  legal: [listOf(isText), "a list of moves' names"],
  note: [isText, "text"],
};

function badRecord(message: string, hint: string, span?: Span, code = "bad-record"): CardwrightError {
  return new CardwrightError([{ severity: "error", code, message, hint, span }]);
}

function newerRecord(format: unknown, span?: Span): CardwrightError {
  const message = `This record is in ${quoted(format)}, a format later than this version can read.`;
  return badRecord(message, "Please upgrade Cardwright.", span, "newer-record");
}

/** The known fields of `value`, checked. A null counts as a field left out, as many JSON writers mean it. */
function fields(value: object, shape: Shape, owner: string, span?: Span): Record<string, unknown> {
  const kept: Record<string, unknown> = {};
  for (const [name, [test, wanted, required]] of Object.entries(shape)) {
    const field = (value as Record<string, unknown>)[name] ?? undefined;
    if (field === undefined && !required) continue;
    if (!test(field)) {
      const fault = field === undefined ? `has no "${name}"` : `has a "${name}" that cannot be read`;
      throw badRecord(`${owner} ${fault}.`, `It should be ${wanted}.`, span);
    }
    kept[name] = field;
  }
  return kept;
}

/** Checks a value's shape, and gives the record in it. Unknown fields are dropped. */
export function checkRecord(value: unknown, span?: Span): GameRecord {
  const hint = `A record is a JSON object with "format": "${RECORD_FORMAT}".`;
  if (!isObject(value) || value.format === undefined) throw badRecord("This is not a game record.", hint, span);
  if (value.format !== RECORD_FORMAT) {
    const version = typeof value.format === "string" && /^cardwright-record\/(\d+)/.exec(value.format);
    if (!version || Number(version[1]) < 2)
      throw badRecord(`The format ${quoted(value.format)} is unknown.`, hint, span);
    throw newerRecord(value.format, span);
  }
  const [head] = Array.isArray(value.chance) ? value.chance : [];
  if (Number(/^chance\/(\d+)$/.exec(String(head))?.[1]) > 2) throw newerRecord(head, span);
  const record = fields(value, RECORD, "The record", span);
  if (isObject(record.settings)) record.settings = fields(record.settings, SETTINGS, 'The record\'s "settings"', span);
  record.moves = (record.moves as object[]).map((move, at) => fields(move, MOVE, `Move ${at + 1}`, span));
  return { format: RECORD_FORMAT, ...record } as GameRecord;
}

/** Reads one record from JSON that begins at `line` of `file`. */
export function parseRecord(text: string, file = "record", line = 1): GameRecord {
  const json = withoutByteOrderMark(text);
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    const reason = (error as Error).message;
    const offset = /position (\d+)/.exec(reason)?.[1] ?? (/end of JSON/.test(reason) ? json.trimEnd().length : 0);
    const before = json.slice(0, Number(offset)).split("\n");
    const span = { file, line: line + before.length - 1, column: before[before.length - 1].length + 1, length: 1 };
    const message = `This is not valid JSON: ${reason.replace(/( in JSON at position.*| is not valid JSON)$/s, "").replace(/\s+/g, " ")}.`;
    throw badRecord(message, "The file may have been cut short, or a comma or a quote may be wrong.", span);
  }
  return checkRecord(value, { file, line, column: 1, length: 1 });
}

/** A record as a `.json` file holds it: a field a line and a move a line, so that it is easy to edit. */
export function makeRecord(record: GameRecord): string {
  const moves = record.moves.map((move) => `\n    ${JSON.stringify(move)}`).join(",");
  const lines = Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) => `  ${JSON.stringify(name)}: ${name === "moves" ? `[${moves}\n  ]` : JSON.stringify(value)}`,
    );
  return `{\n${lines.join(",\n")}\n}\n`;
}
