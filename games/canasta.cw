# Classic Canasta, for two pairs, with two packs and four jokers. Each player gets 11 cards. On your turn, draw a card
# or take the discards, meld if you like, and discard.
#
# A meld is three or more of a rank from 4 to ace, with at least two natural cards and at most three wild ones: twos and
# jokers. A side has one meld of each rank, and seven cards make it a canasta. A side's first melds, laid at one time,
# must count 50; 90 once it has 1,500, 120 from 3,000, and 15 if it is below zero. Jokers count 50, aces and twos 20,
# eights to kings 10, and the rest 5. Red threes are laid aside and replaced.
#
# To take the discards, meld the top one, with two cards from your hand or on a meld of yours. Only that card counts
# towards first melds. You need a natural pair if your side has not melded, or if the pile is frozen by a wild card or a
# red three. You cannot take a pile topped by a three or a wild card, nor a pile of one card with a hand of one.
#
# Until your side has a canasta, you must keep a card after discarding. Black threes are melded only in going out. The
# deal also ends when a player finds no stock and does not take the discards, as they must if the top one fits their
# meld and the pile is not frozen; or when the last card drawn is a red three.
#
# Score your melded cards, less those in your hands; 500 for a natural canasta and 300 for a mixed one; 100 for going
# out; and 100 for each red three, doubled for all four, but against you if you have not melded. 5,000 wins, or else the
# higher score after five deals.
#
# House rules: nobody asks leave to go out; first melds must always make their count and leave two cards in hand; and
# going out concealed, for 100 more, means doing so in the turn of your side's first melds, where most rules ask only
# that you have not melded yourself. Some tables also cover a black three that starts the discards, or forbid a meld
# with more wild cards than natural ones.

game "Canasta"
players 4
teams 2
use standard

option deals = 5
option target = 5000

card Joker in stock:
  copies: 4

points value:
  Joker: 50
  A, 2: 20
  8, 9, 10, J, Q, K: 10
  otherwise: 5

table:
  stock: hidden pile of 2 standard_cards
  discard: open pile (style stack)
  laid: open set (label "being melded")
  dealer = P4
  figure "pile frozen" = any discard where wild or red_three

each player:
  hand: private set

each team:
  melds[rank]: open set (style fan, label "meld of" ranks)
  threes: open set (style fan, label "red threes")
  opened = false (off table)
  figure "first melds must count" = if opened then none else minimum

define wild(card) = card is Joker or card.rank is 2
define natural(card) = card.rank >= 4
define red_three(card) = card.rank is 3 and card is red
define minimum = if team.score < 0 then 15 else if team.score < 1500 then 50 else if team.score < 3000 then 90 else 120
define upcard = discard.top
define frozen = not opened or any discard where wild or red_three
define has_canasta = any melds where size >= 7
define alike(cards, card) = count cards where rank is card.rank
define usable(cards) = cards where wild or (natural and alike(cards, it) >= (if wilds(cards) > 0 then 2 else 3))
define unmelded = hand where natural and melds[it] is empty
define wilds(cards) = count cards where wild
define pile_gives = (count discard where not red_three) - 1
define matching = hand where rank is upcard.rank or wild
define needed = if frozen then 2 else if melds[upcard] is empty then 1 else 0
define could_take = opened and upcard.natural and alike(hand, upcard) >= needed
define could_open = upcard.natural and alike(hand, upcard) >= 2 and sum value of usable((hand, upcard)) >= minimum
define must_take = upcard.natural and needed is 0 and hand.size + discard.size > 2

# Whether these cards can all be laid out as melds that make the count. Each bare pair needs a wild card.
define opens(cards):
  if sum value of cards < minimum or usable(cards).size < cards.size: return false
  let naturals = cards where natural
  return wilds(cards) in ((count naturals where alike(cards, it) is 2) / 2)..(3 * (distinct rank of naturals).size)

# Until there is a canasta, two cards stay in hand, unless they make one.
define spare = if has_canasta then hand.size else hand.size - 2
define reach(spot) = spot.size + (count hand where natural and melds[it] is spot) + min(wilds(hand), 3 - wilds(spot))
define may_add(spot) = hand.size > 2 or has_canasta or reach(spot) >= 7

