/** What the rules can do. Each call adds a statement, and each callback runs once, to describe its block. */
import { type Changes, changeCode, untilCode } from "./changes.js";
import { GameValues } from "./game-values.js";
import { type Move, newMove, type SomeMove, writeMoves } from "./moves.js";
import { callCode, type Passed, type Sort, type StandIn, standIn } from "./parameters.js";
import type { RuleOf, Schema } from "./schema.js";
import type { Script } from "./script.js";
import { name, text } from "./text.js";
import { type About, type Trigger, writeTrigger } from "./triggers.js";
import {
  bare,
  type Card,
  type Cards,
  codeOf,
  type Given,
  Kind,
  type Location,
  type Many,
  Player,
  Team,
  Value,
} from "./values.js";
import { clause, type Words, wordsCode } from "./words.js";

type Body = () => void;

export interface TurnOptions<S extends Schema> {
  readonly from?: Player<S>;
  readonly onceEach?: boolean;
  /** Tested before each turn. */
  readonly until?: Given<boolean>;
}

export interface Manner<S extends Schema> {
  /** The prompt. */
  readonly asking?: Words;
  /** Who decides for the current player. */
  readonly by?: Player<S>;
  /** Others do not see which move was made. */
  readonly secretly?: boolean;
}

/** Why a number changed, and the cards that did it. */
export interface Reason<S extends Schema> {
  readonly for: Words;
  readonly using?: Card<S> | Cards<S>;
}

function reasonCode<S extends Schema>(why: Reason<S> | undefined): string {
  return `${clause("for", why?.for)}${why?.using ? ` using ${codeOf(why.using)}` : ""}`;
}

export class Rules<S extends Schema> extends GameValues<S> {
  /** @internal */
  constructor(
    private readonly script: Script,
    seats: readonly string[],
  ) {
    super(seats);
  }

  /** Keeps a value as it is now, for the rest of the block. `set` can change it. */
  let<T extends Value<unknown>>(stem: string, value: T): T;
  let<T extends number | boolean | string>(
    stem: string,
    value: T,
  ): Value<T extends number ? number : T extends boolean ? boolean : string>;
  let(stem: string, value: unknown): Value {
    return this.held(stem, value, bare(value));
  }
  /** Changes a memory, a score or a `let`. */
  set<T>(target: Value<T>, value: Given<NoInfer<T>>, why?: Reason<S>): void {
    this.script.line(`${codeOf(target)} = ${bare(value)}${reasonCode(why)}`);
  }
  add(target: Value<number>, amount: Given<number>, why?: Reason<S>): void {
    this.script.line(`${codeOf(target)} += ${bare(amount)}${reasonCode(why)}`);
  }
  /** Makes a value public, and gives it. `words` are the log's line. */
  announce<T extends Value<unknown>>(value: T, words?: (it: T) => Words): T {
    return this.held("announced", value, `announce ${codeOf(value)}${clause("as", words?.(value.like("it")))}`);
  }
  tell(whom: Player<S> | Team<S> | Many<Player<S>>, words: Words): void {
    this.script.line(`tell ${codeOf(whom)} ${wordsCode(words)}`);
  }
  /** The table waits, and says this. */
  pause(words: Words): void {
    this.script.line(`pause to say ${wordsCode(words)}`);
  }
  /** The end of a deal, at which the table waits. */
  sumUp(words?: Words): void {
    this.script.line(`sum up${words === undefined ? "" : ` ${wordsCode(words)}`}`);
  }
  roll(from: Given<number>, to: Given<number>): Value<number> {
    return this.held("rolled", new Value<number>(""), `roll ${codeOf(from)}..${codeOf(to)}`);
  }

