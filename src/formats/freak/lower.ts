/** The game of SystemFreak in the IR. The system enters it only through one function, which says what is allowed. */
import type { Span } from "../../core/diagnostic.js";
import type { Expr, Func, Local } from "../../ir/expression.js";
import { type Family, numberedSeat, type Program, type Variable } from "../../ir/program.js";
import { arithmetic, compare, constant, contents, variable as current, isNone, not, size } from "../../ir/shorthand.js";
import type { Alternative, Block, Label, Statement } from "../../ir/statement.js";
import type { Type } from "../../ir/types.js";
import { read } from "../../ir/walk.js";
import { CARDS } from "./cards.js";
import { byCard, lowerRules } from "./lower-rules.js";
import type { System } from "./system.js";
import * as table from "./table.js";

const { HAND, MAIN_LINE, SIDE_LINES, STOCK, MISTAKES, SCORE, SHOWN } = table;

/** Nothing in the game points into the system's file, since a debugger or an error would then show a rule. */
const span: Span = { file: "SystemFreak", line: 1, column: 1, length: 0 };
const MOST_SHUFFLES = 100;
const CARD_LIST: Type = { list: "card" };
const FACE_NUMBERS = byCard((card) => card);
const [ZERO, ONE] = [constant(0), constant(1)];

const local = (name: string, type: Type): Local => ({ name, type });
const place = (family: Family, owner?: Expr, index?: Expr): Expr => ({
  op: "place",
  family,
  owner,
  index,
  type: "location",
});
const ordered = (location: Expr): Expr => ({ op: "ordered", location, type: CARD_LIST });
const reversed = (of: Expr): Expr => ({ op: "reverse", of, type: of.type });
const faceOf = (key: Expr): Expr => ({ op: "lookup", table: FACE_NUMBERS, key, type: "int" });

function firstThat(cards: Expr, test: (card: Expr) => Expr): Expr {
  const item = local("each", "card");
  const of: Expr = { op: "filter", of: cards, each: { item, body: test(read(item)) }, type: CARD_LIST };
  return { op: "first", of, type: "card" };
}

/** Of two identical cards, the one that has been held longer is the one that is played. */
function oldestOfEachFace(hand: Expr): Expr {
  const [card, twins] = [local("each", "card"), local("twins", CARD_LIST)];
  const byFace = { item: card, body: faceOf(read(card)) };
  const groups: Expr = { op: "groups", of: ordered(hand), each: byFace, type: { list: CARD_LIST } };
  const oldest: Expr = { op: "first", of: read(twins), type: "card" };
  const of: Expr = { op: "map", of: groups, each: { item: twins, body: oldest }, type: CARD_LIST };
  return { op: "convert", of, type: "cards" };
}

const assign = (target: Local, value: Expr): Statement => ({ op: "assign", local: target, value, span });
const set = (variable: Variable, owner: Expr | undefined, value: Expr): Statement => ({
  op: "set",
  variable,
  owner,
  value,
  span,
});
const when = (test: Expr, yes: Block, no: Block = []): Statement => ({ op: "if", test, yes, no, span });
const move = (cards: Expr, to: Expr, under?: boolean): Statement => ({ op: "move", cards, to, under, span });
const exit = (label: Label): Statement => ({ op: "exit", label, span });
const tell = (...parts: (string | Expr)[]): Statement => ({ op: "tell", parts, span });
const deal = (count: Expr, to: Expr): Statement => ({ op: "deal", count, from: place(STOCK), to, span });
const shuffle: Statement = { op: "shuffle", location: place(STOCK), span };

function each(item: Local, from: number, to: number, body: Block): Statement {
  const [first, last] = [constant(from, item.type), constant(to, item.type)];
  return { op: "for", item, of: { op: "range", from: first, to: last, type: { list: item.type } }, body, span };
}

/** The starting cards are found before any is laid, so that nobody sees which cards were passed over. */
function layStartingCards(allowed: Func, count: number): Block {
  const [line, card] = [local("line", CARD_LIST), local("card", "card")];
  const [laid, attempt]: Label[] = [{ name: "start" }, { name: "attempt" }];
  const left: Expr = { op: "without", left: reversed(ordered(place(STOCK))), right: read(line), type: CARD_LIST };
  const lay = each(local("step", "int"), 1, count, [
    assign(
      card,
      firstThat(left, (each) => ({ op: "call", func: allowed, args: [each, read(line)], type: "bool" })),
    ),
    when(isNone(read(card)), [exit(attempt)]),
    assign(line, {
      op: "with",
      left: read(line),
      right: { op: "list", items: [read(card)], type: CARD_LIST },
      type: CARD_LIST,
    }),
  ]);
  const tries = each(local("try", "int"), 1, MOST_SHUFFLES, [
    shuffle,
    assign(line, { op: "list", items: [], type: CARD_LIST }),
    { op: "block", label: attempt, body: [lay, exit(laid)], span },
  ]);
  const why = `The starting cards could not be laid in ${MOST_SHUFFLES} shuffles. Let the system allow more cards, or start with fewer.`;
  return [
    { op: "block", label: laid, body: [tries, { op: "fail", parts: [why], span }], span },
    move(read(line), place(MAIN_LINE)),
    shuffle,
  ];
}

