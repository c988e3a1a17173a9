/** Small helpers for users' text, and for the wording of messages. */

export function withoutByteOrderMark(text: string): string {
  return text.replace(/^\uFEFF+/, "");
}

/** A user's text as a message quotes it: on one line, and cut short if it is long. */
export function quoted(value: unknown): string {
  const text = typeof value === "string" ? value : typeof value === "object" && value ? "…" : String(value);
  const short = text.length > 80 ? `${text.slice(0, 79)}…` : text;
  return typeof value === "string" ? `"${short.replace(/\s/g, " ")}"` : short;
}

/** Items with commas between, and only the first few of many. */
export function listed(items: readonly string[], most = 12): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** "12,345". `toLocaleString` would load a locale's data, which slows a short command. */
export function grouped(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 error", "2 errors". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

export function withCapital(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

/** A name as it compares with what someone typed: without case, accents, the shape of its apostrophes or underscores. */
export function asTyped(name: string): string {
  return name
    .normalize("NFD")
    .replace(/[\u0300-\u036F\uFE0E\uFE0F]/g, "")
    .replace(/[‘’ʼ`´]/g, "'")
    .replace(/[‐‑–—]/g, "-")
    .toLowerCase()
    .replace(/[\s,_]+/g, " ")
    .trim();
}
