/**
 * Draws random worlds. First comes rejection sampling: the witness's guess is mixed, rolls and unseen choices are drawn
 * afresh, and the world is kept if its replay shows what the seat saw. That is a fair draw, but few may fit. Failing
 * that, a Metropolis walk changes the witness a little at a time, which always gives a world, though one more like it.
 */
import type { Position, World } from "../core/engine.js";
import type { Random } from "../core/random.js";
import { type Choice, Guide } from "./guide.js";
import { Mixer, type Stretches } from "./mixer.js";
import type { ReplayEngine, Tape } from "./replay-engine.js";
import { NEVER } from "./routes.js";
import { REPLAY_COST, type Witness } from "./witness.js";

/**
 * Finishes a world on the engine: makes the moves that have had no effect yet, and checks what the seat sees now. Gives
 * their tape or, if the world does not fit, a number that says how far it is from fitting.
 */
export type Finish = (random: Random) => number[] | number;

/** Undoes a change to the guess. */
type TakeBack = () => void;

interface Effort {
  /** Swaps offered to each card; small games get more, up to `swaps` in all. */
  readonly sweeps: number;
  readonly swaps: number;
  /** Sights that may be replayed on wholly new worlds, and then on small changes to one that fits. */
  readonly rejection: number;
  readonly walk: number;
}

const THOROUGH: Effort = { sweeps: 12, swaps: 400, rejection: 8000, walk: 8000 };
const ROUGH: Effort = { sweeps: 2, swaps: 12, rejection: 300, walk: 600 };
const SWEEPS_PER_PROPOSAL = 2;
const RECENT_CHOICES = 24;
/** Sights that may be replayed in search of a world that offers the seat its own moves, where the witness does not. */
const DESCENT_EFFORT = 200_000;
/** The chance of keeping a change that takes such a world further off. */
const WALK_CHANCE = 0.1;
const REDEALS_AT_ONCE = 12;

/** For a witness that fits, and only until it takes another step. */
export class Sampler {
  private readonly stretches: Stretches;
  private readonly choices: readonly Choice[];
  private cost = 0;
  private replays = 0;
  /** How far the last replay was from fitting; NEVER if it did not reach the present. */
  private miss = NEVER;
  private dealer: ReturnType<ReplayEngine["redealer"]> | undefined;

  constructor(private readonly witness: Witness) {
    this.stretches = witness.ledger.stretches();
    this.choices = witness.steps.flatMap((step) => step.choices);
  }

  sample(random: Random, finish: Finish, rough: boolean): World | null {
    const { engine, position, puzzled } = this.witness;
    this.cost = this.replays = 0;
    const world = this.borrowingGuess(() => this.search(random, finish, rough ? ROUGH : THOROUGH));
    if (!world) return null;
    const plain =
      !puzzled && this.replays === 1 && this.choices.length === 0 && engine.differOnlyInCards(world.position, position);
    return { ...world, cost: this.cost, redeal: plain ? this.redealer(world.position) : undefined };
  }

  /** Leaves the witness's guess as it was. */
  private borrowingGuess<Result>(use: () => Result): Result {
    const { routes } = this.witness.ledger;
    try {
      return use();
    } finally {
      routes.undo(0);
      routes.clearChanges();
    }
  }

  private redealer(fallback: Position): (random: Random) => Position {
    const { witness, stretches } = this;
    const { position } = witness;
    const deals: number[][] = [];
    return (random) => {
      if (witness.position !== position || stretches.drawn.length === 0) return fallback;
      if (this.dealer === undefined) this.dealer = witness.engine.redealer(position, stretches.places);
      if (!this.dealer) return fallback;
      if (deals.length === 0) {
        const mixer = new Mixer(witness.ledger.routes, stretches, random);
        this.borrowingGuess(() => {
          for (mixer.sweep(); deals.length < REDEALS_AT_ONCE; deals.push(mixer.faces())) mixer.sweep();
        });
      }
      return this.dealer(deals.pop() as number[]);
    };
  }

