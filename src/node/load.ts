/** From a library name or a path to a game. */
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { type Diagnostic, userError } from "../core/diagnostic.js";
import type { Game } from "../core/match-types.js";
import { rulesHash } from "../core/record.js";
import type { GameSettings, GameSource, ReadFile } from "../core/source.js";
import { didYouMean } from "../core/suggest.js";
import { quoted } from "../core/text.js";
import { isWorkbook, MOST_WORKBOOK_BYTES, WORKBOOK_TYPE } from "../core/workbook.js";
import { byEnding, type Checked, finish, readerOf, runFrontEnd } from "../load/front-end.js";
import { checkSettings } from "../load/settings.js";
import { isModulePath } from "../project/paths.js";
import { checkFaces } from "./check-faces.js";
import { releasedEditions } from "./editions.js";
import { MEGABYTE, readBytes, readTextFile, statIfThere } from "./files.js";
import { NODE_FRONT_ENDS } from "./front-ends.js";
import { LIBRARY_FOLDER, libraryFile, libraryName, libraryNames } from "./library.js";

const MOST_FILE_BYTES = 16 * MEGABYTE;
const MOST_GAME_CHARACTERS = 64 * MEGABYTE;
const MOST_FILES = 1000;

/** What rules may name. Any other file is as good as missing, so that no message can quote from it. */
const READABLE = /\.(cw|csv|tsv|txt|json|xlsx|xlsm)$/i;

export interface FoundGame {
  /** What a record calls it. */
  readonly name: string;
  /** The absolute path of its rules. */
  readonly file: string;
  readonly inLibrary: boolean;
}

export function withSlashes(path: string): string {
  return path.split(sep).join("/");
}

/** A library name wins over a folder or a file without its ending; "./hearts" means one's own. */
export function findGame(nameOrPath: string): FoundGame {
  if (typeof nameOrPath !== "string" || nameOrPath.trim() === "") {
    throw userError("unknown-game", "No game was named.", 'Give a library name, such as "hearts", or a path.');
  }
  const name = libraryName(nameOrPath);
  const file = name && libraryFile(name);
  if (name && file) return { name, file, inLibrary: true };
  const tries = [nameOrPath, `${nameOrPath}.cw`, join(nameOrPath, "game.json")];
  const path = tries.find((each) => statIfThere(each)?.isDirectory() === false);
  if (path) return { name: withSlashes(path), file: resolve(path), inLibrary: false };
  if (statIfThere(nameOrPath)) {
    throw userError("unknown-game", `${nameOrPath} is a folder with no game.json.`, "Name a rules file in it.");
  }
  const near = didYouMean(basename(nameOrPath).replace(/\.\w+$/, ""), libraryNames());
  const message = /[./\\]/.test(nameOrPath)
    ? `There is no file ${quoted(nameOrPath)}.`
    : `There is no game called ${quoted(nameOrPath)}, in the library or in this folder.`;
  throw userError("unknown-game", message, near ?? '"cardwright games" lists the library.');
}

/** A map beside the game is named from the game's folder, so that records work on other machines. */
function mapKey(map: string, folder: string): string {
  const file = [resolve(folder, map), resolve(map)]
    .flatMap((path) => [path, `${path}.json`])
    .find((path) => statIfThere(path)?.isFile());
  if (!file) throw userError("no-map", `There is no map file ${quoted(map)}.`, "Give its path, as in --map big.json.");
  const inside = relative(folder, file);
  return withSlashes(inside.startsWith(`..${sep}`) || isAbsolute(inside) ? file : inside);
}

/** Text, or a workbook's data URL. */
export function readGameFile(file: string, shownAs = file): string {
  return isWorkbook(shownAs)
    ? `data:${WORKBOOK_TYPE};base64,${readBytes(file, MOST_WORKBOOK_BYTES, shownAs).toString("base64")}`
    : readTextFile(file, MOST_FILE_BYTES, shownAs);
}

/** Reads from the game's folder into `files`. A copy of a library game still finds the library's modules. */
export function gatheringReader(
  found: FoundGame,
  files: Map<string, string>,
  inPlaceOfDisk: GameSource["files"] = {},
): ReadFile {
  const folder = dirname(found.file);
  let characters = 0;
  return (path) => {
    if (Object.hasOwn(inPlaceOfDisk, path)) files.set(path, inPlaceOfDisk[path]);
    if (files.has(path)) return files.get(path);
    const own = resolve(folder, path);
    if (own !== found.file && !READABLE.test(path)) return undefined;
    const shared = isModulePath(path) ? [join(LIBRARY_FOLDER, "modules", basename(path))] : [];
    const file = [own, ...shared].find(statIfThere);
    if (!file) return undefined;
    const text = readGameFile(file, path);
    characters += text.length;
    if (files.size >= MOST_FILES || characters > MOST_GAME_CHARACTERS) {
      const message = `A game may have ${MOST_FILES} files and ${MOST_GAME_CHARACTERS / MEGABYTE} MB in all.`;
      throw userError("game-too-large", `${message} Reading ${path} goes past that.`);
    }
    files.set(path, text);
    return text;
  };
}

