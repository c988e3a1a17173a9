/** The game's cards, with their attributes and precedences as tables. */

import type { Span } from "../../../core/diagnostic.js";
import type { OptionValue } from "../../../core/engine.js";
import { asTyped } from "../../../core/text.js";
import type { LookupTable } from "../../../ir/expression.js";
import type { Family } from "../../../ir/program.js";
import { NO_INT, noneOf } from "../../../ir/types.js";
import type { CardBody, Procedure } from "../ast.js";
import { newMemo } from "../memo.js";
import { fault, SOURCE_LIMITS } from "../messages.js";
import { asWord } from "../words.js";
import type { Declarations } from "./declarations.js";

export interface Home {
  readonly family: Family;
  readonly owner: number;
  readonly index: number;
}

/** One kind of card, however many copies it has. */
export interface Design {
  readonly name: string;
  /** Its name, unless it is a token that copies another card. */
  readonly kind: string;
  readonly span: Span;
  readonly attributes: Map<string, OptionValue>;
  readonly aliases: string[];
  readonly rules: CardBody["rules"];
  /** Where each copy starts. */
  readonly homes: Home[];
}

/** A value of an attribute, with what was declared beside it. */
export interface ValueInfo {
  readonly value: OptionValue;
  readonly spellings: readonly string[];
  readonly attributes: ReadonlyMap<string, OptionValue>;
}

/** Values from the lowest level up. */
export interface Precedence {
  readonly name: string;
  readonly attribute?: string;
  readonly levels: readonly (readonly string[])[];
  readonly span: Span;
  readonly standard: boolean;
}

/** Tables by symbol for an order of values. */
export interface Order {
  /** From 1, without gaps. */
  readonly levels: number[];
  /** For comparing: the values' numbers if these rise with the order, and otherwise the levels. */
  readonly keys: number[];
  /** For arithmetic. A name counts on from the numbers beside it, so that J after 10 is 11. */
  readonly numbers: number[];
  readonly symbols: number[];
}

export interface Attribute {
  readonly name: string;
  readonly type: "int" | "bool" | "symbol";
  /** By card. */
  readonly table: LookupTable;
  /** The values that some card has, lowest first. */
  readonly values: readonly number[];
  readonly order?: Order;
  /** A keyword with a number, which is 0 on a card without it. */
  readonly isCounted?: boolean;
  /** If it holds several values: a table by card for each place in the list, and all the values that it ever holds. */
  readonly list?: { readonly type: "int" | "symbol"; readonly tables: LookupTable[]; readonly values: number[] };
}

/** Drawn on the card, and of no use as values to name. */
export const DISPLAY_ATTRIBUTES: readonly string[] = ["text", "image"];

const NUMERAL = /^-?\d+$/;

