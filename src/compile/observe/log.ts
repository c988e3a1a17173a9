/** The events as one viewer saw them, in words. */

import { cardsInWords } from "../../core/table-words.js";
import { spaced } from "../../core/text.js";
import type { LogEntry, Viewer } from "../../core/view.js";
import type { CardsEvent, DecisionEvent, GameEvent } from "../events.js";
import type { Layout } from "../layout.js";
import type { Machine } from "../runtime/machine.js";
import { cardOf, unseenPlace } from "../runtime/tokens.js";
import { argumentText, joinName, nameMove, tokenText } from "./move-names.js";
import { cardName, jsonText, locationId, scalarText, sees, sentence, toJson } from "./words.js";

type EventOf<Type extends GameEvent["type"]> = Extract<GameEvent, { type: Type }>;

/** Programs read this log, so it lists each copy, where a table's would count them. */
const cardsText = (names: readonly (string | null)[]): string => cardsInWords(names, (known) => known.join(" "));

export class Log {
  private readonly entries: LogEntry[] = [];
  private readonly layout: Layout;
  private eventsRead = 0;
  /** What the viewer last saw of each variable, so that a value set again is no news. */
  private readonly values = new Map<string, string>();

  constructor(
    private readonly machine: Machine,
    private readonly viewer: Viewer,
  ) {
    this.layout = machine.layout;
  }

  update(events: readonly GameEvent[]): readonly LogEntry[] {
    while (this.eventsRead < events.length) this.read(events[this.eventsRead]);
    return this.entries;
  }

  /** Takes in the next event, and gives its entry if it has one. */
  read(event: GameEvent): LogEntry | undefined {
    this.eventsRead++;
    const entry = this.entry(event);
    // How often a pile is shuffled in a row is no news, and could tell of a secret rule that refused a deal.
    if (!entry || (entry.type === "shuffle" && entry.text === this.entries.at(-1)?.text)) return undefined;
    this.entries.push(Object.freeze(entry));
    return entry;
  }

  private place(location: number): string {
    return scalarText(this.layout, "location", location, "name");
  }

  private entry(event: GameEvent): LogEntry | undefined {
    switch (event.type) {
      case "decision":
        return this.decision(event);
      case "cards":
        return this.movement(event);
      case "shuffle":
        if (!event.whole) return undefined;
        return {
          type: "shuffle",
          text: `Shuffled ${this.place(event.location)}`,
          to: locationId(this.layout, event.location),
        };
      case "show":
        return this.sight(event);
      case "say": {
        const text = !event.unspoken && sees(this.viewer, event.seenBy) && sentence(this.layout, event.parts);
        return text ? { type: "say", text } : undefined;
      }
      case "stage":
        return { type: "stage", text: spaced(this.layout.program.symbols[event.stage].name) };
      case "variable":
        return this.variable(event);
      default:
        return undefined;
    }
  }

  private decision(event: DecisionEvent): LogEntry | undefined {
    const { layout, viewer } = this;
    const { seat } = event;
    const own = viewer === "all" || viewer === seat;
    if (event.timing === (own ? "released" : "held")) return undefined;
    const site = this.machine.code.sites[event.site];
    const { label, params } = site.alternatives[event.alternative];
    const who = layout.program.seats[seat].name;
    if (site.secret && !own) return { type: "move", text: `${who} chooses in secret`, seat, move: "?" };
    const card = (token: number): string => {
      if (unseenPlace(token)) return tokenText(layout, token);
      return sees(viewer, event.cards.get(cardOf(token)) ?? 0) ? cardName(layout, cardOf(token)) : "?";
    };
    const texts = event.args.map((argument, i) => {
      if (params[i].type !== "card" && params[i].type !== "cards") return argumentText(layout, params[i], argument);
      const names = ([argument].flat() as number[]).map(card);
      return [...names.filter((name) => name !== "?"), ...names.filter((name) => name === "?")].join(" ");
    });
    const move = own ? nameMove(layout, site, event) : joinName(label, params, texts);
    return { type: "move", text: `${who}: ${move}`, seat, move };
  }

  private movement({ from, to, cards, asSet }: CardsEvent): LogEntry | undefined {
    if (from === to && asSet) return undefined;
    let names = cards.map(({ card, seenBy }) => (sees(this.viewer, seenBy) ? cardName(this.layout, card) : null));
    if (asSet) names = [...names.filter((name) => name !== null), ...names.filter((name) => name === null)];
    const words = cardsText(names).replace(/^a card$/, "A card");
    return {
      type: "cards",
      text: `${words} from ${this.place(from)} to ${this.place(to)}`,
      from: locationId(this.layout, from),
      to: locationId(this.layout, to),
      cards: names,
    };
  }

  private sight({ how, location, cards, seenBy }: EventOf<"show">): LogEntry {
    const names = cards.map(({ card }) => (sees(this.viewer, seenBy) ? cardName(this.layout, card) : null));
    const verb = how === "show" ? "Shown" : `Turned face ${how}`;
    const text = `${verb} in ${this.place(location)}: ${cardsText(names)}`;
    return { type: "show", text, from: locationId(this.layout, location), cards: names };
  }

  private variable({ variable, owner, value, hidden, seenBy }: EventOf<"variable">): LogEntry | undefined {
    const { layout, viewer } = this;
    if (!sees(viewer, seenBy)) return undefined;
    const visible = (card: number): boolean => !hidden.has(card) || sees(viewer, hidden.get(card) ?? 0);
    const unseen = variable.type === "card" && !visible(value as number);
    const text = unseen ? "a card" : jsonText(toJson(layout, variable.type, value, visible));
    const whose = variable.owner === "table" ? "" : scalarText(layout, variable.owner, owner, "name");
    if (variable.owner !== "card") {
      const key = `${layout.program.variables.indexOf(variable)} ${owner}`;
      const before = this.values.get(key) ?? (value === variable.initial ? text : undefined);
      this.values.set(key, text);
      if (before === text) return undefined;
    }
    const seat = variable.owner === "player" ? { seat: owner } : {};
    if (variable.role === "out") return { type: "variable", text: `${whose} is ${value ? "out" : "back in"}`, ...seat };
    return { type: "variable", text: `${whose && `${whose}'s `}${spaced(variable.name)}: ${text}`, ...seat };
  }
}
