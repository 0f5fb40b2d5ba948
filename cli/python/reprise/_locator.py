"""Finds elements, acts on them and reads them."""

import base64
import dataclasses
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from ._errors import error_for
from ._host import Json
from ._readings import Element
from ._run import Run
from ._settings import FilePath, texts_of
from ._target import Caret, Target
from ._texts import stand_in
from ._words import Direction, Edge, Icon, Modifiers, MouseButton, Part, Role, Side, WaitGoal

__tracebackhide__ = True

ROWS_PER_READ = 10_000
WHOLE_OUTLINE_BYTES = 1_000_000
FULL_SIZE = 0

# A path is given word by word, or as one list.
PathWords = str | Sequence[str]


def words_of(path: Sequence[FilePath | Sequence[FilePath]]) -> list[str]:
    return [word for part in path for word in texts_of(part)]


def _held(modifiers: Modifiers) -> list[str] | None:
    return texts_of(modifiers) or None


def _typed(text: str | int) -> object:
    """The host refuses anything else, so that no "None" is typed."""
    return str(text) if isinstance(text, (int, float)) else text


class Scope:
    """Where to look: the whole app, or a window, section or tab.

    Nothing is looked for until it is used, and then it is waited for. With no name, any name matches.
    """

    def __init__(self, run: Run, target: Target) -> None:
        self._run = run
        self._target = target

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._target.to_json() or f'on port {self._run.lease.host.port}'}>"

    def __bool__(self) -> bool:
        raise TypeError("a locator is neither true nor false. Use expect(...).to_be_shown(), or .is_shown().")

    def find(self, role: Role, name: str | None = None) -> "Locator":
        """By any role that a snapshot shows."""
        return Locator(self._run, dataclasses.replace(self._target.inside(), role=role, name=name))

    def named(self, name: str) -> "Locator":
        return Locator(self._run, dataclasses.replace(self._target.inside(), name=name))

    def id(self, object_name: str) -> "Locator":
        """By its objectName or QML id."""
        return Locator(self._run, dataclasses.replace(self._target.inside(), id=object_name))

    def button(self, name: str | None = None) -> "Locator":
        return self.find("button", name)

    def checkbox(self, name: str | None = None) -> "Locator":
        return self.find("checkbox", name)

    def radio(self, name: str | None = None) -> "Locator":
        return self.find("radio", name)

    def field(self, name: str | None = None) -> "Locator":
        """A field or an editor, whose role is `text`."""
        return self.find("text", name)

    def password(self, name: str | None = None) -> "Locator":
        return self.find("password", name)

    def spin(self, name: str | None = None) -> "Locator":
        return self.find("spin", name)

    def date(self, name: str | None = None) -> "Locator":
        return self.find("date", name)

    def slider(self, name: str | None = None) -> "Locator":
        return self.find("slider", name)

    def calendar(self, name: str | None = None) -> "Locator":
        return self.find("calendar", name)

    def combo(self, name: str | None = None) -> "Locator":
        return self.find("combo", name)

    def list(self, name: str | None = None) -> "Locator":
        return self.find("list", name)

    def table(self, name: str | None = None) -> "Locator":
        return self.find("table", name)

    def tree(self, name: str | None = None) -> "Locator":
        return self.find("tree", name)

    def tab(self, name: str | None = None) -> "Locator":
        return self.find("tab", name)

    def tabs(self, name: str | None = None) -> "Locator":
        return self.find("tabs", name)

    def label(self, name: str | None = None) -> "Locator":
        return self.find("label", name)

    def link(self, name: str | None = None) -> "Locator":
        return self.find("link", name)

    def progress(self, name: str | None = None) -> "Locator":
        return self.find("progress", name)

    def section(self, name: str | None = None) -> "Locator":
        return self.find("section", name)

    def toolbar(self, name: str | None = None) -> "Locator":
        return self.find("toolbar", name)

    def dock(self, name: str | None = None) -> "Locator":
        return self.find("dock", name)

    def menuitem(self, name: str | None = None) -> "Locator":
        return self.find("menuitem", name)

    def statusbar(self, name: str | None = None) -> "Locator":
        return self.find("statusbar", name)

    def widget(self, name: str | None = None) -> "Locator":
        return self.find("widget", name)

    def snapshot(self, *, timeout: int | None = None) -> str:
        """An outline of what it shows, with a line for each element."""
        reply = self._run.read_element("snapshot", self._target.to_json(), timeout, maxBytes=WHOLE_OUTLINE_BYTES)
        return str(reply["text"])

    def screenshot(self, path: FilePath | None = None, *, timeout: int | None = None) -> bytes:
        """A PNG of it, which is also written to `path`."""
        reply = self._run.read_element("screenshot", self._target.to_json(), timeout, maxSide=FULL_SIZE)
        png = base64.b64decode(reply["png"])
        if path is not None:
            Path(path).write_bytes(png)
        return png

    def attach_screenshot(self, name: str | None = None, *, timeout: int | None = None) -> Path:
        """Saves a picture of it beside those of failures, and puts it into the trace."""
        files = self._run.act("screenshot", timeout, target=self._target.to_json(), name=name).files
        # In a handler it is taken later.
        return files[-1] if files else Path(os.devnull)

    def keys(self, text: str, *, timeout: int | None = None) -> None:
        r"""Types at the caret, key by key. "\n" is Enter, and "\b" is Backspace."""
        self._run.act("keys", timeout, text=text, **self._where_keys_go())

    def press(self, keys: str, *, timeout: int | None = None) -> None:
        """Such as "Ctrl+S", or several: "Tab Tab Enter"."""
        self._run.act("press", timeout, keys=keys, **self._where_keys_go())

    def menu(self, *path: PathWords, timeout: int | None = None) -> None:
        """Chooses from the menu bar or the open menu, or from the menu of this button."""
        self._run.act("menu", timeout, path=words_of(path), target=self._target.to_json())

    def answer(self, button: str, *, icon: Icon | None = None, timeout: int | None = None) -> None:
        """Presses a button of the front dialog, or of this one. A message box must have the `icon`."""
        if self._target != Target() and not self._target.is_whole_window():
            raise error_for("BAD_INPUT", "only a dialog is answered. Use ui.dialog(TITLE).answer(BUTTON).")
        self._run.act("answer", timeout, button=button, window=self._target.window, icon=icon)

    def dismiss(self, *, icon: Icon | None = None, timeout: int | None = None) -> None:
        """The same with the Escape key."""
        self.answer("escape", icon=icon, timeout=timeout)

    def _where_keys_go(self) -> Json:
        if self._target.is_whole_window():
            return {"window": self._target.window}
        return {"target": self._target.to_json()}


