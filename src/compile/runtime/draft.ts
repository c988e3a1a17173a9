/**
 * Where the compiled rules write the moves of a choice, in the rows that menu.ts describes. It is used again for every
 * choice: a random playout picks its move here, and only a choice that must wait is copied into a menu.
 */
import { LIMITS } from "../../ir/program.js";
import type { Layout } from "../layout.js";
import { ARGUMENTS, COUNT, FORM, LENGTH, LISTED, Menu, RANGE, type Rows, readRow, SUBSETS } from "./menu.js";
import type { Piles } from "./piles.js";
import type { CompiledParam, Site } from "./sites.js";
import { fault } from "./stop.js";
import type { Subsets } from "./subsets.js";
import { ALL_SEEN, Tokenizer } from "./tokenizer.js";
import { identity } from "./tokens.js";
import { compare, EMPTY, type List, type Value } from "./values.js";

export class Draft {
  /** It starts with a list in it, so that V8 never has to change what kind of array it is. */
  readonly rows: Rows = [EMPTY];
  /** How many cells of `rows` are in use, and how many moves they hold. */
  size = 0;
  count = 0;
  /** A stack of the values that earlier parameters are still to take, as far as `top`. */
  readonly pool: Value[] = [EMPTY];
  top = 0;
  private site!: Site;
  private seat = 0;
  /** Where the row that is being written starts, and where its last argument's values do. */
  private row = 0;
  private values = 0;
  /** Where the last row that was ended starts. */
  private sealed = 0;
  private tried = 0;
  private readonly layout: Layout;
  private readonly tokenizer: Tokenizer;

  constructor(piles: Piles) {
    this.layout = piles.layout;
    this.tokenizer = new Tokenizer(piles);
  }

  begin(site: Site, seat: number): void {
    this.site = site;
    this.seat = seat;
    this.size = this.count = this.top = this.tried = 0;
    this.tokenizer.metAlike = false;
  }

  /** Counts one more value looked at. */
  attempt(): void {
    if (++this.tried > LIMITS.items) throw fault("too-many-items", this.site.span);
  }

  stack(value: Value): void {
    this.attempt();
    this.pool[this.top++] = value;
  }

  /** Turns the cards stacked from `start` on, which are in pack order, into tokens. `seen` says that none is unseen. */
  tokenizeStack(start: number, seen: boolean): void {
    this.tokenizer.tokenize(this.pool as number[], start, this.top, seen ? ALL_SEEN : this.seat, false);
  }

  tokensOf(cards: readonly number[], seen = false): number[] {
    const tokens = cards.slice();
    this.tokenizer.tokenize(tokens, 0, tokens.length, seen ? ALL_SEEN : this.seat, false);
    return tokens;
  }

  open(alternative: number): void {
    const { rows, size } = this;
    rows[size] = alternative;
    rows[size + COUNT] = 1;
    rows[size + LENGTH] = ARGUMENTS;
    rows[size + FORM] = LISTED;
    this.row = size;
    this.size = this.values = size + ARGUMENTS;
  }

  /** An argument that the row's moves share. */
  share(argument: Value): void {
    this.rows[this.size++] = argument;
    this.values = this.size;
  }

  /** A value of the last parameter. */
  add(value: Value): void {
    this.attempt();
    this.rows[this.size++] = value;
  }

  /** As `add`, for cards that come in any order, and perhaps twice or as none. */
  addInOrder(card: number): void {
    const { rows, values } = this;
    let at = this.size;
    while (at > values && (rows[at - 1] as number) > card) at--;
    if (card < 0 || (at > values && rows[at - 1] === card)) return;
    this.add(card);
    for (let cell = this.size - 1; cell > at; cell--) rows[cell] = rows[cell - 1];
    rows[at] = card;
  }

  /** As `add`, for values that may come twice. */
  addOnce(value: number): void {
    for (let at = this.values; at < this.size; at++) if (this.rows[at] === value) return;
    this.add(value);
  }

  /** The cards of one word of a bit set, the first of which is card `base`. */
  addWord(word: number, base: number): void {
    const { rows } = this;
    let { size } = this;
    for (let rest = word; rest !== 0; rest &= rest - 1) rows[size++] = base + 31 - Math.clz32(rest & -rest);
    this.size = size;
  }

  close(): void {
    this.seal(this.size - this.values);
  }

  /** For cards that were added in pack order. Those that the chooser cannot tell apart make one move. */
  closeCards(seen: boolean): void {
    const { values, size } = this;
    if (size - values > Number(seen)) {
      this.size = this.tokenizer.tokenize(this.rows as number[], values, size, seen ? ALL_SEEN : this.seat, true);
    }
    this.close();
  }

  /** Ends the open row with the last values of the row before it. */
  closeAsBefore(): void {
    const { rows, row } = this;
    for (let cell = row - (rows[this.sealed + COUNT] as number); cell < row; cell++) rows[this.size++] = rows[cell];
    this.close();
  }

