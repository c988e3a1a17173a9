/** Turns cards into tokens (see tokens.ts) where they lie, in a stretch of a list. */
import type { Piles } from "./piles.js";
import { CARD_SPAN, cardOf, unseenToken } from "./tokens.js";
import { sortStretch } from "./values.js";

/** In place of a seat: the compiler has shown that the chooser sees all these cards. */
export const ALL_SEEN = -1;

export class Tokenizer {
  /** Set when two tokens come out with one identity, and left for the caller to clear. */
  metAlike = false;
  private readonly cells: Int32Array;
  private readonly faceOf: Int32Array;
  /** The cells of what tells identical cards apart: their places, and then their variables. */
  private readonly columns: Int32Array;
  /** By card: its height in its pile. By location: the call in which the heights of its cards were noted. */
  private readonly heights: Int32Array;
  private readonly measuredIn: Float64Array;
  /** By height in a pile: the unseen card on offer there. Between calls all are -1. */
  private readonly byHeight: Int32Array;
  private readonly unseen: number[] = [];
  private calls = 0;

  constructor(private readonly piles: Piles) {
    const { layout } = piles;
    this.cells = piles.cells;
    this.faceOf = layout.faceOf;
    this.columns = Int32Array.from([layout.where, ...layout.cardVariables.map((variable) => layout.slot(variable))]);
    this.heights = new Int32Array(layout.cards);
    this.byHeight = new Int32Array(layout.cards).fill(-1);
    this.measuredIn = new Float64Array(layout.locations.length);
  }

  /**
   * The cards are in pack order, and the tokens come sorted by identity. Of identical cards, the higher in a pile is
   * first. With `distinct` only the first token of each identity is kept. Gives the new end.
   */
  tokenize(list: number[], start: number, end: number, seat: number, distinct: boolean): number {
    const { faceOf } = this;
    const seenEnd = seat === ALL_SEEN ? end : this.setUnseenAside(list, start, end, seat);
    let kept = start;
    this.calls++;
    for (let first = start, next = start + 1; first < seenEnd; first = next++) {
      const card = list[first];
      while (next < seenEnd && faceOf[list[next]] === faceOf[card]) next++;
      if (next - first === 1) list[kept++] = card;
      else kept = this.markCopies(list, first, next, kept, distinct);
    }
    return seenEnd === end ? kept : this.markUnseen(end - seenEnd, list, start, kept);
  }

  private setUnseenAside(list: number[], start: number, end: number, seat: number): number {
    const { piles, unseen } = this;
    let seenEnd = start;
    for (let at = start; at < end; at++) {
      const card = list[at];
      if (piles.seenBy(card) & (1 << seat)) list[seenEnd++] = card;
      else unseen[at - seenEnd] = card;
    }
    return seenEnd;
  }

  /** Writes the tokens of some copies of one card from `kept` on, and gives the end of those. */
  private markCopies(list: number[], start: number, end: number, kept: number, distinct: boolean): number {
    const order = end - start === 2 ? this.difference(list[start], list[start + 1]) : 0;
    if (order !== 0) {
      const one = list[start];
      const other = list[start + 1];
      list[kept] = order < 0 ? one : other;
      list[kept + 1] = (order < 0 ? other : one) + CARD_SPAN;
      return kept + 2;
    }
    let alike = start + 1;
    while (alike < end && this.difference(list[start], list[alike]) === 0) alike++;
    const allAlike = alike === end;
    if (!allAlike || this.piles.isPile[this.piles.placeOf(list[start])]) sortStretch(list, start, end, this.order);
    let before = list[start];
    let written = kept;
    list[written++] = before;
    for (let at = start + 1, mark = 0; at < end; at++) {
      const card = list[at];
      const differs = !allAlike && this.difference(before, card) !== 0;
      if (differs) mark += CARD_SPAN;
      else if (!distinct) this.metAlike = true;
      if (differs || !distinct) list[written++] = card + mark;
      before = card;
    }
    return written;
  }

  private difference(a: number, b: number): number {
    const { columns, cells } = this;
    for (let i = 0; i < columns.length; i++) {
      const order = cells[columns[i] + a] - cells[columns[i] + b];
      if (order !== 0) return order;
    }
    return 0;
  }

  private readonly order = (a: number, b: number): number => {
    const difference = this.difference(a, b);
    const location = this.piles.placeOf(a);
    if (difference !== 0 || !this.piles.isPile[location]) return difference;
    if (this.measuredIn[location] !== this.calls) this.piles.noteHeights(location, this.heights);
    this.measuredIn[location] = this.calls;
    return this.heights[b] - this.heights[a];
  };

  private readonly byPlace = (a: number, b: number): number => this.piles.placeOf(a) - this.piles.placeOf(b);

  /** Writes the tokens of the cards set aside after those of the seen ones, by location and then by position. */
  private markUnseen(count: number, list: number[], start: number, seenEnd: number): number {
    const { piles, unseen, heights, byHeight } = this;
    const place = piles.placeOf(unseen[0]);
    let alone = 1;
    for (let at = start; at < seenEnd; at++) if (piles.placeOf(cardOf(list[at])) !== place) alone = 0;
    for (let at = 1; at < count; at++) if (piles.placeOf(unseen[at]) !== place) alone = 0;
    if (!alone) sortStretch(unseen, 0, count, this.byPlace);
    let end = seenEnd;
    for (let first = 0, next = alone ? count : 1; first < count; first = next++) {
      const location = piles.placeOf(unseen[first]);
      while (next < count && piles.placeOf(unseen[next]) === location) next++;
      if (!piles.isPile[location]) {
        for (let at = first; at < next; at++) list[end++] = unseenToken(unseen[at], location, alone, at - first + 1);
        continue;
      }
      piles.noteHeights(location, heights);
      for (let at = first; at < next; at++) byHeight[heights[unseen[at]]] = unseen[at];
      for (let height = 0; end < seenEnd + next; height++) {
        if (byHeight[height] < 0) continue;
        list[end++] = unseenToken(byHeight[height], location, alone, height + 1);
        byHeight[height] = -1;
      }
    }
    return end;
  }
}
