/**
 * The present value of an attribute. From the printed one, it takes what sets it, then what adds to it, then its limits.
 * What statements have done to a card is summed up in variables of the card, so that views, logs, samplers and the names
 * of moves all tell a changed card from its twin. Auras are worked out at each reading.
 */

import type { Expr, Func, Local } from "../../../ir/expression.js";
import type { Variable } from "../../../ir/program.js";
import {
  and,
  arithmetic,
  asSet,
  bool,
  choose,
  compare,
  contains,
  end,
  filter,
  flatten,
  int,
  isNone,
  list,
  listOf,
  lookup,
  map,
  missing,
  not,
  once,
  or,
  placeOf,
  read,
  sum,
  variable,
} from "../../../ir/shorthand.js";
import { NO_INT } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { isTruth, wording } from "../ast.js";
import { fault } from "../messages.js";
import type { Attribute } from "../resolve/catalogue.js";
import { KIND } from "../untyped.js";
import { describe } from "../words.js";
import { isIn } from "./comparisons.js";
import type { Context } from "./context.js";
import { cardsOf, isListOf } from "./convert.js";
import { placeNamed } from "./events.js";
import { lowerAs, lowerSource, lowerTest } from "./expressions.js";
import { kindOf } from "./kinds.js";
import { entriesOf, field, type Lasting, scopeOfEntry } from "./lasting.js";
import { ownerOf } from "./owners.js";
import { ownerOfPlace } from "./places.js";
import { emit, emitIf, hold, inner, itemScope, type Scope, topScope } from "./scope.js";
import { allTeams, everyone } from "./seating.js";

type Reduce = (of: Expr, each: (one: Expr) => Expr) => Expr;
type Summary = "extra" | "new" | "gained" | "lost";

const joinAll: Reduce = (of, each) => flatten(map(of, each));

function attributeChanged(game: Context, change: Ast.Change): Attribute {
  const { text, span } = change.attribute;
  const attribute = game.cards.attribute(text);
  if (game.slots.card.has(text)) throw fault(span, "variable-changed", text);
  if (!attribute) throw game.unknown(change.attribute, "unknown-attribute", game.cards.attributeSpans.keys());
  if (attribute.type !== (isTruth(change) ? "bool" : "int"))
    throw fault(span, "not-changeable", text, describe(attribute.type));
  return attribute;
}

/** As a number. */
export function amountOf(scope: Scope, change: Ast.Change): Expr {
  attributeChanged(scope.game, change);
  return lowerAs(scope, change.value, "int");
}

function summaryOf(change: Ast.Change): Summary {
  if (!isTruth(change)) return change.sets ? "new" : "extra";
  return change.value.kind === "name" && change.value.name === "true" ? "gained" : "lost";
}

/** The changes that statements make to an attribute, each with its number among the parts. */
function oneOffs({ parts }: Lasting, name: string): { change: Ast.Change; number: number }[] {
  return parts.flatMap((part, number) =>
    "attribute" in part && part.attribute.text === name ? { change: part, number } : [],
  );
}

function aurasOf({ auras, parts }: Lasting): Ast.Aura[] {
  const armed = parts.filter((part): part is Ast.Aura => "subject" in part);
  return [...auras.keys(), ...armed];
}

function changedNames(game: Context, lasting: Lasting): Set<string> {
  return game.memo("changed attributes", () => {
    const changes = [
      ...lasting.parts.filter((part) => "attribute" in part),
      ...aurasOf(lasting).flatMap((aura) => aura.changes),
    ];
    return new Set(changes.flatMap((change) => game.attempt(() => attributeChanged(game, change).name) ?? []));
  });
}

