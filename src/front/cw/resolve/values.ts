/** The values that attributes and precedences list, and what is declared beside them. */
import type { OptionValue } from "../../../core/engine.js";
import { grouped } from "../../../core/text.js";
import { LIMITS } from "../../../ir/program.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { STANDARD_PATH } from "../standard.js";
import { DISPLAY_ATTRIBUTES, itemsOf, type Precedence, type ValueInfo } from "./catalogue.js";
import type { Declarations } from "./declarations.js";
import { plainValue } from "./setup.js";

/** By attribute, then by the value's name. */
export type ValueInfos = Map<string, Map<string, ValueInfo>>;

/** `2..5` is four values, and so is `J..A` if an earlier list has them in a row. `none` is a missing value. */
function expand(game: Declarations, node: Ast.Expr, known: readonly string[]): (OptionValue | undefined)[] {
  if (node.kind !== "binary" || node.operator !== "..") return [plainValue(game, node)];
  const [from, to] = [node.left, node.right].map((end) => plainValue(game, end));
  if (typeof from === "number" && typeof to === "number") {
    if (Math.abs(to - from) >= LIMITS.cards) throw fault(node.span, "too-many-cards", grouped(LIMITS.cards));
    return Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => from + (to < from ? -step : step));
  }
  const [first, last] = [from, to].map((end) => known.indexOf(String(end)));
  if (first < 0 || last < first) throw fault(node.span, "bad-range");
  return known.slice(first, last + 1).map((name) => (/^\d+$/.test(name) ? Number(name) : name));
}

export function recordValue(
  game: Declarations,
  infos: ValueInfos,
  attribute: string,
  value: OptionValue,
  span: Ast.Name["span"],
  spec?: Ast.ValueSpec,
): void {
  if (DISPLAY_ATTRIBUTES.includes(attribute) || typeof value === "boolean") return;
  if (game.listAttributes.has(attribute) && String(value).includes(",")) {
    for (const item of itemsOf(value)) recordValue(game, infos, attribute, item, span);
    return;
  }
  const known = infos.get(attribute) ?? new Map<string, ValueInfo>();
  const earlier = known.get(String(value));
  const attributes = new Map(earlier?.attributes);
  for (const { name, value: node } of spec?.attributes ?? []) {
    const inner = plainValue(game, node);
    if (inner === undefined) continue;
    attributes.set(name.text, inner);
    recordValue(game, infos, name.text, inner, node.span);
  }
  const spellings = spec?.spellings.length ? spec.spellings : (earlier?.spellings ?? []);
  infos.set(attribute, (infos.get(attribute) ?? known).set(String(value), { value, spellings, attributes }));
  game.declareValue(String(value), span, spellings[0]);
  if (spec?.value.kind === "name" && spec.value.name === value)
    game.note({ text: value, span }, "value", game.values.get(value)?.span);
}

function listedValues(
  game: Declarations,
  infos: ValueInfos,
  attribute: string,
  specs: readonly Ast.ValueSpec[],
): (OptionValue | undefined)[] {
  return specs.flatMap((spec) => {
    const values = expand(game, spec.value, [...(infos.get(attribute)?.keys() ?? [])]);
    for (const value of values)
      if (value !== undefined) recordValue(game, infos, attribute, value, spec.value.span, spec);
    return values;
  });
}

/**
 * The values of an attribute's line, where each may be a list in brackets. With `isOneCard`, several words are a list
 * too. Numbers are not, since those may well be meant as several cards.
 */
export function valuesOrLists(
  game: Declarations,
  infos: ValueInfos,
  { text: attribute }: Ast.Name,
  specs: readonly Ast.ValueSpec[],
  isOneCard: boolean,
): (OptionValue | undefined)[] {
  const asList = (parts: readonly Ast.ValueSpec[]): string | undefined => {
    const items = listedValues(game, infos, attribute, parts);
    if (items.some((item) => item === undefined || typeof item === "boolean" || String(item).includes(",")))
      throw fault(parts[0].value.span, "bad-list-item", attribute);
    game.listAttributes.add(attribute);
    return items.join(", ") || undefined;
  };
  const isPlain = attribute === "name" || DISPLAY_ATTRIBUTES.includes(attribute);
  const isWord = ({ value }: Ast.ValueSpec): boolean => typeof expand(game, value, [])[0] === "string";
  if (isOneCard && !isPlain && specs.length > 1 && specs.every((spec) => spec.value.kind !== "list" && isWord(spec)))
    return [asList(specs)];
  return specs.flatMap((spec) =>
    spec.value.kind === "list" && !isPlain
      ? [asList(spec.value.items.map((value) => ({ value, spellings: [], attributes: [] })))]
      : listedValues(game, infos, attribute, [spec]),
  );
}

function tied(node: Ast.Expr): Ast.Expr[] {
  return node.kind === "binary" && node.operator === "or" ? [...tied(node.left), ...tied(node.right)] : [node];
}

/** A later precedence replaces one of the same name from a module. */
export function readPrecedences(
  game: Declarations,
  infos: ValueInfos,
  isCard: (name: string) => boolean,
): Map<string, Precedence> {
  const precedences = new Map<string, Precedence>();
  for (const node of game.declared("precedence")) {
    const { name, span } = node;
    game.attempt(() => {
      const earlier = precedences.get(name.text)?.span;
      if (earlier?.file === span.file) throw fault(name.span, "declared-twice", name.text, earlier.line);
      if (node.attribute && !infos.has(node.attribute.text))
        throw game.unknown(node.attribute, "unknown-attribute", infos.keys());
      const attribute = node.attribute?.text ?? (infos.has(name.text) ? name.text : undefined);
      const known = [...(infos.get(attribute ?? "")?.keys() ?? [])];
      const seen = new Set<string>();
      const valuesOf = (spec: Ast.ValueSpec, part: Ast.Expr): string[] =>
        expand(game, part, known)
          .map(String)
          .map((value) => {
            // A pack may lack some of the numbers in a range, but a word that no card has is a slip.
            if (attribute && part.kind === "name" && !known.includes(value) && !isCard(value))
              game.report(game.unknown({ text: value, span: part.span }, "unknown-value", known));
            if (seen.has(value)) game.report(fault(part.span, "listed-twice", value));
            seen.add(value);
            if (!isCard(value) || known.includes(value)) game.declareValue(value, part.span, spec.spellings[0]);
            return value;
          });
      const levels = node.values.flatMap((spec) => {
        const parts = tied(spec.value);
        return parts.length > 1
          ? [parts.flatMap((part) => valuesOf(spec, part))]
          : valuesOf(spec, spec.value).map((value) => [value]);
      });
      precedences.set(name.text, {
        name: name.text,
        attribute,
        levels,
        span: name.span,
        standard: span.file === STANDARD_PATH,
      });
      game.note(name, "precedence", name.span);
    });
    if (!precedences.has(name.text)) game.unread.add(name.text);
  }
  return precedences;
}
