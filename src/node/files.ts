/** Reading users' files with limits, and writing files so that a crash leaves the old one or the new one. */
import type { Stats } from "node:fs";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { decodeText } from "../core/decode.js";
import { type CardwrightError, userError } from "../core/diagnostic.js";

export const MEGABYTE = 1024 * 1024;

const LOCK_ATTEMPTS = 20;
const LOCK_PAUSE_MS = 100;

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of its path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  ELOOP: "its links go round in a circle",
  ENAMETOOLONG: "the name is too long",
  EEXIST: "a file is in the way",
};

/** A failed system call, in plain words. */
export function fileError(action: "read" | "write", path: string, error: unknown): CardwrightError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return userError(`cannot-${action}`, `Cannot ${action} ${path}: ${REASONS[code] ?? message}.`, "Check the path.");
}

/** Undefined where nothing can be found, for whatever reason. */
export function statIfThere(path: string): Stats | undefined {
  try {
    return fs.statSync(path);
  } catch {
    return undefined;
  }
}

/** A folder that cannot be read has none. */
export function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The size of a regular file. A device or a pipe is refused, since reading one might never end. */
export function regularFileSize(path: string, shownAs = path): number {
  let stats: Stats;
  try {
    stats = fs.statSync(path);
  } catch (error) {
    throw fileError("read", shownAs, error);
  }
  if (stats.isFile()) return stats.size;
  const kind = stats.isDirectory() ? "a folder" : "not an ordinary file";
  throw userError("not-a-file", `Cannot read ${shownAs}: it is ${kind}.`, "Name a file.");
}

/** A regular file's bytes. Its size is checked before it is read. */
export function readBytes(path: string, mostBytes: number, shownAs = path): Buffer {
  const size = regularFileSize(path, shownAs);
  if (size > mostBytes) {
    const [has, most] = [size, mostBytes].map((bytes) => Number((bytes / MEGABYTE).toFixed(1)));
    const message = `${shownAs} is too large: it has ${has} MB, and the limit is ${most} MB.`;
    throw userError("file-too-large", message, "Check that this is the file you meant.");
  }
  try {
    return fs.readFileSync(path);
  } catch (error) {
    throw fileError("read", shownAs, error);
  }
}

export function readTextFile(path: string, mostBytes: number, shownAs = path): string {
  return decodeText(readBytes(path, mostBytes, shownAs));
}

/** On Windows a virus scanner or an indexer holds a file for a moment, and it cannot be replaced meanwhile. */
function isPassingLock(error: unknown): boolean {
  return process.platform === "win32" && /^E(PERM|ACCES|BUSY)$/.test((error as NodeJS.ErrnoException).code ?? "");
}

/** Makes missing folders, follows a link, and keeps the permissions of a file that it replaces. */
export function writeFileAtomic(path: string, data: string | Uint8Array): void {
  // Loaded here, since most commands write no file and must start quickly.
  const replaceFile: typeof import("write-file-atomic") = createRequire(import.meta.url)("write-file-atomic");
  for (let attempt = 1; ; attempt++) {
    try {
      // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
      if (statIfThere(path)?.isFile() === false) fs.writeFileSync(path, data);
      else {
        fs.mkdirSync(dirname(path), { recursive: true });
        // The library's own write does not notice when a full disk takes only a part of the data.
        replaceFile.sync(path, "", { tmpfileCreated: (draft) => fs.writeFileSync(draft, data) });
      }
      return;
    } catch (error) {
      if (attempt === LOCK_ATTEMPTS || !isPassingLock(error)) throw fileError("write", path, error);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_PAUSE_MS);
    }
  }
}
