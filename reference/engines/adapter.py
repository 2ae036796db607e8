"""Connects an engine to `oracle2048 verify-engine`. Change the import and the actions."""

import sys

import engine

ACTIONS = {"left": engine.LEFT, "right": engine.RIGHT, "up": engine.UP, "down": engine.DOWN}

for line in sys.stdin:
    direction, *numbers = line.split()
    _, cols, *cells = map(int, numbers)
    rows = [cells[at : at + cols] for at in range(0, len(cells), cols)]
    after, score = engine.move(rows, ACTIONS[direction])
    print(" ".join(str(cell) for row in after for cell in row), score, int(after != rows))
