/** The folder that `balance --tune` writes: a whole copy of the game with the changes made, and the before-and-after. */
import { realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { userError } from "../../core/diagnostic.js";
import type { Game } from "../../core/match-types.js";
import { isWorkbook } from "../../core/workbook.js";
import { rewrite } from "../../playtest/balance/rewrite.js";
import type { Balance } from "../../playtest/balance/types.js";
import { outlineBalance } from "../../playtest/render/balance.js";
import { statIfThere, writeFileAtomic } from "../files.js";
import { findGame } from "../load.js";
import { nodePlatform } from "../pool/platform.js";
import { writeOutline } from "./reporting.js";

const REPORT = "before-and-after.html";

/** Where each of the game's files goes. If some lie above the rules' folder, the rules go as far down. */
function placesIn(folder: string, { source }: Game): Map<string, string> {
  const paths = Object.keys(source.files);
  const depth = Math.max(...paths.map((path) => path.split("/").filter((part) => part === "..").length));
  return new Map(paths.map((path) => [path, join(folder, ...Array(depth).fill("game"), path)]));
}

/** Refuses, before any work is done, a folder in which a file of the designer's would be written over. */
export function checkFolder(folder: string, name: string, game: Game): void {
  const hint = "Name a new folder, as in --out tuned.";
  const there = statIfThere(folder);
  if (folder === "" || (there && !there.isDirectory()))
    throw userError("bad-output", `"${folder}" is not a folder.`, hint);
  if (!there) return;
  const holdsRules = !relative(realpathSync(folder), realpathSync(findGame(name).file)).startsWith(`..${sep}`);
  const taken = [...placesIn(folder, game).values()].find(statIfThere);
  // Even a copy from an earlier run may have been worked on since.
  if (taken)
    throw userError("bad-output", `--out would write over ${taken}${holdsRules ? ", which is your game" : ""}.`, hint);
}

export async function writeTuned(folder: string, game: Game, balance: Balance): Promise<void> {
  await writeOutline(outlineBalance(balance), game, join(folder, REPORT));
  const changes = balance.tuning?.changes ?? [];
  const places = placesIn(folder, game);
  for (const [path, text] of Object.entries(await rewrite(game, changes, nodePlatform.build))) {
    const content = isWorkbook(path) ? Buffer.from(text.slice(text.indexOf(",") + 1), "base64") : text;
    writeFileAtomic(places.get(path) ?? path, content);
  }
  console.error(`Wrote ${places.get(game.source.entry)}${changes.length > 0 ? "" : ", with no change"}`);
}
