/** Which moves take a card and which play one. The rules do not say, so it is found by watching where cards go. */
import { type Chance, randomChance } from "../../core/chance.js";
import type { Engine, GameInfo, ObservedState } from "../../core/engine.js";
import type { Game } from "../../core/match-types.js";
import { MoveParts } from "../../core/move-parts.js";
import { Random } from "../../core/random.js";
import type { LocationInfo, LogEntry } from "../../core/view.js";
import { faceReader, isOnTable, isOwn } from "../named-cards.js";
import { median } from "../statistics.js";
import { bump } from "../tally.js";
import { Arrivals, type Unnamed } from "./arrivals.js";

/** A slot is one argument of the moves with one label. */
export interface Roles extends Unnamed {
  /** The slots in which a card is bought, drafted or otherwise chosen from among those that others might get. */
  readonly takes: readonly number[];
  /** The slots in which a seat plays a card of its own. */
  readonly plays: readonly number[];
  /** By face: the copies that a seat ends a game with, beyond those that it took. */
  readonly given: readonly number[];
  /** The faces that are dealt far more often than they are taken. */
  readonly mostlyDealt: readonly number[];
  /** The faces whose play leads to a choice of a kind that other cards do not, and so takes practice. */
  readonly asking: readonly number[];
}

export type Act = "take" | "play";

const SLOTS_A_LABEL = 32;
/**
 * A label belongs to a card if it mostly comes straight after a play, and follows this share of the card's plays and
 * under this share of a usual card's.
 */
const FOLLOWS = { plays: 0.6, own: 0.08, usual: 0.01 };
const MOSTLY_DEALT = 3;
/** A kind that is named may be only a guess or a bluff. It is played if a copy leaves the hand so often. */
const KIND_PLAYED = 0.9;
const SURVEY = { games: 200, moves: 14_000, longest: 2000 };
/** A card that does nothing could be got rid of just as well, so these do not count as playing it. */
const RIDDANCE = /^(discard|drop|trash|scrap|toss|return|lose|pass|give|mulligan|exile|banish)/i;

export function slotOf({ label, argument }: MoveParts, part: number): number {
  return label * SLOTS_A_LABEL + argument[part];
}

/** What became of the cards named in one slot, from one kind of location. */
interface Fate {
  readonly slot: number;
  /** Empty for a kind of card, which lies nowhere. */
  readonly from: string;
  readonly where: "own" | "table" | "rival";
  /** No earlier argument is a card. */
  readonly first: boolean;
  named: number;
  /** The seat came to own one more, or it went from where it lay to another location of the seat's. */
  kept: number;
  /** One left a location of the seat's, and it gained none. */
  spent: number;
}

interface Naming {
  readonly fate: Fate;
  readonly seat: number;
  readonly face: number;
  readonly place?: LocationInfo;
  net: number;
  kept: boolean;
  /** The first location of the seat's that such a card then left. */
  left?: string;
  /** The label of the next move, if that was the same seat's. */
  next?: number;
}

class Survey {
  private readonly fates = new Map<string, Fate>();
  /** By name of location: cards that came to it from a seat, and that left a seat's without being named. */
  private readonly fed = new Map<string, number>();
  private readonly passedOn = new Map<string, number>();
  /** By name of location of the table: cards that went from it to a seat. */
  private readonly gave = new Map<string, number>();
  private readonly dealtTo = new Set<string>();
  /** For each game and seat, by face: the copies held at the end, and every naming. */
  private readonly holdings: { held: Map<number, number>; namings: Naming[] }[] = [];
  private readonly places: ReadonlyMap<string, LocationInfo>;
  private readonly faces: ReadonlyMap<string, number>;
  private readonly parts = new MoveParts();
  private readonly faceOf;
  private readonly info: GameInfo;
  private readonly arrivals: Arrivals;
  /** By label. */
  private readonly made = new Map<number, number>();

  constructor(private readonly engine: Engine) {
    const { info } = engine;
    this.info = info;
    this.arrivals = new Arrivals(engine);
    this.faceOf = faceReader(info);
    this.places = new Map(info.locations.map((location) => [location.id, location]));
    this.faces = new Map(info.cards.map(({ name }, face) => [name, face]));
  }

