import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { formatDiagnostic } from "../../src/core/diagnostic.js";
import { cardsBlock, readGrid, rulesForSheet } from "../../src/front/sheet/index.js";
import { compile } from "../../src/load/index.js";
import { holds, lower } from "../language/support.js";
import { describeShared } from "../support/shared.js";
import { tempFolder } from "../support/temp.js";
import { dataUrl, STYLE, workbook, workbookBytes } from "./workbook.js";

const pathOf = (content) => (content.startsWith("data:") ? "cards.xlsx" : "cards.csv");
const game = (content, { after = "", play = "nothing" } = {}) =>
  `players 1\ntable:\n  deck: open pile\n  total = 0\ncards in deck from "${pathOf(content)}"${after}\nplay:\n  ${play}\n`;

function read(content, options) {
  const { program, diagnostics } = lower(game(content, options), { files: { [pathOf(content)]: content } });
  return {
    cards: program?.faces.map(({ name, copies, attributes }) => [name, copies, attributes]),
    looks: program?.looks,
    codes: diagnostics.map(({ code }) => code),
    said: diagnostics.map(formatDiagnostic).join("\n"),
  };
}

const names = (...given) => read(...given).cards.map(([name]) => name);
const expectThat = (csv, fact) => holds(`${game(csv)}example "it":\n  expect ${fact}`, { "cards.csv": csv });

test("a total that is out of date is pointed out, and one that adds up is left out", () => {
  expect(read("name,copies\nOtter,3\nHeron,2\nTotal,6").codes).toEqual(["csv-doubtful-total"]);
  expect(names("name,copies\nOtter,3\nHeron,2\nTotal,5")).toEqual(["Otter", "Heron"]);
  expect(names("name,copies\nOtter,３\nHeron,2\nTotal,5\nTotal,10")).toEqual(["Otter", "Heron"]);
});

test("a word is one value, however it was typed", () => {
  const { cards } = read("name,type\nA,Sea elf\nB,sea elf.\nC,sea\u00a0elf\nD,sea elf");
  expect(cards.map(([, , { type }]) => type)).toEqual(Array(4).fill("sea elf"));
});

test("the libraries for workbooks are loaded only for a workbook", () => {
  const script = `import { load } from "cardwright"; import { createRequire } from "node:module";
    const count = () => Object.keys(createRequire(import.meta.url).cache).filter((file) => /\\bssf\\b/.test(file)).length;
    await load("night_market"); console.log(count()); await load(process.argv[1]); console.log(count());`;
  const rows = [["name"], ["Otter"]];
  const folder = tempFolder({ "g.cw": game("data:"), "cards.xlsx": workbookBytes({ Cards: rows }) });
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script, `${folder}/g.cw`]);
  expect(String(output)).toBe("0\n1\n");
});

