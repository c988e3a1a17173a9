import { userError } from "./diagnostic.js";
import { listed, quoted, spaced } from "./text.js";

/** Edits between two words, a swap of neighbours counting as one. */
export function distance(a: string, b: string): number {
  let older: number[] = [];
  let old = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    older = old;
    old = row;
  }
  return old[b.length];
}

/** The known name that `typed` is most likely a slip for, if any is near. */
export function closest(typed: string, known: Iterable<string>): string | undefined {
  if (typed.length > 80) return undefined;
  const word = typed.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(3, Math.max(1, Math.floor((word.length + 1) / 3))) + 1;
  for (const name of known) {
    if (Math.abs(name.length - word.length) >= limit) continue;
    const edits = distance(word, name.toLowerCase());
    if (edits < limit && edits < Math.max(word.length, name.length)) [best, limit] = [name, edits];
  }
  return best;
}

export function didYouMean(typed: string, known: Iterable<string>): string | undefined {
  const name = closest(typed, known);
  return name === undefined ? undefined : `Did you mean "${name}"?`;
}

export const plainName = (name: string): string => spaced(name).trim().toLowerCase();

/** The known name that was meant, whatever its letter case, and with spaces or underscores. `missing` begins the error. */
export function pickName(typed: string, known: readonly string[], missing: string): string {
  const name = known.find((each) => each === typed) ?? known.find((each) => plainName(each) === plainName(typed));
  if (name !== undefined) return name;
  const choices = known.length > 0 ? `There are: ${listed(known)}.` : "It has none.";
  throw userError("unknown-name", `${missing} called ${quoted(typed)}.`, didYouMean(typed, known) ?? choices);
}
