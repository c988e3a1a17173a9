/** The syntax tree of a rules file: plain data, with names not yet resolved. */
import type { Span } from "../../core/diagnostic.js";
import type { Visibility } from "../../core/view.js";

export interface Name {
  readonly text: string;
  readonly span: Span;
}

export type Ordering = "<" | "<=" | ">" | ">=";
export type Operator =
  | ("+" | "-" | "*" | "/" | "mod")
  | ("and" | "or" | "is" | "is not" | Ordering | "in" | "has")
  | ("with" | "without" | "after" | "before" | "..");

export type Facing = "up" | "down";

type Expressions =
  | { kind: "number"; value: number }
  | { kind: "text"; value: string }
  /** Also `true`, `false`, `none`, `it`, `player`, `others` and the like: any of them may be redefined. */
  | { kind: "name"; name: string }
  /** `[a, b]` keeps its items apart; `(a, b)` is `joined`, and pools them if they are cards or locations. */
  | { kind: "list"; items: Expr[]; joined: boolean; ofCopies?: boolean }
  /** `hand.size` and `size of hand`. */
  | { kind: "member"; of: Expr; name: Name }
  | { kind: "index"; of: Expr; index: Expr }
  | { kind: "call"; name: Name; args: Expr[] }
  /** `words` follow `announce ... as`. */
  | {
      kind: "unary";
      operator: "not" | "-" | "announce" | "roll" | "new" | "printed";
      of: Expr;
      words?: readonly Expr[];
    }
  | { kind: "binary"; operator: Operator; left: Expr; right: Expr }
  | { kind: "if"; test: Expr; yes: Expr; no: Expr }
  /** `hand where TEST`, or with a name for the item, `each c in hand where TEST`. */
  | { kind: "where"; of: Expr; item?: Name; test: Expr }
  /** `[VALUE for ITEM in OF]`. */
  | { kind: "map"; of: Expr; item: Name; value: Expr }
  /** `sum BY of OF`, `highest of OF by BY`, `OF sorted by BY`, `OF grouped by BY`. */
  | { kind: "keyed"; word: "sum" | "highest" | "lowest" | "sorted" | "groups"; of: Expr; item?: Name; by?: Expr }
  /** `any hand where ...`, or in a combo `all suit is hearts`. */
  | { kind: "quantifier"; word: "any" | "all"; of: Expr }
  /** `top 3 of deck`. */
  | { kind: "take"; end: "first" | "last" | "bottom" | "top" | "random"; count: Expr; of: Expr }
  /** `same suit`, `adjacent rank using low_ace`, `distinct rank of hand`. */
  | { kind: "term"; word: "same" | "distinct" | "adjacent"; key: Expr; using?: Name }
  | { kind: "every"; combo: Expr; of: Expr }
  /** `best split of OF into COMBO by lowest BY`. */
  | { kind: "split"; of: Expr; combo: Expr; by?: Expr }
  /** `best POINTS of OF up to LIMIT`. */
  | { kind: "best"; points: Name; of: Expr; limit?: Expr }
  /** `create 2 Sprout in board`, and with `copy`, `create a copy of card in board`. */
  | { kind: "create"; count?: Expr; what: Expr; copy: boolean; to: Expr }
  /** Made by the front end: a card's legal targets of one type, or whether it may be played without one. */
  | { kind: "targets"; card: Expr; want: "card" | "player" | "no need" | "any" }
  /** Made by the front end: whether there is a way to make the next step of a move. */
  | { kind: "possible"; move: Alternative }
  /** Without `count`, all the cards. With `toEach`, once for each player. */
  | { kind: "deal"; count?: Expr; from: Expr; to: Expr; toEach?: boolean; under?: boolean; face?: Facing };

export type Expr = Readonly<Expressions & { span: Span }>;
export type ExprOf<Kind extends Expr["kind"]> = Expr & { readonly kind: Kind };

export interface Param {
  readonly name: Name;
  /** A `where` at its top may use the parameter's name. */
  readonly from: Expr;
  /** `some cards`, `3 cards`, `up to 3 cards`. Without `min`, at least one. */
  readonly subset?: { readonly min?: Expr; readonly max?: Expr };
  readonly joined?: boolean;
  /** The word before it, as in `for 2 wants from stall`. */
  readonly link?: string;
}

/** `costing 2 mana`. */
export interface Cost {
  readonly amount: Expr;
  readonly purse: Expr;
}

/** `for "fifteens" using cards`. */
export interface Reason {
  readonly words: Expr[];
  readonly cards?: Expr;
  /** Made by the front end, for a payment: the log is to say how much it was, where it can. */
  readonly implied?: boolean;
}

