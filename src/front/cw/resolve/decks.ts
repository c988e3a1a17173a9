/** Decks: lists of cards, of which each seat brings the one that its option names. */
import type { Decks } from "../../../core/engine.js";
import { asTyped, quoted } from "../../../core/text.js";
import type * as Ast from "../ast.js";
import { textAt } from "../ast.js";
import { fault } from "../messages.js";
import type { Declarations } from "./declarations.js";
import type { Draft } from "./pack.js";

const optionOf = (seat: number): string => `deck${seat + 1}`;

type DeckBlock = Ast.DeclarationOf<"cards"> & { readonly name: Ast.Name };

export function deckBlocks(game: Declarations): DeckBlock[] {
  return game.declared("cards").filter((block): block is DeckBlock => block.form === "deck" && !!block.name);
}

function takesDecks(game: Declarations): boolean {
  return game.declared("state").some(({ items }) => items.some((item) => item.kind === "location" && item.ofDeck));
}

/** `deck1`, `deck2` and so on, unless the rules declare them. By default the seats take the decks in the order written. */
export function deckOptions(game: Declarations): Ast.DeclarationOf<"option">[] {
  const names = takesDecks(game) ? deckBlocks(game).map(({ name }) => name) : [];
  const own = game.declared("option").map(({ name }) => name.text);
  return game.seats.flatMap((_, seat) => {
    if (names.length === 0 || own.includes(optionOf(seat))) return [];
    const usual = names[seat % names.length];
    const span = { ...usual.span, length: 0 };
    const choices = [usual, ...names.filter((name) => name !== usual)].map(({ text, span }) => textAt(span, text));
    return { kind: "option", name: { text: optionOf(seat), span }, choices, span };
  });
}

/** Whether it picks the deck of a seat that is empty at this table. */
export function isDeckOfEmptySeat(game: Declarations, option: string): boolean {
  const seats = Array.from({ length: game.playerCounts.at(-1) ?? 0 }, (_, seat) => optionOf(seat));
  return takesDecks(game) && seats.includes(option);
}

export function deckOfSeat(game: Declarations, lists: ReadonlyMap<string, readonly Draft[]>, seat: number): string {
  const given = String(game.options.find(({ name }) => name === optionOf(seat))?.value);
  const found = lists.has(given) ? given : [...lists.keys()].find((name) => asTyped(name) === asTyped(given));
  if (found === undefined)
    throw fault(game.constants.get(optionOf(seat))?.span, "unknown-deck", quoted(given)).suggest(given, lists.keys());
  return found;
}

export function describeDecks(game: Declarations, lists: ReadonlyMap<string, readonly Draft[]>): Decks | undefined {
  if (!takesDecks(game)) return undefined;
  const counts = (drafts: readonly Draft[]): Record<string, number> => {
    const all = new Map<string, number>();
    for (const { name, copies } of drafts) if (copies > 0) all.set(name, (all.get(name) ?? 0) + copies);
    return Object.fromEntries(all);
  };
  return {
    lists: [...lists].map(([name, drafts]) => ({ name, cards: counts(drafts) })),
    options: game.seats.map((_, seat) => optionOf(seat)),
  };
}
