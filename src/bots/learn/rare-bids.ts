/**
 * A bid that is seldom made is played badly, and so stays rare. While a learner is curious, such a bid earns a bonus.
 * The bonus is the same in every situation, so the bid is practised where it comes closest to paying.
 */
import { HIGHEST_BID } from "../../core/senses.js";

/** The share of its chances below which a bid earns a bonus. A bid of nothing is often a game of its own, as nil is. */
const WANTED = { nothing: 0.18, other: 0.03 };
/** In typical advantages. */
const MOST_BONUS = 5;
/** The bonus fades between these two levels of curiosity. */
const FADING = { from: 0.05, to: 0.018 };
const FORGETTING = 0.005;

export class RareBids {
  /** By bid: how often it was offered, and the running mean of its chance. */
  private readonly offers = new Float64Array(HIGHEST_BID + 1);
  private readonly shares = new Float64Array(HIGHEST_BID + 1);

  forget(): void {
    this.offers.fill(0);
  }

  /** Takes note of a bid that was offered with this chance, and gives its bonus. */
  bonus(bid: number, chance: number, curiosity: number): number {
    const { offers, shares } = this;
    shares[bid] += Math.max(FORGETTING, 1 / ++offers[bid]) * (chance - shares[bid]);
    const strength = Math.log(curiosity / FADING.to) / Math.log(FADING.from / FADING.to);
    const lack = Math.log((bid === 0 ? WANTED.nothing : WANTED.other) / shares[bid]);
    return strength > 0 && lack > 0 ? Math.min(1, strength) * Math.min(MOST_BONUS, lack) : 0;
  }
}
