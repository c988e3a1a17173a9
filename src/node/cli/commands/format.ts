import { accessSync, constants, readFileSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Command } from "commander";
import { encodingByHead } from "../../../core/decode.js";
import { CardwrightError, printable, userError } from "../../../core/diagnostic.js";
import { formatRules } from "../../../language-service/format.js";
import { isRules } from "../../../language-service/text.js";
import { fileError, MEGABYTE, readTextFile, writeFileAtomic } from "../../files.js";

/** UTF-16 stays UTF-16, and a byte order mark stays. Anything else becomes UTF-8. */
function encodedLike(old: Buffer, text: string): Buffer {
  const encoding = encodingByHead(old) ?? "utf-8";
  const bytes = Buffer.from(getBOMEncoding(old) ? `\uFEFF${text}` : text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Gives whether the file's layout was not the standard one. */
function formatFile(path: string, onlyCheck: boolean): boolean {
  if (!isRules(path)) {
    const hint = "Name the rules files themselves, as in: cardwright format games/*.cw";
    throw userError("not-rules", `Cannot format ${path}: its name does not end in .cw.`, hint);
  }
  const text = readTextFile(path, 16 * MEGABYTE);
  const formatted = formatRules(path, text);
  if (formatted === text || onlyCheck) return formatted !== text;
  try {
    // Replacing a file would get round its being read-only.
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw fileError("write", path, error);
  }
  writeFileAtomic(path, encodedLike(readFileSync(path), formatted));
  return true;
}

function format(paths: readonly string[], { check = false }: { check?: boolean }): void {
  for (const path of paths) {
    try {
      const differs = formatFile(path, check);
      if (differs && check) process.exitCode = 1;
      console.log(printable(`${path}: ${!differs ? "already formatted" : check ? "needs formatting" : "formatted"}.`));
    } catch (error) {
      if (!(error instanceof CardwrightError)) throw error;
      console.error(`${error.message}\n`);
      process.exitCode = 1;
    }
  }
}

export default function define(command: Command): void {
  command
    .argument("<files...>", "rules files, ending in .cw")
    .option("--check", "change nothing, and fail if a file needs formatting")
    .action(format);
}
