/** Steers one replay by a guess, and checks what the replay shows against what the seat saw. */
import { fold } from "../core/hash.js";
import type { Random } from "../core/random.js";
import type { Ledger, Naming } from "./ledger.js";
import type { Leg } from "./routes.js";
import { type Finding, type Sight, UNSEEN } from "./trace.js";

/** A roll of dice or an unseen choice that no card's way settles. */
export interface Choice {
  readonly key: number;
  readonly step: number;
  readonly count: number;
  readonly value: number;
  /** If it says which card of an unseen set comes next: the face that each value gives. */
  readonly faces?: readonly number[];
  /** If it says which unseen cards a move named, and nothing has been seen of them yet. */
  readonly awaiting?: Naming;
}

/** Takes what a replay finds out, when the replay is to be kept. */
export interface Keeper {
  /** Steps before this one have taught all that they can. */
  readonly learnedUpTo: number;
  learn(sight: number, finding: Finding): void;
  /** The rules sent a card with this face along the leg. */
  adopt(leg: Leg, face: number, choicesInStep: readonly Choice[]): void;
  /** The rules sent the card of each leg in `from` along its fellow in `to`. */
  link(from: readonly Leg[], to: readonly Leg[]): void;
}

const CHOICES_PER_STEP = 2 ** 20;

let replays = 0;

export class Guide {
  /** The number of sights that have matched. */
  matched = 0;
  /** The choices made in the last step. */
  choices: Choice[] = [];
  /** After a mismatch: what the replay showed instead, if anything. */
  instead: Sight | undefined;
  /** After a mismatch: each is something that may have held just before it, and did not in the replay. */
  readonly hunches: (readonly Finding[])[] = [];
  private readonly replay = ++replays;
  private ordered: Set<Leg> | undefined;
  private step = 0;
  private first = 0;
  private sights: readonly Sight[] = [];

  /** Choices come from `values`, where ~face asks for a face, or all from `fresh` if it is given. */
  constructor(
    private readonly ledger: Ledger,
    private readonly values: ReadonlyMap<number, number>,
    private readonly fresh: Random | null,
    private readonly keeper: Keeper | null,
  ) {}

  /** `first` is the number of sights before the step. Below, `at` counts from there. */
  begin(step: number, first: number, sights: readonly Sight[]): void {
    this.step = step;
    this.first = this.matched = first;
    this.sights = sights;
    if (this.choices.length > 0) this.choices = [];
  }

  get learning(): boolean {
    return this.keeper !== null && this.step >= this.keeper.learnedUpTo;
  }

  get keeping(): boolean {
    return this.keeper !== null;
  }

  get matchedInStep(): number {
    return this.matched - this.first;
  }

  /** What held just before sight `at`. */
  learn(at: number, findings: readonly Finding[]): void {
    for (const finding of findings) this.keeper?.learn(this.first + at, finding);
  }

  /** Among `faces`, if they are given, the first is tried first. */
  choose(count: number, faces?: readonly number[]): number {
    return this.decide(count, faces !== undefined, faces);
  }

  /**
   * Which of `count` moves named some unseen cards that stay where they are for now, as in an offer. The one that `find`
   * gives for the cards that are next shown or moved is tried first.
   */
  chooseAhead(count: number, named: Naming, find: (faces: number[]) => number): number {
    const naming = { ...named, sight: this.first + named.sight };
    const sequel = this.ledger.sequelOf(naming);
    if (!sequel) return this.decide(count, false, undefined, naming);
    const first = find(sequel.map((one) => (typeof one === "number" ? one : this.use(one))));
    return (Math.max(0, first) + this.decide(count, first >= 0)) % count;
  }

  private decide(count: number, isFirstLikely: boolean, faces?: readonly number[], awaiting?: Naming): number {
    if (count === 1) return 0;
    const key = this.step * CHOICES_PER_STEP + this.choices.length;
    const usual = isFirstLikely ? 0 : fold(this.step, this.choices.length) >>> 0;
    const kept = this.fresh?.below(count) ?? this.values.get(key) ?? usual;
    const value = kept < 0 ? Math.max(0, faces?.indexOf(~kept) ?? 0) : kept % count;
    this.choices.push({ key, step: this.step, count, value, faces, awaiting });
    return value;
  }

