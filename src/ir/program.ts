/** A whole game in the IR, with its player count and options already turned into constants. */
import type { CoveragePoint, Decks, OptionInfo } from "../core/engine.js";
import type { Looks } from "../core/looks.js";
import type { CardFace, View, Visibility } from "../core/view.js";
import type { Func } from "./expression.js";
import type { Rule } from "./statement.js";
import type { Type } from "./types.js";

/** A name and how a move writes it: "hearts" and "H"; "Player 1" and "P1". The written form has no spaces. */
export interface Named {
  readonly name: string;
  readonly written: string;
}

/** A declared location, with one instance for each owner and index. */
export interface Family {
  readonly name: string;
  readonly owner: "table" | "player" | "team";
  /** The players or teams that have it, if not all do. For the others it is none. */
  readonly only?: readonly number[];
  readonly kind: "pile" | "set";
  readonly visibility: Visibility;
  /** How many each owner has, if it is indexed. */
  readonly count?: number;
  /** `count` is only a cap, and views leave out the empty ones. */
  readonly growing?: boolean;
  /** What each index stands for, if it is a kind of card or a value. */
  readonly keys?: readonly string[];
  /** When views leave it out. The debugger's has it whenever it holds cards. */
  readonly unlisted?: "when empty" | "always";
  /** Its movements are kept for `takeMovements`. */
  watched?: boolean;
  layout?: Readonly<Record<string, string | number>>;
}

export interface Variable {
  readonly name: string;
  readonly owner: "table" | "player" | "team" | "card";
  readonly only?: readonly number[];
  /** A card's variables are scalars, and are seen by those who see the card. */
  readonly type: Type;
  readonly visibility: Visibility;
  /** For a scalar. A collection starts empty. */
  readonly initial: number;
  /** What each item stands for, in a list that has one for each kind of card or for each value. */
  readonly keys?: readonly string[];
  /** "internal" is a front end's own bookkeeping: in no view or log. "score" and "out" are shown with the seat. */
  readonly role?: "internal" | "score" | "out";
}

/** Cards are numbered from 0 in the order of their faces, the copies of a face side by side: that is pack order. */
export interface Face extends CardFace {
  readonly copies: number;
  /** Other ways in which people type it, in lower case: "10d", "q♠", "queen of spades". */
  readonly aliases?: readonly string[];
  readonly hasRules?: boolean;
}

export interface Program {
  readonly title: string;
  readonly howToPlay: string;
  readonly seats: readonly Named[];
  readonly minPlayers: number;
  readonly maxPlayers: number;
  readonly teams: readonly (Named & { readonly seats: readonly number[] })[];
  readonly lowestWins: boolean;
  readonly options: readonly OptionInfo[];
  readonly decks?: Decks;
  readonly symbols: readonly Named[];
  readonly faces: readonly Face[];
  readonly looks?: Looks;
  /** For messages: in words, the first cell of each column of numbers that holds something else, such as X. */
  readonly nonNumbers?: readonly (readonly [attribute: string, cell: string])[];
  /** `listLocations` numbers their instances. */
  readonly families: readonly Family[];
  /** By card: the location that it starts in. A pile starts in pack order, its last card on top. */
  readonly startsIn: readonly number[];
  readonly variables: readonly Variable[];
  /** The game: no parameters. Other rules and functions are found from here. */
  readonly main: Rule;
  /** Each takes a player. They give the seat's score, an int, and whether it is out. */
  readonly scoreOf: Func;
  readonly isOut?: Func;
  /** Where teams are hidden: an int that team-mates share at this moment, or none for a player who is on no team. */
  readonly teamOf?: Func;
  /** Functions without parameters that a test may read at any moment, such as an example's expectations. */
  readonly probes?: readonly Func[];
  readonly strategies: readonly string[];
  readonly coverage: readonly CoveragePoint[];
  readonly secretRules?: boolean;
  readonly difficulty?: number;
  /** Adds a `board` to each view. It is given the viewer's view, and a list variable of the table that all may know. */
  readonly board?: { readonly notes: Variable; draw(view: View, notes: readonly number[]): View["board"] };
  /** In place of those in `LIMITS`. */
  readonly limits?: { readonly moves?: number; readonly passes?: number };
  /** The text of each file that a span names, for messages. */
  readonly sources: Readonly<Record<string, string>>;
}

export const LIMITS = {
  /** Moves in one game, after which it is unfinished. */
  moves: 10_000,
  /** Loop passes and rule calls between two moves, after which the game is unfinished. */
  passes: 1_000_000,
  /** Calls within calls of a rule or function that can reach itself. */
  depth: 200,
  /** Items in a list, moves listed one by one, and groups tried by one search. */
  items: 1_000_000,
  /** Cells of the heap. */
  heap: 1 << 24,
  seats: 30,
  cards: 10_000,
} as const;

/** A seat that the rules give no name. */
export const numberedSeat = (seat: number): Named => ({ name: `Player ${seat + 1}`, written: `P${seat + 1}` });
