/** The same rules with other settings. */
import { CardwrightError } from "../../core/diagnostic.js";
import type { Game } from "../../core/match-types.js";
import type { GameSettings } from "../../core/source.js";
import type { Platform } from "../batch.js";
import type { Change } from "./types.js";

export type Build = Platform["build"];

export function withChange(settings: GameSettings, { card, name, to }: Omit<Change, "from">): GameSettings {
  const { options, cardAttributes } = settings;
  if (card === undefined) return { ...settings, options: { ...options, [name]: to } };
  return { ...settings, cardAttributes: { ...cardAttributes, [card]: { ...cardAttributes?.[card], [name]: to } } };
}

/** Undefined if the rules cannot do without them. */
export function withoutCards(build: Build, { source }: Game, names: readonly string[]): Promise<Game | undefined> {
  const settings = { ...source.settings, withoutCards: [...(source.settings.withoutCards ?? []), ...names] };
  return unlessRefused(async () => build({ ...source, settings }));
}

/** Undefined if the rules do not compile with the settings that `make` gives them. */
export function unlessRefused(make: () => Promise<Game>): Promise<Game | undefined> {
  return make().catch((error) => (error instanceof CardwrightError ? undefined : Promise.reject(error)));
}

export async function variant(build: Build, { source }: Game, changes: readonly Omit<Change, "from">[]): Promise<Game> {
  return build({ ...source, settings: changes.reduce(withChange, source.settings) });
}