  move(cards: Card<S> | Cards<S>, to: Location<S>, { under = false }: { readonly under?: boolean } = {}): void {
    this.script.line(`move ${codeOf(cards)} ${under ? "under" : "to"} ${codeOf(to)}`);
  }
  /** One copy, if there is one. */
  moveOne(kind: Kind<S>, from: Location<S>, to: Location<S>): void {
    this.script.line(`move ${codeOf(kind)} from ${codeOf(from)} to ${codeOf(to)}`);
  }
  /** Makes tokens of a kind, or copies of a card. */
  create(what: Kind<S> | Card<S>, to: Location<S>, count: Given<number> = 1): void {
    this.script.line(
      `create (${bare(count)}) ${what instanceof Kind ? "" : "copies of "}${codeOf(what)} in ${codeOf(to)}`,
    );
  }
  /** Changes these cards, until they move, or the event comes, or the condition fails. */
  change(
    cards: Card<S> | Cards<S>,
    changes: Changes<S>,
    { until, while: holds }: { readonly until?: Trigger<S>; readonly while?: Given<boolean> } = {},
  ): void {
    const duration = until ? ` ${untilCode(until, this.seats)}` : holds === undefined ? "" : ` while ${bare(holds)}`;
    this.script.line(`${changeCode(cards, changes)}${duration}`);
  }
  /** Changes whichever cards fit, until the event comes. */
  aura(cards: Cards<S>, changes: Changes<S>, { until }: { readonly until: Trigger<S> }): void {
    this.script.line(`${untilCode(until, this.seats)}: ${changeCode(cards, changes)}`);
  }
  /** Sets a trigger for the next time only, or for every time until an event. It knows no `let` from outside. */
  later(
    event: Trigger<S>,
    body: (about: About<S>) => void,
    { until, once = !until }: { readonly until?: Trigger<S>; readonly once?: boolean } = {},
  ): void {
    const head = until ? `${once ? "once " : ""}${untilCode(until, this.seats)}` : "once";
    this.script.block(head, () => writeTrigger(this.script, event, this.seats, body));
  }
  /** Runs one of a card's own blocks. */
  run(card: Card<S>, block: string, ...args: readonly Given<unknown>[]): void {
    this.script.line(`run ${codeOf(card)}.${args.length > 0 ? callCode(block, args) : name(block)}`);
  }
  /** Runs a named rule, and first any reactions to it. */
  call<Rule extends RuleOf<S>>(rule: Rule, ...args: Passed<S, S["rules"][Rule]>): void {
    this.script.line(callCode(rule, args));
  }
  /** Runs a named rule, and gives what it returns, which is of this sort. */
  resultOf<Of extends Sort, Rule extends RuleOf<S>>(
    sort: Of,
    rule: Rule,
    ...args: Passed<S, S["rules"][Rule]>
  ): StandIn<S, Of> {
    return this.held("result", standIn(sort, "") as StandIn<S, Of>, callCode(rule, args));
  }
  return(value?: Given<unknown>): void {
    this.script.line(value === undefined ? "return" : `return ${bare(value)}`);
  }
  /** In a reaction: the rule does not run. */
  cancel(): void {
    this.script.line("cancel");
  }
  /** The partner accepts, and the cards change places, or refuses. Either side may be null. */
  offer(
    gifts: Card<S> | Cards<S> | null,
    partner: Player<S>,
    wants: Card<S> | Cards<S> | null,
    { accepted = () => {}, refused }: { readonly accepted?: Body; readonly refused?: Body } = {},
  ): void {
    this.script.block(`offer ${codeOf(gifts)} to ${codeOf(partner)} for ${codeOf(wants)}`, accepted);
    if (refused) this.script.block("else", refused);
  }
  /** The body waits on the stack, where it can be answered. It does not run if it is countered, or its target has gone. */
  onTheStack(body: Body, { at }: { readonly at?: Card<S> | Player<S> } = {}): void {
    this.script.block(`on the stack${at ? ` at (${bare(at)})` : ""}`, body);
  }
  /** Each player of a hidden team learns who the others are. */
  seeEachOther(team: Team<S>): void {
    this.script.line(`${codeOf(team)} see each other`);
  }
  /** So many different items, by chance. */
  random<Items extends Many<Value<unknown>>>(count: Given<number>, items: Items): Items {
    return this.held("picked", items, `random (${bare(count)}) of ${codeOf(items)}`);
  }
  deal(count: Given<number>, from: Location<S>, to: Location<S>): void {
    this.script.line(`deal ${codeOf(count)} from ${codeOf(from)} to ${codeOf(to)}`);
  }
  shuffle(location: Location<S>): void {
    this.script.line(`shuffle ${codeOf(location)}`);
  }
  show(cards: Card<S> | Cards<S>, to?: Player<S>): void {
    this.script.line(`show ${codeOf(cards)}${to ? ` to ${codeOf(to)}` : ""}`);
  }
  turn(cards: Card<S> | Cards<S>, face: "up" | "down"): void {
    this.script.line(`turn ${codeOf(cards)} face ${name(face)}`);
  }
  measure(title: string, value: Given<number> | Given<boolean>): void {
    this.script.line(`measure ${text(title)} = ${bare(value)}`);
  }

