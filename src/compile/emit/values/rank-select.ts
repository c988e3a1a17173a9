/**
 * Counts the cards of a bit set and finds card number n, by broadword rank and select: each byte of a word holds a running
 * total, and one subtraction compares n with them all. It has no branches, as they would be taken at random.
 */
import type { Parts, Writer } from "../writer.js";
import { bitIn, used } from "./words.js";

const ONES = "0x01010101";
const TOPS = "0x80808080";
/** The totals of so many words still leave the top bit of a byte free for that comparison. */
const AT_ONCE = 3;

/** Writes the steps of a count of bits, and gives a word whose bytes are the running totals. */
function byteTotals(w: Writer, word: string): string {
  const held = w.hold(word);
  const sums = w.let(`${held}-(${held}>>>1&0x55555555)|0`);
  w.line(`${sums}=(${sums}&0x33333333)+(${sums}>>>2&0x33333333)|0;`);
  w.line(`${sums}=Math.imul(${sums}+(${sums}>>>4)&0x0f0f0f0f,0x01010101);`);
  return sums;
}

export function countCode(w: Writer, words: Parts): string {
  const counts = used(words).map((word) => `(${byteTotals(w, word)}>>>24)`);
  return `(${counts.join("+") || "0"})`;
}

export interface Counted {
  readonly count: string;
  /** Writes the code for card number `n`. */
  nth(n: string): string;
  /** As `nth`, and takes the card out. */
  takeNth(n: string): string;
  /** Writes the code that takes a card out of the words, and keeps the counts in step. */
  remove(card: string): void;
}

/** Variables for the last of the rows whose mask, of all ones or none, is set. The masks that are set come first. */
function lastReached(w: Writer, rows: readonly Parts[], reached: readonly string[]): Parts {
  return rows[0].map((first, column) => {
    const steps = reached.map((mask, i) => `^(${rows[i][column]}^${rows[i + 1][column]})&${mask}`);
    return w.hold(`${first}${steps.join("")}`);
  });
}

/** The totals run on from word to word. Gives the card, and for each word the top bit of each byte that lies before it. */
function select(w: Writer, words: Parts, totals: Parts, n: string): { card: string; passed: Parts } {
  const spread = w.let(`Math.imul(${n},${ONES})|${TOPS}`);
  const passed = totals.map((sums) => w.let(`${spread}-${sums}&${TOPS}`));
  const shift = w.let(`${32 * words.length}${passed.map((tops) => `-Math.clz32(${tops})`).join("")}|0`);
  const rows = words.map((word, i) => [word, w.let(`${totals[i]}<<8${i > 0 ? `|${totals[i - 1]}>>>24` : ""}`)]);
  const reached = passed.slice(0, -1).map((tops) => w.let(`${tops}>>31`));
  const [word, before] = lastReached(w, rows, reached);
  return { card: w.let(`${shift}+NTH_BIT[(${word}>>>${shift}&255)<<3|${n}-(${before}>>>${shift})&7]|0`), passed };
}

function fewCounted(w: Writer, words: Parts): Counted {
  const totals = words.map((word) => byteTotals(w, word));
  const count = w.let(totals.map((sums) => `(${sums}>>>24)`).join("+"));
  for (let i = 1; i < totals.length; i++)
    w.line(`${totals[i]}=${totals[i]}+Math.imul(${totals[i - 1]}>>>24,${ONES})|0;`);
  const clear = (card: string): void => void w.line(words.map((word, i) => `${word}^=${bitIn(card, i)};`).join(""));
  return {
    count,
    nth: (n) => select(w, words, totals, w.hold(n)).card,
    takeNth: (n) => {
      // The totals are put right without the card, so the next pick need not wait for it.
      const { card, passed } = select(w, words, totals, w.hold(n));
      w.line(totals.map((sums, i) => `${sums}=${sums}-((${passed[i]}^${TOPS})>>>7)|0;`).join(""));
      clear(card);
      return card;
    },
    remove: (card) => {
      const step = (i: number): string => `(${card}<${32 * i}?${ONES}:${card}<${32 * i + 32}?${ONES}<<(${card}&24):0)`;
      w.line(totals.map((sums, i) => `${sums}=${sums}-${step(i)}|0;`).join(""));
      clear(card);
    },
  };
}

/** Finds the word first, and then the card within it. */
function manyCounted(w: Writer, words: Parts): Counted {
  const totals = words.map((word) => byteTotals(w, word));
  const nth = (given: string): string => {
    const n = w.hold(given);
    const below = ["0"];
    for (const sums of totals.slice(0, -1)) below.push(w.let(`${below.at(-1)}+(${sums}>>>24)|0`));
    const reached = below.slice(1).map((count) => w.let(`${count}-1-${n}>>31`));
    const [word, sums, before] = lastReached(
      w,
      words.map((one, i) => [one, totals[i], below[i]]),
      reached,
    );
    return w.let(`${select(w, [word], [sums], w.let(`${n}-${before}|0`)).card}-(${reached.join("+")}<<5)|0`);
  };
  const remove = (card: string): void => {
    for (const [i, word] of words.entries()) {
      const here = w.let(`+(${card}>>5===${i})`);
      w.line(`${word}^=${here}<<${card};${totals[i]}=${totals[i]}-((0-${here}&${ONES})<<(${card}&24))|0;`);
    }
  };
  const takeNth = (n: string): string => {
    const card = nth(n);
    remove(card);
    return card;
  };
  return { count: `(${totals.map((sums) => `(${sums}>>>24)`).join("+")})`, nth, takeNth, remove };
}

export function counted(w: Writer, words: Parts): Counted {
  return (words.length <= AT_ONCE ? fewCounted : manyCounted)(w, words);
}
