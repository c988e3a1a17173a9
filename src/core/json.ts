/** Tests of data that comes from outside. */

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Unlike valibot's `record`, this lets a key such as "constructor" stand. */
export function isMapOf(value: unknown, test: (item: unknown) => boolean): boolean {
  return isObject(value) && Object.values(value).every(test);
}

/** Undefined for a text that is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
