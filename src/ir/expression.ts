/** Expressions of the IR. They are pure: none draws chance, asks a player or changes the state. */
import type { Span } from "../core/diagnostic.js";
import type { Family, Variable } from "./program.js";
import type { Type } from "./types.js";

/** A parameter, a `let` or a loop's item. Known by identity, and used within one rule or function. */
export interface Local {
  readonly name: string;
  readonly type: Type;
}

/** A pure function. It may call itself, to the depth limit. */
export interface Func {
  readonly name: string;
  readonly params: readonly Local[];
  body: Expr;
}

/** Values by card, symbol, player, team or location; each is a scalar of the reading expression's type. */
export type LookupTable = readonly number[];

/** An expression over each item of a collection. */
export interface Lambda {
  readonly item: Local;
  readonly body: Expr;
}

/**
 * One way for a group of cards to fit a combo: it must meet every part that is given. The parts other than `test` let
 * a search prune. A card whose entry in one of the tables is below 0 lacks that attribute, and fits no such group.
 */
export interface Shape {
  readonly minSize?: Expr;
  readonly maxSize?: Expr;
  /** Tables by card. */
  readonly same?: readonly LookupTable[];
  readonly distinct?: readonly LookupTable[];
  /** A table of levels by card: the group's levels are all different and leave no gap. */
  readonly adjacent?: LookupTable;
  /** Holds for each card. */
  readonly each?: Lambda;
  /** Holds for the group, a "cards". */
  readonly test?: Lambda;
}

/** A group fits if it fits any of the shapes. Searches and choices give the empty group only where `minSize` is 0. */
export type Pattern = readonly Shape[];

/** "/" rounds down and "mod" takes the sign of the divisor; wrapping, they truncate and take the sign of the left. */
export type Arithmetic = "+" | "-" | "*" | "/" | "mod" | "min" | "max";
export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";

type Scalars =
  | { op: "const"; value: number }
  | { op: "local"; local: Local }
  /** `owner` is the player, team or card, unless the variable is the table's. An owner of none gives none. */
  | { op: "variable"; variable: Variable; owner?: Expr }
  /** A key of none, or one past the table's end, gives none. */
  | { op: "lookup"; table: LookupTable; key: Expr }
  /** Overflow is an error of the rules unless `wrap` is set, which also makes -2^31 a number like any other. */
  | { op: "arithmetic"; operator: Arithmetic; left: Expr; right: Expr; wrap?: boolean }
  /** Scalars by number; collections item by item from the left, a shorter one being lower. `wrap` as above. */
  | { op: "compare"; operator: Comparison; left: Expr; right: Expr; wrap?: boolean }
  | { op: "not"; of: Expr }
  | { op: "and" | "or"; left: Expr; right: Expr }
  /** `alike` promises that `no` is what `yes` might give for cards in another order, so samplers may learn from `yes`. */
  | { op: "if"; test: Expr; yes: Expr; no: Expr; alike?: boolean }
  /** The same number as another scalar type. None stays none. */
  | { op: "cast"; of: Expr }
  | { op: "let"; local: Local; value: Expr; body: Expr }
  | { op: "call"; func: Func; args: readonly Expr[] }
  /** A cell of the heap; 0 if it was never stored to. */
  | { op: "load"; address: Expr };

type Places =
  /** A location. `index` counts from 1. An owner of none or an index out of range gives none, which holds no cards. */
  | { op: "place"; family: Family; owner?: Expr; index?: Expr }
  /** The location that a card is in. */
  | { op: "placeOf"; card: Expr }
  /** The player whose location held the card last. */
  | { op: "ownerOf"; card: Expr }
  /** Whether the card has been turned face up, or lies in an open location and has not been turned face down. */
  | { op: "faceUp"; card: Expr }
  /** A location's cards as "cards". Use it wherever order does not matter: it is faster and settles no chance. */
  | { op: "contents"; location: Expr }
  /** A location's cards as a list: a pile from bottom to top, a set in pack order. */
  | { op: "ordered"; location: Expr };

/** `of` is a collection. Where the result is made of its items, the result has its type. */
type Collections =
  /** Of the expression's type: a list, or "cards". In "cards", an item of none is left out. */
  | { op: "list"; items: readonly Expr[] }
  /** The ints, or other scalars, from `from` to `to` inclusive; empty if `to` is lower. */
  | { op: "range"; from: Expr; to: Expr }
  /** A list of cards as "cards", or the reverse. */
  | { op: "convert"; of: Expr }
  | { op: "filter"; of: Expr; each: Lambda }
  /** Gives a list. */
  | { op: "map"; of: Expr; each: Lambda }
  /** A list of collections joined into one of their type. */
  | { op: "flatten"; of: Expr }
  /** Both sides have one type. Lists are joined end to end; `without` drops every item found on the right. */
  | { op: "with" | "without"; left: Expr; right: Expr }
  | { op: "size"; of: Expr }
  | { op: "contains"; of: Expr; item: Expr }
  /** From 1; none if it is not there. */
  | { op: "position"; of: Expr; item: Expr }
  /** From 1; none if out of range. */
  | { op: "item"; of: Expr; index: Expr }
  /** None if empty. `alike` promises that the items are copies of one card, so that any would do. */
  | { op: "first" | "last"; of: Expr; alike?: boolean }
  /** Positions `from` to `to` inclusive, from 1, cut to fit. */
  | { op: "slice"; of: Expr; from: Expr; to: Expr }
  /** Skips none. */
  | { op: "sum"; of: Expr; each: Lambda }
  | { op: "any"; of: Expr; each: Lambda }
  /** The first item with the highest or lowest key, an int or a list; an int key of none is skipped. */
  | { op: "highest" | "lowest"; of: Expr; each: Lambda }
  /** A list, by rising key; equal keys keep their order. */
  | { op: "sort"; of: Expr; each: Lambda }
  /** Lists only. `distinct` keeps the first of each. */
  | { op: "reverse" | "distinct"; of: Expr }
  /** A list of collections, one for each scalar key, in order of first appearance. */
  | { op: "groups"; of: Expr; each: Lambda };

/** `of` is a "cards". */
type Combos =
  /** Whether the whole fits, and whether some subgroup does. */
  | { op: "fits" | "has"; of: Expr; pattern: Pattern }
  /** Each subgroup that fits, once, as a list of "cards" in rising order. Identical cards count as different here. */
  | { op: "every"; of: Expr; pattern: Pattern }
  /** Disjoint fitting groups, as a list of "cards", that leave the lowest sum of `each` (none being 0) outside them. */
  | { op: "split"; of: Expr; pattern: Pattern; each: Lambda }
  /** Each card counts as one of its `values`: the highest total up to `limit`, or else the lowest. */
  | { op: "bestTotal"; of: Expr; values: readonly (readonly number[])[]; limit: Expr };

/** `span` is where an error inside the expression is reported; without one, its statement's span is used. */
export type Expr = Readonly<(Scalars | Places | Collections | Combos) & { type: Type; span?: Span }>;

export type ExprOf<Op extends Expr["op"]> = Expr & { readonly op: Op };
