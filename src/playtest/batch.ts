/** Plays a batch of games: the work that a thread, a web worker or another machine is given. */
import type { BotOptions } from "../bots/index.js";
import { Arena, type Player } from "../bots/learn/arena.js";
import type { Policy } from "../bots/learn/policy.js";
import { randomChance } from "../core/chance.js";
import { userError } from "../core/diagnostic.js";
import type { Position, State } from "../core/engine.js";
import type { Bot, Game, Match, RecordedMove } from "../core/match-types.js";
import { Random } from "../core/random.js";
import { STREAM } from "../core/seed.js";
import type { GameSource } from "../core/source.js";
import { type Depth, Scorer } from "./scorer.js";
import { allRandom, LEARNED, rotations } from "./seating.js";
import { Sheet, type Tally } from "./tally.js";
import { findPar, type Par, Watcher } from "./watcher.js";

/** With a game's number, all that decides how that game goes. Plain JSON. */
export interface Job {
  readonly source: GameSource;
  readonly seed: number;
  /** A bot's name for each seat. */
  readonly bots: readonly string[];
  readonly depth: Depth;
  /** What the bot "learned" plays by, in place of the one that the worker would find or train. */
  readonly policy?: Policy;
  /** Keep a row for each game. */
  readonly rows?: boolean;
}

/** The games numbered from `first` up to `end`. It starts at the first game of a deal. */
export interface Batch {
  readonly job: Job;
  readonly first: number;
  readonly end: number;
  /** After this long, drop the game in hand and return those that were played. */
  readonly seconds?: number;
}

/** It survives `structuredClone`. */
export interface BatchResult {
  readonly tally: Tally;
  readonly seconds: number;
}

/** What differs between Node and a browser. */
export interface Platform {
  build(source: GameSource): Game | Promise<Game>;
  bot(name: string, game: Game): BotMaker | Promise<BotMaker>;
}

export type BotMaker = (options: BotOptions) => Bot;

/** Past those of `STREAM`, a stream for each seat's bot. Chance goes by the deal, all else by the game's number. */
const FIRST_BOT_STREAM = 16;

interface Prepared {
  readonly game: Game;
  readonly state: State;
  par?: Par;
}

const preparedGames = new WeakMap<Game, Prepared>();

function playRandom({ game, state }: Prepared, { job, first, end }: Batch, deadline: number): Tally {
  const sheet = new Sheet();
  const scorer = new Scorer(game.engine.info, sheet, job.depth);
  const seating = scorer.seat(job.bots);
  const chance = new Random();
  const policy = new Random();
  const { seed, rows } = job;
  for (let number = first; number < end; number++) {
    state.playRandomGame(chance.reseed(seed, number, STREAM.chance), policy.reseed(seed, number, STREAM.moves));
    if (!scorer.score(state, number, seating)) scorer.fault(state, number);
    if (rows) scorer.row(state, number);
    if ((number & 63) === 63 && performance.now() > deadline) break;
  }
  return sheet.close();
}

/** The player for a bot that needs no perspective, and so can play on the bare build. */
function arenaPlayer({ policy }: Job, { engine }: Game, name: string): Player | undefined {
  if (engine.info.strategiesInSight?.includes(name)) return { strategy: name };
  return name === "random" ? {} : name === LEARNED && policy ? { policy } : undefined;
}

function playInArena(
  { game }: Prepared,
  { job, first, end }: Batch,
  players: readonly Player[],
  deadline: number,
): Tally {
  const sheet = new Sheet();
  const scorer = new Scorer(game.engine.info, sheet, job.depth);
  const seatings = rotations(job.bots).map((lineup) => scorer.seat(lineup));
  const arena = new Arena(game.engine, players);
  for (let number = first; number < end; number++) {
    const [deal, shift] = [Math.floor(number / seatings.length), number % seatings.length];
    const state = arena.play(job.seed, deal, { shift });
    if (!scorer.score(state, deal, seatings[shift])) {
      const script: RecordedMove[] = [];
      const onMove = (position: Position, seat: number, move: number) =>
        void script.push({ seat, move: position.moveName(seat, move) });
      scorer.fault(arena.play(job.seed, deal, { shift, onMove }), number, script);
    }
    if (job.rows) scorer.row(state, number);
    if (performance.now() > deadline) break;
  }
  return sheet.close();
}

