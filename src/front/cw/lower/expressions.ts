/** Checks an expression and lowers it. What it does on the way, such as dealing, is emitted before it. */

import type { Expr, Local } from "../../../ir/expression.js";
import {
  arithmetic,
  bool,
  choose,
  compare,
  int,
  isNone,
  item,
  missing,
  not,
  read,
  writtenAt,
} from "../../../ir/shorthand.js";
import { isScalar, itemType, type Type } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { nameOf } from "../ast.js";
import { fault, SOURCE_LIMITS } from "../messages.js";
import { EMPTY, KIND, NONE } from "../untyped.js";
import { inWords } from "../words.js";
import {
  asCopies,
  countCompared,
  joinValues,
  listLiteral,
  lowerKeyed,
  lowerMap,
  lowerQuantifier,
  lowerRange,
  lowerTake,
  lowerWhere,
  pickAtRandom,
} from "./collections.js";
import { lowerEvery, lowerSplit } from "./combos.js";
import { equals, lowerComparison } from "./comparisons.js";
import { convert, givesCards, items, mismatch, symbolNamed, toNumber } from "./convert.js";
import { warnIfOutside, warnIfUnmatched } from "./doubts.js";
import { lowerCall } from "./functions.js";
import { allKinds, asKind, hasKinds, kindsListed, ownPlace } from "./kinds.js";
import { warnIfUnsplit } from "./lists.js";
import { lowerIf, lowerLogic, spellOut } from "./logic.js";
import { member } from "./members.js";
import { lowerDeal, newPlace } from "./movement.js";
import { bindingOf, chainOf, lowerName, valuesNamed } from "./names.js";
import { place } from "./places.js";
import { lowerBest } from "./points.js";
import { emit, inner, type Scope } from "./scope.js";
import { after } from "./seating.js";
import { wordsOf } from "./statements.js";
import { lowerPossible } from "./steps.js";
import { lowerTargets } from "./targets.js";
import { lowerTerm } from "./terms.js";
import { lowerCreate } from "./tokens.js";

export function lowerAs(scope: Scope, node: Ast.Expr, type: Type): Expr {
  if (type === "bool") return lowerTest(scope, node);
  const value = type === "location" ? lowerSource(scope, node) : lowerLike(scope, node, type);
  return convert(scope, value, type, node.span);
}

/** Beside a named value, a word that is one is read so, even if a location or a card shares it. */
export function lowerLike(scope: Scope, node: Ast.Expr, type: Type): Expr {
  const { game } = scope;
  const value = type === "symbol" && node.kind === "name" ? game.values.get(node.name)?.value : undefined;
  if (!value || node.kind !== "name") return lower(scope, node);
  const shadowed = game.slots.player.has(node.name) && !scope.player;
  const plain = shadowed || game.formulas.has(node.name) ? value : lower(scope, node);
  return plain.type === "symbol" || (plain.type === "int" && plain.op !== "const") ? plain : value;
}

/**
 * Where a collection is expected, an unknown name is most likely a location's, and an attribute's or a precedence's
 * name is the list of its values, even if there is a card at hand that has one of them.
 */
export function lowerSource(scope: Scope, node: Ast.Expr): Expr {
  if (node.kind !== "name") return lower(scope, node);
  const value = lowerName(scope, nameOf(node), "location");
  warnIfUnsplit(scope.game, value, node.span);
  return (value.op === "lookup" && !bindingOf(scope, node.name) && valuesNamed(scope.game, node.name)) || value;
}

export function lowerItems(scope: Scope, node: Ast.Expr): Expr {
  return items(scope, lowerSource(scope, node), node.span);
}

/** Within a `where` over cards, a value or a card's name is a test of the card. */
export function asTest(scope: Scope, value: Expr, node: Ast.Expr): Expr {
  if (value.type === "bool") return value;
  if (value === NONE) return bool(false);
  if (scope.game.keywordNumbers.has(value)) return compare(">", value, int(0));
  const subject = [...chainOf(scope)].find((names) => names.subject)?.subject;
  const named = (value.type === "symbol" && value.op === "const") || scope.game.cardNames.has(value);
  if ((subject?.type === "card" || subject?.type === KIND) && named) return equals(scope, subject, value, node.span);
  const problem = mismatch(scope, node.span, "true or false", value);
  const text = scope.game.quote(node.span);
  throw problem.hint(
    `Try "${text} ${value.type === "int" ? "> 0" : isScalar(value.type) && value.type !== "location" ? "is not none" : "is not empty"}".`,
  );
}

export function lowerTest(scope: Scope, node: Ast.Expr): Expr {
  return asTest(scope, lower(scope, node), node);
}

