/** A verdict on the seats, where they also differ in their decks or in another option. */
import type { GameInfo } from "../../core/engine.js";
import { joined } from "../../core/table-words.js";
import { spaced } from "../../core/text.js";
import { decksOf, hasMatrix } from "../seat-settings.js";
import { type Found, found } from "./finding.js";
import type { Fairness } from "./types.js";

type Unlike = NonNullable<Fairness["unlike"]>;

/** "deck1 is Reef and deck2 is Storm" */
export function unlikeText(unlike: Unlike): string {
  return joined(unlike.flat().map(({ name, value }) => `${name} is ${spaced(String(value))}`));
}

/** `fairness` is the line-up that the finding speaks of. */
export function allowingForSettings(info: GameInfo, finding: Found, { unlike, sides, outlier, even }: Fairness): Found {
  if (!unlike) return finding;
  const isDeck = unlike.some(([{ name }]) => name === decksOf(info)?.options[0]);
  const what = isDeck && unlike.length === 1 ? "deck" : "settings";
  const alike = unlike.flatMap(([first, ...others]) =>
    others.filter(({ value }) => value !== first.value).map(({ name }) => `${name} to ${first.value}`),
  );
  const byBalance = what === "deck" && hasMatrix(info) ? " Or run balance, which gives each deck each seat." : "";
  const doubt = `The seats are not alike: ${unlikeText(unlike)}. So these games cannot tell the seat from its ${what}. To judge the seats alone, set ${joined(alike)}.${byBalance}`;
  const detail = `${finding.detail} ${doubt}`;
  if (finding.severity === "good")
    return found("note", `Wins are even, with these ${what === "deck" ? "decks" : what} in these seats`, detail);
  if (finding.severity !== "warning" || outlier === undefined) return { ...finding, detail };
  const { name, winRate } = sides[outlier];
  const headline = `${name} wins ${winRate.value > even ? "more" : "less"} than its share, which may be due to its ${what}`;
  return { ...finding, headline, detail };
}
