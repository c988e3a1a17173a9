/** A game's declarations. Each method gives a new builder whose type knows one thing more. */

import { userError } from "../../core/diagnostic.js";
import type { Game } from "../../core/match-types.js";
import { quoted } from "../../core/text.js";
import { cardLines, limitCode, type Printed, whileInCode } from "./card-lines.js";
import { type Body, CardRules } from "./card-rules.js";
import { type Filter, Filters, filterCode } from "./filters.js";
import { GameValues, patternCode } from "./game-values.js";
import { type Compile, type CompileOptions, fittingGroups } from "./groups.js";
import { type Received, type Sort, writeProcedure } from "./parameters.js";
import { type PointMap, pointLines } from "./points.js";
import { Rules } from "./rules.js";
import type {
  AnyLocation,
  AttributeOf,
  CardPattern,
  Literal,
  Owner,
  RuleOf,
  Schema,
  StandardAttributes,
  With,
} from "./schema.js";
import { Script } from "./script.js";
import {
  type Columns,
  type DeckSource,
  deckSourceCode,
  type FromSheet,
  type SheetOptions,
  sheetLines,
} from "./sheets.js";
import { type Counts, cardList, type LocationOptions, locationLine, type MemoryOptions, memoryLine } from "./state.js";
import { caller, indented, name, number, text, type WrittenLine, word } from "./text.js";
import { type Trigger, writeTrigger } from "./triggers.js";
import { bare, Card, type Given, type Many, type Player, type Value } from "./values.js";

type Widened<T> = T extends number
  ? number
  : T extends boolean
    ? boolean
    : T extends readonly (infer Item)[]
      ? readonly Widened<Item>[]
      : string;

type WithCard<S extends Schema, Name extends string, Attributes> = With<
  S,
  { cards: Name; attributes: { [Key in keyof Attributes]: Widened<Attributes[Key]> } }
>;

type WithStack<S extends Schema> = With<S, { tableLocations: "stack"; rules: { settle: readonly [] } }>;

type WithRule<S extends Schema, Name extends string, Sorts> = With<S, { rules: Record<Name, Sorts> }>;

type WithKeyword<S extends Schema, Name extends string> = With<S, { attributes: Record<Name, boolean> }>;

export interface StackRules<S extends Schema> {
  /** Runs as each player who is asked. */
  readonly answer: (rules: Rules<S>) => void;
  /** Runs as the card's owner, and must take it off the stack. */
  readonly resolve: (rules: Rules<S>, card: Card<S>) => void;
  /** Who is asked, in order; by default the other players. */
  readonly answerers?: (card: Card<S>, table: GameValues<S>) => Many<Player<S>>;
}

interface Draft {
  readonly heading: readonly WrittenLine[];
  readonly declarations: readonly WrittenLine[];
  readonly state: Readonly<Record<Owner, readonly WrittenLine[]>>;
  /** Rules are written last, when every name is known. */
  readonly scripts: readonly ((script: Script, seats: readonly string[]) => void)[];
  readonly seats: readonly string[];
  readonly names: readonly string[];
  readonly rules: ReadonlyMap<string, readonly Sort[]>;
  readonly compile: Compile;
}

/** Marks a builder, whichever copy of the package made it. */
export const WRITE_RULES = Symbol.for("cardwright.builder.lines");

const STATE_HEADS = { table: "table:", player: "each player:", team: "each team:" } as const;
const BLANK: WrittenLine = { text: "", origin: undefined };

function lines(...texts: string[]): WrittenLine[] {
  const origin = caller();
  return texts.map((line) => ({ text: line, origin }));
}

export class GameBuilder<S extends Schema> {
  /** @internal */
  constructor(private readonly draft: Draft) {}

  /** Shown to players as how to play. */
  howToPlay(words: string): GameBuilder<S> {
    const comment = lines(...words.split(/\r\n|[\r\n\u0085\u2028\u2029]/).map((line) => `# ${line}`.trimEnd()));
    return new GameBuilder({ ...this.draft, heading: [...comment, BLANK, ...this.draft.heading] });
  }

  players(count: number | { readonly min: number; readonly max: number }): GameBuilder<S>;
  players<const Names extends readonly string[]>(...names: Names): GameBuilder<With<S, { seats: Names[number] }>>;
  players(...given: readonly (string | number | { readonly min: number; readonly max: number })[]): unknown {
    const [first] = given;
    if (typeof first === "number") return this.head(`players ${number(first)}`);
    if (typeof first === "object" && !Array.isArray(first))
      return this.head(`players ${number(first.min)}..${number(first.max)}`);
    const seats = given.flat() as string[];
    return new GameBuilder({ ...this.head(`players ${seats.map(word).join(", ")}`).draft, seats });
  }

