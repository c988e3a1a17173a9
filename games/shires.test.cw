rule stock():
  move box to supply
  for_sale = kinds

example "Ten kinds of action are for sale, beside the seven that always are":
  at stage playing
  expect for_sale.size is 17 and (kinds of supply).size is 17 and supply[Shire].size is 8

example "The second player has a coin extra, on the first turn only":
  at stage playing
  expect P1.coins is 0 and P2.coins is 1
  P1: pass
  P1: pass
  P2: pass
  P2: pass
  expect P2.coins is 0

example "A Hedge stops an attack":
  at stage playing
  stock()
  P1.hand = Hag
  P2.hand = Hedge
  P1: play Hag
  P2: reveal Hedge
  expect P2.discard is empty

example "An echoed Haggler takes two off, and never below nothing":
  at stage playing
  stock()
  P1.hand = Echo, Haggler
  P1.deck = none
  P1: play Echo
  P1: double Haggler
  expect P1.coins is 2 and supply[Groat].top.cost is 0
  expect P1 can buy Granary
  expect P1 cannot buy Manor "cannot afford"
  P1: pass
  expect supply[Granary].top.cost is 4

example "A Barge pays again on its player's next turn, and only then":
  at stage playing
  stock()
  P1.hand = Barge
  P2.hand = none
  P2.coins = 0
  P1: play Barge
  P1: pass
  expect P1.coins is 0 and P2.coins is 0
  P2: pass
  P2: pass
  expect P1.coins is 2

example "The round is finished when the last Shire has gone":
  at stage playing
  stock()
  move first 11 of supply[Shire] to box
  P1.hand = Sovereign, Sovereign, Shilling
  P1: pass
  P1: buy Shire
  expect waiting for P2
  P2: pass
  P2: pass
  expect game over
