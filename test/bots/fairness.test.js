/** Learned bots know only what their seat does. A new file in games/ joins by itself. */
import { describe, expect, it } from "vitest";
import { createBot } from "../../src/bots/index.js";
import { Network } from "../../src/bots/learn/network.js";
import { UNTRAINED } from "../../src/bots/learn/policy.js";
import { retrace } from "../../src/bots/learn/retrace.js";
import { sensesOf } from "../../src/bots/learn/senses.js";
import { fillShortlist } from "../../src/bots/learn/shortlist.js";
import { Random } from "../../src/core/random.js";
import { compile } from "../../src/load/index.js";
import { load } from "../../src/node/load.js";
import { CARD_GAMES, playOn } from "../library/games.js";

const LOOKS = [0, 3, 8, 17, 30, 55];
/** Its weights are random, so every feature bears on its moves. */
const POLICY = { ...UNTRAINED, method: "guided" };

/** The features of the situation and then of each move, in words. */
function featuresOf(network, match, seat) {
  const { senses, list, features } = network;
  const history = () => match.record();
  const memory = senses.memorySize > 0 ? retrace(match.game.engine, { history }).memory : new Int32Array();
  fillShortlist(list, match.state, seat, 32, new Random(1));
  network.rate(match.state, seat, memory);
  return Array.from({ length: list.size + 1 }, (_, part) => {
    const words = [];
    for (let at = part === 0 ? 0 : list.ends[part - 1]; at < list.ends[part]; at += 2)
      words.push(`${senses.names[features.numbers[at]]} = ${features.values[at + 1]}`);
    return words;
  });
}

describe.each(CARD_GAMES)("%s", (name) => {
  it("gives the same features and the same moves in two matches that look alike from a seat", async () => {
    const game = await load(name);
    const network = new Network(game.engine);
    playOn(game.start({ seed: 5 }), LOOKS.at(-1), (match, made) => {
      const [seat] = match.waitingFor;
      const twin = LOOKS.includes(made) && !match.over && match.perspective(seat).sample({ seed: made });
      if (!twin) return;
      expect(featuresOf(network, twin, seat)).toEqual(featuresOf(network, match, seat));
      for (const spec of made === 3 || made === 17 ? ["learned", "expert:20"] : []) {
        const moveIn = (one) => createBot(spec, { seed: 2, policy: POLICY }).choose(one.perspective(seat));
        expect(moveIn(twin)).toBe(moveIn(match));
      }
    });
  });
});

const namesOf = (rules) => sensesOf(compile(rules).engine).senses.names.join("\n");

const duel = (body, more = "") => `
game "Test"
players 2
use standard
table:
  stock: hidden pile of standard_cards
each player:
  deck: hidden pile
  hand: private set
  shown: open set
${more}
play:
  shuffle stock
  each player: deal 5 from stock to hand
  turns once each:
    choose play card from hand: move card to deck
    ${body}
`;

describe("features from the rules", () => {
  it("take in a define that the seat can work out, and not one that reads unseen cards", () => {
    const names = namesOf(
      duel(
        "score += mine + theirs + buried",
        `define mine = count hand where suit is hearts
define theirs = count player.next.hand where suit is hearts
define buried = count stock where suit is hearts`,
      ),
    );
    expect(names).toMatch(/^mine: amount$/m);
    expect(names).toMatch(/^play 1 change in mine: amount$/m);
    expect(names).not.toMatch(/theirs|buried/);
  });

  it("give a card's value as auras have changed it", async () => {
    const { names } = sensesOf((await load("spell_duel")).engine).senses;
    expect(names).toEqual(expect.arrayContaining(["fight 1 power: from 3", "fight 2 life: from 3"]));
  });

  it("say which cards would take a trick, by the game's own trumps", async () => {
    const game = await load("spades");
    const network = new Network(game.engine);
    const power = (card, led) => "23456789TJQKA".indexOf(card[0]) + (card[1] === "S" ? 40 : card[1] === led ? 20 : 0);
    playOn(game.start({ seed: 3 }), 50, (match) => {
      const [seat] = match.waitingFor;
      const { stage, locations } = match.perspective(seat).view();
      const trick = locations.find(({ id }) => id === "trick").cards.map(({ name }) => name);
      if (stage !== "tricks" || trick.length === 0) return;
      const best = Math.max(...trick.map((card) => power(card, trick[0][1])));
      const [, ...moves] = featuresOf(network, match, seat);
      expect(moves.map((words) => words.includes("play 1 would be highest of trick = 1"))).toEqual(
        match.moves(seat).map((move) => power(move.slice(-2), trick[0][1]) > best),
      );
    });
  });

  it("count the unseen cards that would make a meld", async () => {
    const game = await load("gin_rummy");
    const hand = ["5H", "6H", "9C", "9D", "2S", "3S", "4S", "KC", "QD", "AH"];
    const other = ["2C", "3C", "4C", "5C", "6C", "7C", "8C", "TC", "JC", "QC"];
    const match = game.start({ deal: { hand: [hand, other], discard: ["7H"] } });
    const [situation] = featuresOf(new Network(game.engine), match, 0);
    // The two other nines and the 4H would, but the 7H is in sight.
    expect(situation).toEqual(
      expect.arrayContaining([
        "cards in no group: from 7 = 1",
        "outs that make a group: from 3 = 1",
        "outs that add to a group: 2 = 1",
        "top of discard makes a new group = 1",
      ]),
    );
  });

  it("tell bidding from play, and the play of a nil from both", async () => {
    const game = await load("spades");
    const network = new Network(game.engine);
    const match = game.start({ seed: 1 });
    const modes = Array.from({ length: 8 }, (_, made) => {
      const seat = made % 4;
      featuresOf(network, match, seat);
      match.play(seat, made < 4 ? `bid ${made}` : match.moves(seat)[0]);
      return network.senses.modes[network.list.mode];
    });
    expect(modes.slice(3)).toEqual([
      "in a bid, ",
      ...["my", "a rival's", "an ally's", "a rival's"].map((whose) => `when ${whose} bid is 0, `),
    ]);
    expect(sensesOf((await load("hearts")).engine).senses.modes).toEqual([""]);
  });

  it("say what a hint has shown of the seat's own cards", async () => {
    const game = await load("signal_fires", { players: 2 });
    const match = game.start({ deal: { hand: [[], ["red_3", "blue_1", "red_4", "green_2", "white_5"]] } });
    match.play(0, "hint number P2 1");
    const [, ...moves] = featuresOf(new Network(game.engine), match, 1);
    const sure = moves.map((words) => words.includes("light 1, chance of light condition is even: surely = 1"));
    expect(match.moves(1).filter((_, move) => sure[move])).toEqual(["light #2"]);
  });

  it("count a seat's deck only if it has seen every card that went in", () => {
    expect(namesOf(duel("nothing"))).toMatch(/^my cards holds/m);
    expect(namesOf(duel("nothing"))).not.toMatch(/^rivals' cards holds/m);
    expect(namesOf(duel("deal 1 from stock to deck"))).not.toMatch(/^my cards holds/m);
    expect(namesOf(duel("deal 1 from deck to player.next.hand"))).not.toMatch(/^my cards holds/m);
  });
});
