/** The one filter between the state and a viewer. */
import { seatsIn } from "../../core/moves.js";
import type { CardView, LocationView, Status, VariableView, View, Viewer } from "../../core/view.js";
import type { Variable } from "../../ir/program.js";
import { isScalar } from "../../ir/types.js";
import { STAGE } from "../layout.js";
import type { Machine } from "../runtime/machine.js";
import type { Piles } from "../runtime/piles.js";
import { cardsAt, type Value } from "../runtime/values.js";
import { locationInfo, sees, toJson } from "./words.js";

/** A location's cards as its view has them. */
export function shownOrder(piles: Piles, location: number, viewer: Viewer): number[] {
  const cards = piles.ordered(location);
  const { layout, cells } = piles;
  if (layout.locations[location].family.kind === "pile") return cards;
  const hidden = (card: number): number => Number(!sees(viewer, piles.seenBy(card)));
  const state = (a: number, b: number): number =>
    layout.cardVariables.reduce((order, v) => order || cells[layout.slot(v) + a] - cells[layout.slot(v) + b], 0);
  return cards.sort((a, b) => hidden(a) - hidden(b) || layout.faceOf[a] - layout.faceOf[b] || state(a, b));
}

export function readVariable({ layout, cells, lists }: Machine, variable: Variable, owner: number): Value {
  const width = layout.width(variable.type);
  if (width === 0) return lists[layout.slot(variable) + owner];
  const at = layout.slot(variable) + owner * width;
  return isScalar(variable.type) ? cells[at] : cardsAt(cells, at, width);
}

export function viewOf(
  machine: Machine,
  viewer: Viewer,
  outcome: { status: Status; waiting: number; winners: number },
  dress: (card: number, view: CardView) => CardView = (_, view) => view,
): View {
  const { layout, piles, cells } = machine;
  const { program } = layout;
  const visible = (card: number): boolean => sees(viewer, piles.seenBy(card));
  const shown = (variable: Variable, owner: number): boolean =>
    (variable.only?.includes(owner) ?? true) && sees(viewer, layout.viewers(variable, owner));

  const cardView = (card: number): CardView | null => {
    if (!visible(card)) return null;
    const { name, attributes } = program.faces[layout.faceOf[card]];
    const changed = layout.cardVariables
      .filter((variable) => !variable.role && readVariable(machine, variable, card) !== variable.initial)
      .filter((variable) => viewer === "all" || variable.visibility !== "hidden")
      .map((variable) => [
        variable.name,
        toJson(layout, variable.type, readVariable(machine, variable, card), visible),
      ]);
    return dress(card, {
      name,
      attributes: { ...attributes },
      ...(changed.length > 0 && { variables: Object.fromEntries(changed) }),
    });
  };

  const locations: LocationView[] = [];
  for (const [location, { family, owner }] of layout.locations.entries()) {
    if ((family.only && !family.only.includes(owner)) || (family.unlisted === "always" && viewer !== "all")) continue;
    if ((family.growing || family.unlisted) && piles.size(location) === 0) continue;
    const cards = shownOrder(piles, location, viewer).map(cardView);
    locations.push({
      ...locationInfo(layout, location),
      cards,
      ...(family.layout && { layout: { ...family.layout } }),
    });
  }

  const variables: VariableView[] = [];
  for (const variable of program.variables) {
    if (variable.role || variable.owner === "card") continue;
    for (let owner = 0; owner < layout.owners(variable); owner++) {
      if (!shown(variable, owner)) continue;
      variables.push({
        name: variable.name,
        ...(variable.owner === "player" && { seat: owner }),
        ...(variable.owner === "team" && { team: owner }),
        value: toJson(layout, variable.type, readVariable(machine, variable, owner), visible),
        ...(variable.keys && { keys: [...variable.keys] }),
      });
    }
  }

  const view: View = {
    game: program.title,
    seat: typeof viewer === "number" ? viewer : null,
    status: outcome.status,
    stage: program.symbols[cells[STAGE]]?.name ?? null,
    waitingFor: seatsIn(outcome.waiting),
    winners: seatsIn(outcome.winners),
    seats: program.seats.map(({ name }, seat) => {
      const team = program.teams.findIndex(({ seats }) => seats.includes(seat));
      return { name, team: team < 0 ? null : team, score: machine.standing(seat), out: machine.isOut(seat) };
    }),
    teams: program.teams.map(({ name, seats }) => ({ name, seats: [...seats] })),
    locations,
    variables,
  };
  const { board } = program;
  return board ? { ...view, board: board.draw(view, readVariable(machine, board.notes, 0) as number[]) } : view;
}
