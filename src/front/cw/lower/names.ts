/** What a bare name means. */

import type { Expr } from "../../../ir/expression.js";
import { bool, constant, contents, join, list, listOf } from "../../../ir/shorthand.js";
import type { Name } from "../ast.js";
import { fault } from "../messages.js";
import { formulaArity } from "../resolve/rules.js";
import { NONE } from "../untyped.js";
import { describe } from "../words.js";
import { comboTest } from "./combos.js";
import { STATES } from "./comparisons.js";
import type { Context } from "./context.js";
import { BUILTINS, callFormula } from "./functions.js";
import { allHiddenTeams } from "./hidden-teams.js";
import { allCards, allKinds } from "./kinds.js";
import { BUILTIN_MEMBERS, builtinMember, declaredMember, memberNames, slotValue } from "./members.js";
import { place } from "./places.js";
import { type Binding, currentPlayer, type Names, type Scope } from "./scope.js";
import { allTeams, everyone, teamOf } from "./seating.js";

const WORDS = new Map<string, (game: Context) => Expr>([
  ["true", () => bool(true)],
  ["yes", () => bool(true)],
  ["false", () => bool(false)],
  ["no", () => bool(false)],
  ["none", () => NONE],
  ["nobody", () => NONE],
  ["nothing", () => NONE],
  ["players", everyone],
  ["everyone", everyone],
  ["teams", (game) => (game.hiddenTeams ? allHiddenTeams(game) : allTeams(game))],
  ["all_cards", (game) => (game.spare ? join("without", allCards(game), contents(place(game.spare))) : allCards(game))],
]);

/** Members of the current player that may be written bare. */
const OWN = ["others", "opponents", "partner", "partners", "out"];

/** Every word to which the language gives a meaning somewhere in an expression. */
export function builtInWords(): Set<string> {
  const roles = [
    "player",
    "me",
    "team",
    "card",
    "this",
    "self",
    "it",
    "cards",
    "score",
    "name",
    "kind",
    "kinds",
    "target",
    "target_player",
    "deck",
    "any",
    "all",
  ];
  return new Set([...WORDS.keys(), ...roles, ...STATES, ...BUILTIN_MEMBERS, ...BUILTINS.keys()]);
}

export function* chainOf(scope: Scope): Iterable<Names> {
  for (let names: Names | undefined = scope.names; names; names = names.outer) yield names;
}

export function bindingOf(scope: Scope, name: string): Binding | undefined {
  for (const { bindings } of chainOf(scope)) if (bindings.has(name)) return bindings.get(name);
  return undefined;
}

function subjectsOf(scope: Scope): Expr[] {
  return [...chainOf(scope)].flatMap(({ subject }) => subject ?? []);
}

export function cardsNamed(game: Context, word: string): Expr | undefined {
  const name = game.cards.inFull(word);
  const copies = game.cards.named(name) ?? (game.absentCards.has(name) ? [] : undefined);
  if (!copies) return undefined;
  const value =
    copies.length === 1
      ? constant(copies[0], "card")
      : list(
          copies.map((card) => constant(card, "card")),
          "cards",
        );
  game.cardNames.set(value, name);
  return value;
}

/** An attribute's or a precedence's name is the list of its values, and so is its plural. */
export function valuesNamed(game: Context, name: string): Expr | undefined {
  const attribute = game.cards.attribute(name);
  if (attribute) {
    const { values, type } = attribute.list ?? attribute;
    return list(
      values.map((value) => constant(value, type)),
      listOf(type),
    );
  }
  const precedence = game.cards.precedences.get(name);
  return (
    precedence &&
    list(
      game.cards.orderOf(precedence).symbols.map((symbol) => constant(symbol, "symbol")),
      listOf("symbol"),
    )
  );
}

function formulaValue(scope: Scope, name: Name): Expr | undefined {
  const { game } = scope;
  const subjects = subjectsOf(scope);
  if (game.formulas.get(name.text)?.kind === "combo") {
    const group =
      subjects.find(({ type }) => type === "location" || type === "cards" || typeof type === "object") ?? scope.group;
    if (!group) throw fault(name.span, "combo-without-cards", name.text);
    return comboTest(scope, { kind: "name", name: name.text, span: name.span }, "fits", group);
  }
  const arity = formulaArity(game, name.text);
  if (arity === 0)
    return callFormula({ ...scope, player: scope.player ?? subjects.find(({ type }) => type === "player") }, name, []);
  const argument = subjects[0] ?? scope.group ?? scope.self ?? scope.player;
  return arity === undefined ? undefined : callFormula(scope, name, arity === 1 && argument ? [argument] : []);
}

