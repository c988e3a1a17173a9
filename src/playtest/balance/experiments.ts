/** Finds out what each card is worth. Games are spent where the answer is still in doubt. */
import type { Policy } from "../../bots/learn/policy.js";
import {
  type Estimate,
  interval,
  type Mean,
  mean,
  median,
  overTrainings,
  type SharedLuck,
  sharedLuck,
  shareOverTrainings,
} from "../statistics.js";
import { addSums, NO_SUMS, type Sums } from "../sums.js";
import { type Figure, mergeTally, sumsOf, type Tally } from "../tally.js";
import { tokenFaces } from "./arrivals.js";
import { type Forced, force } from "./forcing.js";
import type { Lab } from "./lab.js";
import { lossOf, type Panel, tryArms } from "./panel.js";
import type { Restraint } from "./restraint.js";
import { foundationReason, priceOf, stapleReason } from "./staples.js";
import { type ArmResult, mergeTrials } from "./trial.js";
import type { Way } from "./types.js";

/** What a side loses by a restraint, in each training. */
export interface Denied {
  readonly losses: readonly Mean[];
  readonly arms: readonly ArmResult[];
}

/** All that is known of one card so far. */
export interface Dossier {
  readonly face: number;
  readonly way: Way;
  /** In each training: how often it is taken or played when it can be, and what drawing it gains. */
  readonly taken: readonly Mean[];
  readonly draws: readonly Mean[];
  /** Good players seldom take it. */
  readonly shunned: boolean;
  /** They take or play it far less often than its like. In a supply that is always there, no card is. */
  ignored?: boolean;
  /** It is dealt, and a chance to play it comes far less often than for its like. */
  unplayable?: boolean;
  /** Why it is a staple whatever it is worth, and why a great worth would be no fault in it. */
  staple?: string;
  foundation?: string;
  /** Before the side has adapted. */
  denied?: Denied;
  adapted?: Denied & { readonly policies: readonly Policy[] };
  forced?: Forced;
}

/** In spreads: a card that is worth less than this is no concern. A fifth is ten wins in a hundred between two players. */
export const NOTABLE = 0.2;
/** Taken in fewer of its chances than this, or than this part of the usual rate, a card is shunned. */
const SHUNNED = { rate: 0.06, ofUsual: 0.15 };
/** Where a side draws its every card anyway, a draw changes only when the card comes. */
const ALWAYS_DRAWN = 0.85;
const MOST_ADAPTED = { quick: 2, thorough: 6, again: 3 };
const NEARLY = 0.8;
const SETTLING_ROUNDS = 2;
/** A card that is on offer in fewer of the games than this is often absent. */
const OFTEN_ABSENT = 0.6;
const MOST_FORCED = 24;
const IGNORED = { leastUsual: 0.12, part: 0.1, atMost: 0.25 };
/** So many dealt cards of middling worth show what playing a card usually adds. */
const USUAL_DENIED = 5;

export class CardStudy {
  dossiers: Dossier[] = [];
  /** By training. */
  private census: Tally[] = [];
  /** By training: the side that has trained on with no restraint. */
  private controls: readonly Policy[];
  private luck: Partial<Record<Way, SharedLuck>> = {};

  /** `marked` are the faces that the designer calls staples. */
  constructor(
    readonly panel: Panel,
    readonly marked: readonly number[] = [],
  ) {
    this.controls = panel.policies;
  }

  /** Those that were watched. */
  get games(): number {
    return this.census.reduce((sum, { games }) => sum + games, 0);
  }

  private byTraining(figure: Figure, face: number): Mean[] {
    return this.census.map((tally) => mean(sumsOf(tally, figure, face)));
  }

  pooled(figure: Figure, face: number): Sums {
    return this.census.map((tally) => sumsOf(tally, figure, face) ?? NO_SUMS).reduce(addSums, NO_SUMS);
  }

  /** The names of tokens that no player has had the chance to take or play. They are not cards to be balanced. */
  unchosenTokens(): string[] {
    const { info } = this.panel.game.engine;
    return tokenFaces(info)
      .filter((face) => this.pooled("take", face).deals + this.pooled("play", face).deals === 0)
      .map((face) => info.cards[face].name);
  }

