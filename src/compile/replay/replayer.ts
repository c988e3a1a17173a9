/** Plays a compiled game for a sampler, on a machine of its own that never holds a true position. */

import type { Chance } from "../../core/chance.js";
import type { Engine, Position } from "../../core/engine.js";
import { newScript } from "../../core/match-chance.js";
import type { Random } from "../../core/random.js";
import type { Guide } from "../../sampler/guide.js";
import type { FreshStart, History, Place, ReplayEngine, Tape } from "../../sampler/replay-engine.js";
import type { Setting, Sight } from "../../sampler/trace.js";
import type { GameEvent } from "../events.js";
import { Recorder } from "../observe/recorder.js";
import type { Machine } from "../runtime/machine.js";
import type { Menu } from "../runtime/menu.js";
import type { Draw } from "../runtime/piles.js";
import type { Snapshot } from "../runtime/snapshot.js";
import { cardOf, unseenPlace } from "../runtime/tokens.js";
import { CompiledPosition } from "../state.js";
import { Details } from "./details.js";
import { dealOut } from "./fresh-start.js";
import type { Listener, Scene } from "./listener.js";
import { MovePicker, oneOf } from "./pick-move.js";
import { differOnlyInCards, Redealer } from "./redeal.js";
import { type Decision, Eyes, isDecision } from "./sights.js";

class SampledPosition extends CompiledPosition {
  get snapshot(): Snapshot {
    return this.current;
  }
}

const lowestSeat = (seats: number): number => 31 - Math.clz32(seats & -seats);

export class Replayer implements ReplayEngine, Scene {
  readonly setting: Setting;
  readonly eyes: Eyes;
  /** The position that is being played on. */
  readonly position: SampledPosition;
  seat = 0;
  guide!: Guide;
  sights: readonly Sight[] = [];
  private readonly recorder: Recorder;
  private readonly picker: MovePicker;
  private readonly details: Details | null;
  private started = false;
  private tape: number[] = [];
  /** How many of the recorder's events `progress` has looked at, and how many sights the step has given with them. */
  private counted = 0;
  private given = 0;

  constructor(
    private readonly game: Engine,
    readonly machine: Machine,
    private readonly listener: Listener,
  ) {
    const { layout, piles, code } = machine;
    this.setting = {
      isPile: layout.locations.map(({ family }) => family.kind === "pile"),
      cards: layout.program.startsIn.map((location, card) => ({ location, face: layout.faceOf[card] })),
    };
    this.eyes = new Eyes(layout, code.sites);
    this.picker = new MovePicker(piles, this.eyes.firstCopy);
    this.details = Details.of(machine);
    this.position = new SampledPosition(machine);
    machine.recorder = this.recorder = new Recorder(machine);
    machine.steering = {
      card: (cards, draw) => this.keep(this.steer(cards, draw)),
      number: (count) => this.keep(this.guide.choose(count)),
    };
  }

  restore(position: Position | null): void {
    this.position.occupy();
    this.started = position !== null;
    if (position) this.position.copyFrom(position);
  }

  save(): Position {
    return new SampledPosition(this.machine);
  }

  progress(): number {
    const { events, movedSoFar } = this.recorder;
    for (; this.counted < events.length - Number(movedSoFar > 0); this.counted++) {
      if (this.eyes.see(events[this.counted], this.seat)) this.given++;
    }
    return this.given;
  }

  play(seat: number, sights: readonly Sight[], guide: Guide): number[] | null {
    this.seat = seat;
    this.sights = sights;
    this.guide = guide;
    this.tape = [];
    this.given = 0;
    this.clearEvents();
    this.listener.begin(this);
    const fits = (this.started ? this.decide() : this.start()) && guide.finished;
    if (guide.learning)
      this.listener.deliver(guide.matchedInStep, fits ? "fitted" : this.wentAstray() ? "went astray" : "differed");
    return fits ? this.tape : null;
  }

