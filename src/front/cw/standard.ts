/** The modules that come with the language. They are kept as text, not as files, so that they work in a browser. */
export const STANDARD_PATH = "standard";
export const STACK_PATH = "stack";
/** Comes in with the stack, in a game that says "on the stack". */
export const STACKED_PATH = "stack of abilities";

const STANDARD = `# The 52-card pack, aces high.

pack standard_cards:
  rank:
    2 "2" "two", 3 "3" "three", 4 "4" "four", 5 "5" "five", 6 "6" "six", 7 "7" "seven", 8 "8" "eight"
    9 "9" "nine", 10 "T" "ten", J "J" "jack", Q "Q" "queen", K "K" "king", A "A" "ace"
  suit:
    clubs "C" "♣" (colour black), diamonds "D" "♦" (colour red)
    hearts "H" "♥" (colour red), spades "S" "♠" (colour black)
  written rank suit
  also written rank " of " suit

precedence rank: 2..10, J, Q, K, A
precedence suit: clubs, diamonds, hearts, spades
`;

const LEFT_ON_STACK =
  'if stack.top is card: fail "The rule resolve has left" card "on the stack. It must move the card somewhere."';

const STACK = `# Cards wait on a stack, where they can be answered. The last to arrive resolves first.

table:
  stack: open pile (style row)

# Those who are asked to answer the top card, in order.
define answerers(card) = if card.owner is none then players else card.owner.others

# Asks for answers and resolves cards until the stack is empty.
rule settle():
  while stack is not empty:
    let card = stack.top
    for asked in answerers(card):
      if stack.top is card: as asked: answer()
    if stack.top is card:
      as card.owner: resolve(card)
      ${LEFT_ON_STACK}
`;

const STACKED = `# What is "on the stack" is not a card, so a token stands for it there.

token Ability while in stack:
  copies: 30

each card while in stack:
  source = none

table:
  stack_asked = false

# An ability that answers a card has come and gone by the time its player has answered, and leaves only this mark.
rule stack_unanswered(card):
  let quiet = true
  for asked in answerers(card):
    if quiet:
      stack_asked = false
      as asked: answer()
      quiet = stack.top is card and not stack_asked
  stack_asked = true
  return quiet

rule stack_resolve(card):
  as card.owner: resolve(card)
  ${LEFT_ON_STACK}

# It stops at an ability, which is waiting in stack_wait.
rule settle():
  while stack is not empty and stack.top is not Ability:
    let card = stack.top
    if stack_unanswered(card): stack_resolve(card)

# Ends when the ability has been countered, or is on top and unanswered.
rule stack_wait(ability):
  while ability in stack:
    let card = stack.top
    if stack_unanswered(card):
      if card is ability: return
      stack_resolve(card)
`;

/** The rules that a game with a stack must have, each with an example. */
export const STACK_RULES = {
  answer: { params: 0, example: "rule answer(): may answer card from hand: move card to stack" },
  resolve: { params: 1, example: "rule resolve(card): move card to grave; run card.resolve" },
} as const;

export const BUILT_IN: ReadonlyMap<string, string> = new Map([
  [STANDARD_PATH, STANDARD],
  [STACK_PATH, STACK],
  [STACKED_PATH, STACKED],
]);

/** Those that a game can `use`. */
export const MODULES: readonly string[] = [STANDARD_PATH, STACK_PATH];

export const builtInTitle = (path: string): string =>
  path === STANDARD_PATH ? "the standard pack" : `the module ${STACK_PATH}`;
