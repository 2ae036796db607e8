"""Hosts a game for `verify-engine`. `src/bind/host/act.rs` lists what it is told to do.

The game runs on this thread. Wherever it would wait for its player, it calls `serve` instead.
"""

from __future__ import annotations

import importlib
import json
import os
import random
import sys
import traceback
import types
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from importlib.machinery import SourceFileLoader
from typing import Any
from urllib.parse import unquote

import oracle2048_console as console
import oracle2048_functions as functions
import oracle2048_places as places
import oracle2048_stand_ins as stand_ins
from oracle2048_stage import STAGE, Act, Blocked, Unwind

encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


@lru_cache(maxsize=None)
def compiled(path: str) -> types.CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def code_of(loader: Any, name: str, usual: Any = SourceFileLoader.get_code) -> Any:
    """A game's own modules are imported anew for each game, and compiled only once."""
    return compiled(loader.path) if places.is_users(loader.path) else usual(loader, name)


@lru_cache(maxsize=1 << 10)
def parse(act: str) -> Act:
    verb, *words = act.split()
    return Act(verb, [unquote(word) for word in words])


class Host:
    def __init__(self, seed: int) -> None:
        self.requests, self.replies = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "w")
        self.lines: deque[str] = deque()
        self.acts: deque[str] = deque()
        self.reply: dict[str, Any] | None = None
        self.watched: list[str] | None = None
        self.seed, self.path = seed, sys.path[:]
        # The programs that are running, one within another, and the one that was last told to end.
        self.depth = self.unwound = 0
        self.is_calling = False

    def serve(self) -> Act:
        """Does what it is told, up to an act that only the waiting game can take."""
        if self.is_calling:
            raise Blocked
        places.note_frames()
        while True:
            if not self.acts:
                self.exchange()
            act = self.acts.popleft()
            if act.startswith(("press", "click", "wait")):
                if self.depth:
                    return parse(act)
            elif act == "forget" and self.depth not in (0, self.unwound):
                # A bare `except` may catch this. The next game then runs on top of that one.
                self.unwound = self.depth
                self.acts.appendleft(act)
                raise Unwind
            else:
                try:
                    put(*act.split(" ", 3)[1:]) if act[:3] == "put" else self.deed(act)()
                except (Exception, Blocked, SystemExit) as error:
                    self.fail(error)

    @lru_cache(maxsize=1 << 10)
    def deed(self, act: str) -> Callable[[], None]:
        """But for its board, one move is asked for in the same words as the last."""
        verb, words = parse(act)
        if verb == "call":
            return partial(self.call, words[0], words[1], [*map(argument, words[2:])])
        return partial(getattr(self, f"do_{verb}"), *words)

    def exchange(self) -> None:
        if self.reply is not None:
            if self.watched is None:
                self.reply["values"] = places.below(places.roots())
            else:
                self.reply["values"] = places.some(self.watched)
            STAGE.show(self.reply, self.watched is None)
            self.replies.write(encode(self.reply) + "\n")
        if not self.lines:
            self.await_lines()
        self.acts, self.reply = deque(self.lines.popleft().split(" ; ")), {}

    def await_lines(self) -> None:
        """Replies are sent only when no request is waiting, so that a batch takes few writes."""
        self.replies.flush()
        text = b""
        while not text.endswith(b"\n"):
            text += self.requests.read(1 << 16) or os._exit(0)
        self.lines.extend(text.decode().splitlines())

    def tell(self, **facts: Any) -> None:
        assert self.reply is not None
        self.reply.update(facts)

    def fail(self, error: BaseException) -> None:
        if isinstance(error, ModuleNotFoundError) and error.name:
            self.tell(missing=error.name.partition(".")[0])
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if places.is_users(frame.filename)]
        lines = traceback.format_list(own[-2:]) + traceback.format_exception_only(
            type(error), error
        )
        self.tell(raised=(self.reply or {}).get("raised", "".join(lines)))

    def enter(self, path: str, module: types.ModuleType, function: str | None) -> None:
        """Imports a file, or runs it as a program, and then calls `function` if that has a name."""
        module.__file__ = path
        sys.modules[module.__name__] = module
        self.depth, self.unwound = self.depth + 1, 0
        try:
            exec(compiled(path), vars(module))
            if function:
                getattr(module, function)()
            if function is not None:
                STAGE.linger()
        except Unwind:
            return
        except SystemExit:
            pass
        except Exception as error:
            self.fail(error)
        finally:
            self.depth -= 1
        self.tell(ended=function is not None)

    def do_forget(self) -> None:
        for name in places.modules():
            del sys.modules[name]
        places.forget()
        STAGE.clear()
        self.seed += 1
        random.seed(self.seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(self.seed % 2**32)

    def new_module(self, file: str, name: str | None) -> tuple[str, types.ModuleType]:
        """Lets the file import what lies beside it, in its package, and at the top."""
        path = os.path.normpath(os.path.join(places.ROOT, file))
        top = folder = os.path.dirname(path)
        while os.path.exists(os.path.join(top, "__init__.py")) and top != os.path.dirname(top):
            top = os.path.dirname(top)
        sys.path[:] = [folder, top, places.ROOT, *self.path]
        dotted = os.path.relpath(os.path.splitext(path)[0], top).replace(os.sep, ".")
        module = types.ModuleType(name or dotted)
        module.__package__ = dotted.rpartition(".")[0]
        return path, module

    def do_run(self, file: str, folder: str, function: str = "") -> None:
        os.chdir(os.path.join(places.ROOT, folder))
        path, module = self.new_module(file, None if function else "__main__")
        sys.argv[:] = [path]
        self.enter(path, module, function)

    def do_import(self, file: str) -> None:
        os.chdir(places.ROOT)
        path, module = self.new_module(file, None)
        if module.__package__:
            importlib.import_module(module.__package__)
        if all(it.__file__ != path for it in places.modules().values()):
            self.enter(path, module, None)

    def do_list(self) -> None:
        self.tell(functions=functions.listed(), constants=functions.constants())

    def do_seed(self, seed: str) -> None:
        self.seed = int(seed)

    def do_look(self) -> None:
        self.watched = None

    def do_watch(self, *watched: str) -> None:
        self.watched = list(watched)

    def do_set(self, place: str, word: str) -> None:
        places.assign(place, argument(word)())

    def do_make(self, slot: str, form: str, rows: str, cols: str) -> None:
        places.SLOTS[slot] = places.blank(form, int(rows), int(cols))

    def call(self, slot: str, name: str, arguments: list[Callable[[], Any]]) -> None:
        places.SLOTS.pop(slot, None)
        self.is_calling = True
        try:
            places.SLOTS[slot] = functions.call(name, [it() for it in arguments])
        finally:
            self.is_calling = False


def put(place: str, field: str, cells: str) -> None:
    places.put(unquote(place), unquote(field), [*map(item, cells.split())])


@lru_cache(maxsize=None)
def item(word: str) -> Any:
    return literal(unquote(word))


def literal(word: str) -> Any:
    if word.startswith("'"):
        return word[1:]
    if "=" in word:
        return {name: literal(it) for name, it in (pair.split("=") for pair in word.split(","))}
    return tuple(json.loads(word)) if word.startswith("[") else json.loads(word)


def argument(word: str) -> Callable[[], Any]:
    if word.startswith("@"):
        return partial(places.find, word[1:])
    value = literal(word)
    return lambda: value


def main() -> None:
    places.ROOT = sys.argv[1]
    host = Host(int(sys.argv[2]))
    STAGE.serve, STAGE.fail = host.serve, host.fail
    SourceFileLoader.get_code = code_of  # type: ignore[method-assign,assignment]
    console.install()
    stand_ins.install()
    host.serve()


if __name__ == "__main__":
    main()