  /** Makes the moves of a `together` that is still open: the seat's own, and any at random for those who are done. */
  hold(own: readonly Decision[], waiting: number, random: Random): number[] | null {
    const { position } = this;
    this.tape = [];
    for (const decision of own) {
      const [move] = position.countMoves(decision.seat)
        ? this.picker.named(position.menu(decision.seat), decision)
        : [];
      if (move === undefined) return null;
      this.apply(decision.seat, move);
    }
    while (position.waiting() & ~waiting) {
      const seat = lowestSeat(position.waiting() & ~waiting);
      if (!isHeld(this.apply(seat, random.below(position.countMoves(seat))).at(-1))) return null;
    }
    return this.tape;
  }

  differOnlyInCards(a: Position, b: Position): boolean {
    return differOnlyInCards(this.machine.layout, (a as SampledPosition).snapshot, (b as SampledPosition).snapshot);
  }

  redealer(base: Position, places: readonly Place[]): ((faces: readonly number[]) => Position) | null {
    this.restore(base);
    const redealer = new Redealer(this.machine.piles, (base as SampledPosition).snapshot, places);
    const dealt = new SampledPosition(this.machine);
    if (!redealer.ready) return null;
    return (faces) => {
      redealer.deal(faces, dealt.snapshot);
      return dealt;
    };
  }

  freshStart(base: Position, seat: number): FreshStart | null {
    this.restore(base);
    const { setting, sights, places } = dealOut(this.machine.piles, this.setting, seat);
    const deal = this.redealer(base, places);
    return deal && { setting, sights, deal };
  }

  history(last: Tape): History {
    const tapes: (readonly number[])[] = [];
    for (let tape: Tape | null = last; tape; tape = tape.previous) tapes.push(tape.entries);
    const entries = tapes.reverse().flat();
    const chance = newScript(this.game.info);
    const moves: { seat: number; move: string }[] = [];
    let at = 0;
    const source: Chance = {
      number: () => chance[chance.push(entries[at++]) - 1] as number,
      card: (faces) => {
        chance.push(this.game.info.cards[faces[entries[at]]].name);
        return entries[at++];
      },
    };
    const state = this.game.observe(source);
    while (at < entries.length) {
      const [seat, move] = [entries[at++], entries[at++]];
      moves.push({ seat, move: state.moveName(seat, move) });
      state.apply(seat, move, source);
    }
    return { chance, moves };
  }

  private clearEvents(): void {
    this.recorder.clear();
    this.counted = 0;
  }

  private keep(outcome: number): number {
    this.tape.push(outcome);
    return outcome;
  }

  private steer(cards: readonly number[], draw: Draw): number {
    if (draw === "next" || draw === "leaving") return this.steerOrder(cards, draw === "leaving");
    const { piles, layout } = this.machine;
    const location = piles.placeOf(cards[0]);
    const at = this.progress();
    const face =
      draw === "deal"
        ? this.guide.dealt(location, at, this.recorder.movedSoFar)
        : draw === "blind"
          ? this.guide.nextToLeave(location, at)
          : this.guide.faceAt(location, piles.drawnPosition(location, draw, cards.length), at);
    for (let index = 0; index < cards.length; index++) if (layout.faceOf[cards[index]] === face) return index;
    return this.guide.choose(cards.length);
  }

  /** The card that is next moved or shown most likely came next, and surely did if the rules move each as it comes. */
  private steerOrder(cards: readonly number[], leaves: boolean): number {
    const { piles, layout } = this.machine;
    const find = (location: number, face: number): number =>
      cards.findIndex((card) => layout.faceOf[card] === face && piles.placeOf(card) === location);
    const likely = this.guide.nextToAppear(this.progress(), find);
    if (leaves && likely >= 0) return likely;
    const first = Math.max(likely, 0);
    const faces = cards.map((_, i) => layout.faceOf[cards[(first + i) % cards.length]]);
    return (first + this.guide.choose(cards.length, faces)) % cards.length;
  }

  private start(): boolean {
    this.started = true;
    this.machine.start(0);
    return this.compare(this.recorder.events);
  }

  private apply(seat: number, move: number): readonly GameEvent[] {
    this.clearEvents();
    this.tape.push(seat, move);
    this.machine.apply(seat, move, 0);
    return this.recorder.events;
  }

