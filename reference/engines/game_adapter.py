"""Connects an engine to `oracle2048 verify-engine --game`. Change the import and the actions."""

import sys

import engine

ACTIONS = {"left": engine.LEFT, "right": engine.RIGHT, "up": engine.UP, "down": engine.DOWN}

for line in sys.stdin:
    request, *words = line.split()
    if request == "start":
        _, cols, *cells = map(int, words)
        game = engine.Game([cells[at : at + cols] for at in range(0, len(cells), cols)])
    else:
        game.step(ACTIONS[words[0]])
        row, col, tile = map(int, words[1:])
        game.rows[row][col] = tile
    actions = game.legal_actions()
    legal = [name for name, action in ACTIONS.items() if action in actions]
    print(*sum(game.rows, []), game.score, ",".join(legal) or "none", int(not legal))
