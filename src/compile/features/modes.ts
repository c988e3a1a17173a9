/** The kinds of decision that call for unlike play, and which of them a seat is in. */
import type { Expr } from "../../ir/expression.js";
import type { Program, Variable } from "../../ir/program.js";
import { forEachStatement, reachableRules } from "../../ir/walk.js";
import type { Context } from "./context.js";
import { scoringTests } from "./outlook.js";

interface Declaration {
  readonly variable: Variable;
  readonly value: number;
}

/** A number that a player names in a move, and that is scored by a rule of its own, as a bid of nil is. */
function declarationIn({ main }: Program): Declaration | undefined {
  const rules = reachableRules([main]);
  const named = new Set<Variable>();
  for (const rule of rules) {
    forEachStatement(rule.body, (statement) => {
      for (const { params, body } of "alternatives" in statement ? statement.alternatives : []) {
        const isArgument = (expr: Expr): boolean =>
          expr.op === "local" && params.some(({ local }) => local === expr.local);
        forEachStatement(body, (inner) => {
          if (inner.op === "set" && isArgument(inner.value)) named.add(inner.variable);
        });
      }
    });
  }
  for (const { operator, left, right } of rules.flatMap(scoringTests)) {
    if (operator !== "==" || left.op !== "variable" || right.op !== "const") continue;
    const { variable } = left;
    if (named.has(variable) && variable.owner === "player" && variable.visibility === "open")
      if (variable.initial !== right.value) return { variable, value: right.value };
  }
  return undefined;
}

export class Modes {
  readonly names = [""];
  private readonly ofBids: number;
  private readonly firstDeclared: number;
  private readonly declaration: Declaration | undefined;

  constructor(
    source: Program,
    private readonly context: Context,
  ) {
    const shapes = [...context.formulas.shapes.values()];
    const hasBids = shapes.some(({ params }) => params.length === 1 && params[0].type === "int");
    this.ofBids = hasBids ? this.names.push("in a bid, ") - 1 : 0;
    this.firstDeclared = this.names.length;
    this.declaration = declarationIn(source);
    if (!this.declaration) return;
    const { variable, value } = this.declaration;
    for (const whose of ["my", "an ally's", "a rival's"])
      this.names.push(`when ${whose} ${variable.name} is ${value}, `);
  }

  /** For the position in the machine. */
  of(seat: number, bidding: boolean): number {
    const { declaration, firstDeclared } = this;
    if (bidding || !declaration) return bidding ? this.ofBids : 0;
    const { machine, zones } = this.context;
    const { cells, layout } = machine;
    const slot = layout.slot(declaration.variable);
    if (cells[slot + seat] === declaration.value) return firstDeclared;
    let mode = 0;
    for (let other = 0; other < layout.program.seats.length; other++) {
      if (cells[slot + other] !== declaration.value) continue;
      if (zones.areAllies(seat, other)) return firstDeclared + 1;
      mode = firstDeclared + 2;
    }
    return mode;
  }
}
