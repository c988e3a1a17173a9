/**
 * Pack order also breaks ties in `highest` and `sorted`, and orders a list of a set's attributes or groups. This finds
 * those of them whose outcome can reach the players: a backward slice from all that is moved, shown, said or allowed.
 */
import type { Expr, ExprOf, Lambda, LookupTable } from "../expression.js";
import type { Program } from "../program.js";
import { holdsCards, isScalar, itemType, type Type } from "../types.js";
import { forChildren } from "../walk.js";
import { flowOfValues } from "../whereabouts.js";

export type Ranking = ExprOf<"highest" | "lowest" | "sort">;

export const isRanking = (expr: Expr): expr is Ranking =>
  expr.op === "highest" || expr.op === "lowest" || expr.op === "sort";

/** The location whose cards, or some of them, a list has in their order. Only play may tell whether it is a set. */
export function listedFrom(of: Expr): Expr | undefined {
  if (of.op === "ordered") return of.location;
  return of.op === "filter" ? listedFrom(of.of) : of.op === "without" ? listedFrom(of.left) : undefined;
}

/** What matters of a value. */
interface Use {
  readonly inOrder: boolean;
  /** Of its cards, only this attribute. */
  readonly only?: LookupTable;
}

/** The attributes of an item that a key is made of. */
function attributesIn({ item, body }: Lambda): LookupTable[] {
  if (body.op === "list") return body.items.flatMap((part) => attributesIn({ item, body: part }));
  if (body.op === "with") return [body.left, body.right].flatMap((part) => attributesIn({ item, body: part }));
  if (body.op === "cast") return attributesIn({ item, body: body.of });
  return body.op === "lookup" && body.key.op === "local" && body.key.local === item ? [body.table] : [];
}

/** A set that is chosen out of a list of cards keeps nothing of that list's order. */
function losesOrder(from: object, to: object): boolean {
  const [given, kept] = [from, to].map((node) => (node as { type?: Type }).type);
  return kept === "cards" && typeof given === "object" && itemType(given) === "card";
}

export class Influence {
  /** Rankings whose ties matter, and lists made of a set whose order does. */
  readonly found = new Set<Expr>();
  private readonly sources: ReturnType<typeof flowOfValues>;
  private readonly faces: LookupTable;
  private readonly followed = new Map<object, Use[]>();

  constructor(program: Program) {
    this.sources = flowOfValues(program, () => true);
    this.faces = program.faces.flatMap(({ copies }, face) => Array<number>(copies).fill(face));
  }

  follow(value: Expr, inOrder: boolean): void {
    const pending: [object, Use][] = [[value, { inOrder }]];
    for (const [next, use] of pending) {
      const uses = this.followed.get(next) ?? [];
      if (uses.some(({ inOrder, only }) => inOrder === use.inOrder && only === use.only)) continue;
      this.followed.set(next, [...uses, use]);
      for (const source of this.sources.get(next) ?? [])
        pending.push([source, losesOrder(source, next) ? { inOrder: false, only: use.only } : use]);
      if ("op" in next) pending.push(...this.parts(next as Expr, use));
    }
  }

  /** Whether two items may have one key, and yet differ in what is used. */
  mayTie({ of, each }: Ranking, only = this.faces): boolean {
    const item = itemType(of.type);
    if (item !== "card") return holdsCards(item);
    const [attributes, usedByKey] = [attributesIn(each), new Map<string, number>()];
    return this.faces.some((_, card) => {
      const key = attributes.map((table) => table[card]).join();
      if (!usedByKey.has(key)) usedByKey.set(key, only[card]);
      return usedByKey.get(key) !== only[card];
    });
  }

  private parts(expr: Expr, use: Use): [object, Use][] {
    const as = (inOrder: boolean): Use => ({ inOrder, only: use.only });
    if (isRanking(expr)) {
      const tied = (use.inOrder || expr.op !== "sort") && this.mayTie(expr, use.only);
      if (tied) this.found.add(expr);
      return [[expr.of, as(tied && !listedFrom(expr.of))]];
    }
    if (use.inOrder && !isScalar(expr.type) && expr.type !== "cards") this.found.add(expr);
    switch (expr.op) {
      case "local":
        return [[expr.local, use]];
      case "variable":
        return [[expr.variable, use]];
      case "call":
        return [[expr.func.body, use]];
      case "let":
        return [[expr.body, use]];
      case "lookup":
        return [[expr.key, { inOrder: use.inOrder, only: expr.key.type === "card" ? expr.table : undefined }]];
      case "first":
      case "last":
        return [[expr.of, as(!expr.alike)]];
      case "item":
      case "slice":
      case "position":
        return [[expr.of, as(true)]];
      case "map":
        return [[expr.each.body, as(use.inOrder && !listedFrom(expr.of))]];
      case "sum":
      case "any":
        return [[expr.each.body, { inOrder: false }]];
      case "filter":
        return [[expr.of, use]];
      case "size":
        // The sizes of a list's groups show their order, but nothing shows that of the items counted.
        return expr.of.op === "local" && expr.of.type === "cards" ? [[expr.of, use]] : [];
      default: {
        const keepsOrder = use.inOrder && (isScalar(expr.type) ? expr.op !== "contains" : expr.type !== "cards");
        const found: [object, Use][] = [];
        forChildren(expr, (child, item) => item ?? found.push([child, as(keepsOrder)]));
        return found;
      }
    }
  }
}
