/** One game under study: its bots, and all that has been found out so far. It can be read at any moment. */

import type { Policy } from "../../bots/learn/policy.js";
import type { Game } from "../../core/match-types.js";
import { judgeFairness } from "../report/fairness.js";
import { isTelling, type Run } from "../report/run.js";
import type { Fairness } from "../report/types.js";
import { interval, mean } from "../statistics.js";
import { cardNames } from "./decks.js";
import { CardStudy, isMeasured } from "./experiments.js";
import type { Lab } from "./lab.js";
import { type Examined, examinePanel, playAmongThemselves, runOf, seatPanel, settleSeats, trainAll } from "./panel.js";
import type { Roles } from "./roles.js";
import { isRanked } from "./staples.js";
import type { CardVerdict } from "./types.js";
import { type Build, withoutCards } from "./variants.js";
import { carriedOver, FEWEST_TRAINED, judgeCards } from "./verdicts.js";

const SECOND_TRAINING = 0.3;
const FIRST_LOOK = 0.25;

export class Inquiry {
  study?: CardStudy;
  examined?: Examined;
  /** The bots' games among themselves. */
  run?: Run;
  /** The same game without the cards that are too strong, in which the others can show what they do. */
  private rest?: Inquiry;
  private roles?: Roles;

  /** `staples` are the names of the cards that the designer has marked. */
  constructor(
    readonly game: Game,
    readonly staples: readonly string[] = [],
    /** The names of the strong cards that `game` is without. */
    readonly leftOut: readonly string[] = [],
  ) {}

  /** Whether it has cards of the designer's own, and enough of its games end for them to be judged. */
  get hasCardsToJudge(): boolean {
    const { cards, labels } = this.game.engine.info;
    return labels !== undefined && !cards.every(isRanked) && (!this.run || isTelling(this.run));
  }

  /** Trains bots from nothing or from `froms`, and sees how well they play. */
  async train(lab: Lab, froms: readonly (Policy | undefined)[]): Promise<CardStudy> {
    this.roles ??= await lab.run("roles", this.game, undefined);
    const courses = froms.map((from) => ({ game: this.game, from }));
    return this.seat(lab, await trainAll(lab.part(0.88, "training bots"), courses));
  }

  /** Takes bots that are trained already, and sees how well they play. */
  async seat(lab: Lab, policies: readonly Policy[]): Promise<CardStudy> {
    const { game } = this;
    this.roles ??= await lab.run("roles", game, undefined);
    const panel = await seatPanel(lab.part(0.5, "testing the bots"), game, this.roles, policies);
    this.run = panel.run;
    this.examined = await examinePanel(lab, panel);
    const marked = game.engine.info.cards.flatMap(({ name }, face) => (this.staples.includes(name) ? face : []));
    this.study = new CardStudy(panel, marked);
    return this.study;
  }

  /** Trains new bots with this share of the lab, and goes on with some of the rest if they have plainly more to learn. */
  async trainWell(lab: Lab, share: number, trainings: number): Promise<CardStudy> {
    const study = await this.train(lab.part(share), afresh(trainings));
    const { learned, games = 0, others = [] } = this.examined?.players ?? {};
    const isReady = learned && games >= FEWEST_TRAINED && others.every(({ verdict }) => verdict !== "stronger");
    return isReady ? study : this.train(lab.part(SECOND_TRAINING), study.panel.policies);
  }

  /** The cards, and then the seats if they are still in doubt. */
  async experiment(lab: Lab, quick = false): Promise<void> {
    const { study, run } = this;
    if (!study || !run || !isTelling(run)) return;
    await this.beforeSeats(lab, study, async (part) => {
      if (this.hasCardsToJudge) await study.run(part, quick);
      else if (!quick && this.game.engine.info.labels) await study.count(part.part(0.05));
    });
  }

  private async beforeSeats(lab: Lab, { panel }: CardStudy, work: (part: Lab) => Promise<void>): Promise<void> {
    const inDoubt = this.fairness()?.verdict === "unknown";
    await work(lab.part(!inDoubt ? 1 : this.hasCardsToJudge ? 0.85 : 0.5));
    if (inDoubt)
      this.run = await settleSeats(lab.part(1, "playing for the seats"), { ...panel, run: this.run ?? panel.run });
  }

  /** Looks for strong cards first. If there are any, the other cards are tried in a game without them. */
  async examine(lab: Lab, build: Build): Promise<void> {
    const { study } = this;
    if (!study || !this.hasCardsToJudge) return this.experiment(lab);
    await this.experiment(lab.part(FIRST_LOOK), true);
    const rest = await this.without(lab.part(0.01), build, this.strongCards());
    if (!rest) return this.experiment(lab);
    await rest.train(lab.part(study.dossiers.some(({ way }) => way === "taken") ? 0.5 : 0.35), study.panel.policies);
    this.rest = rest;
    await this.beforeSeats(lab, study, async (part) => rest.study?.run(part));
  }

  /** Of those that are chosen, only the strongest, since another may be vital only as its partner. */
  strongCards(): string[] {
    const strong = this.cards().filter(({ verdict }) => verdict === "too strong");
    const top = strong.find(({ way }) => way !== "dealt");
    return strong.filter((card) => card.way === "dealt" || card === top).map(({ name }) => name);
  }

  /** Undefined if there are none to leave out, or the game does not work without them. */
  async without(lab: Lab, build: Build, names: readonly string[], from = this.game): Promise<Inquiry | undefined> {
    const game = names.length > 0 ? await withoutCards(build, from, names) : undefined;
    if (!game || !this.study) return undefined;
    const run = runOf(game, await playAmongThemselves(lab, game, this.study.panel.policies));
    return isTelling(run) && run.tally.failed === 0 ? new Inquiry(game, this.staples, names) : undefined;
  }

  fairness(): Fairness | undefined {
    const { run, study, game } = this;
    return run && study?.panel.rivals && isTelling(run) ? judgeFairness(game.engine.info, run) : undefined;
  }

  cards(): CardVerdict[] {
    if (!this.study || !this.examined) return [];
    const rest = this.rest?.examined?.players.learned ? this.rest.cards() : [];
    const judged = judgeCards(this.study, this.examined).map((card) => {
      if (this.leftOut.length > 0) return isMeasured(card) ? { ...card, ...carriedOver(card, this.leftOut) } : card;
      const other = rest.find(({ name }) => name === card.name);
      if (!other || !isMeasured(other) || card.verdict === "staple" || card.suspected) return card;
      if (card.verdict === "too strong" && other.suspected) return card;
      // Whether it would be too strong in another game need not be settled.
      if (card.verdict !== "cannot tell yet" && other.mayBeStrong && !other.suspected) return card;
      const { verdict, reason, suspected, mayBeStrong } = other;
      return { ...card, verdict, reason, suspected, mayBeStrong };
    });
    const absent = cardNames(this.game.engine.info).filter((name) => judged.every((card) => card.name !== name));
    const untried = {
      verdict: "cannot tell yet",
      reason: "It is in no deck that was played.",
      worth: interval(mean()),
      taken: interval(mean()),
      way: "unseen",
    } as const;
    const unchosen = this.study.unchosenTokens();
    return [...judged, ...(judged.length > 0 ? absent : []).map((name) => ({ name, ...untried }))].filter(
      ({ name }) => !unchosen.includes(name),
    );
  }
}

/** For `Inquiry.train`: so many bots, each from nothing. */
export function afresh(trainings: number): undefined[] {
  return Array(trainings).fill(undefined);
}
