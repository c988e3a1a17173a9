import { endingPattern } from "../core/endings.js";
import type { GameSource } from "../core/source.js";
import type { CardFace } from "../core/view.js";
import { isWorkbook } from "../core/workbook.js";
import { binaryType } from "./pictures.js";

export const MOST_FILE_BYTES = 16 * 1024 * 1024;
/** The kinds of text that a game may have. */
const TEXT_FILE = endingPattern(".csv", ".tsv", ".txt", ".json", ".jsonl");

/** Whether a game may have a file of this name. */
export function isProjectFile(name: string): boolean {
  return TEXT_FILE.test(name) || binaryType(name) !== undefined;
}

/** A game's source with its pictures, as data URLs by path: all that the studio needs to play it. */
export interface Project extends GameSource {
  readonly pictures: Readonly<Record<string, string>>;
}

/** Every file of a game, pictures too, by its path from the rules. */
export function contentsOf({ files, pictures }: Project): Map<string, string> {
  return new Map([...Object.entries(files), ...Object.entries(pictures).filter(([key]) => binaryType(key))]);
}

/** The game with these files and pictures, and no others. */
export function withContents<P extends Project>(project: P, contents: Iterable<readonly [string, string]>): P {
  const all = [...contents];
  const isPicture = (key: string) => binaryType(key) !== undefined && !isWorkbook(key);
  const some = (wanted: boolean) => Object.fromEntries(all.filter(([key]) => isPicture(key) === wanted));
  return { ...project, files: some(false), pictures: some(true) };
}

/** A file of the opened folder. `version` changes whenever its bytes do. */
export interface FolderFile {
  /** Text with "\n" between lines, or a picture's data URL. */
  readonly content: string;
  readonly version: string;
}

export interface FileToSave {
  readonly path: string;
  readonly content: string;
  /** The version that the change was made to, or null for a new file. */
  readonly version: string | null;
}

/** Either all files were saved, or none was because these are no longer the versions that were given. */
export type Saved = { readonly versions: readonly string[] } | { readonly changed: readonly string[] };

/** What serves the studio. A static site has no folder. */
export interface Site {
  readonly folder?: { readonly name: string; readonly id: string };
}

export interface LibraryGame {
  readonly name: string;
  readonly title: string;
  readonly players: string;
  readonly summary: string;
  /** A few of its cards, to show in the gallery. */
  readonly cards: readonly (CardFace | null)[];
  /** Their style and icons. */
  readonly faces: Readonly<Record<string, string>>;
}

/** A game of the opened folder. */
export interface FolderGame {
  readonly path: string;
  readonly title: string;
}

/** A SystemFreak system. It opens as the library game "NAME.freak". */
export interface LibrarySystem {
  readonly name: string;
  readonly difficulty: number;
}

export interface Library {
  readonly games: readonly LibraryGame[];
}

/** A game's name as a file's, without folders or an ending. */
export function stemOf({ name }: Pick<GameSource, "name">): string {
  const parts = name.replace(/(^|\/)game\.json$/, "").split("/");
  return parts[parts.length - 1].replace(/\.\w+$/, "") || "game";
}

export function isHexGame({ entry }: Pick<GameSource, "entry">): boolean {
  return /\.json$/i.test(entry);
}

/** Whether a file of a hex game is a map, even one with errors: no other has both a width and a height. */
export function isMap(key: string, text: string): boolean {
  return /\.json$/i.test(key) && /"width"\s*:/i.test(text) && /"height"\s*:/i.test(text) && !/"typeFiles"/i.test(text);
}

export const TITLE_LINE = /^game[ \t:]+["“„]((?:[^"“”\\\n]|\\.)+)["“”]/m;
export const TITLE_IN_JSON = /"title"\s*:\s*"((?:[^"\\\n]|\\.)+)"/;

/** The title as the rules now stand, whether or not they have errors. */
export function titleOf({ name, entry, files, settings }: GameSource): string {
  const written = (isHexGame({ entry }) ? TITLE_IN_JSON : TITLE_LINE).exec(files[entry] ?? "")?.[1];
  return written?.replace(/\\(["\\])/g, "$1") ?? settings.title ?? stemOf({ name });
}

/** What the site calls a library game as a release had it, given the hash of those rules. */
export const editionName = (game: string, hash: string): string => `${game}-${hash}`;
