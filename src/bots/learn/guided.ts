/**
 * Search guided by a policy. The few moves that the policy likes are each played out by the policy, in the same worlds
 * with the same luck, for a stretch after which the critic judges. The policy's own choice stands unless the evidence
 * against it outweighs how sure the policy was.
 */
import type { Engine, Position } from "../../core/engine.js";
import { worldSupply } from "../search.js";
import type { Decision } from "../thinker.js";
import { isStalling, policyChooser, usualSharpness } from "./arena.js";
import { networkOf } from "./network.js";
import { NO_MEMORY, type Outlook, Playouts } from "./playouts.js";
import type { Policy } from "./policy.js";
import { isReflex } from "./reflexes.js";
import { retrace } from "./retrace.js";
import { isForStakes } from "./reward.js";
import { sensesOf } from "./senses.js";
import { fillShortlist, MOST_MOVES } from "./shortlist.js";

/** The work for each simulation. It grows with the length of a game, as the time of plain search does. */
const WORK = { least: 500, perMove: 7, most: 1600 };
/** A world costs this much work and stands for so many simulations of plain search. Reading it costs more. */
const WORLD = { work: 400, simulations: 8, reading: 2000, perMoveRead: 300 };
/** The critic is a poor judge of a bid until the play is over. */
const OUTLOOKS = { play: { horizon: 10, lambda: 0.7 }, bid: { horizon: 60, lambda: 0.95 } } satisfies Record<
  string,
  Outlook
>;
/** With the usual 200 simulations: how many moves are tried, and how far below the best their ratings may be. */
const BREADTH = 4;
const REACH = 5;
/** The log-odds that a point of rating stands for, against evidence in which a whole standard error counts as one. */
const TRUST = 0.5;
const LEAST_EVIDENCE = 1.2;
/** Of a bid, or a bet on unseen cards, a few worlds show the small gains and miss the rare great loss. */
const GAMBLE = { worlds: 40, evidence: 1.2 };
/** From so many worlds on, a move whose merit is this low leaves its playouts to the others. */
const HOPELESS = { worlds: 4, merit: -3 };
/** The others' moves are read while the game is shorter than this many moves for each simulation. */
const READABLE = 0.04;
const LONG_PATIENCE = 300;

/** A move's results against those of the policy's choice, in worlds that count by their weight. */
class Difference {
  private weight = 0;
  private weightSquares = 0;
  private sum = 0;
  private squares = 0;

  constructor(
    readonly move: number,
    /** How much lower the policy rates it. */
    private readonly handicap: number,
  ) {}

  add(difference: number, weight: number): void {
    this.weight += weight;
    this.weightSquares += weight * weight;
    this.sum += weight * difference;
    this.squares += weight * difference * difference;
  }

  /** Above 0 if the move should replace the policy's. */
  get merit(): number {
    const worlds = this.weight ** 2 / this.weightSquares;
    const evidence = this.squares > 0 ? (this.sum / Math.sqrt(this.squares * this.weight)) * Math.sqrt(worlds) : 0;
    return evidence - LEAST_EVIDENCE - TRUST * this.handicap;
  }
}

/** The scores are stakes on unseen cards, and no move plays a card. */
export function isBetting(engine: Engine, { outcomes }: Policy): boolean {
  return isForStakes(outcomes) && !engine.info.perfectInformation && !sensesOf(engine).senses.playsCards;
}

/** While seats choose together there is nothing new to read, and a long game would take too long. */
function isWorthReading({ game, seat, world }: Decision, simulations: number): boolean {
  const made = world.movesMade();
  return !game.info.perfectInformation && world.waiting() === 1 << seat && made > 0 && made <= READABLE * simulations;
}

/** Worlds with their weights: how likely the policy would have been to make the others' moves there. */
function weighedWorlds(
  decision: Decision,
  policy: Policy,
  reading: boolean,
): (simulations: number) => [Position, number] {
  const { game, seat, world, belief, random, count } = decision;
  if (!reading) {
    const next = worldSupply(decision);
    return (simulations) => [next(simulations), 1];
  }
  return () => {
    const sampled = belief.sample(random, true);
    if (sampled?.position.countMoves(seat) !== count) return [world, 0];
    return [sampled.position, retrace(game, sampled, { policy, seat, random }).likelihood];
  };
}

/** The move of the policy alone. */
export function policyMove({ game, seat, sampled, random }: Decision, policy: Policy, sharpness?: number): number {
  const choose = policyChooser(game, policy, { sharpness });
  if (networkOf(game, policy).senses.memorySize === 0) return choose(sampled.position, seat, NO_MEMORY, random);
  const { memory, position } = retrace(game, sampled);
  return choose(position.countMoves(seat) > 0 ? position : sampled.position, seat, memory, random);
}

export function guidedMove(decision: Decision, policy: Policy, simulations: number): number {
  const { game, seat, world, random } = decision;
  const network = networkOf(game, policy);
  // What hints mean is a habit that partners share, which worlds drawn by the rules alone would throw away.
  if (network.senses.memorySize > 0 || isStalling(world, policy)) return policyMove(decision, policy);
  // In so long a patience, playouts take much time and were not found to win more.
  if (game.info.players === 1 && policy.outcomes.length > LONG_PATIENCE) return policyMove(decision, policy);
  if (isReflex(policy, world, seat)) return 0;
  const { list, ratings } = network;
  fillShortlist(list, world, seat, MOST_MOVES, random);
  network.rate(world, seat, NO_MEMORY);
  network.soften(usualSharpness(game, policy));
  const first = network.draw(random);
  const choice = list.moves[first];
  const growth = Math.max(0, Math.log2(simulations / 200));
  const others = Array.from({ length: list.size }, (_, place) => place)
    .filter((place) => place !== first && ratings[first] - ratings[place] < REACH + growth)
    .sort((a, b) => ratings[b] - ratings[a])
    .slice(0, BREADTH - 1 + Math.floor(growth));
  let rivals = others.map((place) => new Difference(list.moves[place], ratings[first] - ratings[place]));
  if (rivals.length === 0) return choice;
  const { bidding } = list;
  const isGamble =
    bidding || isBetting(game, policy) || list.priors.subarray(0, list.size).some((prior) => prior !== 0);
  const playouts = new Playouts(decision, policy, bidding ? OUTLOOKS.bid : OUTLOOKS.play);
  const reading = isWorthReading(decision, simulations);
  const nextWorld = weighedWorlds(decision, policy, reading);
  const budget = simulations * Math.min(WORK.most, WORK.least + WORK.perMove * policy.outcomes.length);
  const perWorld = WORLD.work + (reading ? WORLD.reading + WORLD.perMoveRead * world.movesMade() : 0);
  for (let worlds = 0; playouts.work + worlds * perWorld < budget && rivals.length > 0; worlds++) {
    if (isGamble && worlds === 1 && GAMBLE.worlds * (playouts.work + perWorld) > budget) return choice;
    const [sampled, weight] = nextWorld(worlds * WORLD.simulations);
    const luck = random.next();
    if (weight === 0) continue;
    const base = playouts.run(sampled, choice, luck);
    for (const rival of rivals) rival.add(playouts.run(sampled, rival.move, luck) - base, weight);
    if (worlds >= HOPELESS.worlds) rivals = rivals.filter(({ merit }) => merit > HOPELESS.merit);
  }
  const [best] = rivals.sort((a, b) => b.merit - a.merit);
  return best?.merit > (isGamble ? GAMBLE.evidence : 0) ? best.move : choice;
}