  /** A number of teams in alternate seats, or each team's players, by name or by seat from 0. */
  teams(count: number): GameBuilder<S>;
  teams<Name extends string>(
    members: Readonly<Record<Name, readonly (S["seats"] | number)[]>>,
  ): GameBuilder<With<S, { teams: Name }>>;
  teams(given: number | Readonly<Record<string, readonly (string | number)[]>>): unknown {
    if (typeof given === "number") return this.head(`teams ${number(given)}`);
    const seat = (who: string | number): string => {
      const at = typeof who === "number" ? who : this.draft.seats.indexOf(who);
      return at < 0 ? name(String(who)) : number(at + 1);
    };
    const teams = Object.entries(given).map(([team, members]) => `${name(team)} (${members.map(seat).join(", ")})`);
    return this.head(`teams ${teams.join(", ")}`);
  }

  /** A player's team is the one that an attribute names, of the card in their location `by`. */
  hiddenTeams<const Name extends string>(
    teams: readonly Name[],
    { by }: { readonly by: S["playerLocations"] },
  ): GameBuilder<With<S, { teams: Name }>> {
    return this.head(`hidden teams ${teams.map(name).join(", ")} by ${name(by)}`, ...teams);
  }

  lowestScoreWins(): GameBuilder<S> {
    return this.head("lowest score wins");
  }

  /** A number, true or false, or a list of words of which the first is the default. */
  option<Name extends string, T extends number | boolean>(
    option: Name,
    value: T,
  ): GameBuilder<With<S, { options: Record<Name, Widened<T>> }>>;
  option<Name extends string, const T extends string>(
    option: Name,
    choices: readonly T[],
  ): GameBuilder<With<S, { options: Record<Name, T> }>>;
  option(option: string, value: Literal | readonly string[]): unknown {
    return this.head(`option ${name(option)} = ${[value].flat().map(word).join(" or ")}`, option);
  }

  /** By default an open pile on the table. */
  location<Name extends string, On extends Owner = "table">(
    location: Name,
    options: LocationOptions<S, On> = {},
  ): GameBuilder<With<S, Record<`${On}Locations`, Name>>> {
    return this.keep(options.on, location, locationLine(location, options));
  }

  /** A variable of each card, read as an attribute is. With `whileIn`, it starts afresh when a card enters or leaves. */
  cardMemory<Name extends string, T extends number | boolean>(
    memory: Name,
    initial: T | ((card: Card<S>) => Value<T>),
    { whileIn = [] }: { readonly whileIn?: AnyLocation<S> | readonly AnyLocation<S>[] } = {},
  ): GameBuilder<With<S, { attributes: Record<Name, Widened<T>> }>> {
    const value = typeof initial === "function" ? initial(new Card("it")) : initial;
    return this.declare(lines(`each card${whileInCode(whileIn)}:`, `  ${name(memory)} = ${bare(value)}`), memory);
  }

  /** A value that the table works out afresh for each view. */
  figure(
    title: string,
    value: (table: GameValues<S>) => Given<unknown>,
    { on, visibility }: { readonly on?: Owner; readonly visibility?: "open" | "private" } = {},
  ): GameBuilder<S> {
    const code = bare(value(new GameValues(this.draft.seats)));
    return this.keep(on, title, `${visibility === "private" ? "private " : ""}figure ${text(title)} = ${code}`);
  }

  /** The rows of a spreadsheet. With null for a location they are only definitions, for decks. */
  cardsFrom<const Read extends Columns = Record<never, never>>(
    location: AnyLocation<S> | null,
    file: string,
    options: SheetOptions<Read> = {},
  ): GameBuilder<With<S, FromSheet<Read>>> {
    const head = location === null ? `pack sheet_${this.draft.declarations.length}` : `cards in ${name(location)}`;
    return this.declare(lines(...sheetLines(head, file, options)), ...Object.keys(options.attributes ?? {}));
  }

  /** The rows of a spreadsheet, as tokens. */
  tokensFrom<const Read extends Columns = Record<never, never>>(
    file: string,
    options: SheetOptions<Read> = {},
  ): GameBuilder<With<S, FromSheet<Read>>> {
    return this.declare(lines(...sheetLines("tokens", file, options)), ...Object.keys(options.attributes ?? {}));
  }

