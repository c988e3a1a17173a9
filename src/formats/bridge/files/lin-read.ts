/** LIN, the format of Bridge Base Online: a run of `key|value|` pairs. */
import { quoted } from "../../../core/text.js";
import { parseContract } from "../auction.js";
import { addComment, type Board, type Remarks, type Tag } from "../board.js";
import { type Hand, parseSeat, plainCards, SEAT_NAMES, SEATS, type Seat, SUITS } from "../cards.js";
import { parseVulnerability } from "../score.js";
import {
  BadBoard,
  BOARD_LIMIT,
  type Draft,
  expect,
  finish,
  newDraft,
  type Place,
  parseHolding,
  parseTricks,
  type Reading,
  readCall,
  readCard,
  tooLong,
} from "./reading.js";

interface Pair {
  readonly key: string;
  readonly value: string;
  readonly place: Place;
}

/** What the top of a match's file says about all its boards. */
interface Header {
  match: string[];
  results: string[];
  names: string[];
  /** The last board's deal, for a second room that does not repeat it. */
  before: Board | null;
}

/** The fields of `vg` that are PBN tags, by position. */
export const MATCH_TAGS = [
  [0, "Event"],
  [1, "Stage"],
  [5, "HomeTeam"],
  [7, "VisitTeam"],
] as const;
/** LIN lists the seats from South. */
export const linPosition = (seat: Seat): number => seat ^ 2;

function* pairsOf(chunks: Iterable<string>): Generator<Pair> {
  let [line, column, text] = [1, 1, ""];
  let key: string | null = null;
  let start = { line, column };
  const pair = (name: string): Pair => {
    const lines = text.split(/[\r\n]+/).map((each) => each.trim());
    const value = lines.join(name === "nt" || name === "an" ? " " : "").trim();
    return { key: name, value, place: { ...start, length: value.length } };
  };
  for (const chunk of chunks) {
    for (const part of chunk.split(/([|\n])/)) {
      column += part.length;
      if (part === "\n") [line, column] = [line + 1, 1];
      if (part !== "|") {
        if (text.length <= BOARD_LIMIT) text += part;
        continue;
      }
      if (key === null) {
        // A title or a remark may stand before a key, and a stray bar must not turn every later key into a value.
        key =
          /(?:^|[^a-z])([a-z]{2})$/.exec(
            text
              .replace(/(?<=\b[a-z])[\r\n]+/gi, "")
              .trim()
              .slice(-3)
              .toLowerCase(),
          )?.[1] ?? null;
      } else {
        yield pair(key);
        key = null;
      }
      [text, start] = ["", { line, column }];
    }
  }
  if (key !== null && text.trim()) yield pair(key);
}

const OPENING_KEYS = new Set(["vg", "rs", "qx", "pn", "md"]);
const ACTION_KEYS = new Set(["mb", "pc", "mc"]);
const HEADING_KEYS = new Set(["ah", "sv"]);

/** Cuts the pairs into boards. Nothing marks a board's end: the next one begins with a key that only opens a board. */
function* boardsOf(pairs: Iterable<Pair>): Generator<Pair[]> {
  let [held, current]: Pair[][] = [[], []];
  let [heldKeys, keys] = [new Set<string>(), new Set<string>()];
  let size = 0;
  /** Whether this board's number or vulnerability came before its hands, as the next board's then will. */
  let headed = false;
  const played = (some: Set<string>): boolean => some.has("mb") || some.has("pc");
  const isBoard = (): boolean => keys.has("md") || played(keys);
  // A second room may name itself without repeating the hands.
  const isLatePart = (): boolean =>
    held.length > 0 && !isBoard() && !(keys.has("qx") && (heldKeys.has("qx") || played(heldKeys)));
  for (const pair of pairs) {
    const { key } = pair;
    const heading = HEADING_KEYS.has(key) && (keys.has(key) || (headed && played(keys)));
    if (isBoard() && (OPENING_KEYS.has(key) || heading)) {
      if (held.length) yield held;
      [held, heldKeys, current, keys, size, headed] = [current, keys, [], new Set(), 0, false];
    }
    if (ACTION_KEYS.has(key) && isLatePart()) {
      // What looked like the next board's opening was a late part of the last one.
      [held, current, keys] = [[], [...held, ...current], new Set([...heldKeys, ...keys])];
    }
    headed ||= HEADING_KEYS.has(key) && !isBoard();
    keys.add(key);
    const fitted = size <= BOARD_LIMIT;
    size += pair.value.length + 4;
    if (fitted) current.push(size > BOARD_LIMIT ? { ...pair, key: "too long" } : pair);
  }
  if (isLatePart()) held = [...held, ...current.filter(({ key }) => !heldKeys.has(key))];
  if (held.length) yield held;
  if (isBoard()) yield current;
}

export function* readLin(file: string, chunks: Iterable<string>): Generator<Reading> {
  const header: Header = { match: [], results: [], names: [], before: null };
  let ordinal = 0;
  for (const pairs of boardsOf(pairsOf(chunks))) {
    const start = (pairs.find(({ key }) => key === "md") ?? pairs[0]).place;
    const draft: Draft = { ...newDraft(start), deal: start };
    yield finish(file, draft, ++ordinal, () => fill(draft, pairs, header));
    header.before = draft.board;
  }
}

