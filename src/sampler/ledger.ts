/** Turns a seat's sights into the legs and pools of `Routes`, and remembers which leg lay where. */

import type { Stretches } from "./mixer.js";
import type { Place } from "./replay-engine.js";
import { Fact, type Leg, NEVER, Pool, Routes, subjects } from "./routes.js";
import { type Finding, type Movement, type Setting, type Showing, type Shuffle, type Sight, UNSEEN } from "./trace.js";

/** A location's cards from one sight on: a pool, or the first `size` of `slots`, from the bottom up. */
interface Holding {
  readonly since: number;
  readonly pool: Pool | null;
  /** Shared with earlier holdings as long as the pile only grows or shrinks at the top. */
  readonly slots: Leg[];
  readonly size: number;
}

/** The legs of a stock, from the bottom up, around a movement that took cards from unknown places in it. */
interface Search {
  readonly before: readonly Leg[];
  readonly after: readonly Leg[];
}

/** Times within sight number `sight`: before it, and then its first and second halves. */
const before = (sight: number): number => 3 * sight + 3;
const early = (sight: number): number => 3 * sight + 4;
const late = (sight: number): number => 3 * sight + 5;

const NO_LEGS: readonly Leg[] = [];
/** How many sights after a move its cards are looked out for. */
export const FORESIGHT = 60;

/** So many unseen cards of these locations were named in a move, at this sight. */
export interface Naming {
  readonly locations: readonly number[];
  readonly count: number;
  readonly sight: number;
}

export class Ledger {
  readonly routes = new Routes();
  private readonly sights: Sight[] = [];
  /** By sight: the legs of the cards that it moved. */
  private readonly moved: (readonly Leg[])[] = [];
  private readonly searched = new Map<number, Search>();
  /** By location, oldest first. */
  private readonly holdings: Holding[][];
  /** The legs that were seen after being lost in a pool. */
  private readonly found: Leg[] = [];
  private readonly faceCount: number;

  constructor(private readonly setting: Setting) {
    this.holdings = setting.isPile.map((pile) => [
      { since: -1, pool: pile ? null : new Pool(false), slots: [], size: 0 },
    ]);
    this.faceCount = (setting.cards.at(-1)?.face ?? 0) + 1;
    for (const { face, location } of setting.cards) this.put([this.routes.place(face)], location, false, -1);
  }

  add(sight: Sight): void {
    const index = this.sights.push(sight) - 1;
    this.moved.push(sight.kind === "movement" ? this.move(sight, index) : NO_LEGS);
    if (sight.kind === "shuffle") this.shuffle(sight, index);
    if (sight.kind === "showing") this.show(sight, index);
  }

  movedBy(sight: number): readonly Leg[] {
    return this.moved[sight] ?? NO_LEGS;
  }

  /** The faces of the next such group to be shown to the seat, or the legs of the next to leave, if that is soon. */
  sequelOf({ locations, count, sight }: Naming): readonly (number | Leg)[] | undefined {
    for (let index = sight; index < Math.min(this.sights.length, sight + FORESIGHT); index++) {
      const next = this.sights[index];
      if (!("faces" in next) || next.faces.length !== count) continue;
      if (next.kind === "movement" && locations.includes(next.from)) return this.moved[index];
      if (next.kind === "showing" && locations.includes(next.location) && !next.faces.includes(UNSEEN))
        return next.faces;
    }
    return undefined;
  }

  searchedBy(sight: number): Search | undefined {
    return this.searched.get(sight);
  }

  /** How many of `routes.legs` had begun by the end of a sight. */
  legsBefore(sight: number): number {
    return this.routes.legs.findLastIndex((leg) => leg.left <= late(sight)) + 1;
  }

  /** The leg at a position in a pile just before a sight, if the seat could follow the pile's order then. */
  slot(location: number, position: number, sight: number): Leg | undefined {
    const { slots, size } = this.holding(location, sight);
    return position >= 0 && position < size ? slots[position] : undefined;
  }

  only(face: number): Uint8Array {
    return new Uint8Array(this.faceCount).fill(1, face, face + 1);
  }

  /** A finding about the time just before a sight. */
  fact({ location, position, newest, faces, min, max }: Finding, sight: number): Fact {
    const { pool, slots, size } = this.holding(location, sight);
    const time = before(sight);
    const one = pool
      ? pool.arrivals.findLast((leg) => leg.face === newest && leg.arrived < time)
      : this.slot(location, position, sight);
    return new Fact(time, faces, min, max, one ? [one] : (pool ?? slots.slice(0, size)));
  }

