import type { Outcome } from "../core/chance.js";
import type { Deal, RecordedMove } from "../core/match-types.js";

/** All that decides how a match begins and how its chance falls. */
export interface Opening {
  readonly seed: number;
  /** From a record. The seed takes over where these end or no longer fit the rules. */
  readonly deal?: Deal;
  readonly chance?: readonly Outcome[];
}

/** A line of play. The page keeps it, so any worker can be stopped and another brought to the same position. */
export interface LineOfPlay {
  readonly opening: Opening;
  readonly moves: readonly RecordedMove[];
}
