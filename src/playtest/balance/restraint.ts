/** A trained player with one hand tied: restricted play (Jaffe and others, AIIDE 2012). */
import { type Chooser, policyChooser } from "../../bots/learn/arena.js";
import type { Policy } from "../../bots/learn/policy.js";
import type { Allow } from "../../bots/learn/shortlist.js";
import type { Engine, Position } from "../../core/engine.js";
import { MoveReader } from "./move-reader.js";
import type { Act, Roles } from "./roles.js";

export interface Restraint {
  readonly face: number;
  readonly act: Act;
  /**
   * "deny": never, unless there is no other move. "force": takes it at its first chances. "decline": takes nothing at
   * those same chances.
   */
  readonly how: "deny" | "force" | "decline";
  /** Chances before this move of the game do not count. */
  readonly from?: number;
}

/** A choice among more moves than this is not looked through. */
export const WIDEST_CHOICE = 256;
const TIMES_FORCED = 2;

export function denial(engine: Engine, roles: Roles, { face, act }: Restraint): Allow {
  const reader = new MoveReader(engine, roles);
  return (position, seat, move) => !reader.read(position, seat, move).cards[act].includes(face);
}

/** For a learner: each game it must take the next of these cards at its first chances, and so learns to use them. */
export function drill(engine: Engine, roles: Roles, faces: readonly number[]): Allow {
  const reader = new MoveReader(engine, roles);
  let [games, bites, now, onOffer] = [0, 0, -1, false];
  const takes: Allow = (position, seat, move) =>
    reader.read(position, seat, move).cards.take.includes(faces[games % faces.length]);
  return (position, seat, move) => {
    if (position.movesMade() < now) [games, bites] = [games + 1, 0];
    if (position.movesMade() !== now) {
      now = position.movesMade();
      onOffer = bites < TIMES_FORCED && can(takes, position, seat);
      bites += Number(onOffer);
    }
    return !onOffer || takes(position, seat, move);
  };
}

function can(allow: Allow, position: Position, seat: number): boolean {
  const count = Math.min(WIDEST_CHOICE, position.countMoves(seat));
  for (let move = 0; move < count; move++) if (allow(position, seat, move)) return true;
  return false;
}

/** It plays as it would have, with the same luck, until its restraint first bites. */
export class Restrained {
  /** How often the restraint has bitten in this game. */
  bites = 0;
  readonly choose: Chooser;
  private wasOffered = false;

  /** With `untilOffered`, it plays by that policy until it first has a chance at the card. */
  constructor(engine: Engine, roles: Roles, policy: Policy, restraint: Restraint, untilOffered?: Policy) {
    const { how, from = 0 } = restraint;
    const reader = new MoveReader(engine, roles);
    const without = denial(engine, roles, restraint);
    const withIt: Allow = (position, seat, move) => !without(position, seat, move);
    const bare: Allow = (position, seat, move) => reader.read(position, seat, move).bare;
    const wanted = { deny: without, force: withIt, decline: bare }[how];
    const [free, bound] = [policyChooser(engine, policy), policyChooser(engine, policy, { allow: wanted })];
    const bites = (position: Position, seat: number, move: number) => {
      if (how === "deny") return withIt(position, seat, move);
      if (this.bites >= TIMES_FORCED || position.movesMade() < from) return false;
      // A seat that is still playing its cards has not come to what it will take.
      const { bare: passes, cards } = reader.read(position, seat, move);
      return (passes || cards.take.length > 0) && can(withIt, position, seat);
    };
    const unaware = untilOffered && policyChooser(engine, untilOffered);
    this.choose = (position, seat, memory, random) => {
      this.wasOffered ||= !unaware || can(withIt, position, seat);
      if (unaware && !this.wasOffered) return unaware(position, seat, memory, random);
      const move = free(position, seat, memory, random);
      if (!bites(position, seat, move) || !can(wanted, position, seat)) return move;
      this.bites++;
      return wanted(position, seat, move) ? move : bound(position, seat, memory, random);
    };
  }

  newGame(): void {
    this.bites = 0;
    this.wasOffered = false;
  }
}
