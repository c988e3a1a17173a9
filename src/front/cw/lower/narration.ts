/** Words for the people at the table. They are lowered where nothing may happen, so they cannot change the game. */

import type { Span } from "../../../core/diagnostic.js";
import { spaced } from "../../../core/text.js";
import { evaluate } from "../../../ir/evaluate.js";
import type { Expr, Local } from "../../../ir/expression.js";
import type { Narration } from "../../../ir/narration.js";
import type { Family, Variable } from "../../../ir/program.js";
import { choose, compare, int, isNone, item, list, listOf, lookup, read, size } from "../../../ir/shorthand.js";
import type { Alternative } from "../../../ir/statement.js";
import { isScalar, type Type } from "../../../ir/types.js";
import { forChildren, freeLocals, reachableFuncs } from "../../../ir/walk.js";
import type * as Ast from "../ast.js";
import { isTruth } from "../ast.js";
import { fault } from "../messages.js";
import { abilityScope } from "./abilities.js";
import { snapshot } from "./assignment.js";
import { cardsOf, symbolNamed } from "./convert.js";
import { lower } from "./expressions.js";
import { asKind } from "./kinds.js";
import { emit, inner, pure, type Scope } from "./scope.js";
import { wordsOf as wordsToTell } from "./statements.js";
import { inSteps } from "./steps.js";
import { targetVariables } from "./targets.js";

type Words = readonly (string | Expr)[];

const MOST_LABELS = 1000;

/** A card's name is said as it is written. As a value it is all its copies, which may be unseen: "3 cards". */
function wordsOf(scope: Scope, nodes: readonly Ast.Expr[]): Words {
  const { game } = scope;
  const isName = (part: Expr): boolean => game.cardNames.has(part) || game.oneKind.has(part);
  return wordsToTell(scope, nodes).map(
    (part) => (typeof part !== "string" && isName(part) && asKind(game, part)) || part,
  );
}

function narrate(scope: Scope, role: Narration, parts: Words, args: Expr[] = [], params: Local[] = []): void {
  emit(scope, { op: "narrate", role, parts, args, params });
}

const valuesIn = (words: Words): Expr[] => words.filter((part) => typeof part !== "string");

/** The name of something that the words read and not everyone sees. What is private to `own` does not count. */
function unseenIn(words: Words, own?: Local): string | undefined {
  let found: string | undefined;
  const visit = (node: Expr): void => {
    // Sizes are public.
    if (node.op === "size" && "location" in node.of && node.of.location.op === "place") return;
    const read = node.op === "place" ? node.family : node.op === "variable" ? node.variable : undefined;
    const isOwn = read?.visibility === "private" && own && "owner" in node && node.owner?.op === "local";
    if (read && read.visibility !== "open" && !isOwn) found ??= read.name;
    forChildren(node, visit);
  };
  for (const root of [...valuesIn(words), ...reachableFuncs(valuesIn(words)).map(({ body }) => body)]) visit(root);
  return found;
}

/** Whether everyone could work the words out from the move itself. A rule's own locals may hold anything. */
function isOpen(words: Words, params: readonly Local[]): boolean {
  const isGiven = (local: Local): boolean => params.includes(local) || local.name === "player";
  return !unseenIn(words) && valuesIn(words).every((value) => [...freeLocals(value)].every(isGiven));
}

function holdsOnlyCards(type: Type): boolean {
  return typeof type === "string" ? type === "card" || type === "cards" : holdsOnlyCards(type.list);
}

/** Emitted just before the assignment that it explains. */
export function lowerReason(scope: Scope, { words, cards, implied }: Ast.Reason, changed: Expr, target: Span): void {
  if (changed.type !== "int" || changed.op === "local" || changed.op === "item") {
    if (implied) return;
    throw fault(target, "stray-reason");
  }
  const quiet = pure(scope);
  const made = cards && lower(quiet, cards);
  const args = made ? [holdsOnlyCards(made.type) ? made : cardsOf(quiet, made, cards.span)] : [];
  narrate(scope, { kind: "reason" }, wordsOf(quiet, words), args);
}

/** For the log, which has no line for the variables that sum up a card's changes. */
export function narrateChange(
  scope: Scope,
  { changes, until }: Ast.StatementOf<"change">,
  card: Expr,
  amounts: Expr[],
): void {
  const { game, player } = scope;
  const args = changes.map((change, at) => {
    const attribute = game.cards.attribute(change.attribute.text);
    if (isTruth(change)) return compare("!=", amounts[at], int(0));
    // Adding to what a card lacks does nothing.
    return change.sets || !attribute
      ? amounts[at]
      : choose(isNone(lookup(attribute.table, card, "int")), int(0), amounts[at]);
  });
  const isOwnTurn = until?.kind === "turn" && until.edge === "starts" && !until.any && player;
  const isThisTurn = until?.kind === "turn" && until.edge === "ends" && until.any;
  const lasts = isOwnTurn
    ? ["until ", player, "'s next turn"]
    : isThisTurn
      ? ["until the turn ends"]
      : until
        ? ["for a while"]
        : [];
  const said = changes.map(({ attribute, sets }) => ({ attribute: attribute.text, sets }));
  narrate(scope, { kind: "gets", changes: said }, lasts, [card, ...args]);
}

export function lowerPause(scope: Scope, { closesDeal, words }: Ast.StatementOf<"pause">): void {
  narrate(scope, { kind: "pause", pause: closesDeal ? "deal" : "moment" }, wordsOf(pure(scope), words));
}

