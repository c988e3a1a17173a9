import { describe, expect, it } from "vitest";
import { createBot } from "../../src/bots/index.js";
import { Arena } from "../../src/bots/learn/arena.js";
import { policySoFar, practise } from "../../src/bots/learn/coach.js";
import { describeHabits, watchHabits } from "../../src/bots/learn/habits.js";
import { FLOORS, newKernel, OUTPUTS, PRODUCTS, ROW_BYTES, WIDTH } from "../../src/bots/learn/kernel.js";
import { trainNow } from "../../src/bots/learn/training.js";
import { bestMethod, needsSecondTrial } from "../../src/bots/learn/trial.js";
import { Features } from "../../src/core/senses.js";
import { compile } from "../../src/load/index.js";
import { load } from "../../src/node/load.js";

const market = (cards = "") => `
game "Market"
players 2
card Gem in shop:
  copies: 20
  worth: 3
card Pebble in shop:
  copies: 20
  worth: 1
card Curse in shop:
  copies: 20
  worth: -2
${cards}
table:
  shop: open set
each player:
  bag: open set
play:
  repeat 4 times:
    turns once each:
      choose buy card from shop: move card to bag
  each player: score = sum worth of bag
`;

function meanScore(engine, players, games = 200) {
  const arena = new Arena(engine, players);
  let total = 0;
  for (let index = 0; index < games; index++)
    total += arena.play(9, index, { shift: index }).standing(index % players.length);
  return total / games;
}

describe("the kernel", () => {
  it("gives what plain arithmetic does, forwards and backwards", () => {
    const { kernel, buffer } = newKernel(1);
    const [base, units, slopes, total, table, gradient, list, met] = [3, 4, 5, 6, 7, 9, 11, 12].map(
      (row) => row * ROW_BYTES,
    );
    const row = (address) => new Float32Array(buffer, address, WIDTH);
    const fill = (address, value) => row(address).set(Array.from({ length: WIDTH }, (_, unit) => value(unit)));
    fill(OUTPUTS, (unit) => (unit % 2 ? -1 : 2));
    fill(FLOORS, () => 0);
    fill(PRODUCTS, () => 0.25);
    fill(base, () => 2);
    fill(table, (unit) => unit - 10);
    fill(table + ROW_BYTES, (unit) => unit % 3);
    const features = new Features(buffer, list, 2);
    features.add(0, 0.5);
    features.add(1, -2);
    const sums = Array.from({ length: WIDTH }, (_, unit) => 0.5 * (unit - 10) - 2 * (unit % 3));
    const output = sums.reduce((sum, value, unit) => sum + row(OUTPUTS)[unit] * Math.max(0, value + 2) + value / 2, 0);
    expect(kernel.forward(list, list + 16, table, base, units)).toBe(output);
    kernel.slope(units, base, slopes, total, 3);
    const direct = sums.map((value, unit) => (value + 2 > 0 ? row(OUTPUTS)[unit] : 0));
    expect([...row(total)]).toEqual(direct.map((value, unit) => 3 * (value + sums[unit] / 4)));
    kernel.spread(list, list + 16, gradient, slopes, met);
    const wanted = direct.map((value) => -6 * (value + 0.5));
    expect([...row(gradient + ROW_BYTES)]).toEqual(wanted);
    expect([...row(met).subarray(0, 3)]).toEqual([0.5, -2, 0]);
    expect(kernel.square(gradient + ROW_BYTES)).toBe(wanted.reduce((sum, value) => sum + value * value, 0));
    kernel.add(table + ROW_BYTES, gradient + ROW_BYTES, 0.5);
    expect([...row(table + ROW_BYTES)]).toEqual(wanted.map((value, unit) => (unit % 3) + 0.5 * value));
  });
});

