# A game that the bundled solver cannot solve, so that new work can win. From the real start, luck
# in the blind choices would decide too much. docs/open-game.md has the measurements.
# Put your finalists in the place of these three.
name: championship
games: 100
rules: open
openings: {balanced: 4}
database: ../results/arena.db
time:
  move_ms: 100
bots:
  - name: solver
    command: congkak-bot-solver
  - name: alphabeta
    command: congkak-bot-alphabeta
  - name: alphabeta-10ms
    command: congkak-bot-alphabeta
    time: {move_ms: 10}
