/** Builds the page's rules and hosts its match. It lives in a worker, so that no rule can freeze the page. */
import { botNames, isLearner } from "../../bots/index.js";
import { Practice } from "../../bots/learn/coach.js";
import type { Diagnostic, Span } from "../../core/diagnostic.js";
import type { GameInfo } from "../../core/engine.js";
import type { Game, GameRecord, RecordedMove } from "../../core/match-types.js";
import { diagnosticOf } from "../../core/problems.js";
import type { GameSource } from "../../core/source.js";
import type { Viewer } from "../../core/view.js";
import { errorsIn, finish, readerOf } from "../../load/front-end.js";
import { checkWithPlugins } from "../../load/served-plugins.js";
import { picturePaths } from "../../project/pictures.js";
import { Host, type Look, type Standing } from "../../table/host.js";
import type { LineOfPlay } from "../../table/line.js";

export interface Built {
  readonly info: GameInfo;
  readonly bots: readonly string[];
  readonly pictures: readonly string[];
}

export interface Loaded {
  readonly diagnostics: readonly Diagnostic[];
  /** Files that the rules name and that the source lacks. */
  readonly missing: readonly string[];
  /** Absent if the rules have an error. The game that was there is then kept. */
  readonly built?: Built;
}

export interface Reached extends Standing {
  /** Why the next of the line's moves does not hold. */
  readonly refusal: string | null;
  /** Why the record's deal or chance could not be followed. */
  readonly departure: string | null;
}

export interface PageLook extends Look {
  /** How much of the log that was given last still stands. `log` follows it. */
  readonly logKept: number;
  readonly runningLine: Span | null;
}

interface Progress {
  readonly opening: string;
  readonly host: Host;
  moves: readonly RecordedMove[];
  shown?: { readonly viewer: Viewer; readonly entries: number };
}

export class PageHost {
  private game: Game | null = null;
  private progress: Progress | null = null;
  private readonly practice = new Practice();

  async load(source: GameSource): Promise<Loaded> {
    const asked = new Set<string>();
    const read = readerOf(source.files);
    const checked = await checkWithPlugins(source, (path) => {
      asked.add(path);
      return read(path);
    });
    const found = { diagnostics: checked.diagnostics, missing: [...asked].filter((path) => read(path) === undefined) };
    if (errorsIn(checked.diagnostics).length > 0) return found;
    try {
      // A record's hash is of the files that were read, as on the command line, and not of examples or other maps.
      const files = Object.fromEntries(Object.entries(source.files).filter(([path]) => asked.has(path)));
      const game = finish(checked, { ...source, files });
      const { info } = game.engine;
      const built = { info, bots: botNames(info), pictures: picturePaths(game) };
      [this.game, this.progress] = [game, null];
      return { ...found, built };
    } catch (error) {
      return { ...found, diagnostics: [diagnosticOf(error), ...found.diagnostics] };
    }
  }

  /** Plays the line as far as it holds. Where it goes on from the present position, only the new moves are made. */
  seek({ opening, moves }: LineOfPlay): Reached {
    const goesOn =
      this.progress?.opening === JSON.stringify(opening) &&
      this.progress.moves.every(({ seat, move }, at) => moves[at]?.seat === seat && moves[at].move === move);
    if (!goesOn && this.game) {
      this.progress = { opening: JSON.stringify(opening), host: Host.begin(this.game, opening), moves: [] };
    }
    const progress = this.current();
    const { host } = progress;
    const refusal = host.follow(moves.slice(host.standing.played));
    progress.moves = moves.slice(0, host.standing.played);
    return { ...host.standing, refusal, departure: host.departure };
  }

  /** What `viewer` sees, with the moves of `actor`. */
  look(viewer: Viewer, actor: number | null): PageLook {
    const progress = this.current();
    const { state, waitingFor, problem } = progress.host.match;
    const logKept = progress.shown?.viewer === viewer ? progress.shown.entries : 0;
    const look = progress.host.look(viewer, actor, logKept);
    progress.shown = { viewer, entries: logKept + look.log.length };
    const running = actor ?? waitingFor.at(0);
    const runningLine = problem?.span ?? (running === undefined ? null : state.runningLine(running));
    return { ...look, logKept, runningLine };
  }

  whyNot(seat: number, move: string): string | null {
    return this.current().host.whyNot(seat, move);
  }

  think(seat: number, bot: string, seed: number): Promise<string> {
    const { host } = this.current();
    const { engine } = host.match.game;
    if (isLearner(bot, engine.info)) this.practice.turnTo(engine);
    return host.think(seat, bot, seed);
  }

  testRecord(): GameRecord {
    return this.current().host.testRecord();
  }

  private current(): Progress {
    if (!this.progress) throw new Error("No match has been started.");
    return this.progress;
  }
}