  /** The face guessed for a place in a pile just before sight `at`, or UNSEEN. */
  faceAt(location: number, position: number, at: number): number {
    const leg = this.ledger.slot(location, position, this.first + at);
    return leg ? this.use(leg) : UNSEEN;
  }

  /** The face guessed for card number `nth` of sight `at`, if that is a movement from this location, or UNSEEN. */
  dealt(location: number, at: number, nth: number): number {
    const sight: Sight | undefined = this.sights[at];
    const leg = sight?.kind === "movement" && sight.from === location && this.ledger.movedBy(this.first + at)[nth];
    return leg ? this.use(leg) : UNSEEN;
  }

  /** The face guessed for the next card to leave a location from sight `at` on and before sight `end`, or UNSEEN. */
  nextToLeave(location: number, at: number, end = this.sights.length): number {
    for (let index = at; index < end; index++) {
      const sight = this.sights[index];
      if (sight.kind !== "movement" || sight.from !== location) continue;
      for (const leg of this.ledger.movedBy(this.first + index)) {
        if (leg.claim === this.replay) continue;
        leg.claim = this.replay;
        return this.use(leg);
      }
    }
    return UNSEEN;
  }

  /** What `find` gives, if not -1, for the first card that the step moves or shows from sight `at` on. A leg serves once. */
  nextToAppear(at: number, find: (location: number, face: number) => number): number {
    for (let index = at; index < this.sights.length; index++) {
      const sight = this.sights[index];
      if (sight.kind === "showing") {
        const found = sight.faces.map((face) => find(sight.location, face)).find((one) => one >= 0);
        if (found !== undefined) return found;
      }
      if (sight.kind !== "movement") continue;
      for (const leg of this.ledger.movedBy(this.first + index)) {
        const found = this.ordered?.has(leg) ? -1 : find(sight.from, leg.face);
        if (found < 0) continue;
        this.ordered = (this.ordered ?? new Set<Leg>()).add(leg);
        this.use(leg);
        return found;
      }
    }
    return -1;
  }

  /** Whether the seat saw this next. */
  see(sight: Sight): boolean {
    const expected: Sight | undefined = this.sights[this.matchedInStep];
    if (sight.hash === expected?.hash) this.matched++;
    else this.instead = sight;
    return this.instead === undefined;
  }

  get finished(): boolean {
    return this.matched === this.first + this.sights.length;
  }

  private use(leg: Leg): number {
    if (this.keeper) {
      leg.usedAt = Math.min(leg.usedAt, this.step);
      leg.usedFace = leg.face;
    }
    return leg.face;
  }

  /** A pile that the rules searched keeps its order, though the seat cannot tell where the gaps were. */
  private followSearch(positions: readonly number[]): boolean {
    const pile = this.ledger.searchedBy(this.matched);
    if (!pile || positions.includes(-1)) return false;
    const rest = [...pile.before];
    const taken = positions.flatMap((position) => rest.splice(position, 1));
    const legs = [...this.ledger.movedBy(this.matched), ...pile.after];
    this.keeper?.link([...taken, ...rest], legs);
    for (const leg of legs) this.use(leg);
    return true;
  }

  /**
   * Takes the faces that the replay's next movement really moved, and where each lay as it left. Where the rules picked
   * them, the guess gives way.
   */
  follow(sight: Sight, moved: readonly number[], positions: readonly number[], inAnyOrder: boolean): void {
    const expected: Sight | undefined = this.sights[this.matchedInStep];
    if (sight.kind !== "movement" || expected?.kind !== "movement") return;
    if (sight.from !== expected.from || sight.to !== expected.to || moved.length !== expected.faces.length) return;
    if (sight.from !== sight.to && this.followSearch(positions)) return;
    const legs = this.ledger.movedBy(this.matched);
    if (legs.some((leg, i) => leg.face !== moved[i])) {
      const spare = [...moved];
      const astray = legs.filter((leg, i) => {
        const at = inAnyOrder ? spare.indexOf(leg.face) : spare[i] === leg.face ? i : -1;
        if (at >= 0) spare[at] = UNSEEN;
        return at < 0;
      });
      const actual = spare.filter((face) => face !== UNSEEN);
      for (const [i, leg] of astray.entries()) {
        if (leg.previous?.into?.isShuffle === false) this.keeper?.adopt(leg, actual[i], this.choices);
      }
    }
    for (const leg of legs) if (!leg.seen) this.use(leg);
  }
}
