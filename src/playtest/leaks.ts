/**
 * An experiment on hidden information, known in the field as a test of non-interference. A random game is played again
 * with something changed that a seat cannot see: some unseen cards, or another seat's secret move. The two games must
 * look the same to that seat until it is shown a card, told something or sees a move that differs.
 */
import type { Chance } from "../core/chance.js";
import type { Span } from "../core/diagnostic.js";
import type { Engine, ObservedState } from "../core/engine.js";
import { fold } from "../core/hash.js";
import { Random } from "../core/random.js";
import type { LogEntry } from "../core/view.js";

export interface Leak {
  readonly file: string;
  readonly line: number;
  /** The seat that could tell two games apart. */
  readonly seat: number;
  /** What it saw at this line in each of them. */
  readonly seen: readonly [string, string];
}

/** The start of a game, or a move, with the chance that followed it. */
interface Step {
  readonly move?: { readonly seat: number; readonly index: number; readonly name: string };
  readonly faces: number[];
  readonly rolls: { readonly count: number; readonly value: number }[];
}

/** What a seat has before it after a step. */
interface Sight {
  readonly entries: readonly LogEntry[];
  readonly waiting: number;
  /** A hash of its legal moves. */
  readonly offered: number;
}

interface Played {
  readonly steps: Step[];
  /** By step, then by seat. */
  readonly sights: Sight[][];
}

/** What a twin does differently, at step `at`: it draws other faces, or else makes another move. */
interface Change {
  readonly at: number;
  readonly faces?: ReadonlyMap<number, number>;
}

/** Steps played in all, which bounds the time; of one game; and twins of one game. */
const BUDGET = { steps: 12_000, game: 300, twins: 12, games: 40 };
const MOVES_COMPARED = 64;
const MOST_LEAKS = 5;

/** One game on the observed build, which keeps the chance of each step. */
class TracedGame {
  readonly steps: Step[] = [{ faces: [], rolls: [] }];
  readonly state: ObservedState;
  /** Set once it has needed a roll that its model did not make, after which the two cannot be compared. */
  strayed = false;
  private readonly read: number[] = [];
  private readonly chance: Chance = {
    number: (count) => {
      const { rolls } = this.step;
      const earlier = this.model?.[this.steps.length - 1].rolls[rolls.length];
      this.strayed ||= this.model !== undefined && earlier?.count !== count;
      rolls.push(earlier?.count === count ? earlier : { count, value: this.random.below(count) });
      return rolls[rolls.length - 1].value;
    },
    card: (faces) => {
      const earlier = this.model?.[this.steps.length - 1].faces[this.step.faces.length] ?? -1;
      const other = this.change?.faces?.get(earlier) ?? earlier;
      const wanted = this.change?.at === this.steps.length - 1 ? [other, earlier] : [earlier, other];
      const at =
        wanted.map((face) => faces.indexOf(face)).find((place) => place >= 0) ?? this.random.below(faces.length);
      this.step.faces.push(faces[at]);
      return at;
    },
  };

  constructor(
    start: (chance: Chance) => ObservedState,
    private readonly random: Random,
    private readonly model?: readonly Step[],
    private readonly change?: Change,
  ) {
    this.state = start(this.chance);
  }

  private get step(): Step {
    return this.steps[this.steps.length - 1];
  }

  make(seat: number, index: number): void {
    this.steps.push({ move: { seat, index, name: this.state.moveName(seat, index) }, faces: [], rolls: [] });
    this.state.apply(seat, index, this.chance);
  }

  /** What the seat has seen since it was last asked. */
  sight(seat: number): Sight {
    const { state } = this;
    const entries = state.log(seat, this.read[seat] ?? 0);
    this.read[seat] = (this.read[seat] ?? 0) + entries.length;
    const count = state.countMoves(seat);
    let offered = fold(0, count);
    for (let move = 0; move < Math.min(count, MOVES_COMPARED); move++)
      offered = fold(offered, state.moveKey(seat, move));
    return { entries, waiting: state.waiting(), offered };
  }
}

