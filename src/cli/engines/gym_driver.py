"""Runs a Gym environment for `verify-engine --gym`, and reads its observations as tiles.

The arguments are the environment and a seed. Each request is `describe`, `reset` or `step ACTION`,
and each reply is one line of JSON. It knows nothing of a move, but that a move keeps the total.
"""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import json
import math
import os
import pkgutil
import random
import re
import sys
import traceback
from collections import Counter
from itertools import compress
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple

DIRECTIONS = ("left", "right", "up", "down")
LARGEST_SIDE = 64


class Refusal(Exception):
    """The environment cannot be verified, for a reason that the harness puts into words."""


# Finding the environment.


def import_file(path: Path) -> Any:
    """Imports a file as part of its package, if it has one."""
    if not path.is_file():
        raise Refusal({"no_file": str(path)})
    root = path.resolve().parent
    while (root / "__init__.py").exists() and root != root.parent:
        root = root.parent
    sys.path[:0] = [str(root), str(path.resolve().parent)]
    *packages, name = path.resolve().relative_to(root).with_suffix("").parts
    if packages:
        return importlib.import_module(".".join([*packages, name]))
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module


def import_if_there(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        return None


def registered(name: str) -> Any:
    """The environment with this id, in whichever of the two libraries has it."""
    for library in filter(None, map(import_if_there, ("gymnasium", "gym"))):
        try:
            library.spec(name)
        except library.error.Error:
            continue
        return library.make(name)
    return None


def is_environment(value: Any) -> bool:
    return callable(getattr(value, "reset", None)) and callable(getattr(value, "step", None))


def find(target: str) -> Any:
    source, _, name = (target, "", "") if target.endswith(".py") else target.rpartition(":")
    if not source:
        # A package registers its ids when it is imported.
        for known in pkgutil.iter_modules():
            if known.name == name.partition("/")[0] or re.search("(?i)^gym.*2048|2048.*gym", known.name):
                importlib.import_module(known.name)
        found = registered(name)
    else:
        module = import_file(Path(source)) if source.endswith(".py") else import_if_there(source)
        if module is None:
            raise Refusal({"no_module": source})
        classes = [it for it in vars(module).values() if inspect.isclass(it) and is_environment(it)]
        own = [it for it in classes if it.__module__ == module.__name__]
        found = own[0] if not name and len(own) == 1 else getattr(module, name, None)
        if found is None and name:
            found = registered(name)
    if inspect.isclass(found) or (callable(found) and not is_environment(found)):
        found = found()
    if not is_environment(found):
        raise Refusal({"no_environment": target})
    return found


class Environment:
    """Gives every version of the interface one form."""

    def __init__(self, target: str, seed: int) -> None:
        random.seed(seed)
        self.inner = find(target)
        space = getattr(self.inner, "action_space", None)
        if getattr(space, "n", 4) != 4:
            raise Refusal({"actions": int(getattr(space, "n"))})
        self.first_action = int(getattr(space, "start", 0))
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed)
        try:
            self.inner.reset(seed=seed)
        except TypeError:
            getattr(self.inner, "seed", lambda _: None)(seed)

    def reset(self) -> Any:
        result = self.inner.reset()
        has_info = isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], dict)
        return result[0] if has_info else result

    def step(self, action: int) -> tuple[Any, float | None, bool, bool]:
        observation, reward, done, *rest = self.inner.step(self.first_action + action)
        reward = float(reward) if reward is not None and math.isfinite(reward) else None
        if len(rest) == 2:
            return observation, reward, bool(done), bool(rest[0])
        truncated = any(isinstance(info, dict) and info.get("TimeLimit.truncated") for info in rest)
        return observation, reward, bool(done) and not truncated, truncated

    def names(self) -> list[str] | None:
        """What it calls its four actions, if it says."""
        inner = getattr(self.inner, "unwrapped", self.inner)
        if hasattr(inner, "get_action_meanings"):
            names = [str(name) for name in inner.get_action_meanings()]
            return names if len(names) == 4 else None
        numbers = [getattr(inner, name.upper(), None) for name in DIRECTIONS]
        actions = range(self.first_action, self.first_action + 4)
        if all(action in numbers for action in actions):
            return [DIRECTIONS[numbers.index(action)] for action in actions]
        return None


