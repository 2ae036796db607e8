"""An adapter for your game. Finish `move`, and leave the rest as it is."""

from __future__ import annotations

import sys


def move(board: list[list[int]], direction: str) -> list[list[int]]:
    """Have your game slide `board` left, right, up or down, with no new tile. Empty cells are 0."""
    raise SystemExit("The adapter is not finished: call your game in move().")


for line in sys.stdin:
    direction, *numbers = line.split()
    _, cols, *cells = map(int, numbers)
    after = move([cells[at : at + cols] for at in range(0, len(cells), cols)], direction)
    print(*(cell for row in after for cell in row))
