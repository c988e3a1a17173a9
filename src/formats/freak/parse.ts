import { CardwrightError, type Diagnostic, type Span } from "../../core/diagnostic.js";
import { closest } from "../../core/suggest.js";
import { parseRule, type SystemLine } from "./parse-rule.js";
import { FREAK_LIMITS, type System, type SystemRule } from "./system.js";

const MOST_FAULTS = 20;

/** By first word. The pattern's group is the header's value. */
const HEADERS = new Map([
  ["description", { name: "Description", pattern: /^description\s*:(.+)$/is, like: "Description: Colours alternate" }],
  ["play", { name: "Play", pattern: /^play\s+(\d+)\s+cards?\s*\.?$/i, like: "Play 2 cards" }],
  ["difficulty", { name: "Difficulty", pattern: /^difficulty\s+is\s+(\d{1,9})\s*\.?$/i, like: "Difficulty is 3" }],
  ["author", { name: "Author", pattern: /^author\s+is\s(.+)$/is, like: "Author is YOUR NAME" }],
  ["email", { name: "Email", pattern: /^email\s+is\s(.+)$/is, like: "Email is YOUR ADDRESS" }],
]);

function* linesOf(source: string, file: string): Generator<SystemLine> {
  for (const [index, sourceLine] of source.split(/\r\n?|\n/).entries()) {
    const start = /^\s*(?:\d+\s*\.\s*)?/.exec(sourceLine)?.[0].length ?? 0;
    const text = sourceLine.slice(start).trimEnd();
    if (text) yield { text, sourceLine, span: { file, line: index + 1, column: start + 1, length: text.length } };
  }
}

function fault(code: string, message: string, hint: string, { span, sourceLine }: Partial<SystemLine>): Diagnostic {
  return { severity: "error", code, message, hint, span, sourceLine };
}

class SystemParser {
  readonly faults: Diagnostic[] = [];
  private readonly headers = new Map<string, { line: SystemLine; value?: string }>();
  private readonly rules: { rule: SystemRule; deepest: Span }[] = [];
  private ruleLines = 0;

  read(line: SystemLine): void {
    const word = /^\p{L}*/u.exec(line.text)?.[0].toLowerCase() ?? "";
    // A misspelt header is reported as that, not as a bad rule and a missing header.
    const key = word === "card" ? undefined : closest(word, HEADERS.keys());
    const header = key && HEADERS.get(key);
    if (!key || !header) {
      this.readRule(line);
      return;
    }
    const earlier = this.headers.get(key)?.line.span.line;
    const value = header.pattern.exec(line.text)?.[1].trim().replace(/\s+/g, " ");
    if (earlier) {
      const message = `The ${header.name} header is repeated: line ${earlier} has it already.`;
      this.faults.push(fault("repeated-header", message, "Keep one of the two.", line));
      return;
    }
    this.headers.set(key, { line, value });
    if (value === undefined) {
      const message = `This ${header.name} header cannot be read.`;
      this.faults.push(fault("bad-header", message, `Write it like "${header.like}".`, line));
    }
  }

  private readRule(line: SystemLine): void {
    if (++this.ruleLines > FREAK_LIMITS.rules) {
      const message = `A system can have at most ${FREAK_LIMITS.rules} rules.`;
      throw new CardwrightError([fault("too-many-rules", message, "Use fewer rules.", line)]);
    }
    try {
      this.rules.push(parseRule(line));
    } catch (error) {
      if (!(error instanceof CardwrightError)) throw error;
      this.faults.push(...error.diagnostics);
    }
  }

  finish(top: Partial<SystemLine>): System {
    for (const [key, { name, like }] of HEADERS) {
      if (key === "email" || this.headers.has(key)) continue;
      this.faults.push(fault("missing-header", `The ${name} header is missing.`, `Add a line like "${like}".`, top));
    }
    if (this.ruleLines === 0) {
      this.faults.push(fault("no-rules", "A system needs at least one rule.", 'Add one like "card must be red".', top));
    }
    const text = (key: string): string => this.headers.get(key)?.value ?? "";
    this.checkDepth();
    return {
      description: text("description"),
      startingCards: Number(text("play")),
      difficulty: Number(text("difficulty")),
      author: text("author"),
      rules: this.rules.map(({ rule }) => rule),
    };
  }

  private checkDepth(): void {
    const play = this.headers.get("play");
    if (play?.value === undefined) return;
    const most = FREAK_LIMITS.startingCards;
    const count = Number(play.value);
    if (count < 1 || count > most) {
      const message = `Play starts with 1 to ${most} cards.`;
      this.faults.push(fault("bad-header", message, "Lay as many as the rules look back.", play.line));
      return;
    }
    for (const { rule, deepest } of this.rules) {
      if (rule.depth <= count) continue;
      const message = `card${rule.depth} looks ${rule.depth} cards back, but play starts with only ${count}.`;
      const hint = rule.depth > most ? `Look back ${most} cards at most.` : `Write "Play ${rule.depth} cards".`;
      this.faults.push(fault("too-deep", message, hint, { span: deepest, sourceLine: rule.sourceLine }));
    }
  }
}

/** Throws for lines that do not parse, missing or repeated headers, and a look back past the starting cards. */
export function parseSystem(source: string, file: string): System {
  const top = { span: { file, line: 1, column: 1, length: 1 } };
  if (source.length > FREAK_LIMITS.characters) {
    const message = `A system can have at most ${FREAK_LIMITS.characters} characters.`;
    throw new CardwrightError([fault("file-too-large", message, "Is this the right file?", top)]);
  }
  const parser = new SystemParser();
  for (const line of linesOf(source.replace(/^\uFEFF/, ""), file)) {
    parser.read(line);
    if (parser.faults.length >= MOST_FAULTS) throw new CardwrightError(parser.faults);
  }
  const system = parser.finish(top);
  if (parser.faults.length > 0) throw new CardwrightError(parser.faults.slice(0, MOST_FAULTS));
  return system;
}
