import { availableParallelism } from "node:os";
import { join } from "node:path";
import { BroadcastChannel } from "node:worker_threads";
import { reasonOf, userError } from "../../core/diagnostic.js";
import type { Executor } from "../../playtest/schedule.js";
import type { Task } from "../../playtest/tasks.js";
import { noAnswer, STUCK, type Wait } from "../bots/watchdog.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { type Answer, fromAnswer } from "./platform.js";

export interface Pool extends Executor {
  /** `complete` says that the run needs no resuming. */
  close(complete: boolean): Promise<void>;
}

export const MOST_WORKERS = 256;

export function settleWorkers(workers: number = Math.min(MOST_WORKERS, availableParallelism())): number {
  if (Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS) return workers;
  throw userError(
    "bad-workers",
    `The number of workers must be a whole number from 1 to ${MOST_WORKERS}, not ${workers}.`,
  );
}

/** Plays batches on worker threads. */
export async function threadPool(threads: number): Promise<Pool> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<Task, Answer>({
    filename: join(PACKAGE_ROOT, "dist/node/pool/thread.js"),
    minThreads: threads,
    maxThreads: threads,
    recordTiming: false,
    // A thread cannot take some flags of its parent, such as --input-type.
    execArgv: [],
  });
  // A thread that dies also fails its batch, and that is where the error is reported.
  pool.on("error", () => {});
  const alarms = new BroadcastChannel(STUCK);
  let stuck: Wait | undefined;
  alarms.onmessage = (event) => {
    const wait: Wait = event.data;
    const thread = pool.threads.find(({ threadId }) => threadId === wait.threadId);
    if (thread) stuck = wait;
    void thread?.terminate();
  };
  alarms.unref();
  const blame = (error: unknown): never => {
    throw stuck && /^worker exited/.test(reasonOf(error)) ? noAnswer(stuck) : error;
  };
  return {
    lanes: threads,
    play: async (task) => fromAnswer(await pool.run(task).catch(blame)),
    close: () => {
      alarms.close();
      return pool.destroy();
    },
  };
}
