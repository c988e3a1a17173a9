/**
 * Runs the examples of the manual. A page's blocks run in order, in a folder of their own. After a block's language,
 * `file=NAME` writes it there, `skip` leaves it alone, `fails` expects an error, and `exact` checks the output shown.
 */
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { CLI } from "../support/cli.js";
import { ROOT } from "../support/shared.js";
import { tempFolder } from "../support/temp.js";
import { commandsIn, fencedBlocks, firstUnprinted } from "./examples.js";

const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((file) => `docs/${file}`)].filter(
  (page) => page.endsWith(".md") && existsSync(join(ROOT, page)),
);

/** A folder in which the package is installed, as both a command and a module. */
function projectFolder() {
  const folder = tempFolder({
    "node_modules/.bin/cardwright": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  chmodSync(join(folder, "node_modules/.bin/cardwright"), 0o755);
  symlinkSync(ROOT, join(folder, "node_modules/cardwright"));
  return folder;
}

function write(folder, file, text) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text);
}

function run(folder, command, { tags }, shown = []) {
  const PATH = [join(folder, "node_modules/.bin"), dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, NO_COLOR: "1" };
  const script = `exec 2>&1; ${command.replace(/\bnpx cardwright\b/, "cardwright")}`;
  const options = { cwd: folder, env, input: "", encoding: "utf8", timeout: 100_000 };
  const { status, stdout } = spawnSync("bash", ["-o", "pipefail", "-c", script], options);
  const story = `$ ${command}\n${stdout}`;
  expect(status, story).toBe(tags.includes("fails") ? 1 : 0);
  if (tags.includes("exact")) expect(firstUnprinted(shown, stdout), story).toBeUndefined();
}

/** What the block asks to be run, if anything. A module that is only written is run by a later block. */
function commandsOf({ language, text, file, tags }, example) {
  if (tags.includes("skip")) return [];
  if (language === "cw" && /^(\s*#.*\n)*\s*game\b/.test(text)) return [{ command: `cardwright check ${example}` }];
  if (language === "js" && !file) return [{ command: `node ${example}` }];
  const ours = ({ command }) => /^(npx )?(cardwright|node) |\| *(npx )?cardwright /.test(command);
  return language === "console" ? commandsIn(text).filter(ours) : [];
}

describe.each(PAGES)("%s", (page) => {
  const markdown = readFileSync(join(ROOT, page), "utf8");
  let folder;

  for (const block of fencedBlocks(markdown)) {
    const example = block.file ?? `example-${block.line}.${block.language === "js" ? "mjs" : block.language}`;
    const commands = commandsOf(block, example);
    if (commands.length === 0 && !block.file) continue;
    it(`has a working ${block.language} example at line ${block.line}`, () => {
      folder ??= projectFolder();
      write(folder, example, block.text);
      for (const { command, shown } of commands) run(folder, command, block, shown);
    });
  }

  const prose = markdown.replace(/^ *(`{3,})[\s\S]*?^ *\1 *$/gm, "").replace(/`[^`\n]*`/g, "");

  it("links only to headings that exist", () => {
    const broken = [...prose.matchAll(/\]\(([\w./-]*)#([^)]+)\)/g)].filter(([, file, anchor]) => {
      const target = file ? readFileSync(join(ROOT, dirname(page), file), "utf8") : markdown;
      const headings = [...target.matchAll(/^#+ (.*)/gm)].map(([, words]) => words.toLowerCase());
      return !headings.some((words) => words.replace(/[^\w -]/g, "").replaceAll(" ", "-") === anchor);
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  it("links only to files that exist", () => {
    const links = [...prose.matchAll(/\]\((?!\w+:)([^)#\s]+)[^)]*\)/g)].map((found) => found[1]);
    expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
  });
});
