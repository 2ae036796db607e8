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

/** A game that adds its own tiles. */
exports.Game = class {
  /**
   * @param {number[]} cells row by row
   * @param {number} cols
   * @param {number} newTiles
   */
  constructor(cells, cols, newTiles) {
    Object.assign(this, { cells, cols, score: 0, won: false });
    for (let count = 0; count < newTiles; count++) this.addTile();
  }

  addTile() {
    const empty = [...this.cells.keys()].filter((at) => !this.cells[at]);
    this.cells[empty[Math.floor(Math.random() * empty.length)]] = Math.random() < 0.1 ? 4 : 2;
  }

  /** @param {number} action */
  press(action) {
    const before = this.cells.join();
    this.score += exports.move(this.cells, this.cols, action);
    if (this.cells.join() !== before) this.addTile();
    this.won ||= this.cells.includes(2048);
  }

  isOver() {
    return !this.cells.includes(0) && [0, 1].every((action) => !exports.move([...this.cells], this.cols, action));
  }
};
