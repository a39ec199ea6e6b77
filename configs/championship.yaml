# For bots that already play for the win almost perfectly. Every seed counts, so a pair of games
# has a winner even when each bot wins from the same seat. docs/bots.md has the measurements.
# Put your finalists in the place of these three.
name: championship
games: 100
scoring: seeds
openings: {random: 6}
database: ../results/arena.db
time:
  move_ms: 100
bots:
  - name: solver
    command: congkak-bot-solver
  - name: solver-10ms
    command: congkak-bot-solver
    time: {move_ms: 10}
  - name: alphabeta
    command: congkak-bot-alphabeta
