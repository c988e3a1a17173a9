/** The cards' places in the cells: bit sets for every location, and a ring of links for each pile. */

import { countBits } from "../../core/bits.js";
import type { Random } from "../../core/random.js";
import { BITS, EVERYONE, Facing, type Layout, LOOSE_SIZE, SIZE } from "../layout.js";
import { cardsAt } from "./values.js";

/**
 * What a card is drawn for: to be dealt, to be taken blind, to take the top or bottom place among a pile's shuffled
 * cards, to be put over or under a pile as one of a shuffled packet, or to come next in a set's secret order, in which
 * case it may be known to be leaving.
 */
export type Draw = "deal" | "blind" | "top" | "bottom" | "over" | "under" | "next" | "leaving";

export class Piles {
  readonly isPile: Uint8Array;
  private readonly seats: Int32Array;

  constructor(
    readonly layout: Layout,
    readonly cells: Int32Array,
  ) {
    this.isPile = Uint8Array.from(layout.locations, ({ family }) => Number(family.kind === "pile"));
    this.seats = Int32Array.from(layout.locations, (_, location) => layout.seatOf(location));
  }

  /** Empties every location and puts each card where it starts. */
  setOut(): void {
    const { cells, layout } = this;
    for (let head = layout.heads - 1; head < layout.stretches; head++) {
      cells[layout.next + head] = cells[layout.previous + head] = head;
    }
    cells[layout.where - 1] = -1;
    cells.fill(-1, layout.owner - 1, layout.owner + layout.cards);
    for (const [card, location] of layout.program.startsIn.entries()) this.put(card, location, false);
  }

  placeOf(card: number): number {
    return this.cells[this.layout.where + card];
  }

  size(location: number): number {
    return this.cells[this.layout.record(location) + SIZE];
  }

  /** How many of a pile's cards are in no order yet. */
  looseSize(location: number): number {
    return this.cells[this.layout.record(location) + LOOSE_SIZE];
  }

  contents(location: number): number[] {
    return cardsAt(this.cells, this.layout.record(location) + BITS, this.layout.words);
  }

  looseCards(location: number): number[] {
    return cardsAt(this.cells, this.looseBits(location), this.layout.words);
  }

  /** What `CardActions.drawFrom` would pick of a set or of a pile's loose cards, without listing them. */
  drawOne(location: number, chance: Random): number {
    const { cells, layout } = this;
    const loose = this.isPile[location] === 1;
    const bits = loose ? this.looseBits(location) : layout.record(location) + BITS;
    let skip = chance.below(loose ? this.looseSize(location) : this.size(location));
    let word = 0;
    for (; ; word++) {
      if (cells[bits + word] === 0) continue;
      const count = countBits(cells[bits + word]);
      if (skip < count) break;
      skip -= count;
    }
    let rest = cells[bits + word];
    for (; skip > 0; skip--) rest &= rest - 1;
    // Of identical cards it is the first.
    const first = layout.firstCopy[word * 32 + 31 - Math.clz32(rest & -rest)];
    word = first >> 5;
    for (rest = cells[bits + word] & (-1 << first); rest === 0; ) rest = cells[bits + ++word];
    return word * 32 + 31 - Math.clz32(rest & -rest);
  }

  isLoose(card: number): boolean {
    return (this.cells[this.looseBits(this.placeOf(card)) + (card >> 5)] & (1 << card)) !== 0;
  }

  /** Whether the card has a position, which it has not in a set or among a pile's shuffled cards. */
  isPlaced(card: number): boolean {
    return this.isPile[this.placeOf(card)] === 1 && !this.isLoose(card);
  }

  /** A pile from the bottom up, or a set. Cards in no order yet stand in pack order. */
  ordered(location: number): number[] {
    if (this.isPile[location] !== 1) return this.contents(location);
    const { cells, layout } = this;
    const head = layout.heads + location;
    const cards: number[] = [];
    for (let node = cells[layout.next + head]; node !== head; node = cells[layout.next + node]) {
      if (node < layout.cards) cards.push(node);
      else cards.push(...this.looseCards(location));
    }
    return cards;
  }

