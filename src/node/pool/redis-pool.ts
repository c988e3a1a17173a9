/** Plays batches on other machines, through BullMQ. */
import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { type CardwrightError, userError } from "../../core/diagnostic.js";
import type { Checkpoint, Executor, Stretch } from "../../playtest/schedule.js";
import { BUILD } from "./build.js";
import { type Answer, fromAnswer } from "./platform.js";
import {
  connectRedis,
  decode,
  encode,
  HEARTBEAT_MS,
  importQueues,
  liveWorkers,
  PREFIX,
  type Presence,
  queueName,
  redisAddress,
} from "./redis.js";
import type { Pool } from "./threads.js";

/** How long to wait for a first worker, and for one to come back when all have gone or Redis has. */
const FIRST_WORKER_MS = 5000;
const OUTAGE_MS = 30_000;
const BEATS_BETWEEN_SWEEPS = 3;
const CHECKPOINT_DAYS = 14;
/** For what a run that was killed leaves in the queue. */
const LEFTOVERS = { age: 3600 };

/** A batch that has been sent and not yet answered. */
interface Ticket {
  /** As `encode` writes it. */
  readonly task: string;
  readonly resolve: (answer: string) => void;
  readonly reject: (error: Error) => void;
}

type Tell = (message: string) => void;

function otherVersions(workers: readonly Presence[]): string {
  return [...new Set(workers.map(({ version }) => version).filter((version) => version !== BUILD))].join(", ");
}

function threadsOf(workers: readonly Presence[]): number {
  return workers.reduce((sum, { version, threads }) => sum + (version === BUILD ? threads : 0), 0);
}

function noWorkers(address: string, workers: readonly Presence[]): CardwrightError {
  if (workers.length === 0) {
    return userError(
      "no-workers",
      `No workers are connected to ${address}.`,
      `Start one: cardwright worker --redis ${address}`,
    );
  }
  const message = `The workers at ${address} run version ${otherVersions(workers)} of Cardwright, and this is version ${BUILD}.`;
  return userError(
    "worker-version",
    message,
    "Install the same release, or a build of the same commit, on every machine.",
  );
}

async function awaitWorkers(redis: Redis, address: string, tell: Tell): Promise<number> {
  const deadline = Date.now() + FIRST_WORKER_MS;
  for (;;) {
    const workers = await liveWorkers(redis);
    if (threadsOf(workers) > 0) {
      const others = otherVersions(workers);
      if (others) tell(`Workers of version ${others} are left out: this is version ${BUILD}.`);
      return threadsOf(workers);
    }
    if (Date.now() > deadline) throw noWorkers(address, workers);
    await sleep(100);
  }
}

/** A stretch's progress is kept under a hash of all that decides its games, so the same command finds it again. */
function checkpointStore(redis: Redis, tell: Tell): { checkpoints: Executor["checkpoints"]; keys: Set<string> } {
  const keys = new Set<string>();
  const keyOf = (stretch: Stretch) =>
    `${PREFIX}:${queueName()}:run:${createHash("sha256").update(JSON.stringify(stretch)).digest("hex")}`;
  let resumed = false;
  const load = async (stretch: Stretch) => {
    const key = keyOf(stretch);
    keys.add(key);
    const saved = await redis.get(key);
    if (saved === null) return undefined;
    if (!resumed) tell("Resuming an earlier run of this command.");
    resumed = true;
    return decode<Checkpoint>(saved);
  };
  const save = (stretch: Stretch, checkpoint: Checkpoint) => {
    // A checkpoint that is lost costs only the games since the last, and the watch reports a Redis that is gone.
    redis.set(keyOf(stretch), encode(checkpoint), "EX", CHECKPOINT_DAYS * 86_400).catch(() => {});
  };
  return { checkpoints: { load, save }, keys };
}

