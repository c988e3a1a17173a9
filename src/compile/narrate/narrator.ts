/** Keeps what the rules say for people. It lies beside the events, so that samplers and reports never meet it. */
import type { Span } from "../../core/diagnostic.js";
import type { Narration } from "../../ir/narration.js";
import type { Family, Variable } from "../../ir/program.js";
import type { Type } from "../../ir/types.js";
import type { GameEvent, TypedValue } from "../events.js";
import { DEPTH, PREVIEW, WORK, WORK_LIMIT } from "../layout.js";
import { cardsIn } from "../observe/words.js";
import type { Detached } from "../runtime/combos.js";
import type { Machine } from "../runtime/machine.js";
import type { Menu, Move } from "../runtime/menu.js";
import type { Snapshot } from "../runtime/snapshot.js";
import { cardOf, unseenPlace } from "../runtime/tokens.js";
import { EMPTY, type List, toCards, type Value } from "../runtime/values.js";

type Reading = { readonly type: Type; readonly read: Detached };
type RoleOf<Kind extends Narration["kind"]> = Extract<Narration, { kind: Kind }>;

/** A compiled `narrate`. */
interface Telling {
  readonly role: Narration;
  readonly parts: readonly (string | Reading)[];
  readonly args: readonly Reading[];
}

/** One that is worked out later, with the locals that its rule had. */
export interface Kept<Role extends Narration = Narration> extends Telling {
  readonly role: Role;
  readonly env: List;
}

export type Words = readonly (string | TypedValue)[];

/** Said just before event number `at`. */
export interface Note {
  readonly at: number;
  readonly role: Narration;
  readonly words: Words;
  readonly args: readonly TypedValue[];
  /** For each card in the words and args, who saw it then. */
  readonly seenBy: ReadonlyMap<number, number>;
  /** The position at a pause. */
  readonly snapshot?: Snapshot;
}

/** Between two moves, so that a loop without end cannot fill the memory with positions. */
const MOST_PAUSES = 200;
const ANYONE = -1;

const choiceKey = ({ file, line, column }: Span, seat: number, alternative?: number): string =>
  `${line} ${column} ${seat} ${alternative} ${file}`;

export class Narrator {
  notes: Note[] = [];
  figures: readonly Kept<RoleOf<"figure">>[] = [];
  changes: readonly Kept<RoleOf<"change">>[] = [];
  /** By index, from 0. */
  labels: ReadonlyMap<Family | Variable, readonly Words[]> = new Map();
  offTable: readonly Variable[] = [];
  unlogged: readonly Variable[] = [];
  /** The prompts and captions of each choice, as each seat last reached it. */
  private choices = new Map<string, Kept>();
  private pauses = 0;

  constructor(
    private readonly machine: Machine,
    private readonly events: readonly GameEvent[],
  ) {}

  copyFrom({ notes, figures, changes, labels, offTable, unlogged, choices }: Narrator): void {
    Object.assign(this, {
      notes: notes.slice(),
      figures,
      changes,
      labels,
      offTable,
      unlogged,
      choices: new Map(choices),
    });
  }

  /** Called by the compiled rules. */
  say(line: Telling, env: List): void {
    const { role } = line;
    const kept = { ...line, env };
    if (role.kind === "prompt" || role.kind === "caption") {
      const seat = (this.work(kept, line.args)?.[0]?.value ?? ANYONE) as number;
      this.choices.set(choiceKey(role.choice, seat, role.kind === "caption" ? role.alternative : undefined), kept);
    } else if (role.kind === "figure") this.figures = [...this.figures, { ...kept, role }];
    else if (role.kind === "change") this.changes = [...this.changes, { ...kept, role }];
    else if (role.kind === "off table") this.offTable = [...this.offTable, role.of];
    else if (role.kind === "unlogged") this.unlogged = [...this.unlogged, role.of];
    else if (role.kind === "label") {
      const length = role.count ?? (("count" in role.of && role.of.count) || 1);
      const labels = Array.from({ length }, (_, at) => this.words(kept, [at + 1]) ?? []);
      this.labels = new Map(this.labels).set(role.of, labels);
    } else if (this.machine.cells[PREVIEW] < 0 && (role.kind !== "pause" || ++this.pauses <= MOST_PAUSES)) {
      this.note(role, this.words(kept) ?? [], this.work(kept, line.args) ?? []);
    }
  }

  /** Called just before a decision joins the events. */
  deciding(menu: Menu, move: Move): void {
    this.pauses = 0;
    const kept = this.choices.size > 0 ? this.wording(menu, move.alternative) : undefined;
    const words = kept && this.caption(kept, menu, move);
    if (words) this.note(kept.role, words, []);
  }

  /** A choice's prompt, or the caption of one of its alternatives. */
  wording({ site, seat }: Menu, alternative?: number): Kept | undefined {
    const find = (who: number): Kept | undefined => this.choices.get(choiceKey(site.span, who, alternative));
    return find(seat) ?? find(ANYONE);
  }

  /** A move of cards that its seat cannot see has none, since it might tell of them. */
  caption(kept: Kept, { site, seat }: Menu, { alternative, args }: Move): Words | undefined {
    const { params } = site.alternatives[alternative];
    const holdsCards = (at: number): boolean => params[at].type === "card" || params[at].type === "cards";
    if (args.some((argument, at) => holdsCards(at) && ([argument].flat() as number[]).some(unseenPlace))) {
      return undefined;
    }
    const values = args.map((argument, at): Value => {
      if (!holdsCards(at)) return argument;
      return typeof argument === "number" ? cardOf(argument) : toCards((argument as number[]).map(cardOf));
    });
    return this.words(kept, [seat, ...values]);
  }

  /** Worked out in the position that the machine has now; undefined if that fails. */
  words(kept: Kept, params: List = EMPTY, parts = kept.parts): Words | undefined {
    const values = this.work(
      kept,
      parts.filter((part) => typeof part !== "string"),
      params,
    );
    return values && parts.map((part) => (typeof part === "string" ? part : (values.shift() as TypedValue)));
  }

  /** Neither an error nor the work done here counts against the rules. */
  private work({ env }: Kept, readings: readonly Reading[], params: List = EMPTY): TypedValue[] | undefined {
    const { cells } = this.machine;
    const [work, depth] = [cells[WORK], cells[DEPTH]];
    cells[WORK] = WORK_LIMIT;
    try {
      return readings.map(({ type, read }) => ({ type, value: read(env, params) }));
    } catch (error) {
      this.machine.asStop(error);
      return undefined;
    } finally {
      [cells[WORK], cells[DEPTH]] = [work, depth];
    }
  }

  private note(role: Narration, words: Words, args: readonly TypedValue[]): void {
    const { piles, now } = this.machine;
    const cards = [...words, ...args].flatMap((part) => (typeof part === "string" ? [] : cardsIn(part)));
    const seenBy = new Map(cards.map((card) => [card, piles.seenBy(card)]));
    const snapshot = role.kind === "pause" ? now.copy() : undefined;
    this.notes.push({ at: this.events.length, role, words, args, seenBy, snapshot });
  }
}
