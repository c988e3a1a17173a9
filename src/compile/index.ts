import type { Chance } from "../core/chance.js";
import type { Engine, GameInfo, State } from "../core/engine.js";
import type { Senses } from "../core/senses.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { withImpliedNarration } from "../ir/implied-narration.js";
import { withSecretOrders } from "../ir/order/index.js";
import type { Program } from "../ir/program.js";
import { settleReads } from "../ir/settle.js";
import { buildMachine } from "./emit/module.js";
import { RuleSenses } from "./features/index.js";
import { Layout } from "./layout.js";
import { observerOf } from "./observe/observation.js";
import { locationInfo } from "./observe/words.js";
import { CompiledObservedState } from "./observed-state.js";
import { Effects } from "./prepare/effects.js";
import { strategiesInSight } from "./prepare/fair-strategies.js";
import { simplify } from "./prepare/simplify.js";
import { outlineThreads } from "./prepare/threads.js";
import { Clues } from "./replay/clues.js";
import { Listener } from "./replay/listener.js";
import { Replayer } from "./replay/replayer.js";
import type { Machine } from "./runtime/machine.js";
import { BareState } from "./state.js";
import { CompiledTracedState, withTraces } from "./trace.js";
import { vocabularyOf } from "./vocabulary.js";

function infoOf(layout: Layout, effects: Effects): GameInfo {
  const { program } = layout;
  const { title, howToPlay, minPlayers, maxPlayers, lowestWins, options, strategies, coverage } = program;
  const allOpen = [...program.families, ...program.variables].every(({ visibility }) => visibility === "open");
  const uncertain = (["shuffle", "deal", "roll", "together", "turn down", "store", "native"] as const).some((op) =>
    effects.uses(op),
  );
  return {
    title,
    howToPlay,
    players: program.seats.length,
    minPlayers,
    maxPlayers,
    seatNames: program.seats.map(({ name }) => name),
    teams: program.teams.map(({ name, seats }) => ({ name, seats })),
    ...(program.teamOf && { hiddenTeams: true }),
    lowestWins,
    options,
    ...(program.decks && { decks: program.decks }),
    cards: program.faces.map(({ name, attributes, copies, aliases, hasRules }) => ({
      name,
      attributes,
      copies,
      aliases,
      hasRules,
    })),
    locations: layout.locations.map((_, location) => locationInfo(layout, location)),
    labels: [...effects.labels.keys()],
    words: program.symbols.map(({ name }) => name),
    ...(program.looks && { looks: program.looks }),
    startsIn: program.startsIn,
    strategies,
    strategiesInSight: strategiesInSight(program, effects),
    coverage,
    ...(effects.uses("pick") && { drawsOrder: true }),
    secretRules: program.secretRules ?? false,
    ...(program.difficulty !== undefined && { difficulty: program.difficulty }),
    perfectInformation: allOpen && !uncertain && !effects.uses("secret choice"),
  };
}

/** Each build is emitted when it is first needed. */
export class CompiledGame implements Engine {
  readonly info: GameInfo;
  readonly layout: Layout;
  private readonly effects: Effects;
  private bare: Machine | undefined;
  private observed: Machine | undefined;
  private traced: CompiledGame | undefined;
  private replayer: Replayer | undefined;
  private features: Senses | undefined;

  constructor(private readonly source: Program) {
    const settled = settleReads(withSecretOrders(source));
    const program = outlineThreads(simplify(withImpliedNarration(settled)));
    this.layout = new Layout(program);
    this.effects = new Effects(program);
    this.info = infoOf(this.layout, this.effects);
  }

  newState(): State {
    this.bare ??= buildMachine(this.layout, this.effects, false);
    return new BareState(this.bare);
  }

  observe(chance: Chance): CompiledObservedState {
    this.observed ??= buildMachine(this.layout, this.effects, true);
    return new CompiledObservedState(this.observed, () => this.sampling()).start(chance);
  }

  trace(chance: Chance): CompiledTracedState {
    this.traced ??= new CompiledGame(withTraces(this.source));
    const { traced } = this;
    traced.observed ??= buildMachine(traced.layout, traced.effects, true);
    return new CompiledTracedState(traced.observed, () => traced.sampling()).start(chance);
  }

  vocabulary(): Vocabulary {
    return vocabularyOf(this.layout, this.effects);
  }

  /** What a game keeps on the heap is not laid open by its rules, so such a game has none. */
  senses(): Senses | undefined {
    if (this.effects.uses("store") || this.effects.uses("native")) return undefined;
    this.features ??= new RuleSenses(this.source, this.effects, this.newState() as BareState);
    return this.features;
  }

  observationFeatures(): readonly string[] {
    return observerOf(this.layout, this.effects).features;
  }

  private sampling(): Replayer {
    if (this.replayer) return this.replayer;
    const inquiry = { clues: new Clues(this.layout.program), listener: new Listener() };
    this.replayer = new Replayer(this, buildMachine(this.layout, this.effects, true, inquiry), inquiry.listener);
    return this.replayer;
  }
}

export function compileProgram(program: Program): CompiledGame {
  return new CompiledGame(program);
}
