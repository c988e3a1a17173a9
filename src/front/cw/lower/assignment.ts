/** `let` and assignment. */

import type { Expr } from "../../../ir/expression.js";
import {
  and,
  arithmetic,
  compare,
  int,
  join,
  list,
  listOf,
  not,
  plus,
  read,
  size,
  slice,
  variable,
} from "../../../ir/shorthand.js";
import { isScalar, itemType, type Type } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { nameOf } from "../ast.js";
import { fault } from "../messages.js";
import { spanKey } from "../resolve/declarations.js";
import { EMPTY, NONE } from "../untyped.js";
import { arrangeCards } from "./arrangement.js";
import { joinValues } from "./collections.js";
import { cardsOf, convert, givesCards, items } from "./convert.js";
import { warnIfOutside, warnIfUnmatched } from "./doubts.js";
import { lower, lowerLike, lowerTest, operate, positionFor } from "./expressions.js";
import { member, slotOf } from "./members.js";
import { bindingOf, lowerName, namesInReach } from "./names.js";
import { lowerReason } from "./narration.js";
import { bind, emit, emitFor, emitIf, hold, newLocal, type Scope } from "./scope.js";
import { scoreVariable, teamOf } from "./seating.js";

/** Something that can be assigned to. */
interface Target {
  readonly value: Expr;
  /** Where to record its type, while that is unknown. */
  readonly untyped?: string;
  write(scope: Scope, value: Expr): void;
}

/** A location that is named stands for the cards in it now. One that is found, as by `place of card`, stays itself. */
export function snapshot(scope: Scope, node: Ast.Expr, value: Expr): Expr {
  const found = node.kind === "unary" || (node.kind === "member" && /^(place|location)$/.test(node.name.text));
  const named = value.op === "place" || value.op === "local" || value.op === "if";
  return value.type === "location" && named && !found ? items(scope, value, node.span) : value;
}

export function lowerLet(scope: Scope, node: Ast.StatementOf<"let">): void {
  const { game } = scope;
  const value = game.attempt(() => snapshot(scope, node.value, lower(scope, node.value)));
  const key = `${spanKey(node.name.span)} ${scope.instance}`;
  const type = game.inference.types.get(key);
  if (!value) bind(scope, node.name, undefined);
  else if ((value === NONE || value === EMPTY) && !type) bind(scope, node.name, value, key);
  else
    bind(
      scope,
      node.name,
      read(
        newLocal(
          scope,
          node.name.text,
          type && (value === NONE || value === EMPTY) ? convert(scope, value, type, node.span) : value,
        ),
      ),
    );
}

function ownedTarget(scope: Scope, owner: Expr, name: Ast.Name): Target | undefined {
  const { game } = scope;
  const found = slotOf(game, owner, name.text);
  if (found && "variable" in found.slot) {
    const { slot } = found;
    const write = (inside: Scope, value: Expr): void =>
      emit(inside, { op: "set", variable: slot.variable, owner: found.owner, value });
    return { value: member(scope, owner, name), untyped: slot.untyped && spanKey(slot.span), write };
  }
  if (found || name.text !== "score" || (owner.type !== "player" && owner.type !== "team")) return undefined;
  const own = scoreVariable(game, owner.type);
  const shared =
    owner.type === "player" && game.teams.length > 0
      ? variable(scoreVariable(game, "team"), teamOf(game, owner))
      : undefined;
  return {
    value: member(scope, owner, name),
    write: (inside, value) =>
      emit(inside, { op: "set", variable: own, owner, value: shared ? arithmetic("-", value, shared) : value }),
  };
}

function namedTarget(scope: Scope, name: Ast.Name): Target | undefined {
  const { game } = scope;
  const binding = bindingOf(scope, name.text);
  const slot = game.slots.table.get(name.text);
  if (binding) {
    const value = lowerName(scope, name);
    if (binding.untyped) return { value, untyped: binding.untyped, write: () => {} };
    return value.op === "local"
      ? { value, write: (inside, next) => emit(inside, { op: "assign", local: value.local, value: next }) }
      : undefined;
  }
  if (slot && "variable" in slot) {
    const write = (inside: Scope, value: Expr): void => emit(inside, { op: "set", variable: slot.variable, value });
    return { value: lowerName(scope, name), untyped: slot.untyped && spanKey(slot.span), write };
  }
  const owned = [scope.team, scope.player, scope.self]
    .map((owner) => owner && ownedTarget(scope, owner, name))
    .find(Boolean);
  if (owned || [...namesInReach(scope)].includes(name.text)) return owned;
  throw game.unknown(name, "unknown-variable", namesInReach(scope));
}

