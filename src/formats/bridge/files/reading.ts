/** What the readers share: how a fault is placed, and how a board is checked against the laws and completed. */
import type { Diagnostic } from "../../../core/diagnostic.js";
import { grouped, quoted } from "../../../core/text.js";
import { Auction, contractName, parseCall } from "../auction.js";
import { type Board, type CallStep, type CardStep, emptyBoard, statedScore } from "../board.js";
import {
  cardInWords,
  type Hand,
  leftOf,
  makeCard,
  parseCard,
  plainCards,
  RANK_LETTERS,
  ranksOf,
  SEAT_NAMES,
  SEATS,
  type Seat,
  SUITS,
  type Suit,
  sizeOf,
  WHOLE_SUIT,
} from "../cards.js";
import { Play } from "../play.js";
import { northSouthScore } from "../score.js";

/** No board, with all its comments and tables, takes more characters than this. It keeps a reader's memory flat. */
export const BOARD_LIMIT = 2_000_000;

export interface Place {
  readonly line: number;
  readonly column: number;
  readonly length: number;
  readonly sourceLine?: string;
}

/** A board of a file, or the reason that it was refused. */
export type Reading =
  | { readonly board: Board; readonly line: number; readonly warnings: readonly Diagnostic[] }
  | { readonly board: null; readonly fault: Diagnostic };

export class BadBoard extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly hint: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

/** A board as it is being read, with where its parts were found. */
export interface Draft {
  readonly board: Board;
  readonly start: Place;
  deal?: Place;
  readonly calls: Place[];
  readonly cards: Place[];
  /** What deserves a warning. */
  readonly doubts: BadBoard[];
  /** Whether the auction, or the play, had a word that is not understood. */
  auctionUnread?: boolean;
  playUnread?: boolean;
}

export function newDraft(start: Place, doubts: BadBoard[] = []): Draft {
  return { board: emptyBoard(), start, calls: [], cards: [], doubts };
}

/** PBN's marks for what went wrong at the table. */
const IRREGULARITIES: Readonly<Record<string, string>> = {
  "^I": "an insufficient bid",
  "^S": "a call out of turn",
  "^R": "a revoke",
  "^L": "a lead out of turn",
};

function unread(word: string, kind: "call" | "card", outcome: string, place: Place): BadBoard {
  const irregularity = IRREGULARITIES[word.slice(0, 2).toUpperCase()];
  const what = irregularity ? `marks ${irregularity}` : `is not a ${kind}`;
  const hint = irregularity ? "Only lawful calls and cards can be replayed." : EXPECTED[kind];
  return new BadBoard(`bad-${kind}`, `${quoted(word)} ${what}, so ${outcome}.`, hint, place);
}

/** Adds a call. One that is not understood costs the board its auction, and not its deal. */
export function readCall(draft: Draft, word: string, place: Place): CallStep | undefined {
  if (draft.auctionUnread) return undefined;
  const call = parseCall(word);
  if (call === null) {
    draft.doubts.push(unread(word, "call", "the auction is left out", place));
    draft.auctionUnread = true;
    draft.board.auction = [];
    return undefined;
  }
  draft.board.auction.push({ call });
  draft.calls.push(place);
  return draft.board.auction.at(-1);
}

/** A card for the caller to add. One that is not understood ends the record of the play. */
export function readCard(draft: Draft, word: string, place: Place): CardStep | undefined {
  if (draft.playUnread) return undefined;
  const card = parseCard(word);
  if (card !== null) return { card };
  draft.doubts.push(unread(word, "card", "the rest of the play is left out", place));
  draft.playUnread = true;
  return undefined;
}

export function tooLong(place: Place): BadBoard {
  const message = `The board goes on for more than ${grouped(BOARD_LIMIT)} characters.`;
  return new BadBoard("board-too-long", message, "Look for a comment or a value that is never closed.", place);
}

