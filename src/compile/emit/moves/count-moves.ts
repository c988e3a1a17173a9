/**
 * The move generator: code that works out the legal moves of each alternative, once, for every build and caller. The
 * moves go into the draft. But when a random playout is about to pick one, those that are just a truth, a range or a set
 * of cards stay in variables.
 */
import type { Expr } from "../../../ir/expression.js";
import { and, bool } from "../../../ir/shorthand.js";
import type { Alternative, Param } from "../../../ir/statement.js";
import { isCheap } from "../../prepare/fold.js";
import { isInSight, sourcesOf } from "../../prepare/sight.js";
import { isBitSet } from "../values/bit-sets.js";
import { rangeEnds } from "../values/collections.js";
import { counted } from "../values/rank-select.js";
import { scalar, test } from "../values/scalars.js";
import { firstCopies } from "../values/words.js";
import type { Parts, Writer } from "../writer.js";
import { domainOf, isRange, isSeen, legalValues, neverTurnedDown } from "./candidates.js";
import { adding, closing, draftMoves } from "./list-moves.js";

/** A set in variables takes much code in the rule itself, so a choice's later alternatives are drafted. */
const MOST_IN_VARIABLES = 8;

export interface Asking {
  readonly chooser: Expr;
  /** Code for the seat, and for whether a move is about to be picked at random; "false" if that is never so. */
  readonly seat: string;
  readonly picking: string;
}

/** An alternative's moves, for the code that picks one. */
export interface Moves {
  readonly count: string;
  /** There are sure to be few enough for `Random.belowSmall`. */
  readonly few: boolean;
  /** If they may be in the draft: code for the number there of the first, which is -1 if they are not. */
  readonly drafted?: string;
  /** If they may be in variables: writes the code that gives the parameter its value number `n`. */
  readonly pick?: (n: string) => void;
}

/** Variables that are set only if the guard holds. */
function guarded(w: Writer, { guard }: Alternative, initial: Parts, write: () => Parts): Parts {
  const head = guard ? `if(${test(w, guard.test)})` : "";
  const names = initial.map((code) => w.let(code));
  w.block(head, () => w.assign(names, write()));
  return names;
}

function withoutParameters(w: Writer, alternative: Alternative, number: number, { picking }: Asking): Moves {
  const all = alternative.musts.reduce((so, must) => (must.ifAble ? so : and(so, must.test)), bool(true));
  const [count] = guarded(w, alternative, ["0"], () => [scalar(w, all)]);
  w.line(`if(!${picking}&&${count}!==0)G.addPlain(${number});`);
  return { count, few: true, pick: () => {} };
}

function inRange(w: Writer, alternative: Alternative, number: number, { picking }: Asking): Moves {
  const [{ from, local }] = alternative.params;
  const [first, last] = guarded(w, alternative, ["1", "0"], () => rangeEnds(w, from as Expr & { op: "range" }));
  w.line(`if(!${picking}){G.open(${number});G.closeRange(${first},${last});}`);
  const count = w.let(`Math.max(0,${last}-${first}+1)`);
  return { count, few: false, pick: (n) => w.assign(w.local(local), [`${first}+${n}|0`]) };
}

/** Code for whether the chooser sees all the cards on offer; nothing if only a look at each card can tell. */
function seenCode(w: Writer, { from }: Param, { chooser, seat }: Asking): string[] | undefined {
  if (isSeen(w, from, chooser)) return [];
  const sources = sourcesOf(from);
  if (!sources || !neverTurnedDown(w, sources)) return undefined;
  const doubtful = sources.filter((at) => !isInSight(at, chooser));
  if (!doubtful.every(isCheap)) return undefined;
  const seenBy = (): string => w.unit.once("seen", () => w.unit.constant(w.layout.seenBy));
  return doubtful.map((at) => `(${seenBy()}[${scalar(w, at)}]>>${seat}&1)===1`);
}

function ofCards(w: Writer, alternative: Alternative, number: number, asking: Asking, seen: string[]): Moves {
  const { layout } = w;
  const [param] = alternative.params;
  const legal = guarded(w, alternative, w.none("cards"), () => legalValues(w, param, alternative.musts));
  const offered = firstCopies(w, legal);
  // Copies in one set, with no variables, are all the same move. Elsewhere they need marks, unless no two are alike.
  const [source, other] = sourcesOf(param.from) ?? [];
  const interchangeable =
    !other && source?.op === "place" && source.family.kind === "set" && layout.cardVariables.length === 0;
  const unlike = interchangeable
    ? []
    : offered.flatMap((word, i) => (word === legal[i] ? [] : `${word}===${legal[i]}`));
  const simple = seen.length + unlike.length > 0 ? w.let([...seen, ...unlike].join("&&")) : "true";
  const draft = (): void => {
    w.line(`G.open(${number});`);
    w.line(`if(${simple}){${adding(offered)}G.close();}`);
    if (simple !== "true") w.line(`else{${adding(legal)}${closing(w, param, asking.chooser)}}`);
  };
  if (asking.picking === "false") {
    draft();
    return { count: "0", few: true };
  }
  const inVariables = counted(w, offered);
  const count = w.let(inVariables.count);
  const pick = (n: string): void => w.assign(w.local(param.local), [inVariables.nth(n)]);
  if (simple === "true") {
    w.block(`if(!${asking.picking})`, draft);
    return { count, few: true, pick };
  }
  const drafted = w.let("-1");
  w.block(`if(!(${asking.picking}&&${simple}))`, () => {
    w.line(`${drafted}=G.count;`);
    draft();
    w.line(`${count}=G.count-${drafted};`);
  });
  return { count, few: true, pick, drafted };
}

export function countMoves(w: Writer, alternative: Alternative, number: number, asking: Asking): Moves {
  const { params, musts, guard, span } = alternative;
  const [param] = params;
  w.span = span;
  if (!param) return withoutParameters(w, alternative, number, asking);
  if (params.length === 1 && isRange(param) && musts.length === 0) return inRange(w, alternative, number, asking);
  const hasRoom = number < MOST_IN_VARIABLES && !w.isLong;
  if (params.length === 1 && !param.subset && hasRoom && isBitSet(w, domainOf(param))) {
    const seen = seenCode(w, param, asking);
    if (seen) return ofCards(w, alternative, number, asking, seen);
  }
  const drafted = w.let("G.count");
  w.block(guard ? `if(${test(w, guard.test)})` : "", () => draftMoves(w, alternative, number, asking.chooser));
  return { count: w.let(`G.count-${drafted}`), few: false, drafted };
}
