// A small engine that stands in for yours, so that the adapter beside it runs as it is.
"use strict";

/**
 * Moves the cells in place, and gives the score.
 * @param {number[]} cells row by row
 * @param {number} cols
 * @param {number} action 0 up, 1 right, 2 down, 3 left
 */
exports.move = function (cells, cols, action) {
  const isVertical = action % 2 === 0;
  let score = 0;
  for (let line = 0; line < (isVertical ? cols : cells.length / cols); line++) {
    const places = [...cells.keys()].filter((at) => line === (isVertical ? at % cols : Math.floor(at / cols)));
    if (action === 1 || action === 2) places.reverse();
    const tiles = places.map((at) => cells[at]).filter(Boolean);
    for (const at of places) {
      const count = tiles.length > 1 && tiles[0] === tiles[1] ? 2 : 1;
      cells[at] = count * (tiles.splice(0, count)[0] ?? 0);
      if (count === 2) score += cells[at];
    }
  }
  return score;
};
