/** Attributes that are not as printed, in views. */
import { spaced } from "../../core/text.js";
import type { CardView, Json } from "../../core/view.js";
import type { TypedValue } from "../events.js";
import type { Layout } from "../layout.js";
import { toJson } from "../observe/words.js";
import type { Narrator } from "./narrator.js";

/** It reads the position that the machine has now. */
export function withChanges(layout: Layout, narrator: Narrator, card: number, view: CardView): CardView {
  const changed = narrator.changes.flatMap((kept) => {
    const { attribute } = kept.role;
    const [value, by] = ((narrator.words(kept, [card]) ?? []) as TypedValue[]).map((part) =>
      toJson(layout, part.type, part.value),
    );
    const printed = view.attributes[attribute] ?? (typeof value === "boolean" ? false : null);
    // A keyword's number is 0 on a card that does not have it.
    const isLacking = value === 0 && printed === null && (by as Json[]).length === 0;
    if (value === undefined || value === printed || isLacking) return [];
    return [[attribute, { value, by: [...new Set(by as Json[])].filter((name) => name !== null) }]];
  });
  return changed.length > 0 ? { ...view, changed: Object.fromEntries(changed) } : view;
}

/**
 * A table draws a card's variables on it, so changes join those: "power 5 from Swell". A card that `isSpent` remembers
 * its target, which no longer matters to anyone.
 */
export function withChangesInWords(narrator: Narrator, card: CardView, isSpent: boolean): CardView {
  const { variables, changed, ...face } = card;
  const isShown = ([name]: [string, Json]): boolean =>
    !(isSpent && /^target(_player)?$/.test(name)) &&
    !narrator.offTable.some((one) => one.owner === "card" && one.name === name);
  const changes = Object.entries(changed ?? {}).map(([attribute, { value, by }]): [string, Json] => {
    const from = by.length > 0 ? `from ${by.map(spaced).join(", ")}` : "";
    if (value === true) return [attribute, from || true];
    return value === false ? [`no ${attribute}`, from || true] : [attribute, `${value} ${from}`.trim()];
  });
  const marks = [...changes, ...Object.entries(variables ?? {}).filter(isShown)];
  return { ...face, ...(marks.length > 0 && { variables: Object.fromEntries(marks) }), ...(changed && { changed }) };
}
