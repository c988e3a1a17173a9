/** Finds, in a sampled world, a move that looks as one did to the seat. */
import type { Guide } from "../../sampler/guide.js";
import { UNSEEN } from "../../sampler/trace.js";
import type { Menu, Move } from "../runtime/menu.js";
import type { Piles } from "../runtime/piles.js";
import { Subsets } from "../runtime/subsets.js";
import { cardOf, identity, markOf, unseenPlace } from "../runtime/tokens.js";
import { compare, type Value } from "../runtime/values.js";
import type { Decision } from "./sights.js";

/** A longer menu is not searched through. */
const LISTED = 4096;

/** The next face that the guess has leaving a location as a result of this move, or UNSEEN. */
export type Leaving = (location: number) => number;

export class MovePicker {
  private readonly read: Value[] = [[]];

  constructor(
    private readonly piles: Piles,
    private readonly firstCopy: readonly number[],
  ) {}

  /** The usual case, without decoding the menu: one seen card, at a choice with one alternative. Otherwise -1. */
  plainlyNamed(menu: Menu, { label, args }: Decision): number {
    const { alternatives } = menu.site;
    const [{ key, params }] = alternatives;
    if (alternatives.length > 1 || key !== label || this.piles.layout.hasTwins || menu.count > LISTED) return -1;
    if (params.length !== 1 || args.length !== 1 || params[0].type !== "card") return -1;
    for (let index = 0; index < menu.count; index++) {
      menu.read(index, this.read);
      if (this.read[0] === args[0]) return index;
    }
    return -1;
  }

  /** The legal moves that go by a name of which all was seen. There is seldom more than one. */
  named(menu: Menu, { label, args, alternative }: Pick<Decision, "label" | "args" | "alternative">): number[] {
    const moves: number[] = [];
    for (const candidate of this.alternatives(menu, label, args)) {
      const index = (alternative ?? candidate) === candidate ? menu.indexOf({ alternative: candidate, args }) : -1;
      if (index >= 0) moves.push(index);
    }
    return moves;
  }

  /** The alternatives that a move with this label and these arguments may belong to. */
  alternatives({ site }: Menu, label: number | null, args: readonly Value[]): number[] {
    const found: number[] = [];
    for (const [index, { key, params }] of site.alternatives.entries()) {
      if (key !== label || params.length !== args.length) continue;
      if (params.every(({ type }, i) => (type === "cards") === Array.isArray(args[i]))) found.push(index);
    }
    return found;
  }

  isWhollySeen(menu: Menu, { label, args }: Decision): boolean {
    const [alternative] = this.alternatives(menu, label, args);
    const unseen = (argument: Value, i: number): boolean =>
      Array.isArray(argument)
        ? argument.includes(UNSEEN)
        : argument === UNSEEN && menu.site.alternatives[alternative].params[i].type === "card";
    return alternative !== undefined && !args.some(unseen);
  }

  /** Whether a name may stand for several moves: only its own seat is told which of two like cards a move names. */
  isAmbiguous(menu: Menu): boolean {
    if (!this.piles.layout.hasTwins) return false;
    const marked = (token: Value): boolean =>
      typeof token === "number" ? markOf(token) > 0 && !unseenPlace(token) : token.some(marked);
    return menu.entries.some(({ alternative, args, last }) => {
      const values = last instanceof Subsets ? last.tokens : Array.isArray(last) ? last : [];
      return menu.cardsOf({ alternative, args: last === null ? args : [...args, values] }).some(marked);
    });
  }

