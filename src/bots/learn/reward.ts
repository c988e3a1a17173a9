/** What a learner plays for: the win and the margin together, or the margin alone where the scores are stakes. */
import type { GameInfo, Position } from "../../core/engine.js";
import { Judge } from "../judge.js";
import type { Outcomes } from "./policy.js";

/** Nearly all, so that harming a rival counts, while a score that everyone shares still does. */
const RIVALRY = 0.8;
/** A typical margin is worth this many wins. */
const MARGIN = 2;
/** The margin teaches a beginner faster than the win does, but a trained bot should not give up wins for points. */
export const LAST_MARGIN_WEIGHT = 0.4;
/** In moves. In a game twice as long, a win says too little of any one move, and the margin always counts in full. */
const SHORT_GAME = 80;
const LEAST_SPREAD = 0.25;
/** No score counts for more than so many typical margins, so a loop that gains without end soon gains nothing. */
const MOST_MARGINS = 12;
/** Stakes must count in full, or a rare great loss would seem cheap beside many small gains. */
const MOST_STAKES = 60;
/** A game that never ends is lost by all. */
const UNFINISHED = -1;
/** Running means forget at this rate a game. */
const FORGETTING = 0.002;

export function isForStakes({ zeroSum, spread }: Outcomes): boolean {
  return zeroSum && spread > 0;
}

export class Reward {
  private readonly judge: Judge;
  private perPoint = 0;

  constructor(
    private readonly info: GameInfo,
    public outcomes: Outcomes,
    /** Where there is a win to play for, the margin counts for this much of its usual worth. */
    private readonly marginWeight = 1,
  ) {
    this.judge = new Judge(info, RIVALRY);
    this.settle(outcomes);
  }

  /** What the scores so far are worth to a seat, and once the game has stopped, its end as well. */
  of(position: Position, seat: number): number {
    const { judge } = this;
    judge.weigh(position);
    const most = isForStakes(this.outcomes) ? MOST_STAKES : MOST_MARGINS;
    const margin = Math.max(-most, Math.min(most, judge.margin[seat] * this.perPoint));
    if (position.waiting() !== 0) return margin;
    if (position.status() !== "over") return Math.min(0, margin) + UNFINISHED;
    return isForStakes(this.outcomes) ? margin : margin + judge.win[seat];
  }

  /** Takes in how one more game ended, the learner's `games`-th. */
  note(end: Position, games: number): void {
    if (end.status() !== "over" && end.status() !== "playing") return;
    const { players } = this.info;
    const { spread, zeroSum, contested, length } = this.outcomes;
    this.judge.weigh(end);
    let [sum, square, alike] = [0, 0, end.winners() === 0 || end.winners() === 2 ** players - 1];
    for (let seat = 0; seat < players; seat++) {
      sum += end.standing(seat);
      square += this.judge.margin[seat] ** 2 / players;
      alike &&= end.standing(seat) === end.standing(0);
    }
    this.settle({
      spread: spread + Math.max(FORGETTING, 1 / games) * (square - spread),
      zeroSum: zeroSum && sum === 0,
      contested: contested || !alike,
      length: Math.max(end.movesMade(), length * (1 - FORGETTING / 4)),
    });
  }

  private settle(outcomes: Outcomes): void {
    this.outcomes = outcomes;
    const shortness = Math.max(0, Math.min(1, 2 - outcomes.length / SHORT_GAME));
    const weight = outcomes.contested && !isForStakes(outcomes) ? 1 - shortness * (1 - this.marginWeight) : 1;
    this.perPoint = (weight * MARGIN) / Math.sqrt(Math.max(LEAST_SPREAD, outcomes.spread));
  }
}
