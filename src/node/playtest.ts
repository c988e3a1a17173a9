/** Playtests from a program. */
import { isLearner } from "../bots/index.js";
import { trainedPolicy } from "../bots/learn/coach.js";
import { userError } from "../core/diagnostic.js";
import type { Bot, Game } from "../core/match-types.js";
import type { Platform } from "../playtest/batch.js";
import { type Progress, runPlaytest, seatBots } from "../playtest/playtest.js";
import type { Report } from "../playtest/report/types.js";
import { inlineExecutor } from "../playtest/schedule.js";
import { allRandom, LEARNED } from "../playtest/seating.js";
import { taskWorker } from "../playtest/tasks.js";
import { load } from "./load.js";
import { nodePlatform } from "./pool/platform.js";
import { type Pool, settleWorkers, threadPool } from "./pool/threads.js";

export interface PlaytestOptions {
  /** Without it: up to 200,000, as time allows. */
  readonly games?: number;
  /**
   * One for all seats, or one a seat: names as `--bots` takes them, or bots. A bot object plays on this thread. With
   * bots, the report has only the basic figures unless `full` is set.
   */
  readonly bots?: string | Bot | readonly (string | Bot)[];
  readonly seed?: number;
  /** Threads; one a core by default. */
  readonly workers?: number;
  readonly full?: boolean;
  /** Ends the playtest early, with a report on the games so far. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** Plays on this thread, with a game that is compiled already. */
function inlinePool(game: Game, own: ReadonlyMap<string, Bot> = new Map()): Pool {
  const platform: Platform = {
    build: () => game,
    bot(name) {
      const bot = own.get(name);
      return bot ? () => bot : nodePlatform.bot(name, game);
    },
  };
  return { ...inlineExecutor(taskWorker(platform)), close: async () => {} };
}

/** Refuses a name that is no bot for this game, before any work starts. */
export async function checkBots(game: Game, names: readonly string[] = []): Promise<void> {
  for (const name of new Set(names)) await nodePlatform.bot(name, game);
}

/** Gives each distinct bot object a name of its own. */
function nameBots(bots: readonly (string | Bot)[]): { names: string[]; own: Map<string, Bot> } {
  const taken = new Set(["random", ...bots.filter((bot) => typeof bot === "string")]);
  const given = new Map<Bot, string>();
  const names = bots.map((bot) => {
    if (typeof bot === "string") return bot;
    if (typeof bot?.choose !== "function") {
      throw userError("not-a-bot", "A bot is a name, or an object with choose(perspective).", 'Try "search:200".');
    }
    let name = given.get(bot) ?? bot.name ?? "bot";
    for (let copy = 2; !given.has(bot) && taken.has(name); copy++) name = `${bot.name ?? "bot"} ${copy}`;
    taken.add(name);
    given.set(bot, name);
    return name;
  });
  return { names, own: new Map([...given].map(([bot, name]) => [name, bot])) };
}

/** Checks the options, and gives what `runPlaytest` needs with a way to open a pool on this machine. */
export async function setUpPlaytest(game: Game, options: PlaytestOptions) {
  const listed = typeof options.bots === "string" ? options.bots.split(",") : options.bots && [options.bots].flat();
  const { names, own } = nameBots(listed ?? []);
  await checkBots(
    game,
    names.filter((name) => !own.has(name)),
  );
  const bots = listed && seatBots(names, game.players);
  const full = options.full ?? bots === undefined;
  const openPool = async (): Promise<Pool> => {
    if (own.size > 0) return inlinePool(game, own);
    const threads = settleWorkers(options.workers);
    // One worker's random games need no thread. Thinking bots get one, so that a slow move cannot hold up an interrupt.
    return threads === 1 && bots && allRandom(bots) && !full ? inlinePool(game) : threadPool(threads);
  };
  const isTrained = names.includes(LEARNED) && !own.has(LEARNED) && isLearner(LEARNED, game.engine.info);
  const policy = isTrained ? await trainedPolicy(game) : undefined;
  return { plan: { games: options.games, bots, full, policy }, openPool };
}

/** Plays many games and reports on them, as `cardwright playtest --json` does. It writes no file. */
export async function playtest(rules: Game | string, options: PlaytestOptions = {}): Promise<Report> {
  const game = typeof rules === "string" ? await load(rules) : rules;
  const { seed, signal, onProgress } = options;
  const { plan, openPool } = await setUpPlaytest(game, options);
  const pool = await openPool();
  try {
    return await runPlaytest(game, pool, { ...plan, seed, signal, onProgress: (progress) => onProgress?.(progress) });
  } finally {
    await pool.close(true);
  }
}
