/** Breaks text into lines round its icons, at the largest size that fits a box. */
import { LineBreaker } from "linebreak";
import { BLACK } from "./colours.js";
import { isPip, type Paragraph, type TextRun } from "./markup.js";
import { type Box, disc, type Font, type Icon, iconShape, type Shape, square } from "./shapes.js";

export interface Kit {
  /** The width of a text at size 1. */
  measure(text: string, font: Font): number;
  icon(word: string): Icon | undefined;
}

export interface Setting {
  readonly family: string;
  readonly fill: string;
  readonly size: number;
  /** It shrinks no further than this. */
  readonly least: number;
  readonly align?: "left" | "centre";
  /** From one baseline to the next, in sizes. */
  readonly leading?: number;
}

export interface Block {
  readonly shapes: Shape[];
  readonly size: number;
  readonly height: number;
  /** If not, it is cut short with an ellipsis. */
  readonly fits: boolean;
}

/** Widths are at size 1. A `pip` is a letter or a number in a circle. */
interface Piece {
  readonly text: string;
  readonly font: Font;
  readonly width: number;
  readonly icon?: Icon;
  readonly pip?: boolean;
}

/** What lies between two places where a line may break. */
interface Word {
  readonly pieces: Piece[];
  readonly width: number;
  /** Of the space at its end, which a line's last word drops. */
  readonly space: number;
}

const ICON_WIDTH = 1.2;
const PARAGRAPH_GAP = 0.4;
/** The colours that these letters have in many games. */
const PIP_COLOURS = new Map(Object.entries({ w: "#f6efc4", u: "#a9d3f0", b: "#b9b0b4", r: "#f3a089", g: "#9fd0a5" }));
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}]/u;

function wordOf(pieces: Piece[], kit: Kit): Word {
  const last = pieces[pieces.length - 1];
  const space = last.text.endsWith(" ") ? kit.measure(" ", last.font) : 0;
  return { pieces, space, width: pieces.reduce((sum, { width }) => sum + width, 0) - space };
}

function wordsOf(runs: Paragraph, family: string, kit: Kit): Word[] {
  const marks = runs.map((run): Pick<Piece, "icon" | "pip"> | undefined => {
    const icon = run.icon === undefined ? undefined : kit.icon(run.icon);
    return icon ? { icon } : run.icon !== undefined && isPip(run.icon) ? { pip: true } : undefined;
  });
  // To the line breaker an icon is a letter, and it is tied to a number before it.
  const texts = runs.map(({ text }, at) =>
    marks[at] ? "a" : marks[at + 1] ? text.replace(/(?<=\d) $/, "\u00a0") : text,
  );
  const words: Word[] = [];
  let [run, offset] = [0, 0];
  for (const { substring } of new LineBreaker(texts.join(""))) {
    const pieces: Piece[] = [];
    for (let left = substring.length; left > 0; ) {
      const { bold, italic, icon = "" }: TextRun = runs[run];
      const font = { family, bold, italic };
      const text = texts[run].slice(offset, offset + left).replaceAll("\u00a0", " ");
      const mark = marks[run];
      pieces.push(
        mark ? { text: icon, font, width: ICON_WIDTH, ...mark } : { text, font, width: kit.measure(text, font) },
      );
      [left, offset] = [left - text.length, offset + text.length];
      if (offset === texts[run].length) [run, offset] = [run + 1, 0];
    }
    if (pieces.length > 0) words.push(wordOf(pieces, kit));
  }
  return words;
}

/** As a last resort, a word that is wider than a line may break anywhere. */
function splinters(word: Word, kit: Kit): Word[] {
  return word.pieces.flatMap((piece) =>
    piece.icon || piece.pip
      ? wordOf([piece], kit)
      : [...piece.text].map((text) => wordOf([{ ...piece, text, width: kit.measure(text, piece.font) }], kit)),
  );
}

function widthOf(line: readonly Word[]): number {
  return line.reduce((sum, { width, space }) => sum + width + space, 0) - (line.at(-1)?.space ?? 0);
}

function fill(words: readonly Word[], room: number): Word[][] {
  const lines: Word[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const word of words) {
    if (used + word.width > room) [lines[lines.length], used] = [[], 0];
    lines[lines.length - 1].push(word);
    used += word.width + word.space;
  }
  return lines;
}

/** As many lines, but as even as can be, so that no word stands alone on the last. */
function balanced(words: readonly Word[], room: number): Word[][] {
  let lines = fill(words, room);
  for (let tries = 0; lines.length > 1 && lines.length <= 4 && tries < 12; tries++) {
    const narrower = fill(words, Math.max(...lines.map(widthOf)) - 0.01);
    if (narrower.length > lines.length) break;
    lines = narrower;
  }
  return lines;
}

