/** What a batch of games leaves behind. Tallies merge exactly, in any order, and their size does not grow with games. */
import type { Diagnostic } from "../core/diagnostic.js";
import type { RecordedMove } from "../core/match-types.js";
import type { Status } from "../core/view.js";
import { addSums, Gauge, type Sums } from "./sums.js";

/** A kind of figure. Beside it is what its figures are named by, if there are several. */
export type Figure =
  | "moves"
  | "branching"
  | "finished"
  | "seatWins" // seat
  | "seatWon" // seat: its wins, with a shared one counted whole
  | "seatScore" // seat
  | "botWins" // bot
  | "botWon" // bot
  | "botScore" // bot
  | "botWinsLead" // bot: its wins less the other bots', a seat
  | "botScoreLead" // bot
  | "sideWins" // side
  | "sideScore" // side
  | "sideEdge" // side: its wins less an even share
  | "contested" // not all sides did alike
  | "won"
  | "tied"
  | "realChoices"
  | "leadChanges"
  | "leaderWins" // tenth of the game
  | "measure" // name
  | "seatMeasure" // seat, then name
  | "taken" // move
  | "moveWins" // move
  | "moveScore" // move
  | "cardHad" // card
  | "cardWins" // card
  | "cardEdge" // card
  | "take" // face: how often it was taken when it could be
  | "play" // face
  | "draw" // face: what drawing it gained
  | "drawn" // face: the share of the copies that a side might draw which it did
  | "endsGame"; // face: it ran out as the game ended

const MOVE_LIMIT = "too-many-moves";

export type Histogram = "moves" | "scores" | "coverage";

/** One way in which games go wrong, with the shortest game that showed it. */
export interface Breakage {
  readonly status: "failed" | "unfinished";
  readonly diagnostic: Diagnostic;
  readonly count: number;
  readonly game: number;
  readonly moves: number;
  /** Its moves, unless the seed gives them. */
  readonly script?: readonly RecordedMove[];
}

/** One game, for a spreadsheet. */
export interface Row {
  readonly game: number;
  readonly status: Status;
  readonly moves: number;
  readonly scores: readonly number[];
  /** A bit for each winner. */
  readonly winners: number;
}

export interface Tally {
  games: number;
  finished: number;
  unfinished: number;
  failed: number;
  /** Moves that a bot made at random because it could sample no world. */
  blindMoves: number;
  readonly sums: Map<string, Sums>;
  readonly histograms: Record<Histogram, Map<number, number>>;
  readonly faults: Map<string, Breakage>;
  rows: Row[];
}

export function emptyTally(): Tally {
  const histograms = { moves: new Map(), scores: new Map(), coverage: new Map() };
  const counts = { games: 0, finished: 0, unfinished: 0, failed: 0, blindMoves: 0 };
  return { ...counts, sums: new Map(), histograms, faults: new Map(), rows: [] };
}

export function sumsOf(tally: Tally, figure: Figure, name: string | number = ""): Sums | undefined {
  return tally.sums.get(`${figure}:${name}`);
}

/** In an order that does not depend on which batch came first. */
export function namesOf(tally: Tally, figure: Figure): string[] {
  const keys = [...tally.sums.keys()].filter((key) => key.startsWith(`${figure}:`));
  return keys.map((key) => key.slice(figure.length + 1)).sort();
}

export function bump<Key>(histogram: Map<Key, number>, value: Key, times = 1): void {
  histogram.set(value, (histogram.get(value) ?? 0) + times);
}

/** Faults are alike when the same thing goes wrong on the same line, whatever cards the message names. */
export function faultKey({ code, span }: Diagnostic): string {
  // Where a game stood when it ran out of moves says nothing about why.
  return code === MOVE_LIMIT ? code : `${code} ${span?.file} ${span?.line}`;
}

/** "stuck": a choice with no legal move. "endless": a loop with no move in it. "too long": the limit of moves. */
export type FaultKind = "error" | "stuck" | "endless" | "too long";

export function faultKind({ status, diagnostic }: Breakage): FaultKind {
  if (status === "failed") return diagnostic.code === "no-legal-move" ? "stuck" : "error";
  return diagnostic.code === MOVE_LIMIT ? "too long" : "endless";
}

export function addFault(faults: Map<string, Breakage>, fault: Breakage): void {
  const key = faultKey(fault.diagnostic);
  const known = faults.get(key);
  const shortest = known && (known.moves - fault.moves || known.game - fault.game) < 0 ? known : fault;
  faults.set(key, { ...shortest, count: (known?.count ?? 0) + fault.count });
}

/** Adds `part` to `total`, and returns `total`. */
export function mergeTally(total: Tally, part: Tally): Tally {
  for (const count of ["games", "finished", "unfinished", "failed", "blindMoves"] as const) total[count] += part[count];
  for (const [key, sums] of part.sums) {
    const known = total.sums.get(key);
    total.sums.set(key, known ? addSums(known, sums) : sums);
  }
  for (const name of ["moves", "scores", "coverage"] as const) {
    for (const [value, times] of part.histograms[name]) bump(total.histograms[name], value, times);
  }
  for (const fault of part.faults.values()) addFault(total.faults, fault);
  for (const row of part.rows) total.rows.push(row);
  return total;
}

/** A tally that is being written. */
export class Sheet {
  readonly tally = emptyTally();
  private readonly gauges = new Map<Figure, Map<string | number, Gauge>>();

  gauge(figure: Figure, name: string | number = ""): Gauge {
    const known = this.gauges.get(figure)?.get(name);
    if (known) return known;
    const gauge = new Gauge();
    this.gauges.set(figure, (this.gauges.get(figure) ?? new Map()).set(name, gauge));
    return gauge;
  }

  close(): Tally {
    for (const [figure, named] of this.gauges) {
      for (const [name, gauge] of named) {
        const sums = gauge.sums();
        if (sums.deals > 0) this.tally.sums.set(`${figure}:${name}`, sums);
      }
    }
    return this.tally;
  }
}
