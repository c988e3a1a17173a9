import { spaced } from "../../core/text.js";
import { withSuitSigns } from "../../face/standard.js";
import { element, escaped } from "../../face/svg.js";

/** An element that holds only text. */
export function tag(name: string, text: string, className?: string): string {
  return element(name, { class: className }, escaped(text));
}

export function section(heading: string, ...parts: string[]): string {
  return parts.join("") === "" ? "" : `<section>${tag("h2", heading)}${parts.join("\n")}</section>`;
}

export function list(items: readonly string[], kind = "ul"): string {
  return items.length === 0 ? "" : element(kind, {}, items.map((item) => tag("li", item)).join(""));
}

export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const row = (cells: readonly string[], name: string): string =>
    `<tr>${cells.map((cell) => tag(name, cell)).join("")}</tr>`;
  return rows.length === 0
    ? ""
    : `<table><thead>${row(headings, "th")}</thead><tbody>${rows.map((cells) => row(cells, "td")).join("")}</tbody></table>`;
}

export function sentence(text: string): string {
  const words = withSuitSigns(text.trim()).replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  return /[.!?:]["”]?$/.test(words) ? words : `${words}.`;
}

export function valueInWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueInWords).join(", ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === null ? "none" : spaced(String(value));
}

/** Paragraphs, and lists whose lines start with a dash, a star or a number. */
export function prose(text: string): string {
  const blocks = text.match(/(?:^[-*] .*\n?)+|(?:^\d+\. .*\n?)+|^.+$/gm) ?? [];
  const items = (block: string): string[] =>
    block
      .trim()
      .split("\n")
      .map((line) => line.replace(/^\S+ /, ""));
  return blocks
    .map((block) =>
      /^[-*] /.test(block) ? list(items(block)) : /^\d+\. /.test(block) ? list(items(block), "ol") : tag("p", block),
    )
    .join("");
}
