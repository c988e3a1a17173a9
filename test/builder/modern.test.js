import { expect, test } from "vitest";
import { game } from "../../src/builder.js";
import { tableView } from "../../src/core/table-view.js";
import { cardwright } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";

const base = game("Duel")
  .players(2)
  .card("Bear", { power: 2, guard: false })
  .card("Chief", { power: 1 })
  .card("Swell", {})
  .token("Sprout", { power: 1 }, { copies: 4 })
  .copyTokens({ power: 2 })
  .deck("Grove", { Bear: 1, Chief: 1, Swell: 1 })
  .deck("Cave", { Bear: 3 })
  .location("hand", { on: "player", kind: "set", holds: "a deck" })
  .location("board", { on: "player", kind: "set" })
  .cardMemory("damage", 0, { whileIn: "board" })
  .limit("power", { min: 0, max: 5 });

test("a built duel has decks, tokens, auras, targets and durations", () => {
  const duel = base
    .cardRules("Bear", (own) => own.on("play", ($) => $.create($.kind("Sprout"), own.current.at("board"), 2)))
    .cardRules("Chief", (own) => {
      own.aura("board", own.current.at("board").without(own.self), { power: 1, guard: true });
      own.trigger("board", { turn: "ends" }, ($, { player }) => $.add(player.get("score"), 100));
    })
    .cardRules("Swell", (own) => {
      own.aims({ cards: own.atAny("board").where((card) => card.printed("power").is(2)) });
      own.on("play", ($) => {
        $.change(own.target, { power: 9 }, { until: { turn: "ends" } });
        $.create(own.target, own.current.at("board"));
        $.later({ turn: "ends" }, ({ player }) => $.add(player.get("score"), 1000));
      });
    })
    .play(($) =>
      $.turns({ onceEach: true }, (player) => {
        const cast = $.action("cast").of(player.at("hand")).atItsTarget();
        const play = (card) => {
          $.move(card, player.at("board"));
          $.run(card, "play");
        };
        $.repeat(3, () => $.choose(cast.does(play)));
        $.add(
          player.get("score"),
          player.at("board").sum((card) => card.get("power")),
        );
      }),
    );
  const match = duel.compile().start({ seed: 1 });
  for (const move of ["cast Bear", "cast Chief", "cast Swell Bear"]) match.play(0, move);
  // The Bear at its limit, its copy, two Sprouts and the Chief.
  expect(match.scores[0]).toBe(1100 + 5 + 3 + 2 * 2 + 1);
  expect(match.moves(1)).toEqual(["cast Bear"]);
});

test("a built market has a pile for each kind, and kinds picked by chance", () => {
  const market = game("Market")
    .players(1)
    .location("supply", { each: "kind" })
    .card("Croft", { cost: 2 }, { in: "supply", copies: 3 })
    .card("Shire", { cost: 8 }, { in: "supply", copies: 3 })
    .location("deck", { on: "player", holds: { Croft: 2 } })
    .play(($) =>
      $.eachPlayer((player) => {
        $.aura($.at("supply"), { cost: -1 }, { until: { enters: "deck" } });
        $.add(player.get("score"), $.at("supply").at($.kind("Shire")).last.get("cost"));
        $.for($.random(2, $.at("supply").kinds), (kind) => $.moveOne(kind, $.at("supply"), player.at("deck")));
        $.add(
          player.get("score"),
          player.at("deck").sum((card) => card.kind.get("cost")),
        );
      }),
    );
  expect(market.compile().start({ seed: 1 }).scores).toEqual([7 + 14]);
});

/** The match after these moves, each made by the first seat that is waited for. */
function after(built, moves, settings) {
  const match = built.compile(settings).start({ seed: 1 });
  for (const move of moves) match.play(match.waitingFor[0], move);
  expect(match.problem).toBeNull();
  return match;
}

const small = game("Small")
  .players(2)
  .location("hand", { on: "player", kind: "set" })
  .location("board", { on: "player", kind: "set" })
  .location("grave");
const asFirst = (built, body) => built.play(($) => $.as($.player(0), () => body($, $.player(0))));

test("named rules take and return values, and reactions of the game and of cards cancel them", () => {
  const raid = small
    .card("Moat", {}, { in: "hand" })
    .rule("attack", ["player", "number"], ($, victim, amount) => $.add(victim.get("score"), amount.times(-1)))
    .rule("double", ["number"], ($, amount) => $.return(amount.times(2)))
    .before("attack", ($, _, amount) => $.if(amount.above(50), () => $.cancel()))
    .cardRules("Moat", (own) => {
      own.before("board", "attack", ($, victim) => $.if(victim.is(own.current), () => $.cancel()));
      own.whenThis({ enters: "board" }, ($) => $.run(own.self, "dig", 7));
      own.on("dig", ["number"], ($, depth) => $.add(own.current.get("score"), depth));
    });
  const built = asFirst(raid, ($, first) => {
    $.move(first.at("hand"), first.at("board"));
    $.for($.players, (victim) => $.call("attack", victim, $.resultOf("number", "double", 2)));
    $.call("attack", $.player(1), 99);
  });
  expect(after(built, []).scores).toEqual([7, -4]);
});

