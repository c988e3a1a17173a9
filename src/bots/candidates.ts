/** Which moves to look at when there are too many to look at all. */
import type { Position } from "../core/engine.js";
import { MoveParts } from "../core/move-parts.js";
import type { Random } from "../core/random.js";

const parts = new MoveParts();

type Offering = Pick<Position, "countMoves" | "moveName" | "describeMove">;

interface Stretch {
  readonly first: number;
  readonly size: number;
}

/** The stretches of neighbouring moves with the same label, found by halving. */
export function labelRuns(position: Offering, seat: number, count: number, limit: number): Stretch[] {
  const label = (move: number): string | number => {
    if (!position.describeMove) return position.moveName(seat, move).split(" ", 1)[0];
    position.describeMove(seat, move, parts);
    return parts.label;
  };
  const runs: Stretch[] = [];
  for (let first = 0; first < count; ) {
    if (runs.length === limit) return [{ first: 0, size: count }];
    const word = label(first);
    let last = first;
    for (let beyond = count; beyond - last > 1; ) {
      const middle = last + Math.floor((beyond - last) / 2);
      if (label(middle) === word) last = middle;
      else beyond = middle;
    }
    runs.push({ first, size: last - first + 1 });
    first = last + 1;
  }
  return runs;
}

/**
 * Up to `limit` of the seat's moves, in a random order. Each label gets an equal share, and both ends of its run, so
 * that "fold", the least raise and the greatest are not lost among a thousand raises.
 */
export function candidates(position: Offering, seat: number, limit: number, random: Random): number[] {
  const count = position.countMoves(seat);
  const runs = count > limit ? labelRuns(position, seat, count, limit) : [{ first: 0, size: count }];
  const moves: number[] = [];
  runs.sort((a, b) => a.size - b.size);
  runs.forEach(({ first, size }, index) => {
    const share = Math.min(size, Math.floor((limit - moves.length) / (runs.length - index)));
    const picked = new Set<number>(share >= 4 ? [0, size - 1] : []);
    if (share === size) for (let offset = 0; offset < size; offset++) picked.add(offset);
    while (picked.size < share) picked.add(random.below(size));
    for (const offset of picked) moves.push(first + offset);
  });
  for (let index = moves.length - 1; index > 0; index--) {
    const other = random.below(index + 1);
    [moves[index], moves[other]] = [moves[other], moves[index]];
  }
  return moves;
}
