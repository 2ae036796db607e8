"""Logs the steps and the arrays of a probed script. `trace/record/log.rs` gives the format."""

from __future__ import annotations

import atexit
import collections
import functools
import json
import marshal
import os
import sys
from collections.abc import Callable
from typing import Any

TRAIL, CLOSE_UP, LOTS = 1, 2, 97
SLICES, NESTING, SHORT_TEXT, LONGEST_STAMP = 12, 4, 12, 4096

with open("oracle2048-watch", encoding="utf-8") as watch:
    WANTED, *WORDS = watch.read().split()
WIDTH, FLAT, _, room, THINNED, SPARED, ODDS, SITES, *NUMBERS = map(int, WORDS)
quotas, phases = NUMBERS[:SITES], NUMBERS[SITES + 1 :]

LOG = os.open("oracle2048-log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0))
lines: list[str] = []
step = depth = level = phase_end = 0
encode = json.JSONEncoder(separators=(",", ":"), default=lambda _: None).encode
# For each name, a stamp of the list that it last held, and its text. None if it cannot be stamped.
last_seen: dict[str, tuple[bytes, str] | None] = {}


class GivenUp(BaseException):
    """Makes a call return at once."""


def give_up(site: int) -> None:
    if site == THINNED and depth > SPARED and step % LOTS < ODDS:
        raise GivenUp


def frame(function: Callable[..., Any]) -> Callable[..., Any]:
    """Counts the calls that are under way."""

    @functools.wraps(function)
    def counted(*arguments: Any, **named: Any) -> Any:
        global depth
        depth += 1
        try:
            return function(*arguments, **named)
        except GivenUp:
            return 0
        finally:
            depth -= 1

    return counted


def at(site: int) -> None:
    global step, level, phase_end
    step += 1
    while step >= phase_end:
        if not phases:
            stop()
        phase_end, level = phases.pop(0), phases.pop(0)
    if level or quotas[site]:
        lines.append(f"{step} {site} {depth}\n")
        if level == CLOSE_UP or quotas[site]:
            quotas[site] = max(quotas[site] - 1, 0)
            caller = sys._getframe(1)
            if caller.f_locals is not caller.f_globals:
                show("", caller.f_locals)
            show(".", caller.f_globals)
        if len(lines) > 500:
            flush()


def show(prefix: str, variables: Any) -> None:
    if level != CLOSE_UP and WANTED != "*":
        name = WANTED[len(prefix) :]
        is_here = WANTED.startswith(prefix) and name in variables
        variables = {name: variables[name]} if is_here else {}
    for name, value in variables.items():
        if callable(value) or name.startswith("__"):
            continue
        if type(value) is list:
            lines.append(f"={prefix}{name} {text_of_list(prefix + name, value)}\n")
        elif type(value) is int and abs(value) < 1 << 62:
            if level == CLOSE_UP:
                lines.append(f"={prefix}{name} {value}\n")
        else:
            shown = plain(value, 0, 0)
            if type(shown) is list or (level == CLOSE_UP and shown is not None):
                lines.append(f"={prefix}{name} {encode(shown)}\n")


def text_of_list(name: str, value: list[Any]) -> str:
    """Most lists are as they were a step ago, and `marshal` sees that ten times as fast."""
    last = last_seen.get(name, (b"", ""))
    try:
        stamp = last and marshal.dumps(value)
    except ValueError:
        stamp = None
    if last and stamp == last[0]:
        return last[1]
    text = encode(plain(value, 0, 0))
    last_seen[name] = (stamp, text) if stamp and len(stamp) <= LONGEST_STAMP else None
    return text


def plain(value: Any, rank: int, nesting: int) -> Any:
    """The value as numbers, short texts and lists. An object is the list of its fields."""
    kind = type(value)
    if kind is int or kind is float or kind is bool:
        return value if abs(value) < 1 << 62 else None
    if kind is str:
        return value if len(value) <= SHORT_TEXT else None
    if nesting > NESTING:
        return None
    if kind is not list:
        if isinstance(value, (list, tuple, bytes, bytearray, collections.deque)):
            return plain([item for item, _ in zip(value, range(FLAT))], rank, nesting)
        if kind.__module__ in ("numpy", "array") and hasattr(value, "tolist"):
            return plain(value.tolist(), rank, nesting)
        if kind.__module__ != "__main__":
            return None
        names = getattr(value, "__dict__", None) or getattr(value, "__slots__", ())
        return [plain(getattr(value, name, None), 0, nesting + 1) for name in names]
    if value and type(value[0]) is int and type(value[-1]) is int:
        return value[: WIDTH if rank else FLAT]
    count = WIDTH if rank else max(WIDTH, SLICES)
    return [plain(item, rank + 1, nesting + 1) for item in value[:count]]


def flush() -> None:
    global room
    room -= os.write(LOG, "".join(lines).encode())
    lines.clear()
    if room < 0:
        os._exit(0)


def stop() -> None:
    flush()
    os._exit(0)


@atexit.register
def end() -> None:
    lines.append("end\n")
    flush()


# Each call takes two frames now.
set_limit = sys.setrecursionlimit
sys.setrecursionlimit = lambda limit, /: set_limit(min(2 * limit + 50, 2**31 - 1))
sys.setrecursionlimit(sys.getrecursionlimit())