test("abilities have costs and limits, and keywords have rules", () => {
  const outpost = small
    .memory("coins", 5, { on: "player" })
    .keyword("guard", "Cannot be shot.")
    .keyword("thrifty", "Scores when used.", (own) => own.on("use", ($) => $.add(own.current.get("score"), 1)))
    .card("Archer", { thrifty: true, fee: 2 }, { in: "board" })
    .card("Wall", { guard: true }, { in: "board" })
    .cardRules("Archer", (own) =>
      own.ability(
        ($) =>
          $.action("shoot")
            .of(own.current.after(1).at("board"))
            .costing(own.self.get("fee"), "coins")
            .timesATurn(1)
            .must((victim) => victim.get("guard").not())
            .does((victim) => $.move(victim, $.at("grave"))),
        { whileIn: "board" },
      ),
    )
    .play(($) =>
      $.turns({ onceEach: true }, (player) => {
        const use = $.action("use").of(player.at("board")).forItsAbility();
        $.while(true, () =>
          $.optional(
            { passed: () => $.leaveLoop() },
            use.does((card) => $.run(card, "use")),
          ),
        );
        $.add(player.get("score"), player.get("coins").times(10));
      }),
    );
  expect(after(outpost, []).moves(0)).toEqual(["shoot Archer Archer", "pass"]);
  expect(after(outpost, ["shoot Archer Archer", "pass", "pass"]).scores).toEqual([31, 50]);
});

test("a counter is countered on a built stack", () => {
  const cast = ($, label) =>
    $.action(label)
      .of($.current.at("hand"))
      .atItsTarget()
      .does((card) => $.move(card, $.at("stack")));
  const counters = small
    .card("Bolt", {}, { in: "hand" })
    .card("Deny", {}, { in: "hand" })
    .stack({
      answer: ($) => $.optional(cast($, "answer")),
      resolve: ($, card) => {
        $.move(card, $.at("grave"));
        $.run(card, "resolve");
      },
      answerers: (card) => card.owner.others,
    })
    .cardRules("Bolt", (own) => own.on("resolve", ($) => $.add(own.current.get("score"), 3)))
    .cardRules("Deny", (own) => {
      own.aims({ cards: own.at("stack") });
      own.on("resolve", ($) => $.move(own.target, $.at("grave")));
    });
  const built = asFirst(counters, ($) => {
    $.choose(cast($, "cast"));
    $.call("settle");
  });
  expect(after(built, ["cast Bolt", "answer Deny Bolt", "answer Deny Deny", "pass", "pass"]).scores).toEqual([3, 0]);
  expect(after(built, ["cast Bolt", "answer Deny Bolt", "pass"]).scores).toEqual([0, 0]);
});

test("what is on the stack can be answered, and fails if its target has gone", () => {
  const duel = small.card("Wall", {}, { in: "hand" }).stack({
    answer: ($) => $.optional($.action("hide").does(() => $.move($.current.at("hand"), $.at("grave")))),
    resolve: ($, card) => $.move(card, $.at("grave")),
  });
  const built = asFirst(duel, ($, first) => {
    const shoot = $.action("shoot").of(first.after(1).at("hand"));
    $.choose(shoot.does((victim) => $.onTheStack(() => $.add(first.get("score"), 1), { at: victim })));
  });
  expect(after(built, ["shoot Wall", "pass"]).scores).toEqual([1, 0]);
  expect(after(built, ["shoot Wall", "hide"]).scores).toEqual([0, 0]);
});

test("a trade names two groups, and is accepted or refused", () => {
  const market = small.card("Salt", { worth: 1 }, { in: "hand" }).card("Silk", { worth: 5 }, { in: "hand" });
  const built = asFirst(market, ($, first) => {
    const trade = $.action("trade")
      .of(first.others)
      .some(first.at("hand"), { max: 1 })
      .some((partner) => partner.at("hand"), { max: 1, step: "for" });
    const refused = () => $.add(first.get("score"), 100);
    $.choose(trade.does((partner, gifts, wants) => $.offer(gifts, partner, wants, { refused })));
    $.add(
      first.get("score"),
      first.at("hand").sum((card) => card.get("worth")),
    );
  });
  expect(after(built, ["trade P2 Salt", "for Silk", "accept"]).scores[0]).toBe(10);
  expect(after(built, ["trade P2 Salt", "for Silk", "refuse"]).scores[0]).toBe(106);
});

test("hidden teams follow a card, and win together", () => {
  const moles = game("Moles")
    .players(3)
    .location("box", { visibility: "hidden" })
    .location("role", { on: "player", kind: "set", visibility: "private" })
    .hiddenTeams(["Crew", "Moles"], { by: "role" })
    .card("Sailor", { side: "Crew" }, { in: "box" })
    .card("Mole", { side: "Moles" }, { in: "box", copies: 2 })
    .play(($) => {
      $.eachPlayer((player) => $.deal(1, $.at("box"), player.at("role")));
      $.seeEachOther($.team("Moles"));
      $.wins($.team("Moles"));
    });
  expect(after(moles, []).winners).toEqual([0, 1]);
});

