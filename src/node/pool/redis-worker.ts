/** Serves the batches of distributed playtests. */
import { randomUUID } from "node:crypto";
import { userError } from "../../core/diagnostic.js";
import { sourceOfTask, type Task } from "../../playtest/tasks.js";
import { isBotPath } from "../load-bot.js";
import { toAnswer } from "./platform.js";
import {
  announceWorker,
  connectRedis,
  decode,
  encode,
  HEARTBEAT_MS,
  importQueues,
  PREFIX,
  queueName,
  SILENCE_MS,
  withdrawWorker,
} from "./redis.js";
import { threadPool } from "./threads.js";

export interface WorkerOptions {
  readonly threads: number;
  /** Whether a job may name files of this machine to run as code. */
  readonly allowCode?: boolean;
  readonly tell: (message: string) => void;
}

/** A batch that has outlived this many workers is more likely their killer than unlucky. */
const MOST_RETRIES = 10;

function codeIn(task: Task): string | undefined {
  const [bots, source] = ["job" in task ? task.job.bots : [], sourceOfTask(task)];
  return bots.find(isBotPath) ?? source.settings.plugins?.[0] ?? /.*\.[cm]?[jt]s$/is.exec(source.entry)?.[0];
}

/** Gives a function that stops the worker once its batches are done. */
export async function startWorker(
  url: string,
  { threads, allowCode, tell }: WorkerOptions,
): Promise<() => Promise<void>> {
  const { Worker } = await importQueues();
  const redis = await connectRedis(url);
  const pool = await threadPool(threads);
  const play = async (task: Task): Promise<unknown> => {
    const code = allowCode ? undefined : codeIn(task);
    if (code === undefined) return pool.play(task);
    const hint = "Put that file at the same path on each machine, and start the workers with --allow-code.";
    throw userError("code-refused", `A worker would not run ${code}, which is code and not rules.`, hint);
  };
  const worker = new Worker<string, string>(
    queueName(),
    async ({ data }) => encode(await toAnswer(play(decode(data)))),
    {
      connection: redis,
      prefix: PREFIX,
      concurrency: threads,
      lockDuration: SILENCE_MS,
      lockRenewTime: 2 * HEARTBEAT_MS,
      stalledInterval: HEARTBEAT_MS,
      maxStalledCount: MOST_RETRIES,
    },
  );
  // A lost connection is told of once, below, and a lost lock only means that another worker has the batch.
  worker.on("error", () => {});
  worker.on("failed", (_, error) => tell(`A batch failed: ${error.message}`));
  await worker.waitUntilReady();

  const id = randomUUID();
  await announceWorker(redis, id, threads);
  let connected = true;
  const heartbeat = setInterval(() => {
    if (connected !== (redis.status === "ready")) tell(connected ? "Lost Redis. Trying again." : "Redis is back.");
    connected = redis.status === "ready";
    if (connected) announceWorker(redis, id, threads).catch(() => {});
  }, HEARTBEAT_MS);

  return async () => {
    clearInterval(heartbeat);
    if (redis.status === "ready") {
      await withdrawWorker(redis, id);
      await worker.close();
    } else void worker.close(true).catch(() => {});
    await pool.close(true);
    redis.disconnect();
  };
}
