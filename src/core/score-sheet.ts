/** The gains of a table's log, by deal and by who made them. */

import type { Side } from "./sides.js";
import type { TableEntry, TableView } from "./table-view.js";
import { capitalised, joined } from "./table-words.js";
import { counted } from "./text.js";
import type { CardFace } from "./view.js";

/** All that a side gained in one deal for one reason. */
export interface Part {
  readonly reason: string | undefined;
  readonly amount: number;
  readonly faces: readonly CardFace[];
}

export interface Deal {
  /** By side. */
  readonly parts: readonly (readonly Part[])[];
  /** The entry that ended it. The last deal may still be in play. */
  readonly closing?: TableEntry;
}

export interface ScoreSheet {
  readonly sides: readonly Side[];
  readonly deals: readonly Deal[];
}

export function totalOf(parts: readonly Part[]): number {
  return parts.reduce((sum, { amount }) => sum + amount, 0);
}

/** Teams, unless a seat has scored by itself. */
function scoringSides({ seats, teams }: TableView, log: readonly TableEntry[]): Side[] {
  const byTeam = seats.every(({ team }) => team !== null) && !log.some(({ gain }) => gain?.seat !== undefined);
  if (byTeam) return teams.map((team) => ({ name: capitalised(team.name), seats: team.seats }));
  return seats.map(({ name }, seat) => ({ name, seats: [seat] }));
}

export function scoreSheet(view: TableView, log: readonly TableEntry[]): ScoreSheet {
  const sides = scoringSides(view, log);
  const deals: Deal[] = [];
  let open = sides.map(() => new Map<string | undefined, Part>());
  const close = (closing?: TableEntry): void => {
    deals.push({ parts: open.map((parts) => [...parts.values()].filter(({ amount }) => amount !== 0)), closing });
    open = sides.map(() => new Map());
  };
  for (const entry of log) {
    const { gain, faces = [], pause } = entry;
    if (pause === "deal") close(entry);
    if (!gain) continue;
    for (const [at, { seats }] of sides.entries()) {
      if (gain.seat !== seats[0] && gain.team !== view.seats[seats[0]].team) continue;
      const before = open[at].get(gain.reason);
      const earlier = before?.faces.filter(({ name }) => !faces.some((face) => face.name === name)) ?? [];
      const amount = gain.amount + (before?.amount ?? 0);
      open[at].set(gain.reason, { reason: gain.reason, amount, faces: [...earlier, ...faces] });
    }
  }
  if (open.some((parts) => parts.size > 0)) close();
  return { sides, deals };
}

/** Who did best in a deal, and by how much. */
export function dealResult({ sides }: ScoreSheet, deal: Deal, lowestWins = false): string {
  const totals = deal.parts.map(totalOf);
  const points = (total: number): string => counted(Math.abs(total), "point").replace(/^/, total < 0 ? "-" : "");
  if (totals.every((total) => total === 0)) return "Nobody scores";
  if (totals.every((total) => total === totals[0])) {
    return `${sides.length === 1 ? sides[0].name : "Everyone"} scores ${points(totals[0])}`;
  }
  const best = lowestWins ? Math.min(...totals) : Math.max(...totals);
  const names = sides.filter((_, at) => totals[at] === best).map(({ name }) => name);
  const other = sides.length === 2 ? totals.find((total) => total !== best) : undefined;
  const margin = other !== undefined && other > 0 && best > 0 ? `, ${best} to ${other}` : ` with ${points(best)}`;
  const [verb, what] = best <= 0 && !lowestWins ? ["come", "off best"] : ["win", "the deal"];
  return `${joined(names)} ${verb}${names.length > 1 ? "" : "s"} ${what}${margin}`;
}
