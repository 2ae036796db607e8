// Connects an engine to `oracle2048 verify-engine`. Change the import and the actions.
"use strict";

const engine = require("./engine.cjs");

const ACTIONS = ["up", "right", "down", "left"];

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [direction, , cols, ...before] = line.split(" ");
  const cells = before.map(Number);
  const score = engine.move(cells, Number(cols), ACTIONS.indexOf(direction));
  console.log(`${cells.join(" ")} ${score} ${Number(cells.join() !== before.join())}`);
});
