/** What stops a program that would never end. */
import type { Span } from "../../../core/diagnostic.js";
import { grouped } from "../../../core/text.js";
import type { Native, NativeMachine } from "../../../ir/native.js";
import { JOKER_LIMITS } from "../syntax.js";
import { ALARM, collect, PRINTED, SHUFFLED } from "./heap.js";

/** What a match keeps all of, so that an endless loop could fill memory long before its last pass. */
export const QUOTAS = {
  printed: { cell: PRINTED, most: JOKER_LIMITS.printed, verb: "printed", unit: "characters" },
  shuffled: { cell: SHUFFLED, most: JOKER_LIMITS.shuffled, verb: "shuffled", unit: "cards" },
} as const;

type Quota = (typeof QUOTAS)[keyof typeof QUOTAS];

const overrun = ({ verb, most, unit }: Quota): string => `${verb} more than ${grouped(most)} ${unit}`;

/** Past a quota, the next loop pass stops the game and names the loop. One that meets no such pass is stopped here. */
export function spend(machine: NativeMachine, quota: Quota, amount: number): void {
  const { heap } = machine;
  heap[quota.cell] += amount;
  if (heap[quota.cell] <= quota.most) return;
  heap[ALARM] = 1;
  if (heap[quota.cell] <= 2 * quota.most) return;
  machine.stop({ code: "over-limit", message: `The game has ${overrun(quota)}.`, hint: "Do less of it." });
}

/**
 * The slow part of a loop pass: it stops a game that has run too long, or else collects garbage. `loops` are those that
 * are running, outermost first. It takes the passes since the last `option`, then those since each loop began.
 */
export function housekeeping(loops: readonly Span[]): Native {
  return (machine, passes, ...sinceStart) => {
    const spent = Object.values(QUOTAS).find(({ cell, most }) => machine.heap[cell] > most);
    if (passes <= JOKER_LIMITS.passes && !spent) return collect(machine);
    // An inner loop that keeps ending and starting again is not the one that never ends.
    const blamed = sinceStart.findLastIndex((own) => own >>> 0 > passes / 2);
    const span = loops[Math.max(0, blamed)];
    const done = spent ? overrun(spent) : `made ${grouped(JOKER_LIMITS.passes)} loop passes without an option`;
    const message = `The game is unfinished: it ${done}, and the loop on line ${span.line} has not ended.`;
    const hint = 'Give this loop a way out. "break" leaves only the innermost loop.';
    return machine.stop({ code: "endless-loop", message, hint, span }, true);
  };
}