function itemTarget(scope: Scope, node: Ast.ExprOf<"index">): Target | undefined {
  const whole = targetOf(scope, node.of);
  if (!whole || whole.untyped) return whole && { value: NONE, write: () => {} };
  const of = whole.value;
  if (isScalar(of.type) || of.type === "cards") return undefined;
  const key = lower(scope, node.index);
  warnIfUnmatched(scope, key);
  warnIfOutside(scope, of, key, node);
  const index = hold(scope, positionFor(scope, of, key, node.index));
  const write = (inside: Scope, value: Expr): void => {
    const outside = not(and(compare(">=", index, int(1)), compare("<=", index, size(of))));
    emitIf(inside, outside, (failing) =>
      emit(failing, { op: "fail", parts: [`"${scope.game.quote(node.of.span)}" has no item `, index, "."] }),
    );
    const head = join("with", slice(of, int(1), plus(index, -1)), list([value], of.type));
    whole.write(inside, join("with", head, slice(of, plus(index, 1), size(of))));
  };
  return { value: { op: "item", of, index, type: itemType(of.type) }, write };
}

function targetOf(scope: Scope, node: Ast.Expr): Target | undefined {
  if (node.kind === "name") return namedTarget(scope, nameOf(node));
  if (node.kind === "index") return itemTarget(scope, node);
  if (node.kind !== "member") return undefined;
  const owner = lower(scope, node.of);
  return owner === NONE
    ? { value: NONE, write: () => {} }
    : ownedTarget(scope, owner.op === "local" ? owner : hold(scope, owner), node.name);
}

function typeToLearn(start: Expr, value: Expr): Type {
  if (start !== EMPTY) return value.type;
  return value.type === "cards" ? listOf("card") : isScalar(value.type) ? listOf(value.type) : value.type;
}

function assignTo(scope: Scope, target: Target, node: Ast.StatementOf<"assign">): void {
  const { type } = target.value;
  const isTyped = !target.untyped && target.value !== NONE;
  let value =
    isTyped && type === "bool" ? lowerTest(scope, node.value) : lowerLike(scope, node.value, isTyped ? type : "int");
  if (!isTyped && value.op === "place") value = snapshot(scope, node.value, value);
  if (node.operator !== "=") {
    const operator = node.operator[0] as "+";
    const sides = { left: node.target, right: node.value, span: node.span };
    value =
      target.value === EMPTY
        ? joinValues(scope, operator === "+" ? "with" : "without", EMPTY, value, node.span)
        : operate(scope, operator, target.value, value, sides);
  }
  if (isTyped && node.reason) lowerReason(scope, node.reason, target.value, node.target.span);
  if (isTyped) target.write(scope, convert(scope, value, type, node.value.span));
  else if (target.untyped && value !== NONE && value !== EMPTY)
    scope.game.inference.learn(target.untyped, typeToLearn(target.value, value));
}

export function lowerAssign(scope: Scope, node: Ast.StatementOf<"assign">): void {
  const { target: left } = node;
  const target = targetOf(scope, left);
  if (target) {
    assignTo(scope, target, node);
    return;
  }
  const value = lower(scope, left);
  if (value.type === "location" && scope.arranging && node.operator === "=") arrangeCards(scope, value, node.value);
  else if (left.kind === "member" && value.op === "map") {
    // `hand.tapped = false` and `players.bid = 0` set it for each.
    const many = lower(scope, left.of);
    const of = givesCards(many.type) ? cardsOf(scope, many, left.span) : many;
    emitFor(scope, of, { name: "it", type: itemType(of.type) }, (inside, one) => {
      const each = ownedTarget(inside, one, left.name);
      if (!each) throw fault(left.span, "not-assignable", scope.game.quote(left.span));
      assignTo(inside, each, node);
    });
  } else
    throw fault(
      left.span,
      value.type === "location" ? "location-assigned" : "not-assignable",
      scope.game.quote(left.span),
    );
}
