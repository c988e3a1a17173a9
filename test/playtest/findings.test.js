import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { replayRecord } from "../../src/core/replay.js";
import { compile } from "../../src/load/index.js";
import { load } from "../../src/node/load.js";
import { runComparison } from "../../src/playtest/compare.js";
import { RecordReporter } from "../../src/playtest/from-records.js";
import { outlineReport } from "../../src/playtest/render/sections.js";
import { executor, figures, gamePath, headlines, holds, loadGame, report } from "./support.js";

describe("planted faults", () => {
  test("a first-seat edge of three in a hundred is found, and comes first", async () => {
    const found = await report(await loadGame("edge", { options: { edge: 53 } }), { games: 20_000 });
    expect(found.findings[0]).toMatchObject({ severity: "warning", headline: "Player 1 has an advantage" });
    expect(holds(found.fairness[0].sides[0].winRate, 0.53)).toBe(true);
  });

  test("too few games give 'cannot tell yet', and the number named then tells", async () => {
    const game = await loadGame("edge");
    const few = await report(game, { games: 200 });
    expect(headlines(few)).toContain("Is it fair? Cannot tell yet");
    expect((await report(game, { games: few.fairness[0].gamesNeeded })).fairness[0].verdict).toBe("fair");
  });

  test("an underpriced card shows in random play, and its fair neighbours do not", async () => {
    const found = await report(await loadGame("market"), { games: 2500 });
    const [moves, cards] = found.choices;
    expect(headlines(found)).toContain('"buy Crown" does well in random play');
    expect(moves.evidence).toBe("experiment");
    expect(moves.rows.filter(({ standsOut }) => standsOut).map(({ name }) => name)).toEqual(["buy Crown"]);
    expect(cards).toMatchObject({ evidence: "correlation", rows: { 0: { name: "Crown", standsOut: "strong" } } });
  });

  test("priced fairly, no card stands out", async () => {
    const found = await report(await loadGame("market", { cardAttributes: { Crown: { cost: 9 } } }), { games: 2500 });
    expect(found.choices.map(({ verdict }) => verdict)).toEqual(["balanced", "balanced"]);
  });

  test("a card that costs too much does badly in random play", async () => {
    const found = await report(await loadGame("market", { cardAttributes: { Crown: { cost: 12 } } }), { games: 2500 });
    expect(headlines(found)).toContain('"buy Crown" does badly in random play');
  });

  test("where everybody plays every card, a card is judged by who played it most", async () => {
    const rules = readFileSync(gamePath("market"), "utf8").replaceAll("copies: 8", "copies: 40");
    const found = await report(compile(rules.replace("repeat 3 times", "repeat 20 times")), { games: 200 });
    const [crown] = found.choices[1].rows;
    expect(crown).toMatchObject({ name: "Crown", standsOut: "strong" });
    expect(crown.rate.value).toBeGreaterThan(0.95);
    const { blocks } = outlineReport(found).sections.find(({ id }) => id === "choices");
    expect(blocks.at(-1).head).toEqual(["Card", "Wins in 100", ""]);
  });

  test("a dead rule is named with its line", async () => {
    const { findings, coverage } = await report(await loadGame("market"), { games: 200 });
    expect(findings.find(({ topic }) => topic === "coverage").detail).toContain('rule "bankrupt" (market.cw:32)');
    expect(coverage.points.some(({ games }) => games === 200)).toBe(true);
  });

  test("a deadlock in one game of 10,000 is found, with a short record that leads to it", async () => {
    const game = await loadGame("deadlock");
    const { problems, failed, finished } = await report(game, { games: 100_000, bots: ["random"] });
    expect(problems).toMatchObject([{ kind: "stuck", count: failed }]);
    expect(failed).toBeGreaterThan(0);
    expect(failed).toBeLessThan(25);
    expect(finished + failed).toBe(100_000);
    expect(problems[0].record.moves.length).toBeLessThanOrEqual(1);
    expect(replayRecord(game, problems[0].record).match.problem).toEqual(problems[0].diagnostic);
  });

  test("a record is shrunk to the moves that matter, whichever bots met the fault", async () => {
    const game = compile(`game "Overdraft"
players 2
table:
  debts = 0
play:
  turns:
    choose:
      borrow if debts < 3: debts += 1
      save if debts < 3: nothing
      count if debts < 3: nothing
      rest if debts < 3: nothing
`);
    for (const bots of [["random"], ["greedy", "random"]]) {
      const { problems } = await report(game, { games: 2, bots });
      expect(problems[0].record.moves.map(({ move }) => move)).toEqual(["borrow", "borrow", "borrow"]);
    }
  });

  test("a game that goes in circles is unfinished, and its record stops at the circle", async () => {
    const found = await report(await loadGame("stall"), { games: 3 });
    expect(found).toMatchObject({ unfinished: 3, problems: [{ kind: "too long" }] });
    expect(found.problems[0].record.moves.length).toBeLessThan(10);
    expect(headlines(found)[0]).toBe("No game ends");
  });
});

