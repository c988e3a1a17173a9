/** Which cards start where. */
import { userError } from "../core/diagnostic.js";
import type { GameInfo } from "../core/engine.js";
import { didYouMean } from "../core/suggest.js";
import { listed, quoted, spaced } from "../core/text.js";
import type { LocationInfo } from "../core/view.js";
import { textOf, USUAL } from "../face/attributes.js";

export interface Deck {
  readonly location?: LocationInfo;
  readonly title: string;
  /** Indices in `GameInfo.cards`, one for each copy, from the bottom up. */
  readonly cards: number[];
}

export function ownedTitle(info: GameInfo, { name, seat, team, index }: LocationInfo): string {
  const owner = seat === undefined ? info.teams[team ?? -1]?.name : info.seatNames[seat];
  return `${owner === undefined ? "" : `${owner}'s `}${spaced(name)}${index === undefined ? "" : ` ${index}`}`;
}

/** Cards that start nowhere make a deck of their own. */
export function decksOf(info: GameInfo): Deck[] {
  const decks = new Map<LocationInfo | undefined, Deck>();
  const cards = info.cards.flatMap(({ copies }, at) => Array<number>(copies).fill(at));
  for (const [copy, card] of cards.entries()) {
    const location: LocationInfo | undefined = info.locations[info.startsIn?.[copy] ?? -1];
    const deck = decks.get(location) ?? {
      location,
      title: location ? ownedTitle(info, location) : "other cards",
      cards: [],
    };
    deck.cards.push(card);
    decks.set(location, deck);
  }
  return [...decks.values()];
}

/** The cards that start in the locations of this name; or else those whose deck, type or the like it is. */
export function decksNamed(info: GameInfo, name: string): Deck[] {
  const all = decksOf(info);
  const folded = (text = ""): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const fits = (text?: string): boolean =>
    text !== undefined && [folded(name), `${folded(name)}deck`].includes(folded(text));
  const located = all.filter(({ location }) => fits(location?.id) || fits(location?.name));
  if (located.length > 0) return located;
  const kinds = info.cards.map((card) =>
    ["deck", ...USUAL.subtitle].flatMap((attribute) => textOf(card, [attribute]) ?? []),
  );
  const some = all.map((deck) => ({ ...deck, cards: deck.cards.filter((card) => kinds[card].some(fits)) }));
  if (some.some(({ cards }) => cards.length > 0)) return some.filter(({ cards }) => cards.length > 0);
  const known = [...new Set([...all.flatMap(({ location }) => location?.name ?? []), ...kinds.flat()])];
  throw userError(
    "unknown-deck",
    `${info.title} has no deck called ${quoted(name)}.`,
    didYouMean(name, known) ?? `Choose from ${listed(known)}.`,
  );
}
