/** The state of one pass of lowering, on top of what the game declares. */

import type { Span } from "../../../core/diagnostic.js";
import type { CoveragePoint } from "../../../core/engine.js";
import type { Expr, Func } from "../../../ir/expression.js";
import type { Family, Variable } from "../../../ir/program.js";
import type { Label, Rule } from "../../../ir/statement.js";
import type { Type } from "../../../ir/types.js";
import type * as Ast from "../ast.js";
import { newMemo } from "../memo.js";
import type { Fault } from "../messages.js";
import { Declarations, type Owner, spanKey } from "../resolve/declarations.js";
import type { Lasting } from "./lasting.js";
import type { Scope } from "./scope.js";
import type { Events } from "./triggers.js";

/**
 * Types that are learnt after their first use: of what starts as `none`, and of what a recursive rule gives. When a
 * pass learns one, the game is lowered again.
 */
export class Inference {
  readonly types = new Map<string, Type>();
  learnt = false;

  learn(key: string, type: Type): void {
    if (this.types.has(key)) return;
    this.types.set(key, type);
    this.learnt = true;
  }
}

export class Context extends Declarations {
  readonly variables: Variable[] = [];
  events?: Events;

  /** Rules and defines are lowered once for each set of argument types. */
  readonly instances = new Map<string, Rule>();
  readonly funcs = new Map<string, { func: Func; type?: Type; guessed?: boolean; done?: boolean }>();
  readonly dispatches = new Map<string, (Rule | undefined)[]>();
  /** Rules whose result was used before its type was known. */
  readonly guessed = new Set<Rule>();
  /** Bodies still to be lowered. */
  readonly pending: (() => void)[] = [];
  readonly unused: object[] = [];
  readonly moveLabels = new Set<string>();
  /** Why a line of a strategy did not fit a move with its label. */
  readonly misfits = new Map<object, Fault>();
  /** An indexed location read without an index, and a name that stands for all the copies of a card. */
  readonly wholeFamilies = new WeakMap<Expr, { family: Family; owner?: Expr }>();
  readonly cardNames = new WeakMap<Expr, string>();
  /** Parameters that were given a card's name; and for what is read from one, the list of it for each copy. */
  readonly oneKind = new WeakSet<Expr>();
  /** Those of them that are called `kind` or `card`, and so mean any one copy where the name itself would. */
  readonly anyCopy = new WeakSet<Expr>();
  readonly forEachCopy = new WeakMap<Expr, Expr>();
  /** For a card's list: the value in each of its places, which is none past its end. */
  readonly listPlaces = new WeakMap<Expr, Expr[]>();
  /** The words that were written in quotes. */
  readonly texts = new WeakMap<Expr, Ast.ExprOf<"text">>();
  /** For a name that takes every number of a range in turn, that range. */
  readonly counters = new WeakMap<Expr, Extract<Expr, { op: "range" }>>();
  /** Readings of a keyword that has a number, which is 0 on a card without it. */
  readonly keywordNumbers = new WeakSet<Expr>();
  /** By owner and label: the variables that count the moves which have a limit. */
  readonly tallies = new Map<string, Variable>();
  /** The variables that have an item for each value of an attribute: its name, and the list of its values. */
  readonly byValue = new Map<Variable, { attribute: string; values: Expr }>();
  usesKinds = false;
  /** How each variable of a card starts, and for those that belong to some locations, which. */
  readonly cardStarts: { variable: Variable; within?: Family[]; valueFor: (scope: Scope, card: Expr) => Expr }[] = [];
  /** Set once the variables are declared, in a game whose cards can change or whose rules can be set for later. */
  lasting?: Lasting;
  /** What the cards show of changes to them, for the search for leaks. */
  readonly shownValues: { span: Span; value: Expr }[] = [];
  /** Set while the rules of a card that is not in this game are checked. They can never run, and that is no news. */
  isBenched = false;
  readonly coverage: CoveragePoint[] = [];

  readonly memo = newMemo();
  private readonly labels = new Map<string, Label>();
  private readonly internals = new Map<string, Variable>();
  private readonly points = new Map<string, number>();

  /** It shares its faults, and all else, with `declared`. */
  constructor(
    declared: Declarations,
    readonly inference = new Inference(),
  ) {
    super({ ...declared.sources, files: [] }, () => declared.evaluator);
    Object.assign(this, declared);
  }

  /** A pass may be thrown away, so it works on copies of what it adds to. */
  static forPass(declared: Declarations, inference: Inference): Context {
    const game = new Context(declared, inference);
    const { table, player, team, card } = declared.slots;
    game.slots = { table: new Map(table), player: new Map(player), team: new Map(team), card: new Map(card) };
    game.faults = new Map(declared.faults);
    game.unread = new Set(declared.unread);
    game.used = new Set(declared.used);
    game.work = { depth: 0, steps: 0 };
    return game;
  }

  label(name: string): Label {
    const label = this.labels.get(name) ?? { name };
    this.labels.set(name, label);
    return label;
  }

  /** A variable of the front end's own, made when it is first needed. */
  internal(
    name: string,
    type: Type,
    initial: number,
    owner: Owner = "table",
    role: Variable["role"] = "internal",
  ): Variable {
    const key = `${owner} ${name}`;
    let found = this.internals.get(key);
    if (!found) {
      found = { name, owner, type, initial, visibility: "open", role };
      this.internals.set(key, found);
      this.variables.push(found);
    }
    return found;
  }

  coveragePoint(span: Span, what: string): number {
    const key = `${spanKey(span)} ${what}`;
    const point = this.points.get(key) ?? this.coverage.push({ span, what }) - 1;
    this.points.set(key, point);
    return point;
  }
}
