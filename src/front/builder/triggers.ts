import { userError } from "../../core/diagnostic.js";
import { quoted } from "../../core/text.js";
import { GameValues } from "./game-values.js";
import type { AnyLocation, Schema } from "./schema.js";
import type { Script } from "./script.js";
import { caller, name, type Origin } from "./text.js";
import { bare, Card, type Given, Player } from "./values.js";

/** In a card's own rules, only its holder's turns and locations count, unless `any` is given. */
export type Trigger<S extends Schema> =
  | { readonly enters: AnyLocation<S>; readonly any?: boolean }
  | { readonly leaves: AnyLocation<S>; readonly any?: boolean }
  | { readonly runsOut: AnyLocation<S> }
  | { readonly turn: "starts" | "ends"; readonly any?: boolean }
  | { readonly game: "ends" }
  | { readonly stageStarts: string }
  | { readonly stageEnds: string }
  | { readonly whenever: (table: GameValues<S>) => Given<boolean> };

export function triggerHead<S extends Schema>(event: Trigger<S>, seats: readonly string[], card = "a card"): string {
  const any = "any" in event && event.any ? "any " : "";
  if ("enters" in event) return `when ${card} enters ${any}${name(event.enters)}`;
  if ("leaves" in event) return `when ${card} leaves ${any}${name(event.leaves)}`;
  if ("runsOut" in event) return `when ${name(event.runsOut)} runs out`;
  if ("turn" in event) return `when ${any}turn ${name(event.turn)}`;
  if ("game" in event) return `when game ${name(event.game)}`;
  if ("stageStarts" in event) return `when stage ${name(event.stageStarts)} starts`;
  if ("stageEnds" in event) return `when stage ${name(event.stageEnds)} ends`;
  if ("whenever" in event) return `whenever ${bare(event.whenever(new GameValues(seats)))}`;
  throw userError("bad-trigger", `${quoted(event)} is no event.`, 'Try { enters: "discard" } or { turn: "starts" }.');
}

/** `card` is the one that entered or left, and `player` the one whose location or turn it is. */
export interface About<S extends Schema> {
  readonly card: Card<S>;
  readonly player: Player<S>;
}

/** The card gets a name of its own if `body` takes it, since `card` may mean another inside a further block. */
export function writeTrigger<S extends Schema>(
  script: Script,
  event: Trigger<S>,
  seats: readonly string[],
  body: (about: About<S>) => void,
  {
    origin = caller(),
    ending = "",
    usesCard = body.length > 0,
  }: { origin?: Origin; ending?: string; usesCard?: boolean } = {},
): void {
  const about = { card: new Card<S>(script.local("moved")), player: new Player<S>("player") };
  const fill = (): void => {
    if (usesCard && ("enters" in event || "leaves" in event)) script.line(`let ${about.card.code} = card`, origin);
    body(about);
  };
  script.block(triggerHead(event, seats) + ending, fill, origin);
}
