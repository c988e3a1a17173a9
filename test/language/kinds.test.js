import { describe, expect, test } from "vitest";
import { tableLog, tableView } from "../../src/core/table-view.js";
import { compile } from "../../src/load/index.js";
import { codes, holds, messages, rules } from "./support.js";

const SHOP = `players 1
card Croft in supply:
  cost: 2
  type: land
  copies: 4
card Shire in supply:
  cost: 8
  type: land
  copies: 3
card Hamlet in supply:
  cost: 3
  type: action
  copies: 2
  fast: true
table:
  supply[kind]: open pile
  box: open set
  wanted = none
  bought[kind] = 0
each player:
  hand: private set
`;

const playing = (play, expected, extra = "") =>
  holds(`${SHOP}${extra}\nplay:\n  ${play.replaceAll("\n", "\n  ")}\nexample "it":\n  expect ${expected}\n`);

describe("a kind of card", () => {
  test.each([
    ["is listed once", "for k in kinds of [Shire, Croft]: score = 10 * score + k.cost", "P1.score is 82"],
    ["has what is printed on its cards", "score = sum cost of kinds where type is land", "P1.score is 10"],
    ["is tested as a card is", "score = count kinds where it is fast or it is Shire", "P1.score is 2"],
    ["moves one copy from a location", "for k in kinds: move k from supply to hand", "P1.hand.size is 3"],
    ["moves every copy without one", "for k in kinds where cost < 4: move k to box", "box.size is 6"],
    ["is found among cards", "move Shire from supply to hand\nscore = count kinds where hand has it", "P1.score is 1"],
    ["is read from a card", "wanted = supply[Hamlet].top.kind", "wanted is Hamlet and wanted is not Shire"],
    [
      "is counted once among cards",
      "move Croft, Shire to box",
      "(kinds of box).size is 2 and (kinds of supply).size is 1",
    ],
    ["numbers a list", "bought[Shire] += 2", "bought is [0, 2, 0]"],
    [
      "joins a list of kinds",
      "let some = kinds of [Croft]\nadd Shire to some\nscore = sum cost of some",
      "P1.score is 10",
    ],
  ])("%s", (_, play, expected) => playing(play, expected));

  test("is what a card's name means as an argument", () => {
    const extra = "define price(kind) = kind.cost - 1\nrule gain(kind): move kind from supply to hand";
    playing("score = price(Shire)\ngain(Croft)", "P1.score is 7 and P1.hand.size is 1", extra);
  });

  test("as an argument is held by whoever has one copy", () =>
    playing(
      "move Croft from supply to hand\nif holds(Croft): score = 1",
      "P1.score is 1",
      "define holds(kind) = hand has kind",
    ));

  test("as an argument still stands for all its copies where many are wanted", () => {
    playing("score = worth(Croft)", "P1.score is 12", "define worth(some) = sum some.cost + some.size");
    const moving = `${SHOP}rule clear(some): move some from supply to box\nplay: clear(Croft)`;
    expect(codes(moving)).toEqual(["moves-every-copy"]);
  });

  test("is named in a move, and is no secret when its cards are", () => {
    const match = compile(`${SHOP}play:\n  move supply to hand\n  choose name k in kinds: wanted = k`).start({
      seed: 1,
    });
    expect(match.moves(0)).toEqual(["name Croft", "name Shire", "name Hamlet"]);
    match.play(0, "name shire");
    expect(match.view(null).variables).toContainEqual({ name: "wanted", value: "Shire" });
  });

  test("is picked by chance, several at a time", () => {
    const game = compile(`${SHOP}play:\n  for k in random 2 of kinds: move k from supply to box`);
    const picked = Array.from({ length: 30 }, (_, seed) =>
      game
        .start({ seed })
        .view(0)
        .locations.find(({ id }) => id === "box"),
    );
    const pairs = new Set(picked.map(({ cards }) => cards.map(({ name }) => name).join()));
    expect([...pairs].sort()).toEqual(["Croft,Hamlet", "Croft,Shire", "Shire,Hamlet"]);
  });

  test("is not what a bare list of names holds, which gets a warning where it matters", () => {
    expect(messages(`${SHOP}play:\n  for k in [Croft, Shire]: score += 1`)).toContain('"kinds of [Croft, Shire]"');
    expect(codes(`${SHOP}play:\n  if supply[Croft].top in [Croft, Shire]: move [Croft, Shire] to box`)).toEqual([]);
  });

  test("gives way to a game's own attribute of that name", () =>
    holds(`
      players 1
      cards in piles:
        kind: sun, moon
        number: 1..2
      table:
        piles[kind]: open set
      play: score = kinds.size + 10 * piles[sun].size
      example "it":
        expect P1.score is 22`));
});

