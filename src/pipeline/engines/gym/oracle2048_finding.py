"""Finds and makes the environment that the user has named, and runs no other file of theirs."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

LIBRARIES = ("gymnasium", "gym")


class Refusal(Exception):
    """The environment cannot be verified, for a reason that the harness puts into words."""


def import_if_there(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        return None


def import_module(name: str) -> Any:
    """The working folder is searched only if the module is in it. Otherwise its files could stand
    in for those that an installed module imports."""
    spec = importlib.machinery.PathFinder.find_spec(name.partition(".")[0], [os.getcwd()])
    # A folder with no `__init__.py` gives way to an installed package of its name.
    if spec and (spec.loader or not importlib.util.find_spec(spec.name)):
        sys.path.insert(0, os.getcwd())
    return import_if_there(name)


def import_file(path: Path) -> Any:
    """Imports a file as part of its package, if it has one."""
    if not path.is_file():
        raise Refusal({"no_file": str(path)})
    path = Path(os.path.abspath(path))
    root = path.parent
    while (root / "__init__.py").exists() and root != root.parent:
        root = root.parent
    sys.path[:] = [str(root), str(path.parent), *sys.path, os.getcwd()]
    *packages, name = path.relative_to(root).with_suffix("").parts
    if packages:
        return importlib.import_module(".".join([*packages, name]))
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module


def required(function: Any) -> list[str]:
    """The names of the arguments that a call must give."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    named = [it for it in parameters if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)]
    return [it.name for it in named if it.default is it.empty]


def construct(make: Callable[..., Any], needs: list[str]) -> Any:
    """Gives a configuration, as RLlib does, an empty one. A guess that fails is no fault."""
    if not needs:
        return make()
    refusal = Refusal({"arguments": ", ".join(needs)})
    if not all(re.search("conf|cfg|^render_mode$", name) for name in needs):
        raise refusal
    try:
        return make(**{name: None if name == "render_mode" else {} for name in needs})
    except Exception:
        raise refusal from None


def registered(name: str, library: Any) -> Any:
    """The environment with this id, or None. An id without a version means the latest."""
    registry = getattr(getattr(library, "envs", None), "registry", {})
    specs = registry if isinstance(registry, dict) else registry.env_specs
    ids = [it for it in specs if re.fullmatch(rf"{re.escape(name)}(-v\d+)?", it)]
    if not ids:
        return None
    latest = max(ids, key=lambda it: (len(it), it))
    creator = specs[latest].entry_point
    if creator is None and hasattr(library, "make_vec"):
        return library.make_vec(latest)
    if isinstance(creator, str):
        module, _, attribute = creator.partition(":")
        creator = getattr(importlib.import_module(module), attribute)
    # Early versions of Gym keep the registered arguments to themselves.
    given = getattr(specs[latest], "kwargs", None)
    needs = [it for it in required(creator) if given is not None and it not in given]
    return construct(partial(library.make, latest), needs)


def is_environment(value: Any) -> bool:
    return callable(getattr(value, "reset", None)) and callable(getattr(value, "step", None))


def in_module(module: Any, name: str) -> Any:
    """What has this name; or, without one, the module's only environment."""
    classes = [it for it in vars(module).values() if inspect.isclass(it) and is_environment(it)]
    own = [it for it in classes if it.__module__ == module.__name__]
    found: Any = own[0] if not name and len(own) == 1 else getattr(module, name, None)
    is_maker = inspect.isclass(found) or (callable(found) and not is_environment(found))
    return construct(found, required(found)) if is_maker else found


def find(target: str) -> Any:
    source, _, name = (target, "", "") if target.endswith(".py") else target.rpartition(":")
    found = None
    if source:
        module = import_file(Path(source)) if source.endswith(".py") else import_module(source)
        if module is None:
            raise Refusal({"no_module": source})
        found = in_module(module, name)
    elif "/" in name and name.partition("/")[0].isidentifier():
        # A package registers its ids when it is imported.
        import_module(name.partition("/")[0])
    # Whatever has registered an id has imported the library. Only a plug-in waits for that.
    is_plug_in = not source and os.getcwd() not in sys.path
    for library in LIBRARIES:
        if found is None and name:
            loaded = import_if_there(library) if is_plug_in else sys.modules.get(library)
            found = registered(name, loaded)
    if not is_environment(found):
        raise Refusal({"no_environment": target})
    return found
