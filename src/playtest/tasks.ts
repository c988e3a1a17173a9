/** All the work that a thread, a web worker or another machine can be given: batches of games, and errands. */
import { type Study, study } from "../bots/learn/training.js";
import type { Game } from "../core/match-types.js";
import type { GameSource } from "../core/source.js";
import { takeCensus } from "./balance/census.js";
import { findExample } from "./balance/example.js";
import { findRoles } from "./balance/roles.js";
import { adapt, runTrial } from "./balance/trial.js";
import { type Batch, type BatchResult, type Platform, playBatch } from "./batch.js";
import { findLoops } from "./loops.js";
import { trySolving } from "./try-solving.js";

/** Each takes a game and plain data, and gives plain data. Maps and typed arrays count as plain. */
const ERRANDS = {
  roles: findRoles,
  trial: runTrial,
  adapt,
  census: takeCensus,
  example: findExample,
  loops: findLoops,
  solve: trySolving,
  study: (game: Game, work: Study) => study(game.engine, work),
};

type Errands = typeof ERRANDS;
export type ErrandKind = keyof Errands;

export interface Errand<Kind extends ErrandKind = ErrandKind> {
  readonly kind: Kind;
  readonly source: GameSource;
  readonly input: Parameters<Errands[Kind]>[1];
}

export type ErrandResult<Kind extends ErrandKind> = Awaited<ReturnType<Errands[Kind]>>;

export type Task = Batch | Errand;
export type TaskResult<Given extends Task> = Given extends Errand ? ErrandResult<Given["kind"]> : BatchResult;
export type Perform = <Given extends Task>(task: Given) => Promise<TaskResult<Given>>;

const GAMES_KEPT = 32;

export function sourceOfTask(task: Task): GameSource {
  return "job" in task ? task.job.source : task.source;
}

/** Makes the function that a worker answers tasks with. It keeps the games that it has compiled. */
export function taskWorker(platform: Platform): Perform {
  const games = new Map<string, Game>();
  const perform = async (task: Task): Promise<unknown> => {
    const source = sourceOfTask(task);
    const key = JSON.stringify(source);
    const game = games.get(key) ?? (await platform.build(source));
    games.set(key, game);
    if (games.size > GAMES_KEPT) games.delete([...games.keys()][0]);
    return "job" in task ? playBatch(game, task, platform) : ERRANDS[task.kind](game, task.input as never);
  };
  return perform as Perform;
}
