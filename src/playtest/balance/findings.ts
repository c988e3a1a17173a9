/** What the experiments mean, in plain words. */
import type { Game } from "../../core/match-types.js";
import { inWords } from "../../core/problems.js";
import { counted, spaced } from "../../core/text.js";
import { fairnessFindings } from "../report/fairness.js";
import { bySeverity, type Found, found, unfinishedFinding } from "../report/finding.js";
import { isTelling, type Run } from "../report/run.js";
import type { Finding } from "../report/types.js";
import { figure, percent, resultText, strengthText, together } from "../report/words.js";
import { denialOf, isMeasured } from "./experiments.js";
import type { Inquiry } from "./inquiry.js";
import type { Lab } from "./lab.js";
import type { Balance, CardVerdict, Change, Matrix, Plans, Players, Price, Tuning } from "./types.js";

type Figures = Pick<Balance, "cards" | "players" | "fairness" | "plans" | "decks" | "price" | "tuning">;

/** A deck that surely wins more of all its games than this is too strong. */
const BEST_DECK = 0.6;
/** A price is only a guess while the card may still be worth this many times the bar at it. */
const ROUGH = 2;
/** A card that is taken in fewer of its chances has hardly been seen at work. */
const SELDOM = 0.06;

function are(cards: readonly CardVerdict[]): string {
  return `${together(cards.map(({ name }) => name))} ${cards.length > 1 ? "are" : "is"}`;
}

function about({ name }: CardVerdict, finding: Found): Found {
  return { ...finding, card: name };
}

export function cardFindings(cards: readonly CardVerdict[], players: Players): Found[] {
  if (cards.every(({ verdict, way }) => verdict === "staple" || way === "unseen")) return [];
  const who = strengthText(players);
  const having = (wanted: CardVerdict["verdict"]) => cards.filter(({ verdict }) => verdict === wanted);
  const [strong, weak] = [
    having("too strong"),
    having("too weak").sort((a, b) => (a.taken.value || 0) - (b.taken.value || 0)),
  ];
  const suspects = cards.filter(({ suspected }) => suspected);
  const taken = ({ way, taken: rate }: CardVerdict) =>
    way === "taken" && rate.value >= SELDOM
      ? ` Good players take it in ${percent(Math.round(100 * rate.value) / 100)} of their chances.`
      : "";
  const advice = (card: CardVerdict) =>
    card === strong[0] || card.way === "dealt"
      ? "Mend it first, since it may hide other faults."
      : `It may owe some of that to ${spaced(strong[0].name)}, so mend that first.`;
  const findings = [
    ...strong.map((card) =>
      about(
        card,
        found("warning", `${spaced(card.name)} is too strong`, `${card.reason}${taken(card)} ${advice(card)} ${who}`),
      ),
    ),
    ...suspects.map((card) =>
      about(card, found("warning", `${spaced(card.name)} may be too strong`, `${card.reason}${taken(card)} ${who}`)),
    ),
  ];
  if (weak.length > 0)
    findings.push(
      about(
        weak[0],
        found(
          "warning",
          `${are(weak)} too weak`,
          `${weak.length > 1 ? `${spaced(weak[0].name)}: ` : ""}${weak[0].reason} ${who}`,
        ),
      ),
    );
  return strong.length + suspects.length > 0 ? findings : [...findings, noneTooStrong(cards, players)];
}

/** Says no more than was tried. */
function noneTooStrong(cards: readonly CardVerdict[], players: Players): Found {
  const who = strengthText(players);
  const unclear = cards.filter(({ verdict }) => verdict === "cannot tell yet");
  const untried = unclear.filter((card) => !isMeasured(card));
  const doubtful = unclear.filter(({ mayBeStrong }) => mayBeStrong);
  const naming = (some: readonly CardVerdict[], what: string) =>
    some.length > 0
      ? `${are(some)} ${what}. ${some.length > 1 ? `${spaced(some[0].name)}: ` : ""}${some[0].reason} `
      : "";
  const tried = cards.filter(isMeasured);
  if (!players.learned || doubtful.length > 0 || tried.every(({ verdict }) => verdict === "staple")) {
    const open = `None was found to be. ${naming(doubtful, "not settled")}${naming(untried, "not judged")}`;
    return found("unknown", "Is any card too strong? Cannot tell yet", `${players.learned ? open : ""}${who}`);
  }
  const none = `None of ${counted(tried.length, "card")} is worth far more than the others.`;
  const unused = unclear.filter(({ way, taken }) => way === "taken" && taken.value < SELDOM);
  if (untried.length + unused.length === 0) return found("good", "No card is too strong", `${none} ${who}`);
  const missed = unused.length > 0 ? `${are(unused)} seldom taken, so the bots may have missed a plan. ` : "";
  return found("note", "No card was found to be too strong", `${none} ${missed}${naming(untried, "not judged")}${who}`);
}

