/**
 * A move that names several groups of cards is made in steps, one for each group, so that no step has to list the
 * pairs. A step is offered only if the next can be made.
 */
import type { Expr, Shape } from "../../../ir/expression.js";
import { and, arithmetic, asSet, compare, int, not, read, size } from "../../../ir/shorthand.js";
import type { Param } from "../../../ir/statement.js";
import type * as Ast from "../ast.js";
import { mentions, textAt } from "../ast.js";
import { fault } from "../messages.js";
import { lowerOffered } from "./choices.js";
import type { Context } from "./context.js";
import { openingOf } from "./costs.js";
import type { Scope } from "./scope.js";

type Choice = Pick<Ast.StatementOf<"choose">, "by" | "secret">;

/** The caption up to the words that lead to a later name, and the rest of it. */
function splitCaption(
  caption: Ast.Expr[] | undefined,
  isLater: (root: unknown) => boolean,
): (Ast.Expr[] | undefined)[] {
  const first = caption?.findIndex(isLater) ?? -1;
  if (!caption || first < 0) return [caption];
  const cut = caption[first - 1]?.kind === "text" ? first - 1 : first;
  return [cut > 0 ? caption.slice(0, cut) : undefined, caption.slice(cut)];
}

/** The first step, whose body is the choice of the next. */
export function inSteps(game: Context, node: Ast.Alternative, { by, secret }: Choice): Ast.Alternative {
  const [, cut] = node.params.flatMap(({ subset }, at) => (subset ? at : []));
  if (cut === undefined) return node;
  if (!node.body) game.report(fault(node.span, "two-groups"));
  const { label, guard, guardMessage: message, costs = [], body = [] } = node;
  const [earlier, later] = [node.params.slice(0, cut), node.params.slice(cut)];
  const { name, link = "," } = later[0];
  // A choice is known by its place.
  const { span } = name;
  const names = later.map((param) => param.name.text);
  const isLater = (root: unknown): boolean => names.some((one) => mentions(root, one));
  const opening = openingOf(body);
  const [first, second]: Ast.Statement[][] = [[], []];
  if (guard && isLater(guard)) second.push({ kind: "must", test: guard, ifAble: false, message, span });
  for (const line of body.slice(0, opening)) {
    (isLater(line) ? second : first).push(line);
    if (line.kind === "let" && isLater(line)) names.push(line.name.text);
  }
  const [opener, closer] = splitCaption(node.caption, isLater);
  const word = /^(,|joined)$/.test(link) ? "and" : link;
  const next: Ast.Alternative = {
    label: word,
    params: later,
    // All is paid at the last step, so that it is looked ahead to as it will be.
    costs,
    caption: closer,
    body: [...second, ...body.slice(opening)],
    span,
  };
  const chosen = earlier.flatMap(({ name, link }, at): Ast.Expr[] => [
    ...(at > 0 && link && link !== "joined" ? [textAt(span, link)] : []),
    { kind: "name", name: name.text, span: name.span },
  ]);
  const prompt = [...(opener ?? [textAt(span, label), ...chosen]), textAt(span, `${word} what?`)];
  const reason =
    second.flatMap((line) => (line.kind === "must" && !line.ifAble ? line : []))[0]?.message ??
    `That leaves no ${name.text} to choose`;
  /** That the next step can be made, keeping its `if able` lines as far as line `kept`. */
  const possible = (kept: number, message?: string): Ast.Statement => {
    const lines = next.body?.map((line, at) =>
      line.kind === "must" && at <= kept ? { ...line, ifAble: false } : line,
    );
    const move = inSteps(game, { ...next, body: lines }, { by, secret });
    return { kind: "must", test: { kind: "possible", move, span }, ifAble: kept >= 0, message, span };
  };
  const isIfAble = (line: Ast.Statement): line is Ast.StatementOf<"must"> => line.kind === "must" && line.ifAble;
  // An `if able` must look only at the first steps that can be completed.
  const soft = first.some(isIfAble) ? first.splice(first.findIndex(isIfAble)) : [];
  return {
    ...node,
    params: earlier,
    guard: isLater(guard) ? undefined : guard,
    costs: undefined,
    caption: opener,
    body: [
      ...first,
      ...soft.filter((line) => line.kind === "let"),
      possible(-1, reason),
      ...soft.filter((line) => line.kind === "must"),
      ...second.flatMap((line, at) => (isIfAble(line) ? possible(at, line.message ?? reason) : [])),
      { kind: "choose", mode: "choose", alternatives: [next], by, secret, prompt, span },
    ],
  };
}

function anyFits({ local, from, subset }: Param, test: Expr): Expr {
  if (!subset) return { op: "any", of: from, each: { item: local, body: test }, type: "bool" };
  const isFree = test.op === "const" && test.value === 1;
  const [{ minSize = int(1), maxSize, ...terms }] = subset;
  if (isFree && subset.length === 1 && !Object.values(terms).some(Boolean))
    return not(compare("<", maxSize ? arithmetic("min", size(from), maxSize) : size(from), minSize));
  const narrowed = (shape: Shape): Shape => {
    const { item, body } = shape.test ?? {};
    const own: Expr = item && body ? { op: "let", local: item, value: read(local), body, type: "bool" } : and();
    return isFree ? shape : { ...shape, test: { item: local, body: and(own, test) } };
  };
  return { op: "has", of: asSet(from), pattern: subset.map(narrowed), type: "bool" };
}

/** Whether the step has any legal move. */
export function lowerPossible(scope: Scope, step: Ast.Alternative): Expr {
  const { params, musts } = lowerOffered(scope, step).offered;
  const tests = musts.flatMap(({ test, ifAble, implied }) => (ifAble || implied ? [] : test));
  return params.reduceRight((test, param) => anyFits(param, test), and(...tests));
}
