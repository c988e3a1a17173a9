/** `choose`, `may` and `anyone may`, and what strategies think of each move. */

import type { Expr, Local } from "../../../ir/expression.js";
import { int, read } from "../../../ir/shorthand.js";
import type { Alternative, Must, Param } from "../../../ir/statement.js";
import { itemType } from "../../../ir/types.js";
import * as Ast from "../ast.js";
import { Fault, fault } from "../messages.js";
import { EMPTY, NONE } from "../untyped.js";
import { inWords } from "../words.js";
import { abilityScope, forCarriers, joinMoves, withAbilities } from "./abilities.js";
import { snapshot } from "./assignment.js";
import { patternOf } from "./combos.js";
import { cardsOf, convert, givesCards } from "./convert.js";
import { openingOf, withCosts } from "./costs.js";
import { noteCounter } from "./doubts.js";
import { lower, lowerAs, lowerItems, lowerSource, lowerTest } from "./expressions.js";
import { findName } from "./names.js";
import { lowerWording } from "./narration.js";
import { bind, cover, currentPlayer, emit, gather, hold, inner, newLocal, pure, type Scope } from "./scope.js";
import { lowerBlock } from "./statements.js";
import { inSteps } from "./steps.js";
import { preferences } from "./strategies.js";
import { withTargets } from "./targets.js";
import { actingScope, takingPart } from "./turns.js";
import { warnIfUnaimed } from "./unaimed.js";

const DECLINE = "pass";

/** `terms` are further conditions on a group. */
function lowerParam(scope: Scope, node: Ast.Param, pooled: boolean, terms: readonly Ast.Expr[]): Param {
  const { name, from, subset, joined } = node;
  if (!subset) {
    const all = lowerItems(scope, from.kind === "where" ? { ...from, item: from.item ?? name } : from);
    const source = pooled && givesCards(all.type) ? cardsOf(scope, all, from.span) : all;
    if (typeof itemType(source.type) !== "string" || itemType(source.type) === "cards")
      throw fault(from.span, "choice-of-groups", name.text);
    return { local: { name: name.text, type: itemType(source.type) }, from: source, joined };
  }
  // A `where` that speaks of the group is its pattern; one that speaks of single cards narrows the source.
  const isAboutGroup = from.kind === "where" && (Ast.mentions(from.test, name.text) || speaksOfGroup(scope, from.test));
  const [source, tests] = isAboutGroup ? [from.of, [from.test, ...terms]] : [from, terms];
  const test = tests.reduce<Ast.Expr | undefined>(
    (left, right) => (left ? { kind: "binary", operator: "and", left, right, span: right.span } : right),
    undefined,
  );
  const sizes = {
    min: [subset.min ? lowerAs(scope, subset.min, "int") : int(1)],
    max: subset.max ? [lowerAs(scope, subset.max, "int")] : [],
  };
  const cards = cardsOf(scope, lowerSource(scope, source), source.span);
  return {
    local: { name: name.text, type: "cards" },
    from: cards,
    subset: patternOf(scope, test, name, sizes),
    joined,
  };
}

/** The tests of the first `must` lines, as far as they narrow the search for a group as they would in its `where`. */
function searchTerms(scope: Scope, { name, subset }: Ast.Param, lines: Ast.Block): Ast.Expr[] {
  const narrows = (test: Ast.Expr): boolean => {
    if (!Ast.mentions(test, name.text) || (name.text !== "cards" && Ast.mentions(test, "cards"))) return false;
    try {
      return patternOf(scope, test, name).every((shape) => Object.values({ ...shape, test: undefined }).some(Boolean));
    } catch (error) {
      // The line itself reports its fault.
      if (!(error instanceof Fault) || error.fatal) throw error;
      return false;
    }
  };
  const terms: Ast.Expr[] = [];
  for (const line of subset ? lines : []) {
    if (line.kind !== "must" || line.ifAble || !narrows(line.test)) break;
    terms.push(line.test);
  }
  return terms;
}

