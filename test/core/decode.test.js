import { expect, it } from "vitest";
import { decodePieces, decodeText } from "../../src/core/decode.js";

const TEXT = "game “Écarté” # 5 € – it’s\r\nplayers 2\n";
const utf16 = (text) => Buffer.from(text, "utf16le");

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16", utf16(TEXT)],
  ["UTF-16 with a mark", utf16(`\uFEFF${TEXT}`)],
  ["big-endian UTF-16", utf16(TEXT).swap16()],
  ["big-endian UTF-16 with a mark", utf16(`\uFEFF${TEXT}`).swap16()],
  ["Windows-1252", Buffer.from("game \x93\xC9cart\xE9\x94 # 5 \x80 \x96 it\x92s\r\nplayers 2\n", "latin1")],
])("text saved as %s reads the same", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
  expect([...decodePieces(() => [bytes.subarray(0, 11), bytes.subarray(11)])].join("")).toBe(TEXT);
});

it("an empty file is empty text", () => {
  expect(decodeText(new Uint8Array())).toBe("");
});

const latin1 = (text) => Buffer.from(text, "latin1");
const LONG = "a,1\n".repeat(60_000);

// Each of these misleads a detector that goes by statistics, by magic numbers or by the first zero byte.
it.each([
  ["one late accent", latin1(`${LONG}Épée,3\n`), `${LONG}Épée,3\n`],
  ["an accent as its last byte", latin1("name\nCafé"), "name\nCafé"],
  ["the first letters of a bitmap", latin1("BM,cost\nÉpée,1\n"), "BM,cost\nÉpée,1\n"],
  ["the end mark of DOS", latin1('[Event "Été"]\n\x1A'), '[Event "Été"]\n\x1A'],
  ["a stray zero", Buffer.from('[Event "Été\0"]\n[Board "1"]\n'), '[Event "Été\0"]\n[Board "1"]\n'],
  ["four letters of UTF-16", utf16("n\nÍ\n"), "n\nÍ\n"],
  ["a mark and a broken byte", Buffer.concat([Buffer.from("\uFEFFÉpée "), latin1("é")]), "Épée \uFFFD"],
])("a file with %s is read rightly", (_, bytes, text) => {
  expect(decodeText(bytes)).toBe(text);
});
