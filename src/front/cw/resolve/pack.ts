/** Makes the game's cards from its `cards`, `card` and `pack` blocks and its spreadsheets. */

import type { Span } from "../../../core/diagnostic.js";
import type { OptionValue } from "../../../core/engine.js";
import type { GameSettings } from "../../../core/source.js";
import { asTyped, grouped, quoted } from "../../../core/text.js";
import { type Family, LIMITS } from "../../../ir/program.js";
import type { Sheet } from "../../sheet/cards.js";
import { nameApart } from "../../sheet/names.js";
import { numberOrders } from "../../sheet/precedences.js";
import type * as Ast from "../ast.js";
import { type Fault, fault } from "../messages.js";
import { Catalogue, type Design, DISPLAY_ATTRIBUTES, type Home } from "./catalogue.js";
import { describeDecks } from "./decks.js";
import type { Declarations } from "./declarations.js";
import { applyKeywords, listsKeywords, spreadKeywords } from "./keywords.js";
import { CardLists } from "./lists.js";
import { plainValue, readLike } from "./setup.js";
import { placeTokens, tokenBlocks } from "./tokens.js";
import { readPrecedences, recordValue, type ValueInfos, valuesOrLists } from "./values.js";

type Block = Ast.DeclarationOf<"cards">;

/** A design, before its copies have been given homes. */
export type Draft = Omit<Design, "homes" | "kind"> & { readonly copies: number; readonly isCounted?: boolean };

const tooMany = (span: Span): Fault => fault(span, "too-many-cards", grouped(LIMITS.cards)).stop();

export class Pack {
  private readonly infos: ValueInfos = new Map();
  readonly drafts = new Map<Block, Draft[]>();
  private readonly packs = new Map<string, Block>();
  readonly designs = new Map<string, Design>();
  private readonly lists: CardLists;
  private precedences: Catalogue["precedences"] = new Map();
  private count = 0;

  constructor(
    private readonly game: Declarations,
    private readonly sheets: ReadonlyMap<Block, Sheet>,
  ) {
    this.lists = new CardLists(game, this);
  }

  build(settings: GameSettings): Catalogue {
    const { game } = this;
    const blocks = game.declared("cards");
    const tolerate = (work: () => unknown): void => game.declare(["*"], work);
    for (const name of [...this.sheets.values()].flatMap(({ lists }) => lists)) game.listAttributes.add(name);
    for (const block of blocks) {
      if (block.form === "pack" && block.name) this.packs.set(block.name.text, block);
      if (block.form !== "card" || block.place || block.token)
        tolerate(() => this.drafts.set(block, this.draft(block)));
    }
    nameApart(
      [...this.sheets.keys()].filter(({ form }) => form !== "deck").flatMap((block) => this.drafts.get(block) ?? []),
    );
    const names = new Set(this.definitions().map(({ name }) => name));
    // A `card` block without a location adds to a card made elsewhere, or else defines one for lists to name.
    const unplaced = blocks.filter(({ form, place, token }) => form === "card" && !place && !token);
    const defining = unplaced.filter((block) => {
      const name = block.name?.text.replace(/\s+/g, "_") ?? "";
      if (names.has(name)) return false;
      tolerate(() => this.drafts.set(block, this.draft(block)));
      return names.add(name);
    });
    this.precedences = readPrecedences(game, this.infos, (name) => names.has(name));
    const orders = numberOrders(this.sheets.values(), this.infos).filter(({ name }) => !this.precedences.has(name));
    this.precedences = new Map([...this.precedences, ...orders.map((order) => [order.name, order] as const)]);
    this.lists.readDecks();
    for (const declaration of game.declarations) {
      if (declaration.kind === "cards" && declaration.place) {
        const { place } = declaration;
        tolerate(() => this.place(this.draftsOf(declaration), this.homesAt(place)));
      }
      if (declaration.kind !== "state") continue;
      for (const node of declaration.items) {
        const slot = game.slots[declaration.owner].get(node.name.text);
        if (!slot || !("family" in slot) || node.kind !== "location") continue;
        if (node.ofDeck) tolerate(() => this.lists.placeDecks(slot.family, node.name.span));
        else tolerate(() => this.place(this.used(node.packs), this.homes(slot.family)));
      }
    }
    const tokens = tokenBlocks(game);
    for (const block of tokens) if (!block.token.copying) tolerate(() => placeTokens(game, this, block));
    for (const block of unplaced)
      tolerate(() => (defining.includes(block) ? this.lists.checkListed(block) : this.amend(block)));
    this.alter(settings);
    // Copies are of the cards as they have been altered.
    for (const block of tokens) if (block.token.copying) tolerate(() => placeTokens(game, this, block));
    applyKeywords(game, [...this.designs.values()]);
    const inDecks = new Set([...this.lists.decks.values()].flat().map(({ name }) => name));
    game.benched.push(
      ...[...this.designs.values()].filter(({ name, homes }) => homes.length === 0 && inDecks.has(name)),
    );
    game.decks = describeDecks(game, this.lists.decks);
    // A card that is declared but not in play keeps its name, which then stands for no cards.
    for (const draft of [...this.drafts.values()].flat())
      if (!this.designs.has(draft.name)) game.absentCards.add(draft.name);
    return new Catalogue(
      game,
      [...this.designs.values()].filter(({ homes }) => homes.length > 0),
      this.infos,
      this.precedences,
    );
  }

