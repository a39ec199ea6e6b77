#!/usr/bin/env node
// A Congkak bot that plays for another turn when it can. Make it yours by changing `choose`.
"use strict";

const readline = require("readline");

// Math.random cannot be seeded, and the game's seed is what makes a tournament repeatable.
let randomState = 1;
function randomBelow(bound) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return Math.floor((randomState / 2 ** 32) * bound);
}

// A config's `options:` and `congkak tune` set options, for each game anew.
let game = {};
const option = (name, usual) => Number(game[`option.${name}`] ?? usual);

const numbers = (list) => list.split(",").map(Number);

// Returns one of the legal holes, in less than `request.ms` milliseconds.
function choose(request) {
  const mine = numbers(request.mine);
  const legal = numbers(request.legal);
  // Holes count from 1, and the home comes after the last one.
  const endingAtHome = legal.filter((hole) => hole + mine[hole - 1] === mine.length + 1);
  const wantsAnotherTurn = randomBelow(100) < option("again_percent", 100);
  if (wantsAnotherTurn && endingAtHome.length > 0) return endingAtHome.pop();
  return legal[randomBelow(legal.length)];
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [word, ...rest] = line.trim().split(/\s+/);
  const fields = Object.fromEntries(rest.map((field) => field.split(/=(.*)/)));
  if (word === "congkak") {
    console.log("ready");
  } else if (word === "game") {
    game = fields;
    randomState = Number(fields.seed);
  } else if (word === "go") {
    console.log(`move id=${fields.id} hole=${choose(fields)}`);
  } else if (word === "quit") {
    process.exit(0);
  }
});
