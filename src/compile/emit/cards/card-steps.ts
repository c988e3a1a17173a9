/** The steps of which the bare build's card movements are made. They do to the cells what runtime/piles.ts does. */
import type { Family } from "../../../ir/program.js";
import { BITS, LOOSE_SIZE, SIZE, STIRRED } from "../../layout.js";
import { locationCell, offset } from "../values/places.js";
import { counted } from "../values/rank-select.js";
import { copiesOf, eachBit, lowestCard, maskOf } from "../values/words.js";
import { literal, type Writer } from "../writer.js";

/** In lines of code, of all the rules so far. */
const LONG_UNIT = 30_000;

export function turnsCards(w: Writer): boolean {
  return w.unit.effects.uses("turn up") || w.unit.effects.uses("turn down");
}

/** Tells the watchers, if any reads one of these families. */
export function stir(w: Writer, families: readonly Family[]): void {
  if (families.some((family) => w.unit.effects.watching.families.has(family))) w.line(`S[${STIRRED}]=-1;`);
}

/** The families that a location may belong to. */
export type Target = readonly Family[];

const keyOf = (w: Writer, target: Target): string => target.map((family) => w.layout.first(family)).join();
const PILE = 1;
const NOTED = 2;

/** A table by location: whether it is a pile, and whether its movements must be noted. */
function kinds({ unit, layout }: Writer): string {
  const kindOf = (of: Family): number =>
    (of.kind === "pile" ? PILE : 0) | (unit.effects.watching.families.has(of) ? NOTED : 0);
  return unit.once("kinds", () => unit.constant(Uint8Array.from(layout.locations, (at) => kindOf(at.family))));
}

/** These are too long for V8 to inline, so they are written out in full, until a rule grows too long itself. */
function inPlace(
  w: Writer,
  kind: string,
  target: Target,
  args: Record<string, string>,
  write: (w: Writer) => void,
): void {
  if (!w.isLong && w.unit.length < LONG_UNIT) {
    w.block("", () => {
      w.line(`const ${Object.entries(args).map(([name, code]) => `${name}=${code}`)};`);
      write(w);
    });
    return;
  }
  const name = w.unit.function(`${kind} ${keyOf(w, target)}`, (own) => {
    own.integers(Object.keys(args));
    write(own);
    return Object.keys(args).join(",");
  });
  w.line(`${name}(${Object.values(args).join(",")});`);
}

function wordCell({ layout }: Writer, location: string, card: string): string {
  return `S[${offset(layout.records + BITS, location, layout.stride)}+(${card}>>5)|0]`;
}

function emptyRing({ layout }: Writer, location: string): string {
  const head = `${layout.heads}+${location}`;
  return `S[${layout.next}+${head}]=S[${layout.previous}+${head}]=${head};`;
}

/** Notes that a card is now in `to`; the caller sees to that location's size, bits and ring. */
function arrive(w: Writer, target: Target, card: string): void {
  const { layout } = w;
  w.line(`S[${layout.where}+${card}|0]=to;`);
  if (turnsCards(w)) w.line(`S[${layout.facing}+${card}]=0;`);
  if (!target.some(({ owner }) => owner === "player")) return;
  const seats = (): string => w.unit.constant(Int32Array.from(layout.locations.keys(), (at) => layout.seatOf(at)));
  const seat =
    target.length === 1 && !target[0].count ? `to-${layout.first(target[0])}` : `${w.unit.once("seats", seats)}[to]`;
  w.line(
    `${target.every(({ owner }) => owner === "player") ? "" : `if(${seat}>=0)`}S[${layout.owner}+${card}]=${seat};`,
  );
}

/** Puts a chain of cards, from `inner` to `outer`, on top of the pile `to`, or under it. */
function link(w: Writer, target: Target, inner: string, outer: string, under = false): void {
  const { layout } = w;
  if (target.every(({ kind }) => kind === "set")) return;
  const [outward, inward] = under ? [layout.previous, layout.next] : [layout.next, layout.previous];
  w.line(target.every(({ kind }) => kind === "pile") ? "{" : `if((${kinds(w)}[to]&${PILE})!==0){`);
  const head = w.let(`${layout.heads}+to`);
  const end = w.let(`S[${inward}+${head}]`);
  w.line(
    `S[${outward}+${end}]=${inner};S[${inward}+${head}]=${outer};S[${inward}+${inner}]=${end};S[${outward}+${outer}]=${head};}`,
  );
}