describe("headings", () => {
  const OTTER = [["Otter", 3, { name: "Otter", text: "Swim.", image: "art/otter.png" }]];

  test.each([
    "Card Name,Qty,Effect,Art",
    "Title,Count,Description,Illustration",
    "CardName,# of copies,Functional Text,Icon File",
    "CARD,Quantity,Rules text,Picture",
  ])("%s are the name, the count, the text and the picture, and one message says so", (headings) => {
    const { cards, codes, said } = read(`My game,v2\n${headings}\nOtter,3,Swim.,art\\otter.png`);
    expect(cards).toEqual(OTTER);
    expect(codes).toEqual(["csv-headings"]);
    expect(said).toContain(`"${headings.split(",")[1]}" as copies`);
  });

  test("the rules may say what each column is, and then nothing is said", () => {
    const after =
      ':\n  column Beast is name\n  column "Qty" is stock\n  column "My notes" is ignored\n  column D is copies';
    expect(read("Beast,Qty,My notes,\nOtter,3,#REF!,2x", { after })).toMatchObject({
      cards: [["Otter", 2, { name: "Otter", stock: 3 }]],
      codes: [],
    });
    expect(read("Name,Qty\nOtter,3", { after: ":\n  column Qtty is copies" }).said).toContain('Did you mean "Qty"');
  });

  test.each([
    ["name,count\nOtter,3", "total = deck.top.count", ["Otter", 1, { name: "Otter", count: 3 }]],
    ["name,count\nOtter,3", "total = (deck where count > 2).size", ["Otter", 1, { name: "Otter", count: 3 }]],
    ["name,effect\nOtter,dive", "if deck.top is dive: total = 1", ["Otter", 1, { name: "Otter", effect: "dive" }]],
    ["title,cost\nDuke,1", "if deck.top.title is Duke: total = 1", ["Duke_1", 1, { title: "Duke", cost: 1 }]],
    ["name,qty,on play\nOtter,3,total += qty", "run deck.top.play", ["Otter", 1, { name: "Otter", qty: 3 }]],
  ])("a column that the rules read stays an attribute: %j with %s", (csv, play, card) => {
    expect(read(csv, { play })).toMatchObject({ cards: [card], codes: [] });
  });

  test("to count a location's cards is not to read a column called Count", () => {
    expect(read("name,Count\nOtter,3", { play: "total = deck.count" }).cards).toEqual([
      ["Otter", 3, { name: "Otter" }],
    ]);
  });

  test.each(["name,qty\nA,two", "name,copies\nA,n/a"])("a count that is no number is refused: %j", (csv) => {
    expect(read(csv).codes).toContain("csv-not-number");
  });

  test("a heading is not taken against what its column holds", () => {
    expect(read("Card,Name,Art\n1,Otter,a wet otter").cards).toEqual([
      ["Otter", 1, { card: 1, name: "Otter", art: "a wet otter" }],
    ]);
  });

  test("notes beside the table, repeated headings, filled-in blanks and a bare sum are no cards", () => {
    const { cards, codes } = read("name,copies,wild,\nA,2,no,idea\nname,copies,wild,\nB,3,yes,\n,0,FALSE,\n,5,,");
    expect(cards).toEqual([
      ["A", 2, { name: "A", wild: false }],
      ["B", 3, { name: "B", wild: true }],
    ]);
    expect(codes).toEqual(["csv-column-left-out"]);
  });

  test("a row that may be a subheading is pointed out", () => {
    expect(read("name,cost,life\nBeasts,,\nA,1,1\nB,1,2\nC,2,2").said).toContain('Row 2 has only a name, "Beasts"');
  });
});

describe("a heading that reads like a rule", () => {
  const moves = (move) => ({ play: `P1 chooses ${move}` });

  test.each([
    ["While in deck", "other cards in deck get cost + 1"],
    ["While in deck", "other cards in deck gett cost"],
    ["while_in_deck", "other cards in deck get cost + 1"],
    ["When this enters deck;", "total += 1"],
    ["Whenever total > 3", "total = 0"],
    ["Before draw", "total += 1"],
    ["Target", "a card in deck"],
  ])("%j over %j stays an attribute, with a warning to add the colon", (heading, cell) => {
    const { cards, codes, said } = read(`name,cost,${heading}\nOtter,1,${cell}`);
    expect([Object.values(cards[0][2]), codes]).toEqual([["Otter", 1, cell], ["csv-rule-heading"]]);
    expect(said).toContain("end the heading with a colon");
    const after = `:\n  ${/column ".*/.exec(said)[0]}`;
    expect(read(`name,cost,${heading}\nOtter,1,${cell}`, { after })).toMatchObject({ cards, codes: [] });
  });

  test.each(["When River_Otter enters bank while in deck:", "WHEN River_Otter ENTERS BANK WHILE IN DECK:"])(
    "is read in any case, and may name a card: %s",
    (heading) => {
      const csv = `name,${heading}\nRiver Otter,\nHeron,total += 1`;
      const rules = game(csv, { play: "move River_Otter to bank" }).replace("table:", "table:\n  bank: open pile");
      holds(`${rules}example "it":\n  expect total is 1`, { "cards.csv": csv });
    },
  );

  test("is pointed out where every heading has a colon", () => {
    expect(read("name:,while in deck:\nOtter,when turn starts: nothing").said).toContain("Take the colons off");
  });

  test.each([
    ["When played", "Draw two cards, then discard one.", "nothing"],
    ["Target", "Any creature", "nothing"],
    ["Target", "a player", 'if deck.top.target is "a player": nothing'],
    ["Ability", "Action: draw a card.", "P1 chooses wait: nothing"],
  ])("%j over %j is what it seems", (heading, cell, play) => {
    expect(read(`name,text,${heading}\nOtter,Swim.,"${cell}"`, { play }).codes).toEqual([]);
  });

  test.each([
    ["Target", "a card in deck", "cast card from deck at its target: nothing", "cast Otter Otter"],
    ["Ability", "dive: total += 1", "use card from deck for its ability", "dive Otter"],
  ])("%j needs no colon where a move asks for it", (heading, cell, move, offered) => {
    const csv = `name,${heading}\nOtter,${cell}`;
    const made = compile(game(csv, moves(move)), { files: { "cards.csv": csv } });
    expect([read(csv, moves(move)).codes, made.start({ seed: 1 }).moves(0)]).toEqual([[], [offered]]);
  });

  test("is named before the errors that follow from it", () => {
    const { codes } = read("name,Target\nOtter,creatures", moves("cast card from deck at its target: nothing"));
    expect(codes).toEqual(["csv-rule-heading", "no-targets"]);
  });

  test("of abilities is pointed out where no move offers them", () => {
    const { codes } = read("name,text,Ability:\nOtter,Swim.,dive: total += 1", moves("wait: nothing"));
    expect(codes).toEqual(["csv-abilities-unused"]);
  });
});