  if(test: Given<boolean>, then: Body, otherwise?: Body): void {
    this.conditional([[test, then]], otherwise);
  }
  /** Runs the first case whose condition holds. */
  conditional(cases: readonly (readonly [test: Given<boolean>, then: Body])[], otherwise?: Body): void {
    for (const [i, [test, then]] of cases.entries()) this.script.block(`${i > 0 ? "else " : ""}if ${bare(test)}`, then);
    if (otherwise && cases.length > 0) this.script.block("else", otherwise);
    else otherwise?.();
  }
  repeat(times: Given<number>, body: Body): void {
    this.script.block(`repeat ${codeOf(times)} times`, body);
  }
  while(test: Given<boolean>, body: Body): void {
    this.script.block(`while ${bare(test)}`, body);
  }
  for<Item extends Value<unknown>>(items: Many<Item>, body: (item: Item) => void): void {
    this.script.scoped(() => {
      const item = this.script.local("item");
      this.script.block(`for ${item} in ${bare(items)}`, () => body(items.item(item)));
    });
  }
  stage(stage: string, body: Body): void {
    this.script.block(`stage ${name(stage)}`, body);
  }
  eachPlayer(body: (player: Player<S>) => void): void {
    this.acting("each player", body);
  }
  eachTeam(body: (team: Team<S>) => void): void {
    this.script.block("each team", () => body(this.held("side", new Team<S>(""), "team")));
  }
  turns({ from, onceEach, until }: TurnOptions<S>, body: (player: Player<S>) => void): void {
    const start = from ? ` from ${codeOf(from)}` : "";
    this.acting(
      `turns${start}${onceEach ? " once each" : ""}${until === undefined ? "" : ` until ${bare(until)}`}`,
      body,
    );
  }
  /** Everyone runs the block at once, unseen by the others. */
  together(body: (player: Player<S>) => void): void {
    this.acting("together", body);
  }
  /** Makes this the current player, who is the one that chooses. */
  as(player: Player<S>, body: Body): void {
    this.script.block(`as ${codeOf(player)}`, body);
  }

  /** A kind of move, for `choose`, `optional` or `claim`. */
  action(label: string): Move<S> {
    return newMove(label);
  }
  /** The current player makes one of these moves. */
  choose(...moves: SomeMove[]): void;
  choose(manner: Manner<S>, ...moves: SomeMove[]): void;
  choose(...given: (Manner<S> | SomeMove)[]): void {
    this.choice("choose", given);
  }
  /** As `choose`, with the move `pass` as well. */
  optional(...moves: SomeMove[]): void;
  optional(manner: Manner<S> & { readonly passed?: Body }, ...moves: SomeMove[]): void;
  optional(...given: (Manner<S> | SomeMove)[]): void {
    this.choice("may", given);
  }
  /** Anyone may make one of these moves, and the first to do so runs it. */
  claim(moves: (player: Player<S>) => readonly SomeMove[], { asking }: Pick<Manner<S>, "asking"> = {}): void {
    this.script.block(`anyone may${clause("asking", asking)}`, () => writeMoves(this.script, moves(this.current)));
  }

  leaveLoop(): void {
    this.script.line("leave loop");
  }
  endTurn(): void {
    this.script.line("end turn");
  }
  endStage(stage?: string): void {
    this.script.line(stage ? `end stage ${name(stage)}` : "end stage");
  }
  endGame(): void {
    this.script.line("end game");
  }
  next(player: Player<S>): void {
    this.script.line(`next is ${codeOf(player)}`);
  }
  reverseTurns(): void {
    this.script.line("reverse turns");
  }
  out(player: Player<S>): void {
    this.script.line(`${codeOf(player)} is out`);
  }
  backIn(player: Player<S>): void {
    this.script.line(`${codeOf(player)} is back in`);
  }
  wins(who: Player<S> | Team<S> | Many<Player<S>>): void {
    this.script.line(`${codeOf(who)} wins`);
  }
  everyoneLoses(): void {
    this.script.line("everyone loses");
  }

  private choice(word: string, given: readonly (Manner<S> | SomeMove)[]): void {
    const hasManner = given[0]?.constructor === Object;
    const { asking, by, secretly, passed }: Manner<S> & { passed?: Body } = hasManner ? (given[0] as Manner<S>) : {};
    const head = `${word}${secretly ? " secretly" : ""}${by ? ` by ${codeOf(by)}` : ""}${clause("asking", asking)}`;
    this.script.block(head, () => writeMoves(this.script, given.slice(Number(hasManner)) as SomeMove[]));
    if (passed) this.script.block("else", passed);
  }

  /** The player gets a name of its own, since `player` means another inside a further block. */
  private acting(head: string, body: (player: Player<S>) => void): void {
    this.script.block(head, () => body(body.length > 0 ? this.held("who", new Player<S>(""), "player") : this.current));
  }

  private held<T>(stem: string, kind: T, code: string): T & Value {
    const local = this.script.local(name(stem));
    this.script.line(`let ${local} = ${code}`);
    return (kind instanceof Value ? kind.like(local) : new Value(local)) as T & Value;
  }
}
