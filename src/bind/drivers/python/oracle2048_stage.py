"""What a game shows, and a clock of its own on which no time is spent."""

from __future__ import annotations

import re
import sys
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from oracle2048_places import is_users, origin

# A timer is waited for if it is due within so many seconds of a key, and so many have not run.
HORIZON, MOST_TIMERS = 3.0, 200

# A timer that was there before the key, and is slower than this, counts the player's time.
SLOW = 0.5

FETCHES = re.compile(r"(?i)_*(get|read|ask|prompt|input|call_|<[^m])").match


class Act(NamedTuple):
    verb: str
    words: list[str]


class Unwind(BaseException):
    """Ends a game to make way for the next."""


class Blocked(BaseException):
    """A function that was called has waited for a player."""


class Timer(NamedTuple):
    due: float
    delay: float
    is_standing: bool
    run: Callable[[], object]


class Stage:
    serve: Callable[[], Act]
    fail: Callable[[BaseException], None]

    def __init__(self) -> None:
        self.now = 0.0
        # What each toolkit does to end a game, to show its texts, and to go on after the script.
        self.clearing: list[Callable[[], None]] = []
        self.showing: list[Callable[[dict[str, Any], bool], None]] = []
        self.lingering: list[Callable[[], None]] = []
        self.clear()

    def clear(self) -> None:
        self.timers: dict[int, Timer] = {}
        self.timers_made = self.changes = 0
        self.is_standing = False
        # Texts that came and may have gone, such as those of dialogs.
        self.passing: set[str] = set()
        self.entry: Any = None
        for clear in self.clearing:
            clear()

    def show(self, reply: dict[str, Any], is_whole: bool) -> None:
        for show in self.showing:
            show(reply, is_whole)
        if self.passing:
            reply["labels"] = reply.get("labels", [])
            reply["labels"] += [{"text": it, "gone": True} for it in sorted(self.passing)]
            self.passing.clear()
        if is_whole and self.entry:
            reply["entry"] = origin(self.entry)

    def note_waiting(self) -> None:
        """The entry is the code that waits, but for a helper that only fetches the key."""
        frame: Any = sys._getframe()
        while frame and (not is_users(frame.f_code.co_filename) or FETCHES(frame.f_code.co_name)):
            frame = frame.f_back
        self.entry = frame

    def linger(self) -> None:
        for linger in self.lingering:
            linger()

    def sleep(self, seconds: float) -> None:
        """A thread of music or of time is left to really sleep."""
        if threading.current_thread() is threading.main_thread():
            self.now += seconds
        else:
            threading.Event().wait(seconds)

    def read_clock(self) -> float:
        """It never stands still, since a loop may be waiting for it."""
        self.now += 0.002
        return self.now

    def after(self, delay: float, run: Callable[[], object]) -> int:
        self.timers_made += 1
        self.timers[self.timers_made] = Timer(self.now + delay, delay, self.is_standing, run)
        return self.timers_made

    def handle(self, handler: Callable[..., object], *arguments: object) -> None:
        """As in any toolkit, an exception ends only its handler."""
        try:
            handler(*arguments)
        except Exception as error:
            self.fail(error)

    def settle(self) -> None:
        """Runs timers until all that a key has set going has come to rest."""
        horizon, quiet = self.now + HORIZON, 0
        for _ in range(MOST_TIMERS):
            due = [
                (timer.due, number)
                for number, timer in self.timers.items()
                if timer.due <= horizon
                and not (timer.is_standing and (timer.delay >= SLOW or quiet > len(self.timers)))
            ]
            if not due:
                break
            timer, changes = self.timers.pop(min(due)[1]), self.changes
            self.now, self.is_standing = max(self.now, timer.due), timer.is_standing
            self.handle(timer.run)
            quiet = quiet + 1 if changes == self.changes else 0
        self.is_standing = False
        self.timers = {number: it._replace(is_standing=True) for number, it in self.timers.items()}

    def next_act(self) -> Act:
        """A player takes a moment over each key, which some games insist on."""
        act = self.serve()
        self.now += 0.25
        return act


STAGE = Stage()
