# A class's competition, from entries to grades; docs/organising.md goes through it.
name: ai-cup
time: {move_ms: 100}
# Strong bots tie nearly every pair of games when only the win counts. Seeds tell them apart.
scoring: seeds
openings: {random: 6}
# teams: teams.csv
# zone: Asia/Kuala_Lumpur
# deadline: 2027-03-01 23:59
references:
  - {name: bronze, command: congkak-bot-greedy}
  - {name: silver, command: congkak-bot-alphabeta --depth 3}
  - {name: gold, command: congkak-bot-alphabeta --depth 8}
stages:
  - {name: grading, format: gauntlet, games: 100}
  - {name: groups, games: 10}
  - {name: final, format: knockout, top: 8, games: 40}
