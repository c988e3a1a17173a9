/**
 * Moves that need no thought, such as playing the last coin in hand. A reflex is the first move on offer and the only one
 * with its label. The policy has always made it, or put it off only for a move that ends alike in either order.
 */
import type { Engine, Position, State } from "../../core/engine.js";
import { MoveParts } from "../../core/move-parts.js";
import { Random } from "../../core/random.js";
import type { Policy } from "./policy.js";

const LEAST_SEEN = 250;
/** The share of its cases in which a reflex may have been wrong. */
const MOST_WRONG = 0.003;
/** A move that has been wrong so often, and in such a share of its cases, is tested no more. */
const GIVING_UP = { wrong: 3, share: 0.02 };
/** A move is looked for again among so many. */
const MOST_SEARCHED = 64;

const parts = new MoveParts();

function isFirstAlone(position: Position, seat: number): boolean {
  if (!position.describeMove || position.countMoves(seat) < 2) return false;
  position.describeMove(seat, 0, parts);
  const { label } = parts;
  position.describeMove(seat, 1, parts);
  return parts.label !== label;
}

/** Whether the first move on offer is to be made at once. */
export function isReflex({ reflexes }: Policy, position: Position, seat: number): boolean {
  return !!reflexes?.length && reflexes.includes(position.moveKey(seat, 0)) && isFirstAlone(position, seat);
}

/** Watches a policy's moves, and finds its reflexes. */
export class ReflexFinder {
  /** By the key of a move. */
  private readonly tallies = new Map<number, { seen: number; wrong: number }>();
  private readonly trial: State;
  private readonly luck = new Random();

  constructor(engine: Engine) {
    this.trial = engine.newState();
  }

  note(position: Position, seat: number, made: number): void {
    if (!isFirstAlone(position, seat)) return;
    const key = position.moveKey(seat, 0);
    const tally = this.tallies.get(key) ?? { seen: 0, wrong: 0 };
    this.tallies.set(key, tally);
    tally.seen++;
    if (made === 0) return;
    const isHopeless = tally.wrong >= Math.max(GIVING_UP.wrong, GIVING_UP.share * tally.seen);
    const end = isHopeless ? undefined : this.after(position, seat, 0, made);
    if (end === undefined || end !== this.after(position, seat, made, 0)) tally.wrong++;
  }

  found(): number[] {
    return [...this.tallies].flatMap(([key, { seen, wrong }]) =>
      seen >= LEAST_SEEN && wrong <= MOST_WRONG * seen ? key : [],
    );
  }

  /** The fingerprint after two moves in a row, if the second can follow the first. */
  private after(position: Position, seat: number, first: number, second: number): number | undefined {
    const { trial, luck } = this;
    const key = position.moveKey(seat, second);
    trial.copyFrom(position);
    trial.apply(seat, first, luck.reseed(position.movesMade()));
    for (let move = 0; move < Math.min(trial.countMoves(seat), MOST_SEARCHED); move++) {
      if (trial.moveKey(seat, move) !== key) continue;
      trial.apply(seat, move, luck);
      return trial.fingerprint?.();
    }
    return undefined;
  }
}
