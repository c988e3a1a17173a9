import type { Command, Expr, Statement, StatementOf } from "../ast.js";
import { fault } from "../messages.js";
import { block, inline } from "./blocks.js";
import { choice } from "./choices.js";
import type { Cursor } from "./cursor.js";
import {
  argumentList,
  collection,
  expression,
  expressions,
  nameExpr,
  negate,
  postfix,
  startsValue,
  unary,
} from "./expressions.js";
import { changeStatement, lasting, seesChange } from "./lasting.js";
import { pause, reason } from "./narration.js";
import { deal, ended, facing, parts } from "./phrases.js";

type Reader = (cursor: Cursor, start: number) => Statement;

const COMMANDS: readonly (readonly [string, Command])[] = [
  ["nothing", "nothing"],
  ["do nothing", "nothing"],
  ["end game", "end game"],
  ["end the game", "end game"],
  ["end turn", "end turn"],
  ["end the turn", "end turn"],
  ["reverse turns", "reverse turns"],
  ["cancel", "cancel"],
  ["continue", "continue"],
  ["break|stop|leave", "leave loop"],
  ["leave|end loop|repeat|turns", "leave loop"],
];

function players(cursor: Cursor, word: string): Expr {
  const start = cursor.at;
  const all: Expr = { kind: "name", name: word, span: cursor.spanFrom(start - 1) };
  if (cursor.take("in|of|among|for")) return collection(cursor);
  if (cursor.take("except"))
    return { kind: "binary", operator: "without", left: all, right: collection(cursor), span: all.span };
  return cursor.take("where")
    ? { kind: "where", of: all, test: expression(cursor), span: cursor.spanFrom(start) }
    : all;
}

const each: Reader = (cursor, start) => {
  if (cursor.sees("in", 1) && !cursor.sees("player|team")) return loop(cursor, start);
  const other = cursor.take("other");
  const team = !other && cursor.take("team");
  if (other) cursor.take("player");
  else if (!team) cursor.expect("player", "each player:");
  const who = players(cursor, other ? "others" : team ? "teams" : "players");
  const span = cursor.spanFrom(start);
  const body = cursor.take("may") ? [choice(cursor, start, "may", block)] : block(cursor);
  return { kind: "as", who, span, body };
};

const loop: Reader = (cursor, start) => {
  if (!cursor.sees("in", 1) && cursor.take("each|every") && !cursor.sees("in", 1)) return each(cursor, start);
  const item = cursor.name();
  cursor.expect("in|from", "for card in hand:");
  const source = expressions(cursor);
  const of = source.kind === "where" ? { ...source, item: source.item ?? item } : source;
  return { kind: "for", item, of, span: cursor.spanFrom(start), body: block(cursor) };
};

export const turns: Reader = (cursor, start) => {
  let [from, until]: (Expr | undefined)[] = [];
  let once = false;
  for (; ; cursor.take(",")) {
    if (cursor.take("from") || cursor.take("starting from|with")) from = collection(cursor);
    else if (cursor.take("once each") || cursor.take("once")) once = true;
    else if (cursor.take("until")) until = expression(cursor);
    else if (cursor.take("while")) until = negate(expression(cursor));
    else return { kind: "turns", from, once, until, span: cursor.spanFrom(start), body: block(cursor) };
  }
};

const move: Reader = (cursor, start) => {
  if (
    cursor.peek()?.kind === "number"
      ? cursor.sees("from|card|cards", 1)
      : cursor.sees("all from") || cursor.sees("all cards from")
  ) {
    return { kind: "do", value: deal(cursor, start), span: cursor.spanFrom(start) };
  }
  if (!cursor.take("all of") && cursor.sees("all") && startsValue(cursor, 1)) cursor.next();
  const cards = cursor.list(() => collection(cursor), ",|and");
  const early = facing(cursor);
  const from = cursor.take("from") ? collection(cursor) : undefined;
  const under = cursor.take("under") || cursor.take("to bottom of") || cursor.take("to the bottom of");
  if (!under && !cursor.take("to|on top of")) cursor.expect("to|onto|into|on", "move card to trick");
  const to = collection(cursor);
  return { kind: "move", cards, from, to, under, face: early ?? facing(cursor), span: cursor.spanFrom(start) };
};

