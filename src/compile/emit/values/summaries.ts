/** Code that boils a collection down to one value. */
import type { Expr, ExprOf, Lambda, Local } from "../../../ir/expression.js";
import { contains, or } from "../../../ir/shorthand.js";
import { isScalar, NO_INT, noneOf, type Type } from "../../../ir/types.js";
import { forEachNode, freeLocals, read } from "../../../ir/walk.js";
import { SIZE } from "../../layout.js";
import { cannotFail, constantItems, isCheap, valuesByCard } from "../../prepare/fold.js";
import { Worths } from "../../runtime/worths.js";
import { literal, type Writer } from "../writer.js";
import { bits, filterBits, isBitSet } from "./bit-sets.js";
import { either, flat, isLight } from "./branchless.js";
import { array, each, eachItem, groupLeaders, isFused, pileOf } from "./collections.js";
import { boxed, value, withItem } from "./expressions.js";
import { largestOf } from "./magnitude.js";
import { locationCell, offset } from "./places.js";
import { countCode } from "./rank-select.js";
import { scalar, test } from "./scalars.js";
import { anyBit, hasBit, lowestCard, masked, maskOf } from "./words.js";

const NONE = literal(NO_INT);

function noItem(type: Type): string {
  return isScalar(type) ? literal(noneOf(type)) : "E";
}

/** Runs `visit` on each item until the code that it is given, which sets the result and leaves, is reached. */
function search(
  w: Writer,
  of: Expr,
  otherwise: string,
  visit: (item: string, found: (code: string) => string) => void,
): string {
  const result = w.let(otherwise);
  const label = w.unit.name("b");
  w.block(`${label}:`, () => each(w, of, (item) => visit(item, (code) => `{${result}=${code};break ${label};}`)));
  return result;
}

export function sizeCode(w: Writer, of: Expr): string {
  if (of.op === "contents") return locationCell(w.layout, w.hold(scalar(w, of.location)), SIZE);
  if (isBitSet(w, of)) return countCode(w, bits(w, of));
  const leaders = groupLeaders(w, of);
  if (leaders) return countCode(w, leaders);
  if (!isFused(w, of)) return `${w.hold(array(w, of))}.length`;
  const count = w.let("0");
  eachItem(w, of, () => w.line(`${count}++;`));
  return count;
}

export function isEmptyCode(w: Writer, of: Expr): string {
  if (of.op === "contents") return `(${sizeCode(w, of)}===0)`;
  if (isBitSet(w, of)) return `!${anyBit(bits(w, of))}`;
  if (of.op === "variable" || of.op === "local") return `(${w.hold(array(w, of))}.length===0)`;
  return search(w, of, "true", (_, found) => w.line(found("false")));
}

/** Whether no two items of a list of scalars differ. */
export function allEqualCode(w: Writer, of: Expr): string {
  const [first, begun] = [w.let("0"), w.let("false")];
  return search(w, of, "true", (item, found) =>
    w.line(`if(${begun}&&${item}!==${first})${found("false")}${first}=${item};${begun}=true;`),
  );
}

export function anyCode(w: Writer, { of, each: lambda }: ExprOf<"any">): string {
  let costly = false;
  forEachNode(lambda.body, (node) => {
    costly ||= node.op === "call" || "each" in node || "pattern" in node;
  });
  if (isBitSet(w, of) && !costly) return anyBit(filterBits(w, bits(w, of), lambda));
  return search(w, of, "false", (item, found) => {
    withItem(w, lambda, item, () => w.line(`if(${test(w, lambda.body)})${found("true")}`));
  });
}

export function containsCode(w: Writer, { of, item }: ExprOf<"contains">): string {
  const wanted = w.hold(boxed(w, item));
  if (of.op === "contents") return `(${wanted}>=0&&S[${offset(w.layout.where, wanted)}]===${scalar(w, of.location)})`;
  if (isBitSet(w, of)) return hasBit(bits(w, of), wanted);
  const items = constantItems(of);
  if (items && items.length <= 8)
    return `(${items.map((value) => `${wanted}===${literal(value)}`).join("||") || "false"})`;
  if (items && of.type === "cards") {
    const [first, last] = [items[0], items[items.length - 1]];
    const inRange = `${wanted}>=${first}&&${wanted}<=${last}`;
    const marks = new Uint8Array(last - first + 1);
    for (const card of items) marks[card - first] = 1;
    return marks.includes(0) ? `(${inRange}&&${w.unit.constant(marks)}[${wanted}-${first}]===1)` : `(${inRange})`;
  }
  const parts = of.op === "flatten" && of.of.op === "list" ? of.of.items : [];
  if (parts.length > 0 && parts.every((part) => part.type === "cards" && cannotFail(part))) {
    const held: Local = { name: "wanted", type: item.type };
    return w.with(held, [wanted], () => test(w, or(...parts.map((part) => contains(part, read(held))))));
  }
  if (!isScalar(item.type)) return `(indexOf(${array(w, of)},${wanted})>=0)`;
  return search(w, of, "false", (other, found) => w.line(`if(${other}===${wanted})${found("true")}`));
}

export function positionCode(w: Writer, { of, item }: ExprOf<"position">): string {
  if (of.op === "ordered" && pileOf(w, of)) {
    const [location, card] = [w.hold(scalar(w, of.location)), w.hold(scalar(w, item))];
    return w.let(`${card}>=0&&S[${offset(w.layout.where, card)}]===${location}?P.position(${card})+1:${NONE}`);
  }
  const at = w.let(`indexOf(${array(w, of)},${boxed(w, item)})`);
  return `(${at}<0?${NONE}:${at}+1)`;
}

