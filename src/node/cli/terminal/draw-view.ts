/** A seat's view as lines of text. It knows no game, and is given nothing that the seat may not see. */

import { printable } from "../../../core/diagnostic.js";
import { dealResult, type ScoreSheet, totalOf } from "../../../core/score-sheet.js";
import { isOnBoard, type TableLocation, type TableView } from "../../../core/table-view.js";
import { capitalised, cardWords, locationTitle, valueInWords, withSign } from "../../../core/table-words.js";
import { spaced } from "../../../core/text.js";
import type { CardView, Json, VariableView, View } from "../../../core/view.js";
import { USUAL } from "../../../face/attributes.js";
import { plainTextOf } from "../../../face/describe.js";
import { counted } from "../words.js";
import { colours, flow, paintCard, screenWidth } from "./paint.js";

/** Of a longer pile, only the top is shown unless the whole is asked for. */
const SHORT_PILE = 20;

function words(name: string): string {
  return printable(spaced(name));
}

function valueText(value: Json): string {
  return printable(valueInWords(value));
}

function variableText({ name, value }: Pick<VariableView, "name" | "value">): string {
  return value === true ? words(name) : `${words(name)} ${valueText(value)}`;
}

function cardText(card: CardView): string {
  const notes = Object.entries(card.variables ?? {}).map(([name, value]) => variableText({ name, value }));
  return paintCard(card) + (notes.length > 0 ? colours.dim(`(${notes.join(", ")})`) : "");
}

/** Neighbours that look alike are shown once, with their number. */
function cardTexts(location: TableLocation): string[] {
  const runs: { text: string | null; count: number }[] = [];
  for (const at of arranged(location)) {
    const [card, known] = [location.cards[at], location.known?.[at]];
    const notes = known?.notes ? colours.dim(`[${printable(known.notes.join("; "))}]`) : "";
    const text = card ? cardText(card) + notes : known?.face ? `[${paintCard(known.face)}]` : notes || null;
    const last = runs.at(-1);
    if (last && last.text === text && !notes) last.count++;
    else runs.push({ text, count: 1 });
  }
  return runs.map(({ text, count }) =>
    text === null ? colours.dim(`[${counted(count, "card")}]`) : count > 1 ? `${text}×${count}` : text,
  );
}

function locationName(location: TableLocation): string {
  return printable(locationTitle(location));
}

/** A set has no order, so its cards are grouped by suit where they have one, as people hold them. */
function arranged({ kind, cards }: TableLocation): number[] {
  const suit = (at: number): string => (cards[at] ? String(cards[at].attributes.suit ?? "") : "\uFFFF");
  const positions = [...cards.keys()];
  return kind === "set" ? positions.sort((a, b) => Number(suit(a) > suit(b)) - Number(suit(a) < suit(b))) : positions;
}

function drawLocation(location: TableLocation, whole: boolean): string[] {
  const texts = cardTexts(location);
  const cut = !whole && location.kind === "pile" && texts.length > SHORT_PILE;
  const shown = cut ? [colours.dim(`(${location.cards.length} in all) …`), ...texts.slice(-8)] : texts;
  const gap = location.cards.some((card) => card && cardWords(card).includes(" ")) ? ", " : " ";
  return flow(`  ${locationName(location)}: `, shown.length > 0 ? shown : [colours.dim("empty")], gap);
}

/** One owner's part of the table. What needs few words shares the heading's line. */
function drawOwner(
  heading: string,
  facts: string[],
  owned: Pick<TableView, "locations" | "variables">,
  whole: boolean,
): string[] {
  const unseen = (location: TableLocation): boolean =>
    location.cards.length > 0 && !location.cards.some(Boolean) && !location.known;
  const brief = [
    ...facts,
    ...owned.variables.filter(({ value }) => value !== false && value !== null).map(variableText),
    ...owned.locations.filter(unseen).map((location) => `${locationName(location)} ${cardTexts(location)[0]}`),
  ];
  const lines = owned.locations
    .filter((location) => !isOnBoard(location))
    .filter((location) => !unseen(location) && (whole || location.cards.length > 0 || location.index !== undefined))
    .flatMap((location) => drawLocation(location, whole));
  return brief.length + lines.length > 0
    ? [...flow(`${colours.bold(printable(heading))}  `, brief, " · "), ...lines]
    : [];
}

