/** Code for rules and their flow. rule-writer.ts explains how they wait. */
import type { Local } from "../../ir/expression.js";
import { LIMITS } from "../../ir/program.js";
import type { Block, Label, Rule, Statement, StatementOf } from "../../ir/statement.js";
import { isScalar } from "../../ir/types.js";
import { acting, callees, forEachStatement, freeLocals, read, substitute } from "../../ir/walk.js";
import { DEPTH, EXITED_AT, FUEL, PLAY_UNTIL, SIGNAL, Signal, STAGE, STIRRED } from "../layout.js";
import { constantItems } from "../prepare/fold.js";
import { outlineOf, type Part } from "../prepare/outline.js";
import { writeAction } from "./actions.js";
import { writeChoice } from "./moves/choices.js";
import { type Registry, RuleWriter } from "./rule-writer.js";
import { isBitSet } from "./values/bit-sets.js";
import { either, flat, isLight } from "./values/branchless.js";
import { array, each, rangeEnds } from "./values/collections.js";
import { returned, returning, value } from "./values/expressions.js";
import { largestIn } from "./values/magnitude.js";
import { variableParts } from "./values/places.js";
import { mayBeNone, scalar, test } from "./values/scalars.js";
import { literal, type Unit, type Writer } from "./writer.js";

/** Its function takes a frame, or null to start, and then its parameters. */
export function ruleName(unit: Unit, rule: Rule | Part, registry: Registry): string {
  return unit.function(rule, (w) => {
    const { parts, locals } = outlineOf(rule);
    const r = new RuleWriter(w, "whole" in rule ? rule.whole : rule, registry, parts);
    forEachStatement(rule.body, (statement) => {
      if (statement.op === "block" && unit.effects.stages.size > 0) r.outerStage ||= "wanted";
    });
    for (const local of locals)
      w.define(
        local,
        w.none(local.type).map((none) => r.save(none)),
      );
    r.outerStage &&= r.save(`S[${STAGE}]`);
    const params = rule.params.flatMap((param) => w.local(param));
    const [body] = w.capture(() => {
      const outputs = "whole" in rule ? rule.outputs.flatMap((local) => w.local(local)) : [];
      w.block(outputs.length > 0 ? "try" : "", () => writeBlock(r, rule.body));
      if (outputs.length > 0) w.line(`finally{${outputs.map((name, i) => `O[${i}]=${name};`).join("")}}`);
      w.line(returning(rule.result ? w.none(rule.result) : ["0"]));
    });
    const variables = r.saved.slice(params.length).map(({ name, initial }) => `,${name}=${initial}`);
    w.integers(rule.params.flatMap((param) => (w.layout.width(param.type) ? w.local(param) : [])));
    w.line(`let pc=0${variables.join("")};`);
    if (unit.effects.ofRule(rule).waits) {
      const loads = r.saved.map(({ name, initial }, i) => `${name}=F[${i + 2}]${initial === "E" ? "" : "|0"};`);
      w.line(`if(F!==null){pc=F[0]|0;${loads.join("")}}`);
      w.line(`wait:{\n${body.join("\n")}\n}`);
      w.line(`N.frame=[pc,N.frame${r.saved.map(({ name }) => `,${name}`).join("")}];return 0;`);
    } else w.line(body.join("\n"));
    return ["F", ...params].join(",");
  });
}

function waits(r: RuleWriter, block: Block): boolean {
  return r.w.unit.effects.ofBlock(block).waits;
}

/** The block with a call in place of each part. */
function withCalls({ parts }: RuleWriter, block: Block): Block {
  const statements: Statement[] = [];
  for (let at = 0; at < block.length; ) {
    const part = parts.get(block[at]);
    statements.push(part ? { op: "call", rule: part, args: part.params.map(read), span: block[at].span } : block[at]);
    at += part?.body.length ?? 1;
  }
  return statements;
}