function turn(allowed: Func, seat: Expr, game: Label): Block {
  const hand = place(HAND, seat);
  const [card, held] = [local("card", "card"), local("held", CARD_LIST)];
  const length = size(contents(place(MAIN_LINE)));
  const fits = (candidate: Expr): Expr => ({
    op: "call",
    func: allowed,
    args: [candidate, ordered(place(MAIN_LINE))],
    type: "bool",
  });
  const penalty: Block = [
    set(MISTAKES, seat, arithmetic("+", current(MISTAKES, seat), ONE)),
    when(compare("==", size(contents(place(STOCK))), ZERO), [
      set(SCORE, seat, arithmetic("-", constant(table.HAND_SIZE), size(contents(hand)))),
      tell("The stock has run out."),
      exit(game),
    ]),
    deal(ONE, hand),
  ];
  const play: Alternative = {
    label: "play",
    params: [{ local: card, from: oldestOfEachFace(hand) }],
    musts: [],
    body: [
      when(
        fits(read(card)),
        [move(read(card), place(MAIN_LINE))],
        [tell(read(card), " is not allowed."), move(read(card), place(SIDE_LINES, undefined, length)), ...penalty],
      ),
    ],
    span,
  };
  const wrong = local("wrong", "card");
  const mark = arithmetic("+", arithmetic("*", length, constant(CARDS.length)), faceOf(read(wrong)));
  const noteWrong = (cards: Expr): Statement => {
    const marks: Expr = { op: "map", of: cards, each: { item: wrong, body: mark }, type: SHOWN.type };
    return set(SHOWN, undefined, { op: "with", left: current(SHOWN), right: marks, type: SHOWN.type });
  };
  const position: Expr = { op: "position", of: read(held), item: read(card), type: "int" };
  const claim: Alternative = {
    label: "no play",
    params: [],
    musts: [],
    body: [
      assign(held, ordered(hand)),
      { op: "show", cards: read(held), span },
      assign(card, firstThat(read(held), fits)),
      when(
        isNone(read(card)),
        [
          noteWrong(read(held)),
          tell(seat, " is right: no card in that hand is allowed."),
          move(reversed(read(held)), place(STOCK), true),
          deal(arithmetic("-", size(read(held)), ONE), hand),
        ],
        [
          noteWrong({ op: "slice", of: read(held), from: ONE, to: arithmetic("-", position, ONE), type: CARD_LIST }),
          tell(seat, " is wrong: ", read(card), " is allowed."),
          move(read(card), place(MAIN_LINE)),
          ...penalty,
        ],
      ),
    ],
    span,
  };
  const score = arithmetic("-", constant(table.HAND_SIZE), size(contents(hand)));
  const holdsCards = compare(">", size(contents(hand)), ZERO);
  return [
    { op: "choose", chooser: seat, alternatives: [play, claim], span },
    when(not(holdsCards), [
      set(SCORE, seat, constant(table.HAND_SIZE + table.GOING_OUT_BONUS)),
      tell(seat, " goes out."),
      exit(game),
    ]),
    set(SCORE, seat, score),
  ];
}

export function lowerSystem(system: System, title: string, players: number): Program {
  const allowed = lowerRules(system.rules);
  const [seat, scored] = [local("seat", "player"), local("player", "player")];
  const game: Label = { name: "game" };
  const eachSeat = (body: Block): Statement => each(seat, 0, players - 1, body);
  const body: Block = [
    ...layStartingCards(allowed, system.startingCards),
    eachSeat([deal(constant(table.HAND_SIZE), place(HAND, read(seat)))]),
    { op: "block", label: game, body: [{ op: "loop", body: [eachSeat(turn(allowed, read(seat), game))], span }], span },
    eachSeat([{ op: "measure", name: "mistakes", value: current(MISTAKES, read(seat)), player: read(seat), span }]),
    tell(`The system was: ${system.description}`),
  ];
  return {
    title,
    howToPlay: table.HOW_TO_PLAY,
    seats: Array.from({ length: players }, (_, index) => numberedSeat(index)),
    minPlayers: 1,
    maxPlayers: table.MOST_PLAYERS,
    teams: [],
    lowestWins: false,
    options: [],
    symbols: [],
    faces: table.FACES,
    families: [STOCK, MAIN_LINE, SIDE_LINES, HAND],
    startsIn: byCard(() => 0),
    variables: [SCORE, MISTAKES, SHOWN],
    main: { name: "main", params: [], body },
    scoreOf: { name: "score", params: [scored], body: current(SCORE, read(scored)) },
    strategies: [],
    coverage: [],
    secretRules: true,
    difficulty: system.difficulty,
    board: { notes: SHOWN, draw: (view, shown) => table.boardOf(system, view, shown) },
    sources: {},
  };
}