export function playerFindings(players: Players): Found[] {
  const better = players.others.filter(({ verdict }) => verdict === "stronger");
  const detail = better
    .map(({ name, result }) => `In a bot's place, ${name} ${resultText(players, result)}.`)
    .join(" ");
  if (better.length === 0) return [];
  return [
    found(
      "unknown",
      `${together(better.map(({ name }) => name))} beats the trained bots`,
      `${detail} They have not mastered the game, so trust the verdicts less. More time may help.`,
    ),
  ];
}

function planFindings({ verdict, leading, names, descriptions }: Plans, players: Players): Found[] {
  const told = leading.map((name) => `${name}: ${descriptions[names.indexOf(name)]}`).join(" ");
  if (verdict === "several")
    return [
      found(
        "good",
        "There is more than one way to win",
        `These keep up with each other. ${told} ${strengthText(players)}`,
      ),
    ];
  return verdict === "one"
    ? [found("note", "One plan beats all others that were found", `${told} ${strengthText(players)}`)]
    : [];
}

function deckFindings({ names, overall }: Matrix, { learned }: Players): Found[] {
  const results = names.map((name, at) => `${name} wins ${figure(overall[at], "share")}`).join("; ");
  const detail = `Against the other decks, with the seats balanced and bots trained for each meeting: ${results}.`;
  const unknown = [found("unknown", "Is any deck too strong? Cannot tell yet", detail)];
  if (!learned) return unknown;
  const strong = names.filter((_, at) => overall[at].low > BEST_DECK);
  const weak = names.filter((_, at) => overall[at].high < 1 - BEST_DECK);
  if (strong.length > 0)
    return [found("warning", `The ${together(strong)} deck${strong.length > 1 ? "s win" : " wins"} too often`, detail)];
  if (weak.length > 0)
    return [found("warning", `The ${together(weak)} deck${weak.length > 1 ? "s lose" : " loses"} too often`, detail)];
  if (overall.every(({ high }) => high < BEST_DECK)) return [found("good", "No deck wins too often", detail)];
  return unknown;
}

function priceFinding(
  { card, attribute, current, fair, best, points }: Price,
  players: Players,
  cards: readonly CardVerdict[],
): Found {
  const name = spaced(card);
  const at = (wanted: string) => points.filter(({ verdict }) => verdict === wanted).map(({ value }) => value);
  const others = ["too strong", "too weak"].flatMap((verdict) =>
    at(verdict).length > 0 ? `It is ${verdict} at ${together(at(verdict).map(String), 12)}.` : [],
  );
  const detail = `Its ${attribute} is now ${current}. ${others.join(" ")} ${strengthText(players)}`;
  if (points.length < 3)
    return {
      ...found("unknown", `What ${attribute} suits ${name}? Cannot tell yet`, "Too few values were tried."),
      card,
    };
  const { bar = 0 } = cards.find((each) => each.name === card) ?? {};
  if (!fair && points.some(({ verdict, worth }) => (verdict === "too strong" ? worth.low < 0 : worth.high > bar)))
    return {
      ...found("unknown", `What ${attribute} suits ${name}? Cannot tell yet`, `More time would tell. ${detail}`),
      card,
    };
  if (!fair)
    return {
      ...found("warning", `No ${attribute} that was tried mends ${name}`, `Change what the card does. ${detail}`),
      card,
    };
  const range = fair.low === fair.high ? `${fair.low}` : `${fair.low} to ${fair.high}`;
  if (!points.some(({ value, worth }) => value === best && worth.high <= ROUGH * bar)) {
    const doubt = `That is rough, and more time would tell. ${detail}`;
    return { ...found("unknown", `${name} may be fair at a ${attribute} of ${range}`, doubt), card };
  }
  const isFine = at("fine").includes(current);
  return {
    ...found(
      isFine ? "good" : "warning",
      `${name} is fair at a ${attribute} of ${range}`,
      `${isFine || fair.low === fair.high ? "" : `Try ${best}. `}${detail}`,
    ),
    card,
  };
}

export function changeText({ card, name, from, to }: Change): string {
  return `${card === undefined ? "the option" : `${spaced(card)}'s`} ${name} from ${from} to ${to}`;
}

