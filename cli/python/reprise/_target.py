"""What a locator names."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ._errors import error_for
from ._host import Json, without_none
from ._words import Part, Role

__tracebackhide__ = True

SECTION_ROLES = ("section", "dock", "toolbar", "subwindow")


@dataclass(frozen=True)
class Caret:
    after: str
    before: str
    nth: int | None


@dataclass(frozen=True)
class Target:
    """The fields of a target in a test file. With none of them, it is the whole app."""

    role: Role | None = None
    name: str | None = None
    match: Literal["contains"] | None = None
    id: str | None = None
    ref: str | None = None
    window: str | None = None
    scope: tuple[str, ...] = ()
    nth: int | None = None
    class_name: str | None = None
    has: str | None = None
    row: Mapping[str, str] | int | None = None
    item: tuple[str, ...] | None = None
    column: str | int | None = None
    point: tuple[int, int] | None = None
    caret: Caret | None = None
    part: Part | None = None

    @staticmethod
    def of_window(window: str) -> "Target":
        roles: dict[str, Role] = {"dialog": "dialog", "popup": "popup"}
        return Target(role=roles.get(window.partition(":")[0], "window"), window=window)

    def is_whole_window(self) -> bool:
        return self.window is not None and self == Target.of_window(self.window)

    def inside(self) -> "Target":
        """The window and the containers of whatever is in this."""
        if self == Target() or self.is_whole_window():
            return Target(window=self.window)
        return Target(window=self.window, scope=(*self.scope, self._as_container()))

    def _as_container(self) -> str:
        # A container has only its name, so anything else that narrows this would be lost.
        plain = Target(role=self.role, name=self.name, id=self.id, window=self.window, scope=self.scope)
        if self == plain and self.id is not None:
            return f"id:{self.id}"
        if self == plain and self.name is not None and self.role in ("tab", *SECTION_ROLES):
            return f"{'tab' if self.role == 'tab' else 'section'}:{self.name}"
        raise error_for(
            "BAD_INPUT",
            f"nothing can be looked for inside {self.to_json()}. Start from a window or dialog, from a section, "
            "dock, toolbar or tab with its whole name, or from an id.",
        )

    def to_json(self) -> Json | None:
        if self == Target():
            return None
        members = dataclasses.asdict(self)
        members["class"] = members.pop("class_name")
        members["scope"] = self.scope or None
        members["caret"] = self.caret and without_none(members["caret"])
        return without_none(members)
