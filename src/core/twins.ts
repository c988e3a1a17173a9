/** Moves that differ only in which of some cards of one name they take: `zap Bear` and `zap Bear~2`. */
import type { TableOffer } from "./table-view.js";
import { spaced } from "./text.js";

export const withoutTwinMarks = (name: string): string => name.replace(/~\d+(?= |$)/g, "");

/** The moves that `typed` could as well mean, where it was read as the move `name`; none if it is plain which it means. */
export function twinsMeant(offers: readonly TableOffer[], typed: string, name: string): TableOffer[] {
  const twins = offers.filter((offer) => !offer.open && withoutTwinMarks(offer.name) === withoutTwinMarks(name));
  return !/~\d/.test(typed) && twins.length > 1 ? twins : [];
}

/** "zap Bear (Player 2's board, damage 2)". */
export function twinInWords({ label, arguments: given }: TableOffer): string {
  return [label, ...given.map(({ text, words }) => words ?? spaced(text))].join(" ");
}