/** `figure "pot" = sum stake of players`. */
export interface Figure {
  readonly title: string;
  readonly isPrivate: boolean;
  readonly value: Expr;
  readonly span: Span;
}

export interface Alternative {
  /** Words with single spaces between. */
  readonly label: string;
  readonly params: Param[];
  readonly guard?: Expr;
  readonly guardMessage?: string;
  readonly otherwise?: boolean;
  /** `at its target`. */
  readonly aimed?: boolean;
  /** `for its ability`. */
  readonly offersAbilities?: boolean;
  /** Set by the front end, which makes one such move for each ability. */
  readonly ability?: Ability;
  readonly costs?: Cost[];
  /** `once a turn`, `3 times a turn`. */
  readonly limit?: Expr;
  readonly caption?: Expr[];
  /** It opens with its `must` lines. Without a body, the parameters can be used after the choice. */
  readonly body?: Block;
  readonly span: Span;
}

export type Command = "nothing" | "end game" | "end turn" | "reverse turns" | "cancel" | "continue" | "leave loop";

type Statements =
  | { kind: "command"; command: Command }
  /** A rule's call, a `deal` or an `announce`. */
  | { kind: "do"; value: Expr }
  | { kind: "let"; name: Name; value: Expr }
  | { kind: "assign"; target: Expr; operator: "=" | "+=" | "-=" | "*=" | "/="; value: Expr; reason?: Reason }
  /** An `else if` is a `no` that holds one `if`. */
  | { kind: "if"; test: Expr; yes: Block; no?: Block }
  | { kind: "for"; item: Name; of: Expr; body: Block }
  | { kind: "while"; test: Expr; body: Block }
  | { kind: "repeat"; count?: Expr; until?: Expr; body: Block }
  | { kind: "stage"; name: Name; body: Block }
  | { kind: "endStage"; name?: Name }
  /** `each player:` is `as players:`; `who` is a player, a team or a list of either. */
  | { kind: "as"; who: Expr; body: Block }
  | { kind: "turns"; from?: Expr; once: boolean; until?: Expr; body: Block }
  | { kind: "next"; who: Expr }
  | { kind: "together"; among?: Expr; body: Block }
  | {
      kind: "choose";
      mode: "choose" | "may" | "anyone may";
      alternatives: Alternative[];
      by?: Expr;
      among?: Expr;
      secret?: boolean;
      prompt?: Expr[];
      /** The `else` of a `may`. */
      declined?: Block;
    }
  | { kind: "must"; test: Expr; ifAble: boolean; message?: string }
  | { kind: "return"; value?: Expr }
  | { kind: "run"; card: Expr; name: Name; args: Expr[] }
  | { kind: "move"; cards: Expr[]; from?: Expr; to: Expr; under?: boolean; face?: Facing }
  /** `target gets power + 3 until turn ends`. */
  | { kind: "change"; subject: Subject; changes: Change[]; until?: TriggerEvent }
  /** `until turn ends:` and `once:`, over rules that are in force so long. */
  | { kind: "lasting"; once: boolean; until?: TriggerEvent; rules: (Trigger | Aura)[] }
  /** Made by the front end: counts a move that has a limit. */
  | { kind: "tally" }
  /** `offer GIFTS to PARTNER for WANTS`. */
  | { kind: "offer"; gifts: Expr; partner: Expr; wants: Expr; body?: Block; declined?: Block }
  /** `on the stack at victim:`. Its block can be answered before it runs. */
  | { kind: "stacked"; target?: Expr; body: Block }
  /** Made by the front end: records the target that a move has picked. */
  | { kind: "aim"; card: Expr; target?: Expr }
  | { kind: "shuffle"; places: Expr[] }
  | { kind: "rotate"; what: Expr; by?: Expr }
  | { kind: "show"; cards: Expr; to?: Expr }
  | { kind: "turn"; cards: Expr; face: Facing }
  | { kind: "tell"; to: Expr; parts: Expr[] }
  /** `sum up`, and `pause to say`. */
  | { kind: "pause"; closesDeal: boolean; words: Expr[] }
  /** `fail "why"`: an error of the rules. */
  | { kind: "fail"; parts: Expr[] }
  /** `out`, `P is out`, `back in`. */
  | { kind: "out"; who?: Expr; out: boolean }
  /** `Thieves see each other`. */
  | { kind: "meet"; team: Expr }
  | { kind: "result"; who: Expr; wins: boolean }
  | { kind: "measure"; name: string; value: Expr };

export type Statement = Readonly<Statements & { span: Span }>;
export type StatementOf<Kind extends Statement["kind"]> = Statement & { readonly kind: Kind };
export type Block = readonly Statement[];

