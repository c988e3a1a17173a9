/** Adds to a view, and to a seat's offers, what a table shows to a person. */

import type { Known, TableLocation, TableOffer, TableView } from "../../core/table-view.js";
import { spaced } from "../../core/text.js";
import type { Json, Offer, VariableView, View, Viewer } from "../../core/view.js";
import { isScalar } from "../../ir/types.js";
import type { TypedValue } from "../events.js";
import { findMove } from "../observe/find-move.js";
import { readVariable, shownOrder } from "../observe/view.js";
import { locationId, sees, toJson } from "../observe/words.js";
import type { Machine } from "../runtime/machine.js";
import type { Menu } from "../runtime/menu.js";
import { withChangesInWords } from "./changes.js";
import type { Knowledge } from "./knowledge.js";
import type { Narrator, Words } from "./narrator.js";
import { Phrases } from "./phrases.js";

/** In a longer list of moves, only the first have captions. */
const MOST_CAPTIONS = 1000;
const BOOLS = new Map(Object.entries({ true: "yes", false: "no" }));

/** Whether some card is not played by being picked, or has a text to read. */
function confirms({ code, layout }: Machine): boolean {
  const isPlain = ({ alternatives }: Machine["code"]["sites"][number]): boolean => {
    const ofCards = alternatives.filter(({ params }) => params.some(({ type }) => type === "card" || type === "cards"));
    return ofCards.length <= 1 && ofCards.every(({ params }) => params.length === 1 && params[0].type === "card");
  };
  return !code.sites.every(isPlain) || layout.program.faces.some(({ attributes }) => "text" in attributes);
}

/** It reads the position that the machine has now. */
export class Dresser {
  private readonly phrases: Phrases;

  constructor(
    private readonly machine: Machine,
    private readonly narrator: Narrator,
    private readonly viewer: Viewer,
  ) {
    this.phrases = new Phrases(machine.layout, narrator);
  }

  /** `menu` is the choice that the viewer is being asked. */
  view(view: View, knowledge: Knowledge, menu?: Menu): TableView {
    const { machine, narrator } = this;
    const { layout } = machine;
    const numbers = new Map(layout.locations.map((_, location) => [locationId(layout, location), location]));
    const asking = menu && narrator.wording(menu);
    const prompt = asking && this.phrases.sentence(narrator.words(asking, [menu.seat]) ?? [], this.visible);
    return {
      ...view,
      locations: view.locations.map((location) => this.location(location, numbers.get(location.id) ?? 0, knowledge)),
      variables: [...this.figures(view), ...view.variables.flatMap((variable) => this.variable(variable))],
      ...(prompt && { prompt }),
      lowestWins: layout.program.lowestWins,
      confirms: confirms(machine),
    };
  }

  offers(offers: readonly Offer[], menu: Menu): TableOffer[] {
    const { narrator } = this;
    const names = new Map(this.machine.layout.program.symbols.map(({ name, written }) => [written, spaced(name)]));
    return offers.map((offer, at) => {
      const alternative = menu.site.alternatives.findIndex(
        ({ label }, index) => label === offer.label && narrator.wording(menu, index),
      );
      const kept = alternative >= 0 && at < MOST_CAPTIONS ? narrator.wording(menu, alternative) : undefined;
      const move = kept && !offer.open ? menu.at(findMove(this.machine.layout, menu, offer.name)) : undefined;
      const own = move ? narrator.wording(menu, move.alternative) : kept;
      const said = (words?: Words): string | undefined => words && this.phrases.sentence(words, this.visible);
      const caption = said(own && move && narrator.caption(own, menu, move));
      const lead =
        own?.role.kind === "caption" && said(narrator.words(own, [menu.seat], own.parts.slice(0, own.role.lead)));
      const described = offer.arguments.map((argument) => {
        const name = argument.kind === "value" ? (names.get(argument.text) ?? BOOLS.get(argument.text)) : undefined;
        return name === undefined || name === argument.text ? argument : { ...argument, words: name };
      });
      return { ...offer, arguments: described, ...(caption && { caption }), ...(lead && { lead }) };
    });
  }

  private readonly visible = (card: number): boolean => sees(this.viewer, this.machine.piles.seenBy(card));

  private location(view: TableLocation, location: number, knowledge: Knowledge): TableLocation {
    const { layout, piles } = this.machine;
    const label = this.phrases.label(layout.locations[location].family, view.index);
    const isRecalled = (card: number): boolean => !this.visible(card) && knowledge.knowsFace(card);
    const rank = (card: number): number => (this.visible(card) ? 0 : isRecalled(card) ? 1 : 2);
    const cards = shownOrder(piles, location, this.viewer);
    // Where a known card falls among the unknown ones of a set would tell something of those.
    if (view.kind === "set") cards.sort((a, b) => rank(a) - rank(b));
    const known = cards.map((card): Known | null => {
      const notes = knowledge.notes(card);
      if (isRecalled(card)) return { face: this.phrases.face(card) };
      return notes.length > 0 ? { notes } : null;
    });
    const isHeap = view.seat !== undefined && view.layout?.style === "stack";
    const marked = view.cards.map((card) => card && withChangesInWords(this.narrator, card, isHeap));
    return { ...view, cards: marked, ...(label && { label }), ...(known.some(Boolean) && { known }) };
  }

  /** A flag, a number and what is missing stay as they are, since a table draws each in its own way. */
  private shown(typed: TypedValue): Json {
    const json = toJson(this.machine.layout, typed.type, typed.value, this.visible);
    if (!isScalar(typed.type) && (json as Json[]).length === 0) return null;
    return json === null || typeof json === "number" || typeof json === "boolean"
      ? json
      : this.phrases.value(typed, this.visible);
  }

  private variable({ keys: _, ...view }: VariableView): VariableView[] {
    const owner = view.seat !== undefined ? "player" : view.team !== undefined ? "team" : "table";
    const variable = this.machine.layout.program.variables.find(
      (one) => !one.role && one.name === view.name && one.owner === owner,
    );
    if (!variable || this.narrator.offTable.includes(variable)) return [];
    const held = readVariable(this.machine, variable, view.seat ?? view.team ?? 0);
    const items = this.phrases.labelled(variable, held);
    if (items) return items.map(({ name, item }) => ({ ...view, name, value: this.shown(item) }));
    const value = variable.keys
      ? this.phrases.variable(variable, held, this.visible)
      : this.shown({ type: variable.type, value: held });
    return [{ ...view, name: this.phrases.label(variable) ?? spaced(view.name), value }];
  }

  private figures({ seats, teams }: View): VariableView[] {
    const { narrator, viewer } = this;
    return narrator.figures.flatMap((figure) => {
      const { name, owner, isPrivate } = figure.role;
      const holders =
        owner === "team" ? teams.map((team) => team.seats) : owner === "player" ? seats.map((_, seat) => [seat]) : [[]];
      return holders.flatMap((holder: readonly number[], at): VariableView[] => {
        if (isPrivate && viewer !== "all" && !holder.some((seat) => seat === viewer)) return [];
        const [typed] = narrator.words(figure, [at]) ?? [];
        if (typeof typed !== "object") return [];
        return [
          { name, ...(owner !== "table" && { [owner === "team" ? "team" : "seat"]: at }), value: this.shown(typed) },
        ];
      });
    });
  }
}
