import type { Features } from "../../core/senses.js";
import type { Machine } from "../runtime/machine.js";
import type { Catalogue } from "./catalogue.js";
import type { Formulas } from "./formulas.js";
import type { Groups } from "./groups.js";
import type { Code, Script, Term } from "./script.js";
import type { Traits } from "./traits.js";
import type { Zones } from "./zones.js";

/** What all the parts of one game's senses share. */
export interface Context {
  readonly machine: Machine;
  readonly catalogue: Catalogue;
  readonly script: Script;
  readonly traits: Traits;
  readonly zones: Zones;
  readonly formulas: Formulas;
  readonly groups: Groups | undefined;
  /** By `Formulas.ofSituation`: its value in the decision that is being read. */
  readonly measured: Int32Array;
  /** Gives one card, which the seat sees, features of its own. Of a move's argument, they also say where it lies. */
  cardSense(name: string, argument?: number): ValueSense;
  /** The values of `Formulas.ofCard` for a move's first argument, then for its second, then for any other card. */
  readonly cardValues: Int32Array;
}

/** Writes some features of a seat's situation. */
export type Sense = (into: Features, seat: number) => void;

/** Gives the code for the features of one value, such as a card or a player, as a seat sees it. */
export type ValueSense = (value: Term) => Code;
