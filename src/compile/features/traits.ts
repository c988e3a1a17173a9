/** What is printed on the cards, and the ways in which the rules compare one card with another. */
import { fold } from "../../core/hash.js";
import type { Expr, Pattern } from "../../ir/expression.js";
import { NO_INT } from "../../ir/types.js";
import { forChildren } from "../../ir/walk.js";
import type { Layout } from "../layout.js";

/** A number for each face; `NO_INT` where it has none. */
export interface Quantity {
  readonly name: string;
  readonly of: Int32Array;
}

/** One of a few values for each face, as an index of `values`; -1 where it has none. */
export interface Kind extends Quantity {
  readonly values: readonly string[];
}

/** For each face, the bit set of the cards that stand in this relation to it. */
export interface Relation {
  readonly name: string;
  readonly cards: Int32Array;
}

const MOST_VALUES = 16;
const MOST_QUANTITIES = 8;
const MOST_KINDS = 6;
/** Relations take room for each pair of a face and a card. */
const MOST_RELATED_CARDS = 512;

/** By card, the value of an expression that only looks a card up in tables. */
function printed(expr: Expr): readonly number[] | undefined {
  if (expr.op === "cast") return printed(expr.of);
  if (expr.op !== "lookup") return undefined;
  if (expr.key.type === "card") return expr.table;
  return printed(expr.key)?.map((key) => expr.table[key] ?? (expr.type === "int" ? NO_INT : -1));
}

/** The tables by card that the rules read as numbers, match between cards, and put in order. */
function tablesIn(roots: readonly Expr[]): Record<"numbers" | "matched" | "ordered", Set<readonly number[]>> {
  const found = { numbers: new Set<readonly number[]>(), matched: new Set<readonly number[]>() };
  const ordered = new Set<readonly number[]>();
  const note = (set: Set<readonly number[]>, table: readonly number[] | undefined): unknown => table && set.add(table);
  const notePattern = (pattern: Pattern): void => {
    for (const { same = [], adjacent } of pattern) {
      for (const table of same) note(found.matched, table);
      note(ordered, adjacent);
    }
  };
  const visit = (expr: Expr): void => {
    if (expr.type === "int") note(found.numbers, printed(expr));
    if ("pattern" in expr) notePattern(expr.pattern);
    if (expr.op === "groups") note(found.matched, printed(expr.each.body));
    if ((expr.op === "highest" || expr.op === "lowest" || expr.op === "sort") && expr.each.body.type === "int")
      note(ordered, printed(expr.each.body));
    if (expr.op === "compare" || expr.op === "arithmetic") {
      const [left, right] = [printed(expr.left), printed(expr.right)];
      const equality = expr.operator === "==" || expr.operator === "!=";
      if (equality && expr.left.op !== "const" && expr.right.op !== "const") note(found.matched, left ?? right);
      else if (left && right && String(left) === String(right)) note(ordered, left);
    }
    forChildren(expr, visit);
  };
  for (const root of roots) visit(root);
  return { ...found, ordered };
}

/** Equal for two lists that sort the faces into the same groups. */
function grouping(values: ArrayLike<unknown>): string {
  const groups = new Map<unknown, number>();
  return Array.from(values, (value) => groups.get(value) ?? groups.set(value, groups.size).size - 1).join();
}

export class Traits {
  readonly quantities: Quantity[] = [];
  readonly kinds: Kind[] = [];
  /** The kinds in which the rules ask cards to agree, such as the suit. */
  readonly matched: Kind[];
  /** What the rules rank cards by, from 0 up. */
  readonly order: Quantity | undefined;
  /** By card: its place in that order, or 0. */
  readonly levels: Int32Array;
  readonly relations: Relation[] = [];
  /** By face: its first card. */
  readonly firstCard: Int32Array;

