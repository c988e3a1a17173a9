/** A whole file: its top-level declarations. */

import { grouped } from "../../../core/text.js";
import { LIMITS } from "../../../ir/program.js";
import type { Declaration, DeclarationOf, Expr, LocationDecl, Preference, SourceFile, VariableDecl } from "../ast.js";
import { type Fault, fault, SOURCE_LIMITS } from "../messages.js";
import { block } from "./blocks.js";
import { cards, keyword, packUses, parameters, points, precedence, procedure, trigger } from "./cards.js";
import { type Cursor, type Reading, readEach } from "./cursor.js";
import { deck } from "./decks.js";
import { example } from "./examples.js";
import { arithmetic, collection, conjunction, expression, expressions, postfix } from "./expressions.js";
import { face } from "./face.js";
import { readLines, splitLines } from "./lexer.js";
import { figure, locationHints, variableHints } from "./narration.js";
import { measure, STATEMENT_WORDS } from "./statements.js";
import { locationNames, tokens } from "./tokens.js";

type Reader = (cursor: Cursor) => Declaration;

const VISIBILITY = "open|private|hidden|outward";

function stateItem(cursor: Cursor): LocationDecl | VariableDecl {
  const marked = cursor.peek(1)?.kind === "word" ? cursor.takeOne<"open">(VISIBILITY) : undefined;
  const name = cursor.name("a location or a variable");
  const count = !cursor.take("[") ? undefined : cursor.sees("]") ? "growing" : expression(cursor);
  if (count && cursor.sees(","))
    throw cursor
      .expected('"]"')
      .hint(
        `The brackets hold a number, as in "${name.text}[3]", or an attribute of the cards, as in "${name.text}[colour]". To name the numbered ones for players, end the line with: (label ["left", "middle", "right"])`,
      );
  if (count) cursor.expect("]");
  if (cursor.take("=")) {
    const size = count === "growing" ? undefined : count;
    return {
      kind: "variable",
      name,
      count: size,
      visibility: marked ?? "open",
      value: expressions(cursor),
      ...variableHints(cursor),
    };
  }
  cursor.expect(":", '"deck: hidden pile" or "pot = 0"');
  const visibility = cursor.takeOne<"open">(VISIBILITY) ?? marked ?? (cursor.sees("pile|set") ? "open" : undefined);
  if (!visibility) {
    throw cursor
      .expected('"open", "private", "hidden" or "outward"', '"deck: hidden pile" or "pot = 0"')
      .suggest(cursor.peek()?.text ?? "", VISIBILITY.split("|"));
  }
  const order = cursor.takeOne<"pile">("pile|set");
  if (!order) throw cursor.expected('"pile" or "set"').suggest(cursor.peek()?.text ?? "", ["pile", "set"]);
  const ofDeck = cursor.take("of a deck");
  const packs = !ofDeck && cursor.take("of") ? packUses(cursor) : [];
  return { kind: "location", name, count, visibility, order, packs, ofDeck, ...locationHints(cursor) };
}

function state(
  cursor: Cursor,
  owner: DeclarationOf<"state">["owner"],
  only?: DeclarationOf<"state">["only"],
): DeclarationOf<"state"> {
  const span = cursor.spanFrom(0);
  const lines = cursor.entries((line) => figure(line) ?? stateItem(line));
  const [items, figures] = [lines.filter((one) => "kind" in one), lines.filter((one) => "title" in one)];
  return { kind: "state", owner, only, span, items, figures };
}

/** Whether a `players` or `teams` line heads a block of locations and variables. */
function headsState(cursor: Cursor): boolean {
  const colon = cursor.line.tokens.findIndex((token) => token.kind === "mark" && token.text === ":");
  if (colon <= cursor.at) return false;
  const rest = cursor.line.tokens.slice(colon + 1);
  return (
    rest.length === 0 ||
    rest.some(
      (token) =>
        token.kind === "mark" &&
        (token.text === "=" || (token.text === ":" && cursor.sees(VISIBILITY, colon + 3 - cursor.at))),
    )
  );
}

const players: Reader = (cursor) => {
  if (headsState(cursor))
    return state(
      cursor,
      "player",
      cursor.list(() => cursor.name("a player's name"), ",|and"),
    );
  cursor.take(":");
  if (cursor.peek()?.kind !== "number") {
    const names = cursor.list(() => {
      const span = cursor.here();
      return { text: cursor.text() ?? cursor.name("a number of players, or their names").text, span };
    }, ",|and");
    return { kind: "players", counts: [names.length], names, span: cursor.spanFrom(0) };
  }
  const counts = cursor.list(() => {
    const start = cursor.at;
    const low = cursor.number();
    const high = cursor.take("..|to|-") ? cursor.number() : low;
    if (low < 1 || high < low || high > LIMITS.seats)
      throw fault(cursor.spanFrom(start), "bad-player-range", LIMITS.seats);
    return Array.from({ length: high - low + 1 }, (_, step) => low + step);
  }, ",|or");
  const usually = cursor.take("usually") ? cursor.number() : undefined;
  return { kind: "players", counts: counts.flat(), usually, names: [], span: cursor.spanFrom(0) };
};

