# The bundled bots, from a beginner's first opponent to perfect play. Add your own to find its rung.
# Node budgets, not time, set each one's strength, so the ladder is the same on every machine.
name: ladder
games: 100
seed: the-bundled-ladder
database: ../results/arena.db
time:
  nodes: 20000
bots:
  - name: solver
    command: congkak-bot-solver
  - name: alphabeta-5k
    command: congkak-bot-alphabeta
    time: {nodes: 5000}
  - name: alphabeta-3
    command: congkak-bot-alphabeta --depth 3
  - name: mcts-1000
    command: congkak-bot-mcts --nodes 1000
  - name: mcts-100
    command: congkak-bot-mcts --nodes 100
  - name: greedy
    command: congkak-bot-greedy
  - name: random
    command: congkak-bot-random