play:
  repeat deals times:
    move all_cards to stock; shuffle stock
    teams.opened = false
    deal 11 from stock to each hand
    while discard is empty or upcard.wild or upcard.red_three: deal 1 from stock to discard
    stage playing:
      each player: replace_threes()
      turns from dealer after 1: take_turn()
    each player: show hand
    each team: count_up()
    sum up
    if (any teams where score >= target) and T1.score is not T2.score: end game
    rotate dealer

rule take_turn():
  let concealed = not opened
  draw_or_take()
  while hand is not empty:
    choose asking "Meld, or discard to end your turn":
      open at least 3 cards from usable(hand) if not opened and sum value of usable(hand) >= minimum:
        must opens(cards) and hand.size - cards.size >= 2 "First melds must make the count, and leave you two cards"
        lay_out(cards)
      meld 3..spare cards from unmelded where same rank if opened: move cards to melds[cards.first]
      "meld pair" 2 cards from unmelded where same rank, extra from hand where wild if opened and spare >= 3:
        move cards, extra to melds[cards.first]
      add card from hand where natural and melds[it] is not empty:
        must may_add(melds[card]) "Keep two cards until you have a canasta"
        move card to melds[card]
      "add wild" card from hand where wild, spot in melds where size > 0 as "add" card "to" spot:
        must wilds(spot) < 3 and not spot has 3C and not spot has 3S "A meld has at most three wild cards; threes, none"
        must may_add(spot) "Keep two cards until you have a canasta"
        move card to spot
      "meld threes" 3..4 cards from hand where rank is 3 if hand.size <= 5 and has_canasta:
        must hand.size - cards.size <= 1 "Black threes are melded only in going out"
        move cards to melds[cards.first]
      discard card from hand if hand.size > 1 or has_canasta "Finish your canasta":
        move card to discard; leave loop
  if hand is empty:
    team.score += (if concealed then 200 else 100) for (if concealed then "going out concealed" else "going out")
    end stage playing

rule draw_or_take():
  choose asking "Draw, or take the discards":
    draw if stock is not empty "The stock is empty":
      deal 1 from stock to hand; replace_threes()
    take up to 2 cards from matching as "take the discards" if could_take:
      must alike(cards, upcard) >= needed "You need a natural card of that rank, or a pair if the pile is frozen"
      let grown = (melds[upcard], cards, upcard)
      must grown.size >= 3 and wilds(grown) <= 3 and hand.size + discard.size > 2 "You must meld the top card"
      must cards.size <= spare + pile_gives or grown.size >= 7 "You would have too few cards"
      move cards, upcard to melds[upcard]
      pick_up()
    "take and open" at least 2 cards from usable((hand, upcard)) without upcard if not opened and could_open:
      must alike(cards, upcard) >= 2 and opens((cards, upcard)) "You need a natural pair, and melds that make the count"
      must cards.size <= spare + pile_gives "You would have too few cards"
      lay_out((cards, upcard))
      pick_up()
    stop as "end the deal" if stock is empty and not must_take: end stage playing

rule pick_up():
  move discard where red_three to threes; move discard to hand

rule lay_out(cards):
  opened = true; move cards to laid; move laid where natural to melds
  for card in laid:
    choose place spot in melds where size > 0 as "put" card "on" spot asking "Where does" card "go?":
      must wilds(spot) < 3 "A meld has at most three wild cards"
      must spot.size < 3 if able "A pair needs a wild card first"
      move card to spot

rule replace_threes():
  while announce any hand where red_three as "":
    let owed = announce count hand where red_three as ""
    move hand where red_three to threes
    if stock is empty: end stage playing
    deal owed from stock to hand

rule count_up():
  let held = team.players.hand.cards
  for pile in melds where size >= 7:
    if any pile where wild: score += 300 for "a mixed canasta" using pile
    else: score += 500 for "a natural canasta" using pile
  score += sum value of melds.cards for "melded cards"
  score += threes.size * (if threes.size is 4 then 200 else 100) * (if opened then 1 else -1) for "red threes"
  score -= sum value of held for "cards left in hand" using held
