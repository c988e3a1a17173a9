/** Where the rules look for groups of three or more, as melds are: which unseen cards would complete one for the seat. */
import { countBits } from "../../core/bits.js";
import type { Expr, Shape } from "../../ir/expression.js";
import { forEachNode } from "../../ir/walk.js";
import { addCount, addNumber, type Catalogue } from "./catalogue.js";
import type { Context, Sense } from "./context.js";
import { type Code, putCount, putIf } from "./script.js";

const LEAST_GROUP = 3;
/** The table has a set of cards for each pair of faces, and each pair in a hand is looked up. */
const MOST_FACES = 80;
const MOST_HELD = 20;

type Given = Pick<Context, "machine" | "script" | "traits" | "zones">;

/** The shapes of group that begin at three cards, and turn only on what is printed. */
export function groupShapes(expressions: readonly Expr[]): Shape[] {
  const shapes = new Map<string, Shape>();
  const note = (shape: Shape): void => {
    const { minSize, same = [], distinct, adjacent, each, test } = shape;
    if (minSize?.op === "const" && minSize.value === LEAST_GROUP && !each && !test && (same.length > 0 || adjacent))
      shapes.set(JSON.stringify([same, distinct, adjacent]), shape);
  };
  for (const root of expressions) forEachNode(root, (node) => "pattern" in node && node.pattern.forEach(note));
  return [...shapes.values()];
}

function fits({ same = [], distinct = [], adjacent }: Shape, a: number, b: number, c: number): boolean {
  const differ = (of: readonly number[]): boolean =>
    Math.min(of[a], of[b], of[c]) >= 0 && of[a] !== of[b] && of[a] !== of[c] && of[b] !== of[c];
  const span = (of: readonly number[]): number => Math.max(of[a], of[b], of[c]) - Math.min(of[a], of[b], of[c]);
  return (
    same.every((of) => of[a] >= 0 && span(of) === 0) &&
    distinct.every(differ) &&
    (!adjacent || (differ(adjacent) && span(adjacent) === LEAST_GROUP - 1))
  );
}

const bitIn = (word: number, card: number): number => (card >> 5 === word ? 1 << card : 0);

export class Groups {
  static of(context: Given, shapes: readonly Shape[]): Groups | undefined {
    const hand = context.zones.hand();
    const suits = hand && shapes.length > 0 && context.traits.firstCard.length <= MOST_FACES;
    return suits ? new Groups(context, shapes, hand.at) : undefined;
  }

  /** By two faces: the bit set of the cards that make a group with them. */
  private readonly thirds: Int32Array;
  /** The seat's cards that are in no group, and for each of them the unseen cards that would put it in one. */
  private readonly loose = new Int32Array(MOST_HELD);
  private readonly wanted: Int32Array;
  /** Bit sets: the cards that make a group with two in the hand, and with two that are loose. */
  private readonly fitting: Int32Array;
  private readonly completing: Int32Array;
  /** By card: how many unseen cards would put it in a group, and how many of those are of no use without it. */
  private readonly outs: Uint8Array;
  private readonly ownOuts: Uint8Array;

  private constructor(
    private readonly context: Given,
    shapes: readonly Shape[],
    private readonly handAt: number,
  ) {
    const { words, cards } = context.machine.layout;
    const { firstCard } = context.traits;
    this.thirds = new Int32Array(firstCard.length ** 2 * words);
    for (const [face, a] of firstCard.entries()) {
      for (const [other, b] of firstCard.entries()) {
        for (let c = 0; c < cards; c++)
          if (shapes.some((shape) => fits(shape, a, b, c)))
            this.thirds[(face * firstCard.length + other) * words + (c >> 5)] |= 1 << c;
      }
    }
    this.wanted = new Int32Array(MOST_HELD * words);
    [this.fitting, this.completing] = [new Int32Array(words), new Int32Array(words)];
    [this.outs, this.ownOuts] = [new Uint8Array(cards), new Uint8Array(cards)];
  }

  /** It must be read before any card is. */
  situation(catalogue: Catalogue): Sense {
    const { faceOf, words } = this.context.machine.layout;
    const { bits, unseenAt } = this.context.zones;
    const { order } = this.context.traits;
    const { loose, wanted, fitting, completing, outs, ownOuts } = this;
    const [size, highest] = [catalogue.number("cards in no group"), catalogue.number("highest card in no group")];
    const [making, adding] = [catalogue.number("outs that make a group"), catalogue.count("outs that add to a group")];
    return (into) => {
      const count = this.findLoose();
      let [made, added, top] = [0, 0, 0];
      outs.fill(0);
      ownOuts.fill(0);
      for (let word = 0; word < words; word++) {
        const unseen = bits[unseenAt + word];
        let [once, twice, thrice] = [0, 0, 0];
        for (let i = 0; i < count; i++) {
          const set = wanted[i * words + word];
          thrice |= twice & set;
          twice |= once & set;
          once |= set;
        }
        for (let i = 0; i < count; i++) {
          outs[loose[i]] += countBits(wanted[i * words + word] & unseen);
          ownOuts[loose[i]] += countBits(wanted[i * words + word] & unseen & ~thrice);
        }
        completing[word] = once;
        made += countBits(once & unseen);
        added += countBits(fitting[word] & unseen & ~once);
      }
      for (let i = 0; order && i < count; i++) top = Math.max(top, order.of[faceOf[loose[i]]]);
      addNumber(into, size, count);
      addNumber(into, highest, top);
      addNumber(into, making, made);
      addCount(into, adding, added);
    };
  }

  /** For the card `a`, with features that count from `b`. */
  card(catalogue: Catalogue): Code {
    const { script } = this.context;
    const holds = (set: Int32Array): string => `${script.use(set)}[a>>5]&1<<a`;
    const ownOuts = `${script.use(this.ownOuts)}[a]`;
    return [
      putIf(holds(this.fitting), `b+${catalogue.one(" fits a group")}`),
      putIf(holds(this.completing), `b+${catalogue.one(" makes a new group")}`),
      putCount(`b+${catalogue.count(", outs")}`, `${script.use(this.outs)}[a]`),
      putCount(`b+${catalogue.count(", outs that need it")}`, ownOuts),
    ].join("");
  }

  /** Fills `fitting`, `loose` and `wanted`, and gives the number of loose cards. */
  private findLoose(): number {
    const { words } = this.context.machine.layout;
    const { loose, wanted, fitting } = this;
    const held = this.context.zones.list(this.handAt, loose, 0);
    this.pairUp(held);
    fitting.fill(0);
    for (let at = 0; at < held * words; at++) fitting[at % words] |= wanted[at];
    let count = 0;
    for (let i = 0; i < held; i++) if ((fitting[loose[i] >> 5] & (1 << loose[i])) === 0) loose[count++] = loose[i];
    this.pairUp(count);
    return count;
  }

  private pairUp(count: number): void {
    const { faceOf, words } = this.context.machine.layout;
    const faces = this.context.traits.firstCard.length;
    const { loose, wanted, thirds } = this;
    wanted.fill(0);
    for (let i = 1; i < count; i++) {
      for (let j = 0; j < i; j++) {
        const at = (faceOf[loose[i]] * faces + faceOf[loose[j]]) * words;
        for (let word = 0; word < words; word++) {
          const others = thirds[at + word] & ~bitIn(word, loose[i]) & ~bitIn(word, loose[j]);
          wanted[i * words + word] |= others;
          wanted[j * words + word] |= others;
        }
      }
    }
  }
}
