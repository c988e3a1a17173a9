/** The alternatives of a choice. */
import { userError } from "../../core/diagnostic.js";
import { quoted } from "../../core/text.js";
import type { Schema } from "./schema.js";
import type { Script } from "./script.js";
import { caller, name, number, type Origin, text } from "./text.js";
import { bare, Cards, codeOf, type Given, type Many, type Value } from "./values.js";
import { clause, type Words } from "./words.js";

interface Parameter {
  readonly stem: string;
  /** The word before it, which names its step if it is a further group. */
  readonly link?: string;
  /** Gives the argument, and how the move's head writes it. */
  declare(local: string, earlier: unknown[]): [argument: unknown, head: string];
}

interface Parts {
  readonly label: string;
  readonly origin: Origin | undefined;
  readonly parameters: readonly Parameter[];
  readonly musts: readonly { test: (...args: never[]) => unknown; ending: string; origin: Origin | undefined }[];
  readonly guard?: string;
  readonly otherwise?: boolean;
  readonly ending?: "at its target" | "for its ability";
  readonly costs?: readonly { amount: unknown; memory: string }[];
  readonly limit?: number;
  readonly caption?: unknown;
  readonly effect?: (...args: never[]) => void;
}

type MemoryOf<S extends Schema> = (keyof S["playerMemory"] | keyof S["teamMemory"] | keyof S["tableMemory"]) & string;

type From<Source, Args extends unknown[]> = Source | ((...earlier: Args) => Source);

function source<Source>(from: Source | ((...earlier: never[]) => Source), earlier: unknown[]): Source {
  return typeof from === "function" ? (from as (...args: unknown[]) => Source)(...earlier) : from;
}

export interface GroupLimits<S extends Schema> {
  readonly min?: number;
  readonly max?: number;
  readonly combo?: S["combos"];
  /** For a second group, the word that names its step. */
  readonly step?: "for" | "to" | "onto" | "into" | "with";
}

/** One kind of move. Each method gives a new one; `Args` are what the player picks. */
export class Move<S extends Schema, Args extends unknown[] = []> {
  /** @internal */
  constructor(private readonly parts: Parts) {}

  /** The player picks one of these: a card, a number, a player or a value. */
  of<Item extends Value<unknown>>(from: From<Many<Item>, Args>): Move<S, [...Args, Item]> {
    return this.taking({
      stem: from instanceof Cards ? "card" : "choice",
      declare: (local, earlier) => {
        const items = source(from as Many<Item>, earlier);
        return [items.item?.(local), `${local} ${items instanceof Cards ? "from" : "in"} ${codeOf(items)}`];
      },
    });
  }

  /** The player picks several of these cards; at least one, unless `min` is 0. */
  some(from: From<Cards<S>, Args>, { min = 1, max, combo, step }: GroupLimits<S> = {}): Move<S, [...Args, Cards<S>]> {
    const count = max === undefined ? `at least ${number(min)}` : `${number(min)}..${number(max)}`;
    return this.taking({
      stem: "chosen",
      link: step,
      declare: (local, earlier) => [
        new Cards<S>(local),
        `${count} ${local} from ${codeOf(source(from as Cards<S>, earlier))}${combo ? ` where ${local} is ${name(combo)}` : ""}`,
      ],
    });
  }

  /** The player also picks a target, for a first argument that is a card with one. */
  atItsTarget(): Move<S, Args> {
    return new Move({ ...this.parts, ending: "at its target" });
  }

  /** For a move that picks one card: it stands for each of that card's abilities. */
  forItsAbility(): Move<S, Args> {
    return new Move({ ...this.parts, ending: "for its ability" });
  }

  /** The move is offered only to a player who can pay this from a memory, and takes the payment. */
  costing(amount: From<Given<number>, Args>, memory: MemoryOf<S>): Move<S, Args> {
    return new Move({ ...this.parts, costs: [...(this.parts.costs ?? []), { amount, memory }] });
  }

  timesATurn(limit: number): Move<S, Args> {
    return new Move({ ...this.parts, limit });
  }

  /** What its button and the log say. */
  caption(words: From<Words, Args>): Move<S, Args> {
    return new Move({ ...this.parts, caption: words });
  }

  /** The move is offered only while this holds. */
  when(test: Given<boolean>, refusal?: string): Move<S, Args> {
    return new Move({ ...this.parts, guard: ` if ${bare(test)}${refusal ? ` ${text(refusal)}` : ""}` });
  }

  must(test: (...args: Args) => Given<boolean>, refusal?: string): Move<S, Args> {
    return this.requiring(test, "", refusal);
  }

  /** Applies only if some candidate that the earlier conditions leave meets it. */
  mustIfAble(test: (...args: Args) => Given<boolean>, refusal?: string): Move<S, Args> {
    return this.requiring(test, " if able", refusal);
  }

  /** The move is offered only when no other is. */
  otherwise(): Move<S, Args> {
    return new Move({ ...this.parts, otherwise: true });
  }

  /** What the move does. */
  does(effect: (...args: Args) => void): Move<S, Args> {
    return new Move({ ...this.parts, effect: effect as () => void });
  }

  /** @internal */
  write(script: Script, prefix: string): void {
    const { label, origin, parameters, musts, guard = "", otherwise, ending, effect } = this.parts;
    script.scoped(() => {
      const args: unknown[] = [];
      const heads = parameters.map(({ stem, link, declare }, at) => {
        const [argument, head] = declare(script.local(stem), args);
        args.push(argument);
        return `${at === 0 ? "" : link ? ` ${name(link)}` : ","} ${head}`;
      });
      const move = `${otherwise ? "otherwise " : prefix}${text(label)}${heads.join("")}${ending ? ` ${ending}` : ""}`;
      const opening = `${move}${this.terms(args)}${guard}`;
      const fill = (): void => {
        for (const must of musts)
          script.line(`must ${bare(must.test(...(args as never[])))}${must.ending}`, must.origin);
        script.filled(() => effect?.(...(args as never[])));
      };
      script.block(opening, fill, origin);
    });
  }

  /** Its cost, its limit and its caption. */
  private terms(args: unknown[]): string {
    const { costs = [], limit, caption } = this.parts;
    const paid = costs.map(({ amount, memory }) => `(${bare(source(amount, args))}) ${name(memory)}`);
    return [
      paid.length > 0 ? `, costing ${paid.join(" and ")}` : "",
      limit === undefined ? "" : `, ${number(limit)} times a turn`,
      clause("as", source(caption, args) as Words | undefined),
    ].join("");
  }

  private taking<More extends unknown[]>(parameter: Parameter): Move<S, More> {
    return new Move({ ...this.parts, parameters: [...this.parts.parameters, parameter] });
  }

  private requiring(test: (...args: Args) => unknown, ending: string, refusal?: string): Move<S, Args> {
    const must = {
      test: test as () => unknown,
      ending: refusal ? `${ending} ${text(refusal)}` : ending,
      origin: caller(),
    };
    return new Move({ ...this.parts, musts: [...this.parts.musts, must] });
  }
}

export function newMove<S extends Schema>(label: string): Move<S> {
  return new Move({ label, origin: caller(), parameters: [], musts: [] });
}

/** Any move, whatever its arguments. */
export interface SomeMove {
  otherwise(): unknown;
}

export function writeMoves(script: Script, moves: readonly SomeMove[], prefix = ""): void {
  for (const move of moves) {
    if (move instanceof Move) move.write(script, prefix);
    else throw userError("bad-move", `${quoted(move)} is not a move.`, 'Make one with action("play").');
  }
}
