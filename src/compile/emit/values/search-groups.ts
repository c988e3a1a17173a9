/**
 * Code that searches a bit set for the groups that fit a pattern. Each card has a mask of the cards that may share a
 * group with it, so a group grows as a clique does: its candidates are narrowed by one `&` for each card taken.
 */
import type { Expr, Local, Pattern, Shape } from "../../../ir/expression.js";
import { LIMITS } from "../../../ir/program.js";
import { NO_INT } from "../../../ir/types.js";
import { freeLocals } from "../../../ir/walk.js";
import { isCheap, valuesByCard } from "../../prepare/fold.js";
import { literal, type Parts, type Writer } from "../writer.js";
import { filterBits } from "./bit-sets.js";
import { patternLocals, tablesOf } from "./combos.js";
import { countCode } from "./rank-select.js";
import { scalar, test } from "./scalars.js";
import { anyBit, bitIn, eachBit, maskOf, related } from "./words.js";

/** If the test begins by capping a sum of worths, none of them negative, a group past the cap need not grow. */
function sumCap(w: Writer, { test: whole }: Shape): { worths: number[]; cap: Expr } | undefined {
  let first = whole?.body;
  while (first?.op === "and") first = first.left;
  if (!whole || first?.op !== "compare" || !["==", "<=", "<"].includes(first.operator)) return undefined;
  const { left, right } = first;
  if (left.op !== "sum" || left.of.op !== "local" || left.of.local !== whole.item) return undefined;
  const worths = valuesByCard(left.each, w.layout.cards)?.map((worth) => (worth === NO_INT ? 0 : worth));
  const fits = worths?.every((worth) => worth >= 0 && worth < 2 ** 20) && !freeLocals(right).has(whole.item);
  return worths && fits && isCheap(right) ? { worths, cap: right } : undefined;
}

/**
 * A function that tries each of some candidates as a group's next card, and calls itself for the card after. It adds the
 * groups to `found`; given null, it gives true at the first.
 */
function extender(outer: Writer, shape: Shape, env: readonly Local[], tried: string): string {
  const { span } = outer;
  const name = outer.unit.function({}, (w) => {
    const { classes, distinct, adjacent } = tablesOf(shape, w.layout.cards);
    const [group, next, pool] = [w.names("cards"), w.names("cards"), adjacent ? w.names("cards") : []];
    const given = w.parameters(env);
    w.integers(["size", "min", "max", "sum", ...group, ...next, ...pool]);
    const capped = sumCap(w, shape);
    w.span = span;
    eachBit(w, next, (card, later) => {
      w.line(`if(++${tried}[0]>${LIMITS.items})${w.fault("too-many-items")};`);
      const total = capped ? w.let(`sum+${w.unit.table(capped.worths)}[${card}]|0`) : "0";
      if (capped) w.line(`if(${total}>${scalar(w, capped.cap)})continue;`);
      const grown = group.map((word, i) => w.let(`${word}|${bitIn(card, i)}`));
      w.block("if(size>=min)", () => offer(w, shape, grown));
      w.line("if(size>=max)continue;");
      let left = adjacent ? pool : later;
      if (shape.same?.length || distinct.length > 0) {
        left = related(
          w,
          left,
          card,
          (a, b) => classes[a] === classes[b] && distinct.every((keys) => keys[a] !== keys[b]),
        );
      }
      const after = adjacent ? related(w, left, card, (a, b) => adjacent[b] === adjacent[a] + 1) : left;
      w.line(`if(!${anyBit(after)})continue;`);
      // If no card narrows the others, too few now means too few for the later cards as well.
      const tooFew = after === later ? "break" : "continue";
      if (!adjacent) w.block("if(min-size>1)", () => w.line(`if(${countCode(w, after)}<min-size)${tooFew};`));
      const args = ["found,size+1|0,min,max", total, ...grown, ...after, ...(adjacent ? left : []), ...given];
      w.line(`if(${name}(${args.join(",")}))return true;`);
    });
    w.line("return false;");
    return ["found,size,min,max,sum", ...group, ...next, ...pool, ...given].join(",");
  });
  return name;
}

function offer(w: Writer, { test: whole }: Shape, group: Parts): void {
  const passes = whole ? w.with(whole.item, group, () => test(w, whole.body)) : "true";
  w.line(`if(${passes}){if(found===null)return true;found.push(${group});}`);
}

function writeShape(w: Writer, shape: Shape, cards: Parts, env: readonly Local[], tried: string): void {
  const { able, adjacent } = tablesOf(shape, w.layout.cards);
  const min = w.let(shape.minSize ? `Math.max(0,${scalar(w, shape.minSize)})` : "1");
  const max = w.let(shape.maxSize ? `Math.min(count,${scalar(w, shape.maxSize)})` : "count");
  w.block(`if(${min}<=${max})`, () => {
    w.block(`if(${min}===0)`, () => offer(w, shape, w.none("cards")));
    const mask = maskOf(w.layout, (card) => able?.[card] !== 0);
    let pool: Parts = cards.map((word, i) => w.let(`${word}&${literal(mask[i])}`));
    if (shape.each) pool = filterBits(w, pool, shape.each).map((word) => w.let(word));
    const given = env.flatMap((local) => w.local(local));
    const args = ["found,1", min, max, "0", ...w.none("cards"), ...pool, ...(adjacent ? pool : []), ...given];
    w.line(`if(${max}>0&&${extender(w, shape, env, tried)}(${args.join(",")}))return true;`);
  });
}

/** Code that adds the words of each group to the list `found`, in no order and perhaps twice; given "null", it is whether there is one. */
export function searchBits(outer: Writer, cards: Parts, pattern: Pattern, found: string): string {
  const env = [...new Set(patternLocals(pattern))];
  const { span } = outer;
  const name = outer.unit.function(pattern, (w) => {
    const words = w.names("cards");
    const given = w.parameters(env);
    w.integers(words);
    const tried = w.unit.declare("new Int32Array(1)");
    w.span = span;
    w.cardLoops = 1;
    w.line(`${tried}[0]=0;const count=${countCode(w, words)};`);
    for (const shape of pattern) writeShape(w, shape, words, env, tried);
    w.line("return false;");
    return ["found", ...words, ...given].join(",");
  });
  return `${name}(${[found, ...cards, ...env.flatMap((local) => outer.local(local))].join(",")})`;
}
