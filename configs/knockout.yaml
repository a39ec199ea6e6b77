# A cup: the loser of each match is out.
format: knockout
games: 10                   # in each match
knockout: {extra_games: 10} # the most that a tied match plays on
scoring: seeds              # a pair of games goes to whoever took more seeds in both
openings: {random: 4}
database: ../results/arena.db
bots:                       # in seeding order: the first get the byes
  - name: depth-4
    command: congkak-bot-alphabeta --depth 4
  - name: depth-3
    command: congkak-bot-alphabeta --depth 3
  - name: depth-2
    command: congkak-bot-alphabeta --depth 2
  - name: depth-1
    command: congkak-bot-alphabeta --depth 1
  - congkak-bot-greedy
  - congkak-bot-random
