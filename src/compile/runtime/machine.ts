/**
 * Runs compiled rules from one decision to the next. The code is bound to this machine's cells, which lets V8 treat
 * them as constants; the states of a game take turns in it (see state.ts).
 */
import type { Chance } from "../../core/chance.js";
import type { Span } from "../../core/diagnostic.js";
import type { Pilot } from "../../core/pilot.js";
import { Random } from "../../core/random.js";
import { LIMITS } from "../../ir/program.js";
import { NO_INT } from "../../ir/types.js";
import type { DecisionEvent, TypedValue } from "../events.js";
import {
  CHOSEN,
  DECLARED,
  DEPTH,
  EXITED_AT,
  FUEL,
  type Layout,
  MOVES,
  PLAY_UNTIL,
  PREVIEW,
  SIGNAL,
  Signal,
  STATUS,
  Status,
  WINNERS,
  WORK,
  WORK_LIMIT,
} from "../layout.js";
import type { Recorder } from "../observe/recorder.js";
import { sentence } from "../observe/words.js";
import type { Effects } from "../prepare/effects.js";
import { drawBlind, isBlind } from "./blind.js";
import { CardActions } from "./card-actions.js";
import { Draft } from "./draft.js";
import { LoopWatch } from "./loop-watch.js";
import type { Menu } from "./menu.js";
import { Natives } from "./natives.js";
import { openingPosition } from "./opening.js";
import { type Draw, Piles } from "./piles.js";
import type { CompiledParam, Site } from "./sites.js";
import { type Frame, Snapshot, type Wait } from "./snapshot.js";
import { END_OF_PREVIEW, endlessGame, type FaultCode, fault, nothingToEnd, Stop, stuck } from "./stop.js";
import { Together } from "./together.js";
import { argumentValue } from "./tokens.js";
import { EMPTY, type List, type Value } from "./values.js";

/** What the emitter makes. */
export interface Code {
  main(frame: Frame): void;
  readonly threads: readonly ((frame: Frame, seat: number, args: List) => void)[];
  readonly sites: readonly Site[];
  /** By the number in `EXITED_AT`. */
  readonly exits: readonly { readonly label: string; readonly span: Span }[];
  scoreOf(seat: number): number;
  isOut(seat: number): number;
  teamOf?(seat: number): number;
  readonly probes: readonly (() => Value)[];
}

export class Machine {
  readonly now: Snapshot;
  readonly cells: Int32Array;
  readonly lists: List[];
  readonly choicesSeen: Float64Array;
  readonly piles: Piles;
  readonly dealer: CardActions;
  readonly draft: Draft;
  readonly together: Together;
  readonly loops: LoopWatch;
  readonly natives: Natives;
  readonly moveLimit: number;
  readonly passLimit: number;
  readonly code: Code;
  /** The state whose position is in `now`. */
  tenant: { leave(): void } | null = null;
  recorder: Recorder | null = null;
  /** The observed build draws from `source`, and the bare one from `chance`. */
  source: Chance | null = null;
  /** Takes the place of both in a sampler's replay. */
  steering: { card(cards: readonly number[], draw: Draw): number; number(count: number): number } | null = null;
  chance = new Random();
  policy = new Random();
  private pilot: Pilot | undefined;
  /** The last move's seat and arguments, for the rules to pick up. */
  chooser = -1;
  readonly args: Value[] = [EMPTY];
  /** The menus of the claim that is being put. */
  private claimed: Menu[] = [];
  private readonly opening: Snapshot;

