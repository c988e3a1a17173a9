import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { emitModule } from "../../src/compile/emit/module.js";
import { compileProgram } from "../../src/compile/index.js";
import { Subsets } from "../../src/compile/runtime/subsets.js";
import { CARD_SPAN } from "../../src/compile/runtime/tokens.js";
import { lowerCw } from "../../src/front/cw/index.js";
import { compile } from "../../src/load/index.js";
import { ROOT } from "../support/shared.js";
import { tempFolder } from "../support/temp.js";
import { largeGame, longTurn } from "./large-game.js";
import { playInLockstep } from "./lockstep.js";

function choosing(choice, cards = "number: 1..30") {
  return compile(`game "Pick"
players 1
cards in hand:
  ${cards}
table:
  hand: open set
  taken: open set
play:
  choose ${choice}
`).start({ seed: 1 });
}

describe("a large choice is a description", () => {
  it("counts, draws and finds any subset of 30 cards without listing them", () => {
    const match = choosing("take any cards from hand: move cards to taken");
    expect(match.countMoves(0)).toBe(2 ** 30);
    expect(match.state.menu(0).entries).toHaveLength(1);
    expect(() => match.moves(0)).toThrow("no more than 10000");
    expect(match.whyNot(0, match.randomMove(0))).toBeNull();
    match.play(0, "take 30 2 17");
    expect(match.record().moves[0].move).toBe("take 2 17 30");
  });

  it("counts combo terms, and identical cards once", () => {
    const suits = "suit: a, b\n  rank: 1..25";
    expect(choosing("take some cards from hand where same suit: nothing", suits).countMoves(0)).toBe(2 * (2 ** 25 - 1));
    expect(choosing("take some cards from hand where distinct rank: nothing", suits).countMoves(0)).toBe(3 ** 25 - 1);
    expect(choosing("take any cards from hand: nothing", "rank: 1..10\n  copies: 4").countMoves(0)).toBe(5 ** 10);
  });

  it("holds a range of a billion", () => {
    const match = choosing("bid amount in 1..1000000000: score = amount");
    expect(match.whyNot(0, "bid 0")).toBe('"bid" takes a number from 1 to 1000000000');
    match.play(0, "bid 987654321");
    expect(match.scores).toEqual([987_654_321]);
  });

  it("stops with a message where a condition would have to be tried on too many groups", () => {
    const match = choosing("take some cards from hand where (sum number of cards) is 200: nothing");
    expect([match.status, match.problem.code, match.problem.span.line]).toEqual(["failed", "too-many-items", 9]);
  });

  it.each([
    ["identical cards", false, [0, 0, 0, 1, 1, 2], 4 * 3 * 2 - 1 - 4],
    ["rivals", true, [0, 1, 2, 3, 4, 5], 4 * 3 * 2 - 1],
  ])("numbers each subset of %s once", (_, rivals, faceOf, count) => {
    const subsets = new Subsets({ faceOf }, [0, 1, 2, 3, 4, 5], [0, 3, 5, 6], rivals, 1, 4);
    const all = Array.from({ length: subsets.count }, (_, index) => subsets.at(index).map((card) => faceOf[card]));
    expect([subsets.count, new Set(all.map(String)).size]).toEqual([count, count]);
    expect(all.map((faces) => subsets.indexOf(faces.map((face) => face * CARD_SPAN)))).toEqual([...all.keys()]);
  });
});

describe("a game of 2,000 cards and 300 effects", () => {
  it("plays the same on the interpreter and on both builds", () => {
    const { program } = lowerCw("large.cw", () => largeGame(), {});
    const game = compileProgram(program);
    expect(game.layout.cards).toBe(2000);
    expect(playInLockstep(program, game, 1, { moves: 12 }).followed).toBe(12);
  });
});

describe("long rules", () => {
  it("play the same on the interpreter and on both builds when they are cut into parts", () => {
    const { program } = lowerCw("long.cw", () => longTurn(), {});
    const game = compileProgram(program);
    for (let seed = 1; seed <= 4; seed++)
      expect(playInLockstep(program, game, seed, { moves: 60 }).followed).toBeGreaterThan(20);
  });

  it.each([
    ["many cards", largeGame, 280],
    ["many kinds of move", longTurn, 20],
  ])("make no function too large for V8 to optimise, with %s", (_, rules, functions) => {
    const script = `import { compile } from ${JSON.stringify(join(ROOT, "dist/load/index.js"))};
import { Random } from ${JSON.stringify(join(ROOT, "dist/core/random.js"))};
const state = compile(${JSON.stringify(rules())}).engine.newState();
for (let game = 0; game < 12; game++) state.playRandomGame(new Random(game), new Random(game, 0, 1));`;
    const cwd = tempFolder({ "run.mjs": script });
    spawnSync(process.execPath, ["--log-code", "--no-logfile-per-isolate", "--logfile=v8.log", "run.mjs"], { cwd });
    // Each function's name follows the size of its code, and "~" marks code that is bytecode.
    const logged = readFileSync(join(cwd, "v8.log"), "utf8").matchAll(/^code-creation,.*,(\d+),f\d+ .*,~$/gm);
    const sizes = [...logged].map(([, size]) => Number(size));
    expect(sizes.length).toBeGreaterThan(functions);
    expect(Math.max(...sizes)).toBeLessThan(61_440);
  });
});

it("puts no text from a rules file into the code", () => {
  const { engine } = compile(`game "zebra\\"+process.exit(1)+\\""
players zebra_one, "zebra two"
option zebra_option = zebra_a or zebra_b
cards in zebra_pile:
  zebra_kind: zebra_x, "zebra\`\${y}"
table:
  zebra_pile: open pile
  zebra_count = 0
rule zebra_rule(zebra_param):
  tell everyone "zebra */ alert(1)" zebra_param
  measure "zebra" = zebra_count
  if zebra_param > 5: fail "zebra"
play:
  stage zebra_stage:
    turns once each:
      choose zebra_move zebra_card from zebra_pile:
        must zebra_card.zebra_kind is zebra_x "zebra </script>"
        zebra_rule(announce zebra_count)
`);
  for (const observed of [false, true])
    expect(emitModule(engine.layout, engine.effects, observed).source).not.toContain("zebra");
});
