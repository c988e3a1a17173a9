/** Rules that are well formed, and do not do what they seem to. */
import { describe, expect, test } from "vitest";
import { runExamples } from "../../src/load/examples.js";
import { readerOf } from "../../src/load/front-end.js";
import { codes, holds, messages } from "./support.js";

const HEAD = `players 2
option pace = slow or fast
cards in stall:
  good: wool, iron, spice
card Loom in hand:
  type: Unit
  power: 2
  needs: iron, spice
card Red Tape in hand:
  type: Spell
card Spare in hand:
  type: Relic
  copies: 0
table:
  bank[good]: open pile
  phase = "buy"
  counts[3] = 0
each player:
  hand: open set
  stall: open set
  lanes[3]: open pile
define beats(a, b) = a.power > b.power
`;
const playing = (line, head = HEAD) => `${head}play:\n  each player:\n    ${line}\n`;
const counting = (list) => playing(`score = count ${list}`);

describe("a word in quotes", () => {
  test.each([
    ['hand where type is "unit"', 'No card has the type "unit"', "Unit"],
    ['hand where type is Spell or "Unti"', 'No card has the type "Unti"', "Unit"],
    ['hand where type in ["Spell", "unit"]', 'No card has the type "unit"', "Unit"],
    ['hand where it is "Looom"', 'No card has the name or value "Looom"', "Loom"],
    ['hand without "Looom"', 'No card has the name or value "Looom"', "Loom"],
    ['hand where name is "Red Tape"', 'No card has the name "Red Tape"', "Red_Tape"],
    ['hand where needs has "irn"', 'Nothing in this game is ever "irn"', "iron"],
    ['players where it.hand has "Lom"', 'No card has the name or value "Lom"', "Loom"],
    ['players where "unit" in it.hand.type', 'No card has the type "unit"', "Unit"],
    ['players where phase is "Buy"', 'Nothing in this game is ever "Buy"', "buy"],
    ['players where pace is "fats"', 'Nothing in this game is ever "fats"', "fast"],
    ['bank["wol"]', 'Nothing in this game is ever "wol"', "wool"],
  ])("that can never match is a warning: %s", (list, why, meant) => {
    expect(codes(counting(list))).toEqual(["unmatched-text"]);
    expect(messages(counting(list))).toContain(`Warning: ${why}`);
    expect(messages(counting(list))).toContain(`Did you mean "${meant}"?`);
  });

  test.each([
    'hand where type is "Unit" or "Relic"',
    'hand where it is "red tape" or "Spare"',
    'players where phase is "buy" and pace is "fast"',
    'hand where type is (if pace is fast then "Unit" else "no type")',
  ])("is none where it can: %s", (list) => expect(codes(counting(list))).toEqual([]));

  test("may name a card that a comparison leaves out", () =>
    expect(codes(counting('hand where it is "Loom" or name is "Loom"'), { withoutCards: ["Loom"] })).toEqual([]));
});

describe("an inner it", () => {
  test.each([
    "Loom.needs where (any stall where good is it)",
    "hand where (any hand where power > it.power)",
    "hand where (any hand where power is it.power + 1)",
    "hand where (any hand where it is not it)",
    "hand where (any hand where beats(it, it))",
  ])("that was meant as the outer is a warning: %s", (list) =>
    expect(codes(counting(list))).toEqual(["item-with-itself"]),
  );

  test.each([
    "hand where (any stall where it is wool)",
    "each c in hand where (any hand where it.power > c.power and it is not c)",
    "1..4 where it * it > it",
  ])("is none in %s", (list) => expect(codes(counting(list))).toEqual([]));

  test("is mended as the warning says", () =>
    holds(`${playing("score = if all each need in Loom.needs where (any stall where good is need) then 1 else 0")}
example "x":
  P1.stall = wool, iron
  expect P1.score is 0 and P2.score is 1`));
});

describe("an index", () => {
  test.each([
    ["for i in 0..2: score += lanes[i].size", "index-runs-out"],
    ["for i in 1..4: score += player.next.lanes[i].size", "index-runs-out"],
    ["for i in 0..hand.size - 1: show hand[i]", "index-runs-out"],
    ["score = sum of [counts[i] for i in 0..2]", "index-runs-out"],
    ["score = count 0..2 where lanes[it] is empty", "index-runs-out"],
    ["choose put lane in 0..2: move hand to lanes[lane]", "index-runs-out"],
    ["score = counts[0]", "index-zero"],
  ])("outside its list is a warning: %s", (line, code) => expect(codes(playing(line))).toEqual([code]));

  test.each([
    "for i in 1..3: score += lanes[i].size + lanes[i - 1].size",
    "for i in 0..3: score += lanes[i].size * lanes[i + 1].size",
    "for i in 0..3: if i > 0: score += lanes[i].size",
    "choose put lane in 0..3: move hand to (if lane is 0 then stall else lanes[lane])",
  ])("is none in %s", (line) => expect(codes(playing(line))).toEqual([]));
});