function summaries(game: Context, lasting: Lasting, name: string): Map<Summary, Variable> {
  return game.memo(`summaries ${name}`, () => {
    const kinds = new Set(oneOffs(lasting, name).map(({ change }) => summaryOf(change)));
    const made = [...kinds].map((kind): [Summary, Variable] => {
      const type = kind === "extra" || kind === "new" ? "int" : "bool";
      return [
        kind,
        { name: `${kind} ${name}`, owner: "card", type, visibility: "open", initial: kind === "new" ? NO_INT : 0 },
      ];
    });
    game.variables.push(...made.map(([, one]) => one));
    return new Map(made);
  });
}

function entriesFor(lasting: Lasting, card: Expr, changes: readonly { number: number }[]): Expr {
  const numbers = list(
    changes.map(({ number }) => int(number)),
    listOf("int"),
  );
  return filter(entriesOf(lasting, "card", card), (entry) => contains(numbers, field(entry, "part")));
}

/** Sums up a card's entries in its variables. Of those that set an attribute, the latest holds. */
export function emitRefresh(scope: Scope, card: Expr): void {
  const { game } = scope;
  const { lasting } = game;
  if (!lasting) return;
  for (const name of changedNames(game, lasting)) {
    for (const [kind, summary] of summaries(game, lasting, name)) {
      const changes = oneOffs(lasting, name).filter(({ change }) => change.sets === (kind !== "extra"));
      const amounts = map(entriesFor(lasting, card, changes), (entry) => field(entry, "amount"));
      const latest = end("last", amounts);
      const whole =
        kind === "extra"
          ? sum(amounts, (one) => one)
          : kind === "new"
            ? latest
            : compare("==", latest, int(Number(kind === "gained")));
      const value = hold(scope, whole);
      emitIf(scope, compare("!=", value, variable(summary, card)), (changed) =>
        emit(changed, { op: "set", variable: summary, owner: card, value }),
      );
    }
  }
}

const unpooled = (node: Ast.Expr): Ast.Expr => (node.kind === "member" && node.name.text === "cards" ? node.of : node);

/** Whether a card is among some cards, found without listing them where that can be done. */
export function isAmong(scope: Scope, card: Expr, node: Ast.Expr): Expr {
  if (node.kind === "where")
    return and(isAmong(scope, card, node.of), lowerTest(itemScope(scope, card, node.item), node.test));
  const all = lowerSource(scope, unpooled(node));
  if (all.type === "location") return compare("==", placeOf(card), all);
  if (isListOf(all.type, "location")) return contains(all, placeOf(card));
  return all.type === "card" ? compare("==", card, all) : isIn(scope, card, cardsOf(scope, all, node.span), node.span);
}

/** For the aura of a card that is not in this game. */
export function checkAura(scope: Scope, { subject, changes, condition }: Ast.Aura): void {
  isAmong(scope, scope.self ?? missing("card"), subject.of);
  if (condition) lowerTest(scope, condition);
  for (const change of changes) amountOf(scope, change);
}

const isAboutItself = ({ subject: { of } }: Ast.Aura): boolean =>
  of.kind === "name" && /^(this|self|it)$/.test(of.name);

