/** Lays out the verdicts on cards, and who gave them. */
import { counted, spaced } from "../../core/text.js";
import type { CardVerdict, Players } from "../balance/types.js";
import { resultText, strengthText, type Unit } from "../report/words.js";
import { type Block, type Captioned, cell, ends, text } from "./outline.js";

const PLOTTED_EACH_END = 10;

export function worthUnit({ outcome }: Players): Unit {
  return outcome === "wins" ? "points" : "change";
}

export function worthTitle({ outcome }: Players): string {
  return outcome === "wins" ? "Worth, in wins of 100" : "Worth, in score";
}

export function isFault({ verdict, suspected }: CardVerdict): boolean {
  return verdict === "too strong" || verdict === "too weak" || suspected === true;
}

/** A card that nobody takes is worth nothing however good or bad it is, so its worth does not rank it. */
function forcedBlocks(cards: readonly CardVerdict[], players: Players): Block[] {
  const tried = cards.flatMap(({ name, forced }) => (forced ? { name, forced } : []));
  if (tried.length === 0) return [];
  const rows = tried
    .sort((a, b) => a.forced.value - b.forced.value)
    .map(({ name, forced }) => [spaced(name), cell(forced, worthUnit(players))]);
  return [
    text("Good players leave these alone. A side that is made to take one, twice a game, gives up this much."),
    { kind: "table", head: ["Card", worthTitle(players).replace("Worth", "Loss")], rows },
  ];
}

export function cardBlocks(all: readonly CardVerdict[], players: Players | undefined): Block[] {
  const cards = all.filter(({ way }) => way !== "unseen");
  if (!players || cards.length === 0) return [];
  const unit = worthUnit(players);
  const measured = cards.filter(({ worth }) => Number.isFinite(worth.value));
  const priced = measured.flatMap((card) =>
    card.cost === undefined
      ? []
      : { name: spaced(card.name), x: card.cost, estimate: card.worth, marked: isFault(card) },
  );
  const ranked = ends(measured, PLOTTED_EACH_END).flatMap((card) =>
    card ? { name: spaced(card.name), estimate: card.worth, marked: isFault(card) } : [],
  );
  const charts: Captioned[] = [
    ...(priced.length > 1
      ? [
          {
            shape: "scatter",
            caption: `${worthTitle(players)}, against cost`,
            points: priced,
            across: "cost",
            unit,
          } as const,
        ]
      : []),
    ...(ranked.length > 1
      ? [{ shape: "intervals", caption: worthTitle(players), points: ranked, line: 0, unit } as const]
      : []),
  ];
  const ifPriced = <Item>(item: Item) => (priced.length > 0 ? [item] : []);
  const unseen = all.length - cards.length;
  const meanings = [
    cards.some(({ way }) => way !== "dealt") && "A card's worth is what a side gives up if it must do without.",
    cards.some(({ way }) => way === "dealt") &&
      "A dealt card's worth is what a side gains by drawing it in place of another.",
    '"Taken" is how often good players take or play it when they can.',
    unseen > 0 && `${counted(unseen, "other card")} never came up.`,
  ];
  const tableOf = (some: readonly CardVerdict[]): Block => ({
    kind: "table",
    head: ["Card", ...ifPriced("Cost"), worthTitle(players), "Taken", "Verdict"],
    rows: some.map((card) => [
      spaced(card.name),
      ...ifPriced(String(card.cost ?? "")),
      cell(card.worth, unit),
      cell(card.taken, "share"),
      card.verdict,
    ]),
  });
  const meetings = [...new Set(cards.map(({ meeting }) => meeting))];
  return [
    text(meanings.filter(Boolean).join(" ")),
    { kind: "charts", charts },
    ...meetings.flatMap((one) => [
      ...(one ? [text(`With ${one}:`)] : []),
      tableOf(cards.filter(({ meeting }) => meeting === one)),
    ]),
    ...forcedBlocks(cards, players),
    {
      kind: "table",
      aside: "The reason for each verdict",
      head: ["Card", "Reason"],
      rows: all.map(({ name, reason }) => [spaced(name), reason]),
    },
  ];
}

export function playerBlocks(players: Players | undefined): Block[] {
  if (!players) return [];
  const others = players.others
    .slice(1)
    .map(({ name, result }) => `In a bot's place, your strategy ${name} ${resultText(players, result)}.`);
  return [
    text(
      [`${counted(players.trainings, "bot")} learned the game, each by itself.`, strengthText(players), ...others].join(
        " ",
      ),
    ),
  ];
}
