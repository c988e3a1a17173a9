import { expect, test } from "vitest";
import { seatOptions } from "../../src/playtest/seat-settings.js";
import { clash, loadRules, report } from "./support.js";

const DUEL = clash({ Strong: "2 Imp, 6 Bear", Weak: "6 Imp, 2 Bear", Twin: "2 Imp, 6 Bear" }, { yields: false });

const race = (options, play = "P1.score = life1 + roll 1..6; P2.score = life2 + roll 1..6") =>
  loadRules(`game "Race"
players 2
${options.map((option) => `option ${option}`).join("\n")}
play:
  ${play}
`);

const onSeats = async (game, plan) =>
  (await report(await game, { games: 8000, ...plan })).findings.find(({ topic }) => topic === "fairness");

test.each([
  ["Strong", "Weak", "Player 1"],
  ["Weak", "Strong", "Player 2"],
])("%s against %s: the seat is not blamed, and the report says how to judge it", async (deck1, deck2, winner) => {
  const { headline, detail } = await onSeats(loadRules(DUEL, { options: { deck1, deck2 } }), { games: 500 });
  expect(headline).toBe(`${winner} wins more than its share, which may be due to its deck`);
  expect(detail).toContain(`deck1 is ${deck1} and deck2 is ${deck2}`);
  expect(detail).toContain(`set deck2 to ${deck1}. Or run balance`);
});

test("even wins clear the seats only where they have the same deck", async () => {
  const even = async (deck2) => (await onSeats(loadRules(DUEL, { options: { deck2 } }))).headline;
  expect(await even("Twin")).toBe("Wins are even, with these decks in these seats");
  expect(await even("Strong")).toBe("The seats are fair");
});

test.each([false, true])("any option of a seat is treated so (solved: %s)", async (learns) => {
  const { headline, detail } = await onSeats(race(["life1 = 3", "life2 = 0"]), { games: 300, learns });
  expect(headline).toBe("Player 1 wins more than its share, which may be due to its settings");
  expect(detail).toMatch(learns ? /was solved/ : /by random/);
  expect(detail).toMatch(/set life2 to 3\.$/);
});

test("options are a seat's own by number or by ordinal, unless they number something else", async () => {
  const names = ["p1_life", "p2_life", "first_hand", "second_hand", "round1_bid", "round2_bid", "gold1"];
  const game = await race(
    names.map((name) => `${name} = 1`),
    `P1.score = ${names.join(" + ")}`,
  );
  expect(seatOptions(game.engine.info).map((group) => group.map(({ name }) => name))).toEqual([
    ["p1_life", "p2_life"],
    ["first_hand", "second_hand"],
  ]);
});
