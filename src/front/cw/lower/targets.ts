/** Targets: declared on a card, picked in the move that plays it, and checked again when its rule runs. */

import type { Expr, Func, Local } from "../../../ir/expression.js";
import type { Variable } from "../../../ir/program.js";
import {
  and,
  asSet,
  choose,
  compare,
  contains,
  filter,
  int,
  isEmpty,
  isNone,
  join,
  list,
  listOf,
  lookup,
  missing,
  not,
  or,
  read,
  variable,
} from "../../../ir/shorthand.js";
import type { Type } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { mentions, nameOf, wording } from "../ast.js";
import type { Design } from "../resolve/catalogue.js";
import type { Context } from "./context.js";
import { cardsOf } from "./convert.js";
import { lower, lowerAs, lowerSource } from "./expressions.js";
import { ownerOf } from "./owners.js";
import { locations } from "./places.js";
import { currentPlayer, emit, emitFor, emitIf, hold, inner, type Scope, topScope } from "./scope.js";
import { everyone, playersOf, stillIn } from "./seating.js";

/** The variables of a card that hold its target, which are also the names of a move's parameters. */
const NAMES = { card: "target", player: "target_player" } as const;
const TYPES = ["card", "player"] as const;

type Aim = (typeof TYPES)[number];

export const targetOf = ({ rules }: Design): Ast.Target | undefined => rules.findLast((rule) => rule.kind === "target");
const aimsAt = (target: Ast.Target | undefined, type: Aim): boolean =>
  !!(type === "card" ? target?.cards : target?.players)?.length;

function variableFor(game: Context, type: Aim): Variable | undefined {
  const slot = game.features.has("target") ? game.slots.card.get(NAMES[type]) : undefined;
  return slot && "variable" in slot ? slot.variable : undefined;
}

export function targetVariables(game: Context): Variable[] {
  return TYPES.flatMap((type) => variableFor(game, type) ?? []);
}

/** The cards that have a target now. */
export function aimingCards(game: Context): Variable | undefined {
  return game.features.has("target") ? game.internal("aiming", "cards", 0) : undefined;
}

/** Before the game's own variables, which then cannot have these names. */
export function declareTargets(game: Context): void {
  if (!game.features.has("target")) return;
  const span = {
    ...([...game.cards.designs, ...game.benched].map(targetOf).find(Boolean)?.span ?? game.start),
    length: 0,
  };
  for (const type of TYPES) {
    const own: Variable = { name: NAMES[type], owner: "card", type, visibility: "open", initial: -1 };
    game.variables.push(own);
    game.slots.card.set(own.name, { variable: own, span });
  }
}

/** The legal targets of one type, where `scope` has the card and its player. */
export function candidates(scope: Scope, target: Ast.Target, type: Aim): Expr {
  const { game, self } = scope;
  if (type === "player") {
    const all = target.players.map((node) => stillIn(game, playersOf(scope, lower(scope, node), node.span)));
    return all.length > 0
      ? all.reduce((left, right) => join("with", left, join("without", right, left)))
      : missing(listOf("player"));
  }
  const all = target.cards.map(({ of, others }) => {
    const cards = asSet(cardsOf(scope, lowerSource(scope, of), of.span));
    return others && self ? filter(cards, (card) => compare("!=", card, self)) : cards;
  });
  return all.length > 0 ? all.reduce((left, right) => join("with", left, right)) : missing("cards");
}

