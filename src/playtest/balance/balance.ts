/** Runs the experiments of `balance` on any executor. */
import { refuseSecretRules } from "../../bots/learn/training.js";
import { userError } from "../../core/diagnostic.js";
import type { Game } from "../../core/match-types.js";
import { settleSeed } from "../../core/seed.js";
import { pickName } from "../../core/suggest.js";
import { spaced } from "../../core/text.js";
import { loopFinding } from "../loops.js";
import type { Progress } from "../playtest.js";
import { MOST_FINDINGS } from "../render/outline.js";
import { judgeFairness } from "../report/fairness.js";
import type { Run } from "../report/run.js";
import type { Finding } from "../report/types.js";
import type { Executor } from "../schedule.js";
import { type Decks, decksOf, hasMatrix } from "../seat-settings.js";
import { cardNames, compareDecks, type Pairing } from "./decks.js";
import { balanceFindings, withExamples } from "./findings.js";
import { afresh, Inquiry } from "./inquiry.js";
import { Lab, unlessInterrupted } from "./lab.js";
import { gatherVerdicts, meetingsFor } from "./meetings.js";
import { favourite } from "./panel.js";
import { comparePlans } from "./plans.js";
import { findDial, Sweep, withCard } from "./price.js";
import { type Mending, mend } from "./tune.js";
import { BALANCE_FORMAT, type Balance, type CardVerdict, type Matrix, type Plans, USUAL_SECONDS } from "./types.js";
import { type Build, variant } from "./variants.js";

export interface BalancePlan {
  /** Compiles the game with other settings. */
  readonly build: Build;
  readonly seconds?: number;
  /** In place of `seconds`: the moves to spend, with which a seed gives the same figures on any machine. */
  readonly moves?: number;
  readonly seed?: number;
  /** "Wyrm" or "Wyrm.power". */
  readonly price?: string;
  readonly tune?: boolean;
  readonly staples?: readonly string[];
  /** Stops the experiments, and what is known by then is reported. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** The more bots, the surer the intervals, and the less each has learned. */
const TRAININGS = { fewest: 4, most: 8, forPrice: 2 };
const VALUES_PRICED = 8;
const UNEVEN = 0.7;

/** What has been found so far. */
class Session {
  private readonly inquiry: Inquiry;
  /** Of decks that play themselves. */
  private readonly others: Inquiry[] = [];
  /** Of other meetings of decks, in which cards that looked weak get another chance. */
  private readonly appeals: Inquiry[] = [];
  /** The games of all the meetings, if the decks that have a seat differ. */
  private meetings?: Run;
  private plans?: Plans;
  private decks?: Matrix;
  private sweep?: Sweep;
  private mending?: Mending;
  private after?: Inquiry;
  private loops: Finding[] = [];

  constructor(
    private readonly game: Game,
    private readonly plan: BalancePlan,
  ) {
    const names = cardNames(game.engine.info);
    this.inquiry = new Inquiry(
      game,
      plan.staples?.map((typed) => pickName(typed, names, "The game has no card")),
    );
  }

  async survey(lab: Lab): Promise<void> {
    const { game, inquiry } = this;
    const decks = hasMatrix(game.engine.info) ? decksOf(game.engine.info) : undefined;
    const study = await inquiry.trainWell(lab, decks ? 0.2 : 0.33, this.trainings(lab));
    const { examined } = inquiry;
    this.loops = (await lab.run("loops", game, { seed: lab.seed(), policy: study.panel.policies[0] })).map(loopFinding);
    await inquiry.examine(lab.part(decks ? 0.44 : 0.95), this.plan.build);
    if (examined && inquiry.fairness())
      this.plans = await comparePlans(lab.part(decks ? 0.04 : 1, "playing plans against each other"), study, examined);
    if (!decks || !inquiry.fairness()) return;
    // A deck that wins nearly always does so whatever it draws, so its cards show only against itself.
    const { side, wins } = favourite(study.panel);
    const mirrored = decks.names.filter(
      (name) =>
        !decks.seated.includes(name) ||
        (name === decks.seated[side] && name !== decks.seated[1 - side] && wins > UNEVEN),
    );
    const { matrix, pairings, run } = await compareDecks(
      lab.part(mirrored.length > 0 ? 0.45 : 0.8, "playing decks against each other"),
      study.panel,
      decks,
      this.plan.build,
    );
    this.decks = matrix;
    if (new Set(decks.seated).size > 1) this.meetings = run;
    await this.studyMirrors(lab.part(0.8), decks, mirrored, pairings);
    await this.hearAppeals(lab.part(1, "trying weak cards against other decks"), pairings);
  }

  async price(lab: Lab, typed: string): Promise<void> {
    const { game, inquiry } = this;
    const dial = findDial(game.engine.info, typed);
    const study = await inquiry.trainWell(
      lab,
      0.2,
      Math.min(TRAININGS.most, Math.max(TRAININGS.forPrice, lab.threads)),
    );
    await inquiry.experiment(lab.part(0.13), true);
    if (study.dossiers.length === 0) return;
    const { way } = study.dossiers[game.engine.info.cards.findIndex(({ name }) => name === dial.card)];
    if (way === "unseen" && decksOf(game.engine.info)) {
      throw userError("unseen-card", `${spaced(dial.card)} never came into play.`, "Give a seat a deck that has it.");
    }
    if (way === "given") {
      const message = `No player is dealt ${spaced(dial.card)} or chooses it, so its worth cannot be measured.`;
      throw userError("unseen-card", message, "Price a card that gives it, or try values with compare.");
    }
    // Chance deals a card to any player, but only one who can play says what it is worth to choose.
    if (way !== "dealt" && !inquiry.examined?.players.learned) return;
    this.sweep = new Sweep(study, dial);
    await this.sweep.run(lab, this.plan.build, VALUES_PRICED);
  }

