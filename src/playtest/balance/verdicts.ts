/** From what the experiments showed to a verdict on each card, or to the reason why there is none. */
import { spaced } from "../../core/text.js";
import { figure, percent, together } from "../report/words.js";
import {
  type Estimate,
  interval,
  type Mean,
  mean,
  median,
  overTrainings,
  quantile,
  shareOverTrainings,
} from "../statistics.js";
import { type CardStudy, type Dossier, isMeasured, NOTABLE } from "./experiments.js";
import { type Examined, favourite } from "./panel.js";
import { betterBuys, isDearest, isRanked, priceOf } from "./staples.js";
import type { CardVerdict } from "./types.js";

type Ruling = Pick<CardVerdict, "verdict" | "reason" | "suspected" | "mayBeStrong">;

/** In spreads. Past `GRAVE` a card is too strong however its busiest peers do; under `SLIGHT` an effect is as none. */
const GRAVE = 0.6;
export const SLIGHT = 0.03;
/** With so many peers, one that is far beyond them all needs only half the usual worth. */
const MANY_PEERS = 6;
/** A card that adds less than this part of what the middle card adds is as good as blank. */
const BLANK = { seldomPlayed: 0.3, oftenPlayed: 0.1 };
/** In what bots play for, in which a win counts about two: a difference under this is as none. */
const SLIGHT_HARM = 0.06;
/** Among many sides, or in a game that is seldom won, there are few wins to lose. The bar stays under this part of them. */
const MOST_OF_WINS = 0.6;
/** A card that is chosen so often, and from which a side could be kept so seldom, was not really denied. */
const UNDENIED = { chosen: 0.25, bitten: 0.02 };
/** A worth of so many times the bar is no borderline case. */
const WELL_PAST = 1.5;
/** Where one side wins so often, it wins with or without any one card. */
const LOPSIDED = 0.85;
const FEWEST_DEALS = 30;
/** With fewer games of training, a card may seem vital only because no other plan has been found. */
export const FEWEST_TRAINED = 1000;
/** Taken so often in a game, a card is part of a plan. */
const IN_A_PLAN = 0.25;

/** The cards that this one is measured against. */
export function peersOf(study: CardStudy, dossier: Dossier): Dossier[] {
  const { cards } = study.panel.game.engine.info;
  return study.dossiers.filter(
    (other) =>
      other.face !== dossier.face &&
      other.way === dossier.way &&
      study.worths(other).some(({ count }) => count > 1) &&
      (!other.staple || (other.way === "dealt" && isRanked(cards[other.face]))) &&
      !other.foundation,
  );
}

/**
 * The worth past which a card is too strong: well beyond its peers' (Tukey's fences), and enough to matter. The busiest
 * cards that are chosen may raise it to `highest`.
 */
export function barFor(study: CardStudy, dossier: Dossier, peers: readonly Dossier[], highest = GRAVE): number {
  const { spread, game } = study.panel;
  const worthOf = (peer: Dossier) => study.worth(peer).value;
  const busy = peers.filter((peer) => !peer.shunned).map(worthOf);
  const middle = median(peers.map(worthOf)) || 0;
  const [low, high] = [quantile(busy, 0.25), quantile(busy, 0.75)];
  const fence = (reach: number) => high + reach * (high - low) || 0;
  const notable = NOTABLE * spread;
  const least =
    Math.max(0, middle) +
    (busy.length >= MANY_PEERS ? Math.min(notable, Math.max(notable / 2, fence(3) - middle)) : notable);
  if (dossier.way === "dealt") return Math.max(least, Math.min(GRAVE * spread, fence(2)));
  const { cards } = game.engine.info;
  const plenty = cards[dossier.face].copies / median(peers.map(({ face }) => cards[face].copies)) || 1;
  // One of a rare card is held against one of a common card, and not against all its copies.
  const usual = 2 * middle * (plenty < 1 ? Math.sqrt(plenty) : plenty);
  const ofBusiest = Math.min(
    highest * spread,
    mostToLose(study, dossier),
    Math.max(2 * (median(busy) || 0), fence(1.5)),
  );
  return Math.max(least, usual, ofBusiest);
}

