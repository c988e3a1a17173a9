/** The words of the rules language, with help for each. None is reserved, so one word may be in several groups. */

export interface WordHelp {
  readonly usage: string;
  readonly help: string;
}

export type Words = ReadonlyMap<string, WordHelp>;

/** Each line is: words | usage | help. */
function words(table: string): Words {
  return new Map(
    table
      .trim()
      .split("\n")
      .flatMap((line) => {
        const [names, usage, help] = line.split(" | ");
        return names.split(" ").map((name) => [name, { usage, help }] as const);
      }),
  );
}

/** What a line at the margin starts with. */
export const DECLARATIONS = words(`
game | game "Hearts" | The game's title.
players | players 2..6 usually 4 | How many play, or their names. Seats are also called P1, P2 and so on.
teams | teams of 2 | How many teams there are, their size or their names. Teams take alternate seats.
hidden | hidden teams Guests, Thieves by mask | Teams that are secret. The card in each player's location says which they are on.
lowest highest | lowest score wins | Which score wins. The default is the highest.
use | use standard | Takes in a module: the standard pack, the stack, or a file named in quotes.
option | option target = 100 | A setting that can be changed without editing the rules.
limit | limit 50000 moves | The moves after which a game counts as unfinished. The default is 10,000. "limit cost to at least 0" bounds the changes to an attribute.
cards | cards in deck: | Makes a card for each combination of the attributes under it, or for each row of a spreadsheet.
card | card Lantern in market: | One card, with its attributes and its own rules.
pack | pack tarot_trumps: | Defines cards, which exist once a location takes them with "of".
deck | deck Ember: 2 Jolt, 3 Bear | A list of cards. A player's location takes one with "of a deck", and the options deck1, deck2 say which.
token tokens | token Sprout: | A card that is made in play by "create", and is gone when it leaves play.
keyword | keyword guard "Must be fought first." | An attribute whose reminder text, and any rules under it, go to every card that has it.
face | face creature: | How cards look: their layout, colour, font and back, and which attribute goes where.
precedence | precedence rank: A, 2..10, J, Q, K | An order of values, lowest first.
points | points penalty: | What cards are worth. The lines that match a card add up.
combo | combo run: size >= 3 and same suit and adjacent rank | A test of one group of cards.
table | table: | The locations and variables that belong to nobody.
each | each player: | The locations and variables that each player, team or card has.
play | play: | The game, from start to finish.
rule | rule draw(count): | Statements with a name. It may change anything, and may return a value.
define | define price(card) = card.cost - discount | A value with a name. It changes nothing, so conditions can use it.
when | when a card enters discard: | Runs after the statement that caused the event.
whenever | whenever score >= 15: | Runs each time the condition becomes true.
before | before attack(victim): | Runs first whenever the rule is called, and may cancel it.
measure | measure "went alone" = alone | A figure for the playtest report, taken when the game ends.
strategy | strategy cautious: | A bot that makes the move whose lines add up highest.
example | example "Follow suit": | A position, some moves and what to expect. "cardwright test" plays it.
`);

