/** What each rule can do, so that code is emitted only for what can happen. */

import type { Expr } from "../../ir/expression.js";
import type { Family, Program } from "../../ir/program.js";
import type { Block, Label, Rule, Statement } from "../../ir/statement.js";
import { callees, forEachStatement, innerBlocks, reachableRules } from "../../ir/walk.js";
import { familyFinder } from "../../ir/whereabouts.js";
import { stronglyConnected } from "./components.js";
import { isIndependent } from "./independence.js";
import { familiesTurnedDown } from "./sight.js";
import { Watching } from "./watching.js";

export interface Effect {
  /** It can wait for a player. */
  waits: boolean;
  endsGame: boolean;
  /** The labels that it can exit to, outside itself. */
  readonly exits: Set<Label>;
}

export class Effects {
  readonly rules: readonly Rule[];
  /** The rules that can run inside `together`. */
  readonly threaded: ReadonlySet<Rule>;
  /** The threads whose seats do not touch each other. */
  readonly independent: ReadonlySet<Rule>;
  /** The families that a location may belong to. */
  readonly familiesOf: (location: Expr) => Set<Family>;
  readonly watching: Watching;
  /** The families in which a card may lie face down. */
  readonly turnedDown: ReadonlySet<Family>;
  /** The labels of all moves, numbered in the order of the text. */
  readonly labels = new Map<string, number>();
  /** The symbols that name stages, in the same order. */
  readonly stages = new Set<number>();
  private readonly effects = new Map<Rule, Effect>();
  private readonly ops = new Set<string>();
  private readonly cycles: ReadonlyMap<Rule, Rule>;

  constructor(program: Program) {
    this.rules = reachableRules([program.main]);
    const threads: Rule[] = [];
    const calls = new Map<Rule, Set<Rule>>();
    for (const rule of this.rules) {
      const called = new Set<Rule>();
      calls.set(rule, called);
      this.effects.set(rule, { waits: false, endsGame: false, exits: new Set() });
      forEachStatement(rule.body, (statement) => {
        this.ops.add(statement.op === "turn" ? `turn ${statement.face}` : statement.op);
        if (statement.op === "choose" && statement.secret) this.ops.add("secret choice");
        if (statement.op === "block" && statement.stage !== undefined) this.stages.add(statement.stage);
        const labels = "alternatives" in statement ? statement.alternatives.map(({ label }) => label) : [];
        if (statement.op === "claim") labels.push(statement.decline);
        for (const label of labels) if (!this.labels.has(label)) this.labels.set(label, this.labels.size);
        for (const callee of callees(statement)) called.add(callee);
        if (statement.op === "together") threads.push(...callees(statement.body[0]));
      });
    }
    this.cycles = stronglyConnected(calls);
    this.familiesOf = familyFinder(program, true);
    this.watching = new Watching(program, this.rules, this.familiesOf);
    this.turnedDown = familiesTurnedDown(program, this.rules, this.familiesOf);
    this.threaded = new Set(reachableRules(threads));
    this.independent = new Set(this.uses("turn down") ? [] : threads.filter(isIndependent));
    const weight = ({ waits, endsGame, exits }: Effect): number => Number(waits) + Number(endsGame) + exits.size;
    for (let changed = true; changed; ) {
      changed = false;
      for (const rule of this.rules.toReversed()) {
        const effect = this.ofBlock(rule.body);
        changed ||= weight(effect) !== weight(this.ofRule(rule));
        this.effects.set(rule, effect);
      }
    }
  }

  uses(op: Statement["op"] | "turn up" | "turn down" | "secret choice"): boolean {
    return this.ops.has(op);
  }

  ofRule(rule: Rule): Effect {
    // A part of a rule (see outline.ts) is not in the program.
    return this.effects.get(rule) ?? this.ofBlock(rule.body);
  }

  ofBlock(block: Block): Effect {
    const total: Effect = { waits: false, endsGame: false, exits: new Set() };
    for (const statement of block) {
      total.waits ||= "alternatives" in statement || statement.op === "together";
      total.endsGame ||= statement.op === "endGame";
      if (statement.op === "exit") total.exits.add(statement.label);
      const parts = [
        ...innerBlocks(statement).map((b) => this.ofBlock(b)),
        ...callees(statement).map((r) => this.ofRule(r)),
      ];
      for (const part of parts) {
        total.waits ||= part.waits;
        total.endsGame ||= part.endsGame;
        for (const label of part.exits)
          if (statement.op !== "block" || label !== statement.label) total.exits.add(label);
      }
    }
    return total;
  }

  /** Whether a rule that `caller` calls can lead back to it. */
  isRecursive(caller: Rule, callee: Rule): boolean {
    return this.cycles.get(caller) === this.cycles.get(callee);
  }
}
