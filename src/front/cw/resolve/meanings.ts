/** What a name can mean where no local name hides it. */
import type { Span } from "../../../core/diagnostic.js";
import type { Declarations } from "./declarations.js";
import type { NameKind } from "./name-use.js";

export interface Meaning {
  readonly kind: NameKind;
  readonly definition?: Span;
  readonly detail?: string;
}

export type Meanings = ReadonlyMap<string, Meaning>;

type Entry = readonly [string, Meaning];

/** Of several entries for one name, the first. */
function firstOf(...lists: (readonly Entry[])[]): Meanings {
  return new Map(lists.flat().reverse());
}

/** `bare` is for a name alone, `members` for one after a dot, `called` before brackets, and `run` after `run card.`. */
export function meaningsIn(game: Declarations): Record<"bare" | "members" | "called" | "run" | "stages", Meanings> {
  const { cards } = game;
  const state = (...owners: string[]): Entry[] =>
    game
      .declared("state")
      .filter(({ owner }) => owners.includes(owner))
      .flatMap(({ items }) => items.map(({ name, kind }): Entry => [name.text, { kind, definition: name.span }]));
  const spare: Entry[] = game.spare ? [[game.spare.name, { kind: "location" }]] : [];
  const constants = [...game.constants].map(([name, { kind, span }]): Entry => [name, { kind, definition: span }]);
  const formulas = [...game.formulas].map(([text, { kind, name }]): Entry => [text, { kind, definition: name.span }]);
  const rules = [...game.rules].map(([text, { name }]): Entry => [text, { kind: "rule", definition: name.span }]);
  const ofCards = [
    ...state("card"),
    ...[...cards.attributeSpans].map(([name, definition]): Entry => [name, { kind: "attribute", definition }]),
    ...[...cards.precedences].map(([name, { span }]): Entry => [name, { kind: "precedence", definition: span }]),
  ];
  const named = [
    ...cards.designs.map(({ name, span }): Entry => [cards.written(name), { kind: "card", definition: span }]),
    ...[...game.absentCards].map((name): Entry => [cards.written(name), { kind: "card" }]),
  ];
  const values = [...game.values].map(([name, { span }]): Entry => [name, { kind: "value", definition: span }]);
  const { blocks } = cards;
  return {
    bare: firstOf(state("table", "player", "team"), spare, constants, formulas, rules, ofCards, named, values),
    members: firstOf(state("player", "team"), ofCards, formulas, rules, values),
    called: firstOf(rules, formulas, state("player", "team"), ofCards),
    stages: firstOf([...game.stages].map(([name, definition]): Entry => [name, { kind: "stage", definition }])),
    run: firstOf(
      blocks.map(({ name }): Entry => [name.text, { kind: "rule", definition: name.span }]),
      [...game.removedRules].map((name): Entry => [name, { kind: "rule" }]),
    ),
  };
}