  /** An attribute with a reminder. Its rules apply to every card that has it. */
  keyword<Name extends string>(
    keyword: Name,
    reminder: string,
    body?: (own: CardRules<WithKeyword<S, Name>>) => void,
  ): GameBuilder<WithKeyword<S, Name>> {
    const head = `keyword ${name(keyword)} ${text(reminder)}`;
    if (!body) return this.declare(lines(head), keyword);
    return this.knowing<WithKeyword<S, Name>>(keyword).ownRules(head, body);
  }

  /** One kind of card. Without a location it is only a definition, for decks and for what locations hold. */
  card<Name extends string, Attributes extends Printed>(
    card: Name,
    attributes: Attributes,
    { in: place, copies }: { readonly in?: AnyLocation<S>; readonly copies?: number } = {},
  ): GameBuilder<WithCard<S, Name, Attributes>> {
    return this.single(`card ${name(card)}${place ? ` in ${name(place)}` : ""}`, card, attributes, copies);
  }

  /** A card that `create` makes in play. `copies` is how many there can be at once. */
  token<Name extends string, Attributes extends Printed>(
    token: Name,
    attributes: Attributes,
    { copies, whileIn = [] }: { readonly copies?: number; readonly whileIn?: readonly AnyLocation<S>[] } = {},
  ): GameBuilder<WithCard<S, Name, Attributes>> {
    return this.single(`token ${name(token)}${whileInCode(whileIn)}`, token, attributes, copies);
  }

  /** Lets `create` copy the cards that have these values, or any card. */
  copyTokens(pattern: CardPattern<S> = {}, { copies }: { readonly copies?: number } = {}): GameBuilder<S> {
    const where = Object.keys(pattern).length > 0 ? ` where ${patternCode(pattern, "it.")}` : "";
    return this.single(`token copy of any card${where}`, "copy", {}, copies);
  }

  /** A list of cards that a seat may bring, to a location that holds "a deck". */
  deck(deck: string, cards: Counts<S>): GameBuilder<S> {
    return this.declare(lines(`deck ${name(deck)}: ${cardList(cards)}`), deck);
  }

  /** A deck from a column of counts in the cards' spreadsheet, or from a file of names and copies. */
  deckFrom(deck: string, source: DeckSource): GameBuilder<S> {
    return this.declare(lines(`deck ${name(deck)} ${deckSourceCode(source)}`), deck);
  }

  /** How far changes may take an attribute. */
  limit(attribute: AttributeOf<S>, { min, max }: { readonly min?: number; readonly max?: number }): GameBuilder<S> {
    return this.head(`limit ${name(attribute)} to ${limitCode(min, max)}`);
  }

  /** A variable. With `each`, a list of them. One that `holds` a player or a card starts as none. */
  memory<Name extends string, T extends Literal, On extends Owner = "table">(
    memory: Name,
    initial: T,
    options: MemoryOptions<On> & { readonly each: number | string },
  ): GameBuilder<With<S, Record<`${On}Memory`, Record<Name, readonly Widened<T>[]>>>>;
  memory<Name extends string, T extends Literal, On extends Owner = "table">(
    memory: Name,
    initial: T,
    options?: MemoryOptions<On>,
  ): GameBuilder<With<S, Record<`${On}Memory`, Record<Name, Widened<T>>>>>;
  memory<Name extends string, Holds extends "player" | "card", On extends Owner = "table">(
    memory: Name,
    initial: { readonly holds: Holds },
    options?: Omit<MemoryOptions<On>, "each">,
  ): GameBuilder<With<S, Record<`${On}Memory`, Record<Name, Holds>>>>;
  memory(memory: string, initial: unknown, options: MemoryOptions<Owner> = {}): unknown {
    return this.keep(options.on, memory, memoryLine(memory, initial, options));
  }

  /** One card for each combination of the attributes' values. */
  cards<const Attributes extends Readonly<Record<string, readonly Literal[]>>>(
    location: AnyLocation<S>,
    attributes: Attributes,
    { copies = 1 }: { readonly copies?: number } = {},
  ): GameBuilder<With<S, { attributes: { [Name in keyof Attributes]: Attributes[Name][number] } }>> {
    const entries = Object.entries(attributes).map(
      ([attribute, values]) => `  ${name(attribute)}: ${[values].flat().map(word).join(", ")}`,
    );
    const more = copies === 1 ? [] : [`  copies: ${number(copies)}`];
    return this.declare(lines(`cards in ${name(location)}:`, ...entries, ...more), ...Object.keys(attributes));
  }

