"""Works the switches of a copy. `trace/engine/orders.rs` gives the formats."""

from __future__ import annotations

import json
import os
import re
import struct
from collections import deque
from copy import deepcopy
from typing import Any

FALSE, TRUE, TURNED = -1, -2, -3
RUNAWAY, LONGEST_LIST, NESTING, AT_LAUNCH = 20_000, 64, 3, 256
ORDER = struct.Struct("<8i")

FOLDER = os.environ["ORACLE2048_SWITCHES"]
ORDERS = open(os.path.join(FOLDER, "orders"), "rb", 0)  # noqa: SIM115
LOG = open(os.path.join(FOLDER, "log"), "ab", 0)  # noqa: SIM115

serial = target = how = nth = logs = shows = is_bounded = cursor = taken = 0
gate = -1
hits: dict[int, int] = {}
outcomes: dict[tuple[int, bool], int] = {}
# The switches at which an order has begun.
doors: set[int] = set()


def listen(switch: int) -> None:
    global serial, target, how, nth, logs, shows, is_bounded, gate, taken
    ORDERS.seek(cursor * ORDER.size)
    record = ORDERS.read(ORDER.size)
    if len(record) == ORDER.size and ORDER.unpack(record)[0] != serial:
        serial, target, how, nth, logs, shows, is_bounded, gate = ORDER.unpack(record)
        taken += 1
        hits.clear()
        outcomes.clear()
        doors.add(switch)
        LOG.write(b"#%d\n" % serial)


def at(switch: int, variables: Any = None) -> bool:
    global cursor
    if not taken or (taken == 1 and hits.get(switch, 0) < AT_LAUNCH):
        listen(switch)
    if switch not in hits or switch in doors or switch == gate:
        cursor += switch == gate
        listen(switch)
    count = hits[switch] = hits.get(switch, 0) + 1
    if count <= logs:
        if variables:
            texts = "".join("\t" + json.dumps(plain(it, 0)) for it in variables)
            LOG.write(f"={switch}{texts}\n".encode())
        LOG.write(b"%d\n" % switch)
    elif count > RUNAWAY and is_bounded:
        LOG.write(b"!%d\n" % switch)
        raise RuntimeError("it runs away")
    return switch == target and how > 0 and nth in (0, count)


def picks(change: int) -> bool:
    return how == change


def test(switch: int, value: Any) -> Any:
    is_turned = switch == target and how < 0 and nth in (0, hits.get(switch))
    if is_turned or logs:
        try:
            outcome = bool(value)
        except ValueError:  # An array of comparisons has no one outcome.
            return value
        if is_turned:
            value = outcome = not outcome if how == TURNED else how == TRUE
        count = outcomes[switch, outcome] = outcomes.get((switch, outcome), 0) + 1
        if count <= logs:
            LOG.write(b"%d %d\n" % (switch, outcome))
    return value


def copy(value: Any) -> Any:
    return deepcopy(value)


def plain(value: Any, nesting: int) -> Any:
    """Numbers, short texts and lists. An object is the field that is named for its value."""
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, (int, float)):
        return value if abs(value) < 1 << 64 else None
    if isinstance(value, str):
        return value if len(value) <= 12 else None
    if nesting > NESTING:
        return None
    if isinstance(value, (list, tuple, deque)):
        return [plain(it, nesting + 1) for it, _ in zip(value, range(LONGEST_LIST))]
    fields = getattr(value, "__dict__", {}) if nesting else {}
    named = (it for name, it in fields.items() if re.search("(?i)val|num", name))
    return plain(next(named, None), nesting + 1) if fields else None
