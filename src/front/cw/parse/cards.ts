/** Declarations about cards: `cards`, `pack`, `card`, `precedence` and `points`; and the rules that cards may carry. */

import type {
  CardBody,
  Declaration,
  DeclarationOf,
  Expr,
  Name,
  PackUse,
  Procedure,
  Trigger,
  TriggerEvent,
  ValueSpec,
} from "../ast.js";
import { block } from "./blocks.js";
import { ability } from "./choices.js";
import type { Cursor } from "./cursor.js";
import { collection, conjunction, expression, nameExpr, negate, postfix, startsValue, unary } from "./expressions.js";
import { columnLine, sheetName } from "./face.js";
import { aura, seesChange, seesTarget, target } from "./lasting.js";
import { stageName } from "./statements.js";

export function parameters(cursor: Cursor): Name[] {
  if (!cursor.take("(") || cursor.take(")")) return [];
  const names = cursor.list(() => cursor.name());
  cursor.expect(")");
  return names;
}

function whileIn(cursor: Cursor): Expr | undefined {
  cursor.take(",");
  return cursor.take("while in") || cursor.take("while this is in") ? postfix(cursor) : undefined;
}

export function procedure(cursor: Cursor, kind: Procedure["kind"], place?: Expr): Procedure {
  const start = cursor.at - 1;
  const name = cursor.name("the rule's name");
  const params = parameters(cursor);
  return { kind, name, params, whileIn: whileIn(cursor) ?? place, span: cursor.spanFrom(start), body: block(cursor) };
}

function edge(cursor: Cursor): "starts" | "ends" {
  if (cursor.take("starts|begins")) return "starts";
  cursor.expect("ends");
  return "ends";
}

export function event(cursor: Cursor): TriggerEvent {
  const start = cursor.at;
  const article = startsValue(cursor, 1) && !cursor.sees("enters|leaves|runs|starts|ends", 1);
  const any = article && cursor.takeOne("a|an|the|any|each|my|your|its") === "any";
  if (cursor.sees("this card")) cursor.next();
  if (cursor.sees("enters|leaves", 1)) {
    const token = cursor.next();
    const card = { text: cursor.sees("this", -2) ? "this" : token.text, span: token.span };
    const kind = cursor.next().text as "enters";
    const anywhere = startsValue(cursor, 1) && cursor.takeOne("a|the|any|my|your") === "any";
    return { kind, card, place: postfix(cursor), any: anywhere };
  }
  if (cursor.sees("turn starts|begins|ends")) return cursor.next() && { kind: "turn", edge: edge(cursor), any };
  if (cursor.sees("game starts|begins|ends")) return cursor.next() && { kind: "game", edge: edge(cursor) };
  if (cursor.take("stage") || cursor.sees("starts|begins|ends", 1)) {
    const name = cursor.sees("starts|begins|ends") ? undefined : stageName(cursor);
    return { kind: "stage", name, edge: edge(cursor) };
  }
  const place = cursor.attempt(() => {
    const found = postfix(cursor);
    return cursor.take("runs out") || cursor.take("empties") || cursor.take("becomes empty") ? found : undefined;
  });
  if (place) return { kind: "runs out", place, any };
  cursor.at = start;
  return { kind: "whenever", test: expression(cursor) };
}

/** After `when` or `whenever`, which are alike but for how they read. */
export function trigger(cursor: Cursor, place?: Expr): Trigger {
  const start = cursor.at - 1;
  const happening = event(cursor);
  const early = whileIn(cursor);
  const condition = cursor.take("if|where|and") ? expression(cursor) : undefined;
  const within = early ?? whileIn(cursor) ?? place;
  return {
    kind: "trigger",
    event: happening,
    condition,
    whileIn: within,
    span: cursor.spanFrom(start),
    body: block(cursor),
  };
}

function valueSpec(cursor: Cursor, read: (cursor: Cursor) => Expr): ValueSpec {
  const value = read(cursor);
  const spellings: string[] = [];
  for (let text = cursor.text(); text !== undefined; text = cursor.text()) spellings.push(text);
  if (!cursor.take("(")) return { value, spellings, attributes: [] };
  const attributes = namedValues(cursor);
  cursor.expect(")");
  return { value, spellings, attributes };
}

