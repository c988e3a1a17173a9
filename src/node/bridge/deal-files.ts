/** Deal files from the disk, read a piece at a time. */
import { closeSync, openSync, readSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodePieces, decodeText } from "../../core/decode.js";
import { readBoards } from "../../formats/bridge/files/index.js";
import { LINK, LINK_WITHIN } from "../../formats/bridge/files/link.js";
import type { Reading } from "../../formats/bridge/files/reading.js";
import { fileError, regularFileSize, statIfThere } from "../files.js";

const PIECE = 1 << 16;

/** Each piece is good only until the next is asked for. */
function* piecesOf(path: string): Generator<Uint8Array> {
  const bytes = new Uint8Array(PIECE);
  let handle: number | undefined;
  try {
    handle = openSync(path, "r");
    for (let length = readSync(handle, bytes); length > 0; length = readSync(handle, bytes)) {
      yield bytes.subarray(0, length);
    }
  } catch (error) {
    throw fileError("read", path, error);
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

export interface DealFile {
  /** For messages. */
  readonly name: string;
  readonly readings: Iterable<Reading>;
}

/** `source` is a path, a hand-viewer link, or "-" for standard input. */
export async function openDealFile(source: string): Promise<DealFile> {
  const from = (name: string, text: string | Iterable<string>): DealFile => ({
    name,
    readings: readBoards(name, text),
  });
  if (source === "-" || source === "/dev/stdin") return from("input", decodeText(await buffer(process.stdin)));
  if ((LINK.test(source) || LINK_WITHIN.test(source)) && !statIfThere(source)) return from("link", source);
  regularFileSize(source);
  return from(
    source,
    decodePieces(() => piecesOf(source)),
  );
}
