/** The marks that a card's text may hold: bold, italics, paragraphs, icons and attributes. All else stays text. */
import { EMOJI_WORDS, SIGN_WORDS, singulars } from "./icon-words.js";

export interface TextRun {
  /** For an icon: what was written, which is shown if there is no such icon. */
  readonly text: string;
  readonly icon?: string;
  /** It was written in a way that may well be plain text, as [this] is. */
  readonly doubtful?: boolean;
  readonly bold?: boolean;
  readonly italic?: boolean;
}

export type Paragraph = readonly TextRun[];

const WORD = String.raw`[\p{L}\p{N}][\p{L}\p{N}_ /-]{0,39}`;
const MARK = new RegExp(
  [
    String.raw`\\(?<escaped>[\\*_{}[\]:<])`,
    "<(?<closing>/?)(?<tag>b|strong|i|em)>",
    String.raw`(?<stars>\*{1,3}|(?<![\p{L}\p{N}_])_(?!_)|(?<!_)_(?![\p{L}\p{N}_]))`,
    String.raw`\{\{(?<counted>[\p{L}_-]{1,40}) (?<count>\d{1,3})\}\}`,
    String.raw`\{\{(?<doubled>${WORD})\}\}`,
    String.raw`\{(?<braced>${WORD})\}`,
    String.raw`(?<![\p{L}]):(?<coloned>\p{L}[\p{L}\p{N}_-]{0,39}):`,
    String.raw`\[(?<bracketed>\p{L}[\p{L}\p{N}_-]{0,39})\]`,
    String.raw`(?<!\u200D)(?<emoji>\p{Emoji_Presentation}\uFE0F?|\p{Extended_Pictographic}\uFE0F|[🗡🛡🗑🗝])(?![\u200D\uFE0F])`,
  ].join("|"),
  "giu",
);

/** Far more than any card can show. */
const MOST_CHARACTERS = 4000;

function parseLine(line: string, valueFor: (attribute: string) => string | undefined): TextRun[] {
  const runs: TextRun[] = [];
  const style = { bold: false, italic: false };
  const opened = new Set<string>();
  const add = (text: string, more?: Partial<TextRun>): unknown => text && runs.push({ text, ...style, ...more });
  /** As in Markdown, a star opens before a word if it is closed later, so "2 * 3" and a lone star stay as they are. */
  const toggles = (stars: string, start: number, end: number): boolean => {
    if (opened.has(stars)) return /\S/.test(line[start - 1]) && opened.delete(stars);
    const closer = line.indexOf(stars, end + 1);
    const opens =
      /[^\s/]/.test(line[end] ?? " ") &&
      !/[\p{L}\p{N}]/u.test(line[start - 1] ?? "") &&
      closer > 0 &&
      /\S/.test(line[closer - 1]);
    if (opens) opened.add(stars);
    return opens;
  };
  let at = 0;
  for (const { 0: written, index, groups = {} } of line.matchAll(MARK)) {
    add(line.slice(at, index));
    at = index + written.length;
    const { escaped, closing, tag, stars, counted, count, doubled, braced, coloned, bracketed, emoji } = groups;
    const value = braced === undefined ? undefined : valueFor(braced.trim().replaceAll(" ", "_"))?.slice(0, 200);
    const word = counted ?? doubled ?? braced ?? coloned ?? bracketed ?? EMOJI_WORDS.get([...(emoji ?? "")][0]);
    const icon = word?.trim().toLowerCase();
    if (tag) style[/^(b|strong)$/i.test(tag) ? "bold" : "italic"] = !closing;
    else if (stars && toggles(stars, index, at)) {
      if (stars.length > 1) style.bold = opened.has(stars);
      if (stars.length !== 2) style.italic = opened.has(stars);
    } else if (value !== undefined)
      for (const run of parseLine(value, () => undefined)) add(run.text, { ...run, ...style });
    else if (icon === undefined) add(escaped ?? written);
    else {
      if (count) add(`${count} `);
      add(count ? counted : written, { icon, doubtful: bracketed !== undefined });
    }
  }
  add(line.slice(at));
  return runs;
}

/** Each line is a paragraph. `valueFor` gives what `{cost}` stands for, if the card has such an attribute. */
export function parseText(
  text: string,
  valueFor: (attribute: string) => string | undefined = () => undefined,
): Paragraph[] {
  return text
    .slice(0, MOST_CHARACTERS)
    .split(/\r?\n|\\n|<br ?\/?>/i)
    .map((line) => parseLine(line.replace(/[\p{Cc} ]+/gu, " ").trim(), valueFor))
    .filter((runs) => runs.length > 0);
}

/** A letter or a number that is drawn in a circle. */
export function isPip(word: string): boolean {
  return /^(.|\d\d|.\/.)$/u.test(word);
}

/** A title has no marks. */
export function plainText(text: string, style?: Partial<TextRun>): Paragraph[] {
  return [[{ text: text.slice(0, MOST_CHARACTERS).replace(/[\p{Cc} ]+/gu, " "), ...style }]];
}

/** With each icon as its word. */
export function textInWords(paragraphs: readonly Paragraph[]): string {
  const wordFor = ({ icon = "", doubtful }: TextRun): string | undefined =>
    icon.length > 2 && (!doubtful || singulars(icon).some((word) => SIGN_WORDS.has(word)))
      ? icon.replace(/[-_]/g, " ")
      : undefined;
  const inWords = (run: TextRun, before?: TextRun): string => {
    const word = wordFor(run);
    const isGlued = (run.icon && before?.icon) || (word && /[\p{L}\p{N}]$/u.test(before?.text ?? ""));
    return (isGlued ? " " : "") + (word ?? run.text);
  };
  return paragraphs.map((runs) => runs.map((run, at) => inWords(run, runs[at - 1])).join("")).join("\n");
}