  /** The card at one end of a pile, or -1 if there is none or it is not drawn yet. */
  end(location: number, top: boolean): number {
    const { layout } = this;
    const node = this.cells[(top ? layout.previous : layout.next) + layout.heads + location];
    return node < layout.cards ? node : -1;
  }

  /** The card at a position from 1 in a pile, or -1. It walks from the nearer end. */
  cardAt(location: number, position: number): number {
    const { cells, layout } = this;
    const size = this.size(location);
    if (position < 1 || position > size) return -1;
    if (this.looseSize(location) > 0) return this.ordered(location)[position - 1];
    const upward = 2 * position <= size;
    const links = upward ? layout.next : layout.previous;
    let node = layout.heads + location;
    for (let steps = upward ? position : size + 1 - position; steps > 0; steps--) node = cells[links + node];
    return node;
  }

  /** The top of a pile or the last of a set, or -1. */
  last(location: number): number {
    return this.isPile[location] === 1 ? this.end(location, true) : (this.contents(location).at(-1) ?? -1);
  }

  /** From 0 at the bottom, or -1 if the card has no position. It walks from the card to the nearer end. */
  position(card: number): number {
    const { cells, layout } = this;
    const location = this.placeOf(card);
    if (this.isPile[location] !== 1) return -1;
    if (this.looseSize(location) > 0) return this.isLoose(card) ? -1 : this.positionAmongLoose(card, location);
    const { next, previous, cards } = layout;
    let low = cells[previous + card];
    let high = cells[next + card];
    let steps = 0;
    for (; Math.max(low, high) < cards; steps++) {
      low = cells[previous + low];
      high = cells[next + high];
    }
    return low < cards ? this.size(location) - 1 - steps : steps;
  }

  /** Writes, by card, the position from 0 that `ordered` gives each card of a pile. */
  noteHeights(location: number, heights: Int32Array): void {
    const { cells, layout } = this;
    const head = layout.heads + location;
    for (let node = cells[layout.next + head], height = 0; node !== head; node = cells[layout.next + node]) {
      if (node < layout.cards) heights[node] = height++;
      else for (const card of this.looseCards(location)) heights[card] = height++;
    }
  }

  /** The position in its pile of the card about to be drawn out of `count`, once all are placed. */
  drawnPosition(location: number, draw: "top" | "bottom" | "over" | "under", count: number): number {
    const { cells, layout } = this;
    if (draw === "over") return this.size(location);
    if (draw === "under") return count - 1;
    let below = 0;
    for (let node = cells[layout.next + layout.heads + location]; node < layout.cards; node = cells[layout.next + node])
      below++;
    return draw === "bottom" ? below : below + count - 1;
  }

  /** A bit for each viewer who sees the card where it lies. */
  seenBy(card: number): number {
    const facing = this.cells[this.layout.facing + card];
    return facing === Facing.asLocation ? this.layout.seenBy[this.placeOf(card)] : facing === Facing.up ? EVERYONE : 0;
  }

  /** Lifts a card out of its location. It must be put somewhere before anything else is read. */
  take(card: number): void {
    const { cells, layout } = this;
    const location = cells[layout.where + card];
    const record = layout.record(location);
    cells[record + SIZE]--;
    cells[record + BITS + (card >> 5)] ^= 1 << card;
    if (this.isPile[location] === 0) return;
    if (cells[record + LOOSE_SIZE] > 0 && this.isLoose(card)) this.tighten(card, location);
    else this.unlink(card);
  }

  put(card: number, location: number, under: boolean): void {
    this.enter(card, location);
    if (this.isPile[location] === 1) this.linkAtEnd(card, location, under);
  }

  /** Puts cards on a pile that has no loose ones, in no order. */
  putLoose(cards: readonly number[], location: number, under: boolean): void {
    for (const card of cards) {
      this.enter(card, location);
      this.cells[this.looseBits(location) + (card >> 5)] |= 1 << card;
    }
    this.cells[this.layout.record(location) + LOOSE_SIZE] = cards.length;
    this.linkAtEnd(this.layout.stretches + location, location, under);
  }