/** Neither the card nor the location is none. `source` is a set in which the card is sure to lie. */
export function moveOne(
  outer: Writer,
  target: Target,
  under: boolean,
  card: string,
  to: string,
  source?: { family: Family; at: string },
): void {
  const held = outer.hold(card);
  const from = source?.at ?? `S[${offset(outer.layout.where, held)}]`;
  const fromSet = source !== undefined && !outer.unit.effects.watching.families.has(source.family);
  inPlace(outer, `${under} ${fromSet}`, target, { card: held, to, from }, (w) => {
    const { layout, unit } = w;
    const noted = unit.effects.watching.families;
    w.line(`const kind=${fromSet ? 0 : `${kinds(w)}[from]`};`);
    const lift = `${locationCell(layout, "from", SIZE)}--;${wordCell(w, "from", "card")}^=1<<card;`;
    w.line(`if((kind&${PILE})===0){${lift}}else if(${locationCell(layout, "from", LOOSE_SIZE)}!==0)P.take(card);`);
    w.line(`else{${lift}const below=S[${layout.previous}+card],above=S[${layout.next}+card];`);
    w.line(`S[${layout.next}+below]=above;S[${layout.previous}+above]=below;}`);
    w.line(`${locationCell(layout, "to", SIZE)}++;${wordCell(w, "to", "card")}|=1<<card;`);
    arrive(w, target, "card");
    link(w, target, "card", "card", under);
    if (noted.size > 0)
      w.line(`${target.some((one) => noted.has(one)) ? "" : `if(kind>=${NOTED})`}D.movements.note(card,from,to);`);
  });
}

/**
 * All of a location to another, neither being watched. With `inOrder` it is a pile with no shuffled cards, and keeps its
 * order; otherwise the cards go in pack order.
 */
export function moveAll(outer: Writer, target: Target, inOrder: boolean, from: string, to: string): void {
  inPlace(outer, `all ${inOrder}`, target, { from, to }, (w) => {
    const { layout } = w;
    const cell = (location: string, field: number): string => locationCell(layout, location, field);
    const put = (card: string): void => {
      arrive(w, target, card);
      link(w, target, card, card);
    };
    if (inOrder) {
      const [bottom, top] = [layout.next, layout.previous].map((links) => w.let(`S[${links + layout.heads}+from|0]`));
      const walk = `for(let card=${bottom};card<${layout.cards};card=S[${layout.next}+card|0])`;
      w.block(walk, () => arrive(w, target, "card"));
      link(w, target, bottom, top);
    }
    if (layout.bitSets) {
      const words = w.none("cards").map((_, i) => w.let(cell("from", BITS + i)));
      if (!inOrder) eachBit(w, words, put);
      for (const [i, word] of words.entries()) {
        w.line(
          `${cell("to", BITS + i)}|=${word};${cell("from", BITS + i)}=${cell("from", BITS + layout.words + i)}=0;`,
        );
      }
    } else {
      const [source, target] = ["from", "to"].map((at) => w.let(offset(layout.records + BITS, at, layout.stride)));
      w.block(`for(let i=0;i<${layout.words};i++)`, () => {
        w.line(`let rest=S[${source}+i|0];if(rest===0)continue;`);
        w.line(`S[${target}+i|0]|=rest;S[${source}+i|0]=S[${source}+${layout.words}+i|0]=0;`);
        if (!inOrder) w.block("for(;rest!==0;rest&=rest-1)", () => put(w.let("(i<<5)+31-Math.clz32(rest&0-rest)|0")));
      });
      w.line(`M.loops.spend(${cell("from", SIZE)});`);
    }
    w.line(`${cell("to", SIZE)}+=${cell("from", SIZE)};${cell("from", SIZE)}=${cell("from", LOOSE_SIZE)}=0;`);
    w.line(emptyRing(w, "from"));
  });
}

