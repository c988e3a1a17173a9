/** A game's files on their way into the page and out of it. */

import { bytesOfDataUrl, dataUrlOf } from "../../core/data-url.js";
import { decodeText } from "../../core/decode.js";
import { userError } from "../../core/diagnostic.js";
import { RULES_ENDINGS } from "../../core/endings.js";
import { besideEntry, fileName } from "../../project/paths.js";
import { binaryType } from "../../project/pictures.js";
import { contentsOf, isProjectFile, MOST_FILE_BYTES, type Project, stemOf } from "../../project/project.js";
import { download } from "../download.js";

const MOST_BYTES = 64 * 1024 * 1024;

function tooLarge(name: string, mostBytes: number): Error {
  return userError("file-too-large", `${name} is over ${mostBytes / 2 ** 20} MB, the limit here.`);
}

export async function textOf(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw tooLarge(file.name, MOST_BYTES);
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

/** For a box that chooses files. */
export const GAME_FILES = `${RULES_ENDINGS},.json,.csv,.tsv,.txt,.xlsx,.xlsm,.ttf,.otf,.woff,.woff2,image/*`;

/** Text, or a data URL, as a game holds the file. */
export async function contentOf(file: File): Promise<string> {
  if (!isProjectFile(file.name)) {
    const hint = /\.(xls|ods|numbers)$/i.test(file.name)
      ? "Save it as .xlsx or .csv, and try that."
      : "A game has rules, spreadsheets (.csv or .xlsx), pictures, fonts and JSON.";
    throw userError("unknown-file-kind", `${file.name} is no kind of file that a game can use.`, hint);
  }
  if (file.size > MOST_FILE_BYTES) throw tooLarge(file.name, MOST_FILE_BYTES);
  const type = binaryType(file.name);
  if (!type) return (await textOf(file)).replace(/\r\n?/g, "\n");
  return dataUrlOf(type, new Uint8Array(await file.arrayBuffer()));
}

/** The files of a game in a zip file, each named by its path from the folder that holds them all. */
export async function unzipped(zip: File): Promise<File[]> {
  if (zip.size > MOST_BYTES) throw tooLarge(zip.name, MOST_BYTES);
  const [{ unzipSync }, bytes] = await Promise.all([import("fflate"), zip.arrayBuffer()]);
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (!isProjectFile(name) || /(^|\/)(\.|__MACOSX\/)/.test(name)) return false;
    size += originalSize;
    return size <= MOST_BYTES;
  };
  let entries: [string, Uint8Array<ArrayBuffer>][];
  try {
    entries = Object.entries(unzipSync(new Uint8Array(bytes), { filter })) as typeof entries;
  } catch {
    throw userError("bad-zip", `${zip.name} cannot be unpacked.`, "It may have been cut short; ask for it again.");
  }
  if (size > MOST_BYTES) throw tooLarge(`Unpacked, ${zip.name}`, MOST_BYTES);
  const top = /^[^/]*\//.exec(entries[0]?.[0] ?? "")?.[0] ?? "";
  const skipped = entries.every(([name]) => name.startsWith(top)) ? top.length : 0;
  return entries.map(([name, content]) => new File([content], name.slice(skipped)));
}

function bytesOf(key: string, content: string): Uint8Array<ArrayBuffer> {
  return binaryType(key) ? bytesOfDataUrl(content) : new TextEncoder().encode(content);
}

/** The rules alone if there is nothing else, and otherwise a zip file of everything. It gives the file's name. */
export async function downloadGame(project: Project): Promise<string> {
  const contents = [...contentsOf(project)];
  if (contents.length === 1) {
    download(fileName(project.entry), project.files[project.entry]);
    return fileName(project.entry);
  }
  const { zipSync } = await import("fflate");
  const stem = stemOf(project);
  // A file above the rules' folder, such as "../common.cw", must lie inside the zip file too.
  const depth = Math.max(...contents.map(([key]) => /^(\.\.\/)*/.exec(key)?.[0].length ?? 0)) / "../".length;
  const placed = contents.map(([key, content]) => [
    besideEntry(`${stem}/`.repeat(depth + 1), key),
    bytesOf(key, content),
  ]);
  download(`${stem}.zip`, zipSync(Object.fromEntries(placed)) as Uint8Array<ArrayBuffer>, "application/zip");
  return `${stem}.zip`;
}
