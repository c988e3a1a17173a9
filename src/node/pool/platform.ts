import { CardwrightError, type Diagnostic } from "../../core/diagnostic.js";
import type { Platform } from "../../playtest/batch.js";
import { loadSource } from "../load.js";
import { loadBot } from "../load-bot.js";

/** It runs the code that a job names, so a worker that serves other machines must look at the job first. */
export const nodePlatform: Platform = {
  build: (source) => loadSource(source, { runPlugins: true }),
  bot: (name, game) => loadBot(name, game),
};

/** A task's answer as it crosses from a thread or a machine, which an error's class would not survive. */
export type Answer<Result = unknown> = { readonly result: Result } | { readonly diagnostics: readonly Diagnostic[] };

export async function toAnswer<Result>(work: Promise<Result>): Promise<Answer<Result>> {
  try {
    return { result: await work };
  } catch (error) {
    if (error instanceof CardwrightError) return { diagnostics: error.diagnostics };
    throw error;
  }
}

export function fromAnswer<Result>(answer: Answer): Result {
  if ("diagnostics" in answer) throw new CardwrightError(answer.diagnostics);
  return answer.result as Result;
}
