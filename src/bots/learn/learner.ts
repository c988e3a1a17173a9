/**
 * Advantage actor-critic with generalised advantage estimation (Schulman and others, 2016). Decisions are recorded as
 * they are made; after each game their gradients are summed, and after each batch the weights take a step.
 */
import type { Engine, Position } from "../../core/engine.js";
import { fold } from "../../core/hash.js";
import type { Random } from "../../core/random.js";
import { ROW_BYTES } from "./kernel.js";
import { DECISION_ROOM, HOPE_ENTRIES, Network } from "./network.js";
import { type Policy, UNTRAINED } from "./policy.js";
import { RareBids } from "./rare-bids.js";
import { Reward } from "./reward.js";
import { sensesOf } from "./senses.js";
import { type Allow, fillShortlist, MOST_MOVES } from "./shortlist.js";
import { Weights } from "./weights.js";

export interface Pace {
  /** The size of a step. */
  readonly rate: number;
  /** How much keeping its options open is worth to it, against a typical advantage. */
  readonly curiosity: number;
  /** See `Reward`. */
  readonly marginWeight: number;
}

/** For one game. Of a longer one, the beginning is learned from. */
const ROOM = { features: 1 << 21, units: 1 << 17 };
const SHORTLIST = 32;
const MOST_VISITS = 3;
/** A move whose gradient is below this is passed over. */
const NEGLIGIBLE = 0.0003;
/** A reward counts for this much less with each decision before it, so that a seat which is winning gets on with it. */
const GAMMA = 0.997;
/** A lone player has nobody else to move the game along. */
const SOLO_GAMMA = 0.99;
/**
 * A move is judged by what really followed for this share of a seat's decisions, within these bounds, and from there on
 * by what the critic expected. The critic itself looks further, so that what pays late soon shows early.
 */
const HORIZON_SHARE = 0.25;
const LEAST_HORIZON = 1.5;
const MOST_HORIZON = 7;
const CRITIC_HORIZON = 2;
/** A bid is settled only when the play is over, and the critic is a poor judge of it until then. */
const BID_LAMBDA = 0.96;
const BID_CURIOSITY = 1;
const BID_BARRIER = 0.02;
/** Bids are few beside the plays that share their weights. */
const BID_WEIGHT = 3;
/**
 * The pull of entropy fades with a move's chance, so a move that looks bad at first could be lost for good. A log
 * barrier does not fade. This is its part of the curiosity.
 */
const BARRIER = 0.5;
/**
 * Where players share a score that one disaster wipes out, a beginner's games all end alike. So while it is curious, it
 * keeps some of what it had: this many times its curiosity.
 */
const MERCY = 30;
const BATCH_DECISIONS = 400;
/** The critic's steps against the actor's. */
const CRITIC_RATE = 0.8;

interface Decision {
  readonly seat: number;
  /** Its first entry of features, and its first row of units: the critic's, the situation's, then each move's. */
  readonly start: number;
  readonly row: number;
  readonly size: number;
  readonly chosen: number;
  readonly bidding: boolean;
  readonly mode: number;
  /** The seat's reward so far, and what the critic expects on top. */
  readonly earned: number;
  readonly expected: number;
}

export class Learner {
  /** Since the policy was loaded, in the units of `Limit.work`. */
  work = 0;
  /** A lone player has come to one situation again and again, so there is no more to learn from this game. */
  circling = false;
  private readonly visits = new Map<number, number>();
  private readonly network: Network;
  private readonly actor: Weights;
  private readonly critic: Weights;
  private reward: Reward;
  private decisions: Decision[] = [];
  /** By row of units: the chance and the prior of its move, where its features end, and its bid. */
  private readonly chances = new Float32Array(ROOM.units);
  private readonly priors = new Float32Array(ROOM.units);
  private readonly ends = new Int32Array(ROOM.units);
  private readonly bids = new Int8Array(ROOM.units);
  private readonly rareBids = new RareBids();
  private readonly bonuses = new Float64Array(MOST_MOVES);
  private entries = 0;
  private rows = 0;
  private games = 0;
  /** The decisions since the last step. */
  private batch = 0;
  /** Running means: of the square of an advantage, and of the decisions of one seat in a game. */
  private spread = 0;
  private length = 0;