  /** One move, or all the moves of one round of `together`, in which each seat's come in the order that it made them. */
  private decide(): boolean {
    const { position, sights } = this;
    const next: number[] = [];
    for (;;) {
      if (position.waiting() === 0) return false;
      const [first] = sights;
      const direct = isDecision(first) && !first.simultaneous;
      if (direct === (this.machine.now.wait?.kind === "together")) return false;
      const seat = direct ? first.seat : lowestSeat(position.waiting());
      if (position.countMoves(seat) === 0) return false;
      const at = direct
        ? 0
        : sights.findIndex((sight, i) => i >= (next[seat] ?? 0) && isDecision(sight) && sight.seat === seat);
      next[seat] = at < 0 ? sights.length : at + 1;
      const menu = position.menu(seat);
      // Another seat's held move is never shown if an earlier one made it illegal.
      const move = at < 0 ? this.guide.choose(menu.count) : this.find(menu, at);
      if (move < 0) return false;
      const events = this.apply(seat, move);
      if (!this.compare(events)) return false;
      if (!isHeld(events.at(-1))) return true;
    }
  }

  private find(menu: Menu, at: number): number {
    const { picker, sights, guide } = this;
    const decision = sights[at] as Decision;
    const plain = guide.learning ? -1 : picker.plainlyNamed(menu, decision);
    if (plain >= 0) return plain;
    const whole = picker.isWhollySeen(menu, decision);
    if (guide.learning && !decision.simultaneous) this.listenTo(menu, decision, whole);
    // Only its own seat is told which of two like cards in different places a move names.
    const sure = decision.seat === this.seat || (whole && !picker.isAmbiguous(menu));
    if (sure) return oneOf(picker.named(menu, decision), guide);
    const until = sights.findIndex((sight, i) => i > at && isDecision(sight));
    return picker.likely(
      menu,
      decision,
      at,
      (location) => guide.nextToLeave(location, at, until < 0 ? sights.length : until),
      guide,
    );
  }

  private listenTo(menu: Menu, { label, args }: Decision, whole: boolean): void {
    const { listener, machine } = this;
    const verdicts = this.picker.alternatives(menu, label, args).map((index) => {
      const { clues, params } = menu.site.alternatives[index];
      const isCards = (i: number): boolean => params[i].type === "card" || params[i].type === "cards";
      const named =
        whole && !args.some((argument, i) => isCards(i) && ([argument].flat() as number[]).some(unseenPlace));
      const values = args.map((argument, i) => (params[i].type === "card" ? cardOf(argument as number) : argument));
      const run = (clue = clues?.taken) => machine.evaluate(() => (clue ? clue(menu.env, values) : []), []);
      return listener.all([run(), named && clues?.takenWith ? run(clues.takenWith) : []]);
    });
    listener.note(listener.any(verdicts));
  }

  private compare(events: readonly GameEvent[]): boolean {
    const { guide } = this;
    const { faceOf } = this.machine.layout;
    for (const event of events) {
      const sight = this.eyes.see(event, this.seat);
      if (!sight) continue;
      if (guide.keeping && event.type === "cards")
        guide.follow(
          sight,
          event.cards.map(({ card }) => faceOf[card]),
          event.cards.map(({ position }) => position),
          event.asSet,
        );
      if (!guide.see(sight)) return false;
    }
    const endsStep = events.length > 0 && !isHeld(events[events.length - 1]);
    if (this.details && endsStep && !guide.see(this.details.seenBy(this.seat))) return false;
    this.given = guide.matchedInStep;
    return true;
  }

  /** Whether the replay did another kind of thing than the seat saw, rather than the same thing with other values. */
  private wentAstray(): boolean {
    const [expected, { instead }] = [this.sights[this.guide.matchedInStep], this.guide];
    return !expected || !instead || outline(expected) !== outline(instead);
  }
}

export function isHeld(event: GameEvent | undefined): boolean {
  return event?.type === "decision" && event.timing === "held";
}

function outline(sight: Sight): unknown {
  return sight.kind === "movement" ? `${sight.from} ${sight.to}` : "topic" in sight ? sight.topic : sight.kind;
}
