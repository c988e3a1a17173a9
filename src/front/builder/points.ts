import { patternCode } from "./game-values.js";
import type { AttributeOf, CardPattern, Schema } from "./schema.js";
import { number } from "./text.js";

type Points = number | readonly number[];

/** Lines that match a card add up. A list is a choice of values, as an ace's 1 or 11. */
export interface PointMap<S extends Schema> {
  readonly by?: {
    readonly [Name in AttributeOf<S>]?: { readonly [Each in S["attributes"][Name] & (string | number)]?: Points };
  };
  readonly pairs?: readonly (readonly [card: CardPattern<S>, points: Points])[];
}

function pointsCode(points: Points): string {
  return [points].flat().map(number).join(" or ");
}

export function pointLines<S extends Schema>({ by = {}, pairs = [] }: PointMap<S>): string[] {
  const single = Object.entries<object | undefined>(by).flatMap(([attribute, values = {}]) =>
    Object.entries(values).map(
      ([value, worth]) => [{ [attribute]: /^-?\d+$/.test(value) ? Number(value) : value }, worth] as const,
    ),
  );
  const entries = [...single, ...pairs].map(([card, worth]) => `  ${patternCode(card, "")}: ${pointsCode(worth)}`);
  return entries.length > 0 ? entries : ["  otherwise: 0"];
}