  /** A deck's own sheet defines a card only where it says more of it than its name, and then after all else. */
  definitions(): Draft[] {
    const all = [...this.drafts].sort(([a], [b]) => Number(a.form === "deck") - Number(b.form === "deck"));
    return all.flatMap(([{ form }, drafts]) =>
      drafts.filter(({ attributes, rules }) => form !== "deck" || attributes.size > 1 || rules.length > 0),
    );
  }

  copiesOf(value: OptionValue | undefined, span: Span): number {
    if (value === undefined) return 1;
    if (typeof value !== "number" || value < 0) throw fault(span, "bad-copies", quoted(value));
    return value;
  }

  /** Each row of attributes that a block's lists and its spreadsheet make. */
  rows(block: Block): { attributes: Map<string, OptionValue>; span: Span; rules: Draft["rules"] }[] {
    const { game, infos } = this;
    const sheet = this.sheets.get(block);
    let rows = sheet
      ? sheet.rows.map(({ cells, span, rules }) => ({ attributes: new Map(cells), span, rules }))
      : [{ attributes: new Map<string, OptionValue>(), span: block.name?.span ?? block.span, rules: [] }];
    for (const row of rows) {
      spreadKeywords(game, row.attributes, row.span);
      for (const [name, cell] of row.attributes) {
        const option =
          typeof cell === "string" && name !== "name" ? game.options.find((one) => one.name === cell) : undefined;
        row.attributes.set(name, option?.value ?? cell);
        if (name !== "copies" && name !== "name") recordValue(game, infos, name, option?.value ?? cell, row.span);
      }
    }
    const seen = new Map<string, Span>();
    for (const { name, values: specs } of block.body.attributes) {
      const earlier = seen.get(name.text);
      if (earlier) throw fault(name.span, "declared-twice", name.text, earlier.line);
      seen.set(name.text, name.span);
      if (listsKeywords(game, name.text)) {
        const words = specs.flatMap(({ value }) => (value.kind === "list" ? value.items : value));
        for (const word of words) {
          const text = word.kind === "text" ? word.value : game.quote(word.span);
          const [keyword] = text.split(" ");
          game.note({ text: keyword, span: word.span }, "attribute", game.attributeSpans.get(keyword));
          for (const row of rows) spreadKeywords(game, row.attributes.set(name.text, text), word.span);
        }
        continue;
      }
      game.note(name, "attribute", game.attributeSpans.get(name.text) ?? name.span);
      if (!game.attributeSpans.has(name.text)) game.attributeSpans.set(name.text, name.span);
      const values =
        name.text === "copies"
          ? specs.map(({ value }) => this.copiesOf(plainValue(game, value), value.span))
          : valuesOrLists(game, infos, name, specs, block.form === "card");
      if (values.length > 1 && (block.form === "card" || name.text === "copies"))
        throw fault(specs.at(-1)?.value.span ?? name.span, "several-values", name.text);
      if (rows.length * values.length > LIMITS.cards) throw tooMany(name.span);
      rows = rows.flatMap((row) =>
        values.map((value) =>
          value === undefined || row.attributes.has(name.text)
            ? row
            : { ...row, attributes: new Map(row.attributes).set(name.text, value) },
        ),
      );
    }
    return rows;
  }

  private spellings(attribute: string, value: OptionValue): string[] {
    const info = this.infos.get(attribute)?.get(String(value));
    const plain = typeof value === "boolean" ? (value ? attribute : "") : String(value);
    return [...(info?.spellings ?? []), plain];
  }

  /** A block without `written` lines takes them from a pack, such as the standard one, whose attributes it has. */
  private naming(block: Block, attributes: ReadonlyMap<string, OptionValue>): Ast.Expr[][] {
    const fits = (lines: Ast.Expr[][]): boolean =>
      lines.length > 0 && lines[0].every((part) => part.kind !== "name" || attributes.has(part.name));
    return block.body.written.length > 0
      ? block.body.written
      : ([...this.packs.values()].map(({ body }) => body.written).find(fits) ?? []);
  }

