/** Players, teams and options: what is settled before there are any cards. */

import type { OptionValue } from "../../../core/engine.js";
import type { GameSettings } from "../../../core/source.js";
import { listed, quoted } from "../../../core/text.js";
import type { Expr } from "../../../ir/expression.js";
import { LIMITS, numberedSeat } from "../../../ir/program.js";
import { bool, constant, int } from "../../../ir/shorthand.js";
import type * as Ast from "../ast.js";
import { nameOf } from "../ast.js";
import { fault } from "../messages.js";
import { NONE } from "../untyped.js";
import { deckOptions, isDeckOfEmptySeat } from "./decks.js";
import type { Declarations } from "./declarations.js";
import type { NameKind } from "./name-use.js";
import { formulaArity } from "./rules.js";

const TRUTHS = new Map([
  ["true", true],
  ["yes", true],
  ["on", true],
  ["false", false],
  ["no", false],
  ["off", false],
]);

/** The last of its kind. A module may give one for the game to replace, but one file may not give two. */
export function single<Kind extends Ast.Declaration["kind"]>(
  game: Declarations,
  kind: Kind,
  word: string = kind,
): Ast.DeclarationOf<Kind> | undefined {
  const all = game.declared(kind);
  all.forEach(({ span }, at) => {
    if (at > 0 && all[at - 1].span.file === span.file)
      game.report(fault(span, "declared-twice", word, all[at - 1].span.line));
  });
  return all.at(-1);
}

function defineConstant(game: Declarations, name: Ast.Name, kind: NameKind, value: Expr): void {
  const earlier = game.constants.get(name.text)?.span;
  if (earlier?.file === name.span.file) game.report(fault(name.span, "declared-twice", name.text, earlier.line));
  game.constants.set(name.text, { kind, value, span: name.span });
  game.note(name, kind, name.span);
}

/** Gives the numbers of players that the game allows. */
export function seatPlayers(game: Declarations, settings: GameSettings): number[] {
  const declaration = single(game, "players");
  const counts = [...new Set(declaration?.counts ?? [2])].sort((a, b) => a - b);
  if (!declaration && game.unread.size === 0) game.report(fault(game.start, "no-players"));
  if (declaration && counts[0] > LIMITS.seats) game.report(fault(declaration.span, "bad-player-range", LIMITS.seats));
  const usual = declaration?.usually ?? counts[0];
  const wanted = settings.players ?? usual;
  const isRange = counts.length > 2 && counts.length === counts[counts.length - 1] - counts[0] + 1;
  if (declaration && !counts.includes(wanted)) {
    game.report(
      fault(
        declaration.span,
        "bad-player-count",
        isRange ? `${counts[0]} to ${counts.at(-1)}` : counts.join(" or "),
        quoted(wanted),
      ),
    );
  }
  const names = declaration?.names ?? [];
  game.seats = Array.from({ length: counts.includes(wanted) ? wanted : counts[0] }, (_, seat) => {
    game.constants.set(`P${seat + 1}`, { kind: "player", value: constant(seat, "player") });
    const name = names[seat];
    if (!name) return numberedSeat(seat);
    return { name: name.text, written: name.text.replace(/\s+/g, "_") };
  });
  for (const [seat, name] of names.entries())
    defineConstant(game, { ...name, text: game.seats[seat].written }, "player", constant(seat, "player"));
  return counts;
}

function seatsOfTeam(game: Declarations, nodes: readonly Ast.Expr[], firstNumber: number): number[] {
  return nodes.flatMap((node) => {
    if (node.kind === "number") return node.value - firstNumber < game.seats.length ? node.value - firstNumber : [];
    const name =
      node.kind === "name"
        ? nameOf(node)
        : { text: node.kind === "text" ? node.value : game.quote(node.span), span: node.span };
    const found = game.constants.get(name.text);
    if (found?.kind !== "player" || found.value.op !== "const")
      throw game.unknown(
        name,
        "unknown-player",
        game.seats.map(({ written }) => written),
      );
    game.note(name, "player", found.span);
    return found.value.value;
  });
}

export function formTeams(game: Declarations): void {
  const declarations = game.declared("teams");
  const last = declarations.at(-1);
  if (!last) return;
  const named = declarations.flatMap((declaration) => declaration.named);
  const players = game.seats.length;
  const count =
    named.length ||
    (last.count ? game.evaluator.number(last.count) : last.size ? players / game.evaluator.number(last.size) : 0);
  if (!Number.isInteger(count) || count < 1 || count > players) throw fault(last.span, "bad-teams", players);
  const fromZero = named.some(({ seats }) => seats.some((seat) => seat.kind === "number" && seat.value === 0));
  const teams = Array.from({ length: count }, (_, team) => {
    const { name, seats = [] } = named[team] ?? {};
    game.constants.set(`T${team + 1}`, { kind: "team", value: constant(team, "team") });
    if (name) defineConstant(game, name, "team", constant(team, "team"));
    const members =
      seats.length > 0
        ? seatsOfTeam(game, seats, fromZero ? 0 : 1)
        : [...game.seats.keys()].filter((seat) => seat % count === team);
    return {
      name: name?.text ?? `Team ${team + 1}`,
      written: name?.text ?? `T${team + 1}`,
      seats: members.sort((a, b) => a - b),
    };
  });
  game.teams = teams;
  game.teamOfSeat = game.seats.map(({ name }, seat) => {
    const places = teams.flatMap((team, at) => team.seats.filter((member) => member === seat).map(() => at));
    if (places.length !== 1) game.report(fault(last.span, "not-in-one-team", name, places.length));
    return places[0] ?? 0;
  });
}

