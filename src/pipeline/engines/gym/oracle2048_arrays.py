"""Reads numbers out of whatever holds them: lists, arrays, tensors and dictionaries."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any


def arrays(observation: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """A copy of each array of numbers in an observation, as nested lists."""
    kind = getattr(getattr(observation, "dtype", None), "kind", "O")
    if kind in "biuf" and observation.shape and (kind != "f" or math.isfinite(observation.sum())):
        # Most are NumPy's, which need not be walked.
        yield key, observation.tolist()
        return
    value = observation.tolist() if hasattr(observation, "tolist") else observation
    shape, items = [], [value]
    while items and all(isinstance(it, (list, tuple)) and len(it) == len(items[0]) for it in items):
        shape.append(len(items[0]))
        items = [it.tolist() if hasattr(it, "tolist") else it for part in items for it in part]
    if shape and all(it is None or isinstance(it, (int, float)) for it in items):
        # JSON has no infinity.
        items = [it if it is None or math.isfinite(it) else str(it) for it in items]
        for side in shape[:0:-1]:
            items = [items[at : at + side] for at in range(0, len(items), max(side, 1))]
        yield key, items
    elif isinstance(value, (dict, list, tuple)):
        for name, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from arrays(part, f"{key}/{name}")


def numbers(value: Any) -> tuple[float, ...]:
    """Every number in a value, so that 2, [2] and {"key": array(2)} are alike."""
    value = value.tolist() if hasattr(value, "tolist") else value
    value = list(value.values()) if isinstance(value, Mapping) else value
    if isinstance(value, (list, tuple)):
        return tuple(number for part in value for number in numbers(part))
    return (float(value),) if hasattr(value, "__float__") else ()
