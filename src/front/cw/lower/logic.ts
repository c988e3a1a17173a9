/** `and`, `or` and `if`, whose later parts take effect only if they are reached. */
import type { Expr, Local } from "../../../ir/expression.js";
import { bool, choose, logic, read } from "../../../ir/shorthand.js";
import type { Statement } from "../../../ir/statement.js";
import type * as Ast from "../ast.js";
import { EMPTY } from "../untyped.js";
import { commonType, convert } from "./convert.js";
import { lower, lowerTest } from "./expressions.js";
import { emit, type Scope } from "./scope.js";

/** A branch of an expression, with the statements that run only if it is taken. */
function branch(scope: Scope, value: (inside: Scope) => Expr): { value: Expr; effects: Statement[] } {
  const effects: Statement[] = [];
  return { value: value({ ...scope, out: scope.out && effects }), effects };
}

function conditional(scope: Scope, test: Expr, yes: ReturnType<typeof branch>, no: ReturnType<typeof branch>): Expr {
  if (yes.effects.length + no.effects.length === 0) return choose(test, yes.value, no.value);
  const local: Local = { name: "result", type: yes.value.type };
  const [whenTrue, whenFalse] = [yes, no].map(({ effects, value }): Statement[] => [
    ...effects,
    { op: "assign", local, value, span: scope.span },
  ]);
  emit(scope, { op: "if", test, yes: whenTrue, no: whenFalse });
  return read(local);
}

export function lowerIf(scope: Scope, node: Ast.ExprOf<"if">): Expr {
  const test = lowerTest(scope, node.test);
  const [yes, no] = [node.yes, node.no].map((side) => branch(scope, (inside) => lower(inside, side)));
  // One side may well be a word that is meant to match nothing.
  for (const { value } of [yes, no]) scope.game.texts.delete(value);
  const type = commonType(scope, [yes.value, no.value]);
  if (!type) return yes.value === EMPTY ? EMPTY : no.value;
  yes.value = convert(scope, yes.value, type, node.yes.span);
  no.value = convert(scope, no.value, type, node.no.span);
  return conditional(scope, test, yes, no);
}

/** The comparison that `or K` carries on, in `rank is Q or K`. */
function openComparison(node: Ast.Expr): Ast.ExprOf<"binary"> | undefined {
  if (node.kind !== "binary") return undefined;
  if (node.operator === "or") return openComparison(node.right) ?? openComparison(node.left);
  return node.operator === "and"
    ? openComparison(node.right)
    : node.operator === "is" || node.operator === "is not"
      ? node
      : undefined;
}

function isBareValue(scope: Scope, node: Ast.Expr): boolean {
  const { game } = scope;
  if (node.kind === "number" || node.kind === "text") return true;
  if (node.kind !== "name") return false;
  const isCombo = game.formulas.get(node.name)?.kind === "combo";
  return isCombo ? !scope.group : !game.formulas.has(node.name) && lower(scope, node).type !== "bool";
}

/** Gives `rank is Q or K` as `rank is Q or rank is K`, and `rank is not Q or K` as neither. */
function carryOn(left: Ast.Expr, value: Ast.Expr): Ast.Expr | undefined {
  const open = openComparison(left);
  if (!open || left.kind !== "binary") return undefined;
  const carried = left.operator === "and" ? carryOn(left.right, value) : undefined;
  if (carried) return { ...left, right: carried };
  return {
    kind: "binary",
    operator: open.operator === "is" ? "or" : "and",
    left,
    right: { ...open, right: value },
    span: open.span,
  };
}

export function spellOut(scope: Scope, node: Ast.Expr): Ast.Expr {
  if (node.kind !== "binary" || node.operator !== "or") return node;
  const left = spellOut(scope, node.left);
  const { right } = node;
  if (!openComparison(left)) return { ...node, left };
  if (isBareValue(scope, right)) return carryOn(left, right) ?? node;
  const head =
    right.kind === "binary" && right.operator === "and" && isBareValue(scope, right.left)
      ? carryOn(left, right.left)
      : undefined;
  return head && right.kind === "binary" ? { ...right, left: head } : { ...node, left };
}

export function lowerLogic(scope: Scope, node: Ast.Expr): Expr {
  if (node.kind !== "binary" || (node.operator !== "and" && node.operator !== "or")) return lowerTest(scope, node);
  const left = node.operator === "or" ? lowerLogic(scope, node.left) : lowerTest(scope, node.left);
  const right = branch(scope, (inside) => lowerTest(inside, node.right));
  if (right.effects.length === 0) return logic(node.operator, left, right.value);
  const settled = { value: bool(node.operator === "or"), effects: [] };
  return node.operator === "and" ? conditional(scope, left, right, settled) : conditional(scope, left, settled, right);
}
