# One bot against each of the others: how good is the newcomer?
format: gauntlet
games: 40
openings: {file: openings.txt}
anchor: {bot: congkak-bot-greedy, elo: 1500}
database: ../results/arena.db
bots:                       # the first runs the gauntlet
  - name: depth-2
    command: congkak-bot-alphabeta --depth 2
  - name: depth-1
    command: congkak-bot-alphabeta --depth 1
  - name: depth-3
    command: congkak-bot-alphabeta --depth 3
  - congkak-bot-greedy
  - congkak-bot-random
