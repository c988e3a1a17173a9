import { describe, expect, test } from "vitest";
import { findLoops } from "../../src/playtest/loops.js";
import { outlineReport } from "../../src/playtest/render/sections.js";
import { renderText } from "../../src/playtest/render/text.js";
import { headlines, loadGame, loadPlanted, loadRules, report } from "./support.js";

const learning = (game, games) => report(game, { games, learns: true });

describe("a plain playtest", () => {
  test("solves a small game, whose forced win random play hides", async () => {
    const found = await learning(await loadGame("nim"), 100);
    expect(found.findings[0].headline).toBe("Player 1 has a forced win");
    expect(found.fairness.at(-1)).toMatchObject({ bots: ["solved"], verdict: "biased", outlier: 0 });
  });

  test("warns of a planted card, says who found it, and gives a game that shows it", async () => {
    const game = await loadPlanted("skirmish");
    const { findings, learners } = await learning(game, 600);
    expect(findings.filter(({ headline }) => /strong/.test(headline))).toMatchObject([
      { headline: "Dragon is too strong" },
    ]);
    expect(findings[0].detail).toMatch(/The bots trained on [\d,]+ games, and a random player wins/);
    expect(learners.trainings).toBe(2);
    expect(game.resume(findings[0].record).over).toBe(true);
  });

  test("calls a game biased in which few games are won, and all by one seat", async () => {
    const game = await loadRules(
      'game "Rare"\nplayers 2\nplay:\n  if (roll 1..80) is 1: P1 wins\n  else: everyone loses\n',
    );
    const found = await report(game, { games: 4000 });
    expect(found.fairness[0].verdict).toBe("biased");
    expect(found.findings[0].detail).toContain("Player 2 never won");
  });

  test("draws no verdict from the few games that end", async () => {
    const game = await loadRules(`game "Marathon"
players 2
limit 10 moves
play:
  if (roll 1..4) > 1:
    turns: choose step n in 1..2: nothing
  if (roll 1..2) is 1: P1 wins
  else: P2 wins
`);
    const found = await learning(game, 400);
    expect(found).toMatchObject({ fairness: [], flow: [], choices: [] });
    expect(headlines(found)).toContain("Too few games end to judge the game");
  });

  test("does not take aiming at a rival's card for having it", async () => {
    const game = await loadRules(`game "Envy"
players 2
card Crown in vault:
  cost: 1
players P1:
  vault: open set
play:
  as P2: choose covet prize from P1.vault: nothing
  P1 wins
`);
    const [cards] = (await report(game, { games: 100 })).choices;
    expect(cards.rows).toMatchObject([{ name: "Crown", effect: { value: 0.5 } }]);
  });

  test("shows a win that all share as a whole win, and keeps it a fraction in winRate", async () => {
    const found = await report(await loadRules('game "Choir"\nplayers 3\nplay:\n  everyone wins\n'), {
      games: 50,
      bots: ["random"],
    });
    expect([found.seats[0].won.value, found.seats[0].winRate.value]).toEqual([1, 1 / 3]);
    expect(renderText(outlineReport(found))).toMatch(/Player 1 +100(\.0)?%/);
  });
});

describe("loops", () => {
  const rules = (refund) => `game "Forge"
players 2
card Bellows in hand:
  on play: heat += ${refund}; move this to hand
card Anvil in hand:
  on play: score += heat
each player:
  hand: open set
  used: open set
  heat = 0
  plays = 0
play:
  turns once each:
    heat = 2
    repeat:
      choose:
        play card from hand if heat > 0:
          heat -= 1
          plays += 1
          move card to used
          run card.play
        done: leave loop
`;

  test("one that gains is named, with a record from which it goes on", async () => {
    const game = await loadRules(rules(3));
    const [loop, ...others] = findLoops(game, { seed: 1 });
    expect(loop).toMatchObject({ cards: ["Bellows"], moves: ["play Bellows"], gains: ["2 heat"] });
    expect(others).toEqual([]);
    const match = game.resume(loop.record);
    for (let round = 0; round < 200; round++) match.play(match.waitingFor[0], "play Bellows");
    expect(match.over).toBe(false);
  });

  test("one that only breaks even, or only counts its rounds, is not", async () => {
    expect(findLoops(await loadRules(rules(1)), { seed: 1 })).toEqual([]);
  });
});
