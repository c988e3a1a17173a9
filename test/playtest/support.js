import { fileURLToPath } from "node:url";
import { load, loadSource } from "../../src/node/load.js";
import { nodePlatform } from "../../src/node/pool/platform.js";
import { runPlaytest } from "../../src/playtest/playtest.js";
import { taskWorker } from "../../src/playtest/tasks.js";
import { cardwright } from "../support/cli.js";

export const gamePath = (name) => fileURLToPath(new URL(`games/${name}.cw`, import.meta.url));

export const loadGame = (name, settings) => load(gamePath(name), settings);

/** Plays on this thread, with several batches under way as a pool would have. */
export const executor = { lanes: 3, play: taskWorker(nodePlatform) };

/** A full report without thinking bots, unless the plan asks for some. */
export function report(game, plan) {
  return runPlaytest(game, executor, { seed: 1, ladder: [], learns: false, ...plan });
}

/** A report or a comparison without what depends on the clock. */
export function figures(result) {
  return JSON.parse(JSON.stringify(result, (key, value) => (key === "gamesPerSecond" ? undefined : value)));
}

/** Runs a command with --json. `words` are split at spaces. */
export function runJson(command, game, words, options) {
  const result = cardwright([command, ...[game].flat(), ...words.split(" ").filter(Boolean), "--json"], options);
  return { ...result, json: result.stdout ? JSON.parse(result.stdout) : undefined };
}

export const holds = ({ low, high }, value) => low <= value && value <= high;

export const loadRules = (text, settings = {}, others = {}) =>
  loadSource({ name: "game", entry: "game.cw", files: { "game.cw": text, ...others }, settings });

/** A game of the benchmark, whose header says what is planted in it. */
export const plantedPath = (name) => fileURLToPath(new URL(`../../bench/planted/${name}.cw`, import.meta.url));

export const loadPlanted = (name, settings) => load(plantedPath(name), settings);

export const headlines = ({ findings }) => findings.map(({ headline }) => headline);

/** A duel of decks, in which each player draws some cards and plays one. */
export const clash = (decks, { more = "", opening = "", draws = 2, yields = true } = {}) => `game "Clash"
players 2
card Imp:
  power: 1
card Bear:
  power: 3
${more}
${Object.entries(decks)
  .map(([name, cards]) => `deck ${name}: ${cards}`)
  .join("\n")}
each player:
  library: hidden pile of a deck
  hand: private set
play:
  ${opening}
  each player: shuffle library; deal ${draws} from library to hand
  turns once each:
    choose:
      play card from hand: score += card.power + roll 1..4
      ${yields ? "yield: score -= 9" : ""}
`;
