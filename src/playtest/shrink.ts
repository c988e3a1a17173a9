/** Turns a fault into a record, with as few moves as can be found. The search is bounded by work, not by the clock. */
import { type Chance, randomChance } from "../core/chance.js";
import type { ObservedState } from "../core/engine.js";
import type { Game, GameRecord } from "../core/match-types.js";
import { Random } from "../core/random.js";
import { STREAM } from "../core/seed.js";
import type { Job } from "./batch.js";
import { rotations } from "./seating.js";
import { type Breakage, faultKey, faultKind } from "./tally.js";

/** A move, with the chance that followed it: numbers, and cards by their faces. */
interface Step {
  readonly seat: number;
  readonly move: string;
  readonly draws: readonly number[];
}

interface Script {
  readonly opening: readonly number[];
  readonly steps: readonly Step[];
}

/** Moves to spend on one fault. A try that ends in an endless loop costs as much as many. */
const EFFORT = 150_000;
const COST_OF_A_TRY = 40;
const COST_OF_A_LOOP = 25_000;
const MOVES_SEARCHED_FOR_A_CYCLE = 2000;

/** Chance that notes what it gives. It gives what is wished for where it can, and else asks `fallback`. */
class WishedChance implements Chance {
  drawn: number[] = [];
  private wishes: readonly number[] = [];

  constructor(private readonly fallback?: Chance) {}

  wish(draws: readonly number[]): void {
    this.wishes = draws;
    this.drawn = [];
  }

  number(count: number): number {
    const number = this.fallback?.number(count) ?? (this.wishes[this.drawn.length] ?? 0) % count;
    this.drawn.push(number);
    return number;
  }

  card(faces: readonly number[], to: number): number {
    const at = this.fallback?.card(faces, to) ?? Math.max(0, faces.indexOf(this.wishes[this.drawn.length]));
    this.drawn.push(faces[at]);
    return at;
  }
}

function playStep(
  state: ObservedState,
  dealer: WishedChance,
  seat: number,
  move: number,
  draws: readonly number[],
): Step {
  const name = state.moveName(seat, move);
  dealer.wish(draws);
  state.apply(seat, move, dealer);
  return { seat, move: name, draws: dealer.drawn };
}

/** The game as it was played. */
function reproduce(game: Game, job: Job, fault: Breakage): Script {
  const deal = Math.floor(fault.game / rotations(job.bots).length);
  const dealer = new WishedChance(randomChance(new Random(job.seed, deal, STREAM.chance)));
  const policy = new Random(job.seed, fault.game, STREAM.moves);
  const state = game.engine.observe(dealer);
  const opening = dealer.drawn;
  const steps: Step[] = [];
  while (state.status() === "playing") {
    const made = fault.script?.[steps.length];
    const seat = made?.seat ?? state.nextSeat(policy);
    const move = made ? state.findMove(seat, made.move) : policy.below(state.countMoves(seat));
    steps.push(playStep(state, dealer, seat, move, []));
  }
  return { opening, steps };
}

/** Follows a script as closely as the rules allow: a move falls to whoever's turn it is, or gives way to a legal one. */
function attempt(game: Game, script: Script): { script: Script; end: ObservedState } {
  const dealer = new WishedChance();
  dealer.wish(script.opening);
  const end = game.engine.observe(dealer);
  const steps: Step[] = [];
  for (const step of script.steps) {
    const waiting = end.waiting();
    if (waiting === 0) break;
    const seat = (waiting >> step.seat) & 1 ? step.seat : 31 - Math.clz32(waiting & -waiting);
    steps.push(playStep(end, dealer, seat, Math.max(0, end.findMove(seat, step.move)), step.draws));
  }
  return { script: { opening: script.opening, steps }, end };
}

/** Delta debugging: drop a run of moves, and keep the result if the same fault still comes. */
function minimise(game: Game, fault: Breakage, original: Script): Script {
  let best = original;
  let effort = EFFORT;
  for (let length = best.steps.length >> 1; length > 0 && effort > 0; ) {
    const before = best;
    const stride = length <= game.players * 2 ? 1 : length;
    for (let at = 0; at + length <= best.steps.length && effort > 0; ) {
      const { script, end } = attempt(game, { ...best, steps: best.steps.toSpliced(at, length) });
      effort -= script.steps.length + (end.status() === "unfinished" ? COST_OF_A_LOOP : COST_OF_A_TRY);
      const problem = end.problem();
      if (problem && faultKey(problem) === faultKey(fault.diagnostic)) best = script;
      else at += stride;
    }
    // Short runs are tried at every length, because a round of turns is seldom a power of two.
    if (best === before) length = length <= game.players * 2 ? length - 1 : Math.max(length >> 1, game.players * 2);
  }
  return best;
}

/** Plays a script into a record. `until` may cut it short, with a note for its last move. */
function transcribe(game: Game, script: Script, until?: (state: ObservedState) => string | undefined): GameRecord {
  const dealer = new WishedChance();
  dealer.wish(script.opening);
  const match = game.start({ chance: dealer });
  for (const { seat, move, draws } of script.steps) {
    dealer.wish(draws);
    match.play(seat, move);
    const note = until?.(match.state);
    if (note === undefined) continue;
    const record = match.record();
    return { ...record, moves: record.moves.with(-1, { seat, move, note }) };
  }
  return match.record();
}

/** No shorter game reaches the limit of moves, so the record of one that does stops where it first goes in circles. */
function cycleSpotter(): (state: ObservedState) => string | undefined {
  const seen = new Map<string, number[]>();
  return (state) => {
    if (state.movesMade() > MOVES_SEARCHED_FOR_A_CYCLE) return undefined;
    const table = JSON.stringify(state.view("all"));
    const before = seen.get(table) ?? [];
    seen.set(table, [...before, state.movesMade()]);
    return before.length === 2 ? `The table is as it was after moves ${before[0]} and ${before[1]}.` : undefined;
  };
}

export function shrinkFault(game: Game, job: Job, fault: Breakage): GameRecord {
  const script = reproduce(game, job, fault);
  if (faultKind(fault) === "too long") return transcribe(game, script, cycleSpotter());
  return transcribe(game, minimise(game, fault, script));
}
