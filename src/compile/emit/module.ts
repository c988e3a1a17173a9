/** Puts a build's code together and binds it to a machine. */
import type { Func } from "../../ir/expression.js";
import type { Layout } from "../layout.js";
import type { Effects } from "../prepare/effects.js";
import { every, everyDistinct, has, inOrder } from "../runtime/combos.js";
import { type Code, Machine } from "../runtime/machine.js";
import { bestSplit } from "../runtime/split.js";
import { subsetsOf } from "../runtime/subsets.js";
import { argumentValue, wordOfTokens } from "../runtime/tokens.js";
import * as values from "../runtime/values.js";
import type { Registry } from "./rule-writer.js";
import { ruleName } from "./rules.js";
import { detachValue, funcName } from "./values/expressions.js";
import { type ClueWriter, SHARED_CONSTANTS, Unit, Writer } from "./writer.js";

const RUNTIME = { ...values, every, everyDistinct, has, inOrder, bestSplit, subsetsOf, argumentValue, wordOfTokens };

const PRELUDE = `"use strict";
const {${Object.keys(RUNTIME).join(",")}}=R;
const S=M.cells,L=M.lists,N=M.now,P=M.piles,D=M.dealer,G=M.draft,H=M.natives,C=M.choicesSeen,E=EMPTY,X=new Int32Array(8),O=[E];
const PASSES=M.passLimit,LOW_FUEL=M.loops.window,${SHARED_CONSTANTS.map((name) => `${name}_=${name}`)};`;

let builds = 0;

export function emitModule(
  layout: Layout,
  effects: Effects,
  observed: boolean,
  clues?: ClueWriter,
): { source: string; constants: unknown[] } {
  const { main, scoreOf, isOut, teamOf, probes = [] } = layout.program;
  const unit = new Unit(layout, effects, observed, clues);
  const registry: Registry = { sites: [], threads: [], exits: [], labels: [] };
  const probe = ({ body }: Func): string => detachValue(new Writer(unit), { env: [], args: [] }, body);
  const entries = `main:${ruleName(unit, main, registry)},scoreOf:${funcName(unit, scoreOf)},
isOut:${isOut ? funcName(unit, isOut) : "()=>0"},${teamOf ? `teamOf:${funcName(unit, teamOf)},` : ""}probes:[${probes.map(probe).join(",")}]`;
  unit.finish();
  const source = `${PRELUDE}
${unit.declarations.join("\n")}
return {${entries},exits:${unit.rare(registry.exits)},threads:[${registry.threads.join(",")}],
sites:[${registry.sites.join(",")}]};`;
  return { source, constants: unit.constants };
}

/** With `inquiry`, the observed build also has clues, which it tells to the listener. */
export function buildMachine(
  layout: Layout,
  effects: Effects,
  observed: boolean,
  inquiry?: { readonly clues: ClueWriter; readonly listener: object },
): Machine {
  const { source, constants } = emitModule(layout, effects, observed, inquiry?.clues);
  // V8 shares code between equal sources, and shared code cannot treat one machine's cells as constants.
  const link = new Function("M", "K", "R", "Q", `${source}\n//${builds++}`);
  return new Machine(layout, effects, (machine): Code => link(machine, constants, RUNTIME, inquiry?.listener));
}

/** Compiles further pure functions, of scalars, that read a bare machine's cells. */
export function linkFunctions(
  machine: Machine,
  effects: Effects,
  funcs: readonly Func[],
): ((...args: number[]) => number)[] {
  const unit = new Unit(machine.layout, effects, false);
  const names = funcs.map((func) => funcName(unit, func));
  unit.finish();
  const source = `${PRELUDE}\n${unit.declarations.join("\n")}\nreturn [${names.join(",")}];\n//${builds++}`;
  return new Function("M", "K", "R", source)(machine, unit.constants, RUNTIME);
}