const texts = ({ entries }: Sight): string[] => entries.map(({ text }) => text);
const isSame = (a: readonly string[], b: readonly string[]): boolean => a.join("\n") === b.join("\n");
const cardsSeen = ({ cards = [] }: LogEntry): string[] => cards.filter((card) => card !== null);

/** What the rules mean a seat to learn. */
function disclosed({ entries }: Sight): string[] {
  return entries.flatMap((entry) => {
    if (entry.type === "move" || entry.type === "say" || entry.type === "show")
      return [entry.text, ...cardsSeen(entry)];
    return cardsSeen(entry).map((card) => `${card} ${entry.from} ${entry.to}`);
  });
}

class Experiment {
  readonly leaks = new Map<string, Leak>();
  spent = 0;
  private readonly seats: number[];

  constructor(
    private readonly engine: Engine & Required<Pick<Engine, "trace">>,
    private readonly random: Random,
  ) {
    this.seats = [...engine.info.seatNames.keys()];
  }

  tryGame(): void {
    const { engine, random, seats } = this;
    const run = new TracedGame((chance) => engine.observe(chance), random);
    const sights: Sight[][] = [];
    // What the end of a game shows comes too late to help anyone.
    while (run.state.status() === "playing" && sights.push(seats.map((seat) => run.sight(seat))) < BUDGET.game) {
      const seat = run.state.nextSeat(random);
      run.make(seat, random.below(run.state.countMoves(seat)));
    }
    this.spent += sights.length;
    const played = { steps: run.steps.slice(0, sights.length), sights };
    const isSecret = (at: number): boolean =>
      sights[at].some(({ entries }) => entries.some(({ move }) => move?.includes("?")));
    const open = played.steps.flatMap(({ faces }, at) => [
      ...faces.map(() => at),
      ...(at > 0 && isSecret(at) ? [-at] : []),
    ]);
    for (let twin = 0; twin < BUDGET.twins && open.length > 0 && this.spent < BUDGET.steps; twin++) {
      const at = open[random.below(open.length)];
      this.tryTwin(played, at < 0 ? { at: -at } : { at, faces: this.otherFaces(played, at, twin % 2 === 0) });
    }
  }

  /** Swaps two cards; or, `widely`, mixes up all that one seat is not about to see. */
  private otherFaces({ steps, sights }: Played, at: number, widely: boolean): Map<number, number> {
    const { random, seats } = this;
    const { cards } = this.engine.info;
    const seat = random.below(seats.length);
    const until = at + 1 + random.below(sights.length - at);
    const seen = new Set(sights.slice(at, until).flatMap((all) => all[seat].entries.flatMap(cardsSeen)));
    const unseen = [...cards.keys()].filter((face) => !seen.has(cards[face].name));
    if (widely && unseen.length > 1) {
      const left = [...unseen];
      return new Map(unseen.map((face) => [face, left.splice(random.below(left.length), 1)[0]]));
    }
    const [a, b] = [steps[at].faces[random.below(steps[at].faces.length)], random.below(cards.length)];
    return new Map([
      [a, b],
      [b, a],
    ]);
  }

  /** The model's move; or else the same move with the cards that took its cards' places; or else any. */
  private twinMove(state: ObservedState, { seat, index, name }: NonNullable<Step["move"]>, { faces }: Change): number {
    const { cards } = this.engine.info;
    if (index < state.countMoves(seat) && state.moveName(seat, index) === name) return index;
    const swapped = (word: string): string =>
      cards[faces?.get(cards.findIndex((card) => card.name === word)) ?? -1]?.name ?? word;
    const same = state.findMove(seat, name);
    const found = same >= 0 ? same : state.findMove(seat, name.split(" ").map(swapped).join(" "));
    return found >= 0 ? found : this.random.below(state.countMoves(seat));
  }

