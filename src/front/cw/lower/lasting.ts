/**
 * What lasts: changes to cards, and auras and triggers that a statement puts in force. Each has an entry in one list for
 * as long as it lasts. A duration is a trigger of the front end's own, which takes its entries out.
 */
import type { Expr } from "../../../ir/expression.js";
import type { Variable } from "../../../ir/program.js";
import {
  and,
  asSet,
  cast,
  choose,
  compare,
  filter,
  int,
  isNone,
  item,
  join,
  list,
  listOf,
  missing,
  not,
  or,
  read,
  variable,
} from "../../../ir/shorthand.js";
import type * as Ast from "../ast.js";
import { walk, wording } from "../ast.js";
import { fault } from "../messages.js";
import type { Context } from "./context.js";
import { cardsOf } from "./convert.js";
import { lowerSource } from "./expressions.js";
import { narrateChange } from "./narration.js";
import { callOwnWith } from "./own-rules.js";
import { amountOf, emitRefresh } from "./present.js";
import { emit, emitFor, emitIf, hold, inner, newLocal, pure, type Scope } from "./scope.js";
import type { Owned } from "./triggers.js";

const FIELDS = { part: "int", duration: "int", player: "player", self: "card", card: "card", amount: "int" } as const;
const ENTRY = listOf("int");

type Field = keyof typeof FIELDS;
type Part = Ast.Change | Ast.Aura | Ast.Trigger;

/** The entries that put a rule in force: those whose `field` is `number`. */
export interface Armed {
  readonly field: "part" | "duration";
  readonly number: number;
  /** Whether it was written in a card's own rule, and so knows `this`. */
  readonly inCard: boolean;
  readonly once?: boolean;
}

export interface Lasting {
  readonly entries: Variable;
  /** Each is numbered by its place here. */
  readonly parts: Part[];
  readonly durations: Map<Ast.TriggerEvent, number>;
  readonly armed: Map<object, Armed>;
  /** Those that end something come last, so that it lasts through the other triggers of the same event. */
  readonly triggers: Owned<Ast.Trigger>[];
  /** The auras that cards carry, with the cards that carry each. */
  readonly auras: Map<Ast.Aura, number[]>;
}

export function field(entry: Expr, name: Field): Expr {
  return cast(item(entry, int(Object.keys(FIELDS).indexOf(name) + 1)), FIELDS[name]);
}

export function entriesOf({ entries }: Lasting, name: Field, value: Expr): Expr {
  return filter(variable(entries), (entry) => compare("==", field(entry, name), value));
}

export function prepareLasting(game: Context): void {
  if (!["change", "lasting", "aura"].some((kind) => game.features.has(kind))) return;
  const entries = game.internal("what lasts", listOf(ENTRY), 0);
  const lasting: Lasting = {
    entries,
    parts: [],
    durations: new Map(),
    armed: new Map(),
    triggers: [],
    auras: new Map(),
  };
  const endings = new Map<string, Owned<Ast.Trigger>>();
  const gather = (root: unknown, inCard: boolean): void =>
    walk(root, (node) => {
      if (node.kind !== "change" && node.kind !== "lasting") return;
      const cards = inCard ? [] : undefined;
      for (const part of node.kind === "change" ? node.changes : node.rules) {
        const once = node.kind === "lasting" && node.once;
        lasting.armed.set(part, { field: "part", number: lasting.parts.push(part) - 1, inCard, once });
        if (!("event" in part)) continue;
        if (part.event.kind === "whenever" && !once) game.report(fault(part.span, "lasting-whenever"));
        else lasting.triggers.push({ rule: part, cards });
      }
      if (!node.until) return;
      const key = `${inCard} ${wording(node.until)}`;
      if (!endings.has(key)) {
        const rule: Ast.Trigger = { kind: "trigger", event: node.until, body: [], span: node.span };
        lasting.armed.set(rule, { field: "duration", number: endings.size, inCard });
        endings.set(key, { rule, cards });
      }
      lasting.durations.set(node.until, [...endings.keys()].indexOf(key));
    });
  gather(
    [game.declarations.filter(({ kind }) => !/^(example|cards|keyword)$/.test(kind)), game.example?.arrange],
    false,
  );
  gather([...new Set(game.cards.designs.flatMap(({ rules }) => rules))], true);
  lasting.triggers.push(...endings.values());
  for (const [card, { rules }] of game.cards.cards.entries()) {
    for (const rule of rules)
      if (rule.kind === "aura") lasting.auras.set(rule, [...(lasting.auras.get(rule) ?? []), card]);
  }
  game.lasting = lasting;
}

