/** A game's features: those of its rules, or else what can be had from the names of its moves. */
import type { Engine, Position, State } from "../../core/engine.js";
import { fold } from "../../core/hash.js";
import { Random } from "../../core/random.js";
import { type Features, HOPES, type Senses, type Shortlist } from "../../core/senses.js";
import { Judge } from "../judge.js";
import { hashOf, Rows } from "./policy.js";

const SITUATION = [...HOPES, "moves made", "always", "my margin"];
const EFFECTS = ["gains", "loses", "wins"];
const SLOTS = 4096;
const MOST_REMEMBERED = 100_000;

const squash = (value: number): number => Math.sign(value) * Math.log2(1 + Math.abs(value)) * 0.25;

/** A name's words are hashed into a fixed number of features. Where nothing is hidden, a move is also tried. */
class NameSenses implements Senses {
  readonly names = [...SITUATION, ...EFFECTS, ...Array.from({ length: SLOTS }, (_, slot) => `word ${slot}`)];
  readonly situations = SITUATION.length;
  readonly clocks = HOPES.length + 1;
  readonly modes = [""];
  readonly shallow = true;
  readonly hopeful = true;
  readonly playsCards = true;
  readonly extraWork = 150;
  readonly memorySize = 0;
  private readonly known = new Map<number, readonly number[]>();
  private readonly judge: Judge;
  private readonly trial: State | undefined;
  private readonly luck = new Random();

  constructor(engine: Engine) {
    this.judge = new Judge(engine.info);
    this.trial = engine.info.perfectInformation ? engine.newState() : undefined;
  }

  remember(): void {}

  read(position: Position, seat: number, { moves, size, ends }: Shortlist, _: Int32Array, into: Features): void {
    const { judge, trial } = this;
    judge.weigh(position);
    const margin = judge.margin[seat];
    into.add(HOPES.length, squash(position.movesMade()));
    into.add(HOPES.length + 1, 1);
    into.add(HOPES.length + 2, squash(margin));
    ends[0] = into.end;
    for (let i = 0; i < size; i++) {
      for (const feature of this.wordsOf(position, seat, moves[i])) into.add(feature, 1);
      if (trial) {
        trial.copyFrom(position);
        trial.apply(seat, moves[i], this.luck);
        judge.weigh(trial);
        const gain = judge.margin[seat] - margin;
        if (gain !== 0) into.add(this.situations + Number(gain < 0), 4 * squash(Math.abs(gain)));
        if (trial.winners() & (1 << seat)) into.add(this.situations + 2, 1);
      }
      ends[i + 1] = into.end;
    }
  }

  private wordsOf(position: Position, seat: number, move: number): readonly number[] {
    const key = position.moveKey(seat, move);
    let features = this.known.get(key);
    if (!features) {
      const name = position.moveName(seat, move);
      const words = name.split(" ", 8).map(hashOf);
      const hashes = [hashOf(name), ...words.map((word, place) => fold(fold(words[0], place), word))];
      features = hashes.map((hash) => SITUATION.length + EFFECTS.length + ((hash >>> 0) % SLOTS));
      if (this.known.size === MOST_REMEMBERED) this.known.clear();
      this.known.set(key, features);
    }
    return features;
  }
}

const made = new WeakMap<Engine, { senses: Senses; rows: Rows }>();

export function sensesOf(engine: Engine): { senses: Senses; rows: Rows } {
  let found = made.get(engine);
  if (!found) {
    const senses = engine.senses?.() ?? new NameSenses(engine);
    found = { senses, rows: new Rows(senses, engine.info.labels ?? []) };
    made.set(engine, found);
  }
  return found;
}
