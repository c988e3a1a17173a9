/** A game that can be played at once with whatever cards a spreadsheet holds. */
import type { Diagnostic } from "../../core/diagnostic.js";
import type { GameInfo } from "../../core/engine.js";
import { counted, spaced } from "../../core/text.js";
import { cardsBlock, rulesForSheet } from "../../front/sheet/index.js";
import { cwFrontEnd } from "../../load/cw.js";
import { errorsIn, readerOf, runFrontEnd } from "../../load/front-end.js";
import { fileName } from "../../project/paths.js";
import type { Project } from "../../project/project.js";

const ENTRY = "rules.cw";
/** The attributes most likely to be worth points, the likeliest first. */
const WORTH = ["points", "vp", "victory_points", "fame", "value", "power", "strength", "attack", "number", "cost"];

function check(rules: string, key: string, content: string) {
  return runFrontEnd(cwFrontEnd, ENTRY, readerOf({ [ENTRY]: rules, [key]: content }), {});
}

/** The attributes that are numbers wherever a card has them, the likeliest to be points first. */
function numbersOf(cards: GameInfo["cards"]): string[] {
  const values = cards.flatMap(({ attributes }) => Object.entries(attributes));
  const others = new Set(values.flatMap(([name, value]) => (typeof value === "number" ? [] : name)));
  const numbers = [...new Set(values.map(([name]) => name))].filter((name) => !others.has(name) && name !== "id");
  const rank = (name: string) => (WORTH.includes(name) ? WORTH.indexOf(name) : WORTH.length);
  return numbers.sort((a, b) => rank(a) - rank(b));
}

function rulesFor(key: string, content: string, cards: GameInfo["cards"], worth: string | undefined): string {
  // A sheet may well have a column called Deck, or a card called Hand.
  const words = cards.flatMap(({ name, attributes }) => [name, ...Object.entries(attributes).flat()]);
  const taken = new Set(words.map((word) => String(word).toLowerCase()));
  const free = (name: string): string => (taken.has(name) ? free(`the_${name}`) : name);
  const [deck, hand, played, size, rounds] = ["deck", "hand", "played", "hand_size", "rounds"].map(free);
  const aim = worth ? `Add up the ${spaced(worth)} of the cards that you have played` : "Each card played is a point";
  return `# On your turn, play a card from your hand and draw another.
# ${aim}: the most wins.
game "New Game"
players 2..6

option ${size} = 5
option ${rounds} = 5

# A row of the spreadsheet is a card, and a column is something that the rules can read.
${cardsBlock(deck, key, content)}

table:
  ${deck}: hidden pile

each player:
  ${hand}: private set
  ${played}: open set

play:
  shuffle ${deck}
  repeat ${size} times:
    each player: draw_one()
  repeat ${rounds} times:
    turns once each:
      if ${hand} is not empty: take_turn()
  each player: player.score = ${worth ? `sum ${worth} of ${played}` : `${played}.size`}

# This is the place to say what playing a card does.
rule take_turn():
  choose play card from ${hand}: move card to ${played}
  draw_one()

rule draw_one():
  if ${deck} is not empty: deal 1 from ${deck} to ${hand}
`;
}

export interface SheetGame {
  readonly project: Project;
  /** What is wrong with the sheet's cells. */
  readonly errors: readonly Diagnostic[];
  readonly warnings: readonly Diagnostic[];
  readonly cards: GameInfo["cards"];
  /** What was found, in words, so that a misread count is seen at once. */
  readonly summary: string;
}

/** `key` is the sheet's path from the rules. It throws for a file that is no table. */
export function sheetGame(key: string, content: string): SheetGame {
  const cards = check(rulesForSheet(key, content), key, content).build?.().info.cards ?? [];
  const attempt = (worth?: string) => {
    const rules = rulesFor(key, content, cards, worth);
    const { diagnostics } = check(rules, key, content);
    return { rules, diagnostics, errors: errorsIn(diagnostics) };
  };
  // A heading such as "Size" or "Score" means something else in rules, and then cards are simply counted.
  const scored = attempt(numbersOf(cards)[0]);
  const { rules, diagnostics, errors } = scored.errors.length > 0 ? attempt() : scored;
  const entry = fileName(key).replace(/\.\w+$/, ".cw");
  const project = { name: entry, entry, files: { [entry]: rules, [key]: content }, pictures: {}, settings: {} };
  const warnings = diagnostics.filter((diagnostic) => !errors.includes(diagnostic));
  const count = cards.reduce((sum, { copies }) => sum + copies, 0);
  const holds = errors.length > 0 ? counted(errors.length, "error") : counted(count, "card");
  return { project, errors, warnings, cards, summary: `${fileName(key)} has ${holds}.` };
}
