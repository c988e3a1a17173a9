# Fight the Landlord: one player against two, each trying to run out of cards first. Suits do not matter, so this pack
# has none. Cards rank from 3 up to the ace, then 2, the black joker and the red. Each player gets 17.
#
# Bid 1, 2 or 3 in turn, until a 3 or two passes. The highest bidder is the landlord, shows and takes the three spare
# cards, and leads. If all pass, deal again. In turn, pass or beat the last play with a higher one of the same shape and
# size. After two passes, the last to play leads afresh. The shapes are:
# - One, two or three of a rank.
# - A chain, no higher than the ace: five or more single cards, three or more pairs, or two or more triples.
# - Triples, alone or in a chain, may each carry a single card, or each a pair. Four of a rank may carry two singles or
# two pairs. Play the main part first, and then what it carries. Those cards' ranks do not count, but must differ from
# each other and from the main part, and they may not be both jokers.
# - A bomb, four of a rank with nothing else, beats any other shape. The rocket, both jokers, beats everything.
#
# The stake is the bid, doubled for each bomb or rocket. A landlord who goes out first wins it from each of the others;
# if either of them does, both win it from the landlord. The highest score after three deals wins.
#
# Other tables differ. Here the first bid moves round, and does not go to whoever is dealt a face-up card. The stake is
# not raised for a "spring", in which the landlord plays only once or the others never do. Some keep the spare cards
# unseen, let a chain carry two singles of one rank, or do not let four of a rank carry anything.

game "Dou Dizhu"
players 3

option deals = 3

cards in deck:
  rank: 3..10, J, Q, K, A, 2
  copies: 4
cards in deck:
  rank: Black_Joker, Red_Joker

precedence rank: 3..10, J, Q, K, A, 2, Black_Joker, Red_Joker
precedence step of rank: 3..10, J, Q, K, A

table:
  deck: hidden pile
  to_beat: open set (style fan)
  carried: open set (style fan)
  played: open set (style stack)
  opener = P1 (label "first to bid")
  landlord = none
  stake = 0
  width = 0 (off table)
  load = 0 (off table)

each player:
  hand: private set

define copies_in(cards, card) = count cards where rank is card.rank
define held(many) = hand where copies_in(hand, it) >= many
define jokers = hand where rank > 2
define leading = to_beat is empty
define bombed = width is 4 and load is 0

combo run(length): size is length and adjacent step
combo each_rank(many): all copies_in(cards, it) is many
combo unbroken(many): each_rank(many) and (highest step of cards) - (lowest step of cards) + 1 is size / many

# How many singles or pairs a main part carries, and the cards that could be among them.
define places(cards, many) = if many is 4 then 2 else cards.size / 3
define spare(cards, many) = held(many) where copies_in(cards, it) is 0
define spare_ranks(cards, many) = (distinct rank of spare(cards, many)).size -
  (if many is 1 then jokers.size / 2 else 0)
define can_carry(cards, many, wing) = spare_ranks(cards, wing) >= places(cards, many)

# The cards that could be in the main part of a play with so many of each rank.
define fit(many) = held(many) where leading or rank > lowest rank of to_beat
define beside(card, cards) = any cards where step is card.step - 1 or step is card.step + 1
define links(many):
  let cards = fit(many) where rank <= A
  return cards where beside(it, cards)
define set_of(many) = leading or (width is many and to_beat.size is many and not bombed)
define chain_of(many) = leading or (width is many and to_beat.size > many)
define answers(cards) = leading or (cards.size is to_beat.size and (load is 0 or can_carry(cards, width, load)))

play:
  repeat deals times:
    landlord = none
    while landlord is none: deal_and_bid()
    show deck
    move deck to landlord.hand
    stage climbing: climb()
    rotate opener

rule deal_and_bid():
  move all_cards to deck
  shuffle deck
  deal 17 from deck to each hand
  stake = 0
  let passes = 0
  stage bidding:
    turns from opener until stake is 3 or passes is (if stake is 0 then 3 else 2):
      may bid amount in (stake + 1)..3 asking "Bid to be the landlord, or pass":
        stake = amount; landlord = player; passes = 0
      else: passes += 1

rule climb():
  let last_to_play = landlord
  turns from landlord:
    if player is last_to_play: move to_beat, carried to played
    let before = hand.size
    take_turn()
    if hand.size < before: last_to_play = player
    if hand is empty: settle(); end stage

rule take_turn():
  choose asking (if leading then "Lead any shape" else "Beat the last play, or pass"):
    single card from fit(1) if set_of(1): lay(card, 1)
    pair 2 cards from fit(2) where same rank if set_of(2): lay(cards, 2)
    triple 3 cards from fit(3) where same rank and answers(cards) if set_of(3): lay(cards, 3)
    four 4 cards from fit(4) where same rank and answers(cards) if set_of(4):
      must can_carry(cards, 4, 1) "Four of a rank must carry cards, unless it is a bomb"
      lay(cards, 4)
    chain at least 5 cards from fit(1) where adjacent step and answers(cards) if chain_of(1) and fit(1) has run(5):
      lay(cards, 1)
    pairs at least 6 cards from links(2) where unbroken(2) and answers(cards) if chain_of(2) and fit(2) has run(3):
      lay(cards, 2)
    triples at least 6 cards from links(3) where unbroken(3) and answers(cards) if chain_of(3) and fit(3) has run(2):
      lay(cards, 3)
    bomb 4 cards from (if bombed and not leading then fit(4) else held(4)) where same rank: explode(cards)
    rocket if jokers.size is 2 "You need both jokers": explode(jokers)
    pass if not leading "The leader must play": nothing

rule lay(cards, many):
  let free = leading
  move to_beat, carried to played
  move cards to to_beat
  width = many
  if free: load = 0
  if many < 3 or (not free and load is 0): return
  let wings = places(to_beat, many)
  choose asking "What does it carry?":
    "with singles" exactly wings extras from spare(to_beat, 1) where distinct rank if free or load is 1:
      must (count extras where rank > 2) < 2 "It may not carry both jokers"
      move extras to carried; load = 1
    "with pairs" exactly 2 * wings extras from spare(to_beat, 2) where each_rank(2) if free or load is 2:
      move extras to carried; load = 2
    alone as "nothing" if free and many is 3: nothing

rule explode(cards):
  move to_beat, carried to played
  move cards to to_beat
  width = 4; load = 0
  stake *= 2

rule settle():
  let won = if player is landlord then stake else -stake
  let story = if player is landlord then "the landlord went out first" else "a peasant went out first"
  each player: show hand
  landlord.score += 2 * won for story
  landlord.others.score -= won for story
  sum up story "at a stake of" stake

face:
  colour: navy
face Black_Joker:
  colour: black
face Red_Joker:
  colour: red
