# Is the first bot stronger than the second? Plays until the answer is clear.
sprt:
  elo0: 0                   # H0: it is no stronger
  elo1: 20                  # H1: it is this much stronger
  alpha: 0.05               # the chance of H1 when H0 is true
  beta: 0.05                # the chance of H0 when H1 is true
  model: logistic           # or normalized
openings: {random: 6}
database: ../results/arena.db
bots:
  - name: depth-3
    command: congkak-bot-alphabeta --depth 3
  - name: depth-2
    command: congkak-bot-alphabeta --depth 2
