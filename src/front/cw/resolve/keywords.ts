/** Keywords: attributes that bring their own rules and reminder text to every card that has them. */
import type { Span } from "../../../core/diagnostic.js";
import type { OptionValue } from "../../../core/engine.js";
import { capitalised } from "../../../core/table-words.js";
import { asTyped, quoted, spaced } from "../../../core/text.js";
import { itemsInCell } from "../../sheet/columns.js";
import type * as Ast from "../ast.js";
import { isTruth, walk } from "../ast.js";
import { fault } from "../messages.js";
import type { Design } from "./catalogue.js";
import type { Declarations } from "./declarations.js";

type Keyword = Ast.DeclarationOf<"keyword">;

/** The attribute under which a card may list its keywords. */
const LISTED = "keywords";

/** A game's own replaces a module's of the same name. */
export function declareKeywords(game: Declarations): void {
  const byName = new Map<string, Keyword>();
  for (const keyword of game.declared("keyword")) {
    const { text, span } = keyword.name;
    const earlier = byName.get(text)?.span;
    if (earlier?.file === span.file) game.report(fault(span, "declared-twice", text, earlier.line));
    byName.set(text, keyword);
  }
  game.keywords.push(...byName.values());
  for (const { name } of game.keywords) {
    game.attributeSpans.set(name.text, name.span);
    game.note(name, "attribute", name.span);
  }
}

export const listsKeywords = (game: Declarations, attribute: string): boolean =>
  attribute === LISTED && game.features.has("keyword");

/** Turns `keywords: guard, armour 2` into an attribute for each. */
export function spreadKeywords(game: Declarations, attributes: Map<string, OptionValue>, span: Span): void {
  const listed = listsKeywords(game, LISTED) ? attributes.get(LISTED) : undefined;
  if (listed === undefined) return;
  attributes.delete(LISTED);
  const names = game.keywords.map(({ name }) => name.text);
  for (const item of itemsInCell(String(listed))) {
    const [, word, amount] = /^(.*?)(?:\s+(\d{1,9}))?\.?$/s.exec(item) ?? [];
    const name = names.find((known) => asTyped(known) === asTyped(word));
    if (name) attributes.set(name, amount ? Number(amount) : true);
    else if (!game.unread.has(word)) game.report(fault(span, "unknown-keyword", quoted(word)).suggest(word, names));
  }
}

function changesTo(game: Declarations, keyword: string): Ast.Change[] {
  const found: Ast.Change[] = [];
  walk(game.rulesWritten, (node) => {
    if (node.kind === "change" || node.kind === "aura")
      found.push(...node.changes.filter(({ attribute }) => attribute.text === keyword));
  });
  return found;
}

/** The rule, applying only while its card has the keyword. */
function whileItHas(rule: Ast.CardRule, keyword: string, isNumber: boolean): Ast.CardRule {
  const span = { ...rule.span, length: 0 };
  const value: Ast.Expr = {
    kind: "member",
    of: { kind: "name", name: "this", span },
    name: { text: keyword, span },
    span,
  };
  const test: Ast.Expr = isNumber
    ? { kind: "binary", operator: ">", left: value, right: { kind: "number", value: 0, span }, span }
    : value;
  if (rule.kind === "trigger" || rule.kind === "aura") {
    const { condition: right } = rule;
    return { ...rule, condition: right ? { kind: "binary", operator: "and", left: test, right, span } : test };
  }
  if (rule.kind !== "ability")
    return "body" in rule ? { ...rule, body: [{ kind: "if", test, yes: rule.body, span: rule.span }] } : rule;
  const must: Ast.Statement = { kind: "must", test, ifAble: false, message: `It has no ${spaced(keyword)}`, span };
  return { ...rule, move: { ...rule.move, body: [must, ...(rule.move.body ?? [])] } };
}

function remind({ attributes }: Design, { name, reminder }: Keyword): void {
  const value = attributes.get(name.text);
  const text = String(attributes.get("text") ?? "");
  if (!reminder || !value || text.includes(reminder)) return;
  const title = capitalised(name.text);
  attributes.set("text", `**${title}${value === true ? "" : ` ${value}`}** (${reminder})\n${text}`.trim());
}

/** Once the cards are as they will be. A keyword that a card may gain in play gives its rules to all of them. */
export function applyKeywords(game: Declarations, designs: readonly Design[]): void {
  // Each reminder goes before the text so far.
  for (const keyword of game.keywords.toReversed()) for (const design of designs) remind(design, keyword);
  for (const { name, rules } of game.keywords) {
    const having = designs.filter(({ attributes }) => attributes.has(name.text));
    const made = changesTo(game, name.text);
    const changes = made.length > 0;
    const like = having[0]?.attributes.get(name.text) ?? (made.every(isTruth) ? false : 0);
    const odd = having.find(
      ({ attributes }) => typeof like === "string" || typeof attributes.get(name.text) !== typeof like,
    );
    if (odd)
      game.report(fault(odd.span, "bad-keyword-value", odd.name, name.text, quoted(odd.attributes.get(name.text))));
    game.absentAttributes.set(name.text, like);
    const own = rules.map((rule) => {
      const marked = rule.kind === "on" ? { ...rule, keyword: name.text } : rule;
      return changes ? whileItHas(marked, name.text, typeof like === "number") : marked;
    });
    for (const design of changes ? designs : having.filter(({ attributes }) => attributes.get(name.text)))
      design.rules.push(...own);
    for (const rule of own) if (rule.kind === "on") game.removedRules.add(rule.name.text);
  }
}
