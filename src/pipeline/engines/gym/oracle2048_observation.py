"""Works out how an observation holds the tiles, from one law: a move keeps their total."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress
from typing import NamedTuple

from oracle2048_arrays import Array, arrays
from oracle2048_environment import Environment
from oracle2048_finding import Refusal

LARGEST_SIDE = 64
UNSCALED = ("values", "exponents", "one-hot-first", "one-hot-last")


class Layout(NamedTuple):
    """Where a cell lies in an array: as one number, or across some planes."""

    key: str
    rows: int
    cols: int
    planes: int = 0
    are_planes_first: bool = False
    # The array gives only the number of cells, and so the rows and columns are a guess.
    is_flat: bool = False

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


def sizes(cells: int) -> list[tuple[int, int]]:
    """The boards with so many cells, the squarest first."""
    sides = range(2, LARGEST_SIDE + 1)
    found = [(rows, cells // rows) for rows in sides if not cells % rows and cells // rows in sides]
    return sorted(found, key=sum)


def layouts(key: str, shape: tuple[int, ...]) -> Iterator[Layout]:
    if len(shape) == 2:
        yield Layout(key, shape[0], shape[1])
    if len(shape) == 3:
        yield Layout(key, shape[0], shape[1], shape[2], False)
        yield Layout(key, shape[1], shape[2], shape[0], True)
        return
    count = math.prod(shape)
    for cells in (it for it in range(1, count + 1) if not count % it and sizes(it)):
        flat, planes = partial(Layout, key, *sizes(cells)[0], is_flat=True), count // cells
        if planes == 1:
            yield flat()
        elif planes > 4:
            yield from (flat(planes, is_first) for is_first in (False, True))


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


def keeps_lines(size: tuple[int, int], before: list[int], after: list[int]) -> bool:
    """Whether no row has lost any of its total, or no column."""
    (rows, cols), growth = size, [new - old for old, new in zip(before, after)]
    across = [sum(growth[row * cols : (row + 1) * cols]) for row in range(rows)]
    down = [sum(growth[col::cols]) for col in range(cols)]
    return min(across) >= 0 or min(down) >= 0


def size_of_flat(reading: Reading, games: list[list[dict[str, Array]]]) -> tuple[int, int]:
    """The size under which tiles stay in their lines. A wrong one fits about half the moves."""
    boards = [[reading.cells(observation) for observation in game] for game in games]
    steps = [it for game in boards for it in zip(game, game[1:]) if it[0] != it[1]]
    # A step that loses a tile says nothing of where the lines are.
    steps = [(before, after) for before, after in steps if sum(after) > sum(before)] or steps
    cells = reading.layout.rows * reading.layout.cols
    kept = {size: sum(keeps_lines(size, *step) for step in steps) for size in sizes(cells)}
    best = max(kept, key=kept.__getitem__)
    if kept[best] < 0.9 * len(steps):
        raise Refusal({"size": cells})
    return best


def learn(environment: Environment, stated: tuple[int, ...]) -> Reading:
    """`stated` is empty, or the rows and columns that the user has given."""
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
    if not best.layout.is_flat:
        return best
    fits = math.prod(stated) == best.layout.rows * best.layout.cols
    rows, cols = stated if fits else size_of_flat(best, games)
    return best._replace(layout=best.layout._replace(rows=rows, cols=cols))
