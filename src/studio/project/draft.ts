/** The format of a draft, as the browser keeps it and as a link carries it. */
import * as v from "valibot";
import { userError } from "../../core/diagnostic.js";
import { isMapOf } from "../../core/json.js";
import type { Project } from "../../project/project.js";

const DRAFT_FORMAT = "cardwright-draft/1";

export interface Draft extends Project {
  readonly title: string;
  /** When it was last changed, in milliseconds since 1970. */
  readonly changed: number;
  /** For unsaved changes to files of a folder: the version that each was made to. */
  readonly versions?: Readonly<Record<string, string>>;
  /** Large files, which are empty or absent above: the name that each has in the browser's database. */
  readonly apart?: Readonly<Record<string, string>>;
}

function mapOf<T>(item: v.GenericSchema<T>) {
  return v.custom<Record<string, T>>((map) => isMapOf(map, (each) => v.is(item, each)));
}

/** It has no place for plug-ins or for a picture's address, so a link can neither run code nor fetch anything. */
const DRAFT = v.object({
  name: v.string(),
  title: v.string(),
  changed: v.number(),
  entry: v.string(),
  files: mapOf(v.string()),
  pictures: mapOf(v.pipe(v.string(), v.regex(/^data:(image|font)\//))),
  settings: v.object({
    players: v.optional(v.number()),
    options: v.optional(mapOf(v.union([v.string(), v.number(), v.boolean()]))),
    map: v.optional(v.string()),
    title: v.optional(v.string()),
  }),
  versions: v.optional(mapOf(v.string())),
  apart: v.optional(mapOf(v.string())),
});

export function makeDraft(draft: Draft): string {
  return JSON.stringify({ format: DRAFT_FORMAT, ...v.parse(DRAFT, draft) });
}

export function parseDraft(text: string): Draft {
  const damaged = userError("bad-draft", "This game cannot be read.", "It may have been cut short or changed.");
  const json = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.string() })), text);
  if (!json.success) throw damaged;
  if (/^cardwright-draft\/\d+$/.test(json.output.format) && json.output.format !== DRAFT_FORMAT) {
    throw userError(
      "newer-draft",
      "This game was kept by a later version of the studio.",
      "Please upgrade Cardwright.",
    );
  }
  const draft = v.safeParse(DRAFT, json.output);
  if (json.output.format !== DRAFT_FORMAT || !draft.success) throw damaged;
  if (!Object.hasOwn(draft.output.files, draft.output.entry)) throw damaged;
  return draft.output;
}
