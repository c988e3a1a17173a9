/** Options of which each seat has its own, such as its deck. Where they differ, wins by seat do not speak of the seats. */
import type { GameInfo, OptionInfo } from "../core/engine.js";
import type { Fairness } from "./report/types.js";

export interface Decks {
  readonly names: readonly string[];
  /** By seat: the option that picks its deck, and the deck that it has. */
  readonly options: readonly string[];
  readonly seated: readonly string[];
}

const MOST_DECKS = 8;
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];
/** What is numbered in these is a part of the game, and not a seat. */
const OF_THE_GAME = /(^|_)(round|turn|phase|stage|age|era|level|tier|row|lane|place|prize)s?(_|\d|$)/i;

/** Each group has an option for each seat: deck1 and deck2, first_hand and second_hand, north_life and south_life. */
export function seatOptions({ options, players, seatNames }: GameInfo): OptionInfo[][] {
  if (players < 2) return [];
  const markings = [
    seatNames.map((_, seat) => `${seat + 1}`),
    ORDINALS.slice(0, players),
    seatNames.map((name) => name.toLowerCase()),
  ];
  return markings.flatMap((marks) =>
    options
      .filter(({ name }) => name.includes(marks[0]) && !OF_THE_GAME.test(name))
      .map(({ name }) => marks.flatMap((mark) => options.filter((each) => each.name === name.replace(marks[0], mark))))
      .filter((group) => group.length === players),
  );
}

/** Those in which the seats differ, but for the ones that the games gave to each seat in turn. */
export function unlikeSeats(info: GameInfo, rotated: readonly string[] = []): Pick<Fairness, "unlike"> {
  const unlike = seatOptions(info)
    .filter((group) => !rotated.includes(group[0].name) && group.some(({ value }) => value !== group[0].value))
    .map((group) => group.map(({ name, value }) => ({ name, value })));
  return unlike.length > 0 ? { unlike } : {};
}

/** A game has decks if it says so, or if it has an option for each seat, as deck1 and deck2, with the same words to choose from. */
export function decksOf(info: GameInfo): Decks | undefined {
  const { options, decks } = info;
  if (decks) {
    const seated = decks.options.map((name) => String(options.find((option) => option.name === name)?.value));
    return decks.lists.length > 1
      ? { names: decks.lists.map(({ name }) => name), options: decks.options, seated }
      : undefined;
  }
  const group = seatOptions(info).find(
    ([{ choices = [] }, ...others]) =>
      choices.length > 1 &&
      choices.every((choice) => typeof choice === "string") &&
      others.every((other) => String(other.choices?.toSorted()) === String(choices.toSorted())),
  );
  return (
    group && {
      names: (group[0].choices ?? []).map(String),
      options: group.map(({ name }) => name),
      seated: group.map(({ value }) => String(value)),
    }
  );
}

/** Whether `balance` has every two decks meet. */
export function hasMatrix(info: GameInfo): boolean {
  return info.players === 2 && (decksOf(info)?.names.length ?? Number.POSITIVE_INFINITY) <= MOST_DECKS;
}
