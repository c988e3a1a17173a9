/** The lines of a block of rules, as callbacks add them. */
import { userError } from "../../core/diagnostic.js";
import type { Sort } from "./parameters.js";
import { caller, type Origin, type WrittenLine } from "./text.js";

export class Script {
  readonly lines: WrittenLine[] = [];
  private depth = 0;
  private taken: Set<string>;

  /** Locals keep clear of the game's own names. */
  constructor(
    declared: Iterable<string>,
    readonly rules: ReadonlyMap<string, readonly Sort[]>,
  ) {
    this.taken = new Set(declared);
  }

  line(text: string, origin: Origin | undefined = caller()): void {
    this.lines.push({ text: "  ".repeat(this.depth) + text, origin });
  }

  block(head: string, fill: () => void, origin: Origin | undefined = caller()): void {
    this.line(`${head}:`, origin);
    this.depth++;
    this.scoped(() => this.filled(fill));
    this.depth--;
  }

  /** A block is never left empty. */
  filled(fill: () => unknown): void {
    const before = this.lines.length;
    if (fill() instanceof Promise) {
      throw userError(
        "bad-rule",
        "A callback that writes rules cannot be async.",
        "It runs once, to describe the game.",
      );
    }
    if (this.lines.length === before) this.line("nothing");
  }

  scoped(fill: () => void): void {
    const outer = this.taken;
    this.taken = new Set(outer);
    fill();
    this.taken = outer;
  }

  local(stem: string): string {
    let local = stem;
    for (let count = 2; this.taken.has(local); count++) local = `${stem}${count}`;
    this.taken.add(local);
    return local;
  }
}
