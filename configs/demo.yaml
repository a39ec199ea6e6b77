# Three bots, each a real process, play a round robin: ./dev demo
name: demo
games: 400
database: ../results/arena.db
time:
  move_ms: 1000
bots:
  - name: alphabeta
    command: congkak-bot-alphabeta --depth 3
  - name: greedy
    command: congkak-bot-greedy
  - name: random
    command: congkak-bot-random