function legalTargets(game: Context, type: Aim, card: Expr, player: Expr): Expr {
  const result: Type = type === "card" ? "cards" : listOf("player");
  const func = game.memo(`targets ${type}`, (): Func => {
    const params: Local[] = [
      { name: "this", type: "card" },
      { name: "player", type: "player" },
    ];
    const [self, player] = params.map(read);
    // Cards that say the same share their code.
    const keys = new Map(
      game.cards.designs.map((design) => [design, aimsAt(targetOf(design), type) ? wording(targetOf(design)) : ""]),
    );
    const numbers = [...new Set(["", ...keys.values()])];
    const table = game.cards.cards.map((design) => numbers.indexOf(keys.get(design) ?? ""));
    let body = missing(result);
    for (const [number, key] of [...numbers.entries()].slice(1)) {
      const target = targetOf(game.cards.designs.find((design) => keys.get(design) === key) ?? game.cards.designs[0]);
      const own = target && game.attempt(() => candidates(topScope(game, target.span, { self, player }), target, type));
      if (own) body = choose(compare("==", lookup(table, self, "int"), int(number)), own, body);
    }
    return { name: "targets", params, body };
  });
  return { op: "call", func, args: [card, player], type: result };
}

export function lowerTargets(scope: Scope, node: Ast.ExprOf<"targets">): Expr {
  const { game } = scope;
  const card = lowerAs(scope, node.card, "card");
  const player = currentPlayer(scope, node.span, "target");
  if (node.want === "card" || node.want === "player") return legalTargets(game, node.want, card, player);
  const is = (key: string, test: (target?: Ast.Target) => boolean): Expr =>
    lookup(
      game.memo(key, () => game.cards.cards.map((design) => Number(test(targetOf(design))))),
      card,
      "bool",
    );
  const hasOne = or(...TYPES.map((type) => not(isEmpty(legalTargets(game, type, card, player)))));
  const isFree = is("needs no target", (target) => !target || target.ifAble);
  return node.want === "any"
    ? or(isFree, hasOne)
    : or(
        is("has no target", (target) => !target),
        and(isFree, not(hasOne)),
      );
}

/** The expression with `none` in place of these names. */
function withNone(node: Ast.Expr, names: readonly string[]): Ast.Expr {
  return JSON.parse(JSON.stringify(node), (_, part) =>
    part?.kind === "name" && names.includes(part.name) ? { ...part, name: "none" } : part,
  );
}

/** `cast card from hand at its target` is a move for the cards that need no target, and one for each type of target. */
export function withTargets(game: Context, node: Ast.Alternative): Ast.Alternative[] {
  if (!node.aimed) return [node];
  if (!game.features.has("target")) game.report(game.unknown({ text: "target", span: node.span }, "no-targets", []));
  const span = { ...node.span, length: 0 };
  const named = (name: string): Ast.Expr => ({ kind: "name", name, span });
  const card = named(node.params[0].name.text);
  const must = (want: "any" | "no need", message: string): Ast.Statement => ({
    kind: "must",
    test: { kind: "targets", card, want, span },
    ifAble: false,
    message,
    span,
  });
  const lines = node.body ?? [];
  const opening = lines.findLastIndex(({ kind }) => kind === "must") + 1;
  const variant = (type?: Aim): Ast.Alternative => {
    const absent = TYPES.filter((other) => other !== type).map((other) => NAMES[other]);
    const own = lines.slice(0, opening).filter((line) => !absent.some((name) => mentions(line, name)));
    const body: Ast.Statement[] = [
      ...(type ? [] : [must("any", "That card has no legal target"), must("no need", "That card needs a target")]),
      ...own,
      { kind: "aim", card, target: type && named(NAMES[type]), span: node.span },
      ...lines.slice(opening),
    ];
    const param = type && {
      name: nameOf({ kind: "name", name: NAMES[type], span }),
      from: { kind: "targets", card, want: type, span } as const,
    };
    const costs = node.costs?.map((cost) => ({ ...cost, amount: withNone(cost.amount, absent) }));
    return { ...node, body, costs, params: param ? [...node.params, param] : node.params };
  };
  const types = TYPES.filter((type) => game.cards.designs.some((design) => aimsAt(targetOf(design), type)));
  return [variant(), ...types.map(variant)];
}