export function writeBlock(r: RuleWriter, given: Block): void {
  const { w } = r;
  const block = withCalls(r, given);
  const waiting = block.map((statement) => waits(r, [statement]));
  const last = waiting.lastIndexOf(true);
  const present = new Set(w.present);
  for (const [i, statement] of block.entries()) {
    const head = w.line("{");
    w.span = statement.span;
    if (!(statement.op === "call" && "whole" in statement.rule)) w.unit.clues?.before(w, statement);
    writeStatement(r, statement, waiting[i]);
    w.line("}");
    if (i < last) w.lines[head] = waiting[i] ? `if(pc<=${r.place}){` : "if(pc===0){";
    if (statement.op === "assign" && !mayBeNone(w, statement.value)) r.notePresent(statement.local);
  }
  w.present = present;
}

function spendFuel(r: RuleWriter, statement: Statement, pass = "0"): void {
  r.w.line(`if(--S[${FUEL}]<LOW_FUEL)M.loops.report(S[${FUEL}],${r.w.unit.rare(statement.span)},${pass});`);
}

function signalOf({ labels }: Registry, label: Label): number {
  if (!labels.includes(label)) labels.push(label);
  return Signal.firstLabel + labels.indexOf(label);
}

function writeIf(r: RuleWriter, statement: StatementOf<"if">, waiting: boolean): void {
  const { w } = r;
  const [only, second] = acting(statement.yes);
  const sets = only?.op === "set" && !only.owner && isScalar(only.value.type) && isLight(only.value) ? only : undefined;
  const unwatched = sets && !w.unit.effects.watching.variables.has(sets.variable);
  if (unwatched && !second && statement.no.length === 0 && isLight(statement.test) && !w.unit.observed) {
    const [cell] = variableParts(w, sets.variable, "0");
    w.line(`${cell}=${either(w, flat(w, statement.test), flat(w, sets.value), cell)};`);
    return;
  }
  let condition = "";
  let resumed = -1;
  if (waiting) {
    condition = w.let("false");
    w.block("if(pc===0)", () => w.line(`${condition}=${test(w, statement.test)};`));
    resumed = w.line("");
  } else condition = test(w, statement.test);
  w.block(`if(${condition})`, () => writeBlock(r, statement.yes));
  if (waiting) w.lines[resumed] = `else ${condition}=pc<=${r.place};`;
  if (statement.no.length > 0) w.block("else", () => writeBlock(r, statement.no));
}

function writeFor(r: RuleWriter, statement: StatementOf<"for">, waiting: boolean): void {
  const { w } = r;
  const { of, item } = statement;
  const pass = (current: string): void => {
    w.block(waiting ? "if(pc===0)" : "", () => {
      spendFuel(r, statement);
      w.assign(w.local(item), w.unbox(item.type, current));
    });
    if (of.op === "range" ? !mayBeNone(w, of.from) : of.type === "cards") r.notePresent(item);
    const largest = w.present.has(item) ? largestIn(of) : undefined;
    if (largest !== undefined) w.counters.set(w.local(item)[0], largest);
    writeBlock(r, statement.body);
    w.counters.delete(w.local(item)[0]);
    w.present.delete(item);
  };
  const [only, second] = constantItems(of) ?? [];
  if (only !== undefined && second === undefined) {
    pass(literal(only));
    return;
  }
  if (isBitSet(w, of) && !waiting) {
    each(w, of, (card) => {
      w.cardLoops--;
      pass(card);
      w.cardLoops++;
    });
    return;
  }
  const variable = (initial: string): string => (waiting ? r.save(initial) : w.let(initial));
  const [index, bound] = [variable("0"), variable(of.op === "range" ? "0" : "E")];
  w.block(waiting ? "if(pc===0)" : "", () =>
    w.assign([index, bound], of.op === "range" ? rangeEnds(w, of) : ["0", array(w, of)]),
  );
  if (of.op === "range") w.block(`for(;${index}<=${bound};${index}++)`, () => pass(index));
  else w.block(`for(;${index}<${bound}.length;${index}++)`, () => pass(`${bound}[${index}]`));
}

