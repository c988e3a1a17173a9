import { type Command, Option } from "commander";
import { userError } from "../../../core/diagnostic.js";
import { runBalance } from "../../../playtest/balance/balance.js";
import { USUAL_SECONDS } from "../../../playtest/balance/types.js";
import { outlineBalance } from "../../../playtest/render/balance.js";
import { load } from "../../load.js";
import { nodePlatform } from "../../pool/platform.js";
import { settleWorkers, threadPool } from "../../pool/threads.js";
import { adviceFor } from "../advice.js";
import { GAME_HELP, gameSettings, seedOption, wholeNumber } from "../flags.js";
import { checkOutput, printJson, printOutline, saveLoops, writeOutline } from "../reporting.js";
import { addReportFlags, type RunFlags, withPool } from "../running.js";
import { checkFolder, writeTuned } from "../tuned-copy.js";

interface Flags extends RunFlags {
  readonly seconds?: number;
  readonly price?: string;
  readonly tune?: boolean;
  readonly out?: string;
  readonly staple?: string[];
  readonly html?: string;
}

const LONGEST_SECONDS = 86_400;

async function balance(name: string, flags: Flags): Promise<void> {
  const { seconds, price, tune, out, staple: staples, html } = flags;
  checkOutput(html, "--html");
  if ((out !== undefined) !== (tune === true)) {
    throw userError(
      "tune-and-out",
      "--tune writes changed copies to the folder that --out names.",
      "Give both, as in --tune --out tuned.",
    );
  }
  const game = await load(name, gameSettings(flags));
  if (out !== undefined) checkFolder(out, name, game);
  const result = await withPool(
    flags,
    () => threadPool(settleWorkers(flags.workers)),
    ({ pool, ...running }) =>
      runBalance(game, pool, { ...running, build: nodePlatform.build, seconds, price, tune, staples }),
  );
  const saved = { ...result, findings: saveLoops(result.findings, flags.failures, game.name) };
  const outline = outlineBalance(saved);
  if (flags.json) printJson(saved);
  else printOutline(outline, adviceFor("balance", name, flags, price !== undefined || tune ? [] : saved.cards));
  if (html !== undefined) await writeOutline(outline, game, html);
  if (out !== undefined) await writeTuned(out, game, saved);
}

export default function define(command: Command): void {
  command
    .argument("<game>", GAME_HELP)
    .option("--seconds <n>", `how long to experiment (default: ${USUAL_SECONDS})`, wholeNumber(1, LONGEST_SECONDS))
    .addOption(
      new Option("--price <card>", "find the fair cost of a card, or of another of its numbers: Wyrm.power").conflicts(
        "tune",
      ),
    )
    .option("--tune", "find the fewest changes of numbers that mend the game")
    .option("--out <folder>", "with --tune: where the changed copies go")
    .option(
      "--staple <card>",
      "a card that the game is meant to be built on (repeatable)",
      (card, earlier: string[] = []) => [...earlier, card],
    )
    .addOption(seedOption("seeds the deals and the training"));
  addReportFlags(command).option("--html <file>", "write the report as one page, with plots").action(balance);
}
