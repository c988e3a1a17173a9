/** Code for the words of a bit set: masks, tests and walks. A word that is known to be empty is "0". */
import type { Layout } from "../../layout.js";
import { literal, type Parts, type Writer } from "../writer.js";
import { cardLoop } from "./collections.js";

export function maskOf(layout: Layout, holdsFor: (card: number) => boolean): number[] {
  const words = Array<number>(layout.words).fill(0);
  for (let card = 0; card < layout.cards; card++) if (holdsFor(card)) words[card >> 5] |= 1 << card;
  return words;
}

/** The bit set of some cards. */
export function wordsOfCards(layout: Layout, cards: readonly number[]): Int32Array {
  const words = new Int32Array(layout.words);
  for (const card of cards) words[card >> 5] |= 1 << card;
  return words;
}

/** Leaves out the words that are known to be empty. */
export const used = (words: Parts): string[] => words.filter((word) => word !== "0");

/** One word of the set of just this card; a card of none is in no word. */
export function bitIn(card: string, word: number): string {
  return `(+(${card}>>5===${word})<<${card})`;
}

/** Code for whether a set has a card at all. */
export function anyBit(words: Parts): string {
  return `((${used(words).join("|") || "0"})!==0)`;
}

export function hasBit(words: Parts, card: string): string {
  return anyBit(words.map((word, i) => (word === "0" ? word : `${word}&${bitIn(card, i)}`)));
}

/** The cards of a set that are in a mask. */
export function masked(w: Writer, words: Parts, mask: readonly number[]): Parts {
  return words.map((word, i) => (word === "0" || mask[i] === 0 ? "0" : w.let(`${word}&${literal(mask[i])}`)));
}

/** The first card of a set, or -1. It has no branches, as they would be taken at random. */
export function lowestCard(w: Writer, words: Parts): string {
  const card = w.let("-1");
  for (const [i, word] of [...words.entries()].reverse()) {
    const low = w.let(`${word}&0-${word}`);
    w.line(`${card}^=(${card}^${i * 32 + 31}-Math.clz32(${low}))&(${low}|0-${low})>>31;`);
  }
  return card;
}

/**
 * The first card of each face in a set, or of each other class whose cards lie side by side. One subtraction finds the
 * lowest bit of them all at once; a class's last bit is set beforehand, which stops the borrow there.
 */
export function firstCopies(w: Writer, words: Parts, faceOf: ArrayLike<number> = w.layout.faceOf): Parts {
  const { layout } = w;
  const starts = maskOf(layout, (card) => card % 32 === 0 || faceOf[card - 1] !== faceOf[card]);
  const ends = maskOf(layout, (card) => card % 32 === 31 || faceOf[card + 1] !== faceOf[card]);
  return words.map((word, i) => {
    let firsts = starts[i] === ends[i] ? word : `${word}&~((${word}|${literal(ends[i])})-${literal(starts[i])})`;
    // A face may begin in an earlier word.
    const straddling = maskOf(layout, (card) => faceOf[card] === faceOf[i * 32]);
    const earlier = words
      .slice(0, i)
      .flatMap((other, at) => (straddling[at] ? `${other}&${literal(straddling[at])}` : []));
    if (earlier.length > 0) firsts += `&((${earlier.join("|")})===0?-1:${literal(~straddling[i])})`;
    return w.hold(firsts);
  });
}

/** Narrows the words to the cards that stand in a relation to this one. */
export function related(w: Writer, words: Parts, card: string, holds: (card: number, other: number) => boolean): Parts {
  const { layout } = w;
  const masks = Array.from(layout.faceOf, (_, one) => maskOf(layout, (other) => holds(one, other)));
  const table = w.unit.table(masks.flat());
  const row = w.let(`Math.imul(${card},${layout.words})`);
  return words.map((word, i) => w.let(`${word}&${table}[${row}+${i}|0]`));
}

/** Narrows the words to the copies of this card. */
export function copiesOf(w: Writer, words: Parts, card: string): Parts {
  const { faceOf } = w.layout;
  return related(w, words, card, (one, other) => faceOf[one] === faceOf[other]);
}

/** Some cards of a set, and their copies in it. */
export function withCopies(w: Writer, some: Parts, all: Parts): Parts {
  const found = all.map(() => w.let("0"));
  eachBit(w, some, (card) => {
    const copies = copiesOf(w, all, card);
    w.line(found.map((word, i) => `${word}|=${copies[i]};`).join(""));
  });
  return found;
}

export function eachBit(w: Writer, words: Parts, visit: (card: string, later: Parts) => void): void {
  const rests = words.map((word) => (word === "0" ? word : w.let(word)));
  const takes = (card: string): string[] =>
    rests.flatMap((rest, i) =>
      rest === "0"
        ? []
        : `if(${rest}!==0){${card}=${i * 32 + 31}-Math.clz32(${rest}&0-${rest});${rest}&=${rest}-1;}else `,
    );
  // An empty set then costs one test, and no work is counted for it.
  w.block(w.cardLoops > 0 ? `if(${anyBit(rests)})` : "", () =>
    cardLoop(w, "for(;;)", () => {
      const card = w.let("0");
      w.line(`${takes(card).join("")}break;`);
      visit(card, rests);
    }),
  );
}
