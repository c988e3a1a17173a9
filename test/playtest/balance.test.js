import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { nodePlatform } from "../../src/node/pool/platform.js";
import { runBalance } from "../../src/playtest/balance/balance.js";
import { cardFindings } from "../../src/playtest/balance/findings.js";
import { rewrite } from "../../src/playtest/balance/rewrite.js";
import { interval, overTrainings, sharedLuck } from "../../src/playtest/statistics.js";
import { cardwright } from "../support/cli.js";
import { clash, executor, holds, loadPlanted, loadRules, plantedPath } from "./support.js";

const { build } = nodePlatform;
const balance = async (game, plan) => runBalance(await game, executor, { build, seed: 1, ...plan });
const called = ({ cards }, verdict) => cards.filter((card) => card.verdict === verdict).map(({ name }) => name);

describe("verdicts on cards", () => {
  test("bought: the planted cards are found, and the top of the ladder of points is no fault", async () => {
    const found = await balance(loadPlanted("town"), { moves: 300_000 });
    expect(called(found, "too strong")).toEqual(["Mint"]);
    expect(called(found, "too weak")).toContain("Folly");
    expect(found.findings[0]).toMatchObject({ headline: "Mint is too strong", card: "Mint" });
    expect(found.cards.find(({ name }) => name === "Folly").reason).toMatch(/^With Mint left out of the game/);
    expect(found.plans.names).toContain("Without Mint");
  });

  test("drafted: a card in a pack that is passed on is taken, and the designer can mark a staple", async () => {
    const found = await balance(loadPlanted("draft"), { moves: 40_000, staples: ["caviar"] });
    expect(found.cards.every(({ way }) => way === "taken")).toBe(true);
    expect(called(found, "staple")).toEqual(["Caviar"]);
    expect(called(found, "too strong")).toEqual([]);
  });

  test("dealt: a card's worth is what drawing it gains", async () => {
    const found = await balance(loadPlanted("skirmish"), { moves: 120_000 });
    expect(called(found, "too strong")).toEqual(["Dragon"]);
    expect(found.cards.find(({ name }) => name === "Sheep").taken.value).toBeLessThan(0.1);
  });

  test("a token that nobody chooses gets no verdict, and one that is played is a staple", async () => {
    const rules = `game "Swarm"
players 2
use stack
card Imp in deck:
  copies: 6
  power: 1
card Bear in deck:
  copies: 6
  power: 3
token Fry while in hand:
  power: 2
token Scar while in grave:
  power: 0
table:
  deck: hidden pile
each player:
  hand: private set
  grave: open pile
rule answer(): nothing
rule resolve(card): nothing
play:
  shuffle deck
  deal 2 from deck to each hand
  turns once each:
    create Fry in hand
    create Scar in grave
    choose play card from hand:
      on the stack: score += card.power + roll 1..4
`;
    const found = await balance(loadRules(rules), { moves: 5000 });
    expect(found.cards.map(({ name }) => name).sort()).toEqual(["Bear", "Fry", "Imp"]);
    expect(called(found, "staple")).toEqual(["Fry"]);
  });

  test("of cards that are alike, none is too weak for being left alone by bots that settled on another", async () => {
    const found = await balance(loadPlanted("equal"), { moves: 60_000 });
    expect([...called(found, "too weak"), ...called(found, "too strong")]).toEqual([]);
  });

  test("a card that was not judged is not counted as cleared", () => {
    const estimate = (value) => ({ value, low: value, high: value });
    const players = { games: 5000, outcome: "wins", result: 0.5, learned: true, others: [{ result: estimate(0.1) }] };
    const fine = { name: "Cup", verdict: "fine", way: "taken", worth: estimate(0), taken: estimate(0.5), bar: 0.1 };
    const given = { ...fine, name: "Orb", verdict: "cannot tell yet", reason: "No.", way: "given" };
    expect(cardFindings([fine], players)).toMatchObject([{ headline: "No card is too strong" }]);
    expect(cardFindings([fine, given], players)).toMatchObject([
      { severity: "note", detail: expect.stringContaining("Orb is not judged") },
    ]);
    expect(cardFindings([given], players)).toMatchObject([{ severity: "unknown" }]);
  });

  test("where choices do not matter there is no verdict, and it says so", async () => {
    const game = loadRules(`game "Lottery"
players 2
cards in shop:
  name: Red, Green, Blue
  copies: 4
table:
  shop: open set
each player:
  bag: open set
play:
  turns once each: choose buy card from shop: move card to bag
  each player: score = roll 1..6
  P1.score += 2
`);
    const found = await balance(game, { moves: 20_000 });
    expect(called(found, "cannot tell yet")).toHaveLength(3);
    expect(found.findings.map(({ headline }) => headline)).toContain("The bots have not learned this game");
    // Nor on the seats, though the first has an edge.
    expect(found.fairness.verdict).toBe("biased");
    expect(found.findings.find(({ topic }) => topic === "fairness").severity).toBe("unknown");
  });

  test("an interruption gives a report, with no verdict that was not reached", async () => {
    const stopper = new AbortController();
    const play = (task) => {
      if (task.kind === "study") stopper.abort();
      return executor.play(task);
    };
    const found = await runBalance(await loadPlanted("town"), { lanes: 1, play }, { build, signal: stopper.signal });
    expect(found).toMatchObject({ stopped: "interrupted", cards: [], findings: [{ severity: "unknown" }] });
  });
});

