/** Watches good players among themselves: what they take and play when they can, and what each card dealt does for them. */
import { Arena } from "../../bots/learn/arena.js";
import { type Limit, within } from "../../bots/learn/lesson.js";
import type { Policy } from "../../bots/learn/policy.js";
import type { Chance } from "../../core/chance.js";
import type { GameInfo, ObservedState } from "../../core/engine.js";
import type { Game } from "../../core/match-types.js";
import { Random } from "../../core/random.js";
import { STREAM } from "../../core/seed.js";
import type { Side } from "../../core/sides.js";
import { isOnTable, isOwn } from "../named-cards.js";
import { Sheet, type Tally } from "../tally.js";
import { MoveReader } from "./move-reader.js";
import { contestants, type Goal, outcomeOf, PARTS } from "./outcome.js";
import { WIDEST_CHOICE } from "./restraint.js";
import type { Act, Roles } from "./roles.js";

export interface Census extends Goal {
  readonly roles: Roles;
  readonly policy: Policy;
  readonly seed: number;
  readonly limit: Limit;
}

const ACTS = ["take", "play"] as const;
const MOST_GAMES = 40_000;
/** Ends are looked at in only so many games, since a view is dear. */
const ENDS_VIEWED = 150;
const LAST_PART = 0.9;
/** Chances of draws are rounded to these parts. */
const ODDS = 4096;

/** A turn, as far as choices go: what a seat could have taken or played in it, and what it did. */
class Chances {
  private readonly open: Record<Act, Map<number, number>> = { take: new Map(), play: new Map() };
  private seat = -1;

  constructor(
    private readonly sheet: Sheet,
    private readonly reader: MoveReader,
  ) {}

  decision(state: ObservedState, seat: number, move: number, game: number): void {
    const { reader, open } = this;
    const count = state.countMoves(seat);
    if (count > 1 && seat !== this.seat) this.close(game);
    if (count > 1) this.seat = seat;
    if (seat !== this.seat) return;
    for (let other = 0; count > 1 && other < Math.min(count, WIDEST_CHOICE); other++) {
      const { cards } = reader.read(state, seat, other);
      for (const act of ACTS) for (const face of cards[act]) if (!open[act].has(face)) open[act].set(face, 0);
    }
    const { cards, bare } = reader.read(state, seat, move);
    if (count > 1) for (const act of ACTS) for (const face of cards[act]) open[act].set(face, 1);
    if (bare || cards.take.length > 0) this.close(game);
  }

  close(game: number): void {
    for (const act of ACTS) {
      for (const [face, chosen] of this.open[act]) this.sheet.gauge(act, face).add(game, chosen, 1);
      this.open[act].clear();
    }
  }
}

/**
 * A deal is an experiment that the game runs itself. If a card had chance p of coming, and t is 1 when it came, the sum
 * of (t - p) times the outcome, over the sum of p(1 - p), is what drawing it gains over drawing another.
 */
class WatchedChance implements Chance {
  readonly random = new Random();
  /** By side and face. */
  private readonly draws: Map<number, { surplus: number; weight: number; came: number; copies: number }>[];
  /** By location. */
  private readonly sideAt: readonly number[];

  constructor(info: GameInfo, sides: readonly Side[]) {
    this.draws = sides.map(() => new Map());
    this.sideAt = info.locations.map((location) =>
      sides.findIndex(({ seats }) => seats.some((seat) => isOwn(info, location, seat))),
    );
  }

  number(count: number): number {
    return this.random.below(count);
  }

  card(faces: readonly number[], to: number): number {
    const picked = this.random.below(faces.length);
    const draws = this.draws[this.sideAt[to]];
    // The faces come in pack order, so copies are neighbours.
    for (let at = 0, next = 0; draws && at < faces.length; at = next) {
      while (faces[next] === faces[at]) next++;
      const odds = (next - at) / faces.length;
      const came = faces[at] === faces[picked];
      const draw = draws.get(faces[at]) ?? { surplus: 0, weight: 0, came: 0, copies: 0 };
      draws.set(faces[at], draw);
      draw.surplus += Number(came) - odds;
      draw.weight += odds * (1 - odds);
      draw.came += Number(came);
      draw.copies = Math.max(draw.copies, next - at);
    }
    return picked;
  }

  /** `gains` are the sides' outcomes, less what each usually gets. */
  settle(sheet: Sheet, game: number, gains: readonly number[]): void {
    for (const [side, draws] of this.draws.entries()) {
      for (const [face, { surplus, weight, came, copies }] of draws) {
        sheet.gauge("draw", face).add(game, Math.round(surplus * gains[side] * ODDS), Math.round(weight * ODDS));
        sheet.gauge("drawn", face).add(game, Math.min(came, copies), copies);
      }
      draws.clear();
    }
  }
}

/** The card in each of the table's locations that hold several of one kind and nothing else. */
function pilesOfOneKind(state: ObservedState): Map<string, string | undefined> {
  const piles = state.view("all").locations.filter((location) => isOnTable(location) && location.cards.length > 1);
  const plain = piles.filter(({ cards }) => cards.every((card) => card?.name === cards[0]?.name));
  return new Map(plain.map(({ id, cards }) => [id, cards[0]?.name]));
}

export function takeCensus(game: Game, census: Census): Tally {
  const { engine } = game;
  const { info } = engine;
  const { policy, seed, limit, outcome } = census;
  const sides = contestants(info, census);
  const sheet = new Sheet();
  const reader = new MoveReader(engine, census.roles);
  const chances = new Chances(sheet, reader);
  const dealer = new WatchedChance(info, sides);
  const arena = new Arena(engine, Array(info.players).fill({ policy }));
  const random = new Random();
  const usual = sides.map(() => 0);
  const spent = within({ ...limit, games: Math.min(limit.games ?? MOST_GAMES, MOST_GAMES) }, (game) => {
    random.reseed(seed, game, STREAM.moves);
    dealer.random.reseed(seed, game, STREAM.chance);
    const state = engine.observe(dealer);
    /** By face, the move at which it was last taken. */
    const lastTaken = new Map<number, number>();
    const piles = game < ENDS_VIEWED ? pilesOfOneKind(state) : undefined;
    for (arena.begin(); state.status() === "playing"; ) {
      const seat = state.nextSeat(random);
      const move = arena.choose(state, seat, random);
      chances.decision(state, seat, move, game);
      for (const face of reader.read(state, seat, move).cards.take) lastTaken.set(face, state.movesMade());
      arena.made(state, seat, move);
      state.apply(seat, move, dealer);
    }
    chances.close(game);
    const results = sides.map((_, side) => outcomeOf(state, info, sides, side, outcome) / PARTS);
    dealer.settle(
      sheet,
      game,
      results.map((result, side) => (game === 0 ? 0 : result - usual[side])),
    );
    for (const [side, result] of results.entries()) usual[side] += (result - usual[side]) / (game + 1);
    if (piles?.size) {
      const emptied = state.view("all").locations.flatMap(({ id, cards }) => (cards.length === 0 ? piles.get(id) : []));
      for (const [face, { name }] of info.cards.entries()) {
        const ended = emptied.includes(name) && (lastTaken.get(face) ?? 0) >= LAST_PART * state.movesMade();
        sheet.gauge("endsGame", face).add(game, Number(ended), 1);
      }
    }
    return state.movesMade();
  });
  sheet.tally.games = spent.games;
  return sheet.close();
}