export function diagnose(file: string, fault: BadBoard, place: Place, prefix = ""): Diagnostic {
  const { line, column, length, sourceLine } = fault.place ?? place;
  const { code, message, hint } = fault;
  return { severity: "error", code, message: prefix + message, hint, span: { file, line, column, length }, sourceLine };
}

/** Runs `fill`, which may throw a fault, and then checks and completes the board. `ordinal` counts from 1. */
export function finish(file: string, draft: Draft, ordinal: number, fill: () => void): Reading {
  const { board, start } = draft;
  const describe = (fault: BadBoard): Diagnostic =>
    diagnose(file, fault, start, board.number ? `Board ${board.number}: ` : `Board ${ordinal} of the file: `);
  try {
    fill();
    settleHands(draft);
    const doubts = [...draft.doubts, ...settleAuction(draft), ...settlePlay(draft), ...settleScore(board)];
    const warnings = doubts.map((doubt): Diagnostic => ({ ...describe(doubt), severity: "warning" }));
    return { board, line: start.line, warnings };
  } catch (error) {
    if (!(error instanceof BadBoard)) throw error;
    return { board: null, fault: describe(error) };
  }
}

/** The ranks of one suit, in any order. */
export function parseHolding(text: string, seat: Seat, suit: Suit): number {
  let holding = 0;
  for (const letter of plainCards(text).replace(/[\s,—–-]/g, "")) {
    const rank = RANK_LETTERS.indexOf(letter);
    if (rank < 0) {
      const message = `${SEAT_NAMES[seat]}'s hand has ${quoted(letter)}, which is not a rank.`;
      throw new BadBoard("bad-rank", message, "Ranks are A, K, Q, J, T (or 10) and 9 to 2.");
    }
    if ((holding >> rank) & 1) {
      const message = `${SEAT_NAMES[seat]} holds ${cardInWords(makeCard(suit, rank))} twice.`;
      throw new BadBoard("card-twice", message, "Each card is dealt once.");
    }
    holding |= 1 << rank;
  }
  return holding;
}

function settleHands({ board, deal }: Draft): void {
  const known = SEATS.flatMap((seat) => {
    const hand = board.hands[seat];
    return hand ? [{ name: SEAT_NAMES[seat], hand }] : [];
  });
  known.forEach((first, index) => {
    for (const second of known.slice(index + 1)) {
      const suit = SUITS.find((each) => first.hand[each] & second.hand[each]);
      if (suit === undefined) continue;
      const card = cardInWords(makeCard(suit, ranksOf(first.hand[suit] & second.hand[suit])[0]));
      const message = `${first.name} and ${second.name} both hold ${card}.`;
      throw new BadBoard("card-twice", message, "Each card is dealt once.", deal);
    }
  });
  const wrong = known.filter(({ hand }) => sizeOf(hand) !== 13);
  if (wrong.length) {
    const sizes = wrong.map(({ name, hand }) => `${name} has ${sizeOf(hand)} cards`);
    throw new BadBoard("hand-size", `${sizes.join(" and ")}.`, "Each hand has 13 cards.", deal);
  }
  if (known.length !== 3) return;
  const fourth: Hand = SUITS.map((suit) => known.reduce((rest, { hand }) => rest & ~hand[suit], WHOLE_SUIT));
  board.hands = board.hands.map((hand) => hand ?? fourth);
}

function settleAuction({ board, calls }: Draft): BadBoard[] {
  const doubts: BadBoard[] = [];
  if (board.auction.length) {
    if (board.dealer === null) {
      throw new BadBoard("no-dealer", "There is an auction but no dealer.", "Say who dealt.", calls[0]);
    }
    const auction = new Auction(board.dealer);
    board.auction.forEach(({ call }, index) => {
      const why = auction.whyNot(call);
      const hint = "Check the calls and who dealt.";
      if (why) throw new BadBoard("illegal-call", `${SEAT_NAMES[auction.turn]} ${why}.`, hint, calls[index]);
      auction.add(call);
    });
    if (auction.over) {
      const stated = board.contract && contractText(board, board.declarer ?? auction.declarer);
      board.contract = auction.contract ?? "pass";
      board.declarer = auction.declarer;
      const reached = contractText(board, board.declarer);
      if (stated && stated !== reached) {
        const message = `The contract is given as ${stated}, but the auction ends in ${reached}.`;
        doubts.push(new BadBoard("contract-differs", message, "The auction is taken as right."));
      }
    }
  }
  if (board.contract === "pass") Object.assign(board, { declarer: null, tricks: null });
  return doubts;
}

