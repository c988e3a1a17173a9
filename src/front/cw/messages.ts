/** Every message about a rules file, by its code: what is wrong, and then what to try. `{0}` is the first detail. */
import type { Diagnostic, Span } from "../../core/diagnostic.js";
import { closest } from "../../core/suggest.js";
import { isWord } from "./words.js";

export const SOURCE_LIMITS = {
  characters: 4_000_000,
  files: 200,
  /** Blocks within blocks. */
  indents: 60,
  /** Brackets and phrases within each other. */
  brackets: 120,
  /** Operators in one expression, and `else if`s in a row. */
  operators: 300,
  /** All nesting together, through the rules and defines that call each other. */
  depth: 500,
  /** Expressions and statements lowered. */
  steps: 500_000,
  locations: 10_000,
  /** Locations that one `name[]` may grow to. */
  growing: 120,
  /** Values in a card's list. */
  listed: 100,
  messages: 100,
} as const;

const MESSAGES = {
  "missing-file": ['There is no file "{0}".', "Paths start from the folder of the file that names them."],
  "absolute-path": ['"{0}" is not a relative path.', "Keep the file beside the rules, and give its name from there."],
  "wrong-file-kind": ['"{0}" is not a {1} file.', "Rules can read only other rules (.cw) and cards (.csv or .xlsx)."],
  "too-many-files": ["This game uses more than {0} files.", "Join some of its modules."],
  "file-too-large": ["This file is too large: the limit is {0} characters.", "Check that it is the right file."],
  "not-text": ["This is not a text file.", "Save the rules as plain text."],
  "too-deep": [
    "This is nested too deeply: the limit is {0} levels.",
    "Give parts of it names, with let, define or rule.",
  ],
  "too-long": ['This has more than {0} operators or "else if"s in a row.', "Split it up, with let or define."],
  "too-complex": [
    "These rules unfold into more than can be compiled.",
    "Look for combos, points or rules that use each other many times over.",
  ],
  "too-many-messages": ["There are more than {0} problems; the rest are not shown."],

  "uneven-indent": ["This line's indent matches no line above it.", "Line it up with the other lines of its block."],
  "stray-indent": ["This line is indented, but the one above opens no block.", "Line it up with the line above."],
  "missing-colon": ["A line that opens a block must end with a colon.", 'Add ":" here.'],
  "empty-block": ["Nothing follows this colon.", 'Indent the lines that belong under it, or write "nothing".'],
  "unclosed-text": ["This text has no closing quote.", 'Add a " before the end of the line.'],
  "odd-character": [
    'The character "{0}" has no meaning here.',
    "Remove it, or put it in quotes. A comment starts with #.",
  ],
  "number-too-large": ["{0} is too large a number.", "The largest is 2147483647."],
  unexpected: ['Expected {0} here, but found "{1}".'],
  "line-cut-short": ["The line ends where {0} was expected."],
  "unknown-declaration": [
    '"{0}" does not start anything that a game can declare.',
    "A line at the margin starts with a word such as players, table, rule or play.",
  ],
  "statement-outside": ['"{0}" belongs inside a block.', 'Indent it under "play:" or a rule.'],
  "unknown-statement": ['There is no instruction or rule called "{0}".', 'To make a rule, write "rule {0}():".'],
  "stray-else": ['This "else" follows no "if" or "may".', 'Line it up with its "if".'],
  "bad-run": ['"run" needs a card and one of its blocks.', "For example: run card.play"],
  "late-arrangement": [
    "An example arranges the table before its first move or expectation.",
    'Move this line up, or write a move as "P1: play QS".',
  ],

  "no-players": ["The rules do not say how many play.", 'Add a line such as "players 4" or "players 2..6".'],
  "no-play": ['The rules have no "play:" block.', 'Add "play:", with the steps of the game under it.'],
  "bad-player-range": ["A game has from 1 to {0} players.", "Write the lower number first: players 2..6"],
  "bad-player-count": ["This game is for {0} players, not {1}."],
  "bad-teams": ["{0} players cannot form these teams."],
  "not-in-one-team": ["{0} is in {1} teams.", "Put each player in exactly one."],
  "no-teams": ["This game has no teams.", 'Add a line such as "teams 2".'],
  "unknown-option": ["This game has no option called {0}."],
  "bad-option-value": ['The option "{0}" cannot be {1}: it must be {2}.'],
  "declared-twice": ['"{0}" is already declared, on line {1}.', "Rename or remove one of them."],
  "listed-twice": ['"{0}" is listed twice.', "Remove one of them."],
  "not-fixed": ["This must be known before play starts.", "Use numbers, options and the number of players."],
  circular: ['"{0}" is defined in terms of itself.'],
  "private-on-table": [
    "The table is no player, so nothing of its can be {0}.",
    'Make it "hidden" or "open", or declare it under "each player:".',
  ],
  "location-on-card": ["A card cannot have a location.", 'Declare it under "table:" or "each player:".'],
  "list-on-card": [
    "A card's variable cannot hold a list or a group of cards.",
    "Keep the list on the table or a player.",
  ],
  "untyped-list": [
    "The items of this list need a starting value that shows their kind.",
    'Use 0 or false, or start with "name = []".',
  ],
  "bad-location-count": ["A game may have from 1 to {0} locations."],
  "bad-layout": [
    '"{0}" is not a layout hint.',
    "Use row, column, showing, label and style (stack, fan, row, column or grid).",
  ],

  "too-many-cards": ["A game may have at most {0} cards."],
  "bad-copies": ["{0} is not a number of copies.", "Use a whole number, 0 or more."],
  "bad-range": ["These two values are not the ends of a range.", "List the values one by one."],
  "several-values": [
    '"{0}" can have only one value here.',
    'For several kinds of card use "cards in ...:". For a list on one card, use brackets: "steps: [4, 6, 8]".',
  ],
  "nameless-cards": ["These cards have no attributes to name them by.", 'Add one, such as "name: Coin".'],
  "bad-card-name": ["{0} cannot be a card's name.", 'A name is not empty, and has no "#" or "?".'],
  "same-card-name": [
    'A different card is already called "{0}", on line {1}.',
    'Rename one, or add a "written" line that tells them apart.',
  ],
  "card-without-place": [
    'There is no card called "{0}" to add to.',
    'To make a new card, say where it starts: "card {0} in deck:".',
  ],
  "unknown-card": ["This game has no card called {0}."],
  "bad-attribute-value": ["The {0} of {1} cannot be {2}.", "It must be a value like {3}."],
  "not-csv": ["This is not a CSV file.", "In the spreadsheet program, save or export it as CSV."],
  "csv-empty": [
    "This file has no cards.",
    "It needs a row of headings, such as name and cost, and then a row for each card.",
  ],
  "csv-unclosed-quote": [
    "Row {0} has a quote that is not closed.",
    'A quote inside a quoted cell is written twice: "".',
  ],
  "csv-column-twice": ['Column {1} repeats the heading "{0}".', "Rename or remove one of them."],
  "csv-no-heading": [
    "{0} holds {1}, but that column has no heading.",
    "Give it one, or put quotes round a cell that holds the separator.",
  ],
  "csv-too-wide": ["This row has more than {0} cells.", "Check that it is the right file."],
  "csv-no-name": ["{0} is empty.", "Give the card a name."],
  "csv-not-number": ["{0} holds {1}, where a whole number is needed.", "Correct it, or leave the cell empty."],
  "csv-not-list": [
    "{0} holds {1}, which is no list of whole numbers.",
    "Put commas between them, and format the column as text.",
  ],
  "csv-word-among-numbers": ["{0} holds {1}, in a column of whole numbers.", "It is printed so, but is no number."],
  "csv-untested-variable": [
    "{0} holds {1}, and the rules never test for it.",
    "Arithmetic on it stops the game, and it is neither more nor less than a number. Test for it: card.{2} is {1}",
  ],
  "csv-error-cell": ["{0} holds the error {1}.", "Mend its formula in the spreadsheet program."],
  "csv-no-result": ["{0} holds a formula that was saved without its result.", "Open the workbook and save it again."],
  "csv-doubtful-total": [
    "Row {0} is headed {1}, but is no last row that adds up a column, so it is taken for a card.",
    "If it is a total, put it right or delete it.",
  ],
  "csv-date": [
    "{0} holds a date, {1}.",
    "If you typed something like 1/2, format the column as text and type it again.",
  ],
  "csv-column-left-out": [
    "Column {0} has no heading, so it is left out.",
    "Give it one, or add: column {0} is ignored",
  ],
  "csv-lone-name": [
    "Row {0} has only a name, {1}, and makes a card.",
    "If it is a heading, delete it or give it 0 copies.",
  ],
  "csv-headings": [
    "These headings were taken so: {0}.",
    "To agree or to differ, end the cards line with a colon, and indent lines like this under it: {1}",
  ],
  "csv-rule-heading": [
    "The heading {0} reads like the first line of a rule, but its cells are taken for plain values, and do nothing.",
    "{1}. If they are no rules, put this under the cards line: {2}",
  ],
  "csv-abilities-unused": [
    "The cells under {0} read like abilities, but no move offers any, so they are only text.",
    'Add a move such as "use card from board for its ability". If they are no rules, put this under the cards line: {1}',
  ],
  "csv-slip": ["Only this card has the {0} {1}, and {2} have {3}.", "Did you mean {3}?"],
  "unknown-column": ["The spreadsheet has no column headed {0}."],
  "not-workbook": [
    "This is not an xlsx workbook, or it is damaged or has a password.",
    "Save it again as xlsx or as CSV.",
  ],
  "workbook-too-large": [
    "This workbook is too large: the limit is {0}.",
    "Copy the cards to a new one, without pictures.",
  ],
  "no-sheets": ['"{0}" is no workbook, so it has no sheets.', "Leave the sheet out."],
  "unknown-sheet": ['"{0}" has no sheet called {1}.', "It has {2}."],
  "several-sheets": [
    "The sheet {0} is read, though {1} may hold cards too.",
    "Say which after the file's name: sheet {0}",
  ],
  "unknown-face-line": [
    'A face has no "{0}".',
    "It has layout, colour, font, back, picture, top left, hide and others.",
  ],
  "unknown-layout": ["There is no layout called {0}.", "Choose from classic, portrait, emblem, number and text."],
  "unknown-colour": [
    "{0} is neither a colour nor an attribute.",
    'Write a name such as navy, or a code such as "#23355e".',
  ],
  "unknown-font": [
    "There is no font called {0}.",
    "Write sans, serif, or the name of a .ttf, .otf or .woff file in quotes.",
  ],
  "face-without-cards": ["No card is {0}, so this face is not used.", "Name a card, or a value such as its type."],
  "face-without-attribute": ["No card has an attribute called {0}."],

  "unknown-name": ['There is nothing called "{0}".', 'Declare it, or put it in quotes if it is only a word: "{0}".'],
  "unknown-location": ['There is no location called "{0}".', 'Declare it under "table:" or "each player:".'],
  "unknown-variable": [
    'There is no variable called "{0}".',
    'Make it with "let {0} = ...", or declare it under "table:".',
  ],
  "unknown-rule": ['There is no rule or define called "{0}".', 'Add "rule {0}():".'],
  "unknown-card-rule": ['No card has an "on {0}:" block.'],
  "unknown-member": ['{0} has no "{1}".'],
  "no-such-member": ['Nothing in this game has a "{0}".'],
  "unknown-attribute": ['No card has an attribute called "{0}".'],
  "unknown-value": ['No card has the value "{0}".'],
  "unknown-stage": ['There is no stage called "{0}".'],
  "unknown-pack": ['There is no pack or card called "{0}".', 'Declare it with "pack {0}:".'],
  "unknown-combo": ['There is no combo called "{0}".'],
  "unknown-points": ['There are no points called "{0}".', 'Declare them with "points {0}:".'],
  "unknown-precedence": ['There is no precedence called "{0}".'],
  "unknown-player": [
    'There is no player called "{0}".',
    'Name the players in the "players" line, or use P1, P2 and so on.',
  ],
  "unknown-team": ['There is no team called "{0}".', 'Name the teams in the "teams" line.'],
  "unknown-move": ['There is no move called "{0}".'],
  "no-current-player": [
    '"{0}" needs a player, and it is nobody\'s turn here.',
    'Say whose, as in "dealer.hand", or put this under "each player:", "turns:" or "as ...:".',
  ],
  "no-current-card": ['"{0}" needs a card.', 'Say which, as in "card.{0}".'],
  "combo-without-cards": ['"{0}" needs cards to test.', 'Write "hand is {0}" or "hand has {0}".'],
  "rule-as-value": ['"{0}" is a rule.', 'Call it with brackets: "{0}()".'],

  "wrong-type": ['"{0}" is {1}, where {2} is needed.'],
  "cannot-compare": ["This compares {0} with {1}."],
  "player-has": ["A player has cards only in a location.", 'Name it, as in "player.hand has ...".'],
  "no-order": ["These cards have no order.", 'Say what to compare, as in "highest of hand by cost".'],
  "same-for-each-player": [
    'This is the same for every player in the list, since "player" here is whoever is acting.',
    'Write "it" for the one that is being tested.',
  ],
  "all-without-test": ['"all" needs something to test.', "For example: all hand where suit is hearts"],
  "wrong-arguments": ['"{0}" takes {1}, but is given {2}.'],
  "no-value": ['"{0}" gives no value.', 'A rule gives one with "return".'],
  "does-nothing": ["This works out a value, and does nothing with it.", 'Keep it with "let", or test it with "if".'],
  "effect-not-allowed": [
    '"{0}" changes the game, which a condition or a define cannot do.',
    'Do it on an earlier line, and keep the result with "let".',
  ],
  "rule-not-allowed": [
    'The rule "{0}" cannot be used in a condition or a define.',
    'Call it on an earlier line with "let", or write it with only let, if and return.',
  ],
  "not-assignable": [
    '"{0}" cannot be changed.',
    'Only variables can. Declare one under "table:", "each player:" or "each card:".',
  ],
  "location-assigned": ['"{0}" is a location, so it cannot be given a value.', 'Use "move ... to {0}".'],
  "cards-not-location": [
    '"{0}" holds cards, and is not a location.',
    '"let" keeps the cards of a location. For the location itself, write "let {0} = place of ...".',
  ],
  "needs-index": ['"{0}" is several locations.', 'Say which, as in "{0}[1]".'],
  "not-indexed": ['"new" needs a location that grows.', 'Declare it with brackets: "melds[]: open set".'],
  "index-out-of-range": ['"{0}" is numbered from 1 to {1}.'],
  "points-not-fixed": ['"best" needs points that are fixed for each card, and "{0}" changes during play.'],
  "choice-of-groups": ["A move cannot pick from a list of groups.", 'Write "some {0} from hand where {0} is COMBO".'],
  "two-groups": [
    "A move that picks two groups of cards needs a block.",
    "End it with a colon, and use the groups under it.",
  ],
  "stray-must": [
    '"must" belongs at the start of a move, under "choose".',
    'Move it above the move\'s other lines, or use "if".',
  ],
  "stray-return": ['"return" belongs in a rule.', 'To stop playing, write "end game".'],
  "stray-cancel": ['"cancel" belongs in a "before" block.'],
  "stray-while-in": ['"while in" belongs to a card\'s own rule.', 'Put this under "card NAME in ...:".'],
  "no-loop": ['"{0}" belongs in a loop.'],
  "no-turns": ['"{0}" belongs in "turns", and this game has none.'],
  "no-stage": ['"end stage" belongs in a stage, and this game has none.', 'To stop a loop, write "leave loop".'],
  "nested-together": [
    'Players are already choosing at once here, under "together".',
    'Move this after the "together" block.',
  ],
  "return-in-together": ['"return" cannot leave a "together" block.', '"end turn" ends one player\'s part in it.'],
  "too-few-copies": ['The example places "{0}" more often than the {1} that the game has.'],

  "example-false": ["This does not hold."],
  "example-move-refused": ['{0} cannot make the move "{1}": {2}', "Legal moves: {3}"],
  "example-move-allowed": ['{0} can make the move "{1}".'],
  "example-other-reason": ['The move is refused, but for another reason: "{0}"'],
  "example-stage-not-reached": [
    "{0} games of random moves never reached this stage.",
    "Start at an earlier stage, and make the moves that lead to this one.",
  ],

  "unknown-deck": ["There is no deck called {0}.", 'Declare it with "deck NAME: 2 Jolt, 3 Bear".'],
  "no-decks": ["This game has no decks.", 'Declare one, as in "deck Ember: 2 Jolt, 3 Bear".'],
  "deck-not-of-player": ["Only a player's location can take a deck.", 'Declare it under "each player:".'],
  "empty-deck": ['The deck "{0}" has no cards.'],
  "unknown-key": [
    '"{0}" is no number, and no attribute with values to sort cards by.',
    'Write a number, an attribute such as "colour", or "kind".',
  ],
  "without-key": ['{0} has no {1}, so it has no place in "{2}".', "Give it one, or put it somewhere else."],
  "key-too-early": ['Cards find their own place in "{0}".', 'Leave out the brackets: "in {0}".'],

  "not-a-token": ['"{0}" is not a token.', 'Declare it with "token {0}:", or move the card from where it lies.'],
  "no-copies": [
    "This game has no tokens that copy cards.",
    'Add "token copy of any card", with a "where" if only some can be copied.',
  ],
  "token-without-place": ["It is not plain where this token may be.", 'Say so, as in "token Sprout while in board:".'],
  "not-changeable": [
    '"{0}" is {1}, which "get" cannot change in that way.',
    'Write "power + 1" or "power = 0" for a number, and "guard" or "no guard" for a yes or no.',
  ],
  "variable-changed": ['"{0}" is a variable, and not printed on the card.', 'Change it with "card.{0} += 1".'],
  "circular-change": [
    'This changes "{0}" by something that depends on "{0}".',
    'Read the number on the card instead: "printed {0}".',
  ],
  "lasting-local": [
    '"{0}" is gone by the time that this applies.',
    "Keep it in a variable of the table, a player or a card.",
  ],
  "lasting-whenever": [
    "A condition cannot be watched for a while.",
    'Put it under "once:", or name an event, such as "when a card enters board".',
  ],
  "no-targets": ["No card has a target.", 'Give one a line such as "target: a card in any board".'],
  "no-abilities": [
    "No card has an ability.",
    'Give one a line such as "ability sling, costing 1 mana: ...", or a column headed "ability:".',
  ],
  "ability-without-card": ["Only a card has abilities.", 'Pick one, as in "use card from board for its ability".'],
  "unknown-keyword": ["There is no keyword called {0}.", 'Declare it, as in: keyword guard "Must be fought first."'],
  "bad-keyword-value": [
    "The {1} of {0} cannot be {2}.",
    "A keyword is a yes or no on every card that has it, or a number on every one.",
  ],
  "bad-list-item": ['The list "{0}" can hold only numbers, or words without commas.'],
  "list-too-long": ['The list "{0}" has more than {1} values on one card.'],
  "no-hidden-teams": ["This game has no hidden teams.", 'Add a line such as "hidden teams Guests, Thieves by mask".'],
  "team-without-cards": ['No card puts a player on the team "{0}".', 'Give one a line such as "side: {0}".'],
  "hidden-team-state": [
    "A hidden team has no locations, variables or turn of its own, since they would give its players away.",
    'Keep them under "table:", and go over the teams with "for side in teams:".',
  ],
  "hidden-team-member": [
    'A hidden team has no "{0}" of its own.',
    'Its players have, as in "{1}.players.{0}" or "sum {0} of {1}.players".',
  ],
  "hidden-teams-without-result": [
    "Scores cannot say which hidden team has won.",
    'End the game with a line such as "{0} win".',
  ],
  "several-keys": ['This has several values of "{0}", so it picks no one item.', "Name the value that you mean."],
  "stack-word": ['A game that says "on the stack" needs the name "{0}" for that.', "Give yours another."],
  "no-stack": ["This game has no stack.", 'Add the line "use stack".'],
  "bad-stack-target": ["What is on the stack can be aimed only at one card or one player."],
  "stack-without-rule": ['The stack needs a rule called "{0}".', "Add one such as: {1}"],

  "never-offered": ['No move offers the ability "{0}".', 'Add one such as "use card from board for its ability".'],
  "terms-in-label": [
    'All of "{0}" is the name of this move.',
    'For a cost or a limit, put a comma after the name: "rest, costing 1 mana, once a turn".',
  ],
  "unsplit-list": [
    '"{0}" is one value on each card, commas and all.',
    "To make it a list, put this line under the one that names the spreadsheet: column {0} is a list",
  ],
  "card-in-no-deck": ['No deck has "{0}", so it is never in the game.', "Add it to a deck, or check its spelling."],
  "list-of-copies": [
    "This list holds all {0} copies of these cards, and not their kinds.",
    'For the kinds, write "kinds of {1}". For all the copies, use round brackets.',
  ],
  "moves-every-copy": [
    '"{0}" is given a card\'s name, and this moves every copy of it.',
    'To move one copy, call the parameter "kind". To move them all, write "{1} where it is {0}".',
  ],
  "cell-block": [
    "This is inside the {0} before it: in a cell, all that follows a colon belongs to it.",
    'Put brackets round what is meant to be inside, as in "for v in others: (v.score -= 1); draw(1)".',
  ],
  "unmatched-text": ["{0}, so this never matches.", "Check its spelling and its capitals."],
  "item-with-itself": [
    'This compares an item with itself, since "it" is the item of the nearest "where" or "by".',
    'Give the other one a name, as in "each need in card.needs where (any stall where good is need)".',
  ],
  "index-runs-out": [
    '"{0}" is numbered from 1{1}, but "{2}" can be {3} here.',
    "There is nothing at that number. Go over 1..{4}.",
  ],
  "index-zero": ['"{0}" is numbered from 1, so it has nothing at 0.', 'The first is "{0}[1]".'],
  "lone-value": ["Only this card has the value {0}, and no rule names it.", "Did you mean {1}?"],
  "never-aimed": [
    "This move plays {0} without a target, so what needs the target does nothing.",
    'Add "at its target" after the cards that it picks from.',
  ],
  "target-never-picked": [
    "No move picks this target, so what needs it does nothing.",
    'Add "at its target" to the move that plays the card: cast card from hand at its target',
  ],
  "example-twins": ['More than one card fits "{0}", and the first was taken.'],
  "never-run": ['Nothing runs this "on {0}" block.', 'Add "run card.{0}" where it should happen.'],
  "unworded-announce": [
    'Players will read this in the log as "{0}", followed by its value.',
    'Give it words, such as: as (if it then "A match" else "No match")',
  ],
  "stray-reason": [
    "Only a score, or a number of the table, a player, a team or a card, changes for a reason.",
    'For example: score += 2 for "a pair"',
  ],
  "stray-figure": [
    "A figure belongs to the table, to each player or to each team.",
    'Put it under "table:" or "each player:".',
  ],
  "leaky-figure": [
    'Everyone is shown this, and it depends on "{0}", which they cannot all see.',
    'For a figure that only its player sees, write "private figure" under "each player:".',
  ],
  "leaky-choice": [
    "Whether this move is offered depends on {0}, which the player who chooses cannot see.",
    'The moves on offer would give them away. Offer the move anyway and test the cards afterwards, or "show" them first.',
  ],
  "leak-to-player": [
    "A player sees this, and it depends on {0}, which that player cannot see.",
    'If that is meant, "show" them the cards first, or "tell" them the value.',
  ],
  leak: [
    "Everyone sees the effect of this, and it depends on {0}, which they cannot all see.",
    'If that is meant, write "announce" before the condition or value; or "show" the cards first.',
  ],
} as const satisfies Record<string, readonly [string, string?]>;