  closeRange(first: number, last: number): void {
    this.rows[this.row + FORM] = RANGE;
    this.rows[this.size++] = first;
    this.seal(last - first + 1);
  }

  closeSubsets(subsets: Subsets): void {
    this.rows[this.row + FORM] = SUBSETS;
    this.rows[this.size++] = subsets;
    this.seal(subsets.count);
  }

  /** The one move of an alternative without parameters. */
  addPlain(alternative: number): void {
    this.open(alternative);
    this.count++;
  }

  /** Marks a row for `sift` to drop. */
  refuse(row: number): void {
    this.rows[row + COUNT] = 0 - (this.rows[row + COUNT] as number);
  }

  /** Drops the marked rows from `start` on. With `ifAble`, it drops none unless some row would be left. */
  sift(start: number, ifAble: boolean): void {
    const { rows, size } = this;
    let excused = ifAble;
    for (let row = start; excused && row < size; row += rows[row + LENGTH] as number) {
      excused = (rows[row + COUNT] as number) < 0;
    }
    this.size = start;
    for (let row = start; row < size; ) {
      const count = rows[row + COUNT] as number;
      rows[row + COUNT] = Math.abs(count);
      row = this.keepIf(count > 0 || excused, row);
    }
  }

  /**
   * Identical cards give one move: drops each row from `start` on whose first `width` arguments look like those of an
   * earlier row. This comes last, since a `must` may tell the cards apart.
   */
  dropRepeats(start: number, width: number): void {
    const { rows, size } = this;
    if (start === size || !this.tokenizer.metAlike) return;
    const { params } = this.site.alternatives[rows[start] as number];
    this.size = start + (rows[start + LENGTH] as number);
    // Rows with the same first argument lie together, and most rows come after all those before them.
    for (let row = this.size, alike = start, highest = start; row < size; ) {
      let repeats = false;
      if (this.order(params, 1, row, alike) !== 0) alike = highest = this.size;
      else if (this.order(params, width, row, highest) > 0) highest = this.size;
      else {
        let other = alike;
        while (other < this.size && this.order(params, width, row, other) !== 0)
          other += rows[other + LENGTH] as number;
        repeats = other < this.size && !this.continues(row, other, width);
      }
      row = this.keepIf(!repeats, row);
    }
  }

  /** Writes the arguments of a move into `args`, and gives its alternative. */
  read(index: number, args: Value[]): number {
    const { rows } = this;
    let row = 0;
    let within = index;
    for (; within >= (rows[row + COUNT] as number); row += rows[row + LENGTH] as number) {
      within -= rows[row + COUNT] as number;
    }
    return readRow(rows, row, this.site, within, args);
  }

  toMenu(env: List): Menu {
    const { rows, size } = this;
    // A loop that V8 compiles is several times quicker than `slice` on a few cells.
    const copy: Rows = Array(size);
    for (let cell = 0; cell < size; cell++) copy[cell] = rows[cell];
    return new Menu(this.layout, this.site, this.seat, env, copy, this.count);
  }

  /** Ends the open row, and takes it back if it has no moves. */
  private seal(count: number): void {
    const { rows, row } = this;
    if (count <= 0) {
      this.size = row;
      return;
    }
    rows[row + COUNT] = count;
    rows[row + LENGTH] = this.size - row;
    this.sealed = row;
    this.count += count;
    if (this.count > 2 ** 53) throw fault("too-many-subsets", this.site.span);
  }

  /** Moves a row down to the end of those kept, or drops it. Gives the start of the next row. */
  private keepIf(kept: boolean, row: number): number {
    const { rows } = this;
    const next = row + (rows[row + LENGTH] as number);
    if (!kept) this.count -= rows[row + COUNT] as number;
    else if (this.size === row) this.size = next;
    else for (let cell = row; cell < next; cell++) rows[this.size++] = rows[cell];
    return next;
  }

  /** Compares the first arguments of two rows, as the chooser sees them. */
  private order(params: readonly CompiledParam[], width: number, a: number, b: number): number {
    const { rows, layout } = this;
    for (let i = 0; i < width; i++) {
      const [first, second] = [rows[a + ARGUMENTS + i], rows[b + ARGUMENTS + i]];
      const { type } = params[i];
      let order: number;
      if (type === "card") order = identity(first as number, layout) - identity(second as number, layout);
      else if (type !== "cards") order = (first as number) - (second as number);
      else order = compare(this.identities(first as number[]), this.identities(second as number[]));
      if (order !== 0) return order;
    }
    return 0;
  }

  private identities(tokens: readonly number[]): number[] {
    return tokens.map((token) => identity(token, this.layout));
  }

  /** The subsets after the very same cards may fill several rows, one for each pool. */
  private continues(row: number, earlier: number, width: number): boolean {
    const shared = (at: number): List => this.rows.slice(at + ARGUMENTS, at + ARGUMENTS + width) as List;
    return this.rows[row + FORM] === SUBSETS && compare(shared(row), shared(earlier)) === 0;
  }
}
