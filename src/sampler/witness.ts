/**
 * One whole game that fits all that a seat has seen: the feasible state from which the sampler's chain starts. It is
 * carried forward a few steps at a time: their sights go into the guess, the guess is repaired, and the game is replayed
 * from the first thing that changed. A replay may learn new facts, which are added as they are met (lazy constraint
 * generation), since the rules cannot be turned into constraints beforehand. It is given nothing but sights, and its
 * own chance is fixed, so it is the same for all matches that look alike.
 */
import type { Position } from "../core/engine.js";
import { fold } from "../core/hash.js";
import { Random } from "../core/random.js";
import { Climb } from "./climb.js";
import { type Choice, Guide, type Keeper } from "./guide.js";
import { FORESIGHT, Ledger } from "./ledger.js";
import { Mixer } from "./mixer.js";
import { adopt, bring, repair } from "./repair.js";
import type { FreshStart, ReplayEngine, Tape } from "./replay-engine.js";
import { reroute } from "./reroute.js";
import { Fact, type Leg, meet, NEVER, type Pool } from "./routes.js";
import { type Finding, type Sight, UNSEEN } from "./trace.js";

/** A repair looks at about this many legs in the time that one sight takes to replay. */
const LEGS_PER_SIGHT = 100;
const QUICK_REPAIR = 15_000;
const FIRST_REROUTE = 1_000_000;
/** Sights that may be replayed in search of a fit for one step; and for each later one, while that has not been found. */
const EFFORT = 800_000;
const LATER_EFFORT = 40_000;
/** After so many failures in a row, only every so manyth step is given any effort. */
const PERSISTENCE = 8;
/** What a replay costs besides its sights. */
export const REPLAY_COST = 20;
const PUZZLED_STEPS = 40;
/** How far back the draw that put a card first is looked for. */
const REDRAWN_STEPS = 60;
/** After so many replays that got no further, a seen card that came out wrong may be put down to a choice instead. */
const FUTILE_REPLAYS = 4;
const CHECKPOINT_EVERY = 13;

export interface Step {
  readonly sights: readonly Sight[];
  /** The number of sights before it. */
  readonly first: number;
  /** As it was last played. The position is the one after it, and is kept only now and then. */
  tape: Tape | null;
  position: Position | null;
  choices: readonly Choice[];
}

export class Witness implements Keeper {
  readonly ledger: Ledger;
  readonly steps: Step[] = [];
  readonly values = new Map<number, number>();
  learnedUpTo = 0;
  /** The number of steps that have been played as the guess now has them. */
  private played = 0;
  private sights = 0;
  /** The last step before those that were added last. */
  private lastEnd = -1;
  private lastTrial = Number.NEGATIVE_INFINITY;
  private readonly known = new Set<number>();
  private readonly redraws = new Set<number>();
  /** The step of the draw that the present replay has changed. */
  private redrawnAt = NEVER;
  private pinned: Leg[] = [];
  /** Whether the present replay blames the guess for a seen card that comes out wrong. */
  private blamesGuess = true;
  private failures = 0;
  /** The legs on which `start` deals the unseen cards. */
  private readonly dealt: Leg[] = [];
  private readonly random = new Random();

  /** With `start`, it is a game only from there on. */
  constructor(
    readonly engine: ReplayEngine,
    readonly seat: number,
    readonly start?: FreshStart,
  ) {
    this.ledger = new Ledger((start ?? engine).setting);
    for (const sight of start?.sights ?? []) {
      this.ledger.add(sight);
      if (sight.kind === "movement" && sight.faces[0] === UNSEEN) this.dealt.push(...this.ledger.movedBy(this.sights));
      this.sights++;
    }
  }

  /** False if the search gave up. A later step may put that right. */
  get fits(): boolean {
    return this.played === this.steps.length && this.ledger.routes.faults === 0;
  }

  /** Whether something lately seen could be fitted only by trial, so that facts alone do not say what is possible. */
  get puzzled(): boolean {
    return this.steps.length - this.lastTrial < PUZZLED_STEPS;
  }