/** `add X to LIST` and `remove X from LIST`. */
function change(word: string, operator: "+=" | "-="): Reader {
  return (cursor, start) => {
    const value = collection(cursor);
    cursor.expect(word);
    return {
      kind: "assign",
      value,
      operator,
      target: unary(cursor),
      reason: reason(cursor),
      span: cursor.spanFrom(start),
    };
  };
}

const READERS = new Map<string, Reader>(
  Object.entries<Reader>({
    each,
    for: loop,
    turns,
    move,
    put: move,
    add: change("to", "+="),
    remove: change("from", "-="),
    subtract: change("from", "-="),
    if(cursor, start) {
      const test = expression(cursor);
      const span = cursor.spanFrom(start);
      const yes = cursor.take("then") && !cursor.sees(":") ? inline(cursor) : block(cursor);
      if (!cursor.take("else")) return { kind: "if", test, yes, span };
      return { kind: "if", test, yes, no: cursor.sees(":") ? block(cursor) : inline(cursor), span };
    },
    while: (cursor, start) => ({
      kind: "while",
      test: expression(cursor),
      span: cursor.spanFrom(start),
      body: block(cursor),
    }),
    repeat(cursor, start) {
      const count = cursor.done || cursor.sees(":|until|while") ? undefined : expression(cursor);
      cursor.take("times|time");
      const until = cursor.take("until")
        ? expression(cursor)
        : cursor.take("while")
          ? negate(expression(cursor))
          : undefined;
      return { kind: "repeat", count, until, span: cursor.spanFrom(start), body: block(cursor) };
    },
    let(cursor, start) {
      const name = cursor.name();
      cursor.expect("=|be", "let leader = holder of 2C");
      return { kind: "let", name, value: expressions(cursor), span: cursor.spanFrom(start) };
    },
    stage: (cursor, start) => ({
      kind: "stage",
      name: stageName(cursor),
      span: cursor.spanFrom(start),
      body: block(cursor),
    }),
    end(cursor, start) {
      if (!cursor.take("stage")) {
        throw cursor
          .expected('"game", "turn", "stage" or "loop"')
          .suggest(cursor.peek()?.text ?? "", ["game", "turn", "stage", "loop"]);
      }
      return { kind: "endStage", name: ended(cursor) ? undefined : stageName(cursor), span: cursor.spanFrom(start) };
    },
    as: (cursor, start) => ({ kind: "as", who: expression(cursor), span: cursor.spanFrom(start), body: block(cursor) }),
    next(cursor, start) {
      cursor.take("player");
      cursor.expect("is", "next is dealer");
      return { kind: "next", who: expression(cursor), span: cursor.spanFrom(start) };
    },
    together(cursor, start) {
      const among = cursor.done || cursor.sees(":") ? undefined : players(cursor, "players");
      return { kind: "together", among, span: cursor.spanFrom(start), body: block(cursor) };
    },
    choose: (cursor, start) => choice(cursor, start, "choose", block),
    may: (cursor, start) => choice(cursor, start, "may", block),
    anyone(cursor, start) {
      const other = cursor.take("else");
      const among = !other && cursor.sees("may") ? undefined : players(cursor, other ? "others" : "players");
      cursor.expect("may", "anyone may slap: ...");
      return choice(cursor, start, "anyone may", block, among);
    },
    must(cursor, start) {
      const test = expression(cursor);
      const ifAble = cursor.take("if able|possible");
      cursor.take(",|else");
      const message = cursor.text();
      return { kind: "must", test, message, ifAble: ifAble || cursor.take("if able"), span: cursor.spanFrom(start) };
    },
    return: (cursor, start) => ({
      kind: "return",
      value: ended(cursor) ? undefined : expressions(cursor),
      span: cursor.spanFrom(start),
    }),
    run(cursor, start) {
      const target = unary(cursor);
      const span = cursor.spanFrom(start);
      if (target.kind === "member") return { kind: "run", card: target.of, name: target.name, args: [], span };
      if (target.kind !== "call" || target.args.length === 0) throw fault(target.span, "bad-run");
      return { kind: "run", card: target.args[0], name: target.name, args: target.args.slice(1), span };
    },
    deal: (cursor, start) => ({ kind: "do", value: deal(cursor, start), span: cursor.spanFrom(start) }),
    shuffle: (cursor, start) => ({
      kind: "shuffle",
      places: cursor.list(() => collection(cursor), ",|and"),
      span: cursor.spanFrom(start),
    }),
    rotate(cursor, start) {
      const what = postfix(cursor);
      cursor.take("to");
      cursor.take("the");
      const span = cursor.here();
      if (cursor.takeLast("left|right")) {
        return {
          kind: "rotate",
          what,
          by: { kind: "number", value: cursor.sees("left", -1) ? 1 : -1, span },
          span: cursor.spanFrom(start),
        };
      }
      cursor.take("by");
      return { kind: "rotate", what, by: ended(cursor) ? undefined : expression(cursor), span: cursor.spanFrom(start) };
    },
    show(cursor, start) {
      const cards = expressions(cursor);
      return {
        kind: "show",
        cards,
        to: cursor.take("to") ? audience(cursor, expressions) : undefined,
        span: cursor.spanFrom(start),
      };
    },
    turn(cursor, start) {
      const cards = expressions(cursor);
      const face = facing(cursor);
      if (!face) throw cursor.expected('"face up" or "face down"');
      return { kind: "turn", cards, face, span: cursor.spanFrom(start) };
    },
    tell(cursor, start) {
      const everyone: Expr = { kind: "name", name: "everyone", span: cursor.here() };
      const to = cursor.peek()?.kind === "text" ? everyone : audience(cursor, collection);
      cursor.take(":");
      return { kind: "tell", to, parts: parts(cursor), span: cursor.spanFrom(start) };
    },
    fail: (cursor, start) => ({ kind: "fail", parts: parts(cursor), span: cursor.spanFrom(start) }),
    measure: (cursor, start) => ({ kind: "measure", ...measure(cursor), span: cursor.spanFrom(start) }),
  }),
);

