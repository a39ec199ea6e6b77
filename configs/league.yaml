# Plays whichever games teach most about the ranking.
format: league
league: {precision: 50}     # stop when every error is this small; without it, run until Ctrl-C
openings: {random: 4}
database: ../results/arena.db
bots:                       # add `- submitted: all` to take in submissions as they arrive
  - name: depth-3
    command: congkak-bot-alphabeta --depth 3
  - name: depth-2
    command: congkak-bot-alphabeta --depth 2
  - name: depth-1
    command: congkak-bot-alphabeta --depth 1
  - congkak-bot-greedy
  - congkak-bot-random