  async tune(lab: Lab): Promise<void> {
    const { inquiry, plan } = this;
    await inquiry.trainWell(lab, 0.22, this.trainings(lab));
    await inquiry.experiment(lab.part(0.17));
    // With nothing to mend yet, the time is better spent on making sure.
    if (inquiry.study && !inquiry.cards().some(({ verdict, suspected }) => verdict === "too strong" || suspected)) {
      await inquiry.train(lab.part(0.2), inquiry.study.panel.policies);
      await inquiry.experiment(lab.part(0.2));
    }
    const mending: Mending = { changes: [], left: [] };
    this.mending = mending;
    await mend(lab.part(0.58), inquiry, mending, plan.build);
    if (mending.changes.length === 0) return;
    this.after = new Inquiry(await variant(plan.build, this.game, mending.changes), inquiry.staples);
    await this.after.train(lab.part(0.65), afresh(this.trainings(lab)));
    await this.after.experiment(lab);
  }

  async report(lab: Lab): Promise<Omit<Balance, "format" | "game" | "title" | "options" | "seed" | "seconds">> {
    const { inquiry, meetings, plans, decks, sweep, mending, after } = this;
    const { info } = this.game.engine;
    const summary = (of: Inquiry) => ({ players: of.examined?.players, fairness: of.fairness(), cards: of.cards() });
    const figures = {
      ...summary(inquiry),
      ...(meetings && { fairness: judgeFairness(info, meetings, decksOf(info)?.options) }),
      cards: this.cards(),
      plans,
      decks,
      price: sweep?.result(),
      tuning: mending && { ...mending, after: after?.study && summary(after) },
    };
    const found = balanceFindings(this.game, figures, {
      run: inquiry.run,
      loops: this.loops,
      overMeetings: !!meetings,
    });
    const findings = (await unlessInterrupted(withExamples(lab, [inquiry, ...this.others], found))) ?? found;
    return { findings: findings.slice(0, MOST_FINDINGS), otherFindings: findings.slice(MOST_FINDINGS), ...figures };
  }

  private cards(): CardVerdict[] {
    return gatherVerdicts([this.inquiry, ...this.others], this.appeals);
  }

  /** A card may be of no use against one deck, and be just the thing against another. */
  private async hearAppeals(lab: Lab, pairings: readonly Pairing[]): Promise<void> {
    const weak = this.cards().filter(({ verdict, way }) => verdict === "too weak" && way === "dealt");
    const heard = meetingsFor(weak, pairings);
    for (const [at, { game, policies }] of heard.entries()) {
      const part = lab.part(1 / (heard.length - at));
      const inquiry = new Inquiry(game, this.inquiry.staples);
      await (await inquiry.seat(part.part(0.15), policies)).count(part);
      this.appeals.push(inquiry);
    }
    if (heard.length > 0) return;
    const unsettled = [this.inquiry, ...this.others].filter((each) =>
      each.cards().some(({ way, mayBeStrong }) => way === "dealt" && mayBeStrong),
    );
    for (const [at, { study }] of unsettled.entries())
      await study?.count(lab.part(1 / (unsettled.length - at), "watching good players"));
  }

  private trainings(lab: Lab): number {
    return Math.min(TRAININGS.most, Math.max(TRAININGS.fewest, lab.threads));
  }

  /** Each deck plays itself, with bots that have held it in some meeting. */
  private async studyMirrors(
    lab: Lab,
    { options }: Decks,
    names: readonly string[],
    pairings: readonly Pairing[],
  ): Promise<void> {
    const { inquiry: whole, plan } = this;
    for (const [at, to] of names.entries()) {
      const part = lab.part(1 / (names.length - at));
      const game = await variant(
        plan.build,
        this.game,
        options.map((name) => ({ name, to })),
      );
      const strong = whole.strongCards().filter((name) => game.engine.info.cards.some((card) => card.name === name));
      const inquiry =
        (await whole.without(part.part(0.02), plan.build, strong, game)) ?? new Inquiry(game, whole.staples);
      this.others.push(inquiry);
      const meetings = pairings.filter(({ decks }) => decks.includes(to)).slice(0, 2);
      await inquiry.train(
        part.part(0.35),
        meetings.flatMap(({ policies }) => policies),
      );
      if (inquiry.hasCardsToJudge) await inquiry.study?.run(part);
    }
  }
}

export async function runBalance(given: Game, executor: Executor, plan: BalancePlan): Promise<Balance> {
  const { seconds = USUAL_SECONDS, moves, signal, onProgress } = plan;
  refuseSecretRules(given.engine);
  const game = plan.price === undefined ? given : await withCard(given, plan.price, plan.build);
  const seed = settleSeed(plan.seed);
  const session = new Session(game, plan);
  // The time that workers take to start is not counted.
  await executor.play({ kind: "roles", source: game.source, input: undefined });
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  const lab = Lab.open(executor, moves === undefined ? { seconds } : { moves }, { seed, signal });
  const work =
    plan.price !== undefined ? session.price(lab, plan.price) : plan.tune ? session.tune(lab) : session.survey(lab);
  await lab.watch(work, (stage) =>
    onProgress?.({ stage, done: Math.min(seconds, Math.floor(elapsed())), total: seconds, unit: "seconds" }),
  );
  const figures = await session.report(lab);
  const about = { game: game.name, title: game.title, options: game.options, seed, seconds: Math.round(elapsed()) };
  return { format: BALANCE_FORMAT, ...about, ...(signal?.aborted && { stopped: "interrupted" as const }), ...figures };
}
