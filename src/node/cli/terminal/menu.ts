/** A seat's legal moves as they are shown, and what a typed line means. */
import type { Match } from "../../../core/match-types.js";
import { type TableOffer, tableOffers } from "../../../core/table-view.js";
import { spaced } from "../../../core/text.js";
import { twinInWords, twinsMeant } from "../../../core/twins.js";
import { colours, flow } from "./paint.js";

const SHORT_MENU = 60;

const hasTwin = (offer: TableOffer): boolean => offer.arguments.some(({ kind, words }) => kind === "card" && words);

/** A move that is picked by its number can be listed in words. */
function inWords(offer: TableOffer): string {
  const { name, caption, arguments: given } = offer;
  if (hasTwin(offer)) return twinInWords(offer);
  if (!caption && given.at(-1)?.kind === "cards" && given.at(-1)?.text === "") return `${spaced(name)} nothing`;
  return caption ?? spaced(name.replace(/\[(\d+)\]/g, " $1"));
}

export class Menu {
  private readonly offers: readonly TableOffer[];
  private readonly labels: readonly string[];
  /** Not where a number is itself a move's argument: "3" must never mean "bid 2". */
  private readonly numbered: boolean;

  constructor(
    private readonly match: Match,
    private readonly seat: number,
  ) {
    this.offers = tableOffers(match.state, seat);
    this.labels = [...new Set(this.offers.map((offer) => offer.label))];
    this.numbered = !this.offers.some(
      (offer) => offer.open || (offer.arguments.length === 1 && /^-?\d+$/.test(offer.arguments[0].text)),
    );
  }

  /** The move to make when there is no other. */
  get forced(): string | undefined {
    return this.match.countMoves(this.seat) === 1 ? this.match.state.moveName(this.seat, 0) : undefined;
  }

  draw(paint: (text: string) => string, whole = false): string[] {
    const single = this.offers.filter((offer) => !offer.open);
    const shown = whole ? single : single.slice(0, SHORT_MENU);
    const items = shown.map(
      (offer, at) =>
        (this.numbered ? colours.dim(`${at + 1}) `) : "") +
        paint(this.numbered || hasTwin(offer) ? inWords(offer) : offer.name),
    );
    const more = single.length - shown.length;
    if (more > 0) items.push(colours.dim(`and ${more} more: type "/moves"`));
    const families = this.offers.flatMap(({ name, open }) => {
      if (!open) return [];
      if (open.kind === "range") return [`  ${paint(name)} N, with N from ${open.min} to ${open.max}`];
      const none = open.min === 0 ? [`  ${paint(name)} nothing`] : [];
      if (open.max === 0 || open.cards.length === 0) return none;
      const size = open.min === open.max ? `${open.min}` : `${open.min} to ${open.max}`;
      const cards = open.cards.map((card) => paint(card.text));
      return [...flow(`  ${paint(name)}, then ${size} of: `, cards), ...none];
    });
    return [...flow("Moves: ", items, this.numbered ? "  " : " | "), ...families];
  }

  /** The name of the move that a line stands for: a whole name, the words listed, a name without its label, or a number of the menu. */
  meaning(line: string): string | undefined {
    if (this.isLegal(line)) return line;
    const [listed, twin] = this.offers.filter(
      (offer) => !offer.open && inWords(offer).toLowerCase() === line.toLowerCase(),
    );
    if (listed && !twin) return listed.name;
    const completed = this.labels.map((label) => `${label} ${line}`).filter((name) => this.isLegal(name));
    if (completed.length === 1) return completed[0];
    return this.numbered && /^\d+$/.test(line) ? this.offers[Number(line) - 1]?.name : undefined;
  }

  /** Where a line that was read as `move` names a card that has twins: the moves that it could mean, in words. */
  twins(line: string, move: string): { name: string; words: string }[] {
    const isTyped = move === line || this.labels.some((label) => move === `${label} ${line}`);
    const isListed = this.offers.some(
      (offer) => hasTwin(offer) && twinInWords(offer).toLowerCase() === line.toLowerCase(),
    );
    if (!isTyped || isListed) return [];
    const { state } = this.match;
    const name = state.moveName(this.seat, state.findMove(this.seat, move));
    return twinsMeant(this.offers, line, name).map((offer) => ({ name: offer.name, words: twinInWords(offer) }));
  }

  /** A move as a hint gives it. */
  told(move: string): string {
    const offer = this.offers.find(({ name }) => name === move);
    return offer && hasTwin(offer) ? twinInWords(offer) : move;
  }

  /** Why a line is no move. A card typed by itself is refused for the same reason as the whole move. */
  refusal(line: string): string {
    if (this.numbered && /^\d+$/.test(line)) return `The moves are numbered from 1 to ${this.offers.length}.`;
    const completed = this.labels.map((label) => `${label} ${line}`).filter((name) => this.isLegal(name));
    if (completed.length > 1) return `Say which you mean: ${completed.join(" or ")}.`;
    const taking = [...new Set(this.offers.filter((offer) => offer.arguments.length > 0).map((offer) => offer.label))];
    const bare = taking.length === 1 && this.looksLikeArgument(line);
    return this.match.whyNot(this.seat, bare ? `${taking[0]} ${line}` : line) ?? "";
  }

  private looksLikeArgument(line: string): boolean {
    const typed = line.toLowerCase();
    const { cards } = this.match.game.engine.info;
    return /^-?\d|[♣♦♥♠]|^\w+ of \w+$/.test(typed) || cards.some((card) => card.name.toLowerCase() === typed);
  }

  private isLegal(name: string): boolean {
    return this.match.state.findMove(this.seat, name) >= 0;
  }
}