function tuningFindings({ changes, left, after }: Tuning): Found[] {
  const rest = left.length > 0 ? [found("unknown", "Not everything was mended", left.join(" "))] : [];
  if (changes.length === 0)
    return left.length > 0
      ? rest
      : [found("note", "Nothing was changed", "No fault was found that a number could mend.")];
  const headline = `Change ${changes.map(changeText).join(", and ")}`;
  if (!after?.players?.learned)
    return [found("unknown", headline, "This was not checked with bots trained afresh."), ...rest];
  const results = changes.map(({ card }) => {
    const verdict =
      card === undefined ? after.fairness?.verdict : after.cards.find(({ name }) => name === card)?.verdict;
    if (card !== undefined)
      return `${spaced(card)} is ${verdict === "cannot tell yet" ? "not shown to be too strong" : verdict}`;
    const shares = after.fairness?.sides.map(({ winRate }) => percent(winRate.value)).join(" to ");
    return `the seats win ${shares}${verdict === "biased" ? ", which is still not even" : ""}`;
  });
  const strong = after.cards.filter(({ verdict }) => verdict === "too strong");
  const isSure = changes.every(({ card }) =>
    card === undefined
      ? after.fairness?.verdict === "fair"
      : after.cards.every(({ name, mayBeStrong }) => name !== card || !mayBeStrong),
  );
  const isUneven = after.fairness?.verdict === "biased" && changes.some(({ card }) => card === undefined);
  const still = strong.filter(({ name }) => !changes.some(({ card }) => card === name));
  const detail = `With bots trained afresh on the changed game, ${results.join("; ")}.${still.length > 0 ? ` Now ${are(still)} too strong, so tune it again.` : ""}`;
  return [found(strong.length > 0 || isUneven ? "warning" : isSure ? "good" : "unknown", headline, detail), ...rest];
}

export function balanceFindings(
  game: Game,
  figures: Figures,
  context: { run?: Run; loops: readonly Finding[]; overMeetings?: boolean },
): Finding[] {
  const { cards, players, fairness, plans, decks, price, tuning } = figures;
  const on = (topic: Finding["topic"], findings: readonly Found[]) =>
    findings.map((finding) => ({ ...finding, topic }));
  const [fault] = [...(context.run?.tally.faults.values() ?? [])].filter(({ status }) => status === "failed");
  const errors = fault
    ? [found("error", "The rules hit an error", `${inWords(fault.diagnostic)} A playtest gives a game that shows it.`)]
    : [];
  const faults = [...on("broken", errors), ...context.loops];
  if (context.run && !isTelling(context.run)) return [...faults, ...on("broken", [unfinishedFinding(context.run)])];
  if (!players)
    return on("skill", [found("unknown", "Nothing is known yet", "The bots had not finished their training.")]);
  const unlearned = found(
    "unknown",
    "The bots have not learned this game",
    `${strengthText(players)} Either its choices matter little, or they need more time.`,
  );
  const withDecks = context.overMeetings ? " Each deck had each seat equally often." : "";
  const seats = fairnessFindings(game.engine.info, fairness ? [fairness] : [], { players }).map((finding) => ({
    ...finding,
    detail: finding.detail + withDecks,
  }));
  const asked = [
    ...on("price", price ? [priceFinding(price, players, cards)] : []),
    ...on("tuning", tuning ? tuningFindings(tuning) : []),
  ];
  const rest = [
    ...faults,
    ...on("cards", cardFindings(cards, players)),
    ...on("decks", decks ? deckFindings(decks, players) : []),
    ...on("fairness", seats),
    ...on("skill", players.learned ? playerFindings(players) : [unlearned]),
    ...on("plans", plans ? planFindings(plans, players) : []),
  ];
  return [...asked, ...bySeverity(rest)];
}

/** Gives each warning of a strong card a game that shows it. */
export function withExamples(
  lab: Lab,
  inquiries: readonly Inquiry[],
  findings: readonly Finding[],
): Promise<Finding[]> {
  return Promise.all(
    findings.map(async (finding) => {
      for (const { study, game } of finding.topic === "cards" ? inquiries : []) {
        const dossier = study?.dossiers[game.engine.info.cards.findIndex(({ name }) => name === finding.card)];
        if (!study || !dossier || !isMeasured(dossier)) continue;
        const { roles, policies } = study.panel;
        const record = await lab.run("example", game, { ...denialOf(dossier), roles, policy: policies[0] });
        return record ? { ...finding, record } : finding;
      }
      return finding;
    }),
  );
}
