/** Shuffling and dealing. */
import { userError } from "../../core/diagnostic.js";
import { Random } from "../../core/random.js";
import { grouped } from "../../core/text.js";
import { type Board, emptyBoard } from "./board.js";
import { type Hands, makeCard, rankOf, suitOf } from "./cards.js";
import type { Vulnerability } from "./score.js";

const PACK = Array.from({ length: 52 }, (_, index) => makeCard(index & 3, 12 - (index >> 2)));
const VULNERABILITIES: readonly Vulnerability[] = ["none", "ns", "ew", "both"];
const MOST_TRIES = 2_000_000;

/** With fewer than 13 cards a hand, the cards are a random part of the pack. */
export function dealHands(random: Random, size = 13): Hands {
  const pack = PACK.slice();
  const hands = [0, 1, 2, 3].map(() => [0, 0, 0, 0]);
  for (let dealt = 0; dealt < size * 4; dealt++) {
    const at = dealt + random.below(52 - dealt);
    hands[dealt & 3][suitOf(pack[at])] |= 1 << rankOf(pack[at]);
    pack[at] = pack[dealt];
  }
  return hands;
}

/** Board `number`, from 1, with the dealer and vulnerability that the laws give it. It needs no earlier board. */
export function dealBoard(seed: number, number: number, accepts: (hands: Hands) => boolean = () => true): Board {
  const random = new Random(seed, number);
  const index = number - 1;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const hands = dealHands(random);
    if (!accepts(hands)) continue;
    const vulnerable = VULNERABILITIES[(index + (index >> 2)) & 3];
    return { ...emptyBoard(), number: String(number), dealer: index & 3, vulnerable, hands };
  }
  const message = `None of ${grouped(MOST_TRIES)} deals fits the constraints.`;
  throw userError("no-such-deal", message, "They may be impossible together, or very rare. Loosen one.");
}