/** A value in a list of them: `2..9`, `10 "T"`, `clubs "C" (colour black)`. */
export interface ValueSpec {
  readonly value: Expr;
  /** How a move writes it, and then other ways to type it. */
  readonly spellings: string[];
  readonly attributes: { readonly name: Name; readonly value: Expr }[];
}

/** `any` widens a card's trigger from its holder's turn or location to everyone's. */
export type TriggerEvent =
  | { readonly kind: "enters" | "leaves"; readonly card: Name; readonly place: Expr; readonly any: boolean }
  | { readonly kind: "runs out"; readonly place: Expr; readonly any: boolean }
  | { readonly kind: "turn"; readonly edge: "starts" | "ends"; readonly any: boolean }
  | { readonly kind: "stage"; readonly edge: "starts" | "ends"; readonly name?: Name }
  | { readonly kind: "game"; readonly edge: "starts" | "ends" }
  | { readonly kind: "whenever"; readonly test: Expr };

export interface Trigger {
  readonly kind: "trigger";
  readonly event: TriggerEvent;
  readonly condition?: Expr;
  readonly whileIn?: Expr;
  readonly body: Block;
  readonly span: Span;
}

/** Some cards or players. With `others`, not the card whose rule it is. */
export interface Subject {
  readonly of: Expr;
  readonly others: boolean;
}

/** `power + 1` and `cost - 1` add; `power = 0`, `guard` and `no guard` set. */
export interface Change {
  readonly attribute: Name;
  readonly sets: boolean;
  readonly value: Expr;
}

/** A change to whichever cards fit, for as long as its own rule is in force. */
export interface Aura {
  readonly kind: "aura";
  readonly subject: Subject;
  readonly changes: Change[];
  readonly condition?: Expr;
  readonly whileIn?: Expr;
  readonly span: Span;
}

/** `target: a card in any board or a player`. With `ifAble`, the card may be played when there is none. */
export interface Target {
  readonly kind: "target";
  readonly cards: Subject[];
  readonly players: Expr[];
  readonly ifAble: boolean;
  readonly span: Span;
}

/** A move of a card's own. */
export interface Ability {
  readonly kind: "ability";
  readonly move: Alternative;
  readonly whileIn?: Expr;
  readonly span: Span;
}

export type CardRule = Procedure | Trigger | Aura | Target | Ability;

/** `rule NAME(params):`, a card's `on NAME:`, and `before NAME(params):`. */
export interface Procedure {
  readonly kind: "rule" | "on" | "before";
  readonly name: Name;
  readonly params: Name[];
  readonly whileIn?: Expr;
  /** The keyword whose block it is. It then runs beside the card's own. */
  readonly keyword?: string;
  readonly body: Block;
  readonly span: Span;
}

/** The inside of a `cards`, `pack` or `card` block. */
export interface CardBody {
  /** `copies` is among them. */
  readonly attributes: { readonly name: Name; readonly values: ValueSpec[] }[];
  /** Each `written` line: attributes' names and texts. The first gives the name, and the rest other ways to type it. */
  readonly written: Expr[][];
  readonly columns: ColumnLine[];
  readonly rules: CardRule[];
}

/** `column "Qty" is copies`. Without `attribute`, the column is ignored. */
export interface ColumnLine {
  readonly heading: Name;
  readonly attribute?: Name;
  /** `column types is a list`. */
  readonly isList?: boolean;
}

/** `top left: cost`; or with `word`, `icon coin: two-coins, gold`. */
export interface FaceLine {
  readonly key: Name;
  readonly word?: Name;
  readonly values: Name[];
}

/** `2 standard_cards where rank >= 9`, or with a card's name, `7 Penny`. */
export interface PackUse {
  readonly pack: Name;
  readonly times?: Expr;
  readonly where?: Expr;
}

export interface LocationDecl {
  readonly kind: "location";
  readonly name: Name;
  readonly count?: Expr | "growing";
  readonly visibility: Visibility;
  readonly order: "pile" | "set";
  readonly label?: Expr[];
  readonly packs: PackUse[];
  /** `of a deck`. */
  readonly ofDeck?: boolean;
  readonly layout: { readonly name: Name; readonly value: Expr }[];
}

export interface VariableDecl {
  readonly kind: "variable";
  readonly name: Name;
  readonly label?: Expr[];
  readonly offTable?: boolean;
  /** `name[4] = 0` is a list of four. */
  readonly count?: Expr;
  readonly visibility: Visibility;
  readonly value: Expr;
}

/** `prefer` and `avoid` lines have no `value`. */
export interface Preference {
  readonly label: Name;
  readonly avoid?: boolean;
  readonly test?: Expr;
  readonly value?: Expr;
}