test.each([
  { after: '\ntoken Cog:\n  text: "Gain a coin."', play: "create Cog in deck" },
  { play: 'tell P1 "Gain a coin."' },
  { play: 'total += 1 for "Gain a coin."' },
  { play: 'P1 chooses take as "Gain a coin.": nothing' },
])("a column is the text, though the rules say the same words: %j", (options) => {
  const [[, , attributes]] = read("name,Rules Text\nA,Gain a coin.\nB,Other.", options).cards;
  expect(attributes).toEqual({ name: "A", text: "Gain a coin." });
});

describe("a value that one card has", () => {
  const sheet = (usual, lone) => `name,type\nA,"${usual}"\nB,"${usual}"\nC,"${lone}"`;

  test.each(["Machin", "Machines", "Mahcine", "Mashine", "achine"])("is a slip for Machine if it is %s", (lone) => {
    const { codes, said } = read(sheet("Machine", lone));
    expect(codes).toEqual(["csv-slip"]);
    expect(said).toMatch(new RegExp(`cards.csv:4:.*Only this card has the type "${lone}", and 2 have "Machine"`));
  });

  test.each(["heavy", "Heavy.", "Ｈeavy"])("is the usual one in a list if it is %s", (lone) => {
    const { cards, codes } = read(sheet("Mill, Heavy", `Mill, ${lone}`), { after: ":\n  column type is a list" });
    expect([cards[2][2].type, codes]).toEqual(["Mill, Heavy", []]);
  });

  test("may be a slip in a list", () => {
    expect(read(sheet("Mill, Heavy", "Hevy"), { after: ":\n  column type is a list" }).codes).toEqual(["csv-slip"]);
  });

  test.each([
    ["Wood", "Wool"],
    ["Light", "Night"],
    ["Ore", "Orc"],
    ["Tier 1", "Tier 2"],
    ["Level A", "Level B"],
    ["VIII", "VII"],
    ["Mill", "Mill, X"],
  ])("is none beside %s if it is %s", (usual, lone) => expect(read(sheet(usual, lone)).codes).toEqual([]));

  test("is none if the rules name it", () => {
    expect(read(sheet("Machine", "Machin"), { play: "if deck.top is Machin: nothing" }).codes).toEqual([]);
  });
});

describe("names", () => {
  test.each([
    ["if deck.top is Red Tape: nothing", "write Red_Tape."],
    ["move red tape to deck", "write Red_Tape."],
    ["let held = Red Tape", "write Red_Tape."],
    ["if deck.top is sea elf: nothing", 'write "sea elf".'],
  ])("one of several words, in %j, is shown as the rules write it", (play, advice) => {
    expect(read("name,type\nRed Tape,sea elf", { play }).said).toContain(advice);
  });

  test.each([
    ["value,color\n1,#00AA00\n2,#AA0000", ["1_00AA00", "2_AA0000"]],
    ["Copies,Text\n1,Sing a song\n1,Tell a secret", ["Sing_a_song", "Tell_a_secret"]],
    ["name,cost\nWho Goes There?,1\n?,2", ["Who_Goes_There", "card"]],
    ["name,terrain,cost\nCamp,wood,1\nCamp,desert,2\nCamp_wood,sea,3", ["Camp_wood_", "Camp_desert", "Camp_wood"]],
    ["name,text\nCamp,Rest a while.\nCamp,Go on.\nCamp,Go on.", ["Camp_1", "Camp_2"]],
  ])("each card of %j has one of its own", (csv, expected) => expect(names(csv)).toEqual(expected));

  test("cards of one title keep it, and their moves tell them apart", () => {
    const csv = "name,terrain\nCamp,wood\nCamp,desert";
    const made = compile(game(csv, { play: "P1 chooses take card from deck: nothing" }), {
      files: { "cards.csv": csv },
    });
    expect(made.engine.info.cards.map(({ attributes }) => attributes.name)).toEqual(["Camp", "Camp"]);
    expect(made.start({ seed: 1 }).moves(0).map(String).sort()).toEqual(["take Camp_desert", "take Camp_wood"]);
  });
});