function audience(cursor: Cursor, read: (cursor: Cursor) => Expr): Expr {
  const span = cursor.here();
  if (cursor.take("all players") || cursor.take("all")) return { kind: "name", name: "everyone", span };
  return read(cursor);
}

export function measure(cursor: Cursor): { name: string; value: Expr } {
  const name = cursor.text() ?? cursor.name('a name in quotes, such as "went alone"').text;
  cursor.expect("=|:");
  return { name, value: expression(cursor) };
}

export function stageName(cursor: Cursor): StatementOf<"stage">["name"] {
  const span = cursor.here();
  return { text: cursor.text() ?? cursor.name("the stage's name").text, span };
}

/** Whether the line opens with a rule's call, so that a designer may name a rule `deal` or `show`. */
function isCall(cursor: Cursor): boolean {
  if (!cursor.sees("(", 1) || cursor.peek(1)?.spaced || cursor.sees("return|must|announce|if|while")) return false;
  let ahead = 1;
  for (let open = 0; cursor.peek(ahead); ahead++) {
    if (cursor.sees("(", ahead)) open++;
    else if (cursor.sees(")", ahead) && --open === 0) break;
  }
  return !cursor.peek(ahead + 1) || cursor.sees(";|else|)", ahead + 1);
}

function assignment(cursor: Cursor, start: number): Statement | undefined {
  if (cursor.sees("if|while|must") && cursor.sees("(", 1)) return undefined;
  if (cursor.sees("set") && startsValue(cursor, 1)) {
    cursor.next();
    const target = unary(cursor);
    cursor.expect("to|=");
    return {
      kind: "assign",
      target,
      operator: "=",
      value: expressions(cursor),
      reason: reason(cursor),
      span: cursor.spanFrom(start),
    };
  }
  const target = cursor.attempt(() => {
    const found = cursor.sees("of", 1) ? unary(cursor) : postfix(cursor);
    return cursor.sees("=|+=|-=|*=|/=") ? found : undefined;
  });
  if (!target) return undefined;
  const operator = cursor.next().text as "=";
  return {
    kind: "assign",
    target,
    operator,
    value: expressions(cursor),
    reason: reason(cursor),
    span: cursor.spanFrom(start),
  };
}

