/** The table as one seat sees it: locations grouped by whose they are, each group with the bit set of its seen cards. */
import type { Family } from "../../ir/program.js";
import { BITS, Facing, type Layout, SIZE } from "../layout.js";
import type { Effects } from "../prepare/effects.js";
import type { Piles } from "../runtime/piles.js";
import { type Code, repeat, type Script, type Term, tally } from "./script.js";

export type Side = "table" | "my" | "allies'" | "rivals'";

export interface Zone {
  readonly name: string;
  readonly side: Side;
  /** A zone of holdings has none. */
  readonly family?: Family;
  /** Whether its cards are looked at, and not only counted. */
  readonly visible: boolean;
  /** By seat: the first cell of each of its locations. */
  readonly records: readonly Int32Array[];
  /** Where its bit set lies in `Zones.bits`. */
  readonly at: number;
}

export class Zones {
  readonly all: Zone[] = [];
  /** All that the seat has, seen or not, and all that its rivals have; each only where the seat can know it. */
  readonly holdings: Zone[] = [];
  /** By seat and then location: the index of its zone. */
  private readonly zoneOf: Int32Array;
  /** The bit sets of the zones, and of the cards that the seat does not see. */
  readonly bits: Int32Array;
  readonly unseenAt = 0;
  /** By card: the bits of the cards with its face, in its word. */
  readonly twins: Int32Array;
  /** Some cards are turned face up or face down. */
  readonly turning: boolean;
  /** By seat: the first cell of each location whose cards it does not see. */
  private readonly closed: Int32Array[];
  private readonly shown: Zone[];

  constructor(
    private readonly layout: Layout,
    private readonly piles: Piles,
    private readonly script: Script,
    effects: Effects,
    holdings: "everyone" | "owner" | "nobody",
  ) {
    const { program, locations, words, faceOf } = layout;
    const seats = [...program.seats.keys()];
    this.turning = effects.uses("turn up") || effects.uses("turn down");
    this.zoneOf = new Int32Array(seats.length * locations.length);
    const placesWhere = (test: (location: number, seat: number) => boolean): number[][] =>
      seats.map((seat) => [...locations.keys()].filter((location) => test(location, seat)));
    const recordsOf = (places: number[][]): Int32Array[] =>
      places.map((some) => Int32Array.from(some, (location) => layout.record(location)));
    const sees = (location: number, seat: number): boolean => (layout.seenBy[location] & (1 << seat)) !== 0;
    const decks = program.families.some(({ owner, visibility }) => owner === "player" && visibility === "hidden");
    const sides = !decks || holdings === "nobody" ? [] : holdings === "owner" ? ["my"] : ["my", "rivals'"];
    let sets = 1;
    for (const family of program.families) {
      for (const side of ["table", "my", "allies'", "rivals'"] as const) {
        const places = placesWhere((at, seat) => locations[at].family === family && this.sideOf(at, seat) === side);
        if (places.every((some) => some.length === 0)) continue;
        for (const seat of seats)
          for (const location of places[seat]) this.zoneOf[seat * locations.length + location] = this.all.length;
        const seen = effects.uses("turn up") || places.some((some, seat) => some.some((at) => sees(at, seat)));
        // Where players have decks, what lies in a stack or a supply says little that their holdings do not.
        const visible = seen && !(sides.length > 0 && family.visibility === "open" && family.layout?.style === "stack");
        const name = side === "table" ? family.name : `${side} ${family.name}`;
        this.all.push({ name, side, family, visible, records: recordsOf(places), at: words * sets++ });
      }
    }
    for (const side of sides as Side[]) {
      const places = placesWhere((at, seat) => layout.seatOf(at) >= 0 && this.sideOf(at, seat) === side);
      this.holdings.push({
        name: `${side} cards`,
        side,
        visible: true,
        records: recordsOf(places),
        at: words * sets++,
      });
    }
    this.closed = recordsOf(placesWhere((location, seat) => !sees(location, seat)));
    this.shown = [...this.all.filter(({ visible }) => visible), ...this.holdings];
    this.bits = new Int32Array(words * sets);
    this.twins = faceOf.map((face, card) => {
      let mask = 0;
      for (let other = card & ~31; other <= (card | 31); other++) if (faceOf[other] === face) mask |= 1 << other;
      return mask;
    });
  }

  /** Whether two seats are of one team. */
  areAllies(seat: number, other: number): boolean {
    return (
      seat === other || this.layout.program.teams.some(({ seats }) => seats.includes(seat) && seats.includes(other))
    );
  }

