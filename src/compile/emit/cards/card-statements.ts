/** The bare build's own code for moving, dealing and shuffling. It does what runtime/card-actions.ts does, and falls back on it. */
import type { Expr, ExprOf } from "../../../ir/expression.js";
import type { Family } from "../../../ir/program.js";
import { staysShuffled } from "../../../ir/settle.js";
import type { StatementOf } from "../../../ir/statement.js";
import { LOOSE_SIZE, SIZE } from "../../layout.js";
import { constantItems } from "../../prepare/fold.js";
import { sourcesOf } from "../../prepare/sight.js";
import { Piles } from "../../runtime/piles.js";
import { bits, isBitSet } from "../values/bit-sets.js";
import { array } from "../values/collections.js";
import { familyOf, locationCell } from "../values/places.js";
import { mayBeNone, scalar } from "../values/scalars.js";
import { eachBit, wordsOfCards } from "../values/words.js";
import type { Writer } from "../writer.js";
import { dealLoose, dealOneLoose, moveAll, moveOne, stir, type Target, turnsCards } from "./card-steps.js";

/** In a larger pack, a draw that passes over the empty words beats one that counts them all without a branch. */
const MOST_WORDS_DEALT = 16;

const isWatched = (target: Target): boolean => target.some(({ watched }) => watched);

function targetOf(w: Writer, location: Expr): Target {
  return [...w.unit.effects.familiesOf(location)].filter((family) => w.layout.first(family) >= 0);
}

function deal(w: Writer, statement: StatementOf<"deal">, target: Target): void {
  const { layout } = w;
  const source = targetOf(w, statement.from);
  const [count, from, to] = [statement.count, statement.from, statement.to].map((expr) => w.let(scalar(w, expr)));
  const [size, loose] = [SIZE, LOOSE_SIZE].map((field) => locationCell(layout, from, field));
  const under = statement.under === true;
  const dealt = statement.into ? w.let("[]") : undefined;
  const slowly = `D.deal(${count},${from},${to},${under},${w.unit.rare(statement.span)})`;
  w.line(`if(!(${count}>0&&${count}<=${size}&&${to}>=0&&${from}!==${to}))${dealt ? `${dealt}=` : ""}${slowly};`);
  const single = statement.count.op === "const" && statement.count.value === 1;
  const watched = isWatched([...source, ...target]);
  if (layout.words <= MOST_WORDS_DEALT && source.some(staysShuffled) && !under && (single || !(watched || dealt))) {
    w.block(`else if(${loose}===${size})`, () => {
      const card = w.let(
        single ? `${dealOneLoose(w, target)}(${from},${to})|0` : `${dealLoose(w, target)}(${count},${from},${to})`,
      );
      if (dealt) w.line(`${dealt}.push(${card});`);
      if (watched) w.line(`D.movements.note(${card},${from},${to});`);
      else stir(w, [...source, ...target]);
    });
  }
  w.block(`else for(;${count}>0;${count}--)`, () => {
    const top = w.let(`S[${layout.previous + layout.heads}+${from}]`);
    w.line(`if(${top}>=${layout.cards})${top}=P.drawOne(${from},M.chance);`);
    if (dealt) w.line(`${dealt}.push(${top});`);
    moveOne(w, target, under, top, to);
  });
  if (dealt && statement.into) w.assign(w.local(statement.into), [dealt]);
}

/** Gathering the whole pack on a hidden pile always leaves the same cells, but for the cards' last owners. */
function gatherAll(w: Writer, location: number): void {
  const { layout } = w;
  const piles = new Piles(layout, new Int32Array(layout.cellCount));
  const cards = Array.from(layout.faceOf.keys());
  piles.setOut();
  for (const card of cards) piles.take(card);
  piles.putLoose(cards, location, false);
  const stretches = [
    [layout.records, layout.where + layout.cards],
    [layout.facing, layout.previous + layout.stretches + layout.locations.length],
  ];
  for (const [start, end] of stretches) w.line(`S.set(${w.unit.constant(piles.cells.slice(start, end))},${start});`);
}

/** Cards that the rules name, such as a whole pack, go shuffled onto a hidden pile. False if these are not such. */
function gather(w: Writer, { cards, to: target, under = false, span }: StatementOf<"move">, family: Family): boolean {
  const { layout } = w;
  const { families } = layout.program;
  const known = cards.type === "cards" ? constantItems(cards) : undefined;
  if (!known || known.length < 2 || !staysShuffled(family) || family.watched || layout.cardVariables.length > 0)
    return false;
  const watched = layout.locations.flatMap((at, id) =>
    at.family.watched ? locationCell(layout, String(id), SIZE) : [],
  );
  const to = w.let(scalar(w, target));
  const unwatched = [`${to}>=0`, ...watched.map((size) => `${size}===0`)].join("&&");
  const slowly = `D.moveSet(${w.unit.rare(known)},${to},${under},${w.unit.rare(span)});`;
  if (known.length === layout.cards && family.owner === "table" && !family.count) {
    w.block(`if(${unwatched})`, () => gatherAll(w, layout.first(family)));
    w.line(`else ${slowly}`);
  } else {
    const words = wordsOfCards(layout, known);
    w.line(
      `if(!(${unwatched}&&P.gather(${w.unit.constant(words)},${w.unit.constant(Int32Array.from(known))},${to})))${slowly}`,
    );
  }
  stir(w, families);
  return true;
}

