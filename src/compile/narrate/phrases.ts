/** The values of the rules in a person's words, with the labels that the rules give. */
import { cardsInWords, cardWords, joined, locationTitle } from "../../core/table-words.js";
import { spaced } from "../../core/text.js";
import type { CardFace } from "../../core/view.js";
import type { Family, Variable } from "../../ir/program.js";
import { isScalar, itemType, noneOf } from "../../ir/types.js";
import type { TypedValue } from "../events.js";
import type { Layout } from "../layout.js";
import { scalarText } from "../observe/words.js";
import type { Value } from "../runtime/values.js";
import type { Narrator, Words } from "./narrator.js";

export type Visible = (card: number) => boolean;

/** A location whose name is one of these is a "won pile" in a sentence. */
const PARTICIPLE = /(\w{3}[^e]ed|\b(won|spent|drawn|taken|beaten|sold|bought|aside|away))$/;
/** One that is called "for sale" is "the cards for sale". */
const PHRASE = /^(to|for|in|on|out|not) /;
const ALL: Visible = () => true;

export class Phrases {
  private names?: Map<string, string>;

  constructor(
    private readonly layout: Layout,
    private readonly narrator: Narrator,
  ) {}

  face(card: number): CardFace {
    const { name, attributes } = this.layout.program.faces[this.layout.faceOf[card]];
    return { name, attributes: { ...attributes } };
  }

  /** A card's name, or any other of the rules' words. */
  name(name: string): string {
    this.names ??= new Map(this.layout.program.faces.map((face) => [face.name, cardWords(face)]));
    return this.names.get(name) ?? spaced(name);
  }

  /** Null is a card that is not seen. */
  cards(names: readonly (string | null)[]): string {
    return cardsInWords(names.map((name) => name && this.name(name)));
  }

  label(of: Family | Variable, index = 1): string | undefined {
    const words = this.narrator.labels.get(of)?.[index - 1];
    return (words && this.sentence(words)) || undefined;
  }

  /** For a list whose items have labels of their own: each item, under its label. */
  labelled(variable: Variable, value: Value): { name: string; item: TypedValue }[] | undefined {
    if ((this.narrator.labels.get(variable)?.length ?? 0) < 2) return undefined;
    return (value as Value[]).map((one, at) => ({
      name: this.label(variable, at + 1) ?? `${spaced(variable.name)} ${at + 1}`,
      item: { type: itemType(variable.type), value: one },
    }));
  }

  /** "Player 2's hand", "the stock", "column 3". A place of the seat `mover` needs no owner. */
  place(location: number, mover?: number): string {
    const { family, owner, index } = this.layout.locations[location];
    const label = this.label(family, family.count === undefined ? 1 : index);
    const plain = locationTitle({ name: family.name, index: family.count === undefined ? undefined : index, label });
    const title = PHRASE.test(plain) ? `cards ${plain}` : PARTICIPLE.test(plain) ? `${plain} pile` : plain;
    if (family.owner === "player" && owner === mover) return title;
    if (family.owner !== "table") return `${this.value({ type: family.owner, value: owner })}'s ${title}`;
    return family.count !== undefined && label === undefined ? title : `the ${title}`;
  }

  value({ type, value }: TypedValue, visible = ALL): string {
    const name = (card: number): string | null => (visible(card) ? this.face(card).name : null);
    if (!isScalar(type)) {
      const [item, items] = [itemType(type), value as Value[]];
      if (items.length === 0) return item === "player" ? "nobody" : "nothing";
      if (item === "card") return this.cards((items as number[]).filter((card) => card >= 0).map(name));
      const texts = items.map((one) => this.value({ type: item, value: one }, visible));
      return isScalar(item) ? joined(texts) : texts.join("; ");
    }
    if (type === "bool") return value ? "yes" : "no";
    if (value === noneOf(type)) return type === "player" || type === "team" ? "nobody" : "none";
    if (type === "card") return this.cards([name(value as number)]);
    if (type === "location") return this.place(value as number);
    const text = scalarText(this.layout, type, value as number, "name");
    return type === "symbol" ? this.name(text) : text;
  }

  /** A variable's value. Of one for each kind or value, only what is not nothing: "Croft 2 and Shire 1". */
  variable({ type, keys }: Variable, value: Value, visible = ALL): string {
    if (!keys || isScalar(type)) return this.value({ type, value }, visible);
    const item = itemType(type);
    const isNothing = (one: Value): boolean =>
      isScalar(item) ? one === noneOf(item) || (one === 0 && /^(int|bool)$/.test(item)) : (one as Value[]).length === 0;
    const texts = (value as Value[]).flatMap((one, at) => {
      const key = this.name(keys[at] ?? String(at + 1));
      return isNothing(one) ? [] : item === "bool" ? key : `${key} ${this.value({ type: item, value: one }, visible)}`;
    });
    return texts.length > 0 ? joined(texts) : "nothing";
  }

  sentence(words: Words, visible = ALL): string {
    return words
      .map((part) => (typeof part === "string" ? part : this.value(part, visible)))
      .join("")
      .replace(/ {2,}/g, " ")
      .trim();
  }
}