/** A statement that opens with a value: a call, `P wins`, `P is out`, `P may ...`. */
function sentence(cursor: Cursor, start: number): Statement {
  const who = collection(cursor);
  const span = (): Statement["span"] => cursor.spanFrom(start);
  if (cursor.take("wins|win")) return { kind: "result", who, wins: true, span: span() };
  if (cursor.take("loses|lose")) return { kind: "result", who, wins: false, span: span() };
  if (cursor.take("is|are|goes out") || cursor.take("out")) return { kind: "out", who, out: true, span: span() };
  if (cursor.take("is|are|comes back in") || cursor.take("back in"))
    return { kind: "out", who, out: false, span: span() };
  if (cursor.take("see|know each other")) return { kind: "meet", team: who, span: span() };
  if (cursor.take("may")) return { kind: "as", who, span: span(), body: [choice(cursor, start, "may", block)] };
  if (cursor.take("chooses")) return { kind: "as", who, span: span(), body: [choice(cursor, start, "choose", block)] };
  if (ended(cursor)) return { kind: "do", value: who, span: span() };
  if (who.kind !== "name") throw cursor.expected('"=", "+=" or "wins"');
  // A rule may be called without brackets: `draw 2`.
  const listed = cursor.sees("(") ? cursor.attempt(() => whole(cursor, argumentList(cursor))) : undefined;
  const args =
    listed ??
    cursor.attempt(() =>
      whole(
        cursor,
        cursor.list(() => expression(cursor)),
      ),
    );
  if (!args) throw fault(who.span, "unknown-statement", who.name).suggest(who.name, STATEMENT_WORDS);
  const name = { text: who.name, span: who.span };
  return { kind: "do", value: { kind: "call", name, args, span: span() }, span: span() };
}

/** At the word `offer`, if the rest fits: a rule may have that name too. */
function offer(cursor: Cursor, start: number): Statement | undefined {
  const terms = cursor.attempt(() => {
    const gifts = cursor.take("offer") ? collection(cursor) : undefined;
    return gifts && cursor.take("to") ? { gifts, partner: collection(cursor) } : undefined;
  });
  if (!terms) return undefined;
  cursor.expect("for", "offer gifts to partner for wants");
  const wants = collection(cursor);
  const span = cursor.spanFrom(start);
  const hasBody = cursor.sees(":") || (cursor.done && cursor.line.children.length > 0);
  return { kind: "offer", ...terms, wants, span, body: hasBody ? block(cursor) : undefined };
}

function stacked(cursor: Cursor, start: number): Statement | undefined {
  if (!cursor.take("on the stack")) return undefined;
  const target = cursor.take("at") ? postfix(cursor) : undefined;
  return { kind: "stacked", target, span: cursor.spanFrom(start), body: block(cursor) };
}

function whole(cursor: Cursor, args: Expr[]): Expr[] | undefined {
  return ended(cursor) ? args : undefined;
}

export const STATEMENT_WORDS: readonly string[] = [
  ...READERS.keys(),
  "announce",
  "create",
  "else",
  "nothing",
  "reverse",
  "cancel",
  "continue",
];

export function statement(cursor: Cursor): Statement {
  const start = cursor.at;
  const assigned = pause(cursor) ?? assignment(cursor, start);
  if (assigned) return assigned;
  if (isCall(cursor)) return { kind: "do", value: postfix(cursor), span: cursor.spanFrom(start) };
  const command = COMMANDS.find(([phrase]) => cursor.takeLast(phrase))?.[1];
  if (command) return { kind: "command", command, span: cursor.spanFrom(start) };
  if (cursor.takeLast("out") || cursor.takeLast("go out"))
    return { kind: "out", out: true, span: cursor.spanFrom(start) };
  if (cursor.takeLast("back in")) return { kind: "out", out: false, span: cursor.spanFrom(start) };
  if (cursor.sees("announce") && cursor.peek(1)?.kind === "text") {
    const to = nameExpr({ text: "everyone", span: cursor.next().span });
    return { kind: "tell", to, parts: parts(cursor), span: cursor.spanFrom(start) };
  }
  const token = cursor.peek();
  const isName = cursor.sees("wins|loses|.", 1) && token?.text !== "anyone";
  const reader = token?.kind === "word" && !isName ? READERS.get(token.text) : undefined;
  const isChange = (!reader || token?.text === "each") && seesChange(cursor);
  if (isChange) return changeStatement(cursor);
  if (!reader) return lasting(cursor) ?? offer(cursor, start) ?? stacked(cursor, start) ?? sentence(cursor, start);
  cursor.next();
  return reader(cursor, start);
}
