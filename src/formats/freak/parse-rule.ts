import { CardwrightError, type Span } from "../../core/diagnostic.js";
import { didYouMean } from "../../core/suggest.js";
import { CARDS, isRed, numberOf, SUITS, suitOf } from "./cards.js";
import { type Comparison, FREAK_LIMITS, type Sum, type SystemRule, type Test } from "./system.js";

/** A line of the file, and the part of it that is left once a pasted line number and spaces are dropped. */
export interface SystemLine {
  readonly text: string;
  readonly span: Span;
  readonly sourceLine: string;
}

interface Word {
  readonly text: string;
  readonly span: Span;
}

/** A sum as written: the slots of its cards, and its numbers. */
interface Terms {
  readonly slots: number[];
  readonly numbers: number[];
  readonly first: Word;
}

const OPPOSITE = new Map<string, Comparison>([
  ["<", ">="],
  ["<=", ">"],
  [">", "<="],
  [">=", "<"],
  ["=", "!="],
  ["!=", "="],
]);

const CLASSES = new Map<string, (card: number) => boolean>([
  ["red", isRed],
  ["black", (card) => !isRed(card)],
  ["face", (card) => numberOf(card) > 10],
  ...SUITS.map((name, suit) => [name, (card: number) => suitOf(card) === suit] as const),
]);

function difference(left: Terms, right?: Terms): Sum {
  const weights = new Map<number, number>();
  for (const slot of left.slots) weights.set(slot, (weights.get(slot) ?? 0) + 1);
  for (const slot of right?.slots ?? []) weights.set(slot, (weights.get(slot) ?? 0) - 1);
  const total = (terms?: Terms): number => terms?.numbers.reduce((sum, number) => sum + number, 0) ?? 0;
  return { terms: [...weights].map(([slot, weight]) => ({ slot, weight })), constant: total(left) - total(right) };
}

class RuleParser {
  private readonly words: Word[] = [];
  private at = 0;
  private deepest: { slot: number; span: Span };

  constructor(private readonly line: SystemLine) {
    const { text, span } = line;
    this.deepest = { slot: 0, span };
    for (const found of text.matchAll(/[\p{L}\d_]+|[<>!]\s*=|\S/gu)) {
      const where = { ...span, column: span.column + found.index, length: found[0].length };
      this.words.push({ text: found[0].toLowerCase().replace(/\s/g, ""), span: where });
      if (this.words.length > FREAK_LIMITS.words) {
        this.refuse(span, `This rule has more than ${FREAK_LIMITS.words} words.`, "Split it into shorter rules.");
      }
    }
    this.words.push({ text: "", span: { ...span, column: span.column + text.length, length: 1 } });
  }

  rule(): { rule: SystemRule; deepest: Span } {
    const conditions: Test[] = [];
    if (this.take("if")) {
      do conditions.push(this.condition());
      while (this.take("and"));
      if (!this.take("then")) this.expected('"and" or "then"', ["and", "then"], this.hintAfterTest());
    }
    const left = this.sum();
    if (!this.take("must")) this.expected('"must"', ["must"], 'A rule ends like "card must be red".');
    const negated = this.take("not");
    if (!this.take("be")) this.expected('"be"', ["be", "not"], 'Write "must be" or "must not be".');
    if (!left.slots.includes(0)) {
      const hint = 'Only "card", the one being played, can be required to be something.';
      this.refuse(left.first.span, 'What comes before "must" has to include "card".', hint);
    }
    const requirement = this.test(left, negated);
    this.take(".");
    if (this.word.text !== "") this.expected("the end of the line", [], this.hintAfterTest());
    const { span, sourceLine } = this.line;
    const rule = { conditions, requirement, depth: this.deepest.slot, span, sourceLine };
    return { rule, deepest: this.deepest.span };
  }

  private get word(): Word {
    return this.words[this.at];
  }

  private take(text: string): boolean {
    if (this.word.text !== text) return false;
    this.at++;
    return true;
  }