  /** In each training. For a card that is not dealt, it is an upper bound until the side has adapted. */
  worths({ way, draws, denied, adapted }: Dossier): readonly Mean[] {
    if (way === "dealt") return draws;
    if (!denied || !adapted) return denied?.losses ?? [];
    // A side can always go on as it did before it adapted.
    return overTrainings(adapted.losses).value < overTrainings(denied.losses).value ? adapted.losses : denied.losses;
  }

  worth(dossier: Dossier): Mean {
    return overTrainings(this.worths(dossier), dossier.adapted ? undefined : this.luck[dossier.way]);
  }

  /** Games after adapting are few and unlike, so what was lost before adapting is often the closer upper bound. */
  bounds(dossier: Dossier): Estimate {
    const worth = interval(this.worth(dossier));
    const { denied, adapted, way } = dossier;
    if (!denied || !adapted) return worth;
    const { high } = interval(overTrainings(denied.losses, this.luck[way]));
    return high < worth.high ? { ...worth, high } : worth;
  }

  /** Everything. A `quick` study looks only for cards that are too strong. */
  async run(lab: Lab, quick = false): Promise<void> {
    await this.count(lab.part(0.06, "watching good players"));
    const having = (...ways: Way[]) => this.dossiers.filter(({ way, staple }) => ways.includes(way) && !staple);
    if (having("dealt").length > 0)
      await this.count(lab.part(having("taken", "played").length > 0 ? 0.25 : quick ? 1 : 0.65));
    const suspects = having("taken", "played").filter(({ foundation }) => !foundation);
    const chosen = this.dossiers.filter(({ way }) => way === "taken" || way === "played");
    const denied = [...chosen, ...(quick ? [] : this.maybeBlank(having("dealt")))];
    await this.deny(lab.part(suspects.length > 0 ? (quick ? 0.3 : 0.15) : 1, "denying cards"), denied);
    const dear = (most: number) =>
      suspects
        .filter((dossier) => this.isDear(dossier))
        .sort((a, b) => this.worth(b).value - this.worth(a).value)
        .slice(0, most);
    const forced = quick ? [] : this.mostShunned(having("taken"));
    const closer = (share: number) =>
      this.deny(
        lab.part(share, "denying cards"),
        suspects.filter(({ adapted }) => !adapted),
      );
    if (dear(1).length === 0) await closer(forced.length > 0 ? 0.25 : 0.6);
    if (!quick) {
      await this.adapt(lab.part(forced.length > 0 ? 0.3 : 0.55, "adapting to denials"), dear(MOST_ADAPTED.thorough));
      await force(lab.part(dear(1).length > 0 ? 0.65 : 0.9, "forcing cards on players"), this.panel, forced);
    }
    if (dear(1).length === 0) return quick ? closer(1) : this.settle(lab, suspects);
    // If none can be shown to be too strong, plain denial is the quicker way to show that it is not.
    if (!quick && !dear(MOST_ADAPTED.thorough).some((dossier) => this.mayProveStrong(dossier)))
      return this.settle(lab, suspects);
    await this.adapt(lab.part(1, "adapting to denials"), dear(MOST_ADAPTED[quick ? "quick" : "again"]));
  }

  /** Plain denial in rounds, each for the cards that may still be worth too much, or for all once none may. */
  private async settle(lab: Lab, suspects: readonly Dossier[]): Promise<void> {
    for (let rounds = SETTLING_ROUNDS; rounds > 0; rounds--) {
      const open = suspects.filter((dossier) => !(this.bounds(dossier).high < NEARLY * NOTABLE * this.panel.spread));
      await this.deny(lab.part(1 / rounds, "denying cards"), open.length > 0 ? open : suspects);
    }
  }