/** Reduces over everything that has the aura in force. `leaf` is given its scope, and whether it applies to `card`. */
function overSources(
  game: Context,
  lasting: Lasting,
  aura: Ast.Aura,
  card: Expr,
  reduce: Reduce,
  leaf: (scope: Scope, applies: Expr) => Expr,
): Expr {
  const { subject, condition, whileIn, span } = aura;
  const start = topScope(game, span);
  const apply = (scope: Scope, given: Expr = and()): Expr => {
    if (subject.others && !scope.self) throw fault(span, "no-current-card", "other");
    const applies = and(
      given,
      subject.others && scope.self ? compare("!=", card, scope.self) : and(),
      isAmong(scope, card, subject.of),
      condition ? lowerTest(scope, condition) : and(),
    );
    const about = inner(scope);
    about.names.bindings.set("it", { value: card });
    return leaf(about, applies);
  };
  const armed = lasting.armed.get(aura);
  if (armed)
    return reduce(entriesOf(lasting, "part", int(armed.number)), (entry) => apply(scopeOfEntry(start, entry, armed)));
  if (!whileIn) throw fault(span, "stray-while-in");
  const carriers = new Set(lasting.auras.get(aura));
  const table = game.memo(`carriers ${[...lasting.auras.keys()].indexOf(aura)}`, () =>
    game.cards.cards.map((_, one) => Number(carriers.has(one))),
  );
  const { family, is } = placeNamed(start, whileIn);
  const holderOf = (self: Expr): Expr =>
    family?.owner === "player" ? ownerOfPlace(game, placeOf(self), "player") : ownerOf(game, self);
  if (isAboutItself(aura))
    return apply({ ...start, self: card, player: holderOf(card) }, and(lookup(table, card, "bool"), is(placeOf(card))));
  const lying = (scope: Scope): Expr => asSet(cardsOf(scope, lowerSource(scope, whileIn), whileIn.span));
  const within = (scope: Scope, cards = lying(scope)): Expr =>
    reduce(
      filter(cards, (one) => lookup(table, one, "bool")),
      (self) => apply({ ...scope, self, player: scope.player ?? holderOf(self) }),
    );
  if (whileIn.kind !== "name" || !family || family.owner === "table") return within(start);
  // A sum needs no order of seats, so one look at all their cards finds that there is no source, as mostly there is none.
  if (reduce === sum && family.owner === "player" && family.visibility === "open")
    return within(
      start,
      joinAll(everyone(game), (player) => lying({ ...start, player })),
    );
  return reduce(family.owner === "player" ? everyone(game) : allTeams(game), (who) =>
    within({ ...start, [family.owner]: who }),
  );
}

/** For each change that an aura makes to the attribute, what `read` makes of it. A faulty one is reported and left out. */
function eachAura<Result>(
  game: Context,
  lasting: Lasting,
  name: string,
  read: (aura: Ast.Aura, change: Ast.Change) => Result,
): Result[] {
  return aurasOf(lasting).flatMap((aura) =>
    aura.changes.flatMap((change) =>
      change.attribute.text === name ? (game.attempt(() => [read(aura, change)]) ?? []) : [],
    ),
  );
}

function withinLimits(game: Context, name: string, value: Expr, printed: Expr): Expr {
  const { least, most } = game.declared("bound").findLast((bound) => bound.name.text === name) ?? {};
  // A limit stops a change, and does not alter a card that is printed beyond it.
  const limited = (of: Expr, side: "min" | "max", node?: Ast.Expr): Expr => {
    const limit = node && game.attempt(() => int(game.evaluator.number(node)));
    if (!limit) return of;
    return arithmetic(
      side,
      of,
      choose(isNone(printed), limit, arithmetic(side === "max" ? "min" : "max", limit, printed)),
    );
  };
  return limited(limited(value, "max", least), "min", most);
}

