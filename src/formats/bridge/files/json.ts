/** The JSON that `bridge convert --to json` prints. */
import { contractName } from "../auction.js";
import { type Board, scoreOf } from "../board.js";
import { cardName, handText, SEAT_LETTERS, seatLetter } from "../cards.js";

export interface BoardJson {
  readonly board: string | null;
  readonly dealer: string | null;
  readonly vulnerable: string | null;
  readonly hands: Readonly<Record<string, string | null>> | null;
  readonly auction: readonly string[] | null;
  readonly contract: string | null;
  readonly declarer: string | null;
  readonly play: readonly string[] | null;
  readonly tricks: number | null;
  readonly score: number | null;
}

export function boardJson(board: Board): BoardJson {
  const { contract, auction, play } = board;
  const hands = board.hands.map((hand, seat) => [SEAT_LETTERS[seat], hand && handText(hand)]);
  return {
    board: board.number,
    dealer: seatLetter(board.dealer),
    vulnerable: board.vulnerable,
    hands: board.hands.some(Boolean) ? Object.fromEntries(hands) : null,
    auction: auction.length ? auction.map(({ call }) => call) : null,
    contract: contract && contract !== "pass" ? contractName(contract) : contract,
    declarer: seatLetter(board.declarer),
    play: play.length ? play.map(({ card }) => cardName(card)) : null,
    tricks: board.tricks,
    score: scoreOf(board),
  };
}

/** A JSON array with an item a line, made piece by piece. */
export function* jsonArray<T>(items: Iterable<T>, jsonOf: (item: T) => unknown): Generator<string> {
  let before = "[";
  for (const item of items) {
    yield `${before}\n${JSON.stringify(jsonOf(item))}`;
    before = ",";
  }
  yield before === "[" ? "[]\n" : "\n]\n";
}
