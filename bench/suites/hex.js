import { createBot } from "../../dist/bots/index.js";
import { Random } from "../../dist/core/random.js";
import { perft } from "../../dist/formats/hex/perft.js";
import { load, loadSource } from "../../dist/node/load.js";
import { crowdedGame } from "../../test/hex/maps.js";
import { cpuSeconds } from "../cpu.js";

/** Moves applied a second of processor time, in whole random games. */
function randomPlayRate({ engine }, seconds) {
  const state = engine.newState();
  const random = new Random(1);
  const run = (limit) => {
    const start = cpuSeconds();
    let moves = 0;
    while (cpuSeconds() - start < limit) {
      state.playRandomGame(random, random);
      moves += state.movesMade();
    }
    return moves / (cpuSeconds() - start);
  };
  run(seconds / 3);
  return run(seconds);
}

/** The bot takes each seat in turn. */
async function winsAgainstRandom(game, name, games) {
  let wins = 0;
  for (let seed = 0; seed < games; seed++) {
    const own = seed % 2;
    const players = [0, 1].map((seat) => createBot(seat === own ? name : "random", { seed }));
    const match = game.start({ seed });
    while (!match.over) {
      const [seat] = match.waitingFor;
      match.play(seat, await players[seat].choose(match.perspective(seat)));
    }
    if (match.winners.includes(own)) wins++;
  }
  return wins;
}

export default async ({ baseline, report }) => {
  const hexxagon = await load("hexxagon");
  const orders = randomPlayRate(hexxagon, 2);
  const ratio = orders / baseline.dealsPerSecond;
  report({ name: "Hexxagon, random play", value: orders, unit: "orders/s", ratio, target: 0.1, met: ratio >= 0.1 });

  const start = cpuSeconds();
  const leaves = perft(hexxagon.engine, 5);
  report({ name: "Hexxagon, perft 5", value: cpuSeconds() - start, unit: "s", met: leaves === 17_031_153 });

  const costs = [];
  for (const side of [50, 100, 400]) {
    costs.push(1e6 / randomPlayRate(await loadSource(crowdedGame(side, 500)), 1.2));
    report({ name: `500 entities on ${side} by ${side}`, value: costs.at(-1), unit: "µs/move" });
  }
  const growth = costs[2] / costs[1];
  report({
    name: "A move's cost at 16 times the area",
    value: growth,
    unit: "times",
    target: 1.25,
    met: growth <= 1.25,
  });

  const won = await winsAgainstRandom(hexxagon, "alphabeta", 100);
  report({ name: "Hexxagon, alphabeta against random", value: won, unit: "wins of 100", target: 95, met: won >= 95 });

  const searched = await winsAgainstRandom(await load("city_states"), "search:30", 10);
  report({
    name: "City States, search:30 against random",
    value: searched,
    unit: "wins of 10",
    target: 6,
    met: searched >= 6,
  });
};
