# Finds better weights for the bundled alphabeta, starting from poor ones: congkak tune configs/tune.yaml
bot:
  command: congkak-bot-alphabeta
  options: {depth: 2}       # these stay as they are
parameters:
  tempo: {start: -4, min: -10, max: 20, integer: true}
  row: {start: -0.5, min: -1, max: 1}
  mobility: {start: -2, min: -4, max: 4}
pairs: 20000
database: ../results/arena.db
