/** One sitting at the terminal: people type, bots answer, and the match is kept in a record. */
import { setImmediate } from "node:timers/promises";
import { CardwrightError, printable, userError } from "../../../core/diagnostic.js";
import type { Bot, Match } from "../../../core/match-types.js";
import { tableLog, tableView } from "../../../core/table-view.js";
import { Host } from "../../../table/host.js";
import { hasAnswer, whoIsAsked } from "../../../table/turn.js";
import { statIfThere } from "../../files.js";
import { writeRecord } from "../../records.js";
import { Keyboard } from "./keyboard.js";
import { Menu } from "./menu.js";
import { colours } from "./paint.js";
import { print, Screen } from "./screen.js";

const HELP = [
  'Type a move as it is listed, or its number, or leave out its first word: "QS" for "play QS".',
  "  hint         ask a bot what it would do",
  "  moves        list every legal move",
  "  view         show the whole table",
  "  cards        show what is printed on the cards in sight",
  "  log          show all that has happened",
  "  rules        show how to play",
  "  save [FILE]  keep the game in a record from now on",
  "  quit         stop",
  'Where a move has one of these names, put a slash first: "/hint".',
];

/** An Enter that comes sooner was pressed twice by the last player. */
const HAND_OVER_MILLISECONDS = 500;

export interface SittingOptions {
  /** By seat; null where a person sits. */
  readonly bots: readonly (Bot | null)[];
  readonly seed: number;
  /** The record is written here after each of a person's moves, and at the end. */
  readonly save?: string;
}

export class Sitting {
  private readonly host: Host;
  private readonly screen: Screen;
  private readonly keyboard = new Keyboard();
  private readonly people: readonly number[];
  /** Whose eyes the screen is for. */
  private viewer: number | null;
  private file: string | undefined;

  constructor(
    private readonly match: Match,
    private readonly options: SittingOptions,
  ) {
    this.host = Host.of(match, options.seed);
    this.screen = new Screen(match);
    this.people = options.bots.flatMap((bot, seat) => (bot ? [] : [seat]));
    this.viewer = this.people.length === 1 ? this.people[0] : null;
    this.file = options.save;
  }

  async run(): Promise<void> {
    try {
      this.save();
      this.greet();
      await this.playOn();
      if (this.match.over) await this.screen.ending(this.people.length === 1 ? this.viewer : null);
      else print(["", "Stopped before the end of the game."]);
      if (this.match.status === "failed") this.file ??= this.freeFileName();
    } finally {
      this.keyboard.close();
    }
    if (this.match.status === "failed" || this.match.problem?.code === "endless-loop") process.exitCode = 1;
    this.save(true);
  }

  private greet(): void {
    const { title, seatNames } = this.match.game.engine.info;
    const you = this.people.length > 0 ? `You are ${this.people.map((seat) => seatNames[seat]).join(", ")}. ` : "";
    const seed = colours.dim(`(seed ${this.options.seed})`);
    print([
      `${colours.bold(printable(title))} ${seed}`,
      `${printable(you)}Type "help" for help, "rules" for how to play.`,
    ]);
    if (this.match.state.movesMade() > 0) for (const seat of this.people) this.screen.skipNews(seat, 12);
  }

  private async playOn(): Promise<void> {
    const { host, match } = this;
    while (!match.over && !this.keyboard.interrupted) {
      const asked = whoIsAsked(host.standing, (each) => this.people.includes(each));
      const seat = asked.bot ?? asked.people[0];
      const bot = this.options.bots[seat];
      const move = bot ? await bot.choose(match.perspective(seat)) : await this.askPerson(seat);
      if (move === null) return;
      host.play(seat, move);
      if (host.departure !== null) throw userError("chance-mismatch", host.departure);
      if (!bot) this.save();
      if (this.people.length <= 1) this.screen.news(this.viewer);
      // Lets Ctrl-C through while only bots are moving.
      await setImmediate();
    }
  }

  /** Where people share a terminal, one's hand is wiped from it before the next looks. */
  private async passTerminal(seat: number): Promise<boolean> {
    const shared = this.keyboard.interactive && this.viewer !== seat;
    const last = this.viewer;
    this.viewer = seat;
    if (!shared) return true;
    if (last !== null && hasAnswer(tableView(this.match.state, last), tableLog(this.match.state, last))) {
      this.screen.news(last);
      if ((await this.keyboard.ask(`${this.nameOf(last)}: press Enter to hide your cards. `)) === null) return false;
    }
    process.stdout.write("\x1b[2J\x1b[3J\x1b[H");
    const wakes = Date.now() + HAND_OVER_MILLISECONDS;
    do {
      if ((await this.keyboard.ask(`${this.nameOf(seat)}: press Enter when nobody else is looking. `)) === null)
        return false;
    } while (Date.now() < wakes);
    return true;
  }