export type Code = keyof typeof MESSAGES;

const SHEET_WARNINGS: readonly Code[] = [
  "csv-word-among-numbers",
  "csv-untested-variable",
  "csv-doubtful-total",
  "csv-date",
  "csv-column-left-out",
  "csv-lone-name",
  "csv-headings",
  "csv-rule-heading",
  "csv-abilities-unused",
  "csv-slip",
  "several-sheets",
  "face-without-cards",
  "face-without-attribute",
];
const WARNINGS: readonly Code[] = [
  "never-run",
  "unmatched-text",
  "item-with-itself",
  "index-runs-out",
  "index-zero",
  "lone-value",
  "never-aimed",
  "target-never-picked",
  "example-twins",
  "never-offered",
  "terms-in-label",
  "unsplit-list",
  "card-in-no-deck",
  "list-of-copies",
  "same-for-each-player",
  "moves-every-copy",
  "cell-block",
  "leak",
  "leak-to-player",
  "leaky-choice",
  "leaky-figure",
  ...SHEET_WARNINGS,
];

/** A problem in the rules. It is thrown to give up on one line, and caught where the next begins. */
export class Fault {
  /** Follows from a fault that has been reported already. */
  silent = false;
  /** Ends all checking. */
  fatal = false;
  private mild = false;