  constructor(
    private readonly layout: Layout,
    expressions: readonly Expr[],
  ) {
    const { faces } = layout.program;
    this.firstCard = new Int32Array(faces.length);
    for (let card = layout.cards - 1; card >= 0; card--) this.firstCard[layout.faceOf[card]] = card;
    const groupings = new Map<string, string>();
    for (const name of new Set(faces.flatMap(({ attributes }) => Object.keys(attributes)))) {
      const given = faces.map(({ attributes }) => attributes[name]);
      groupings.set(grouping(given), groupings.get(grouping(given)) ?? name);
      if (name !== "text") this.addAttribute(name, given);
    }
    const byFace = (table: readonly number[]): Int32Array => this.firstCard.map((card) => table[card] ?? NO_INT);
    const tables = tablesIn(expressions);
    const ranking = [...tables.ordered].map(byFace).sort((a, b) => new Set(b).size - new Set(a).size)[0];
    if (ranking) {
      const steps = [...new Set(ranking)].sort((a, b) => a - b);
      const name = groupings.get(grouping(ranking)) ?? "rank";
      this.order = { name: `place by ${name}`, of: ranking.map((level) => steps.indexOf(level)) };
    }
    this.levels = layout.faceOf.map((face) => this.order?.of[face] ?? 0);
    for (const of of [...tables.numbers].map(byFace)) {
      const name = `points ${(of.reduce(fold, 0) >>> 0).toString(36)}`;
      if (String(of) !== String(ranking)) this.addQuantity({ name, of });
    }
    const agreed = new Set([...tables.matched].map((table) => grouping(byFace(table))));
    this.matched = this.kinds.filter(({ of }) => agreed.has(grouping(of))).slice(0, 3);
    if (layout.cards <= MOST_RELATED_CARDS) this.relate();
  }

  private addAttribute(name: string, given: readonly unknown[]): void {
    const values = [...new Set(given.filter((value) => value !== undefined).map(String))];
    if (given.every((value) => value === undefined || typeof value === "number"))
      this.addQuantity({ name, of: Int32Array.from(given, (value) => (value as number | undefined) ?? NO_INT) });
    if (values.length > MOST_VALUES || values.length === given.length || this.kinds.length === MOST_KINDS) return;
    if (
      given.every((value) => typeof value === "number")
        ? values.length * 3 > given.length
        : given.some(Number.isInteger)
    )
      return;
    this.kinds.push({ name, values, of: Int32Array.from(given, (value) => values.indexOf(String(value))) });
  }

  private addQuantity(quantity: Quantity): void {
    const known = this.quantities.some(({ of }) => String(of) === String(quantity.of));
    if (!known && new Set(quantity.of).size > 1 && this.quantities.length < MOST_QUANTITIES)
      this.quantities.push(quantity);
  }

  private relate(): void {
    const { layout, order, matched } = this;
    const add = (name: string, holds: (face: number, other: number) => boolean): void => {
      const cards = new Int32Array(this.firstCard.length * layout.words);
      for (const face of this.firstCard.keys()) {
        for (const [card, other] of layout.faceOf.entries())
          if (holds(face, other)) cards[face * layout.words + (card >> 5)] |= 1 << card;
      }
      this.relations.push({ name, cards });
    };
    const level = order?.of;
    const [suit] = matched
      .filter(({ of }) => !level || grouping(of) !== grouping(level))
      .sort((a, b) => b.values.length - a.values.length);
    for (const { name, of } of matched) if (!level || of !== suit?.of) add(`same ${name}`, (a, b) => of[a] === of[b]);
    if (!level) return;
    const alike = (a: number, b: number): boolean => !suit || suit.of[a] === suit.of[b];
    add("higher", (a, b) => alike(a, b) && level[b] > level[a]);
    add("lower", (a, b) => alike(a, b) && level[b] < level[a]);
    add("one away", (a, b) => alike(a, b) && Math.abs(level[b] - level[a]) === 1);
    if (matched.length > 1) add("two away", (a, b) => alike(a, b) && Math.abs(level[b] - level[a]) === 2);
  }
}