describe("cells", () => {
  const VARIABLE = "name,cost,power\nPike,10,4\nOtter,1,*\nFlood,X,2\nHeron,2,11";

  test("+1 is 1 to the rules, and is printed with its sign", () => {
    const { cards, looks } = read("name,bonus\nOtter,+1\nHeron,1");
    expect(cards.map(([, , { bonus }]) => bonus)).toEqual([1, 1]);
    expect(looks.printed).toEqual([["Otter", "bonus", "+1"]]);
  });

  test("yes and no are truths only where nothing else is in the column", () => {
    expectThat("name,answer\nA,Yes\nB,No\nC,Maybe", '(deck where answer is "Yes").size is 1');
  });

  test.each([
    "(deck where cost is X).size is 1",
    "(deck where cost <= 2).size is 2 and (deck where cost > 3).size is 1",
    "Pike.cost + Heron.cost is 12",
    "Heron.power > Pike.cost and Pike.cost > Pike.power",
  ])("with an X among the numbers, %s", (fact) => expectThat(VARIABLE, fact));

  test("arithmetic on an X names the cell, when checked and when played", () => {
    const play = "for card in deck: total += card.cost";
    expect(read(VARIABLE, { play }).said).toContain('Row 4, column B (cost) holds "X", and the rules never test');
    const { engine } = compile(game(VARIABLE, { play }), { files: { "cards.csv": VARIABLE } });
    expect(formatDiagnostic(engine.observe({}).problem())).toContain('Row 4, column B (cost) of cards.csv holds "X"');
  });

  test("arithmetic on a blank names the card", () => {
    const csv = "name,cost,power\nOtter,1,\nOld Heron,,2";
    const { engine } = compile(game(csv, { play: "for card in deck: total += card.cost" }), {
      files: { "cards.csv": csv },
    });
    expect(engine.observe({}).problem().hint).toMatch(/^Old Heron has no cost\. A blank is none, not 0/);
  });

  test("another word among numbers is an error once the rules read the column", () => {
    const csv = "name,cost\nA,1\nB,1-3";
    expect(read(csv).codes).toEqual(["csv-word-among-numbers"]);
    expect(read(csv, { play: "total = deck.top.cost" }).codes).toEqual(["csv-not-number"]);
  });

  test("an error cell is named, in either kind of file", () => {
    const book = workbook({
      Cards: [
        ["name", "text"],
        ["Otter", { xml: ' t="e"><f>A9</f><v>#REF!</v>' }],
      ],
    });
    for (const content of [book, "name,text\nOtter,#REF!"])
      expect(read(content)).toMatchObject({
        cards: undefined,
        said: expect.stringContaining("Row 2, column B (text) holds the error #REF!"),
      });
  });
});

