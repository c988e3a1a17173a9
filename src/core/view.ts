/** What a seat is shown. All of it is plain JSON, and none of it is hidden from that seat. */

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A seat's number; null for a spectator; "all" for the debugger, which sees everything. */
export type Viewer = number | null | "all";

export type Visibility = "open" | "private" | "hidden" | "outward";

/** "unfinished": stopped at a limit of moves or loop passes. "failed": stopped by an error of the rules. */
export type Status = "playing" | "over" | "unfinished" | "failed";

/** What is printed on a card. Identical cards share a face, so no card can be followed by its name. */
export interface CardFace {
  /** As written in moves and records: "QS", "Lantern". */
  readonly name: string;
  /** Values by their names: { rank: "Q", suit: "spades", colour: "black" }. `text` and `image` are drawn on the card. */
  readonly attributes: Readonly<Record<string, string | number | boolean>>;
}

export interface CardView extends CardFace {
  /** The card's own variables, where they differ from their starting values. */
  readonly variables?: Readonly<Record<string, Json>>;
  /** The attributes that are not as printed now, each with the names of the cards that changed it. */
  readonly changed?: Readonly<Record<string, { readonly value: Json; readonly by: readonly string[] }>>;
}

export interface LocationInfo {
  /** Unique in the game, and as written in moves: "deck", "P2.hand", "columns[3]". */
  readonly id: string;
  readonly name: string;
  readonly seat?: number;
  readonly team?: number;
  /** From 1, for an indexed or growing location. */
  readonly index?: number;
  readonly kind: "pile" | "set";
  readonly visibility: Visibility;
}

export interface LocationView extends LocationInfo {
  /** A pile from bottom to top; a set in pack order, unseen cards last. Null is a card that the viewer cannot see. */
  readonly cards: readonly (CardView | null)[];
  /** Drawing hints from the rules, such as { style: "column", row: 2 }. */
  readonly layout?: Readonly<Record<string, string | number>>;
}

export interface VariableView {
  readonly name: string;
  readonly seat?: number;
  readonly team?: number;
  readonly value: Json;
  /** What each item of the value stands for, if it has one for each kind of card or for each value. */
  readonly keys?: readonly string[];
}

export interface SeatView {
  readonly name: string;
  readonly team: number | null;
  readonly score: number;
  readonly out: boolean;
}

export interface View {
  readonly game: string;
  readonly seat: number | null;
  readonly status: Status;
  readonly stage: string | null;
  readonly waitingFor: readonly number[];
  readonly winners: readonly number[];
  readonly seats: readonly SeatView[];
  readonly teams: readonly { readonly name: string; readonly seats: readonly number[] }[];
  readonly locations: readonly LocationView[];
  readonly variables: readonly VariableView[];
  /** What cards in locations cannot show, such as a hex board. `kind` picks the drawing. */
  readonly board?: { readonly kind: string; readonly [key: string]: Json };
}

/** One thing that happened, as one viewer saw it. */
export interface LogEntry {
  /** "move" is a decision, "cards" a movement of cards, "show" a sight of them, "say" anything told or announced. */
  readonly type: "move" | "cards" | "shuffle" | "show" | "say" | "stage" | "variable";
  /** In words. */
  readonly text: string;
  readonly seat?: number;
  /** A decision's name, with "?" for what the viewer did not see. */
  readonly move?: string;
  /** Location ids. */
  readonly from?: string;
  readonly to?: string;
  readonly cards?: readonly (string | null)[];
}

export interface MoveArgument {
  readonly kind: "card" | "cards" | "number" | "seat" | "location" | "value" | "cell";
  /** As written in the move's name. */
  readonly text: string;
  /** For a card or cards: where each lies, as a location's id and a position in its `LocationView.cards`. */
  readonly at?: readonly { readonly location: string; readonly position: number }[];
}

/**
 * One legal move, or with `open` a family of them too large to list. The name of a move of a family is `name`, a space,
 * and then the number, or the picked cards' texts in the order given here.
 */
export interface Offer {
  readonly name: string;
  readonly label: string;
  readonly arguments: readonly MoveArgument[];
  readonly open?:
    | { readonly kind: "range"; readonly min: number; readonly max: number }
    | { readonly kind: "subset"; readonly min: number; readonly max: number; readonly cards: readonly MoveArgument[] };
}