  /** The position after the last step, if it fits. */
  get position(): Position {
    return this.steps[this.steps.length - 1].position as Position;
  }

  /** Takes in some steps at once. How the steps are grouped bears on which game is found. */
  add(steps: readonly (readonly Sight[])[]): void {
    this.failures = this.fits ? 0 : this.failures + 1;
    const persists = this.failures < PERSISTENCE || this.failures % PERSISTENCE === 0;
    const effort = this.fits ? EFFORT : persists ? LATER_EFFORT : 0;
    if (this.lastEnd > 0 && this.lastEnd % CHECKPOINT_EVERY !== 0) this.steps[this.lastEnd].position = null;
    this.lastEnd = this.steps.length - 1;
    for (const sights of steps) {
      this.steps.push({ sights, first: this.sights, tape: null, position: null, choices: [] });
      this.sights += sights.length;
      for (const sight of sights) this.ledger.add(sight);
    }
    this.reopenNamings();
    this.random.reseed(this.steps.length);
    this.redraws.clear();
    this.solve(effort);
    this.unpin();
    this.ledger.routes.commit();
  }

  learn(sight: number, finding: Finding): void {
    const { location, position, faces, min, max } = finding;
    const key = faces.reduce(fold, [location, position, min, max].reduce(fold, sight));
    if (this.known.has(key)) return;
    this.known.add(key);
    this.ledger.routes.learn(this.ledger.fact(finding, sight));
  }

  adopt(leg: Leg, face: number, choicesInStep: readonly Choice[]): void {
    if (this.redrawnAt < NEVER || this.redraw(face, leg.face, choicesInStep)) return;
    if ((this.blamesGuess || !leg.seen) && adopt(this.ledger.routes, leg, face, this.random)) this.pin(leg);
  }

  link(from: readonly Leg[], to: readonly Leg[]): void {
    if (to.every((leg, i) => leg.previous === from[i])) return;
    for (const [i, leg] of to.entries()) {
      if (leg.previous !== from[i]) this.ledger.routes.exchange(leg.previous as Leg, from[i]);
      this.pin(leg);
    }
  }

  /** Puts the engine at the last kept position that is not past this step's start, and gives the step to play next. */
  rewind(step: number): number {
    let from = step;
    while (from > 0 && this.steps[from - 1].position === null) from--;
    this.engine.restore(
      from > 0 ? this.steps[from - 1].position : (this.start?.deal(this.dealt.map(({ face }) => face)) ?? null),
    );
    return from;
  }

  /** A move whose unseen cards may now have appeared is played again. */
  private reopenNamings(): void {
    const { steps, lastEnd } = this;
    for (let at = lastEnd; at >= 0 && steps[at].first > steps[lastEnd].first - FORESIGHT; at--) {
      for (const { key, awaiting } of steps[at].choices) {
        if (!awaiting || !this.ledger.sequelOf(awaiting)) continue;
        this.values.delete(key);
        this.played = Math.min(this.played, at);
      }
    }
  }

  /** Where the drawn order of a set gave one face for another, swaps the two in that order. Each swap is tried once. */
  private redraw(given: number, wanted: number, choicesInStep: readonly Choice[]): boolean {
    const earlier = this.steps.slice(Math.max(0, this.played - REDRAWN_STEPS), this.played);
    const choices = [...earlier.flatMap((step) => step.choices), ...choicesInStep];
    const drawn = ({ faces, value }: Choice): number | undefined => faces?.[value];
    const swapped = (face?: number): number | undefined => (face === given ? wanted : face === wanted ? given : face);
    const at = choices.findLastIndex(
      (choice) => swapped(drawn(choice)) !== drawn(choice) && choice.faces?.includes(swapped(drawn(choice)) as number),
    );
    const swap = at < 0 ? 0 : [wanted, given].reduce(fold, choices[at].key);
    if (at < 0 || this.redraws.has(swap)) return false;
    this.redraws.add(swap);
    for (const choice of choices.slice(at))
      if (choice.faces) this.values.set(choice.key, ~(swapped(drawn(choice)) as number));
    this.redrawnAt = choices[at].step;
    return true;
  }