  /** Gives the number of moves made. */
  watch(random: Random): number {
    const { info, engine } = this;
    const luck = randomChance(random);
    const chance: Chance = {
      number: luck.number,
      card: (faces, to) => {
        if (!isOnTable(info.locations[to])) this.dealtTo.add(info.locations[to].name);
        return luck.card(faces, to);
      },
    };
    const state = engine.observe(chance);
    const all: Naming[] = [];
    /** By seat, those of its last move. */
    const open: Naming[][] = info.seatNames.map(() => []);
    let lastSeat = -1;
    const setup = state.log("all");
    for (const entry of setup) if (entry.type === "cards") this.noteArrivals(entry, [], 0);
    let read = setup.length;
    while (state.status() === "playing" && state.movesMade() < SURVEY.longest) {
      const seat = state.nextSeat(random);
      const move = random.below(state.countMoves(seat));
      const earlier = seat === lastSeat ? open[seat] : [];
      open[seat] = this.namings(state, seat, move);
      for (const naming of earlier) naming.next = this.parts.label;
      bump(this.made, this.parts.label, 1);
      this.arrivals.move(state, seat, this.parts, open[seat].length > 0);
      lastSeat = seat;
      all.push(...open[seat]);
      state.apply(seat, move, chance);
      const entries = state.log("all", read);
      read += entries.length;
      for (const entry of entries.filter(({ type }) => type === "cards")) {
        this.follow(entry, open.flat());
        this.noteArrivals(entry, open.flat(), state.movesMade());
      }
    }
    this.arrivals.endGame(state.movesMade());
    for (const { fate, net, kept, left } of all) {
      fate.named++;
      if (net > 0 || kept) fate.kept++;
      if (net <= 0 && left !== undefined && this.dealtTo.has(left)) fate.spent++;
    }
    const { locations } = state.view("all");
    for (let seat = 0; seat < info.players; seat++) {
      const held = new Map<number | undefined, number>();
      for (const { cards } of locations.filter((location) => location.seat === seat))
        for (const card of cards) bump(held, this.faces.get(card?.name ?? ""), 1);
      this.holdings.push({ held: held as Map<number, number>, namings: all.filter((naming) => naming.seat === seat) });
    }
    return state.movesMade();
  }

  roles(): Roles {
    const { info } = this;
    const fates = [...this.fates.values()];
    const near = (fate: Fate) => fates.filter(({ from, where }) => from === fate.from && where === fate.where);
    const isSupply = (fate: Fate) => {
      const named = near(fate).reduce((sum, other) => sum + other.named, 0);
      if (fate.where === "own") return (this.passedOn.get(fate.from) ?? 0) > named / 2;
      return fate.where === "table" && (this.fed.get(fate.from) ?? 0) < named / 2;
    };
    const keeps = ({ kept, named }: Fate) => kept >= named / 2;
    const taking = fates.filter(
      (fate) => isSupply(fate) && (keeps(fate) || (fate.first && fate.from !== "" && !near(fate).some(keeps))),
    );
    const takes = new Set(taking.map(({ slot }) => slot));
    const playing = fates.filter(
      ({ slot, where, from, first, spent, named }) =>
        (where === "own" || (from === "" && spent > KIND_PLAYED * named)) &&
        first &&
        !takes.has(slot) &&
        !RIDDANCE.test(info.labels?.[Math.floor(slot / SLOTS_A_LABEL)] ?? ""),
    );
    const fromHand = playing.filter(({ from }) => from === "" || this.dealtTo.has(from));
    const [given, took] = [0, 1].map(() => info.cards.map(() => 0));
    for (const { held, namings } of this.holdings) {
      for (const { face } of namings.filter(({ fate }) => takes.has(fate.slot))) {
        bump(held, face, -1);
        took[face]++;
      }
      for (const [face, copies] of held) if (face >= 0 && copies > 0) given[face] += copies / this.holdings.length;
    }
    const plays = (fromHand.length > 0 ? fromHand : playing).map(({ slot }) => slot);
    const dealt = this.arrivals.dealt((to) => !taking.some(({ from }) => from === info.locations[to].name));
    return {
      takes: [...takes],
      plays,
      given,
      mostlyDealt: [...info.cards.keys()].filter((face) => took[face] > 0 && dealt[face] > MOSTLY_DEALT * took[face]),
      asking: this.asking(plays),
      ...this.arrivals.result((location) => this.isStock(info.locations[location].name)),
    };
  }

  /** Most of what seats get from such a location is not what seats have put there. */
  private isStock(name: string): boolean {
    return (this.fed.get(name) ?? 0) < (this.gave.get(name) ?? 0) / 2;
  }

