import { expect, test } from "vitest";
import { trainNow } from "../../src/bots/learn/training.js";
import { findRoles } from "../../src/playtest/balance/roles.js";
import { runTrial } from "../../src/playtest/balance/trial.js";
import { mean } from "../../src/playtest/statistics.js";
import { loadRules } from "./support.js";

const RULES = `game "Stall"
players 2
card Gem in box:
  copies: 4
  points: 5
card Nut in shop:
  copies: 8
  points: 2
card Twig in shop:
  copies: 8
  points: 0
table:
  box: open set
  shop: open set
each player:
  bag: open set
play:
  if (roll 1..4) is 1: move box to shop
  repeat 2 times:
    turns once each:
      choose buy card from shop:
        move card to bag
        score += card.points + roll 1..6
`;

test("a side that adapts only once a card has turned up is not tried in the games without it", async () => {
  const game = await loadRules(RULES);
  const [good, poor] = [4000, 1].map((moves) => trainNow(game.engine, { moves, seed: 1 }).policy);
  const restraint = { face: game.engine.info.cards.findIndex(({ name }) => name === "Gem"), act: "take", how: "deny" };
  const [first, always, late] = runTrial(game, {
    roles: findRoles(game),
    outcome: "wins",
    rivals: true,
    field: { policy: good },
    arms: [{ policy: good }, { policy: poor, restraint }, { policy: poor, restraint, untilOffered: good }],
    seed: 1,
    limit: { games: 800 },
  });
  expect(always.games).toBe(first.games);
  expect(late.games).toBe(late.before.deals);
  expect(late.games / first.games).toBeCloseTo(0.25, 1);
  // No side can lose more wins than it had, unless games without the card are laid at its door.
  expect(mean(late.loss).value).toBeGreaterThan(0.3);
  expect(mean(late.loss).value).toBeLessThanOrEqual(mean(late.before).value);
  expect(mean(always.loss).value).toBeGreaterThan(mean(always.before).value);
});
