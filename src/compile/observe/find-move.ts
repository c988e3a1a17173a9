/** From a move as someone typed it to the legal move, or to the reason that it is not one. */

import { closest } from "../../core/suggest.js";
import { cardWords } from "../../core/table-words.js";
import { asTyped } from "../../core/text.js";
import type { ScalarType } from "../../ir/types.js";
import type { Layout } from "../layout.js";
import type { Machine } from "../runtime/machine.js";
import { type Entry, type Menu, type Move, Range } from "../runtime/menu.js";
import type { CompiledMust, CompiledParam, Reasons } from "../runtime/sites.js";
import { Subsets } from "../runtime/subsets.js";
import { argumentValue, cardOf, identity, markOf, unseenPlace } from "../runtime/tokens.js";
import type { List, Value } from "../runtime/values.js";
import { argumentText, nameMove, tokenText } from "./move-names.js";
import { scalarText } from "./words.js";

const LONGEST_NAME = 100_000;
const LONGEST_STEPS = 200;
const EXACT_SEARCH = 256;
/** How many moves are tried in search of the reason why a half-typed one cannot be made. */
const MOST_COMPLETIONS = 2000;
const NO_CARDS = /(?<=\s)(nothing|none|no cards?)(?=\s|$)/i;
/** The later steps of a move are named by such words, which cannot follow "you can". */
const LINK = /^(and|for|with|to|from|on|onto|in|into|at|by|against|using|under|over|as|plus)$/;

const isEmptyGroup = (argument: Value): boolean => Array.isArray(argument) && argument.length === 0;
const verbOf = (label: string): string => (LINK.test(label) ? "choose" : label);

/** What is left after `word`, if the text starts with it as a whole word, or at all where the next part is joined. */
function after(text: string, word: string, joined = false): string | undefined {
  if (!text.startsWith(word)) return undefined;
  const rest = text.slice(word.length);
  return rest === "" || rest[0] === " " || joined ? rest.trimStart() : undefined;
}

interface Reading {
  readonly value: Value;
  readonly rest: string;
}

class Reader {
  private readonly spellings = new Map<number, string[]>();

  /** One that `completes` reads an argument that is left out as each that it could be. */
  constructor(
    private readonly layout: Layout,
    private readonly completes = false,
  ) {}

  /** The ways in which the start of the text can be read as an argument out of `domain`. */
  readings(text: string, params: readonly CompiledParam[], at: number, domain: List | Range): Reading[] {
    const param = params[at];
    const joined = params[at + 1]?.joined;
    if (this.completes && text === "") return this.anyOf(param, domain).map((value) => ({ value, rest: "" }));
    if (domain instanceof Range) {
      const digits = /^[-+]?\d+/.exec(text)?.[0];
      const rest = digits === undefined ? undefined : after(text, digits, joined);
      const within = Number(digits) - domain.min;
      return rest !== undefined && within >= 0 && within < domain.count ? [{ value: Number(digits), rest }] : [];
    }
    if (param.type === "cards") return this.groups(text, domain as number[]);
    return (domain as number[]).flatMap((value) => {
      const words =
        param.type === "card"
          ? this.cardWords(value)
          : [
              argumentText(this.layout, param, value),
              scalarText(this.layout, param.type as ScalarType, value, "name"),
            ].map(asTyped);
      return words.flatMap((word) => {
        const rest = after(text, word, joined);
        return rest === undefined ? [] : [{ value, rest }];
      });
    });
  }

  /** Groups are too many to try, and a reason must not tell of an unseen card. */
  private anyOf({ type }: CompiledParam, domain: List | Range): List {
    if (domain instanceof Range)
      return Array.from({ length: Math.min(domain.count, MOST_COMPLETIONS + 1) }, (_, at) => domain.min + at);
    return type === "cards" || (type === "card" && (domain as number[]).some(unseenPlace)) ? [] : domain;
  }

  private cardWords(token: number): string[] {
    let words = this.spellings.get(token);
    if (!words) {
      const face = markOf(token) ? undefined : this.layout.program.faces[this.layout.faceOf[cardOf(token)]];
      // "Bear~1" is the first of some twins, for someone who wants to say that it is not just any Bear.
      const aliases = face ? [...(face.aliases ?? []), cardWords(face), `${face.name}~1`] : [];
      words = [...new Set([tokenText(this.layout, token), ...aliases].map(asTyped))];
      this.spellings.set(token, words);
    }
    return words;
  }

  /** Cards in any order: a reading for each number of them. */
  private groups(text: string, pool: readonly number[]): Reading[] {
    const left = [...pool];
    const picked: number[] = [];
    const readings: Reading[] = [{ value: [], rest: text }];
    for (let rest = text; rest !== ""; ) {
      let best: { at: number; rest: string } | undefined;
      for (const [at, token] of left.entries()) {
        for (const word of this.cardWords(token)) {
          const more = after(rest, word);
          if (more !== undefined && (!best || more.length < best.rest.length)) best = { at, rest: more };
        }
      }
      if (!best) break;
      picked.push(...left.splice(best.at, 1));
      rest = best.rest;
      readings.push({ value: picked.toSorted((a, b) => identity(a, this.layout) - identity(b, this.layout)), rest });
    }
    return readings.reverse();
  }
}

