/** What is on a card's face and its back, before any of it has a size. The table, print and export all start here. */
import {
  COLOURS,
  CORNERS,
  type Corner,
  colourNamed,
  type FaceLines,
  type LayoutName,
  SLOTS,
  type Slot,
} from "../core/looks.js";
import { capitalised, cardWords, RANK_NAMES } from "../core/table-words.js";
import { spaced, withCapital } from "../core/text.js";
import type { CardFace, CardView } from "../core/view.js";
import { attribute, firstOf, isNameless, keyOf, textOf, USUAL } from "./attributes.js";
import { colourFor } from "./colours.js";
import { type Paragraph, parseText, textInWords } from "./markup.js";
import { standardDesign } from "./standard.js";
import { colourKey, layoutFor, linesFor, NO_STYLE, type Style, typeKey } from "./style.js";

export interface Badge {
  readonly attribute: string;
  readonly value: string;
  /** The word for its icon. A cost has none, and needs no label either. */
  readonly icon?: string;
}

export interface Back {
  readonly colour: string;
  readonly picture?: string;
  readonly icon?: string;
  readonly text: string;
  readonly font: string;
}

export interface Face {
  readonly layout: LayoutName;
  readonly colour: string;
  readonly title?: string;
  readonly subtitle?: string;
  readonly text: readonly Paragraph[];
  readonly flavour: readonly Paragraph[];
  readonly corners: Readonly<Record<Corner, readonly Badge[]>>;
  readonly facts: readonly string[];
  /** What the layout "number" shows large. */
  readonly figure?: string;
  /** A file. */
  readonly picture?: string;
  /** The word for the icon that the designer chose. */
  readonly icon?: string;
  /** Failing both, the words that an icon should suit, the best first, with "|" between. */
  readonly subject: string;
  readonly font: string;
  readonly titleFont: string;
}

export function isFile(text: string): boolean {
  return /\.[a-z]\w{1,4}$/i.test(text);
}

const printedForms = new WeakMap<Style, Map<string, string>>();

/** An attribute as the card shows it. */
function printed(style: Style, card: CardFace, name: string): string | undefined {
  if (!printedForms.has(style))
    printedForms.set(style, new Map(style.looks.printed.map(([card, key, text]) => [`${card} ${key}`, text])));
  const value = attribute(card, name);
  const form = printedForms.get(style)?.get(`${card.name} ${keyOf(card, name)}`);
  if (typeof value === "boolean") return value ? spaced(name) : undefined;
  return form !== undefined && Number(form) === Number(value) ? form : value?.toString();
}

const NUMBER_WORDS = "no one two three four five six seven eight nine ten".split(" ");

/** Whether a clause has an attribute's name close by its value, as "Draw two cards" has `draw` 2. */
function says(text: string, attribute: string, value: string): boolean {
  const stem = (word: string): string => word.replace(/s$/, "");
  const name = spaced(attribute).toLowerCase().split(" ").map(stem);
  const figure = value.replace(/^\+/, "").toLowerCase();
  const values = [figure, NUMBER_WORDS[Number(figure)], ...(figure === "1" ? ["a", "an"] : [])];
  return text
    .toLowerCase()
    .split(/[.,;\n]| and | then /)
    .some((clause) => {
      const words: string[] = clause.match(/-?[\p{L}\p{N}]+/gu) ?? [];
      const near = (at: number): string[] => words.slice(Math.max(0, at - name.length), at + 2 + name.length).map(stem);
      return words.some((word, at) => values.includes(word) && name.every((part) => near(at).includes(part)));
    });
}

/** Gives each attribute to one slot: the one that the rules name, or else the usual one. */
class Slots {
  private readonly used = new Set<string>();

  constructor(
    private readonly card: CardFace,
    private readonly lines: FaceLines,
  ) {
    for (const slot of SLOTS) this.use(...(lines[slot] ?? []));
  }

  use(...names: string[]): void {
    for (const name of names) this.used.add(name.toLowerCase());
  }

  free(names: readonly string[]): string[] {
    return names.filter(
      (name) => !this.used.has(name.toLowerCase()) && (attribute(this.card, name) ?? false) !== false,
    );
  }