/** A side that loses this much without a card has lost most of the wins that it had. */
function mostToLose(study: CardStudy, { way, denied }: Dossier): number {
  const had = overTrainings(denied?.arms.map(({ before }) => mean(before)) ?? []).value;
  return study.panel.outcome === "wins" && way !== "dealt" && had > 0 ? MOST_OF_WINS * had : Number.POSITIVE_INFINITY;
}

class Judge {
  private readonly spread: number;

  constructor(
    private readonly study: CardStudy,
    private readonly examined: Examined,
    /** Cards that are too strong. Beside them others go unused, or are used too late to matter. */
    private readonly masking: readonly string[] = [],
  ) {
    this.spread = study.panel.spread;
  }

  rule(dossier: Dossier, peers: readonly Dossier[], bar: number): Ruling {
    const { study, examined } = this;
    const { staple, foundation } = dossier;
    if (staple) return { verdict: "staple", reason: staple };
    if (dossier.way === "unseen") return open("No player was dealt it or had the chance to choose it.");
    if (dossier.way === "given") return open("Players come by it without choosing it, so no experiment can test it.");
    const [better] = betterBuys(study.panel.game.engine.info.cards, dossier.face).filter(
      (name) => !this.masking.includes(name),
    );
    if (better && dossier.shunned && examined.players.learned)
      return {
        verdict: "too weak",
        reason: `Good players leave it alone, and ${spaced(better)} is plainly a better buy.`,
      };
    const worths = study.worths(dossier);
    if (worths.reduce((sum, { count }) => sum + count, 0) < FEWEST_DEALS) return unsure("It came up in too few games.");
    if (dossier.way !== "dealt" && !examined.players.learned) return unsure("The bots play no better than at random.");
    const worth = study.bounds(dossier);
    if (foundation && worth.high > bar && worth.value > bar / 2)
      return { verdict: "staple", reason: `${this.worthText(dossier)} ${foundation}` };
    if (worth.value > bar)
      return peers.length > 0
        ? this.strong(dossier, worth, bar)
        : open(`${this.worthText(dossier)} There is no other card of its kind to hold it against.`);
    if (this.wasNotDenied(dossier)) return unsure("The rules leave a side no way to do without it.");
    const weak = dossier.way === "taken" ? this.weakToTake(dossier, peers, bar) : this.weakToHold(dossier, peers);
    if (weak) return weak;
    if (worth.high > bar) return open(`${this.worthText(dossier)} ${this.barText(bar)} ${this.doubt(worths)}`);
    if (worth.high > Math.max(mostToLose(study, dossier), NOTABLE * this.spread))
      return unsure(`${this.worthText(dossier)} Other cards are as hard to do without, so it cannot stand out.`);
    return this.fine(dossier, this.worthText(dossier));
  }

  /** That nothing was found counts only if the bots could have found it. */
  private fine({ way }: Dossier, reason: string): Ruling {
    const { strategies, players } = this.examined;
    const better = strategies.find(({ stronger }) => stronger);
    if (better)
      return unsure(`The bots found nothing wrong with it, but your strategy ${spaced(better.name)} beats them.`);
    if (!players.learned) return unsure("The bots play no better than at random.");
    if (way !== "dealt" && players.games < FEWEST_TRAINED)
      return unsure(`${reason} But the bots have had little training.`);
    if (players.rivals && players.outcome === "wins" && favourite(this.study.panel).wins > LOPSIDED)
      return unsure(`${reason} But one side wins nearly every game, which hides what a card does.`);
    return { verdict: "fine", reason };
  }

  private amount(estimate: Estimate): string {
    return this.study.panel.outcome === "wins"
      ? `${figure(estimate, "hundreds")} wins in 100`
      : `${figure(estimate)} in score`;
  }

