/** People and bots at one table in one browser: whose turn it is, who may see what, and the way back and forth. */
import { batch, signal } from "@preact/signals";
import type { Diagnostic, Span } from "../../core/diagnostic.js";
import type { GameRecord, RecordedMove } from "../../core/match-types.js";
import { errorInWords } from "../../core/problems.js";
import { settleSeed } from "../../core/seed.js";
import { serial } from "../../core/serial.js";
import type { GameSource } from "../../core/source.js";
import type { LogEntry, Offer, View, Viewer } from "../../core/view.js";
import type { LineOfPlay, Opening } from "../../table/line.js";
import { botPause, decideTurn, hasAnswer, PERSON, type Turn, usualBot, withHandsCovered } from "../../table/turn.js";
import { frameBeforeSweep, PAUSE_MILLISECONDS } from "../../ui/pause.js";
import { Stopped } from "./guarded-worker.js";
import type { Built, Loaded, Reached } from "./page-host.js";
import { RemoteHost } from "./remote-host.js";

const RULES_SECONDS = 20;
const BOT_SECONDS = 90;
/** Work that is no longer wanted may take this long, since starting a new worker takes time too. */
const STALE_RULES_MILLISECONDS = 2000;
const STALE_BOT_MILLISECONDS = 1000;
/** A change that breaks the replay may be half typed, so the bots wait before they play over the lost moves. */
const TYPING_PAUSE_MILLISECONDS = 2500;

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** What the table shows. */
export interface Shown extends Turn {
  readonly view: View;
  readonly offers: readonly Offer[];
  readonly log: readonly LogEntry[];
  readonly runningLine: Span | null;
  readonly problem: Diagnostic | null;
  /** How many moves have been made. */
  readonly played: number;
}

export class Sitting {
  readonly built = signal<Built | null>(null);
  readonly shown = signal<Shown | null>(null);
  /** `PERSON` or a bot's name, for each seat. */
  readonly seats = signal<readonly string[]>([]);
  /** Every move of the match, with those that the debugger has stepped back over. */
  readonly line = signal<LineOfPlay>({ opening: { seed: settleSeed(undefined) }, moves: [] });
  /** Bots make no move, and a person may move for any seat that is in view. */
  readonly paused = signal(false);
  /** The debugger's choice of whose view to show. */
  readonly spying = signal<Viewer | undefined>(undefined);
  /** Stretches the pauses between moves: 0 for none. */
  readonly pace = signal(1);
  readonly notice = signal<string | null>(null);

  private readonly host: RemoteHost;
  private readonly thinker: RemoteHost;
  private source: GameSource | null = null;
  private chosenSeats: readonly string[] = [];
  /** The seat of the person who has the device. */
  private holder: number | null = null;
  /** How many of the line's moves to play. */
  private wanted = 0;
  /** Counts changes, so that work on an earlier state of things can tell that it is stale. */
  private changes = 0;
  private readonly inTurn = serial();
  /** Settles when the table stops waiting at the end of a deal. */
  private held: { readonly ended: Promise<void>; end(): void } | null = null;
  private log: readonly LogEntry[] = [];

  constructor(startWorker: () => Worker) {
    this.host = new RemoteHost(startWorker, RULES_SECONDS, "The rules");
    this.thinker = new RemoteHost(startWorker, BOT_SECONDS, "The bot");
  }

  /** Takes new rules, if they have no error, and replays the moves that still hold. */
  async load(source: GameSource): Promise<Loaded> {
    const loaded = await this.inTurn(async () => {
      const found = await this.host.load(source);
      if (found.built) this.source = source;
      return found;
    });
    const { built } = loaded;
    if (built) {
      this.built.value = built;
      this.seats.value = seatsFor(built, this.chosenSeats);
    }
    await this.refresh();
    return loaded;
  }

  /** Stops a `load` or a move that is taking long, because the rules have changed again. */
  hurry(): void {
    this.host.abandon(STALE_RULES_MILLISECONDS);
  }

  restart(opening: Opening = { seed: settleSeed(undefined) }, moves: readonly RecordedMove[] = []): void {
    this.holder = null;
    this.paused.value = moves.length > 0;
    this.follow({ opening, moves }, moves.length);
  }

  /** Goes to the end of a record, with the bots paused. */
  open({ deal, chance = [], moves }: GameRecord): void {
    const steps = moves.map(({ seat, move, note }) => ({ seat, move, note }));
    this.restart({ seed: 0, deal, chance }, steps);
    this.paused.value = true;
  }

  /** Makes a move for the seat whose offers are shown. A second click before the table has changed does nothing. */
  play(move: string): void {
    const shown = this.shown.value;
    if (!shown || shown.actor === null || shown.offers.length === 0) return;
    this.shown.value = { ...shown, offers: [] };
    this.extend(shown.played, { seat: shown.actor, move });
  }

  async whyNot(move: string): Promise<string | null> {
    const [seat, { source }] = [this.shown.value?.actor ?? null, this];
    if (seat === null || !source) return "It is not your turn.";
    return this.inTurn(() => this.host.ask(source, (host) => host.whyNot(seat, move)));
  }

  goTo(move: number): void {
    this.paused.value = true;
    this.follow(this.line.value, Math.max(0, Math.min(move, this.line.value.moves.length)));
  }

  /** Where one person plays against bots: the number of that person's last move. Otherwise -1. */
  get undoable(): number {
    const people = this.seats.value.flatMap((player, seat) => (player === PERSON ? seat : []));
    if (people.length !== 1 || this.built.value?.info.secretRules) return -1;
    const made = this.line.value.moves.slice(0, this.shown.value?.played ?? 0);
    return made.findLastIndex(({ seat }) => seat === people[0]);
  }