  private tryTwin({ steps, sights }: Played, change: Change): void {
    const twin = new TracedGame((chance) => this.engine.observe(chance), this.random, steps, change);
    const { state } = twin;
    let unaware = this.seats;
    for (const [at, { move }] of steps.entries()) {
      this.spent++;
      if (move && state.countMoves(move.seat) === 0) return;
      if (move && at === change.at && !change.faces)
        twin.make(move.seat, this.random.below(state.countMoves(move.seat)));
      else if (move) twin.make(move.seat, this.twinMove(state, move, change));
      if (twin.strayed || state.status() !== "playing") return;
      if (at < change.at - 1) continue;
      unaware = unaware.filter((seat) => {
        const [a, b] = [sights[at][seat], twin.sight(seat)];
        if (at < change.at || (isSame(texts(a), texts(b)) && a.waiting === b.waiting && a.offered === b.offered))
          return at < change.at || isSame(disclosed(a), disclosed(b));
        if (isSame(disclosed(a), disclosed(b))) this.blame(seat, [steps.slice(0, at + 1), twin.steps]);
        return false;
      });
      if (unaware.length === 0) return;
    }
  }

  /** Plays both games again on the build that knows its lines. */
  private blame(seat: number, games: readonly (readonly Step[])[]): void {
    const { engine } = this;
    const [a, b] = games.map((steps) => {
      let causes = (): (Span | null)[] => [];
      const start = (chance: Chance): ObservedState => {
        const state = engine.trace(chance);
        causes = () => state.causes(seat);
        return state;
      };
      const run = new TracedGame(start, this.random, steps);
      for (const { move } of steps) if (move) run.make(move.seat, move.index);
      this.spent += steps.length;
      return { state: run.state, log: run.state.log(seat).map(({ text }) => text), causes: causes() };
    });
    const longer = b.log.length > a.log.length ? b : a;
    const at = longer.log.findIndex((_, entry) => a.log[entry] !== b.log[entry]);
    const asked = this.seats.find((one) => a.state.countMoves(one) > 0) ?? seat;
    const span = at >= 0 ? longer.causes[at] : (a.state.runningLine(seat) ?? a.state.runningLine(asked));
    if (!span) return;
    const [first, second] = [a, b].map(({ state, log, causes }) => {
      if (at < 0) return this.waitInWords(state, seat);
      return causes[at]?.line === span.line ? log[at] : "nothing";
    });
    const key = `${span.file}:${span.line}`;
    if (!this.leaks.has(key)) this.leaks.set(key, { file: span.file, line: span.line, seat, seen: [first, second] });
  }

  private waitInWords(state: ObservedState, seat: number): string {
    const count = state.countMoves(seat);
    const names = this.engine.info.seatNames.filter((_, one) => state.countMoves(one) > 0);
    if (count === 0) return `a wait for ${names.join(", ")}`;
    const moves = Array.from({ length: Math.min(count, 6) }, (_, move) => state.moveName(seat, move));
    return `a choice of ${moves.join(", ")}${count > moves.length ? ` and ${count - moves.length} more` : ""}`;
  }
}

/** The lines that let a seat tell apart two games that differ only in what it cannot see. The seed fixes the result. */
export async function findLeaksByExperiment(engine: Engine, seed: number, signal?: AbortSignal): Promise<Leak[]> {
  const { trace, info } = engine;
  if (!trace || info.perfectInformation || info.secretRules) return [];
  const experiment = new Experiment(engine as Engine & { trace: typeof trace }, new Random(seed));
  const goesOn = (): boolean =>
    experiment.spent < BUDGET.steps && experiment.leaks.size < MOST_LEAKS && !signal?.aborted;
  for (let game = 0; game < BUDGET.games && goesOn(); game++) {
    experiment.tryGame();
    // Lets a page redraw, and a signal arrive.
    await new Promise((resume) => setTimeout(resume));
  }
  return [...experiment.leaks.values()].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
