/** Code for patterns of cards: a test in place for whether a group fits, and tables for the searches of runtime/combos.ts. */
import type { Expr, ExprOf, Lambda, Local, LookupTable, Pattern, Shape } from "../../../ir/expression.js";
import { freeLocals, read } from "../../../ir/walk.js";
import type { ShapeTables } from "../../runtime/combos.js";
import { literal, type Parts, type Writer } from "../writer.js";
import { bits, isBitSet } from "./bit-sets.js";
import { array, cardLoop, each } from "./collections.js";
import { detachValue, envCode, value, withItem } from "./expressions.js";
import { scalar, test } from "./scalars.js";
import { searchBits } from "./search-groups.js";
import { sizeCode } from "./summaries.js";
import { lowestCard, maskOf } from "./words.js";

/** Numbers the different keys from 0, in the order in which they first come. */
function numbered(keys: readonly (number | string)[]): Int32Array {
  const numbers = new Map<number | string, number>();
  return Int32Array.from(keys, (key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1);
}

export function tablesOf({ same = [], distinct = [], adjacent }: Shape, count: number): ShapeTables {
  const byCard = (table: LookupTable): number[] => Array.from({ length: count }, (_, card) => table[card] ?? -1);
  const read = [...same, ...distinct, ...(adjacent ? [adjacent] : [])];
  const able = Uint8Array.from({ length: count }, (_, card) => Number(read.every((table) => table[card] >= 0)));
  const levels = adjacent && byCard(adjacent);
  return {
    able: able.includes(0) ? able : null,
    same: same.map((table) => numbered(byCard(table))),
    distinct: distinct.map((table) => numbered(byCard(table))),
    adjacent: levels ? Int32Array.from(levels) : null,
    classes: numbered(Array.from(able, (_, card) => same.map((table) => table[card]).join())),
    levelBits: levels?.every((level) => level < 31) ? Int32Array.from(levels, (level) => 1 << level) : null,
  };
}

export function patternLocals(pattern: Pattern): Local[] {
  const outside = ({ item, body }: Lambda): Local[] => [...freeLocals(body)].filter((local) => local !== item);
  return pattern.flatMap(({ minSize, maxSize, each, test }) => [
    ...[minSize, maxSize].flatMap((size) => (size ? [...freeLocals(size)] : [])),
    ...[each, test].flatMap((lambda) => (lambda ? outside(lambda) : [])),
  ]);
}

/** The name of a `CompiledPattern`, and code for the `env` that goes with it. */
export function searchArguments(w: Writer, pattern: Pattern): [pattern: string, env: string] {
  const { unit, layout } = w;
  const around = { env: [...new Set(patternLocals(pattern))], args: [] };
  const size = (expr: Expr | undefined, otherwise: number): string =>
    !expr || expr.op === "const" ? literal(expr?.value ?? otherwise) : detachValue(w, around, expr);
  const lambda = (given?: Lambda): string => (given ? detachValue(w, around, given.body, given.item) : "null");
  const shapes = pattern.map((shape) => {
    const tables = Object.entries(tablesOf(shape, layout.cards)).map(([name, table]) => `${name}:${unit.rare(table)}`);
    const sizes = `minSize:${size(shape.minSize, 1)},maxSize:${size(shape.maxSize, layout.cards)}`;
    return `{${tables.join(",")},${sizes},each:${lambda(shape.each)},test:${lambda(shape.test)}}`;
  });
  return [unit.declare(`{shapes:[${shapes.join(",")}],span:${unit.rare(w.span)}}`), envCode(w, around.env)];
}

export function hasCode(w: Writer, { of, pattern }: ExprOf<"has">): string {
  if (isBitSet(w, of)) return w.let(searchBits(w, bits(w, of), pattern, "null"));
  return w.let(`has(${array(w, of)},${searchArguments(w, pattern)})`);
}

/** Whether `eachFound` gives each group once, and in rising order. */
export function comesInOrder(w: Writer, { of, pattern }: { of: Expr; pattern: Pattern }): boolean {
  return isBitSet(w, of) && pattern.length === 1 && !pattern[0].adjacent;
}

/** Visits the groups of a bit set that fit. */
export function eachFound(w: Writer, of: Expr, pattern: Pattern, visit: (group: Parts) => void): void {
  const [found, at] = [w.let("[]"), w.unit.name("t")];
  const { words } = w.layout;
  w.line(`${searchBits(w, bits(w, of), pattern, found)};`);
  w.spendWork(`${found}.length/${words}|0`);
  cardLoop(w, `for(let ${at}=0;${at}<${found}.length;${at}+=${words})`, () =>
    visit(w.none("cards").map((_, i) => w.let(`${found}[${at}+${i}]|0`))),
  );
}

/** The groups that fit, each once and in rising order. */
export function everyCode(w: Writer, of: Expr, pattern: Pattern): string {
  if (!isBitSet(w, of)) return `every(${array(w, of)},${searchArguments(w, pattern)})`;
  const groups = w.let("[]");
  eachFound(w, of, pattern, (group) => w.line(`${groups}.push(${w.box("cards", group)});`));
  return comesInOrder(w, { of, pattern }) ? groups : `inOrder(${groups},compare)`;
}

/** Writes code that runs `refuse` unless all the cards have every attribute of the shape, and are of one class. */
function writeSame(w: Writer, cards: Expr, { able, same, classes }: ShapeTables, refuse: string): void {
  const { layout, unit } = w;
  if (able === null && same.length === 0) return;
  const isAble = (card: number): boolean => able?.[card] !== 0;
  if (isBitSet(w, cards)) {
    const words = value(w, cards);
    // By the group's first card, from none: the cards that may not be in a group with it.
    const strangers = Array.from({ length: layout.cards + 1 }, (_, first) =>
      maskOf(layout, (card) => !isAble(card) || classes[card] !== classes[first - 1]),
    );
    const table = unit.table(strangers.flat());
    const row = w.let(`Math.imul(${lowestCard(w, words)}+1,${layout.words})`);
    w.line(`if((${words.map((word, i) => `${word}&${table}[${row}+${i}|0]`).join("|")})!==0)${refuse}`);
    return;
  }
  const table = unit.constant(classes.map((key, card) => (isAble(card) ? key : -1)));
  const shared = w.let("-1");
  each(w, cards, (card) => {
    const key = w.let(`${table}[${card}]`);
    w.line(`if(${key}<0||${shared}>=0&&${key}!==${shared})${refuse}${shared}=${key};`);
  });
}

/** Likewise unless the cards' keys are all different, and with `run` leave no gap. */
function writeDistinct(w: Writer, cards: Expr, keys: Int32Array, run: boolean, refuse: string): void {
  const table = w.unit.constant(keys);
  if (keys.every((key) => key < 31)) {
    const held = w.let("0");
    each(w, cards, (card) => {
      const bit = w.let(`1<<${table}[${card}]`);
      w.line(`if((${held}&${bit})!==0)${refuse}${held}|=${bit};`);
    });
    // Adding its lowest bit to a run of bits carries past them all.
    if (run) w.line(`if((${held}+(${held}&0-${held})&${held})!==0)${refuse}`);
    return;
  }
  const list = w.let("[]");
  each(w, cards, (card) => w.line(`${list}.push(${table}[${card}]);`));
  const gap = run ? `||sortNumbers(${list}).some((key,i)=>key!==${list}[0]+i)` : "";
  w.line(`if(distinct(${list}).length<${list}.length${gap})${refuse}`);
}

function writeShape(w: Writer, cards: Expr, size: () => string, shape: Shape, refuse: string): void {
  const tables = tablesOf(shape, w.layout.cards);
  const bounds = (): void => {
    if (shape.minSize) w.line(`if(${size()}<${scalar(w, shape.minSize)})${refuse}`);
    if (shape.maxSize) w.line(`if(${size()}>${scalar(w, shape.maxSize)})${refuse}`);
  };
  // The mask rules out more groups than the size does, and for less. But a bound that could fail must be met first.
  const fixed = [shape.minSize, shape.maxSize].every((bound) => !bound || bound.op === "const");
  if (!fixed) bounds();
  writeSame(w, cards, tables, refuse);
  if (fixed) bounds();
  for (const keys of tables.distinct) writeDistinct(w, cards, keys, false, refuse);
  const { each: member, test: whole } = shape;
  if (member)
    each(w, cards, (card) => withItem(w, member, card, () => w.line(`if(!${test(w, member.body)})${refuse}`)));
  if (tables.adjacent) writeDistinct(w, cards, tables.adjacent, true, refuse);
  if (whole) w.with(whole.item, value(w, cards), () => w.line(`if(!${test(w, whole.body)})${refuse}`));
}

export function fitsCode(w: Writer, { of, pattern }: ExprOf<"fits">): string {
  const group: Local = { name: "group", type: "cards" };
  const parts = value(w, of).map((part) => w.hold(part));
  const fits = w.let("false");
  w.with(group, parts, () => {
    for (const shape of pattern) {
      const label = w.unit.name("b");
      let size: string | undefined;
      w.block(`if(!${fits})${label}:`, () => {
        writeShape(w, read(group), () => (size ??= w.let(sizeCode(w, read(group)))), shape, `break ${label};`);
        w.line(`${fits}=true;`);
      });
    }
  });
  return fits;
}