test("changes last while a condition holds, and cards carry lists and memories that read them", () => {
  const griffin = small
    .card("Griffin", { power: 1, steps: [4, 6, 8], types: ["beast", "flier"] }, { in: "hand" })
    .cardMemory("shields", (card) => card.get("steps").entry(2), { whileIn: ["board", "grave"] })
    .memory("seen", 0, { each: "kind" })
    .cardRules("Griffin", (own) => own.aura("board", own.self, { power: 10 }, { when: own.at("grave").isEmpty }));
  const built = asFirst(griffin, ($, first) => {
    const card = $.let("griffin", first.at("hand").first);
    const note = (value) => $.set(first.get("score"), first.get("score").times(100).plus(value));
    $.move(card, first.at("board"));
    $.change(card, { power: 2 }, { while: first.get("score").is(0) });
    note(card.get("power"));
    note(card.get("power"));
    $.if(card.get("types").includes("flier"), () => $.add($.get("seen").entry(card.kind), card.get("shields")));
    note($.get("seen").entry(card.kind).plus(card.get("steps").entries().size));
  });
  expect(after(built, []).scores[0]).toBe(13_11_09);
});

test("places are indexed, gone through and added", () => {
  const rows = small
    .location("columns", { each: 3, style: "column", row: 2, label: "heap" })
    .location("melds", { growing: true })
    .cards("grave", { n: [1, 2, 3, 4, 5, 6] });
  const built = asFirst(rows, ($, first) => {
    $.for($.at("columns").places, (column) => $.deal(column.index, $.at("grave"), column));
    $.repeat(2, () => $.move($.at("columns").at(3).last, $.at("melds").fresh));
    const card = $.at("columns").at(2).last;
    $.set(
      first.get("score"),
      $.at("melds").places.size.times(100).plus(card.place.index.times(10)).plus(card.position),
    );
  });
  expect(after(built, []).scores[0]).toBe(222);
});

test("words reach the table, and stay text", () => {
  const talk = small
    .card("Ace", {}, { in: "hand" })
    .memory("pot", 4, { label: "the kitty" })
    .memory("tally", 0, { offTable: true })
    .figure("twice the pot", ($) => $.get("pot").times(2));
  const built = asFirst(talk, ($, first) => {
    const play = $.action("play")
      .of(first.at("hand"))
      .caption((card) => [card, first.get("score").plus(1), 'says "hi": #1'])
      .does((card) => $.add(first.get("score"), 2, { for: ["playing", card], using: card }));
    $.choose({ asking: ["Play for", $.get("pot"), "?"] }, play);
    $.announce($.get("pot"), (it) => ["The pot holds", it]);
    $.tell(first, "Well played");
    $.pause([first, "rests"]);
    $.sumUp("All done");
  });
  const before = JSON.stringify(tableView(after(built, []).state, 0));
  for (const words of ["Play for 4?", "the kitty", "twice the pot"]) expect(before).toContain(words);
  const cwd = tempFolder({ "talk.cw": built.toRules() });
  const { output } = cardwright(["play", "talk.cw", "--seat", "0"], { cwd, input: "1\n\n\n\n" });
  for (const words of ['Ace 1 says "hi": #1', "playing Ace", "The pot holds 4", "Well played", "1 rests", "All done"])
    expect(output).toContain(words);
  expect(output).not.toContain("tally");
});

test("cards, tokens and decks come from spreadsheets, given as text or lying beside a module", () => {
  const files = {
    "cards.csv": "name,Might,steps,Notes,Ember\nImp,2,4; 6,x,2\nBear,3,1,y,1\n",
    "tokens.csv": "name,power\nSprout,10\n",
    "grove.csv": "name,copies\nBear,3\n",
  };
  const describe = (game) =>
    game("Sheets")
      .players(2)
      .location("library", { on: "player", holds: "a deck" })
      .cardsFrom(null, "cards.csv", {
        attributes: { power: "number", steps: "numbers" },
        headings: { Might: "power", Notes: null },
      })
      .tokensFrom("tokens.csv")
      .deckFrom("Ember", { column: "Ember" })
      .deckFrom("Grove", { file: "grove.csv" })
      .play(($) =>
        $.eachPlayer((player) => {
          $.add(
            player.get("score"),
            player
              .at("library")
              .sum((card) => card.get("steps").entries().size)
              .times(100),
          );
          $.if(player.brought("Grove"), () => $.create($.kind("Sprout"), player.at("library")));
          $.add(
            player.get("score"),
            player.at("library").sum((card) => card.get("power")),
          );
        }),
      );
  expect(after(describe(game), [], { files }).scores).toEqual([507, 319]);
  const module = `import { game } from "cardwright/builder";\nexport default (${describe})(game);\n`;
  expect(cardwright(["check", "sheets.mjs"], { cwd: tempFolder({ ...files, "sheets.mjs": module }) }).status).toBe(0);
});