  constructor(
    readonly span: Span | undefined,
    readonly code: Code,
    public message: string,
    private advice?: string,
  ) {}

  hint(advice: string): this {
    this.advice = advice;
    return this;
  }

  suggest(typed: string, known: Iterable<string>): this {
    const name = closest(
      typed,
      [...known].filter((name) => name !== typed),
    );
    if (name === undefined) return this;
    const needsQuotes = /^unknown-(name|location)$/.test(this.code) && !isWord(name);
    this.advice = `Did you mean "${name}"?${needsQuotes ? " Write it with the quotes." : ""}`;
    return this;
  }

  within(place: string): this {
    this.message = `${place}: ${this.message}`;
    return this;
  }

  silence(): this {
    this.silent = true;
    return this;
  }

  stop(): this {
    this.fatal = true;
    return this;
  }

  /** Makes it a warning, whatever its code. */
  soften(): this {
    this.mild = true;
    return this;
  }

  get isWarning(): boolean {
    return this.mild || WARNINGS.includes(this.code);
  }

  diagnostic(sourceLine?: string): Diagnostic {
    const { code, message, advice: hint, span } = this;
    return { severity: this.isWarning ? "warning" : "error", code, message, hint, span, sourceLine };
  }
}

export function fault(span: Span | undefined, code: Code, ...details: (string | number)[]): Fault {
  const short = (detail: string): string => (detail.length > 160 ? `${detail.slice(0, 159)}…` : detail);
  const [message, hint] = MESSAGES[code].map((text) =>
    text.replace(/\{(\d)\}/g, (_, at) => short(String(details[at]))),
  );
  return new Fault(span, code, message, hint);
}