function speaksOfGroup(scope: Scope, test: Ast.Expr): boolean {
  let found = Ast.mentions(test, "cards") || Ast.mentions(test, "size");
  Ast.walk(test, (node) => {
    const name = node.kind === "name" ? node.name : node.kind === "call" ? node.name.text : "";
    found ||= node.kind === "term" || scope.game.formulas.get(name)?.kind === "combo";
  });
  return found || test.kind === "quantifier" || (test.kind === "binary" && test.left.kind === "keyed");
}

/** In `discard extra cards from hand`, a last word that names a number says how many; `cards` alone is `some cards`. */
function withSizes(scope: Scope, node: Ast.Alternative): Ast.Alternative {
  const [first, ...later] = node.params;
  const hasGroup = first?.name.text === "cards" || node.params.some(({ subset }) => subset);
  const rest = later.map((param) => (param.name.text === "cards" && !hasGroup ? { ...param, subset: {} } : param));
  if (!first) return node;
  if (first.name.text !== "cards" || first.subset) return { ...node, params: [first, ...rest] };
  const words = node.label.split(" ");
  const count: Ast.Name = { text: words[words.length - 1], span: { ...node.span, length: 0 } };
  const isCounted = words.length > 1 && !scope.game.rules.has(count.text) && findName(scope, count)?.type === "int";
  const size: Ast.Expr = { kind: "name", name: count.text, span: count.span };
  const params = [{ ...first, subset: isCounted ? { min: size, max: size } : {} }, ...rest];
  return { ...node, params, label: isCounted ? words.slice(0, -1).join(" ") : node.label };
}

function condition(scope: Scope, test: Ast.Expr, message?: string): Omit<Must, "ifAble"> {
  return {
    test: lowerTest(scope, test),
    message: message ?? `That move is allowed only if ${inWords(scope.game.quote(test.span))}.`,
  };
}

/** The `must` lines that open a body. A `let` among them is worked out afresh for each candidate. */
function lowerMusts(outer: Scope, opening: Ast.Block, implied: readonly Ast.Expr[]): Must[] {
  const scope = inner(outer);
  const { game } = scope;
  return opening.flatMap((line) => {
    if (line.kind === "let")
      bind(
        scope,
        line.name,
        game.attempt(() => snapshot(scope, line.value, lower(scope, line.value))),
      );
    if (line.kind !== "must") return [];
    return (
      game.attempt(() => ({
        ...condition({ ...scope, span: line.span }, line.test, line.message),
        ifAble: line.ifAble,
        implied: implied.includes(line.test),
      })) ?? []
    );
  });
}

/**
 * All that decides whether a move is offered, and then the scope and the lines of the rest. `counted` is the card whose
 * ability it is.
 */
export function lowerOffered(
  outer: Scope,
  written: Ast.Alternative,
  counted?: Expr,
): { offered: Pick<Alternative, "label" | "guard" | "params" | "musts">; scope: Scope; rest: Ast.Block } {
  const { game } = outer;
  const scope = inner(pure(outer), { span: written.span });
  const node = withSizes(scope, written);
  const { label, guard, span } = node;
  const late = guard && node.params.some(({ name }) => Ast.mentions(guard, name.text));
  const early = guard && !late ? game.attempt(() => condition(scope, guard, node.guardMessage)) : undefined;
  const lines = withCosts(scope, written, counted ?? scope.player);
  const opening = lines.slice(0, openingOf(lines));
  const conditions: Ast.Block = [
    ...(late ? [{ kind: "must", test: guard, ifAble: false, message: node.guardMessage, span } as const] : []),
    ...opening,
  ];
  let terms: Ast.Expr[] = [];
  const params = node.params.flatMap((param) => {
    if (param === node.params.at(-1)) terms = searchTerms(scope, param, conditions);
    const lowered = game.attempt(() =>
      lowerParam(scope, param, param.name.text === "card" || !!node.offersAbilities, terms),
    );
    const value = lowered && (lowered.from === EMPTY ? NONE : read(lowered.local));
    bind(scope, param.name, value);
    if (lowered && value && node.body && !guard)
      noteCounter(game, param.name.text, value, lowered.from, [node.params, lines]);
    const { bindings } = scope.names;
    const among = (): Expr => lowerParam(scope, param, param.name.text === "card", []).from;
    if (lowered && !param.subset) bindings.set(param.name.text, { ...bindings.get(param.name.text), among });
    return lowered ?? [];
  });
  const musts = lowerMusts(scope, conditions, terms);
  const rest = lines.filter((line, at) => at >= opening.length || line.kind !== "must");
  return { offered: { label, guard: early, params, musts }, scope, rest };
}