function contractText({ contract }: Board, declarer: Seat | null): string {
  if (!contract || contract === "pass") return "a pass-out";
  return contractName(contract) + (declarer === null ? "" : ` by ${SEAT_NAMES[declarer]}`);
}

function settlePlay({ board, cards, auctionUnread }: Draft): BadBoard[] {
  const { contract, declarer } = board;
  if (!board.play.length) return [];
  if (!contract || contract === "pass" || declarer === null) {
    if (!auctionUnread) throw playWithoutContract(cards[0]);
    board.play = [];
    const hint = "Mend the auction, or give the contract and declarer.";
    return [new BadBoard("play-without-contract", "Without the auction, the play is left out too.", hint, cards[0])];
  }
  const play = new Play(board.hands, contract.strain, leftOf(declarer));
  board.play.forEach(({ card }, index) => {
    const why = play.whyNot(card);
    const hint = "Check the play against the hands and the contract.";
    if (why) throw new BadBoard("illegal-card", `${SEAT_NAMES[play.turn]} ${why}.`, hint, cards[index]);
    play.add(card);
  });
  const won = play.won[declarer & 1];
  if (play.over) board.tricks ??= won;
  if (board.tricks === null || (board.tricks >= won && board.tricks <= won + 13 - play.finished.length)) return [];
  const message = `The result is ${board.tricks} tricks, but declarer wins ${won} of the ${play.finished.length} played.`;
  return [new BadBoard("result-differs", message, "The result is kept, since a director may have ruled on it.")];
}

/** A score with no result gives the tricks, since no two results of a contract score the same. */
function settleScore(board: Board): BadBoard[] {
  const { contract, declarer, vulnerable } = board;
  const score = statedScore(board);
  if (score === null || board.tricks !== null || !contract || contract === "pass" || declarer === null) return [];
  const conditions = vulnerable ? [vulnerable] : (["none", "both"] as const);
  const fitting = Array.from({ length: 14 }, (_, tricks) => tricks).filter((tricks) =>
    conditions.some((each) => northSouthScore(contract, declarer, tricks, each) === score),
  );
  if (fitting.length === 1) board.tricks = fitting[0];
  if (fitting.length > 0) return [];
  const message = `No result of ${contractText(board, declarer)} scores ${score} for North-South.`;
  return [new BadBoard("score-differs", message, "The score is kept, since a director may have ruled on it.")];
}

function playWithoutContract(place?: Place): BadBoard {
  const message = "Cards are played, but there is no contract or no declarer.";
  return new BadBoard(
    "play-without-contract",
    message,
    "Finish the auction, or give the contract and declarer.",
    place,
  );
}

export function parseTricks(text: string, place?: Place): number {
  if (/^\d{1,2}$/.test(text.trim()) && Number(text) <= 13) return Number(text);
  const hint = "Give declarer's total, from 0 to 13.";
  throw new BadBoard("bad-result", `${quoted(text)} is not a number of tricks.`, hint, place);
}

/** The value, or a fault that says what was expected. */
export function expect<T>(value: T | null, text: string, kind: keyof typeof EXPECTED, place?: Place): T {
  if (value !== null) return value;
  throw new BadBoard(`bad-${kind}`, `${quoted(text)} is not a ${kind}.`, EXPECTED[kind], place);
}

const EXPECTED = {
  seat: "Write N, E, S or W.",
  vulnerability: "Write None, NS, EW or All.",
  contract: "Write it as 3NT, 4SX, 4HXX or Pass.",
  call: "Write it as 1NT, Pass, X or XX.",
  card: "Write the suit and the rank, as in SQ or HT.",
};
