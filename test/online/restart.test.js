import { once } from "node:events";
import { copyFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import Database from "libsql";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openStore } from "../../dist/node/server/store/open.js";
import { cardwright } from "../support/cli.js";
import { POSTGRES, startPostgres } from "../support/postgres.js";
import { freePort, REDIS, startRedis } from "../support/redis.js";
import { tempFolder } from "../support/temp.js";
import { beginTable, Guest, refusal, rejoin, serve, step, stored } from "./support.js";

const HEARTS = { game: "hearts", options: { deals: 2, passing: "none" } };
const race = (points) => `game "Race"\nplayers 1\nplay:\n  repeat 2:\n    choose run:\n      score += ${points}\n`;

let postgres;
beforeAll(async () => {
  postgres = POSTGRES && (await startPostgres());
});
afterAll(() => postgres?.stop());

/** Plays at several tables as fast as they go, and kills the server in the midst. Gives each table's acknowledged moves. */
async function killInMidGame(server) {
  const tables = await Promise.all([1, 2, 3].map(() => beginTable(server, HEARTS)));
  const play = async ({ guests }) => {
    const acknowledged = [];
    for (;;) {
      const [seat, mover] = [...guests.entries()].find(([, { sight }]) => sight.decision !== null);
      const move = mover.offered();
      try {
        const { number } = await mover.move(move);
        // Past the second deal, so that chance which was drawn in mid-game must have been stored too.
        if (acknowledged.push({ seat, move }) === 56) server.child.kill("SIGKILL");
        await Promise.all(guests.map((guest) => guest.until(({ sight }) => sight.played > number)));
      } catch {
        return acknowledged;
      }
    }
  };
  const acknowledged = await Promise.all(tables.map(play));
  expect((await server.exited).signal).toBe("SIGKILL");
  return tables.map((table, at) => ({ ...table, acknowledged: acknowledged[at] }));
}

async function expectNothingLost(server, place, { table, guests, acknowledged }) {
  const back = await rejoin(server, table, guests);
  const { steps } = await stored(place, table);
  expect(steps.slice(0, acknowledged.length)).toMatchObject(acknowledged);
  expect(back[0].sight.played).toBe(steps.length);
  for (const [seat, { log }] of guests.entries()) expect(back[seat].log.slice(0, log.length)).toEqual(log);
  const { seat, move } = steps.at(-1);
  const decision = steps.filter((each) => each.seat === seat).length - 1;
  expect(await refusal(back[seat].ask("move", { decision, move }))).toMatch(/stale-move|not-your-turn/);
  while (await step(back));
  expect(back[0].sight).toMatchObject({ played: 104, view: { status: "over" } });
}

describe("kill -9 in mid-game loses no acknowledged move", () => {
  it("on SQLite", async () => {
    const first = await serve(["hearts"]);
    const tables = await killInMidGame(first);
    const second = await serve(["hearts"], { data: first.data });
    await Promise.all(tables.map((table) => expectNothingLost(second, first, table)));
  });

  it.skipIf(!POSTGRES)("on PostgreSQL, which the report reads too", async () => {
    const args = ["hearts", "--database", postgres.url];
    const tables = await killInMidGame(await serve(args));
    const second = await serve(args);
    await Promise.all(tables.map((table) => expectNothingLost(second, { database: postgres.url }, table)));
    expect(JSON.parse(cardwright(["report", "--database", postgres.url, "--json"]).stdout).games).toBe(3);
  });
});

describe.skipIf(!POSTGRES || !REDIS)("two processes", () => {
  let redis;
  let survivor;
  const start = () => serve(["hearts", "--database", postgres.url, "--redis", redis.url]);
  const holder = (guest) => new URL(guest.line.room.connection.transport.ws.url).port;
  beforeAll(async () => {
    redis = await startRedis();
    survivor = await start();
  });
  afterAll(() => redis.stop());

  it("share a table, and the other takes it over when its holder is killed", async () => {
    const doomed = await start();
    const { table } = await survivor.call("tables", HEARTS);
    const racing = await Promise.all([doomed, survivor, doomed, survivor].map((each) => Guest.join(each, table)));
    expect(new Set(racing.map(holder)).size).toBe(1);
    expect([...racing[0].line.servers].sort()).toEqual([doomed.url, survivor.url].sort());

    const tables = await killInMidGame(doomed);
    await Promise.all(tables.map((each) => expectNothingLost(survivor, { database: postgres.url }, each)));
  });

  it("never both play a table, even when its holder was only frozen", async () => {
    const frozen = await start();
    const { table, guests } = await beginTable(frozen, HEARTS);
    await step(guests);
    frozen.child.kill("SIGSTOP");
    const late = refusal(guests.find(({ sight }) => sight.decision !== null).move());
    const back = await rejoin(survivor, table, guests);
    const made = [await step(back), await step(back)];
    frozen.child.kill("SIGCONT");
    expect(await late).toMatch(/closed|unreachable/);
    await guests[0].until(({ closedWith }) => closedWith);
    expect((await stored({ database: postgres.url }, table)).steps.slice(1)).toMatchObject(made);
    expect(holder(await Guest.join(frozen, table))).toBe(holder(back[0]));
    expect((await frozen.stop("SIGTERM")).status).toBe(0);
  });

  it("find each other and their tables again after Redis restarts, and say so in two lines", async () => {
    const other = await start();
    const { table, guests } = await beginTable(other, HEARTS);
    await redis.stop();
    await other.waitFor(/Redis is lost/);
    redis = await startRedis({ port: redis.port });
    const probe = (await survivor.call("tables", HEARTS)).table;
    const known = async () => (await survivor.call(`tables/${probe}/join`, null)).servers.sort();
    await expect.poll(known, { timeout: 30_000 }).toEqual([other.url, survivor.url].sort());
    expect(holder(await Guest.join(survivor, table))).toBe(holder(guests[0]));
    expect(await step(guests)).toMatchObject({ move: "play 2C" });
    expect((await other.stop()).stderr).toMatch(/^.*Redis is lost.*\n.*Redis is back.*\n$/);
  });

  it("are unhealthy without Redis, while their tables play on", async () => {
    const { guests } = await beginTable(survivor, HEARTS);
    await redis.stop();
    expect((await fetch(`${survivor.url}health`)).status).toBe(503);
    expect(await step(guests)).toMatchObject({ move: "play 2C" });
  });
});

