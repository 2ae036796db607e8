"""The keyboard and the terminal of a console game, and its clock."""

from __future__ import annotations

import builtins
import io
import os
import select
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from typing import Any

from oracle2048_stage import STAGE

# As a terminal sends them.
KEYS = {"Up": "\x1b[A", "Down": "\x1b[B", "Right": "\x1b[C", "Left": "\x1b[D"}
KEYS.update(Enter="\n", Space=" ")

# A game that has looked for a key so many times in vain is waiting for one.
POLLS = 3

# A program that prints this much without waiting for a key does not play with anyone.
MOST_PRINTED = 1 << 20


class Screen(io.TextIOWrapper):
    """Standard output. It is never closed, whatever wraps it."""

    def close(self) -> None:
        pass

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1


class Printed(io.BytesIO):
    def close(self) -> None:
        pass


class Keyboard(io.TextIOBase):
    """Standard input, and what the other ways to read a key are made of."""

    def __init__(self) -> None:
        self.typed: deque[str] = deque()
        self.polls = 0

    def next_key(self) -> str | None:
        """There is none where the game is only to go on by itself."""
        STAGE.note_waiting()
        self.polls = 0
        verb, words = STAGE.next_act()
        return words[0] if verb == "press" else None

    def key(self) -> str:
        return self.next_key() or self.key()

    def poll(self) -> str | None:
        self.polls += 1
        return self.next_key() if self.polls > POLLS else None

    def read(self, size: int | None = -1) -> str:
        if not self.typed:
            self.type(self.key())
        count = min(size or 1, len(self.typed)) if size != -1 else len(self.typed)
        return "".join(self.typed.popleft() for _ in range(count))

    def type(self, key: str | None) -> None:
        self.typed.extend(KEYS.get(key, key) if key else "")

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        line = self.read().rstrip("\n") + "\n"
        sys.stdout.write(line)
        return line

    def has_key(self) -> bool:
        if not self.typed:
            self.type(self.poll())
        return bool(self.typed)

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0


KEYBOARD, PRINTED = Keyboard(), Printed()
SCREEN = Screen(PRINTED, "utf-8", "replace", "\r\n")

# The far end of the terminal that `curses` and `termios` work on. Windows has none of the three.
terminal: int | None = None


def drain() -> None:
    with suppress(OSError):
        while terminal is not None:
            PRINTED.write(os.read(terminal, 1 << 16))


def show(reply: dict[str, Any], _: bool) -> None:
    sys.stdout.flush()
    if "curses" in sys.modules:
        drain()
    if PRINTED.tell():
        reply["printed"] = PRINTED.getvalue()[-MOST_PRINTED:].decode(errors="replace")
        PRINTED.seek(0)
        PRINTED.truncate()


def clear() -> None:
    show({}, False)
    KEYBOARD.typed.clear()
    sys.stdin, sys.stdout, sys.stderr = KEYBOARD, SCREEN, SCREEN


def ask(prompt: object = "") -> str:
    sys.stdout.write(str(prompt))
    return KEYBOARD.readline()[:-1]


def shell(command: object, *_: object, **__: object) -> int:
    """No command is run. A game's are there to clear the screen, or to pause."""
    if "cls" in str(command) or "clear" in str(command):
        sys.stdout.write("\x1b[2J\x1b[H")
    return 0


def install() -> None:
    global terminal
    near = os.open(os.devnull, os.O_RDWR)
    if sys.platform != "win32":
        terminal, near = os.openpty()
        os.set_blocking(terminal, False)
    os.dup2(near, 0)
    os.dup2(near, 1)
    os.environ.update(TERM="xterm-256color", LINES="60", COLUMNS="160")

    read, wait_for = os.read, select.select

    def read_any(file: int, size: int) -> bytes:
        return read(file, size) if file else KEYBOARD.read(size).encode()

    def wait_for_any(reading: Any, *rest: Any) -> Any:
        if not any(it in (0, KEYBOARD) for it in reading):
            return wait_for(reading, *rest)
        return (list(reading) if KEYBOARD.has_key() else []), [], []

    for module, name, stand_in in [
        (builtins, "input", ask),
        (os, "read", read_any),
        (os, "system", shell),
        (subprocess, "call", shell),
        (
            subprocess,
            "run",
            lambda it, *_, **__: subprocess.CompletedProcess(it, shell(it), "", ""),
        ),
        (select, "select", wait_for_any),
        (time, "sleep", STAGE.sleep),
        (time, "time", lambda: 1.7e9 + STAGE.read_clock()),
        (time, "monotonic", STAGE.read_clock),
        (time, "perf_counter", STAGE.read_clock),
    ]:
        setattr(module, name, stand_in)
    STAGE.showing.append(show)
    STAGE.clearing.append(clear)
    clear()