/** `colour black, cost: 3`. */
export function namedValues(cursor: Cursor): { name: Name; value: Expr }[] {
  return cursor.list(() => namedValue(cursor));
}

export function namedValue(cursor: Cursor): { name: Name; value: Expr } {
  const name = cursor.name();
  cursor.take(":|=");
  return { name, value: cursor.sees(")|,") ? { kind: "name", name: "true", span: name.span } : plainValue(cursor) };
}

/** A word alone is a value here even if it could open a phrase, as in `sum "S"` or `top (cost 1)`. */
function plainValue(cursor: Cursor): Expr {
  const alone =
    cursor.peek()?.kind === "word" &&
    !cursor.sees("if") &&
    (cursor.peek(1)?.kind === "text" || (cursor.sees("(", 1) && cursor.peek(1)?.spaced));
  return alone ? nameExpr(cursor.name()) : collection(cursor);
}

/** `armour 2` is one value, as it is in a spreadsheet's cell. */
function keywordValue(cursor: Cursor): Expr {
  if (cursor.peek()?.kind !== "word" || cursor.peek(1)?.kind !== "number") return plainValue(cursor);
  const { text, span } = cursor.name();
  return { kind: "text", value: `${text} ${cursor.number()}`, span };
}

export function packUses(cursor: Cursor): PackUse[] {
  return cursor.list(() => {
    const { text = "", span } = cursor.peek() ?? { span: cursor.here() };
    const joined = /^\d{1,5}x$/.test(text) && cursor.peek(1) && !cursor.sees(",", 1) && cursor.next();
    const counted = cursor.peek()?.kind === "number" || cursor.sees("(") || cursor.sees("*|x|copies", 1);
    const times: Expr | undefined = joined
      ? { kind: "number", value: Number.parseInt(text, 10), span }
      : counted
        ? postfix(cursor)
        : undefined;
    if (times && !cursor.take("copies of")) cursor.take("*|x");
    const pack = cursor.title("where|without|and|with|while", "the name of a card or a pack, such as standard_cards");
    if (cursor.take("where")) return { pack, times, where: expression(cursor) };
    if (!cursor.take("without")) return { pack, times };
    const right = unary(cursor);
    const left: Expr = { kind: "name", name: "it", span: right.span };
    return { pack, times, where: negate({ kind: "binary", operator: "is", left, right, span: right.span }) };
  }, ",|and|with|+");
}

export function cardLine(cursor: Cursor, body: CardBody, place?: Expr): void {
  const isAttribute = cursor.sees(":|=", 1);
  if (!isAttribute && cursor.take("on")) body.rules.push(procedure(cursor, "on"));
  else if (!isAttribute && cursor.take("before")) body.rules.push(procedure(cursor, "before", place));
  else if (!isAttribute && cursor.take("when|whenever")) body.rules.push(trigger(cursor, place));
  else if (!isAttribute && cursor.peek(1) && cursor.take("ability")) body.rules.push(ability(cursor, block, place));
  else if (!isAttribute && cursor.peek(1) && cursor.take("column")) body.columns.push(columnLine(cursor));
  else if (cursor.sees("target :") && seesTarget(cursor, 2) && cursor.take("target :")) body.rules.push(target(cursor));
  else if (place && !isAttribute && seesChange(cursor)) body.rules.push(...cursor.list(() => aura(cursor, place), ";"));
  else if (cursor.take("while in")) {
    const within = postfix(cursor);
    if (cursor.sees(":")) cursor.entries((line) => cardLine(line, body, within));
    else cursor.nested(() => cardLine(cursor, body, within));
  } else if (cursor.take("written") || cursor.take("also written")) {
    cursor.take(":");
    const parts: Expr[] = [];
    do parts.push(postfix(cursor));
    while (!cursor.done);
    body.written.push(parts);
  } else {
    const name = cursor.name("an attribute, such as cost: 3");
    const read = name.text === "keywords" ? keywordValue : plainValue;
    if (cursor.take("=")) body.attributes.push({ name, values: [valueSpec(cursor, read)] });
    else
      body.attributes.push({
        name,
        values: cursor.entries((line) => line.list(() => valueSpec(line, read))).flat(),
      });
  }
}

