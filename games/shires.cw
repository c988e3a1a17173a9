# Build the richest estate. You start with seven Groats and three Crofts, and hold five cards. Ten kinds of action card,
# drawn by lot, are for sale beside the money and the land.
#
# On your turn, play one action. Then all the money in your hand is played, and you buy one card, which goes to your
# discards. Cards may give more actions, coins and buys. Discard everything and draw five; your discards are shuffled
# whenever you need more cards. All but the first player have a coin extra on their first turn.
#
# When the Shires, or any three piles, are gone, finish the round. Most acres wins. With two players, four cards of each
# land are left out.

game "Shires"
players 2..4

cards in box from "shires.csv"
limit cost to at least 0

table:
  supply[kind]: open pile (style stack)
  trash: open pile (style stack)
  box: open set (style stack, label "not in this game")
  for_sale = [] (off table)

each player:
  deck: hidden pile of 7 Groat, 3 Croft
  hand: private set
  played: open set
  discard: open pile (style stack)
  actions = 0
  buys = 0
  coins = 0

define estate = (deck, hand, played, discard)
define on_sale = [supply[k].top for k in for_sale where supply[k] is not empty]
define sold_out = for_sale.size - on_sale.size

play:
  for_sale = (kinds where type is not action) with (random 10 of kinds where type is action)
  for kind in for_sale:
    move box where it is kind to supply
    if kind.type is land and players.size is 2: deal 4 from supply[kind] to box
  each player: shuffle deck; draw(5)
  P1.others.coins = 1
  stage playing:
    repeat until supply[Shire] is empty or sold_out >= 3:
      turns once each: take_turn()
  each player:
    move deck, hand to discard
    score += sum acres of discard for "land" using discard where acres is not none

rule take_turn():
  actions += 1; buys += 1
  while actions > 0:
    may play card from hand where type is action asking "Play an action, or pass":
      actions -= 1
      perform(card, 1)
    else: leave loop
  let money = hand where type is money
  move money to played
  coins += sum worth of money
  while buys > 0:
    may buy card in on_sale asking "Buy a card with your" coins "coins, or pass":
      must card.cost <= coins "You cannot afford it"
      coins -= card.cost; buys -= 1
      move card to discard
    else: leave loop
  move hand, played to discard
  actions = 0; buys = 0; coins = 0
  draw(5)

rule perform(card, times):
  move card to played
  repeat times times: run card.play

rule restock():
  if deck is empty: move discard to deck; shuffle deck

rule draw(count):
  repeat count times:
    restock()
    if deck is not empty: deal 1 from deck to hand

rule gain(most, place):
  may gain card in on_sale where cost <= most asking "Gain a card that costs up to" most: move card to place

# Every attack asks this first.
rule hedged():
  if Hedge not in for_sale: return false
  may reveal card from hand where it is Hedge asking "You are attacked: reveal a Hedge, or pass":
    show card
    return true
  return false

rule levy():
  each other player:
    if not hedged() and hand.size > 3:
      choose drop exactly hand.size - 3 cards from hand asking "Discard down to three": move cards to discard

rule blight():
  each other player:
    if not hedged(): move Blight from supply to discard

rule poach():
  each other player:
    if not hedged():
      restock()
      show deck.top
      if deck.top.type is money and deck.top is not Groat: deal 1 from deck to discard

rule dowse():
  restock()
  show deck.top
  if deck.top.type is land: deal 1 from deck to discard; coins += 2

strategy big_money:
  prefer buy Shire
  prefer buy Manor if supply[Shire].size <= 4
  prefer buy Sovereign
  prefer buy Shilling
  prefer reveal
  prefer pass
  drop: 0 - sum worth of cards
