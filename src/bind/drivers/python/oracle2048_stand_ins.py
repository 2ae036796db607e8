"""Changes or replaces, as a game imports them, the modules that need a player or a screen."""

from __future__ import annotations

import importlib.abc
import importlib.machinery
import sys
import types
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import oracle2048_console as console
from oracle2048_console import KEYBOARD
from oracle2048_places import is_users
from oracle2048_stage import STAGE

if TYPE_CHECKING:
    Fill = Callable[[Any], None]


class Inert(str):
    """Takes any call and has any attribute. As a colour, it is no text."""

    def __call__(self, *_: object, **__: object) -> Inert:
        return self

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__") or name in ("ndim", "oracle2048_put"):
            raise AttributeError(name)
        return Inert()

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type, ...]:
        return (Base,) if next(it for it in bases if isinstance(it, Inert)) is self else ()


class Base:
    """What a class of a game's gets for a base that has no stand-in."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> Inert:
        return Inert().__getattr__(name)


def inert(module: Any) -> None:
    module.__getattr__ = Inert().__getattr__


def colours(module: Any) -> None:
    inert(module)
    module.colored, module.cprint = lambda it, *_, **__: str(it), lambda it, *_, **__: print(it)


def msvcrt(module: Any) -> None:
    codes = {"\x1b[A": "\xe0H", "\x1b[B": "\xe0P", "\x1b[C": "\xe0M", "\x1b[D": "\xe0K", "\n": "\r"}

    def getwch() -> str:
        typed = KEYBOARD.read()
        KEYBOARD.typed.extend(codes.get(typed, typed))
        return KEYBOARD.read(1)

    module.getwch = module.getwche = getwch
    module.getch = module.getche = lambda: getwch().encode("latin-1")
    module.kbhit = KEYBOARD.has_key


def single_keys(module: Any) -> None:
    """`readchar` and `getch`."""
    module.readchar = module.getch = lambda: KEYBOARD.read(1)
    module.readkey = KEYBOARD.read
    names = {name.upper(): code for name, code in console.KEYS.items()}
    module.key = types.SimpleNamespace(**names, ESC="\x1b", CTRL_C="\x03")


def keyboard(module: Any) -> None:
    """Each key is held down until it has been seen once."""
    held: list[str] = []
    asked: list[str] = []

    def is_pressed(name: str) -> bool:
        name = name.lower().replace(" arrow", "")
        if held == [name]:
            held.clear()
            asked.clear()
            return True
        if asked.count(name) >= 2:
            asked.clear()
            held[:] = [KEYBOARD.key().lower()]
        asked.append(name)
        return False

    def read_event(*_: object, **__: object) -> Any:
        return types.SimpleNamespace(name=KEYBOARD.key().lower(), event_type="down")

    inert(module)
    module.KEY_DOWN, module.KEY_UP, module.is_pressed = "down", "up", is_pressed
    module.read_event, module.read_key = read_event, lambda *_, **__: read_event().name


def pynput(module: Any) -> None:
    class Keys:
        def __getattr__(self, name: str) -> Any:
            return vars(self).setdefault(name, type(name, (), {"name": name})())

    class Listener(Inert):
        def __new__(cls, on_press: Any = None, on_release: Any = None, **_: object) -> Listener:
            listener = super().__new__(cls)
            vars(listener)["handlers"] = [it for it in (on_press, on_release) if it]
            return listener

        def __enter__(self) -> Listener:
            return self

        def __exit__(self, *_: object) -> None:
            pass

        def join(self, *_: object) -> Any:
            while True:
                name = KEYBOARD.key()
                is_letter = len(name) == 1
                key = types.SimpleNamespace(char=name) if is_letter else getattr(keys, name.lower())
                if any(handler(key) is False for handler in vars(self)["handlers"]):
                    return

    keys = Keys()
    module.keyboard, module.Key, module.Listener = module, keys, Listener


def curses(module: Any) -> None:
    """The real library draws. Only its keys come from here."""
    real = {name: getattr(module, name) for name in ("initscr", "newwin", "newpad")}

    class Window:
        def __init__(self, inner: Any) -> None:
            self.inner, self.waits = inner, True

        def __getattr__(self, name: str) -> Any:
            method = getattr(self.inner, name)
            return windows(method) if name in ("subwin", "derwin", "subpad") else method

        def refresh(self, *area: int) -> None:
            self.inner.refresh(*area)
            console.drain()

        def nodelay(self, is_on: bool) -> None:
            self.waits = not is_on

        def timeout(self, delay: int) -> None:
            self.waits = delay < 0

        def getkey(self, *_: int) -> str:
            with suppress(module.error):
                self.refresh()
            key = KEYBOARD.key() if self.waits else KEYBOARD.poll()
            if key is None:
                raise module.error("no input")
            is_arrow = console.KEYS.get(key, "").startswith("\x1b")
            return f"KEY_{key.upper()}" if is_arrow else console.KEYS.get(key, key)[0]

        def get_wch(self, *_: int) -> Any:
            key = self.getkey()
            return getattr(module, key) if len(key) > 1 else key

        def getch(self, *_: int) -> Any:
            try:
                key = self.get_wch()
            except module.error:
                return -1
            return ord(key) if isinstance(key, str) else key

    def windows(make: Any) -> Any:
        return lambda *arguments: Window(make(*arguments))

    def initscr() -> Window:
        window = Window(real["initscr"]())
        window.clear()
        return window

    module.initscr, module.napms = initscr, lambda delay: STAGE.sleep(delay / 1000)
    module.newwin, module.newpad = windows(real["newwin"]), windows(real["newpad"])


def click(module: Any) -> None:
    module.getchar, module.clear = lambda *_: KEYBOARD.read(), lambda: console.shell("clear")


def from_file(name: str) -> Fill:
    return lambda module: __import__(f"oracle2048_{name}").fill(module)


# These stand in for a module and all below it, whether or not it is installed.
REPLACED: dict[str, Fill] = {
    **dict.fromkeys(["tkinter", "Tkinter", "customtkinter"], from_file("tkinter")),
    **dict.fromkeys(
        ["playsound", "winsound", "simpleaudio", "pydub", "pyaudio", "PIL.ImageTk"], inert
    ),
    "matplotlib": inert,
    **dict.fromkeys(["colorama", "termcolor"], colours),
    **dict.fromkeys(["readchar", "getch"], single_keys),
    # Games in these are not played. Their functions can still be called.
    **dict.fromkeys("kivy PyQt5 PyQt6 PySide2 PySide6 wx pyglet arcade pyxel".split(), inert),
    "turtle": from_file("turtle"),
    "keyboard": keyboard,
    "pynput": pynput,
}

# These change the real one.
CHANGED: dict[str, Fill] = {"pygame": from_file("pygame"), "curses": curses, "click": click}


class Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        real = importlib.machinery.PathFinder.find_spec(name, path) if name != "msvcrt" else None
        if real and is_users(real.origin):
            return None
        if name in CHANGED and real and real.loader:
            load = real.loader.exec_module
            setattr(real.loader, "exec_module", lambda it: (load(it), CHANGED[name](it)))
            return real
        if self.fill_of(name):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)
        return None

    def fill_of(self, name: str) -> Fill | None:
        if name == "msvcrt":
            # The standard library takes a system that has it for Windows.
            frame: Any = sys._getframe()
            while frame.f_code.co_filename.startswith(("<frozen", __file__)):
                frame = frame.f_back
            return msvcrt if is_users(frame.f_code.co_filename) else None
        return REPLACED.get(name) or REPLACED.get(name.partition(".")[0])

    def exec_module(self, module: types.ModuleType) -> None:
        (self.fill_of(module.__name__) or msvcrt)(module)


def install() -> None:
    if sys.platform == "win32":
        msvcrt(__import__("msvcrt"))
    sys.meta_path.insert(0, Finder())
