# Patience for one, with every card in sight. Build the four foundations, each in one suit from the ace up to the king.
#
# The pack is dealt face up into eight columns. Build down on them in alternating colours; any card may fill an empty
# column. Four free cells hold one card each. Unlike in some programs, nothing comes back from a foundation, and nothing
# goes there by itself.
#
# A run moves as one if it could be moved a card at a time: one card more than there are free cells, doubled for each
# empty column other than the one it goes to. You score 1 for each card on the foundations. Nearly every deal can be
# won; one that is stuck, or has not come out after 300 moves, is lost.

game "FreeCell"
players 1
use standard

option free_cells = 4 in 1..4
option moves = 300

precedence rank: A, 2..10, J, Q, K

cards in columns[8] from standard_cards

table:
  cells[free_cells]: open pile (style stack, row 1, column 1, label "cell" index)
  foundations[suit]: open pile (style stack, row 1, column 5, labels suits)
  columns[8]: open pile (style column, row 2, column 1)

define tops(piles) = [pile.top for pile in piles where size > 0]
define goes_on(card, below) = card.rank is below.rank - 1 and card.colour is not below.colour
define carried(card) = card.place.size - card.position + 1

# Whether the cards from this place to the top of the pile are built on each other.
define built(pile, at) = at is pile.size or (goes_on(pile[at + 1], pile[at]) and built(pile, at + 1))
define is_free(card):
  if card.rank <= foundations[card].size or card.rank < card.place.top.rank: return false
  return card is card.place.top or built(card.place, card.position)

define doubled(number, times) = if times is 0 then number else doubled(2 * number, times - 1)
define room_for(column) = doubled(1 + (count cells where size is 0), count columns where size is 0 and it is not column)

play:
  shuffle columns[8]
  for at in 1..7: deal (if at <= 4 then 7 else 6) from columns[8] to columns[at]
  stage building:
    repeat moves times:
      make_a_move()
      score = sum size of foundations
      if score is 52:
        player wins
        end game
  everyone loses

rule make_a_move():
  choose asking "Move a card":
    found card from (tops(cells), tops(columns)) as "put" card "on its foundation":
      must card.rank - 1 is foundations[card].size "A foundation goes up in suit from the ace"
      move card to foundations
    "build on" column in columns, card from all_cards as "move" card "to" column:
      must column is empty or goes_on(card, column.top) "Build down in alternating colours"
      must card.is_free "Only a run at the end of a column can move"
      must card is card.place.top or carried(card) <= room_for(column) "There is too little room for so many cards"
      move slice(card.place, card.position, card.place.size) to column
    park card from tops(columns) as "put" card "in a free cell" if any cells where size is 0 "No cell is free":
      move card to first of (cells where size is 0)
    otherwise resign as "give up: there is no move": end stage