  private hintAfterTest(): string {
    if (this.word.text === "or") return 'There is no "or": write a rule for each case, or say what a card must not be.';
    if (this.word.text === "-") return "There is no minus: add to the other side instead.";
    return this.word.text === "and"
      ? "Give each requirement a line of its own."
      : 'A rule is like "if card1 is red and card2 is odd then card must be black".';
  }

  private condition(): Test {
    const left = this.sum();
    if (this.take("is")) return this.test(left, this.take("not"));
    if (OPPOSITE.has(this.word.text)) return this.test(left, false);
    return this.expected('"is" or a comparison', ["is"], 'A condition is like "card1 is red" or "card1 < 7".');
  }

  private test(left: Terms, negated: boolean): Test {
    const opposite = OPPOSITE.get(this.word.text);
    if (opposite) {
      const written = this.words[this.at++].text as Comparison;
      return { kind: "compare", sum: difference(left, this.sum()), toZero: negated ? opposite : written };
    }
    if (this.take("odd")) return { kind: "parity", sum: difference(left), odd: !negated };
    if (this.take("even")) return { kind: "parity", sum: difference(left), odd: negated };
    if (this.take("a") && this.word.text !== "face") {
      this.expected('"face card"', ["face"], 'A suit is written like "is hearts", and a rank like "is = 13".');
    }
    const { text } = this.word;
    const fits = CLASSES.get(text);
    if (!fits) {
      const hint = /^(\d|card)/.test(text) ? `Write "= ${text}".` : 'Try "red", "hearts", "odd" or "> card1".';
      const wanted = 'a colour, a suit, "a face card", "odd", "even" or a comparison';
      return this.expected(wanted, [...CLASSES.keys(), "odd", "even", "not"], hint);
    }
    this.at++;
    if (text === "face" && !this.take("card")) this.expected('"card"', ["card"], 'Write "a face card".');
    if (left.slots.length !== 1 || left.numbers.length > 0) {
      const message = `Only a single card can be ${text === "face" ? "a face card" : text}, not a sum or a number.`;
      this.refuse(left.first.span, message, "A sum can be odd, even, or compared with another.");
    }
    return { kind: "class", slot: left.slots[0], fits: CARDS.map((card) => fits(card) !== negated) };
  }

  private sum(): Terms {
    const terms: Terms = { slots: [], numbers: [], first: this.word };
    do {
      const { text, span } = this.word;
      if (/^\d+$/.test(text)) {
        if (Number(text) > FREAK_LIMITS.number) {
          this.refuse(span, `A number can be at most ${FREAK_LIMITS.number}.`, "Cards count from 1 to 13.");
        }
        terms.numbers.push(Number(text));
      } else if (/^card([1-9]\d{0,8})?$/.test(text)) {
        const slot = Number(text.slice(4));
        if (slot > this.deepest.slot) this.deepest = { slot, span };
        terms.slots.push(slot);
      } else {
        const hint = '"card" is the one being played, "card1" the newest on the table; J, Q and K are 11, 12 and 13.';
        this.expected('"card", "card1", "card2"... or a number', ["card", "card1", "if"], hint);
      }
      this.at++;
    } while (this.take("+"));
    return terms;
  }

  private expected(wanted: string, near: readonly string[], hint: string): never {
    const { text, span } = this.word;
    const found = text === "" ? "the line ends" : `found "${text.slice(0, 40)}"`;
    const afterCard = /^\d+$/.test(text) && this.words[this.at - 1]?.text === "card";
    const others = near.filter((word) => word !== text);
    const fix = afterCard ? `Write "card${text}" as one word.` : (didYouMean(text, others) ?? hint);
    return this.refuse(span, `Expected ${wanted}, but ${found}.`, fix);
  }

  private refuse(span: Span, message: string, hint: string): never {
    const { sourceLine } = this.line;
    throw new CardwrightError([{ severity: "error", code: "freak-syntax", message, hint, span, sourceLine }]);
  }
}

/** Also gives the place of the deepest card mentioned. Throws at the line's first fault. */
export function parseRule(line: SystemLine): { rule: SystemRule; deepest: Span } {
  return new RuleParser(line).rule();
}