  /** For each location that held any just before a sight, the legs whose cards were in doubt then. */
  doubtful(sight: number): { legs: Leg[]; time: number }[] {
    const time = before(sight);
    const found = this.holdings.map((_, location) => {
      const { pool, slots, size } = this.holding(location, sight);
      const unsure = (leg: Leg): boolean => !leg.seen || (pool !== null && pool.lastUnseenDeparture > leg.arrived);
      return { legs: subjects(pool ?? slots.slice(0, size), time).filter(unsure), time: pool ? time : -1 };
    });
    return found.filter(({ legs }) => legs.length > 0);
  }

  /** What a mixer may change now. */
  stretches(): Stretches {
    const drawn: Leg[] = [];
    const undrawn: Leg[] = [];
    const [drawnPlaces, undrawnPlaces]: Place[][] = [[], []];
    let horizon = NEVER;
    for (const [location, history] of this.holdings.entries()) {
      const { pool, slots, size } = history[history.length - 1];
      for (const [position, end] of (pool ? present(pool) : slots.slice(0, size)).entries()) {
        if (end.seen && !(pool && pool.lastUnseenDeparture > end.arrived)) continue;
        const isDrawn = !end.inStock || end.into !== null || end.usedAt !== NEVER;
        (isDrawn ? drawn : undrawn).push(end);
        (isDrawn ? drawnPlaces : undrawnPlaces).push({ location, position: pool ? -1 : position, face: end.face });
        let start = end;
        while (!start.seen && !start.into?.isShuffle) start = start.previous as Leg;
        horizon = Math.min(horizon, start.arrived);
      }
    }
    const muddled = new Map<Pool, boolean>();
    const closed: Leg[] = [];
    for (const leg of this.found) {
      const end = leg.previous as Leg;
      const pool = end.into as Pool;
      if (leg.left <= horizon || pool.isShuffle || (end.seen && pool.lastUnseenDeparture < end.arrived)) continue;
      if (!muddled.has(pool)) muddled.set(pool, !isDealtHand(pool));
      if (muddled.get(pool)) closed.push(end);
    }
    return { drawn, undrawn, closed, places: [...drawnPlaces, ...undrawnPlaces] };
  }

  private holding(location: number, sight: number): Holding {
    const history = this.holdings[location];
    let low = 0;
    for (let high = history.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (history[middle].since < sight) low = middle;
      else high = middle - 1;
    }
    return history[low];
  }

  private latest(location: number): Holding {
    return this.holdings[location].at(-1) as Holding;
  }

  private hold(location: number, since: number, pool: Pool | null, slots: Leg[] = [], size = slots.length): void {
    const history = this.holdings[location];
    if (this.latest(location).since === since) history.pop();
    history.push({ since, pool, slots, size });
  }

  private move(movement: Movement, index: number): Leg[] {
    const { from, to, under, faces, positions } = movement;
    const { pool } = this.latest(from);
    if (from === to && positions && !pool && faces.length > 1) {
      // Within one pile, each card has been put back before the next is taken.
      return faces.flatMap((face, i) => this.move({ ...movement, faces: [face], positions: [positions[i]] }, index));
    }
    const legs = pool || !positions ? this.takeLoose(movement, index) : this.takePlaced(from, positions, index);
    for (const [i, leg] of legs.entries()) {
      leg.inStock = false;
      if (faces[i] !== UNSEEN) this.reveal(leg, faces[i]);
    }
    this.put(legs, to, under, index);
    return legs;
  }

  private takePlaced(location: number, positions: readonly number[], index: number): Leg[] {
    let { slots, size } = this.latest(location);
    const legs = positions.map((given) => {
      const position = given < 0 ? size - 1 : given;
      const leg = slots[position];
      if (position < --size) slots = slots.slice(0, size + 1).toSpliced(position, 1);
      return leg;
    });
    this.hold(location, index, null, slots, size);
    return legs;
  }

  /**
   * A pile that loses a card from an unknown place can no longer be followed. A stock is then as good as shuffled; any
   * other is probably a hand, and is a pool until it is emptied or shuffled.
   */
  private takeLoose({ from: location, faces, earliest }: Movement, index: number): Leg[] {
    const holding = this.latest(location);
    const slots = holding.slots.slice(0, holding.size);
    const pool = holding.pool ?? this.poolOf(slots, false, before(index));
    const legs = this.leave(
      pool,
      faces,
      (earliest && justBeforeLatest(pool, pool.size - faces.length)) || early(index),
    );
    if (pool.size === 0) this.hold(location, index, this.setting.isPile[location] ? null : new Pool(false));
    else if (holding.pool) return legs;
    else if (!slots.some((leg) => leg.inStock)) this.hold(location, index, pool);
    else {
      const after = this.stock(pool, pool.size, early(index));
      this.searched.set(index, { before: slots, after });
      this.hold(location, index, null, [...after]);
    }
    return legs;
  }

