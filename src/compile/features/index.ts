/** A game's features for learners, derived from its rules and read from the cells of the bare build. */
import type { Position } from "../../core/engine.js";
import { MoveParts, Part } from "../../core/move-parts.js";
import { type Features, HIGHEST_BID, HOPES, type Senses, type Shortlist } from "../../core/senses.js";
import type { Program } from "../../ir/program.js";
import { reachableFuncs } from "../../ir/walk.js";
import type { Effects } from "../prepare/effects.js";
import type { BareState, CompiledPosition } from "../state.js";
import { cardSenses } from "./cards.js";
import { Catalogue } from "./catalogue.js";
import type { Context } from "./context.js";
import { Formulas } from "./formulas.js";
import { Groups, groupShapes } from "./groups.js";
import { Hints } from "./hints.js";
import { Modes } from "./modes.js";
import { Amount, LabelSense, ruleValue } from "./moves.js";
import { type Reader, Script } from "./script.js";
import { whoKnowsHoldings } from "./sight.js";
import { clockSense, situationSenses } from "./situation.js";
import { Traits } from "./traits.js";
import { Zones } from "./zones.js";

/** Weighing a hint, or searching for groups, costs about as much as reading this many features. */
const DEAR_MOVE = 60;

/** A bid is a small number, chosen from a few. */
const MOST_BIDS = 16;

const isBid = ({ size, kind, value }: MoveParts): boolean =>
  size === 1 && kind[0] === Part.number && value[0] >= 0 && value[0] <= HIGHEST_BID;

export class RuleSenses implements Senses {
  readonly names: readonly string[];
  readonly situations: number;
  readonly clocks: number;
  readonly shallow = false;
  readonly modes: readonly string[];
  private readonly modeFinder: Modes;
  readonly hopeful: boolean;
  readonly playsCards: boolean;
  readonly extraWork: number;
  readonly memorySize: number;
  private readonly context: Context;
  private readonly hints: Hints | undefined;
  private readonly situation: Reader;
  private readonly offered: number;
  private readonly labels: readonly LabelSense[];
  private readonly parts: MoveParts[] = [new MoveParts()];

  /** `source` is the program before its `define`s were inlined. `spare` is a state for these senses alone. */
  constructor(
    source: Program,
    effects: Effects,
    private readonly spare: BareState,
  ) {
    const { machine } = spare;
    const { layout } = machine;
    const formulas = new Formulas(source, effects, machine);
    const bodies = reachableFuncs(formulas.expressions).map(({ body }) => body);
    const catalogue = new Catalogue();
    for (const name of HOPES) catalogue.one(name);
    const script = new Script(machine);
    const expressions = [...formulas.expressions, ...bodies, ...formulas.groups];
    const traits = new Traits(layout, expressions);
    const zones = new Zones(layout, machine.piles, script, effects, whoKnowsHoldings(source, effects));
    const given = {
      machine,
      catalogue,
      script,
      formulas,
      traits,
      zones,
      groups: Groups.of({ machine, script, traits, zones }, groupShapes(expressions)),
      measured: new Int32Array(formulas.ofSituation.length),
      cardValues: new Int32Array(3 * formulas.ofCard.length),
    };
    this.context = { ...given, cardSense: cardSenses(given) };
    const hints = Hints.suit(this.context) ? new Hints(this.context) : undefined;
    const labels = [...effects.labels.keys()];
    this.hints = hints;
    this.extraWork = hints || formulas.searches ? DEAR_MOVE : 0;
    this.memorySize = hints?.memorySize ?? 0;
    const clock = clockSense(this.context, effects);
    this.clocks = catalogue.names.length;
    const groups = given.groups ? script.call(given.groups.situation(catalogue)) : "";
    const pieces = [...zones.look(), clock, groups, ...situationSenses(this.context, effects)];
    this.situation = script.compile(script.chain(hints ? [...pieces, script.call(hints.situation())] : pieces));
    this.offered = catalogue.each("I may", labels);
    this.situations = catalogue.names.length;
    const hintSense = hints?.hint();
    const shapes = [...formulas.shapes.values()];
    this.playsCards = shapes.some(({ params }) => params.some(({ type }) => type === "card" || type === "cards"));
    this.labels = labels.map((label) => {
      const own = shapes.filter((shape) => shape.label === label);
      return new LabelSense(this.context, hints, label, own, hintSense);
    });
    this.names = catalogue.distinctNames();
    this.modeFinder = new Modes(source, this.context);
    this.modes = this.modeFinder.names;
    // Where players have decks and nobody bids, the features of the decks already say who is ahead.
    this.hopeful = zones.holdings.length < 2 || this.modes.length > 1;
  }

  remember(position: Position, seat: number, move: number, memory: Int32Array): void {
    const { hints } = this;
    if (!hints) return;
    const [parts] = this.parts;
    const state = this.onBareBuild(position);
    state.describeMove(seat, move, parts);
    state.occupy();
    hints.memory = memory;
    // Where seats choose at once, a hint is not heard when it is chosen.
    const hint = state.isChoosingAlone(seat) ? this.labels[parts.label].hintOf(parts) : undefined;
    hints.remember(seat, hint, ruleValue(parts, 0), ruleValue(parts, 1));
  }

  read(position: Position, seat: number, list: Shortlist, memory: Int32Array, into: Features): void {
    const { parts, situation, labels } = this;
    const { moves, size, ends } = list;
    const few = position.countMoves(seat) <= MOST_BIDS;
    list.bidding = false;
    const state = this.onBareBuild(position);
    while (parts.length < size) parts.push(new MoveParts());
    for (let i = 0; i < size; i++) state.describeMove(seat, moves[i], parts[i]);
    if (this.hints) this.hints.memory = memory;
    state.seating(seat);
    situation(into, seat);
    for (let i = 0; i < size; i++)
      if (i === 0 || parts[i].label !== parts[i - 1].label) into.add(this.offered + parts[i].label, 1);
    const room = into.numbers.length;
    ends[0] = Math.min(room, into.end);
    for (let i = 0; i < size; i++) {
      const bid = few && isBid(parts[i]);
      labels[parts[i].label].add(
        into,
        seat,
        parts[i],
        bid ? Amount.bid : list.priors[i] !== 0 ? Amount.ofRange : Amount.plain,
      );
      list.bids[i] = bid ? parts[i].value[0] : -1;
      list.bidding ||= bid;
      ends[i + 1] = Math.min(room, into.end);
    }
    into.end = ends[size];
    list.mode = this.modeFinder.of(seat, list.bidding);
  }

  private onBareBuild(position: Position): CompiledPosition {
    if ((position as CompiledPosition).machine === this.spare.machine) return position as CompiledPosition;
    this.spare.copyFrom(position);
    return this.spare;
  }
}
