/** Values in a column that look mistyped: one Machin among many Machines. */
import { distance } from "../../core/suggest.js";

/** A column with more values that recur is no set of kinds, and would take long to compare. */
export const MOST_COMMON = 60;
const LONGEST = 60;

/** Wood and Wool, Light and Night, Tier 1 and Tier 2, or VII and VIII are a letter apart by design. */
export function isSlip(typed: string, meant: string): boolean {
  const [words, others] = [typed, meant].map((text) => text.split(/[^\p{L}\p{N}]+/u));
  const [a, b] = [typed, meant].map((text) => text.toLowerCase());
  if (Math.abs(a.length - b.length) > 1 || distance(a, b) !== 1) return false;
  const at = others.findIndex((word, place) => word.toLowerCase() !== words[place]?.toLowerCase());
  if (at < 0 || /\p{N}/u.test(others[at] + words[at])) return false;
  const isReplaced = a.length === b.length && [...a].filter((letter, place) => letter !== b[place]).length === 1;
  if (isReplaced && others[at][0]?.toLowerCase() !== words[at]?.[0]?.toLowerCase()) return false;
  return others[at].length >= (/\p{Ll}/u.test(others[at]) ? 4 + Number(isReplaced) : 6);
}

/** For each value that only one card has, the value of several that it is one slip from, and how many have that. */
export function slipsAmong(values: readonly string[]): Map<string, { meant: string; count: number }> {
  const counts = new Map<string, number>();
  for (const value of values) if (value.length <= LONGEST) counts.set(value, (counts.get(value) ?? 0) + 1);
  const common = [...counts].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]);
  const slips = new Map<string, { meant: string; count: number }>();
  for (const [value, times] of common.length > MOST_COMMON ? [] : counts) {
    const near = times === 1 && common.find(([meant]) => isSlip(value, meant));
    if (near) slips.set(value, { meant: near[0], count: near[1] });
  }
  return slips;
}
