/** Figures as a designer reads them. */

import { joined } from "../../core/table-words.js";
import { counted, listed, spaced } from "../../core/text.js";
import type { Players } from "../balance/types.js";
import { describeBots } from "../seating.js";
import type { Estimate } from "../statistics.js";
import type { Basis } from "./types.js";

/** "share": 0.25 is 25%. "points": 0.03 is +3, of a hundred. "hundreds": the same with no plus. "change": a number with its sign. */
export type Unit = "number" | "share" | "points" | "hundreds" | "change";

export function isInHundreds(unit: Unit): boolean {
  return unit === "share" || unit === "points" || unit === "hundreds";
}

function fixed(value: number, unit: Unit, digits: number): string {
  if (!Number.isFinite(value)) return "?";
  const scaled = isInHundreds(unit) ? value * 100 : value;
  const size = Math.abs(scaled).toLocaleString("en-US", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  const signed = unit === "points" || unit === "change";
  const sign = !/[1-9]/.test(size) ? "" : scaled < 0 ? "-" : signed ? "+" : "";
  return `${sign}${size}${unit === "share" ? "%" : ""}`;
}

/** Enough digits to show the interval, and no more. */
function digitsFor({ value, low, high }: Estimate, unit: Unit): number {
  const width = (high - low) * (isInHundreds(unit) ? 100 : 1);
  if (!Number.isFinite(width) || width === 0) return Number.isInteger(value) || isInHundreds(unit) ? 0 : 2;
  const most = unit === "share" && high >= 0.01 ? 1 : 4;
  return Math.max(0, Math.min(most, Math.ceil(-Math.log10(width / 8))));
}

export function percent(value: number): string {
  return fixed(value, "share", 1).replace(".0%", "%");
}

export function valueText(estimate: Estimate, unit: Unit): string {
  return Number.isNaN(estimate.value) ? "-" : fixed(estimate.value, unit, digitsFor(estimate, unit));
}

export function rangeText(estimate: Estimate, unit: Unit): string {
  if (Number.isNaN(estimate.value) || Number.isNaN(estimate.low)) return "";
  if (estimate.low === estimate.high) return "(no variation)";
  if (!Number.isFinite(estimate.low)) return "(too few games)";
  const [low, high] = [estimate.low, estimate.high].map((bound) => fixed(bound, unit, digitsFor(estimate, unit)));
  return `(${low.replace("%", "")} to ${high})`;
}

/** "25.1% (24.8 to 25.4%)". */
export function figure(estimate: Estimate, unit: Unit = "number"): string {
  return `${valueText(estimate, unit)} ${rangeText(estimate, unit)}`.trim();
}

/** "2,000 games by random". */
export function basisText({ games, bots }: Basis): string {
  return counted(games, "game") + (bots.length > 0 ? ` by ${describeBots(bots)}` : "");
}

/** "wins 25% (24 to 26%)", or "scores 7.5 (7.2 to 7.8)". */
export function resultText({ outcome }: Players, result: Estimate): string {
  return outcome === "wins" ? `wins ${figure(result, "share")}` : `scores ${figure(result)}`;
}

/** Who played, and how strong they proved. */
export function strengthText({ games, others: [random], outcome, rivals, result }: Players): string {
  const [own, other] = [result, random.result.value].map((value) =>
    outcome === "wins" ? percent(value) : String(Number(value.toPrecision(3))),
  );
  if (Number.isNaN(result + random.result.value)) return `The bots trained on ${counted(games, "game")}.`;
  const verb = outcome === "wins" ? "win" : "score";
  const yardstick = outcome === "wins" && Math.abs(result - 0.5) < 0.05 ? "" : `, where one of them ${verb}s ${own}`;
  const proof = rivals
    ? `a random player ${verb}s ${other} against them${yardstick}`
    : `${verb} ${own} where random play ${verb}s ${other}`;
  return `The bots trained on ${counted(games, "game")}, and ${proof}.`;
}

/** The first few, and how many more there are. */
export function someOf(items: readonly string[], most = 4): string {
  return items.length > most ? `${items.slice(0, most).join("; ")}; and ${items.length - most} more` : items.join("; ");
}

/** "A", "A and B", "A, B and C", "A, B, C, D and 2 more". */
export function together(names: readonly string[], most = 4): string {
  const words = names.map(spaced);
  return words.length > most ? listed(words, most) : joined(words);
}