  constructor(
    readonly layout: Layout,
    readonly effects: Effects,
    link: (machine: Machine) => Code,
  ) {
    this.moveLimit = layout.program.limits?.moves ?? LIMITS.moves;
    this.passLimit = layout.program.limits?.passes ?? LIMITS.passes;
    this.opening = openingPosition(layout, this.passLimit);
    this.now = new Snapshot(new Int32Array(layout.cellCount), layout.listCount).copyFrom(this.opening);
    this.cells = this.now.cells;
    this.lists = this.now.lists;
    this.choicesSeen = new Float64Array(this.cells.buffer, 0, 1);
    this.piles = new Piles(layout, this.cells);
    this.dealer = new CardActions(this);
    this.draft = new Draft(this.piles);
    this.together = new Together(this);
    this.loops = new LoopWatch(this.passLimit, this.cells);
    this.natives = new Natives(this);
    this.code = link(this);
  }

  start(playUntil: number): void {
    this.now.copyFrom(this.opening);
    this.cells[PLAY_UNTIL] = playUntil;
    this.run(null, 0);
  }

  /** Makes a move, and then random ones until `playUntil` have been made or a choice needs its caller. */
  apply(seat: number, move: number, playUntil: number, pilot?: Pilot): void {
    const menu = this.now.wait?.menus[seat];
    if (!menu) throw new RangeError(`Seat ${seat} is not waited for.`);
    menu.assertHas(move);
    this.cells[PLAY_UNTIL] = playUntil;
    this.pilot = pilot;
    this.run(menu, move);
    this.pilot = undefined;
  }

  /** Reads something that the rules work out, outside any statement. An error there gives `fallback`. */
  evaluate<Result>(read: () => Result, fallback: Result): Result {
    this.cells[WORK] = WORK_LIMIT;
    this.cells[DEPTH] = 0;
    try {
      return read();
    } catch (error) {
      this.asStop(error);
      return fallback;
    }
  }

  standing(seat: number): number {
    this.cells[WORK] = WORK_LIMIT;
    try {
      const score = this.code.scoreOf(seat);
      return score === NO_INT ? 0 : score;
    } catch (error) {
      this.asStop(error);
      return 0;
    }
  }

  isOut(seat: number): boolean {
    return this.layout.program.isOut !== undefined && this.evaluate(() => this.code.isOut(seat) !== 0, false);
  }

  teamOf(seat: number): number {
    return Math.max(
      -1,
      this.evaluate(() => this.code.teamOf?.(seat) ?? -1, -1),
    );
  }

  /** How much a strategy likes a move. An error in working it out gives 0. */
  preference(strategy: number, menu: Menu, move: number): number {
    const { args, cells } = this;
    menu.assertHas(move);
    const { params, preferences } = this.code.sites[menu.site.id].alternatives[menu.read(move, args)];
    const liking = preferences[strategy];
    if (!liking) return 0;
    for (let i = 0; i < params.length; i++) if (!params[i].plain) args[i] = argumentValue(params[i], args[i]);
    cells[WORK] = WORK_LIMIT;
    cells[DEPTH] = 0;
    try {
      return liking(menu.env, args);
    } catch (error) {
      this.asStop(error);
      return 0;
    }
  }

  /** Enters the rules at `now.frame`, in the running thread if there is one, and gives the signal that they end with. */
  enter(): number {
    const { now, cells } = this;
    const { frame, group } = now;
    now.frame = now.wait = null;
    this.loops.begin();
    cells[SIGNAL] = Signal.none;
    cells[DEPTH] = 0;
    cells[WORK] = WORK_LIMIT;
    if (group) this.code.threads[group.entry](frame, group.threads[0].seat, group.args);
    else this.code.main(frame);
    return cells[SIGNAL];
  }

  count(menu: Menu): void {
    this.cells[MOVES]++;
    this.choicesSeen[0] += menu.count;
  }

  /** Leaves a move where the rules will pick it up. */
  take(menu: Menu, move: number, timing: DecisionEvent["timing"]): void {
    const alternative = menu.read(move, this.args);
    const decision = this.recorder?.decided(menu, menu.at(move), timing);
    const { params, labelNumber } = menu.site.alternatives[alternative];
    this.cells[this.layout.lastChosen + menu.seat] = menu.site.secret ? -1 - labelNumber : 1 + labelNumber;
    if (!this.settleArguments(params)) this.drawArguments(menu, move, decision);
    this.chooser = menu.seat;
    this.cells[CHOSEN] = alternative;
    this.cells[FUEL] = this.passLimit;
    this.cells[WORK] = WORK_LIMIT;
  }

