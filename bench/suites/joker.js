// Joker's War against war.cw, by the time that each takes to move a card from one pile to another.
import { readFileSync } from "node:fs";
import { randomChance } from "../../dist/core/chance.js";
import { Random } from "../../dist/core/random.js";
import { compile, load } from "../../dist/node/index.js";
import { cpuSeconds } from "../cpu.js";

const GAMES = 200;
const TARGET = 3;

/** A seed plays the same game on both builds, so cards are counted on the observed one and timed on the bare one. */
function cardsMoved({ engine }, count) {
  let cards = 0;
  for (let seed = 0; seed < GAMES; seed++) {
    const [chance, policy] = [randomChance(new Random(seed)), new Random(seed, 1)];
    const state = engine.observe(chance);
    while (state.waiting()) {
      const seat = state.nextSeat(policy);
      state.apply(seat, policy.below(state.countMoves(seat)), chance);
    }
    cards += count(state.log("all"));
  }
  return cards;
}

/** Processor time for all the games: the least of several rounds, after the compiler has warmed to them. */
function nanoseconds({ engine }) {
  const state = engine.newState();
  const [chance, policy] = [new Random(), new Random()];
  const rounds = Array.from({ length: 12 }, () => {
    const started = cpuSeconds();
    for (let repeat = 0; repeat < 5; repeat++) {
      for (let seed = 0; seed < GAMES; seed++) state.playRandomGame(chance.reseed(seed), policy.reseed(seed, 1));
    }
    return ((cpuSeconds() - started) * 1e9) / 5;
  });
  return Math.min(...rounds);
}

/** Joker's log has no single movements, so a copy counts them: the deal, and each card into the spoils and out. */
function countingCopy(text) {
  return text
    .replace("int battle = 0", "int moved = 52, battle = 0")
    .replace(/\w+ \+= spoils@;/g, "{ moved += 2 * spoils.size; $& }")
    .replace("scores[0] =", 'print moved + spoils.size + "\\n"; $&');
}

export default async function joker({ report }) {
  const text = readFileSync(new URL("../../games/joker/war.jkr", import.meta.url), "utf8");
  const [jkr, counting] = [text, countingCopy(text)].map((each) => compile(each, { name: "war.jkr" }));
  const cw = await load("war");
  const inMovements = (log) => log.reduce((sum, { type, cards }) => sum + (type === "cards" ? cards.length : 0), 0);
  const ours = nanoseconds(cw) / cardsMoved(cw, inMovements);
  const value = nanoseconds(jkr) / cardsMoved(counting, ([said]) => Number(said.text));
  const ratio = value / ours;
  report({ name: "war.cw", value: ours, unit: "ns/card" });
  report({ name: "war.jkr, against war.cw", value, unit: "ns/card", ratio, target: TARGET, met: ratio <= TARGET });
}
