/** What a person is told in a game with targets, costs, changes and trades. */
import { describe, expect, it } from "vitest";
import { gameOf, seenBy, textsOf } from "./support.js";

const DUEL = `players 2
keyword armour
card Bear in board:
  cost: 3
  power: 2
card Jolt in hand:
  cost: 1
  copies: 2
  target: a card in any board
  on play: target.damage += 2
card Swell in hand:
  cost: 2
  target: a card in any board
  on play: target gets power + 3, armour + 1 until turn ends
cards in stall:
  good: wool, iron
table:
  price[good] = 2 (label goods "price")
each player:
  hand: private set
  board: open set
  stall: open set
  grave: open pile
  mana = 2
each card while in board:
  damage = 0
play:
  turns once each:
    repeat:
      choose:
        cast card from hand at its target, costing card.cost mana:
          move card to grave
          run card.play
          for one in players.board.cards where damage > 0: move one to one.holder.grave
        rally: (board, hand) get power + 1
        raise: price[iron] += 1
        trade partner in others, 1 gifts from stall for up to 2 wants from partner.stall:
          offer gifts to partner for wants
        done: end turn
`;
const game = gameOf(DUEL);

function played(...moves) {
  const match = game.start({ seed: 1 });
  for (const move of moves) match.play(0, move);
  return match;
}

describe("the log", () => {
  it("says whose card is meant, and nothing of the damage that a dead one loses", () => {
    const texts = textsOf(played("cast Jolt Bear~2"), 1);
    expect(texts).toContain("Player 1: cast Jolt, Player 2's Bear");
    expect(texts.filter((text) => text.includes("damage"))).toEqual(["Player 2's Bear's damage: 2"]);
    expect(textsOf(played("cast Jolt Bear"), 1)).toContain("Player 1: cast Jolt, Player 1's Bear");
  });

  it("tells of a change to a card", () => {
    expect(textsOf(played("cast Swell Bear"), 1)).toContain(
      "Player 1's Bear gets power +3, armour +1 until the turn ends",
    );
    expect(textsOf(played("rally"), 0).filter((text) => / gets? /.test(text))).toEqual([
      "Player 1's Bear gets power +1",
    ]);
  });

  it("tells nobody of a change to a card that they cannot see", () => {
    const match = gameOf(DUEL.replace("get power + 1", "get cost - 1")).start({ seed: 1 });
    match.play(0, "rally");
    expect(textsOf(match, 0).at(-1)).toBe("Jolt ×2, Player 1's Bear, Swell get cost -1");
    expect(textsOf(match, 1).at(-1)).toBe("Player 1's Bear gets cost -1");
  });
});

describe("the table", () => {
  it("gives each item of a list its own label", () => {
    const { view, log } = seenBy(played("raise"), 0);
    const prices = view.variables.filter(({ name }) => name.includes("price"));
    expect(prices.map(({ name, value }) => `${name} ${value}`)).toEqual(["wool price 2", "iron price 3"]);
    expect(log.at(-1).text).toBe("Iron price: 3");
  });

  it("does not mark a card for a keyword that it lacks", () => {
    const cards = played()
      .view(0)
      .locations.flatMap((location) => location.cards);
    expect(cards.filter((card) => card?.changed)).toEqual([]);
  });
});

describe("a typed move", () => {
  it("may say that a group is nothing", () => {
    const match = played("trade P2 wool");
    expect(match.whyNot(0, "for silk")).toContain("cards that you can choose from");
    match.play(0, "for nothing");
    expect(match.record().moves).toEqual(played("trade P2 wool", "for").record().moves);
    expect(played().whyNot(0, "trade P2 nothing")).toBe("You must choose some cards");
  });

  it("that stops short is refused for the reason that any way to finish it would be", () => {
    expect(played("cast Swell Bear").whyNot(0, "cast")).toBe("You cannot cast now. You do not have enough mana");
    expect(played().whyNot(0, "cast")).toContain("Try something like");
  });
});
