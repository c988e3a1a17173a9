/** `offer GIFTS to PARTNER for WANTS`: the partner accepts or refuses, and the cards change hands. */
import type { Expr } from "../../../ir/expression.js";
import type { Variable } from "../../../ir/program.js";
import {
  and,
  bool,
  compare,
  contents,
  filter,
  int,
  isEmpty,
  isNone,
  join,
  map,
  missing,
  not,
  placeOf,
  range,
  read,
} from "../../../ir/shorthand.js";
import type * as Ast from "../ast.js";
import { textAt } from "../ast.js";
import { spanKey } from "../resolve/declarations.js";
import { lowerChoose } from "./choices.js";
import type { Context } from "./context.js";
import { lowerAs } from "./expressions.js";
import { kindOf } from "./kinds.js";
import { declareOffTable } from "./narration.js";
import { callOwnWith } from "./own-rules.js";
import { emitTransfer } from "./passage.js";
import { ownerOfPlace, place } from "./places.js";
import { currentPlayer, emit, emitFor, emitIf, hold, newLocal, type Scope } from "./scope.js";
import { playersOf } from "./seating.js";
import { lowerBlock } from "./statements.js";
import { runTriggers } from "./triggers.js";
import { actingScope } from "./turns.js";

/** Each card goes to the receiver's location of the same name as the one that it leaves. */
function emitHandOver(scope: Scope, cards: Expr, giver: Expr, receiver: Expr): void {
  for (const family of scope.game.families.filter(({ owner }) => owner === "player")) {
    const pass = (inside: Scope, index?: Expr): void => {
      const there = hold(inside, join("without", cards, join("without", cards, contents(place(family, giver, index)))));
      emitIf(inside, not(isEmpty(there)), (moving) =>
        emitTransfer(moving, { op: "move", cards: there, to: place(family, receiver, index) }),
      );
    };
    if (family.count === undefined) pass(scope);
    else emitFor(scope, range(int(1), int(family.count)), { name: "index", type: "int" }, pass);
  }
}

/** While an offer is open it is part of the position, so that views and bots that learn have it. */
function emitTerms(scope: Scope, gifts: Expr, wants: Expr): void {
  const [offered, wanted] = termsOf(scope.game);
  emit(scope, { op: "set", variable: offered, value: gifts });
  emit(scope, { op: "set", variable: wanted, value: wants });
}

function termsOf(game: Context): Variable[] {
  return game.memo("terms of an offer", () =>
    ["cards offered", "cards wanted"].map((name) => ({
      name,
      owner: "table",
      type: "cards",
      visibility: "open",
      initial: 0,
    })),
  );
}

/** Emitted at the start of the game. At a table, the prompt says the same. */
export function declareOffers(start: Scope): void {
  for (const of of start.game.features.has("offer") ? termsOf(start.game) : []) declareOffTable(start, of);
}

function emitShowing(scope: Scope, gifts: Expr, partner: Expr): void {
  const unseen = hold(
    scope,
    filter(gifts, (card) => not({ op: "faceUp", card, type: "bool" })),
  );
  emitIf(scope, not(isEmpty(unseen)), (inside) =>
    emit(inside, { op: "show", cards: unseen, to: playersOf(inside, partner, inside.span) }),
  );
}

/** It runs in a rule of its own for each statement, so that a failure names the line. */
function emitCheck(scope: Scope, cards: Expr, holder: Expr): void {
  const others = filter(cards, (card) => compare("!=", ownerOfPlace(scope.game, placeOf(card), "player"), holder));
  emitIf(scope, isNone(holder), (inside) => emit(inside, { op: "fail", parts: ["This offer is made to nobody."] }));
  emitIf(scope, not(isEmpty(others)), (inside) =>
    emit(inside, { op: "fail", parts: [holder, " cannot trade ", others, ", since they do not hold it."] }),
  );
}

export function lowerOffer(scope: Scope, node: Ast.StatementOf<"offer">): void {
  const { span } = node;
  const player = currentPlayer(scope, span, "offer");
  const [gifts, wants] = [node.gifts, node.wants].map((cards) => hold(scope, lowerAs(scope, cards, "cards")));
  const partner = hold(scope, lowerAs(scope, node.partner, "player"));
  for (const side of [
    [gifts, player],
    [wants, partner],
  ])
    callOwnWith(scope, `passage of the offer at ${spanKey(span)}`, side, (inside, ...args) =>
      emitCheck({ ...inside, span }, args[0], args[1]),
    );
  callOwnWith(scope, "passage of an offer", [gifts, partner], emitShowing);
  callOwnWith(scope, "passage of terms", [gifts, wants], emitTerms);
  const accepted = read(newLocal(scope, "accepted", bool(false)));
  const asking = actingScope(scope, partner);
  // No game can have these names.
  const named = (name: string, value: Expr): Ast.Expr => {
    asking.names.bindings.set(`the ${name}`, { value });
    return { kind: "name", name: `the ${name}`, span: { ...span, length: 0 } };
  };
  const agree: Ast.Statement = {
    kind: "assign",
    target: named("answer", accepted),
    operator: "=",
    value: named("yes", and()),
    span,
  };
  lowerChoose(asking, {
    kind: "choose",
    mode: "choose",
    // The gifts have been shown, but a prompt names only the cards that are still in sight.
    prompt: [
      named("trader", player),
      textAt(span, "offers you"),
      named(
        "gifts",
        map(gifts, (card) => kindOf(scope.game, card)),
      ),
      textAt(span, "for"),
      named("wants", wants),
    ],
    alternatives: [
      { label: "accept", params: [], body: [agree], span },
      { label: "refuse", params: [], body: [], span },
    ],
    span,
  });
  callOwnWith(scope, "passage of terms", [missing("cards"), missing("cards")], emitTerms);
  const trade = (inside: Scope): void => {
    callOwnWith(inside, "passage of a trade", [gifts, player, partner], emitHandOver);
    callOwnWith(inside, "passage of a trade", [wants, partner, player], emitHandOver);
    runTriggers(inside);
    lowerBlock(inside, node.body ?? []);
  };
  emitIf(scope, accepted, trade, (inside) => lowerBlock(inside, node.declined ?? []));
}