describe("workbooks", () => {
  const BOOK = workbook(
    {
      Notes: [["Things to try"], ["Cheaper otters"]],
      Old: [
        ["Name", "Cost"],
        ["Eel", 1],
      ],
      "Beasts & birds": [["River game"], [], ["Name", "Cost"], ["Otter", 2]],
      Sheet2: [],
      Sheet3: [],
      Spells: [
        ["Name", "Cost"],
        ["Flood", 3],
      ],
    },
    { hidden: ["Old"] },
  );

  test("the first sheet of cards is read, unless the rules name another", () => {
    expect(names(BOOK)).toEqual(["Otter"]);
    expect(read(BOOK).said).toContain('"Beasts & birds" is read, though "Spells" may hold cards too');
    expect(read(BOOK, { after: ' sheet "spells"' })).toMatchObject({ cards: [["Flood", 1, {}]], codes: [] });
    expect(read(BOOK, { after: " sheet Traps" }).said).toContain('It has "Notes", "Old", "Beasts & birds", "Sheet2"');
  });

  test("cells are read as they are shown", () => {
    const styled = (style, number) => ({ xml: ` s="${STYLE[style]}"><v>${number}</v>` });
    const rich = { xml: ' t="inlineStr"><is><r><t>Sea </t></r><r><t>Otter_x000D_</t></r><rPh><t>rakko</t></rPh></is>' };
    const cells = [rich, styled("signed", 1), styled("thousands", 1200), styled("percent", 0.5), true];
    const { cards, looks } = read(workbook({ A: [["name", "bonus", "price", "odds", "wild"], cells] }));
    expect(cards).toEqual([["Sea_Otter", 1, { name: "Sea Otter", bonus: 1, price: 1200, odds: "50%", wild: true }]]);
    expect(looks.printed).toEqual([["Sea_Otter", "bonus", "+1"]]);
    const odd = (cell) =>
      read(
        workbook({
          A: [
            ["name", "size"],
            ["Otter", cell],
          ],
        }),
      ).said;
    expect(odd(styled("date", 46024))).toContain('Row 2, column B (size) holds a date, "2-Jan"');
    expect(odd({ xml: "><f>1+1</f><v></v>" })).toContain("saved without its result");
  });

  test("one that is too large, packed or unpacked, or damaged, is refused", () => {
    const sheets = { A: [["name"], ["Otter"]] };
    expect(read(dataUrl(new Uint8Array(11 << 20))).said).toContain("the limit is 10 MB");
    expect(read(workbook(sheets, { extra: { "xl/a.xml": " ".repeat(33 << 20) } })).said).toContain(
      "32 MB when unpacked",
    );
    expect(read(dataUrl(workbookBytes(sheets).subarray(0, 400))).codes).toEqual(["not-workbook"]);
    expect(read(dataUrl(Buffer.from("name\nOtter"))).codes).toEqual(["not-workbook"]);
  });

  test("a workbook and a CSV file of the same cells give the same cards", () => {
    const words = fc.stringMatching(/^[A-Zé][a-z ,;"<>&?\n]{0,12}$/);
    const row = fc.tuple(words, fc.integer({ min: 1, max: 3 }), fc.option(fc.integer({ min: -9, max: 99 })), words);
    const property = fc.property(
      fc.array(row, { minLength: 1, maxLength: 6 }),
      fc.constantFrom(",", ";", "\t"),
      (rows, delimiter) => {
        const all = [["Title", "Qty", "Cost", "Effect"], ...rows];
        const { cards } = read(workbook({ Cards: all }));
        expect(cards.reduce((sum, [, copies]) => sum + copies, 0)).toBe(rows.reduce((sum, [, qty]) => sum + qty, 0));
        expect(read(Papa.unparse(all, { delimiter })).cards).toEqual(cards);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("a sheet by itself gives its cells, and the rules that hold its cards", () => {
    expect(readGrid("a.csv", "Draft\n\nTitle;Qty\nOtter;3")).toEqual({
      rows: [["Draft"], [], ["Title", "Qty"], ["Otter", "3"]],
      header: 2,
      taken: [
        { heading: "Title", as: "name" },
        { heading: "Qty", as: "copies" },
      ],
      separator: ";",
      sheets: [],
    });
    expect(cardsBlock("deck", "a.csv", "name,Qty,on play\nOtter,3,swim()")).toBe(
      'cards in deck from "a.csv":\n  column "Qty" is copies\n  column "on play" is ignored',
    );
    const { info } = compile(rulesForSheet("a.xlsx", BOOK), { files: { "a.xlsx": BOOK } }).engine;
    expect(info.startsIn.map((at) => info.locations[at].name)).toEqual(["beasts_birds_deck", "spells_deck"]);
  });
});

describeShared("cases/sheets", "a workbook that another program saved", (folder) => {
  test("gives its cards, with a formula's result, and without its title, its total and its notes", () => {
    const { cards } = read(dataUrl(readFileSync(`${folder}/workbook.xlsx`)));
    expect(cards).toMatchObject([
      ["Otter", 3, { cost: 2 }],
      ["Heron", 2, { cost: 3 }],
    ]);
  });
});
