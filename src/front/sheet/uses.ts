/** The words that a game's rules use, which tell whether they read a column. */
import {
  type Alternative,
  type Declaration,
  type Expr,
  type ExprOf,
  type SourceFile,
  type Statement,
  walk,
} from "../cw/ast.js";

export interface Uses {
  readonly options: ReadonlySet<string>;
  /** Names and texts. The name of a variable counts only where it is read from something, as in `card.count`. */
  readonly words: ReadonlySet<string>;
  /** Those of them that a card's value may be compared with: not what is only said to people, or put on a card. */
  readonly values: ReadonlySet<string>;
  readonly locations: ReadonlySet<string>;
  /** All that the rules declare or name, as they spell it. */
  readonly names: ReadonlySet<string>;
  /** Whether the rules have any move. */
  readonly moves: boolean;
  /** Whether some move offers the cards' abilities. In any other game, a column of them is only text. */
  readonly abilities: boolean;
  /** Whether some move plays a card at its target. */
  readonly targets: boolean;
}

/** The parts of a node that are only said to people, or put on a card. */
function shownBy(node: Expr | Statement | Declaration): readonly Expr[] {
  if (node.kind === "cards") return node.body.attributes.flatMap(({ values }) => values.map(({ value }) => value));
  if (node.kind === "choose")
    return [node.prompt, ...node.alternatives.map(({ caption }) => caption)].flatMap((words) => words ?? []);
  if (node.kind === "ability") return node.move.caption ?? [];
  if (node.kind === "assign") return node.reason?.words ?? [];
  if (node.kind === "state") return node.items.flatMap(({ label }) => label ?? []);
  if (node.kind === "tell" || node.kind === "fail") return node.parts;
  return ("words" in node && node.words) || [];
}

export function usesOf(files: readonly SourceFile[]): Uses {
  const [options, words, bare, declared, names] = Array.from({ length: 5 }, () => new Set<string>());
  const members: ExprOf<"member">[] = [];
  const locations = new Set<string>();
  const moves: Alternative[] = [];
  const shown = new Set<Expr>();
  const values = new Set<string>();
  walk(
    files.map((file) => file.declarations),
    (node) => {
      const { kind, name, attribute } = node as {
        kind: string;
        name?: { text?: string };
        attribute?: { text: string };
      };
      if (name?.text) names.add(name.text);
      if (node.kind === "players") for (const seat of node.names) names.add(seat.text);
      for (const part of shownBy(node)) shown.add(part);
      if ((node.kind === "name" || node.kind === "text") && !shown.has(node))
        values.add(node.kind === "name" ? node.name : node.value);
      if (node.kind === "name") bare.add(node.name);
      else if (node.kind === "text") words.add(node.value);
      else if (node.kind === "member") members.push(node);
      else if (node.kind === "choose") moves.push(...node.alternatives);
      else if (node.kind === "keyword") words.add(node.name.text);
      else if (node.kind === "option") options.add(node.name.text);
      else if (node.kind === "state")
        for (const item of node.items) (item.kind === "location" ? locations : declared).add(item.name.text);
      else if (kind === "precedence" || kind === "points") words.add((attribute ?? name)?.text ?? "");
    },
  );
  // `hand.count` is a size.
  const isMany = (of: Expr): boolean =>
    of.kind === "where" || locations.has(of.kind === "name" ? of.name : of.kind === "member" ? of.name.text : "");
  for (const { of, name } of members) if (name.text !== "count" || !isMany(of)) words.add(name.text);
  for (const word of bare) if (!declared.has(word)) words.add(word);
  return {
    options,
    words,
    values: new Set([...values].filter((value) => words.has(value))),
    locations,
    names: new Set([...names, ...bare, ...declared, ...locations]),
    moves: moves.length > 0,
    abilities: moves.some(({ offersAbilities }) => offersAbilities),
    targets: moves.some(({ aimed }) => aimed),
  };
}