  private named(block: Block, attributes: ReadonlyMap<string, OptionValue>): { name: string; aliases: string[] } {
    const given =
      block.form === "card" ? block.name?.text : block.body.written.length === 0 ? attributes.get("name") : undefined;
    if (given !== undefined)
      return { name: String(given).trim().replace(/\s+/g, "_"), aliases: [String(given).toLowerCase()] };
    const lines = this.naming(block, attributes).map((line) =>
      line.map((part) => {
        if (part.kind === "text") return [part.value];
        const name = { text: part.kind === "name" ? part.name : this.game.quote(part.span), span: part.span };
        if (!this.infos.has(name.text)) throw this.game.unknown(name, "unknown-attribute", attributes.keys());
        const value = attributes.get(name.text);
        return value === undefined ? [""] : this.spellings(name.text, value);
      }),
    );
    if (lines.length === 0) {
      const parts = [...attributes].flatMap(([name, value]) =>
        DISPLAY_ATTRIBUTES.includes(name) ? [] : this.spellings(name, value)[0] || [],
      );
      if (parts.length === 0 && !block.file) throw fault(block.span, "nameless-cards");
      const isShort = parts.every(
        (part, at) => part.length <= 2 && !(/^\d/.test(part) && /\d$/.test(parts[at - 1] ?? "")),
      );
      return { name: parts.join(isShort ? "" : "_").replace(/\s+/g, "_"), aliases: [] };
    }
    const ways = (line: string[][]): string[] =>
      line.reduce((heads, part) => heads.flatMap((head) => part.map((tail) => head + tail)).slice(0, 32), [""]);
    return {
      name: ways(lines[0])[0].replace(/\s+/g, "_"),
      aliases: [...new Set(lines.flatMap(ways).map((alias) => alias.toLowerCase()))],
    };
  }