  private pin(leg: Leg): void {
    leg.pinned = true;
    this.pinned.push(leg);
  }

  private unpin(): void {
    for (const leg of this.pinned) leg.pinned = false;
    this.pinned = [];
  }

  /** Facts and links settle most things. What they leave is found by trial: see climb.ts. */
  private solve(effort: number): void {
    const { routes } = this.ledger;
    const climb = new Climb(this.random);
    const { work } = routes;
    let [furthest, futile] = [-1, 0];
    for (let spent = 0, tries = 1; spent + (routes.work - work) / LEGS_PER_SIGHT < effort; spent += REPLAY_COST) {
      if (!this.mend((effort * LEGS_PER_SIGHT) / 2)) {
        this.relax();
        continue;
      }
      const from = this.rewind(Math.min(this.played, routes.firstChange()));
      routes.clearChanges();
      this.blamesGuess = futile < FUTILE_REPLAYS || this.random.below(2) === 0;
      const guide = this.replay(from);
      [furthest, futile] = guide.matched > furthest ? [guide.matched, 0] : [furthest, futile + 1];
      spent += guide.matched - (this.steps[from]?.first ?? guide.matched);
      if (this.redrawnAt < NEVER) {
        this.played = Math.min(this.played, this.redrawnAt);
        this.redrawnAt = NEVER;
        continue;
      }
      if (routes.faults > 0) {
        if (climb.givesUpMending(guide.matched)) this.unpin();
        else if (this.pinned.length > 0 && tries++ % 3 === 0) this.sendAnother(this.pinned[this.pinned.length - 1]);
        continue;
      }
      if (this.fits) return;
      this.unpin();
      // After a change is taken back, the next must be chosen by how the better game went wrong, so that is replayed.
      if (!climb.goesOnFrom(guide.matched)) continue;
      this.lastTrial = this.steps.length;
      const { mark } = routes;
      const takeBack = this.followHunch(guide) ?? this.changeChoice(guide) ?? this.changeCards(guide.matched);
      climb.made(() => {
        takeBack();
        routes.undo(mark);
      });
    }
  }

  /** A search that starts badly seldom recovers, so it is restarted, with geometrically more time for each run. */
  private mend(work: number): boolean {
    const { routes } = this.ledger;
    const limit = routes.work + work;
    for (let share = FIRST_REROUTE; routes.work < limit; share *= 1.2) {
      if (repair(routes, QUICK_REPAIR, this.random)) return true;
      if (reroute(routes, Math.min(share, limit - routes.work), this.random)) return true;
    }
    return false;
  }

  /** The rules keep picking another card than the guess has on this leg, as when it must be the highest. */
  private sendAnother(leg: Leg): void {
    const { placed } = this.ledger.routes;
    if (leg.seen) return;
    this.unpin();
    this.lastTrial = this.steps.length;
    this.suppose([new Fact(leg.left, this.ledger.only(placed[this.random.below(placed.length)].face), 1, 1, [leg])]);
  }

  /** Makes some facts hold, if that is easy, without keeping them. Gives the way back. */
  private suppose(facts: readonly Fact[]): () => void {
    const { routes } = this.ledger;
    const { mark } = routes;
    for (const fact of facts) routes.learn(fact);
    if (!this.mend(10 * QUICK_REPAIR)) routes.undo(mark);
    for (const fact of facts) routes.forget(fact);
    return () => routes.undo(mark);
  }

  private followHunch({ hunches, matched }: Guide): (() => void) | undefined {
    if (hunches.length === 0 || this.random.below(4) === 0) return undefined;
    return this.suppose(
      hunches[this.random.below(hunches.length)].map((finding) => this.ledger.fact(finding, matched)),
    );
  }

  /** Pins and facts are only short cuts, since a replay has the last word. Those that cannot be met are dropped. */
  private relax(): void {
    const { routes } = this.ledger;
    if (this.pinned.length > 0) this.unpin();
    else for (const fault of routes.broken()) if (fault instanceof Fact) routes.forget(fault);
  }

