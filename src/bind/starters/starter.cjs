// An adapter for your game. Finish `move`, and leave the rest as it is.
"use strict";

/** Have your game slide `board` left, right, up or down, with no new tile. Empty cells are 0. */
function move(board, direction) {
  throw new Error(`The adapter is not finished: call your game in move(${board}, ${direction}).`);
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [direction, ...numbers] = line.split(" ");
  const [rows, cols, ...cells] = numbers.map(Number);
  const board = Array.from({ length: rows }, () => cells.splice(0, cols));
  console.log(move(board, direction).flat().join(" "));
});
