/**
 * The `<GAME><BRIDGE><SPADES-N>` layout. It has only the sixteen holdings; whatever else a board has goes into
 * further elements, which a reader of the plain layout passes over.
 */
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { contractName, parseContract } from "../auction.js";
import type { Board, Remarks } from "../board.js";
import {
  cardCode,
  parseSeat,
  plainCards,
  rankLabel,
  ranksOf,
  SEAT_LETTERS,
  SEATS,
  type Seat,
  STRAIN_NAMES,
  STRAIN_SYMBOLS,
  SUITS,
  type Suit,
  seatLetter,
} from "../cards.js";
import { parseVulnerability } from "../score.js";
import { escapeMarkup } from "./markup.js";
import { FIELD_TAGS } from "./pbn-read.js";
import {
  BadBoard,
  BOARD_LIMIT,
  type Draft,
  expect,
  finish,
  newDraft,
  parseHolding,
  parseTricks,
  type Reading,
  readCall,
  readCard,
  tooLong,
} from "./reading.js";

const holdingElement = (seat: Seat, suit: Suit): string => `${STRAIN_NAMES[suit].toUpperCase()}-${SEAT_LETTERS[seat]}`;

/** Each seat's column, and its first row, in the grid that draws the compass. */
const COMPASS = [
  [2, 1],
  [3, 6],
  [2, 11],
  [1, 6],
];

function stylesheet(): string {
  const label = (name: string, text: string, row: number, column: number): string =>
    `${name}{grid-area:${row}/${column}}${name}::before{content:"${text} ";color:#555}`;
  const hands = SEATS.flatMap((seat) => {
    const [column, row] = COMPASS[seat];
    const suits = SUITS.map((suit) => {
      const colour = suit === 1 || suit === 2 ? ";color:#c01818" : "";
      return `${holdingElement(seat, suit)}{grid-area:${row + 1 + suit}/${column}${colour}}`;
    });
    return [`PLAYER-${SEAT_LETTERS[seat]}{grid-area:${row}/${column};font-weight:bold}`, ...suits];
  });
  return [
    "GAME{display:block;font:16px/1.4 system-ui,sans-serif;color:#111;background:#fff}",
    "BRIDGE{display:grid;grid-template-columns:repeat(3,15em);margin:1.5em;padding-bottom:1.5em}",
    'BRIDGE::before{content:"N\\A W       E\\A S";white-space:pre;grid-area:7/2/11/3;width:6em;align-content:center;',
    "text-align:center;color:#fff;background:#1d6b3f;border-radius:.4em}",
    ...hands,
    label("BOARD", "Board", 2, 1),
    label("DEALER", "Dealer", 3, 1),
    label("VULNERABLE", "Vulnerable", 4, 1),
    label("CONTRACT", "Contract", 2, 3),
    label("DECLARER", "Declarer", 3, 3),
    label("TRICKS", "Tricks", 4, 3),
    'AUCTION{grid-area:16/1/17/4}AUCTION::before{content:"Auction ";color:#555}',
    'PLAY{grid-area:17/1/18/4}PLAY::before{content:"Play ";color:#555}',
    "COMMENT{grid-area:18/1/19/4;white-space:pre-wrap}TAG{display:none}",
  ].join("");
}

/** The stylesheet travels inside the file, so that the file can be piped, moved or mailed alone. */
export const XML_HEADER = `<?xml version="1.0" encoding="utf-8"?>\n<?xml-stylesheet type="text/css" href="data:text/css,${encodeURIComponent(stylesheet())}"?>\n<GAME>\n`;
export const XML_FOOTER = "</GAME>\n";

function element(
  name: string,
  text: string | number | null,
  attributes: Record<string, string | undefined> = {},
): string[] {
  if (text === null) return [];
  const given = Object.entries(attributes).filter(([, value]) => value);
  const written = given.map(([key, value = ""]) => ` ${key}="${escapeMarkup(value).replaceAll("\n", "&#10;")}"`);
  return [`<${name}${written.join("")}>${escapeMarkup(String(text))}</${name}>`];
}

export function makeXml(board: Board): string {
  const { contract } = board;
  const step = (name: string, text: string, { marks, note, comment }: Remarks): string[] =>
    element(name, text, { marks: marks?.join(" "), note, comment });
  const group = (name: string, steps: string[]): string[] =>
    steps.length ? [`<${name}>${steps.join(" ")}</${name}>`] : [];
  const holdings = board.hands.flatMap((hand, seat) =>
    (hand ?? []).flatMap((holding, suit) => {
      const ranks = ranksOf(holding).map(rankLabel).join(" , ");
      return element(holdingElement(seat, suit), `${STRAIN_SYMBOLS[suit]}: ${ranks}`.trim());
    }),
  );
  const lines = [
    "<BRIDGE>",
    ...holdings,
    ...element("BOARD", board.number),
    ...element("DEALER", seatLetter(board.dealer)),
    ...element("VULNERABLE", board.vulnerable),
    ...board.players.flatMap((name, seat) => element(`PLAYER-${SEAT_LETTERS[seat]}`, name || null)),
    ...element("CONTRACT", contract && contract !== "pass" ? contractName(contract) : contract),
    ...element("DECLARER", seatLetter(board.declarer)),
    ...element("TRICKS", board.tricks),
    ...group(
      "AUCTION",
      board.auction.flatMap((each) => step("CALL", each.call, each)),
    ),
    ...group(
      "PLAY",
      board.play.flatMap((each) => step("CARD", cardCode(each.card), each)),
    ),
    ...element("COMMENT", board.comment || null),
    ...board.tags.flatMap(({ name, value, rows }) => element("TAG", value, { name, rows: rows?.join("\n") })),
    "</BRIDGE>",
  ];
  return `${lines.join("\n")}\n`;
}

