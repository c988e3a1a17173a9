/** The game in play, with its seats and its set-up, kept for as long as the tab is open. */
import * as v from "valibot";
import { fold } from "../../core/hash.js";
import type { GameSettings } from "../../core/source.js";
import { pageLink } from "../../project/paths.js";
import type { LineOfPlay } from "../../table/line.js";
import type { Bench } from "./bench.js";
import type { Basis } from "./overrides.js";

const FORMAT = "cardwright-table/1";

interface KeptTable {
  readonly format: typeof FORMAT;
  /** What the address asked for when this game began. Another address asks for another game. */
  readonly query: string;
  readonly settings: GameSettings;
  readonly basis?: Basis;
  readonly line: LineOfPlay;
  readonly seats: readonly string[];
  readonly pace: number;
  /** The move at which the debugger stands, if it has paused the game. */
  readonly pausedAt?: number;
  readonly debugging: boolean;
}

const KEPT = v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.literal(FORMAT) }));

/** A link may be a megabyte long, so the key holds a hash of it. */
function partsOf(address: string): { key: string; query: string } {
  const [page, query = ""] = address.split("?");
  const hash = new TextEncoder().encode(page).reduce(fold, 0);
  return { key: `cardwright/table/${page.slice(0, 60)}/${hash}`, query };
}

/** The table will be found again at `address`. */
export function keepTable({ sitting, project, basis, debugging }: Bench, address: string): void {
  const { key, query } = partsOf(address);
  if (!sitting.built.value) return;
  const { players, options, map } = project.value.settings;
  const kept: KeptTable = {
    format: FORMAT,
    query,
    settings: { players, options, map },
    basis,
    line: sitting.line.value,
    seats: sitting.seats.value,
    pace: sitting.pace.value,
    pausedAt: sitting.paused.value ? sitting.shown.value?.played : undefined,
    debugging: debugging.value,
  };
  try {
    sessionStorage.setItem(key, JSON.stringify(kept));
  } catch {
    // Without storage, the game starts again.
  }
}

export function keepTableOnLeaving(bench: Bench, opened: string): void {
  const first = bench.work.slot.value;
  const keep = () => {
    const slot = bench.work.slot.value;
    keepTable(bench, slot && slot !== first ? pageLink("draft", slot.id) : opened);
  };
  addEventListener("pagehide", keep, { signal: bench.signal });
  bench.signal.addEventListener("abort", keep);
}

function readTable(key: string): KeptTable | undefined {
  try {
    return v.parse(KEPT, sessionStorage.getItem(key)) as unknown as KeptTable;
  } catch {
    return undefined;
  }
}

/** Sets the table as it was left at this address, and says whether there was one. */
export function resumeTable(bench: Bench, address: string): boolean {
  const { key, query } = partsOf(address);
  const kept = readTable(key);
  if (!kept || (query !== "" && query !== kept.query)) return false;
  const { sitting } = bench;
  const { players, options, map } = kept.settings;
  bench.basis = kept.basis;
  bench.configure({ ...bench.project.value.settings, players, options, map });
  bench.debugging.value = kept.debugging;
  sitting.pace.value = kept.pace;
  sitting.seat(kept.seats);
  sitting.restart(kept.line.opening, kept.line.moves);
  if (kept.pausedAt === undefined) sitting.pause(false);
  else sitting.goTo(kept.pausedAt);
  return true;
}