export type ExampleStep = Readonly<
  (
    | { kind: "move"; seat: Name; move: string }
    | { kind: "legal"; seat: Name; move: string; legal: boolean; reason?: string }
    | { kind: "expect"; test: Expr }
    | { kind: "over"; over: boolean }
    | { kind: "waiting"; seats: Name[] }
    | { kind: "winners"; seats: Name[] }
  ) & { span: Span }
>;

export interface Example {
  readonly kind: "example";
  readonly title: string;
  readonly players?: number;
  readonly options: { readonly name: Name; readonly value: string }[];
  readonly stage?: Name;
  readonly arrange: Block;
  readonly steps: ExampleStep[];
  readonly span: Span;
}

type Declarations =
  | { kind: "game"; title: string }
  /** Either the counts allowed, or the seats' names. */
  | { kind: "players"; counts: number[]; usually?: number; names: Name[] }
  /** `teams 2`, `teams of 2`, or by name. A named team without seats takes alternate ones. */
  | { kind: "teams"; count?: Expr; size?: Expr; named: { name: Name; seats: Expr[] }[] }
  /** `hidden teams Guests, Thieves by mask`. */
  | { kind: "hidden teams"; names: Name[]; by: Expr }
  | { kind: "keyword"; name: Name; reminder?: string; rules: CardRule[] }
  | { kind: "goal"; lowestWins: boolean }
  | { kind: "use"; path: string }
  /** `choices[0]` is the default. `range` is that of `option cards = 7 in 1..12`. */
  | { kind: "option"; name: Name; choices: Expr[]; range?: Expr }
  /** `cards in PLACE:`, `cards in PLACE from "FILE"`, `pack NAME:` and `card NAME [in PLACE]:`. */
  | {
      kind: "cards";
      form: "cards" | "pack" | "card" | "deck";
      name?: Name;
      place?: Expr;
      file?: Name;
      sheet?: Name;
      /** The attribute that says how many of each card a deck has. */
      column?: Name;
      /** `token NAME:` is a `card` block, and `tokens from ...` and `token copy of any card` are `cards` blocks. */
      token?: { lives: Name[]; copying?: Expr };
      packs: PackUse[];
      body: CardBody;
    }
  /** Without selectors, it is for every card. */
  | { kind: "face"; selectors: Name[]; lines: FaceLine[] }
  /** Lowest first. Values joined by `or` share a level. */
  | { kind: "precedence"; name: Name; attribute?: Name; values: ValueSpec[] }
  /** A line without selectors is `otherwise`. */
  | { kind: "points"; name: Name; attribute?: Name; lines: { selectors: Expr[]; test?: Expr; values: Expr[] }[] }
  | { kind: "combo"; name: Name; params: Name[]; value: Expr }
  | { kind: "define"; name: Name; params: Name[]; value: Expr }
  | {
      kind: "state";
      owner: "table" | "player" | "team" | "card";
      only?: Name[];
      /** `each card while in board:`. */
      within?: Name[];
      items: (LocationDecl | VariableDecl)[];
      figures?: Figure[];
    }
  | { kind: "play"; body: Block }
  | { kind: "strategy"; name: Name; preferences: Preference[] }
  /** Taken when the game ends. */
  | { kind: "measure"; name: string; value: Expr }
  /** `limit cost to at least 0`. */
  | { kind: "bound"; name: Name; least?: Expr; most?: Expr }
  /** `limit 50000 moves`. */
  | { kind: "limit"; moves: number };

export type Declaration = Readonly<Declarations & { span: Span }> | CardRule | Example;
export type DeclarationOf<Kind extends Declaration["kind"]> = Declaration & { readonly kind: Kind };

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  /** The comment that opens the file, or follows its `game` line. */
  readonly howToPlay: string;
  readonly declarations: Declaration[];
  /** The words of lines that could not be read. They may have declared names, so uses of these are not reported. */
  readonly unread: string[];
}

/** Calls `visit` on every node under `root` that has a `kind`. */
export function walk(root: unknown, visit: (node: Expr | Statement | Declaration) => void): void {
  if (typeof root !== "object" || root === null) return;
  if ("kind" in root && "span" in root) visit(root as Expr | Statement | Declaration);
  for (const [key, child] of Object.entries(root)) if (key !== "span") walk(child, visit);
}

export function mentions(root: unknown, name: string): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= node.kind === "name" && node.name === name;
  });
  return found;
}

export const nameOf = (node: ExprOf<"name">): Name => ({ text: node.name, span: node.span });

/** Whether it gives or takes a yes or no. */
export const isTruth = ({ value }: Change): boolean => value.kind === "name" && /^(true|false)$/.test(value.name);

export const textAt = (span: Span, value: string): Expr => ({ kind: "text", value, span });

/** A text that is the same for trees that say the same, wherever they are written. */
export function wording(root: unknown): string {
  return JSON.stringify(root, (key, value) => (key === "span" ? undefined : value));
}