/** A spreadsheet, or packs. */
export function cardSource(cursor: Cursor): { file?: Name; sheet?: Name; packs: PackUse[] } {
  const span = cursor.here();
  const text = cursor.text();
  return text === undefined
    ? { packs: packUses(cursor) }
    : { file: { text, span }, sheet: sheetName(cursor), packs: [] };
}

export function cards(cursor: Cursor, form: DeclarationOf<"cards">["form"]): Declaration {
  const start = cursor.at - 1;
  const name = form === "cards" ? undefined : cursor.title("in|from|of");
  if (form === "cards") cursor.expect("in", "cards in deck:");
  const place = form === "cards" || (form === "card" && cursor.take("in")) ? postfix(cursor) : undefined;
  const body: CardBody = { attributes: [], written: [], columns: [], rules: [] };
  const hasSource =
    cursor.take("from|of") ||
    (cursor.sees(":") && cursor.peek(1) && !cursor.sees(":", 2) && form !== "card" && cursor.take(":"));
  const { file, sheet, packs } = hasSource ? cardSource(cursor) : { file: undefined, sheet: undefined, packs: [] };
  const span = cursor.spanFrom(start);
  if (!cursor.done || cursor.line.children.length > 0) cursor.entries((line) => cardLine(line, body));
  else if (form !== "card" && !file && packs.length === 0) cursor.colon();
  return { kind: "cards", form, name, place, file, sheet, packs, body, span };
}

/** `keyword guard "Must be fought first."`, with any rules under it. */
export function keyword(cursor: Cursor): Declaration {
  const name = cursor.name("the keyword, as one word");
  const span = cursor.spanFrom(0);
  const reminder = cursor.text();
  const body: CardBody = { attributes: [], written: [], columns: [], rules: [] };
  if (!cursor.done || cursor.line.children.length > 0)
    cursor.entries((line) => {
      if (line.sees(":|=", 1) || line.sees("written|also|column") || line.peek()?.kind === "text")
        throw line.expected(
          '"on", "when", "before", "while in" or "ability"',
          'keyword drain "Heals you.": on strike: health += 1',
        );
      cardLine(line, body);
    });
  return { kind: "keyword", name, reminder, rules: body.rules, span };
}

export function precedence(cursor: Cursor): Declaration {
  const start = cursor.at - 1;
  const name = cursor.name();
  const attribute = cursor.take("of") ? cursor.name("an attribute") : undefined;
  const span = cursor.spanFrom(start);
  const values = cursor.entries((line) => line.list(() => valueSpec(line, expression))).flat();
  return { kind: "precedence", name, attribute, values, span };
}

/** `Q spades` and `rank Q` name the cards that fit every word. */
function selector(cursor: Cursor): Expr {
  const start = cursor.at;
  let left = expression(cursor);
  for (; startsValue(cursor); cursor.link()) {
    left = { kind: "binary", operator: "and", left, right: expression(cursor), span: cursor.spanFrom(start) };
  }
  return left;
}

export function points(cursor: Cursor): Declaration {
  const start = cursor.at - 1;
  const name = cursor.name();
  const attribute = cursor.take("of") ? cursor.name("an attribute") : undefined;
  const span = cursor.spanFrom(start);
  const lines = cursor.entries((line) => {
    const rest = line.sees("otherwise|else :") && line.next();
    const selectors = rest ? [] : line.list(() => selector(line));
    const test = line.take("if") ? expression(line) : undefined;
    line.expect(":", "J, Q, K: 10");
    return { selectors, test, values: line.list(() => conjunction(line), "or") };
  });
  return { kind: "points", name, attribute, lines, span };
}
