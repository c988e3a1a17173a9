/** `choose`, `may` and `anyone may`, with their alternatives. */
import type { Ability, Alternative, Block, Expr, Param, Statement } from "../ast.js";
import { costsAndLimit, seesCostOrLimit } from "./costs.js";
import { Cursor, readEach } from "./cursor.js";
import { arithmetic, collection, expression, postfix } from "./expressions.js";
import type { Line } from "./lexer.js";
import { seesWording, wording } from "./narration.js";

type ReadBlock = (cursor: Cursor) => Block;
type Manner = { by?: Expr; secret?: boolean; prompt?: Expr[] };

/** Words that may stand between two parameters: `give card from hand to target in others`. */
const BETWEEN_PARAMS = ",|to|onto|on|for|at|as|under|into|joined|and|with";

const AIMED = "at|on its target";
const OFFERING = "for its ability|abilities";

function uses(line: Line, from: number, word: string): boolean {
  const named = line.tokens.some((token, at) => {
    return at >= from && token.kind === "word" && token.text === word && line.tokens[at + 1]?.text !== "(";
  });
  return named || line.children.some((child) => uses(child, 0, word));
}

function seesParam(cursor: Cursor, ahead: number): boolean {
  if (cursor.peek(ahead)?.kind !== "word" || !cursor.sees("in|from", ahead + 1)) return false;
  return cursor.peek(ahead + 2) !== undefined && !cursor.sees(":|if", ahead + 2);
}

/** How many cards a parameter takes, if it is a group. */
function subset(cursor: Cursor): Param["subset"] {
  // A lone word comes first, since one such as `count` could also open a phrase.
  return sized(cursor, postfix) ?? sized(cursor, arithmetic);
}

function sized(cursor: Cursor, number: (cursor: Cursor) => Expr): Param["subset"] {
  return cursor.attempt(() => {
    const zero: Expr = { kind: "number", value: 0, span: cursor.here() };
    let size: Param["subset"];
    if (cursor.take("some")) size = {};
    else if (cursor.take("any number of") || cursor.take("any")) size = { min: zero };
    else if (cursor.take("up to") || cursor.take("at most")) size = { min: zero, max: arithmetic(cursor) };
    else if (cursor.take("at least")) size = { min: arithmetic(cursor) };
    else if (cursor.take("exactly") || cursor.peek()?.kind === "number" || cursor.sees("(") || cursor.sees("..", 1)) {
      const min = number(cursor);
      size = { min, max: cursor.take("..|to") ? arithmetic(cursor) : min };
    }
    return size && seesParam(cursor, 0) ? size : undefined;
  });
}

/** After a first parameter, a word before the name can only be a count: `friend in others, owed cards from hand`. */
function counted(cursor: Cursor): Param["subset"] {
  if (cursor.peek()?.kind !== "word" || cursor.sees("a|an|one|the")) return undefined;
  if (!seesParam(cursor, cursor.sees(".", 1) ? 3 : 1)) return undefined;
  const count = postfix(cursor);
  return { min: count, max: count };
}

/** Where a parameter's values come from. In `victim from board with card from hand`, that ends before the `with`. */
function source(cursor: Cursor): Expr {
  const { tokens } = cursor.line;
  const start = cursor.at;
  const whole = collection(cursor);
  const cut = tokens.findLastIndex(({ kind, text }, at) => at < cursor.at && kind === "word" && text === "with");
  const rest = new Cursor(cursor.line, cursor.reading);
  rest.at = cut + 1;
  if (cut <= start || !rest.attempt(() => param(rest, false, true)) || rest.at <= cursor.at) return whole;
  const before = new Cursor({ tokens: tokens.slice(0, cut), children: [] }, cursor.reading);
  before.at = start;
  const first = collection(before);
  cursor.at = before.at;
  return first;
}

function param(cursor: Cursor, joined: boolean, isLater = false): Param | undefined {
  const size = subset(cursor) ?? (isLater ? counted(cursor) : undefined);
  if (!size && cursor.sees("a|an|one|the") && seesParam(cursor, 1)) cursor.next();
  if (!seesParam(cursor, 0)) return undefined;
  const name = cursor.name();
  cursor.next();
  const start = cursor.at;
  const items = [source(cursor)];
  // A comma carries a list of values on, unless another parameter follows it.
  while (cursor.sees(",") && (cursor.sees(",|:|if", 2) || (cursor.peek(1) && !cursor.peek(2)))) {
    cursor.next();
    items.push(collection(cursor));
  }
  const from: Expr =
    items.length === 1 ? items[0] : { kind: "list", items, joined: true, span: cursor.spanFrom(start) };
  return { name, from, subset: size, joined };
}

