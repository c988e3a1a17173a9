import type { Expr, Func, Local } from "../../../ir/expression.js";
import type { Program } from "../../../ir/program.js";
import { cast, constant, list, read } from "../../../ir/shorthand.js";
import type { Rule } from "../../../ir/statement.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import { keyIndex } from "../resolve/keys.js";
import { looksOf } from "../resolve/looks.js";
import { single } from "../resolve/setup.js";
import { arrangeAt, probesOf } from "./arrangement.js";
import { lowerOneMove } from "./choices.js";
import { patternOf } from "./combos.js";
import type { Context } from "./context.js";
import { declareLimits } from "./costs.js";
import { emitFinish } from "./ending.js";
import { movedCard } from "./events.js";
import { lower } from "./expressions.js";
import { declareOwnTeam, hiddenTeamOf } from "./hidden-teams.js";
import { prepareLasting } from "./lasting.js";
import { declareNarration } from "./narration.js";
import { locations } from "./places.js";
import { pointsOf } from "./points.js";
import { checkAura, declareChanges } from "./present.js";
import { cover, gather, type Scope, topScope, withName } from "./scope.js";
import { isOut, scoreOf } from "./seating.js";
import { declareVariables } from "./state.js";
import { lowerBlock } from "./statements.js";
import { inSteps } from "./steps.js";
import { candidates, declareTargets, targetOf, withOwnTarget } from "./targets.js";
import { declareOffers } from "./trades.js";
import { forgetEvents, prepareTriggers, raise } from "./triggers.js";
import { warnIfNothingAims } from "./unaimed.js";

function finishPending(game: Context): void {
  for (let at = 0; at < game.pending.length; at++) game.attempt(game.pending[at]);
  game.pending.length = 0;
}

/** One that is offered has been checked there, though perhaps as another card's that says the same. */
function checkAbility(scope: Scope, { move, span }: Ast.Ability, self: Expr): void {
  const { game } = scope;
  const isOffered = game.features.has("offered abilities");
  if (!isOffered && game.unread.size === 0) game.report(fault(span, "never-offered", move.label));
  if (self.op === "local" && (game.isBenched || !isOffered))
    lowerOneMove(scope, inSteps(game, move, {}), undefined, { local: self.local, from: list([], "cards") });
}

/** Checks what the game never uses, as far as that can be done without knowing its arguments. */
function checkUnused(game: Context): void {
  const onCards = new Set<Ast.Declaration>(game.cards.designs.flatMap((design) => design.rules));
  const benched = new Set<Ast.Declaration>(
    game.benched.flatMap(({ rules }) => rules.filter((rule) => !onCards.has(rule))),
  );
  // The rules of cards that are not in this game come first, since they may be all that calls a rule.
  for (const node of new Set([...benched, ...game.entry.declarations, ...onCards])) {
    if (game.used.has(node)) continue;
    game.unused.push(node);
    const self = read({ name: "this", type: "card" });
    game.isBenched = benched.has(node);
    const start = topScope(game, node.span, {
      player: constant(0, "player"),
      self,
      instance: "unused",
      rule: { name: "unused", params: [], body: [] },
      inTurn: true,
    });
    const scope =
      "params" in node ? node.params.reduce((outer, name) => withName(outer, name, undefined), start) : start;
    game.attempt(() => {
      if (node.kind === "define") lower({ ...scope, group: list([], "cards") }, node.value);
      else if (node.kind === "combo") patternOf(scope, node.value);
      else if (node.kind === "points") pointsOf(scope, node, self, node.name);
      else if (node.kind === "before" && !game.rules.has(node.name.text))
        throw game.unknown(node.name, "unknown-rule", game.rules.keys());
      else if (node.kind === "target") for (const type of ["card", "player"] as const) candidates(scope, node, type);
      else if (node.kind === "aura") checkAura(scope, node);
      else if (node.kind === "ability") checkAbility(scope, node, self);
      else if (benched.has(node) && "body" in node && Array.isArray(node.body)) {
        const moved = node.kind === "trigger" ? movedCard(game, node.event).name : undefined;
        const [target] = game.benched.flatMap(
          (design) => (design.rules.some((rule) => rule === node) && targetOf(design)) || [],
        );
        gather(moved ? withName(scope, moved, self) : scope, (inside) =>
          lowerBlock(target ? withOwnTarget(inside, target, self) : inside, node.body as Ast.Block),
        );
      } else if (node.kind === "rule" || node.kind === "on" || node.kind === "before") {
        gather(scope, (inside) => {
          cover(inside, node.span, `${node.kind === "rule" ? "rule" : node.kind} "${node.name.text}"`);
          lowerBlock(inside, node.body);
        });
        if (node.kind === "on" && game.unread.size === 0)
          game.report(fault(node.name.span, "never-run", node.name.text));
      }
    });
  }
  game.isBenched = false;
  for (const line of game.declared("strategy").flatMap(({ preferences }) => preferences)) {
    if (!game.used.has(line))
      game.report(game.misfits.get(line) ?? game.unknown(line.label, "unknown-move", game.moveLabels));
  }
  finishPending(game);
}

