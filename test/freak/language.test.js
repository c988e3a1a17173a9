import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { decodeText } from "../../src/core/decode.js";
import { Random } from "../../src/core/random.js";
import { CARDS, cardName, parseTable } from "../../src/formats/freak/cards.js";
import { allowedCards } from "../../src/formats/freak/judge.js";
import { parseSystem } from "../../src/formats/freak/parse.js";
import { mutate } from "../support/mutate.js";
import { describeShared } from "../support/shared.js";
import { check, OURS, system } from "./support.js";

const allowed = (text, table) => allowedCards(parseSystem(text, "x").rules, parseTable(table)).map(cardName);
const clubs = (rules, table) =>
  allowed(system([...rules, "card must be clubs"], { play: 3 }), table)
    .map(([rank]) => rank)
    .join("");
const faults = (rules, play) =>
  check(system(rules, { play })).diagnostics.map(({ code, span }) => `${code} ${span.line}`);

describe("what a system allows", () => {
  it.each([
    ["card must be > card1", "2C TH", "JQK"],
    ["card must not be >= card2", "3C TH", "A2"],
    ["card+card1 must be=14", "4S", "T"],
    ["card + card must be < card1 + 2", "5S", "A23"],
    ["card + card1 must not be even.", "AD", "2468TQ"],
    ["card must be face card", "", "JQK"],
    ["if card1 is not a face card and card2 != 2 then card must be <= 2", "3C 4C", "A2"],
    ["if card is odd then card must be a face card", "", "2468TJQK"],
    ["if card1 is not < 7 then card must be = 1", "7D", "A"],
    ["if card1 is red then card must be > card3", "KH KH", "A23456789TJQK"],
    ["if card3 = card3 then card must be = 1", "KH KH", "A23456789TJQK"],
  ])("%s, after %j", (rule, table, ranks) => expect(clubs([rule], table)).toBe(ranks));

  it("is the same however the file is typed", () => {
    const messy =
      "\uFEFF 1.IF  CARD1\tis RED then card must be>card1 .\r2.\r\n\nplay 1 Cards\rAUTHOR is  A\n4. description : x\rdifficulty is 2";
    expect(allowed(messy, "j♥")).toEqual(allowed(system(["if card1 is red then card must be > card1"]), "JH"));
  });

  it("reads a table as people type cards", () => {
    expect(parseTable("10d, q♠  ace of clubs").map(cardName)).toEqual(["TD", "QS", "AC"]);
    expect(() => parseTable("2C 1X")).toThrow('Card 2 of the table, "1X"');
  });
});

