/** The checking phase: settles what a game declares and what its names mean, once, before it is lowered. */

import type { GameSettings } from "../../../core/source.js";
import { walk } from "../ast.js";
import type { Fault } from "../messages.js";
import type { Declarations } from "./declarations.js";
import { settleKeys } from "./keys.js";
import { declareKeywords } from "./keywords.js";
import { capGrowingLocations, declareLocations } from "./locations.js";
import { resolveNames } from "./names.js";
import { Pack } from "./pack.js";
import { declareRules } from "./rules.js";
import { declareHiddenTeams, formTeams, seatPlayers, settleOptions } from "./setup.js";
import { warnOfSlips } from "./slips.js";
import { declareSpare, settleTokens } from "./tokens.js";

function noticeFeatures(game: Declarations): void {
  walk(game.rulesWritten, (node) => {
    game.features.add(node.kind === "command" ? node.command : node.kind);
    if (node.kind === "stage" && !game.stages.has(node.name.text)) game.stages.set(node.name.text, node.name.span);
    if (node.kind === "choose") for (const { label } of node.alternatives) game.writtenLabels.add(label);
    if (node.kind === "stacked" && node.target) game.features.add("target");
    if (node.kind === "ability") game.writtenLabels.add(node.move.label);
    if (node.kind === "endStage" && !node.name) game.features.add("end any stage");
    if (node.kind === "result" && !node.wins && !(node.who.kind === "name" && node.who.name === "everyone"))
      game.features.add("loses");
  });
}

/** Fills in `game`. Gives, for each declaration, the names in it that mean nothing. */
export function resolveGame(
  game: Declarations,
  settings: GameSettings,
  builtIn: ReadonlySet<string>,
): Map<object, Fault[]> {
  noticeFeatures(game);
  declareRules(game);
  game.playerCounts = seatPlayers(game, settings);
  settleOptions(game, settings);
  game.declare(["team", "teams"], () => formTeams(game));
  game.declare(["team", "teams"], () => declareHiddenTeams(game));
  declareLocations(game);
  declareSpare(game);
  declareKeywords(game);
  game.cards = new Pack(game, game.sources.sheets).build(settings);
  // A list that is too long is reported as it is made, which must be before any pass of lowering.
  for (const name of game.listAttributes) game.cards.attribute(name);
  warnOfSlips(game);
  capGrowingLocations(game);
  settleKeys(game);
  settleTokens(game);
  return resolveNames(game, builtIn);
}