/**
 * Emitted just before a choice. `acting` is the scope of its moves, and `asked` either who chooses or, in a claim, the
 * local that stands for each seat.
 */
export function lowerWording(
  scope: Scope,
  acting: Scope,
  node: Ast.StatementOf<"choose">,
  alternatives: readonly Alternative[],
  asked: Expr | Local,
): void {
  const { game, span: choice } = scope;
  const [args, seat]: [Expr[], Local] = "op" in asked ? [[asked], { name: "asked", type: "player" }] : [[], asked];
  const { prompt } = node;
  if (prompt)
    game.attempt(() => narrate(scope, { kind: "prompt", choice }, wordsOf(pure(acting), prompt), args, [seat]));
  for (const [alternative, move] of node.alternatives.entries()) {
    const params = alternatives[alternative].params.map(({ local }) => local);
    const ability = move.ability?.move.caption && params.length > 0 ? move.ability : undefined;
    const { caption, params: named } = ability ? inSteps(game, ability.move, {}) : move;
    if (!caption || params.length < named.length + Number(!!ability)) continue;
    const inside = inner(pure(ability ? abilityScope(acting, ability, read(params[0])) : acting));
    for (const local of ability ? params.slice(1) : params.slice(0, named.length))
      inside.names.bindings.set(local.name, { value: read(local) });
    game.attempt(() => {
      const words = wordsOf(inside, caption);
      const first = words.findIndex(
        (part) => typeof part !== "string" && params.some((one) => freeLocals(part).has(one)),
      );
      const lead = first < 0 ? words.length : first;
      narrate(scope, { kind: "caption", choice, alternative, lead, open: isOpen(words, params) }, words, args, [
        seat,
        ...params,
      ]);
    });
  }
}

function warnIfUnseen({ game }: Scope, span: Span, words: Words, own?: Local): void {
  const name = unseenIn(words, own);
  if (name) game.report(fault(span, "leaky-figure", name));
}

/** Of a list whose label differs from item to item, how many labels there are. */
function labelCount(scope: Scope, of: Variable, words: Words, declared?: Ast.Expr | "growing"): number | undefined {
  const varying = valuesIn(words).filter((part) => freeLocals(part).size > 0);
  if (isScalar(of.type) || of.type === "cards" || varying.length === 0) return undefined;
  const sizes = varying.map((part) => (part.op === "item" ? evaluate(size(part.of)) : undefined));
  const written = (): number | undefined =>
    typeof declared === "object" ? evaluate(lower(scope, declared)) : undefined;
  const count = of.keys?.length ?? sizes.find(Boolean) ?? written();
  return count && count <= MOST_LABELS ? count : undefined;
}

function lowerLabel(
  start: Scope,
  of: Family | Variable,
  { name, label = [], count }: Ast.LocationDecl | Ast.VariableDecl,
): void {
  const index: Local = { name: "index", type: "int" };
  const scope = inner({ ...pure(start), span: name.span });
  scope.names.bindings.set("index", { value: read(index) });
  const words = wordsOf(scope, label).map((part) =>
    typeof part === "string" || isScalar(part.type) || part.type === "cards" ? part : item(part, read(index)),
  );
  warnIfUnseen(scope, name.span, words);
  const role = { kind: "label", of, count: "type" in of ? labelCount(scope, of, words, count) : undefined } as const;
  narrate(start, role, words, [], [index]);
}

/** "red discards". */
function labelByKey(start: Scope, of: Family): void {
  const index: Local = { name: "index", type: "int" };
  const keys = list(
    (of.keys ?? []).map((key) => symbolNamed(start, key)),
    listOf("symbol"),
  );
  narrate(start, { kind: "label", of }, [item(keys, read(index)), ` ${spaced(of.name)}`], [], [index]);
}

function lowerFigure(start: Scope, { owner, only }: Ast.DeclarationOf<"state">, figure: Ast.Figure): void {
  const { title: name, isPrivate, span } = figure;
  if (owner === "card" || only) throw fault(span, "stray-figure");
  if (owner === "table" && isPrivate) throw fault(span, "private-on-table", "private");
  const own: Local | undefined = owner === "table" ? undefined : { name: owner, type: owner };
  const scope = { ...pure(start), span, ...(own && { [owner]: read(own) }) };
  const value = snapshot(scope, figure.value, lower(scope, figure.value));
  warnIfUnseen(scope, span, [value], isPrivate ? own : undefined);
  narrate(start, { kind: "figure", name, owner, isPrivate }, [value], [], own ? [own] : []);
}

/** Adds a variable of the front end's own that views have, but a table leaves out. */
export function declareOffTable(start: Scope, of: Variable): void {
  start.game.variables.push(of);
  narrate(start, { kind: "off table", of }, []);
}

/** Emitted at the start of the game, once every variable has been declared. */
export function declareNarration(start: Scope): void {
  const { game } = start;
  for (const of of targetVariables(game)) narrate(start, { kind: "unlogged", of }, []);
  for (const block of game.declared("state")) {
    for (const item of block.items) {
      const { name, label } = item;
      const slot = game.slots[block.owner].get(name.text);
      if (slot && label) game.attempt(() => lowerLabel(start, "family" in slot ? slot.family : slot.variable, item));
      else if (slot && "family" in slot && slot.family.keys) labelByKey(start, slot.family);
      if (slot && "variable" in slot && item.kind === "variable" && item.offTable)
        narrate(start, { kind: "off table", of: slot.variable }, []);
    }
    for (const figure of block.figures ?? []) game.attempt(() => lowerFigure(start, block, figure));
  }
}