/** A source names its files from the game's folder; a message names them from where the user is. */
export function fromWorkingFolder(diagnostic: Diagnostic, found: FoundGame): Diagnostic {
  const { span } = diagnostic;
  if (!span || found.inLibrary || isAbsolute(span.file)) return diagnostic;
  return { ...diagnostic, span: { ...span, file: join(dirname(found.name), span.file) } };
}

export interface OpenedGame extends Checked {
  readonly found: FoundGame;
  /** With every file that the front end read. */
  readonly source: GameSource;
}

interface Reopenable extends OpenedGame {
  /** The same game and settings, with these files in place of those on disk. */
  readonly reopen: (inPlaceOfDisk: GameSource["files"]) => Reopenable;
}

/** Finds, reads and checks a game. Faults in its rules are given as diagnostics; a missing game throws. */
export async function openGame(
  nameOrPath: string,
  given: GameSettings = {},
  { onlyCheck = false, inPlaceOfDisk = {} as GameSource["files"] } = {},
): Promise<Reopenable> {
  const found = findGame(nameOrPath);
  const located: GameSettings = {
    ...given,
    ...(given.map !== undefined && { map: mapKey(given.map, dirname(found.file)) }),
    ...(given.plugins && { plugins: given.plugins.map((plugin) => resolve(plugin)) }),
  };
  const prepared = await byEnding(NODE_FRONT_ENDS, basename(found.file)).prepare?.(found.file, located);
  const { entry = basename(found.file), settings = located } = prepared ?? {};
  const { open, openChecker = open } = byEnding(NODE_FRONT_ENDS, entry);
  const frontEnd = await (onlyCheck ? openChecker : open)(settings);
  const placed = (each: Diagnostic) => fromWorkingFolder(prepared?.relocate?.(each) ?? each, found);
  const reopen = (standIns: GameSource["files"]): Reopenable => {
    const files = new Map(Object.entries(prepared?.files ?? {}));
    const { diagnostics, hints, build, program } = runFrontEnd(
      frontEnd,
      entry,
      gatheringReader(found, files, standIns),
      settings,
    );
    const source = { name: found.name, entry, files: Object.fromEntries(files), settings };
    return {
      found,
      source,
      build,
      program,
      reopen,
      diagnostics: diagnostics.map(placed),
      hints: hints && (() => hints().map(placed)),
    };
  };
  const opened = reopen(inPlaceOfDisk);
  const ofFaces = onlyCheck && opened.program ? await checkFaces(opened.program) : [];
  return { ...opened, diagnostics: [...opened.diagnostics, ...ofFaces.map(placed)] };
}

/** A library game in the edition with this hash of its rules, if a release had one. */
function inEdition(opened: Reopenable, hash: string | undefined): Reopenable | undefined {
  if (!opened.found.inLibrary || hash === undefined || hash === rulesHash(opened.source)) return undefined;
  const editions = releasedEditions().filter(({ name }) => name === opened.found.name);
  // The hash also covers a map of the user's own, so it is known only once the game has been opened.
  for (const { files } of editions) {
    const edition = opened.reopen(files);
    if (rulesHash(edition.source) === hash) return edition;
  }
  return undefined;
}

function gameOf(opened: Reopenable): Game {
  const editions = new Map<string, Game | undefined>();
  return finish(opened, opened.source, (hash) => {
    if (!editions.has(hash)) {
      const other = inEdition(opened, hash);
      editions.set(hash, other && gameOf(other));
    }
    return editions.get(hash);
  });
}

/** Like `load`, but a library game comes in the edition with this hash of its rules, if a release had one. */
export async function loadEdition(nameOrPath: string, settings: GameSettings, hash?: string): Promise<Game> {
  const current = await openGame(nameOrPath, settings);
  return gameOf(inEdition(current, hash) ?? current);
}

/** Loads a game by its library name or its path. Throws a CardwrightError that holds every error of the rules. */
export async function load(nameOrPath: string | URL, settings: GameSettings = {}): Promise<Game> {
  checkSettings(settings, ["title"]);
  const isFile = nameOrPath instanceof URL && nameOrPath.protocol === "file:";
  return loadEdition(isFile ? fileURLToPath(nameOrPath) : (nameOrPath as string), settings);
}

/**
 * `buildGame` for Node: it imports only the language that is needed. The plug-ins that a source names are code, and are
 * imported only with `runPlugins`, which is for a source that this machine's own user loaded.
 */
export async function loadSource(source: GameSource, { runPlugins = false } = {}): Promise<Game> {
  const settings = runPlugins ? source.settings : { ...source.settings, plugins: undefined };
  const frontEnd = await byEnding(NODE_FRONT_ENDS, source.entry).open(settings);
  return finish(runFrontEnd(frontEnd, source.entry, readerOf(source.files), source.settings), source);
}