  /** Unseen cards are those that the guess has moving next. What that leaves open is the guide's choice. */
  likely(menu: Menu, decision: Decision, at: number, leaving: Leaving, guide: Guide): number {
    const sources = this.sources(menu);
    const wanted = wantedFaces(sources, leaving);
    const quick = menu.count > LISTED || !this.isAmbiguous(menu);
    const named = quick ? this.naming(menu, decision, wanted) : [];
    if (named.length > 0) return oneOf(named, guide);
    const count = wanted.length > 0 ? 0 : (decision.args.flat() as number[]).filter((one) => one === UNSEEN).length;
    const among = (moves: number, indexOf: (move: number) => number): number => {
      if (count === 0) return guide.choose(moves);
      const locations = sources.filter((one) => this.piles.layout.locations[one].family.visibility !== "open");
      return guide.chooseAhead(moves, { locations, count, sight: at }, (faces) =>
        indexOf(this.naming(menu, decision, faces)[0] ?? -1),
      );
    };
    if (menu.count > LISTED) return among(menu.count, (move) => move);
    let best: number[] = [];
    let bestFit = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < menu.count; index++) {
      const move = menu.at(index);
      if (decision.label !== null && !this.looksLike(menu, move, decision)) continue;
      const fit = wanted.length > 0 ? this.fit(menu, move, wanted) : 0;
      if (fit > bestFit) [best, bestFit] = [[], fit];
      if (fit === bestFit) best.push(index);
    }
    return best.length === 0 ? -1 : best[among(best.length, (move) => best.indexOf(move))];
  }

  /** The locations from which the menu's cards come. */
  private sources(menu: Menu): number[] {
    const locations = new Set<number>();
    for (const index of menu.ends()) {
      for (const token of menu.cardsOf(menu.at(index))) {
        if (!unseenPlace(token)) locations.add(this.piles.placeOf(cardOf(token)));
      }
    }
    return [...locations];
  }

  /** The moves that look like the decision, and whose unseen cards have these faces. */
  private naming(menu: Menu, decision: Decision, faces: readonly number[]): number[] {
    const whole = { ...decision, args: this.filled(menu, decision, faces), alternative: undefined };
    return this.isWhollySeen(menu, whole) ? this.named(menu, whole) : [];
  }

  private filled(menu: Menu, { label, args }: Decision, wanted: readonly number[]): readonly Value[] {
    const [alternative] = this.alternatives(menu, label, args);
    if (alternative === undefined) return args;
    const { layout } = this.piles;
    const spare = wanted.map((face) => this.firstCopy[face]);
    for (const token of menu.cardsOf({ alternative, args }))
      if (spare.includes(token)) spare.splice(spare.indexOf(token), 1);
    const fill = (token: number): number => (token === UNSEEN ? (spare.shift() ?? UNSEEN) : token);
    return args.map((argument, i) => {
      if (typeof argument === "number")
        return menu.site.alternatives[alternative].params[i].type === "card" ? fill(argument) : argument;
      return (argument as number[]).map(fill).sort((a, b) => identity(a, layout) - identity(b, layout));
    });
  }

  /** As `Decision.args` has a card that was seen. */
  private plain(token: number): number {
    return unseenPlace(token) ? token - cardOf(token) : this.firstCopy[this.piles.layout.faceOf[cardOf(token)]];
  }

  private looksLike({ site }: Menu, move: Move, { label, args }: Decision): boolean {
    const { key, params } = site.alternatives[move.alternative];
    if (key !== label || params.length !== args.length) return false;
    return params.every(({ type }, i) => {
      if (type !== "card" && type !== "cards") return compare(move.args[i], args[i]) === 0;
      const [tokens, seen] = [move.args[i], args[i]].map((argument) => [argument].flat() as number[]);
      const shown = seen.filter((token) => token !== UNSEEN);
      return (
        tokens.length === seen.length &&
        common(
          tokens.map((token) => this.plain(token)),
          shown,
        ) === shown.length
      );
    });
  }

  /** Best if it names just the wanted cards. */
  private fit(menu: Menu, move: Move, wanted: readonly number[]): number {
    const faces = menu.cardsOf(move).map((token) => this.piles.layout.faceOf[cardOf(token)]);
    return 2 * common(faces, wanted) - faces.length;
  }
}

function wantedFaces(locations: readonly number[], leaving: Leaving): number[] {
  const faces: number[] = [];
  for (const location of locations)
    for (let face = leaving(location); face !== UNSEEN; face = leaving(location)) faces.push(face);
  return faces;
}

/** -1 if there is none. */
export function oneOf(moves: readonly number[], guide: Guide): number {
  return moves.length === 0 ? -1 : moves[guide.choose(moves.length)];
}

/** How many items two lists share, counting repeats. */
function common(a: readonly number[], b: readonly number[]): number {
  const rest = [...b];
  return a.filter((item) => rest.includes(item) && rest.splice(rest.indexOf(item), 1)).length;
}