/** What a statement starts with. */
export const STATEMENTS = words(`
let | let winner = owner of highest of trick by rank | Gives a value a name for the rest of the block.
if | if CONDITION: | Runs its block only if the condition holds. As a value: if A then B else C.
else | else: | Runs if the "if" before it did not, or if a "may" was passed.
for | for x in LIST: | Runs its block for each item.
while | while CONDITION: | Repeats its block as long as the condition holds.
repeat | repeat 3 times: | Repeats its block so many times, until a condition holds, or until it is left.
leave | leave loop | Leaves the innermost loop.
continue | continue | Starts the loop's next pass.
stage | stage bidding: | A named part of the game, shown on the table and in the report.
end | end turn | Ends the turn, the stage or the game.
each | each player: | Runs its block as each player or team, in seat order.
as | as dealer: | Runs its block with that player as the current one.
turns | turns from leader once each: | Goes round the table, skipping those who are out, until it is ended.
next | next is winner | Says whose turn comes next.
reverse | reverse turns | Changes the direction of play.
together | together: | Everyone runs the block at once, and sees no other's choice until all have finished.
out back | out | "out" takes the current player out of the turns, and "back in" returns them.
choose | choose play card from hand: | The current player makes a move. Each line under a bare "choose:" is a kind of move.
may | may knock: | A choice that can be passed.
anyone | anyone else may claim: | A claim: the first to take it runs it, as the current player.
must | must card.suit is led if able "Follow suit" | Filters a move's candidates. The text is the reason that a player is given.
otherwise | otherwise draw: | A move offered only when none above it is. In points, the cards that no other line matches.
move | move card to trick | Moves a card, cards or all of a location.
deal | deal 5 from deck to hand | Takes cards from a pile's top, or by chance from a set.
create | create 2 Sprout in board | Makes tokens. "create a copy of card in board" copies a card.
offer | offer gifts to partner for wants | The other player accepts or refuses. If they accept, the cards change hands and its block runs.
on | on the stack at victim: | Its block waits on the stack as the token Ability, where it can be answered.
shuffle | shuffle deck | Puts a pile in a random order.
rotate | rotate hand left | Passes each player's cards on, puts a pile's top card under it, or moves a player variable on.
show | show card to partner | Gives a moment's sight of cards, to everyone unless it says who.
turn | turn card face up | Turns cards face up or face down until they move.
tell | tell player "You hold" count "reds" | Sends texts and values to a player, a team or everyone.
announce | announce hand has QS | Makes a value public, and gives it.
add remove | add item to list | Changes a list.
run | run card.play | Runs one of a card's own "on" blocks.
return | return VALUE | Leaves the rule or define, with a value if one is given.
cancel | cancel | In a "before" block, stops the rule from running.
measure | measure "bid" = bid | Records a figure for the playtest report.
fail | fail "why" | Stops the game with an error of the rules.
nothing | nothing | Does nothing.
`);

/** What only the lines of one kind of declaration start with. */
export const IN_CARDS = words(`
on | on play: | A card's own rule, run by "run card.play".
when | when this enters trash: | A trigger of the card's own.
before | before attack(victim) while in hand: | A reaction of the card's own.
written also | written rank suit | How the cards are named. "also written" gives another way to type them.
target | target: a card in any board | What the card is aimed at, when a move plays it "at its target".
while | while in board: other cards in board get power + 1 | Changes and triggers that apply while the card is there.
ability | ability sling, costing 1 mana, once a turn: | A move of the card's own, offered where a move picks the card "for its ability".
copies | copies: 2 | How many there are of each card.
`);

export const IN_STRATEGY = words(`
prefer | prefer knock | Counts for a move, and for more the earlier it comes.
avoid | avoid play if card.suit is hearts | Counts against a move.
`);

export const IN_EXAMPLE = words(`
expect | expect P1.score is 1 | Something that must hold when the game next waits for a move.
at | at stage tricks | Arranges the table when that stage first starts.
`);

/** What follows a location's name. */
export const IN_STATE = words(`
open | trick: open pile | Seen by everyone.
private | hand: private set | Seen by its player or team.
hidden | deck: hidden pile | Seen by nobody.
outward | hand: outward set | Seen by everyone but its player.
pile | deck: hidden pile | A location with an order. Cards arrive on its top, and are dealt from there.
set | hand: private set | A location with no order.
`);