  /** A legal move, or null when the person leaves. */
  private async askPerson(seat: number): Promise<string | null> {
    if (!(await this.passTerminal(seat))) return null;
    const menu = new Menu(this.match, seat);
    const forced = this.keyboard.interactive ? menu.forced : undefined;
    this.screen.news(seat);
    await this.screen.table(seat);
    print(menu.draw(this.screen.paint));
    for (;;) {
      const line = await this.keyboard.ask(`${this.nameOf(seat)}${forced ? " (Enter plays it)" : ""}> `);
      if (line === null) return null;
      const move = line === "" ? forced : menu.meaning(line);
      if (move !== undefined) {
        const meant = await this.whichTwin(move, line === "" ? [] : menu.twins(line, move));
        if (meant !== undefined) return meant;
        continue;
      }
      if (/^\/?(quit|exit|q)$/i.test(line)) return null;
      try {
        if (line === "" || (await this.obey(line, seat, menu))) continue;
        print([colours.red(`Refused: ${printable(menu.refusal(line))}`)]);
      } catch (error) {
        if (!(error instanceof CardwrightError)) throw error;
        print([error.message]);
      }
    }
  }

  /** Undefined if the person picks none of them. A script cannot be asked, so it gets the first, and is told. */
  private async whichTwin(move: string, twins: { name: string; words: string }[]): Promise<string | null | undefined> {
    if (twins.length === 0) return move;
    const { paint } = this.screen;
    if (!this.keyboard.interactive) {
      print([
        `Taken as ${paint(twins[0].words)}. For another, type ${paint(
          twins
            .slice(1)
            .map(({ name }) => name)
            .join(" or "),
        )}.`,
      ]);
      return move;
    }
    print(twins.map(({ words }, at) => `  ${colours.dim(`${at + 1})`)} ${paint(words)}`));
    const answer = await this.keyboard.ask(`Which one, from 1 to ${twins.length}? `);
    if (answer === null) return null;
    const picked = /^\d+$/.test(answer) ? twins[Number(answer) - 1] : undefined;
    if (!picked) print(["No move was made."]);
    return picked?.name;
  }

  /** False if the line is no command. */
  private async obey(line: string, seat: number, menu: Menu): Promise<boolean> {
    const [, word = "", rest] = /^\/?(\S+)\s*(.*)$/s.exec(line) ?? [];
    const command = word.toLowerCase();
    if (command === "save") this.save(true, rest.replace(/^"(.*)"$/, "$1") || this.file || this.freeFileName());
    else if (rest) return false;
    else if (command === "help" || command === "?") print(HELP);
    else if (command === "hint") await this.hint(seat, menu);
    else if (command === "moves") print(menu.draw(this.screen.paint, true));
    else if (command === "view") await this.screen.table(seat, true);
    else if (command === "cards") this.screen.cards(seat);
    else if (command === "log") this.screen.news(seat, 0);
    else if (command === "rules") this.screen.rules();
    else return false;
    return true;
  }

  private async hint(seat: number, menu: Menu): Promise<void> {
    const { info } = this.match.game.engine;
    if (info.secretRules) return print(["There are no hints in this game: one would give away its secret rule."]);
    print([`Hint: ${this.screen.paint(menu.told(await this.host.think(seat, "hard", this.options.seed)))}`]);
  }

  private save(say = false, file = this.file): void {
    if (file === undefined) return;
    const playedBy = this.options.bots.map((bot) => (bot ? (bot.name ?? "bot") : "people"));
    writeRecord(file, { ...this.match.record(), playedBy });
    this.file = file;
    const path = printable(/\s/.test(file) ? `"${file}"` : file);
    const next = this.match.over
      ? `To replay it: cardwright replay ${path}`
      : `To go on: cardwright play --resume ${path}`;
    if (say) print([`Saved in ${path}. ${next}`]);
  }

  private freeFileName(): string {
    const stem = this.match.game.title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60);
    let number = 1;
    while (statIfThere(`${stem}-${number}.record.json`)) number++;
    return `${stem}-${number}.record.json`;
  }

  private nameOf(seat: number): string {
    return printable(this.match.game.engine.info.seatNames[seat]);
  }
}