class Locator(Scope):
    """An element. A window, section, tab or element with an id is also a scope.

    Each step waits until the element can take it, for `timeout` milliseconds or else for 10 seconds.
    """

    def _narrowed(self, target: Target) -> "Locator":
        for name, before in vars(self._target).items():
            if before not in (None, getattr(target, name)):
                raise error_for(
                    "BAD_INPUT", f"this locator has its {name!r} already, which a second one would replace."
                )
        return Locator(self._run, target)

    def partly(self) -> "Locator":
        """Its name has only to contain the one that was given."""
        return self._narrowed(dataclasses.replace(self._target, match="contains"))

    def with_id(self, object_name: str) -> "Locator":
        return self._narrowed(dataclasses.replace(self._target, id=object_name))

    def of_class(self, name: str) -> "Locator":
        """By its C++ or QML class."""
        return self._narrowed(dataclasses.replace(self._target, class_name=name))

    def having(self, name: str) -> "Locator":
        """By the name of an element in it."""
        return self._narrowed(dataclasses.replace(self._target, has=name))

    def row(self, content: Mapping[str, str | int] | int) -> "Locator":
        """By the texts of its cells, as in `{"Order": "A-1007"}`, or as a last resort by its number from 1."""
        row = content if isinstance(content, int) else {column: str(text) for column, text in content.items()}
        return self._narrowed(dataclasses.replace(self._target, row=row))

    def item(self, *path: PathWords) -> "Locator":
        """An item of a list, or a path in a tree."""
        return self._narrowed(dataclasses.replace(self._target, item=tuple(words_of(path))))

    def column(self, title_or_number: str | int) -> "Locator":
        """Its header for a click, and the whole column for a check."""
        return self._narrowed(dataclasses.replace(self._target, column=title_or_number))

    def cell(self, column: str | int) -> "Locator":
        """Of a row or an item."""
        return self.column(column)

    def between(self, after: str, before: str, *, nth: int | None = None) -> "Locator":
        """The place in its text that comes after one text and before the other."""
        return self._narrowed(dataclasses.replace(self._target, caret=Caret(after, before, nth)))

    def at_end(self) -> "Locator":
        """The end of its text."""
        return self.between("", "")

    def part(self, name: Part) -> "Locator":
        """A row's header, a combo's arrow, or a dock's float button."""
        return self._narrowed(dataclasses.replace(self._target, part=name))

    def nth(self, number: int) -> "Locator":
        """A last resort: which of several matches, from 1."""
        return self._narrowed(dataclasses.replace(self._target, nth=number))

    def at(self, x: int, y: int) -> "Locator":
        """A last resort: a point in pixels from its top left corner."""
        return self._narrowed(dataclasses.replace(self._target, point=(x, y)))

    def _act(self, action: str, timeout: int | None, /, **fields: object) -> None:
        self._run.act(action, timeout, target=self._target.to_json(), **fields)

    def click(
        self,
        *,
        button: MouseButton | None = None,
        count: int | None = None,
        modifiers: Modifiers = (),
        timeout: int | None = None,
    ) -> None:
        self._act("click", timeout, button=button, count=count, modifiers=_held(modifiers))

    def double_click(self, *, timeout: int | None = None) -> None:
        self.click(count=2, timeout=timeout)

    def right_click(self, *, timeout: int | None = None) -> None:
        self.click(button="right", timeout=timeout)

    def hold(
        self,
        milliseconds: int,
        *,
        button: MouseButton | None = None,
        count: int | None = None,
        modifiers: Modifiers = (),
        timeout: int | None = None,
    ) -> None:
        """A click whose button stays down."""
        self._act("click", timeout, hold=milliseconds, button=button, count=count, modifiers=_held(modifiers))

    def hold_for_repeats(
        self,
        repeats: int,
        *,
        button: MouseButton | None = None,
        count: int | None = None,
        modifiers: Modifiers = (),
        timeout: int | None = None,
    ) -> None:
        """For a button that repeats while it is held."""
        self._act("click", timeout, repeats=repeats, button=button, count=count, modifiers=_held(modifiers))

    def hover(self, *, modifiers: Modifiers = (), timeout: int | None = None) -> None:
        self._act("hover", timeout, modifiers=_held(modifiers))

    def type(self, text: str | int, *, timeout: int | None = None) -> None:
        """Replaces the value of a field, spin box, date, cell or slider."""
        self._act("type", timeout, text=_typed(text))

    def submit(self, text: str | int, *, timeout: int | None = None) -> None:
        """The same, and then Enter."""
        self._act("type", timeout, text=_typed(text), commit=True)

    def type_secret(self, alias: str, *, timeout: int | None = None) -> None:
        """Types the password of this alias into a password field."""
        self._act("type", timeout, secret=alias)

    def submit_secret(self, alias: str, *, timeout: int | None = None) -> None:
        self._act("type", timeout, secret=alias, commit=True)

    def check(self, *, timeout: int | None = None) -> None:
        self._act("check", timeout)

    def uncheck(self, *, timeout: int | None = None) -> None:
        self._act("check", timeout, checked=False)

    def select(self, *item: PathWords, timeout: int | None = None) -> None:
        """Chooses an item of a combo, list, tree or tab bar. With no item, it chooses this row, tab or option."""
        self._act("select", timeout, item=words_of(item) if item else None)

    def expand(self, *, timeout: int | None = None) -> None:
        self._act("expand", timeout)

    def collapse(self, *, timeout: int | None = None) -> None:
        self._act("expand", timeout, expanded=False)

    def context_menu(self, *path: PathWords, timeout: int | None = None) -> None:
        self._act("context_menu", timeout, path=words_of(path))

    def scroll_to(self, place: "Edge | int | Locator", *, timeout: int | None = None) -> None:
        """To an edge, a percentage or an element. Other steps scroll by themselves."""
        self._act("scroll", timeout, to=place._target.to_json() if isinstance(place, Locator) else place)

    def drag_to(
        self,
        goal: "Locator",
        *,
        side: Side | None = None,
        button: MouseButton | None = None,
        modifiers: Modifiers = (),
        timeout: int | None = None,
    ) -> None:
        """Onto the goal, or to one `side` of a row."""
        self._act("drag", timeout, to=goal._target.to_json(), side=side, button=button, modifiers=_held(modifiers))

    def drag_by(
        self,
        x: int,
        y: int,
        *,
        button: MouseButton | None = None,
        modifiers: Modifiers = (),
        timeout: int | None = None,
    ) -> None:
        self.drag_along([(x, y)], button=button, modifiers=modifiers, timeout=timeout)

    def drag_along(
        self,
        path: Sequence[tuple[int, int]],
        *,
        hold_ms: int | None = None,
        button: MouseButton | None = None,
        modifiers: Modifiers = (),
        timeout: int | None = None,
    ) -> None:
        """Rests for `hold_ms`, and then moves through each of these distances from the start."""
        by, via = (path[-1] if path else None), path[:-1]
        self._act("drag", timeout, by=by, via=via or None, hold=hold_ms, button=button, modifiers=_held(modifiers))

    def drop_files(self, *paths: FilePath | Sequence[FilePath], timeout: int | None = None) -> None:
        """As from a file manager. A relative path starts at the app's working folder."""
        self._act("drop", timeout, path=words_of(paths))

    def wheel(
        self, notches: int, *, sideways: bool | None = None, modifiers: Modifiers = (), timeout: int | None = None
    ) -> None:
        """Positive notches are away from you."""
        self._act("wheel", timeout, notches=notches, sideways=sideways, modifiers=_held(modifiers))

    def tap(self, *, count: int | None = None, timeout: int | None = None) -> None:
        """Touches it, as on a touch screen."""
        self._act("tap", timeout, count=count)

    def long_press(self, milliseconds: int = 1000, *, count: int | None = None, timeout: int | None = None) -> None:
        self._act("tap", timeout, count=count, hold=milliseconds)

    def swipe(
        self,
        direction: Direction,
        *,
        speed: int | None = None,
        hold_ms: int | None = None,
        fingers: int | None = None,
        mouse: bool | None = None,
        timeout: int | None = None,
    ) -> None:
        """`speed` is in pixels a second. A list runs on after a fast swipe; with 0 the finger stops before it lifts."""
        self._act("swipe", timeout, direction=direction, speed=speed, hold=hold_ms, fingers=fingers, mouse=mouse)

    def swipe_by(
        self,
        x: int,
        y: int,
        *,
        speed: int | None = None,
        hold_ms: int | None = None,
        fingers: int | None = None,
        mouse: bool | None = None,
        timeout: int | None = None,
    ) -> None:
        self.swipe_along([(x, y)], speed=speed, hold_ms=hold_ms, fingers=fingers, mouse=mouse, timeout=timeout)

    def swipe_along(
        self,
        path: Sequence[tuple[int, int]],
        *,
        speed: int | None = None,
        hold_ms: int | None = None,
        fingers: int | None = None,
        mouse: bool | None = None,
        timeout: int | None = None,
    ) -> None:
        """Rests for `hold_ms`, and then moves through each of these distances from the start."""
        by, via = (path[-1] if path else None), path[:-1]
        self._act("swipe", timeout, by=by, via=via or None, speed=speed, hold=hold_ms, fingers=fingers, mouse=mouse)

    def pinch(
        self, scale: float, *, degrees: int | None = None, by_x: int = 0, by_y: int = 0, timeout: int | None = None
    ) -> None:
        """Above 1 the fingers spread, and below 1 they close. They also turn clockwise, and move together."""
        self._act("pinch", timeout, scale=scale, degrees=degrees, by=(by_x, by_y) if by_x or by_y else None)

    def resize(self, width: int | None = None, height: int | None = None, *, timeout: int | None = None) -> None:
        """A window, a dock or a column."""
        self._act("resize", timeout, width=width, height=height)

    def close(self, *, timeout: int | None = None) -> None:
        """A window, dialog, dock, MDI window or tab."""
        self._act("close", timeout)

    def wait_while(self, *texts: PathWords, then: str | None = None, timeout: int | None = None) -> None:
        """Waits while it shows one of these texts, with any numbers in it, unless it shows `then`."""
        self._act("wait", timeout, then=then, **{"while": words_of(texts)})

    def wait_until(self, goal: WaitGoal, *, timeout: int | None = None) -> None:
        """It is "filled" once it has rows, and "idle" once the app's thread pool has no work."""
        self._act("wait", timeout, until=goal)

    def remember(
        self, pattern: str | None = None, *, new: bool = False, name: str | None = None, timeout: int | None = None
    ) -> str:
        """Waits until it shows something that matches, and gives that, or the pattern's first group.

        With `new`, it waits for a value that the test has not remembered yet. Domain steps can use it by its `name`.
        """
        self._run.values_remembered += 1
        name = name or f"value-{self._run.values_remembered}"
        self._act("remember", timeout, name=name, matches=pattern, recorded="a new one" if new else None)
        if self._run.flow.noted is not None:
            return stand_in(name)
        return self._run.exact_values()[name]

    def read(self, *, timeout: int | None = None) -> Element:
        """Waits for the element, and tells of that moment, as the other reads do. To wait for a value, use `expect`."""
        return Element.from_json(self._run.read_element("read", self._target.to_json(), timeout, maxRows=0))

    def text(self, *, timeout: int | None = None) -> str:
        element = self.read(timeout=timeout)
        if element.role == "password":
            raise error_for("BAD_INPUT", "a password field's content is never read. Check what the login leads to.")
        if element.text is None and (element.row_count is not None or not element.name):
            raise error_for("BAD_INPUT", f"this {element.role} has no text. Read its cells(), values() or snapshot().")
        return element.name if element.text is None else element.text

    def rows(self, *, timeout: int | None = None) -> int:
        """How many rows a view, a branch or a combo has."""
        count = self.read(timeout=timeout).row_count
        if count is None:
            raise error_for("BAD_INPUT", f"{self._target.to_json()} has no rows. Name a view or a combo.")
        return count

    def cells(self, *, timeout: int | None = None) -> list[list[str]]:
        """The texts of all its rows."""
        rows: list[list[str]] = []
        while True:
            reply = self._run.read_element(
                "read", self._target.to_json(), timeout, fromRow=len(rows) + 1, maxRows=ROWS_PER_READ, properties=False
            )
            if "cells" not in reply and "values" not in reply:
                raise error_for("BAD_INPUT", f"{self._target.to_json()} has no rows. Name a view, a combo or a column.")
            page = reply.get("cells") or [[value] for value in reply.get("values", [])]
            rows += page
            if len(page) < ROWS_PER_READ:
                return rows

    def values(self, *, timeout: int | None = None) -> list[str]:
        """The texts of a column, list, combo, tab bar or menu."""
        return [row[0] for row in self.cells(timeout=timeout)]

    def is_checked(self, *, timeout: int | None = None) -> bool:
        return "checked" in self.read(timeout=timeout).states

    def is_enabled(self, *, timeout: int | None = None) -> bool:
        return "disabled" not in self.read(timeout=timeout).states

    def is_shown(self) -> bool:
        """This one does not wait."""
        return self._run.holds_now(target=self._target.to_json())
