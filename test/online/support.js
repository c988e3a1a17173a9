/** The built server, and people who visit it without a browser. */
import { afterAll, beforeEach } from "vitest";
import { openStore } from "../../dist/node/server/store/open.js";
import { callApi } from "../../dist/studio/online/api.js";
import { Connection } from "../../dist/studio/online/connection.js";
import { startCardwright } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";

/** How to end each server and connection that is open. */
const endings = [];
const endFrom = (first) => Promise.all(endings.splice(first).map((end) => end()));

// A table that is left open goes on training its bots, at the cost of every later test.
beforeEach(({ task, onTestFinished }) => {
  const first = endings.length;
  if (!task.concurrent) onTestFinished(() => endFrom(first));
});
afterAll(() => endFrom(0));

/** Tests play faster than people do. */
const UNHURRIED = ["messagesPerSecond", "tablesPerMinute", "requestsPerMinute", "uploadsPerMinute"].flatMap((name) => [
  "--limit",
  `${name}=10000`,
]);

/** On a free port of loopback. It is killed when the test that started it ends, or else the file. */
export async function serve(args, { data = tempFolder(), limits = UNHURRIED, port = 0 } = {}) {
  const server = startCardwright(["serve", "--port", String(port), "--data", data, ...limits, ...args]);
  endings.push(() => server.stop("SIGKILL"));
  const [url] = await server.waitFor(/http:\/\/\S+\/(?=\n)/);
  return { ...server, url, data, call: (path, body) => callApi(url, path, body) };
}

/** The code of the refusal that a request meets. */
export function refusal(request) {
  return request.then(
    () => "not refused",
    (error) => error.diagnostics[0].code,
  );
}

export class Guest {
  /** Every message of the table, in order. */
  states = [];
  sights = [];
  log = [];
  #waiting = new Set();

  static async connect(server, table) {
    const guest = new Guest();
    const then = (keep) => (message) => {
      keep(message);
      for (const look of guest.#waiting) look();
    };
    guest.line = await Connection.open(server.url, table, {
      table: then((state) => guest.states.push(state)),
      sight: then((sight) => guest.sights.push(sight) && guest.log.push(...sight.log)),
      closed: then((code) => Object.assign(guest, { closedWith: code })),
    });
    endings.push(() => guest.closedWith ?? guest.line.close());
    return guest;
  }

  static async join(server, table, token) {
    const guest = Object.assign(await Guest.connect(server, table), { token });
    await guest.ask("hello", { token });
    return guest.until(() => guest.state);
  }

  get state() {
    return this.states.at(-1);
  }

  get sight() {
    return this.sights.at(-1);
  }

  ask(kind, request = {}) {
    return this.line.ask(kind, request);
  }

  /** Fails at once if the connection closes first. */
  until(holds) {
    return new Promise((resolve, reject) => {
      const look = () => {
        if (holds(this)) resolve(this);
        else if (this.closedWith) reject(new Error(`The connection closed with ${this.closedWith} before ${holds}.`));
        else return;
        this.#waiting.delete(look);
      };
      this.#waiting.add(look);
      look();
    });
  }

  /** A move that is on offer; of a family, its least. */
  offered() {
    const { name, open } = this.sight.offers[0];
    if (!open) return name;
    return [name, ...(open.kind === "range" ? [open.min] : open.cards.slice(0, open.min).map(({ text }) => text))].join(
      " ",
    );
  }

  move(move = this.offered()) {
    return this.ask("move", { decision: this.sight.decision, move });
  }

  /** Makes the first move on offer, each time, until the game stops. */
  async playOut() {
    for (let made = null; ; ) {
      await this.until(({ sight }) => sight.view.status !== "playing" || ![null, made].includes(sight.decision));
      if (this.sight.view.status !== "playing") return this.until(({ state }) => state.phase === "over");
      made = this.sight.decision;
      await this.move();
    }
  }
}

/** A table that has begun, with people in its first seats: in all of them, unless `people` says otherwise. */
export async function beginTable(server, asked, people) {
  const { table } = await server.call("tables", { pace: 0, ...asked });
  const guests = [];
  do {
    const guest = await Guest.join(server, table);
    Object.assign(guest, await guest.ask("sit", { seat: guests.length, name: `Guest ${guests.length}` }));
    guests.push(guest);
  } while (guests.length < (people ?? guests[0].state.seats.length));
  await guests[0].ask("start");
  await caughtUp(guests, 0);
  return { table, guests };
}

export function caughtUp(guests, played) {
  return Promise.all(guests.map((guest) => guest.until(({ sight }) => sight?.played >= played)));
}

/** One move at a table of people, by the first who is waited for. Undefined if the game has stopped. */
export async function step(guests, choose = (guest) => guest.offered()) {
  const guest = guests.find(({ sight }) => sight.decision !== null);
  if (!guest) return undefined;
  const [seat, move] = [guest.state.you, choose(guest)];
  const { number } = await guest.move(move);
  await caughtUp(guests, number + 1);
  return { seat, move };
}

export function rejoin(server, table, guests) {
  return Promise.all(
    guests.map(async ({ token }) => (await Guest.join(server, table, token)).until(({ sight }) => sight)),
  );
}

/** What the store holds of a table. */
export async function stored(place, table) {
  const store = await openStore(place);
  try {
    return { ...(await store.table(table)), steps: await store.steps(table) };
  } finally {
    await store.close();
  }
}