  private asking(plays: readonly number[]): number[] {
    const { cards, labels = [] } = this.info;
    const played = cards.map((): Naming[] => []);
    const all = this.holdings.flatMap(({ namings }) => namings).filter(({ fate }) => plays.includes(fate.slot));
    // A card that another card trades or trashes is named too, but the choice that follows is not its own.
    const most = all.reduce((top, { fate }) => Math.max(top, fate.named), 0);
    for (const naming of all) if (naming.fate.named > most / 2) played[naming.face].push(naming);
    const rates = played.map((namings) =>
      labels.map((_, label) => namings.filter(({ next }) => next === label).length / namings.length),
    );
    const usual = labels.map((_, label) => median(rates.map((each) => each[label]).filter(Number.isFinite)));
    const belongs = labels.map(
      (_, label) =>
        usual[label] < FOLLOWS.usual &&
        played.flat().filter(({ next }) => next === label).length > FOLLOWS.plays * (this.made.get(label) ?? 0),
    );
    return [...cards.keys()].filter((face) => rates[face].some((rate, label) => rate > FOLLOWS.own && belongs[label]));
  }

  private namings(state: ObservedState, seat: number, move: number): Naming[] {
    const { parts, info } = this;
    state.describeMove?.(seat, move, parts);
    const cards = [...Array(parts.size).keys()].filter((at) => this.faceOf(parts, at) >= 0);
    return cards.map((at) => {
      const place: LocationInfo | undefined = info.locations[parts.place[at]];
      const slot = slotOf(parts, at);
      const where = isOwn(info, place, seat) ? "own" : isOnTable(place) ? "table" : "rival";
      const [from, first] = [place?.name ?? "", parts.argument[at] === parts.argument[cards[0]]];
      const key = `${slot} ${where} ${from}`;
      const fate = this.fates.get(key) ?? { slot, from, where, first, named: 0, kept: 0, spent: 0 };
      this.fates.set(key, fate);
      return { fate, seat, face: this.faceOf(parts, at), place, net: 0, kept: false };
    });
  }

  private follow({ from: source = "", to: goal = "", cards = [] }: LogEntry, open: readonly Naming[]): void {
    const { info } = this;
    const [from, to] = [this.places.get(source), this.places.get(goal)];
    const about = open.filter(({ face }) => cards.includes(info.cards[face].name));
    // A whole pack that is passed on may hold another copy of the card that was picked from it.
    const leaving = about.filter(({ place, kept, net }) => place === from && !kept && net === 0);
    if (from && to && !isOnTable(from) && (to.seat !== from.seat || to.team !== from.team)) {
      bump(this.passedOn, from.name, cards.length - leaving.length);
      if (isOnTable(to)) bump(this.fed, to.name, cards.length);
    }
    for (const naming of about) {
      const [came, went] = [isOwn(info, to, naming.seat), isOwn(info, from, naming.seat)];
      naming.kept ||= came && from === naming.place;
      naming.net += Number(came) - Number(went);
      if (went) naming.left ??= from?.name;
    }
  }

  private noteArrivals(
    { from: source = "", to: goal = "", cards = [] }: LogEntry,
    open: readonly Naming[],
    time: number,
  ) {
    const { locations, teams } = this.info;
    const [from, to] = [this.places.get(source), this.places.get(goal)];
    if (!from || !to || !isOnTable(from) || isOnTable(to)) return;
    if (time > 0) bump(this.gave, from.name, cards.length);
    const seat = to.seat ?? teams[to.team ?? 0].seats[0];
    for (const face of cards.flatMap((name) => this.faces.get(name ?? "") ?? []))
      if (!open.some((naming) => naming.seat === seat && naming.face === face && (naming.place ?? from) === from))
        this.arrivals.arrive(seat, face, locations.indexOf(from), locations.indexOf(to), time);
  }
}

const known = new WeakMap<Game, Roles>();

/** From a few random games. */
export function findRoles(game: Game): Roles {
  const roles = known.get(game) ?? surveyRoles(game);
  known.set(game, roles);
  return roles;
}

function surveyRoles(game: Game): Roles {
  const survey = new Survey(game.engine);
  const random = new Random(1);
  const { cards, labels } = game.engine.info;
  for (let games = 0, moves = 0; labels && cards.length > 0 && games < SURVEY.games && moves < SURVEY.moves; games++)
    moves += survey.watch(random);
  return survey.roles();
}