test("a sweep finds the range in which a card is like its peers", async () => {
  const rules = `game "Loot"
players 2
cards in deck from "cards.csv"
table:
  deck: hidden pile
each player:
  hand: private set
play:
  shuffle deck
  each player: deal 5 from deck to hand
  repeat 4 times:
    turns once each:
      choose play card from hand:
        score += card.gold
        move card under deck
`;
  const sheet = "name,copies,gold\nCup,4,4\nRing,4,5\nVase,4,5\nHarp,4,6\nHorn,4,7\nCoin,4,3\nIdol,2,14\n";
  const { price } = await balance(loadRules(rules, {}, { "cards.csv": sheet }), { moves: 100_000, price: "idol.gold" });
  expect(price.points.find(({ value }) => value === 14).verdict).toBe("too strong");
  expect(price.fair.low).toBeGreaterThanOrEqual(4);
  expect(price.fair.high).toBeLessThanOrEqual(6);
});

describe("a duel with decks", () => {
  const rules = clash(
    { Ember: "4 Imp, 4 Bear", Grove: "4 Imp, 4 Bear", Tide: "8 Ogre" },
    { more: "option gift = 0 in 0..3\ncard Ogre:\n  power: 6", opening: "P1.score = 2; P2.score = gift", draws: 3 },
  );

  test("every two decks meet, and the cards of one that has no seat are tried too", async () => {
    const found = await balance(loadRules(rules), { moves: 40_000 });
    expect(found.findings.map(({ headline }) => headline)).toContain("The Tide deck wins too often");
    expect(Math.abs(found.decks.results[0][1].value - 0.5)).toBeLessThan(0.15);
    expect(found.decks.results[0][2].high).toBeLessThan(0.5);
    expect(found.cards.find(({ name }) => name === "Ogre").way).toBe("played");
  });

  test("tuning evens the seats with an option, and says which decks it did not try", async () => {
    const { tuning } = await balance(loadRules(rules, { options: { deck2: "Ember" } }), { moves: 40_000, tune: true });
    expect(tuning.changes).toContainEqual({ name: "gift", from: 0, to: 2 });
    expect(tuning.left).toContain("No seat has Grove and Tide, whose own cards were not tried.");
  });
});

test("intervals hold the truth about 95% of the time, whether training adds much luck or none", () => {
  const random = new Random(1);
  const normal = () => Array.from({ length: 12 }, () => random.fraction() - 0.5).reduce((a, b) => a + b);
  for (const ofTraining of [0, 1, 2, 10]) {
    const figure = () => ({ value: normal() + ofTraining * normal(), error: 1, count: 1000 });
    const families = Array.from({ length: 100 }, () =>
      Array.from({ length: 12 }, () => Array.from({ length: 4 }, figure)),
    );
    const held = (share) => {
      const all = families.flatMap((family) => family.map((one) => interval(overTrainings(one, share(family)))));
      return all.filter((run) => holds(run, 0)).length / all.length;
    };
    const [alone, together] = [held(() => undefined), held(sharedLuck)];
    expect(Math.min(alone, together)).toBeGreaterThan(0.91);
    expect(alone).toBeLessThan(0.995);
    expect(together).toBeLessThan(0.98);
  }
});

describe("changed copies", () => {
  const rules = `game "Shop"
players 2
option bonus = 1 in 0..3   # for the second seat
cards in shop from "cards.csv"
card Old_Map in shop:
  cost: 2
table:
  shop: open set
play:
  P2.score = bonus + sum cost of shop
`;

  test("each number is changed where it was written, and nothing else is", async () => {
    const game = await loadRules(rules, {}, { "cards.csv": "name;fame;cost\r\nTall Tower;2;2\r\nHut;2;2\r\n" });
    const changes = [
      { card: "Tall_Tower", name: "cost", from: 2, to: 7 },
      { card: "Old_Map", name: "cost", from: 2, to: 4 },
      { name: "bonus", from: 1, to: 3 },
    ];
    expect(await rewrite(game, changes, build)).toEqual({
      "game.cw": rules.replace("cost: 2", "cost: 4").replace("bonus = 1", "bonus = 3"),
      "cards.csv": "name;fame;cost\r\nTall Tower;2;7\r\nHut;2;2\r\n",
    });
  });

  test.each([
    [["--tune", "--out", plantedPath("town").replace(/town.cw$/, "")], /would write over .*town/],
    [["--tune"], /--tune --out/],
    [["--price", "Mnit"], /Did you mean "Mint"/],
  ])("%j is refused at once", (flags, message) => {
    const { status, stderr } = cardwright(["balance", plantedPath("town"), ...flags]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});
