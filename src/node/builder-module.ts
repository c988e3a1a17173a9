/** Runs a module whose default export is a game from `cardwright/builder`, and takes the rules that it writes. */
import { basename, dirname, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { CardwrightError, type Diagnostic, userError } from "../core/diagnostic.js";
import { WRITE_RULES } from "../front/builder/game-builder.js";
import type { Origin, WrittenLine } from "../front/builder/text.js";
import { MEGABYTE, readTextFile } from "./files.js";
import type { Prepared } from "./front-ends.js";
import { resolveOwnImports } from "./own-imports.js";

/** The diagnostic, moved to the call in the program that it stems from. */
function placed(diagnostic: Diagnostic, origin: Origin | undefined, folder: string): Diagnostic {
  if (!origin?.url.startsWith("file:")) return diagnostic;
  const file = fileURLToPath(origin.url);
  const sourceLine = readTextFile(file, 16 * MEGABYTE, file).split(/\r\n?|\n/)[origin.line - 1];
  const length = /^\w+/.exec(sourceLine?.slice(origin.column - 1) ?? "")?.[0].length ?? 1;
  return {
    ...diagnostic,
    span: { file: relative(folder, file), line: origin.line, column: origin.column, length },
    sourceLine,
  };
}

function failure(error: unknown, file: string): CardwrightError {
  const { href } = pathToFileURL(file);
  const [line, column] =
    (error as Error)?.stack
      ?.split(`${href}:`)[1]
      ?.match(/^(\d+):?(\d+)?/)
      ?.slice(1) ?? [];
  const origin = line ? { url: href, line: Number(line), column: Number(column ?? 1) } : undefined;
  const message = `${relative(".", file)} could not be run: ${(error as Error)?.message ?? String(error)}`;
  const own: Diagnostic = {
    severity: "error",
    code: "bad-module",
    message,
    hint: origin ? undefined : `Run "node --check ${basename(file)}" to find a slip of syntax.`,
  };
  const diagnostics = error instanceof CardwrightError ? error.diagnostics : [own];
  return new CardwrightError(
    diagnostics.map((diagnostic) => (diagnostic.span ? diagnostic : placed(diagnostic, origin, "."))),
  );
}

async function linesOf(file: string): Promise<WrittenLine[] | undefined> {
  resolveOwnImports();
  try {
    return (await import(pathToFileURL(file).href)).default?.[WRITE_RULES]?.();
  } catch (error) {
    throw failure(error, file);
  }
}

export async function prepareBuilder(file: string): Promise<Prepared> {
  const lines = await linesOf(file);
  if (!lines) {
    const hint = 'It should end with: export default game("My Game")... with game from "cardwright/builder".';
    throw userError("not-a-game", `The default export of ${relative(".", file)} is not a game.`, hint);
  }
  const entry = `${basename(file)}.cw`;
  return {
    entry,
    files: { [entry]: lines.map(({ text }) => `${text}\n`).join("") },
    relocate: (diagnostic) =>
      diagnostic.span?.file === entry
        ? placed(diagnostic, lines[diagnostic.span.line - 1]?.origin, dirname(file))
        : diagnostic,
  };
}