export function sumCode(w: Writer, { of, each: lambda, span }: ExprOf<"sum">): string {
  const values = isBitSet(w, of) ? valuesByCard(lambda, w.layout.cards) : undefined;
  const worths = [...new Set(values)].filter((worth) => worth !== 0 && worth !== NO_INT);
  const total = w.let("0");
  if (values && worths.length <= 3) {
    const words = bits(w, of).map((word) => w.hold(word));
    for (const worth of worths) {
      const mask = maskOf(w.layout, (card) => values[card] === worth);
      const count = countCode(w, masked(w, words, mask));
      w.line(`${total}+=${count}*${literal(worth)};`);
    }
  } else {
    eachItem(w, of, (item) => {
      const worth = withItem(w, lambda, item, () => w.hold(scalar(w, lambda.body)));
      w.line(`if(${worth}!==${NONE})${total}+=${worth};`);
    });
  }
  if (!values || largestOf(values) * values.length >= 2 ** 31)
    w.line(`if(${total}>2147483647||${total}<-2147483647)${w.fault("overflow", span)};`);
  return `(${total}|0)`;
}

export function bestTotalCode(w: Writer, { of, values, limit }: ExprOf<"bestTotal">): string {
  const worths = new Worths(values, w.layout.cards);
  const [table, least] = [w.unit.constant(worths), w.unit.table([...worths.least])];
  const held: Local = { name: "counted", type: "cards" };
  w.define(
    held,
    value(w, of).map((part) => w.hold(part)),
  );
  const [lowest, reached] = [w.let("0"), w.let("1")];
  each(w, read(held), (card) => w.line(`${lowest}+=${least}[${card}];${reached}=${table}.widen(${reached},${card});`));
  const most = w.let(scalar(w, limit));
  const room = w.let(`${most}-${lowest}`);
  const within = `${room}<31&&${reached}!==0?${lowest}+31-Math.clz32(${reached}&(2<<${room})-1)`;
  return w.let(`${room}<=0?${lowest}:${within}:${table}.bestTotal(${w.box("cards", w.local(held))},${most})`);
}

/** V8 does not lift out of a loop what reads the cells, such as the suit that was led. */
function withOtherSideHeld(w: Writer, { item, body }: Lambda): Lambda {
  if (body.op !== "compare" || !isScalar(body.right.type) || body.right.op === "const") return { item, body };
  if (!isCheap(body.right) || freeLocals(body.right).has(item)) return { item, body };
  const other: Local = { name: "other", type: body.right.type };
  w.define(other, [w.let(scalar(w, body.right))]);
  return { item, body: { ...body, right: read(other) } };
}

function extreme(w: Writer, { op, of, each: lambda, type }: ExprOf<"highest" | "lowest">): string {
  const best = w.let(noItem(type));
  const byNumber = isScalar(lambda.body.type);
  const bestKey = w.let(byNumber ? NONE : "null");
  const filter = of.op === "filter" && byNumber && isLight(of.each.body) && isLight(lambda.body) ? of : undefined;
  const wanted = filter && withOtherSideHeld(w, filter.each);
  each(w, filter?.of ?? of, (item) => {
    const key = withItem(w, lambda, item, () =>
      w.hold(byNumber && isLight(lambda.body) ? flat(w, lambda.body) : boxed(w, lambda.body)),
    );
    if (!byNumber) {
      const better = `compare(${key},${bestKey})${op === "highest" ? ">" : "<"}0`;
      w.line(`if(${bestKey}===null||${better}){${best}=${item};${bestKey}=${key};}`);
      return;
    }
    const beats =
      op === "highest" ? `+(${key}>${bestKey})` : `+(${key}!==${NONE})&(+(${key}<${bestKey})|+(${bestKey}===${NONE}))`;
    const passes = wanted ? withItem(w, wanted, item, () => flat(w, wanted.body)) : "1";
    const better = w.let(`${beats}&${passes}`);
    w.line(isScalar(type) ? `${best}=${either(w, better, item, best)};` : `if(${better}!==0)${best}=${item};`);
    w.line(`${bestKey}=${either(w, better, key, bestKey)};`);
  });
  return best;
}

function end(w: Writer, { op, of, type }: ExprOf<"first" | "last">): string {
  const { layout } = w;
  if (of.op === "ordered" && pileOf(w, of)) {
    const links = (op === "first" ? layout.next : layout.previous) + layout.heads;
    const node = w.let(`S[${offset(links, w.hold(scalar(w, of.location)))}]`);
    return `(${node}<${layout.cards}?${node}:-1)`;
  }
  if (op === "first" && isBitSet(w, of))
    return lowestCard(
      w,
      bits(w, of).map((word) => w.hold(word)),
    );
  if (op === "first") return search(w, of, noItem(type), (item, found) => w.line(found(item)));
  if (of.op === "ordered") return w.let(`P.last(${scalar(w, of.location)})`);
  const list = w.hold(array(w, of));
  return `(${list}.length>0?${list}[${list}.length-1]:${noItem(type)})`;
}

/** For the nodes that give one of a collection's items. */
export function elementCode(w: Writer, expr: Expr): string | undefined {
  switch (expr.op) {
    case "first":
    case "last":
      return end(w, expr);
    case "highest":
    case "lowest":
      return extreme(w, expr);
    case "item": {
      const pile = pileOf(w, expr.of);
      if (pile) return w.let(`P.cardAt(${w.hold(scalar(w, pile))},${scalar(w, expr.index)})`);
      const [list, index] = [w.hold(array(w, expr.of)), w.hold(scalar(w, expr.index))];
      const item = `${list}[${index}-1]${isScalar(expr.type) ? "|0" : ""}`;
      return `(${index}>=1&&${index}<=${list}.length?${item}:${noItem(expr.type)})`;
    }
    default:
      return undefined;
  }
}
