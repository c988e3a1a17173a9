import { userError } from "../../core/diagnostic.js";
import { jsonIn } from "../../core/json.js";
import type { GameRecord } from "../../core/match-types.js";
import { checkRecord, parseRecord } from "../../core/record.js";

/** The records anywhere inside a JSON value, such as the failures of a playtest's report. */
function recordsWithin(value: unknown, depth = 0): GameRecord[] {
  if (typeof value !== "object" || value === null || depth > 4) return [];
  if ("format" in value && String(value.format).startsWith("cardwright-record/")) return [checkRecord(value)];
  return Object.values(value).flatMap((item) => recordsWithin(item, depth + 1));
}

/** The records of a record's file, of a file of one a line, or of a report. */
export function recordsIn(text: string, name: string): GameRecord[] {
  const whole = jsonIn(text);
  if (whole !== undefined) {
    const records = recordsWithin(whole);
    if (records.length > 0) return records;
    throw userError("no-record", `${name} holds no record.`, "A report has one only for each game that failed.");
  }
  const lines = text.split(/\r\n?|\n/);
  if (jsonIn(lines.find((line) => line.trim()) ?? "") === undefined) return [parseRecord(text, name)];
  return lines.flatMap((line, at) => (line.trim() ? parseRecord(line, name, at + 1) : []));
}
