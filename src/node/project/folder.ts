/** The opened folder: the only place that the studio's server reads a user's files from or writes them to. */

import { createHash } from "node:crypto";
import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { decodeText } from "../../core/decode.js";
import { userError } from "../../core/diagnostic.js";
import { endingPattern } from "../../core/endings.js";
import { quoted } from "../../core/text.js";
import { isSpreadsheet } from "../../core/workbook.js";
import { binaryType } from "../../project/pictures.js";
import { type FileToSave, type FolderFile, isProjectFile, MOST_FILE_BYTES, type Saved } from "../../project/project.js";
import { entriesOf, fileError, statIfThere, writeFileAtomic } from "../files.js";
import { withSlashes } from "../load.js";

const isGameFile = (name: string): boolean =>
  (endingPattern().test(name) && !/\.test\.cw$/i.test(name)) || /^game\.json$/i.test(name);
/** Two writes this close together may leave a file with the same times. */
const CLOCK_STEP_MILLISECONDS = 2000;
const LISTING = { depth: 3, folders: 2000, games: 500 };

function versionOf(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 24);
}

/** The real path of a file that need not exist yet. A link that leads nowhere has none. */
function realPath(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    const parent = dirname(path) === path ? undefined : realPath(dirname(path));
    try {
      return parent && !lstatSync(path, { throwIfNoEntry: false }) ? join(parent, basename(path)) : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Text is saved as UTF-8 with the line ends that it had, and marked as such if Excel or Notepad would need that. */
function bytesFor(path: string, content: string, old: Buffer | null): Buffer {
  if (binaryType(path)) return Buffer.from(content.slice(content.indexOf(",") + 1), "base64");
  const oldText = old ? decodeText(old) : "";
  if (old && oldText.replace(/\r\n?/g, "\n") === content) return old;
  const marked = old ? !old.equals(Buffer.from(oldText)) : isSpreadsheet(path) && /\P{ASCII}/u.test(content);
  return Buffer.from(
    (marked ? "\uFEFF" : "") + (oldText.includes("\r\n") ? content.replace(/\r?\n/g, "\r\n") : content),
  );
}

export class Folder {
  readonly root: string;
  /** The page asks for versions again and again, so a file is read only if its size or its times have changed. */
  private readonly hashed = new Map<string, { readonly stamp: string; readonly version: string }>();

  constructor(path: string) {
    this.root = realpathSync(path);
  }

  /** Tells this folder from others in the browser's storage, without giving its path away. */
  get id(): string {
    return versionOf(this.root);
  }

  /** The real path of a file inside the folder; undefined for one outside it, by link or otherwise, or hidden. */
  locate(path: string): string | undefined {
    const real = path.includes("\0") ? undefined : realPath(resolve(this.root, path));
    const way = real === undefined ? ".." : relative(this.root, real);
    return isAbsolute(way) || way.split(sep).some((part) => part.startsWith(".")) ? undefined : real;
  }

  /** Null for anything that is not a game's file inside the folder, so that no answer tells what lies outside. */
  read(path: string): FolderFile | null {
    const file = this.gameFile(path);
    const bytes = file === undefined ? null : this.bytesOf(file, path);
    if (!bytes) return null;
    const type = binaryType(path);
    const content = type
      ? `data:${type};base64,${bytes.toString("base64")}`
      : decodeText(bytes).replace(/\r\n?/g, "\n");
    return { content, version: versionOf(bytes) };
  }

  /** The version that `read` would give, or null. */
  version(path: string): string | null {
    const file = this.gameFile(path);
    const stats = file === undefined ? undefined : statIfThere(file);
    if (file === undefined || !stats) return null;
    const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    const known = this.hashed.get(file);
    if (known?.stamp === stamp) return known.version;
    const bytes = this.bytesOf(file, path);
    const version = bytes && versionOf(bytes);
    if (version && Date.now() - stats.ctimeMs > CLOCK_STEP_MILLISECONDS) this.hashed.set(file, { stamp, version });
    return version;
  }

  /** The names of the files directly inside a folder of this one. */
  filesIn(path: string): string[] {
    const folder = this.locate(path);
    return folder === undefined ? [] : entriesOf(folder).flatMap((entry) => (entry.isFile() ? entry.name : []));
  }

  save(files: readonly FileToSave[], overwrite: boolean): Saved {
    const plans = files.map(({ path, content, version }) => {
      const file = this.gameFile(path);
      if (file === undefined) {
        const hint = "The studio saves rules, spreadsheets, records and pictures, and only inside the opened folder.";
        throw userError("outside-folder", `${quoted(path)} cannot be saved.`, hint);
      }
      const old = this.bytesOf(file, path);
      const bytes = bytesFor(path, content, old);
      return { path, file, bytes, stale: old !== null && versionOf(old) !== version && !old.equals(bytes) };
    });
    const changed = plans.filter(({ stale }) => stale).map(({ path }) => path);
    if (changed.length > 0 && !overwrite) return { changed };
    for (const { file, bytes } of plans) writeFileAtomic(file, bytes);
    return { versions: plans.map(({ bytes }) => versionOf(bytes)) };
  }

  /** The games in the folder and not far below it, the nearest first. */
  games(): string[] {
    const found: string[] = [];
    const folders = [{ path: this.root, depth: 0 }];
    for (const { path, depth } of folders) {
      for (const entry of entriesOf(path)) {
        if (/^(\.|node_modules$|modules$)/.test(entry.name)) continue;
        const full = join(path, entry.name);
        if (entry.isFile() && isGameFile(entry.name)) found.push(withSlashes(relative(this.root, full)));
        if (entry.isDirectory() && depth < LISTING.depth && folders.length < LISTING.folders) {
          folders.push({ path: full, depth: depth + 1 });
        }
      }
    }
    return found.slice(0, LISTING.games);
  }

  private gameFile(path: string): string | undefined {
    const file = this.locate(path);
    return file !== undefined && isProjectFile(path) && isProjectFile(file) && statIfThere(file)?.isFile() !== false
      ? file
      : undefined;
  }

  private bytesOf(file: string, shownAs: string): Buffer | null {
    const size = statIfThere(file)?.size;
    if (size === undefined) return null;
    if (size > MOST_FILE_BYTES)
      throw userError("file-too-large", `${shownAs} is over 16 MB, the limit for a game's file.`);
    try {
      return readFileSync(file);
    } catch (error) {
      throw fileError("read", shownAs, error);
    }
  }
}
