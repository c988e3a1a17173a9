/** Types and conditions, as a designer would say them. */
import type { Type } from "../../ir/types.js";

const NOUNS = {
  int: ["a number", "numbers"],
  bool: ["true or false", "trues and falses"],
  symbol: ["a named value", "named values"],
  card: ["a card", "cards"],
  kind: ["a kind of card", "kinds of card"],
  cards: ["a group of cards", "groups of cards"],
  player: ["a player", "players"],
  team: ["a team", "teams"],
  location: ["a location", "locations"],
} as const;

export function describe(type: Type): string {
  if (typeof type === "string") return NOUNS[type][0];
  return `a list of ${typeof type.list === "string" ? NOUNS[type.list][1] : "lists"}`;
}

const SIGNS: readonly (readonly [RegExp, string])[] = [
  [/\s*>=\s*/g, " is at least "],
  [/\s*<=\s*/g, " is at most "],
  [/\s*!=\s*/g, " is not "],
  [/\s*==?\s*/g, " is "],
  [/\s*>\s*/g, " is more than "],
  [/\s*<\s*/g, " is less than "],
  [/(?<=[\p{L}\p{N})\]])\.(?=\p{L})/gu, "'s "],
  [/_/g, " "],
];

/** Whether the rules can write it without quotes. */
export function isWord(name: string): boolean {
  return /^[\p{L}\p{N}\p{M}_♠♥♦♣♤♡♢♧]+$/u.test(name);
}

/** A name without its punctuation: Captains_Mate, Fire_Eater. */
export function asWord(name: string): string {
  if (isWord(name)) return name;
  const parts = name.replace(/['‘’]/g, "").match(/[\p{L}\p{N}\p{M}]+/gu);
  return parts?.join("_") ?? name;
}

export function inWords(source: string): string {
  return SIGNS.reduce((text, [sign, words]) => text.replace(sign, words), source);
}
