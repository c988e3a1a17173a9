import { describe, expect, test } from "vitest";
import { compile } from "../../src/load/index.js";
import { playOn } from "../library/games.js";
import { example } from "./duel-rules.js";
import { codes, holds, lower } from "./support.js";

const ANSWER = "rule answer(): may answer card from hand at its target: move card to stack\n";
const RESOLVE = "rule resolve(card): move card to grave; run card.resolve\n";
const TABLE = `players 3
use stack
table:
  grave: open pile
  order = []
each player:
  hand: private set
card Bolt in hand:
  copies: 2
  on resolve: order += player
card Deny in hand:
  target: a card in stack
  on resolve: move target to grave
play:
  turns: choose cast card from hand at its target: move card to stack; settle()
`;
const RULES = TABLE + ANSWER + RESOLVE;

test("the others are asked in turn, and the last card resolves first, as its owner", () =>
  holds(
    example(
      `P1: cast Bolt
      P2: pass
      P3: answer Bolt
      P1: pass
      P2: pass
      expect order is [P3] and stack.size is 1
      P2: pass
      P3: pass
      expect order is [P3, P1] and stack is empty`,
      RULES,
    ),
  ));

test("a counter is countered", () =>
  holds(
    example(
      "P1: cast Bolt\nP2: answer Deny Bolt\nP3: answer Deny Deny\nP1: pass\nP2: pass\nP2: pass\nP3: pass\nexpect order is [P1]",
      RULES,
    ),
  ));

test("a game may say who is asked", () =>
  holds(
    example(
      "P1: cast Bolt\nexpect waiting for P1",
      `${RULES}define answerers(card) = [card.owner] with card.owner.others`,
    ),
  ));

test("a missing or misshapen rule is reported once, in the game's own file", () => {
  for (const rules of [TABLE + RESOLVE, `${TABLE}${RESOLVE}rule answer(card): nothing`])
    expect(lower(rules).diagnostics.map(({ code, span }) => [code, span.file])).toEqual([
      ["stack-without-rule", "game.cw"],
    ]);
});

test("a card that is left on the stack stops the game, and says why", () => {
  const match = compile(`${TABLE}rule answer(): nothing\nrule resolve(card): run card.resolve`).start({ seed: 1 });
  expect(() => match.play(0, "cast Bolt")).not.toThrow();
  expect(match.problem.message).toMatch(/left Bolt on the stack/);
});

test("a game's own stack.cw is still the one that it uses", () =>
  holds('players 1\nuse stack\nplay: score = height\nexample "it":\n  expect P1.score is 7', {
    "stack.cw": "define height = 7",
  }));

test("a copy of a card on the stack is its maker's, and keeps the target", () =>
  holds(
    example(
      `P1: cast Gift P3
      P2: answer Fork Gift
      P3: pass
      P1: pass
      expect stack.top.owner is P2 and stack.top.target_player is P3
      P3: pass
      P1: pass
      expect order is [P2, P3]`,
      `${RULES}token copy of any card
card Gift in hand:
  target: a player
  on resolve: order += [player, target]
card Fork in hand:
  target: a card in stack
  on resolve: create a copy of target in stack
`,
    ),
  ));

test("a token that is made on the table is its maker's until a player holds it", () =>
  holds(`
    players 2
    token Seal while in desk, hand:
      copies: 1
    table:
      desk: open pile
      bin: open pile
      owners = []
    each player:
      hand: open set
    play:
      as P1: create Seal in desk
      owners += desk.top.owner
      move desk to P2.hand
      move P2.hand to desk
      owners += desk.top.owner
      move desk to bin
      create Seal in desk
    example "it":
      expect owners is [P1, P2] and desk.top.owner is none`));

const ABILITIES = `players 2
use stack
table:
  grave: open pile
  order = []
each player:
  hand: private set
  board: open set
  mana = 9
card Archer in board:
  ability shoot victim from player.next.board where not guard, costing 1 mana:
    on the stack at victim: move victim to grave; order += 1
card Wall in board:
  guard: false
  ability shelter friend from board, costing 1 mana:
    on the stack at friend: friend gets guard until turn ends; order += 2
card Monk in board:
  ability hush it_all from stack, costing 1 mana: on the stack at it_all: move it_all to grave; order += 3
card Bolt in hand:
  on resolve: order += 4
card Stifle in hand:
  target: an Ability in stack where source is Archer
  on resolve: move target to grave
card Blink in hand:
  target: a card in board
  on resolve: move target to grave; move target to board
play:
  repeat 2 times:
    turns once each:
      may:
        cast card from hand at its target: move card to stack; settle()
        use card from board for its ability
rule answer():
  may:
    answer card from hand at its target: move card to stack
    use card from board for its ability
${RESOLVE}`;

