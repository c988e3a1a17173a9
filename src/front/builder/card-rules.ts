/** A card's own rules, or a keyword's. */
import { userError } from "../../core/diagnostic.js";
import { type Changes, changeCode } from "./changes.js";
import { GameValues } from "./game-values.js";
import { type SomeMove, writeMoves } from "./moves.js";
import { type Received, type Sort, writeProcedure } from "./parameters.js";
import { Rules } from "./rules.js";
import type { AnyLocation, RuleOf, Schema } from "./schema.js";
import type { Script } from "./script.js";
import { name } from "./text.js";
import { type About, type Trigger, triggerHead, writeTrigger } from "./triggers.js";
import { bare, Card, type Cards, codeOf, type Given, type Many, Player } from "./values.js";

export type Body<S extends Schema> = (rules: Rules<S>, ...args: never[]) => void;

export interface Targets<S extends Schema> {
  readonly cards?: Cards<S>;
  readonly players?: Many<Player<S>>;
  /** The card may be played without a target, when there is none. */
  readonly ifAble?: boolean;
}

export class CardRules<S extends Schema> extends GameValues<S> {
  readonly self: Card<S> = new Card("this");
  readonly target: Card<S> = new Card("target");
  readonly targetPlayer: Player<S> = new Player("target_player");

  /** @internal */
  constructor(
    private readonly script: Script,
    seats: readonly string[],
  ) {
    super(seats);
  }

  /** What the card may be aimed at, by a move that plays it `atItsTarget`. */
  aims({ cards, players, ifAble }: Targets<S>): void {
    const parts = [
      ...(cards ? [`a card in ${codeOf(cards)}`] : []),
      ...(players ? [`a player in ${codeOf(players)}`] : []),
    ];
    if (parts.length === 0)
      throw userError("bad-target", "A target needs cards or players.", 'Try { cards: own.atAny("board") }.');
    this.script.line(`target: ${parts.join(" or ")}${ifAble ? " if able" : ""}`);
  }
  /** A block for `run`. */
  on(block: string, body: (rules: Rules<S>) => void): void;
  on<const Sorts extends readonly Sort[]>(
    block: string,
    parameters: Sorts,
    body: (rules: Rules<S>, ...args: Received<S, Sorts>) => void,
  ): void;
  on(block: string, second: readonly Sort[] | Body<S>, third?: Body<S>): void {
    const [sorts, body] = typeof second === "function" ? [[], second] : [second, third];
    writeProcedure(this.script, { word: "on", rule: block, sorts }, (args) => body?.(this.rules(), ...args));
  }
  /** Runs before a named rule, and may cancel it, while this card is in the location. */
  before<Rule extends RuleOf<S>>(
    whileIn: AnyLocation<S>,
    rule: Rule,
    body: (rules: Rules<S>, ...args: Received<S, S["rules"][Rule]>) => void,
  ): void {
    writeProcedure(this.script, { word: "before", rule, ending: ` while in ${name(whileIn)}` }, (args) =>
      body(this.rules(), ...(args as unknown as Received<S, S["rules"][Rule]>)),
    );
  }
  /** A move of the card's own, offered by one that picks the card `forItsAbility`. */
  ability(move: (rules: Rules<S>) => SomeMove, { whileIn }: { readonly whileIn?: AnyLocation<S> } = {}): void {
    const write = (): void => writeMoves(this.script, [move(this.rules())], "ability ");
    if (whileIn) this.script.block(`while in ${name(whileIn)}`, write);
    else write();
  }
  /** Changes whichever cards fit, while this one is in the location and any condition holds. */
  aura(
    whileIn: AnyLocation<S>,
    cards: Card<S> | Cards<S>,
    changes: Changes<S>,
    { when }: { readonly when?: Given<boolean> } = {},
  ): void {
    const condition = when === undefined ? "" : ` if ${bare(when)}`;
    this.script.line(`while in ${name(whileIn)}: ${changeCode(cards, changes)}${condition}`);
  }
  /** A trigger for this card's own coming or going. */
  whenThis(
    event: Extract<Trigger<S>, { enters: unknown } | { leaves: unknown }>,
    body: (rules: Rules<S>) => void,
  ): void {
    this.script.block(triggerHead(event, this.seats, "this"), () => body(this.rules()));
  }
  /** A trigger that applies while this card is in the location. */
  trigger(whileIn: AnyLocation<S>, event: Trigger<S>, body: (rules: Rules<S>, about: About<S>) => void): void {
    const { script, seats } = this;
    const options = { ending: ` while in ${name(whileIn)}`, usesCard: body.length > 1 };
    writeTrigger(script, event, seats, (about) => body(this.rules(), about), options);
  }

  private rules(): Rules<S> {
    return new Rules(this.script, this.seats);
  }
}