/** An element as the parser gives it: its text, its attributes under "@name", and its children by name. */
interface XmlElement {
  readonly [key: string]: string | XmlElement[] | undefined;
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  alwaysCreateTextNode: true,
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  transformTagName: (name) => name.toUpperCase(),
  isArray: (_name, _path, _leaf, isAttribute) => !isAttribute,
});

function childrenOf(parent: XmlElement | undefined, name: string): XmlElement[] {
  const found = parent?.[name];
  return Array.isArray(found) ? found : [];
}

function textOf(node: XmlElement, key = "#text"): string {
  const text = node[key];
  return typeof text === "string" ? text : "";
}

/** Each BRIDGE element is cut out and parsed alone, so a long file needs no more memory than a short one. */
function* bridgeElements(chunks: Iterable<string>): Generator<{ text: string; line: number }> {
  let [rest, line] = ["", 1];
  const drop = (length: number): void => {
    line += rest.slice(0, length).split("\n").length - 1;
    rest = rest.slice(length);
  };
  for (const chunk of chunks) {
    rest += chunk;
    for (;;) {
      const open = /<!--|<BRIDGE[\s>]/i.exec(rest);
      drop(open ? open.index : Math.max(0, rest.length - 8));
      if (!open) break;
      const isComment = open[0] === "<!--";
      const close = (isComment ? /-->/ : /<\/BRIDGE\s*>/i).exec(rest);
      if (!close && rest.length <= BOARD_LIMIT) break;
      const length = close ? close.index + close[0].length : rest.length;
      if (!isComment) yield { text: rest.slice(0, length), line };
      drop(length);
    }
  }
  if (/^<BRIDGE[\s>]/i.test(rest)) yield { text: rest, line };
}

export function* readXml(file: string, chunks: Iterable<string>): Generator<Reading> {
  let ordinal = 0;
  for (const { text, line } of bridgeElements(chunks)) {
    const draft = newDraft({ line, column: 1, length: 8 });
    yield finish(file, draft, ++ordinal, () => {
      if (text.length > BOARD_LIMIT) throw tooLong(draft.start);
      fill(draft, parse(text, line));
    });
  }
}

function parse(text: string, line: number): XmlElement {
  const hint = "Each element needs its closing tag, as in <SPADES-N>♠: A , 5</SPADES-N>.";
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const place = { line: line + verdict.err.line - 1, column: verdict.err.col ?? 1, length: 1 };
    throw new BadBoard("bad-xml", `The XML is not well formed. ${verdict.err.msg}`, hint, place);
  }
  try {
    return childrenOf(parser.parse(text), "BRIDGE")[0];
  } catch (error) {
    throw new BadBoard("bad-xml", `The XML cannot be read: ${error instanceof Error ? error.message : error}`, hint);
  }
}

function remarksOf(node: XmlElement): Remarks {
  const marks = textOf(node, "@marks").match(/[!?]+|\$\d+/g);
  const [note, comment] = [textOf(node, "@note"), textOf(node, "@comment")];
  return { ...(marks && { marks }), ...(note && { note }), ...(comment && { comment }) };
}

function fill(draft: Draft, bridge: XmlElement): void {
  const { board, start } = draft;
  const texts = (name: string): string[] => childrenOf(bridge, name).map((node) => textOf(node));
  const read = <T>(name: string, convert: (text: string) => T): T | null => {
    const text = texts(name)[0]?.trim();
    return text ? convert(text) : null;
  };
  const seatIn = (text: string): Seat => expect(parseSeat(text), text, "seat");
  board.number = read("BOARD", String);
  board.hands = SEATS.map((seat) => {
    // The suit's sign before the colon is decoration, and is often mangled by a wrong encoding.
    const ranks = (text: string): string =>
      plainCards(text.slice(text.indexOf(":") + 1)).replace(/^\s*[SHDC]|VOID/, "");
    const hand = SUITS.map((suit) => parseHolding(texts(holdingElement(seat, suit)).map(ranks).join(""), seat, suit));
    return hand.some(Boolean) ? hand : null;
  });
  if (!board.hands.some(Boolean) && board.number === null) {
    throw new BadBoard(
      "no-deal",
      "There are no hands.",
      "A hand is four elements, such as <SPADES-N>♠: A , 5</SPADES-N>.",
    );
  }
  board.dealer = read("DEALER", seatIn);
  board.vulnerable = read("VULNERABLE", (text) => expect(parseVulnerability(text), text, "vulnerability"));
  board.players = SEATS.map((seat) => read(`PLAYER-${SEAT_LETTERS[seat]}`, String) ?? "");
  board.contract = read("CONTRACT", (text) => expect(parseContract(text), text, "contract"));
  board.declarer = read("DECLARER", seatIn);
  board.tricks = read("TRICKS", parseTricks);
  board.comment = texts("COMMENT").join("\n");
  for (const node of childrenOf(childrenOf(bridge, "AUCTION")[0], "CALL")) {
    const step = readCall(draft, textOf(node), start);
    if (step) Object.assign(step, remarksOf(node));
  }
  for (const node of childrenOf(childrenOf(bridge, "PLAY")[0], "CARD")) {
    const step = readCard(draft, textOf(node), start);
    if (step) board.play.push({ ...step, ...remarksOf(node) });
  }
  for (const node of childrenOf(bridge, "TAG")) {
    const [name, rows] = [textOf(node, "@name"), textOf(node, "@rows")];
    if (!/^\w+$/.test(name) || FIELD_TAGS.has(name.toLowerCase())) continue;
    board.tags.push({ name, value: textOf(node), ...(rows && { rows: rows.split("\n") }) });
  }
}
