/** Where in the rules we are: the names in reach, whose turn it is, and where statements go. */
import type { Span } from "../../../core/diagnostic.js";
import type { Expr, Local } from "../../../ir/expression.js";
import { read } from "../../../ir/shorthand.js";
import type { Block, Label, Rule, Statement } from "../../../ir/statement.js";
import type { Name } from "../ast.js";
import { fault } from "../messages.js";
import { BUILT_IN } from "../standard.js";
import { describe } from "../words.js";
import type { Context } from "./context.js";

export interface Binding {
  /** Missing if its own line was faulty: lines that use it are then passed over in silence. */
  readonly value?: Expr;
  readonly span?: Span;
  /** Where to record its type, if it started as `none` or `[]`. */
  readonly untyped?: string;
  /** For a move's argument: those from which it could be picked now. */
  readonly among?: () => Expr;
}

export interface Names {
  readonly bindings: Map<string, Binding>;
  /** The item of a `where` or `by`: a bare name is looked for on it. */
  readonly subject?: Expr;
  readonly outer?: Names;
}

export interface Scope {
  readonly game: Context;
  readonly names: Names;
  /** The statement being lowered. */
  readonly span: Span;
  /** Missing where nothing may happen: in a define, a `where` or a `must`. */
  readonly out?: Statement[];
  readonly player?: Expr;
  readonly team?: Expr;
  /** The card whose own rule this is. */
  readonly self?: Expr;
  /** The cards that a combo is testing. */
  readonly group?: Expr;
  /** Attributes are read as they are printed, whatever has changed them. */
  readonly printed?: boolean;
  /** Tells apart the copies of a rule made for different arguments. */
  readonly instance: string;
  readonly rule?: Rule;
  /** What `return` leaves in a reaction. */
  readonly reaction?: Label;
  readonly loop?: { readonly whole: () => Label; readonly pass: () => Label };
  readonly stage?: Label;
  readonly inTurn?: boolean;
  /** Directly inside `together`, which `return` may not leave. */
  readonly together?: boolean;
  /** In an example, where a location may be given its cards: how many copies of each card have been placed. */
  readonly arranging?: Map<string, number>;
  /** What happens to triggers raised here: "queue" within a trigger, "hold" within `together`. They run otherwise. */
  readonly triggers?: "queue" | "hold";
}

type Unplaced<Each = Statement> = Each extends Statement ? Omit<Each, "span"> : never;

export function topScope(game: Context, span: Span, extra: Partial<Scope> = {}): Scope {
  return { game, span, names: { bindings: new Map() }, instance: "", ...extra };
}

export function inner(scope: Scope, extra: Partial<Scope> = {}, subject?: Expr): Scope {
  return { ...scope, names: { bindings: new Map(), subject, outer: scope.names }, ...extra };
}

export function pure(scope: Scope): Scope {
  return { ...scope, out: undefined };
}

export function bind(scope: Scope, name: Name, value: Expr | undefined, untyped?: string): void {
  scope.names.bindings.set(name.text, { value, span: name.span, untyped });
  scope.game.note(name, "local", name.span, value && describe(value.type));
}

/** A scope in which `name` is bound. Binding `player` or `team` also makes that the current one. */
export function withName(scope: Scope, name: Name, value: Expr | undefined): Scope {
  const role = name.text === value?.type ? name.text : undefined;
  const result = inner(
    scope,
    role === "player" ? { player: value, team: undefined } : role === "team" ? { team: value } : {},
  );
  bind(result, name, value);
  return result;
}

/** The scope of a `where` or a `by`. */
export function itemScope(scope: Scope, item: Expr, name?: Name): Scope {
  const result = inner(scope, { out: undefined }, item);
  result.names.bindings.set("it", { value: item });
  if (name) bind(result, name, item);
  return result;
}

export function emit(scope: Scope, statement: Unplaced): void {
  if (!scope.out) throw fault(scope.span, "effect-not-allowed", scope.game.quote(scope.span));
  scope.out.push({ ...statement, span: scope.span } as Statement);
}

/** The statements that `fill` emits. */
export function gather(scope: Scope, fill: (inside: Scope) => unknown, extra: Partial<Scope> = {}): Block {
  const out: Statement[] = [];
  fill(inner(scope, { ...extra, out }));
  return out;
}

export function emitIf(
  scope: Scope,
  test: Expr,
  yes: (inside: Scope) => unknown,
  no?: (inside: Scope) => unknown,
): void {
  emit(scope, { op: "if", test, yes: gather(scope, yes), no: no ? gather(scope, no) : [] });
}

export function emitBlock(scope: Scope, label: Label, fill: (inside: Scope) => unknown): void {
  emit(scope, { op: "block", label, body: gather(scope, fill) });
}

export function emitFor(scope: Scope, of: Expr, item: Local, fill: (inside: Scope, one: Expr) => unknown): void {
  emit(scope, { op: "for", item, of, body: gather(scope, (inside) => fill(inside, read(item))) });
}

export function newLocal(scope: Scope, name: string, value: Expr): Local {
  const local: Local = { name, type: value.type };
  emit(scope, { op: "assign", local, value });
  return local;
}

/** The value as it is now, whatever later statements change. */
export function hold(scope: Scope, value: Expr): Expr {
  return value.op === "const" ? value : read(newLocal(scope, "held", value));
}

export function cover(scope: Scope, span: Span, what: string): void {
  if (!BUILT_IN.has(span.file) && !scope.game.isBenched)
    emit(scope, { op: "cover", point: scope.game.coveragePoint(span, what) });
}

export function currentPlayer(scope: Scope, span: Span, what: string): Expr {
  if (!scope.player) throw fault(span, "no-current-player", what);
  return scope.player;
}
