/**
 * Hidden teams. A player's team is worked out from the position, as a plain value, so it is exactly as secret as the
 * cards that say it, and a sampler that deals those cards deals the teams.
 */
import type { Span } from "../../../core/diagnostic.js";
import type { Expr, Func, Local } from "../../../ir/expression.js";
import type { Variable } from "../../../ir/program.js";
import {
  and,
  any,
  asSet,
  bool,
  choose,
  compare,
  constant,
  contains,
  filter,
  isNone,
  list,
  listOf,
  lookup,
  missing,
  not,
  once,
  read,
  variable,
} from "../../../ir/shorthand.js";
import type * as Ast from "../ast.js";
import { fault } from "../messages.js";
import type { Context } from "./context.js";
import { cardsOf, convert, givesCards } from "./convert.js";
import { lower } from "./expressions.js";
import { callOwnWith } from "./own-rules.js";
import { emit, emitFor, type Scope, topScope } from "./scope.js";
import { everyone, othersOf } from "./seating.js";

const namesOf = ({ hiddenTeams }: Context): Ast.Name[] => hiddenTeams?.names ?? [];
const teamNamed = (game: Context, { text }: Ast.Name): Expr => constant(game.symbol(text), "symbol");

export function allHiddenTeams(game: Context): Expr {
  return list(
    namesOf(game).map((name) => teamNamed(game, name)),
    listOf("symbol"),
  );
}

/** Where the cards name several teams, the last that is declared holds. */
function teamBy(scope: Scope, by: Ast.Expr): Expr {
  const { game } = scope;
  const value = lower(scope, by);
  if (!givesCards(value.type))
    return once(convert(scope, value, "symbol", by.span), (held) =>
      choose(contains(allHiddenTeams(game), held), held, missing("symbol")),
    );
  const cards = asSet(cardsOf(scope, value, by.span));
  return namesOf(game).reduce((earlier, name) => {
    const table = game.cards.having(name.text);
    if (!table.includes(1) && game.absentCards.size === 0) game.report(game.unknown(name, "team-without-cards", []));
    return choose(
      any(cards, (card) => lookup(table, card, "bool")),
      teamNamed(game, name),
      earlier,
    );
  }, missing("symbol"));
}

export function hiddenTeamOf(game: Context, player: Expr): Expr {
  const by = game.hiddenTeams?.by;
  const state = game.memo("hidden team", (): { func?: Func; begun?: boolean } => ({}));
  if (!state.func) {
    if (state.begun) throw fault(by?.span, "circular", "team");
    state.begun = true;
    const local: Local = { name: "player", type: "player" };
    const body = by && game.attempt(() => teamBy(topScope(game, by.span, { player: read(local) }), by));
    state.func = { name: "team", params: [local], body: body ?? missing("symbol") };
  }
  return { op: "call", func: state.func, args: [player], type: "symbol" };
}

/** A word that is plainly no team's name is refused. */
export function asHiddenTeam(scope: Scope, value: Expr, span: Span): Expr {
  const names = namesOf(scope.game).map(({ text }) => text);
  const name = value.op === "const" ? scope.game.symbols[value.value]?.name : undefined;
  if (name && !names.includes(name)) throw fault(span, "unknown-team", name).suggest(name, names);
  return value;
}

const isOn = (game: Context, player: Expr, team: Expr): Expr =>
  and(
    compare("==", hiddenTeamOf(game, player), team),
    team.op === "const" && team.value >= 0 ? and() : not(isNone(team)),
  );

export function hiddenMembers(game: Context, team: Expr): Expr {
  return once(team, (held) => filter(everyone(game), (player) => isOn(game, player, held)));
}

function partnersOf(game: Context, player: Expr): Expr {
  return filter(hiddenMembers(game, hiddenTeamOf(game, player)), (other) => compare("!=", other, player));
}

/** `player.team`, `player.partners`, `player.opponents` and `Thieves.players`. */
export function hiddenTeamMember(game: Context, of: Expr, { text }: Ast.Name): Expr | undefined {
  if (of.type === "symbol") return text === "members" || text === "players" ? hiddenMembers(game, of) : undefined;
  if (of.type !== "player" || game.formulas.has(text)) return undefined;
  if (text === "team") return hiddenTeamOf(game, of);
  if (text === "partners") return partnersOf(game, of);
  if (text === "partner") return { op: "first", of: partnersOf(game, of), type: "player" };
  return text === "opponents"
    ? once(hiddenTeamOf(game, of), (team) => filter(othersOf(game, of), (other) => not(isOn(game, other, team))))
    : undefined;
}

/** Everyone's variable is set, so that nobody can tell from the event who is on the team. */
export function lowerMeeting(scope: Scope, node: Ast.StatementOf<"meet">): void {
  const { game } = scope;
  if (!game.hiddenTeams) throw game.unknown({ text: "teams", span: node.span }, "no-hidden-teams", []);
  const known = game.memo("known partners", (): Variable => {
    const made: Variable = {
      name: "known partners",
      owner: "player",
      type: listOf("player"),
      visibility: "private",
      initial: 0,
    };
    game.variables.push(made);
    return made;
  });
  const named = asHiddenTeam(scope, convert(scope, lower(scope, node.team), "symbol", node.team.span), node.team.span);
  callOwnWith(scope, "meeting of a team", [named], (inside, team) =>
    emitFor(inside, everyone(game), { name: "player", type: "player" }, (each, owner) => {
      // One plain filter, from which a sampler can read who is on the team.
      const partners = filter(everyone(game), (other) => and(compare("!=", other, owner), isOn(game, other, team)));
      const value = choose(isOn(game, owner, team), partners, variable(known, owner));
      emit(each, { op: "set", variable: known, owner, value });
    }),
  );
}

const wonVariable = (game: Context): Variable => game.internal("has won", "bool", 0, "player");

/** Beside each `win`, for the figures below. */
export function noteWinners(scope: Scope, players: Expr): void {
  if (!scope.game.hiddenTeams) return;
  callOwnWith(scope, "meeting of winners", [players], (inside, all) =>
    emitFor(inside, all, { name: "player", type: "player" }, (each, owner) =>
      emit(each, { op: "set", variable: wonVariable(scope.game), owner, value: bool(true) }),
    ),
  );
}

/** At the end of the game: for the report, whether each team has a winner. */
export function measureTeams(scope: Scope): void {
  const { game } = scope;
  for (const name of namesOf(game)) {
    const won = any(hiddenMembers(game, teamNamed(game, name)), (player) => variable(wonVariable(game), player));
    emit(scope, { op: "measure", name: `won by ${name.text}`, value: { op: "cast", of: won, type: "int" } });
  }
}

/** Emitted at the start of the game. A table shows players their own team, if they see all that it is read from. */
export function declareOwnTeam(start: Scope): void {
  const { game } = start;
  if (!game.hiddenTeams) return;
  if (!game.features.has("result") && game.unread.size === 0)
    game.report(fault(game.hiddenTeams.span, "hidden-teams-without-result", namesOf(game)[0].text));
  const own: Local = { name: "player", type: "player" };
  const team = hiddenTeamOf(game, read(own));
  const { by } = game.hiddenTeams;
  const slot = by.kind === "name" ? game.slots.player.get(by.name) : undefined;
  if (slot && ("family" in slot ? slot.family : slot.variable).visibility === "private") {
    const role = { kind: "figure", name: "team", owner: "player", isPrivate: true } as const;
    emit(start, { op: "narrate", role, parts: [team], args: [], params: [own] });
  }
}
