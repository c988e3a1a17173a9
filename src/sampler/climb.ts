/**
 * Decides which trial changes to keep. It is hill climbing on the number of sights that match, with sideways moves.
 * Some fits need two changes at once, as when two secret numbers must keep their sum, and either alone fits less far. So
 * now and then a worse game gets a few changes of its own before it is given up, as in iterated local search.
 */
import type { Random } from "../core/random.js";

const MOST_PATIENCE = 24;
const MOST_MENDINGS = 12;

interface Trial {
  /** The sights that matched before it. */
  readonly reached: number;
  /** Its change and those kept since, as the ways back. */
  readonly takeBacks: (() => void)[];
  /** How many more changes may be tried on top of it while it fits less far. */
  patience: number;
}

export class Climb {
  /** At most two: a change on trial, and one on top of it. */
  private readonly trials: Trial[] = [];
  private reached = -1;
  private mendings = 0;

  constructor(private readonly random: Random) {}

  /** Judges a replay that matched so many sights. False if a change was taken back; if true, the next is due. */
  goesOnFrom(matched: number): boolean {
    const { trials } = this;
    this.reached = matched;
    while (trials.length > 0 && matched >= trials[trials.length - 1].reached) {
      const kept = trials.pop() as Trial;
      trials.at(-1)?.takeBacks.push(...kept.takeBacks);
    }
    const last = trials.at(-1);
    if (!last || last.patience-- > 0) return true;
    this.takeBackLast();
    return false;
  }

  /** Told of each replay that left the guess to be mended. A change can make that go on for ever, and is then taken back. */
  givesUpMending(matched: number): boolean {
    const last = this.trials.at(-1);
    if (!last || matched >= last.reached || ++this.mendings < MOST_MENDINGS) return false;
    this.takeBackLast();
    return true;
  }

  made(takeBack: () => void): void {
    const { random, trials, reached } = this;
    const patience = trials.length === 0 && random.below(4) === 0 ? random.below(MOST_PATIENCE) : 0;
    trials.push({ reached, takeBacks: [takeBack], patience });
    this.mendings = 0;
  }

  private takeBackLast(): void {
    for (const takeBack of this.trials.pop()?.takeBacks.reverse() ?? []) takeBack();
  }
}