function pieceShapes(piece: Piece, x: number, baseline: number, size: number, colour: string, kit: Kit): Shape[] {
  const { text, font, icon, pip } = piece;
  const [middle, height] = [x + (ICON_WIDTH * size) / 2, baseline - 0.33 * size];
  if (icon)
    return [iconShape(icon, square(middle, height, 1.1 * size), { fill: ("colour" in icon && icon.colour) || colour })];
  if (!pip) return text.trim() ? [{ kind: "text", text, x, y: baseline, size, font, fill: colour }] : [];
  const label = { text: text.toUpperCase(), font: { family: "sans", bold: true } };
  const width = kit.measure(label.text, label.font);
  const small = size * Math.min(0.82, 0.86 / width);
  return [
    disc(middle, height, 0.54 * size, {
      fill: PIP_COLOURS.get(text) ?? "#d9d4cb",
      stroke: BLACK,
      strokeWidth: 0.05 * size,
    }),
    { kind: "text", ...label, x: middle - (width * small) / 2, y: height + 0.33 * small, size: small, fill: BLACK },
  ];
}

/** The pieces from left to right, with neighbours in one font joined, so that a PDF's text can be searched. */
function piecesOf(line: readonly Word[], rightToLeft: boolean, kit: Kit): Piece[] {
  const pieces = line.flatMap((word) => word.pieces);
  const isText = (piece?: Piece): piece is Piece => piece !== undefined && !piece.icon && !piece.pip;
  if (rightToLeft) {
    const apart = pieces.flatMap((piece) => {
      const parts = isText(piece) ? (piece.text.match(/[\p{L}\p{M}]+|\d+|./gu) ?? []) : undefined;
      return parts?.map((text) => ({ ...piece, text, width: kit.measure(text, piece.font) })) ?? piece;
    });
    return apart.slice(0, apart.at(-1)?.text === " " ? -1 : undefined).reverse();
  }
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (
      isText(last) &&
      isText(piece) &&
      !last.font.bold === !piece.font.bold &&
      !last.font.italic === !piece.font.italic
    )
      joined[joined.length - 1] = { ...last, text: last.text + piece.text, width: last.width + piece.width };
    else joined.push(piece);
  }
  return joined;
}

/** The text stands in the middle of the box's height. */
export function typeset(paragraphs: readonly Paragraph[], area: Box, setting: Setting, kit: Kit): Block {
  const { family, align = "centre", leading = 1.2 } = setting;
  const least = Math.min(setting.least, setting.size);
  let all = paragraphs.map((runs) => wordsOf(runs, family, kit));
  const heightAt = (size: number): number =>
    size *
    (all.reduce((sum, words) => sum + fill(words, area.width / size).length * leading, 0) +
      PARAGRAPH_GAP * (all.length - 1));
  const widest = Math.max(0, ...all.flat().map(({ width }) => width));
  const unbroken = area.width / (widest + 0.001);
  let size = Math.max(
    least,
    unbroken < 0.45 * setting.size || unbroken < least ? 0.85 * setting.size : Math.min(setting.size, unbroken),
  );
  if (widest * size > area.width)
    all = all.map((words) => words.flatMap((word) => (word.width * size > area.width ? splinters(word, kit) : word)));
  while (size > least && heightAt(size) > area.height) size = Math.max(least, size * 0.96);
  const height = Math.max(0, heightAt(size));
  const fits = height <= area.height + 0.01;
  const shapes: Shape[] = [];
  let top = area.y + Math.max(0, (area.height - height) / 2);
  for (const [at, words] of all.entries()) {
    const rightToLeft = RIGHT_TO_LEFT.test(paragraphs[at].map(({ text, icon }) => (icon ? "" : text)).join(""));
    for (let line of (align === "centre" && fits ? balanced : fill)(words, area.width / size)) {
      const isLast = !fits && top + (2 * leading + PARAGRAPH_GAP) * size > area.y + area.height;
      if (isLast) {
        const dots = wordOf([{ text: "…", font: line[0].pieces[0].font, width: 1 }], kit);
        line = [...fill(line, area.width / size - 1.3)[0], dots];
      }
      const spare = area.width - widthOf(line) * size;
      let x = area.x + (align === "centre" ? spare / 2 : rightToLeft ? spare : 0);
      for (const piece of piecesOf(line, rightToLeft, kit)) {
        shapes.push(...pieceShapes(piece, x, top + (leading / 2 + 0.32) * size, size, setting.fill, kit));
        x += piece.width * size;
      }
      if (isLast) return { shapes, size, height: area.height, fits };
      top += leading * size;
    }
    top += PARAGRAPH_GAP * size;
  }
  return { shapes, size, height, fits };
}
