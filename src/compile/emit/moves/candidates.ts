/** Code for what a move's parameters may be. */
import type { Expr, ExprOf, Local, Shape } from "../../../ir/expression.js";
import { bool, choose } from "../../../ir/shorthand.js";
import type { Alternative, Must, Param } from "../../../ir/statement.js";
import { itemType } from "../../../ir/types.js";
import { freeLocals, read } from "../../../ir/walk.js";
import { cannotFail, constantItems, foldNode, isCheap, valuesByCard } from "../../prepare/fold.js";
import { isInSight, sourcesOf } from "../../prepare/sight.js";
import { isBitSet } from "../values/bit-sets.js";
import { isLight } from "../values/branchless.js";
import { value } from "../values/expressions.js";
import { test } from "../values/scalars.js";
import { anyBit } from "../values/words.js";
import type { Parts, Writer } from "../writer.js";

export function namesCards({ local }: Param): boolean {
  return local.type === "card" || local.type === "cards";
}

export function isRange({ from, local }: Param): boolean {
  return from.op === "range" && local.type === "int";
}

/** No `must` reads the last parameter, so its values need not be listed. */
export function isDescribable({ params, musts }: Alternative): boolean {
  const last = params.at(-1);
  return last !== undefined && !musts.some(({ test, implied }) => !implied && freeLocals(test).has(last.local));
}

/** Whether the lambda gives different values for different numbers of a short range, as seats in turn and indexed locations do. */
function keepsApart({ of, each: { item, body } }: ExprOf<"map">): boolean {
  if (of.op !== "range" || of.from.op !== "const" || of.to.op !== "const") return false;
  const [first, last] = [of.from.value, of.to.value];
  const isItem = (expr?: Expr): boolean => expr?.op === "local" && expr.local === item;
  if (body.op === "place") {
    const { owner, index, family } = body;
    return !owner && isItem(index) && first >= 1 && last <= (family.count ?? 1);
  }
  const seat = body.op === "cast" ? body.of : body;
  if (seat.op !== "arithmetic" || seat.operator !== "mod" || seat.right.op !== "const" || seat.wrap) return false;
  const sum = seat.left;
  const steps = sum.op === "arithmetic" && sum.operator === "+" && isItem(sum.right) && !freeLocals(sum.left).has(item);
  return steps && !sum.wrap && last - first < seat.right.value;
}

function hasNoRepeats(expr: Expr): boolean {
  const items = constantItems(expr);
  if (items) return new Set(items).size === items.length;
  if (expr.op === "map") return keepsApart(expr);
  return expr.op === "range" || expr.op === "distinct" || (expr.op === "filter" && hasNoRepeats(expr.of));
}

/** Each candidate once, cards in pack order. */
export function domainOf(param: Param): Expr {
  const { from } = param;
  if (namesCards(param)) return from.type === "cards" ? from : foldNode({ op: "convert", type: "cards", of: from });
  return hasNoRepeats(from) ? from : foldNode({ op: "distinct", type: { list: itemType(from.type) }, of: from });
}

/** Whether no card of these locations can lie face down. */
export function neverTurnedDown(w: Writer, locations: readonly Expr[]): boolean {
  const { turnedDown } = w.unit.effects;
  return locations.every((at) => (at.op === "place" ? !turnedDown.has(at.family) : turnedDown.size === 0));
}

/** Whether the chooser is sure to see every one of these cards. */
export function isSeen(w: Writer, cards: Expr, chooser: Expr): boolean {
  const { effects } = w.unit;
  const seen = (part: Expr): boolean => isSeen(w, part, chooser);
  const allOpen = w.layout.program.families.every(({ visibility }) => visibility === "open");
  if (allOpen && effects.turnedDown.size === 0) return true;
  if (cards.op === "with") return seen(cards.left) && seen(cards.right);
  if (cards.op === "flatten" && cards.of.op === "list") return cards.of.items.every(seen);
  if (cards.op === "flatten" && cards.of.op === "map") return seen(cards.of.each.body);
  if (cards.op === "filter" || cards.op === "convert" || cards.op === "first" || cards.op === "last")
    return seen(cards.of);
  if (cards.op === "if") return seen(cards.yes) && seen(cards.no);
  if (cards.op === "map") return seen(cards.each.body);
  if (cards.op === "list") return cards.items.every(seen);
  const isOpen = (at: Expr): boolean => [...effects.familiesOf(at)].every(({ visibility }) => visibility === "open");
  const sources = sourcesOf(cards);
  return !!sources && neverTurnedDown(w, sources) && sources.every((at) => isInSight(at, chooser) || isOpen(at));
}

/** Whether each of its values names itself: no identical cards, and none that the chooser might not see. */
export function isPlain(w: Writer, param: Param, chooser: Expr): boolean {
  return !namesCards(param) || (!w.layout.hasTwins && isSeen(w, param.from, chooser));
}

/** The values of the second of two parameters, if they are the same whatever the first is. */
export function fixedSecond({ params: [first, second, third] }: Alternative): Expr | undefined {
  return second && !third && !first.subset && !freeLocals(second.from).has(first.local) ? second.from : undefined;
}

