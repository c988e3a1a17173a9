/** Code that writes the moves of one alternative into the draft (runtime/draft.ts): a loop for each parameter. */
import type { Expr, Local, Pattern } from "../../../ir/expression.js";
import { and, isNone, not } from "../../../ir/shorthand.js";
import type { Alternative, Must, Param } from "../../../ir/statement.js";
import { freeLocals, read } from "../../../ir/walk.js";
import { cannotFail } from "../../prepare/fold.js";
import { ARGUMENTS, LENGTH } from "../../runtime/menu.js";
import { CARD_SPAN } from "../../runtime/tokens.js";
import { filterBits, isBitSet } from "../values/bit-sets.js";
import { array, each, isFused, rangeEnds } from "../values/collections.js";
import { everyCode, patternLocals, searchArguments } from "../values/combos.js";
import { value } from "../values/expressions.js";
import { test } from "../values/scalars.js";
import { anyBit, eachBit, hasBit, withCopies } from "../values/words.js";
import type { Parts, Writer } from "../writer.js";
import {
  domainOf,
  earlyMusts,
  fixedSecond,
  isDescribable,
  isPlain,
  isRange,
  isSeen,
  legalValues,
  mayGoOn,
  mustsOnLast,
} from "./candidates.js";
import { localsOf } from "./sites.js";

/** Whether its groups can be counted without being listed. */
function isCountable([shape, ...others]: Pattern): boolean {
  return (
    shape !== undefined && others.length === 0 && !shape.test && !shape.adjacent && !((shape.distinct?.length ?? 0) > 1)
  );
}

function narrowed(values: Expr, { local: item }: Param, tests: readonly Expr[]): Expr {
  return tests.reduce<Expr>((of, body) => ({ op: "filter", type: of.type, of, each: { item, body } }), values);
}

/** Code that ends the open row, once it has the values of this parameter. */
export function closing(w: Writer, param: Param, chooser: Expr): string {
  return isPlain(w, param, chooser) ? "G.close();" : `G.closeCards(${isSeen(w, param.from, chooser)});`;
}

/** Code that adds a set of cards to the open row. */
export function adding(words: Parts): string {
  return words.map((word, i) => `if(${word}!==0)G.addWord(${word},${i * 32});`).join("");
}

class Lister {
  /** By parameter: the musts that are tested as soon as it has a value. `alternative` has the others. */
  private readonly early: readonly (readonly Must[])[];
  private readonly alternative: Alternative;
  /** How many of the musts narrow the last parameter's values before a row is written, if they can. */
  private readonly applied: number | undefined;
  /** The last parameter is a range or a choice of subsets that a row can describe. */
  private readonly described: boolean;
  /** Each move has a row to itself, since a must has to look at the moves one by one. */
  private readonly oneByOne: boolean;
  /** The musts that are tested as such a row is written, and those that sift the rows afterwards. */
  private readonly atOnce: readonly Must[];
  private readonly afterwards: readonly Must[];
  /** The parameters that have one value in a row. */
  private readonly inRow: readonly Param[];
  /** Identical cards could make rows that are alike. Where a row is sure to stay, the later copies are not even tried. */
  private readonly mayRepeat: boolean;
  private readonly skipsRepeats: boolean;
  /** The cards that the row before offered for the last parameter, where making their tokens takes work. */
  private before: Parts | undefined;
  /** Likewise its groups, once they have been counted, where all rows have the same. */
  private pools: string | undefined;

  constructor(
    private readonly w: Writer,
    private readonly whole: Alternative,
    private readonly number: number,
    private readonly chooser: Expr,
  ) {
    this.early = earlyMusts(whole);
    const alternative = { ...whole, musts: whole.musts.filter((must) => !this.early.flat().includes(must)) };
    this.alternative = alternative;
    const last = alternative.params.at(-1) as Param;
    this.applied = mustsOnLast(w, alternative, chooser);
    this.described = isDescribable(alternative) && (last.subset ? isCountable(last.subset) : isRange(last));
    this.oneByOne = this.applied === undefined && !this.described;
    const left = alternative.musts.slice(this.applied ?? 0).filter(({ implied }) => !implied);
    const firm = left.findIndex(({ ifAble }) => ifAble);
    this.atOnce = this.oneByOne ? left.slice(0, firm < 0 ? left.length : firm) : [];
    this.afterwards = left.slice(this.atOnce.length);
    this.inRow = alternative.params.slice(0, this.oneByOne ? undefined : -1);
    this.mayRepeat = w.layout.hasTwins && this.inRow.some(({ local }) => local.type === "card");
    this.skipsRepeats = this.mayRepeat && this.inRow.length === 1 && this.afterwards.length === 0;
  }