/** The values of a list, from the way that a card prints them. */
export function itemsOf(printed: OptionValue | undefined): string[] {
  return String(printed ?? "")
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

export class Catalogue {
  /** By card. */
  readonly cards: readonly Design[];
  readonly attributeSpans = new Map<string, Span>();
  private readonly copies = new Map<string, number[]>();
  private readonly attributes = new Map<string, Attribute>();
  private readonly byTable = new Map<LookupTable, Attribute>();
  private readonly memo = newMemo();

  constructor(
    private readonly game: Declarations,
    readonly designs: readonly Design[],
    /** By attribute, then by the value's name, in the order declared. */
    readonly valueInfo: ReadonlyMap<string, ReadonlyMap<string, ValueInfo>> = new Map(),
    readonly precedences: ReadonlyMap<string, Precedence> = new Map(),
  ) {
    this.cards = designs.flatMap((design) => design.homes.map(() => design));
    let next = 0;
    for (const design of designs) {
      this.copies.set(
        design.name,
        design.homes.map(() => next++),
      );
      if (design.kind !== design.name) this.copies.get(design.kind)?.push(...(this.copies.get(design.name) ?? []));
      for (const name of design.attributes.keys())
        if (!this.attributeSpans.has(name)) this.attributeSpans.set(name, game.attributeSpans.get(name) ?? design.span);
    }
    for (const name of designs.length > 0 ? game.absentAttributes.keys() : [])
      this.attributeSpans.set(name, this.attributeSpans.get(name) ?? game.start);
  }

  /** The `on` blocks of all the cards. */
  get blocks(): Procedure[] {
    return this.designs.flatMap(({ rules }) => rules.flatMap((rule) => (rule.kind === "on" ? rule : [])));
  }

  /** The copies of the card with this name, or with this alias. */
  named(name: string): readonly number[] | undefined {
    const aliases = (): Map<string, string> =>
      new Map(this.designs.flatMap((design) => design.aliases.map((alias) => [alias, design.name])));
    const exact = this.copies.get(this.inFull(name));
    return exact || /^[\p{L}_]*$/u.test(name)
      ? exact
      : this.copies.get(this.memo("aliases", aliases).get(name.toLowerCase()) ?? "");
  }

  /** A name with punctuation is written without it, where that word can mean nothing else: Run for `Run!`. */
  inFull(word: string): string {
    const full = this.memo("punctuated", () => {
      const all = new Set([...this.copies.keys(), ...this.game.absentCards]);
      const names = new Map<string, string | undefined>();
      for (const name of all) names.set(asWord(name), names.has(asWord(name)) ? undefined : name);
      return names;
    }).get(word);
    const isTaken = this.game.values.has(word) || this.attributeSpans.has(word) || !/[\p{Lu}_]/u.test(word);
    return full === undefined || isTaken ? word : full;
  }

  /** A card's name as one word, if it can be one. */
  written(name: string): string {
    return this.inFull(asWord(name)) === name ? asWord(name) : name;
  }

  /** The name of the card that a text means, however it is typed. */
  spelt(text: string): string | undefined {
    const names = this.memo("as typed", () => new Map(this.designs.map(({ name }) => [asTyped(name), name])));
    return this.copies.has(text) ? text : names.get(asTyped(text));
  }

  attribute(name: string): Attribute | undefined {
    if (!this.attributeSpans.has(name) && (name !== "name" || this.cards.length === 0)) return undefined;
    const attribute = this.attributes.get(name) ?? this.makeAttribute(name);
    this.attributes.set(name, attribute);
    this.byTable.set(attribute.table, attribute);
    return attribute;
  }

  attributeOfTable(table: LookupTable): Attribute | undefined {
    return this.byTable.get(table);
  }

  /** The attributes whose values can be named, as in `card is hearts`. */
  nameable(): Attribute[] {
    return [...this.attributeSpans.keys()].flatMap((name) =>
      DISPLAY_ATTRIBUTES.includes(name) ? [] : (this.attribute(name) ?? []),
    );
  }

  /** By card: whether one of its attributes has this value. A number is looked for among named values first. */
  having(value: string, attribute?: string): LookupTable {
    return this.memo(`having ${attribute} ${value}`, () => {
      const has = ({ attributes }: Design, name: string): boolean =>
        this.attribute(name)?.list
          ? this.attribute(name)?.list?.type === "symbol" && itemsOf(attributes.get(name)).includes(value)
          : String(attributes.get(name)) === value;
      const candidates = this.nameable().filter(
        ({ name }) => (attribute ?? name) === name && this.designs.some((design) => has(design, name)),
      );
      const symbolic = candidates.filter(({ type }) => type === "symbol");
      const chosen = symbolic.length > 0 ? symbolic : candidates.slice(0, 1);
      const name = value.replace(/\s+/g, "_");
      const card = candidates.length > 0 || this.copies.has(name) ? name : this.spelt(value);
      return this.cards.map((design) =>
        Number(design.name === card || design.kind === card || chosen.some(({ name }) => has(design, name))),
      );
    });
  }

  /** By card: its level in a precedence, from 1. A card's own name counts before its attributes. */
  levelsByCard(precedence: Precedence): LookupTable {
    return this.memo(`levels ${precedence.name}`, () => {
      const levels = new Map(precedence.levels.flatMap((names, level) => names.map((name) => [name, level + 1])));
      return this.cards.map((design) => {
        const values = precedence.attribute
          ? [design.attributes.get(precedence.attribute)]
          : [...design.attributes.values()];
        return [design.name, ...values].map((value) => levels.get(String(value))).find(Boolean) ?? NO_INT;
      });
    });
  }

  orderOf(precedence: Precedence): Order {
    return (
      this.attribute(precedence.name)?.order ??
      this.memo(`order ${precedence.name}`, () => this.makeOrder(precedence.levels))
    );
  }

  /** For a value whose attribute is not known: each value's place in the first order that has it. */
  commonOrder(): Order {
    return this.memo("common order", () => {
      const ofAttributes = this.nameable().flatMap(({ order }) => order ?? []);
      const free = [...this.precedences.values()].filter(
        ({ attribute, name, standard }) => !attribute && !standard && !this.attribute(name),
      );
      const orders = [...free.map((precedence) => this.orderOf(precedence)), ...ofAttributes];
      // A free precedence that adds to an attribute's values, as strains do to suits, must place them all.
      const complete = (order: Order): boolean =>
        ofAttributes.every(
          ({ symbols }) =>
            symbols.every((one) => order.symbols.includes(one)) || !symbols.some((one) => order.symbols.includes(one)),
        );
      const widest = orders.filter(
        (order) =>
          ofAttributes.includes(order) ||
          (complete(order) && order.symbols.some((one) => !ofAttributes.some(({ symbols }) => symbols.includes(one)))),
      );
      const all = [
        ...widest,
        ...orders,
        ...[...this.precedences.values()].map((precedence) => this.orderOf(precedence)),
      ];
      const merge = (part: "levels" | "keys" | "numbers"): number[] =>
        this.game.symbols.map(
          (_, symbol) => all.map((order) => order[part][symbol] ?? NO_INT).find((value) => value !== NO_INT) ?? NO_INT,
        );
      return { levels: merge("levels"), keys: merge("keys"), numbers: merge("numbers"), symbols: [] };
    });
  }

  /** By symbol: an attribute of the value itself, as in `trump.colour`. */
  ofValues(name: string): Pick<Attribute, "type" | "table"> | undefined {
    return this.memo(`of values ${name}`, () => {
      const pairs = [...this.valueInfo.values()].flatMap((infos) =>
        [...infos].filter(([, info]) => info.attributes.has(name)),
      );
      if (pairs.length === 0) return undefined;
      const values = new Map(pairs.map(([value, info]) => [value, info.attributes.get(name)]));
      const type = this.attribute(name)?.type ?? typeOfValues([...values.values()]);
      return { type, table: [...this.game.symbols].map((symbol) => this.encode(values.get(symbol.name), type)) };
    });
  }

  private encode(value: OptionValue | undefined, type: Attribute["type"]): number {
    return value === undefined ? noneOf(type) : type === "symbol" ? this.game.symbol(String(value)) : Number(value);
  }

  private makeList(name: string): Attribute {
    const raw = this.cards.map(({ attributes }) => attributes.get(name));
    const lists = raw.map(itemsOf);
    const all = [...new Set(lists.flat())];
    const known = [...all, ...itemsOf(this.game.absentAttributes.get(name))];
    const type = known.length > 0 && known.every((item) => NUMERAL.test(item)) ? "int" : "symbol";
    const longest = lists.reduce((most, { length }) => Math.max(most, length), 0);
    if (longest > SOURCE_LIMITS.listed)
      this.game.report(fault(this.attributeSpans.get(name), "list-too-long", name, SOURCE_LIMITS.listed));
    const tables = Array.from({ length: Math.min(longest, SOURCE_LIMITS.listed) }, (_, at) =>
      lists.map((items) => this.encode(items[at], type)),
    );
    const values = all.map((item) => this.encode(item, type));
    if (type === "int") values.sort((a, b) => a - b);
    const table = raw.map((value) => this.encode(value, "symbol"));
    return { name, type: "symbol", table, values: [], list: { type, tables, values } };
  }

  private makeAttribute(name: string): Attribute {
    if (this.game.listAttributes.has(name)) return this.makeList(name);
    const raw = this.cards.map((design) => design.attributes.get(name) ?? (name === "name" ? design.name : undefined));
    const precedence = this.precedences.get(name);
    const infos = [...(this.valueInfo.get(name)?.values() ?? [])];
    const present = new Set(raw.flatMap((value) => (value === undefined ? [] : String(value))));
    const ordered = precedence !== undefined && !precedence.standard;
    const described = infos.some((info) => info.attributes.size > 0 && present.has(String(info.value)));
    const type = ordered || described ? "symbol" : typeOfValues([...raw, this.game.absentAttributes.get(name)]);
    const isCounted = type === "int" && this.game.keywords.some((keyword) => keyword.name.text === name);
    const table = raw.map((value) => this.encode(value ?? (isCounted ? 0 : undefined), type));
    const had = new Set(table);
    had.delete(type === "bool" ? -1 : noneOf(type));
    if (type !== "symbol") return { name, type, table, isCounted, values: [...had].sort((a, b) => a - b) };
    const listed = new Set(precedence?.levels.flat());
    const declared = [...new Set([...infos.map((info) => String(info.value)), ...present])].filter((value) =>
      present.has(value),
    );
    const unlisted = ordered ? [] : declared.filter((value) => !listed.has(value));
    const order = this.makeOrder([...(precedence?.levels ?? []), ...unlisted.map((value) => [value])]);
    return {
      name,
      type,
      table,
      order,
      values: [...new Set([...order.symbols, ...had])].filter((symbol) => had.has(symbol)),
    };
  }

  private makeOrder(levels: readonly (readonly string[])[]): Order {
    const symbols = levels.flat().map((name) => this.game.symbol(name));
    const numerals = levels.map((names) => Number(names.find((name) => NUMERAL.test(name))));
    const first = numerals.findIndex((numeral) => !Number.isNaN(numeral));
    const counted: number[] = [];
    numerals.forEach((numeral, at) => {
      counted.push(at < first ? numerals[first] - (first - at) : Number.isNaN(numeral) ? counted[at - 1] + 1 : numeral);
    });
    const rising = first >= 0 && counted.every((number, at) => at === 0 || number > counted[at - 1]);
    const blank = (): number[] => this.game.symbols.map(() => NO_INT);
    const order = { levels: blank(), keys: blank(), numbers: blank(), symbols };
    levels.forEach((names, at) => {
      for (const name of names) {
        const symbol = this.game.symbol(name);
        order.levels[symbol] = at + 1;
        order.keys[symbol] = rising ? counted[at] : at + 1;
        order.numbers[symbol] = NUMERAL.test(name) ? Number(name) : rising ? counted[at] : NO_INT;
      }
    });
    return order;
  }
}

function typeOfValues(values: readonly (OptionValue | undefined)[]): Attribute["type"] {
  const all = (type: string): boolean => values.every((value) => value === undefined || typeof value === type);
  return all("number") ? "int" : all("boolean") ? "bool" : "symbol";
}
