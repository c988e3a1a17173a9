/** How cards come from the table to a seat without being named in its move. */
import type { Engine, GameInfo, Position } from "../../core/engine.js";
import { type MoveParts, Part } from "../../core/move-parts.js";
import type { LocationInfo } from "../../core/view.js";
import { LoneCards } from "./lone-cards.js";

/** Moves that take, or bid for, whatever lies alone in a location: `buy supply[3]`, `take`, `bid 4`. */
export interface Claim {
  readonly label: number;
  /** Of the first argument. Without it, every move with the label claims from the same location. */
  readonly value?: number;
  readonly location: number;
}

export interface Unnamed {
  readonly claims: readonly Claim[];
  /** Faces: tokens, and cards that the rules hand out from a stock of their own. */
  readonly handedOut: readonly number[];
  /** Faces that mostly come from an open place in the course of play, in a way that no experiment here can vary. */
  readonly gathered: readonly number[];
}

/** What came of the moves with one label and first argument. */
interface Yield {
  readonly label: number;
  readonly value: number;
  made: number;
  /** `face` is -1 if it did not lie there alone when the move was made. */
  readonly gains: { readonly location: number; readonly face: number }[];
}

const SPARE_TOKENS = "spare_tokens";
const PASSING = /^(pass|done|fold|skip|decline|drop|end|stop|rest|wait)/i;
/** The share of its moves after which the card must come. Most bids are outbid, and whoever passes may be left with a lot. */
const SUCCESS = { bid: 0.1, pick: 0.5, pass: 0.9 };
const MOSTLY_ALONE = 0.9;
/** Cards that come in this first part of a game are being set up. */
const SETTING_UP = 0.15;

export function firstValue({ size, value }: MoveParts): number {
  return size > 0 ? value[0] : -1;
}

/** The face of each copy that starts in such a location. */
function startingIn(
  { cards, locations, startsIn = [] }: GameInfo,
  test: (location: LocationInfo) => boolean,
): number[] {
  return cards
    .flatMap(({ copies }, face) => Array<number>(copies).fill(face))
    .filter((_, copy) => locations[startsIn[copy]] && test(locations[startsIn[copy]]));
}

export function tokenFaces(info: GameInfo): number[] {
  return [...new Set(startingIn(info, ({ name }) => name === SPARE_TOKENS))];
}

export class Arrivals {
  private readonly info: GameInfo;
  private readonly yields = new Map<string, Yield>();
  /** By seat: its last move if that named no card, and what it saw then. */
  private readonly last: (Yield | undefined)[] = [];
  private readonly sights: readonly LoneCards[];
  private readonly all: { location: number; face: number; seat: number; to: number; late: boolean }[] = [];
  /** The move at which each arrival of this game came. */
  private times: number[] = [];
  private games = 0;

  constructor(engine: Engine) {
    this.info = engine.info;
    this.sights = engine.info.seatNames.map(() => new LoneCards(engine));
  }

  move(position: Position, seat: number, parts: MoveParts, namesCard: boolean): void {
    this.last[seat] = undefined;
    if (namesCard || (parts.size > 0 && (parts.kind[0] === Part.seat || parts.kind[0] === Part.unseenCard))) return;
    const [label, value] = [parts.label, firstValue(parts)];
    const known = this.yields.get(`${label} ${value}`) ?? { label, value, made: 0, gains: [] };
    this.yields.set(`${label} ${value}`, known);
    known.made++;
    this.last[seat] = known;
    this.sights[seat].look(position, seat);
  }

  /** A card that the seat did not name has come from `location` of the table. */
  arrive(seat: number, face: number, location: number, to: number, time: number): void {
    this.all.push({ location, face, seat, to, late: false });
    this.times.push(time);
    this.last[seat]?.gains.push({ location, face: this.sights[seat].in(location) === face ? face : -1 });
  }

  endGame(moves: number): void {
    const first = this.all.length - this.times.length;
    for (const [at, time] of this.times.entries()) this.all[first + at].late = time > SETTING_UP * moves;
    this.times = [];
    this.last.length = 0;
    this.games++;
  }

  /** By face: the copies that were dealt from a hidden place of the table to a location that `counts`. */
  dealt(counts: (to: number) => boolean): number[] {
    const copies = this.info.cards.map(() => 0);
    for (const { location, face, to } of this.all) if (!this.isOpen(location) && counts(to)) copies[face]++;
    return copies;
  }

  /** `isStock` leaves out the locations that seats fill themselves, such as a trick. */
  result(isStock: (location: number) => boolean): Unnamed {
    const { cards, locations } = this.info;
    const open = this.all.filter(({ location, late }) => late && this.isOpen(location) && isStock(location));
    const count = (some: typeof open, face: number) => some.filter((arrival) => arrival.face === face).length;
    const tokens = tokenFaces(this.info);
    const owned = startingIn(this.info, ({ seat, team }) => (seat ?? team) !== undefined);
    const mostly = [...cards.keys()].filter((face) => {
      const given = count(this.all, face) + this.games * owned.filter((own) => own === face).length;
      return !tokens.includes(face) && count(open, face) > given / 2;
    });
    const hasOwnStock = (face: number) => {
      const names = new Set(open.filter((each) => each.face === face).map(({ location }) => locations[location].name));
      return open.every((other) => other.face === face || !names.has(locations[other.location].name));
    };
    return {
      claims: this.claims((location) => this.isOpen(location) && isStock(location)),
      handedOut: [...tokens, ...mostly.filter(hasOwnStock)],
      gathered: mostly.filter((face) => !hasOwnStock(face)),
    };
  }

  private isOpen(location: number): boolean {
    return this.info.locations[location].visibility === "open";
  }

  private claims(isSupply: (location: number) => boolean): Claim[] {
    return (this.info.labels ?? []).flatMap((name, label): Claim[] => {
      const yields = [...this.yields.values()].filter((each) => each.label === label);
      const gains = yields.flatMap((each) => each.gains).filter(({ location }) => isSupply(location));
      const alone = gains.filter(({ face }) => face >= 0);
      // A move that always brings the same card, such as a wound, is not made for the sake of choosing it.
      if (alone.length < MOSTLY_ALONE * gains.length || new Set(alone.map(({ face }) => face)).size < 2) return [];
      const sources = [...new Set(alone.map(({ location }) => location))];
      const made = yields.reduce((sum, each) => sum + each.made, 0);
      if (sources.length === 1)
        return alone.length >= SUCCESS[PASSING.test(name) ? "pass" : "bid"] * made
          ? [{ label, location: sources[0] }]
          : [];
      return yields.flatMap(({ value, made, gains }) =>
        sources
          .filter((source) => gains.filter(({ location }) => location === source).length > SUCCESS.pick * made)
          .map((location) => ({ label, value, location })),
      );
    });
  }
}
