/**
 * Words for the people at a table. They change nothing, draw no chance and tell a bot nothing, so only the observed
 * build has code for them. A `narrate` statement has the words in `parts`, and the values named below in `args`.
 */
import type { Span } from "../core/diagnostic.js";
import type { Family, Variable } from "./program.js";

export type Narration =
  /** Of the `set` that follows. Args: the cards that made the points, if any did. */
  | { readonly kind: "reason" }
  /** An "implied" one is the end of a deal only if something has been scored. */
  | { readonly kind: "pause"; readonly pause: "moment" | "deal" | "implied" }
  /** Of the choice at this span. Args: the chooser, unless it is a claim. Params: whoever is asked. */
  | { readonly kind: "prompt"; readonly choice: Span }
  /** Likewise, and the move's own parameters follow. Only an `open` one may be read by others, in their logs. */
  | {
      readonly kind: "caption";
      readonly choice: Span;
      readonly alternative: number;
      readonly open: boolean;
      /** How many of the first parts read none of the move's parameters. */
      readonly lead: number;
    }
  /** Its one part is worked out for each view. Params: its player or team, if it has one. */
  | { readonly kind: "figure"; readonly name: string; readonly owner: Family["owner"]; readonly isPrivate: boolean }
  /** Params: a card. Parts: the present value of its attribute, and a list of the names of the cards that changed it. */
  | { readonly kind: "change"; readonly attribute: string }
  /** Params: the index, from 1. `count` is for a list whose items each have a label of their own. */
  | { readonly kind: "label"; readonly of: Family | Variable; readonly count?: number }
  /** A statement has changed a card. Parts: for how long. Args: the card, and the amount of each change. */
  | { readonly kind: "gets"; readonly changes: readonly { readonly attribute: string; readonly sets: boolean }[] }
  /** The `set` that follows only starts a card's variable afresh. */
  | { readonly kind: "afresh" }
  | { readonly kind: "off table"; readonly of: Variable }
  /** It is on the table, but its changes are bookkeeping. */
  | { readonly kind: "unlogged"; readonly of: Variable }
  /** Args: the player whose turn starts; none at its end. */
  | { readonly kind: "turn" }
  /**
   * Everyone has just been told something of each card in a pile. Args: its cards, and a list of what was told of each.
   * That is its value of `topic`; or, with a third arg, whether its value is that one.
   */
  | { readonly kind: "hint"; readonly topic: string };