  /** Fills `bits` for the seat. */
  look(): Code[] {
    const { words, cards, facing } = this.layout;
    const bits = this.script.use(this.bits);
    const gather = (records: readonly Int32Array[], at: number, mask = (_: Term): string => ""): Code => {
      const union = (word: Term): Code => this.eachRecord(records, (record) => `n|=S[${record}+${BITS}+${word}];`);
      return repeat(words, (word) => `n=0;${union(word)}${bits}[${at}+${word}]=n${mask(word)};`, "w");
    };
    const turned = `for(let i=0;i<${cards};i++){v=S[${facing}+i];
if(v===${Facing.down})${bits}[i>>5]|=1<<i;else if(v===${Facing.up})${bits}[i>>5]&=~(1<<i)}`;
    return [
      gather(this.closed, this.unseenAt),
      this.turning ? turned : "",
      ...this.shown.map(({ records, at, family }) =>
        gather(records, at, family && this.turning ? (word) => `&~${bits}[${word}]` : undefined),
      ),
    ];
  }

  /** The cards that the seat alone sees. */
  hand(): Zone | undefined {
    return this.all.find(({ side, family }) => side === "my" && family?.visibility === "private");
  }

  /** Puts the cards of the set at `at` into a list from `start` on, as far as there is room; gives where they end. */
  list(at: number, into: Int32Array, start: number): number {
    let end = start;
    for (let word = 0; word < this.layout.words; word++)
      for (let rest = this.bits[at + word]; rest !== 0 && end < into.length; rest &= rest - 1)
        into[end++] = word * 32 + 31 - Math.clz32(rest & -rest);
    return end;
  }

  sees(card: number): boolean {
    return (this.bits[card >> 5] & (1 << card)) === 0;
  }

  /** The same as an expression, which is false of none. */
  seen(card: Term): Term {
    return `(${card}>=0&&(${this.script.use(this.bits)}[${card}>>5]&1<<${card})===0)`;
  }

  /** The index of a location's zone, for the seat. */
  indexOf(location: Term): Term {
    return `${this.script.use(this.zoneOf)}[s*${this.layout.locations.length}+${location}]`;
  }

  isPile(location: Term): Term {
    return `${this.script.use(this.piles.isPile)}[${location}]===1`;
  }

  isRival(other: Term): Term {
    const seats = [...this.layout.program.seats.keys()];
    const masks = seats.map((seat) =>
      seats.reduce((mask, one) => mask | (this.areAllies(seat, one) ? 0 : 1 << one), 0),
    );
    return `(${this.script.bySeat(masks)}>>${other}&1)`;
  }

  /** Sets `n` to the number of cards in a zone, seen or not. */
  size({ records }: Zone): Code {
    return `n=0;${this.eachRecord(records, (record) => `n+=S[${record}+${SIZE}];`)}`;
  }

  /** Sets `n` to how many cards the set at `at` shares with the one at `from` of `sets`. */
  shared(at: Term, sets: Int32Array, from: Term): Code {
    const [bits, others] = [this.script.use(this.bits), this.script.use(sets)];
    return `n=0;${repeat(this.layout.words, (word) => tally(`${bits}[${at}+${word}]&${others}[${from}+${word}]`), "w")}`;
  }

  /** Sets `n` to how many of the cards from `first` up to `end`, which have one face, are in the set at `at`. */
  copies(at: Term, first: Term, end: Term): Code {
    const word = `${this.script.use(this.bits)}[${at}+(i>>5)]&${this.script.use(this.twins)}[i]`;
    return `n=0;for(let i=${first};i<${end};i=(i|31)+1){${tally(word)}}`;
  }

  /** A seat with fewer locations than another is given the empty one for the rest. */
  private eachRecord(records: readonly Int32Array[], body: (record: Term) => Code): Code {
    const most = Math.max(...records.map(({ length }) => length));
    const recordOf = (some: Int32Array, at: number): number => some[at] ?? this.layout.record(-1);
    return repeat(most, (index) => {
      if (typeof index === "number") return body(this.script.bySeat(records.map((some) => recordOf(some, index))));
      const all = records.flatMap((some) => Array.from({ length: most }, (_, at) => recordOf(some, at)));
      return body(`${this.script.use(Int32Array.from(all))}[s*${most}+${index}]`);
    });
  }

  private sideOf(location: number, seat: number): Side {
    const { family, owner } = this.layout.locations[location];
    if (family.owner === "table") return "table";
    if (family.owner === "team") return this.layout.program.teams[owner].seats.includes(seat) ? "my" : "rivals'";
    return owner === seat ? "my" : this.areAllies(seat, owner) ? "allies'" : "rivals'";
  }
}