  private poolOf(legs: readonly Leg[], isShuffle: boolean, time: number): Pool {
    const pool = new Pool(isShuffle);
    for (const leg of legs) this.routes.arrive(leg, pool, time);
    return pool;
  }

  /** Each seen card is linked to one with its face where the guess has one there, which saves a repair. */
  private leave(pool: Pool, faces: readonly number[], time: number): Leg[] {
    const here = present(pool).filter((leg) => leg.arrived < time);
    const take = (at: number): Leg | undefined => (at < 0 ? undefined : here.splice(at, 1)[0]);
    const matches = faces.map((face) => take(face === UNSEEN ? -1 : here.findIndex((leg) => leg.face === face)));
    pool.size -= faces.length;
    if (faces.includes(UNSEEN)) pool.lastUnseenDeparture = time;
    return matches.map((match) => this.routes.depart(match ?? (here.pop() as Leg), time));
  }

  private stock(pool: Pool, count: number, time: number): Leg[] {
    const legs = this.leave(pool, Array<number>(count).fill(UNSEEN), time);
    for (const leg of legs) leg.inStock = true;
    return legs;
  }

  private put(legs: readonly Leg[], location: number, under: boolean, index: number): void {
    const { pool, slots, size } = this.latest(location);
    if (pool) {
      for (const leg of legs) this.routes.arrive(leg, pool, late(index));
    } else if (under) {
      this.hold(location, index, null, [...legs.toReversed(), ...slots.slice(0, size)]);
    } else {
      const grown = slots.length === size ? slots : slots.slice(0, size);
      grown.push(...legs);
      this.hold(location, index, null, grown);
    }
  }

  private shuffle({ location, count, under }: Shuffle, index: number): void {
    const { pool, slots, size } = this.latest(location);
    if (!this.setting.isPile[location] || count < (pool ? pool.size : 2)) return;
    const kept = slots.slice(0, size);
    const mixed = pool ?? this.poolOf(kept.splice(under ? 0 : size - count, count), true, early(index));
    const legs = this.stock(mixed, count, late(index));
    this.hold(location, index, null, under ? [...legs, ...kept] : [...kept, ...legs]);
  }

  private show({ location, faces, positions }: Showing, index: number): void {
    const { pool, slots } = this.latest(location);
    if (pool?.size === faces.length && !faces.includes(UNSEEN)) {
      // As sightings, they cut each card's way into short journeys, which are far easier to mend than a chain of facts.
      const legs = this.leave(pool, faces, early(index));
      for (const [i, leg] of legs.entries()) this.reveal(leg, faces[i]);
      this.put(legs, location, false, index);
      return;
    }
    for (const [i, face] of faces.entries()) {
      if (face === UNSEEN) continue;
      if (positions && !pool) {
        this.reveal(slots[positions[i]], face);
      } else if (faces.indexOf(face) === i) {
        const min = faces.filter((other) => other === face).length;
        this.routes.learn(this.fact({ location, position: -1, faces: this.only(face), min, max: NEVER }, index));
      }
    }
  }

  private reveal(leg: Leg, face: number): void {
    if (leg.seen) return;
    this.routes.reveal(leg, face);
    this.found.push(leg);
  }
}

/** The legs whose cards are in the pool now, latest first. */
function present({ arrivals, size }: Pool): Leg[] {
  const here: Leg[] = [];
  for (let index = arrivals.length - 1; here.length < size; index--) {
    if (arrivals[index].next === null) here.push(arrivals[index]);
  }
  return here;
}

/** Whether its unseen cards all came from one shuffle before any left. It then makes no odds which came when. */
function isDealtHand({ arrivals, facts, lastUnseenDeparture }: Pool): boolean {
  const unseen = arrivals.filter((leg) => !leg.seen);
  const source = unseen[0]?.previous?.into;
  const dealt = unseen.at(-1)?.arrived ?? 0;
  if (lastUnseenDeparture >= 0 || !source?.isShuffle || (facts.length > 0 && facts[0].time < dealt)) return false;
  return arrivals.every((leg) => leg.until > dealt && (leg.seen || (leg.previous?.into === source && !leg.facts)));
}

/** The time just before a pool's last few cards came, if they came after all the rest and none has left since. */
function justBeforeLatest({ arrivals }: Pool, count: number): number | undefined {
  const [older, first] = [arrivals.at(-count - 1), arrivals.at(-count)];
  if (count === 0 || !older || !first || older.arrived === first.arrived) return undefined;
  return arrivals.some((leg) => leg.next !== null && leg.until > first.arrived) ? undefined : first.arrived - 1;
}
