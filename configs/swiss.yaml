# A few rounds in which bots with equal points meet: a large field in few games.
format: swiss
swiss: {rounds: 3}          # default: suits the size of the field
games: 10                   # in each match
openings: {random: 4}
database: ../results/arena.db
bots:                       # in seeding order
  - name: depth-3
    command: congkak-bot-alphabeta --depth 3
  - name: depth-2
    command: congkak-bot-alphabeta --depth 2
  - name: depth-1
    command: congkak-bot-alphabeta --depth 1
  - congkak-bot-greedy
  - congkak-bot-random
