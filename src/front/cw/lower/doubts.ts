/** Warnings about tests and indexes that are well formed, but cannot do what they seem to. */
import { closest } from "../../../core/suggest.js";
import { asTyped, quoted, spaced } from "../../../core/text.js";
import { evaluate } from "../../../ir/evaluate.js";
import type { Expr } from "../../../ir/expression.js";
import { freeLocals } from "../../../ir/walk.js";
import type * as Ast from "../ast.js";
import { mentions, walk } from "../ast.js";
import { fault } from "../messages.js";
import { DISPLAY_ATTRIBUTES } from "../resolve/catalogue.js";
import { KIND } from "../untyped.js";
import type { Context } from "./context.js";
import { attributeOf } from "./convert.js";
import { bindingOf, chainOf } from "./names.js";
import type { Scope } from "./scope.js";

const isComparison = (operator: Ast.Operator): boolean => /^(is|in|has|<|>)/.test(operator);

/** The texts that stand anywhere but in a test, and so may be what a variable or a parameter holds. */
function textsGiven(game: Context): Set<string> {
  return game.memo("texts given", () => {
    const tested = new Set<object>();
    const given = new Set<string>();
    const test = (node: Ast.Expr): void => {
      for (const one of node.kind === "list" ? node.items : [node]) tested.add(one);
    };
    walk(game.rulesWritten, (node) => {
      if (node.kind === "binary" && (isComparison(node.operator) || node.operator === "or"))
        [node.left, node.right].forEach(test);
      else if (node.kind === "index") test(node.index);
      else if (node.kind === "text" && !tested.has(node)) given.add(node.value);
    });
    return given;
  });
}

/** If `other` can never be this word: why not, and the words that it can be. Cards that are left out count too. */
function misfit(scope: Scope, word: string, other?: Expr): { why: string; known: string[] } | undefined {
  const { game } = scope;
  const { cards, symbols } = game;
  const names = [...cards.designs.map(({ name }) => name), ...game.absentCards];
  const isAbsent = [...game.absentCards].some((name) => asTyped(name) === asTyped(word));
  const attribute = other && attributeOf(scope, other);
  if (attribute && DISPLAY_ATTRIBUTES.includes(attribute.name)) return undefined;
  if (attribute && !attribute.list) {
    const known = [
      ...attribute.values.map((value) => symbols[value].name),
      ...(cards.valueInfo.get(attribute.name)?.keys() ?? []),
      ...game.options.flatMap(({ choices = [] }) => choices.map(String)),
    ];
    const fits = known.includes(word) || (attribute.name === "name" && isAbsent);
    return fits ? undefined : { why: `No card has the ${spaced(attribute.name)} ${quoted(word)}`, known };
  }
  if (game.values.has(word) || isAbsent || cards.having(word).includes(1)) return undefined;
  const known = [...game.values.keys(), ...names.map(spaced)];
  if (other?.type === "card" || other?.type === KIND)
    return { why: `No card has the name or value ${quoted(word)}`, known };
  // An option of free text can be set to anything.
  const isOpen = game.options.some(({ value, choices }) => typeof value === "string" && !choices);
  const given = textsGiven(game);
  const isShown = cards.designs.some(({ attributes }) =>
    DISPLAY_ATTRIBUTES.some((one) => attributes.get(one) === word),
  );
  if (isOpen || isShown || given.has(word)) return undefined;
  return { why: `Nothing in this game is ever ${quoted(word)}`, known: [...known, ...given] };
}

/** A bare word that is misspelt is an error, but in quotes it would be just another word. */
export function warnIfUnmatched(scope: Scope, value: Expr, other?: Expr): void {
  const { game } = scope;
  const text = game.texts.get(value);
  if (!text || game.unread.size > 0 || (other && game.texts.has(other))) return;
  if (other && other.type !== "card" && other.type !== KIND && other.type !== "symbol") return;
  const found = misfit(scope, text.value, other);
  if (!found) return;
  const meant = found.known.find((one) => asTyped(one) === asTyped(text.value)) ?? closest(text.value, found.known);
  const problem = fault(text.span, "unmatched-text", found.why);
  game.report(meant === undefined ? problem : problem.hint(`Did you mean ${quoted(meant)}?`));
}

