/** Values of cards that look mistyped: `needs: iron, spices`, where the goods are iron and spice. */
import type { Span } from "../../../core/diagnostic.js";
import { quoted } from "../../../core/text.js";
import { holdsText } from "../../sheet/columns.js";
import { isSlip, MOST_COMMON } from "../../sheet/slips.js";
import { walk } from "../ast.js";
import { fault } from "../messages.js";
import { DISPLAY_ATTRIBUTES, itemsOf } from "./catalogue.js";
import type { Declarations } from "./declarations.js";

interface Use {
  readonly value: string;
  readonly span: Span;
  /** One of the values that a `cards` block makes its cards from, and so meant. */
  readonly isListed?: boolean;
  readonly inSheet?: boolean;
}

/** By attribute, each word that a line or a cell gives it; and the words that the rules name elsewhere. */
function gatherWords(game: Declarations): { uses: Map<string, Use[]>; named: Set<string> } {
  const uses = new Map<string, Use[]>();
  const add = (attribute: string, use: Use): void => {
    if (attribute === "name" || holdsText(attribute) || DISPLAY_ATTRIBUTES.includes(attribute)) return;
    if (!game.cards.valueInfo.get(attribute)?.has(use.value)) return;
    if (!uses.get(attribute)?.push(use)) uses.set(attribute, [use]);
  };
  const inLines = new Set<object>();
  for (const { form, body } of game.declared("cards")) {
    for (const { name, values } of body.attributes) {
      const isListed = form !== "card" && values.length > 1;
      for (const node of values.flatMap(({ value }) => (value.kind === "list" ? value.items : value))) {
        if (node.kind !== "name" && node.kind !== "text") continue;
        inLines.add(node);
        add(name.text, { value: node.kind === "name" ? node.name : node.value, span: node.span, isListed });
      }
    }
  }
  for (const { cells, span } of [...game.sources.sheets.values()].flatMap(({ rows }) => rows)) {
    for (const [attribute, cell] of cells) {
      const values = typeof cell !== "string" ? [] : game.listAttributes.has(attribute) ? itemsOf(cell) : [cell];
      for (const value of values) add(attribute, { value, span, inSheet: true });
    }
  }
  const named = new Set(game.declared("face").flatMap(({ selectors }) => selectors.map(({ text }) => text)));
  walk(game.rulesWritten, (node) => {
    if ((node.kind === "name" || node.kind === "text") && !inLines.has(node))
      named.add(node.kind === "name" ? node.name : node.value);
  });
  return { uses, named };
}

const differsInCase = (typed: string, meant: string): boolean =>
  typed.length > 2 && typed.toLowerCase() === meant.toLowerCase();

/** Attributes that share a value are taken to share them all. */
export function warnOfSlips(game: Declarations): void {
  const { uses, named } = gatherWords(game);
  for (const own of game.unread.size === 0 ? uses.values() : []) {
    const values = new Set(own.map(({ value }) => value));
    const pool = [...uses.values()].filter((other) => other.some(({ value }) => values.has(value))).flat();
    const counts = new Map<string, number>();
    for (const { value, isListed } of pool) counts.set(value, (counts.get(value) ?? 0) + (isListed ? 2 : 1));
    const common = [...counts].flatMap(([value, count]) => (count > 1 ? value : []));
    for (const { value, span, inSheet } of common.length > MOST_COMMON ? [] : own) {
      if (counts.get(value) !== 1 || named.has(value) || game.cards.named(value.replace(/\s+/g, "_"))) continue;
      const meant = common.find((one) => isSlip(value, one) || differsInCase(value, one));
      // A sheet has had its own column checked.
      if (!meant || (inSheet && own.filter((use) => use.inSheet && use.value === meant).length > 1)) continue;
      game.report(fault(span, "lone-value", quoted(value), quoted(meant)));
    }
  }
}