  fill(slot: Slot, usual: readonly string[], most = usual.length): string[] {
    const names =
      this.lines[slot]?.filter((name) => (attribute(this.card, name) ?? false) !== false) ??
      this.free(usual).slice(0, most);
    this.use(...names);
    return names;
  }
}

export function titleOf(card: CardFace): string {
  return textOf(card, USUAL.title) ?? cardWords(card);
}

export function cardTitle(card: CardFace): string {
  const standard = standardDesign(card);
  return standard ? `${RANK_NAMES.get(standard.rank) ?? standard.rank} of ${standard.suit}` : titleOf(card);
}

export function describeFace(card: CardFace, style: Style): Face {
  const lines = linesFor(style.looks, card);
  const layout = lines.layout ?? style.layouts[typeKey(card)] ?? layoutFor([card]);
  const slots = new Slots(card, lines);
  const shown = (name: string): string => printed(style, card, name) ?? "";
  const fitting = (names: readonly string[], most: number): string[] =>
    names.filter((name) => shown(name).length <= most);
  const quoted = new Set<string>();
  const paragraphs = (names: readonly string[]): Paragraph[] =>
    names.flatMap((name) =>
      parseText(shown(name), (wanted) => {
        quoted.add(wanted.toLowerCase());
        return wanted === "name" ? titleOf(card) : wanted.length > 1 ? printed(style, card, wanted) : undefined;
      }),
    );

  const source = lines.picture === undefined ? firstOf(card, USUAL.picture) : keyOf(card, lines.picture);
  const art = source === undefined ? (style.looks.faces.length > 0 ? lines.picture : undefined) : shown(source);
  slots.use(...USUAL.hidden, ...USUAL.picture, source ?? "");
  const key = colourKey(card, lines);
  const named = slots.fill("title", USUAL.title, 1).map(shown).join(" ");
  const ownTitle =
    lines.title?.includes("name") || (!lines.title && !lines.hide?.includes("name") && !isNameless(card));
  const title = named || (ownTitle ? titleOf(card) : undefined);
  const keys = Object.keys(card.attributes);
  const [figure] =
    layout === "number" ? slots.free([...USUAL.figure, ...keys.filter((name) => /^-?\d+$/.test(shown(name)))]) : [];
  if (figure) slots.use(figure);
  const subtitle = slots.fill("subtitle", fitting(USUAL.subtitle, 40), 3).map((name) => capitalised(shown(name)));
  // Not everyone can tell colours apart, so a number card also says its colour.
  if (
    key &&
    !lines.subtitle &&
    slots.free([key[0]]).length > 0 &&
    (key[1].startsWith("#") ? false : layout === "number" || !colourNamed(key[1]))
  )
    subtitle.push(capitalised(key[1]));
  if (key) slots.use(key[0]);
  const flavour = paragraphs(slots.fill("flavour", USUAL.flavour, 1));
  const text = paragraphs(slots.fill("text", ["text"]));
  const bottom = { "bottom left": USUAL.attack, "bottom right": USUAL.defence };
  // A strength that is a card's only number goes where it can be read in a fan.
  const lead = firstOf(card, [...USUAL.cost, ...USUAL.defence]) ? USUAL.cost : USUAL.attack;
  const usual = { "top left": lead, "top right": USUAL.points, ...bottom };
  const placed = new Map(
    CORNERS.map((corner) => [
      corner,
      slots.fill(corner, fitting(usual[corner], corner === "top left" ? 24 : 5), corner === "bottom right" ? 2 : 1),
    ]),
  );
  const isInText = (name: string): boolean => quoted.has(name) || says(textInWords(text), name, shown(name));
  for (const name of slots.free(fitting(style.badges, 5)).filter((one) => !isInText(one))) {
    const [emptiest] = (["bottom left", "bottom right"] as const)
      .filter((corner) => !lines[corner])
      .sort((a, b) => (placed.get(a)?.length ?? 0) - (placed.get(b)?.length ?? 0));
    if (!emptiest || (placed.get(emptiest)?.length ?? 0) > 1 || shown(name) === "0") continue;
    placed.get(emptiest)?.push(name);
    slots.use(name);
  }
  const badge = (name: string): Badge => ({
    attribute: spaced(name),
    value: shown(name),
    ...((!USUAL.cost.includes(name) || style.looks.icons.some(([word]) => word === name)) && {
      icon: name.toLowerCase(),
    }),
  });

  // A row of numbers, such as prices, is read in play and would be lost in the footer.
  const isTable = (name: string): boolean => /^-?\d+(, -?\d+)+$/.test(shown(name)) && !quoted.has(name);
  const long = lines.text
    ? []
    : slots.free(keys).filter((name) => isTable(name) || (shown(name).length > 24 && !isFile(shown(name))));
  slots.use(...long);
  for (const name of long) {
    const [first = [], ...rest] = paragraphs([name]);
    const label =
      long.length > 1 || isTable(name) || attribute(card, "text")
        ? [{ text: `${capitalised(name)}: `, bold: true }]
        : [];
    text.push([...label, ...first], ...rest);
  }
  const words = textInWords(text);
  const isSaid = (name: string): boolean =>
    isInText(name) ||
    shown(name) === "0" ||
    isFile(shown(name)) ||
    (attribute(card, name) === true && words.toLowerCase().includes(shown(name).toLowerCase())) ||
    (title ?? "").split(" ").includes(shown(name));
  const facts = slots
    .fill(
      "footer",
      keys.filter((name) => !isSaid(name)),
    )
    .map((name) =>
      attribute(card, name) === true ? withCapital(shown(name)) : `${capitalised(name)}: ${shown(name)}`,
    );

  const font = lines.font ?? "sans";
  return {
    layout,
    colour:
      colourNamed(lines.colour ?? "") ??
      (key
        ? (style.colours[key.join(" ")] ?? colourFor(key[1]))
        : colourFor(layout === "text" ? "navy" : card.name.replace(/_?\d+$/, ""))),
    title,
    subtitle: subtitle.join(" · ") || undefined,
    text,
    flavour,
    corners: Object.fromEntries(CORNERS.map((corner) => [corner, placed.get(corner)?.map(badge) ?? []])) as Record<
      Corner,
      Badge[]
    >,
    facts,
    figure: figure && spaced(shown(figure)),
    picture: art !== undefined && isFile(art) ? art : undefined,
    icon: art !== undefined && !isFile(art) ? art.toLowerCase() : undefined,
    subject: [title ?? "", subtitle.join(" "), layout === "number" ? "" : words.slice(0, 80)].join("|").toLowerCase(),
    font,
    titleFont: lines["title font"] ?? lines.font ?? "serif",
  };
}