  /**
   * Moves the cards, given also as a bit set, onto a pile in no order. It empties whole locations at once, and does
   * nothing but give false if the pile holds other cards.
   */
  gather(words: Int32Array, cards: Int32Array, to: number): boolean {
    const { cells, layout } = this;
    if (!this.isWithin(to, words)) return false;
    for (let i = 0; i < cards.length; i++) {
      const location = cells[layout.where + cards[i]];
      const record = layout.record(location);
      if (cells[record + SIZE] === 0) continue;
      if (!this.isWithin(location, words)) this.take(cards[i]);
      else {
        for (let cell = record; cell < record + layout.stride; cell++) cells[cell] = 0;
        cells[layout.next + layout.heads + location] = cells[layout.previous + layout.heads + location] =
          layout.heads + location;
      }
    }
    const { where, facing, owner } = layout;
    const seat = this.seats[to];
    for (let i = 0; i < cards.length; i++) {
      cells[where + cards[i]] = to;
      cells[facing + cards[i]] = Facing.asLocation;
      if (seat >= 0) cells[owner + cards[i]] = seat;
    }
    cells[layout.record(to) + SIZE] = cards.length;
    for (let word = 0; word < words.length; word++) cells[layout.record(to) + BITS + word] = words[word];
    this.loosen(to);
    return true;
  }

  /** Forgets the order of a whole pile. */
  loosen(location: number): void {
    const { cells, layout } = this;
    const record = layout.record(location);
    if (this.isPile[location] !== 1 || cells[record + SIZE] === 0) return;
    cells[record + LOOSE_SIZE] = cells[record + SIZE];
    for (let word = 0; word < layout.words; word++)
      cells[record + BITS + layout.words + word] = cells[record + BITS + word];
    const head = layout.heads + location;
    cells[layout.next + head] = cells[layout.previous + head] = head;
    this.link(layout.stretches + location, head);
  }

  /** Gives a loose card the highest, or the lowest, of the loose cards' positions. */
  fix(card: number, top: boolean): void {
    const location = this.placeOf(card);
    const stretch = this.layout.stretches + location;
    this.link(card, top ? stretch : this.cells[this.layout.previous + stretch]);
    this.tighten(card, location);
  }

  private positionAmongLoose(card: number, location: number): number {
    const { cells, layout } = this;
    const head = layout.heads + location;
    const weight = (node: number): number => (node < layout.cards ? 1 : this.looseSize(location));
    let [low, high] = [cells[layout.next + head], cells[layout.previous + head]];
    let [below, above] = [0, 0];
    while (low !== card && high !== card) {
      below += weight(low);
      above += weight(high);
      low = cells[layout.next + low];
      high = cells[layout.previous + high];
    }
    return low === card ? below : this.size(location) - 1 - above;
  }

  private isWithin(location: number, words: Int32Array): boolean {
    const bits = this.layout.record(location) + BITS;
    for (let word = 0; word < words.length; word++) if ((this.cells[bits + word] & ~words[word]) !== 0) return false;
    return true;
  }

  private looseBits(location: number): number {
    return this.layout.record(location) + BITS + this.layout.words;
  }

  private tighten(card: number, location: number): void {
    this.cells[this.looseBits(location) + (card >> 5)] ^= 1 << card;
    if (--this.cells[this.layout.record(location) + LOOSE_SIZE] === 0) this.unlink(this.layout.stretches + location);
  }

  private enter(card: number, location: number): void {
    const { cells, layout } = this;
    const record = layout.record(location);
    cells[layout.where + card] = location;
    cells[layout.facing + card] = Facing.asLocation;
    cells[record + SIZE]++;
    cells[record + BITS + (card >> 5)] |= 1 << card;
    if (this.seats[location] >= 0) cells[layout.owner + card] = this.seats[location];
  }

  private linkAtEnd(node: number, location: number, under: boolean): void {
    const head = this.layout.heads + location;
    this.link(node, under ? head : this.cells[this.layout.previous + head]);
  }

  private link(node: number, after: number): void {
    const { cells, layout } = this;
    const before = cells[layout.next + after];
    cells[layout.next + after] = cells[layout.previous + before] = node;
    cells[layout.previous + node] = after;
    cells[layout.next + node] = before;
  }

  private unlink(node: number): void {
    const { cells, layout } = this;
    const below = cells[layout.previous + node];
    const above = cells[layout.next + node];
    cells[layout.next + below] = above;
    cells[layout.previous + above] = below;
  }
}