/** The scope in which an entry's rule applies: as the player and the card that set it. */
export function scopeOfEntry(scope: Scope, entry: Expr, { inCard }: Armed): Scope {
  const own = field(entry, "player");
  const player = scope.player ? choose(isNone(own), scope.player, own) : own;
  return { ...scope, player, team: undefined, self: inCard ? field(entry, "self") : undefined };
}

export function forEachArmed(scope: Scope, armed: Armed, fill: (inside: Scope) => void): void {
  const { lasting } = scope.game;
  if (!lasting) return;
  emitFor(
    scope,
    entriesOf(lasting, armed.field, int(armed.number)),
    { name: "entry", type: ENTRY },
    (inside, entry) => {
      const own = scopeOfEntry(inside, entry, armed);
      const [player, self] = [own.player, own.self].map((value) => value && hold(inside, value));
      fill({ ...own, player, self });
    },
  );
}

/** Takes out the entries that meet the test. */
export function emitEnd(scope: Scope, test: (entry: Expr) => Expr): void {
  const { lasting } = scope.game;
  if (!lasting) return;
  const ended = read(newLocal(scope, "ended", filter(variable(lasting.entries), test)));
  emit(scope, {
    op: "set",
    variable: lasting.entries,
    value: filter(variable(lasting.entries), (entry) => not(test(entry))),
  });
  emitFor(scope, ended, { name: "entry", type: ENTRY }, (inside, entry) => {
    const card = hold(inside, field(entry, "card"));
    emitIf(inside, not(isNone(card)), (changed) => callOwnWith(changed, "changes of a card", [card], emitRefresh));
  });
}

/** Ends what this scope's player and card have set. */
export function emitExpiry(scope: Scope, { field: name, number, inCard }: Armed): void {
  const { player = missing("player"), self = missing("card") } = scope;
  emitEnd(scope, (entry) =>
    and(
      compare("==", field(entry, name), int(number)),
      or(isNone(field(entry, "player")), compare("==", field(entry, "player"), player)),
      inCard ? compare("==", field(entry, "self"), self) : and(),
    ),
  );
}

function emitEntry(scope: Scope, part: Part, until?: Ast.TriggerEvent, card?: Expr, amount = int(0)): void {
  const { lasting } = scope.game;
  const armed = lasting?.armed.get(part);
  // The rules of a card that is not in this game are only checked.
  if (!lasting || !armed) return;
  const duration = (until && lasting.durations.get(until)) ?? -1;
  const values = [int(armed.number), int(duration), scope.player, armed.inCard ? scope.self : undefined, card, amount];
  const entry = list(
    values.map((value) => (value ? cast(value, "int") : missing("int"))),
    ENTRY,
  );
  const { entries } = lasting;
  emit(scope, { op: "set", variable: entries, value: join("with", variable(entries), list([entry], entries.type)) });
}

export function lowerLasting(scope: Scope, node: Ast.StatementOf<"lasting">): void {
  for (const rule of node.rules) emitEntry(scope, rule, node.until);
}

export function lowerChange(scope: Scope, node: Ast.StatementOf<"change">): void {
  const { subject, changes, until, span } = node;
  const { self } = scope;
  if (subject.others && !self) throw fault(span, "no-current-card", "other");
  const all = asSet(cardsOf(scope, lowerSource(scope, subject.of), subject.of.span));
  const cards = subject.others && self ? filter(all, (card) => compare("!=", card, self)) : all;
  // All the amounts are worked out before any card changes, so the order of the cards cannot matter.
  const held = hold(scope, cards);
  emitFor(scope, held, { name: "card", type: "card" }, (inside, card) => {
    const about = inner(pure(inside));
    about.names.bindings.set("it", { value: card });
    const amounts = changes.map((change) => amountOf(about, change));
    narrateChange(inside, node, card, amounts);
    for (const [at, change] of changes.entries()) emitEntry(inside, change, until, card, amounts[at]);
  });
  emitFor(scope, held, { name: "card", type: "card" }, (inside, card) =>
    callOwnWith(inside, "changes of a card", [card], emitRefresh),
  );
}