/** Their names are plain values, since no seat is bound to one. */
export function declareHiddenTeams(game: Declarations): void {
  const declaration = single(game, "hidden teams");
  if (!declaration) return;
  const { names, span } = declaration;
  if (game.teams.length > 0) throw fault(span, "declared-twice", "teams", game.declared("teams")[0].span.line);
  for (const [at, name] of names.entries()) {
    if (names.findIndex(({ text }) => text === name.text) < at) throw fault(name.span, "listed-twice", name.text);
    game.declareValue(name.text, name.span);
    game.note(name, "value", name.span);
  }
  game.hiddenTeams = declaration;
}

/** A value as a declaration gives it: a word is itself, unless it names an option or a define. */
export function plainValue(game: Declarations, node: Ast.Expr): OptionValue | undefined {
  if (node.kind === "text") return node.value;
  if (node.kind === "name" && game.constants.get(node.name)?.kind !== "option" && formulaArity(game, node.name) !== 0) {
    if (node.name === "players") return game.seats.length;
    return node.name === "none"
      ? undefined
      : /^(on|off)$/.test(node.name)
        ? node.name
        : (TRUTHS.get(node.name) ?? node.name);
  }
  return node.kind === "number" ? node.value : game.evaluator.value(node);
}

/** A setting as the kind of value that `like` is; undefined if it is not one. */
export function readLike(given: unknown, like: OptionValue): OptionValue | undefined {
  const text = typeof given === "object" ? "" : String(given).trim();
  if (typeof like === "boolean")
    return TRUTHS.get(text.toLowerCase()) ?? (/^[01]$/.test(text) ? text === "1" : undefined);
  if (typeof like === "string") return text;
  return /^[-+]?\d+$/.test(text) && Math.abs(Number(text)) < 2 ** 31 ? Number(text) + 0 : undefined;
}

function chosenValue(
  node: Ast.DeclarationOf<"option">,
  choices: readonly OptionValue[],
  given: unknown,
  bounds?: number[],
): OptionValue {
  const [usual] = choices;
  const isOpen = choices.length === 1 || typeof usual === "boolean";
  const matches = (choice: OptionValue): boolean =>
    String(readLike(given, choice)).toLowerCase() === String(choice).toLowerCase();
  const value =
    isOpen && choices.every((choice) => typeof choice === typeof usual)
      ? readLike(given, usual)
      : choices.find(matches);
  if (value !== undefined && !(bounds && (Number(value) < bounds[0] || Number(value) > bounds[1]))) return value;
  const kinds =
    typeof usual === "boolean"
      ? "true or false"
      : bounds
        ? `a whole number from ${bounds[0]} to ${bounds[1]}`
        : "a whole number";
  const problem = fault(
    node.name.span,
    "bad-option-value",
    node.name.text,
    quoted(given),
    isOpen ? kinds : `one of ${listed(choices.map(String))}`,
  );
  throw problem.suggest(
    String(given),
    choices.filter((choice) => typeof choice === "string"),
  );
}

function settleOption(game: Declarations, node: Ast.DeclarationOf<"option">, given: unknown): void {
  const plain = node.choices.map((choice) => plainValue(game, choice) ?? "none");
  const isSwitch = plain.every((choice) => choice === "on" || choice === "off") && plain.length === 1;
  const choices = isSwitch ? [plain[0] === "on"] : plain;
  const { range } = node;
  if (range && (range.kind !== "binary" || range.operator !== ".."))
    throw fault(range.span, "wrong-type", game.quote(range.span), "not a range", "a range such as 1..12");
  const bounds = range && [game.evaluator.number(range.left), game.evaluator.number(range.right)];
  const value =
    (given === undefined ? undefined : game.attempt(() => chosenValue(node, choices, given, bounds))) ?? choices[0];
  const isNamed = choices.some((choice) => typeof choice === "string" && choice !== "none");
  if (isNamed)
    for (const [at, choice] of choices.entries())
      if (choice !== "none") game.declareValue(String(choice), node.choices[at].span);
  const lowered =
    value === "none" && !isNamed
      ? NONE
      : value === "none"
        ? constant(-1, "symbol")
        : isNamed
          ? constant(game.symbol(String(value)), "symbol")
          : typeof value === "boolean"
            ? bool(value)
            : int(Number(value));
  defineConstant(game, node.name, "option", lowered);
  const listing =
    typeof choices[0] === "boolean" ? [choices[0], !choices[0]] : choices.length > 1 ? choices : undefined;
  game.options.push({ name: node.name.text, value, default: choices[0], ...(listing && { choices: listing }) });
}

export function settleOptions(game: Declarations, settings: GameSettings): void {
  const given = new Map(Object.entries(settings.options ?? {}));
  const declarations = [...game.declared("option"), ...deckOptions(game)];
  const lastFiles = new Map(declarations.map(({ name, span }) => [name.text, span.file]));
  for (const node of declarations) {
    if (lastFiles.get(node.name.text) !== node.span.file) continue;
    game.declare([node.name.text], () => settleOption(game, node, given.get(node.name.text)));
  }
  const names = declarations.map(({ name }) => name.text);
  for (const name of given.keys()) {
    if (names.includes(name) || isDeckOfEmptySeat(game, name) || game.unread.has(name) || game.unread.has("*"))
      continue;
    game.report(
      fault(undefined, "unknown-option", quoted(name))
        .hint(names.length > 0 ? `Its options are ${listed(names, 20)}.` : "It has no options.")
        .suggest(name, names),
    );
  }
}
