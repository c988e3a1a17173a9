/** The table at the terminal, with a keyboard whose lines and delays are scripted. */
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Keyboard } from "../../src/node/cli/terminal/keyboard.js";
import { Screen } from "../../src/node/cli/terminal/screen.js";
import { Sitting } from "../../src/node/cli/terminal/sitting.js";
import { load } from "../../src/node/load.js";
import { gameOf } from "./support.js";

const WIPE = "\x1b[2J\x1b[3J\x1b[H";
const terminal = { shown: "", typed: [] };

beforeEach(() => {
  terminal.shown = "";
  const show = (text) => {
    terminal.shown += `${text}\n`;
  };
  vi.useFakeTimers({ toFake: ["Date"] });
  vi.spyOn(Keyboard.prototype, "ask").mockImplementation(async (prompt) => {
    const [line = null, after = 0] = terminal.typed.shift() ?? [];
    show(prompt);
    vi.advanceTimersByTime(after);
    return line;
  });
  vi.spyOn(console, "log").mockImplementation(show);
  vi.spyOn(process.stdout, "write").mockImplementation(show);
});

afterEach(() => {
  process.stdin.isTTY = undefined;
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe("two people at one terminal", () => {
  const ASKING = `players 2
card Otter in P1.hand
card Heron in P2.hand
each player:
  hand: private set
play:
  turns once each:
    choose ask: tell player "The answer is no"
`;
  /** Each line is typed after so many milliseconds. Gives what was on the screen between one wipe and the next. */
  async function screens(...typed) {
    terminal.typed = typed;
    process.stdin.isTTY = true;
    await new Sitting(gameOf(ASKING).start({ seed: 1 }), { bots: [null, null], seed: 1 }).run();
    return terminal.shown.split(WIPE);
  }

  it("see only their own hands, and the asker sees the answer first", async () => {
    const [greeting, first, second] = await screens(["", 2000], ["ask", 2000], ["", 2000], ["", 2000]);
    expect(greeting).not.toMatch(/Otter|Heron/);
    expect(first).toMatch(/Otter.*The answer is no.*Player 1: press Enter to hide your cards/s);
    expect(second).toMatch(/^\s*Player 2: press Enter when nobody else is looking.*Heron/s);
    expect([first.includes("Heron"), /Otter|The answer/.test(second)]).toEqual([false, false]);
  });

  it("are shown nothing by an Enter that was pressed twice", async () => {
    const [, , second] = await screens(["", 2000], ["ask", 2000], ["", 2000], ["", 100]);
    expect([second.match(/Player 2: press Enter/g).length, second.includes("Heron")]).toEqual([2, false]);
  });
});

describe("a Joker game", () => {
  const open = async (name) => (await load(`games/joker/${name}.jkr`)).start({ seed: 1 });

  it("is listed battle by battle where nobody has a move", async () => {
    await new Screen(await open("war")).ending(null);
    const battles = Number(/After (\d+) battles/.exec(terminal.shown)[1]);
    const rounds = terminal.shown.match(/^Round \d+: attacker .+, defender .+/gm);
    expect(rounds).toHaveLength(battles);
    expect(rounds.at(-1)).toMatch(/armies 52/);
  });

  it("shows no score while it has none, and names packs by their owners", async () => {
    const screen = new Screen(await open("blackjack"));
    screen.news(0);
    await screen.table(0);
    expect(terminal.shown).toMatch(/Player 2's hand holds 2 unseen cards.*Player 1 \(you\)/s);
    expect(terminal.shown).not.toMatch(/score|\w\[/);
  });
});

it("names the cards of another pack in words, and takes them so", async () => {
  const match = (await load("scarto")).start({ seed: 1 });
  const screen = new Screen(match);
  await screen.table(2);
  const hand = /hand: (.*)/s.exec(terminal.shown)[1];
  expect(hand).toMatch(/\d+ of swords/);
  expect(hand).not.toMatch(/\b\d+[SBCD]\b|\bT\d/);
  const three = hand.match(/\d+ of (swords|batons|cups)/g).slice(0, 3);
  match.play(2, `discard ${three.join(", ")}`);
  screen.news(2);
  expect(terminal.shown).toMatch(/Player 3: discard \d+ of \w+, \d+ of \w+, \d+ of \w+$/m);
});

it("gives a deal that goes card by card a line for each hand", async () => {
  new Screen((await load("president")).start({ seed: 1 })).news(0);
  expect(terminal.shown.match(/from the deck/g)).toHaveLength(4);
  expect(terminal.shown).toMatch(
    /(\w\w ){13}from the deck to Player 1's hand\n\s*13 cards from the deck to Player 2's hand/,
  );
});

it("says a card's name in a prompt, wherever its copies lie", async () => {
  const match = (await load("intrigue")).start({ seed: 1 });
  match.play(0, "tax");
  await new Screen(match).table(1);
  expect(terminal.shown).toContain("Do you doubt that Player 1 has the Treasurer?");
});

describe("a name that several cards have", () => {
  const TWINS = `players 2
card Bear in board
each player:
  board: open set
play:
  as P1: choose pet card from players.board.cards: card.holder.score += 1
`;
  async function scores(isTerminal, ...lines) {
    terminal.typed = lines.map((line) => [line]);
    process.stdin.isTTY = isTerminal;
    const match = gameOf(TWINS).start({ seed: 1 });
    await new Sitting(match, { bots: [null, { choose: () => "" }], seed: 1 }).run();
    return match.view(0).seats.map(({ score }) => score);
  }

  it("is asked about at a terminal", async () => {
    expect(await scores(true, "pet Bear", "2")).toEqual([0, 1]);
    expect(terminal.shown).toContain("Which one");
  });

  it("is the first for a script, which is told so", async () => {
    expect(await scores(false, "bear")).toEqual([1, 0]);
    expect(terminal.shown).toContain("Taken as pet Bear (Player 1's board). For another, type pet Bear~2.");
  });

  it("needs no question once a number or a mark has picked one", async () => {
    expect([await scores(true, "1"), await scores(true, "pet Bear~2")]).toEqual([
      [1, 0],
      [0, 1],
    ]);
    expect(terminal.shown).not.toContain("Which one");
  });
});