  write(): void {
    const { w } = this;
    const start = w.let("G.size");
    const { params } = this.alternative;
    const last = params[params.length - 1];
    if (last.subset) {
      const reads = [...freeLocals(last.from), ...patternLocals(last.subset)];
      if (!params.some(({ local }) => reads.includes(local))) this.pools = w.let("null");
    } else if (params.length > 1 && w.layout.bitSets && !this.isPlain(last))
      this.before = w.none("cards").map((zero) => w.let(zero));
    this.loopFrom([]);
    for (const must of this.afterwards) this.sift(start, this.inRow, must);
    if (this.mayRepeat && !this.skipsRepeats) w.line(`G.dropRepeats(${start},${this.inRow.length});`);
  }

  /** `args` has the earlier arguments, cards being tokens. */
  private loopFrom(args: readonly string[]): void {
    const { alternative } = this;
    const param = alternative.params[args.length];
    if (!param) this.writeMove(args);
    else if (args.length === alternative.params.length - 1 && !this.oneByOne) this.writeRows(args, param);
    else this.eachArgument(args.length, (argument) => this.loopFrom([...args, argument]));
  }

  private isPlain(param: Param): boolean {
    return isPlain(this.w, param, this.chooser);
  }

  /** Gives the parameter's local the value that the rules see. */
  private bind(param: Param, argument: string, body: () => void): void {
    const { w } = this;
    const { local } = param;
    if (local.type === "card") w.present.add(local);
    w.with(
      local,
      this.valueOf(param, argument).map((part) => w.hold(part)),
      body,
    );
    w.present.delete(local);
  }

  private valueOf(param: Param, argument: string): Parts {
    const { w } = this;
    const { local } = param;
    if (local.type !== "cards") return [local.type === "card" ? `${argument}&${CARD_SPAN - 1}` : `${argument}|0`];
    if (w.layout.bitSets) return w.none("cards").map((_, word) => `wordOfTokens(${argument},${word})`);
    return [this.isPlain(param) ? argument : `argumentValue(${w.unit.rare(local)},${argument})`];
  }

  private eachIn(list: string, visit: (item: string) => void): void {
    const { w } = this;
    const [held, at] = [w.let(list), w.unit.name("t")];
    w.block(`for(let ${at}=0;${at}<${held}.length;${at}++)`, () => visit(w.let(`${held}[${at}]`)));
  }

  private tokens(param: Param): string {
    const cards = array(this.w, domainOf(param));
    return this.w.let(this.isPlain(param) ? cards : `G.tokensOf(${cards},${isSeen(this.w, param.from, this.chooser)})`);
  }

  /** Visits the values of a parameter other than the last that pass its early musts. */
  private eachArgument(index: number, visit: (argument: string) => void): void {
    const { w } = this;
    const param = this.alternative.params[index];
    const passes = and(...this.early[index].map(({ test }) => test));
    const offer = (argument: string): void => this.bind(param, argument, () => visit(argument));
    const tested = (argument: string): void =>
      this.bind(param, argument, () => w.block(`if(${test(w, passes)})`, () => visit(argument)));
    const domain = domainOf(param);
    if (param.subset) {
      if (this.isPlain(param)) this.eachIn(everyCode(w, domain, param.subset), tested);
      else this.eachIn(`everyDistinct(M.layout,${this.tokens(param)},${searchArguments(w, param.subset)})`, tested);
      return;
    }
    const start = w.let("G.top");
    if (isBitSet(w, domain)) {
      const all = value(w, domain).map((word) => w.hold(word));
      const body = and(mayGoOn(w, this.whole, index), passes);
      const wanted = filterBits(w, all, { item: param.local, body }).map((word) => w.hold(word));
      this.meetErrors(passes, anyBit(all));
      if (this.isPlain(param)) eachBit(w, wanted, offer);
      else {
        w.block(`if(${anyBit(wanted)})`, () => {
          // A token's mark tells it from its copies, or from the other unseen cards, whether or not those are wanted.
          const marked = isSeen(w, param.from, this.chooser) ? withCopies(w, wanted, all) : all;
          eachBit(w, marked, (card) => w.line(`G.stack(${card});`));
          this.eachStacked(index, start, (token) =>
            w.block(`if(${hasBit(wanted, w.let(`${token}&${CARD_SPAN - 1}`))})`, () => offer(token)),
          );
        });
      }
    } else {
      each(w, domain, (item) => w.line(`G.stack(${item});`));
      this.meetErrors(passes, `G.top>${start}`);
      this.eachStacked(index, start, tested);
    }
    w.line(`G.top=${start};`);
  }

  /** Early musts may skip the loop over the second parameter, but must not hide an error in its values. */
  private meetErrors(passes: Expr, hasFirst: string): void {
    const skipped = passes.op !== "const" && fixedSecond(this.whole);
    if (skipped && !cannotFail(skipped)) this.w.block(`if(${hasFirst})`, () => value(this.w, skipped));
  }