function restoreStage(r: RuleWriter): void {
  const stage = r.blocks.findLast((block) => block.stage !== undefined)?.stage;
  if (r.outerStage) r.w.line(`S[${STAGE}]=${stage === undefined ? r.outerStage : literal(stage)};`);
}

function writeLabelled(r: RuleWriter, { label, stage, body }: StatementOf<"block">): void {
  const { w } = r;
  const name = w.unit.name("b");
  if (stage !== undefined) {
    w.line(
      `if(pc===0){S[${STAGE}]=${literal(stage)};${w.unit.observed ? `M.recorder.staged(${literal(stage)});` : ""}}`,
    );
  }
  r.blocks.push({ label, name, stage });
  w.block(`${name}:`, () => writeBlock(r, body));
  r.blocks.pop();
  restoreStage(r);
}

/** A rule that is one `if` with a light test is not called when that is false. This gives the test. */
function openingTest(w: Writer, { params, body }: Rule, args: readonly string[]): string | undefined {
  const [only, second] = acting(body);
  if (w.unit.observed || second || only?.op !== "if" || only.no.length > 0 || !isLight(only.test)) return undefined;
  if (
    !params.every(({ type }) => isScalar(type)) ||
    ![...freeLocals(only.test)].every((local) => params.includes(local))
  )
    return undefined;
  const own = params.map((param): Local => ({ ...param }));
  for (const [i, local] of own.entries()) w.define(local, [args[i]]);
  return test(w, substitute(only.test, new Map(params.map((param, i) => [param, read(own[i])]))));
}

/** A part hands back the locals that it shares through `O`, however it ends. */
function takeOutputs(w: Writer, { outputs }: Part): void {
  let slot = 0;
  for (const local of outputs)
    for (const name of w.local(local)) w.line(`${name}=O[${slot++}]${w.layout.width(local.type) ? "|0" : ""};`);
}

function writeCall(r: RuleWriter, statement: StatementOf<"call" | "dispatch">, waiting: boolean): void {
  const { w, registry } = r;
  const { effects } = w.unit;
  const rules = callees(statement);
  if (rules.length === 0) return;
  const place = waiting ? ++r.place : 0;
  const isPart = "whole" in rules[0];
  const args = rules[0].params.flatMap((param) =>
    isPart ? w.local(param) : w.none(param.type).map((none) => w.let(none)),
  );
  const picked = statement.op === "dispatch" ? (waiting ? r.save("0") : w.let("0")) : "";
  if (!isPart) {
    w.block(waiting ? "if(pc===0)" : "", () => {
      spendFuel(r, statement);
      if (statement.op === "dispatch") w.line(`${picked}=${scalar(w, statement.on)};`);
      const given = statement.args.flatMap((arg) => value(w, arg));
      w.line(args.map((name, i) => `${name}=${given[i]};`).join(""));
    });
  }
  let callee = ruleName(w.unit, rules[0], registry);
  if (statement.op === "dispatch") {
    const names = statement.rules.map((rule) => (rule ? ruleName(w.unit, rule, registry) : "null"));
    const table = w.unit.once(names.join(), () => w.unit.declare(`[${names.join(",")}]`));
    callee = w.let(`${picked}>=0&&${picked}<${names.length}?${table}[${picked}]:null`);
  }
  const needed =
    statement.op === "call" && !waiting && !statement.into ? openingTest(w, statement.rule, args) : undefined;
  w.block(statement.op === "dispatch" ? `if(${callee}!==null)` : needed ? `if(${needed})` : "", () => {
    const recursive = rules.some((rule) => effects.isRecursive(r.rule, rule));
    const frame = waiting ? w.let("pc===0?null:F[1]") : "null";
    if (waiting) w.line("pc=0;");
    if (recursive) w.line(`if(++S[${DEPTH}]>${LIMITS.depth})${w.fault("too-deep")};`);
    const into = statement.op === "call" ? statement.into : undefined;
    const result = returned(w, into ?? { type: "int" }, `${callee}(${[frame, ...args].join(",")})`);
    if (recursive) w.line(`S[${DEPTH}]--;`);
    if (isPart) takeOutputs(w, rules[0] as Part);
    const effect = effects.ofBlock([statement]);
    if (effect.waits || effect.endsGame || effect.exits.size > 0) {
      w.block(`if(S[${SIGNAL}]!==0)`, () => {
        if (waiting) w.line(`if(S[${SIGNAL}]===${Signal.wait}){pc=${place};break wait;}`);
        for (const { label, name } of r.blocks.toReversed().filter((block) => effect.exits.has(block.label))) {
          w.line(`if(S[${SIGNAL}]===${signalOf(registry, label)}){S[${SIGNAL}]=0;break ${name};}`);
        }
        w.line("return 0;");
      });
    }
    if (into) w.assign(w.local(into), result);
  });
}