  /** Lets only the rules' own errors be handled. */
  asStop(error: unknown): Stop {
    if (error instanceof Stop) return error;
    if (error instanceof RangeError && error.message.includes("call stack")) return fault("too-deep", undefined);
    throw error;
  }

  // What follows, down to `run`, is called by the compiled rules.

  /** Before the moves of a `choose` are listed. */
  checkChooser(seat: number, span: Span): void {
    if (seat < 0) throw fault("nobody-to-ask", span);
    if (this.cells[PREVIEW] >= 0 && seat !== this.cells[PREVIEW]) throw END_OF_PREVIEW;
  }

  /** In a random playout: leaves the arguments of the draft's move with this number where the rules will pick them up. */
  takeDrafted(site: Site, move: number): void {
    const alternative = this.draft.read(move, this.args);
    this.cells[CHOSEN] = alternative;
    if (!this.settleArguments(site.alternatives[alternative].params))
      this.drawArguments(this.draft.toMenu(EMPTY), move);
  }

  /** Puts the drafted moves to their seat. True if the choice is made at once; if not, the rules must unwind. */
  ask(env: List): boolean {
    const { cells, now } = this;
    const menu = this.draft.toMenu(env);
    const { seat } = menu;
    const { span } = menu.site;
    const previewing = cells[PREVIEW] >= 0;
    const ownThread = !previewing && now.group?.threads[0].seat === seat;
    if (ownThread && this.together.release(menu)) return true;
    if (cells[MOVES] >= this.moveLimit) throw endlessGame(this.moveLimit, span);
    if (menu.count === 0) throw stuck(this.layout.program.seats[seat].name, span);
    if (!ownThread && cells[MOVES] < cells[PLAY_UNTIL]) {
      const move = this.policy.below(menu.count);
      this.count(menu);
      if (previewing) this.together.hold(menu, move);
      else this.take(menu, move, "direct");
      return true;
    }
    if (this.pilot && !ownThread && !previewing) {
      this.follow(this.pilot, menu);
      return true;
    }
    if (!ownThread) {
      const menus: Menu[] = Array(seat + 1);
      menus[seat] = menu;
      now.wait = { kind: "choice", seats: 1 << seat, menus, forks: EMPTY };
    }
    cells[SIGNAL] = Signal.wait;
    return false;
  }

  openClaim(): void {
    this.dealer.outsidePreview();
    this.claimed = [];
  }

  /** The drafted moves are one seat's part of the claim. */
  offer(env: List): void {
    const menu = this.draft.toMenu(env);
    this.claimed[menu.seat] = menu;
  }

  /** True if nobody was offered anything; if not, the rules must unwind. */
  claim({ span, alternatives }: Site): boolean {
    const menus = this.claimed;
    let seats = 0;
    for (let seat = 0; seat < menus.length; seat++) if (menus[seat]) seats |= 1 << seat;
    this.cells[CHOSEN] = alternatives.length - 1;
    if (seats === 0) return true;
    if (this.cells[MOVES] >= this.moveLimit) throw endlessGame(this.moveLimit, span);
    this.now.wait = { kind: "claim", seats, menus, forks: EMPTY };
    this.cells[SIGNAL] = Signal.wait;
    return false;
  }

  pick(cards: readonly number[], to: number, draw: Draw): number {
    if (this.steering) return this.steering.card(cards, draw);
    if (!this.source) return this.chance.below(cards.length);
    const faces = cards.map((card) => this.layout.faceOf[card]);
    return this.source.card(faces, to);
  }