/** The viewer's own seat comes last, next to the prompt. */
export function drawView(view: TableView, board: readonly string[], whole = false): string[] {
  const ownedBy = (seat?: number, team?: number): Pick<TableView, "locations" | "variables"> => ({
    locations: view.locations.filter((each) => each.seat === seat && (seat !== undefined || each.team === team)),
    variables: view.variables.filter((each) => each.seat === seat && (seat !== undefined || each.team === team)),
  });
  const drawSeat = (seat: number): string[] => {
    const { name, team, score, out } = view.seats[seat];
    const facts = [
      ...(team === null ? [] : [printable(view.teams[team].name)]),
      ...(view.seats.some((one) => one.score !== 0) ? [`score ${score}`] : []),
      ...(out ? ["out"] : []),
    ];
    return drawOwner(seat === view.seat ? `${name} (you)` : name, facts, ownedBy(seat), whole);
  };
  const first = view.seat === null ? 0 : view.seat + 1;
  const others = view.seats.map((_, at) => (first + at) % view.seats.length).filter((seat) => seat !== view.seat);
  const title = printable(view.stage ? `${view.game}: ${words(view.stage)}` : view.game);
  return [
    colours.dim(`── ${title} `.padEnd(Math.min(screenWidth() - 1, 72), "─")),
    ...others.flatMap(drawSeat),
    ...view.teams.flatMap((team, at) => drawOwner(team.name, [], ownedBy(undefined, at), whole)),
    ...drawOwner("Table", [], ownedBy(), whole),
    ...board,
    ...(view.seat === null ? [] : drawSeat(view.seat)),
    ...(view.prompt ? [colours.bold(printable(capitalised(view.prompt)))] : []),
  ];
}

export function cardsIn(view: View): CardView[] {
  const seen = view.locations.flatMap((location) => location.cards).filter((card) => card !== null);
  return [...new Map(seen.map((card) => [card.name, card])).values()];
}

/** All that is printed on a card. */
export function describeCard(card: CardView): string[] {
  const { text, image: _, name: __, ...others } = card.attributes;
  const facts = Object.entries(others)
    .filter(([name]) => !USUAL.hidden.includes(name.toLowerCase()))
    .map(([name, value]) => `${words(name)} ${valueText(value)}`);
  const sentence = [facts.join(", "), text === undefined ? "" : printable(plainTextOf(card))]
    .filter(Boolean)
    .join(". ");
  return flow(`  ${paintCard(card)}  `, sentence.split(/\s+/));
}

/** The last deal of the sheet: who won it, by how much, and why. */
export function drawDeal(view: TableView, sheet: ScoreSheet): string[] {
  const deal = sheet.deals[sheet.deals.length - 1];
  const sides = sheet.sides.map(({ name, seats }, at) => {
    const parts = deal.parts[at].flatMap(({ reason, amount }) => (reason ? `${withSign(amount)} ${reason}` : []));
    const why = parts.length > 0 ? ` (${parts.join("; ")})` : "";
    return `  ${name}: ${withSign(totalOf(deal.parts[at]))}${why}, making ${view.seats[seats[0]].score}`;
  });
  return [[deal.closing?.text, dealResult(sheet, deal, view.lowestWins)].filter(Boolean).join(". "), ...sides];
}

export function drawResult(view: View): string[] {
  const names = view.seats.map(({ name }, seat) => printable(seat === view.seat ? `${name} (you)` : name));
  const winners = view.winners.map((seat) => names[seat]);
  const verdict =
    winners.length === 0 ? "Nobody wins." : `${winners.join(" and ")} win${winners.length > 1 ? "" : "s"}.`;
  const scores = view.seats.map(({ score }, seat) => `${names[seat]} ${score}`);
  return [colours.bold(`Game over. ${verdict}`), `Final scores: ${scores.join(", ")}`];
}
