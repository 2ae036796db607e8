"""Lists a game's functions and constants, and calls them."""

from __future__ import annotations

import enum
import inspect
import types
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import oracle2048_places as places


def parameters(function: Any) -> list[dict[str, str]]:
    """Those that a call must give."""
    every = inspect.signature(function).parameters.values()
    named = [it for it in every if it.kind in (it.POSITIONAL_ONLY, it.POSITIONAL_OR_KEYWORD)]
    needed = [it for it in named if it.default is it.empty or "dir" in it.name]
    return [{"name": it.name} for it in needed]


def members() -> Iterator[tuple[str, Any]]:
    """What each module has defined itself."""
    for name, module in places.modules().items():
        for member, value in list(vars(module).items()):
            if isinstance(value, (type, types.FunctionType)) and value.__module__ != name:
                continue
            if member.isidentifier() and not member.startswith("__"):
                yield f"{name.replace('.', '/')}.{member}", value


def of_class(place: str, kind: type) -> Iterator[dict[str, Any]]:
    own = {"name": "self", "sort": place}
    made = places.origin(getattr(kind, "__init__"))
    needs = parameters(kind) if made or hasattr(kind, "__dataclass_fields__") else []
    yield {"id": place, "origin": made, "parameters": needs, "makes": place}
    for name in dir(kind):
        raw, bound = inspect.getattr_static(kind, name), getattr(kind, name, None)
        function = raw.fget if isinstance(raw, property) else getattr(bound, "__wrapped__", bound)
        origin = places.origin(function)
        if function and origin and not (name.startswith("__") and name.endswith("__")):
            needs = parameters(function)
            is_static = isinstance(raw, (staticmethod, classmethod))
            needs = needs if is_static else [own, *needs[1:]]
            yield {"id": f"{place}.{name}", "origin": origin, "parameters": needs}


def listed() -> list[dict[str, Any]]:
    found = []
    for place, value in members():
        if isinstance(value, type):
            found += [] if issubclass(value, enum.Enum) else list(of_class(place, value))
        elif callable(value):
            origin = places.origin(getattr(value, "__wrapped__", value))
            if origin:
                found.append({"id": place, "origin": origin, "parameters": parameters(value)})
    return found


def constants() -> list[dict[str, str]]:
    """What may stand for a direction."""
    found = []
    for place, value in members():
        if isinstance(value, enum.EnumMeta):
            found += [
                {"id": f"{place}._member_map_.{it}", "sort": place} for it in value.__members__
            ]
        elif isinstance(value, type):
            plain = [name for name, it in vars(value).items() if isinstance(it, (int, str, tuple))]
            found += [{"id": f"{place}.{name}"} for name in plain if name[0] != "_"]
        elif isinstance(value, (int, str, tuple)):
            found.append({"id": place})
    return found


@lru_cache(maxsize=None)
def halves(name: str) -> tuple[str, str]:
    owner, _, member = name.rpartition(".")
    return owner, member


def call(name: str, arguments: list[Any]) -> Any:
    owner, member = halves(name)
    function = getattr(places.find(owner), member)
    return function.__get__(*arguments) if isinstance(function, property) else function(*arguments)
