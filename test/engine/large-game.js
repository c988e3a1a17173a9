/** The rules of a game with 2,000 cards, of 300 kinds that each have an effect of their own. */
export function largeGame() {
  const card = (kind) => `card Card${kind} in deck:
  copies: ${kind < 200 ? 7 : 6}
  cost: ${kind % 9}
  on play:
    coins += ${kind}
    if (count played where cost is ${kind % 7}) > ${kind % 3}: score += ${(kind % 5) + 1}
    if coins mod ${kind + 2} is 0: deal 1 from deck to hand
`;
  return `game "Large"
players 2
${Array.from({ length: 300 }, (_, kind) => card(kind)).join("")}
table:
  deck: hidden pile
each player:
  hand: private set
  played: open set
  coins = 0
play:
  shuffle deck
  each player: deal 5 from deck to hand
  repeat 50 times:
    turns once each:
      choose play card from hand:
        move card to played
        run card.play
      deal 1 from deck to hand
`;
}

/** A game in which every card has an effect and a trigger of its own. Each turn scores a point for each card played. */
export function cardsWithRules(count) {
  const card = (kind) => `card Card${kind} in deck:
  on play: coins += ${kind}
  when turn starts while in played: score += 1
`;
  return `game "Many"
players 1
${Array.from({ length: count }, (_, kind) => card(kind)).join("")}
table:
  deck: hidden pile
each player:
  hand: private set
  played: open set
  coins = 0
play:
  shuffle deck
  repeat 10 times:
    turns once each:
      deal 1 from deck to hand
      choose play card from hand:
        move card to played
        run card.play
`;
}

/** A turn with forty kinds of move, which ask further choices, leave loops and stages, and set off a trigger that asks too. */
export function longTurn() {
  const move = (kind) => `        act${kind} card from hand where cost > ${kind % 4}:
          let gain = card.cost + ${kind % 3}
          move card to played
          coins += gain
          if coins mod ${kind + 3} is 0:
            choose tip n in 1..gain: score += n + bonus
          bonus = ${kind % 2 === 0 ? "bonus" : "gain"}
          if deck is empty: end stage playing
          deal 1 from deck to hand
          if coins mod 7 is ${kind % 7}: ${["leave loop", "return", "end turn"][kind % 3]}
          score += 1
`;
  return `game "Long turn"
players 2
cards in deck:
  cost: 1..6
  copies: 8
table:
  deck: hidden pile
each player:
  hand: private set
  played: open set
  coins = 0
whenever coins > 20:
  choose spend n in 10..20: coins -= n
play:
  shuffle deck
  each player: deal 5 from deck to hand
  stage playing:
    repeat 20 times:
      turns once each: take_turn()
rule take_turn():
  let bonus = 0
  stage acting:
    repeat:
      choose:
${Array.from({ length: 40 }, (_, kind) => move(kind).replace("          bonus = bonus\n", "")).join("")}        done: leave loop
  score += bonus
`;
}
