import type { Span } from "../../core/diagnostic.js";
import type { Expr, Local } from "../../ir/expression.js";
import { numberedSeat, type Program, type Variable } from "../../ir/program.js";
import { arithmetic, compare, constant, logic, not } from "../../ir/shorthand.js";
import type { Alternative, Block, Label } from "../../ir/statement.js";
import { read } from "../../ir/walk.js";
import { type CheckedProgram, meaningful } from "./checker.js";
import { load } from "./emitter.js";
import { ExpressionLowering } from "./lower-expression.js";
import { ALARM, boot, FIRST_ITEM, SIZE, TAG } from "./runtime/heap.js";
import { makeCards, newArray, newPack, snapshot } from "./runtime/packs.js";
import { housekeeping } from "./runtime/passes.js";
import type { Seats } from "./runtime/seats.js";
import type { Watching } from "./runtime/watching.js";
import { JOKER_LIMITS, type Statement, type StatementOf } from "./syntax.js";

interface Loop {
  readonly span: Span;
  readonly break: Label;
  readonly continue: Label;
  /** The count of passes when it began. */
  readonly began: Local;
}

export interface Lowered {
  readonly program: Program;
  readonly seats: Seats;
  readonly watching: Watching;
}

const ZERO = constant(0);
const SCORE: Variable = { name: "score", owner: "player", type: "int", visibility: "open", initial: 0, role: "score" };

class Lowering extends ExpressionLowering {
  readonly coverage: Program["coverage"][number][] = [];
  private readonly loops: Loop[] = [];
  /** Counts every loop pass, and wraps; only differences are used. */
  private readonly passes: Local = { name: "passes", type: "int" };
  private readonly lastAsked: Local = { name: "lastAsked", type: "int" };

  /** While the number of seats is unknown, the game is only `init`. */
  game(): Block {
    const { syntax, afterInit } = this.checked;
    const { span } = syntax.init;
    return this.out.block(() => {
      this.out.run((machine) => boot(machine, this.out.cells), [], span);
      this.out.assign(this.passes, ZERO, span);
      this.out.assign(this.lastAsked, ZERO, span);
      this.statement(syntax.init);
      const numPlayers = meaningful(afterInit, "numPlayers");
      this.out.run(this.seats.settle, numPlayers ? [this.slotOf(numPlayers).value] : [], numPlayers?.span ?? span);
      if (this.seats.count === undefined) return;
      this.statement(syntax.main);
      this.result(this.seats.count);
    });
  }

  /** Scores are copied out only now: until the end they may tell of private cards. */
  private result(seats: number): void {
    const { afterMain, syntax } = this.checked;
    const { span } = syntax.main;
    this.out.run(this.watching.pause(this.packVariables(afterMain)), [], span);
    const win = (...items: Expr[]): void =>
      this.out.add({ op: "win", players: { op: "list", items, type: { list: "player" } }, span });
    const [scores, winner] = [meaningful(afterMain, "scores"), meaningful(afterMain, "winner")];
    const seat = winner ? this.slotOf(winner).value : ZERO;
    if (winner) this.out.run(this.seats.checkWinner, [seat], winner.span);
    if (scores) {
      const array = this.slotOf(scores).value;
      this.out.run(this.seats.checkScores, [array], scores.span);
      for (let each = 0; each < seats; each++) {
        const value = load(array, FIRST_ITEM + each);
        this.out.add({ op: "set", variable: SCORE, owner: constant(each, "player"), value, span });
      }
    }
    const named = (): void => win({ op: "cast", of: arithmetic("-", seat, constant(1)), type: "player" });
    this.out.when(compare(">", seat, ZERO), span, named, scores ? undefined : win);
  }

  private covered(statement: Statement, what: string, span = statement.span): void {
    this.out.add({ op: "cover", point: this.coverage.push({ span, what }) - 1, span });
    this.statement(statement);
  }

  private statement(statement: Statement): void {
    const { out } = this;
    const { span } = statement;
    out.releaseTemporaries();
    switch (statement.kind) {
      case "block":
        for (const each of statement.body) this.statement(each);
        break;
      case "declare":
        for (const { name, value } of statement.names) {
          const blank = (): Expr =>
            statement.type === "pack"
              ? out.call(newPack, [], span)
              : constant(0, statement.type === "boolean" ? "bool" : "int");
          this.named(name).set(value ? this.value(value) : blank(), span);
        }
        break;
      case "array": {
        const tag = constant(statement.type === "int[]" ? TAG.ints : TAG.references);
        this.named(statement.name).set(out.call(newArray, [tag, this.value(statement.size)], span), span);
        break;
      }
      case "evaluate":
        this.value(statement.value);
        break;
      case "print":
        out.run(this.watching.print, [this.printed(statement.value, this.value(statement.value))], span);
        break;
      case "break":
      case "continue":
        out.add({ op: "exit", label: this.loops[this.loops.length - 1][statement.kind], span });
        break;
      case "if": {
        const { test, yes, no } = statement;
        const otherwise = no && (() => this.covered(no, "this else"));
        out.when(this.value(test), span, () => this.covered(yes, "this if", span), otherwise);
        break;
      }
      case "loop": {
        const { start, test, step, body } = statement;
        if (start) this.statement(start);
        const goesOn = (): Expr => (test ? this.value(test) : constant(1, "bool"));
        this.loop(
          span,
          goesOn,
          () => this.loopBody(body),
          () => step && this.value(step),
        );
        break;
      }
      case "foreach":
        this.foreach(statement);
        break;
      case "hierarchy": {
        const { ranks, suits, into } = statement;
        const faces = [constant(this.faces.add(ranks, suits)), constant(ranks.length * suits.length)];
        out.run(makeCards, [this.value(into), ...faces], span);
        break;
      }
      case "option":
        this.option(statement);
    }
  }

