"""Stands in for tkinter. Widgets keep their texts, their places and their handlers, and no more."""

from __future__ import annotations

import re
import types
from collections.abc import Callable
from functools import partial
from typing import Any

from oracle2048_places import SLOTS
from oracle2048_stage import STAGE
from oracle2048_stand_ins import Inert

# A missing attribute must stay missing in a game's own subclass, so these are spelled out.
IDLE_METHODS = re.compile(
    r"(wm|winfo|grid|pack|place|focus|grab|tag|tk|option|add|entry|wait|[xy]view)(_\w+|config\w*)?"
    r"|(row|column)configure|title|geometry|resizable|(min|max)size|icon\w+|protocol|attributes"
    r"|update(_idletasks)?|lift|lower|tkraise|(de)?iconify|withdraw|transient|overrideredirect"
    r"|state|bell|eval|insert|delete|select|current|propagate|register|scale|bindtags"
)
CONSTANTS = """N S E W NW NE SW SE NS EW NSEW CENTER LEFT RIGHT TOP BOTTOM BOTH X Y NONE ALL END
    NORMAL DISABLED ACTIVE HIDDEN FLAT RAISED SUNKEN GROOVE RIDGE SOLID HORIZONTAL VERTICAL WORD"""
WIDGETS = """Frame LabelFrame Label Message Button Radiobutton Checkbutton Entry Text Menu Listbox
    Menubutton OptionMenu Scale Scrollbar Spinbox PanedWindow Combobox Separator Progressbar"""
CLICK = re.compile(r"<(Button\w*-)?1>")
KEY_CODES = {"Left": 37, "Up": 38, "Right": 39, "Down": 40, "Return": 13, "space": 32}

# Those that have not been destroyed, the oldest first.
LIVE: dict[int, Widget] = {}
everywhere: dict[str, list[Any]] = {}
focus: list[Widget] = []


class TclError(Exception):
    pass


class Variable:
    def __init__(self, master: object = None, value: Any = None, name: object = None) -> None:
        self.set(
            {"IntVar": 0, "BooleanVar": False}.get(type(self).__name__, "")
            if value is None
            else value
        )

    def set(self, value: Any) -> None:
        self.value = str(value) if type(self).__name__ == "StringVar" else value
        STAGE.changes += 1

    def get(self) -> Any:
        return self.value

    def oracle2048_fields(self) -> dict[str, Any]:
        return vars(self)

    trace = trace_add = Inert()


class Inner:
    """What a widget knows of itself. It is kept apart from the fields of a game's subclass."""

    def __init__(self, parent: Widget | None) -> None:
        self.parent, self.is_shown = parent, parent is None
        self.options: dict[str, Any] = {}
        self.handlers: dict[str, list[Any]] = {}
        self.items: dict[int, dict[str, Any]] = {}
        self.items_made = 0
        self.at: tuple[float, float] = (0, 0)


class Widget:
    def __init__(self, master: Any = None, cnf: Any = None, *_: object, **options: Any) -> None:
        is_root = isinstance(self, Tk) and not isinstance(self, Toplevel)
        self.master = master if isinstance(master, Widget) else None if is_root else first_root()
        self._tk = Inner(self.master)
        LIVE[id(self)] = self
        Widget.configure(self, cnf if isinstance(cnf, dict) else None, **options)

    def __getattr__(self, name: str) -> Any:
        if not IDLE_METHODS.fullmatch(name):
            raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
        return (lambda *_: 600) if name.startswith("winfo") else Inert()

    def oracle2048_fields(self) -> dict[str, Any]:
        own = {name: it for name, it in vars(self).items() if name not in ("_tk", "master")}
        return {"text": self._tk.options.get("text"), **own}

    def oracle2048_put(self, field: str, value: Any) -> None:
        (vars(self) if field in vars(self) else self._tk.options)[field] = value

    def configure(self, cnf: Any = None, **options: Any) -> None:
        self._tk.options.update(cnf or {}, **options)
        STAGE.changes += 1

    config = configure

    def cget(self, name: str) -> Any:
        return self._tk.options.get(name, "")

    __getitem__ = cget

    def __setitem__(self, name: str, value: Any) -> None:
        Widget.configure(self, {name: value})

    def grid(self, _: object = None, row: Any = 0, column: Any = 0, **__: object) -> None:
        self._tk.is_shown, self._tk.at = True, (100 * int(column), 100 * int(row))

    def place(self, _: object = None, x: Any = 0, y: Any = 0, **rest: Any) -> None:
        across, down = (600 * float(rest.get(name, 0)) for name in ("relx", "rely"))
        self._tk.is_shown, self._tk.at = True, (float(x) + across, float(y) + down)

    def pack(self, *_: object, **__: object) -> None:
        self._tk.is_shown = True

    def pack_forget(self) -> None:
        self._tk.is_shown = False

    grid_forget = grid_remove = place_forget = pack_forget

    def bind(self, sequence: str, handler: Any = None, add: object = None) -> None:
        attach(self._tk.handlers, sequence, handler, add)

    def bind_all(self, sequence: str, handler: Any = None, add: object = None) -> None:
        attach(everywhere, sequence, handler, add)

    def unbind(self, sequence: str, *_: object) -> None:
        self._tk.handlers.pop(event_name(sequence), None)

    def unbind_all(self, sequence: str) -> None:
        everywhere.pop(event_name(sequence), None)

    def focus_set(self) -> None:
        focus[:] = [self]

    focus = focus_force = focus_set

    def after(self, delay: float, run: Any = None, *arguments: object) -> Any:
        if run is None:
            return STAGE.sleep(delay / 1000)
        return STAGE.after(delay / 1000, lambda: run(*arguments))

    def after_idle(self, run: Any, *arguments: object) -> Any:
        return Widget.after(self, 0, run, *arguments)

    def after_cancel(self, number: int) -> None:
        STAGE.timers.pop(number, None)

    def winfo_children(self) -> list[Widget]:
        return [it for it in LIVE.values() if it._tk.parent is self]

    grid_slaves = pack_slaves = place_slaves = winfo_children

    def winfo_exists(self) -> bool:
        return id(self) in LIVE

    def winfo_toplevel(self) -> Widget:
        parent = self._tk.parent
        return self if isinstance(self, Tk) or parent is None else parent.winfo_toplevel()

    def destroy(self) -> None:
        for child in Widget.winfo_children(self):
            Widget.destroy(child)
        LIVE.pop(id(self), None)

    def quit(self) -> None:
        LIVE.clear()

    def mainloop(self, *_: object) -> None:
        mainloop()