/** Code for whether a set holds a card that is not the first of its copies. */
function hasCopies({ layout }: Writer, words: readonly string[]): string {
  const later = maskOf(layout, (card) => layout.faceOf[card - 1] === layout.faceOf[card]);
  return `(${words.map((word, i) => `${word}&${literal(later[i])}`).join("|")})!==0`;
}

/** Of identical cards, a draw takes the first. */
function firstCopy(w: Writer, card: string, words: readonly string[]): string {
  return lowestCard(w, copiesOf(w, words, card));
}

/** As `dealLoose` for one card, which needs only its own word changed. */
export function dealOneLoose(outer: Writer, target: Target): string {
  return outer.unit.function(`one loose ${keyOf(outer, target)}`, (w) => {
    const { layout } = w;
    const [size, bits] = [locationCell(layout, "from", SIZE), offset(layout.records + BITS, "from", layout.stride)];
    w.integers(["from", "to"]);
    w.line(`const size=${size},bits=${bits};`);
    const words = Array.from({ length: layout.words }, (_, i) => w.let(`S[bits+${i}|0]`));
    const card = counted(w, words).nth("M.chance.belowSmall(size)");
    if (layout.hasTwins) {
      const firsts = w.unit.table([...layout.firstCopy]);
      w.line(`const first=${firsts}[${card}];let at=first>>5,rest=S[bits+at|0]&-1<<first;`);
      w.line(`while(rest===0)rest=S[bits+ ++at|0];${card}=(at<<5)+31-Math.clz32(rest&0-rest)|0;`);
    }
    w.line(`const word=bits+(${card}>>5)|0;S[word+${layout.words}|0]=S[word]^=1<<${card};`);
    w.line(`${wordCell(w, "to", card)}|=1<<${card};${locationCell(layout, "to", SIZE)}++;`);
    w.line(`${size}=${locationCell(layout, "from", LOOSE_SIZE)}=size-1|0;if(size===1){${emptyRing(w, "from")}}`);
    arrive(w, target, card);
    link(w, target, card, card);
    w.line(`return ${card};`);
    return "from,to";
  });
}

/** The name of a function (count, from, to) that deals from a pile that is all in no order, neither being watched. */
export function dealLoose(outer: Writer, target: Target): string {
  return outer.unit.function(`loose ${keyOf(outer, target)}`, (w) => {
    const { layout } = w;
    const cell = (location: string, field: number): string => locationCell(layout, location, field);
    w.integers(["count", "from", "to"]);
    const words = Array.from({ length: layout.words }, (_, i) => w.let(cell("from", BITS + i)));
    w.line(`const chance=M.chance;let size=${cell("from", SIZE)};`);
    const put = (card: string): void => {
      arrive(w, target, card);
      link(w, target, card, card);
    };
    if (target.every(({ kind }) => kind === "set")) {
      // The last hand gets what is left, whatever is drawn.
      w.block("if(count===size)", () => {
        w.line("for(;size>0;size=size-1|0)chance.belowSmall(size);");
        eachBit(w, words, put);
        w.line(`${words.join("=")}=0;`);
      });
    }
    w.block("if(size>0)", () => {
      const pile = counted(w, words);
      w.block("for(const end=size-count|0;size>end;size=size-1|0)", () => {
        const drawn = w.let("chance.belowSmall(size)");
        const later = layout.hasTwins && hasCopies(w, words);
        if (later) {
          w.block(`if(${later})`, () => {
            const card = firstCopy(w, pile.nth(drawn), words);
            pile.remove(card);
            put(card);
            w.line("continue;");
          });
        }
        put(pile.takeNth(drawn));
      });
    });
    for (const [i, word] of words.entries()) {
      w.line(`${cell("to", BITS + i)}|=${cell("from", BITS + i)}^${word};`);
      w.line(`${cell("from", BITS + i)}=${cell("from", BITS + layout.words + i)}=${word};`);
    }
    w.line(`${cell("to", SIZE)}+=count;${cell("from", SIZE)}=${cell("from", LOOSE_SIZE)}=size;`);
    w.line(`if(size===0){${emptyRing(w, "from")}}`);
    return "count,from,to";
  });
}
