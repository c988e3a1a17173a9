/** Records in files, where a game's path is counted from the record's own folder. */
import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { decodeText, encodingByHead } from "../core/decode.js";
import { CardwrightError, userError } from "../core/diagnostic.js";
import { jsonIn } from "../core/json.js";
import type { Game, GameRecord } from "../core/match-types.js";
import { makeRecord, parseRecord, recordSettings } from "../core/record.js";
import type { GameSettings } from "../core/source.js";
import { fileError, MEGABYTE, readTextFile, regularFileSize, statIfThere, writeFileAtomic } from "./files.js";
import { libraryName } from "./library.js";
import { findGame, loadEdition, withSlashes } from "./load.js";

const MOST_RECORD_BYTES = 64 * MEGABYTE;

/** One record of a file, or why it cannot be read. A bad line does not hide the lines after it. */
export type RecordEntry = { readonly file: string; readonly line: number; readonly number: number } & (
  | { readonly record: GameRecord; readonly error?: undefined }
  | { readonly record?: undefined; readonly error: CardwrightError }
);

function fromFolderOf(file: string, path: string): string {
  const way = withSlashes(relative(dirname(resolve(file)), resolve(path)));
  return way.startsWith("../") || isAbsolute(way) ? way : `./${way}`;
}

/** The record as it must read when it is kept in `file`. Its paths are taken to be from the working folder. */
export function recordForFile(record: GameRecord, file: string): GameRecord {
  const map = record.settings?.map;
  return {
    ...record,
    game: libraryName(record.game) ?? fromFolderOf(file, record.game),
    ...(map && isAbsolute(map) && { settings: { ...record.settings, map: fromFolderOf(file, map) } }),
  };
}

export function writeRecord(file: string, record: GameRecord): void {
  const moved = recordForFile(record, file);
  writeFileAtomic(file, /\.jsonl$/i.test(file) ? `${JSON.stringify(moved)}\n` : makeRecord(moved));
}

function firstBytes(file: string): Uint8Array {
  const bytes = new Uint8Array(4096);
  const handle = openSync(file, "r");
  try {
    return bytes.subarray(0, readSync(handle, bytes));
  } finally {
    closeSync(handle);
  }
}

/** A file's lines, in flat memory. */
async function* linesOf(file: string): AsyncGenerator<string> {
  const encoding = encodingByHead(firstBytes(file));
  // Latin-1 keeps each byte, so that each line can be decoded by itself.
  const decoder = encoding?.startsWith("utf-16") && new TextDecoder(encoding);
  const decode = (line: string): string => (decoder ? line : decodeText(Buffer.from(line, "latin1")));
  let rest = "";
  for await (const chunk of createReadStream(file, { highWaterMark: MEGABYTE }) as AsyncIterable<Buffer>) {
    const text = decoder ? decoder.decode(chunk, { stream: true }) : chunk.toString("latin1");
    const lines = text.split(text.includes("\n") ? "\n" : "\r");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) yield decode(line);
    if (rest.length > MOST_RECORD_BYTES) {
      const message = `${file} has a line of over ${MOST_RECORD_BYTES / MEGABYTE} MB, the limit for one record.`;
      throw userError("file-too-large", message, "A .jsonl file holds one record a line.");
    }
  }
  yield decode(rest);
}

function entryOf(text: string, file: string, line: number, number: number): RecordEntry {
  try {
    return { file, line, number, record: parseRecord(text, file, line) };
  } catch (error) {
    if (error instanceof CardwrightError) return { file, line, number, error };
    throw error;
  }
}

/** Each record of a .json or .jsonl file. The first line tells which it is, so the ending may be wrong. */
export async function* readRecords(file: string): AsyncGenerator<RecordEntry> {
  regularFileSize(file);
  let [line, number] = [0, 0];
  try {
    for await (const text of linesOf(file)) {
      line++;
      if (text.trim() === "") continue;
      if (number === 0 && (text.trim() === "{" || (!/\.jsonl$/i.test(file) && jsonIn(text) === undefined))) {
        yield entryOf(readTextFile(file, MOST_RECORD_BYTES), file, 1, 1);
        return;
      }
      yield entryOf(text, file, line, ++number);
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? fileError("read", file, error) : error;
  }
  if (number === 0) throw userError("no-record", `${file} holds no record.`, "The file is empty.");
}

/** The one record that a file holds, or the first of several. */
export async function readRecord(file: string): Promise<GameRecord> {
  const records = readRecords(file);
  const entry: RecordEntry = (await records.next()).value;
  await records.return(undefined);
  if (entry.error) throw entry.error;
  return entry.record;
}

export interface RecordOverrides extends Pick<GameSettings, "map" | "plugins"> {
  /** In place of the record's game. */
  readonly game?: string;
}

/** A path is from the record's folder; failing that, from the working folder, as `match.record()` writes it. */
function besideRecord(path: string, file: string): string {
  const beside = resolve(dirname(file), path);
  const here = [beside, `${beside}.cw`].some(statIfThere) || !statIfThere(path);
  return here ? relative(".", beside).replace(/^(?!\.)/, "./") : path;
}

/** A map is beside the game, unless its path begins with a dot: then it is counted from the record. */
function mapPath(map: string, game: string, file: string): string {
  return resolve(dirname(/^\.\.?\//.test(map) ? file : findGame(game).file), map);
}

/** Gives a function that loads a record's game, and keeps the games that it loaded last. */
export function recordGameLoader(overrides: RecordOverrides = {}): (record: GameRecord, file: string) => Promise<Game> {
  const games = new Map<string, Promise<Game>>();
  return async (record, file) => {
    const own = recordSettings(record);
    const isPath = /[./\\]/.test(record.game) || statIfThere(resolve(dirname(file), `${record.game}.cw`));
    const name = overrides.game ?? libraryName(record.game) ?? (isPath ? besideRecord(record.game, file) : record.game);
    const map = overrides.map ?? (own.map && mapPath(own.map, name, file));
    const settings = { ...own, map, plugins: overrides.plugins };
    const key = JSON.stringify([name, settings, record.rules]);
    const game = games.get(key) ?? loadEdition(name, settings, record.rules);
    games.delete(key);
    games.set(key, game);
    if (games.size > 64) games.delete(games.keys().next().value as string);
    return game;
  };
}
