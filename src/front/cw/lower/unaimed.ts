/** Warnings about cards that are played without the targets that they ask for. */
import { listed, spaced } from "../../../core/text.js";
import { evaluate } from "../../../ir/evaluate.js";
import type { Expr, Local } from "../../../ir/expression.js";
import type { Alternative } from "../../../ir/statement.js";
import { freeLocals } from "../../../ir/walk.js";
import type * as Ast from "../ast.js";
import { mentions, walk } from "../ast.js";
import { fault } from "../messages.js";
import type { Context } from "./context.js";
import { targetOf, usesTarget } from "./targets.js";

const MOST_NAMED = 3;

/** The moves that say `at its target`; undefined where the rules also set targets by hand, and anything may be meant. */
function aimedMoves(game: Context): Ast.Alternative[] | undefined {
  return game.memo("aimed moves", () => {
    const moves: Ast.Alternative[] = [];
    let byHand = game.unread.size > 0;
    walk(game.rulesWritten, (node) => {
      if (node.kind === "choose") moves.push(...node.alternatives.filter(({ aimed }) => aimed));
      if (node.kind === "ability" && node.move.aimed) moves.push(node.move);
      if (node.kind === "assign") byHand ||= /\btarget(_player)?$/.test(game.quote(node.target.span));
    });
    return { moves: byHand ? undefined : moves };
  }).moves;
}

/** The `on` blocks that these lines are sure to run for the card of this name. */
function blocksRun(game: Context, lines: Ast.Block, card: string, entered = new Set<object>()): string[] {
  const isCard = (node: Ast.Expr): boolean => node.kind === "name" && node.name === card;
  const within = (rule: Ast.Procedure | undefined, at: number): string[] =>
    rule?.params[at] && !entered.has(rule) ? blocksRun(game, rule.body, rule.params[at].text, entered.add(rule)) : [];
  return lines.flatMap((line) => {
    if (line.kind === "run") return isCard(line.card) ? line.name.text : [];
    if (line.kind === "do" && line.value.kind === "call")
      return within(game.rules.get(line.value.name.text), line.value.args.findIndex(isCard));
    const isStacked = line.kind === "move" && line.cards.some(isCard) && mentions(line.to, "stack");
    return isStacked ? within(game.rules.get("resolve"), 0) : [];
  });
}

/** Whether the card plainly can meet the test. What it costs is taken to be affordable at some time. */
function canMeet(test: Expr, local: Local, card: number): boolean {
  if (!freeLocals(test).has(local)) return true;
  const value = evaluate(test, new Map([[local, card]]));
  if (value !== undefined) return value !== 0;
  if (test.op === "and") return canMeet(test.left, local, card) && canMeet(test.right, local, card);
  const isPrice = (one: Expr): boolean =>
    one.op === "compare" && /[<>]/.test(one.operator) && [one.left, one.right].some(({ op }) => op === "variable");
  // A cost that can change is first tested for being a number at all.
  const isNumber =
    test.op === "or" && [test.left, test.right].every((one) => one.op === "compare" && /[<>]/.test(one.operator));
  return isPrice(test) || isNumber;
}

/**
 * Only the rules could tell which cards come to a location, and one may have kept its target there. So a move is doubted
 * only if it takes from where an aimed move does.
 */
export function warnIfUnaimed(
  game: Context,
  node: Ast.Alternative,
  offered: Pick<Alternative, "params" | "musts">,
): void {
  const [[written], [param]] = [node.params, offered.params];
  if (!game.features.has("target") || node.aimed || !node.body || param?.local.type !== "card") return;
  const sourceOf = ({ from }: Ast.Param): Ast.Expr => (from.kind === "where" ? from.of : from);
  const sources = game.families.filter(({ name }) => mentions(sourceOf(written), name));
  const aimed = aimedMoves(game) ?? [];
  if (!aimed.some(({ params }) => sources.some(({ name }) => params[0] && mentions(sourceOf(params[0]), name)))) return;
  const run = blocksRun(game, node.body, written.name.text);
  const { from, local } = param;
  const cards = game.cards.designs.filter((design) => {
    const blocks = design.rules.filter(
      (rule) => rule.kind === "on" && run.includes(rule.name.text) && usesTarget(rule),
    );
    if (!targetOf(design) || blocks.length === 0 || game.tokens.has(design)) return false;
    const card = game.cards.cards.indexOf(design);
    if (from.op === "filter" && !canMeet(from.each.body, from.each.item, card)) return false;
    return offered.musts.every(({ test }) => canMeet(test, local, card));
  });
  const names = cards.map(({ name }) => spaced(name));
  if (names.length > 0) game.report(fault(node.span, "never-aimed", listed(names, MOST_NAMED)));
}

export function warnIfNothingAims(game: Context): void {
  if (!game.features.has("target") || aimedMoves(game)?.length !== 0) return;
  const target = game.cards.designs.map(targetOf).find(Boolean);
  if (target) game.report(fault(target.span, "target-never-picked"));
}
