/** One viewer's log for a table. `Log` decides what the viewer may see of each event; this puts it in words. */
import { movementInWords } from "../../core/log-lines.js";
import type { Gain, TableEntry, TableView } from "../../core/table-view.js";
import { capitalised, withSign } from "../../core/table-words.js";
import { spaced } from "../../core/text.js";
import type { LogEntry, Viewer } from "../../core/view.js";
import type { ScalarType } from "../../ir/types.js";
import { itemType, NO_INT } from "../../ir/types.js";
import type { DecisionEvent, GameEvent } from "../events.js";
import { Log } from "../observe/log.js";
import { cardsIn, scalarText, sees } from "../observe/words.js";
import type { Machine } from "../runtime/machine.js";
import type { Snapshot } from "../runtime/snapshot.js";
import { cardOf, unseenPlace } from "../runtime/tokens.js";
import type { Value } from "../runtime/values.js";
import { Knowledge } from "./knowledge.js";
import type { Narrator, Note } from "./narrator.js";
import { Phrases, type Visible } from "./phrases.js";

type EventOf<Type extends GameEvent["type"]> = Extract<GameEvent, { type: Type }>;

/** An entry carries no more faces than this. */
const MOST_FACES = 26;
const SUIT_SIGNS = new Map(Object.entries({ clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" }));

export class TableLog {
  readonly entries: TableEntry[] = [];
  readonly knowledge: Knowledge;
  private readonly plain: Log;
  private readonly phrases: Phrases;
  private eventsRead = 0;
  private notesRead = 0;
  private moves = 0;
  /** Since the last deal ended. */
  private scored = false;
  /** The seat whose turn has started, until something happens in it. */
  private starting?: number;
  /** The latest line about changed cards. */
  private changing?: { at: number; what: string; names: string[]; entry: TableEntry };

  constructor(
    private readonly machine: Machine,
    private readonly narrator: Narrator,
    private readonly viewer: Viewer,
    private readonly viewAt: (snapshot: Snapshot, knowledge: Knowledge) => TableView,
  ) {
    this.plain = new Log(machine, viewer);
    this.phrases = new Phrases(machine.layout, narrator);
    this.knowledge = new Knowledge(machine.layout, viewer);
  }

  update(events: readonly GameEvent[]): this {
    const { notes } = this.narrator;
    for (; ; this.eventsRead++) {
      let last: Note | undefined;
      while (notes[this.notesRead]?.at <= this.eventsRead) {
        last = notes[this.notesRead++];
        this.take(last);
      }
      const event = events[this.eventsRead];
      if (!event) return this;
      this.knowledge.follow(event);
      const plain = this.plain.read(event);
      const entry =
        event.type === "variable" ? this.variable(event, plain, last) : plain && this.worded(event, plain, last);
      if (entry?.text) this.add(entry);
    }
  }

  /** A turn gets a heading, unless it opens with its player's move. */
  private add(entry: TableEntry): void {
    const seat = this.starting;
    this.starting = undefined;
    if (seat !== undefined && entry.pause !== "deal" && (entry.type !== "move" || entry.seat !== seat))
      this.entries.push({ type: "stage", text: `${this.machine.layout.program.seats[seat].name}'s turn`, seat });
    this.entries.push(entry);
  }

  private visibleIn({ seenBy }: Note): Visible {
    return (card) => sees(this.viewer, seenBy.get(card) ?? 0) || this.knowledge.knowsFace(card);
  }

  private facesOf(cards: readonly number[]): Pick<TableEntry, "faces"> {
    const { faceOf } = this.machine.layout;
    const sorted = [...new Set(cards)].sort((a, b) => faceOf[a] - faceOf[b]).slice(0, MOST_FACES);
    return sorted.length > 0 ? { faces: sorted.map((card) => this.phrases.face(card)) } : {};
  }

  private take(note: Note): void {
    const { role, args, snapshot } = note;
    if (role.kind === "turn") this.starting = args[0]?.value as number | undefined;
    if (role.kind === "gets") this.change(note, role.changes);
    if (role.kind === "hint" && args.length > 0) {
      const [cards, told, asked] = args;
      for (const [at, card] of (cards.value as number[]).entries()) {
        const value = (told.value as Value[])[at];
        const words = this.phrases.value(asked ?? { type: itemType(told.type), value });
        this.knowledge.hint(card, role.topic, words, !asked || value !== 0);
      }
    }
    if (role.kind !== "pause" || !snapshot || (role.pause === "implied" && !this.scored)) return;
    const pause = role.pause === "moment" ? role.pause : "deal";
    const text = capitalised(this.phrases.sentence(note.words, this.visibleIn(note)));
    if (pause === "deal") this.scored = false;
    if (pause === "deal" || text) this.add({ type: "say", text, pause, view: this.viewAt(snapshot, this.knowledge) });
  }

  /** "Bear gets power +2 until the turn ends". The cards that one statement changes alike share a line. */
  private change(note: Note, changes: readonly { attribute: string; sets: boolean }[]): void {
    const [subject, ...amounts] = note.args;
    const card = subject?.value as number;
    if (!subject || !sees(this.viewer, note.seenBy.get(card) ?? 0)) return;
    const parts = changes.flatMap(({ attribute, sets }, at) => {
      const { type, value } = amounts[at];
      if (type === "bool") return `${value ? "" : "no "}${spaced(attribute)}`;
      if (value === NO_INT || (value === 0 && !sets)) return [];
      return `${spaced(attribute)} ${sets ? value : withSign(value as number)}`;
    });
    if (parts.length === 0) return;
    const what = `${parts.join(", ")} ${this.phrases.sentence(note.words)}`.trim();
    const earlier = this.changing?.at === note.at && this.changing.what === what ? this.changing : undefined;
    const isShared = earlier !== undefined && earlier.entry === this.entries.at(-1);
    const names = [...(isShared ? earlier.names : []), this.ownedName(card)].sort();
    const text = `${this.phrases.cards(names)} get${names.length > 1 ? "" : "s"} ${what}`;
    const entry: TableEntry = { type: "variable", text };
    if (isShared) this.entries.pop();
    this.add(entry);
    this.changing = { at: note.at, what, names, entry };
  }

  /** "Player 2's Bear", where another has one too. The seat `implied` is not named. */
  private ownedName(card: number, implied?: number): string {
    const { phrases } = this;
    const place = this.machine.layout.locations[this.knowledge.placeAmongTwins(card) ?? -1];
    const { name } = phrases.face(card);
    if (!place || place.family.owner === "table" || (place.family.owner === "player" && place.owner === implied))
      return name;
    return `${phrases.value({ type: place.family.owner, value: place.owner })}'s ${phrases.name(name)}`;
  }

  private worded(event: GameEvent, entry: LogEntry, note?: Note): TableEntry {
    const { phrases } = this;
    const cards = phrases.cards(entry.cards ?? []);
    switch (event.type) {
      case "decision":
        this.moves++;
        return entry.move === "?" ? entry : { ...entry, ...this.decision(event, note) };
      case "cards": {
        const route = `from ${phrases.place(event.from)} to ${event.under ? "the bottom of " : ""}${phrases.place(event.to)}`;
        return { ...entry, text: movementInWords(cards, route), route };
      }
      case "shuffle":
        return { ...entry, text: `Shuffled ${phrases.place(event.location)}` };
      case "show": {
        const verb = event.how === "show" ? "Shown" : `Turned face ${event.how}`;
        const seen = sees(this.viewer, event.seenBy) ? event.cards.map(({ card }) => card) : [];
        return { ...entry, text: `${verb} in ${phrases.place(event.location)}: ${cards}`, ...this.facesOf(seen) };
      }
      case "say":
        return { ...entry, text: phrases.sentence(event.parts) };
      default:
        return entry;
    }
  }

  private decision(event: DecisionEvent, note?: Note): Pick<TableEntry, "text" | "label" | "faces"> {
    const { machine, phrases, viewer } = this;
    const { layout } = machine;
    const { label, params } = machine.code.sites[event.site].alternatives[event.alternative];
    const own = viewer === "all" || viewer === event.seat;
    const isSeen = (token: number): boolean =>
      !unseenPlace(token) && (own || sees(viewer, event.cards.get(cardOf(token)) ?? 0));
    const tokens: number[] = [];
    const words = event.args.map((value, at) => {
      const { type, joined } = params[at];
      if (joined && type !== "card" && type !== "cards") {
        const text = (form: "name" | "written"): string =>
          scalarText(layout, type as ScalarType, value as number, form);
        return SUIT_SIGNS.get(text("name")) ?? spaced(text("written"));
      }
      const follows =
        at > 0 && /^cards?$/.test(String(params[at - 1].type)) && (type === "location" || type === "player");
      const gap = at === 0 ? " " : follows ? " to " : ", ";
      if (type === "location" && (value as number) >= 0) return gap + phrases.place(value as number, event.seat);
      if (type !== "card" && type !== "cards") return gap + phrases.value({ type, value });
      const group = [value].flat() as number[];
      tokens.push(...group);
      const place = group.length === 1 ? unseenPlace(group[0]) : undefined;
      if (place) return `${gap}card ${place.position}${place.alone ? "" : ` of ${phrases.place(place.location)}`}`;
      // Where the cards can come from only one place, it goes without saying that they are one's own.
      const implied = params[at].source ? event.seat : undefined;
      const name = (one: number): string =>
        type === "card" ? this.ownedName(cardOf(one), implied) : phrases.face(cardOf(one)).name;
      return gap + (phrases.cards(group.map((one) => (isSeen(one) ? name(one) : null))) || "nothing");
    });
    const seen = tokens.filter(isSeen).map(cardOf);
    const captioned = note?.role.kind === "caption" && (own || (note.role.open && seen.length === tokens.length));
    const said = captioned
      ? phrases.sentence(note.words, (card) => seen.includes(card) || this.visibleIn(note)(card))
      : spaced(label) + words.join("");
    return { text: `${layout.program.seats[event.seat].name}: ${said}`, label: spaced(label), ...this.facesOf(seen) };
  }

  private variable(event: EventOf<"variable">, entry: LogEntry | undefined, note?: Note): TableEntry | undefined {
    const { phrases, viewer } = this;
    const { variable, owner, value, before, hidden } = event;
    const { offTable, unlogged } = this.narrator;
    if (!entry || offTable.includes(variable) || unlogged.includes(variable)) return undefined;
    if (variable.role === "out") return entry;
    if (note?.role.kind === "afresh") return undefined;
    const whose =
      variable.owner === "table"
        ? ""
        : variable.owner === "card"
          ? phrases.name(this.ownedName(owner))
          : phrases.value({ type: variable.owner, value: owner });
    const name = phrases.label(variable) ?? spaced(variable.name);
    const explained = note?.role.kind === "reason" ? note : undefined;
    const isScore = variable.role === "score" && (this.moves > 0 || explained);
    if (variable.owner === "card" && value === before) return undefined;
    if (variable.type === "int" && value !== NO_INT && before !== NO_INT && (isScore || explained)) {
      const amount = (value as number) - (before as number);
      const reason = explained && phrases.sentence(explained.words, this.visibleIn(explained));
      const cards = explained?.args.flatMap(cardsIn).filter(this.visibleIn(explained)) ?? [];
      const gain: Gain = { [variable.owner === "team" ? "team" : "seat"]: owner, amount, ...(reason && { reason }) };
      const what = [withSign(amount), !isScore && name, reason && `for ${reason}`].filter(Boolean).join(" ");
      const text = `${whose && `${capitalised(whose)}: `}${what}, making ${value}`;
      this.scored ||= Boolean(isScore);
      return { ...entry, text, ...(isScore && { gain }), ...this.facesOf(cards) };
    }
    if (variable.type === "bool") {
      const state = value ? name : `no longer ${name}`;
      return { ...entry, text: whose ? `${whose}: ${state}` : capitalised(state) };
    }
    const visible: Visible = (card) => !hidden.has(card) || sees(viewer, hidden.get(card) ?? 0);
    const line = (name: string, words: string): string =>
      `${whose ? `${whose}'s ${name}` : capitalised(name)}: ${words}`;
    const items = phrases.labelled(variable, value);
    const changed = items?.filter(({ item }, at) => String(item.value) !== String((before as Value[])[at]));
    if (changed)
      return { ...entry, text: changed.map((one) => line(one.name, phrases.value(one.item, visible))).join(". ") };
    const words = phrases.variable(variable, value, visible);
    const isStart = variable.keys && words === "nothing" && (before as Value[]).length === 0;
    return isStart ? undefined : { ...entry, text: line(name, words) };
  }
}