describe("training", () => {
  const { engine } = compile(market());
  const { policy } = trainNow(engine, { games: 1500, seed: 1 });

  it("learns what to buy, and says so", () => {
    expect(meanScore(engine, [{ policy }, {}])).toBeGreaterThan(11.5);
    const [line] = describeHabits(watchHabits(engine, policy, 1));
    expect(line).toMatch(/^buy: 4.0 a game\. Mostly Gem \(4.0\)\. It avoids (Curse, Pebble|Pebble, Curse)\.$/);
  });

  it("names what it takes most eagerly, however rare, and counts the moves that are forced", () => {
    const rules = market("card Crown in shop:\n  worth: 9").replace(
      "choose buy card from shop: move card to bag",
      `choose:
        buy card from shop: move card to bag
        rest: nothing
      choose rest: nothing`,
    );
    const rare = compile(rules).engine;
    const lines = describeHabits(watchHabits(rare, trainNow(rare, { games: 1500, seed: 1 }).policy, 1)).join("\n");
    expect(lines).toMatch(/^buy: 4.0 a game\. When it can, most eagerly Crown \(\d+%\), Gem .* Mostly Gem /m);
    expect(lines).toMatch(/^rest: 4.0 a game.*no other move/m);
  });

  it("makes a move at once only if it is always right", () => {
    const reflexesWith = (worth) => {
      const rules = market().replace(
        "choose buy card from shop: move card to bag",
        `choose:
        collect: move (shop where worth is ${worth}).first to bag
        rest: nothing`,
      );
      const game = compile(rules);
      const { reflexes } = trainNow(game.engine, { games: 3000, seed: 1, trial: true }).policy;
      return { reflexes, collect: game.start().state.moveKey(0, 0) };
    };
    const good = reflexesWith(3);
    expect(good.reflexes).toEqual([good.collect]);
    expect(reflexesWith(-2).reflexes).toEqual([]);
  });

  it("lets expert play in the way that a trial favours", () => {
    const gains = (mean, deals = 40) => Array.from({ length: deals }, (_, deal) => mean + (deal % 2 ? 1 : -1));
    const method = (search, guided) => bestMethod(engine, policy, [{ search, guided }]);
    expect(method([], [])).toBe("guided");
    expect(method(gains(0.1), gains(0.1))).toBe("search");
    expect(method(gains(0.1, 8), [])).toBe("guided");
    expect(method(gains(-1), gains(-0.1))).toBe("guided");
    expect(method(gains(-1), gains(-1))).toBe("policy");
    const again = (search) => needsSecondTrial(engine, policy, [{ search, guided: [] }]);
    expect([again(gains(-0.1)), again(gains(0.1)), again(gains(1))]).toEqual([false, true, false]);
  });

  it("gives weights that still serve when a card is added to the rules", () => {
    const edited = compile(`${market("card Acorn in shop:\n  copies: 20\n  worth: 0")}\n`).engine;
    expect(meanScore(edited, [{ policy }, {}])).toBeGreaterThan(10);
  });

  it("lets one side adapt to a card that it is denied", () => {
    const allow = (position, seat, move) => position.moveName(seat, move) !== "buy Gem";
    const players = [{ learns: true, allow }, { policy }];
    const denied = trainNow(engine, { games: 1500, seed: 1, from: policy, players }).policy;
    expect(meanScore(engine, [{ policy: denied, allow }, { policy }])).toBeCloseTo(4, 0);
  });

  it("learns a tactical game from how cards stand to each other", async () => {
    const hearts = (await load("hearts", { options: { deals: 1, passing: "none" } })).engine;
    const trained = trainNow(hearts, { games: 1200, seed: 1 }).policy;
    expect(meanScore(hearts, [{ policy: trained }, {}, {}, {}], 400)).toBeLessThan(4);
  });

  it("learns to light fires that it has been told of", async () => {
    const fires = (await load("signal_fires", { players: 2 })).engine;
    const trained = trainNow(fires, { moves: 40_000, seed: 1 }).policy;
    expect(meanScore(fires, [{ policy: trained }, { policy: trained }], 40)).toBeGreaterThan(10);
  });

  it("learns a hex game from the names of its moves", async () => {
    const hex = (await load("hexxagon")).engine;
    const trained = trainNow(hex, { games: 40, seed: 1 }).policy;
    expect(meanScore(hex, [{ policy: trained }, {}], 10)).toBeGreaterThan(
      meanScore(hex, [{}, { policy: trained }], 10),
    );
  });
});

describe("a table's bots", () => {
  it("move at once, before there is a policy", () => {
    const game = compile(market());
    const choose = (name) => createBot(name, { seed: 1, atOnce: true }).choose(game.start().perspective(0));
    expect(choose("normal")).toMatch(/^buy /);
    expect(policySoFar(game.engine)).toBeUndefined();
  });

  it("practise in short stretches until there is a policy", async () => {
    const { engine } = await load("kuhn_poker");
    let stretches = 0;
    while (!policySoFar(engine) && practise(engine)) stretches++;
    expect(stretches).toBeGreaterThan(3);
    expect(policySoFar(engine).games).toBeGreaterThan(1000);
  });

  it.each(["search:20", "greedy", "learned"])("do not stay for ever in a loop that pays: %s", async (name) => {
    const game = compile(`
game "Loop"
players 2
play:
  turns once each:
    repeat:
      choose:
        pump: score += 1
        done: leave loop
`);
    const { policy } = trainNow(game.engine, { moves: 30_000, seed: 1 });
    const bot = createBot(name, { seed: 1, policy });
    const match = game.start();
    while (!match.over) match.play(match.waitingFor[0], await bot.choose(match.perspective(match.waitingFor[0])));
    expect(match.status).toBe("over");
  });
});
