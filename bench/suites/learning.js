// How well the bots play after a minute of training, against scripts that they never met in it. The scripts and two of
// the games lie in ../shared. LEARNING_GAMES picks rows by name, LEARNING_SHARE scales the number of games played, and
// LEARNING_SECONDS is the training. The bots are thrown away unless CARDWRIGHT_CACHE names a folder for them; then 0
// seconds uses those that are there.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Arena } from "../../dist/bots/learn/arena.js";
import { trainedPolicy } from "../../dist/bots/learn/coach.js";
import { Random } from "../../dist/core/random.js";
import { load, playtest, train } from "../../dist/node/index.js";

const SECONDS = Number(process.env.LEARNING_SECONDS ?? 60);
const SHARE = Number(process.env.LEARNING_SHARE ?? 1);
const SHARED = fileURLToPath(new URL("../../../shared/", import.meta.url));
const ONE_DEAL = { deals: 1 };
const MOST_MEGABYTES = 500;
const [TURNS, TURN_MS] = [25, 100];

const script = (name) => join(SHARED, "yardsticks", `${name}.mjs`);
const modern = (name) => join(SHARED, "modern", `${name}.cw`);
const EXPERT = "expert:200";

/** `wins` and `score` are what the bot must reach; `lead` is its score less the script's, with higher better. */
const ROWS = {
  night_market: { games: 1500, bots: ["learned", script("night_market")], wins: 55 },
  deckbuilder: { games: 1000, rules: modern("deckbuilder"), bots: ["learned", "big_money_scribe"], wins: 80 },
  duel: { games: 200, rules: modern("duel"), options: { deck2: "ember" }, bots: [EXPERT, "curve"], wins: 65 },
  gin_rummy: { games: 2000, options: ONE_DEAL, bots: [EXPERT, script("gin_rummy")], wins: 50 },
  hearts: { games: 600, options: ONE_DEAL, bots: [EXPERT, ...Array(3).fill(script("hearts"))], lead: 0 },
  spades: { games: 1600, options: ONE_DEAL, bots: [EXPERT, script("spades"), EXPERT, script("spades")], lead: 0 },
  texas_holdem: {
    games: 50_000,
    options: ONE_DEAL,
    bots: [EXPERT, ...Array(3).fill(script("texas_holdem"))],
    score: 0,
  },
  klondike: { games: 100, bots: [EXPERT], wins: 40 },
  signal_fires: { games: 60, bots: [EXPERT], score: 15 },
};

const range = ({ low, high }, scale = 1) => `${(scale * low).toFixed(1)} to ${(scale * high).toFixed(1)}`;

function reportRow(name, { bots, wins, score, lead }, game, played, report) {
  const own = played.bots.find((bot) => bot.name === bots[0]);
  const other = played.bots.find((bot) => bot !== own);
  const label = `${name}: ${bots[0]}, ${played.finished} games`;
  if (wins !== undefined) {
    const value = 100 * own.winRate.value;
    report({ name: label, value, unit: `% (${range(own.winRate, 100)})`, target: wins, met: value >= wins });
    return;
  }
  const unit = `points (${range(own.score)})${lead === undefined ? "" : `, to ${range(other.score)}`}`;
  const target = lead === undefined ? score : other.score.value;
  const met = game.engine.info.lowestWins ? own.score.value <= target : own.score.value >= target;
  report({ name: label, value: own.score.value, unit, target, met });
}

/** The ways of playing take turns, so that the machine's moods fall on all alike. The first half is to warm up. */
function movesPerSecond(ways) {
  const rates = ways.map(() => 0);
  for (let [turn, index] = [0, 0]; turn < 2 * TURNS; turn++) {
    for (const [way, play] of ways.entries()) {
      const start = performance.now();
      let moves = 0;
      while (performance.now() < start + TURN_MS) moves += play(index++).movesMade();
      if (turn >= TURNS) rates[way] += (1000 * moves) / (performance.now() - start) / TURNS;
    }
  }
  return rates;
}

function reportSpeed({ engine, players }, policy, report) {
  const arena = new Arena(engine, Array(players).fill({ policy }));
  const [state, random] = [engine.newState(), new Random(1)];
  const playAtRandom = () => {
    state.playRandomGame(random, random);
    return state;
  };
  const [atRandom, value] = movesPerSecond([playAtRandom, (index) => arena.play(1, index)]);
  const ratio = value / atRandom;
  report({
    name: "night_market: learned, against random play",
    value,
    unit: "moves/s",
    ratio,
    target: 0.1,
    met: ratio >= 0.1,
  });
}

async function reportTraining(name, game, report) {
  let peak = 0;
  const onProgress = () => {
    peak = Math.max(peak, process.memoryUsage.rss() / 2 ** 20);
  };
  const { games, expert } = await train(game, { seconds: SECONDS, seed: 1, from: null, onProgress });
  const label = `${name}: memory in training (${games} games; ${expert})`;
  report({ name: label, value: peak, unit: "MB", target: MOST_MEGABYTES, met: peak < MOST_MEGABYTES });
}

export default async function learning({ report }) {
  if (!existsSync(SHARED)) return console.log("  Skipped, since ../shared is not there.");
  const [usual, cache] = [process.env.CARDWRIGHT_CACHE, mkdtempSync(join(tmpdir(), "cardwright-bench-"))];
  process.env.CARDWRIGHT_CACHE = usual ?? cache;
  try {
    for (const name of process.env.LEARNING_GAMES?.split(",") ?? Object.keys(ROWS)) {
      const row = ROWS[name];
      const game = await load(row.rules ?? name, { options: row.options });
      if (SECONDS > 0) await reportTraining(name, game, report);
      const games = Math.ceil(SHARE * row.games);
      reportRow(name, row, game, await playtest(game, { bots: row.bots, games, seed: 2 }), report);
      if (name === "night_market") reportSpeed(game, await trainedPolicy(game), report);
    }
  } finally {
    if (usual === undefined) delete process.env.CARDWRIGHT_CACHE;
    rmSync(cache, { recursive: true, force: true });
  }
}
