import { describe, expect, it } from "vitest";
import { createBot } from "../../src/bots/index.js";
import { compile, encoding } from "../../src/browser.js";
import { outlineOf } from "../../src/compile/prepare/outline.js";
import { cardOf, unseenPlace, unseenToken } from "../../src/compile/runtime/tokens.js";
import { randomChance } from "../../src/core/chance.js";
import { Random } from "../../src/core/random.js";
import { load } from "../../src/node/load.js";
import { cardsWithRules } from "./large-game.js";

const rules = (play, more = "") => `game "Moves"
players 2
card Ox in hand:
  copies: 3
  cost: 2
card Hen in hand:
  cost: 1
table:
  deck: hidden pile
  shelf: open pile
each player:
  hand: private set
  coins = 0
play:
  as P1:
${play.replace(/^/gm, "    ")}
${more}`;

describe("perspective.describe", () => {
  const ox = { name: "Ox", attributes: expect.objectContaining({ cost: 2 }), location: "P1.hand" };
  const described = (play, move) => compile(rules(play)).start({ seed: 1 }).perspective(0).describe(move);

  it("gives a label of several words, and cards, seats, numbers and words", () => {
    const play = 'choose "give away" card from hand, friend in others, price in 1..500, spot in [shelf, deck]: nothing';
    expect(described(play, "Give Away ox p2 7 shelf")).toEqual({
      label: "give away",
      arguments: [
        { kind: "card", value: ox },
        { kind: "seat", value: 1 },
        { kind: "number", value: 7 },
        { kind: "word", value: "shelf" },
      ],
    });
  });

  it("gives a group, even an empty one", () => {
    const play = "choose drop up to 2 cards from hand: nothing";
    expect(described(play, "drop Ox Ox").arguments).toEqual([{ kind: "cards", value: [ox, ox] }]);
    expect(described(play, "drop").arguments).toEqual([{ kind: "cards", value: [] }]);
  });

  it("tells only where an unseen card lies", () => {
    expect(described("choose steal card from P2.hand: nothing", "steal #4").arguments).toEqual([
      { kind: "card", value: { name: null, location: "P2.hand", position: 4 } },
    ]);
  });

  it("refuses a move that is not legal, with the rules' reason", () => {
    const play = 'choose sell card from hand:\n  must card.cost > 1 "Too cheap"';
    expect(() => described(play, "sell Hen")).toThrow(/Too cheap/);
  });

  it("describes a hex game's moves in words", async () => {
    const perspective = (await load("hexxagon")).start({ seed: 1 }).perspective(0);
    const [move] = perspective.moves();
    const { label, arguments: cells } = perspective.describe(move);
    expect(cells.map(({ kind }) => kind)).toEqual(["word", "word"]);
    expect(`${cells[0].value} ${label} ${cells[1].value}`).toBe(move);
  });
});

describe("a strategy", () => {
  const game = (liking, from = "hand") =>
    compile(rules(`choose play card from ${from}: nothing`, `strategy mine:\n  play: ${liking}`));

  it.each([
    "card.cost + coins",
    "deck.size + player.next.hand.size",
    "sum cost of (hand, shelf)",
    "if shelf is empty then 0 else shelf.top.cost",
  ])("needs no sampled world to read %s", (liking) => {
    expect(game(liking).engine.info.strategiesInSight).toEqual(["mine"]);
  });

  it.each([
    ["sum cost of player.next.hand", "hand"],
    ["count deck where it is Ox", "hand"],
    ["if Hen.first.place is shelf then 1 else 0", "hand"],
    ["card.cost", "P2.hand"],
    ["card.cost", "all_cards"],
  ])("is not given the true position to read %s, of a card from %s", (liking, from) => {
    expect(game(liking, from).engine.info.strategiesInSight).toEqual([]);
  });

  it("plays what it likes best", () => {
    for (const [liking, move] of Object.entries({ "card.cost": "play Ox", "0 - card.cost": "play Hen" })) {
      const match = game(liking).start({ seed: 1 });
      expect(createBot("mine", { seed: 1 }).choose(match.perspective(0))).toBe(move);
    }
  });
});