  private eachStacked(index: number, start: string, visit: (argument: string) => void): void {
    const { w } = this;
    const param = this.alternative.params[index];
    if (!this.isPlain(param)) w.line(`G.tokenizeStack(${start},${isSeen(w, param.from, this.chooser)});`);
    const [at, end, served] = [w.unit.name("t"), w.let("G.top"), w.let("-1")];
    w.block(`for(let ${at}=${start};${at}<${end};${at}++)`, () => {
      const argument = w.let(`G.pool[${at}]`);
      if (!this.skipsRepeats) return visit(argument);
      const card = w.let(`${argument}&${CARD_SPAN - 1}`);
      const look = w.let(`${argument}-${card}+${w.unit.table([...w.layout.firstCopy])}[${card}]`);
      w.line(`if(${look}===${served})continue;`);
      const size = w.let("G.size");
      visit(argument);
      w.line(`if(G.size>${size})${served}=${look};`);
    });
  }

  private open(args: readonly string[]): string {
    return `G.open(${this.number});${args.map((argument) => `G.share(${argument});`).join("")}`;
  }

  private writeMove(args: readonly string[]): void {
    const { w } = this;
    const refused = w.unit.name("b");
    w.block(`${refused}:`, () => {
      for (const must of this.atOnce) w.line(`if(!${test(w, must.test)})break ${refused};`);
      w.line(`${this.open(args.slice(0, -1))}G.add(${args.at(-1)});G.close();`);
    });
  }

  private writeRows(args: readonly string[], param: Param): void {
    const { w } = this;
    const { from, subset } = param;
    if (subset) {
      const pools = this.pools ?? w.let("null");
      w.block(`if(${pools}===null)`, () => {
        const tokens = this.tokens(param);
        const [pattern, env] = searchArguments(w, subset);
        w.line(`${pools}=subsetsOf(M.layout,${tokens},${pattern}.shapes[0],${env});`);
      });
      this.eachIn(pools, (subsets) => w.line(`${this.open(args)}G.closeSubsets(${subsets});`));
    } else if (this.described && from.op === "range") {
      w.line(`${this.open(args)}G.closeRange(${rangeEnds(w, from).join(",")});`);
    } else this.writeListed(args, param, this.alternative.musts.slice(0, this.applied));
  }

  private writeListed(args: readonly string[], param: Param, musts: readonly Must[]): void {
    const { w } = this;
    let legal = domainOf(param);
    if (isBitSet(w, legal)) {
      const words = legalValues(w, param, musts);
      w.block(`if(${anyBit(words)})`, () => {
        w.line(this.open(args));
        const { before } = this;
        // Every attacker mostly has the same victims, whose tokens need be made only once.
        if (before) w.line(`if(${words.map((word, i) => `${word}===${before[i]}`).join("&&")})G.closeAsBefore();else`);
        w.block("", () => {
          w.line(`${adding(words)}${closing(w, param, this.chooser)}`);
          if (before) w.assign(before, words);
        });
      });
      return;
    }
    let add = "add";
    let tests = musts.map(({ test }) => test);
    if (musts.some(({ ifAble }) => ifAble)) {
      const left: Local = { name: "legal", type: legal.type };
      w.define(left, legalValues(w, param, musts));
      [legal, tests] = [read(left), []];
    } else if (legal.op === "convert" && isFused(w, legal.of)) {
      [legal, add, tests] = [legal.of, "addInOrder", [not(isNone(read(param.local))), ...tests]];
    } else if (legal.op === "distinct" && isFused(w, legal.of) && param.local.type !== "int")
      [legal, add] = [legal.of, "addOnce"];
    // Most rows stay empty, so one is begun only for its first value.
    const begun = w.let("false");
    each(w, narrowed(legal, param, tests), (item) =>
      w.line(`if(!${begun}){${this.open(args)}${begun}=true;}G.${add}(${item});`),
    );
    w.line(`if(${begun})${closing(w, param, this.chooser)}`);
  }

  private sift(start: string, params: readonly Param[], must: Must): void {
    const { w } = this;
    const row = w.unit.name("t");
    const bindFrom = (i: number): void => {
      if (i === params.length) w.line(`if(!${test(w, must.test)})G.refuse(${row});`);
      else if (!freeLocals(must.test).has(params[i].local)) bindFrom(i + 1);
      else this.bind(params[i], w.let(`G.rows[${row}+${ARGUMENTS + i}]`), () => bindFrom(i + 1));
    };
    w.block(`for(let ${row}=${start};${row}<G.size;${row}+=G.rows[${row}+${LENGTH}])`, () => bindFrom(0));
    w.line(`G.sift(${start},${must.ifAble});`);
  }
}

/** Writes the call of a function that drafts the moves of an alternative with parameters, whose guard holds. */
export function draftMoves(outer: Writer, alternative: Alternative, number: number, chooser: Expr): void {
  const locals = localsOf({ ...alternative, guard: undefined, preferences: undefined });
  const present = locals.filter((local) => outer.present.has(local));
  const name = outer.unit.function({ ...alternative }, (w) => {
    w.span = alternative.span;
    w.present = new Set(present);
    const params = w.parameters(locals);
    // The loops over parameters count their own passes, but those inside them must be counted as work.
    w.cardLoops = Number(alternative.params.length > 1);
    new Lister(w, alternative, number, chooser).write();
    return params.join(",");
  });
  outer.line(`${name}(${locals.flatMap((local) => outer.local(local)).join(",")});`);
}