function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  const isTree = (one: unknown): one is Record<string, unknown> =>
    typeof one === "object" && one !== null && ("op" in one || (Array.isArray(one) && typeof one[0] === "object"));
  if (!isTree(a) || !isTree(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => key === "span" || isSame(a[key], b[key]));
}

const withoutOffset = (value: Expr): Expr =>
  value.op === "arithmetic" && /^[-+]$/.test(value.operator) && value.right.op === "const" ? value.left : value;

/** `good is it` and `rank > it.rank`, where `it` was meant to be the item of an outer `where`. */
export function warnIfSameItem(scope: Scope, node: Ast.Expr, left: Expr, right: Expr): void {
  const { game } = scope;
  const it = bindingOf(scope, "it")?.value;
  if (it?.op !== "local" || !mentions(node, "it")) return;
  if (![left, right].every((side) => freeLocals(side).has(it.local))) return;
  const isOwnValue = (card: Expr, value: Expr): boolean => {
    const first = game.listPlaces.get(value)?.[0] ?? value;
    const isCard = card === it && (card.type === "card" || card.type === KIND);
    return isCard && first.op === "lookup" && first.type === "symbol" && first.key === it;
  };
  if (isSame(withoutOffset(left), withoutOffset(right)) || isOwnValue(left, right) || isOwnValue(right, left))
    game.report(fault(node.span, "item-with-itself"));
}

/** `beats(it, it)` under two `where`s. */
export function warnIfItTwice(scope: Scope, { args, span }: Ast.ExprOf<"call">): void {
  const given = args.filter((arg) => arg.kind === "name" && arg.name === "it");
  if (given.length > 1 && [...chainOf(scope)].filter(({ bindings }) => bindings.has("it")).length > 1)
    scope.game.report(fault(span, "item-with-itself"));
}

/** Whether these lines may keep the name from being an index at some of its values. */
function isGuarded(lines: unknown, name: string): boolean {
  const indexes = new Set<object>();
  const isNamed = (root: unknown): boolean => {
    let found = false;
    walk(root, (node) => {
      if (node.kind === "index") indexes.add(node.index);
      found ||= node.kind === "name" && node.name === name && !indexes.has(node);
    });
    return found;
  };
  let guarded = false;
  walk(lines, (node) => {
    if (node.kind === "binary" && isComparison(node.operator))
      guarded ||= isNamed(node) || (node.left.kind === "index" && mentions(node.right, "none"));
    // Beside `lanes[i + 1]`, the ends are passed on purpose.
    else if (node.kind === "index") guarded ||= node.index.kind !== "name" && mentions(node.index, name);
    else if (node.kind === "assign") guarded ||= isNamed(node.target);
    else if (node.kind === "let") guarded ||= isNamed(node.value);
    else if ("test" in node) guarded ||= isNamed(node.test);
  });
  return guarded;
}

/** `item` goes over `all` under `name`, in these lines. */
export function noteCounter(game: Context, name: string, item: Expr, all: Expr, lines: unknown): void {
  if (all.op === "range" && item.type === "int" && !isGuarded(lines, name)) game.counters.set(item, all);
}

/** Outside a list or an indexed location there is only none, so a count from 0 misses the last in silence. */
export function warnIfOutside({ game }: Scope, of: Expr, key: Expr, { of: list, index }: Ast.ExprOf<"index">): void {
  const count = game.wholeFamilies.get(of)?.family.count;
  const name = game.quote(list.span);
  if (index.kind === "number" && index.value === 0 && count === undefined)
    game.report(fault(index.span, "index-zero", name));
  const range = game.counters.get(key);
  if (!range || index.kind !== "name") return;
  const [from = 1, to] = [evaluate(range.from), evaluate(range.to)];
  const stray = from < 1 ? from : count !== undefined && to !== undefined && to > count ? to : undefined;
  if (stray !== undefined)
    game.report(
      fault(
        index.span,
        "index-runs-out",
        name,
        count ? ` to ${count}` : "",
        index.name,
        stray,
        count ?? `${name}.size`,
      ),
    );
}
