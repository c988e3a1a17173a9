/** The example turn, in words and pictures. */
import type { GameInfo } from "../../core/engine.js";
import type { TableEntry, TableView } from "../../core/table-view.js";
import { counted, spaced } from "../../core/text.js";
import { ownedTitle } from "../decks.js";
import type { Example, ExampleStep } from "./example.js";
import type { Gallery } from "./gallery.js";
import { section, sentence, tag, valueInWords } from "./words.js";

const MOST_PLACES = 8;
const MOST_ENTRIES = 6;

/** The player's own cards, and then what lies open. Of a pile, only the top matters. */
function places(info: GameInfo, view: TableView, seat: number, gallery: Gallery): string {
  const seen = view.locations.filter(({ cards }) => cards.some(Boolean));
  const nearness = ({ seat: owner, visibility }: (typeof seen)[number]): number =>
    visibility !== "open" ? 0 : owner === undefined ? 1 : owner === seat ? 2 : 3;
  const shown = seen
    .sort((a, b) => nearness(a) - nearness(b))
    .slice(0, MOST_PLACES)
    .map((location) => {
      const isStack = location.layout?.style === "stack" || location.cards.length > (location.kind === "pile" ? 8 : 16);
      const title = sentence(location.label ?? ownedTitle(info, location)).slice(0, -1);
      const heading = isStack && location.cards.length > 1 ? `${title} (${location.cards.length})` : title;
      return `<div class="place">${tag("h3", heading)}${gallery.row(isStack ? location.cards.slice(-1) : location.cards)}</div>`;
    });
  return `<div class="places">${shown.join("")}</div>`;
}

/** The numbers that a move changed and that its log does not speak of. */
function changes(before: TableView, { after, entries }: ExampleStep): string[] {
  return after.variables.flatMap(({ name, seat, team, value }) => {
    const old = before.variables.find((one) => one.name === name && one.seat === seat && one.team === team)?.value;
    const isSaid = entries.some(({ type, text }) => type === "variable" && text.includes(name));
    if (typeof value !== "number" || typeof old !== "number" || old === value || isSaid) return [];
    const owner = after.seats[seat ?? -1]?.name ?? after.teams[team ?? -1]?.name;
    return `${owner === undefined ? "" : `${owner}'s `}${spaced(name)}: ${valueInWords(old)} → ${valueInWords(value)}`;
  });
}

/** The log in fewer words: cards that go the same way go together, and the card that was chosen needs no mention. */
function told(info: GameInfo, entries: readonly TableEntry[], move?: TableEntry): string[] {
  const runs: TableEntry[][] = [];
  for (const entry of entries) {
    const last = runs.at(-1)?.[0];
    if (entry.type === "cards" && last?.type === "cards" && last.from === entry.from && last.to === entry.to)
      runs.at(-1)?.push(entry);
    else runs.push([entry]);
  }
  const title = (id?: string): string | undefined => {
    const location = info.locations.find((one) => one.id === id);
    return (
      location &&
      `${location.seat === undefined && location.team === undefined ? "the " : ""}${ownedTitle(info, location)}`
    );
  };
  const texts = runs.flatMap((run, at) => {
    const [cards, from, to] = [run.flatMap((entry) => entry.cards ?? []), title(run[0].from), title(run[0].to)];
    if (run[0].type !== "cards" || !from || !to) return run.map(({ text }) => text);
    if (at === 0 && cards.length === 1 && cards[0] === move?.faces?.[0]?.name) return [];
    return cards.length > 2 || run.length > 1 ? `${cards.length} cards go from ${from} to ${to}` : run[0].text;
  });
  return [...new Set(texts)];
}

function stepOf(info: GameInfo, before: TableView, step: ExampleStep, gallery: Gallery): string {
  const move = step.entries.find(({ type, seat }) => type === "move" && seat === step.seat);
  const rest = step.entries.filter((entry) => entry !== move && entry.text.trim() !== "" && entry.type !== "stage");
  const events = told(info, rest, move);
  const said = [...events.slice(0, MOST_ENTRIES), ...changes(before, step)].map(sentence);
  const heading = sentence(move?.text ?? `${before.seats[step.seat].name} decides in secret`);
  const faces = move?.faces ?? rest.find((entry) => entry.faces?.length)?.faces ?? [];
  const aside = said.length > 0 ? tag("p", said.join(" ") + (events.length > MOST_ENTRIES ? " …" : ""), "aside") : "";
  return `<li class="step"><div><p>${tag("b", heading)}</p>${aside}</div>${gallery.row(faces)}</li>`;
}

export function exampleTurn(info: GameInfo, { turn }: Example, gallery: Gallery): string {
  if (!turn) return "";
  const { seat, played, before, steps, goesOn } = turn;
  const { name } = before.seats[seat];
  const when = played === 0 ? "at the start of" : `${counted(played, "move")} into`;
  return section(
    "An example turn",
    tag("p", `This is ${when} a game that the computer played. ${name} is to move, and sees:`),
    places(info, before, seat, gallery),
    `<ol class="steps">${steps.map((step, at) => stepOf(info, steps[at - 1]?.after ?? before, step, gallery)).join("")}</ol>`,
    goesOn ? tag("p", `${name} goes on from there.`) : "",
  );
}