const teams: Reader = (cursor) => {
  if (headsState(cursor))
    return state(
      cursor,
      "team",
      cursor.list(() => cursor.name("a team's name"), ",|and"),
    );
  if (cursor.take("of")) return { kind: "teams", size: collection(cursor), named: [], span: cursor.spanFrom(0) };
  if (cursor.peek()?.kind === "number" || cursor.sees("(")) {
    return { kind: "teams", count: collection(cursor), named: [], span: cursor.spanFrom(0) };
  }
  const team = (line: Cursor): DeclarationOf<"teams">["named"][number] => {
    const name = line.name("a team's name");
    const opener = line.takeOne("(|:|=");
    const seats: Expr[] = [];
    if (opener) {
      do seats.push(postfix(line));
      while (!(line.sees(":|=", 2) && opener !== "(") && line.take(",|and"));
    }
    if (opener === "(") line.expect(")");
    return { name, seats };
  };
  const some = (line: Cursor): ReturnType<typeof team>[] => line.list(() => team(line), ",|;|and");
  const named = cursor.sees(":") ? cursor.entries(some).flat() : some(cursor);
  return { kind: "teams", named, span: cursor.spanFrom(0) };
};

function goal(lowestWins: boolean): Reader {
  return (cursor) => {
    cursor.expect("score wins");
    return { kind: "goal", lowestWins, span: cursor.spanFrom(0) };
  };
}

function preference(cursor: Cursor): Preference {
  const verb =
    cursor.peek(1)?.kind === "word" || cursor.peek(1)?.kind === "text" ? cursor.takeOne("prefer|avoid") : undefined;
  const start = cursor.at;
  const words = [cursor.text() ?? cursor.name("the name of a move").text];
  while (/^(word|number|text)$/.test(cursor.peek()?.kind ?? "") && !cursor.sees("if|where"))
    words.push(cursor.next().text);
  const label = { text: words.join(" "), span: cursor.spanFrom(start) };
  const test = cursor.take("if|where") ? expression(cursor) : undefined;
  if (verb && cursor.done) return { label, test, avoid: verb === "avoid" };
  cursor.expect(":", "play: card.rank");
  return { label, test, avoid: verb === "avoid", value: expression(cursor) };
}

function formula(kind: "combo" | "define"): Reader {
  return (cursor) => {
    const name = cursor.name();
    const params = parameters(cursor);
    const span = cursor.spanFrom(0);
    if (kind === "define" && cursor.sees(":") && !cursor.peek(1))
      return { kind: "rule", name, params, span, body: block(cursor) };
    if (cursor.take("=")) return { kind, name, params, value: expressions(cursor), span };
    const terms = cursor.entries((line) => line.list(() => expression(line))).flat();
    if (terms.length > SOURCE_LIMITS.operators) throw fault(span, "too-long", SOURCE_LIMITS.operators);
    const always: Expr = { kind: "name", name: "true", span };
    const value = terms
      .slice(1)
      .reduce<Expr>((left, right) => ({ kind: "binary", operator: "and", left, right, span }), terms[0] ?? always);
    return { kind, name, params, value, span };
  };
}

/** `limit cost to at least 0`, `limit power to at most 9`, `limit life to 1..20`. */
function bound(cursor: Cursor): Declaration {
  const name = cursor.name("an attribute");
  cursor.expect("to");
  if (cursor.take("at most")) return { kind: "bound", name, most: arithmetic(cursor), span: cursor.spanFrom(0) };
  const isOpen = cursor.take("at least");
  const least = arithmetic(cursor);
  if (!isOpen) cursor.expect("..", "limit cost to at least 0");
  return { kind: "bound", name, least, most: isOpen ? undefined : arithmetic(cursor), span: cursor.spanFrom(0) };
}