/**
 * By parameter, the `must` lines that can be tested as soon as it has its value, which spares the loops over the later
 * ones. That must hide no error, and no `if able` line may come first, since it looks at what the lines before it leave.
 * The caller works out `fixedSecond` in any case.
 */
export function earlyMusts(alternative: Alternative): Must[][] {
  const { params, musts } = alternative;
  const isSafe = ({ test, each, minSize, maxSize }: Shape): boolean =>
    [test?.body, each?.body, minSize, maxSize].every((part) => !part || cannotFail(part));
  const canSkip = ({ subset = [], from }: Param): boolean =>
    subset.every(isSafe) && (cannotFail(from) || from === fixedSecond(alternative));
  const early = params.map((): Must[] => []);
  for (const must of musts) {
    if (must.ifAble || !cannotFail(must.test)) break;
    const reads = freeLocals(must.test);
    const last = Math.max(
      0,
      params.findLastIndex(({ local }) => reads.has(local)),
    );
    const later = params.slice(last + 1);
    if (!must.implied && later.length > 0 && later.every(canSkip)) early[last].push(must);
  }
  return early;
}

/** Splits `A or B or C` into what holds for all candidates alike, and the rest. */
function exemptions(test: Expr, item: Local): { exempt?: Expr; rest: Expr } {
  if (test.op !== "or") return { rest: test };
  if (!freeLocals(test.left).has(item)) return { exempt: test.left, rest: test.right };
  const { exempt, rest } = exemptions(test.left, item);
  return { exempt, rest: exempt ? { ...test, left: rest } : test };
}

/** Whether a test reads only what is printed on the card, and so is the same for its copies. */
function isPrinted({ layout }: Writer, item: Local, body: Expr): boolean {
  const values = item.type === "card" ? valuesByCard({ item, body }, layout.cards) : undefined;
  return values?.every((value, card) => values[layout.firstCopy[card]] === value) ?? false;
}

/** A test that fails for the cards whose print leaves the next parameter no values, as for a spell that takes no target. */
export function mayGoOn(w: Writer, { params }: Alternative, index: number): Expr {
  const mayHave = (values?: Expr): Expr =>
    values?.op === "if" && isPrinted(w, params[index].local, values.test)
      ? choose(values.test, mayHave(values.yes), mayHave(values.no))
      : bool(!values || constantItems(values)?.length !== 0);
  return mayHave(params[index + 1]?.subset ? undefined : params[index + 1]?.from);
}

/**
 * How many of the `must` lines can be applied to the last parameter alone, given the earlier ones; nothing if a later
 * line needs its values one by one. An `if able` line looks across all the earlier parameters' values at once, unless
 * they all have the same cards to choose from.
 */
export function mustsOnLast(w: Writer, alternative: Alternative, chooser: Expr): number | undefined {
  const { params, musts } = alternative;
  const last = params.at(-1);
  if (!last || last.subset || (isRange(last) && isDescribable(alternative))) return undefined;
  const lenient = musts.findIndex(({ ifAble }) => ifAble);
  const isShared = (): boolean =>
    fixedSecond(alternative) !== undefined &&
    isSeen(w, last.from, chooser) &&
    musts.every(({ test }) => isPrinted(w, last.local, test));
  const count = params.length === 1 || lenient < 0 || isShared() ? musts.length : lenient;
  return isDescribable({ ...alternative, musts: musts.slice(count) }) ? count : undefined;
}

/** The values of a parameter that these lines leave: a bit set, or an array. */
export function legalValues(w: Writer, param: Param, musts: readonly Must[]): Parts {
  const domain = domainOf(param);
  const left: Local = { name: "candidates", type: domain.type };
  const parts = value(w, domain).map((part) => w.let(part));
  const some = (words: Parts): string => (isBitSet(w, domain) ? anyBit(words) : `${words[0]}.length>0`);
  for (const must of musts) {
    const whole = must === musts[0] && isCheap(domain) && isBitSet(w, domain);
    if (!freeLocals(must.test).has(param.local)) {
      const refuse = (): void => w.block(`if(!${test(w, must.test)})`, () => w.assign(parts, w.none(domain.type)));
      if (!must.ifAble) w.block(`if(${some(parts)})`, refuse);
      continue;
    }
    const { exempt, rest } = exemptions(must.test, param.local);
    const filter: Expr = {
      op: "filter",
      type: left.type,
      of: whole && !exempt ? domain : read(left),
      each: { item: param.local, body: rest },
    };
    w.block(isLight(must.test) ? "" : `if(${some(parts)})`, () => {
      w.block(exempt ? `if(!${test(w, exempt)})` : "", () => {
        const meeting = w.with(left, parts, () => value(w, filter).map((part) => w.hold(part)));
        if (must.ifAble && isBitSet(w, domain)) {
          // Whether some card meets it comes at random, so this has no branch.
          const none = w.let(`0-+((${meeting.join("|")})===0)`);
          w.assign(
            parts,
            meeting.map((word, i) => `${word}|${parts[i]}&${none}`),
          );
        } else w.block(must.ifAble ? `if(${some(meeting)})` : "", () => w.assign(parts, meeting));
      });
    });
  }
  return parts;
}
