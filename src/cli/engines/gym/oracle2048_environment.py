"""Finds a Gym environment, and gives every version of the interface one form."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import math
import pkgutil
import random
import re
import sys
from pathlib import Path
from typing import Any

DIRECTIONS = ("left", "right", "up", "down")


class Refusal(Exception):
    """The environment cannot be verified, for a reason that the harness puts into words."""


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
        for package in (known.name for known in pkgutil.iter_modules()):
            if name.startswith(f"{package}/") or re.search("(?i)gym.*2048|2048.*gym", package):
                importlib.import_module(package)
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
