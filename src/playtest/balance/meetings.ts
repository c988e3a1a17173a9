/** In a game with decks, each card is judged in some meeting of them. This makes one list of those verdicts. */
import type { Game } from "../../core/match-types.js";
import { spaced } from "../../core/text.js";
import { decksOf } from "../seat-settings.js";
import type { Pairing } from "./decks.js";
import { isMeasured } from "./experiments.js";
import type { Inquiry } from "./inquiry.js";
import type { CardVerdict } from "./types.js";
import { byWorth } from "./verdicts.js";

type Judged = Pick<Inquiry, "game" | "cards">;

const MOST_APPEALS = 4;

/** "Ember against Grove", if the game has decks to choose from. */
function meetingOf({ engine }: Game): string | undefined {
  const decks = decksOf(engine.info);
  const seated = decks?.names.filter((name) => decks.seated.includes(name)).map(spaced);
  return seated && (seated.length === 1 ? `${seated[0]} against itself` : seated.join(" against "));
}

/** The meetings that one of these cards is in, and was not judged in. */
export function meetingsFor(cards: readonly CardVerdict[], pairings: readonly Pairing[]): Pairing[] {
  // Of the two orders of a meeting, the later has had more training.
  const byMeeting = new Map(pairings.map((pairing) => [meetingOf(pairing.game), pairing]));
  const isNewTo = ({ game }: Pairing, card: CardVerdict): boolean =>
    meetingOf(game) !== card.meeting && game.engine.info.cards.some(({ name }) => name === card.name);
  return [...byMeeting.values()].filter((one) => cards.some((card) => isNewTo(one, card))).slice(0, MOST_APPEALS);
}

function verdictsOf(judged: Judged): CardVerdict[] {
  const meeting = meetingOf(judged.game);
  return judged.cards().map((card) => (meeting && card.way !== "unseen" ? { ...card, meeting } : card));
}

function reasonIn({ reason, meeting, way, verdict }: CardVerdict): string {
  return meeting && isMeasured({ way }) && verdict !== "staple" ? `${reason} That is with ${meeting}.` : reason;
}

/** A weak card is cleared by a meeting in which it is fine, and surely less than half as bad. */
function afterAppeal(card: CardVerdict, appeals: readonly CardVerdict[]): CardVerdict {
  const clears = ({ name, verdict, worth }: CardVerdict): boolean =>
    name === card.name && verdict === "fine" && worth.low > card.worth.value / 2;
  const better = card.verdict === "too weak" ? appeals.find(clears) : undefined;
  return better
    ? { ...better, reason: `${reasonIn(better)} It is weak with ${card.meeting}.` }
    : { ...card, reason: reasonIn(card) };
}

/** The first verdict on a card stands, unless a later one settles whether it is too strong. */
export function gatherVerdicts(inquiries: readonly Judged[], appeals: readonly Judged[]): CardVerdict[] {
  const known = new Map<string, CardVerdict>();
  for (const card of inquiries.flatMap(verdictsOf)) {
    const earlier = known.get(card.name);
    const settles =
      earlier?.verdict !== "too strong" &&
      (card.verdict === "too strong" || (earlier?.mayBeStrong && !earlier.suspected && card.verdict === "fine"));
    if (!earlier || (earlier.way === "unseen" && card.way !== "unseen") || settles) known.set(card.name, card);
  }
  const heard = appeals.flatMap(verdictsOf);
  return [...known.values()]
    .map((card) => afterAppeal(card, heard))
    .sort((a, b) => Number(a.way === "unseen") - Number(b.way === "unseen") || byWorth(a, b));
}
