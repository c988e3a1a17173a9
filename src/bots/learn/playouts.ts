/** What a move leads to in one world, when the policy plays on for every seat and the critic judges on the way. */
import type { Position, State } from "../../core/engine.js";
import { Random } from "../../core/random.js";
import type { Decision } from "../thinker.js";
import { type Chooser, policyChooser } from "./arena.js";
import { WORK_OF_A_MOVE } from "./lesson.js";
import { type Network, networkOf } from "./network.js";
import type { Policy } from "./policy.js";
import { LAST_MARGIN_WEIGHT, Reward } from "./reward.js";

export const NO_MEMORY = new Int32Array();

export interface Outlook {
  /** After so many moves, the playout ends at the seat's next choice. */
  readonly horizon: number;
  /** At each choice of the seat before that, this much of the verdict is left to what follows. */
  readonly lambda: number;
}

/** A seat may not be asked again for a long time. */
const MOST_MOVES_PAST = 72;

export class Playouts {
  /** So far, in the units of `Limit.work`. */
  work = 0;
  private readonly state: State;
  private readonly network: Network;
  private readonly reward: Reward;
  private readonly choose: Chooser;
  private readonly chance = new Random();
  private readonly random = new Random();

  constructor(
    private readonly decision: Decision,
    policy: Policy,
    private readonly outlook: Outlook,
  ) {
    this.state = decision.game.newState();
    this.network = networkOf(decision.game, policy);
    this.reward = new Reward(decision.game.info, policy.outcomes, LAST_MARGIN_WEIGHT);
    this.choose = policyChooser(decision.game, policy);
  }

  run(world: Position, first: number, luck: number): number {
    const { state, chance, random, network, reward } = this;
    const { seat } = this.decision;
    const { horizon, lambda } = this.outlook;
    state.copyFrom(world);
    state.apply(seat, first, chance.reseed(luck, 0, 1));
    random.reseed(luck, 0, 2);
    this.work += 2 * WORK_OF_A_MOVE;
    let [sum, left] = [0, 1];
    for (let made = 0; state.waiting() !== 0 && made < horizon + MOST_MOVES_PAST; made++) {
      const mover = state.nextSeat(random);
      network.features.end = 0;
      const move = state.countMoves(mover) === 1 ? 0 : this.choose(state, mover, NO_MEMORY, random);
      const read = network.features.end / 2;
      this.work += WORK_OF_A_MOVE + read;
      if (mover === seat && read > 0) {
        const value = network.expected + reward.of(state, seat);
        if (made >= horizon) return sum + left * value;
        sum += left * (1 - lambda) * value;
        left *= lambda;
      }
      state.apply(mover, move, chance);
    }
    return sum + left * reward.of(state, seat);
  }
}
