// Each of easy, normal and hard against the level below it, in games of several kinds. LEVELS_GAMES picks games by name,
// and LEVELS_SECONDS is the time for which hard plays in each.
import { eachGame, FEW_DEALS, pair, trained } from "../pairing.js";
import { interval } from "./strength.js";

const GAMES = ["hearts", "gin_rummy", "spell_duel", "night_market", "signal_fires"];
const TRAINING = 10;
const SECONDS = Number(process.env.LEVELS_SECONDS ?? 60);
/** The levels below hard do not think ahead, and need only this share of its time. */
const QUICK = 0.15;

export async function compare(name) {
  const table = await trained(name, TRAINING);
  const step = (specs, seconds) => {
    const { gains } = pair(table, specs, seconds);
    const label = `${name}: ${specs.join(" over ")}, ${gains.length} deals`;
    if (gains.length < FEW_DEALS) return { name: label, value: "too few" };
    const { mean, margin } = interval(gains);
    return { name: label, value: mean, unit: `± ${margin.toPrecision(2)} of reward`, met: mean > margin };
  };
  return [step(["normal", "easy"], QUICK * SECONDS), step(["hard", "normal"], SECONDS)];
}

export default function levels({ report }) {
  return eachGame(import.meta.url, process.env.LEVELS_GAMES?.split(",") ?? GAMES, report);
}
