/** Point maps. Those that are fixed for each card become tables. */

import { evaluate } from "../../../ir/evaluate.js";
import type { Expr, Local } from "../../../ir/expression.js";
import { and, arithmetic, choose, int, isNone, logic, lookup, not, once, or, read } from "../../../ir/shorthand.js";
import { isScalar, NO_INT } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { equals } from "./comparisons.js";
import { lower, lowerAs, lowerTest } from "./expressions.js";
import { listOnCard } from "./lists.js";
import { itemScope, type Scope, topScope } from "./scope.js";

type Points = Ast.DeclarationOf<"points">;

interface PointsLine {
  readonly test: Expr;
  readonly values: readonly Expr[];
}

const MAX_VALUES = 64;

function matches(scope: Scope, points: Points, card: Expr, node: Ast.Expr): Expr {
  const { cards } = scope.game;
  const valueIs = (attribute: string | undefined, value: Ast.Expr): Expr | undefined => {
    const found = attribute === undefined ? undefined : cards.attribute(attribute);
    const own =
      found && (found.list ? listOnCard(scope.game, found.list, card) : lookup(found.table, card, found.type));
    return own && equals(scope, own, lower(scope, value), value.span);
  };
  if (node.kind === "binary" && (node.operator === "and" || node.operator === "or")) {
    const labelled =
      node.operator === "and" && node.left.kind === "name" && cards.attribute(node.left.name)?.type !== "bool"
        ? valueIs(node.left.name, node.right)
        : undefined;
    return (
      labelled ??
      logic(node.operator, matches(scope, points, card, node.left), matches(scope, points, card, node.right))
    );
  }
  if (node.kind === "name" && /^(all|all_cards|any)$/.test(node.name)) return and();
  const value = lower(scope, node);
  if (value.type === "bool") return value;
  const ofAttribute =
    value.type === "card" || value.type === "cards" ? undefined : valueIs(points.attribute?.text, node);
  if (ofAttribute) return ofAttribute;
  const [from, to] = value.op === "range" ? [evaluate(value.from), evaluate(value.to)] : [];
  if (from === undefined || to === undefined || to - from > 1000 || isScalar(value.type))
    return equals(scope, card, value, node.span);
  return or(
    ...Array.from({ length: to - from + 1 }, (_, step) => lookup(cards.having(String(from + step)), card, "bool")),
  );
}

function linesOf(outer: Scope, points: Points, card: Expr, name: Ast.Name): PointsLine[] {
  const { game } = outer;
  const scope = itemScope(topScope(game, points.span, { player: outer.player, team: outer.team }), card);
  if (points.attribute && !game.cards.attribute(points.attribute.text)) {
    throw game.unknown(points.attribute, "unknown-attribute", game.cards.attributeSpans.keys());
  }
  const lines: PointsLine[] = [];
  game.expand(points, name, () => {
    for (const { selectors, test, values } of points.lines) {
      game.attempt(() => {
        const selected =
          selectors.length > 0
            ? or(...selectors.map((selector) => matches(scope, points, card, selector)))
            : not(or(...lines.map((line) => line.test)));
        lines.push({
          test: and(selected, test ? lowerTest(scope, test) : and()),
          values: values.map((value) => lowerAs(scope, value, "int")),
        });
      });
    }
  });
  return lines;
}

/** For each card, the totals that it may count as; undefined if they change during play. */
function fixedValues(scope: Scope, points: Points, name: Ast.Name): number[][] | undefined {
  const { cards } = scope.game;
  return scope.game.memo(`points ${points.name.text}`, () => {
    const local: Local = { name: "card", type: "card" };
    const lines = linesOf(scope, points, read(local), name);
    const byCard: number[][] = [];
    for (const card of cards.cards.keys()) {
      const known = new Map([[local, card]]);
      let totals = [0];
      for (const line of lines) {
        const applies = evaluate(line.test, known);
        const values = applies ? line.values.map((value) => evaluate(value, known)) : [0];
        if (applies === undefined || !values.every((value) => value !== undefined)) return undefined;
        totals = [
          ...new Set(totals.flatMap((total) => values.map((value) => (value === NO_INT ? total : total + value)))),
        ];
        if (totals.length > MAX_VALUES || totals.some((total) => Math.abs(total) >= 2 ** 31))
          throw fault(points.span, "too-complex");
      }
      byCard.push(totals);
    }
    return byCard;
  });
}

/** A card with several values reads as the first of them. */
export function pointsOf(scope: Scope, points: Points, card: Expr, name: Ast.Name): Expr {
  const { game } = scope;
  game.note(name, "points", points.name.span);
  const fixed = fixedValues(scope, points, name);
  if (fixed)
    return lookup(
      game.memo(`first points ${name.text}`, () => fixed.map(([first]) => first)),
      card,
      "int",
    );
  return once(card, (held) => {
    const parts = linesOf(scope, points, held, name).map(({ test, values }) => choose(test, values[0], int(0)));
    return choose(
      isNone(held),
      int(NO_INT),
      parts.reduce((left, right) => arithmetic("+", left, right), int(0)),
    );
  });
}

export function lowerBest(scope: Scope, node: Ast.ExprOf<"best">): Expr {
  const { game } = scope;
  const points = game.formulas.get(node.points.text);
  if (points?.kind !== "points") throw game.unknown(node.points, "unknown-points", [...game.formulas.keys(), "split"]);
  const values = fixedValues(scope, points, node.points);
  if (!values) throw fault(node.points.span, "points-not-fixed", node.points.text);
  const limit = node.limit ? lowerAs(scope, node.limit, "int") : int(2 ** 31 - 1);
  return { op: "bestTotal", of: lowerAs(scope, node.of, "cards"), values, limit, type: "int" };
}
