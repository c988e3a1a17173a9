/** What the rules can read: the table, the players and the cards. */
import { userError } from "../../core/diagnostic.js";
import type { CardPattern, Schema } from "./schema.js";
import { name } from "./text.js";
import {
  anything,
  bare,
  type Card,
  Cards,
  codeOf,
  type Given,
  Kind,
  kinds,
  Location,
  Many,
  Player,
  players,
  type Remembered,
  Team,
  Value,
} from "./values.js";

export function numbers(code: string): Many<Value<number>> {
  return new Many(code, (one, bracketed) => new Value<number>(one, bracketed), "one_number", true);
}

/** The condition that a card has these values. */
export function patternCode(pattern: object, card: string): string {
  const tests = Object.entries(pattern).map(([attribute, value]) => `${card}${name(attribute)} is ${codeOf(value)}`);
  if (tests.length === 0)
    throw userError("bad-pattern", "A card needs at least one attribute here.", 'Try { suit: "hearts" }.');
  return tests.join(" and ");
}

export class GameValues<S extends Schema> {
  readonly players: Many<Player<S>> = players("players");
  readonly teams: Many<Team<S>> = new Many("teams", (one, bracketed) => new Team<S>(one, bracketed), "one_team");
  readonly allCards: Cards<S> = new Cards("all_cards");
  readonly kinds: Many<Kind<S>> = kinds("kinds");
  /** The tokens that can still be made. */
  readonly spareTokens: Cards<S> = new Cards("spare_tokens");
  /** Whoever is acting: who called the rule, or who plays or holds the card. */
  readonly current: Player<S> = new Player("player");

  /** @internal */
  constructor(protected readonly seats: readonly string[]) {}

  at(location: S["tableLocations"]): Location<S> {
    return new Location(name(location));
  }
  /** The cards in this location of every player. */
  atAny(location: S["playerLocations"]): Cards<S> {
    return new Cards(`players.${name(location)}.cards`);
  }
  kind(card: S["cards"]): Kind<S> {
    return new Kind(`${name(card)}.kind`);
  }
  get<Name extends keyof S["tableMemory"] & string>(memory: Name): Remembered<S, S["tableMemory"][Name]> {
    return anything(name(memory));
  }
  option<Name extends keyof S["options"] & string>(option: Name): Value<S["options"][Name]> {
    return new Value(name(option));
  }
  /** By name, or by seat from 0. */
  player(who: S["seats"] | number): Player<S> {
    const seat = typeof who === "number" ? who : this.seats.indexOf(who);
    return new Player(seat < 0 ? name(String(who)) : `P${codeOf(seat + 1)}`);
  }
  team(team: S["teams"]): Team<S> {
    return new Team(name(team));
  }
  /** All the cards with these values. */
  cards(pattern: CardPattern<S>): Cards<S> {
    return new Cards(`all_cards where ${patternCode(pattern, "it.")}`, true);
  }
  /** The first card with these values. */
  card(pattern: CardPattern<S>): Card<S> {
    return this.cards(pattern).first;
  }
  /** Both ends are included. */
  range(from: Given<number>, to: Given<number>): Many<Value<number>> {
    return numbers(`${codeOf(from)}..${codeOf(to)}`);
  }
  list<const T>(items: readonly Given<T>[]): Many<Value<T>> {
    return new Many(codeOf(items), (one, bracketed) => new Value<T>(one, bracketed), "one_value");
  }
  /** One value or the other. */
  either<T extends Value<unknown>>(test: Given<boolean>, yes: T, no: T): T;
  either<T>(test: Given<boolean>, yes: Given<T>, no: Given<T>): Value<T>;
  either(test: Given<boolean>, yes: unknown, no: unknown): Value {
    const kind = [yes, no].find((side) => side instanceof Value) ?? new Value("");
    return kind.like(`if ${bare(test)} then ${codeOf(yes)} else ${codeOf(no)}`, true);
  }
}