/** `after` is the scope that goes on to use the parameters, if the move has no body. `card` picks an ability's card. */
export function lowerOneMove(outer: Scope, node: Ast.Alternative, after?: Scope, card?: Param): Alternative {
  const { offered, scope, rest } = lowerOffered(outer, node, card && read(card.local));
  const { label, params } = offered;
  const { span, otherwise } = node;
  outer.game.moveLabels.add(label);
  if (!card) warnIfUnaimed(outer.game, node, offered);
  const body = gather(scope, (inside) => {
    cover(inside, span, `the move "${label}"`);
    lowerBlock(inside, rest);
    if (!after || node.body) return;
    for (const { name } of node.params) {
      const value = scope.names.bindings.get(name.text)?.value;
      bind(after, name, value && read(newLocal(inside, name.text, value)));
    }
  });
  return {
    ...offered,
    otherwise,
    preferences: preferences(scope, label, card ? [card, ...params] : params),
    body,
    span,
  };
}

function lowerAlternative(
  scope: Scope,
  node: Ast.Alternative,
  choice: Ast.StatementOf<"choose">,
  after?: Scope,
): Alternative {
  if (!node.offersAbilities) return lowerOneMove(scope, node, after);
  const { ability } = node;
  const offering = forCarriers(scope, lowerOneMove(scope, node), ability);
  const [card] = offering.params;
  if (!ability || !card) return offering;
  const move = inSteps(scope.game, ability.move, { secret: choice.secret });
  return joinMoves(offering, lowerOneMove(abilityScope(scope, ability, read(card.local)), move, undefined, card));
}

export function lowerChoose(scope: Scope, written: Ast.StatementOf<"choose">): void {
  const { game } = scope;
  const moves = written.alternatives
    .flatMap((one) => withAbilities(game, one))
    .flatMap((one) => withTargets(game, one));
  const node = { ...written, alternatives: moves.map((one) => inSteps(game, one, written)) };
  const { by, span } = node;
  const declined = gather(scope, (inside) => lowerBlock(inside, node.declined ?? []));
  if (node.mode !== "choose") game.moveLabels.add(DECLINE);
  if (node.mode === "anyone may") {
    if (scope.triggers === "hold") throw fault(span, "nested-together");
    const seat: Local = { name: "player", type: "player" };
    const players = takingPart(scope, node.among);
    const alternatives = node.alternatives.map((one) => lowerAlternative(actingScope(scope, read(seat)), one, node));
    lowerWording(scope, actingScope(scope, read(seat)), node, alternatives, seat);
    emit(scope, { op: "claim", players, seat, alternatives, decline: DECLINE, unclaimed: declined });
    return;
  }
  const decider = by && game.attempt(() => hold(scope, lowerAs(scope, by, "player")));
  const player = scope.player ?? decider ?? game.attempt(() => currentPlayer(scope, span, node.mode)) ?? NONE;
  const inside = scope.player ? scope : { ...scope, player: convert(scope, player, "player", span) };
  const after = node.alternatives.length === 1 ? scope : undefined;
  const alternatives = node.alternatives.map((one) => lowerAlternative(inside, one, node, after));
  if (node.mode === "may")
    alternatives.push({
      label: DECLINE,
      params: [],
      musts: [],
      preferences: preferences(pure(inside), DECLINE),
      body: declined,
      span,
    });
  lowerWording(scope, inside, node, alternatives, decider ?? player);
  emit(scope, { op: "choose", chooser: decider ?? player, alternatives, secret: node.secret });
}
