/**
 * A rule keeps its locals in plain variables and its loops as loops. To wait for a player it unwinds, each rule saving
 * its variables in a frame. To go on, it is called with that frame and skips ahead to the place numbered `pc`, where
 * `pc` goes back to 0. Places are numbered in the order of the text.
 */
import type { Span } from "../../core/diagnostic.js";
import type { Local } from "../../ir/expression.js";
import type { Label, Rule } from "../../ir/statement.js";
import { setOnce } from "../../ir/walk.js";
import type { Outline } from "../prepare/outline.js";
import type { Writer } from "./writer.js";

/** What all the rules of a build add to. */
export interface Registry {
  readonly sites: string[];
  readonly threads: string[];
  readonly exits: { label: string; span: Span }[];
  readonly labels: Label[];
}

export interface OpenBlock {
  readonly label: Label;
  readonly name: string;
  readonly stage: number | undefined;
}

/** Each part of a long rule asks again. */
const setOnceIn = new WeakMap<Rule, ReadonlySet<Local>>();

export class RuleWriter {
  /** The variables that a frame holds, each with its starting value. */
  readonly saved: { name: string; initial: string }[] = [];
  readonly blocks: OpenBlock[] = [];
  private readonly fixed: ReadonlySet<Local>;
  /** The last place numbered so far. */
  place = 0;
  /** The variable that holds the stage in which the rule was called. */
  outerStage = "";
  /** It can run inside `together` in such a way that every move and every card goes through the machine. */
  readonly threaded: boolean;

  constructor(
    readonly w: Writer,
    readonly rule: Rule,
    readonly registry: Registry,
    readonly parts: Outline["parts"],
  ) {
    this.fixed = setOnceIn.get(rule) ?? setOnce(rule);
    setOnceIn.set(rule, this.fixed);
    const { threaded, independent } = w.unit.effects;
    this.threaded = threaded.has(rule) && !independent.has(rule);
  }

  save(initial: string): string {
    const name = this.w.unit.name("v");
    this.saved.push({ name, initial });
    return name;
  }

  /** Notes that a local has just been given a value other than none. */
  notePresent(local: Local): void {
    if (this.fixed.has(local)) this.w.present.add(local);
  }

  /** Code that unwinds from a place that calls no other rule. */
  unwind(place: number): string {
    return `{pc=${place};N.frame=null;break wait;}`;
  }
}
