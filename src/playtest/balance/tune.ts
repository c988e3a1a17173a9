/** Looks for the fewest changes of numbers that mend what a study found. */
import type { OptionInfo, OptionValue } from "../../core/engine.js";
import { spaced } from "../../core/text.js";
import { judgeFairness } from "../report/fairness.js";
import { isTelling } from "../report/run.js";
import type { Fairness } from "../report/types.js";
import { together } from "../report/words.js";
import { decksOf } from "../seat-settings.js";
import type { CardStudy } from "./experiments.js";
import type { Inquiry } from "./inquiry.js";
import type { Lab } from "./lab.js";
import { playAmongThemselves, runOf, trainAll } from "./panel.js";
import { Sweep } from "./price.js";
import { isDearest, priceAttribute, traitsOf } from "./staples.js";
import type { CardVerdict, Change } from "./types.js";
import { type Build, unlessRefused, variant } from "./variants.js";

/** What has been decided so far. */
export interface Mending {
  readonly changes: Change[];
  readonly left: string[];
}

const VALUES_TRIED = 5;
const MOST_SETTINGS = 6;
/** With fewer seconds of one thread than this, a sweep says too little. Strong cards are swept in any case. */
const SECONDS_A_SWEEP = 50;
const WEIGHTS = { strong: 2, seats: 1 };

/** Its cost or else, of its other numbers, the one that is furthest above those of the other cards. */
function attributeToVary(study: CardStudy, name: string): string | undefined {
  const { cards } = study.panel.game.engine.info;
  const card = cards.find((each) => each.name === name);
  if (!card) return undefined;
  const beyond = (trait: string) => {
    const others = cards
      .filter((other) => other !== card)
      .map(({ attributes }) => Math.abs(Number(attributes[trait])) || 0);
    return Math.abs(Number(card.attributes[trait])) / Math.max(1, ...others);
  };
  const numbers = traitsOf(cards, card).filter((trait) => typeof card.attributes[trait] === "number");
  const [largest] = numbers.sort((a, b) => beyond(b) - beyond(a));
  // No price that players could pay makes up for a number that is twice any other card's.
  return largest !== undefined && beyond(largest) >= 2 ? largest : (priceAttribute(card) ?? largest);
}

async function mendCard(
  lab: Lab,
  study: CardStudy,
  { name, verdict }: CardVerdict,
  mending: Mending,
  build: Build,
): Promise<void> {
  const [attribute, wasStrong] = [attributeToVary(study, name), verdict !== "too weak"];
  if (attribute === undefined) return void mending.left.push(`${spaced(name)} has no number to change.`);
  const { game } = study.panel;
  const sweep = new Sweep(
    study,
    { card: name, attribute },
    mending.changes.length > 0 ? await variant(build, game, mending.changes) : game,
  );
  await sweep.run(lab, build, VALUES_TRIED);
  const { best, current, points } = sweep.result();
  const now = points.find(({ value }) => value === current)?.verdict;
  // An earlier change has mended it too.
  if (mending.changes.length > 0 && (now === "fine" || (wasStrong && now === "too weak"))) return;
  // Where no value is just right, a card that was too strong is better a little weak than broken.
  const tame = points.filter(({ verdict }) => verdict !== "too strong" && wasStrong);
  const to =
    best ?? tame.sort((a, b) => Math.abs(a.value - current) - Math.abs(b.value - current)).at(0)?.value ?? current;
  if (to === current) mending.left.push(`No other ${attribute} that was tried mends ${spaced(name)}.`);
  else mending.changes.push({ card: name, name: attribute, from: current, to });
}

/** The nearest first. */
function otherValues({ value, choices }: OptionInfo): OptionValue[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "string") return (choices ?? []).filter((choice) => choice !== value);
  const step = Math.max(1, Math.round(Math.abs(value) / 4));
  const near =
    choices ?? [1, -1, 2, -2, 3].map((steps) => value + steps * step).filter((other) => other >= Math.min(0, value));
  return near
    .filter((other) => other !== value)
    .sort((a, b) => Math.abs(Number(a) - value) - Math.abs(Number(b) - value));
}

