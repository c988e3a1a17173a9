/** Rules, defines, combos and points, by name. */
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { BUILT_IN, STACK_PATH, STACK_RULES } from "../standard.js";
import type { Declarations } from "./declarations.js";

/** A game's own rule or define replaces a module's of the same name. */
export function declareRules(game: Declarations): void {
  for (const node of game.declarations) {
    if (node.kind !== "rule" && node.kind !== "define" && node.kind !== "combo" && node.kind !== "points") continue;
    const { name } = node;
    const earlier = (node.kind === "rule" ? game.rules : game.formulas).get(name.text)?.name.span;
    if (earlier?.file === name.span.file) game.report(fault(name.span, "declared-twice", name.text, earlier.line));
    if (node.kind === "rule") game.rules.set(name.text, node);
    else game.formulas.set(name.text, node as Ast.DeclarationOf<"define">);
    game.note(name, node.kind, name.span);
    const params = node.kind === "points" ? [] : node.params;
    const repeated = params.find((param, at) => params.findIndex(({ text }) => text === param.text) < at);
    if (repeated) game.report(fault(repeated.span, "listed-twice", repeated.text));
  }
  checkStackRules(game);
}

/** So that the fault is shown in the game's own file, and not in the module. */
function checkStackRules(game: Declarations): void {
  const use = game.declared("use").find(({ path }) => path === STACK_PATH);
  if (!use || !BUILT_IN.has(game.rules.get("settle")?.span.file ?? "")) return;
  for (const [name, { params, example }] of Object.entries(STACK_RULES)) {
    const rule = game.rules.get(name);
    if (rule?.params.length === params || game.unread.has(name)) continue;
    game.report(fault(rule?.name.span ?? use.span, "stack-without-rule", `${name}(${params ? "card" : ""})`, example));
    game.rules.delete(name);
    game.unread.add(name);
  }
}

export function checkArity(name: Ast.Name, params: readonly Ast.Name[], given: number): void {
  if (params.length === given) return;
  const wanted = params.length === 0 ? "nothing" : params.length === 1 ? "1 value" : `${params.length} values`;
  throw fault(name.span, "wrong-arguments", name.text, wanted, given).hint(
    `Write ${name.text}(${params.map(({ text }) => text).join(", ")}).`,
  );
}

/** Whether a rule only works something out, with `let`, `if` and `return`: it can then be used as a define is. */
function isPure(body: Ast.Block): boolean {
  const last = body.at(-1);
  const plain = (block: Ast.Block): boolean =>
    block.every(
      (step) =>
        step.kind === "let" ||
        (step.kind === "return" && step.value) ||
        (step.kind === "if" && plain(step.yes) && plain(step.no ?? [])),
    );
  return last !== undefined && last.kind !== "let" && plain(body);
}

export function formulaArity(game: Declarations, name: string): number | undefined {
  const formula = game.formulas.get(name);
  const rule = game.rules.get(name);
  return formula?.kind === "define"
    ? formula.params.length
    : !formula && rule && isPure(rule.body)
      ? rule.params.length
      : undefined;
}