  private replay(from: number): Guide {
    const { engine, steps } = this;
    const guide = new Guide(this.ledger, this.values, null, this);
    for (const leg of from === 0 ? this.dealt : []) [leg.usedAt, leg.usedFace] = [0, leg.face];
    for (this.played = from; this.played < steps.length; this.played++) {
      const index = this.played;
      const step = steps[index];
      guide.begin(index, step.first, step.sights);
      const entries = engine.play(this.seat, step.sights, guide);
      step.choices = guide.choices.slice();
      if (!entries) break;
      step.tape = { previous: index === 0 ? null : steps[index - 1].tape, entries };
      step.position =
        index === steps.length - 1 || index === this.lastEnd || index % CHECKPOINT_EVERY === 0 ? engine.save() : null;
      this.learnedUpTo = Math.max(this.learnedUpTo, index + 1);
    }
    return guide;
  }

  /** Changes one roll or unseen choice, the later ones more often. Gives the way back, or nothing if it changed none. */
  private changeChoice(guide: Guide): (() => void) | undefined {
    const { random, values } = this;
    const choices = this.steps.slice(0, this.played + 1).flatMap((step) => step.choices);
    if (choices.length === 0 || random.below(5) === 0) return undefined;
    const back = mostlySmall(choices.length, random);
    const { key, step, count, value } = choices[choices.length - 1 - back];
    const set = (given: number): void => {
      values.set(key, given);
      this.played = Math.min(this.played, step);
    };
    // A number that came out wrong is often a choice plus something, so the error says what the choice should be.
    const failed = this.steps[Math.min(this.played, this.steps.length - 1)];
    const corrected = value + numberMissedBy(failed.sights[guide.matched - failed.first], guide.instead, random);
    set(
      corrected !== value && corrected >= 0 && corrected < count && random.below(2) ? corrected : random.below(count),
    );
    return () => set(value);
  }

  /** Swaps a card that was unseen when the replay went wrong for another, or now and then mixes all that still are. */
  private changeCards(sight: number): () => void {
    const { ledger, random } = this;
    const { routes } = ledger;
    const { mark } = routes;
    const pick = <Item>(items: readonly Item[]): Item => items[random.below(items.length)];
    const places = ledger.doubtful(sight);
    if (random.below(places.length === 0 ? 2 : 4) === 0) this.changePast(ledger.legsBefore(sight));
    else if (places.length === 0 || random.below(8) === 0) new Mixer(routes, ledger.stretches(), random).sweep();
    else {
      const { legs, time } = pick(places);
      bring(routes, pick(places.flatMap((place) => place.legs)).face, pick(legs), time, random);
    }
    return () => routes.undo(mark);
  }

  /** Has a card come by another way, which matters where the rules tell something of its past, such as whose it was. */
  private changePast(legsBefore: number): void {
    const { random } = this;
    const { routes } = this.ledger;
    const { mark } = routes;
    const leg: Leg | undefined = routes.legs[legsBefore - 1 - mostlySmall(legsBefore, random)];
    if (!leg) return;
    const own = leg.previous as Leg;
    const others = (own.into as Pool).heldAt(leg.left).filter((other) => other !== own && meet(own, other));
    if (others.length === 0) return;
    routes.exchange(own, others[random.below(others.length)]);
    leg.pinned = true;
    if (!repair(routes, QUICK_REPAIR, random)) routes.undo(mark);
    leg.pinned = false;
  }
}

/** A number below `count`, each power of ten being as likely as another. */
function mostlySmall(count: number, random: Random): number {
  return Math.floor((count + 1) ** random.fraction()) - 1;
}

function numberMissedBy(expected: Sight | undefined, found: Sight | undefined, random: Random): number {
  if (expected?.kind !== "remark" || found?.kind !== "remark") return 0;
  const errors = expected.numbers
    .map((number, i) => number - (found.numbers[i] ?? number))
    .filter((error) => error !== 0);
  return errors.length > 0 ? errors[random.below(errors.length)] : 0;
}