/** Lowers values from left to right, keeping each as it was before a later one changed the game. */
export function inOrder(scope: Scope, parts: readonly ((earlier: Expr[]) => Expr)[]): Expr[] {
  const values: Expr[] = [];
  const marks: number[] = [];
  for (const part of parts) {
    values.push(part(values));
    marks.push(scope.out?.length ?? 0);
  }
  const total = marks.at(-1) ?? 0;
  for (let at = values.length - 1; at >= 0 && scope.out; at--) {
    const value = values[at];
    if (marks[at] === total || value.op === "const" || value.op === "local" || value === EMPTY) continue;
    const local: Local = { name: "held", type: value.type };
    scope.out.splice(marks[at], 0, { op: "assign", local, value, span: scope.span });
    values[at] = read(local);
  }
  return values;
}

export function lowerAll(scope: Scope, nodes: readonly Ast.Expr[]): Expr[] {
  return inOrder(
    scope,
    nodes.map((node) => () => lower(scope, node)),
  );
}

/** `+` and `-` also join lists and take from them. */
export function operate(
  scope: Scope,
  operator: "+" | "-" | "*" | "/" | "mod",
  left: Expr,
  right: Expr,
  node: { left: Ast.Expr; right: Ast.Expr; span: Ast.Expr["span"] },
): Expr {
  const adds = operator === "+" || operator === "-";
  const isPlayerCount = left.op === "range" && itemType(left.type) === "player" && right.type === "int";
  if (adds && !isPlayerCount && (!isScalar(left.type) || givesCards(left.type))) {
    return joinValues(scope, operator === "+" ? "with" : "without", left, right, node.right.span);
  }
  return writtenAt(
    node.span,
    arithmetic(operator, toNumber(scope, left, node.left.span), toNumber(scope, right, node.right.span)),
  );
}

function lowerBinary(scope: Scope, node: Ast.ExprOf<"binary">): Expr {
  const { operator } = node;
  switch (operator) {
    case "and":
    case "or":
      return lowerLogic(scope, spellOut(scope, node));
    case "..":
      return lowerRange(scope, node);
    case "+":
    case "-":
    case "*":
    case "/":
    case "mod": {
      const [left, right] = lowerAll(scope, [node.left, node.right]);
      return operate(scope, operator, left, right, node);
    }
    case "with":
    case "without": {
      const [left, right] = lowerAll(scope, [node.left, operator === "without" ? asCopies(node.right) : node.right]);
      return joinValues(scope, operator, left, right, node.right.span);
    }
    case "after":
    case "before": {
      const right = lower(scope, node.right);
      // `player after dealer` is the next player from the dealer.
      const [from, steps] =
        right.type === "player"
          ? [right, int(1)]
          : [lowerAs(scope, node.left, "player"), toNumber(scope, right, node.right.span)];
      return after(scope.game, from, operator === "after" ? steps : arithmetic("-", int(0), steps));
    }
    default:
      return lowerComparison(scope, node, operator);
  }
}

function lowerUnary(scope: Scope, node: Ast.ExprOf<"unary">): Expr {
  if (node.operator === "not") return not(lowerTest(scope, node.of));
  if (node.operator === "printed") return lower({ ...scope, printed: true }, node.of);
  if (node.operator === "new") {
    // `new meld` is a new one of `melds`.
    const plural = node.of.kind === "name" ? { ...node.of, name: `${node.of.name}s` } : undefined;
    const isSingular = plural && scope.game.families.some(({ name, count }) => count && name === plural.name);
    return newPlace(scope, lowerSource(scope, isSingular ? plural : node.of), node.span);
  }
  if (node.operator === "-") {
    return node.of.kind === "number"
      ? int(0 - node.of.value)
      : writtenAt(node.span, arithmetic("-", int(0), lowerAs(scope, node.of, "int")));
  }
  if (!scope.out) throw fault(node.span, "effect-not-allowed", scope.game.quote(node.span));
  const plain = lower(scope, node.of);
  if (node.operator === "roll") {
    return pickAtRandom(
      scope,
      plain.type === "int"
        ? { op: "range", from: int(1), to: plain, type: { list: "int" } }
        : items(scope, plain, node.span),
      node.span,
    );
  }
  const value = plain.op === "place" ? items(scope, plain, node.span) : plain;
  const into: Local = { name: "announced", type: value.type };
  emit(scope, { op: "announce", value, what: inWords(scope.game.quote(node.of.span)), into, worded: !!node.words });
  if (node.words) {
    const speaking = inner(scope);
    speaking.names.bindings.set("it", { value: read(into) });
    emit(scope, { op: "tell", parts: wordsOf(speaking, node.words) });
  }
  return plain === NONE ? NONE : read(into);
}

