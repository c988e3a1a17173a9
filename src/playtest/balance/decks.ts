/** Which deck beats which. */

import type { Policy } from "../../bots/learn/policy.js";
import type { GameInfo } from "../../core/engine.js";
import type { Game } from "../../core/match-types.js";
import type { Run } from "../report/run.js";
import type { Decks } from "../seat-settings.js";
import { type Mean, mean, overTrainings, sharedLuck } from "../statistics.js";
import { emptyTally, mergeTally, sumsOf, type Tally } from "../tally.js";
import type { Lab } from "./lab.js";
import { type Panel, playAmongThemselves, runOf, selfPlay, trainAll } from "./panel.js";
import { matrixOf } from "./plans.js";
import type { Matrix } from "./types.js";
import { type Build, variant } from "./variants.js";

/** Two decks in their seats, and bots that have learned to play them. */
export interface Pairing {
  readonly decks: readonly string[];
  readonly game: Game;
  readonly policies: readonly Policy[];
}

const TRAININGS = 2;
const NEW_DECK = 3;

/** With those of the decks that no seat has brought. */
export function cardNames({ cards, decks }: GameInfo): string[] {
  return [
    ...new Set([...cards.map(({ name }) => name), ...(decks?.lists.flatMap((list) => Object.keys(list.cards)) ?? [])]),
  ];
}

/**
 * Every two decks meet with each in the first seat, and bots train for each such meeting. In `run`, all their games,
 * each deck has had each seat equally often.
 */
export async function compareDecks(
  lab: Lab,
  panel: Panel,
  { names, options, seated }: Decks,
  build: Build,
): Promise<{ matrix: Matrix; pairings: Pairing[]; run: Run }> {
  const orders = names.flatMap((first, at) =>
    names.slice(at + 1).flatMap((second) => [
      [first, second],
      [second, first],
    ]),
  );
  // A deck that the bots have never held would lose for that reason alone, so most of the time goes on learning it.
  const weights = orders.map(
    (decks, at) => 1 + (at % 2 === 0 ? NEW_DECK * decks.filter((name) => !seated.includes(name)).length : 0),
  );
  const games = await Promise.all(
    orders.map((decks) =>
      variant(
        build,
        panel.game,
        decks.map((to, seat) => ({ name: options[seat], to })),
      ),
    ),
  );
  const pairings: (Pairing & { tallies: Tally[]; wins: Mean[][] })[] = [];
  for (const [at, game] of games.entries()) {
    const part = lab.part(weights[at] / weights.slice(at).reduce((sum, weight) => sum + weight));
    const froms = at % 2 === 0 ? panel.policies : pairings[at - 1].policies;
    const policies = await trainAll(
      part.part(1 - 0.3 / weights[at]),
      froms.slice(0, Math.max(TRAININGS, lab.threads)).map((from) => ({ game, from })),
    );
    const tallies = await (at % 2 === 0
      ? playAmongThemselves(part, game, policies)
      : playAsMany(part, game, policies, pairings[at - 1].tallies));
    pairings.push({
      decks: orders[at],
      game,
      policies,
      tallies,
      wins: [0, 1].map((seat) => tallies.map((tally) => mean(sumsOf(tally, "sideWins", seat)))),
    });
  }
  const luck = sharedLuck(pairings.map(({ wins: [first] }) => first));
  const result = (own: string, other: string): Mean | null => {
    const [first, second] = [
      [own, other],
      [other, own],
    ].map((decks, seat) => pairings.find((each) => String(each.decks) === String(decks))?.wins[seat]);
    if (!first || !second) return null;
    const both = first.map((one, at) => ({
      value: (one.value + second[at].value) / 2,
      error: Math.hypot(one.error, second[at].error) / 2,
      count: one.count + second[at].count,
    }));
    return overTrainings(both, luck);
  };
  return {
    matrix: matrixOf(
      names,
      names.map((own) => names.map((other) => result(own, other))),
      true,
    ),
    pairings,
    run: runOf(
      panel.game,
      pairings[0].tallies.map((_, at) => pairings.map(({ tallies }) => tallies[at]).reduce(mergeTally, emptyTally())),
    ),
  };
}

function playAsMany(lab: Lab, game: Game, policies: readonly Policy[], earlier: readonly Tally[]): Promise<Tally[]> {
  return Promise.all(
    policies.map(async (policy, at) => {
      const job = selfPlay(game, policy, lab.seed(), "results");
      return (await lab.perform({ job, first: 0, end: earlier[at].games })).tally;
    }),
  );
}
