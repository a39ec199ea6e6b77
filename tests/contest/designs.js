// Bots of many designs: node designs.js DESIGN DEPTH ROW_WEIGHT TIES [START_TIME]
const [design, depth, rowWeight, ties, startTime] = process.argv.slice(2);
const following = (number) => (Math.imul(number, 1103515245) + 12345) >>> 0;
let seed = 0;
const chance = () => (seed = following(seed)) / 2 ** 32;
// Like a clock it owes nothing to the game's seed, but unlike one it repeats from run to run.
let time = Math.imul(startTime, 2654435761);
const hasTimeLeft = () => (time = following(time)) / 2 ** 32 < 2 / 7;
const sum = (list) => list.reduce((a, b) => a + b, 0);
const holes = (cells) => [0, 1, 2, 3, 4, 5, 6].filter((hole) => cells[hole] > 0);
const turned = (cells) => [...cells.slice(8), ...cells.slice(0, 8)];

// Cells are the mover's holes and home, then the opponent's. Gives the board and whether the mover goes again.
function sow(before, hole) {
  const cells = [...before];
  let at = hole;
  do {
    let hand = cells[at];
    for (cells[at] = 0; hand > 0; hand--) cells[(at = (at + 1) % 15)]++;
  } while (at !== 7 && cells[at] > 1);
  if (at < 7 && cells[14 - at] > 0) {
    cells[7] += cells[14 - at] + 1;
    cells[14 - at] = cells[at] = 0;
  }
  return [cells, at === 7];
}

function worth(before, hole, steps) {
  const [cells, again] = sow(before, hole);
  const best = (board) => Math.max(...holes(board).map((next) => worth(board, next, steps - 1)));
  const [mine, theirs] = [sum(cells.slice(0, 7)), sum(cells.slice(8, 15))];
  if (steps <= 1 || mine + theirs === 0) return cells[7] - cells[15] + rowWeight * (mine - theirs);
  return (again && mine > 0) || theirs === 0 ? best(cells) : -best(turned(cells));
}

function playout(before, hole) {
  let [cells, sign] = [before, 1];
  for (let next = hole; next !== undefined; next = holes(cells)[Math.floor(chance() * holes(cells).length)]) {
    const [after, again] = sow(cells, next);
    const keeps = (again && holes(after).length > 0) || holes(turned(after)).length === 0;
    [cells, sign] = keeps ? [after, sign] : [turned(after), -sign];
  }
  return sign * (cells[7] - cells[15]);
}

const scores = {
  search: (cells, hole) => worth(cells, hole, depth),
  sloppy: (cells, hole) => worth(cells, hole, depth) + 3 * chance(),
  clock: (cells, hole) => worth(cells, hole, +depth + hasTimeLeft()),
  playouts: (cells, hole) => sum(Array.from({ length: depth }, () => playout(cells, hole))),
  fullest: (cells, hole) => cells[hole],
  emptiest: (cells, hole) => -cells[hole],
  again: (cells, hole) => +sow(cells, hole)[1],
  starve: (cells, hole) => -sum(sow(cells, hole)[0].slice(8, 15)),
  any: () => 0,
};
const nudge = { low: (hole) => -hole, high: (hole) => hole, seed: chance }[ties];

require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const field = Object.fromEntries(line.split(" ").map((pair) => pair.split("=")));
    if ("congkak" in field) console.log("ready");
    if ("game" in field) seed = Math.imul(field.seed, 2654435761);
    if (!("go" in field)) return;
    const homes = field.homes.split(",");
    const cells = `${field.mine},${homes[0]},${field.theirs},${homes[1]}`.split(",").map(Number);
    const rated = holes(cells).map((hole) => [scores[design](cells, hole) + nudge(hole) / 1000, hole]);
    console.log(`move id=${field.id} hole=${rated.sort((a, b) => b[0] - a[0])[0][1] + 1}`);
  });
