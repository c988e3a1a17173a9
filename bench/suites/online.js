// Tables of Hearts, each with four connections and a move a second, on loopback and SQLite. ONLINE_TABLES and ONLINE_SECONDS change
// the load. The clients run in this process, so the delays include their own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { callApi } from "../../dist/studio/online/api.js";
import { Connection } from "../../dist/studio/online/connection.js";
import { CLI } from "../command.js";

const TABLES = Number(process.env.ONLINE_TABLES ?? 500);
const SECONDS = Number(process.env.ONLINE_SECONDS ?? 15);
/** Not counted, while the code is compiled. */
const WARM_UP_SECONDS = 3;
const GIVE_UP_SECONDS = 120;
const SEATS = [0, 1, 2, 3];
const SET_UP_AT_ONCE = 10;

const inBench = (path) => new URL(`../${path}`, import.meta.url);

async function withServer(args, work) {
  const data = mkdtempSync(join(tmpdir(), "cardwright-bench-"));
  const meter = ["--expose-gc", "--import", inBench("online/meter.js").href];
  const { CARDWRIGHT_DATABASE: _database, CARDWRIGHT_REDIS: _redis, ...env } = process.env;
  const child = spawn(process.execPath, [...meter, ...args, data], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const timer = setTimeout(() => child.kill("SIGKILL"), (SECONDS + GIVE_UP_SECONDS) * 1000);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const printed = async (pattern) => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (pattern.test(line.value)) return pattern.exec(line.value)[1];
    }
    throw new Error("The server has ended.");
  };
  const measure = async (collect) => {
    child.stdin.write(`${collect}\n`);
    return JSON.parse(await printed(/^meter (.*)/));
  };
  const run = async () => {
    const result = await work(await printed(/(http:\S+)/), measure);
    child.kill();
    await exited;
    return { ...result, storeBytes: statSync(join(data, "tables.sqlite")).size };
  };
  const died = exited.then(([status, signal]) =>
    status === 0 ? new Promise(() => {}) : Promise.reject(new Error(`The server ended with ${status ?? signal}.`)),
  );
  try {
    return await Promise.race([run(), died]);
  } finally {
    clearTimeout(timer);
    child.kill("SIGKILL");
    await exited;
    rmSync(data, { recursive: true, force: true });
  }
}

async function connect(url) {
  const { table } = await callApi(url, "tables", { game: "hearts" });
  const seats = SEATS.map(() => ({ heard() {} }));
  for (const seat of seats) {
    const sight = ({ played, decision, offers }) => {
      Object.assign(seat, { played, decision, move: offers[0]?.name });
      seat.heard();
    };
    seat.line = await Connection.open(url, table, { table() {}, closed() {}, sight });
  }
  return seats;
}

const shown = (seat, played) =>
  new Promise((resolve) => {
    seat.heard = () => seat.played >= played && resolve();
    seat.heard();
  });

/** A table is a function that makes one move, and calls back when it is acknowledged. It ends when all have seen it. */
async function heartsTable(url) {
  const seats = await connect(url);
  for (const [seat, { line }] of seats.entries()) {
    await line.ask("hello", {});
    await line.ask("sit", { seat, name: `Player ${seat}` });
  }
  await seats[0].line.ask("start", {});
  await Promise.all(seats.map((seat) => shown(seat, 0)));
  return async (acknowledged) => {
    const { line, decision, move } = seats.find((seat) => seat.decision !== null);
    const { number } = await line.ask("move", { decision, move });
    acknowledged();
    await Promise.all(seats.map((seat) => shown(seat, number + 1)));
  };
}

async function storingTable(url) {
  const seats = await connect(url);
  let decision = 0;
  return async (acknowledged) => {
    await seats[decision++ % seats.length].line.ask("move", { decision, move: "play QS" });
    acknowledged();
  };
}

function percentile(delays, share) {
  return delays.toSorted((a, b) => a - b)[Math.ceil(share * delays.length) - 1];
}

/** Each table moves at its own point of the second. A move that its table's last one holds up counts from when it was due. */
async function underLoad(makeTable, url, measure) {
  const empty = await measure(true);
  const tables = [];
  while (tables.length < TABLES) {
    const length = Math.min(SET_UP_AT_ONCE, TABLES - tables.length);
    tables.push(...(await Promise.all(Array.from({ length }, () => makeTable(url)))));
  }
  const [answers, sights] = [[], []];
  const start = performance.now();
  const play = async (move, at) => {
    for (let second = 0; second < WARM_UP_SECONDS + SECONDS; second++) {
      const due = start + 1000 * (second + ((at * 0.618034) % 1));
      const early = due - performance.now();
      if (early > 0) await pause(early);
      const sent = early > 0 ? performance.now() : due;
      const count = (delays) => second >= WARM_UP_SECONDS && delays.push(performance.now() - sent);
      await move(() => count(answers));
      count(sights);
    }
  };
  const [warm] = await Promise.all([pause(WARM_UP_SECONDS * 1000).then(() => measure(false)), ...tables.map(play)]);
  const rate = answers.length / ((performance.now() - start) / 1000 - WARM_UP_SECONDS);
  const [busy, full] = [await measure(false), await measure(true)];
  const microseconds = (busy.microseconds - warm.microseconds) / answers.length;
  const kilobytesEach = (kind) => (full[kind] - empty[kind]) / TABLES / 1024;
  return { answers, sights, rate, microseconds, rss: kilobytesEach("rss"), heap: kilobytesEach("heap"), empty };
}

export default async function online({ report }) {
  const limits = ["tables", "connections", "tablesPerMinute", "requestsPerMinute"].flatMap((name) => [
    "--limit",
    `${name}=1000000`,
  ]);
  const bare = await withServer([fileURLToPath(inBench("online/storing-room.js"))], (...server) =>
    underLoad(storingTable, ...server),
  );
  const ours = await withServer([CLI, "serve", "hearts", "--port", "0", ...limits, "--data"], (...server) =>
    underLoad(heartsTable, ...server),
  );
  const [barely, delay] = [bare, ours].map(({ answers }) => percentile(answers, 0.99));
  const ratio = delay / barely;
  const held = ours.rate >= 0.98 * TABLES;
  report({
    name: `${TABLES} tables of Hearts, four connections each`,
    value: ours.rate,
    unit: "moves/s",
    target: TABLES,
    met: held,
  });
  report({ name: "A room that only stores: median delay", value: percentile(bare.answers, 0.5), unit: "ms" });
  report({ name: "A room that only stores: 99th-percentile delay", value: barely, unit: "ms" });
  report({ name: "Cardwright: median delay", value: percentile(ours.answers, 0.5), unit: "ms" });
  report({ name: "Cardwright: 99th-percentile delay", value: delay, unit: "ms", ratio, target: 3, met: ratio <= 3 });
  report({ name: "  until all four seats have their new view", value: percentile(ours.sights, 0.99), unit: "ms" });
  report({
    name: "Processor time a move",
    value: ours.microseconds,
    unit: "µs",
    ratio: ours.microseconds / bare.microseconds,
  });
  report({ name: "Memory a table, resident", value: ours.rss, unit: "kB" });
  report({ name: "Memory a table, live after a collection", value: ours.heap, unit: "kB" });
  report({ name: "Memory of the process with no table", value: ours.empty.rss / 2 ** 20, unit: "MB" });
  const moves = TABLES * (WARM_UP_SECONDS + SECONDS);
  report({ name: "Store a move, with its share of its table", value: ours.storeBytes / moves, unit: "bytes" });
}
