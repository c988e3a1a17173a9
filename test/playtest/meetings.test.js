import { expect, test } from "vitest";
import { nodePlatform } from "../../src/node/pool/platform.js";
import { runBalance } from "../../src/playtest/balance/balance.js";
import { gatherVerdicts } from "../../src/playtest/balance/meetings.js";
import { clash, executor, loadRules } from "./support.js";

const RULES = clash({ Ember: "6 Imp, 2 Bear", Grove: "2 Imp, 6 Bear", Tide: "4 Imp, 4 Bear" });

test("a better deck in the second seat is not put down to the seat", async () => {
  const found = await runBalance(await loadRules(RULES), executor, {
    build: nodePlatform.build,
    seed: 1,
    moves: 60_000,
  });
  expect(found.decks.results[1][0].low).toBeGreaterThan(0.55);
  expect(Math.abs(found.fairness.sides[1].winRate.value - found.fairness.even)).toBeLessThan(0.03);
  expect([...found.findings, ...found.otherFindings].map(({ headline }) => headline).join()).not.toMatch(/advantage/);
});

test("a card that is weak against one deck is cleared only by doing well against another", async () => {
  const worth = (value, reach = 0.01) => ({ value, low: value - reach, high: value + reach });
  const card = (name, verdict, figure) => ({ name, verdict, reason: "So.", way: "dealt", worth: figure });
  const judged = async (deck1, deck2, cards) => ({
    game: await loadRules(RULES, { options: { deck1, deck2 } }),
    cards: () => cards,
  });
  const first = await judged("Tide", "Tide", [
    card("Flood", "too weak", worth(-0.05)),
    card("Sprout", "staple", worth(Number.NaN)),
    card("Pebble", "too weak", worth(-0.06)),
  ]);
  const appeal = await judged("Tide", "Ember", [
    card("Flood", "fine", worth(0.01)),
    card("Pebble", "fine", worth(-0.02, 0.03)),
  ]);
  expect(gatherVerdicts([first], [appeal]).map(({ name, verdict, reason }) => [name, verdict, reason])).toEqual([
    ["Flood", "fine", "So. That is with Ember against Tide. It is weak with Tide against itself."],
    ["Pebble", "too weak", "So. That is with Tide against itself."],
    ["Sprout", "staple", "So."],
  ]);
});
