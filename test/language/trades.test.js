import { describe, expect, test } from "vitest";
import { tableOffers, tableView } from "../../src/core/table-view.js";
import { compile } from "../../src/load/index.js";
import { playOn } from "../library/games.js";
import { example } from "./duel-rules.js";
import { codes, holds } from "./support.js";

const OFFER = "offer gifts to partner for wants: score += 1\n      else: score -= 1";
const MOVE = "trade partner in others, 1..2 gifts from hand for 1..2 wants from partner.stall";

const game = (body = OFFER, move = MOVE) => `players 3
cards in deck:
  worth: 1..9
  written "G" worth
table:
  deck: hidden pile
each player:
  hand: private set
  stall: open set
  coins = 1
play:
  shuffle deck
  each player: deal 2 from deck to hand; deal 1 from deck to stall
  stage trading:
   turns:
    may ${move}:
      ${body}
`;

const TABLE = "at stage trading\nP1.hand = G1, G2\nP2.stall = G3, G9\nP3.stall = G8\n";
const started = (rules) =>
  compile(rules).start({ seed: 1, deal: { hand: [["G1", "G2"], [], []], stall: [["G4"], ["G3"], ["G8"]] } });

describe("a move of two groups", () => {
  test("offers a first step only if some second one meets the conditions", () =>
    holds(
      example(
        `${TABLE}expect P1 cannot trade P2 G1 "Unfair"
        expect P1 cannot trade P3 G1 G2 "Unfair"
        P1: trade P2 G1 G2
        expect P1 cannot for G9 "Unfair"
        expect P1 cannot pass
        P1: for G3`,
        game(`let given = sum worth of gifts\n      must given >= sum worth of wants "Unfair"\n      ${OFFER}`),
      ),
    ));

  test("looks ahead to a cost, and to a condition on the group itself", () => {
    const move = `${MOVE} where sum worth of wants > 8, costing wants.size coins`;
    holds(
      example(
        `${TABLE}expect P1 cannot trade P3 G1\nP1: trade P2 G1\nexpect P1 cannot for G3 G9 "coins"\nP1: for G9\nexpect P1.coins is 0`,
        game(OFFER, move),
      ),
    );
  });

  test("may have a third", () =>
    holds(
      example(
        `${TABLE}P1: sort G1\nP1: and G2\nP1: under G3\nexpect P1.score is 123`,
        game(
          "score = announce 100 * (sum worth of xs) + 10 * (sum worth of ys) + (sum worth of zs)",
          "sort 1 xs from hand, 1 ys from hand without xs under 1 zs from P2.stall",
        ),
      ),
    ));

  test.each([
    ["and", "1 xs from hand and 1 ys from P2.stall"],
    ["with", "1 xs from hand with 1..2 ys from P2.stall"],
    ["with", "1 xs from hand with stall with xs.size ys from P2.stall"],
  ])("has a step called %s in: %s", (word, groups) =>
    holds(
      example(
        `${TABLE}P1: pair G1\nP1: ${word} G3\nexpect P1.score is 3`,
        game("score = sum worth of ys", `pair ${groups}`),
      ),
    ),
  );

  test("keeps an 'if able' over all the pairs", () => {
    const rules = game('must (sum worth of gifts) is (sum worth of wants) if able "Match it"\n      nothing');
    holds(
      example(`${TABLE}expect P1 cannot trade P2 G1 "Match it"\nP1: trade P2 G1 G2\nexpect P1 cannot for G9`, rules),
    );
    holds(example(`${TABLE.replace("G3, ", "")}expect P1 can trade P2 G1`, rules));
  });

  test("does not let an 'if able' insist on a first step that leads nowhere", () =>
    holds(
      example(`${TABLE}P2.stall = none\nexpect P1 can trade P3 G1`, game("must partner is P2 if able\n      nothing")),
    ));

  test("that is typed as one is refused with its steps", () =>
    expect(started(game()).whyNot(0, "trade P2 G1 for G3")).toBe(
      'Make one move at a time: first "trade P2 G1", and then "for G3"',
    ));

  test("shares its caption among its steps, and asks for the second in its words", () => {
    const match = started(game(OFFER, `${MOVE} as "give" partner gifts "in return for" wants`));
    match.play(0, "trade P2 G1");
    expect(tableView(match.state, 0).prompt).toBe("give Player 2 G1 for what?");
    expect(tableOffers(match.state, 0).map(({ lead }) => lead)).toEqual(["in return for"]);
  });
});

describe("an offer", () => {
  const ASKED = `${TABLE}P1: trade P2 G1 G2\nP1: for G9\nexpect waiting for P2\n`;

  test("that is accepted sends each card to the same location of the other player", () =>
    holds(
      example(
        `${ASKED}P2: accept\nexpect P1.hand is empty and P2.hand has G2 and P1.stall has G9 and P1.score is 1`,
        game(),
      ),
    ));

  test("that is refused moves nothing", () =>
    holds(example(`${ASKED}P2: refuse\nexpect P1.hand.size is 2 and P2.stall has G9 and P1.score is -1`, game())));

  test("is shown to the partner alone, and gets no warning", () => {
    const match = started(game());
    for (const move of ["trade P2 G1", "for G3"]) match.play(0, move);
    expect(tableView(match.state, 1).prompt).toBe("Player 1 offers you G1 for G3");
    expect([1, 2].map((seat) => JSON.stringify(match.log(seat)).includes("G1"))).toEqual([true, false]);
    expect(
      match
        .view(2)
        .variables.slice(-2)
        .map(({ value }) => value),
    ).toEqual([[null], ["G3"]]);
    expect(codes(game())).toEqual([]);
  });

  test("of cards that the player does not hold is an error of the rules, at its line", () => {
    const match = started(game("offer wants to partner for gifts"));
    for (const move of ["trade P2 G1", "for G3"]) match.play(0, move);
    expect([match.problem.message, match.problem.span.line]).toEqual([expect.stringMatching(/cannot trade G3/), 17]);
  });

  test("replays, and every sample has its seat's view", () => {
    const market = compile(game());
    for (let seed = 0; seed < 6; seed++) {
      const match = playOn(market.start({ seed }), 7);
      expect(market.resume(match.record(), { seed }).view(0)).toEqual(match.view(0));
      for (const seat of [1, 2]) expect(match.perspective(seat).sample({ seed }).log(seat)).toEqual(match.log(seat));
    }
  });

  test.each([MOVE, "trade up to 2 gifts from hand to partner in others for 1..2 wants from partner.stall"])(
    "from a hand of many has a sample at every turn of a long game: %s",
    (move) => {
      const rules = game(OFFER, move).replace("1..9", "1..30").replace("deal 2", "deal 6").replace("deal 1", "deal 3");
      playOn(compile(rules).start({ seed: 1 }), 45, (match, made) => {
        if (made % 15 > 0) return;
        const [seat] = match.waitingFor;
        expect(match.perspective(seat).sample({ seed: made })?.log(seat)).toEqual(match.log(seat));
      });
    },
  );

  test("leaves the word offer free for a rule", () =>
    holds(example("expect P1.score is 3", "players 1\nrule offer(n): score = n\nplay: offer 3")));
});
