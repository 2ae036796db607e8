"""Gives pygame its keys and its clock from the harness. SDL's dummy drivers do the rest.

Nothing is painted. What would be is noted, to read its texts and to see when it stands still.
"""

from __future__ import annotations

import os
import sys
from collections import defaultdict, deque
from functools import lru_cache
from typing import Any

from oracle2048_stage import STAGE
from oracle2048_stand_ins import Inert

# A picture that still changes after so many frames always will. A wait lasts them all.
MOST_FRAMES = 120

# What one frame takes on the game's clock, so that an animation by time has few.
FRAME = 0.04

KEY_NAMES = {"Enter": "RETURN", "Space": "SPACE"}


class Window:
    def __init__(self, pygame: Any) -> None:
        self.pygame = pygame
        self.clear()

    def clear(self) -> None:
        self.surface: Any = None
        # A real window has an event as it opens, which some loops count on.
        self.events = deque([[self.pygame.event.Event(self.pygame.VIDEOEXPOSE)]])
        self.strokes: list[Any] = []
        self.last_strokes: list[Any] = []
        self.labels: list[Any] = []
        self.last_labels: list[Any] = []
        self.frames = self.least_frames = 0
        self.held: Any = None
        self.mouse, self.is_clicked = (0, 0), False

    def end_frame(self) -> None:
        if self.labels:
            gone = {text for text, _ in self.last_labels} - {text for text, _ in self.labels}
            STAGE.passing.update(text for text in gone if not text.strip().isdigit())
            self.last_labels, self.labels = self.labels, []

    def poll(self) -> list[Any]:
        """The events of one frame. Once two frames are alike, they are those of the next act."""
        self.end_frame()
        is_still = self.strokes == self.last_strokes and self.frames >= self.least_frames
        self.last_strokes, self.strokes = self.strokes, []
        self.frames += 1
        STAGE.sleep(FRAME)
        if not self.events and (is_still or self.frames > MOST_FRAMES):
            self.take_act()
        events = self.events.popleft() if self.events else []
        kinds = {event.type: event for event in events}
        self.held = getattr(kinds.get(self.pygame.KEYDOWN), "key", None)
        self.is_clicked = self.pygame.MOUSEBUTTONDOWN in kinds
        return events

    def take_act(self) -> None:
        STAGE.note_waiting()
        verb, words = STAGE.next_act()
        pygame, event = self.pygame, self.pygame.event.Event
        self.frames, self.least_frames = 0, MOST_FRAMES if verb == "wait" else 0
        if verb == "press":
            key = words[0]
            name = KEY_NAMES.get(key, key.upper() if len(key) > 1 else key.lower())
            facts = {"key": getattr(pygame, f"K_{name}", 0), "mod": 0, "scancode": 0}
            facts["unicode"] = key if len(key) == 1 else ""
            self.events += [[event(kind, facts)] for kind in (pygame.KEYDOWN, pygame.KEYUP)]
        elif verb == "click":
            self.mouse = dict(self.last_labels).get(words[0], (0, 0))
            facts = {"pos": self.mouse, "button": 1, "rel": (0, 0), "buttons": (0, 0, 0)}
            kinds = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            self.events += [[event(kind, facts)] for kind in kinds]

    def show(self, reply: dict[str, Any], is_whole: bool) -> None:
        self.end_frame()
        reply["labels"] = [{"text": text, "at": at} for text, at in self.last_labels]
        if is_whole:
            reply["buttons"] = list(dict(self.last_labels))


