"""Runs a Gym environment for `verify-engine --gym`.

The arguments are the environment and a seed. Each request is `describe`, `reset` or `step ACTION`,
and each reply is one line of JSON.
"""

from __future__ import annotations

import json
import os
import sys
import traceback
from typing import Any

from oracle2048_environment import Environment, Refusal
from oracle2048_observation import Reading, arrays, learn


def describe(environment: Environment, reading: Reading) -> dict[str, Any]:
    return {
        "rows": reading.layout.rows,
        "cols": reading.layout.cols,
        "encoding": reading.encoding,
        "max_tile": reading.max_tile,
        "names": environment.names(),
    }


def answer(environment: Environment, reading: Reading, words: list[str]) -> dict[str, Any]:
    if words == ["describe"]:
        return {"reading": describe(environment, reading)}
    reward, terminated, truncated = None, False, False
    try:
        if words == ["reset"]:
            observation = environment.reset()
        else:
            observation, reward, terminated, truncated = environment.step(int(words[1]))
        shown = dict(arrays(observation))
        cells = reading.cells(shown) if reading.layout.key in shown else []
    except Exception:
        return {"raised": traceback.format_exc(limit=-2).partition("\n")[2]}
    step = {"cells": cells, "reward": reward, "terminated": terminated, "truncated": truncated}
    return {"step": step}


def main() -> None:
    # Whatever the environment prints goes to standard error.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    target, seed = sys.argv[1], int(sys.argv[2]) % 2**32
    del sys.argv[1:]
    sys.path[0] = os.getcwd()
    try:
        environment = Environment(target, seed)
        reading = learn(environment)
    except Refusal as refusal:
        print(json.dumps({"refused": refusal.args[0]}), file=replies, flush=True)
        return
    for line in sys.stdin:
        print(json.dumps(answer(environment, reading, line.split())), file=replies, flush=True)


main()
