import type { Span } from "../../core/diagnostic.js";
import { grouped } from "../../core/text.js";
import { LIMITS } from "../../ir/program.js";

/** Thrown to stop the running rules. It is no Error, since a playtest may throw millions and needs no stack traces. */
export class Stop {
  constructor(
    readonly status: "failed" | "unfinished",
    readonly code: string,
    readonly message: string,
    readonly hint: string | undefined,
    readonly span: Span | undefined,
  ) {}
}

/** Ends a seat's try of a `together` at something that may only happen once all have chosen. */
export const END_OF_PREVIEW = new Stop("failed", "end-of-preview", "", undefined, undefined);

const FAULTS = {
  overflow: ["This number is too large.", "Numbers must lie between -2,147,483,647 and 2,147,483,647."],
  "none-in-arithmetic": ["This calculation uses a value that is none.", 'Test it first with "is not none".'],
  "division-by-zero": ["This divides by zero.", "Test the divisor first."],
  "no-such-location": [
    "This location does not exist: its owner is none, or its number is out of range.",
    "Check the player or the index first.",
  ],
  "no-such-owner": [
    "This sets a variable of a player, team or card that is none.",
    'Test it first with "is not none".',
  ],
  "nobody-to-ask": ["The player who should choose here is none.", 'Test it first with "is not none".'],
  "nothing-to-pick": ["There is nothing here for chance to pick from.", "Test that it is not empty first."],
  "bad-count": ["The number of cards to deal is negative or none.", "Test the number first."],
  "too-deep": [`Rules call each other more than ${LIMITS.depth} deep.`, "Give the rule a case in which it stops."],
  "too-many-items": [
    `This makes or tries more than ${grouped(LIMITS.items)} items.`,
    "Narrow it, by size for example.",
  ],
  "too-much-work": ["This takes too long to work out.", "Look for a very wide range, or searches inside searches."],
  "too-many-subsets": ["This choice has more than 2^53 moves.", "Limit how many cards may be picked."],
  "split-too-large": ["More than 53 cards could be in the groups of this split.", "Split fewer cards at a time."],
  "out-of-memory": [
    `The game holds more than ${grouped(LIMITS.heap)} values.`,
    "Look for a loop that keeps making things.",
  ],
} as const;

export type FaultCode = keyof typeof FAULTS;

export function fault(code: FaultCode, span: Span | undefined): Stop {
  return new Stop("failed", code, FAULTS[code][0], FAULTS[code][1], span);
}

export function endlessLoop(passes: number | undefined, span: Span): Stop {
  const times = passes === undefined ? "and round" : `${grouped(passes)} times`;
  const message = `The game is unfinished: this loop went round ${times} with no move made.`;
  return new Stop("unfinished", "endless-loop", message, "Check that something in it can make it stop.", span);
}

export function endlessGame(moves: number, span: Span): Stop {
  const message = `The game is unfinished after ${grouped(moves)} moves.`;
  return new Stop("unfinished", "too-many-moves", message, "Check that play always comes nearer to an end.", span);
}

export function stuck(player: string, span: Span): Stop {
  const hint = 'Add an "otherwise" alternative, or write "if able" after a "must".';
  return new Stop("failed", "no-legal-move", `The game is stuck: ${player} has no legal move here.`, hint, span);
}

export function tooFewCards(wanted: number, location: string, size: number, span: Span): Stop {
  const has = size === 0 ? "is empty" : `holds only ${size}`;
  const message = `Cannot deal ${wanted} ${wanted === 1 ? "card" : "cards"} from "${location}": it ${has}.`;
  return new Stop("failed", "too-few-cards", message, "Test its size first, or refill it.", span);
}

export function nothingToEnd(label: string, span: Span): Stop {
  const hint = 'It can be ended only while it runs, and not from inside "together".';
  return new Stop("failed", "nothing-to-end", `There is no ${label} to end here.`, hint, span);
}