  /** The 52-card pack, with `rank`, `suit` and `colour`, aces high. */
  standardCards(
    location: AnyLocation<S>,
    { copies = 1 }: { readonly copies?: number } = {},
  ): GameBuilder<With<S, { attributes: StandardAttributes; precedences: "rank" | "suit" }>> {
    const builder = this.draft.heading.some((line) => line.text === "use standard") ? this : this.head("use standard");
    return builder.declare(
      lines(`cards in ${name(location)} from ${copies === 1 ? "" : `${number(copies)} `}standard_cards`),
    );
  }

  /** An attribute's own order, lowest first. */
  precedence<Name extends AttributeOf<S>>(
    attribute: Name,
    values: readonly S["attributes"][Name][],
  ): GameBuilder<With<S, { precedences: Name }>>;
  /** A further order of an attribute, which cards then have as a number from 1. */
  precedence<Order extends string, Name extends AttributeOf<S>>(
    precedence: Order,
    attribute: Name,
    values: readonly S["attributes"][Name][],
  ): GameBuilder<With<S, { precedences: Order; attributes: Record<Order, number> }>>;
  precedence(precedence: string, second: string | readonly unknown[], third?: readonly unknown[]): unknown {
    const [of, values = []] = typeof second === "string" ? [` of ${name(second)}`, third] : ["", second];
    return this.declare(
      lines(`precedence ${name(precedence)}${of}: ${(values as Literal[]).map(word).join(", ")}`),
      precedence,
    );
  }

  points<Name extends string>(
    points: Name,
    map: PointMap<S>,
  ): GameBuilder<With<S, { attributes: Record<Name, number> }>> {
    return this.declare(lines(`points ${name(points)}:`, ...pointLines(map)), points);
  }

  combo<Name extends string>(
    combo: Name,
    filter: (filters: Filters<S>) => Filter,
  ): GameBuilder<With<S, { combos: Name }>> {
    return this.declare(lines(`combo ${name(combo)}: ${filterCode(filter(new Filters()))}`), combo);
  }

  /** `card` is the one that entered or left, and `player` the one whose location or turn it is. */
  trigger(
    event: Trigger<S>,
    body: (rules: Rules<S>, about: { card: Card<S>; player: Player<S> }) => void,
  ): GameBuilder<S> {
    const origin = caller();
    return this.script((script, seats) =>
      writeTrigger(script, event, seats, (about) => body(new Rules(script, seats), about), {
        origin,
        usesCard: body.length > 1,
      }),
    );
  }

  /** The rules of one card or token. */
  cardRules(card: S["cards"], body: (own: CardRules<S>) => void): GameBuilder<S> {
    return this.ownRules(`card ${name(card)}`, body);
  }

  /** Rules with a name, which `call` runs and reactions can answer. */
  rule<Name extends string, const Sorts extends readonly Sort[]>(
    rule: Name,
    parameters: Sorts,
    body: (rules: Rules<WithRule<S, Name, Sorts>>, ...args: Received<WithRule<S, Name, Sorts>, Sorts>) => void,
  ): GameBuilder<WithRule<S, Name, Sorts>> {
    const { draft } = this.knowing(rule);
    const rules = new Map(draft.rules).set(rule, parameters);
    return new GameBuilder<WithRule<S, Name, Sorts>>({ ...draft, rules }).procedure("rule", rule, body);
  }

  /** A reaction: it runs first whenever the rule is called, and may cancel it. */
  before<Rule extends RuleOf<S>>(
    rule: Rule,
    body: (rules: Rules<S>, ...args: Received<S, S["rules"][Rule]>) => void,
  ): GameBuilder<S> {
    return this.procedure("before", rule, body);
  }

  /** Gives the pile "stack", and the rule "settle", which asks for answers and resolves cards until it is empty. */
  stack({ answer, resolve, answerers }: StackRules<WithStack<S>>): GameBuilder<WithStack<S>> {
    const asked = answerers?.(new Card("card"), new GameValues(this.draft.seats));
    const stacked = this.head("use stack", "stack", "settle");
    const { draft } = (asked ? stacked.declare<S>(lines(`define answerers(card) = ${bare(asked)}`)) : stacked)
      .rule("answer", [], answer as () => void)
      .rule("resolve", ["card"], resolve as () => void);
    return new GameBuilder(draft);
  }