  constructor(private readonly engine: Engine) {
    const { names, situations } = sensesOf(engine).rows;
    const actorRows = Weights.room(names.length);
    const network = new Network(engine, { ...ROOM, spareRows: 2 + actorRows + Weights.room(situations) });
    const gradients = network.at.spare + 2 * ROW_BYTES;
    this.network = network;
    this.actor = new Weights(network, network.at.actor, gradients, names.length);
    this.critic = new Weights(network, network.at.critic, gradients + actorRows * ROW_BYTES, situations);
    this.reward = new Reward(engine.info, UNTRAINED.outcomes);
  }

  load({ actor, critic, outcomes, games }: Policy, { marginWeight }: Pace): void {
    this.actor.load(actor);
    this.critic.load(critic);
    this.reward = new Reward(this.engine.info, outcomes, marginWeight);
    this.games = games;
    this.rareBids.forget();
    this.spread = this.length = this.work = 0;
  }

  save(pace: Pace): Policy {
    this.step(pace);
    return { actor: this.actor.save(), critic: this.critic.save(), outcomes: this.reward.outcomes, games: this.games };
  }

  choose(position: Position, seat: number, memory: Int32Array, random: Random, allow?: Allow): number {
    const { network, entries: start, rows: row } = this;
    const { list } = network;
    fillShortlist(list, position, seat, SHORTLIST, random, allow);
    if (list.size === 1) return list.moves[0];
    const units = network.at.units + row * ROW_BYTES;
    network.rate(position, seat, memory, start, units);
    network.soften(1);
    this.work += (list.ends[list.size] - start) / 2 + list.size * network.senses.extraWork;
    const chosen = network.draw(random);
    if (this.engine.info.players === 1) this.circling = this.visit(start) >= MOST_VISITS;
    if (!this.circling && start + 4 * DECISION_ROOM < 2 * ROOM.features && row + 2 * (MOST_MOVES + 2) < ROOM.units) {
      const [expected, earned] = [network.expected, this.reward.of(position, seat)];
      this.decisions.push({
        seat,
        start,
        row,
        size: list.size,
        chosen,
        bidding: list.bidding,
        mode: list.mode,
        earned,
        expected,
      });
      for (let i = 0; i <= list.size; i++) this.ends[row + 1 + i] = list.ends[i];
      for (let i = 0; i < list.size; i++) {
        this.chances[row + 2 + i] = network.chances[i];
        this.bids[row + 2 + i] = list.bids[i];
        this.priors[row + 2 + i] = list.priors[i] === 0 ? 1 : Math.exp(list.priors[i]);
      }
      this.entries = list.ends[list.size];
      this.rows += list.size + 2;
    }
    return list.moves[chosen];
  }

  /** Learns from the game that has just stopped. */
  review(end: Position, pace: Pace): void {
    const { decisions, reward } = this;
    const { players } = this.engine.info;
    const [advantages, errors] = [new Float64Array(decisions.length), new Float64Array(decisions.length)];
    const learning = new Set(decisions.map(({ seat }) => seat)).size || 1;
    this.length += (this.length === 0 ? 1 : 0.05) * (decisions.length / learning - this.length);
    const horizon = Math.max(LEAST_HORIZON, Math.min(MOST_HORIZON, HORIZON_SHARE * this.length));
    const [lambda, criticLambda] = [1 - 1 / horizon, 1 - 1 / (CRITIC_HORIZON * horizon)];
    const gamma = players === 1 ? SOLO_GAMMA : GAMMA;
    let squares = 0;
    for (let seat = 0; seat < players; seat++) {
      let [next, advantage, error, outcome] = [reward.of(end, seat), 0, 0, 0];
      let expectedNext = 0;
      const had = reward.outcomes.contested ? 0 : (decisions.findLast((one) => one.seat === seat)?.earned ?? 0);
      next += Math.min(1, MERCY * pace.curiosity) * Math.max(0, had - Math.max(0, next));
      for (let at = decisions.length - 1; at >= 0; at--) {
        const { seat: mover, bidding, earned, expected } = decisions[at];
        if (mover !== seat) continue;
        const surprise = next - earned + gamma * expectedNext - expected;
        advantage = surprise + gamma * lambda * advantage;
        outcome = surprise + gamma * BID_LAMBDA * outcome;
        advantages[at] = bidding ? outcome : advantage;
        errors[at] = error = surprise + gamma * criticLambda * error;
        squares += advantage * advantage;
        next = earned;
        expectedNext = expected;
      }
    }
    if (squares > 0) {
      const weight = this.spread === 0 ? 1 : Math.min(0.1, decisions.length / 5000);
      this.spread += weight * (squares / decisions.length - this.spread);
      const scale = 1 / Math.sqrt(this.spread);
      for (let at = 0; at < decisions.length; at++)
        this.credit(decisions[at], scale * advantages[at], scale * errors[at], pace.curiosity);
    }
    reward.note(end, ++this.games);
    this.batch += decisions.length;
    this.decisions = [];
    this.circling = false;
    this.visits.clear();
    this.entries = this.rows = 0;
    if (this.batch >= BATCH_DECISIONS) this.step(pace);
  }

