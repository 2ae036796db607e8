"""Stands in for turtle, on the stand-in for tkinter. Turtles move and write, and never draw."""

from __future__ import annotations

from typing import Any

import oracle2048_tkinter as tkinter
from oracle2048_places import SLOTS
from oracle2048_stage import STAGE
from oracle2048_stand_ins import Base, Inert


class Turtle(Base):
    """Only a turtle that has been sent to a point knows where it is."""

    _at: tuple[float, float] = (0, 0)

    def goto(self, x: Any, y: Any = None) -> None:
        self._at = (x[0], x[1]) if y is None else (x, y)

    setpos = setposition = goto

    def position(self) -> tuple[float, float]:
        return self._at

    pos = position

    def xcor(self) -> float:
        return self._at[0]

    def ycor(self) -> float:
        return self._at[1]

    def write(self, text: object, *_: object, **__: object) -> None:
        STAGE.passing.add(str(text))

    def getscreen(self) -> Screen:
        return Screen()


class Screen(Base):
    def onkey(self, handler: Any, key: str = "") -> None:
        tkinter.first_root().bind(f"<KeyPress-{key}>", handler and (lambda _: run(handler)))
        SLOTS["handler"] = handler

    onkeypress = onkeyrelease = onkey

    def ontimer(self, run: Any, t: float = 0) -> None:
        STAGE.after(t / 1000, run)

    def bye(self) -> None:
        tkinter.LIVE.clear()

    def mainloop(self) -> None:
        tkinter.mainloop()

    done = exitonclick = mainloop


def run(handler: Any) -> None:
    STAGE.entry = handler
    handler()


def fill(module: Any) -> None:
    names: dict[str, Any] = {"Turtle": Turtle, "Pen": Turtle, "Screen": Screen}
    for only in (Turtle(), Screen()):
        names.update({it: getattr(only, it) for it in vars(type(only)) if it[0] != "_"})
    drawing = """forward fd backward bk left lt right rt penup pu up pendown pd down color fillcolor
        pencolor pensize width begin_fill end_fill circle dot stamp speed tracer update listen setup
        title bgcolor hideturtle ht showturtle clear reset setheading seth shape colormode delay"""
    vars(module).update(dict.fromkeys(drawing.split(), Inert()), **names)
    module.__all__, module.__getattr__ = [*drawing.split(), *names], Inert().__getattr__