  private loop(span: Span, goesOn: () => Expr, body: () => void, step: () => void): void {
    const { out, passes } = this;
    const began: Local = { name: "began", type: "int" };
    const loop: Loop = { span, break: { name: "loop" }, continue: { name: "pass" }, began };
    const since = (mark: Local): Expr => arithmetic("-", read(passes), read(mark), true);
    out.assign(began, read(passes), span);
    this.loops.push(loop);
    const pass = out.block(() => {
      out.when(not(goesOn()), span, () => out.add({ op: "exit", label: loop.break, span }));
      out.assign(passes, arithmetic("+", read(passes), constant(1), true), span);
      const spent = compare(">", since(this.lastAsked), constant(JOKER_LIMITS.passes), true);
      out.when(logic("or", spent, compare("!=", load(constant(ALARM)), ZERO, true)), span, () => {
        const marks = [this.lastAsked, ...this.loops.map((each) => each.began)];
        out.run(housekeeping(this.loops.map((each) => each.span)), marks.map(since), span);
      });
      out.add({ op: "block", label: loop.continue, body: out.block(body), span });
      step();
    });
    this.loops.pop();
    out.add({ op: "block", label: loop.break, body: [{ op: "loop", body: pass, span }], span });
  }

  private loopBody(body: Statement): void {
    this.statement(body);
    const variables = this.checked.rounds.get(body);
    if (variables)
      this.out.run(this.watching.round(this.packVariables(variables), this.cardVariables(variables)), [], body.span);
  }

  private foreach({ of, name, body, span }: StatementOf<"foreach">): void {
    const { out } = this;
    const items = this.cell(constant(out.newCell()));
    const index: Local = { name: "index", type: "int" };
    items.set(out.call(snapshot, [this.value(of)], span), span);
    out.assign(index, ZERO, span);
    const visit = (): void => {
      this.named(name).set(load(arithmetic("+", items.value, read(index), true), FIRST_ITEM), span);
      this.loopBody(body);
    };
    const step = (): void => out.assign(index, arithmetic("+", read(index), constant(1), true), span);
    this.loop(span, () => compare("<", read(index), load(items.value, SIZE), true), visit, step);
    items.set(ZERO, span);
  }

  private option(statement: StatementOf<"option">): void {
    const { out } = this;
    const { of, arms, span } = statement;
    const seat = out.call(this.seats.asked, [this.value(of)], of.span);
    const any = out.temporary("bool");
    out.assign(any, constant(0, "bool"), span);
    const guards = arms.map(({ guard }) => {
      const test = out.keep(this.value(guard), guard.span);
      out.assign(any, logic("or", read(any), test), span);
      return test;
    });
    const message = "There is no legal move: every guard of this option is false.";
    out.failIf(not(read(any)), span, "no-legal-move", message, "Add an arm for this case, such as pass (true) { }.");
    out.assign(this.lastAsked, read(this.passes), span);
    out.run(this.watching.pause(this.packVariables(this.checked.packsAt.get(statement) ?? [])), [], span);
    const alternatives = arms.map(
      ({ label, body }, index): Alternative => ({
        label: label.text,
        guard: { test: guards[index], message: `"${label.text}" is not allowed now.` },
        params: [],
        musts: [],
        body: out.block(() => this.covered(body, `the move "${label.text}"`, label.span)),
        span: label.span,
      }),
    );
    out.add({ op: "choose", chooser: { op: "cast", of: seat, type: "player" }, alternatives, span });
  }
}

/** Without `seats`, the program only runs `init`, after which `Lowered.seats` has their number. */
export function lowerJoker(checked: CheckedProgram, seats?: number, moveLimit?: number): Lowered {
  const lowering = new Lowering(checked, seats);
  const body = lowering.game();
  const player: Local = { name: "player", type: "player" };
  const score: Expr = { op: "variable", variable: SCORE, owner: read(player), type: "int" };
  const players = seats ?? 1;
  const program: Program = {
    title: checked.syntax.name.text,
    howToPlay: "",
    seats: Array.from({ length: players }, (_, seat) => numberedSeat(seat)),
    minPlayers: players,
    maxPlayers: players,
    teams: [],
    lowestWins: false,
    options: [],
    symbols: [],
    faces: [],
    families: [],
    startsIn: [],
    variables: [SCORE],
    main: { name: "main", params: [], body },
    scoreOf: { name: "score", params: [player], body: score },
    strategies: [],
    coverage: lowering.coverage,
    // Joker counts its own passes, to name the loop at fault. The IR also counts each loop's last test, so gets more.
    limits: { passes: 2 ** 30, moves: moveLimit },
    sources: { [checked.source.file]: checked.source.text },
  };
  return { program, seats: lowering.seats, watching: lowering.watching };
}
