/** Calls of defines and of the built-in functions. */

import type { Expr, Func, Local } from "../../../ir/expression.js";
import {
  arithmetic,
  asList,
  choose,
  flatten,
  int,
  map,
  once,
  read,
  size,
  slice,
  writtenAt,
} from "../../../ir/shorthand.js";
import { isScalar, itemType, type Type } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { STATEMENT_WORDS } from "../parse/statements.js";
import { checkArity, formulaArity } from "../resolve/rules.js";
import { EMPTY, NONE } from "../untyped.js";
import { describe } from "../words.js";
import { aggregate } from "./collections.js";
import { comboTest } from "./combos.js";
import type { Context } from "./context.js";
import { commonType, convert, isListOf, items, toNumber } from "./convert.js";
import { warnIfItTwice } from "./doubts.js";
import { inOrder, lower, lowerSource, lowerTest } from "./expressions.js";
import { builtinMember, declaredMember, member } from "./members.js";
import { callRule } from "./rules.js";
import { type Scope, topScope, withName } from "./scope.js";

type Builtin = (scope: Scope, args: Expr[], span: Ast.Expr["span"]) => Expr;

function extreme(operator: "min" | "max"): Builtin {
  return (scope, args, span) => {
    if (args.length === 1)
      return aggregate(
        scope,
        operator === "max" ? "highest" : "lowest",
        items(scope, args[0], span),
        (one) => one,
        span,
      );
    return args
      .map((arg) => toNumber(scope, arg, span))
      .reduce((left, right) => writtenAt(span, arithmetic(operator, left, right)));
  };
}

/** Each with the fewest and the most arguments that it takes. */
export const BUILTINS = new Map<string, readonly [number, number, Builtin]>([
  ["min", [1, 100, extreme("min")]],
  ["max", [1, 100, extreme("max")]],
  [
    "abs",
    [
      1,
      1,
      (scope, [of], span) =>
        once(toNumber(scope, of, span), (held) => arithmetic("max", held, arithmetic("-", int(0), held))),
    ],
  ],
  [
    "position",
    [
      2,
      2,
      (scope, [one, many], span) => {
        const of = items(scope, many, span);
        return of === EMPTY
          ? NONE
          : { op: "position", of, item: convert(scope, one, itemType(of.type), span), type: "int" };
      },
    ],
  ],
  [
    "slice",
    [
      2,
      3,
      (scope, [many, from, to], span) =>
        once(items(scope, many, span), (of) =>
          slice(of, toNumber(scope, from, span), to ? toNumber(scope, to, span) : size(of)),
        ),
    ],
  ],
  [
    "flatten",
    [1, 1, (scope, [many], span) => flatten(map(items(scope, many, span), (part) => asList(items(scope, part, span))))],
  ],
]);

/** A pure rule's statements as one expression. */
function pureValue(scope: Scope, steps: Ast.Block): Expr {
  const [step, ...rest] = steps;
  if (!step) return NONE;
  if (step.kind === "return" && step.value) return lower(scope, step.value);
  if (step.kind === "let") {
    const plain = lower(scope, step.value);
    const value = plain.op === "place" ? items(scope, plain, step.span) : plain;
    return value === EMPTY
      ? pureValue(withName(scope, step.name, value), rest)
      : once(value, (held) => pureValue(withName(scope, step.name, held), rest));
  }
  if (step.kind !== "if") return NONE;
  const test = lowerTest(scope, step.test);
  const sides = [step.yes, step.no ?? []].map((side) => pureValue(scope, [...side, ...rest]));
  const type = commonType(scope, sides);
  const [yes, no] = sides.map((side) => (type ? convert(scope, side, type, step.span) : side));
  return type ? choose(test, yes, no) : yes;
}

const isOneKind = (game: Context, value: Expr): boolean =>
  value.type === "cards" && (game.cardNames.has(value) || game.oneKind.has(value));

function typeKey(game: Context, value: Expr): string {
  if (isOneKind(game, value)) return "copies";
  return value === NONE ? "none" : value === EMPTY ? "[]" : JSON.stringify(value.type);
}

/** The parameters of a rule or define for these arguments, and the scope of its body. Whose turn it is comes first. */
export function enter(
  caller: Scope,
  declaration: { params: readonly Ast.Name[]; span: Ast.Expr["span"] },
  args: readonly Expr[],
  extra: Partial<Scope>,
): { scope: Scope; params: Local[] } {
  const params: Local[] = [];
  const param = (name: string, type: Type): Expr => read(params[params.push({ name, type }) - 1]);
  const [player, team] = [caller.player && param("player", "player"), caller.team && param("team", "team")];
  let scope = topScope(caller.game, declaration.span, { player, team, ...extra });
  const values = args.map((arg, at) =>
    arg === NONE || arg === EMPTY ? arg : param(declaration.params[at].text, arg.type),
  );
  for (const [at, value] of values.entries()) {
    if (isOneKind(caller.game, args[at])) caller.game.oneKind.add(value);
    if (caller.game.oneKind.has(value) && /^(kind|card)$/.test(declaration.params[at].text))
      caller.game.anyCopy.add(value);
    scope = withName(scope, declaration.params[at], value);
  }
  return { scope: values.length === 1 && values[0].type === "card" ? { ...scope, self: values[0] } : scope, params };
}