describe("a value that one card has", () => {
  test.each([
    ["needs: iron, spices", "spice"],
    ["needs: iron, Spice", "spice"],
  ])("is a warning if it is a slip from another: %s", (line, meant) =>
    expect(messages(playing("nothing", HEAD.replace("needs: iron, spice", line)))).toMatch(
      new RegExp(`Warning: Only this card.*Did you mean "${meant}"`, "s"),
    ),
  );

  test("is none if the rules name it, a cards block lists it, or it is of another sort", () => {
    const slipped = HEAD.replace("needs: iron, spice", "needs: iron, spices");
    expect(codes(playing("score = count hand where it is spices", slipped))).toEqual([]);
    expect(codes(playing("nothing", HEAD.replace("wool, iron, spice", "wool, iron, spice, spike")))).toEqual([]);
    expect(codes(playing("nothing", HEAD.replace("type: Spell", "type: spike")))).toEqual([]);
  });
});

describe("a card with a target", () => {
  const duel = (...moves) => `players 2
use stack
card Bear in hand:
  type: Unit
  cost: 1
  on resolve: score += 1
card Jolt in hand:
  type: Spell
  cost: 1
  target: a card in any board
  on resolve: move target to grave
each player:
  hand: open set
  board: open set
  grave: open pile
  mana = 2
rule answer(): nothing
rule resolve(card):
  move card to grave
  run card.resolve
play:
  turns once each:
    may:
      ${moves.join("\n      ")}
`;
  const AIMED = "cast card from hand at its target: move card to stack; settle()";

  test.each([
    "rush card from hand, costing card.cost mana: move card to stack; settle()",
    "rush card from hand where type is Spell: run card.resolve",
    "rush card from hand: resolve(card)",
  ])("gets a warning in %s", (move) =>
    expect(messages(duel(AIMED, move))).toMatch(/Warning: This move plays Jolt without a target.*at its target/s),
  );

  test("gets one if no move picks targets", () =>
    expect(codes(duel("cast card from hand: if card is Spell: resolve(card)"))).toEqual(["target-never-picked"]));

  test.each([
    "summon card from hand: must card is Unit; resolve(card)",
    "summon card from hand where type is Unit: resolve(card)",
    "drop card from hand: move card to grave",
    "echo card from grave: run card.resolve",
  ])("gets none in %s", (move) => expect(codes(duel(AIMED, move))).toEqual([]));
});

describe("a keyword with a number", () => {
  const game = (keywords) => `players 1
keyword armour
keyword guard
card Bear in board
card Knight in board:
  keywords: ${keywords}
table:
  board: open set
play:
  choose plate card from board: card gets armour + 3
`;
  test("is 0 on a card without it, which can gain it", () =>
    holds(`${game("armour 2, guard")}example "x":
  expect 5 - Bear.armour is 5 and Knight.armour is 2 and Knight.guard
  expect (count board where armour) is 1 and Bear.armour is none
  P1: plate Bear
  expect Bear.armour is 3`));

  test("need not be printed on any card", () =>
    holds(`${game("guard")}example "x":\n  P1: plate Bear\n  expect sum armour of board is 3`));
});

describe("a card's name with punctuation", () => {
  const files = { "c.csv": "name,copies\nCaptain's Mate,2\nFire-Eater,1\nRun!,1\n" };
  const game = (line) =>
    `players 1\ncards in box from "c.csv"\ntable:\n  box: open set\n  hand: open set\nplay:\n  ${line}\n`;

  test("is written without it, or in quotes", () =>
    holds(
      `${game("move Captains_Mate from box to hand; choose play card from hand, n in 1..2: score = n")}example "x":
  hand = "Run!", Fire_Eater
  expect hand.size is 3 and hand has "Captain's Mate" and hand has Run
  P1: play Run! 2
  expect P1.score is 2`,
      files,
    ));

  test.each([
    ["Captain's_Mate", "write Captains_Mate"],
    ["Captain's Mate", "write Captains_Mate"],
    ["Fire-Eater", "write Fire_Eater"],
    ["Run!", "write Run"],
    ['"Run!": move "Fire-Eater" to hand #', "write Fire_Eater, without quotes"],
    ["Fire_Eatr", 'Did you mean "Fire_Eater"'],
  ])("gets advice that works: %s", (name, advice) =>
    expect(messages(game(`if box has ${name}: nothing`), { files })).toContain(advice),
  );
});

describe("twins in an example", () => {
  const game = (move) => `players 2
card Bear in board
each player:
  board: open set
play:
  as P1: choose pet card from players.board.cards: card.holder.score += 1
example "x":
  P1: ${move}
  expect P2.score is 1`;
  const problems = (move) => runExamples("game.cw", readerOf({ "game.cw": game(move) })).results[0].problems;

  test("are told apart if it fails", () => {
    expect(problems("pet Bear")[1].hint).toContain(`"pet Bear~2" is pet Bear (Player 2's board)`);
    expect(problems("pet Bear~1").map(({ code }) => code)).toEqual(["example-false"]);
    expect(problems("pet Bear~2")).toEqual([]);
  });
});

describe("advice", () => {
  const TEAMS = "hidden teams Crew, Moles by hand\ncards in hand:\n  side: Crew, Moles\n  rank: 1..2\n";
  test.each([
    ["", "move hand to stack", 'add the line "use stack"'],
    ["", "settle()", 'add the line "use stack"'],
    [TEAMS, "Moles recognise each other", "see each other"],
    [TEAMS, "if Crew.score > 1: Crew wins", "sum score of Crew.players"],
    ["table:\n  lanes[left, right]: open pile\n", "nothing", '"lanes[3]"'],
  ])("fits the mistake: %#", (head, line, advice) =>
    expect(messages(playing(line, `players 2\n${head}each player:\n  hand: open set\n`))).toContain(advice),
  );
});