/** Every way to read the whole text as arguments, where `domainAt` gives what may follow the arguments so far. */
function* parse(
  reader: Reader,
  text: string,
  params: readonly CompiledParam[],
  domainAt: (args: List) => List | Range,
  args: List = [],
): Generator<List> {
  if (args.length === params.length) {
    if (text === "") yield args;
    return;
  }
  for (const { value, rest } of reader.readings(text, params, args.length, domainAt(args))) {
    yield* parse(reader, rest, params, domainAt, [...args, value]);
  }
}

function entryDomain({ args, last }: Entry, params: readonly CompiledParam[], at: number): List | Range {
  if (at < args.length) return params[at].type === "cards" ? (args[at] as List) : [args[at]];
  if (last instanceof Subsets) return last.tokens;
  // Groups that were listed are typed card by card too, in any order.
  return params[at].type === "cards" && Array.isArray(last) ? [...new Set(last.flat())] : (last ?? []);
}

/** The first move that the name fits, of the alternatives that are `wanted`. */
function findAmong(layout: Layout, menu: Menu, name: string, wanted: (alternative: number) => boolean): number {
  const reader = new Reader(layout);
  const typed = asTyped(name);
  const texts = menu.site.alternatives.map(({ label }, at) => (wanted(at) ? after(typed, asTyped(label)) : undefined));
  for (const entry of menu.entries) {
    const text = texts[entry.alternative];
    const { params } = menu.site.alternatives[entry.alternative];
    if (text === undefined) continue;
    for (const args of parse(reader, text, params, (earlier) => entryDomain(entry, params, earlier.length))) {
      const move = menu.indexOf({ alternative: entry.alternative, args });
      if (move >= 0) return move;
    }
  }
  return -1;
}

/** From 1, an alternative's place among those with its label. */
function placeByLabel({ site: { alternatives } }: Menu, alternative: number): number {
  let place = 1;
  for (let at = 0; at < alternative; at++) if (alternatives[at].label === alternatives[alternative].label) place++;
  return place;
}

/** Alternatives may share a label. Where that would give two moves one name, the later is "draw (2)". */
export function uniqueName(layout: Layout, menu: Menu, move: Move): string {
  const name = nameMove(layout, menu.site, move);
  const place = placeByLabel(menu, move.alternative);
  const isTaken = place > 1 && findAmong(layout, menu, name, (at) => at < move.alternative) >= 0;
  return isTaken ? `${name} (${place})` : name;
}

export function findMove(layout: Layout, menu: Menu, name: string): number {
  if (name.length > LONGEST_NAME) return -1;
  // Exact names first, since two may differ only in their letter case.
  for (let move = 0; menu.count <= EXACT_SEARCH && move < menu.count; move++) {
    if (nameMove(layout, menu.site, menu.at(move)) === name) return move;
  }
  const move = findAmong(layout, menu, name, () => true);
  const mark = move < 0 ? /\((\d+)\)$/.exec(name.trimEnd()) : null;
  if (mark)
    return findAmong(layout, menu, name.slice(0, mark.index), (at) => placeByLabel(menu, at) === Number(mark[1]));
  return move < 0 ? withEmptyGroup(layout, menu, name) : move;
}

/** A name leaves out a group of no cards, but a log says "for nothing", and so do people. */
function withEmptyGroup(layout: Layout, menu: Menu, name: string): number {
  const move = NO_CARDS.test(name) ? findAmong(layout, menu, name.replace(NO_CARDS, ""), () => true) : -1;
  return move >= 0 && menu.at(move).args.some(isEmptyGroup) ? move : -1;
}

interface Refusal {
  readonly message: string;
  /** How many of the move's conditions come after the one that fails. */
  readonly left: number;
}

/**
 * The reason in the rules' own words, if the text names a move that they refuse. With `isPartial` the text may stop short.
 * If every way to finish it is refused, the reason is then that of the one that comes nearest; null if one is legal.
 */
