"""A small engine that stands in for yours, so that the adapters beside it run as they are."""

from __future__ import annotations

import random

LEFT, UP, RIGHT, DOWN = range(4)


def move(rows: list[list[int]], action: int) -> tuple[list[list[int]], int]:
    """Gives the rows after a move, and its score."""
    lines = [list(column) for column in zip(*rows)] if action in (UP, DOWN) else rows
    step = -1 if action in (RIGHT, DOWN) else 1
    moved: list[list[int]] = []
    score = 0
    for line in lines:
        tiles = [cell for cell in line[::step] if cell]
        merged: list[int] = []
        while tiles:
            merged.append(tiles.pop(0))
            if tiles and tiles[0] == merged[-1]:
                merged[-1] += tiles.pop(0)
                score += merged[-1]
        moved.append((merged + [0] * (len(line) - len(merged)))[::step])
    return [list(row) for row in zip(*moved)] if action in (UP, DOWN) else moved, score


class Game:
    def __init__(self, rows: list[list[int]]) -> None:
        self.rows = rows
        self.score = 0

    def step(self, action: int) -> None:
        self.rows, gain = move(self.rows, action)
        self.score += gain

    def legal_actions(self) -> list[int]:
        return [action for action in range(4) if move(self.rows, action)[0] != self.rows]


class RandomGame(Game):
    """A game that adds its own tiles."""

    def __init__(self, rows: list[list[int]], new_tiles: int) -> None:
        super().__init__(rows)
        self.won = False
        for _ in range(new_tiles):
            self.add_tile()

    def add_tile(self) -> None:
        empty = [(row, at) for row in self.rows for at, cell in enumerate(row) if not cell]
        row, at = random.choice(empty)
        row[at] = 4 if random.random() < 0.1 else 2

    def press(self, action: int) -> None:
        before = self.rows
        self.step(action)
        if self.rows != before:
            self.add_tile()
            self.won = self.won or any(2048 in row for row in self.rows)
