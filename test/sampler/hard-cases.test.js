import { describe, expect, it } from "vitest";
import { compileProgram } from "../../src/compile/index.js";
import { loadedGame } from "../../src/core/game.js";
import { compile } from "../../src/load/index.js";
import { load } from "../../src/node/load.js";
import { randomProgram } from "../engine/random-program.js";
import { playFor, randomPlay, seenFrom } from "./support.js";

const FIRST = Number(process.env.FIRST_PROGRAM ?? 0);
const PROGRAMS = Number(process.env.SAMPLED_PROGRAMS ?? 12);

const CASES = {
  "a card is marked unseen and then laid": `players 2
table:
  board: open set
cards in hand:
  n: 1..3
each card:
  marks = 0
each player:
  hand: private set
play:
  as P1:
    repeat 2 times:
      choose mark card from hand: card.marks += 1
      choose lay card from hand: move card to board
  as P2: choose done: nothing`,
  "a variable holds a card that is seen only later": `players 2
table:
  board: open set
  favourite = none
cards in hand:
  n: 1..4
each player:
  hand: private set
play:
  as P1:
    choose like card from hand: favourite = card
    repeat 3 times: choose lay card from hand: move card to board
  as P2: choose done: nothing`,
  "shuffled cards turn out to have had owners": `players 4
use standard
table:
  deck: hidden pile of standard_cards
  pot: hidden pile
  row: open pile
each player:
  hand: private set
play:
  shuffle deck
  each player: deal 3 from deck to hand
  repeat 2 times:
    each player: choose give card from hand: move card to pot
    shuffle pot
    deal 4 from pot to row
    each player:
      choose vote card from row:
        let giver = announce card.owner
        giver.score += 1`,
  "the moves on offer say where some unseen cards lie": `players 3
table:
  deck: hidden pile
cards in deck:
  role: Baron, Blade, Corsair, Envoy, Dowager
  copies: 3
each player:
  hand: private set
play:
  shuffle deck
  each player: deal 2 from deck to hand
  as P1: choose name claim in [Corsair, Envoy]: nothing`,
  "a stock whose order was read is searched, and then shown": `players 2
table:
  deck: hidden pile
  spare: hidden set
cards in deck:
  n: 1..5
  copies: 5
play:
  shuffle deck
  show deck to P1
  as P1: choose search: move first 2 of (deck where n > 3) to spare
  as P1: choose tell_all: show deck
  as P2: choose done: nothing`,
  "another seat names one of several like cards, and only the moves on offer tell which": `players 2
table:
  board: open set
  hidden named = none
card Ox in board:
  copies: 6
each card:
  age = 0
play:
  let count = 0
  for ox in board:
    count += 1
    ox.age = count
  as P1: choose name card from board: named = card
  repeat 60 times: as P1: choose wait: nothing
  as P2: choose guess n in 1..named.age: nothing`,
  "secret numbers are summed and then told": `players 3
each player:
  private guess = 0
play:
  repeat 3 times:
    turns once each: choose secretly pick n in 1..5: guess = n
    tell P1 "sum" (P2.guess + P3.guess)
  each player: score = announce guess
  as P1: choose done: nothing`,
};

describe("every seat has a sample that fits, at every move, where", () => {
  it.each(Object.keys(CASES))("%s", (name) => {
    const game = compile(`game "Test"\n${CASES[name]}\n`);
    for (let seed = 0; seed < 6; seed++) {
      const match = game.start({ seed });
      for (const made of randomPlay(match, seed)) {
        for (let seat = 0; seat < game.players; seat++) {
          const sample = match.perspective(seat).sample({ seed: made });
          expect(sample, `seed ${seed}, move ${made}, seat ${seat}`).not.toBeNull();
          expect(seenFrom(sample, seat)).toEqual(seenFrom(match, seat));
        }
      }
    }
  });
});

it("has samples late in a game of cheat, where every card has been shown and lost again", async () => {
  const match = playFor((await load("cheat")).start({ seed: 2 }), 2, 140);
  expect(seenFrom(match.perspective(0).sample({ seed: 1 }), 0)).toEqual(seenFrom(match, 0));
});

describe("generated programs", () => {
  // In the last three, a drawn order or a search of a pile decides which card is seen.
  it.each([...Array.from({ length: PROGRAMS }, (_, i) => FIRST + i), 16, 60, 65])(
    "%i gives a sample that the seat cannot tell from its own match",
    (seed) => {
      const source = { name: "random", entry: "random", files: {}, settings: {} };
      const match = playFor(loadedGame(compileProgram(randomProgram(seed)), source).start({ seed }), seed, seed % 7);
      const sample = match.perspective(seed % 2).sample({ seed });
      expect(sample).not.toBeNull();
      expect(seenFrom(sample, seed % 2)).toEqual(seenFrom(match, seed % 2));
    },
  );
});
