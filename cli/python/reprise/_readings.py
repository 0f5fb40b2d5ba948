"""What reads give."""

from dataclasses import dataclass
from pathlib import Path

from ._host import Json
from ._words import Role, State, Value


@dataclass(frozen=True)
class Element:
    """An element at the moment that it was read. What it does not have is None."""

    role: Role
    name: str
    id: str | None
    class_name: str | None
    text: str | None
    tooltip: str | None
    states: list[State]
    # x, y, width and height.
    bounds: tuple[int, int, int, int]
    properties: dict[str, Value]
    row_count: int | None
    columns: list[str] | None
    # Of a row, its cells by column.
    content: dict[str, str] | None
    # Of a shape, its place in the scene.
    position: tuple[float, float] | None

    @staticmethod
    def from_json(reply: Json) -> "Element":
        x, y, width, height = reply["bounds"]
        position = reply.get("position")
        return Element(
            role=reply["role"],
            name=reply["name"],
            id=reply.get("id"),
            class_name=reply.get("class"),
            text=reply.get("text"),
            tooltip=reply.get("tooltip"),
            states=reply["state"],
            bounds=(x, y, width, height),
            properties=reply.get("properties", {}),
            row_count=reply.get("rows"),
            columns=reply.get("columns"),
            content=reply.get("content"),
            position=(position[0], position[1]) if position else None,
        )


@dataclass(frozen=True)
class FileChooser:
    """The open file dialog. Its `mode` is "open", "open several", "save" or "folder"."""

    title: str
    mode: str
    folder: Path
    name: str
    filters: list[str]
    filter: str | None

    @staticmethod
    def from_json(reply: Json) -> "FileChooser":
        return FileChooser(
            reply["title"], reply["mode"], Path(reply["folder"]), reply["name"], reply["filters"], reply.get("filter")
        )


@dataclass(frozen=True)
class AppInfo:
    name: str
    command: list[str]
    pid: int
    running: bool
    # Qt's version and its platform plugin, such as "offscreen".
    qt: str
    platform: str

    @staticmethod
    def from_json(app: Json) -> "AppInfo":
        return AppInfo(app["name"], app["command"], app["pid"], app["running"], app["qt"], app["platform"])