describe("an ability on the stack", () => {
  const SHOT = "P1: shoot Archer Wall\n";
  test.each([
    [
      "is paid for at once, and waits as a token that says what it is",
      `${SHOT}expect P1.mana is 8 and P2.board has Wall
      expect stack.top.owner is P1 and stack.top.source is Archer and stack.top.target is Wall
      P2: pass
      expect stack is empty and grave.size is 1 and grave has Wall`,
    ],
    [
      "is countered by a card",
      `${SHOT}P2: answer Stifle Ability\nP1: pass\nexpect order is empty and stack is empty and grave.size is 1`,
    ],
    [
      "fails if its target could no longer be picked",
      `${SHOT}P2: shelter Wall Wall\nP1: pass\nexpect stack.size is 1\nP2: pass\nexpect order is [2] and stack is empty`,
    ],
    [
      "fails if its target has left, though it came back",
      `${SHOT}P2: answer Blink Wall\nP1: pass\nP2: pass\nexpect order is empty and P2.board has Wall`,
    ],
    [
      "answers a card, which can then be answered again",
      "P1: cast Bolt\nP2: shelter Wall Wall\nP1: pass\nexpect order is [2]\nP2: pass\nexpect order is [2, 4]",
    ],
    ["counters a card", "P1: cast Bolt\nP2: hush Monk Bolt\nP1: pass\nexpect order is [3] and stack is empty"],
    [
      "counters a counter",
      `${SHOT}P2: answer Stifle Ability\nP1: hush Monk Stifle\nP2: pass\nP2: pass\nexpect order is [3, 1]`,
    ],
  ])("%s", (_, lines) => holds(example(lines, ABILITIES)));

  test("waits for its turn in a game that settles after every answer", () =>
    holds(
      example(
        `${SHOT}P2: answer Bolt\nP1: pass\nP2: pass\nexpect order is [4, 1]`,
        ABILITIES.replace("its target: move card to stack\n", "its target: move card to stack; settle()\n"),
      ),
    ));

  test("may be a trigger in a spreadsheet's cell", () =>
    holds(
      example(
        "P1: cast Bolt\nP2: pass\nP3: pass\nP2: answer Deny Ability\nP3: pass\nP1: pass\nexpect P1.score is 0",
        `${RULES}cards in grave from "cards.csv"\n`,
      ),
      { "cards.csv": "name,when a card enters grave if card is Bolt while in grave:\nUrn,on the stack: score += 1" },
    ));

  test("gets no warning, replays, and is in every sample", () => {
    expect(codes(ABILITIES)).toEqual([]);
    const game = compile(ABILITIES);
    for (let seed = 0; seed < 8; seed++) {
      const match = playOn(game.start({ seed }), 6);
      expect(game.resume(match.record(), { seed }).view(0)).toEqual(match.view(0));
      expect(match.perspective(1).sample({ seed }).view(1)).toEqual(match.view(1));
      expect(JSON.stringify(match.log(1))).not.toMatch(/asked/);
      expect(playOn(match).status).toBe("over");
    }
  });

  test.each(['card Bolt:\n  source: "Book one"', "card Ability in hand:\n  copies: 1", "token Ability:\n  copies: 1"])(
    "refuses a name of its own, in the game's file: %s",
    (block) =>
      expect(lower(`${ABILITIES}${block}`).diagnostics[0]).toMatchObject({
        code: "stack-word",
        span: { file: "game.cw" },
      }),
  );

  test("needs a stack, and one target", () => {
    expect(codes("players 1\nplay: on the stack: score += 1")).toEqual(["no-stack"]);
    expect(codes(`${RULES}rule all(): on the stack at hand: nothing\nwhen turn ends: all()`)).toEqual([
      "bad-stack-target",
    ]);
  });
});
