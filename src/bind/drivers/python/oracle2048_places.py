"""Reads and writes what a game holds. A place is named as `main.game.board` or `play().score`."""

from __future__ import annotations

import ctypes
import enum
import inspect
import os
import sys
import types
from collections import deque
from collections.abc import Iterator
from copy import copy
from functools import lru_cache, partial
from itertools import chain
from typing import Any

ROOT = ""

# What the harness has made or been returned, and the game's own key handlers.
SLOTS: dict[str, Any] = {}

# The functions within which the game has waited. They are kept, so that its end can be read.
FRAMES: dict[str, types.FrameType] = {}

# For a board that holds no object where it has no tile: one to copy, by its place.
SPECIMENS: dict[str, Any] = {}

MOST_PLACES, MOST_ITEMS, LONGEST_TEXT = 3000, 300, 40
PLAIN = (int, float, str, bool, type(None))
SCOPES = (types.ModuleType, types.FrameType)
SEQUENCES = (list, tuple, deque)


@lru_cache(maxsize=None)
def is_users(file: object) -> bool:
    return isinstance(file, str) and file.startswith(ROOT) and "site-packages" not in file


def modules() -> dict[str, types.ModuleType]:
    found = list(sys.modules.items())
    return {name: it for name, it in found if is_users(getattr(it, "__dict__", {}).get("__file__"))}


def forget() -> None:
    SLOTS.clear()
    FRAMES.clear()
    SPECIMENS.clear()


def note_frames() -> None:
    frame, seen = inspect.currentframe(), set()
    while frame:
        name = frame.f_code.co_name
        if name == "enter" and not is_users(frame.f_code.co_filename):
            return
        if name not in seen and name[0] != "<" and is_users(frame.f_code.co_filename):
            FRAMES[name + "()"] = frame
            seen.add(name)
        frame = frame.f_back


def origin(code: Any) -> dict[str, Any] | None:
    """The name, the file and the line of a function or a frame."""
    if isinstance(code, types.FrameType):
        return origin(code.f_code) if code.f_code.co_name != "<module>" else at_top(code)
    code = getattr(code, "func", code)
    name, code = getattr(code, "__qualname__", None), getattr(code, "__code__", code)
    if not isinstance(code, types.CodeType) or not is_users(code.co_filename):
        return None
    name = (name or getattr(code, "co_qualname", code.co_name)).replace("<locals>.", "")
    file = os.path.relpath(code.co_filename, ROOT)
    return {"name": name, "file": file, "line": code.co_firstlineno}


def at_top(frame: types.FrameType) -> dict[str, Any]:
    file = os.path.relpath(frame.f_code.co_filename, ROOT)
    return {"name": "__main__", "file": file, "line": frame.f_lineno}


def is_own(value: Any) -> bool:
    """Whether it is an object of one of the game's classes, or of a stand-in's."""
    kind = value if isinstance(value, type) else type(value)
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return is_users(file) or kind is types.SimpleNamespace or hasattr(kind, "oracle2048_fields")


def fields(value: Any) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    if type(value) is types.ModuleType:
        return vars(value)
    if isinstance(value, types.FrameType):
        return value.f_locals
    if isinstance(value, SEQUENCES):
        return dict(enumerate(value))
    if isinstance(value, types.MethodType):
        return {"self": value.__self__}
    if isinstance(value, partial):
        return dict(enumerate([value.func, *value.args]))
    if isinstance(value, types.FunctionType):
        return inspect.getclosurevars(value).nonlocals  # type: ignore[return-value]
    if hasattr(type(value), "oracle2048_fields") and not isinstance(value, type):
        return value.oracle2048_fields()  # type: ignore[no-any-return]
    slots = getattr(type(value), "__slots__", ())
    return getattr(value, "__dict__", None) or {it: getattr(value, it, None) for it in slots}


def plain(value: Any) -> Any:
    """A number, a flag or a short text as JSON holds it. Anything else is `...`."""
    if isinstance(value, enum.Enum):
        return value.name
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, float):
        return value if abs(value) < 1e18 else ...
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    return value if isinstance(value, PLAIN) else ...


def is_grid(rows: list[Any]) -> bool:
    """Most boards are lists of lists of numbers, which need no closer look."""
    is_table = len(rows) < MOST_ITEMS and {*map(type, rows)} == {list} and len(rows[0]) < MOST_ITEMS
    return is_table and {*map(type, chain(*rows))} == {int}


def dump(value: Any, depth: int = 0) -> Any:
    """Nested lists of plain values, or of objects with their plain fields."""
    if type(value) is int or type(value) is list and is_grid(value):
        return value
    if getattr(value, "ndim", 0) and getattr(value, "size", 0) <= 4 * MOST_ITEMS:
        value = value.tolist()
    if isinstance(value, (*SEQUENCES, set, bytearray)) or hasattr(type(value), "sprites"):
        if depth > 2 or len(value) > MOST_ITEMS:
            return None
        return [it if type(it) is int else dump(it, depth + 1) for it in value]
    if isinstance(value, dict) and not depth:
        return [keyed(*pair) for pair in value.items()] if len(value) <= MOST_ITEMS else None
    if plain(value) is not ...:
        return plain(value)
    return plain_fields(value) if isinstance(value, dict) or is_own(value) else None


def plain_fields(value: Any) -> dict[str, Any]:
    found = {str(name): plain(it) for name, it in fields(value).items()}
    return {name: it for name, it in found.items() if it is not ...}


def keyed(key: Any, value: Any) -> dict[str, Any]:
    """An entry of a dictionary, whose key may be its row and its column."""
    item, parts = dump(value, 3), key if isinstance(key, tuple) else ()
    place = {f"#{nth}": part for nth, part in enumerate(parts) if type(part) is int}
    return {**place, **(item if isinstance(item, dict) else {"": item})}