# Reading an observation.


class Array(NamedTuple):
    shape: tuple[int, ...]
    items: list[float]


def arrays(observation: Any, key: str = "") -> Iterator[tuple[str, Array]]:
    """A copy of each array of numbers in an observation, without its axes of one."""
    if getattr(getattr(observation, "dtype", None), "kind", "O") in "biuf" and observation.shape:
        # Most are NumPy's, for which this is ten times as fast as the general way.
        yield key, Array(tuple(it for it in observation.shape if it != 1), observation.ravel().tolist())
        return
    value = observation.tolist() if hasattr(observation, "tolist") else observation
    shape, items = [], [value]
    while items and all(isinstance(it, (list, tuple)) and len(it) == len(items[0]) for it in items):
        shape.append(len(items[0]))
        items = [it.tolist() if hasattr(it, "tolist") else it for part in items for it in part]
    if shape and all(it is None or isinstance(it, (int, float)) for it in items):
        yield key, Array(tuple(side for side in shape if side != 1), [it or 0 for it in items])
    elif isinstance(value, (dict, list, tuple)):
        for name, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from arrays(part, f"{key}/{name}")


class Layout(NamedTuple):
    """Where a cell lies in an array: as one number, or across some planes."""

    key: str
    rows: int
    cols: int
    planes: int = 0
    are_planes_first: bool = False

    def levels(self, observation: dict[str, Array]) -> list[float]:
        """Each cell's number; or its hot plane, counted from 1."""
        items, cells = observation[self.key].items, self.rows * self.cols
        if not self.planes:
            return items
        levels = [0.0] * cells
        for at in compress(range(len(items)), items):
            plane, cell = divmod(at, cells) if self.are_planes_first else divmod(at, self.planes)[::-1]
            levels[cell] = math.nan if levels[cell] else plane + 1
        return levels


def layouts(key: str, shape: tuple[int, ...]) -> Iterator[Layout]:
    if len(shape) == 2:
        yield Layout(key, *shape[:2])
    if len(shape) == 3:
        yield Layout(key, shape[0], shape[1], shape[2], False)
        yield Layout(key, shape[1], shape[2], shape[0], True)
        return
    count = math.prod(shape)
    for side in range(2, LARGEST_SIDE + 1):
        planes, rest = divmod(count, side * side)
        if not rest and planes == 1:
            yield Layout(key, side, side)
        elif not rest and planes > 4:
            yield from (Layout(key, side, side, planes, is_first) for is_first in (False, True))


class Reading(NamedTuple):
    layout: Layout
    encoding: str
    empty: float
    tile_of: Callable[[float], float]
    max_tile: int | None = None

    def cells(self, observation: dict[str, Array]) -> list[int]:
        return [0 if level == self.empty else self.tile(level) for level in self.layout.levels(observation)]

    def tile(self, level: float) -> int:
        """A level that stands for no tile gives a number that is none."""
        try:
            value = self.tile_of(level)
            nearest: int = 2 ** round(math.log2(value))
            is_near = abs(value - nearest) < nearest / 1000 or self.encoding == "logarithms"
            return min(int(nearest) if is_near else round(value), 2**62) or -1
        except (ValueError, OverflowError):
            return round(max(level, -(2**62))) if level < 0 else -1


