/** Gathers a game's files: its rules, the modules that they `use`, and their spreadsheets. */
import type { Span } from "../../core/diagnostic.js";
import type { ReadFile } from "../../core/source.js";
import { listed, quoted } from "../../core/text.js";
import { isSpreadsheet } from "../../core/workbook.js";
import { readCards, type Sheet } from "../sheet/cards.js";
import { openSheet } from "../sheet/open.js";
import { type Uses, usesOf } from "../sheet/uses.js";
import { type Declaration, type DeclarationOf, type SourceFile, walk } from "./ast.js";
import { Fault, fault, SOURCE_LIMITS } from "./messages.js";
import { parseFile } from "./parse/file.js";
import { BUILT_IN, MODULES, STACK_PATH, STACKED_PATH, STANDARD_PATH } from "./standard.js";

export interface Sources {
  /** Each module before the files that use it. */
  readonly files: SourceFile[];
  readonly sheets: Map<DeclarationOf<"cards">, Sheet>;
  readonly texts: Map<string, string>;
  /** The file that each `use` takes in, by the "FILE:LINE" of the `use`. */
  readonly modules: Map<string, string>;
  readonly faults: Fault[];
}

const parsedBuiltIns = new Map<string, SourceFile>();

function builtIn(path: string): SourceFile {
  const file = parsedBuiltIns.get(path) ?? parseFile(path, BUILT_IN.get(path) ?? "").file;
  parsedBuiltIns.set(path, file);
  return file;
}

/** Only a game that says "on the stack", if only in a cell, pays for the tokens and the rules that it needs. */
function extendStack({ files, sheets, texts }: Sources): void {
  const at = files.findIndex(({ path }) => path === STACK_PATH);
  if (at < 0) return;
  let isNeeded = false;
  walk([files.map(({ declarations }) => declarations), [...sheets.values()].map(({ rows }) => rows)], ({ kind }) => {
    isNeeded ||= kind === "stacked";
  });
  if (!isNeeded) return;
  files.splice(at + 1, 0, builtIn(STACKED_PATH));
  texts.set(STACKED_PATH, builtIn(STACKED_PATH).text);
}

/** A path as seen from the file that names it. */
function resolve(from: Span, path: string): string {
  if (/^([/\\~]|[a-z][a-z0-9+.-]*:)/i.test(path)) throw fault(from, "absolute-path", path);
  const parts: string[] = from.file.split("/").slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

export function gatherSources(entry: SourceFile, read: ReadFile): Sources {
  const sources: Sources = { files: [], sheets: new Map(), texts: new Map(), modules: new Map(), faults: [] };
  const { files, texts, faults } = sources;
  let uses: Uses | undefined;

  const open = (path: string, span: Span, fits: (path: string) => boolean, kind: string): string => {
    if (!fits(path)) throw fault(span, "wrong-file-kind", path, kind);
    if (texts.size >= SOURCE_LIMITS.files) throw fault(span, "too-many-files", SOURCE_LIMITS.files);
    const text = read(path);
    if (text === undefined) throw fault(span, "missing-file", path).suggest(path.replace(/\.cw$/, ""), MODULES);
    return text;
  };

  const use = ({ path: written, span }: DeclarationOf<"use">): void => {
    const own = resolve(span, /\.\w+$/.test(written) ? written : `${written}.cw`);
    // A game may have had a module of its own under the name before the language did.
    const isBuiltIn = written === STANDARD_PATH || (MODULES.includes(written) && read(own) === undefined);
    const path = isBuiltIn ? written : own;
    sources.modules.set(`${span.file}:${span.line}`, path);
    if (texts.has(path)) return;
    if (isBuiltIn) {
      add(builtIn(path));
      return;
    }
    const parsed = parseFile(
      path,
      open(path, span, (name) => /\.cw$/i.test(name), ".cw"),
    );
    faults.push(...parsed.faults);
    add(parsed.file);
  };

  const loadSheet = (block: DeclarationOf<"cards">): void => {
    if (!block.file) return;
    const path = resolve(block.file.span, block.file.text);
    const content = open(path, block.file.span, isSpreadsheet, ".csv or .xlsx");
    const { grid, cardSheets } = openSheet(path, content, block.sheet, texts);
    if (!block.sheet && cardSheets.length > 1) {
      const [first, ...others] = cardSheets.map(quoted);
      faults.push(fault(block.file.span, "several-sheets", first, listed(others)));
    }
    uses ??= usesOf(files);
    sources.sheets.set(block, readCards(grid, block.body.columns, uses, faults));
  };

  /** The file, marked as partly unread if any of its declarations cannot be taken in. */
  const takeIn = (file: SourceFile, take: (declaration: Declaration) => unknown): SourceFile => {
    let { unread } = file;
    for (const declaration of file.declarations) {
      try {
        take(declaration);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        faults.push(error);
        unread = [...unread, "*"];
      }
    }
    return { ...file, unread };
  };

  const add = (file: SourceFile): void => {
    texts.set(file.path, file.text);
    files.push(takeIn(file, (one) => one.kind === "use" && use(one)));
  };

  add(entry);
  // How a column is taken depends on all of the rules.
  for (const [at, file] of files.entries()) files[at] = takeIn(file, (one) => one.kind === "cards" && loadSheet(one));
  extendStack(sources);
  return sources;
}