  /** Of the dealt cards that can be played: the worst, and a few usual ones to hold them against. */
  private maybeBlank(dealt: readonly Dossier[]): Dossier[] {
    const playable = dealt
      .filter(({ face }) => this.pooled("play", face).deals > 0)
      .sort((a, b) => this.worth(a).value - this.worth(b).value);
    return playable
      .slice(0, Math.ceil((playable.length + USUAL_DENIED) / 2))
      .filter((_, at, { length }) => at < playable.length / 3 || at >= length - USUAL_DENIED);
  }

  /** Of cards that are all but never taken, those without rules come first and then the dearest. */
  private mostShunned(taken: readonly Dossier[]): Dossier[] {
    const { cards } = this.panel.game.engine.info;
    const rate = (dossier: Dossier) => Math.round(100 * overTrainings(dossier.taken).value);
    const rules = ({ face }: Dossier) => Number(cards[face].hasRules ?? false);
    const price = ({ face }: Dossier) => priceOf(cards[face]) ?? 0;
    return taken
      .filter(({ shunned }) => shunned)
      .sort((a, b) => rate(a) - rate(b) || rules(a) - rules(b) || price(b) - price(a))
      .slice(0, MOST_FORCED);
  }

  /** One card's worth alone, and in a game of dealt cards the others' too. */
  async runFor(lab: Lab, face: number): Promise<void> {
    await this.count(lab.part(0.1));
    const dossier = this.dossiers[face];
    if (dossier.way === "dealt") return this.count(lab);
    if (!isMeasured(dossier)) return;
    await this.deny(lab.part(0.2), [dossier]);
    await (this.isDear(dossier) ? this.adapt(lab, [dossier]) : this.deny(lab, [dossier]));
  }

  async count(lab: Lab): Promise<void> {
    const { game, policies, roles, outcome, rivals } = this.panel;
    const tallies = await lab.spread(
      policies,
      (policy, share) => lab.run("census", game, { policy, roles, outcome, rivals, ...share }),
      mergeTally,
    );
    this.census = tallies.map((tally, at) => (this.census[at] ? mergeTally(tally, this.census[at]) : tally));
    const faces = game.engine.info.cards.map((_, face) => face);
    const seen = (figure: Figure, face: number) => this.pooled(figure, face).x > 0n;
    const isTaken = (face: number) => seen("take", face) && !roles.mostlyDealt.includes(face);
    const isGiven = (face: number) => roles.handedOut.includes(face) || roles.gathered.includes(face);
    const drawn = faces.filter((face) => seen("draw", face) && !isTaken(face) && !isGiven(face));
    const cycles = median(drawn.map((face) => mean(this.pooled("drawn", face)).value)) > ALWAYS_DRAWN;
    const usual = median(faces.filter(isTaken).map((face) => mean(this.pooled("take", face)).value)) || 0;
    const wayOf = (face: number): Way => {
      if (isTaken(face)) return "taken";
      if (isGiven(face)) return "given";
      if (seen("play", face) && (cycles || !seen("draw", face))) return "played";
      return seen("draw", face) ? "dealt" : "unseen";
    };
    this.dossiers = faces.map((face) => {
      const way = wayOf(face);
      const taken = this.byTraining(way === "taken" ? "take" : "play", face);
      const shunned = way === "taken" && overTrainings(taken).value < Math.max(SHUNNED.rate, SHUNNED.ofUsual * usual);
      const known = this.dossiers[face]?.way === way && this.dossiers[face];
      return { ...known, face, way, taken, shunned, draws: this.byTraining("draw", face) };
    });
    for (const dossier of this.dossiers) {
      dossier.staple = stapleReason(this, dossier);
      dossier.foundation = foundationReason(this, dossier);
    }
    for (const way of ["taken", "dealt", "played"]) markIgnored(this.dossiers.filter((dossier) => dossier.way === way));
    this.markUnplayable(this.dossiers.filter(({ way }) => way === "dealt"));
    this.shareLuck();
  }

  private markUnplayable(dealt: readonly Dossier[]): void {
    const chances = dealt.map(({ face }) => this.pooled("play", face).deals / this.pooled("draw", face).deals);
    const usual = median(chances);
    for (const [at, dossier] of dealt.entries()) dossier.unplayable = chances[at] < IGNORED.part * usual;
  }

