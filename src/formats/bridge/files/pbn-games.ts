/** The syntax of PBN: cuts a stream of text into games, and a game into tags, the lines under them and comments. */
import { BadBoard, BOARD_LIMIT, type Place, tooLong } from "./reading.js";

/** Text outside any tag: a stretch of one line, or a comment. */
export interface Piece {
  readonly isComment: boolean;
  readonly text: string;
  readonly place: Place;
}

export interface Section {
  readonly name: string;
  readonly value: string;
  readonly place: Place;
  readonly pieces: Piece[];
}

export interface PbnGame {
  /** Comments that belong to no tag. */
  readonly comments: string[];
  readonly sections: Section[];
  /** What was read past, and deserves a warning. */
  readonly doubts: BadBoard[];
  fault?: BadBoard;
}

/** A comment in braces that is being read. */
interface OpenComment {
  text: string;
  readonly place: Place;
  /** Where its first tag is, if it has one. Should the comment prove never to be closed, it is taken to end there. */
  firstTag?: { readonly offset: number; readonly line: number };
}

const newGame = (): PbnGame => ({ comments: [], sections: [], doubts: [] });

const TAG = /\[\s*(\w+)\s*["“”]((?:\\["\\]|[^"“”]|["“”](?!\s*\]))*)["“”]\s*\]/y;
/** A value such as "C:\deals\" seems to end in an escaped quote. */
const TAG_ENDING_IN_BACKSLASH = /\[\s*(\w+)\s*"([^"]*\\)"\s*\]/y;
const PLAIN_TAG = /\[\s*(\w+)\s*"((?:\\.|[^"\\])*)"\s*\]/y;
const TEXT = /(?:"[^"]*"|[^[{;])+/y;
const LINE_LIMIT = 20_000;
/** A second one of these opens a new game, in files that leave out the empty line. */
const ONCE_A_GAME = new Set(["event", "board", "deal"]);

function* linesOf(chunks: Iterable<string>): Generator<string> {
  let rest = "";
  for (const chunk of chunks) {
    // A last CR may be half of a CRLF, so it waits for the next chunk.
    const lines = (rest + chunk).split(/\r{0,2}\n|\r(?!$)/);
    rest = (lines.pop() ?? "").slice(0, BOARD_LIMIT + 1);
    yield* lines;
  }
  yield rest.replace(/\r$/, "");
}

function matchAt(pattern: RegExp, line: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(line);
}

function matchTag(line: string, at: number): RegExpExecArray | null {
  const text = line.slice(at, at + LINE_LIMIT);
  const plain = matchAt(PLAIN_TAG, text, 0) ?? matchAt(TAG_ENDING_IN_BACKSLASH, text, 0);
  // Word processors curl the quotes, and people leave quotes inside a value unescaped.
  return plain ?? matchAt(TAG, text.replaceAll("\\", "/"), 0);
}

/** Keeps the indentation of a diagram that is drawn in a comment. */
function tidy(comment: string): string {
  const text = comment.trimEnd();
  return /^[ \t]*\n/.test(text) ? text.slice(text.lastIndexOf("\n", text.search(/\S/)) + 1) : text.trimStart();
}

class Splitter {
  readonly ready: PbnGame[] = [];
  private game: PbnGame = newGame();
  private readonly seen = new Set<string>();
  private size = 0;
  private open: OpenComment | null = null;