/** Words within a line. */
export const PHRASES = words(`
and | A and B | True if both are.
or | A or B | True if either is. "rank is Q or K" carries a comparison on.
not | not A | True if A is false.
is | card is hearts | Compares two values, or tests a card, or a group against a combo.
in | card in hand | Whether a list or location holds it. In a choice or a loop, what is picked from.
has | hand has flush | Whether it holds that card, or some part of it fits that combo.
then | if A then B else C | B if A holds, and otherwise C.
where | hand where suit is hearts | The items that meet the condition. A bare name in it is the item's.
with without | hand without card | A list with items added, or taken out.
sorted descending | hand sorted by rank descending | The items in order, lowest first unless descending.
grouped | hand grouped by rank | A list of groups, one for each value.
after before | dealer after 1 | The player so many seats on, or back, in the direction of play.
mod | round mod 4 | The remainder.
of | size of hand | The same as hand.size.
by | highest of trick by rank | What to compare or group by. After a choice, who decides.
from to under | deal 1 from deck to hand | Where cards come from and go. "under" puts them at a pile's bottom.
count | count hand where suit is hearts | How many there are.
any all no | any hand where suit is hearts | Whether at least one item, every item or no item meets the condition.
sum | sum penalty of won | The total. Values that are none are skipped.
highest lowest | highest of trick by rank | The best or worst item; the first, if several tie.
same distinct adjacent | same suit | Whether the cards agree in an attribute, all differ, or form a sequence.
using | adjacent rank using ace_low | The precedence to go by.
every | every fifteen in hand | The list of the groups that fit a combo.
best split into | best split of hand into meld by lowest value | Separate groups, .groups, that leave the least in .rest.
roll | roll 1..6 | A number, by chance.
random | random of LIST | An item, by chance. "random 10 of LIST" gives ten different ones.
new | move cards to new melds | Starts another of a growing location.
some exactly | meld some cards from hand | A group of cards, chosen as one move.
joined | bid level in 1..7 joined name in strain | Writes the two with no space between, as in "bid 1NT".
secretly | choose secretly ... | Others do not see which move was made.
able | must CONDITION if able | The line applies only if some candidate meets it.
once | turns once each: | Each player has one turn. "once:" over a trigger sets it for the next time only. "once a turn" limits a move.
costing | cast card from hand, costing card.cost mana: | The move is offered only to a player who can pay, and takes the payment.
get gets | target gets power + 3 until turn ends | Changes an attribute of cards, until they move or the duration ends.
printed | printed power of card | An attribute as it is on the card, whatever has changed it.
until | turns until deck is empty: | Tested before each turn or pass. After a change, or over rules, how long they last.
times | repeat 3 times: | How often to repeat.
face | turn card face up | Which way up a card lies, whatever its location shows.
wins loses | player wins | Sets the result. It does not end the game.
usually | players 2..6 usually 4 | The number of players when none is given.
enters leaves | when a card enters discard: | A card's arrival in a location, or its going.
starts ends | when turn starts: | The start or the end of a turn, a stage or the game.
can cannot | expect P1 cannot play AS "Follow suit" | Whether a move is legal, and part of the reason if it is not.
`);

/** Values that need no declaration. */
export const VALUES = words(`
true false | broken = false | A yes or a no.
none | trump = none | A missing value. An attribute of none is none.
player | player.hand | The current player.
team | team.score | The current player's team.
players everyone | players where score > 0 | All the players, in seat order.
teams | teams where score > 0 | All the teams.
others | others where hand is empty | The other players who are not out.
kinds | kinds where cost <= 4 | Every kind of card in the game, once each.
all_cards | move all_cards to deck | Every card of the game.
it | bids where it > 2 | The item of a "where" or a "by".
this | when this enters trash: | The card whose own rule this is.
empty | hand is empty | Holding nothing.
min max abs | max(a, b) | The lesser, the greater, and a number without its sign.
slice | slice(LIST, from, to) | Part of a list.
flatten | flatten(LISTS) | The items of several lists, as one.
`);

/** What may follow a dot. */
export const MEMBERS = words(`
score | player.score | A player's or a team's score. A team's counts for each of its players.
size | hand.size | How many cards or items there are.
first bottom | trick.first | The first item, which is a pile's bottom card.
last top | deck.top | The last item, which is a pile's top card.
reversed | LIST.reversed | The items in the opposite order.
holder | card.holder | The player who has the card now.
owner | card.owner | The player who had the card last, or whose location it is.
place | card.place | The location that the card is in.
position | card.position | Its place in a pile or a list, from 1.
name | card.name | The card's name.
kind | card.kind | What all the copies of a card have in common.
kinds | kinds of [Croft, Shire] | The different kinds among some cards.
index | column.index | The number of an indexed location.
cards | column.cards | The cards that are there now.
team | dealer.team | A player's team.
players | team.players | A team's players.
partner partners | dealer.partner | The other player, or players, of the same team.
opponents other | team.opponents | Those on the other side.
others | dealer.others | The other players who are not out.
next previous | dealer.next | The nearest player who is not out, in or against the direction of play.
left right | dealer.left | The player in the seat beside.
seat | dealer.seat | The number of a player's seat, from 1.
groups rest | split.rest | The groups of a best split, and the cards that are left over.
`);
