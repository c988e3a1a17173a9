// Whether search beats random in each library game. On every deal one side is played first by search and then at
// random, against the same random opponents. STRENGTH_SECONDS is how long a game gets to show it.
import { createBot } from "../../dist/bots/index.js";
import { libraryNames } from "../../dist/node/library.js";
import { load } from "../../dist/node/load.js";
import { cpuSeconds } from "../cpu.js";

const SECONDS = Number(process.env.STRENGTH_SECONDS ?? 10);
const BOT = process.env.STRENGTH_BOT ?? "search:50";
const NO_CHOICES = ["war"];
/** The interval is looked at after 10, 20, 40 ... deals, so it is made wide enough for all those looks: 99.7%. */
const FIRST_LOOK = 10;
const WIDTH = 3;

/** The seat's share of the win, and its score less the mean of the other sides'. */
async function play(game, seed, spec, failures) {
  const { info } = game.engine;
  const seat = seed % game.players;
  const side = info.teams.find(({ seats }) => seats.includes(seat))?.seats ?? [seat];
  const match = game.start({ seed });
  const bot = createBot(spec, { seed, info, onFailedSample: () => failures.count++ });
  while (!match.over) {
    const mover = match.waitingFor[(seed + match.state.movesMade()) % match.waitingFor.length];
    match.play(mover, side.includes(mover) ? await bot.choose(match.perspective(mover)) : match.randomMove(mover));
  }
  const { scores, winners } = match;
  const others = scores.filter((_, other) => !side.includes(other));
  const shared = others.every((score) => score === scores[seat]) && [0, game.players].includes(winners.length);
  const lead = scores[seat] - (shared ? 0 : others.reduce((sum, score) => sum + score, 0) / others.length);
  return { win: Number(winners.includes(seat)), score: info.lowestWins ? -lead : lead };
}

export function interval(values) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
  return { mean, margin: WIDTH * Math.sqrt(variance / values.length) };
}

async function measure(name) {
  const full = await load(name);
  const game = "deals" in full.options ? await load(name, { options: { deals: 1 } }) : full;
  const [gains, failures, started] = [[], { count: 0 }, cpuSeconds()];
  for (let look = FIRST_LOOK; ; look *= 2) {
    const late = () => gains.length >= 2 && cpuSeconds() - started > SECONDS;
    while (gains.length < look && !late()) {
      const [own, random] = [await play(game, gains.length, BOT, failures), await play(game, gains.length, "random")];
      gains.push({ win: own.win - random.win, score: own.score - random.score });
    }
    const [win, score] = ["win", "score"].map((key) => interval(gains.map((gain) => gain[key])));
    const clear = gains.length >= FIRST_LOOK && [win, score].some(({ mean, margin }) => mean > margin);
    if (clear || late()) return { deals: gains.length, win, score, clear, failed: failures.count };
  }
}

export default async function strength({ report }) {
  const names = process.env.STRENGTH_GAMES?.split(",") ?? libraryNames().filter((name) => !NO_CHOICES.includes(name));
  for (const name of names) {
    const { deals, win, score, clear, failed } = await measure(name);
    const wins = `wins ${(100 * win.mean).toFixed(0)} ± ${(100 * win.margin).toFixed(0)}%`;
    const label = `${name}: ${deals} deals, ${wins}${failed ? `, ${failed} failed samples` : ""}`;
    report({ name: label, value: score.mean, unit: `± ${score.margin.toPrecision(2)} points`, met: clear });
  }
}
