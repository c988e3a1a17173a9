/** Which bot sits where. */
import { joined } from "../core/table-words.js";

/** In a job that has a policy, the bot that plays by it. */
export const LEARNED = "learned";

/** Each distinct way to turn the bots round the table. A deal is played once in each. */
export function rotations(bots: readonly string[]): (readonly string[])[] {
  const seatings = [bots];
  for (;;) {
    const turned = bots.map((_, seat) => bots[(seat + bots.length - seatings.length) % bots.length]);
    if (turned.every((bot, seat) => bot === bots[seat])) return seatings;
    seatings.push(turned);
  }
}

export function allRandom(bots: readonly string[]): boolean {
  return bots.every((bot) => bot === "random");
}

/** "random", or "search:200 and random". */
export function describeBots(bots: readonly string[]): string {
  return joined([...new Set(bots)]);
}
