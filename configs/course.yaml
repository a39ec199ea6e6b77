# A course with a milestone, late days and marks out of 20; docs/organising.md goes through it.
name: ai-course
time: {move_ms: 100}
# Strong bots tie nearly every pair of games when only the win counts. Seeds tell them apart.
scoring: seeds
openings: {random: 6}
# teams: [gradebook.csv, groups.csv]
zone: Asia/Kuala_Lumpur
deadline: 2027-03-01 23:59
late: {days: 2, penalty: 10}
# A starter that is handed in unchanged beats none of these.
references:
  - {name: bronze, command: congkak-bot-alphabeta --depth 4}
  - {name: silver, command: congkak-bot-alphabeta --depth 6}
stages:
  - {name: week2, format: gauntlet, games: 100, deadline: 2027-02-01 23:59, marks: {bronze: 5}}
  - {name: grading, format: gauntlet, games: 100, marks: {bronze: 4, silver: 6}}
  - {name: groups, games: 10, marks: {first: 5, last: 1}}