  /** The game, which ends with the callback's last rule or at `endGame`. */
  play(body: (rules: Rules<S>) => void): GameBuilder<S> {
    const origin = caller();
    return this.script((script, seats) => script.block("play", () => body(new Rules(script, seats)), origin));
  }

  /** The game as the text of a `.cw` file. */
  toRules(): string {
    return this[WRITE_RULES]()
      .map((line) => `${line.text}\n`)
      .join("");
  }

  /** Checks and compiles the game. It throws a CardwrightError that holds every error. */
  compile(settings: CompileOptions = {}): Game {
    return this.draft.compile(this.toRules(), settings);
  }

  /** The groups among these cards that fit a combo or a filter. A card is given by its name or by its attributes. */
  groups<Item extends string | CardPattern<S>>(
    combo: S["combos"] | ((filters: Filters<S>) => Filter),
    cards: readonly Item[],
  ): Item[][] {
    const { draft } = this;
    const hasPlayers = draft.heading.some((line) => line.text.startsWith("players "));
    const declared = new GameBuilder({ ...(hasPlayers ? draft : this.head("players 1").draft), scripts: [] }).toRules();
    const code = typeof combo === "string" ? name(combo) : filterCode(combo(new Filters()));
    return fittingGroups(draft.compile, declared, code, cards);
  }

  /** @internal */
  [WRITE_RULES](): WrittenLine[] {
    const { heading, declarations, state, scripts, seats, names, rules } = this.draft;
    const blocks = (Object.keys(STATE_HEADS) as Owner[]).filter((owner) => state[owner].length > 0);
    const written = scripts.flatMap((write) => {
      const script = new Script(names, rules);
      write(script, seats);
      return [BLANK, ...script.lines];
    });
    return [
      ...heading,
      ...blocks.flatMap((owner) => [
        BLANK,
        { ...state[owner][0], text: STATE_HEADS[owner] },
        ...indented(state[owner]),
      ]),
      ...declarations,
      ...written,
    ];
  }

  private head<Next extends Schema = S>(line: string, ...names: string[]): GameBuilder<Next> {
    const { draft } = this;
    return new GameBuilder({
      ...draft,
      heading: [...draft.heading, ...lines(line)],
      names: [...draft.names, ...names],
    });
  }

  private declare<Next extends Schema>(more: readonly WrittenLine[], ...names: string[]): GameBuilder<Next> {
    const { draft } = this;
    return new GameBuilder({
      ...draft,
      declarations: [...draft.declarations, BLANK, ...more],
      names: [...draft.names, ...names],
    });
  }

  private single<Next extends Schema>(
    head: string,
    card: string,
    attributes: Printed,
    copies?: number,
  ): GameBuilder<Next> {
    return this.declare(lines(...cardLines(head, attributes, copies)), card, ...Object.keys(attributes));
  }

  private keep<Next extends Schema>(given: Owner | undefined, declared: string, line: string): GameBuilder<Next> {
    const { draft } = this;
    const owner = given ?? "table";
    if (!Object.hasOwn(STATE_HEADS, owner)) {
      throw userError(
        "bad-owner",
        `"${declared}" cannot be on ${quoted(owner)}.`,
        'It is on "table", "player" or "team".',
      );
    }
    const state = { ...draft.state, [owner]: [...draft.state[owner], ...lines(line)] };
    return new GameBuilder({ ...draft, state, names: [...draft.names, declared] });
  }

  private knowing<Next extends Schema>(declared: string): GameBuilder<Next> {
    return new GameBuilder({ ...this.draft, names: [...this.draft.names, declared] });
  }

  private ownRules(head: string, body: (own: CardRules<S>) => void): GameBuilder<S> {
    const origin = caller();
    return this.script((script, seats) => script.block(head, () => body(new CardRules(script, seats)), origin));
  }

  private procedure(word: "rule" | "before", rule: string, body: unknown): GameBuilder<S> {
    const origin = caller();
    return this.script((script, seats) =>
      writeProcedure(script, { word, rule, origin }, (args) => (body as Body<S>)(new Rules(script, seats), ...args)),
    );
  }

  private script(write: Draft["scripts"][number]): GameBuilder<S> {
    return new GameBuilder({ ...this.draft, scripts: [...this.draft.scripts, write] });
  }
}

export function newGame<S extends Schema>(title: string, compile: Compile): GameBuilder<S> {
  const heading = lines(`game ${text(title)}`);
  return new GameBuilder({
    heading,
    declarations: [],
    state: { table: [], player: [], team: [] },
    scripts: [],
    seats: [],
    names: [],
    rules: new Map(),
    compile,
  });
}
