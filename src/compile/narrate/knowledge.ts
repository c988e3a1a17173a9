/**
 * What one viewer has learnt of cards, for as long as it can follow them. It goes by the same facts as the samplers'
 * filter (replay/sights.ts), and forgets wherever the viewer could not tell which card went where.
 */
import type { Viewer } from "../../core/view.js";
import type { CardsEvent, GameEvent } from "../events.js";
import { EVERYONE, type Layout } from "../layout.js";
import { sees } from "../observe/words.js";

/** By topic, such as colour: the value that the card has, or some that it has not. */
type Hints = ReadonlyMap<string, { readonly is?: string; readonly not: readonly string[] }>;

interface Memory {
  readonly face: boolean;
  readonly hints?: Hints;
}

export class Knowledge {
  /** By location, and then by card. */
  private readonly memories = new Map<number, Map<number, Memory>>();
  private readonly places: number[];
  private readonly sizes: number[];
  private readonly hasMoved = new Set<number>();
  private arrived: readonly number[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly viewer: Viewer,
  ) {
    this.places = [...layout.program.startsIn];
    this.sizes = layout.locations.map(() => 0);
    for (const location of this.places) this.sizes[location]++;
  }

  knowsFace(card: number): boolean {
    return this.memoryOf(card)?.face === true;
  }

  /** Where a card lies, if that is an open place and the viewer knows of a like card in another owner's. */
  placeAmongTwins(card: number): number | undefined {
    const { faceOf, locations, hasTwins } = this.layout;
    const { family, owner } = locations[this.places[card]];
    if (!hasTwins || family.visibility !== "open" || family.owner === "table") return undefined;
    const isRival = (place: number, other: number): boolean =>
      faceOf[other] === faceOf[card] &&
      locations[place].family === family &&
      locations[place].owner !== owner &&
      (!this.hasMoved.has(other) || this.knowsFace(other));
    return this.places.some(isRival) ? this.places[card] : undefined;
  }

  notes(card: number): string[] {
    const hints = [...(this.memoryOf(card)?.hints?.values() ?? [])];
    const denied = hints.flatMap(({ is, not }) => (is === undefined ? `not ${not.join(", ")}` : []));
    return [...hints.flatMap(({ is }) => is ?? []), ...denied];
  }

  hint(card: number, topic: string, value: string, holds: boolean): void {
    if (!this.isPile(this.places[card])) return;
    const { face = false, hints } = this.memoryOf(card) ?? {};
    const { is, not = [] } = hints?.get(topic) ?? {};
    const learnt = holds ? { is: value, not } : { is, not: [...new Set([...not, value])].sort() };
    this.in(this.places[card]).set(card, { face, hints: new Map(hints).set(topic, learnt) });
  }

  follow(event: GameEvent): void {
    if (event.type === "cards") this.moved(event);
    else if (event.type === "shuffle") {
      const here = this.in(event.location);
      // Part of a pile is shuffled only as it arrives.
      if (event.whole || event.count !== this.arrived.length) here.clear();
      else for (const card of this.arrived) here.delete(card);
    } else if (event.type === "show" && sees(this.viewer, event.seenBy)) {
      const { location, byPosition, how } = event;
      const cards = event.cards.map(({ card }) => card);
      const placed = (byPosition || how === "up") && event.cards.every(({ position }) => position >= 0);
      if (!this.isPile(location)) this.forgetTwins(location, cards);
      else if (!placed) return;
      for (const card of cards) this.in(location).set(card, { ...this.memoryOf(card), face: true });
    }
  }

  private moved({ from, to, cards, asSet, earliest }: CardsEvent): void {
    const { viewer } = this;
    const [fromPile, toPile] = [this.isPile(from), this.isPile(to)];
    if (from === to && !fromPile) return;
    const source = this.in(from);
    const ids = cards.map(({ card }) => card);
    const seen = cards.filter(({ seenBy }) => sees(viewer, seenBy)).map(({ card }) => card);
    const followed = fromPile
      ? cards.every((one) => one.drawn || (one.position >= 0 && (one.byPosition || sees(viewer, one.seenBefore))))
      : earliest || cards.length === this.sizes[from];
    if (!followed && (fromPile || seen.length < cards.length)) source.clear();
    else if (!followed) this.forgetTwins(from, seen);
    const inOrder = !toPile || cards.length === 1 || (!asSet && (fromPile || seen.length === cards.length));
    for (const { card, seenBy } of cards) {
      const memory = source.get(card);
      const face = sees(viewer, seenBy) || memory?.face === true;
      const hints = toPile && seenBy !== EVERYONE ? memory?.hints : undefined;
      source.delete(card);
      if (inOrder && (face || hints)) this.in(to).set(card, { face, hints });
      this.places[card] = to;
      this.hasMoved.add(card);
    }
    this.sizes[from] -= cards.length;
    this.sizes[to] += cards.length;
    this.arrived = ids;
  }

  /** A card that is seen in a set may be the very one that was known to be there, or its twin: nobody can tell. */
  private forgetTwins(location: number, cards: readonly number[]): void {
    const { faceOf, hasTwins } = this.layout;
    const here = this.in(location);
    for (const card of hasTwins ? cards.filter((one) => !here.has(one)) : []) {
      const twin = [...here.keys()].find((other) => faceOf[other] === faceOf[card] && !cards.includes(other));
      if (twin !== undefined) here.delete(twin);
    }
  }

  private memoryOf(card: number): Memory | undefined {
    return this.memories.get(this.places[card])?.get(card);
  }

  private in(location: number): Map<number, Memory> {
    const here = this.memories.get(location) ?? new Map<number, Memory>();
    this.memories.set(location, here);
    return here;
  }

  private isPile(location: number): boolean {
    return this.layout.locations[location].family.kind === "pile";
  }
}
