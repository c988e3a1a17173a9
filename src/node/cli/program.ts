import { Command } from "commander";
import { CardwrightError, printable, reasonOf } from "../../core/diagnostic.js";
import { withCapital } from "../../core/text.js";
import { herald } from "../bots/herald.js";
import { packageVersion } from "../package-root.js";
import { COMMANDS } from "./command-list.js";

/** The one way out for an error. Set CARDWRIGHT_DEBUG to see where in the code it came from. */
function report(error: unknown): void {
  const message = reasonOf(error);
  if (process.env.CARDWRIGHT_DEBUG) console.error(error);
  else if (error instanceof CardwrightError) console.error(message);
  else console.error(printable(`Cardwright stopped: ${message}\n  Set CARDWRIGHT_DEBUG=1 to see the details.`));
}

/** Standard output may still be on its way down a pipe, and a worker or a socket may be holding the process open. */
function fail(error: unknown): void {
  report(error);
  process.exitCode = 1;
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

async function run(args: readonly string[]): Promise<void> {
  const program = new Command("cardwright")
    .description("Write a card game's rules once, then check, play and playtest it.")
    .version(packageVersion(), "-v, --version")
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see how it is used.")
    .addHelpText("after", "\nGAME is a library name or a path. To begin: cardwright play hearts");
  const wanted = args[0] === "help" ? args[1] : args[0];
  for (const { name, summary, load } of COMMANDS) {
    const sentence = `${withCapital(summary)}.`;
    const command = program.command(name).summary(summary).description(sentence).allowExcessArguments(false);
    if (name === wanted) (await load()).default(command);
  }
  if (args.length === 0) program.outputHelp();
  else await program.parseAsync(args, { from: "user" });
}

export function main(args: readonly string[]): void {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no fault.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE" && stream === process.stdout) report(error);
      process.exit(error.code === "EPIPE" ? process.exitCode : 1);
    });
  }
  process.on("uncaughtException", fail);
  herald.announce = async (game) => (await import("./training-bar.js")).announceTraining(game);
  run(args).catch(fail);
}
