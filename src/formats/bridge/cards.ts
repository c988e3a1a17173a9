/** Seats, suits, cards and hands, as the small integers that every other part of bridge works with. */

/** 0 to 3: North, East, South, West. */
export type Seat = number;
/** 0 to 3: spades, hearts, diamonds, clubs. */
export type Suit = number;
/** A suit, or NO_TRUMP. */
export type Strain = number;
/** suit * 16 + rank, where the two is rank 0 and the ace rank 12. */
export type Card = number;
/** For each suit, a bit for each rank held. */
export type Hand = readonly number[];
/** A hand for each seat. */
export type Hands = readonly Hand[];

export const SEATS: readonly Seat[] = [0, 1, 2, 3];
export const SUITS: readonly Suit[] = [0, 1, 2, 3];
export const STRAINS: readonly Strain[] = [0, 1, 2, 3, 4];
export const NO_TRUMP = 4;
export const WHOLE_SUIT = 0x1fff;

export const SEAT_LETTERS = "NESW";
export const seatLetter = (seat: Seat | null): string | null => (seat === null ? null : SEAT_LETTERS[seat]);
export const SEAT_NAMES = ["North", "East", "South", "West"] as const;
export const STRAIN_LETTERS = ["S", "H", "D", "C", "NT"] as const;
export const STRAIN_SYMBOLS = ["♠", "♥", "♦", "♣", "NT"] as const;
export const STRAIN_NAMES = ["spades", "hearts", "diamonds", "clubs", "no trumps"] as const;
export const RANK_LETTERS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");

export const leftOf = (seat: Seat): Seat => (seat + 1) & 3;
export const partnerOf = (seat: Seat): Seat => seat ^ 2;
export const sameSide = (a: Seat, b: Seat): boolean => ((a ^ b) & 1) === 0;
export const isRed = (strain: Strain): boolean => strain === 1 || strain === 2;

export const makeCard = (suit: Suit, rank: number): Card => suit * 16 + rank;
export const suitOf = (card: Card): Suit => card >> 4;
export const rankOf = (card: Card): number => card & 15;
export const holds = (hand: Hand, card: Card): boolean => ((hand[suitOf(card)] >> rankOf(card)) & 1) === 1;

/** As moves and records write it: "QS". */
export const cardName = (card: Card): string => RANK_LETTERS[rankOf(card)] + STRAIN_LETTERS[suitOf(card)];
/** As PBN and LIN write it: "SQ". */
export const cardCode = (card: Card): string => STRAIN_LETTERS[suitOf(card)] + RANK_LETTERS[rankOf(card)];
export const rankLabel = (rank: number): string => (rank === 8 ? "10" : RANK_LETTERS[rank]);
export const cardLabel = (card: Card): string => STRAIN_SYMBOLS[suitOf(card)] + rankLabel(rankOf(card));
export const cardInWords = (card: Card): string => `the ${RANK_NAMES[rankOf(card)]} of ${STRAIN_NAMES[suitOf(card)]}`;

/** A letter or a name, in any case. */
export function parseSeat(text: string): Seat | null {
  const word = text.trim().toLowerCase();
  const seat = SEAT_NAMES.findIndex((name) => name.toLowerCase() === word || name[0].toLowerCase() === word);
  return seat < 0 ? null : seat;
}

/** Upper case, with suit symbols as letters and "10" as "T". */
export function plainCards(text: string): string {
  return text
    .toUpperCase()
    .replace(/[♠♥♦♣♤♡♢♧]\uFE0F?/g, (symbol) => "SHDCSHDC"["♠♥♦♣♤♡♢♧".indexOf(symbol[0])])
    .replaceAll("10", "T");
}

/** Suit and rank in either order. */
export function parseCard(text: string): Card | null {
  const plain = plainCards(text.trim());
  if (plain.length !== 2) return null;
  const suitFirst = "SHDC".includes(plain[0]);
  const suit = "SHDC".indexOf(plain[suitFirst ? 0 : 1]);
  const rank = RANK_LETTERS.indexOf(plain[suitFirst ? 1 : 0]);
  return suit < 0 || rank < 0 ? null : makeCard(suit, rank);
}

export function lengthOf(holding: number): number {
  let length = 0;
  for (let rest = holding; rest; rest &= rest - 1) length++;
  return length;
}

/** From high to low. */
export function ranksOf(holding: number): number[] {
  const ranks: number[] = [];
  for (let rank = 12; rank >= 0; rank--) if ((holding >> rank) & 1) ranks.push(rank);
  return ranks;
}

export function cardsOf(hand: Hand): Card[] {
  return SUITS.flatMap((suit) => ranksOf(hand[suit]).map((rank) => makeCard(suit, rank)));
}

export function handOf(cards: Iterable<Card>): Hand {
  const hand = [0, 0, 0, 0];
  for (const card of cards) hand[suitOf(card)] |= 1 << rankOf(card);
  return hand;
}

export const sizeOf = (hand: Hand): number => hand.reduce((size, holding) => size + lengthOf(holding), 0);

export function holdingText(holding: number): string {
  return ranksOf(holding).reduce((text, rank) => text + RANK_LETTERS[rank], "");
}

/** "AKQ.T98.765.5432". */
export const handText = (hand: Hand): string => hand.map(holdingText).join(".");

/** "A K 10 3", or a dash for a void. */
export const holdingLabel = (holding: number): string => ranksOf(holding).map(rankLabel).join(" ") || "—";

/** A code counts where no word follows from it: "!H", "4!s", "@SAK2" and "!hs", but not "Look!Here" or "ann@c.org". */
const SUIT_CODE = /[!@\\]([SHDCshdc])(?=(?:[AKQJTx\d]*|[akqjts])(?![\p{L}\d]|\.\p{Ll}))/gu;

/** Commentators' text, with their codes for the suits drawn as suits. */
export const withSuitSymbols = (text: string): string =>
  text.replace(SUIT_CODE, (_, letter: string) => STRAIN_SYMBOLS["SHDC".indexOf(letter.toUpperCase())]);