  private worthText(dossier: Dossier): string {
    const worth = this.study.bounds(dossier);
    if (dossier.way === "dealt") {
      const size = worth.value < 0 ? opposite(worth) : worth;
      return `Drawing it in place of another card ${worth.value < 0 ? "costs" : "gains"} ${this.amount(size)}.`;
    }
    const side = this.study.panel.rivals ? "A side that" : "A table that";
    const adapted = dossier.adapted ? ", even after learning to do without" : "";
    return `${side} may not ${dossier.way === "taken" ? "take" : "play"} it gives up ${this.amount(worth)}${adapted}.`;
  }

  private barText(bar: number): string {
    const amount = this.study.panel.outcome === "wins" ? (100 * bar).toFixed(1) : Number(bar.toPrecision(3));
    return `Over ${amount} would be too strong.`;
  }

  private doubt(worths: readonly Mean[]): string {
    const bounds = worths.filter(({ count }) => count > 1).map((each) => interval(each));
    const apart = Math.max(...bounds.map(({ low }) => low)) > Math.min(...bounds.map(({ high }) => high));
    return apart ? "Bots that were trained apart disagree about it." : "More games would tell.";
  }

  /** A strategy that beats the bots, and does or does not take the card. */
  private counterexample({ face, way }: Dossier, takes: boolean): string | undefined {
    const { strategies } = this.examined;
    const found = strategies.find(
      ({ stronger, result }) => stronger && result.took[face] > IN_A_PLAN * result.games === takes,
    );
    return way === "taken" && found ? spaced(found.name) : undefined;
  }

  private strong(dossier: Dossier, worth: Estimate, bar: number): Ruling {
    const { study } = this;
    const [worths, text] = [study.worths(dossier), this.worthText(dossier)];
    const without = this.counterexample(dossier, false);
    if (without) return open(`${text} But your strategy ${without} beats the bots without it.`);
    if (dossier.way !== "dealt" && !dossier.adapted)
      return open(`${text} There was no time for it to learn to do without.`);
    const agreed =
      worths.every((each) => each.count < 2 || interval(each).low > bar) ||
      (worth.low > bar / 2 && worths.every((each) => each.count < 2 || each.value > WELL_PAST * bar));
    if (isDearest(study, dossier)) {
      const reason = `${text} It is the dearest card, so the game may be built to reach it. If so, mark it as a staple.`;
      return { ...open(reason), suspected: agreed || worth.low > bar };
    }
    if (dossier.way !== "dealt" && this.examined.players.games < FEWEST_TRAINED) {
      return { ...open(`${text} But the bots have had little training.`), suspected: agreed };
    }
    if (worth.low > bar) return { verdict: "too strong", reason: text };
    return { ...open(`${text} ${this.barText(bar)} ${this.doubt(worths)}`), suspected: agreed };
  }

  private wasNotDenied({ way, taken, denied }: Dossier): boolean {
    const bitten = overTrainings(denied?.arms.map((arm) => mean(arm.bitten)) ?? []).value;
    return way !== "dealt" && overTrainings(taken).value > UNDENIED.chosen && bitten < UNDENIED.bitten;
  }

  private masked(text: string): Ruling {
    return open(
      `${text} It may do better once ${together(this.masking)} ${this.masking.length > 1 ? "are" : "is"} mended.`,
    );
  }

