/** Portable Bridge Notation, as programs export it and as people type it. */
import { quoted } from "../../../core/text.js";
import { Auction, parseContract } from "../auction.js";
import { addComment, type Board, type CardStep, type Remarks } from "../board.js";
import { type Hand, leftOf, NO_TRUMP, parseSeat, plainCards, SEAT_NAMES, SEATS, type Seat } from "../cards.js";
import { winnerOf } from "../play.js";
import { parseVulnerability } from "../score.js";
import { type PbnGame, pbnGames, type Section } from "./pbn-games.js";
import {
  BadBoard,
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
} from "./reading.js";

const PLAYER_TAGS = SEAT_NAMES.map((name) => name.toLowerCase());
const DEAL_TAGS = ["board", "dealer", "vulnerable", "deal"];
const RESULT_TAGS = ["declarer", "contract", "result", "auction", "play"];
/** The tags that become fields of a board. */
export const FIELD_TAGS: ReadonlySet<string> = new Set([...DEAL_TAGS, ...RESULT_TAGS, ...PLAYER_TAGS, "note"]);

const TOKEN = /=\d+=|\$\d+|[!?]+|\*|\+|-+|[^\s=$!?*+,}-]+/g;

/** A game's sections by their names in lower case. */
type Tags = Map<string, Section>;

/** What the games so far pass on, by a tag's name in lower case. */
interface Heritage {
  readonly latest: Map<string, string>;
  readonly standing: Tags;
}

export function* readPbn(file: string, chunks: Iterable<string>): Generator<Reading> {
  const heritage: Heritage = { latest: new Map(), standing: new Map() };
  let before: Tags = new Map();
  let doubts: BadBoard[] = [];
  let ordinal = 0;
  for (const game of pbnGames(chunks)) {
    const tags = resolveTags(game, heritage);
    const isBoard = ["deal", "board", "room", ...RESULT_TAGS].some((name) => tags.has(name));
    const sameBoard = !tags.has("board") || tags.get("board")?.value === before.get("board")?.value;
    if (!tags.has("deal") && sameBoard) {
      for (const name of DEAL_TAGS) {
        const section = before.get(name);
        if (section && !tags.has(name)) tags.set(name, section);
      }
    }
    before = tags;
    for (const doubt of game.doubts) doubts.push(doubt);
    if (!isBoard && !game.fault) continue;
    const draft = newDraft(game.sections[0]?.place ?? game.fault?.place, doubts);
    doubts = [];
    for (const [name, section] of heritage.standing) {
      if (tags.has(name)) continue;
      tags.set(name, section);
      game.sections.push(section);
    }
    yield finish(file, draft, ++ordinal, () => fill(draft, game, tags));
  }
}

