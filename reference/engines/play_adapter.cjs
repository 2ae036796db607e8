// Connects an engine to `oracle2048 verify-engine --play`. Change the import and the calls.
"use strict";

const { Game } = require("./engine.cjs");

const ACTIONS = ["up", "right", "down", "left"];
let game;

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [request, ...words] = line.split(" ");
  const [rows, cols, ...cells] = words.map(Number);
  if (request === "reset") game = new Game(Array(rows * cols).fill(0), cols, 2);
  else if (request === "key") game.press(ACTIONS.indexOf(words[0]));
  // If your engine cannot take a board, leave this line out.
  else if (request === "load") game = new Game(cells, cols, 0);
  else return console.log("?");
  // After the cells: the score, the legal moves, over and won. A dash stands for any of them.
  console.log(`${game.cells.join(" ")} ${game.score} - ${game.isOver()} ${game.won}`);
});
