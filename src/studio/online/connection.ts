/** One connection to a table's room. */
import { Client, type Room, type SeatReservation } from "colyseus.js";
import { userError } from "../../core/diagnostic.js";
import type { Answer, Requests, Sight, TableState } from "../../table/protocol.js";
import { callApi, UNREACHABLE } from "./api.js";

export interface LineListener {
  table(state: TableState): void;
  sight(sight: Sight): void;
  closed(code: number, reason?: string): void;
}

const lost = () => userError(UNREACHABLE, "The connection was lost.");

export class Connection {
  private readonly waiting = new Map<number | null, (answer: Answer | null) => void>();
  private asked = 0;
  private open = true;

  private constructor(
    readonly room: Room,
    /** The addresses of the server's processes, where it has several. */
    readonly servers: readonly string[],
    listener: LineListener,
  ) {
    room.onMessage("table", (json: string) => listener.table(JSON.parse(json)));
    room.onMessage("sight", (json: string) => listener.sight(JSON.parse(json)));
    room.onMessage("answer", (json: string) => {
      const answer: Answer = JSON.parse(json);
      this.waiting.get(answer.ask)?.(answer);
    });
    room.onLeave((code, reason) => {
      this.end();
      listener.closed(code, reason);
    });
  }

  /** Nothing comes until "hello" is asked. */
  static async open(server: string, table: string, listener: LineListener): Promise<Connection> {
    const path = `tables/${encodeURIComponent(table)}/join`;
    const { reservation, servers } = await callApi<{ reservation: SeatReservation; servers: string[] }>(
      server,
      path,
      null,
    );
    const room = await new Client(server).consumeSeatReservation(reservation).catch(() => Promise.reject(lost()));
    return new Connection(room, servers, listener);
  }

  /** Throws a refusal as a CardwrightError with its code. */
  ask<Kind extends keyof Requests>(
    kind: Kind,
    request: Parameters<Requests[Kind]>[0],
  ): Promise<ReturnType<Requests[Kind]>> {
    if (!this.open) return Promise.reject(lost());
    const ask = this.asked++;
    return new Promise((resolve, reject) => {
      this.waiting.set(ask, (answer) => {
        this.waiting.delete(ask);
        if (!answer) reject(lost());
        else if ("refusal" in answer) reject(userError(answer.refusal.code, answer.refusal.message));
        else resolve(answer.result as ReturnType<Requests[Kind]>);
      });
      this.room.send(kind, { ...request, ask });
    });
  }

  /** The listener hears no more. */
  close(): void {
    this.end();
    this.room.removeAllListeners();
    this.room.onMessage("*", () => {});
    this.room.connection.close();
  }

  private end(): void {
    this.open = false;
    for (const settle of this.waiting.values()) settle(null);
  }
}
