/** An editor's files: those that are open, as they are being typed, and the rest from the disk. */

import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { TextDocument } from "vscode-languageserver-textdocument";
import { isWholeGame } from "../../core/endings.js";
import type { GameSettings, ReadFile } from "../../core/source.js";
import { readWithExamples } from "../../front/cw/examples.js";
import type { Workspace } from "../../language-service/index.js";
import { isRules } from "../../language-service/text.js";
import { entriesOf, statIfThere } from "../files.js";
import { prepareHex } from "../hex-plugins.js";
import { LIBRARY_FOLDER } from "../library.js";
import { gatheringReader, withSlashes } from "../load.js";

/** The search for the games that use a module looks in this many folders, nearest to each root first. */
const MOST_FOLDERS = 2000;

/** Undefined for what is not on this machine's disks: another scheme, or a share that only Windows can name. */
export function pathOf(uri: string): string | undefined {
  try {
    return withSlashes(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

/** A file is known by its absolute path. Any other document is named by its URI, and is rules unless that says otherwise. */
export function fileOf(uri: string): string {
  return pathOf(uri) ?? encodeURIComponent(uri) + (/(?:\.test)?\.\w+$/.exec(uri.replace(/[?#].*/s, ""))?.[0] ?? ".cw");
}

/** The files beside a document such as an old version from Git cannot be read, so it is checked only if it needs none. */
export function canBeChecked(document: TextDocument): boolean {
  const { uri } = document;
  if (uri.startsWith("untitled:") || pathOf(uri) !== undefined || isWholeGame(fileOf(uri))) return true;
  const text = document.getText();
  return isRules(fileOf(uri)) && /^\uFEFF?game\b/m.test(text) && !/\b(use|from)\s+"/.test(text);
}

function foldersAbove(file: string): string[] {
  const own = dirname(file);
  return file.includes("/") ? [own, dirname(own), dirname(dirname(own))] : [];
}

/** Like the service that it feeds, it is made anew after each change. */
export class EditorWorkspace implements Workspace {
  private readonly open: Map<string, TextDocument>;
  private readonly texts = new Map<string, string | undefined>();
  private inRoots?: string[];

  constructor(
    documents: readonly TextDocument[],
    private readonly roots: readonly string[],
  ) {
    this.open = new Map(documents.map((document) => [fileOf(document.uri), document]));
  }

  readonly read: ReadFile = (file) => {
    if (!this.texts.has(file)) {
      const fromDisk = gatheringReader({ name: "", file: "", inLibrary: false }, new Map());
      this.texts.set(file, this.open.get(file)?.getText() ?? fromDisk(file));
    }
    return this.texts.get(file);
  };

  /** Whether a module that was read is the library's, for want of one beside the game. */
  isBorrowed(file: string): boolean {
    return !this.open.has(file) && !statIfThere(file);
  }

  document(file: string): TextDocument {
    const open = this.open.get(file);
    if (open) return open;
    const path = this.isBorrowed(file) ? join(LIBRARY_FOLDER, "modules", basename(file)) : file;
    return TextDocument.create(pathToFileURL(path).href, "", 0, this.read(file) ?? "");
  }

  /** A game comes first among its own, so that the folders are searched only for a module, or to rename. */
  *gamesOf(file: string): Iterable<string> {
    if (isWholeGame(file)) yield file;
    else if (/\.json$/i.test(file)) {
      const games = foldersAbove(file).map((folder) => withSlashes(join(folder, "game.json")));
      yield* games.filter((game) => this.open.has(game) || statIfThere(game)).slice(0, 1);
    } else {
      const own = file.replace(/\.test\.cw$/i, ".cw");
      const isGame = this.declares(own, "game");
      if (isGame) yield own;
      yield* this.usersOf(own);
      if (!isGame && this.declares(own, "play")) yield own;
    }
  }

  settingsOf(entry: string): GameSettings {
    return /\.json$/i.test(entry) && statIfThere(entry) ? prepareHex(entry, {}) : {};
  }

  /** A file nearby that cannot be read is no concern of the one being edited. */
  private glance(file: string): string {
    try {
      return this.read(file) ?? "";
    } catch {
      return "";
    }
  }

  private declares(file: string, words: string): boolean {
    return isRules(file) && new RegExp(`^\uFEFF?(${words})\\b`, "m").test(this.glance(file));
  }

  /** The games that read a file, directly or through modules. */
  private *usersOf(file: string): Iterable<string> {
    const nearby = foldersAbove(file).flatMap((folder) => entriesOf(folder).map(({ name }) => join(folder, name)));
    const all = new Set([...this.open.keys(), ...nearby, ...this.filesInRoots()].filter(isRules).map(withSlashes));
    const reached = new Set([file]);
    for (const used of reached) {
      const stem = basename(used).replace(/\.cw$/i, "");
      for (const other of all) {
        if (reached.has(other) || !this.glance(other).includes(stem)) continue;
        if (!readWithExamples(other, (path) => this.glance(path) || undefined).texts.has(file)) continue;
        reached.add(other);
        if (this.declares(other, "game|play")) yield other;
      }
    }
  }

  private filesInRoots(): string[] {
    if (this.inRoots) return this.inRoots;
    const [folders, files]: string[][] = [[...this.roots], []];
    for (const folder of folders) {
      for (const entry of entriesOf(folder).filter(({ name }) => !/^\.|^node_modules$/.test(name))) {
        if (!entry.isDirectory()) files.push(join(folder, entry.name));
        else if (folders.length < MOST_FOLDERS) folders.push(join(folder, entry.name));
      }
    }
    this.inRoots = files;
    return files;
  }
}
