/** A trained bot as a file, in the format that docs/bots.md describes. */
import * as v from "valibot";
import { WIDTH } from "../../bots/learn/kernel.js";
import type { Policy, SavedWeights } from "../../bots/learn/policy.js";
import { userError } from "../../core/diagnostic.js";
import type { Game } from "../../core/match-types.js";
import { rulesHash } from "../../core/record.js";
import { quoted } from "../../core/text.js";
import { MEGABYTE, readTextFile, writeFileAtomic } from "../files.js";

const FORMAT = "cardwright-bot/1";
/** How the weights are put together. Those of another network would be read without a fault, and play badly. */
const NETWORK = "sum and product, by mode";
const MOST_BYTES = 100 * MEGABYTE;

export interface SavedBot {
  readonly title: string;
  readonly rules: string;
  readonly policy: Policy;
}

const size = v.pipe(v.number(), v.minValue(0));
const floats = v.pipe(
  v.string(),
  v.transform((text) => Uint8Array.from(Buffer.from(text, "base64"))),
  v.check((bytes) => bytes.length % 4 === 0),
  v.transform((bytes) => new Float32Array(bytes.buffer)),
  v.check((numbers) => numbers.every(Number.isFinite)),
);
const table = v.pipe(
  v.object({ names: v.array(v.string()), weights: floats, energy: floats }),
  v.check(({ names, weights, energy }) => weights.length === names.length * WIDTH && energy.length === names.length),
);
const FILE = v.object({
  title: v.string(),
  rules: v.string(),
  network: v.literal(NETWORK),
  games: size,
  method: v.picklist(["guided", "policy", "search"]),
  outcomes: v.object({ spread: size, zeroSum: v.boolean(), contested: v.boolean(), length: size }),
  reflexes: v.optional(v.array(v.number())),
  actor: table,
  critic: table,
});

function written({ names, weights, energy }: SavedWeights): object {
  const text = ({ buffer, byteOffset, byteLength }: Float32Array): string =>
    Buffer.from(buffer, byteOffset, byteLength).toString("base64");
  return { names, weights: text(weights), energy: text(energy) };
}

export function writeBot(path: string, game: Game, policy: Policy): void {
  const { games, method, outcomes, reflexes, actor, critic } = policy;
  const { title, players, options, source } = game;
  const about = {
    format: FORMAT,
    title,
    rules: rulesHash(source),
    players,
    options,
    games,
    method,
    outcomes,
    reflexes,
  };
  writeFileAtomic(
    path,
    `${JSON.stringify({ ...about, network: NETWORK, actor: written(actor), critic: written(critic) })}\n`,
  );
}

export function readBot(path: string): SavedBot {
  const text = readTextFile(path, MOST_BYTES);
  const hint = 'Make one with "cardwright train GAME --out FILE".';
  let data: { format?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw userError("bad-bot-file", `${path} is not a saved bot, or is damaged: it is not whole JSON.`, hint);
  }
  const format = data?.format;
  if (format !== FORMAT) {
    const later = typeof format === "string" && format.startsWith("cardwright-bot/");
    if (!later) throw userError("bad-bot-file", `${path} is not a saved bot.`, hint);
    const message = `${path} has the format ${quoted(format)}, and this version reads only "${FORMAT}".`;
    throw userError("bad-bot-file", message, "Update Cardwright, or train the bot again.");
  }
  const read = v.safeParse(FILE, data);
  if (!read.success) {
    const field = v.getDotPath(read.issues[0]);
    throw userError("bad-bot-file", `The bot in ${path} is damaged: its ${quoted(field)} cannot be read.`, hint);
  }
  const { title, rules, network: _, ...policy } = read.output;
  return { title, rules, policy };
}

/** A bot may play with other options or another number of players than it was trained with, but not by other rules. */
export function readBotFor(path: string, game: Game): Policy {
  const { title, rules, policy } = readBot(path);
  if (rules === rulesHash(game.source)) return policy;
  const other =
    title === game.title ? `another version of the rules of ${title}` : `other rules: ${title}, not ${game.title}`;
  const hint = `Use "learned", or bring it up to date with "cardwright train ${game.name} --from ${path} --out FILE".`;
  throw userError("other-rules", `The bot in ${path} was trained for ${other}.`, hint);
}
