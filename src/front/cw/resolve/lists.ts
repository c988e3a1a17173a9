/** Lists that name cards: decks, and what a location starts with. */
import type { Span } from "../../../core/diagnostic.js";
import { asTyped, quoted } from "../../../core/text.js";
import type { Family } from "../../../ir/program.js";
import { columnName } from "../../sheet/headings.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { asWord } from "../words.js";
import { deckBlocks, deckOfSeat } from "./decks.js";
import type { Declarations } from "./declarations.js";
import type { Draft, Pack } from "./pack.js";

type Block = Ast.DeclarationOf<"cards">;

export class CardLists {
  /** Every card that some block defines, by its name as it may be typed. */
  private readonly kinds = new Map<string, Draft>();
  /** The names of the cards that some list has asked for. */
  private readonly listed = new Set<string>();
  readonly decks = new Map<string, Draft[]>();

  constructor(
    private readonly game: Declarations,
    private readonly pack: Pack,
  ) {}

  readDecks(): void {
    const { game } = this;
    const blocks = deckBlocks(game);
    for (const draft of this.pack.definitions())
      if (!this.kinds.has(asTyped(draft.name))) this.kinds.set(asTyped(draft.name), draft);
    for (const block of blocks) {
      const { name } = block;
      game.declare(["*"], () => {
        const earlier = blocks.find((other) => asTyped(other.name.text) === asTyped(name.text));
        if (earlier !== block) throw fault(name.span, "declared-twice", name.text, earlier?.span.line ?? 0);
        const drafts = block.column
          ? this.counted(block.column)
          : block.file
            ? this.inSheet(block)
            : this.pack.used(block.packs);
        if (game.unread.size === 0 && !drafts.some(({ copies }) => copies > 0))
          throw fault(name.span, "empty-deck", name.text);
        this.decks.set(name.text, drafts);
        game.declareValue(name.text, name.span);
        game.note(name, "value", name.span);
      });
    }
    const columns = blocks.flatMap(({ column }) => (column ? columnName(column.text) : []));
    for (const { attributes } of this.kinds.values()) for (const column of columns) attributes.delete(column);
    // So the cards keep the order in which they were defined, whichever decks are brought.
    const inDecks = new Set([...this.decks.values()].flat().map(({ name }) => name));
    this.pack.place(
      [...this.kinds.values()].filter(({ name }) => inDecks.has(name)),
      [],
    );
  }

  kind(name: Ast.Name, copies: number): Draft | undefined {
    const draft =
      this.kinds.get(asTyped(name.text)) ?? [...this.kinds.values()].find((one) => asWord(one.name) === name.text);
    if (draft) this.listed.add(draft.name);
    if (draft?.name === name.text) this.game.note(name, "card", draft.span);
    return draft && { ...draft, copies };
  }

  /** The cards that have a number in this column. */
  private counted(column: Ast.Name): Draft[] {
    const all = [...this.kinds.values()];
    const heading = columnName(column.text);
    const having = all.filter(({ attributes }) => attributes.has(heading));
    if (having.length === 0)
      throw this.game.unknown(
        column,
        "unknown-attribute",
        all.flatMap(({ attributes }) => [...attributes.keys()]),
      );
    return having.flatMap(
      ({ name, span, attributes }) =>
        this.kind({ text: name, span }, this.pack.copiesOf(attributes.get(heading), span)) ?? [],
    );
  }

  private inSheet(block: Block): Draft[] {
    return (this.pack.drafts.get(block) ?? []).flatMap(({ name, span, copies }) => {
      const draft = this.kind({ text: name, span }, copies);
      if (!draft) this.game.report(fault(span, "unknown-card", quoted(name)).suggest(name, this.kindNames()));
      return draft ?? [];
    });
  }

  kindNames(): string[] {
    return [...this.kinds.values()].map(({ name }) => name);
  }

  placeDecks(family: Family, span: Span): void {
    const { game } = this;
    if (family.owner !== "player") throw fault(span, "deck-not-of-player");
    if (deckBlocks(game).length === 0) throw fault(span, "no-decks");
    if (this.decks.size < deckBlocks(game).length) return;
    for (const home of this.pack.homes(family)) {
      const name = deckOfSeat(game, this.decks, home.owner);
      game.deckOfSeat[home.owner] = game.symbol(name);
      this.pack.place(this.decks.get(name) ?? [], [home]);
    }
  }

  checkListed({ name }: Block): void {
    if (!name || this.listed.has(name.text.replace(/\s+/g, "_"))) return;
    if (deckBlocks(this.game).length === 0)
      throw this.game.unknown(name, "card-without-place", this.pack.designs.keys());
    this.game.report(this.game.unknown(name, "card-in-no-deck", this.pack.designs.keys()));
  }
}