def fill_surfaces(pygame: Any, window: Window) -> None:
    real_surface, real_mode, real_load = pygame.Surface, pygame.display.set_mode, pygame.image.load

    class Surface(real_surface):  # type: ignore[misc, valid-type]
        """It carries its texts, each with its middle."""

        texts: tuple[Any, ...] = ()

        def blit(self, source: Any, dest: Any = (0, 0), *_: object, **__: object) -> Any:
            x, y = dest[0] if hasattr(dest[0], "__len__") else (dest[0], dest[1])
            texts = [(text, (x + at[0], y + at[1])) for text, at in getattr(source, "texts", ())]
            if self is window.surface:
                window.labels += texts
                window.strokes.append((x, y, source.get_size(), texts))
            else:
                self.texts = (*self.texts[-100:], *texts)
            return source.get_rect(topleft=(x, y))

        def blits(self, sequence: Any, *_: object, **__: object) -> list[Any]:
            return [self.blit(*it) for it in sequence]

        def fill(self, _: object = None, rect: Any = None, *__: object, **___: object) -> Any:
            if rect is None:
                self.texts = ()
                if self is window.surface:
                    window.end_frame()
            return self.get_rect()

        def convert(self, *_: object) -> Surface:
            return self

        convert_alpha = convert

    def captioned(size: Any, text: str) -> Surface:
        surface = Surface(size)
        surface.texts = ((text, (size[0] // 2, size[1] // 2)),)
        return surface

    def set_mode(size: Any = (0, 0), *_: object, **__: object) -> Surface:
        real_mode((1, 1))
        window.surface = Surface(size if size[0] else (800, 800), 0, 8)
        return window.surface  # type: ignore[no-any-return]

    @lru_cache(maxsize=None)
    def size_of_image(path: str) -> Any:
        return real_load(path).get_size()

    def load(path: Any, *_: object) -> Surface:
        """A picture's name is the best account of what it says."""
        name = os.path.splitext(os.path.basename(path))[0]
        return captioned(size_of_image(os.path.abspath(path)), name)

    def scale(surface: Any, size: Any, *_: object) -> Surface:
        size, texts = [max(int(side), 0) for side in size], getattr(surface, "texts", ())
        return captioned(size, texts[-1][0]) if texts else Surface(size)

    class Font(Inert):
        """Every letter is as wide as the next, so that no font need be installed."""

        def __new__(cls, _: object = None, size: float = 20, *__: object, **___: object) -> Font:
            font = super().__new__(cls, "font")
            vars(font)["points"] = max(int(size), 2)
            return font

        def get_height(self) -> int:
            return vars(self)["points"]  # type: ignore[no-any-return]

        get_linesize = get_ascent = get_height

        def size(self, text: str) -> tuple[int, int]:
            return len(text) * self.get_height() // 2, self.get_height()

        def render(self, text: str, *_: object, **__: object) -> Surface:
            return rendered(self.size(text), text)

    def stroke(surface: Any, _: object = None, *shape: Any, **named: Any) -> Any:
        if surface is window.surface:
            window.strokes.append(str(shape))
        try:
            return pygame.Rect(shape[0] if shape else named["rect"])
        except (TypeError, KeyError):
            return pygame.Rect(0, 0, 0, 0)

    rendered = lru_cache(maxsize=1000)(captioned)
    pygame.Surface = pygame.surface.Surface = Surface
    pygame.font.Font = pygame.font.SysFont = Font
    pygame.image.load, pygame.transform.scale, pygame.transform.smoothscale = load, scale, scale
    pygame.display.set_mode, pygame.display.get_surface = set_mode, lambda: window.surface
    pygame.display.flip = pygame.display.update = lambda *_: window.end_frame()
    for name in "rect circle ellipse arc line lines aaline aalines polygon".split():
        setattr(pygame.draw, name, stroke)


def fill(pygame: Any) -> None:
    window = Window(pygame)
    fill_surfaces(pygame, window)
    pending: deque[Any] = deque()

    def get(*_: object, **__: object) -> list[Any]:
        events = [*pending] or window.poll()
        pending.clear()
        return events

    def pump() -> None:
        pending.extend(get())
        pending.extend([] if pending else [pygame.event.Event(pygame.NOEVENT)])

    def poll(*_: object) -> Any:
        return (get() or [pygame.event.Event(pygame.NOEVENT)])[0]

    def pause(milliseconds: float) -> float:
        STAGE.sleep(milliseconds / 1000)
        return milliseconds

    class Clock:
        def tick(self, *_: object) -> float:
            return pause(round(1000 * FRAME))

        tick_busy_loop = get_time = get_rawtime = get_fps = tick

    def pressed() -> Any:
        # A loop may look at nothing else.
        if pending:
            pending.clear()
        return defaultdict(bool, {window.held: True})

    pygame.event.get, pygame.event.pump = get, pump
    pygame.event.poll = pygame.event.wait = poll
    pygame.event.post = pending.append
    pygame.key.get_pressed = pressed
    pygame.mouse.get_pos = lambda: window.mouse
    pygame.mouse.get_pressed = lambda *_: (window.is_clicked, False, False)
    pygame.time.Clock, pygame.time.wait, pygame.time.delay = Clock, pause, pause
    pygame.time.get_ticks = lambda: int(1000 * STAGE.read_clock())
    pygame.mixer = sys.modules["pygame.mixer"] = Inert()  # type: ignore[assignment]
    pygame.quit = pygame.display.set_icon = Inert()
    pygame.display.init()
    pygame.init = lambda: (6, 0)
    STAGE.showing.append(window.show)
    STAGE.clearing += [window.clear, pending.clear]