function refusal(
  machine: Machine,
  menu: Menu,
  index: number,
  text: string,
  isPartial = false,
): Refusal | undefined | null {
  const { params, reasons, otherwise, label } = machine.code.sites[menu.site.id].alternatives[index];
  const { guard, domains, fits, musts } = reasons as Reasons;
  const { env } = menu;
  if (guard && !guard.test(env, [])) return { message: guard.message, left: musts.length };
  const valuesOf = (args: List): List => args.map((argument, i) => argumentValue(params[i], argument));
  const domainAt = (args: List): List | Range => {
    const from = domains[args.length](env, valuesOf(args)) as number[];
    const { isRange, plain } = params[args.length];
    if (isRange) return new Range(from[0], Math.max(0, from[1] - from[0] + 1));
    machine.draft.begin(menu.site, menu.seat);
    return plain ? from : machine.draft.tokensOf(from);
  };
  // An "if able" line is in force just when the legal moves meet it.
  const entry = menu.entries.find(({ alternative }) => alternative === index);
  const legal = entry && valuesOf(menu.at(entry.first).args);
  const binds = ({ implied, ifAble, test }: CompiledMust): boolean =>
    !implied && (!ifAble || (legal !== undefined && test(env, legal) !== 0));
  const judge = (args: List): Refusal | undefined => {
    const values = valuesOf(args);
    const breaks = ({ test }: CompiledMust): boolean => !test(env, values);
    const by = (must?: CompiledMust): Refusal | undefined =>
      must && { message: must.message, left: musts.length - 1 - musts.indexOf(must) };
    if (!fits(env, values)) {
      const message = args.some(isEmptyGroup)
        ? "You must choose some cards"
        : `Those cards are not a group that you can ${verbOf(label)}`;
      return by(musts.find((must) => must.implied && breaks(must))) ?? { message, left: musts.length };
    }
    const broken = by(musts.find((must) => binds(must) && breaks(must)));
    if (broken) return broken;
    if (otherwise) return { message: `You can ${label} only when you can do nothing else`, left: 0 };
    return legal ? undefined : by(musts.find(breaks));
  };
  let nearest: Refusal | undefined;
  let tried = 0;
  for (const args of parse(new Reader(machine.layout, isPartial), text, params, domainAt)) {
    const found = judge(args);
    if (found && !isPartial) return found;
    if (isPartial && (!found || ++tried > MOST_COMPLETIONS)) return null;
    if (found && found.left < (nearest?.left ?? Number.POSITIVE_INFINITY)) nearest = found;
  }
  return nearest;
}

/** A move of two groups is made in steps, which people tend to type as one. */
function asTwoMoves(machine: Machine, menu: Menu, name: string): string | undefined {
  const labels = new Set(machine.code.sites.flatMap(({ alternatives }) => alternatives.map(({ label }) => label)));
  const words = name.split(/\s+/);
  const cut = words.findIndex((word, at) => at > 0 && labels.has(word.toLowerCase()));
  const [first, rest] = [words.slice(0, cut).join(" "), words.slice(cut).join(" ")];
  return cut > 0 && findMove(machine.layout, menu, first) >= 0
    ? `Make one move at a time: first "${first}", and then "${rest}"`
    : undefined;
}

/** For a name that is no legal move. It says the same of any card that is not on offer, wherever that card lies. */
export function whyNot(machine: Machine, menu: Menu, name: string): string {
  const { alternatives } = menu.site;
  const typed = asTyped(name.slice(0, LONGEST_NAME));
  const shown = name.trim().length > 60 ? `${name.trim().slice(0, 60)}…` : name.trim();
  const named = [...alternatives.keys()].filter((i) => after(typed, asTyped(alternatives[i].label)) !== undefined);
  named.sort((a, b) => alternatives[b].label.length - alternatives[a].label.length);
  const textFor = (index: number): string => {
    const { label, params } = alternatives[index];
    const hasGroup = params.some(({ type }) => type === "cards");
    const text = after(typed, asTyped(label)) as string;
    return hasGroup ? asTyped(` ${text}`.replace(NO_CARDS, "")) : text;
  };
  for (const index of named) {
    const reason = machine.evaluate(() => refusal(machine, menu, index, textFor(index)), undefined);
    if (reason) return reason.message;
  }
  if (named.length === 0) {
    const labels = [...new Set(menu.entries.map(({ alternative }) => alternatives[alternative].label))];
    const near = closest(typed.split(" ")[0], labels);
    return `"${shown}" is not a move now. ${near ? `Did you mean "${near}"?` : `You can: ${labels.join(", ")}`}`;
  }
  const { label, params } = alternatives[named[0]];
  const alike = named.filter((index) => alternatives[index].label === label);
  const entry = menu.entries.find(({ alternative }) => alike.includes(alternative));
  if (params.length === 0) return `"${label}" takes nothing after it`;
  const reasons = alike.map((index) =>
    machine.evaluate(() => refusal(machine, menu, index, textFor(index), true), null),
  );
  const [nearest] = reasons.includes(null) ? [] : reasons.flatMap((one) => one ?? []).sort((a, b) => a.left - b.left);
  if (!entry) return `You cannot ${label} now${nearest ? `. ${nearest.message}` : ""}`;
  if (nearest && textFor(named[0]) !== "") return nearest.message;
  const inSteps = name.length <= LONGEST_STEPS ? asTwoMoves(machine, menu, name.trim()) : undefined;
  if (inSteps) return inSteps;
  if (entry.last instanceof Range && params.length === 1) {
    return `"${label}" takes a number from ${entry.last.min} to ${entry.last.min + entry.last.count - 1}`;
  }
  if (params.length === 1 && params[0].source && textFor(named[0]) !== "") {
    return `"${shown}" does not name ${params[0].type === "cards" ? "cards" : "a card"} that you can ${verbOf(label)} from ${params[0].source}`;
  }
  const example = nameMove(machine.layout, menu.site, menu.at(entry.first));
  return `"${shown}" is not on offer. Try something like "${example}"`;
}
