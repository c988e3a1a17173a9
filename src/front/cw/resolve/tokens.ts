/** Tokens. All of them exist from the start, in a location that no view shows, and go back there when they leave play. */

import type { Family } from "../../../ir/program.js";
import type * as Ast from "../ast.js";
import { walk } from "../ast.js";
import { fault } from "../messages.js";
import { STACKED_PATH } from "../standard.js";
import type { Declarations } from "./declarations.js";
import type { Draft, Pack } from "./pack.js";

export type TokenBlock = Ast.DeclarationOf<"cards"> & Required<Pick<Ast.DeclarationOf<"cards">, "token">>;

export const SPARE = "spare_tokens";
/** How many there are of a token, and of the copies of one card, unless the rules say. */
const USUAL_TOKENS = { own: 20, copies: 3 };

export function tokenBlocks(game: Declarations): TokenBlock[] {
  return game.declared("cards").filter((block): block is TokenBlock => block.token !== undefined);
}

export function declareSpare(game: Declarations): void {
  const [first] = tokenBlocks(game);
  if (!first) return;
  const earlier = game.slots.table.get(SPARE);
  if (earlier) game.report(fault(earlier.span, "declared-twice", SPARE, first.span.line));
  game.spare = { name: SPARE, owner: "table", kind: "set", visibility: "open", unlisted: "always" };
  game.families.push(game.spare);
  game.slots.table.set(SPARE, { family: game.spare, span: { ...first.span, length: 0 } });
}

function tokensOf(pack: Pack, block: TokenBlock): Draft[] {
  const isCounted = block.body.attributes.some(({ name }) => name.text === "copies");
  return pack
    .draftsOf(block)
    .map((draft) => (isCounted || draft.isCounted ? draft : { ...draft, copies: USUAL_TOKENS.own }));
}

/** A token for each card in the game that may be copied. The block's own attributes replace the card's. */
function copiesFor(game: Declarations, pack: Pack, block: TokenBlock, where: Ast.Expr): (Draft & { kind: string })[] {
  const [{ attributes: extra }] = pack.rows(block);
  const copies = pack.copiesOf(extra.get("copies") ?? USUAL_TOKENS.copies, block.span);
  extra.delete("copies");
  const cards = [...pack.designs.values()].filter((design) => !game.tokens.has(design));
  const drafts = cards.map(({ homes, ...design }) => ({ ...design, copies: homes.length > 0 ? copies : 0 }));
  return pack.fitting(drafts, where).map((draft) => ({
    ...draft,
    kind: draft.name,
    name: `${draft.name}_copy`,
    aliases: [],
    attributes: new Map([...draft.attributes, ...extra]),
    rules: [...draft.rules, ...block.body.rules],
  }));
}

export function placeTokens(game: Declarations, pack: Pack, block: TokenBlock): void {
  const { copying } = block.token;
  const drafts = copying ? copiesFor(game, pack, block, copying) : tokensOf(pack, block);
  for (const draft of drafts) {
    const earlier = pack.designs.get(draft.name);
    if (earlier && (earlier.homes.length > 0 || game.tokens.has(earlier))) {
      const own = [draft.span, earlier.span].filter(({ file }) => file !== STACKED_PATH);
      throw own.length === 1
        ? fault(own[0], "stack-word", draft.name)
        : fault(draft.span, "same-card-name", draft.name, earlier.span.line);
    }
    if (game.spare) pack.place([draft], pack.homes(game.spare));
    const design = pack.designs.get(draft.name);
    if (design) game.tokens.set(design, block);
  }
}

export function familiesNamed(game: Declarations, names: readonly Ast.Name[]): Family[] {
  return names.flatMap((name) => {
    const found = game.families.filter((family) => family.name === name.text);
    if (found.length === 0)
      throw game.unknown(
        name,
        "unknown-location",
        game.families.map((family) => family.name),
      );
    game.note(name, "location", game.slots[found[0].owner].get(name.text)?.span);
    return found;
  });
}

function lastName(node: Ast.Expr): string | undefined {
  if (node.kind === "index" || node.kind === "unary") return lastName(node.of);
  return node.kind === "name" ? node.name : node.kind === "member" ? node.name.text : undefined;
}

/** Where each token may be: where its block says, or else wherever a `create` could make it. */
export function settleTokens(game: Declarations): void {
  const creates: Ast.ExprOf<"create">[] = [];
  if (game.spare) walk(game.rulesWritten, (node) => node.kind === "create" && creates.push(node));
  for (const [design, { token, span }] of game.tokens) {
    game.declare(["*"], () => {
      const isFor = ({ what, copy }: Ast.ExprOf<"create">): boolean =>
        copy || what.kind !== "name" || what.name === design.kind || !game.cards.named(what.name);
      const made = creates.filter(isFor).map(({ to }) => game.families.filter(({ name }) => name === lastName(to)));
      if (token.lives.length === 0 && made.some((found) => found.length === 0))
        throw fault(span, "token-without-place");
      game.tokenHomes.set(
        design,
        token.lives.length > 0 ? familiesNamed(game, token.lives) : [...new Set(made.flat())],
      );
    });
  }
}
