import type { TableEntry, TableView } from "../core/table-view.js";

export type Gain = readonly [reason: string, amount: number];

const MOST_GAINS = 3;

/** By seat: what it or its team has just scored, and for what. What all have scored alike is said once, at `near`. */
export function recentGains(view: TableView, recent: readonly TableEntry[], near: number): Gain[][] {
  const gains = view.seats.map(({ team }, seat) => {
    const sums = new Map<string, number>();
    for (const { gain } of recent) {
      if (!gain || (gain.seat !== seat && gain.team !== team)) continue;
      sums.set(gain.reason ?? "", (sums.get(gain.reason ?? "") ?? 0) + gain.amount);
    }
    return [...sums].filter(([, amount]) => amount !== 0).slice(-MOST_GAINS);
  });
  const alike = new Set(gains.map(String)).size === 1;
  return gains.map((own, seat) => (alike && seat !== near ? [] : own));
}
