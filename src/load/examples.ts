/** Plays a game's `example` blocks. */
import { compileProgram } from "../compile/index.js";
import type { CompiledObservedState } from "../compile/observed-state.js";
import { randomChance } from "../core/chance.js";
import type { Diagnostic } from "../core/diagnostic.js";
import { seatsIn } from "../core/moves.js";
import { Random } from "../core/random.js";
import type { GameSettings, ReadFile } from "../core/source.js";
import { listed } from "../core/text.js";
import { twinInWords, twinsMeant } from "../core/twins.js";
import type { Json } from "../core/view.js";
import type { Example, ExampleStep, Name } from "../front/cw/ast.js";
import { type LoweredExample, readExamples } from "../front/cw/examples.js";
import { diagnose } from "../front/cw/index.js";
import { Fault, fault } from "../front/cw/messages.js";
import type { Program } from "../ir/program.js";

export interface ExampleResult {
  readonly title: string;
  /** Empty if the example holds. */
  readonly problems: readonly Diagnostic[];
}

/** Random games played in search of an example's stage. */
const TRIES = 200;
/** A longer list of moves is not searched for twins. */
const MOST_OFFERS = 2000;

function inWords(value: Json): string {
  if (Array.isArray(value)) return value.length === 0 ? "empty" : listed(value.map(inWords), 30);
  return value === null ? "none" : String(value);
}

class Scene {
  /** The moves so far that could have meant another card of the same name, which may be why the example fails. */
  readonly doubts: Fault[] = [];
  private probe = 1;

  constructor(
    private readonly program: Program,
    readonly state: CompiledObservedState,
    private readonly chance: ReturnType<typeof randomChance>,
  ) {}

  private seat({ text, span }: Name): number {
    const names = this.program.seats.map(({ written }) => written);
    const seat = names.includes(text) ? names.indexOf(text) : names.findIndex((_, at) => text === `P${at + 1}`);
    if (seat < 0) throw fault(span, "unknown-player", text).suggest(text, names);
    return seat;
  }

  private named(seats: readonly number[]): string {
    return (
      seats
        .toSorted((a, b) => a - b)
        .map((seat) => this.program.seats[seat].written)
        .join(", ") || "nobody"
    );
  }

  private refusal(seat: number, move: string): string | null {
    const { state } = this;
    if (state.status() !== "playing") return "The game is over.";
    if (state.countMoves(seat) === 0) return `The game is waiting for ${this.named(seatsIn(state.waiting()))}.`;
    return state.findMove(seat, move) < 0 ? (state.whyNot(seat, move) ?? "There is no such move.") : null;
  }

  private legalMoves(seat: number): string {
    const count = this.state.countMoves(seat);
    const some = Array.from({ length: Math.min(count, 13) }, (_, move) => this.state.moveName(seat, move));
    return count === 0 ? "none" : some.join(", ") + (count > some.length ? ", …" : "");
  }

  private play(seat: number, typed: string, span: ExampleStep["span"]): void {
    const { state } = this;
    const move = state.findMove(seat, typed);
    const offers = state.countMoves(seat) <= MOST_OFFERS ? state.tableOffers(seat) : [];
    const apart = twinsMeant(offers, typed, state.moveName(seat, move)).map((offer) => {
      const marked = offer.arguments.map(({ kind, text, words }) =>
        kind === "card" && words && !text.includes("~") ? `${text}~1` : text,
      );
      return `"${[offer.label, ...marked].join(" ")}" is ${twinInWords(offer)}`;
    });
    if (apart.length > 0) this.doubts.push(fault(span, "example-twins", typed).hint(`Say which: ${apart.join("; ")}.`));
    state.apply(seat, move, this.chance);
  }

  /** Throws a Fault if the step does not hold. */
  take(step: ExampleStep): void {
    const { state } = this;
    const { span } = step;
    if (step.kind === "move" || step.kind === "legal") {
      const seat = this.seat(step.seat);
      const why = this.refusal(seat, step.move);
      const legal = step.kind === "move" || step.legal;
      if (legal && why !== null)
        throw fault(span, "example-move-refused", step.seat.text, step.move, why, this.legalMoves(seat));
      if (!legal && why === null) throw fault(span, "example-move-allowed", step.seat.text, step.move);
      if (step.kind === "move") this.play(seat, step.move, span);
      else if (step.reason && !why?.toLowerCase().includes(step.reason.toLowerCase()))
        throw fault(span, "example-other-reason", why ?? "");
    } else if (step.kind === "expect") {
      const [holds, left] = [state.probe(this.probe++), state.probe(this.probe++)];
      const isComparison = step.test.kind === "binary" && /^(is|<|>)/.test(step.test.operator);
      if (holds !== true)
        throw isComparison
          ? fault(span, "example-false").hint(`Its left side is ${inWords(left)}.`)
          : fault(span, "example-false");
    } else if (step.kind === "over") {
      const isOver = state.status() === "over";
      if (isOver !== step.over)
        throw fault(span, "example-false").hint(
          isOver ? "The game is over." : `The game is waiting for ${this.named(seatsIn(state.waiting()))}.`,
        );
    } else {
      if (step.kind === "winners" && state.status() !== "over")
        throw fault(span, "example-false").hint("The game is not over.");
      const actual = this.named(seatsIn(step.kind === "waiting" ? state.waiting() : state.winners()));
      const hint = step.kind === "waiting" ? `The game is waiting for ${actual}.` : `The game was won by ${actual}.`;
      if (actual !== this.named(step.seats.map((name) => this.seat(name))))
        throw fault(span, "example-false").hint(hint);
    }
  }
}

/** Plays at random, alike on every run, until the table has been arranged or the rules fail. */
function arrange(program: Program, example: Example): Scene {
  const game = compileProgram(program);
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const [chance, policy] = [
      { ...randomChance(new Random(1, attempt)), inPackOrder: true },
      new Random(1, attempt, 1),
    ];
    const state = game.observe(chance);
    while (state.probe(0) !== true && state.status() === "playing") {
      const seat = state.nextSeat(policy);
      state.apply(seat, policy.below(state.countMoves(seat)), chance);
    }
    if (state.probe(0) === true || state.status() === "failed") return new Scene(program, state, chance);
  }
  throw fault(example.stage?.span ?? example.span, "example-stage-not-reached", TRIES);
}

function problemsOf({ example, lower }: LoweredExample): Diagnostic[] {
  const { program, diagnostics } = lower();
  if (!program) return diagnostics.filter(({ severity }) => severity === "error");
  let scene: Scene | undefined;
  try {
    scene = arrange(program, example);
    for (const step of example.steps) if (!scene.state.problem()) scene.take(step);
    const problem = scene.state.problem();
    return problem ? [problem] : [];
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const texts = new Map(Object.entries(program.sources));
    return [...diagnose([error], texts), ...diagnose(scene?.doubts ?? [], texts)];
  }
}

/** `diagnostics` are about the rules themselves; if one is an error, no example is played. */
export function runExamples(
  entry: string,
  read: ReadFile,
  settings: GameSettings = {},
): { results: ExampleResult[]; diagnostics: Diagnostic[] } {
  const { examples, diagnostics } = readExamples(entry, read, settings);
  return { diagnostics, results: examples.map((one) => ({ title: one.example.title, problems: problemsOf(one) })) };
}
