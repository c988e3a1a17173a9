/** Tells apart, for a person, cards of one name that moves call "Bear" and "Bear~2". */
import type { TableArgument, TableOffer, TableView } from "../../core/table-view.js";
import { spaced } from "../../core/text.js";
import { withoutTwinMarks } from "../../core/twins.js";

function inWords({ text, at = [] }: TableArgument, view: TableView): string {
  const location = view.locations.find(({ id }) => id === at[0]?.location);
  const owner = view.seats[location?.seat ?? -1] ?? view.teams[location?.team ?? -1];
  const place = location?.label ?? `${spaced(location?.name ?? "")} ${location?.index ?? ""}`.trim();
  const marks = Object.entries(location?.cards[at[0].position]?.variables ?? {}).map(([name, value]) =>
    value === true ? spaced(name) : `${spaced(name)} ${value ?? "none"}`,
  );
  return `${spaced(withoutTwinMarks(text))} (${[owner ? `${owner.name}'s ${place}` : place, ...marks].join(", ")})`;
}

/** `view` is the chooser's, and is asked for only if there are twins. */
export function withTwinsApart(offers: TableOffer[], view: () => TableView): TableOffer[] {
  const key = ({ label }: TableOffer, { text }: TableArgument, at: number): string =>
    `${label} ${at} ${withoutTwinMarks(text)}`;
  const twins = new Set(
    offers.flatMap((offer) =>
      offer.arguments.flatMap((one, at) =>
        one.kind === "card" && withoutTwinMarks(one.text) !== one.text ? key(offer, one, at) : [],
      ),
    ),
  );
  if (twins.size === 0) return offers;
  const table = view();
  return offers.map((offer) => ({
    ...offer,
    arguments: offer.arguments.map((one, at) =>
      one.kind === "card" && twins.has(key(offer, one, at)) ? { ...one, words: inWords(one, table) } : one,
    ),
  }));
}
