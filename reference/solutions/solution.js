// Baekjoon 12100: a stack for each row, whose top may merge once.
"use strict";

const MOVES = 5;

/** @param {number[]} row */
function mergeLeft(row) {
  /** @type {number[]} */
  const stack = [];
  let mayMerge = false;
  for (const tile of row.filter((cell) => cell !== 0)) {
    mayMerge = !(mayMerge && stack[stack.length - 1] === tile);
    if (mayMerge) stack.push(tile);
    else stack[stack.length - 1] *= 2;
  }
  return row.map((_, at) => stack[at] ?? 0);
}

/**
 * @param {number[][]} board
 * @param {number} movesLeft
 * @returns {number}
 */
function best(board, movesLeft) {
  if (movesLeft === 0) return Math.max(...board.map((row) => Math.max(...row)));
  let largest = 0;
  for (let turn = 0; turn < 4; turn++) {
    largest = Math.max(largest, best(board.map(mergeLeft), movesLeft - 1));
    board = board.map((_, col) => board.map((row) => row[col]).reverse());
  }
  return largest;
}

const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
console.log(best(lines.slice(1).map((line) => line.split(" ").map(Number)), MOVES));
