/** Variables and their starting values. */

import { evaluate } from "../../../ir/evaluate.js";
import type { Expr } from "../../../ir/expression.js";
import type { Variable } from "../../../ir/program.js";
import { constant, int, map, range, size } from "../../../ir/shorthand.js";
import { isScalar, noneOf } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { spanKey } from "../resolve/declarations.js";
import { keyNamed } from "../resolve/keys.js";
import { eachItem, isFree } from "../resolve/locations.js";
import { familiesNamed } from "../resolve/tokens.js";
import { BUILT_IN } from "../standard.js";
import { EMPTY, NONE } from "../untyped.js";
import { describe } from "../words.js";
import { snapshot } from "./assignment.js";
import type { Context } from "./context.js";
import { convert, isListOf } from "./convert.js";
import { lower, lowerAs } from "./expressions.js";
import { allKinds } from "./kinds.js";
import { valuesNamed } from "./names.js";
import { emit, emitFor, type Scope, topScope } from "./scope.js";
import { allTeams, everyone } from "./seating.js";

type Block = Ast.DeclarationOf<"state">;

function namesIn({ symbols }: Context, keys: Expr): string[] | undefined {
  if (keys.op !== "list" || isListOf(keys.type, "bool")) return undefined;
  return keys.items.map((key) => (key.op === "const" ? symbols[key.value].name : ""));
}

function declareVariable(start: Scope, block: Block, node: Ast.VariableDecl, only?: number[]): void {
  const { game } = start;
  const { name, visibility } = node;
  const { owner } = block;
  const scope = { ...start, span: name.span };
  const key = keyNamed(game, node.count)?.text;
  const values = key && !game.slots.table.has(key) ? valuesNamed(game, key) : undefined;
  const listed = values ?? (key === "kind" && !game.slots.table.has(key) ? allKinds(game) : undefined);
  const keys = listed && !isListOf(listed.type, "int") ? listed : undefined;
  const startingValue = (inside: Scope): Expr => {
    const value = snapshot(inside, node.value, lower(inside, node.value));
    const count = keys ? size(keys) : node.count && lowerAs(inside, node.count, "int");
    if (!count) return value;
    if (value === NONE || value === EMPTY) throw fault(node.value.span, "untyped-list");
    return map(range(int(1), count), () => value);
  };
  const ownerScope = (inside: Scope, who: Expr): Scope =>
    owner === "table" ? inside : { ...inside, [owner === "card" ? "self" : owner]: who };
  const sample = startingValue(
    ownerScope(
      { ...scope, out: [] },
      {
        op: "local",
        local: { name: owner, type: owner === "table" ? "int" : owner },
        type: owner === "table" ? "int" : owner,
      },
    ),
  );
  const isUntyped = sample === NONE || sample === EMPTY;
  const learnt = isUntyped ? game.inference.types.get(spanKey(name.span)) : undefined;
  const type = learnt ?? sample.type;
  if (owner === "card" && !isScalar(type)) throw fault(name.span, "list-on-card");
  if (owner === "table" && (visibility === "private" || visibility === "outward"))
    game.report(fault(name.span, "private-on-table", visibility));
  if (name.text === "score" && (owner === "player" || owner === "team")) {
    // Everyone has a score already, so this only says where it starts.
    const score = game.internal("score", "int", 0, owner, "score");
    emitFor(
      scope,
      owner === "player" ? everyone(game) : allTeams(game),
      { name: owner, type: owner },
      (inside, who) => {
        emit(inside, {
          op: "set",
          variable: score,
          owner: who,
          value: lowerAs(ownerScope(inside, who), node.value, "int"),
        });
      },
    );
    return;
  }
  const fixed = isUntyped ? undefined : evaluate(sample);
  const isNew = isFree(
    game,
    owner,
    name,
    only,
    (earlier) =>
      "type" in earlier && earlier.visibility === visibility && JSON.stringify(earlier.type) === JSON.stringify(type),
  );
  const earlier = game.slots[owner].get(name.text);
  const initial = fixed ?? (isScalar(type) ? noneOf(type) : 0);
  // The bookkeeping of the language's own modules is in no view or log.
  const role = owner === "table" && BUILT_IN.has(name.span.file) ? "internal" : undefined;
  const variable: Variable =
    earlier && "variable" in earlier
      ? earlier.variable
      : {
          name: name.text,
          owner,
          only: only && [...only],
          type,
          visibility,
          initial,
          role,
          keys: keys && namesIn(game, keys),
        };
  if (isNew) {
    game.variables.push(variable);
    if (key && values && variable.keys) game.byValue.set(variable, { attribute: key, values });
    game.slots[owner].set(name.text, { variable, span: name.span, untyped: isUntyped && !learnt ? sample : undefined });
  }
  game.note(name, "variable", name.span, describe(type));
  if (owner === "card") {
    const valueFor = (inside: Scope, card: Expr): Expr =>
      convert(inside, startingValue(topScope(game, name.span, { self: card, out: inside.out })), type, name.span);
    game.cardStarts.push({ variable, within: block.within && familiesNamed(game, block.within), valueFor });
  }
  if (isUntyped || fixed === variable.initial) return;
  const set = (inside: Scope, who?: Expr): void =>
    emit(inside, {
      op: "set",
      variable,
      owner: who,
      value: convert(inside, startingValue(who ? ownerScope(inside, who) : inside), type, name.span),
    });
  if (owner === "table") set(scope);
  else if (only) for (const one of only) set(scope, constant(one, owner));
  else
    emitFor(
      scope,
      owner === "player"
        ? everyone(game)
        : owner === "team"
          ? allTeams(game)
          : range(constant(0, "card"), constant(game.cards.cards.length - 1, "card")),
      { name: owner, type: owner },
      set,
    );
}

/** A starting value that is not a plain number or name is assigned by statements, which go to `start`. */
export function declareVariables(start: Scope): void {
  eachItem(start.game, (block, node, only) => node.kind === "variable" && declareVariable(start, block, node, only));
}