  roll(count: number, span: Span): number {
    if (count < 1) throw fault("nothing-to-pick", span);
    this.dealer.outsidePreview();
    const source = this.steering ?? this.source;
    const value = source ? source.number(count) : this.chance.below(count);
    this.recorder?.rolled(count, value);
    return value;
  }

  growHeap(address: number, span: Span): void {
    if (address < 0 || address >= LIMITS.heap) throw fault("out-of-memory", span);
    this.now.resizeHeap(address + 1);
  }

  fault(code: FaultCode, span: Span | undefined): never {
    throw fault(code, span);
  }

  fail(parts: readonly (string | TypedValue)[], span: Span): never {
    throw new Stop("failed", "rules-failed", sentence(this.layout, parts), undefined, span);
  }

  private follow(pilot: Pilot, menu: Menu): void {
    const move = pilot.pick(menu.seat, menu);
    this.count(menu);
    this.take(menu, move, "direct");
    if (pilot.randomMoves < 0) return;
    this.cells[PLAY_UNTIL] = Math.min(this.cells[MOVES] + pilot.randomMoves, this.moveLimit);
    this.policy = pilot.policy;
    this.pilot = undefined;
  }

  /** Turns the tokens in `args` into cards. False, with nothing changed, if chance must say which cards they are. */
  private settleArguments(params: readonly CompiledParam[]): boolean {
    const { args } = this;
    for (let i = 0; i < params.length; i++) if (!params[i].plain && isBlind(args[i], this.piles)) return false;
    for (let i = 0; i < params.length; i++) if (!params[i].plain) args[i] = argumentValue(params[i], args[i]);
    return true;
  }

  private drawArguments(menu: Menu, index: number, decision?: DecisionEvent): void {
    const move = menu.at(index);
    const { params } = menu.site.alternatives[move.alternative];
    for (const [i, drawn] of drawBlind(this, menu, move, decision).entries())
      this.args[i] = argumentValue(params[i], drawn);
  }

  private run(menu: Menu | null, move: number): void {
    try {
      if (menu && !this.answer(menu, move)) return;
      for (;;) {
        const signal = this.enter();
        if (this.now.wait) return;
        if (signal >= Signal.firstLabel) {
          const { label, span } = this.code.exits[this.cells[EXITED_AT]];
          throw nothingToEnd(label, span);
        }
        if (signal === Signal.endGame || (signal === Signal.none && !this.now.group)) break;
        if (!this.together.moveOn(signal === Signal.wait)) return;
      }
      this.finish();
    } catch (error) {
      this.stop(this.asStop(error));
    }
  }

  /** True if the rules go on now. */
  private answer(menu: Menu, move: number): boolean {
    const wait = this.now.wait as Wait;
    this.count(menu);
    if (wait.kind === "together") return this.together.answer(wait, menu, move);
    this.take(menu, move, "direct");
    const others = wait.seats & ~(1 << menu.seat);
    if (others === 0 || this.cells[CHOSEN] < menu.site.alternatives.length - 1) return true;
    const menus = wait.menus.slice();
    menus[menu.seat] = undefined;
    this.now.wait = { kind: wait.kind, seats: others, menus, forks: wait.forks };
    return false;
  }

  private finish(): void {
    const { cells } = this;
    const { seats, lowestWins } = this.layout.program;
    cells[STATUS] = Status.over;
    if (cells[DECLARED]) return;
    let best = Number.NEGATIVE_INFINITY;
    for (let seat = 0; seat < seats.length; seat++) {
      const merit = lowestWins ? 0 - this.standing(seat) : this.standing(seat);
      if (merit > best) cells[WINNERS] = 0;
      if (merit >= best) cells[WINNERS] |= 1 << seat;
      best = Math.max(best, merit);
    }
  }

  private stop({ status, code, message, hint, span }: Stop): void {
    this.cells[STATUS] = Status[status];
    this.now.wait = null;
    this.now.problem = { severity: "error", code, message, hint, span };
  }
}