describe("the checker of systems", () => {
  it.each([
    "card1 must be red",
    "card + 1 must be red",
    "if 3 is hearts then card must be odd",
    "if card1 is red or card1 is odd then card must be odd",
    "card must be red and card must be odd",
    "card must be 7",
    "card must be > card0",
    "if card1 is red",
  ])("refuses the line %j", (rule) => expect(faults([rule])).toEqual(["freak-syntax 5"]));

  it("names a header that is missing, repeated or out of range", () => {
    const [missing] = check("Play 1 card\nAuthor is A\nDescription: d\ncard must be red").diagnostics;
    expect(missing.message).toBe("The Difficulty header is missing.");
    expect(faults(["card must be red", "Author is B"])).toEqual(["repeated-header 6"]);
    expect([faults(["card must be red"], 11), faults([])]).toEqual([["bad-header 2"], ["no-rules 1"]]);
  });

  it("refuses a look further back than the starting cards", () => {
    expect(faults(["card must be red", "card must be != card3"], 2)).toEqual(["too-deep 6"]);
  });

  it("shows a shortest table that reaches a dead end, but none that cannot be reached", () => {
    const rule = "if card1 + card2 + card3 = 39 then card must be > 13";
    expect(check(system([rule], { play: 3 })).diagnostics[0].message).toContain('"KC KC KC"');
    expect(faults(["card must be red", "if card1 is black then card must be black"])).toEqual(["never-applies 6"]);
  });

  it("says when its search is bounded, and then reports only what it has proved", () => {
    const wide = "card + card1 + card2 + card3 + card4 + card5 must be > 6";
    expect(faults([wide, "if card1 + card2 + card3 + card4 + card5 = 65 then card must be red"], 5)).toEqual([
      "bounded-search 5",
    ]);
    expect(faults([wide, "if card5 is red and card1 > 13 then card must be red"], 5)).toEqual([
      "never-applies 6",
      "bounded-search 5",
    ]);
    expect(faults(["if card10 is red then card must be black"], 10)).toEqual([]);
  });

  it("agrees with a search of every table, on random systems", () => {
    const random = new Random(3);
    const pick = (...items) => items[random.below(items.length)];
    const test = () =>
      pick("red", "black", "hearts", "odd", "even", "a face card", "< 5", "> 9", "> card1", "<= card2");
    const condition = () => `${pick("card", "card1", "card1", "card2", "card2")} is ${pick("", "not ")}${test()}`;
    const seen = new Set();
    for (let round = 0; round < 40; round++) {
      const lines = [0, 1, 2].map(() => `if ${condition()} and ${condition()} then card must be ${test()}`);
      lines.push(`card must be ${test()}`);
      const { rules } = parseSystem(system(lines, { play: 2 }), "x");
      const tables = new Map([["", []]]);
      let deadEnd = false;
      for (const table of tables.values()) {
        const next = allowedCards(rules, table);
        deadEnd ||= next.length === 0;
        for (const ending of next.map((card) => [...table, card].slice(-2))) tables.set(ending.join(), ending);
      }
      const nothing = { kind: "class", slot: 0, fits: CARDS.map(() => false) };
      const idle = rules.filter((rule) =>
        [...tables.values()].every((table) => allowedCards([{ ...rule, requirement: nothing }], table).length === 52),
      );
      const expected = [...(deadEnd ? ["dead-end"] : []), ...idle.map(({ span }) => `never-applies ${span.line}`)];
      expect(faults(lines, 2).map((fault) => fault.replace(/^(dead-end).*/, "$1"))).toEqual(expected);
      seen.add(expected[0]?.split(" ")[0]);
    }
    expect(seen.size).toBe(3);
  });

  it("passes our own systems, of which each of five levels has at least four", () => {
    for (const { text } of OURS) expect(check(text).diagnostics).toEqual([]);
    const levels = OURS.map(({ text }) => parseSystem(text, "x").difficulty);
    for (const level of [1, 2, 3, 4, 5])
      expect(levels.filter((each) => each === level).length).toBeGreaterThanOrEqual(4);
  });

  it("gives a game or a diagnostic with a line for every mutation of our systems", () => {
    const random = new Random(6);
    const pieces = [
      " not ",
      " and ",
      "+",
      "card9",
      "card",
      "<=",
      "\n",
      "\r",
      "7.",
      " face ",
      "99999999999999999999",
      "Play ",
    ];
    for (let round = 0; round < 2000; round++) {
      const { diagnostics, build } = check(mutate(OURS[round % OURS.length].text, random, pieces));
      expect(Boolean(build) || diagnostics[0].span.line > 0).toBe(true);
    }
  });
});

describeShared("freak", "the reference systems", (folder) => {
  const textOf = (...path) => decodeText(readFileSync(join(folder, ...path)));

  it("allow the expected cards", () => {
    for (const { file, table, allowed: cards } of JSON.parse(textOf("expected.json"))) {
      expect(allowed(textOf(file), table).sort()).toEqual(cards.sort());
    }
  });

  it("have no faults", () => {
    for (const file of readdirSync(join(folder, "systems")))
      expect(check(textOf("systems", file)).diagnostics).toEqual([]);
  });

  it.each(Object.entries({ "dead-end": 5, "never-applies": 6, "too-deep": 5 }))(
    "%s is refused at line %i",
    (code, line) => {
      expect(check(textOf("refused", `${code}.freak`)).diagnostics).toMatchObject([{ code, span: { line } }]);
    },
  );
});