  private weakToTake(dossier: Dossier, peers: readonly Dossier[], bar: number): Ruling | undefined {
    const { spread, study } = this;
    const { face, shunned, ignored, forced } = dossier;
    const worth = study.bounds(dossier);
    // In a wide supply, a card may be taken in few of its chances and still be missed.
    if (!shunned || (worth.low > 0 && worth.value > SLIGHT * spread)) return undefined;
    const seldom = `Good players take it in ${percent(overTrainings(dossier.taken).value)} of their chances.`;
    const user = this.counterexample(dossier, true);
    if (user) return open(`${seldom} But your strategy ${user} takes it, and beats them.`);
    if (!forced || forced.cost.count === 0) return open(`${seldom} It was not tried further.`);
    const cost = interval(forced.cost);
    if (cost.high < -SLIGHT * spread) {
      const gain = `${seldom} But being made to take it gains ${this.amount(opposite(cost))}, so they underrate it.`;
      return { ...unsure(gain), suspected: -cost.high > bar };
    }
    const made = `${seldom} Being made to take it costs ${this.amount(cost)}`;
    const { cards } = study.panel.game.engine.info;
    const { hasRules } = cards[face];
    const [early, late] = [forced.belowNothing, forced.belowNothingLate].map((each) => each && interval(each));
    // A card with rules that is just as good as nothing may be waiting for its partner.
    // A late gain counts if it is sure, or large beside the early harm. Even a blank card gains a little then, by
    // emptying a pile or swelling a deck, and enough games make that sure. So a card without rules must gain more.
    const large = Math.max(SLIGHT_HARM, (early?.value ?? 0) / 3);
    const least = hasRules ? SLIGHT_HARM / 2 : (2 * large) / 3;
    const paysLate = !late || late.value < -large || (late.high < 0 && late.value < -least);
    const worthless = early && early.low > (hasRules ? 0 : -SLIGHT_HARM) && !paysLate;
    if (forced.retried && interval(forced.harm).low > 0 && cost.value > 0 && (worthless || ignored)) {
      const reason = `${made}${worthless ? ", and is no better than taking nothing" : ""}.`;
      if (study.panel.roles.asking.includes(face))
        return open(`${reason} But using it takes choices that the bots may not have mastered.`);
      const isDear = (priceOf(cards[face]) ?? 0) > median(peers.map((peer) => priceOf(cards[peer.face]) ?? 0));
      if (this.masking.length > 0 && hasRules && !ignored && !isDear) return this.masked(reason);
      return { verdict: "too weak", reason };
    }
    if (cost.high < (NOTABLE * spread) / 2 && !ignored && !worthless)
      // One bot may prize a card that the others leave alone, and then it is not yet cleared of being too strong.
      return worth.high > bar ? undefined : this.fine(dossier, `${seldom} But being made to take it does little harm.`);
    if (this.masking.length > 0) return this.masked(`${made}.`);
    return open(`${made}. It may be outshone by another card, or need a plan that the bots did not find.`);
  }

  private weakToHold(dossier: Dossier, peers: readonly Dossier[]): Ruling | undefined {
    const { study, spread } = this;
    if (peers.length < 2 || !this.examined.players.learned) return undefined;
    const worth = study.bounds(dossier);
    const { hasRules } = study.panel.game.engine.info.cards[dossier.face];
    const added = (each: Dossier) => overTrainings(each.denied?.losses ?? []);
    const usual = median(peers.map((peer) => added(peer).value).filter(Number.isFinite));
    // A card that good players choose has a use, even if another would do nearly as well.
    const rateOf = ({ taken }: Dossier) => overTrainings(taken).value;
    const isSeldom = rateOf(dossier) < median(peers.map(rateOf).filter(Number.isFinite)) / 2;
    const isBlank =
      usual > SLIGHT * spread &&
      interval(added(dossier)).high < BLANK[isSeldom || !hasRules ? "seldomPlayed" : "oftenPlayed"] * usual;
    const blank = "A player who may not play it does about as well, so in the bots' hands it is as good as blank.";
    // A strong card ends games before a dear one is played, but only a bad card is left unplayed when it could be.
    const weak = (reason: string): Ruling =>
      this.masking.length > 0 && (hasRules || !dossier.ignored) ? this.masked(reason) : { verdict: "too weak", reason };
    if (dossier.way === "played") return isBlank ? weak(blank) : undefined;
    const worths = peers.map((peer) => study.worth(peer).value);
    // Worths are relative, so beside one strong card even a usual card's is below 0.
    const isBelow = worth.high < Math.min(0, median(worths));
    if (dossier.unplayable && isBelow)
      return weak(`${this.worthText(dossier)} Players hardly ever get a chance to play it.`);
    // Bots may not see what a card's rules are good for, so such a card must be among the worst.
    if (isBelow && isBlank && (!hasRules || worth.value < quantile(worths, 0.25) - (SLIGHT * spread) / 2))
      return weak(`${this.worthText(dossier)} ${blank}`);
    if (dossier.ignored && isBelow) return weak(`${this.worthText(dossier)} Good players hardly ever play it.`);
    const [low, high] = [quantile(worths, 0.25), quantile(worths, 0.75)];
    const floor = Math.min(median(worths) - 2 * SLIGHT * spread, low - 1.5 * (high - low));
    if (worth.high < floor)
      return { verdict: "too weak", reason: `${this.worthText(dossier)} That is far below the other cards.` };
    if (!dossier.denied && isBelow && worth.value <= low && dossier.taken.some(({ count }) => count > 0)) {
      return open(`${this.worthText(dossier)} Whether it is too weak was not tried.`);
    }
    return worth.value < floor ? open(`${this.worthText(dossier)} ${this.doubt(study.worths(dossier))}`) : undefined;
  }
}

