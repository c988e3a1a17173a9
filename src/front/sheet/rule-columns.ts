/** Which columns hold rules, and which look as if they were meant to. */
import { quoted, spaced } from "../../core/text.js";
import { Fault, fault } from "../cw/messages.js";
import { parseCell, ruleHeading } from "../cw/parse/cells.js";
import type { Cell, Row } from "./grid.js";
import { columnName } from "./headings.js";
import type { Uses } from "./uses.js";

/** Enough cells to tell rules from prose. */
const MOST_TRIED = 30;

/** A colon marks a column of rules, unless the sheet puts one after every heading. */
function colonsCount({ cells }: Row): boolean {
  return !cells.every(({ text }) => text === "" || text.endsWith(":"));
}

/** The first line that the heading would be, if it had its colon and the game had abilities. */
function lineOf({ text }: Cell): string | undefined {
  const bare = text.replace(/[\s:：;.,]+$/, "");
  return ruleHeading(`${/\s/.test(bare) ? bare : spaced(bare)}:`, true, true);
}

/** The share of the cells that can be read as rules under that line. */
function shareOfRules(line: string, { span }: Cell, texts: readonly string[]): number {
  const tried = texts.slice(0, MOST_TRIED);
  const rules = tried.filter((text) => {
    try {
      return parseCell({ text: line, span }, { text, span }, []).length > 0;
    } catch (error) {
      if (error instanceof Fault) return false;
      throw error;
    }
  });
  return rules.length / Math.max(1, tried.length);
}

/** The first line of the rules in a column, if it holds any. Targets and abilities that a move asks for need no colon. */
export function ruleOfColumn(header: Row, heading: Cell, texts: readonly string[], uses: Uses): string | undefined {
  const marked = ruleHeading(heading.text, colonsCount(header), uses.abilities);
  if (marked) return marked;
  const line = lineOf(heading);
  const isAsked = line === "target" ? uses.targets : line?.startsWith("ability") && uses.abilities;
  return line && isAsked && shareOfRules(line, heading, texts) >= 0.5 ? line : undefined;
}

const WORD = /[\p{L}\p{N}_]+/gu;
const OWN_WORDS =
  /^(on|when|whenever|before|while|in|if|an?|any|this|card|enters|leaves|runs|out|turn|stage|game|starts|ends|is|not|has|and|or|target|ability)$/;

/** A heading is read in any case, so its line is in small letters. The names of cards and the like get their capitals back. */
export function withCapitals(line: string, heading: string, isName: (word: string) => boolean): string {
  const typed = heading.match(WORD) ?? [];
  return line.replace(WORD, (word) =>
    OWN_WORDS.test(word) || isName(word)
      ? word
      : (typed.find((one) => one.toLowerCase() === word && (isName(one) || /^[PT]\d+$/.test(one))) ?? word),
  );
}

/** For a column that is not taken for rules. "When played" over prose is just what it seems, and gets no warning. */
export function doubtOfColumn(
  header: Row,
  heading: Cell,
  texts: readonly string[],
  takenAs: string,
  uses: Uses,
): Fault[] {
  const line = lineOf(heading);
  if (!line || texts.length === 0) return [];
  const name = columnName(heading.text);
  const [isTarget, isAbility] = [line === "target", line.startsWith("ability")];
  if (isTarget ? !uses.targets && uses.words.has(name) : uses.words.has(name)) return [];
  const hasRules = shareOfRules(line, heading, texts) > 0;
  const agreeing = `column ${JSON.stringify(heading.text)} is ${takenAs}`;
  if (isAbility && !uses.abilities)
    return hasRules && uses.moves ? [fault(heading.span, "csv-abilities-unused", quoted(heading.text), agreeing)] : [];
  const isMeant = isTarget
    ? uses.targets
    : isAbility
      ? texts.some((text) => text.includes(":"))
      : line.split(/[ .]/).some((word) => uses.locations.has(word));
  if (!hasRules && !isMeant) return [];
  const cure =
    heading.text.endsWith(":") && !colonsCount(header)
      ? "Take the colons off the headings that are no rules"
      : `For rules, end the heading with a colon: "${line}:"`;
  return [fault(heading.span, "csv-rule-heading", quoted(heading.text), cure, agreeing)];
}
