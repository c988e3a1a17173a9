// expert:200 against search:200 in each library card game, for strength and for time. EXPERT_TRAINING and EXPERT_SECONDS
// are the seconds of training and of play for each game, on one core, and EXPERT_GAMES picks games by name.
import { libraryFile, libraryNames } from "../../dist/node/library.js";
import { eachGame, FEW_DEALS, pair, trained } from "../pairing.js";
import { interval } from "./strength.js";

const TRAINING = Number(process.env.EXPERT_TRAINING ?? 20);
const SECONDS = Number(process.env.EXPERT_SECONDS ?? 7);
const SLOWEST = 4;

export async function compare(name) {
  const table = await trained(name, TRAINING);
  const { gains, ratio } = pair(table, ["expert:200", "search:200"], SECONDS);
  const label = `${name}: ${gains.length} deals, ${table.policy.method}`;
  if (gains.length < FEW_DEALS)
    return [{ name: label, value: "too few", ratio, ...(ratio > SLOWEST && { met: false }) }];
  const { mean, margin } = interval(gains);
  const unit = `± ${margin.toPrecision(2)} of reward`;
  return [{ name: label, value: mean, unit, ratio, met: mean + margin >= 0 && ratio <= SLOWEST }];
}

export default async function expert({ report }) {
  const all = libraryNames().filter((name) => name !== "war" && libraryFile(name).endsWith(".cw"));
  console.log("  The ratio is expert's time for a move over search's.");
  await eachGame(import.meta.url, process.env.EXPERT_GAMES?.split(",") ?? all, report);
}
