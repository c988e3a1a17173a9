/** Rules, reactions and cards' own rules. Each is lowered once for each kind of call that the game makes. */

import type { Expr, Local } from "../../../ir/expression.js";
import { constant, read } from "../../../ir/shorthand.js";
import type { Rule } from "../../../ir/statement.js";
import * as Ast from "../ast.js";
import { fault } from "../messages.js";
import type { Design } from "../resolve/catalogue.js";
import { checkArity } from "../resolve/rules.js";
import { EMPTY, NONE } from "../untyped.js";
import { snapshot } from "./assignment.js";
import { convert } from "./convert.js";
import { forEachHolding } from "./events.js";
import { lower, lowerAll, lowerAs } from "./expressions.js";
import { enter, instanceKey, passed } from "./functions.js";
import { cover, emit, emitBlock, gather, hold, type Scope, topScope, withName } from "./scope.js";
import { lowerBlock } from "./statements.js";
import { emitIfOnTarget } from "./targets.js";
import { ownedRules } from "./triggers.js";

/** What a called rule takes over from its caller, where the game has a use for it. */
function inherited({ game, inTurn, triggers }: Scope): Partial<Scope> {
  return {
    inTurn: game.features.has("reverse turns") && inTurn,
    triggers: game.events || game.features.has("together") ? triggers : undefined,
  };
}

function keyOf(caller: Scope, name: string, args: readonly Expr[]): string {
  return `${instanceKey(caller, name, args)} ${JSON.stringify(inherited(caller))}`;
}

function emitReactions(scope: Scope, rule: Ast.Procedure, args: readonly (Expr | undefined)[]): void {
  const { game } = scope;
  for (const { rule: reaction, cards } of ownedRules(game)) {
    if (reaction.kind !== "before" || reaction.name.text !== rule.name.text) continue;
    game.used.add(reaction);
    const { player, team, out, inTurn, triggers } = scope;
    const label = { name: "reaction" };
    const start = topScope(game, reaction.span, {
      player,
      team,
      out,
      inTurn,
      triggers,
      instance: scope.instance,
      reaction: label,
    });
    game.attempt(() => {
      if (reaction.params.length > 0) checkArity(reaction.name, rule.params, reaction.params.length);
      forEachHolding(start, reaction, cards, (holding) => {
        const inside = reaction.params.reduce((outer, name, at) => withName(outer, name, args[at]), holding);
        emitBlock(inside, label, (within) => {
          cover(within, reaction.span, `the reaction before "${rule.name.text}"`);
          lowerBlock(within, reaction.body);
        });
      });
    });
  }
}

function instantiate(caller: Scope, declaration: Ast.Procedure, args: readonly Expr[]): Rule {
  const { game } = caller;
  const name = declaration.name.text;
  const key = keyOf(caller, name, args);
  const known = game.instances.get(key);
  if (known) return known;
  const { scope, params } = enter(caller, declaration, args, { ...inherited(caller), instance: key });
  const rule: Rule = { name, params, result: game.inference.types.get(key), body: [] };
  game.instances.set(key, rule);
  game.used.add(declaration);
  const reacts = ownedRules(game).some((owned) => owned.rule.kind === "before" && owned.rule.name.text === name);
  const run = (inside: Scope): void => {
    cover(inside, declaration.span, `rule "${name}"`);
    if (reacts)
      emitReactions(
        inside,
        declaration,
        declaration.params.map((param) => lower(inside, { kind: "name", name: param.text, span: param.span })),
      );
    lowerBlock(inside, declaration.body);
  };
  rule.body = gather(scope, (inside) => (reacts ? emitBlock(inside, game.label("rule to cancel"), run) : run(inside)), {
    rule,
  });
  return rule;
}

function givesValue(body: Ast.Block): boolean {
  let found = false;
  Ast.walk(body, (node) => {
    found ||= node.kind === "return" && node.value !== undefined;
  });
  return found;
}

export function callRule(scope: Scope, name: Ast.Name, args: readonly Expr[], wanted: boolean): Expr {
  const { game } = scope;
  const declaration = game.rules.get(name.text);
  if (!declaration) return NONE;
  checkArity(name, declaration.params, args.length);
  if (!scope.out) throw fault(name.span, "rule-not-allowed", name.text);
  if (wanted && !givesValue(declaration.body)) throw fault(name.span, "no-value", name.text);
  // A call takes about three times the stack that other nesting does.
  game.work.depth += 2;
  const rule = instantiate(scope, declaration, args);
  game.work.depth -= 2;
  const into: Local | undefined = wanted && rule.result ? { name: "result", type: rule.result } : undefined;
  emit(scope, { op: "call", rule, args: passed(scope, args), into });
  if (wanted && !into) game.guessed.add(rule);
  return into ? read(into) : NONE;
}