/** "#" repeats the tag's latest value, and "##value" also holds for every later game that lacks the tag. */
function resolveTags(game: PbnGame, { latest, standing }: Heritage): Tags {
  const tags: Tags = new Map();
  game.sections.forEach((section, index) => {
    const name = section.name.toLowerCase();
    const value = section.value === "#" ? (latest.get(name) ?? "") : section.value.replace(/^##/, "");
    game.sections[index] = { ...section, value };
    if (!tags.has(name)) tags.set(name, game.sections[index]);
    if (section.value.startsWith("##")) standing.set(name, { ...section, value, pieces: [] });
  });
  for (const [name, { value }] of tags) latest.set(name, value);
  return tags;
}

function fill(draft: Draft, game: PbnGame, tags: Tags): void {
  const { board } = draft;
  const read = <T>(name: string, parse: (text: string, place: Place) => T): T | null => {
    const section = tags.get(name);
    if (!section || /^\?*$/.test(section.value) || (section.value === "-" && name !== "vulnerable")) return null;
    return parse(section.value, section.place);
  };
  const seat = (text: string, place: Place): Seat => expect(parseSeat(text.replace("^", "")), text, "seat", place);
  board.number = read("board", String);
  if (game.fault) throw game.fault;
  if (!tags.has("deal")) {
    const hint = 'Add [Deal "N:..."], and leave no empty line among the tags of one board.';
    throw new BadBoard("no-deal", "There is no Deal tag.", hint);
  }
  draft.deal = tags.get("deal")?.place;
  board.hands = read("deal", parseDeal) ?? board.hands;
  board.dealer = read("dealer", seat);
  board.vulnerable = read("vulnerable", (text, at) => expect(parseVulnerability(text), text, "vulnerability", at));
  board.players = PLAYER_TAGS.map((name) => read(name, String) ?? "");
  board.contract = read("contract", (text, at) => expect(parseContract(text), text, "contract", at));
  if (board.contract !== "pass") {
    board.declarer = read("declarer", seat);
    board.tricks = read("result", (text, at) => parseResult(text, board, at));
  }
  for (const comment of game.comments) addComment(board, comment);
  for (const section of game.sections) keepRest(board, section);
  const auction = tags.get("auction");
  const play = tags.get("play");
  if (auction) readAuction(draft, auction, read("auction", seat), notesAfter(game, auction));
  if (play) readPlay(draft, play, read("play", seat), notesAfter(game, play));
}

function keepRest(board: Board, { name, value, pieces }: Section): void {
  if (/^(auction|play)$/i.test(name)) return;
  for (const piece of pieces) if (piece.isComment) addComment(board, piece.text);
  if (FIELD_TAGS.has(name.toLowerCase())) return;
  const rows = /table$/i.test(name) ? pieces.filter((piece) => !piece.isComment).map(({ text }) => text.trimEnd()) : [];
  if (rows.length) board.tags.push({ name, value, rows });
  else if (value) board.tags.push({ name, value });
}

function parseDeal(text: string, place: Place): (Hand | null)[] {
  const hint = 'Write the first hand\'s seat and then four hands clockwise, as in "N:AKQ.T98.765.5432 ...".';
  const match = /^([NESW])\s*:(.*)$/i.exec(text);
  const parts = match?.[2].trim().split(/\s+/) ?? [];
  if (!match || parts.length > 4) throw new BadBoard("bad-deal", `${quoted(text)} is not a deal.`, hint, place);
  const first = parseSeat(match[1]) ?? 0;
  return SEATS.map((seat) => {
    const part = parts[(seat - first) & 3] ?? "-";
    if (/^(-|\?|\.\.\.)$/.test(part)) return null;
    const suits = plainCards(part).split(".");
    if (suits.length !== 4) {
      const message = `${SEAT_NAMES[seat]}'s hand, ${quoted(part)}, does not have four suits with dots between.`;
      throw new BadBoard("bad-deal", message, hint, place);
    }
    try {
      return suits.map((ranks, suit) => parseHolding(ranks[0] === "SHDC"[suit] ? ranks.slice(1) : ranks, seat, suit));
    } catch (error) {
      throw error instanceof BadBoard ? new BadBoard(error.code, error.message, error.hint, place) : error;
    }
  });
}

/** Declarer's tricks, or one side's, as in "EW 4". */
function parseResult(text: string, { declarer }: Board, place: Place): number {
  const side = /^\^?(NS|EW)\s*(\d+)/i.exec(text);
  if (!side || declarer === null) return parseTricks(text.replace(/^\^/, ""), place);
  const tricks = parseTricks(side[2], place);
  return (side[1].toUpperCase() === "EW") === Boolean(declarer & 1) ? tricks : 13 - tricks;
}

/** The auction and the play may each have a note 1: the first that follows the section is the one meant. */
function notesAfter({ sections }: PbnGame, section: Section): Map<number, string> {
  const at = sections.indexOf(section);
  const notes = new Map<number, string>();
  for (const { name, value } of [...sections.slice(at), ...sections.slice(0, at)]) {
    const match = name.toLowerCase() === "note" ? /^(\d+)\s*:(.*)$/.exec(value) : null;
    if (match && !notes.has(Number(match[1]))) notes.set(Number(match[1]), match[2].trim());
  }
  return notes;
}

/** Hands each word of a section to `take`, and hangs the remarks that follow on the step that it returns. */
function readSteps(
  board: Board,
  section: Section,
  notes: ReadonlyMap<number, string>,
  take: (word: string, place: Place) => Remarks | undefined,
): void {
  let last: Remarks | undefined;
  let ended = false;
  for (const { isComment, text, place } of section.pieces) {
    if (isComment) addComment(last ?? board, text);
    if (isComment || ended) continue;
    for (const { 0: word, index } of text.replace(/all\s+pass/gi, (all) => "AP".padEnd(all.length)).matchAll(TOKEN)) {
      ended = word === "*" || word === "+";
      if (ended) break;
      if (!/^[=$!?]/.test(word)) {
        last = take(word, { ...place, column: place.column + index, length: word.length }) ?? last;
      } else if (last && word[0] !== "=") {
        last.marks ??= [];
        last.marks.push(word);
      } else if (last) {
        const note = notes.get(Number(word.slice(1, -1)));
        if (note) last.note = last.note ? `${last.note}; ${note}` : note;
      }
    }
  }
}

function readAuction(draft: Draft, section: Section, first: Seat | null, notes: ReadonlyMap<number, string>): void {
  const { board } = draft;
  const auction = new Auction(0);
  let skipped = 0;
  const add = (word: string, place: Place): void => {
    const step = readCall(draft, word, place);
    if (step) auction.add(step.call);
  };
  readSteps(board, section, notes, (word, place) => {
    if (word.toUpperCase() === "AP") while (!auction.over && !draft.auctionUnread) add("pass", place);
    else if (word[0] !== "-") add(word, place);
    else if (!board.auction.length && !draft.auctionUnread) skipped++;
    return board.auction.at(-1);
  });
  if (first === null || !(board.auction.length || draft.auctionUnread)) return;
  const opener = (first + skipped) & 3;
  if (board.dealer !== null && board.dealer !== opener) {
    const message = `${SEAT_NAMES[board.dealer]} deals, but ${SEAT_NAMES[opener]} calls first.`;
    throw new BadBoard("wrong-opener", message, "Give the Dealer and Auction tags the same seat.", section.place);
  }
  board.dealer = opener;
}

/** The columns belong to fixed seats, so the order of play is found by seeing who won each trick. */
function readPlay(draft: Draft, section: Section, first: Seat | null, notes: ReadonlyMap<number, string>): void {
  const { board } = draft;
  const cells: ({ step: CardStep; place: Place } | null)[] = [];
  readSteps(board, section, notes, (word, place) => {
    if (draft.playUnread) return undefined;
    const step = word[0] === "-" ? undefined : readCard(draft, word, place);
    // The mark of an irregularity may stand in any column, so its whole trick is in doubt.
    if (draft.playUnread) cells.length -= cells.length % 4;
    cells.push(step ? { step, place } : null);
    return step;
  });
  if (!cells.some(Boolean)) return;
  const calls = board.auction.map(({ call }) => call);
  const auction = new Auction(board.dealer ?? 0, calls);
  if (first !== null && !auction.over) board.declarer ??= (first + 3) & 3;
  const { contract, declarer } = auction.over ? auction : board;
  // Without a contract the order is unknown. The board will be refused, but a fault in its auction is named first.
  const trump = contract && contract !== "pass" ? contract.strain : NO_TRUMP;
  let leader = declarer === null ? (first ?? 0) : leftOf(declarer);
  const firstColumn = first ?? leader;
  for (let row = 0; row < cells.length; row += 4) {
    for (const turn of SEATS) {
      const cell = cells[row + ((leader + turn - firstColumn) & 3)];
      if (!cell) return;
      board.play.push(cell.step);
      draft.cards.push(cell.place);
    }
    leader = winnerOf({ leader, cards: board.play.slice(-4).map(({ card }) => card) }, trump);
  }
}
