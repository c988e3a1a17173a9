// Two bots on the same deals, each in the other's seats. In a solo or co-operative game each plays the deals alone.
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { createBot } from "../dist/bots/index.js";
import { LAST_MARGIN_WEIGHT, Reward } from "../dist/bots/learn/reward.js";
import { trainNow } from "../dist/bots/learn/training.js";
import { load } from "../dist/node/load.js";

/** Where games are long, play may go on so many times as long for the sake of a few deals. */
const OVERTIME = 2;
export const FEW_DEALS = 3;

/** A library game, cut to one deal if it has several, and a policy trained for it on this thread. */
export async function trained(name, seconds) {
  const full = await load(name);
  const game = "deals" in full.options ? await load(name, { options: { deals: 1 } }) : full;
  return { game, policy: trainNow(game.engine, { seconds, seed: 1, trial: true }).policy };
}

/** The reward of one side when bot number `own` plays it, or NaN if the deadline comes first. */
function play({ game, policy }, specs, seed, own, clocks, deadline) {
  const { info } = game.engine;
  const seat = seed % game.players;
  const side = info.teams.find(({ seats }) => seats.includes(seat))?.seats ?? [seat];
  const bots = specs.map((spec) => createBot(spec, { seed, info, policy }));
  const match = game.start({ seed });
  while (!match.over) {
    const mover = match.waitingFor[(seed + match.state.movesMade()) % match.waitingFor.length];
    const which = side.includes(mover) || !policy.outcomes.contested ? own : 1 - own;
    const start = performance.now();
    if (start > deadline) return Number.NaN;
    const move = bots[which].choose(match.perspective(mover));
    clocks[which].time += performance.now() - start;
    clocks[which].moves += Number(match.countMoves(mover) > 1);
    match.play(mover, move);
  }
  return new Reward(info, policy.outcomes, LAST_MARGIN_WEIGHT).of(match.state, seat);
}

/** Gives the first bot's gain in reward over the second for each deal, and its time for a move over the second's. */
export function pair(table, specs, seconds) {
  const clocks = specs.map(() => ({ time: 0, moves: 0 }));
  const gains = [];
  const [end, deadline] = [1, OVERTIME].map((times) => performance.now() + 1000 * seconds * times);
  while (performance.now() < (gains.length < FEW_DEALS ? deadline : end)) {
    const [first, second] = [0, 1].map((own) => play(table, specs, gains.length, own, clocks, deadline));
    if (!Number.isNaN(first - second)) gains.push(first - second);
  }
  return { gains, ratio: clocks[0].time / clocks[0].moves / (clocks[1].time / clocks[1].moves) };
}

/** Reports the rows that a module's `compare` gives for each game. Each core takes a game at a time. */
export async function eachGame(filename, names, report) {
  const pool = new Piscina({ filename, name: "compare", maxThreads: availableParallelism() });
  try {
    await Promise.all(names.map(async (name) => (await pool.run(name)).forEach((row) => void report(row))));
  } finally {
    await pool.destroy();
  }
}