  private draft(block: Block): Draft[] {
    if (block.packs.length > 0 || block.column || block.token?.copying || (block.file && !this.sheets.has(block)))
      return [];
    return this.rows(block).map(({ attributes: given, span, rules }) => {
      const attributes = new Map(given);
      const copies = this.copiesOf(attributes.get("copies"), span);
      attributes.delete("copies");
      const { name, aliases } = this.named(block, attributes);
      if (!block.file && !/^[^#?]+$/.test(name)) throw fault(span, "bad-card-name", quoted(name));
      for (const [attribute, value] of [...attributes]) {
        for (const [inner, innerValue] of this.infos.get(attribute)?.get(String(value))?.attributes ?? [])
          if (!attributes.has(inner)) attributes.set(inner, innerValue);
      }
      return {
        name,
        span,
        attributes,
        aliases: aliases.filter((alias) => alias !== name.toLowerCase()),
        rules: [...rules, ...block.body.rules],
        copies,
        isCounted: given.has("copies"),
      };
    });
  }

  /** A block that draws on packs gives its own attributes and rules to each of their cards. */
  draftsOf(block: Block): Draft[] {
    if (block.packs.length === 0) return this.drafts.get(block) ?? [];
    const [{ attributes: extra }] = this.rows(block);
    const times = this.copiesOf(extra.get("copies"), block.span);
    extra.delete("copies");
    return this.used(block.packs).map((draft) => ({
      ...draft,
      attributes: new Map([...draft.attributes, ...extra]),
      rules: [...draft.rules, ...block.body.rules],
      copies: draft.copies * times,
    }));
  }

  used(uses: readonly Ast.PackUse[]): Draft[] {
    const { game } = this;
    return uses.flatMap(({ pack, times, where }) => {
      const block = this.packs.get(pack.text);
      const factor = times ? this.copiesOf(game.evaluator.number(times), times.span) : 1;
      const one = block ? undefined : this.lists.kind(pack, factor);
      if (one) return where ? this.fitting([one], where) : one;
      if (!block) {
        const problem = game.unknown(pack, "unknown-pack", [...this.packs.keys(), ...this.lists.kindNames()]);
        throw pack.text === "standard_cards" ? problem.hint('Add the line "use standard".') : problem;
      }
      game.note(pack, "pack", block.name?.span);
      const drafts = game.expand(block, pack, () => this.draftsOf(block));
      game.work.steps += drafts.length;
      if (game.work.steps > 100 * LIMITS.cards) throw tooMany(pack.span);
      return (where ? this.fitting(drafts, where) : drafts).map((draft) => ({
        ...draft,
        copies: draft.copies * factor,
      }));
    });
  }

  /** The condition is read against a catalogue of just these cards. */
  fitting(drafts: readonly Draft[], where: Ast.Expr): Draft[] {
    const { game } = this;
    const nowhere: Home = { family: game.families[0], owner: 0, index: 1 };
    const cards = new Catalogue(
      game,
      drafts.map((draft) => ({ ...draft, kind: draft.name, homes: [nowhere] })),
      this.infos,
      this.precedences,
    );
    const fits = game.evaluator.fits(cards, where);
    return drafts.filter((_, at) => fits[at]);
  }

  /** Each player's or team's location gets cards of its own. */
  homes(family: Family, owner?: number, index = 1): Home[] {
    const owners = family.owner === "player" ? this.game.seats : family.owner === "team" ? this.game.teams : [0];
    return (owner === undefined ? (family.only ?? [...owners.keys()]) : [owner]).map((one) => ({
      family,
      owner: one,
      index,
    }));
  }

  private homesAt(node: Ast.Expr): Home[] {
    const { family, owner, index } = this.game.evaluator.place(node);
    return this.homes(family, owner, index);
  }

  place(drafts: readonly Draft[], homes: readonly Home[]): void {
    for (const draft of drafts) {
      this.count += draft.copies * homes.length;
      if (this.count > LIMITS.cards) throw tooMany(draft.span);
      const design = this.designs.get(draft.name) ?? {
        kind: draft.name,
        ...draft,
        attributes: new Map(draft.attributes),
        rules: [],
        homes: [],
      };
      const isTwin =
        design.attributes.size === draft.attributes.size &&
        [...draft.attributes].every(([name, value]) => design.attributes.get(name) === value);
      // A second `card` block may add copies elsewhere without saying everything again.
      if (!isTwin && draft.attributes.size > 0)
        this.game.report(fault(draft.span, "same-card-name", draft.name, design.span.line));
      for (const home of homes) for (let copy = 0; copy < draft.copies; copy++) design.homes.push(home);
      for (const rule of draft.rules) if (!design.rules.includes(rule)) design.rules.push(rule);
      this.designs.set(draft.name, design);
    }
  }

  /** `card NAME:` without a location adds to a card made elsewhere. */
  private amend(block: Block): void {
    if (!block.name) return;
    const name = block.name.text.replace(/\s+/g, "_");
    const design = this.designs.get(name);
    if (!design) return;
    this.game.note(block.name, "card", design.span);
    const [{ attributes }] = this.rows(block);
    for (const [attribute, value] of attributes) this.change(design, attribute, value, block.span);
    design.rules.push(...block.body.rules);
  }

  private change(design: Design, attribute: string, value: OptionValue, span: Span): void {
    if (attribute !== "copies") {
      design.attributes.set(attribute, value);
      recordValue(this.game, this.infos, attribute, value, span);
      return;
    }
    const homes = [...new Set(design.homes)];
    const copies = this.copiesOf(value, span);
    this.count += copies * homes.length - design.homes.length;
    if (this.count > LIMITS.cards) throw tooMany(span);
    design.homes.splice(0, design.homes.length, ...homes.flatMap((home) => Array.from({ length: copies }, () => home)));
  }

  /** The changes that a comparison asks for. */
  private alter({ cardAttributes = {}, withoutCards = [] }: GameSettings): void {
    const { game } = this;
    const find = (name: string): Design => {
      const typed = asTyped(name);
      const design =
        this.designs.get(name) ??
        [...this.designs.values()].find((one) => [one.name, ...one.aliases].map(asTyped).includes(typed));
      if (!design) throw fault(undefined, "unknown-card", quoted(name)).suggest(name, this.designs.keys());
      return design;
    };
    const all = [...this.designs.values()].flatMap((design) => [...design.attributes]);
    for (const [name, changes] of Object.entries(cardAttributes)) {
      for (const [attribute, given] of Object.entries(changes)) {
        game.attempt(() => {
          const design = find(name);
          const like =
            attribute === "copies"
              ? 0
              : (design.attributes.get(attribute) ?? all.find(([other]) => other === attribute)?.[1]);
          if (like === undefined)
            throw fault(undefined, "unknown-attribute", attribute).suggest(attribute, [
              "copies",
              ...all.map(([other]) => other),
            ]);
          const value =
            readLike(given, like) ??
            (all.some(([other, one]) => other === attribute && one === given) ? given : undefined);
          if (value === undefined)
            throw fault(undefined, "bad-attribute-value", attribute, design.name, quoted(given), quoted(like));
          this.change(design, attribute, value, design.span);
        });
      }
    }
    for (const name of withoutCards) game.attempt(() => find(name).homes.splice(0));
    for (const design of this.designs.values()) {
      if (design.homes.length > 0) continue;
      game.absentCards.add(design.name);
      for (const [attribute, value] of design.attributes) game.absentAttributes.set(attribute, value);
      for (const rule of design.rules) if (rule.kind === "on") game.removedRules.add(rule.name.text);
    }
  }
}
