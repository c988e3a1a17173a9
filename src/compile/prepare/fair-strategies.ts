/** Finds the strategies that read only what their seat can see. Those may be run on the true position without peeking. */
import type { Expr, Func, Local } from "../../ir/expression.js";
import type { Program } from "../../ir/program.js";
import type { Alternative } from "../../ir/statement.js";
import { holdsCards } from "../../ir/types.js";
import { forChildren, forEachStatement, read } from "../../ir/walk.js";
import type { Effects } from "./effects.js";

/** What a local is known to hold: the chooser, cards that the chooser sees, or some other value that it may know. */
type Holding = "chooser" | "seen" | "known";
type Scope = ReadonlyMap<Local, Holding>;

class Sight {
  private readonly open: Func[] = [];

  constructor(
    private readonly effects: Effects,
    private readonly chooser: Expr,
  ) {}

  /** Whether the chooser could work the value out. */
  knows(expr: Expr, scope: Scope): boolean {
    if (expr.op === "local") return scope.has(expr.local);
    if (expr.op === "call") return this.inCall(expr, scope, (body, inner) => this.knows(body, inner));
    if (expr.op === "size" && expr.of.op === "contents") return this.knows(expr.of.location, scope);
    let known = this.mayRead(expr, scope);
    forChildren(expr, (child, item) => {
      known &&= this.knows(child, item ? this.within(expr, item, scope) : scope);
    });
    return known;
  }

  holding(expr: Expr, scope: Scope): Holding {
    const { chooser } = this;
    if (expr.op === "local") return scope.get(expr.local) ?? "known";
    if (expr.op === "const" && expr.type === "player" && chooser.op === "const" && expr.value === chooser.value)
      return "chooser";
    return this.givesSeenCards(expr, scope) ? "seen" : "known";
  }

  private within(expr: Expr, item: Local, scope: Scope): Scope {
    const source = expr.op === "let" ? expr.value : "of" in expr ? expr.of : undefined;
    return new Map(scope).set(item, source ? this.holding(source, scope) : "known");
  }

  private inCall(call: Expr & { op: "call" }, scope: Scope, test: (body: Expr, inner: Scope) => boolean): boolean {
    const { func, args } = call;
    if (this.open.includes(func) || !args.every((arg) => this.knows(arg, scope))) return false;
    this.open.push(func);
    const holds = test(func.body, new Map(func.params.map((param, i) => [param, this.holding(args[i], scope)])));
    this.open.pop();
    return holds;
  }

  /** For the node itself, whatever its children read. */
  private mayRead(expr: Expr, scope: Scope): boolean {
    if ("location" in expr) {
      const { location } = expr;
      const own =
        location.op === "place" && location.family.owner === "player" && this.isChooser(location.owner, scope);
      return [...this.effects.familiesOf(location)].every(
        (family) =>
          !this.effects.turnedDown.has(family) &&
          (family.visibility === "open" || (own && family.visibility === "private")),
      );
    }
    if ("card" in expr) return this.holding(expr.card, scope) === "seen";
    if (expr.op !== "variable") return expr.op !== "load";
    const { owner, visibility, type, role } = expr.variable;
    // A view leaves out the unseen cards in a variable, and all of a front end's own.
    if (holdsCards(type) || role === "internal") return false;
    if (owner === "card") return visibility !== "hidden" && this.holding(expr.owner as Expr, scope) === "seen";
    return (
      visibility === "open" || (visibility === "private" && owner === "player" && this.isChooser(expr.owner, scope))
    );
  }

  private isChooser(expr: Expr | undefined, scope: Scope): boolean {
    return expr !== undefined && this.holding(expr, scope) === "chooser";
  }

  /** Whether every card in the value was taken from a place in sight, rather than named by the rules. */
  private givesSeenCards(expr: Expr, scope: Scope): boolean {
    const seen = (part: Expr, inner = scope): boolean => this.holding(part, inner) === "seen";
    if (!holdsCards(expr.type)) return false;
    if ("location" in expr) return this.mayRead(expr, scope);
    if (expr.op === "call") return this.inCall(expr, scope, seen);
    if (expr.op === "let") return seen(expr.body, this.within(expr, expr.local, scope));
    if (expr.op === "map") return seen(expr.each.body, this.within(expr, expr.each.item, scope));
    if (expr.op === "if") return seen(expr.yes) && seen(expr.no);
    if (expr.op === "list") return expr.items.every((item) => seen(item));
    if ("left" in expr) return seen(expr.left) && (expr.op === "without" || seen(expr.right));
    return expr.op !== "cast" && "of" in expr && seen(expr.of);
  }
}

/** The chooser knows each argument of its move, but for a card that is offered unseen. */
function scopeOf(sight: Sight, { params }: Alternative, chooser: Expr): Scope {
  const scope = new Map<Local, Holding>(chooser.op === "local" ? [[chooser.local, "chooser"]] : []);
  for (const { local, from } of params) {
    if (!holdsCards(local.type)) scope.set(local, "known");
    else if (sight.holding(from, scope) === "seen") scope.set(local, "seen");
  }
  return scope;
}

export function strategiesInSight({ strategies }: Program, effects: Effects): string[] {
  const peeking = new Set<number>();
  for (const { body } of strategies.length > 0 ? effects.rules : []) {
    forEachStatement(body, (statement) => {
      if (!("alternatives" in statement)) return;
      const chooser = statement.op === "choose" ? statement.chooser : read(statement.seat);
      const sight = new Sight(effects, chooser);
      for (const alternative of statement.alternatives) {
        const scope = scopeOf(sight, alternative, chooser);
        for (const [strategy, liking] of alternative.preferences?.entries() ?? []) {
          if (liking && !sight.knows(liking, scope)) peeking.add(strategy);
        }
      }
    });
  }
  return strategies.filter((_, strategy) => !peeking.has(strategy));
}