function fill(draft: Draft, pairs: readonly Pair[], header: Header): void {
  const { board } = draft;
  const value = (key: string): string | undefined => pairs.findLast((pair) => pair.key === key)?.value;
  const list = (key: string): string[] | undefined =>
    value(key)
      ?.split(",")
      .map((field) => field.trim());
  if (value("vg") !== undefined) header.results = [];
  header.match = list("vg") ?? header.match;
  header.names = list("pn") ?? header.names;
  const results = list("rs") ?? header.results;
  if (results.length > 1) header.results = results;

  const table = /^([oc])?\s*([^,]*)/i.exec(value("qx") ?? "");
  const room = table?.[1]?.toLowerCase();
  const heading = value("ah") ?? "";
  const number = /^board\s*(.+)$/i.exec(heading)?.[1] ?? /\d+/.exec(heading)?.[0];
  board.number = number ?? (table?.[2] || null);
  const offset = room === "c" && header.names.length >= 8 ? 4 : 0;
  board.players = SEATS.map((seat) => header.names[offset + linPosition(seat)] ?? "");
  const tags: Tag[] = MATCH_TAGS.map(([at, name]) => ({ name, value: header.match[at] ?? "" }));
  tags.push({ name: "Room", value: room === "o" ? "Open" : room === "c" ? "Closed" : "" });
  board.tags = tags.filter((tag) => tag.value);

  if (value("md") === undefined) {
    if (!header.before || header.before.number !== board.number) {
      throw new BadBoard("no-deal", "There are no hands.", "A board needs an md pair.");
    }
    const { hands, dealer, vulnerable } = header.before;
    Object.assign(board, { hands, dealer, vulnerable });
  }
  for (const pair of pairs) readPair(draft, pair);
  const place = (Number(board.number) - Number(header.match[3])) * 2 + (room === "c" ? 1 : 0);
  readResult(board, results.length === 1 ? results[0] : room ? results[place] : undefined);
}

function readPair(draft: Draft, { key, value, place }: Pair): void {
  const { board, cards } = draft;
  const last: Remarks | undefined = board.play.at(-1) ?? board.auction.at(-1);
  if (key === "too long") throw tooLong(place);
  if (!value) return;
  if (key === "md") readHands(board, value);
  else if (key === "sv") board.vulnerable = expect(parseVulnerability(value), value, "vulnerability", place);
  else if (key === "mc") board.tricks = parseTricks(value, place);
  else if (key === "nt" || key === "at") addComment(last ?? board, value);
  else if (key === "an" && last) last.note = value;
  else if (key === "mb") {
    // Older files put a whole auction in one pair.
    const words = value.replace(/\s/g, "").match(/(?:[1-7](?:nt|.)|pass|xx|[pdrx])!*|[^-].*/gi) ?? [];
    for (const word of words) {
      const step = readCall(draft, word.replace(/!+$/, ""), place);
      if (step && word.endsWith("!")) step.marks = ["!"];
    }
  } else if (key === "pc") {
    const step = readCard(draft, value, place);
    if (!step) return;
    board.play.push(step);
    cards.push(place);
  }
}

function readHands(board: Board, value: string): void {
  const digit = /^\d/.test(value) ? Number(value[0]) : null;
  const parts = value.slice(digit === null ? 0 : 1).split(",");
  if ((digit ?? 0) > 4 || parts.slice(4).some((part) => part.trim())) {
    const hint = "Write the dealer (1 South, 2 West, 3 North, 4 East) and then the hands from South, with commas.";
    throw new BadBoard("bad-deal", `${quoted(value)} is not a deal.`, hint);
  }
  board.dealer = digit ? linPosition(digit - 1) : null;
  board.hands = SEATS.map((seat) => parseHand(plainCards(parts[linPosition(seat)] ?? "").trim(), seat));
}

function parseHand(text: string, seat: Seat): Hand | null {
  if (/^[SHDC]*$/.test(text)) return null;
  if (!/^[SHDC]/.test(text)) {
    const message = `${SEAT_NAMES[seat]}'s hand, ${quoted(text)}, does not begin with a suit.`;
    throw new BadBoard("bad-deal", message, "Write a hand as SAKQHT98D765C5432.");
  }
  const ranks = ["", "", "", ""];
  for (const [, suit, held] of text.matchAll(/([SHDC])([^SHDC]*)/g)) ranks["SHDC".indexOf(suit)] += held;
  return SUITS.map((suit) => parseHolding(ranks[suit], seat, suit));
}

/** An entry of `rs`, such as "4SWx-4". It speaks only where the auction does not. */
function readResult(board: Board, text = ""): void {
  if (board.auction.length > 3 && board.auction.slice(-3).every(({ call }) => call === "pass")) return;
  if (/^pass$/i.test(text)) board.contract = "pass";
  const match = /^([1-7](?:NT|[SHDCN]))([NESW])?(x{0,2})(=|[+-]\d+)?$/i.exec(text);
  if (!match) return;
  const [, bid, declarer = "", doubles, result] = match;
  board.contract = parseContract(bid + doubles);
  board.declarer = parseSeat(declarer);
  if (result) board.tricks ??= parseTricks(String(Number(bid[0]) + 6 + (Number(result) || 0)));
}