export function lowerReturn(scope: Scope, node: Ast.StatementOf<"return">): void {
  const { game, rule } = scope;
  if (scope.together) throw fault(node.span, "return-in-together");
  if (scope.reaction) emit(scope, { op: "exit", label: scope.reaction });
  else if (!rule) throw fault(node.span, "stray-return");
  else if (!node.value) emit(scope, { op: "return" });
  else {
    const plain = lower(scope, node.value);
    const value =
      plain.op === "place" && rule.result && rule.result !== "location" ? snapshot(scope, node.value, plain) : plain;
    if (value === NONE || value === EMPTY) emit(scope, { op: "return" });
    else {
      if (!rule.result && game.guessed.has(rule)) game.inference.learn(scope.instance, value.type);
      rule.result ??= value.type;
      emit(scope, { op: "return", value: convert(scope, value, rule.result, node.value.span) });
    }
  }
}

/** A card's `on NAME` block. It takes the card before its own parameters. */
export function cardRule(
  caller: Scope,
  declaration: Ast.Procedure,
  design: Design,
  args: readonly Expr[],
  key: string,
): Rule {
  const self: Ast.Name = { text: "this", span: { ...declaration.span, length: 0 } };
  const named = args.map((_, at) => declaration.params[at] ?? { ...self, text: `argument ${at + 1}` });
  const { scope, params } = enter(
    caller,
    { params: [self, ...named], span: declaration.span },
    [constant(0, "card"), ...args],
    { ...inherited(caller), instance: key },
  );
  const rule: Rule = { name: `${declaration.keyword ?? design.name} ${declaration.name.text}`, params, body: [] };
  caller.game.used.add(declaration);
  const own = read(params[params.length - 1 - args.filter((arg) => arg !== NONE && arg !== EMPTY).length]);
  // Filled in later, so that cards that run each other do not deepen the stack.
  caller.game.pending.push(() => {
    if (declaration.params.length > args.length)
      caller.game.attempt(() => checkArity(declaration.name, declaration.params, args.length));
    const inside = declaration.params
      .slice(args.length)
      .reduce((outer, name) => withName(outer, name, undefined), scope);
    rule.body = gather(
      inside,
      (within) => {
        cover(within, declaration.span, `"on ${declaration.name.text}" of ${declaration.keyword ?? design.name}`);
        if (declaration.keyword) lowerBlock(within, declaration.body);
        else emitIfOnTarget(within, design, declaration, (aimed) => lowerBlock(aimed, declaration.body));
      },
      { rule, self: own },
    );
  });
  return rule;
}

export function lowerRun(scope: Scope, node: Ast.StatementOf<"run">): void {
  const { game } = scope;
  const { name } = node;
  const card = lowerAs(scope, node.card, "card");
  const args = lowerAll(scope, node.args);
  const { blocks } = game.cards;
  if (!blocks.some((block) => block.name.text === name.text) && !game.removedRules.has(name.text))
    throw game.unknown(
      name,
      "unknown-card-rule",
      blocks.map((block) => block.name.text),
    );
  const keywords = new Set(blocks.flatMap((block) => (block.name.text === name.text && block.keyword) || []));
  // A keyword's block may change what the card and the arguments were worked out from.
  const [own, ...given] = [card, ...args].map((value) =>
    keywords.size > 0 && value !== EMPTY ? hold(scope, value) : value,
  );
  for (const keyword of [...keywords, undefined])
    emit(scope, {
      op: "dispatch",
      on: own,
      rules: blocksByCard(scope, name, given, keyword),
      args: passed(scope, [own, ...given]),
    });
}

/** By card: its own block of this name, or that of one of its keywords. */
function blocksByCard(scope: Scope, name: Ast.Name, args: readonly Expr[], keyword?: string): (Rule | undefined)[] {
  const { game } = scope;
  const key = keyOf(scope, `on ${name.text}${keyword ? ` of ${keyword}` : ""}`, args);
  let rules = game.dispatches.get(key);
  if (!rules) {
    const made = new Map<Ast.Procedure, Rule>();
    rules = game.cards.cards.map((design) => {
      const block = design.rules.findLast(
        (rule) => rule.kind === "on" && rule.name.text === name.text && rule.keyword === keyword,
      );
      if (block?.kind !== "on") return undefined;
      if (!made.has(block)) made.set(block, cardRule(scope, block, design, args, key));
      return made.get(block);
    });
    game.dispatches.set(key, rules);
  }
  return rules;
}
