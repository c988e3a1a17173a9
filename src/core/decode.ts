/** Turns a file's bytes into text. The library reads byte order marks and decodes; this names the encoding where there is no mark. */
import { getBOMEncoding, legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { withoutByteOrderMark } from "./text.js";

/** Reads a file from its start each time that it is called. */
type Pieces = () => Iterable<Uint8Array>;

/** Without a mark, UTF-16 shows as a zero in every other byte of mostly Latin text. */
function unmarkedUtf16(head: Uint8Array): "utf-16le" | "utf-16be" | null {
  const pairs = Math.min(head.length, 4096) >> 1;
  const zeros = [0, 0];
  for (let at = 0; at < 2 * pairs; at++) if (head[at] === 0) zeros[at & 1]++;
  const [even, odd] = zeros;
  if (odd > pairs / 8 && odd > 4 * even) return "utf-16le";
  return even > pairs / 8 && even > 4 * odd ? "utf-16be" : null;
}

/** The encoding, where a file's first bytes tell it. */
export function encodingByHead(head: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" | null {
  return getBOMEncoding(head) ?? unmarkedUtf16(head);
}

function* decodeAs(encoding: string, pieces: Pieces, fatal = false): Generator<string> {
  const decoder = new TextDecoder(encoding, { fatal });
  for (const piece of pieces()) yield decoder.decode(piece, { stream: true });
  yield decoder.decode();
}

/**
 * Excel and Notepad save Windows-1252 with no mark, and it is hardly ever valid UTF-8. The detectors on npm misread some
 * such files, or UTF-16 with no mark, even when limited to these encodings: test/core/decode.test.js has the cases.
 */
function encodingOf(pieces: Pieces): string {
  const [head = new Uint8Array()] = pieces();
  const told = encodingByHead(head);
  if (told) return told;
  try {
    for (const _ of decodeAs("utf-8", pieces, true));
    return "utf-8";
  } catch {
    return "windows-1252";
  }
}

/** For a file too large to hold. */
export function decodePieces(pieces: Pieces): Iterable<string> {
  return decodeAs(encodingOf(pieces), pieces);
}

/** Reads UTF-8 or UTF-16, with or without a byte order mark, and otherwise Windows-1252. Line ends are kept. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(() => [bytes]);
  return withoutByteOrderMark(legacyHookDecode(bytes, encoding));
}
