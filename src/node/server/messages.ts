/** The shapes of what clients send. */
import * as v from "valibot";
import { userError } from "../../core/diagnostic.js";
import { isMapOf } from "../../core/json.js";
import { quoted } from "../../core/text.js";
import { MOST_NAME_CHARACTERS, MOST_NOTE_CHARACTERS, type Requests } from "../../table/protocol.js";

const MOST_CLOCK_SECONDS = 86_400;

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** On one line, without the characters that steer a terminal or the direction of text. */
const words = (least: number, most: number) =>
  v.pipe(
    v.string(),
    v.transform((text) => text.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").trim()),
    v.minLength(least, "It is empty"),
    v.maxLength(most, `It may have ${most} characters`),
  );

function mapOf<Value>(schema: v.GenericSchema<Value>, wanted: string) {
  const fits = (map: unknown) => isMapOf(map, (value) => v.is(schema, value));
  return v.custom<Record<string, Value>>(fits, `It should be ${wanted}`);
}

export const REQUESTS = {
  hello: v.object({ token: v.optional(v.string()) }),
  sit: v.object({ seat: whole, name: words(1, MOST_NAME_CHARACTERS) }),
  free: v.object({ seat: whole }),
  start: v.object({}),
  move: v.object({ decision: whole, move: v.string() }),
  whyNot: v.object({ move: v.string() }),
  note: v.object({ number: whole, text: words(0, MOST_NOTE_CHARACTERS) }),
  handOver: v.object({ seat: whole }),
  takeBack: v.object({}),
  end: v.object({}),
  ping: v.object({}),
  rematch: v.object({}),
} satisfies { [Kind in keyof Requests]: v.GenericSchema<Parameters<Requests[Kind]>[0]> };

export const NEW_TABLE = v.object({
  game: v.string(),
  players: v.optional(whole),
  options: v.optional(mapOf(v.union([v.string(), v.boolean(), v.pipe(v.number(), v.finite())]), "names with values")),
  bot: v.optional(v.string()),
  clock: v.optional(v.pipe(whole, v.maxValue(MOST_CLOCK_SECONDS))),
  pace: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(5))),
});

export const UPLOAD = v.object({
  entry: v.pipe(v.string(), v.maxLength(200)),
  files: mapOf(v.string(), "texts by path"),
  pictures: v.optional(mapOf(v.pipe(v.string(), v.startsWith("data:image/")), "data URLs by path"), {}),
});

export type Upload = v.InferOutput<typeof UPLOAD>;

export function checked<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const path = v.getDotPath(issue);
  throw userError(
    "malformed",
    `${path ? `The field ${quoted(path)}` : "The message"} is refused. ${issue.message.slice(0, 200)}.`,
  );
}
