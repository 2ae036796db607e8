"""Runs a Gym environment for `verify-engine --gym`.

The arguments are the environment, a seed, and the rows and columns if the user has stated them.
Each request is `describe`, `reset` or `step ACTION`, and each reply is one line of JSON.
"""

from __future__ import annotations

import json
import math
import os
import sys
import traceback
from typing import Any

from oracle2048_arrays import arrays
from oracle2048_environment import Environment, ReturnedNothing, Step, start
from oracle2048_finding import Refusal
from oracle2048_observation import Reading, learn


def describe(environment: Environment, reading: Reading) -> dict[str, Any]:
    return {
        "rows": reading.layout.rows,
        "cols": reading.layout.cols,
        "encoding": reading.encoding,
        "max_tile": reading.max_tile,
        "names": environment.names(),
    }


def show(environment: Environment, reading: Reading, step: Step) -> dict[str, Any]:
    shown, layout = dict(arrays(step.observation)), reading.layout
    has_board = layout.key in shown
    highest = max(shown[layout.key].items, default=0) if has_board and not layout.planes else 0
    return {
        "cells": reading.cells(shown) if has_board else [],
        "is_at_bound": math.isclose(highest, environment.highs.get(layout.key, -1), rel_tol=1e-6),
        "reward": step.reward,
        "terminated": step.terminated,
        "truncated": step.truncated,
    }


def trouble(error: Exception) -> dict[str, Any]:
    if isinstance(error, Refusal):
        return {"refused": error.args[0]}
    if isinstance(error, ReturnedNothing):
        return {"nothing": error.args[0]}
    frames = traceback.extract_tb(error.__traceback__)
    own = [it for it in frames if not os.path.basename(it.filename).startswith("oracle2048_")]
    lines = traceback.format_list(own[-2:]) + traceback.format_exception_only(type(error), error)
    return {"raised": "".join(lines)}


def answer(environment: Environment, reading: Reading, words: list[str]) -> dict[str, Any]:
    if words == ["describe"]:
        return {"reading": describe(environment, reading)}
    try:
        if words == ["reset"]:
            step = Step(environment.reset(), None, False, False)
        else:
            step = environment.step(int(words[1]))
        return {"step": show(environment, reading, step)}
    except Exception as error:
        return trouble(error)


def main() -> None:
    # Whatever the environment prints goes to standard error.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    target, seed, size = sys.argv[1], int(sys.argv[2]) % 2**32, tuple(map(int, sys.argv[3:]))
    del sys.argv[1:]
    try:
        environment = start(target, seed)
        reading = learn(environment, size)
    except (Refusal, ReturnedNothing) as error:
        print(json.dumps(trouble(error)), file=replies, flush=True)
        return
    for line in sys.stdin:
        print(json.dumps(answer(environment, reading, line.split())), file=replies, flush=True)


# The workers of a vector environment may import this file again.
if __name__ == "__main__":
    main()