/** The largest gap from an even share, and how far off it may be. */
function edgeOf({ sides, even }: Fairness): { size: number; doubt: number } {
  const size = Math.max(...sides.map(({ winRate }) => Math.abs(winRate.value - even)));
  return { size, doubt: Math.max(...sides.map(({ winRate }) => winRate.high - winRate.value)) };
}

async function mendSeats(
  lab: Lab,
  { panel }: CardStudy,
  found: Fairness,
  mending: Mending,
  build: Build,
): Promise<void> {
  const { info } = panel.game.engine;
  const settings = info.options
    .filter(({ name }) => !decksOf(info)?.options.includes(name))
    .flatMap((option) => otherValues(option).map((to, rank) => ({ rank, name: option.name, from: option.value, to })))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_SETTINGS)
    .map(({ rank: _, ...change }): Change | undefined => change);
  // The changes to cards may have moved the edge.
  if (mending.changes.length > 0 && settings.length > 0) settings.unshift(undefined);
  let before = edgeOf(found);
  let best: { change: Change; size: number } | undefined;
  for (const [at, change] of settings.entries()) {
    const part = lab.part(1 / (settings.length - at), change && `trying ${change.name} = ${change.to}`);
    const game = await unlessRefused(() =>
      variant(build, panel.game, [...mending.changes, ...(change ? [change] : [])]),
    );
    if (!game) continue;
    const policies = await trainAll(
      part.part(0.7),
      panel.policies.slice(0, Math.max(2, lab.threads)).map((from) => ({ game, from })),
    );
    const run = runOf(game, await playAmongThemselves(part, game, policies));
    if (!isTelling(run)) continue;
    const fairness = judgeFairness(game.engine.info, run);
    const { size, doubt } = edgeOf(fairness);
    if (!change && fairness.verdict === "fair") return;
    if (!change) before = { size, doubt };
    else if (size + Math.hypot(doubt, before.doubt) < before.size && !(best && best.size <= size))
      best = { change, size };
  }
  if (best) mending.changes.push(best.change);
  else
    mending.left.push(
      info.options.length > 0
        ? "No option that was tried evens the seats."
        : "The game has no option that could even the seats.",
    );
}

/** Cards that are too strong come first, then the seats, and then weak cards if there is time. */
export async function mend(lab: Lab, inquiry: Inquiry, mending: Mending, build: Build): Promise<void> {
  const { study } = inquiry;
  if (!study) return;
  const cards = inquiry.cards();
  const dearest = study.dossiers
    .filter((each) => isDearest(study, each))
    .map(({ face }) => study.panel.game.engine.info.cards[face].name);
  const strong = cards.filter(
    ({ name, verdict, suspected, worth, bar = 0 }) =>
      verdict === "too strong" || (suspected && worth.value > bar && !dearest.includes(name)),
  );
  const fairness = inquiry.examined?.players.learned ? inquiry.fairness() : undefined;
  const { names = [], seated = [] } = decksOf(inquiry.game.engine.info) ?? {};
  const unlikeDecks = new Set(seated).size > 1;
  const unseated = names.filter((name) => !seated.includes(name));
  if (unseated.length > 0) mending.left.push(`No seat has ${together(unseated)}, whose own cards were not tried.`);
  const seats = fairness?.verdict === "biased" && !unlikeDecks ? fairness : undefined;
  if (fairness?.verdict === "biased" && unlikeDecks)
    mending.left.push("The seats have different decks. To even the seats, give them the same one.");
  const weights = [...strong.map((_, at) => WEIGHTS.strong / (at + 1)), ...(seats ? [WEIGHTS.seats] : [])];
  const share = (at: number) => weights[at] / weights.slice(at).reduce((sum, weight) => sum + weight);
  for (const [at, card] of strong.entries()) await mendCard(lab.part(share(at)), study, card, mending, build);
  if (seats) await mendSeats(lab.part(1), study, seats, mending, build);
  for (const card of cards.filter(({ verdict }) => verdict === "too weak").reverse()) {
    const { left } = lab;
    const sweeps = "seconds" in left ? Math.floor((left.seconds * lab.threads) / SECONDS_A_SWEEP) : 1;
    if (sweeps > 0) await mendCard(lab.part(1 / sweeps), study, card, mending, build);
    else mending.left.push(`There was no time to price ${spaced(card.name)}, which is too weak.`);
  }
}