describe("skill", () => {
  const verdicts = ({ skill }) => skill.map(({ bot, against, verdict }) => `${bot} ${against} ${verdict}`);

  test("the ladder tells a game of choices from a game of luck", async () => {
    const ladder = ["greedy", "search:10"];
    const skilled = await report(await loadGame("market"), { games: 40, ladder });
    expect(verdicts(skilled).slice(0, 2)).toEqual(["greedy random better", "search:10 random better"]);
    expect(headlines(skilled)).toContain("Skill matters");
    expect(headlines(await report(await loadGame("edge"), { games: 300, ladder: ["search:10"] }))).toContain(
      "Skill does not seem to matter",
    );
  });

  test("in a game for one, each bot is held against random's own games", async () => {
    const game = compile(
      'game "Alone"\nplayers 1\nplay:\n  each player:\n    repeat 5 times:\n      choose:\n        work: score += 1\n        idle: nothing\n',
    );
    const found = await report(game, { games: 300, ladder: ["greedy"] });
    expect(verdicts(found)).toEqual(["greedy random better"]);
    expect(found.fairness).toEqual([]);
    expect(found.choices[0].outcome).toBe("score");
    expect(holds(found.choices[0].rows.find(({ name }) => name === "work").effect, 1)).toBe(true);
  });

  test("in a co-operative game, a move that decides it is worth a whole win", async () => {
    const game = compile(`game "Together"
players 3
play:
  as P1:
    choose:
      help: everyone wins
      hinder: everyone loses
`);
    const [moves] = (await report(game, { games: 200 })).choices;
    expect(moves.rows[0].name).toBe("help");
    expect(moves.rows[0].effect.value).toBeCloseTo(1, 1);
  });

  test("mixed bots meet the same deals in each seat, so luck cancels", async () => {
    const game = await loadGame("edge", { options: { edge: 80 } });
    const { bots } = await report(game, { games: 100, bots: ["greedy", "random"] });
    expect(bots.map(({ name, winRate }) => [name, winRate.value])).toEqual([
      ["greedy", 0.5],
      ["random", 0.5],
    ]);
  });

  test("teams are judged as teams", async () => {
    const { fairness, seats } = await report(await load("euchre"), { games: 20 });
    expect(fairness[0].sides.length).toBe(2);
    expect(fairness[0].sides[0].winRate.value).toBeCloseTo(seats[0].winRate.value + seats[2].winRate.value, 12);
  });
});

test("lead changes, early leaders and real choices are counted as they happen", async () => {
  const game = compile(`game "Leapfrog"
players 2
table:
  stake = 0
play:
  repeat 5 times:
    each player:
      stake += 1
      choose leap: score += stake
`);
  const [flow] = (await report(game, { games: 20 })).flow;
  expect([flow.moves.value, flow.leadChanges.value, flow.realChoices.value, flow.tied.value]).toEqual([10, 9, 0, 0]);
  expect(flow.leaderWins.map(({ winRate }) => winRate.value)).toEqual([0, 1, 0, 1, 0, 1, 0, 1, 0]);
});

test("both builds play the same games", async () => {
  const game = await load("hearts", { options: { deals: 1 } });
  const job = { source: game.source, seed: 5, bots: Array(4).fill("random"), rows: true };
  const play = async (depth) => (await executor.play({ job: { ...job, depth }, first: 10, end: 60 })).tally.rows;
  expect(await play("play")).toEqual(await play("basic"));
});

describe("comparisons", () => {
  const versions = (...edges) =>
    Promise.all(edges.map(async (edge) => ({ name: `${edge}`, game: await loadGame("edge", { options: { edge } }) })));

  test("pairing finds a change that the versions' own intervals would hide", async () => {
    const { comparison } = await runComparison(await versions(56, 54), executor, {
      games: 2000,
      seed: 1,
      bots: ["random"],
    });
    const [
      {
        verdict,
        fairness,
        figures: [wins],
      },
    ] = comparison.differences;
    expect([verdict, fairness, wins.verdict]).toEqual(["different", "fairer", "lower"]);
    expect(holds(wins.difference, -0.02)).toBe(true);
    expect(wins.after.high).toBeGreaterThan(wins.before.low);
  });

  test("a game is the same as itself, but a few games cannot tell", async () => {
    const verdict = async (games) =>
      (await runComparison(await versions(50, 50), executor, { games, seed: 1, bots: ["random"] })).comparison
        .differences[0].verdict;
    expect([await verdict(1000), await verdict(20)]).toEqual(["same", "unknown"]);
  });
});

test("records make a report, with people beside bots and their notes", async () => {
  const game = await loadGame("market");
  const reporter = new RecordReporter(game);
  const scores = [];
  for (let seed = 0; seed < 20; seed++) {
    const match = game.start({ seed });
    while (!match.over) match.play(match.waitingFor[0], match.waitingFor[0] === 0 ? "buy Crown" : "buy Apple");
    const record = { ...match.record(), playedBy: ["people", "greedy"] };
    if (seed === 3) record.moves[2] = { ...record.moves[2], note: "Why buy anything else?" };
    reporter.add(record, `table ${seed}`);
    scores.push(match.scores[0]);
  }
  reporter.add(game.start({ seed: 1 }).record(), "left early");
  const found = figures(reporter.report());
  expect(found).toMatchObject({ games: 21, finished: 20, unfinished: 1 });
  expect(found.bots.find(({ name }) => name === "people").score.value).toBe(scores.reduce((a, b) => a + b) / 20);
  expect(found.notes).toEqual([
    { from: "table 3", number: 3, seat: "Player 1", move: "buy Crown", text: "Why buy anything else?" },
  ]);
});
