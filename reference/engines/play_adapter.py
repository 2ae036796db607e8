"""Connects an engine to `oracle2048 verify-engine --play`. Change the import and the calls."""

import sys

import engine

ACTIONS = {"left": engine.LEFT, "right": engine.RIGHT, "up": engine.UP, "down": engine.DOWN}

for line in sys.stdin:
    request, *words = line.split()
    if request == "reset":
        rows, cols = map(int, words)
        game = engine.RandomGame([[0] * cols for _ in range(rows)], new_tiles=2)
    elif request == "key":
        game.press(ACTIONS[words[0]])
    elif request == "load":  # If your engine cannot take a board, leave this branch out.
        _, cols, *cells = map(int, words)
        game = engine.RandomGame([cells[at : at + cols] for at in range(0, len(cells), cols)], 0)
    else:
        print("?", flush=True)
        continue
    # After the cells: the score, the legal moves, over and won. A dash stands for any of them.
    print(*sum(game.rows, []), game.score, "-", not game.legal_actions(), game.won, flush=True)
