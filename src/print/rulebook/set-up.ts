/** What is in the box, and how it is laid out. */
import type { GameInfo } from "../../core/engine.js";
import type { TableLocation, TableView } from "../../core/table-view.js";
import { counted, listed, spaced } from "../../core/text.js";
import type { LocationInfo, VariableView } from "../../core/view.js";
import { ownedTitle } from "../decks.js";
import type { Press, PrintedCard } from "../press.js";
import type { Example } from "./example.js";
import { list, section, sentence, table, tag, valueInWords } from "./words.js";

const SEEN = {
  open: "face up",
  hidden: "face down",
  private: "seen only by the owner",
  outward: "seen by all but the owner",
};

/** One row for the locations of a name that all hold the same, and otherwise a row for each. */
function merged<Item extends { readonly location: LocationInfo; readonly holds: string }>(
  info: GameInfo,
  items: readonly Item[],
): [string, Item][] {
  return [...new Set(items.map(({ location }) => location.name))].flatMap((name): [string, Item][] => {
    const some = items.filter(({ location }) => location.name === name);
    const [{ location, holds }] = some;
    const isAll = some.length === info.locations.filter((one) => one.name === name).length;
    if (some.length === 1 || !isAll || some.some((item) => item.holds !== holds))
      return some.map((item) => [ownedTitle(info, item.location), item]);
    const owner = location.seat !== undefined ? "each player's " : location.team !== undefined ? "each team's " : "";
    return [
      [
        `${location.index === undefined ? "" : "each of the "}${location.index === undefined ? owner : ""}${spaced(name)}`,
        some[0],
      ],
    ];
  });
}

function capital(text: string): string {
  return sentence(text).slice(0, -1);
}

function contentsOf(cards: readonly PrintedCard[]): string {
  const counts = new Map<PrintedCard, number>();
  for (const card of cards) counts.set(card, (counts.get(card) ?? 0) + 1);
  if (counts.size > 6) return counts.size === cards.length ? "all different" : `${counts.size} kinds`;
  return listed([...counts].map(([{ title }, count]) => (count > 1 ? `${count} × ${title}` : title)));
}

/** The numbers that players must keep count of. */
function countersOf({ variables }: TableView): VariableView[] {
  return [
    ...new Map(variables.filter(({ value }) => typeof value === "number").map((one) => [one.name, one])).values(),
  ];
}

export function components(info: GameInfo, press: Press, { opening }: Example): string {
  const total = press.cards.reduce((sum, { copies }) => sum + copies, 0);
  const decks = press.decks.flatMap(({ location, cards }) =>
    location ? { location, count: cards.length, holds: `${cards.length} ${contentsOf(cards)}`, cards } : [],
  );
  const loose = press.decks
    .filter(({ location }) => !location)
    .map(({ cards }) => ["Set aside", String(cards.length), contentsOf(cards)]);
  const rows = merged(info, decks).map(([title, { count, cards }]) => [
    capital(title),
    String(count),
    contentsOf(cards),
  ]);
  const counters = countersOf(opening.view).map(({ name }) => spaced(name));
  const players = info.minPlayers === info.maxPlayers ? "" : ` for ${counted(info.players, "player")}`;
  return section(
    "Components",
    tag(
      "p",
      `${counted(total, "card")}${players}, and something to keep count of ${counters.join(", ")}${counters.length > 0 ? " and " : ""}the score.`,
    ),
    table(["Pack", "Cards", "Contents"], [...rows, ...loose]),
  );
}

export function setUp(info: GameInfo, { opening: { view, log } }: Example): string {
  const holds = ({ cards }: TableLocation): string => String(cards.length);
  const filled = view.locations
    .filter(({ cards }) => cards.length > 0)
    .map((location) => ({ location, holds: holds(location) }));
  const rows = merged(info, filled).map(([title, { location }]) => [
    capital(title),
    holds(location),
    SEEN[location.visibility],
  ]);
  const starts = countersOf(view).flatMap(({ name, value, seat, team }) => {
    const all = view.variables.filter((one) => one.name === name);
    if (all.every((one) => one.value === 0)) return [];
    const whose = (one: VariableView): string => view.seats[one.seat ?? -1]?.name ?? view.teams[one.team ?? -1]?.name;
    const each = seat !== undefined ? " for each player" : team !== undefined ? " for each team" : "";
    const values = all.every((one) => one.value === value)
      ? `${valueInWords(value)}${each}`
      : all.map((one) => `${valueInWords(one.value)} for ${whose(one)}`).join(", ");
    return sentence(`${spaced(name)}: ${values}`);
  });
  const teams = info.teams.map(({ name, seats }) =>
    sentence(`${name}: ${seats.map((seat) => info.seatNames[seat]).join(" and ")}`),
  );
  const verb = log.some(({ type }) => type === "shuffle") ? "Shuffle and deal" : "Lay the cards out";
  const first =
    view.waitingFor.length === 1 && info.players > 1
      ? [`In the example game, ${view.seats[view.waitingFor[0]].name} begins.`]
      : [];
  return section(
    "Set-up",
    tag(
      "p",
      `${verb}, so that with ${counted(info.players, "player")} the table is like this when the first decision is due:`,
    ),
    table(["Place", "Cards", "How they lie"], rows),
    list([...teams, ...starts, ...first]),
  );
}

export function options({ options: all }: GameInfo): string {
  const rows = all.map(({ name, value, choices = [] }) => {
    const others = typeof value === "boolean" ? [!value] : choices.filter((choice) => choice !== value);
    const isRange =
      others.length > 5 &&
      others.every((one, at) => typeof one === "number" && (at === 0 || one > Number(others[at - 1])));
    const rest = isRange ? `${choices[0]} to ${choices.at(-1)}` : listed(others.map(valueInWords));
    return [capital(spaced(name)), valueInWords(value), rest || (typeof value === "number" ? "another number" : "")];
  });
  return section("Options", table(["Option", "In this book", "Or else"], rows));
}