it.each(["hearts", "night_market", "signal_fires"])(
  "the bare build of %s observes what the observed one does",
  async (name) => {
    const game = await load(name);
    const { features } = encoding(game);
    const [bare, chance, policy] = [game.engine.newState(), new Random(1), new Random(2)];
    const source = randomChance(new Random(1));
    const observed = game.engine.observe(source);
    const seen = (state, seat) => {
      const vector = new Float32Array(features.length);
      state.writeObservation(seat, vector);
      return features.flatMap((feature, at) => (vector[at] ? `${feature}: ${vector[at]}` : []));
    };
    bare.start(chance);
    for (let made = 0; made < 30 && bare.waiting() !== 0; made++) {
      const seat = bare.nextSeat(policy);
      expect(seen(bare, seat)).toEqual(seen(observed, seat));
      observed.apply(seat, policy.copy().below(bare.countMoves(seat)), source);
      bare.playout(chance, policy, 1);
    }
    expect(seen(bare, 0).join()).toContain("last chose");
  },
);

it("a list that grows without end leaves the game unfinished, naming the loop", () => {
  const match = compile('game "G"\nplayers 2\ntable:\n  l = []\nplay:\n  repeat: add 1 to l\n').start();
  expect([match.status, match.problem.code, match.problem.span.line]).toEqual(["unfinished", "endless-loop", 6]);
});

it("hundreds of cards with triggers of their own all fire, though their rule is cut into pieces", () => {
  const { engine } = compile(cardsWithRules(400));
  const state = engine.newState();
  state.playRandomGame(new Random(1), new Random(2));
  expect([state.status(), state.standing(0)]).toEqual(["over", 45]);
  expect(engine.effects.rules.flatMap((rule) => [...outlineOf(rule).parts]).length).toBeGreaterThan(5);
});

describe("a pilot", () => {
  /** Picks by the moves' keys, and so shows that they are the same. */
  const byKeys = (count, key) => Math.abs(key(count - 1) + key(0)) % count;

  it.each(["hearts", "cheat", "night_market"])("plays %s as the same moves do one by one", async (name) => {
    const { engine } = await load(name);
    const steered = 40;
    const [stepped, piloted] = [false, true].map((piloting) => {
      const [state, chance, policy] = [engine.newState(), new Random(1), new Random(2)];
      let [made, picked] = [0, 0];
      const pilot = {
        policy,
        randomMoves: -1,
        pick(_, moves) {
          picked++;
          if (++made === steered) this.randomMoves = 0;
          return byKeys(moves.count, (move) => moves.key(move));
        },
      };
      state.start(chance);
      while (made++ < steered) {
        const seat = state.nextSeat(policy);
        const move = byKeys(state.countMoves(seat), (at) => state.moveKey(seat, at));
        state.apply(seat, move, chance, piloting && made < steered ? pilot : undefined);
      }
      expect(picked > 0).toBe(piloting);
      return [state.movesMade(), state.choicesSeen(), state.waiting(), state.fingerprint()];
    });
    expect(piloted).toEqual(stepped);
  });
});

describe("a choice of two things", () => {
  it("still fails where the second cannot be worked out, though a must refuses every first", () => {
    const play = "choose:\n  pay card from hand, n in 1..(6 / coins):\n    must card.cost > 5\n  pass: nothing";
    expect(compile(rules(play)).start({ seed: 1 }).problem.code).toBe("division-by-zero");
  });
});

it("an unseen card's token keeps its place, however large the game", () => {
  for (const location of [0, 1, 7, 168, 169, 30_000]) {
    for (const position of [1, 2, 14, 15, 338, 10_000]) {
      const token = unseenToken(9999, location, position % 2, position);
      expect([cardOf(token), unseenPlace(token)]).toEqual([9999, { location, position, alone: position % 2 === 1 }]);
    }
  }
});