  readLine(line: string, number: number): void {
    const place = (at: number, length: number): Place => ({ line: number, column: at + 1, length, sourceLine: line });
    if (this.open && this.wasLeftOpen(this.open, line, number)) this.giveUpComment(this.open);
    if (!this.open && line.startsWith("%")) return;
    if (!this.open && !line.trim()) {
      this.endGame();
      return;
    }
    this.size += line.length + 1;
    if (this.size > BOARD_LIMIT) {
      this.game.fault ??= tooLong(this.open?.place ?? place(0, 1));
      this.open = null;
      return;
    }
    let at = 0;
    do {
      if (this.open) at = this.readComment(this.open, line, at);
      else if (line[at] === "{") this.open = { text: "", place: place(at++, 1) };
      else if (line[at] === ";") {
        this.add({ isComment: true, text: line.slice(at + 1).trim(), place: place(at, 1) });
        return;
      } else if (line[at] === "[") at = this.readTag(line, at, place);
      else {
        const text = matchAt(TEXT, line.slice(at, at + LINE_LIMIT), 0)?.[0] ?? line[at];
        if (/[^\s}]/.test(text)) this.add({ isComment: false, text, place: place(at, text.length) });
        at += text.length;
      }
    } while (at < line.length);
    if (this.open) this.open.text += "\n";
  }

  endFile(): void {
    if (this.open) this.giveUpComment(this.open);
    this.endGame();
  }

  /** A comment may quote a tag. But if a "{" follows the tag before any "}", the next "}" is another comment's. */
  private wasLeftOpen(open: OpenComment, line: string, number: number): boolean {
    if (/^\s*\[/.test(line) && matchTag(line, line.indexOf("[")))
      open.firstTag ??= { offset: open.text.length, line: number };
    return open.firstTag !== undefined && (/^[^}]*\{/.test(line) || this.size + line.length >= BOARD_LIMIT);
  }

  /** Ends a comment before its first tag, and reads the lines from there again. */
  private giveUpComment({ text, place, firstTag }: OpenComment): void {
    const hint = `Add a "}". It is taken to end ${firstTag ? `before line ${firstTag.line}` : "with the file"}.`;
    this.game.doubts.push(new BadBoard("open-comment", "This comment is never closed.", hint, place));
    const comment = text.slice(0, firstTag?.offset);
    this.add({ isComment: true, text: tidy(comment), place });
    this.open = null;
    if (!firstTag) return;
    this.size -= text.length - comment.length;
    if (/\n\s*\n/.test(comment.slice(comment.trimEnd().length))) this.endGame();
    const lines = text.slice(firstTag.offset).split("\n").slice(0, -1);
    for (const [at, line] of lines.entries()) this.readLine(line, firstTag.line + at);
  }

  /** A closed comment that seems to have swallowed more than was meant. */
  private doubtComment({ text, place, firstTag }: OpenComment): void {
    const hint = 'If that is not meant, close the comment with "}" where it should end.';
    const amongSteps = /^(auction|play)$/i.test(this.game.sections.at(-1)?.name ?? "");
    if (firstTag && /^[ \t]*\[[ \t]*Deal[ \t]*"[NESW]:/im.test(text)) {
      this.game.doubts.push(
        new BadBoard("deal-in-comment", "This comment holds a deal, which is not read.", hint, place),
      );
    } else if (amongSteps && text.includes("{")) {
      const message = 'This comment runs on past another "{", and calls or cards before that are not read.';
      this.game.doubts.push(new BadBoard("open-comment", message, hint, place));
    }
  }

  private readComment(open: OpenComment, line: string, at: number): number {
    const end = line.indexOf("}", at);
    open.text += line.slice(at, end < 0 ? undefined : end);
    if (end < 0) return line.length;
    this.doubtComment(open);
    this.add({ isComment: true, text: tidy(open.text), place: open.place });
    this.open = null;
    return end + 1;
  }

  private readTag(line: string, at: number, place: (at: number, length: number) => Place): number {
    const match = matchTag(line, at);
    if (!match) {
      const hint = 'A tag is written [Name "value"], on one line.';
      const broken = /^\[\s*(\w+\s*["'“]|(Deal|Board|Dealer|Vulnerable|Declarer|Contract|Result|Auction|Play)\b)/i;
      if (broken.test(line.slice(at))) {
        this.game.fault ??= new BadBoard("bad-tag", "This tag cannot be read.", hint, place(at, line.length - at));
      } else this.add({ isComment: true, text: line.slice(at).trim(), place: place(at, 1) });
      return line.length;
    }
    const [whole, name, value] = match;
    const key = name.toLowerCase();
    if (ONCE_A_GAME.has(key) && this.seen.has(key) && this.seen.has("deal")) this.endGame();
    this.seen.add(key);
    const text = value.replace(/\\(["\\])/g, "$1").trim();
    this.game.sections.push({ name, value: text, place: place(at, whole.length), pieces: [] });
    return at + whole.length;
  }

  private add(piece: Piece): void {
    const section = this.game.sections.at(-1);
    if (section) section.pieces.push(piece);
    else if (piece.isComment) this.game.comments.push(piece.text);
  }

  private endGame(): void {
    const { comments, sections, fault } = this.game;
    if (comments.length || sections.length || fault) this.ready.push(this.game);
    this.game = newGame();
    this.seen.clear();
    this.size = 0;
  }
}

function* blocksOf(chunks: Iterable<string>): Generator<PbnGame> {
  const splitter = new Splitter();
  let number = 0;
  for (const line of linesOf(chunks)) {
    splitter.readLine(line.replace(/^\uFEFF/, ""), ++number);
    if (splitter.ready.length) yield* splitter.ready.splice(0);
  }
  splitter.endFile();
  yield* splitter.ready;
}

/** A comment that stands alone between empty lines goes with the game before it, or else with the first. */
export function* pbnGames(chunks: Iterable<string>): Generator<PbnGame> {
  let held: PbnGame = newGame();
  const isGame = (game: PbnGame): boolean => game.sections.length > 0 || game.fault !== undefined;
  for (const game of blocksOf(chunks)) {
    if (!isGame(game)) {
      for (const comment of game.comments) held.comments.push(comment);
      for (const doubt of game.doubts) held.doubts.push(doubt);
    } else if (isGame(held)) {
      yield held;
      held = game;
    } else held = { ...game, comments: [...held.comments, ...game.comments], doubts: [...held.doubts, ...game.doubts] };
  }
  if (isGame(held)) yield held;
}
