// The search bot's speed and strength in one-deal Hearts without passing, against three random bots.
import { bots, load } from "../../dist/node/index.js";
import { cpuSeconds } from "../cpu.js";

const SIMULATIONS = 200;
const DEALS = Number(process.env.SEARCH_DEALS ?? 500);
const WARM_UP = 20;

/** Gives the searching seat's points, and the moves that it searched. Forced moves are not searched. */
async function playDeal(game, seed) {
  const match = game.start({ seed });
  const own = seed % game.players;
  const bot = bots.search({ simulations: SIMULATIONS, seed });
  let searched = 0;
  while (!match.over) {
    const [seat] = match.waitingFor;
    if (seat === own && match.countMoves(seat) > 1) searched++;
    match.play(seat, seat === own ? await bot.choose(match.perspective(seat)) : match.randomMove(seat));
  }
  return { points: match.scores[own], searched };
}

export default async function search({ baseline, report }) {
  const game = await load("hearts", { options: { deals: 1, passing: "none" } });
  for (let seed = 0; seed < WARM_UP; seed++) await playDeal(game, DEALS + seed);
  const started = cpuSeconds();
  const deals = [];
  for (let seed = 0; seed < DEALS; seed++) deals.push(await playDeal(game, seed));
  const perSecond = (SIMULATIONS * deals.reduce((sum, { searched }) => sum + searched, 0)) / (cpuSeconds() - started);
  const ratio = perSecond / baseline.dealsPerSecond;
  const name = "Hearts search, sampling included";
  report({ name, value: perSecond, unit: "simulations/s", ratio, target: 0.07, met: ratio >= 0.07 });

  const mean = deals.reduce((sum, { points }) => sum + points, 0) / DEALS;
  const variance = deals.reduce((sum, { points }) => sum + (points - mean) ** 2, 0) / (DEALS - 1);
  const margin = (1.96 * Math.sqrt(variance / DEALS)).toFixed(2);
  const strength = `search:${SIMULATIONS} against three random bots (± ${margin})`;
  report({ name: strength, value: mean, unit: "points a deal", target: 3, met: mean <= 3 });
}
