/** What `balance --json` prints. */
import type { OptionValue } from "../../core/engine.js";
import type { Fairness, Finding } from "../report/types.js";
import type { Estimate } from "../statistics.js";

export const BALANCE_FORMAT = "cardwright-balance/1";
export const USUAL_SECONDS = 180;

/**
 * How players come by a card: they choose it from a supply, are dealt it, have it anyway and choose to play it, or get
 * it by the rules in some other way.
 */
export type Way = "taken" | "dealt" | "played" | "given" | "unseen";

export interface CardVerdict {
  readonly name: string;
  readonly verdict: "too strong" | "too weak" | "fine" | "staple" | "cannot tell yet";
  readonly reason: string;
  /** It may well be too strong, but that is not settled. */
  readonly suspected?: boolean;
  /** It was tried, and what cannot be told includes whether it is too strong. */
  readonly mayBeStrong?: boolean;
  /** What a side gives up if it is denied the card or, for a dealt one, draws another. In the players' `outcome`. */
  readonly worth: Estimate;
  /** The share of their chances in which good players take it, or play it if it is not one to take. */
  readonly taken: Estimate;
  /** The worth past which it would be too strong. */
  readonly bar?: number;
  /** If good players leave it alone: what a side gives up by being made to take it. */
  readonly forced?: Estimate;
  /** In a game with decks, where it was judged: "Ember against Grove". */
  readonly meeting?: string;
  readonly way: Way;
  readonly cost?: number;
}

/** Who played, and how strong they proved. */
export interface Players {
  readonly bot: string;
  /** Bots that were trained apart, and the games that each trained on. */
  readonly trainings: number;
  readonly games: number;
  /** What results and worths are counted in. A score is turned round where low is good. */
  readonly outcome: "wins" | "score";
  readonly rivals: boolean;
  /** Of one of them among the others. */
  readonly result: number;
  /** Random play, and then the designer's strategies, each in that one's place. */
  readonly others: readonly {
    readonly name: string;
    readonly result: Estimate;
    readonly verdict: "weaker" | "close" | "stronger";
  }[];
  /** They surely play better than at random. */
  readonly learned: boolean;
}

/** Each row's result against each column, with the seats balanced. */
export interface Matrix {
  readonly names: readonly string[];
  readonly results: readonly (readonly (Estimate | null)[])[];
  /** Each row's mean. */
  readonly overall: readonly Estimate[];
}

export interface Plans extends Matrix {
  readonly descriptions: readonly string[];
  readonly verdict: "one" | "several" | "cannot tell yet";
  /** The best plan, and those that keep up with it. */
  readonly leading: readonly string[];
}

export interface PricePoint extends Pick<CardVerdict, "worth" | "taken"> {
  readonly value: number;
  readonly verdict: "too strong" | "fine" | "too weak";
}

export interface Price {
  readonly card: string;
  readonly attribute: string;
  readonly current: number;
  readonly points: readonly PricePoint[];
  /** Null if no value that was tried mends it. */
  readonly fair: { readonly low: number; readonly high: number } | null;
  /** The value in that range at which it is most like its peers. */
  readonly best: number | null;
  /** The worth of such a peer. */
  readonly usual: number;
}

/** Of a card's attribute or, without a card, of an option. */
export interface Change {
  readonly card?: string;
  readonly name: string;
  readonly from: OptionValue;
  readonly to: OptionValue;
}

export interface Tuning {
  readonly changes: readonly Change[];
  /** What was found and not mended, each with the reason. */
  readonly left: readonly string[];
  /** The changed game, with bots trained afresh. */
  readonly after?: Pick<Balance, "cards" | "fairness" | "players">;
}

export interface Balance {
  readonly format: typeof BALANCE_FORMAT;
  readonly game: string;
  readonly title: string;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly seed: number;
  readonly seconds: number;
  readonly stopped?: "interrupted";
  /** At most five, the most serious first. */
  readonly findings: readonly Finding[];
  readonly otherFindings: readonly Finding[];
  readonly cards: readonly CardVerdict[];
  readonly players?: Players;
  readonly fairness?: Fairness;
  readonly plans?: Plans;
  readonly decks?: Matrix;
  readonly price?: Price;
  readonly tuning?: Tuning;
}