  /** How often the decision just read has come up in this game. */
  private visit(start: number): number {
    const { features, senses } = this.network;
    let hash = 0;
    for (let entry = start; entry < features.end; entry += 2) {
      const feature = features.numbers[entry];
      if (feature >= senses.clocks) hash = fold(hash + feature, features.numbers[entry + 1]);
    }
    const visits = (this.visits.get(hash) ?? 0) + 1;
    this.visits.set(hash, visits);
    return visits;
  }

  private credit(
    { start, row, size, chosen, bidding, mode }: Decision,
    advantage: number,
    error: number,
    curiosity: number,
  ): void {
    const { network, chances, ends } = this;
    const { kernel, at } = network;
    const [slopes, total] = [at.spare, at.spare + ROW_BYTES];
    const units = at.units + row * ROW_BYTES;
    kernel.slope(units, at.zeros, slopes, total, error);
    this.critic.credit(start + HOPE_ENTRIES, ends[row + 1], slopes, mode);
    // With no features, this only clears its units.
    kernel.forward(0, 0, 0, at.zeros, total);
    const logs = network.ratings;
    let [entropy, priors] = [0, 0];
    for (let i = 0; i < size; i++) {
      logs[i] = Math.log(chances[row + 2 + i] / this.priors[row + 2 + i] + 1e-12);
      priors += this.priors[row + 2 + i];
      entropy -= chances[row + 2 + i] * logs[i];
    }
    // A learner that settles early on the bid which is best on average never finds out when another is better.
    const [eagerness, barrier] = bidding ? [BID_CURIOSITY * Math.sqrt(curiosity), BID_BARRIER] : [curiosity, BARRIER];
    if (bidding) this.weighBonuses(row + 2, size, curiosity);
    for (let i = 0; i < size; i++) {
      const chance = chances[row + 2 + i];
      const pull =
        barrier * (this.priors[row + 2 + i] / priors - chance) - (1 - barrier) * chance * (logs[i] + entropy);
      const gain =
        advantage * (Number(i === chosen) - chance) + eagerness * pull + (bidding ? chance * this.bonuses[i] : 0);
      if (Math.abs(gain) < NEGLIGIBLE) continue;
      kernel.slope(units + (2 + i) * ROW_BYTES, units + ROW_BYTES, slopes, total, bidding ? BID_WEIGHT * gain : gain);
      this.actor.credit(ends[row + 1 + i], ends[row + 2 + i], slopes, network.senses.modes.length - 1);
    }
    this.actor.credit(start, ends[row + 1], total, mode);
  }

  /** Sets `bonuses` to how far each move's bonus is above what the decision earns on average. */
  private weighBonuses(row: number, size: number, curiosity: number): void {
    const { bids, chances, bonuses } = this;
    let mean = 0;
    for (let i = 0; i < size; i++) {
      bonuses[i] = bids[row + i] < 0 ? 0 : this.rareBids.bonus(bids[row + i], chances[row + i], curiosity);
      mean += chances[row + i] * bonuses[i];
    }
    for (let i = 0; i < size; i++) bonuses[i] -= mean;
  }

  private step({ rate }: Pace): void {
    this.actor.step(rate);
    this.critic.step(rate * CRITIC_RATE);
    this.batch = 0;
  }
}