def roots() -> dict[str, Any]:
    named = {name.replace(".", "/"): module for name, module in modules().items()}
    return {**named, **FRAMES, **SLOTS}


def below(starts: dict[str, Any]) -> dict[str, Any]:
    """All that can be reached from some places, the nearest first."""
    found: dict[str, Any] = {}
    seen, waiting = set(), deque(starts.items())
    while waiting and len(found) < MOST_PLACES:
        place, value = waiting.popleft()
        if plain(value) is not ...:
            found[place] = plain(value)
            continue
        is_table = isinstance(value, (*SEQUENCES, dict, set, bytearray))
        is_table |= isinstance(getattr(value, "ndim", None), int) or hasattr(type(value), "sprites")
        if is_table and (id(value) not in seen or place.partition(".")[0] in SLOTS):
            found[place] = dump(value)
        is_closure = isinstance(value, (types.MethodType, types.FunctionType, partial))
        is_small = isinstance(value, (*SEQUENCES, dict)) and len(value) <= 12
        is_open = place in starts and isinstance(value, SCOPES) or is_own(value) or is_closure
        if id(value) not in seen and (is_open or is_small and is_mixed(place, value)):
            waiting.extend(children(place, value))
        seen.add(id(value))
    return found


def is_mixed(place: str, table: Any) -> bool:
    """Whether its items are things of their own, as a board and a score are, and not its cells."""
    items = list(fields(table).values())
    kinds = {type(it) for it in items}
    is_record = isinstance(table, dict) and all(isinstance(key, str) for key in table)
    return len(kinds - {type(None)}) > 1 or is_record or place in SLOTS and len(items) < 4


def children(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    for name, child in list(fields(value).items()):
        if str(name).isidentifier() and not name.startswith("__") or type(name) is int:
            yield f"{place}.{name}", child


@lru_cache(maxsize=None)
def steps(place: str) -> list[Any]:
    return [int(step) if step.isdigit() else step for step in place.split(".")]


def find(place: str) -> Any:
    if place in SLOTS:
        return SLOTS[place]
    first, *rest = steps(place)
    value = SLOTS[first] if first in SLOTS else FRAMES.get(first)
    if value is None and first not in SLOTS:
        value = sys.modules[str(first).replace("/", ".")]
    for step in rest:
        value = value[step] if type(step) is int and type(value) is tuple else fields(value)[step]
    return value


def some(watched: list[str]) -> dict[str, Any]:
    """One that ends in `.*` stands for all below it."""
    found = {}
    for place in watched:
        try:
            value = find(place.rstrip(".*"))
        except (LookupError, TypeError):
            continue
        if place[-1] == "*":
            found.update(below({place[:-2]: value}))
            continue
        found[place] = dump(value)
    return found


def cells_of(table: Any) -> list[tuple[Any, Any]]:
    """What holds each cell, and the cell's key in that."""
    if isinstance(table, dict):
        return [(table, key) for key in table]
    if isinstance(table[0], SEQUENCES) or getattr(table[0], "ndim", 0) > 0:
        return [(row, at) for row in table for at in range(len(row))]
    return [(table, at) for at in range(len(table))]


def assign(place: str, value: Any) -> None:
    outer, _, name = place.rpartition(".")
    holder = find(outer) if outer else SLOTS
    if isinstance(holder, types.FrameType):
        holder.f_locals[name] = value
        if sys.version_info < (3, 13):
            ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(holder), ctypes.c_int(0))
    elif isinstance(holder, types.FunctionType):
        (holder.__closure__ or ())[holder.__code__.co_freevars.index(name)].cell_contents = value
    elif isinstance(holder, (dict, list)):
        holder[steps(place)[-1]] = value
    else:
        setattr(holder, name, value)


def put(place: str, field: str, cells: list[Any]) -> None:
    """`field` is that of a tile object, or a dash where the cells are plain."""
    table = find(place)
    if type(table) is list and field == "-" and type(table[0]) is list:
        # Fresh rows, since those that are there may be one and the same.
        cols = len(table[0])
        table[:] = [cells[at : at + cols] for at in range(0, len(cells), cols)]
    elif isinstance(table, tuple) and field == "-":
        is_nested, cols = isinstance(table[0], SEQUENCES), len(cells) // len(table)
        rows = (tuple(cells[at : at + cols]) for at in range(0, len(cells), cols))
        assign(place, tuple(rows if is_nested else cells))
    else:
        table_cells = cells_of(table)
        if place not in SPECIMENS and any(type(cell) is dict for cell in cells):
            tiles = (holder[key] for holder, key in table_cells)
            SPECIMENS[place] = copy(next(it for it in tiles if not isinstance(it, PLAIN)))
        for (holder, key), cell in zip(table_cells, cells):
            if type(cell) is dict:
                holder[key] = copy(SPECIMENS[place])
                for name, value in cell.items():
                    set_field(holder[key], name, value)
            elif field == "-" or place in SPECIMENS:
                holder[key] = cell
            else:
                set_field(holder[key], field, cell)


def set_field(tile: Any, name: str, value: Any) -> None:
    if hasattr(tile, "oracle2048_put"):
        tile.oracle2048_put(name, value)
    elif isinstance(tile, dict):
        tile[name] = value
    elif isinstance(getattr(tile, name), enum.Enum):
        setattr(tile, name, type(getattr(tile, name))[value])
    else:
        setattr(tile, name, value)


def blank(form: str, rows: int, cols: int) -> Any:
    if form == "array":
        return sys.modules["numpy"].zeros((rows, cols), int).squeeze()
    if form == "grid":
        return [[0] * cols for _ in range(rows)]
    return [0] * rows * cols if form == "list" else 0