  /** Takes back the person's last move, and the bots' moves since. */
  undo(): void {
    const [{ opening, moves }, { undoable }] = [this.line.value, this];
    if (undoable >= 0) this.follow({ opening, moves: moves.slice(0, undoable) }, undoable);
  }

  /** While the table is held, no bot moves. */
  hold(held: boolean): void {
    this.held?.end();
    let end = () => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.held = held ? { ended, end } : null;
  }

  step(by: number): void {
    this.goTo((by < 0 ? Math.min(this.wanted, this.shown.value?.played ?? 0) : this.wanted) + by);
  }

  seat(seats: readonly string[]): void {
    this.chosenSeats = seats;
    if (this.built.value) this.seats.value = seatsFor(this.built.value, seats);
    void this.refresh();
  }

  pause(paused: boolean): void {
    this.paused.value = paused;
    void this.refresh();
  }

  spy(viewer: Viewer | undefined): void {
    this.spying.value = viewer;
    void this.refresh();
  }

  /** The device has reached this seat's person, whose cards may now be shown. With null, it is on its way. */
  handOver(seat: number | null): void {
    this.holder = seat;
    void this.refresh();
  }

  async testRecord(): Promise<GameRecord | null> {
    const { source } = this;
    return source && this.inTurn(() => this.host.ask(source, (host) => host.testRecord()));
  }

  close(): void {
    this.changes++;
    this.source = null;
    this.host.close();
    this.thinker.close();
  }

  /** A move that the line already has next keeps what follows it; any other drops that. */
  private extend(played: number, step: RecordedMove): void {
    const { opening, moves } = this.line.value;
    const same = moves[played]?.seat === step.seat && moves[played].move === step.move;
    this.follow({ opening, moves: same ? moves : [...moves.slice(0, played), step] }, played + 1);
  }

  private follow(line: LineOfPlay, wanted: number): void {
    this.line.value = line;
    this.wanted = wanted;
    void this.refresh();
  }

  private complain(error: unknown): void {
    if (!(error instanceof Stopped)) this.notice.value = errorInWords(error);
  }

  private async refresh(): Promise<void> {
    const change = ++this.changes;
    this.thinker.abandon(STALE_BOT_MILLISECONDS);
    await this.inTurn(() => this.show(change)).catch((error) => this.complain(error));
  }

  private async show(change: number): Promise<void> {
    const [{ source }, built] = [this, this.built.value];
    if (change !== this.changes || !source || !built) return;
    const { opening, moves } = this.line.value;
    const line = { opening, moves: moves.slice(0, this.wanted) };
    const reached = await this.host.ask(source, (host) => host.seek(line));
    const turn = decideTurn({
      standing: reached,
      seats: this.seats.value,
      holder: this.holder,
      paused: this.paused.value,
      spying: built.info.secretRules && this.spying.value === "all" ? undefined : this.spying.value,
      hasSecrets: !built.info.perfectInformation,
    });
    const { logKept, ...sight } = await this.host.ask(source, (host) => host.look(turn.viewer, turn.actor));
    this.log = [...this.log.slice(0, logKept), ...sight.log];
    if (change !== this.changes) return;
    if (turn.passTo !== null && turn.viewer !== null && !hasAnswer(sight.view, this.log)) return this.handOver(null);
    if (typeof turn.viewer === "number" && this.spying.value === undefined) this.holder = turn.viewer;
    const { played, problem } = reached;
    const covered = turn.passTo === null || turn.viewer !== null ? {} : { view: withHandsCovered(sight.view), log: [] };
    const last = this.shown.value;
    const lingers = last && frameBeforeSweep(last, { view: sight.view, log: this.log });
    batch(() => {
      this.shown.value = { ...turn, ...sight, log: this.log, played, problem, ...covered };
      this.notice.value = replayNotice(line, reached);
    });
    if (turn.bot === null) return;
    const held = { opening, moves: moves.slice(0, played) };
    const usual = (botPause(reached) + (lingers ? PAUSE_MILLISECONDS : 0)) * this.pace.value;
    const pause = reached.refusal === null ? usual : TYPING_PAUSE_MILLISECONDS;
    this.moveBot(source, held, turn.bot, pause, change).catch((error) => {
      if (change === this.changes) this.complain(error);
    });
  }

  private async moveBot(
    source: GameSource,
    line: LineOfPlay,
    seat: number,
    pause: number,
    change: number,
  ): Promise<void> {
    const bot = this.seats.value[seat] ?? PERSON;
    const [move] = await Promise.all([
      this.thinker.ask(source, async (host) => {
        await host.seek(line);
        return change === this.changes ? host.think(seat, bot, line.opening.seed + line.moves.length) : null;
      }),
      sleep(pause),
    ]);
    while (this.held) await this.held.ended.then(() => sleep(pause));
    if (move !== null && change === this.changes) this.extend(line.moves.length, { seat, move });
  }
}

/** The choices that suit this game. Otherwise the first seat is a person's and the rest are bots'. */
function seatsFor({ info, bots }: Built, chosen: readonly string[]): string[] {
  return info.seatNames.map((_, seat) => {
    if (chosen[seat] === PERSON || bots.includes(chosen[seat])) return chosen[seat];
    return seat === 0 ? PERSON : usualBot(bots);
  });
}

function replayNotice({ moves }: LineOfPlay, { played, refusal, departure }: Reached): string | null {
  if (refusal === null) return departure && `The recorded cards no longer fit, so chance has taken over. ${departure}`;
  return `Replayed ${played} of ${moves.length} moves. "${moves[played].move}" no longer holds: ${refusal}`;
}