describe("a location with a place for each", () => {
  test("kind is named by it, and shows only the places that hold cards", () => {
    const { locations } = compile(`${SHOP}play: move Shire to box`).start({ seed: 1 }).view(0);
    expect(locations.map(({ id }) => id)).toEqual(["supply[Croft]", "supply[Hamlet]", "box", "P1.hand"]);
  });

  test("value takes each card to its own", () =>
    holds(`
      players 1
      cards in deck:
        colour: red, green
        number: 1..3
      table:
        deck: open pile
        discards[colour]: open pile
        rows[number]: open set
      play:
        move deck where number < 3 to discards
        move deck.top to rows
      example "it":
        expect discards[green].size is 2 and discards[red].top is red_2
        expect rows[3].size is 1 and discards[green_1].size is 2`));

  test("value refuses a card that has none, and a word that is no attribute", () => {
    expect(codes(`${SHOP}play: nothing`.replace("supply[kind]", "supply[fast]"))).toEqual(["unknown-key"]);
    expect(codes(`${SHOP}card Odd in supply\nplay: nothing`.replace("supply[kind]", "supply[cost]"))).toEqual([
      "without-key",
    ]);
  });
});

describe("a strategy's line", () => {
  const game = (lines) =>
    rules(`${SHOP}play:\n  choose buy card from supply, n in 1..2: nothing\nstrategy s:\n  ${lines}`);

  test("may name a move's arguments", () => {
    const { state } = compile(game("prefer buy Shire 2\n  avoid buy Croft")).start({ seed: 1 });
    const likings = Array.from({ length: state.countMoves(0) }, (_, move) => Math.sign(state.preference(0, 0, move)));
    expect(likings).toEqual([-1, -1, 0, 1, 0, 0]);
  });

  test("is told of a misspelt one", () =>
    expect(messages(game("prefer buy Shrie"))).toContain('Did you mean "Shire"?'));
});

describe("a variable for each value", () => {
  const GARDEN = `players 1
card Rose in bed:
  stem: green
  petal: red
card Moss in bed:
  stem: brown
  petal: white
card Fern in bed:
  stem: green
  petal: green
table:
  bed: open pile
  seen[petal] = 0
  stems[stem] = 0
  picked[kind] = false
play:
  choose pick card from bed:
    seen[card] += 1; stems[card] += 1; stems[card.kind] += 1; stems[Moss] += 10
    seen[green] += 5; picked[card] = true
`;

  test("is indexed by its own attribute's values, whichever others share them, and by a card's", () =>
    holds(`${GARDEN}example "it":
  P1: pick Rose
  expect seen[red] is 1 and seen[white] is 0 and seen[green] is 5 and stems[green] is 2 and stems[brown] is 10`));

  test("has its keys in a view, and in words at the table", () => {
    const match = compile(GARDEN).start({ seed: 1 });
    match.play(0, "pick Rose");
    const { value, keys } = match.view(0).variables[0];
    expect(Object.fromEntries(keys.map((key, at) => [key, value[at]]))).toEqual({ red: 1, white: 0, green: 5 });
    expect(tableView(match.state, 0).variables.map(({ value }) => value)).toEqual([
      expect.stringMatching(/^(red 1 and green 5|green 5 and red 1)$/),
      "green 2 and brown 10",
      "Rose",
    ]);
    expect(tableLog(match.state, 0).at(-1).text).toMatch(/picked: Rose/i);
  });
});