/** `tell` gets what the user should know as the run goes. */
export async function redisPool(url: string, tell: Tell): Promise<Pool> {
  const address = redisAddress(url);
  const { Queue, QueueEvents } = await importQueues();
  const redis = await connectRedis(url);
  let threads = await awaitWorkers(redis, address, tell).catch((error) => {
    redis.disconnect();
    throw error;
  });
  const options = { connection: redis, prefix: PREFIX };
  const queue = new Queue<string, string>(queueName(), { ...options, streams: { events: { maxLen: 1000 } } });
  const events = new QueueEvents(queueName(), options);
  queue.on("error", () => {});
  events.on("error", () => {});
  await events.waitUntilReady();

  const { checkpoints, keys } = checkpointStore(redis, tell);
  const tickets = new Map<string, Ticket>();
  const send = (id: string, { task }: Ticket) =>
    queue.add("task", task, { jobId: id, removeOnComplete: LEFTOVERS, removeOnFail: LEFTOVERS });

  /** Settles a ticket if its batch is done, and sends the batch again if Redis has forgotten it. */
  const collect = async (id: string): Promise<void> => {
    const job = tickets.has(id) ? await queue.getJob(id) : undefined;
    const ticket = tickets.get(id);
    if (!ticket) return;
    if (!job) return void (await send(id, ticket));
    if (job.finishedOn === undefined) return;
    tickets.delete(id);
    if (typeof job.returnvalue === "string") ticket.resolve(job.returnvalue);
    else
      ticket.reject(
        userError(
          "worker-failed",
          `A worker could not play its batch: ${job.failedReason}`,
          "See that worker's output.",
        ),
      );
    await job.remove();
  };
  // Events are the quick way to hear. The sweep below catches those that a broken connection drops.
  const hear = ({ jobId }: { jobId: string }) => collect(jobId).catch(() => {});
  events.on("completed", hear).on("failed", hear);

  let servedAt = Date.now();
  let beats = 0;
  const watch = setInterval(async () => {
    if (Date.now() - servedAt > OUTAGE_MS) {
      const gone = redis.status === "ready" ? `The workers at ${address} have` : `Redis at ${address} has`;
      const hint = "Run the same command, with the same --seed, to resume.";
      for (const { reject } of tickets.values())
        reject(userError("run-stalled", `${gone} been gone for ${OUTAGE_MS / 1000} seconds.`, hint));
    }
    if (redis.status !== "ready") return;
    if (++beats % BEATS_BETWEEN_SWEEPS === 0) for (const jobId of tickets.keys()) hear({ jobId });
    const had = threads;
    threads = threadsOf(await liveWorkers(redis).catch(() => []));
    if (threads > 0) servedAt = Date.now();
    else if (had > 0 && tickets.size > 0) tell("No workers are left. Waiting for one.");
  }, HEARTBEAT_MS);

  return {
    // A spare batch for each thread hides the time on the wire, and keeps all busy while a dead worker's are held up.
    get lanes() {
      return Math.max(2, 2 * threads);
    },
    get threads() {
      return Math.max(1, threads);
    },
    batchSeconds: 0.5,
    checkpoints,
    async play(task) {
      const answer = await new Promise<string>((resolve, reject) => {
        const [id, ticket] = [randomUUID(), { task: encode(task), resolve, reject }];
        tickets.set(id, ticket);
        send(id, ticket).catch((error: Error) => {
          // Without a connection the sweep will send it; with one, Redis has said no.
          if (redis.status === "ready")
            reject(userError("redis-refused", `Redis at ${address} refused a batch: ${error.message}`));
        });
      });
      return fromAnswer(decode<Answer>(answer));
    },
    async close(complete) {
      clearInterval(watch);
      const tidy = async () => {
        const unwanted = [...tickets.keys()];
        tickets.clear();
        await Promise.all(unwanted.map((id) => queue.remove(id)));
        await Promise.all(complete ? [...keys].map((key) => redis.del(key)) : [redis.ping()]);
      };
      if (redis.status === "ready")
        await Promise.race([tidy().catch(() => {}), sleep(2000, undefined, { ref: false })]);
      await Promise.race([Promise.allSettled([events.close(), queue.close()]), sleep(2000, undefined, { ref: false })]);
      redis.disconnect();
    },
  };
}