/** The family of the location that a statement empties at once, if nobody watches its cards go. */
function emptied(w: Writer, { cards, under }: StatementOf<"move">, target: Target): Family | undefined {
  const source = "location" in cards ? familyOf(w, cards.location) : undefined;
  const goesUnder = under && target.some(({ kind }) => kind === "pile");
  return !source || target.includes(source) || isWatched([source, ...target]) || goesUnder ? undefined : source;
}

function moveWhole(w: Writer, { cards, to: place, span }: StatementOf<"move">, source: Family, target: Target): void {
  const { layout } = w;
  const [from, to] = [(cards as ExprOf<"contents">).location, place].map((location) => w.let(scalar(w, location)));
  const size = (location: string): string => locationCell(layout, location, SIZE);
  const orderless = target.every(({ kind }) => kind === "set") && !staysShuffled(source);
  const inOrder = source.kind === "pile" && (cards.op === "ordered" || orderless);
  const shuffles = cards.op === "contents" && target.every(staysShuffled);
  w.block(`if(${size(from)}>0)`, () => {
    w.line(`if(${to}<0)${w.fault("no-such-location")};`);
    if (shuffles) w.line(`if(${size(to)}>0)D.moveSet(P.contents(${from}),${to},false,${w.unit.rare(span)});else`);
    w.block("", () => {
      moveAll(w, target, inOrder, from, to);
      if (shuffles) w.line(`if(${size(to)}>1)P.loosen(${to});`);
      stir(w, [source, ...target]);
    });
  });
}

function move(w: Writer, statement: StatementOf<"move">, target: Target): boolean {
  const { layout } = w;
  const { cards, under = false } = statement;
  if (target.length === 1 && gather(w, statement, target[0])) return true;
  const source = emptied(w, statement, target);
  const shuffles =
    cards.type === "cards" && target.some(({ kind, visibility }) => kind === "pile" && visibility !== "open");
  if (source && (!shuffles || (target.every(staysShuffled) && layout.cardVariables.length === 0))) {
    moveWhole(w, statement, source, target);
    return true;
  }
  // Into a set, a set of cards goes location by location, which shows in the order of watched movements.
  const byLocation =
    cards.type === "cards" && target.some(({ kind }) => kind === "set") && sourcesOf(cards)?.length !== 1;
  if (shuffles || (byLocation && isWatched(layout.program.families))) return false;
  const to = w.let(scalar(w, statement.to));
  const nowhere = `if(${to}<0)${w.fault("no-such-location")};`;
  const one = (card: string): void => {
    w.line(nowhere);
    moveOne(w, target, under, card, to);
  };
  if (cards.type === "card") {
    const card = w.hold(scalar(w, cards));
    const set = w.unit.chosenFrom.get(statement);
    w.block(mayBeNone(w, cards) ? `if(${card}>=0)` : "", () => {
      w.line(nowhere);
      moveOne(w, target, under, card, to, set && { family: set.family, at: w.hold(scalar(w, set)) });
    });
  } else if (isBitSet(w, cards) && !under) eachBit(w, bits(w, cards), one);
  else {
    const [list, at] = [w.let(array(w, cards)), w.unit.name("t")];
    w.line(`if(${list}.length>0){${nowhere}M.loops.spend(${list}.length);}`);
    w.block(`for(let ${at}=0;${at}<${list}.length;${at}++)`, () => {
      const card = w.let(`${list}[${under ? `${list}.length-1-${at}` : at}]|0`);
      w.block(`if(${card}>=0)`, () => moveOne(w, target, under, card, to));
    });
  }
  return true;
}

/** False if it has no quick way, and wrote nothing. */
export function writeInPlace(w: Writer, statement: StatementOf<"move" | "deal" | "shuffle">): boolean {
  const target = targetOf(w, statement.op === "shuffle" ? statement.location : statement.to);
  if (w.unit.observed || target.length === 0) return false;
  if (statement.op === "move") return move(w, statement, target);
  if (statement.op === "deal") deal(w, statement, target);
  else {
    if (!target.every(staysShuffled) || turnsCards(w) || w.layout.cardVariables.length > 0) return false;
    const location = w.let(scalar(w, statement.location));
    w.line(`if(${location}<0)${w.fault("no-such-location")};P.loosen(${location});`);
    stir(w, target);
  }
  return true;
}