class Tk(Widget):
    pass


class Toplevel(Tk):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._tk.is_shown = True


class Field(Widget):
    """A widget that its player fills in, and has left as it was."""

    def get(self, *_: object) -> Any:
        variable = self._tk.options.get("textvariable")
        return variable.get() if variable else self._tk.options.get("value", "")

    def set(self, value: object) -> None:
        self._tk.options["value"] = value

    def insert(self, _: object, value: object) -> None:
        self.set(str(value))


class Canvas(Widget):
    def __getattr__(self, name: str) -> Any:
        return self._create if name.startswith("create_") else super().__getattr__(name)

    def _create(self, *coordinates: Any, **options: Any) -> int:
        self._tk.items_made += 1
        self._tk.items[self._tk.items_made] = {**options, "at": flat(coordinates)}
        STAGE.changes += 1
        return self._tk.items_made

    def find_withtag(self, tag: Any) -> list[int]:
        def has_it(item: dict[str, Any]) -> bool:
            tags = item.get("tags", item.get("tag", ()))
            return tag == "all" or tag in (tags.split() if isinstance(tags, str) else tags)

        if isinstance(tag, int):
            return [tag] if tag in self._tk.items else []
        return [number for number, item in self._tk.items.items() if has_it(item)]

    def delete(self, *tags: object) -> None:
        for number in {number for tag in tags for number in self.find_withtag(tag)}:
            del self._tk.items[number]

    def itemconfig(self, tag: object, **options: Any) -> None:
        for number in self.find_withtag(tag):
            self._tk.items[number].update(options)
        STAGE.changes += 1

    itemconfigure = itemconfig

    def itemcget(self, tag: object, name: str) -> str:
        return "".join(str(self._tk.items[it].get(name, "")) for it in self.find_withtag(tag)[:1])

    def coords(self, tag: object, *coordinates: Any) -> list[float]:
        if coordinates:
            self.itemconfig(tag, at=flat(coordinates))
        return [at for it in self.find_withtag(tag)[:1] for at in self._tk.items[it]["at"]]

    def tag_bind(self, tag: object, sequence: str, handler: Any = None, *_: object) -> None:
        if CLICK.fullmatch(sequence):
            self.itemconfig(tag, command=partial(handler, types.SimpleNamespace(x=0, y=0)))

    def bbox(self, tag: object) -> list[float]:
        return (self.coords(tag) * 2)[:4]

    def move(self, tag: object, *by: float) -> None:
        for number in self.find_withtag(tag):
            self.coords(number, [at + by[nth % 2] for nth, at in enumerate(self.coords(number))])


def flat(values: Any) -> list[float]:
    is_many = isinstance(values, (list, tuple))
    return [number for it in values for number in flat(it)] if is_many else [float(values)]


def first_root() -> Widget:
    return next(iter(LIVE.values()), None) or Tk()


def event_name(sequence: str) -> str:
    """`<KeyPress-Left>` is `Left`, and any key is no name."""
    return re.sub(r"^(Any-)?Key(Press)?(-|$)", "", sequence.strip("<>"))