function writeTogether(r: RuleWriter, { players, body }: StatementOf<"together">): void {
  const { w, registry } = r;
  const { rule, args } = body[0] as StatementOf<"call">;
  const name = ruleName(w.unit, rule, registry);
  const place = ++r.place;
  w.block("if(pc===0)", () => {
    const given = args.slice(1).flatMap((arg) => value(w, arg).map((part) => w.hold(part)));
    const seats = w.hold(array(w, players));
    if (w.unit.effects.independent.has(rule)) {
      const inTurn = `for(const seat of toCards(${seats}))${name}(${["null", "seat", ...given].join(",")});`;
      w.line(`if(S[${PLAY_UNTIL}]>=M.moveLimit&&N.group===null){${inTurn}}else`);
    }
    const thread = `(F,seat,A)=>${name}(F,seat${given.map((_, i) => `,A[${i}]`).join("")})`;
    w.line(
      `{M.together.gather(${registry.threads.push(thread) - 1},${seats},[${given.join(",")}]);${r.unwind(place)}}`,
    );
  });
  w.line("pc=0;");
}

function writeStatement(r: RuleWriter, statement: Statement, waiting: boolean): void {
  const { w } = r;
  switch (statement.op) {
    case "if":
      writeIf(r, statement, waiting);
      break;
    case "loop": {
      const pass = w.let("0");
      w.block(`for(;;${pass}++)`, () => {
        w.block(waiting ? "if(pc===0)" : "", () => spendFuel(r, statement, pass));
        writeBlock(r, statement.body);
      });
      break;
    }
    case "for":
      writeFor(r, statement, waiting);
      break;
    case "block":
      writeLabelled(r, statement);
      break;
    case "exit": {
      const open = r.blocks.findLast(({ label }) => label === statement.label);
      const exit = r.registry.exits.push({ label: statement.label.name, span: statement.span }) - 1;
      w.line(
        open
          ? `break ${open.name};`
          : `S[${SIGNAL}]=${signalOf(r.registry, statement.label)};S[${EXITED_AT}]=${exit};return 0;`,
      );
      break;
    }
    case "call": {
      const news = w.unit.effects.watching.bits.get(statement.rule);
      w.block(news ? `if(${waiting ? "pc!==0||" : ""}(S[${STIRRED}]&${news})!==0)` : "", () => {
        if (news) w.line(`if(pc===0)S[${STIRRED}]&=${literal(~news)};`);
        writeCall(r, statement, waiting);
      });
      break;
    }
    case "dispatch":
      writeCall(r, statement, waiting);
      break;
    case "return": {
      const result = statement.value ? value(w, statement.value) : r.rule.result ? w.none(r.rule.result) : ["0"];
      if (r.outerStage) w.line(`S[${STAGE}]=${r.outerStage};`);
      w.line(returning(result.map((part) => w.hold(part))));
      break;
    }
    case "endGame":
      w.line(`${r.threaded ? "D.outsidePreview();" : ""}S[${SIGNAL}]=${Signal.endGame};return 0;`);
      break;
    case "together":
      writeTogether(r, statement);
      break;
    case "choose":
    case "claim":
      writeChoice(r, statement, (body) => writeBlock(r, body));
      break;
    default:
      writeAction(r, statement);
  }
}