function opposite({ value, low, high }: Estimate): Estimate {
  return { value: -value, low: -high, high: -low };
}

function open(reason: string): Ruling {
  return { verdict: "cannot tell yet", reason };
}

function unsure(reason: string): Ruling {
  return { ...open(reason), mayBeStrong: true };
}

/**
 * A card's verdict in a game from which the `strong` cards were left out, as one on the whole game. Some card is always
 * the best of the rest, so it takes more to be too strong there.
 */
export function carriedOver({ verdict, reason, worth, bar = 0 }: CardVerdict, strong: readonly string[]): Ruling {
  const text = `With ${together(strong)} left out of the game: ${reason}`;
  return verdict === "too strong" && worth.low < WELL_PAST * bar
    ? { ...open(text), suspected: true }
    : { verdict, reason: text, suspected: undefined };
}

/** The most valuable first, and last those that have no worth. */
export function byWorth(a: CardVerdict, b: CardVerdict): number {
  const rank = ({ worth }: CardVerdict) => (Number.isNaN(worth.value) ? -Number.MAX_VALUE : worth.value);
  return rank(b) - rank(a);
}

export function judgeCards(study: CardStudy, examined: Examined): CardVerdict[] {
  const { cards } = study.panel.game.engine.info;
  const cases = study.dossiers.map((dossier) => {
    const peers = dossier.staple || !isMeasured(dossier) ? undefined : peersOf(study, dossier);
    return { dossier, peers: peers ?? [], bar: peers && barFor(study, dossier, peers) };
  });
  const rulings = (judge: Judge) => cases.map(({ dossier, peers, bar = 0 }) => judge.rule(dossier, peers, bar));
  const masking = rulings(new Judge(study, examined)).flatMap(({ verdict, suspected }, face) =>
    verdict === "too strong" || suspected ? cards[face].name : [],
  );
  return rulings(new Judge(study, examined, masking))
    .map((ruling, face): CardVerdict => {
      const { dossier, bar } = cases[face];
      const [cost, worth] = [priceOf(cards[face]), study.bounds(dossier)];
      return {
        name: cards[face].name,
        ...ruling,
        ...(ruling.verdict === "cannot tell yet" && bar !== undefined && !(worth.high <= bar) && { mayBeStrong: true }),
        worth,
        taken: shareOverTrainings(dossier.taken),
        ...(bar !== undefined && { bar }),
        ...(dossier.forced && dossier.forced.cost.count > 0 && { forced: interval(dossier.forced.cost) }),
        way: dossier.way,
        ...(cost !== undefined && { cost }),
      };
    })
    .sort(byWorth);
}