function manner(cursor: Cursor, found: Manner): void {
  for (;;) {
    if (cursor.take("secretly")) found.secret = true;
    else if (cursor.take("by")) found.by = collection(cursor);
    else if (seesWording(cursor, "asking")) found.prompt = wording(cursor, "asking");
    else return;
  }
}

/** In `draw from stock:` no name is being given: the words are the move's label, unless the body uses the first. */
function isPlainLabel(cursor: Cursor): boolean {
  const word = cursor.peek()?.text ?? "";
  const plain = cursor.peek(2)?.kind === "word" && cursor.sees(":|if|as|asking", 3);
  return plain && word !== "card" && !uses(cursor.line, cursor.at + 3, word);
}

function alternative(cursor: Cursor, block: ReadBlock, found?: Manner, isAbility = false): Alternative {
  const start = cursor.at;
  const otherwise = cursor.take("otherwise");
  const words = (cursor.text() ?? "").split(/\s+/).filter(Boolean);
  if (words.length === 0 && seesParam(cursor, 0) && isPlainLabel(cursor)) {
    for (let i = 0; i < 3; i++) words.push(cursor.next().text);
  }
  // On a line of its own, a move needs a label, so its first word is one even if it is "one" or "a".
  if (!found && words.length === 0 && cursor.sees("a|an|one|the") && seesParam(cursor, 1))
    words.push(cursor.next().text);
  const params: Param[] = [];
  while (params.length === 0) {
    // Any other move has always been free to have these words in its name, so there they need a comma.
    if (isAbility && seesCostOrLimit(cursor)) break;
    const first = param(cursor, false);
    const kind = cursor.peek()?.kind;
    if (first) params.push(first);
    else if (
      (kind !== "word" && kind !== "number") ||
      (words.length > 0 && cursor.sees(found ? "if|by|secretly" : "if")) ||
      seesWording(cursor)
    )
      break;
    else words.push(cursor.next().text);
  }
  const isPast = (): boolean =>
    seesWording(cursor) || cursor.sees(AIMED) || cursor.sees(OFFERING) || seesCostOrLimit(cursor);
  while (params.length > 0 && cursor.sees(BETWEEN_PARAMS) && !isPast()) {
    const link = cursor.take(", joined") ? "joined" : cursor.next().text;
    const next = param(cursor, link === "joined", true);
    if (!next) throw cursor.expected("another thing to choose", "ask target in others, wanted in rank");
    params.push({ ...next, link });
  }
  const aimed = params.length > 0 && cursor.take(AIMED);
  const offersAbilities = params.length === 1 && !params[0].subset && !aimed && cursor.take(OFFERING);
  if (words.length === 0 && (isAbility || (params.length === 0 && !otherwise)))
    throw cursor.expected(
      "the name of a move",
      isAbility ? "ability sling, costing 1 mana: rival.health -= 2" : undefined,
    );
  const span = cursor.spanFrom(start);
  const terms = costsAndLimit(cursor);
  const caption = wording(cursor, "as");
  if (found) manner(cursor, found);
  const guard = cursor.take("if") ? expression(cursor) : undefined;
  const guardMessage = guard && cursor.text();
  if (found) manner(cursor, found);
  const body = !aimed && !isAbility && cursor.done && cursor.line.children.length === 0 ? undefined : block(cursor);
  const label = words.join(" ") || (params.length > 0 ? "choose" : "pass");
  return { label, params, guard, guardMessage, otherwise, aimed, offersAbilities, ...terms, caption, body, span };
}

/** After the word `ability`. */
export function ability(cursor: Cursor, block: ReadBlock, whileIn?: Expr): Ability {
  const move = alternative(cursor, block, undefined, true);
  return { kind: "ability", move, whileIn, span: move.span };
}

/** After `choose` or `may`. */
export function choice(
  cursor: Cursor,
  start: number,
  mode: "choose" | "may" | "anyone may",
  block: ReadBlock,
  among?: Expr,
): Statement {
  const found: Manner = {};
  if (mode !== "choose") cursor.take("choose");
  manner(cursor, found);
  if (cursor.sees("one of :")) cursor.at += 2;
  let alternatives: Alternative[];
  const span = cursor.spanFrom(start);
  if (cursor.sees(":") || cursor.done) {
    cursor.colon();
    alternatives = cursor.done
      ? readEach(cursor.children(), cursor.reading, (line) => alternative(line, block))
      : [alternative(cursor, block)];
  } else alternatives = [alternative(cursor, block, found)];
  return { kind: "choose", mode, alternatives, among, ...found, span };
}
