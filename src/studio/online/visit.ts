/** A page's stay at a table: what it has been sent, and coming back when the connection drops. */
import { batch, signal } from "@preact/signals";
import { diagnosticOf, errorInWords } from "../../core/problems.js";
import { type Requests, SENT_AWAY, type Sight, type TableState } from "../../table/protocol.js";
import { callApi, UNREACHABLE } from "./api.js";
import { Connection } from "./connection.js";
import { dropToken, keepName, keepToken, tabToken } from "./keys.js";
import { renamer, withNames } from "./names.js";
import { awaitAnswer } from "./patience.js";

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;
/** A page cannot see a WebSocket's own pings, so it sends its own. */
const PING_EVERY_MS = 2000;
const GIVE_UP_MS = 10_000;

/** With the whole log, and all of the seat's own moves. */
export interface Shown extends Sight {
  /** When it came, by `performance.now()`. */
  readonly at: number;
}

export function tableLink(table: string): string {
  return `#/table/${table}`;
}

export class Visit {
  readonly state = signal<TableState | null>(null);
  readonly shown = signal<Shown | null>(null);
  readonly pictures = signal<Readonly<Record<string, string>> | undefined>(undefined);
  /** Why the page is not connected. */
  readonly trouble = signal<string | null>(null);
  /** Why the last request was refused. */
  readonly notice = signal<string | null>(null);
  /** A move is on its way, or there is no connection: nothing is offered meanwhile. */
  readonly held = signal(false);
  private connection: Connection | null = null;
  private servers: readonly string[];
  private failures = 0;
  /** Counts connections, so that an attempt can tell that a later one has begun. */
  private attempts = 0;

  constructor(
    private readonly home: string,
    readonly table: string,
  ) {
    this.servers = [home];
    void this.connect();
  }

  /** Undefined if it was refused, and `notice` then says why. */
  async ask<Kind extends keyof Requests>(kind: Kind, request: Parameters<Requests[Kind]>[0]) {
    try {
      if (!this.connection) throw new Error("You are not connected.");
      this.notice.value = null;
      return await awaitAnswer(this.connection.ask(kind, request));
    } catch (error) {
      this.notice.value = this.named(errorInWords(error));
      return undefined;
    }
  }

  /** With people's names in place of their seats'. */
  named(text: string): string {
    const state = this.state.value;
    return state && state.phase !== "gathering" ? renamer(state.seats)(text) : text;
  }

  async sit(seat: number, name: string): Promise<void> {
    keepName(name);
    const answer = await this.ask("sit", { seat, name });
    if (answer) keepToken(this.table, seat, answer.token);
  }

  async free(seat: number): Promise<void> {
    const own = seat === this.state.value?.you;
    if ((await this.ask("free", { seat })) === null && own) dropToken(this.table, seat);
  }

  /** Goes back to a seat that this browser took in another tab. */
  takeUp(seat: number, token: string): void {
    keepToken(this.table, seat, token);
    void this.connect();
  }

  async play(move: string): Promise<void> {
    const decision = this.shown.value?.decision ?? null;
    if (decision === null || this.held.value) return;
    this.held.value = true;
    if (!(await this.ask("move", { decision, move })) && this.connection) this.held.value = false;
  }

  async rematch(): Promise<void> {
    const [seat, token] = [this.state.value?.you ?? null, tabToken(this.table)];
    const table = this.state.value?.rematch ?? (await this.ask("rematch", {}))?.table;
    if (!table) return;
    if (seat !== null && token) keepToken(table, seat, token);
    location.hash = tableLink(table);
  }

  close(): void {
    this.attempts++;
    this.connection?.close();
    this.connection = null;
  }

  private async connect(): Promise<void> {
    this.close();
    const attempt = this.attempts;
    const server = this.servers[this.failures % this.servers.length];
    try {
      const connection = await awaitAnswer(
        Connection.open(server, this.table, {
          table: (state) => {
            this.state.value = state;
          },
          sight: (sight) => this.see(sight),
          closed: (code, reason) => this.lose(code === SENT_AWAY ? `${reason} Reload the page to come back.` : null),
        }),
      );
      if (attempt !== this.attempts) return connection.close();
      this.connection = connection;
      this.servers = [...new Set([this.home, ...connection.servers])];
      await awaitAnswer(this.greet(connection));
      this.pingLater(connection);
      this.failures = 0;
      this.trouble.value = null;
      this.pictures.value ??= await callApi<Record<string, string>>(server, `tables/${this.table}/pictures`).catch(
        () => undefined,
      );
    } catch (error) {
      if (attempt !== this.attempts) return;
      const { code, message } = diagnosticOf(error);
      this.lose(code === "no-table" ? message : null, code === UNREACHABLE ? undefined : message);
    }
  }

  private async greet(connection: Connection): Promise<void> {
    try {
      await connection.ask("hello", { token: tabToken(this.table) });
    } catch (error) {
      if (diagnosticOf(error).code !== "wrong-token") throw error;
      dropToken(this.table);
      this.notice.value = "Your seat was freed while you were away.";
      await connection.ask("hello", {});
    }
  }

  /** A connection that stays silent is given up, so that another of the server's processes can be tried. */
  private pingLater(connection: Connection): void {
    setTimeout(async () => {
      if (this.connection !== connection) return;
      const late = setTimeout(
        () => this.connection === connection && this.lose(null, "The server is not answering."),
        GIVE_UP_MS,
      );
      await awaitAnswer(connection.ask("ping", {})).catch(() => {});
      clearTimeout(late);
      this.pingLater(connection);
    }, PING_EVERY_MS);
  }

  /** It tries again, unless it is told why not. */
  private lose(forGood: string | null, why = "The connection was lost."): void {
    this.close();
    this.held.value = true;
    this.notice.value = null;
    this.trouble.value = forGood ?? `${why} Trying again…`;
    if (forGood) return;
    const attempt = this.attempts;
    // The waits vary, or every page of a process that died would come back at the same moment.
    const wait = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 1.5 ** this.failures++) * (0.5 + Math.random());
    setTimeout(() => attempt === this.attempts && this.connect(), wait);
  }

  private see(sent: Sight): void {
    const sight = withNames(sent, this.state.value?.seats ?? []);
    const last = sight.follows ? this.shown.value : null;
    const log = [...(last?.log ?? []), ...sight.log];
    const ownMoves = [...(last?.ownMoves ?? []), ...sight.ownMoves];
    batch(() => {
      if (last?.decision !== sight.decision) this.held.value = false;
      this.shown.value = { ...sight, log, ownMoves, at: performance.now() };
    });
  }
}