/** With the values that other cards have changed. Its icon is still the one that suits the printed card. */
export function describeInPlay(card: CardView, style: Style): Face {
  const printed = describeFace(card, style);
  if (!card.changed) return printed;
  const now = Object.entries(card.changed).map(([name, { value }]) => [
    name,
    typeof value === "object" ? [value].flat().join(", ") : value,
  ]);
  return {
    ...describeFace({ name: card.name, attributes: { ...card.attributes, ...Object.fromEntries(now) } }, style),
    subject: printed.subject,
  };
}

/** Without a card, the back that all have unless their own face says otherwise. */
export function describeBack(style: Style, card?: CardFace): Back {
  const lines = linesFor(style.looks, card);
  const { back = [] } = lines;
  return {
    colour: back.map(colourNamed).find(Boolean) ?? COLOURS.get("maroon") ?? "",
    picture: back.find(isFile),
    icon: back.find((word) => !isFile(word) && !colourNamed(word))?.toLowerCase(),
    text: lines["back text"] ?? style.title,
    font: lines["title font"] ?? lines.font ?? "serif",
  };
}

/** A card's text without its marks, where nothing can be drawn. */
export function plainTextOf(card: CardFace): string {
  return textInWords(describeFace(card, NO_STYLE).text.slice(0, parseText(textOf(card, ["text"]) ?? "").length));
}

/** All that is on a face but its title. */
export function faceInWords({ subtitle, corners, facts, text }: Face): string[] {
  const badges = CORNERS.flatMap((corner) => corners[corner]).map((badge) => `${badge.attribute} ${badge.value}`);
  return [subtitle ?? "", ...badges, ...facts, textInWords(text)].filter(Boolean);
}
