/** Names and values of the rules, as a person would read them. */
import { counted, spaced, withCapital } from "./text.js";
import type { CardFace, Json, LocationInfo } from "./view.js";

export function capitalised(name: string): string {
  return withCapital(spaced(name));
}

/** "A, B and C". */
export function joined(items: readonly string[], word: "and" | "or" = "and"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}` : items.join("");
}

export const RANK_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({ A: "ace", K: "king", Q: "queen", C: "cavalier", J: "jack" }),
);
const FRENCH_SUIT = /^(club|diamond|heart|spade)s?$/i;

/**
 * A card as a sentence names it. Everyone reads "QS", but in another pack such a code becomes "queen of swords" or
 * "red 7". A card that the rules call Guard5 is the Guard 5.
 */
export function cardWords({ name, attributes }: CardFace): string {
  const { suit, colour = attributes.color, rank = attributes.number ?? attributes.value } = attributes;
  const kind = suit ?? colour;
  const isCode = /^[A-Z\d]{2,4}$/.test(name) && attributes.name === undefined && rank !== undefined;
  if (!isCode || typeof kind !== "string" || !/^\p{L}\p{Ll}{2}/u.test(kind) || FRENCH_SUIT.test(kind))
    return spaced(name).replace(/(?<=\p{Ll}{3})(?=\d+$)/u, " ");
  return spaced(suit === undefined ? `${kind} ${rank}` : `${RANK_NAMES.get(String(rank)) ?? rank} of ${kind}`);
}

/** More cards than this are counted, not named. */
const NAMED_CARDS = 13;

/** "QS 2H", "Penny ×3, Town Crier". */
function withCopies(known: readonly string[]): string {
  const starts = [...known.keys()].filter((at) => known[at] !== known[at - 1]);
  const runs = starts.map((at, run) => {
    const copies = (starts[run + 1] ?? known.length) - at;
    return copies > 1 ? `${known[at]} ×${copies}` : known[at];
  });
  return known.every((name) => name.length <= 3 && !name.includes(" ")) ? known.join(" ") : runs.join(", ");
}

/** Null is a card that is not seen: "QS 2H and a card". `list` words the cards that are seen. */
export function cardsInWords(names: readonly (string | null)[], list = withCopies): string {
  const known = names.length > NAMED_CARDS ? [] : names.filter((name) => name !== null);
  const unknown = names.length - known.length;
  return joined([list(known), unknown === 1 ? "a card" : unknown > 1 ? counted(unknown, "card") : ""].filter(Boolean));
}

/** "+4", "-2", "0". */
export function withSign(amount: number): string {
  return amount > 0 ? `+${amount}` : String(amount);
}

export function valueInWords(value: Json): string {
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return spaced(String(value));
  if (Array.isArray(value)) return value.map(valueInWords).join(value.some(Array.isArray) ? "; " : ", ");
  return Object.entries(value)
    .map(([key, item]) => `${spaced(key)} ${valueInWords(item)}`)
    .join(", ");
}

/** One of the "columns" is a "column". */
export function locationName({ name, index }: Pick<LocationInfo, "name" | "index">): string {
  return spaced(index === undefined ? name : name.replace(/(?<![isu]|[hsx]e|ie)s$/, ""));
}

export function locationTitle(location: Pick<LocationInfo, "name" | "index"> & { readonly label?: string }): string {
  const { label, index } = location;
  return label ?? (index === undefined ? locationName(location) : `${locationName(location)} ${index}`);
}
