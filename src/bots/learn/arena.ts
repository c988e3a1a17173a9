/** Plays policies, strategies and random movers against each other on the bare build. */
import { userError } from "../../core/diagnostic.js";
import type { Engine, Position, State } from "../../core/engine.js";
import { Random } from "../../core/random.js";
import { STREAM } from "../../core/seed.js";
import { networkOf } from "./network.js";
import type { Policy } from "./policy.js";
import { isReflex } from "./reflexes.js";
import { isForStakes } from "./reward.js";
import { sensesOf } from "./senses.js";
import { type Allow, fillShortlist, MOST_MOVES, newShortlist } from "./shortlist.js";

/** Gives a move, where there are at least two. */
export type Chooser = (position: Position, seat: number, memory: Int32Array, random: Random) => number;

/** With none of `policy`, `strategy` and `chooser`, it moves at random. */
export interface Player {
  readonly policy?: Policy;
  /** A `strategy` of the rules. It reads the true position. */
  readonly strategy?: string;
  readonly chooser?: Chooser;
  readonly allow?: Allow;
  /** 1 plays as in training, and more keeps closer to the best move. */
  readonly sharpness?: number;
}

export interface PlayOptions {
  /** Player i sits in seat i + shift, round the table. */
  readonly shift?: number;
  /** Called before each move, forced ones too. True stops the game there. */
  readonly onMove?: (position: Position, seat: number, move: number) => unknown;
}

const WIDTH = 64;
const SHARPNESS = 5;
const STAKES_SHARPNESS = 2.5;
const SOLO_SHARPNESS = 1.5;
/** In a game so many times as long as the longest in training, the policy is taken to be going round in circles. */
const OVERLONG = 2;
const SHORTEST_STALL = 200;

/**
 * Some of the trained mixture is kept where the scores are stakes, since being hard to read is part of playing well, and
 * in a game for one, where nothing else would break a circle of moves.
 */
export function usualSharpness({ info }: Engine, policy: Policy): number {
  return info.players === 1 ? SOLO_SHARPNESS : isForStakes(policy.outcomes) ? STAKES_SHARPNESS : SHARPNESS;
}

export function isStalling(position: Position, { outcomes }: Policy): boolean {
  return position.movesMade() > SHORTEST_STALL + OVERLONG * outcomes.length;
}

export function policyChooser(engine: Engine, policy: Policy, { allow, sharpness }: Player = {}): Chooser {
  const isUsual = !allow && sharpness === undefined;
  sharpness ??= usualSharpness(engine, policy);
  const network = networkOf(engine, policy);
  const { list } = network;
  return (position, seat, memory, random) => {
    const stalling = isStalling(position, policy);
    if (isUsual && !stalling && isReflex(policy, position, seat)) return 0;
    fillShortlist(list, position, seat, WIDTH, random, allow);
    if (list.size === 1) return list.moves[0];
    if (stalling && random.below(4) === 0) return list.moves[random.below(list.size)];
    network.rate(position, seat, memory);
    network.soften(sharpness);
    return list.moves[network.draw(random)];
  };
}

function chooserOf(engine: Engine, player: Player): Chooser {
  const { policy, strategy, chooser, allow } = player;
  if (chooser) return chooser;
  if (policy) return policyChooser(engine, policy, player);
  if (strategy === undefined && !allow) return (position, seat, _, random) => random.below(position.countMoves(seat));
  const index = strategy === undefined ? undefined : engine.info.strategies.indexOf(strategy);
  if (index === -1) throw userError("unknown-bot", `${engine.info.title} has no strategy called "${strategy}".`);
  const list = newShortlist();
  return (position, seat, _, random) => {
    fillShortlist(list, position, seat, MOST_MOVES, random, allow);
    let [best, most, ties] = [0, Number.NEGATIVE_INFINITY, 0];
    for (let i = 0; i < list.size; i++) {
      const liking = index === undefined ? 0 : position.preference(index, seat, list.moves[i]);
      if (liking > most) [most, ties] = [liking, 0];
      if (liking === most && random.below(++ties) === 0) best = i;
    }
    return list.moves[best];
  };
}

/** `play` runs a whole game. To run one yourself, on either build, call `begin`, and `made` before each move is applied. */
export class Arena {
  private readonly choosers: readonly Chooser[];
  private readonly memory: Int32Array;
  private readonly chance = new Random();
  private readonly random = new Random();
  private state: State | undefined;
  private shift = 0;

  /** One player a seat. */
  constructor(
    private readonly engine: Engine,
    players: readonly Player[],
  ) {
    this.choosers = players.map((player) => chooserOf(engine, player));
    const thinking = players.some(({ policy, chooser }) => policy ?? chooser);
    this.memory = new Int32Array(thinking ? sensesOf(engine).senses.memorySize : 0);
  }

  begin(shift = 0): void {
    this.shift = shift % this.choosers.length;
    if (this.memory.length > 0) this.memory.fill(0);
  }

  choose(position: Position, seat: number, random: Random): number {
    if (position.countMoves(seat) === 1) return 0;
    const { choosers } = this;
    return choosers[(seat + choosers.length - this.shift) % choosers.length](position, seat, this.memory, random);
  }

  made(position: Position, seat: number, move: number): void {
    if (this.memory.length > 0) sensesOf(this.engine).senses.remember(position, seat, move, this.memory);
  }

  /** The deal depends on `seed` and `index` alone. The position that it gives is good until the next game. */
  play(seed: number, index: number, { shift = 0, onMove }: PlayOptions = {}): State {
    const { chance, random } = this;
    this.state ??= this.engine.newState();
    const { state } = this;
    this.begin(shift);
    random.reseed(seed, index, STREAM.moves);
    state.start(chance.reseed(seed, index, STREAM.chance));
    while (state.waiting() !== 0) {
      const seat = state.nextSeat(random);
      const move = this.choose(state, seat, random);
      if (onMove?.(state, seat, move) === true) break;
      this.made(state, seat, move);
      state.apply(seat, move, chance);
    }
    return state;
  }
}