it("SIGTERM stops cleanly, and a table keeps the rules it started with", async () => {
  const rules = join(tempFolder({ "race.cw": race(1) }), "race.cw");
  const first = await serve([rules]);
  const { table, guests } = await beginTable(first, { game: "race" });
  await step(guests);
  expect(await (await fetch(`${first.url}health`)).json()).toEqual({ status: "ok", tables: 1, connections: 1 });
  await first.call(`tables/${table}/join`, null);
  expect(await first.stop("SIGTERM")).toMatchObject({ status: 0, stderr: "" });
  expect((await guests[0].until(({ closedWith }) => closedWith)).closedWith).toBe(1012);

  writeFileSync(rules, race(10));
  const second = await serve([rules], { data: first.data });
  const [[old], [fresh]] = [await rejoin(second, table, guests), (await beginTable(second, { game: "race" })).guests];
  await Promise.all([old.playOut(), fresh.playOut()]);
  expect([old, fresh].map(({ sight }) => sight.view.seats[0].score)).toEqual([2, 20]);
});

describe("the store", () => {
  function fixture(version = 1) {
    const data = tempFolder();
    copyFileSync(new URL(`fixtures/tables-${version}.sqlite`, import.meta.url), join(data, "tables.sqlite"));
    return data;
  }

  it.each([1, 2])("of version %i reports its finished game, and goes on with its unfinished one", async (version) => {
    const data = fixture(version);
    const report = JSON.parse(cardwright(["report", data, "--json"]).stdout);
    expect([report.games, report.notes[0].text]).toEqual([1, "Guest 0: A note"]);
    const server = await serve(["war"], { data });
    const [ann, bo] = await rejoin(server, "79faa3fe3740faa8e27a8fbb", [
      { token: "n-IgwH8sh9t32pUFsagTpDTdO4RLhQgS" },
      { token: "xL86Mq3fd4-U4nMYK_t7qLSGQsMzmbD6" },
    ]);
    expect([ann.state.title, ann.sight.played]).toEqual(["Kuhn Poker", 1]);
    await Promise.all([ann.playOut(), bo.playOut()]);
  });

  it("is refused if it is of a later version, or no database", async () => {
    const data = fixture();
    const database = new Database(join(data, "tables.sqlite"));
    database.exec("insert into online_migrations values ('999-later', '2100-01-01')");
    database.close();
    await expect(openStore({ data })).rejects.toThrow(/later Cardwright/);
    const other = tempFolder({ "tables.sqlite": "These are my notes, and no database at all." });
    await expect(openStore({ data: other })).rejects.toThrow(/not a SQLite database/);
  });
});

it("a server that cannot start says why, without a password or a stack trace", async () => {
  const closed = `user:hunter2@127.0.0.1:${await freePort()}`;
  const taken = createServer().listen(0, "127.0.0.1").unref();
  await once(taken, "listening");
  const cases = [
    [["--port", String(taken.address().port)], /the port is in use/],
    [["--database", `postgres://${closed}/games`], /Cannot use PostgreSQL at .* nothing is listening/],
    [["--database", `postgres://${closed}/games`, "--redis", `redis://${closed}`], /Cannot reach Redis/],
    [["--redis", `redis://${closed}`], /--database/],
    [["--limit", "table=5"], /Did you mean "tables"/],
  ];
  for (const [flags, message] of cases) {
    const { status, output } = cardwright(["serve", "war", "--port", "0", ...flags], { cwd: tempFolder() });
    expect([status > 0, output]).toEqual([true, expect.stringMatching(message)]);
    expect(output).not.toMatch(/hunter2|\n\s+at /);
  }
});