export function passed(caller: Scope, args: readonly Expr[]): Expr[] {
  return [caller.player, caller.team, ...args].flatMap((arg) =>
    arg === undefined || arg === NONE || arg === EMPTY ? [] : arg,
  );
}

export function instanceKey(caller: Scope, name: string, args: readonly Expr[]): string {
  return `${name}(${args.map((arg) => typeKey(caller.game, arg)).join()}) ${caller.player ? "player" : ""} ${caller.team ? "team" : ""}`;
}

/** Whether a define's one parameter is plainly a single card or player, by its name. */
function takesOne(params: readonly Ast.Name[], arg: Expr): boolean {
  const isMany = arg.type === "location" || !isScalar(arg.type);
  const wanted = /^(card|c)$/.test(params[0].text)
    ? "card"
    : /^(player|p)$/.test(params[0].text)
      ? "player"
      : undefined;
  return isMany && wanted !== undefined && (arg.type === "location" ? wanted === "card" : isListOf(arg.type, wanted));
}

/** `asMember` is for `hand.power`, which reads a define of one card on each card. */
export function callFormula(caller: Scope, name: Ast.Name, args: readonly Expr[], asMember = false): Expr {
  const { game } = caller;
  const formula = game.formulas.get(name.text);
  const declaration = formula?.kind === "define" ? formula : game.rules.get(name.text);
  if (!declaration) throw game.unknown(name, "unknown-rule", []);
  checkArity(name, declaration.params, args.length);
  if (asMember && takesOne(declaration.params, args[0]))
    return map(items(caller, args[0], name.span), (one) => callFormula(caller, name, [one]));
  game.used.add(declaration);
  const key = instanceKey(caller, name.text, args);
  let instance = game.funcs.get(key);
  if (!instance) {
    const { scope, params } = enter(caller, declaration, args, { instance: key });
    const func: Func = { name: name.text, params, body: { op: "load", address: int(0), type: "int" } };
    instance = { func, type: game.inference.types.get(key) };
    game.funcs.set(key, instance);
    const body = game.attempt(() =>
      declaration.kind === "define" ? lower(scope, declaration.value) : pureValue(scope, declaration.body),
    );
    instance.done = true;
    if (body && instance.guessed && body !== NONE && body !== EMPTY) game.inference.learn(key, body.type);
    if (body) func.body = instance.type ? convert(scope, body, instance.type, declaration.span) : body;
    instance.type = body && func.body.type;
  }
  const { func, type, done } = instance;
  game.note(name, "define", declaration.name.span, type && describe(type));
  if (!type && done) throw game.unknown(name, "unknown-rule", []).silence();
  // A define that calls itself stands as `none` until a pass has shown what it gives.
  instance.guessed ||= !type;
  if (!type) return NONE;
  return func.body.op === "const" || func.body === EMPTY
    ? func.body
    : { op: "call", func, args: passed(caller, args), type, span: name.span };
}

/** `wanted` says whether the value will be used. */
export function lowerCall(scope: Scope, node: Ast.ExprOf<"call">, wanted: boolean): Expr {
  const { game } = scope;
  const { name } = node;
  const formula = game.formulas.get(name.text);
  const isRule = game.rules.has(name.text) && !(formula && wanted);
  if (formula?.kind === "combo" && !isRule) {
    const subject = scope.group ?? scope.names.subject;
    const [cards, ...rest] = node.args;
    if (node.args.length > formula.params.length)
      return comboTest(scope, { ...node, args: rest }, "fits", lower(scope, cards));
    if (!subject) throw fault(node.span, "combo-without-cards", name.text);
    return comboTest(scope, node, "fits", subject);
  }
  if ((name.text === "any" || name.text === "all") && node.args.length === 1 && !formula && !isRule) {
    return lower(scope, { kind: "quantifier", word: name.text, of: node.args[0], span: node.span });
  }
  warnIfItTwice(scope, node);
  const listAt = name.text === "position" && !isRule && !formula ? 1 : -1;
  const lowerings = node.args.map((arg, at) => () => (at === listAt ? lowerSource : lower)(scope, arg));
  const args = wanted || isRule || formula ? inOrder(scope, lowerings) : [];
  if (isRule && (scope.out || formulaArity(game, name.text) === undefined)) return callRule(scope, name, args, wanted);
  if (formulaArity(game, name.text) !== undefined) return callFormula(scope, name, args);
  const builtin = wanted ? BUILTINS.get(name.text) : undefined;
  if (builtin && args.length >= builtin[0] && args.length <= builtin[1]) return builtin[2](scope, args, node.span);
  if (builtin && name.text !== "position")
    throw fault(name.span, "wrong-arguments", name.text, `${builtin[0]} or more values`, args.length);
  const [only] = args;
  if (args.length === 1 && formula) return member(scope, only, name);
  const found =
    args.length === 1 && wanted ? (declaredMember(scope, only, name) ?? builtinMember(scope, only, name)) : undefined;
  if (found) return found;
  const known = [...game.rules.keys(), ...game.formulas.keys(), ...(wanted ? BUILTINS.keys() : STATEMENT_WORDS)];
  throw game.unknown(name, wanted ? "unknown-rule" : "unknown-statement", known);
}
