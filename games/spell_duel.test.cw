example "A counter is countered":
  option deck1 = Tide
  option deck2 = Tide
  at stage duelling
  P1.hand = Gull, Deny
  P2.hand = Deny
  P1.crystals = 7
  P2.mana = 2
  P1: cast Gull
  P2: answer Deny Gull
  P1: answer Deny Deny
  P2: pass
  P2: pass
  expect P1.board has Gull

example "A spell whose target has gone fails":
  option deck2 = Tide
  at stage duelling
  P1.hand = Jolt
  P2.hand = Undertow
  P2.board = Gull
  P2.mana = 3
  P1: cast Jolt Gull
  P2: answer Undertow Gull
  P1: pass
  P2: pass
  expect P2.hand has Gull and P2.hand.first.damage is 0

example "When its elder dies, a creature dies of its old damage":
  at stage duelling
  P1.hand = Jolt, Scorch
  P1.library = Spark_Imp
  P2.board = Grove_Elder, Moss_Bear
  P1.crystals = 7
  P1: cast Jolt Moss_Bear
  P2: pass
  expect P2.board.size is 2
  P1: cast Scorch Grove_Elder
  P2: pass
  expect P2.board is empty

example "A bounced token is gone":
  option deck1 = Tide
  at stage duelling
  P1.hand = Undertow
  P2.hand = none
  P2.board = Sprout
  P1.crystals = 7
  P1: cast Undertow Sprout
  P2: pass
  expect P2.hand is empty and P2.board is empty

example "Guards come first, but not for a flier":
  at stage duelling
  P1.board = Spark_Imp, Soot_Bat
  P2.board = Bramble_Lord, Sprout
  expect P1 cannot raid Spark_Imp "guard"
  expect P1 cannot fight Spark_Imp Bramble_Lord "guard"
  expect P1 can fight Spark_Imp Sprout
  expect P1 can raid Soot_Bat

example "An ability costs mana, and uses its creature for the turn":
  at stage duelling
  P1.board = Coal_Slinger, Hive_Keeper
  P1: sling Coal_Slinger
  expect P2.health is 18 and P1.mana is 0 and (count P1.board where ready) is 1
  expect P1 cannot swarm Hive_Keeper "enough mana"

example "Haste raids at once, and drain heals":
  at stage duelling
  P1.hand = Cinder_Hound
  P1.board = Leech_Vine
  P1.crystals = 1
  P1: cast Cinder_Hound
  P2: pass
  P1: raid Cinder_Hound
  P1: raid Leech_Vine
  expect P2.health is 17 and P1.health is 21