function presentValue(game: Context, lasting: Lasting, { name, table, type }: Attribute, card: Expr): Expr {
  const printed = lookup(table, card, type);
  const own = new Map([...summaries(game, lasting, name)].map(([kind, one]) => [kind, variable(one, card)]));
  const effects = eachAura(game, lasting, name, (aura, change) => {
    const given = (scope: Scope): Expr => amountOf(scope, change);
    const value =
      change.sets && type === "int"
        ? overSources(game, lasting, aura, card, joinAll, (scope, applies) =>
            choose(applies, list([given(scope)], listOf("int")), missing(listOf("int"))),
          )
        : overSources(game, lasting, aura, card, sum, (scope, applies) =>
            choose(applies, type === "bool" ? int(1) : given(scope), int(0)),
          );
    const isSeen = !aura.whileIn || placeNamed(topScope(game, aura.span), aura.whileIn).family?.visibility === "open";
    const base = aura.subject.of.kind === "where" ? aura.subject.of.of : aura.subject.of;
    // A card may change itself and its neighbours unseen, since only those who see them see that.
    if (isSeen || !(isAboutItself(aura) || wording(unpooled(base)) === wording(aura.whileIn)))
      game.shownValues.push({ span: aura.span, value });
    return { kind: summaryOf(change), value };
  });
  const of = (kind: Summary): Expr[] => effects.filter((one) => one.kind === kind).map(({ value }) => value);
  if (type === "bool") {
    const byAura = (kind: Summary): Expr => or(...of(kind).map((count) => compare(">", count, int(0))));
    const before = or(own.get("gained") ?? bool(false), and(printed, not(own.get("lost") ?? bool(false))));
    return and(or(before, byAura("gained")), not(byAura("lost")));
  }
  const orElse = (value: Expr, fallback: Expr): Expr => once(value, (held) => choose(isNone(held), fallback, held));
  const settings = [
    ...(own.has("new") ? [own.get("new") as Expr] : []),
    ...of("new").map((values) => end("last", values)),
  ];
  const base = settings.reduce((earlier, later) => orElse(later, earlier), printed);
  return once(base, (held) => {
    const total = [...(own.has("extra") ? [own.get("extra") as Expr] : []), ...of("extra")].reduce(
      (left, right) => arithmetic("+", left, right),
      held,
    );
    return choose(isNone(held), missing("int"), withinLimits(game, name, total, printed));
  });
}

/** Undefined for an attribute that nothing changes, which stays a table. */
export function presentOf(
  { game, printed }: Scope,
  attribute: Attribute,
  card: Expr,
  name: Ast.Name,
): Expr | undefined {
  const { lasting } = game;
  if (printed || !lasting || !changedNames(game, lasting).has(attribute.name)) return undefined;
  const state = game.memo(`present ${attribute.name}`, (): { func?: Func; begun?: boolean } => ({}));
  if (!state.func) {
    if (state.begun) throw fault(name.span, "circular-change", attribute.name);
    state.begun = true;
    const local: Local = { name: "card", type: "card" };
    state.func = { name: attribute.name, params: [local], body: presentValue(game, lasting, attribute, read(local)) };
  }
  return { op: "call", func: state.func, args: [card], type: attribute.type };
}

/** Emitted at the start of the game: how a view finds each present value, and the kinds of card that have changed it. */
export function declareChanges(start: Scope): void {
  const { game } = start;
  const { lasting } = game;
  for (const { name } of game.declared("bound")) {
    if (game.cards.attribute(name.text)?.type !== "int")
      game.report(game.unknown(name, "unknown-attribute", game.cards.attributeSpans.keys()));
  }
  if (!lasting) return;
  // Defines that were read for starting values took the attributes as printed.
  game.funcs.clear();
  for (const aura of lasting.auras.keys()) game.used.add(aura);
  for (const name of changedNames(game, lasting)) {
    const attribute = game.cards.attribute(name);
    const local: Local = { name: "card", type: "card" };
    const card = read(local);
    const value = attribute && presentOf(start, attribute, card, { text: name, span: start.span });
    const kinds = listOf(KIND);
    const byAuras = eachAura(game, lasting, name, (aura) =>
      overSources(game, lasting, aura, card, joinAll, ({ self }, applies) =>
        choose(applies, list([self ? kindOf(game, self) : missing(KIND)], kinds), missing(kinds)),
      ),
    );
    const byStatements = map(entriesFor(lasting, card, oneOffs(lasting, name)), (entry) =>
      kindOf(game, field(entry, "self")),
    );
    const sources = flatten(list([byStatements, ...byAuras], listOf(kinds)));
    if (value)
      emit(start, {
        op: "narrate",
        role: { kind: "change", attribute: name },
        parts: [value, sources],
        args: [],
        params: [local],
      });
    for (const of of summaries(game, lasting, name).values())
      emit(start, { op: "narrate", role: { kind: "off table", of }, parts: [], args: [], params: [] });
  }
}