const READERS = new Map<string, Reader>(
  Object.entries<Reader>({
    players,
    player: players,
    teams,
    team: teams,
    precedence,
    points,
    example,
    face,
    lowest: goal(true),
    highest: goal(false),
    cards: (cursor) => cards(cursor, "cards"),
    card: (cursor) => cards(cursor, "card"),
    pack: (cursor) => cards(cursor, "pack"),
    deck,
    keyword,
    hidden(cursor) {
      const example = "hidden teams Guests, Thieves by mask";
      cursor.expect("teams", example);
      const names = cursor.list(() => cursor.name("a team's name"), ",|and");
      cursor.expect("by", example);
      return { kind: "hidden teams", names, by: expression(cursor), span: cursor.spanFrom(0) };
    },
    token: (cursor) => tokens(cursor, false),
    tokens: (cursor) => tokens(cursor, true),
    combo: formula("combo"),
    define: formula("define"),
    table: (cursor) => state(cursor, "table"),
    rule: (cursor) => procedure(cursor, "rule"),
    before: (cursor) => procedure(cursor, "before"),
    when: (cursor) => trigger(cursor),
    whenever: (cursor) => trigger(cursor),
    play: (cursor) => ({ kind: "play", span: cursor.spanFrom(0), body: block(cursor) }),
    measure: (cursor) => ({ kind: "measure", ...measure(cursor), span: cursor.spanFrom(0) }),
    strategy: (cursor) => ({
      kind: "strategy",
      name: cursor.name(),
      span: cursor.spanFrom(0),
      preferences: cursor.entries(preference),
    }),
    game: (cursor) => ({
      kind: "game",
      title: cursor.text() ?? cursor.name("a title in quotes").text,
      span: cursor.spanFrom(0),
    }),
    use(cursor) {
      const start = cursor.at;
      const path = cursor.text() ?? cursor.name('"standard", or a file name in quotes').text;
      return { kind: "use", path, span: cursor.spanFrom(start) };
    },
    each(cursor) {
      const owner = cursor.takeOne<"player" | "team" | "card">("player|team|card");
      const within = owner === "card" ? locationNames(cursor) : [];
      if (owner) return { ...state(cursor, owner), ...(within.length > 0 && { within }) };
      throw cursor
        .expected('"player", "team" or "card"')
        .suggest(cursor.peek()?.text ?? "", ["player", "team", "card"]);
    },
    option(cursor) {
      const name = cursor.name();
      cursor.expect("=|:", "option target = 100");
      const choices = cursor.list(() => conjunction(cursor), "or|,");
      const [only] = choices;
      const span = cursor.spanFrom(0);
      if (only.kind !== "binary" || only.operator !== "in") return { kind: "option", name, choices, span };
      return { kind: "option", name, choices: [only.left], range: only.right, span };
    },
    limit(cursor) {
      if (cursor.sees("to", 1)) return bound(cursor);
      const moves = cursor.number();
      cursor.expect("moves");
      return { kind: "limit", moves, span: cursor.spanFrom(0) };
    },
  }),
);

function declaration(cursor: Cursor): Declaration {
  const token = cursor.peek();
  if (token?.kind !== "word") throw cursor.expected("a declaration, such as players 4 or play:");
  const reader = READERS.get(cursor.next().text);
  if (reader) return reader(cursor);
  if (STATEMENT_WORDS.includes(token.text)) throw fault(token.span, "statement-outside", token.text);
  throw fault(token.span, "unknown-declaration", token.text).suggest(token.text, READERS.keys());
}

/** The first run of comment lines before anything but the `game` line, with its paragraphs and lists kept. */
function howToPlay(texts: readonly string[]): string {
  const lines: string[] = [];
  for (const text of texts) {
    const line = text.trim();
    if (line.startsWith("#")) lines.push(line.replace(/^#+\s?/, ""));
    else if (lines.length > 0 || !(line === "" || /^game\b/.test(line))) break;
  }
  return lines
    .join("\n")
    .replace(/(?<=[^\n])\n(?![\n\-*]|\d+\.)/g, " ")
    .trim();
}

export function parseFile(path: string, text: string): { file: SourceFile; faults: Fault[] } {
  const start = { file: path, line: 1, column: 1, length: 1 };
  const refusal =
    text.length > SOURCE_LIMITS.characters
      ? fault(start, "file-too-large", grouped(SOURCE_LIMITS.characters))
      : text.includes("\0") && fault(start, "not-text");
  if (refusal) return { file: { path, text: "", howToPlay: "", declarations: [], unread: ["*"] }, faults: [refusal] };
  const texts = splitLines(text);
  const { lines, faults } = readLines(path, texts);
  const reading: Reading = { faults, unread: new Set(faults.length > 0 && lines.length === 0 ? ["*"] : []) };
  const declarations = readEach(lines, reading, declaration);
  const file = { path, text: texts.join("\n"), howToPlay: howToPlay(texts), declarations, unread: [...reading.unread] };
  return { file, faults };
}