def readings(layout: Layout, starts: list[dict[str, Array]]) -> Iterator[Reading]:
    """A new game is nearly empty, and its smallest tile is a 2. The rest is one of a few scales."""
    counts = Counter(level for start in starts for level in layout.levels(start))
    empty = counts.most_common(1)[0][0]
    tiles = sum(counts.values()) - counts.pop(empty)
    if not 0 < tiles <= 5 * len(starts) or max(layout.rows, layout.cols) > LARGEST_SIDE:
        return
    two = min(counts)
    if not two > 0:
        return
    if layout.planes:
        encoding = "one-hot-first" if layout.are_planes_first else "one-hot-last"
        top = layout.planes - int(two) + (empty != layout.planes)
        yield Reading(layout, encoding, empty, lambda level: 2 ** (level - two + 1), 2 ** min(top, 40))
        return
    yield Reading(layout, "values" if two == 2 else "scaled-values", empty, lambda level: 2 * level / two)
    yield Reading(layout, "exponents" if two == 1 else "scaled-exponents", empty, lambda level: 2 ** (level / two))
    yield Reading(layout, "logarithms", empty, lambda level: 3 ** (level / two) - 1)


def sample_games(environment: Environment) -> list[list[dict[str, Array]]]:
    """The observations of some short random games. One exception may be for an illegal action."""
    games: list[list[dict[str, Array]]] = []
    choose = random.Random(0).randrange
    while len(games) < 20 or (len(games) < 200 and sum(map(len, games)) < 400):
        games.append([dict(arrays(environment.reset()))])
        for _ in range(30):
            try:
                observation, _, terminated, truncated = environment.step(choose(4))
            except Exception:
                if len(games) >= 20 and all(len(game) == 1 for game in games):
                    raise
                break
            games[-1].append(dict(arrays(observation)))
            if terminated or truncated:
                break
    return games


def plausibility(reading: Reading, games: list[list[dict[str, Array]]]) -> float:
    """The share of steps that add a 2 or a 4 to the total. Adding nothing counts for half."""
    marks = []
    for game in games:
        boards = [reading.cells(observation) for observation in game]
        for before, after in zip(boards, boards[1:]):
            are_tiles = all(cell >= 0 and cell != 1 and not cell & (cell - 1) for cell in after)
            if before != after:
                marks.append(are_tiles * {0: 0.5, 2: 1.0, 4: 1.0}.get(sum(after) - sum(before), 0.0))
    return sum(marks) / max(len(marks), 1)


def learn(environment: Environment) -> Reading:
    games = sample_games(environment)
    shapes = {key: array.shape for key, array in games[0][0].items()}
    is_steady = {
        key: all(key in it and it[key].shape == shape for game in games for it in game)
        for key, shape in shapes.items()
    }
    starts = [game[0] for game in games]
    every_layout = (it for key, shape in shapes.items() if is_steady[key] for it in layouts(key, shape))
    rated = [(plausibility(it, games), it) for layout in every_layout for it in readings(layout, starts)]
    mark, best = max(rated, key=lambda pair: pair[0], default=(0.0, None))
    if best is None or mark < 0.3:
        raise Refusal({"observation": ", ".join("x".join(map(str, it)) for it in shapes.values())})
    return best


# Answering the harness.


def describe(environment: Environment, reading: Reading) -> dict[str, Any]:
    size = {"rows": reading.layout.rows, "cols": reading.layout.cols}
    return {**size, "encoding": reading.encoding, "max_tile": reading.max_tile, "names": environment.names()}


def answer(environment: Environment, reading: Reading, words: list[str]) -> dict[str, Any]:
    if words == ["describe"]:
        return {"reading": describe(environment, reading)}
    try:
        step = environment.step(int(words[1])) if words[1:] else (environment.reset(), None, False, False)
        cells = reading.cells(dict(arrays(step[0])))
    except Exception:
        return {"raised": traceback.format_exc(limit=-2).partition("\n")[2]}
    return {"step": dict(zip(("cells", "reward", "terminated", "truncated"), (cells, *step[1:])))}


def main() -> None:
    # Whatever the environment prints goes to standard error.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    target, seed = sys.argv[1], int(sys.argv[2]) % 2**32
    del sys.argv[1:]
    try:
        environment = Environment(target, seed)
        reading = learn(environment)
    except Refusal as refusal:
        print(json.dumps({"refused": refusal.args[0]}), file=replies, flush=True)
        return
    for line in sys.stdin:
        print(json.dumps(answer(environment, reading, line.split())), file=replies, flush=True)


main()