function lowerIndex(scope: Scope, node: Ast.ExprOf<"index">): Expr {
  const { game } = scope;
  const [of, key] = inOrder(scope, [() => lowerSource(scope, node.of), () => lower(scope, node.index)]);
  const whole = game.wholeFamilies.get(of);
  if (of === NONE || of === EMPTY) return NONE;
  warnIfUnmatched(scope, key);
  if (whole && game.keyed.has(whole.family)) return ownPlace(scope, whole, key, node.index.span);
  const index = positionFor(scope, of, key, node.index);
  warnIfOutside(scope, of, key, node);
  if (whole && index.op === "const" && (index.value < 1 || index.value > (whole.family.count ?? 1))) {
    throw fault(node.index.span, "index-out-of-range", whole.family.name, whole.family.count ?? 1);
  }
  const places = index.op === "const" ? game.listPlaces.get(of) : undefined;
  if (places && index.op === "const") return places[index.value - 1] ?? missing(itemType(of.type));
  return whole ? place(whole.family, whole.owner, index) : item(items(scope, of, node.of.span), index);
}

/** An index may also be a player, or a named value such as a suit, which counts by its place among its kind. */
export function positionFor(scope: Scope, of: Expr, key: Expr, node: Ast.Expr): Expr {
  const { attribute, values } = (of.op === "variable" && scope.game.byValue.get(of.variable)) || {};
  if (attribute && values && key !== NONE) {
    const isCard = key.type !== "symbol" && asKind(scope.game, key) && scope.game.cards.attribute(attribute);
    const value = isCard ? member(scope, key, { text: attribute, span: node.span }) : key;
    if (value.type === "symbol") return { op: "position", of: values, item: value, type: "int" };
    if (isCard) throw fault(node.span, "several-keys", attribute);
  }
  if (key.type === "player" || key.type === "team")
    return arithmetic("+", { op: "cast", of: key, type: "int" }, int(1));
  const kind = key.type === "symbol" ? undefined : asKind(scope.game, key);
  if (kind) return { op: "position", of: allKinds(scope.game), item: kind, type: "int" };
  if (key.type !== "symbol" || key === NONE) return toNumber(scope, key, node.span);
  const { cards, symbols } = scope.game;
  const make = (): number[] =>
    symbols.map(
      (_, symbol) =>
        cards
          .nameable()
          .map(({ values, type }) => (type === "symbol" ? values.indexOf(symbol) + 1 : 0))
          .find(Boolean) ?? 0,
    );
  return choose(isNone(key), int(0), {
    op: "lookup",
    table: scope.game.memo("positions of values", make),
    key,
    type: "int",
  });
}

function dispatch(scope: Scope, node: Ast.Expr): Expr {
  switch (node.kind) {
    case "number":
      return int(node.value);
    case "text": {
      const value = symbolNamed(scope, node.value);
      scope.game.texts.set(value, node);
      return value;
    }
    case "name":
      return lowerName(scope, nameOf(node));
    case "list":
      return listLiteral(scope, node);
    case "member": {
      if (node.name.text === "kinds" && node.of.kind === "list" && hasKinds(scope.game))
        return kindsListed(scope, node.of);
      const isOfList =
        node.of.kind === "name" && valuesNamed(scope.game, node.of.name) && /^(size|first|last)$/.test(node.name.text);
      return countCompared(scope, node) ?? member(scope, (isOfList ? lowerSource : lower)(scope, node.of), node.name);
    }
    case "index":
      return lowerIndex(scope, node);
    case "call":
      return lowerCall(scope, node, true);
    case "unary":
      return lowerUnary(scope, node);
    case "binary":
      return lowerBinary(scope, node);
    case "if":
      return lowerIf(scope, node);
    case "where":
      return lowerWhere(scope, node);
    case "map":
      return lowerMap(scope, node);
    case "keyed":
      return lowerKeyed(scope, node);
    case "quantifier":
      return lowerQuantifier(scope, node);
    case "take":
      return lowerTake(scope, node);
    case "term":
      return lowerTerm(scope, node);
    case "every":
      return lowerEvery(scope, node);
    case "split":
      return lowerSplit(scope, node);
    case "best":
      return lowerBest(scope, node);
    case "create":
      return lowerCreate(scope, node, true);
    case "targets":
      return lowerTargets(scope, node);
    case "possible":
      return lowerPossible(scope, node.move);
    case "deal":
      return lowerDeal(scope, node, true);
  }
}

/** Counts the work done, since combos and points that use each other can multiply it. */
export function deeper<Result>(scope: Scope, span: Ast.Expr["span"], work: () => Result): Result {
  const { game } = scope;
  if (++game.work.steps > SOURCE_LIMITS.steps) throw fault(span, "too-complex").stop();
  if (++game.work.depth > SOURCE_LIMITS.depth) throw fault(span, "too-deep", SOURCE_LIMITS.depth).stop();
  const result = work();
  game.work.depth--;
  return result;
}

export function lower(scope: Scope, node: Ast.Expr): Expr {
  return deeper(scope, node.span, () => dispatch(scope, node));
}