  private search(random: Random, finish: Finish, effort: Effort): World | null {
    const { witness, choices } = this;
    const mixer = new Mixer(witness.ledger.routes, this.stretches, random);
    const cards = this.stretches.drawn.length;
    const values = choices.length > 0 ? new Map(witness.values) : witness.values;
    let changedFrom = NEVER;
    const replay = (fresh: boolean): World | null =>
      this.replay(
        new Guide(witness.ledger, values, fresh ? random : null, null),
        fresh ? choices[0].step : changedFrom,
        finish,
        random,
      );
    const byRejection = (fresh: boolean): World | null => {
      const takeBack = mixer.checkpoint();
      const mix = (sweeps: number): void => {
        for (let left = cards && sweeps; left > 0; left--) mixer.sweep();
      };
      mix(Math.max(effort.sweeps, effort.swaps / cards) - SWEEPS_PER_PROPOSAL);
      for (const limit = this.cost + effort.rejection; this.cost < limit; ) {
        mix(SWEEPS_PER_PROPOSAL);
        this.cost += cards;
        const world = replay(fresh);
        if (world) return world;
      }
      takeBack();
      return null;
    };

    let world = choices.length > 0 ? byRejection(true) : null;
    if (world) return world;
    world = byRejection(false);
    const mixed = world !== null;
    if (mixed && choices.length === 0) return world;
    const changeChoices = (): TakeBack => {
      const [before, from] = [new Map<number, number>(), changedFrom];
      for (let changes = 1 + random.below(2); changes > 0; changes--) {
        const among = random.below(4) === 0 ? choices.length : Math.min(choices.length, RECENT_CHOICES);
        const { key, step, count, value } = choices[choices.length - 1 - random.below(among)];
        if (!before.has(key)) before.set(key, values.get(key) ?? value);
        values.set(key, random.below(count));
        changedFrom = Math.min(changedFrom, step);
      }
      return () => {
        for (const [key, value] of before) values.set(key, value);
        changedFrom = from;
      };
    };
    const changeCards = (swaps: number): TakeBack => {
      const takeBack = mixer.checkpoint();
      for (let left = swaps; left > 0; left--) mixer.changeOne();
      return takeBack;
    };
    const isForChoices = (turn: number): boolean => choices.length > 0 && (mixed || cards === 0 || turn % 2 === 0);
    const limit = this.cost + effort.walk;
    for (let turn = 0; this.cost < limit && turn < effort.sweeps * (cards + RECENT_CHOICES); turn++) {
      const takeBack = isForChoices(turn) ? changeChoices() : changeCards(1 + random.below(3));
      const changed = replay(false);
      if (changed) world = changed;
      else takeBack();
    }
    world ??= replay(false);
    if (world || cards + choices.length === 0) return world;
    const change = (turn: number): TakeBack => (isForChoices(turn) ? changeChoices() : changeCards(1));
    return this.descend(change, () => replay(false), random);
  }

  /**
   * The seat's legal moves may tell where unseen cards lie, or which of two like cards another seat named. This is a local
   * search on the number of moves that differ.
   */
  private descend(change: (turn: number) => TakeBack, replay: () => World | null, random: Random): World | null {
    for (let { miss } = this, turn = 0, limit = this.cost + DESCENT_EFFORT; miss < NEVER && this.cost < limit; turn++) {
      const takeBack = change(turn);
      const world = replay();
      if (world) return world;
      if (this.miss <= miss || (this.miss < NEVER && random.fraction() < WALK_CHANCE)) miss = this.miss;
      else takeBack();
    }
    return null;
  }

  private replay(guide: Guide, changedFrom: number, finish: Finish, random: Random): World | null {
    const { witness } = this;
    const { engine, steps, seat } = witness;
    const from = witness.rewind(Math.min(steps.length, changedFrom, witness.ledger.routes.firstChange()));
    let tape: Tape | null = from === 0 ? null : steps[from - 1].tape;
    this.cost += REPLAY_COST;
    this.replays++;
    this.miss = NEVER;
    for (let index = from; index < steps.length; index++) {
      const { first, sights } = steps[index];
      guide.begin(index, first, sights);
      this.cost += sights.length;
      const entries = engine.play(seat, sights, guide);
      if (!entries) return null;
      tape = { previous: tape, entries };
    }
    const entries = finish(random);
    if (typeof entries === "number") {
      this.miss = entries;
      return null;
    }
    const whole = { previous: tape, entries };
    return { position: engine.save(), history: witness.start ? undefined : () => engine.history(whole) };
  }
}