export function emitTarget(scope: Scope, card: Expr, target?: Expr): void {
  const { game } = scope;
  const aiming = aimingCards(game);
  for (const type of TYPES) {
    const own = variableFor(game, type);
    const value = target?.type === type ? target : missing(type);
    if (own)
      emitIf(scope, compare("!=", variable(own, card), value), (changed) =>
        emit(changed, { op: "set", variable: own, owner: card, value }),
      );
  }
  if (aiming)
    emit(scope, {
      op: "set",
      variable: aiming,
      value: join(target ? "with" : "without", variable(aiming), list([card], "cards")),
    });
}

/** A token starts without a target, and a copy with that of its original. */
export function emitFirstTarget(scope: Scope, token: Expr, original?: Expr): void {
  if (!aimingCards(scope.game)) return;
  emitTarget(scope, token);
  for (const own of original ? targetVariables(scope.game) : []) {
    const target = hold(scope, variable(own, original));
    emitIf(scope, not(isNone(target)), (aimed) => emitTarget(aimed, token, target));
  }
}

/** Whether the target has not moved, or gone out, since the card was aimed at it. */
export function isStillAimedAt(game: Context, card: Expr, target: Expr): Expr {
  const own = variableFor(game, target.type as Aim);
  if (!own) return and();
  const isThere = target.type === "player" ? contains(stillIn(game, everyone(game)), target) : not(isNone(target));
  return and(isThere, compare("==", variable(own, card), target));
}

/** In the rest of the move, both names can be read, whichever type the target has. */
export function lowerAim(scope: Scope, node: Ast.StatementOf<"aim">): void {
  const target = node.target && lower(scope, node.target);
  emitTarget(scope, lowerAs(scope, node.card, "card"), target);
  for (const type of TYPES) if (target?.type !== type) scope.names.bindings.set(NAMES[type], { value: missing(type) });
}

/** A card that moves is no longer anyone's target, even if it comes back. One that goes out of sight forgets its own. */
export function emitTargetsLost(scope: Scope, card: Expr, to: Expr): void {
  const { game } = scope;
  const [aiming, target] = [aimingCards(game), variableFor(game, "card")];
  if (!aiming || !target) return;
  const isUnseen = lookup(
    locations(game).map(({ family }) => Number(family.visibility !== "open")),
    to,
    "bool",
  );
  const losing = filter(variable(aiming), (one) =>
    or(compare("==", variable(target, one), card), and(compare("==", one, card), isUnseen)),
  );
  emitFor(scope, losing, { name: "card", type: "card" }, (inside, one) => emitTarget(inside, one));
}

/** In a card's `on` block the target keeps its name while the block runs, and is a player if it can be nothing else. */
export function withOwnTarget(scope: Scope, target: Ast.Target, self: Expr): Scope {
  const inside = inner(scope);
  for (const type of TYPES) {
    const own = variableFor(scope.game, type);
    const value = own && hold(scope, variable(own, self));
    inside.names.bindings.set(NAMES[type], { value });
    if (type === "player" && !aimsAt(target, "card")) inside.names.bindings.set(NAMES.card, { value });
  }
  return inside;
}

export function usesTarget({ body, params }: Ast.Procedure): boolean {
  return TYPES.some((type) => mentions(body, NAMES[type]) && !params.some(({ text }) => text === NAMES[type]));
}

/** Runs a card's block; but one that uses its target only if that is still a legal one. */
export function emitIfOnTarget(
  scope: Scope,
  design: Design,
  block: Ast.Procedure,
  fill: (inside: Scope) => void,
): void {
  const { game, self } = scope;
  const target = targetOf(design);
  if (!target || !self || !usesTarget(block)) {
    fill(scope);
    return;
  }
  const player: Expr = scope.player ?? ownerOf(game, self);
  const tests = TYPES.flatMap((type) => {
    const own = aimsAt(target, type) ? variableFor(game, type) : undefined;
    return own
      ? and(not(isNone(variable(own, self))), contains(legalTargets(game, type, self, player), variable(own, self)))
      : [];
  });
  emitIf(
    scope,
    or(...tests),
    (aimed) => fill(withOwnTarget(aimed, target, self)),
    (lost) => emit(lost, { op: "tell", parts: [self, " has no target"] }),
  );
}