  private shareLuck(): void {
    for (const way of ["taken", "dealt", "played"] as const) {
      const family = this.dossiers.filter((dossier) => dossier.way === way && !dossier.shunned);
      this.luck[way] = sharedLuck(
        family.map(({ draws, denied }) => (way === "dealt" ? draws : (denied?.losses ?? []))),
      );
    }
  }

  async deny(lab: Lab, dossiers: readonly Dossier[]): Promise<void> {
    if (dossiers.length === 0) return;
    const { policies } = this.panel;
    const results = await tryArms(lab, this.panel, policies, (policy) =>
      dossiers.map((dossier) => ({ policy, restraint: denialOf(dossier) })),
    );
    for (const [at, dossier] of dossiers.entries())
      dossier.denied = this.deniedBy(dossier.denied ? mergeTrials(dossier.denied.arms, results[at]) : results[at]);
    this.shareLuck();
  }

  private isDear(dossier: Dossier): boolean {
    const notable = NOTABLE * this.panel.spread;
    return this.worth(dossier).value > notable / 2 || this.worths(dossier).some(({ value }) => value > notable);
  }

  private mayProveStrong(dossier: Dossier): boolean {
    const notable = NOTABLE * this.panel.spread;
    const { value, low } = this.bounds(dossier);
    return value > NEARLY * notable || low > notable / 2;
  }

  private deniedBy(arms: readonly ArmResult[]): Denied {
    return { losses: arms.map((arm) => lossOf(this.panel, arm)), arms };
  }

  /** Each denied side trains on, and is then held against one that has trained on as long with nothing denied. */
  private async adapt(lab: Lab, dossiers: readonly Dossier[]): Promise<void> {
    if (dossiers.length === 0) return;
    const { game, policies, roles, rivals } = this.panel;
    const limit = lab.part(0.65).limit(policies.length * (dossiers.length + 1));
    const trainOn = (froms: readonly Policy[], restraint?: Restraint) =>
      Promise.all(
        froms.map((from, at) =>
          lab.run("adapt", game, { from, field: policies[at], roles, rivals, restraint, limit, seed: lab.seed() }),
        ),
      );
    const [controls, ...adapted] = await Promise.all([
      trainOn(this.controls),
      ...dossiers.map((dossier) => trainOn(dossier.adapted?.policies ?? this.controls, denialOf(dossier))),
    ]);
    const results = await tryArms(lab, this.panel, controls, (control, training) =>
      dossiers.map((dossier, at) => ({
        policy: adapted[at][training],
        restraint: denialOf(dossier),
        ...(isOftenAbsent(dossier) && { untilOffered: control }),
      })),
    );
    this.controls = controls;
    for (const [at, dossier] of dossiers.entries())
      dossier.adapted = { ...this.deniedBy(results[at]), policies: adapted[at] };
  }
}

/** Games without such a card would add only noise, so a side changes its ways only once the card has turned up. */
function isOftenAbsent({ denied }: Dossier): boolean {
  const deals = (figure: "before" | "level") => (denied?.arms ?? []).reduce((sum, arm) => sum + arm[figure].deals, 0);
  return deals("before") < OFTEN_ABSENT * deals("level");
}

function markIgnored(alike: readonly Dossier[]): void {
  // Bots that each settle on another of several like cards leave most of them alone, though together they take them all.
  const byTraining = (alike[0]?.taken ?? []).map((_, at) =>
    median(alike.map(({ taken }) => taken[at].value).filter(Number.isFinite)),
  );
  const usual = median(byTraining.filter(Number.isFinite));
  for (const dossier of alike) {
    const { value, high } = shareOverTrainings(dossier.taken);
    dossier.ignored = usual > IGNORED.leastUsual && value < IGNORED.part * usual && high < IGNORED.atMost * usual;
  }
}

/** Whether some experiment gives the card a worth. */
export function isMeasured({ way }: { readonly way: Way }): boolean {
  return way !== "unseen" && way !== "given";
}

export function denialOf({ face, way }: Dossier): Restraint {
  return { face, act: way === "taken" ? "take" : "play", how: "deny" };
}
