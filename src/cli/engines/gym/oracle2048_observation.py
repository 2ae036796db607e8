"""Works out how an observation holds the tiles, from one law: a move keeps their total."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

from oracle2048_environment import Environment, Refusal

LARGEST_SIDE = 64
UNSCALED = ("values", "exponents", "one-hot-first", "one-hot-last")


class Array(NamedTuple):
    shape: tuple[int, ...]
    items: list[float]


def arrays(observation: Any, key: str = "") -> Iterator[tuple[str, Array]]:
    """A copy of each array of numbers in an observation, without its axes of one."""
    if getattr(getattr(observation, "dtype", None), "kind", "O") in "biuf" and observation.shape:
        # Most are NumPy's, which need not be walked.
        sides = tuple(side for side in observation.shape if side != 1)
        yield key, Array(sides, observation.ravel().tolist())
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
            if self.are_planes_first:
                plane, cell = divmod(at, cells)
            else:
                cell, plane = divmod(at, self.planes)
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
    empty: float
    encoding: str
    tile_of: Callable[[float], float]
    max_tile: int | None = None

    def cells(self, observation: dict[str, Array]) -> list[int]:
        return [
            0 if level == self.empty else self.tile(level)
            for level in self.layout.levels(observation)
        ]

    def tile(self, level: float) -> int:
        """A scale may have rounded a level. Otherwise, one that is no tile is left as none."""
        try:
            value = self.tile_of(level)
            is_exact = self.encoding in UNSCALED
            return min(round(value if is_exact else 2 ** round(math.log2(value))), 2**62) or -1
        except (ValueError, OverflowError):
            return round(max(level, -(2**62))) if level < 0 else -1


class ScaledExponents:
    """The scale is taken anew from each larger tile, in which rounding matters less."""

    def __init__(self, two: float) -> None:
        self.top, self.unit = 1, two

    def __call__(self, level: float) -> float:
        exponent = round(level / self.unit)
        if exponent == self.top + 1:
            self.top, self.unit = exponent, level / exponent
        return 2.0**exponent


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
    reading = partial(Reading, layout, empty)
    if layout.planes:
        encoding = "one-hot-first" if layout.are_planes_first else "one-hot-last"
        top = layout.planes - int(two) + (empty != layout.planes)
        yield reading(encoding, lambda level: 2 ** (level - two + 1), 2 ** min(top, 40))
        return
    yield reading("values", lambda level: level)
    yield reading("exponents", lambda level: 2.0**level)
    yield reading("scaled-values", lambda level: 2 * level / two)
    yield reading("scaled-exponents", ScaledExponents(two))
    yield reading("logarithms", lambda level: 3 ** (level / two) - 1)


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
            if terminated or truncated:
                break
            games[-1].append(dict(arrays(observation)))
    return games


def plausibility(reading: Reading, games: list[list[dict[str, Array]]]) -> float:
    """The share of steps that add a 2 or a 4 to the total. Adding nothing counts for half."""
    marks = []
    for game in games:
        boards = [reading.cells(observation) for observation in game]
        for before, after in zip(boards, boards[1:]):
            are_tiles = all(cell >= 0 and cell != 1 and not cell & (cell - 1) for cell in after)
            mark = {0: 0.5, 2: 1.0, 4: 1.0}.get(sum(after) - sum(before), 0.0)
            if before != after:
                marks.append(mark if are_tiles else 0.0)
    return sum(marks) / max(len(marks), 1)


def learn(environment: Environment) -> Reading:
    games = sample_games(environment)
    shapes = {key: array.shape for key, array in games[0][0].items()}
    starts = [game[0] for game in games]
    best, best_mark = None, 0.0
    for key, shape in shapes.items():
        if any(key not in it or it[key].shape != shape for game in games for it in game):
            continue
        for reading in (it for layout in layouts(key, shape) for it in readings(layout, starts)):
            mark = plausibility(reading, games)
            # A fault lowers the mark, but so does a scale that is not one of ours.
            if mark > max(best_mark, 0.3 if reading.encoding in UNSCALED else 0.9):
                best, best_mark = reading, mark
    if best is None:
        raise Refusal({"observation": ", ".join("x".join(map(str, it)) for it in shapes.values())})
    return best
