"""Which app a test gets, and how the test is judged."""

import dataclasses
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ._errors import error_for
from ._host import Json, without_none

__tracebackhide__ = True

FilePath = str | os.PathLike[str]
PROJECT_FILE = "reprise.json"


@dataclass(frozen=True, kw_only=True)
class World:
    """The screen, locale and time of an app that the test starts, as in the `world` of a test file."""

    screen: Literal["x11", "offscreen"] | None = None
    size: tuple[int, int] | None = None
    scale: float | None = None
    locale: str | None = None
    language: str | None = None
    timezone: str | None = None
    clock: str | None = None
    session: Literal["private", "desktop"] | None = None
    tray: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each is also an argument of `@pytest.mark.reprise`. Times are in milliseconds."""

    # Running hosts, such as "localhost:8765".
    agents: str | Sequence[str] = ()
    # The command to start for each test. One text is split as a shell would split it.
    app: str | Sequence[FilePath] = ()
    # The same, for when no host is running and no other app is named. An export uses this.
    default_app: str | Sequence[FilePath] = ()
    # These seven are for an app that the test starts. Relative paths start at the test's folder.
    env: Mapping[str, FilePath] = field(default_factory=dict)
    plugins: FilePath | Sequence[FilePath] = ()
    files: FilePath | None = None
    home: FilePath | None = None
    children: bool | None = None
    world: World = World()
    headed: bool = False
    # How long it may take to start. Otherwise that is 20 seconds.
    start_timeout: int | None = None

    # How many apps the fixture `uis` has. Otherwise it has one for each login, and at least two.
    apps: int | None = None
    # Aliases to log in as: one for all apps, or one for each.
    login: str | Sequence[str] = ()
    # How long to wait for a busy app.
    wait: int | None = None

    # False judges steps as version 1 of the test file does.
    strict: bool = True
    # These six mean what they do in a test file.
    allow: str | Sequence[str] = ()
    requires: str | Sequence[str] = ()
    ends_in_dialog: bool = False
    timeout: int | None = None
    tags: str | Sequence[str] = ()
    exclusive: str | Sequence[str] = ()

    trace: Literal["on", "off", "on-failure"] | None = None
    update_pictures: bool = False
    # Where pictures and traces go. Otherwise it is the project's `outDir`.
    out_dir: FilePath | None = None


def texts_of(given: FilePath | Sequence[FilePath]) -> list[str]:
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    several = list(several)
    if not all(isinstance(each, (str, os.PathLike)) for each in several):
        raise error_for("BAD_INPUT", f"texts are needed here, as the app shows them, and not {given!r}.")
    return [os.fspath(each) for each in several]


def command_of(given: str | Sequence[FilePath]) -> list[str]:
    return shlex.split(given) if isinstance(given, str) else texts_of(given)


def agents_in_environment() -> list[str]:
    return [agent for agent in os.environ.get("REPRISE_AGENTS", "").split(",") if agent.strip()]


def project_folder(start: Path, test_file: Path) -> Path:
    """The folder whose reprise.json holds: `start`, or else the nearest above the test."""
    return next((folder for folder in (start, *test_file.parents) if (folder / PROJECT_FILE).is_file()), start)


def header_of(name: str, settings: Settings) -> Json:
    """The test as the start of a test file."""
    if not isinstance(settings.world, World):
        raise error_for("BAD_INPUT", 'write the world as in world=reprise.World(locale="de_DE").')
    app = {
        "command": command_of(settings.app or settings.default_app) or None,
        "env": {name: str(value) for name, value in settings.env.items()},
        "plugins": texts_of(settings.plugins),
        "files": settings.files and os.fspath(settings.files),
        "home": settings.home and os.fspath(settings.home),
        "children": settings.children,
    }
    header = {
        "version": 2 if settings.strict else 1,
        "name": name,
        "app": without_none(app),
        "world": without_none(dataclasses.asdict(settings.world)),
        "allow": texts_of(settings.allow),
        "requires": texts_of(settings.requires),
        "timeout": settings.timeout,
    }
    return without_none(header)