function lowerPlay(scope: Scope, play?: Ast.DeclarationOf<"play">): void {
  declareTargets(scope.game);
  declareVariables(scope);
  prepareLasting(scope.game);
  declareChanges(scope);
  declareLimits(scope);
  declareOffers(scope);
  declareNarration(scope);
  declareOwnTeam(scope);
  prepareTriggers(scope.game);
  forgetEvents(scope);
  arrangeAt(scope);
  raise(scope, { kind: "game", edge: "starts" }, true);
  lowerBlock(scope, play?.body ?? []);
  emitFinish(scope);
}

function ofPlayer(name: string, body: (player: Expr) => Expr): Func {
  const player: Local = { name: "player", type: "player" };
  return { name, params: [player], body: body(read(player)) };
}

function isEmptyRule(rule: Ast.CardRule): boolean {
  return rule.kind === "on" && rule.body.every((node) => node.kind === "command" && node.command === "nothing");
}

export function lowerGame(game: Context): Program {
  const { entry, sources, playerCounts: counts } = game;
  const play = single(game, "play");
  if (!play && !game.unread.has("play") && !game.unread.has("*")) game.report(fault(game.start, "no-play"));
  // In a game for one, it is always that player's turn.
  const alone = counts.at(-1) === 1 ? { player: constant(0, "player") } : {};
  const main: Rule = {
    name: "play",
    params: [],
    body: gather(topScope(game, play?.span ?? game.start, alone), (scope) => lowerPlay(scope, play)),
  };
  finishPending(game);
  const probes = game.example && probesOf(game, game.example);
  checkUnused(game);
  warnIfNothingAims(game);
  const numbers = new Map(
    game.families.map((family) => [family, locations(game).findIndex((one) => one.family === family)]),
  );
  const moves = single(game, "limit")?.moves;
  return {
    title: single(game, "game")?.title ?? entry.path.replace(/^.*\/|\.[^.]*$/g, ""),
    howToPlay: entry.howToPlay,
    seats: game.seats,
    minPlayers: counts[0],
    maxPlayers: counts[counts.length - 1],
    teams: game.teams,
    lowestWins: single(game, "goal", "score wins")?.lowestWins ?? false,
    options: game.options,
    decks: game.decks,
    symbols: game.symbols,
    faces: game.cards.designs.map(({ name, attributes, aliases, homes, rules }) => {
      const shown = [...attributes].map(([key, value]) => [
        key,
        game.cards.attribute(key)?.type === "symbol" ? String(value) : value,
      ]);
      const hasRules = !rules.every(isEmptyRule);
      return { name, attributes: Object.fromEntries(shown), aliases, copies: homes.length, hasRules };
    }),
    looks: looksOf([...game.cards.designs, ...game.benched], sources, (problem) => game.report(problem)),
    nonNumbers: [...sources.sheets.values()].flatMap((sheet) => [...sheet.nonNumbers]),
    families: game.families,
    startsIn: game.cards.designs.flatMap((design) =>
      design.homes.map(
        ({ family, owner, index }) =>
          (numbers.get(family) ?? 0) + owner * (family.count ?? 1) + (keyIndex(game, family, design) ?? index) - 1,
      ),
    ),
    main,
    scoreOf: ofPlayer("score", (player) => scoreOf(game, player)),
    isOut: game.features.has("out") ? ofPlayer("out", (player) => isOut(game, player)) : undefined,
    teamOf: game.hiddenTeams && ofPlayer("hidden team", (player) => cast(hiddenTeamOf(game, player), "int")),
    variables: game.variables,
    probes,
    strategies: game.declared("strategy").map(({ name }) => name.text),
    coverage: game.coverage,
    limits: moves === undefined ? undefined : { moves },
    sources: Object.fromEntries(sources.texts),
  };
}