function globalValue(scope: Scope, name: Name): Expr | undefined {
  const { game } = scope;
  const slot = game.slots.table.get(name.text);
  if (slot) return slotValue(game, slot, name);
  for (const owner of [scope.team, scope.player]) {
    const found = owner && declaredMember(scope, owner, name);
    if (found) return found;
  }
  const known = game.constants.get(name.text);
  if (!known) return formulaValue(scope, name);
  game.note(name, known.kind, known.span, describe(known.value.type));
  return known.value;
}

function roleValue(scope: Scope, name: Name): Expr | undefined {
  const { game, player, self } = scope;
  const subject = (type: string): Expr | undefined => subjectsOf(scope).find((one) => one.type === type);
  switch (name.text) {
    case "player":
    case "me":
      return player ?? subject("player") ?? currentPlayer(scope, name.span, name.text);
    case "team":
      if (game.hiddenTeams) currentPlayer(scope, name.span, name.text);
      if (game.teams.length === 0) throw fault(name.span, "no-teams");
      return scope.team ?? subject("team") ?? teamOf(game, currentPlayer(scope, name.span, name.text));
    case "card":
      return subject("card") ?? self;
    case "this":
    case "self":
    case "it":
      return self;
    case "cards":
      return scope.group ?? subject("cards");
    default:
      return OWN.includes(name.text)
        ? builtinMember(scope, currentPlayer(scope, name.span, name.text), name)
        : undefined;
  }
}

function namedValue(game: Context, name: Name): Expr | undefined {
  const cards = cardsNamed(game, name.text);
  if (cards) {
    game.note(name, "card", game.cards.designs.find((design) => design.name === name.text)?.span);
    return cards;
  }
  const value = game.values.get(name.text);
  if (value) game.note(name, "value", value.span);
  return value?.value;
}

export function findName(scope: Scope, name: Name, skipItem = false): Expr | undefined {
  const { game } = scope;
  let skip = skipItem;
  for (const { bindings, subject } of chainOf(scope)) {
    const binding = bindings.get(name.text);
    if (binding && !binding.value) throw game.unknown(name, "unknown-name", []).silence();
    if (binding?.value) {
      if (binding.span) game.note(name, "local", binding.span, describe(binding.value.type));
      return binding.value;
    }
    const found = subject && !skip ? declaredMember(scope, subject, name) : undefined;
    if (found) return found;
    if (subject) skip = false;
  }
  const global = globalValue(scope, name) ?? (scope.self && declaredMember(scope, scope.self, name));
  if (global) return global;
  const isValue = game.values.has(name.text) || name.text === "players" || name.text === "others";
  for (const subject of isValue ? [] : [...subjectsOf(scope), ...(scope.group ? [scope.group] : [])]) {
    const found = builtinMember(scope, subject, name);
    if (found) return found;
  }
  return (
    WORDS.get(name.text)?.(game) ??
    namedValue(game, name) ??
    roleValue(scope, name) ??
    valuesNamed(game, name.text) ??
    (name.text.endsWith("s") ? valuesNamed(game, name.text.slice(0, -1)) : undefined) ??
    (name.text === "kinds" ? allKinds(game) : undefined)
  );
}

export function* locationNames(game: Context): Iterable<string> {
  for (const family of game.families) yield family.name;
}

export function* namesInReach(scope: Scope): Iterable<string> {
  const { game } = scope;
  for (const { bindings, subject } of chainOf(scope)) {
    yield* bindings.keys();
    if (subject) yield* memberNames(game, subject);
  }
  for (const names of [
    ...Object.values(game.slots),
    game.constants,
    game.formulas,
    game.values,
    game.cards.attributeSpans,
    WORDS,
  ])
    yield* names.keys();
  yield* [...OWN, "player", "team", "score", "size", ...game.cards.designs.map(({ name }) => game.cards.written(name))];
}

/** `wanted` only makes the message fit. */
export function lowerName(scope: Scope, name: Name, wanted?: "location"): Expr {
  const { game } = scope;
  const found = findName(scope, name);
  if (found) return found;
  if (game.slots.player.has(name.text) || game.slots.team.has(name.text) || name.text === "score") {
    throw fault(name.span, "no-current-player", name.text);
  }
  if (game.slots.card.has(name.text) || game.formulas.has(name.text))
    throw fault(name.span, "no-current-card", name.text);
  if (game.rules.has(name.text)) throw fault(name.span, "rule-as-value", name.text);
  throw game.unknown(
    name,
    wanted ? "unknown-location" : "unknown-name",
    wanted ? [...locationNames(game), ...namesInReach(scope)] : namesInReach(scope),
  );
}