def attach(handlers: dict[str, list[Any]], sequence: str, handler: Any, add: object) -> None:
    name = event_name(sequence)
    handlers[name] = (handlers.get(name, []) if add else []) + ([handler] if handler else [])
    # The game may be held by nothing else.
    SLOTS["handler"] = handler


def press(key: str) -> None:
    name = {"Enter": "Return", "Space": "space"}.get(key, key)
    char = {"Return": "\r", "space": " "}.get(name, name if len(name) == 1 else "")
    listening = [it for it in LIVE.values() if isinstance(it, Tk) and it._tk.handlers]
    widget = ([it for it in focus if id(it) in LIVE] or listening[::-1] or [first_root()])[0]
    code = KEY_CODES.get(name, ord(name[0].upper()))
    event = types.SimpleNamespace(keysym=name, char=char, keycode=code, state=0, widget=widget)
    own = [it._tk.handlers for it in dict.fromkeys([widget, Widget.winfo_toplevel(widget)])]
    for exact, general in ((name, ""), (f"KeyRelease-{name}", "KeyRelease")):
        for handlers in (*own, everywhere):
            for handler in handlers.get(exact) or handlers.get(general, []):
                STAGE.entry = handler
                STAGE.handle(handler, event)


def text_of(widget: Widget) -> str:
    variable = widget._tk.options.get("textvariable")
    return str(variable.get() if variable else widget._tk.options.get("text", ""))


def position(widget: Widget | None) -> tuple[float, float] | None:
    """There is none for one that is not shown."""
    if widget is None:
        return 0, 0
    outer = position(widget._tk.parent) if widget._tk.is_shown else None
    return outer and (outer[0] + widget._tk.at[0], outer[1] + widget._tk.at[1])


def buttons() -> dict[str, Callable[[], object]]:
    commands = {text_of(it): it._tk.options.get("command") for it in LIVE.values() if position(it)}
    for widget in filter(position, LIVE.values()):
        items = widget._tk.items.values()
        commands.update({str(it["text"]): it.get("command") for it in items if "text" in it})
        for handler in widget._tk.handlers.get("Button-1", []):
            commands[text_of(widget)] = partial(handler, types.SimpleNamespace(widget=widget))
    return {text: command for text, command in commands.items() if command}


def show(reply: dict[str, Any], is_whole: bool) -> None:
    labels = reply.setdefault("labels", [])
    for widget in LIVE.values():
        text, items = text_of(widget), widget._tk.items.values()
        at = (text or items) and position(widget)
        if at and text:
            labels.append({"text": text, "at": at})
        for item in items if at else ():
            if "text" in item and item.get("state") != "hidden":
                labels.append({"text": str(item["text"]), "at": item["at"][:2]})
    if is_whole:
        reply["buttons"] = list(buttons())


def mainloop(*_: object) -> None:
    STAGE.settle()
    while LIVE:
        verb, words = STAGE.next_act()
        if verb == "press":
            press(words[0])
        elif verb == "click" and words[0] in buttons():
            STAGE.handle(buttons()[words[0]])
        STAGE.settle()


def dialog(title: object = "", message: object = "", **_: object) -> bool:
    """Every question is answered with no."""
    STAGE.passing.add(f"{title} {message}")
    return False


def fill(module: Any) -> None:
    names: dict[str, Any] = {name: name.lower() for name in CONSTANTS.split()}
    for name in WIDGETS.split():
        is_field = name in ("Entry", "Scale", "Spinbox", "Combobox", "OptionMenu")
        names[name] = type(name, (Field if is_field else Widget,), {})
    for name in ("StringVar", "IntVar", "DoubleVar", "BooleanVar"):
        names[name] = type(name, (Variable,), {})
    names.update(Tk=Tk, Toplevel=Toplevel, Canvas=Canvas, Widget=Widget, Misc=Widget, Event=object)
    names.update({f"CTk{name}": it for name, it in names.items() if isinstance(it, type)}, CTk=Tk)
    names.update(
        TclError=TclError, mainloop=mainloop, PhotoImage=Inert(), YES=1, NO=0, TRUE=1, FALSE=0
    )
    for name in "showinfo showwarning showerror askyesno askquestion askokcancel".split():
        names[name] = dialog
    names.update(
        askinteger=lambda *_, **it: it.get("initialvalue", 4), askstring=lambda *_, **__: "a"
    )
    vars(module).update(
        names, __all__=list(names), messagebox=module, simpledialog=module, ttk=module
    )
    module.__getattr__ = Inert().__getattr__


STAGE.showing.append(show)
STAGE.clearing += [LIVE.clear, everywhere.clear, focus.clear]
# A script that was written in IDLE needs no loop there.
STAGE.lingering.append(mainloop)