function findChosen(match: Match, seat: number, name: string, bot: string): number {
  const move = match.state.findMove(seat, name);
  if (move >= 0) return move;
  const message = `The bot "${bot}" chose "${name}", which is refused: ${match.whyNot(seat, name)}`;
  throw userError("bot-failed", message, "A bot must return one of the names in perspective.moves().");
}

async function playObserved(prepared: Prepared, batch: Batch, platform: Platform, deadline: number): Promise<Tally> {
  const { game } = prepared;
  const { info } = game.engine;
  const { job } = batch;
  const sheet = new Sheet();
  const scorer = new Scorer(info, sheet, job.depth);
  if (job.depth === "play") prepared.par ??= findPar(game.engine);
  const watcher = job.depth === "play" && prepared.par ? new Watcher(info, sheet, scorer, prepared.par) : undefined;
  const makers = new Map<string, BotMaker>();
  for (const name of job.bots) if (!arenaPlayer(job, game, name)) makers.set(name, await platform.bot(name, game));
  const arena = new Arena(
    game.engine,
    job.bots.map((name) => arenaPlayer(job, game, name) ?? {}),
  );
  const lineups = rotations(job.bots);
  const seatings = lineups.map((lineup) => scorer.seat(lineup));
  const onFailedSample = () => sheet.tally.blindMoves++;

  for (let number = batch.first; number < batch.end; number++) {
    const deal = Math.floor(number / lineups.length);
    const lineup = lineups[number % lineups.length];
    const bots = lineup.map((name, seat) => {
      const seed = new Random(job.seed, number, FIRST_BOT_STREAM + seat).next() >>> 0;
      return makers.get(name)?.({ seed, onFailedSample });
    });
    const policy = new Random(job.seed, number, STREAM.moves);
    const match = game.start({ chance: randomChance(new Random(job.seed, deal, STREAM.chance)) });
    const { state } = match;
    arena.begin(number % lineups.length);
    while (state.status() === "playing") {
      const seat = state.nextSeat(policy);
      const count = state.countMoves(seat);
      const bot = bots[seat];
      const atRandom = lineup[seat] === "random";
      let move = bot || atRandom ? policy.below(count) : arena.choose(state, seat, policy);
      if (bot && count > 1) {
        if (performance.now() > deadline) return sheet.close();
        move = findChosen(match, seat, await bot.choose(match.perspective(seat)), lineup[seat]);
      }
      watcher?.decision(state, seat, move, atRandom);
      arena.made(state, seat, move);
      match.playIndex(seat, move);
    }
    if (!scorer.score(state, deal, seatings[number % lineups.length])) {
      const script: readonly RecordedMove[] | undefined = allRandom(lineup) ? undefined : match.record().moves;
      scorer.fault(state, number, script);
    }
    if (job.rows) scorer.row(state, number);
    watcher?.end(state, deal);
    if (performance.now() > deadline) break;
  }
  return sheet.close();
}

export async function playBatch(game: Game, batch: Batch, platform: Platform): Promise<BatchResult> {
  const { job, seconds = Number.POSITIVE_INFINITY } = batch;
  const prepared = preparedGames.get(game) ?? { game, state: game.engine.newState() };
  preparedGames.set(game, prepared);
  const start = performance.now();
  const deadline = start + seconds * 1000;
  const players = job.bots.flatMap((name) => arenaPlayer(job, game, name) ?? []);
  let tally: Tally;
  if (job.depth === "play" || players.length < job.bots.length)
    tally = await playObserved(prepared, batch, platform, deadline);
  else
    tally = allRandom(job.bots)
      ? playRandom(prepared, batch, deadline)
      : playInArena(prepared, batch, players, deadline);
  return { tally, seconds: (performance.now() - start) / 1000 };
}
