"""Runs a Gym environment for `verify-engine --gym`.

The arguments are the environment and a seed. Each request is `sample`, `reset SEED KEY` or
`step ACTION KEY`, where SEED may be `-`, and KEY names an array of the observation. Each reply is
one line of JSON.
"""

from __future__ import annotations

import json
import math
import os
import random
import sys
import traceback
from typing import Any

from oracle2048_arrays import arrays
from oracle2048_environment import Environment, ReturnedNothing, Step, seed_globally, start
from oracle2048_finding import Refusal


def sample_games(environment: Environment) -> list[list[dict[str, Any]]]:
    """The observations of some short random games. One exception may be for an illegal action."""
    games: list[list[dict[str, Any]]] = []
    choose = random.Random(0).randrange
    while len(games) < 20 or (len(games) < 200 and sum(map(len, games)) < 400):
        games.append([dict(arrays(environment.reset()))])
        for _ in range(30):
            try:
                observation, _, terminated, truncated = environment.step(choose(4))
            except Refusal:
                raise
            except Exception:
                if len(games) >= 20 and all(len(game) == 1 for game in games):
                    raise
                break
            if terminated or truncated:
                break
            games[-1].append(dict(arrays(observation)))
    return games


def show(step: Step, key: str) -> dict[str, Any]:
    array = dict(arrays(step.observation)).get(key)
    return {
        "array": array,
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


def answer(environment: Environment, request: str) -> dict[str, Any]:
    verb, action, key = request.split(" ", 2)
    try:
        if verb == "reset":
            if action != "-":
                seed_globally(int(action) % 2**32)
                environment.seed(int(action) % 2**32)
            step = Step(environment.reset(), None, False, False)
        else:
            step = environment.step(int(action))
        return {"step": show(step, json.loads(key))}
    except Exception as error:
        return trouble(error)


def main() -> None:
    # Whatever the environment prints goes to standard error.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    target, seed = sys.argv[1], int(sys.argv[2]) % 2**32
    del sys.argv[1:]
    try:
        environment = start(target, seed)
        games = sample_games(environment)
    except (Refusal, ReturnedNothing) as error:
        print(json.dumps(trouble(error)), file=replies, flush=True)
        return
    highs = {key: high for key, high in environment.highs.items() if math.isfinite(high)}
    sample = {"games": games, "highs": highs, "names": environment.names()}
    for line in sys.stdin:
        reply = {"sample": sample} if line.startswith("sample") else answer(environment, line)
        print(json.dumps(reply), file=replies, flush=True)


# The workers of a vector environment may import this file again.
if __name__ == "__main__":
    main()
