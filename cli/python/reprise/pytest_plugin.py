"""The fixtures `ui` and `uis`, the mark `reprise`, and recorded tests as pytest's own."""

import contextlib
import dataclasses
import inspect
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any, TypeVar

import pytest

from ._apps import Apps, TestPlace
from ._errors import Error, error_for
from ._exclusive import exclusively, is_worker
from ._hold import hold
from ._json_tests import collectors_of, items_in_folders
from ._settings import Settings, agents_in_environment, project_folder, texts_of
from ._ui import Ui

__tracebackhide__ = True

_Hook = TypeVar("_Hook")
# Before pluggy 1.1 this decorator has no type.
_hookimpl: Callable[..., Callable[[_Hook], _Hook]] = pytest.hookimpl

_APPS = pytest.StashKey[Apps]()
# A fixture of the user's may drive the app as it is torn down.
_HAS_TEARDOWN = pytest.StashKey[bool]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("reprise", "tests of Qt apps, run by Reprise").addoption
    add("--reprise-app", metavar="COMMAND", help="start this app for each test")
    add("--reprise-headed", action="store_true", help="show the apps on the display")
    add("--reprise-hold", action="store_true", help="keep the app open at the first failure")
    add("--reprise-json", action="store_true", help="also collect the recorded tests")
    add("--reprise-out", metavar="DIR", help="where pictures and traces go (reprise-out)")
    add("--reprise-trace", choices=["on", "off", "on-failure"], help="which tests get a trace (on-failure)")
    add("--reprise-update-pictures", action="store_true", help="store the pictures that are missing or differ")
    parser.addini("reprise_json", "folders of recorded tests to collect", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "reprise(**settings): the app and the verdicts of a test; see reprise.Settings")
    if config.getoption("reprise_hold") and config.getoption("dist", "no") != "no":
        raise pytest.UsageError("--reprise-hold needs the terminal, which workers do not have. Leave out -n.")


def _with_options(settings: Settings, config: pytest.Config) -> Settings:
    out_dir = config.getoption("reprise_out")
    if app := config.getoption("reprise_app"):
        settings = dataclasses.replace(settings, app=app, agents=())
    return dataclasses.replace(
        settings,
        headed=settings.headed or config.getoption("reprise_headed"),
        trace=config.getoption("reprise_trace") or settings.trace,
        update_pictures=settings.update_pictures or config.getoption("reprise_update_pictures"),
        out_dir=config.invocation_params.dir / out_dir if out_dir else settings.out_dir,
    )


def _with_marks(settings: Settings, item: pytest.Item) -> Settings:
    """The mark that is closest to the test wins. Variables and allowed errors add up."""
    known = [field.name for field in dataclasses.fields(Settings)]
    for mark in reversed(list(item.iter_markers("reprise"))):
        if unknown := [*mark.args, *(name for name in mark.kwargs if name not in known)]:
            raise error_for(
                "BAD_INPUT", f"the mark `reprise` does not take {unknown[0]!r}. It takes {', '.join(known)}."
            )
        changes = dict(mark.kwargs)
        if "app" in changes or "agents" in changes:
            changes = {"app": (), "agents": (), **changes}
        changes["env"] = {**settings.env, **changes.get("env", {})}
        changes["allow"] = texts_of(settings.allow) + texts_of(changes.get("allow", ()))
        settings = dataclasses.replace(settings, **changes)
    return settings


@pytest.fixture
def reprise_settings() -> Settings:
    """The settings of every test. Override this fixture in conftest.py."""
    return Settings()


@pytest.fixture
def _reprise_apps(request: pytest.FixtureRequest, reprise_settings: Settings) -> Iterator[list[Ui]]:
    item, config = request.node, request.config
    if agents_in_environment():
        reprise_settings = dataclasses.replace(reprise_settings, agents=agents_in_environment(), app=())
    settings = _with_marks(_with_options(reprise_settings, config), item)
    count = 1
    if "uis" in request.fixturenames:
        count = max(2, len(texts_of(settings.login))) if settings.apps is None else settings.apps
    project = project_folder(config.invocation_params.dir, item.path)
    test = TestPlace(f"{item.path.stem}#{item.name}", item.path, project, is_worker(config))

    apps = item.stash[_APPS] = Apps(test, settings)
    with exclusively(config, texts_of(settings.exclusive)), contextlib.closing(apps):
        try:
            uis = apps.open(count)
        except Error as error:
            apps.fail(error)
            raise
        yield uis


@pytest.fixture
def ui(_reprise_apps: list[Ui]) -> Ui:
    """An app that the test has alone: a fresh one, or a running host's under a lease."""
    return _reprise_apps[0]


@pytest.fixture
def uis(_reprise_apps: list[Ui]) -> list[Ui]:
    """Several apps: two, or one for each `login` of the mark `reprise`, or as many as its `apps`."""
    return _reprise_apps


def pytest_itemcollected(item: pytest.Item) -> None:
    for mark in item.iter_markers("reprise"):
        item.extra_keyword_matches.update(texts_of(mark.kwargs.get("tags", ())))


@_hookimpl(hookwrapper=True)
def pytest_fixture_setup(fixturedef: Any, request: pytest.FixtureRequest) -> Iterator[None]:
    had_apps = _APPS in request.node.stash
    yield
    # One that calls `getfixturevalue` does not name what it uses.
    uses_app = {"ui", "uis"} & set(fixturedef.argnames) or (_APPS in request.node.stash and not had_apps)
    if uses_app and fixturedef.func.__module__ != __name__:
        request.node.stash[_HAS_TEARDOWN] = True


@_hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """It runs once the test's own code has passed, so what it raises is the test's failure."""
    if apps := item.stash.get(_APPS, None):
        apps.verify()
        takes_request = "request" in inspect.signature(getattr(item, "function", lambda: None)).parameters
        if not item.stash.get(_HAS_TEARDOWN, False) and not takes_request:
            apps.finish()


@_hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    report: pytest.TestReport = (yield).get_result()
    apps = item.stash.get(_APPS, None)
    if not apps or not call.excinfo or call.excinfo.errisinstance((pytest.skip.Exception, pytest.xfail.Exception)):
        return
    # No fixture has been torn down yet, so the app is as the failure has left it.
    apps.fail(call.excinfo.value)
    if evidence := apps.take_evidence():
        if add_section := getattr(report.longrepr, "addsection", None):
            add_section("Reprise", evidence)
        else:
            report.sections.append(("Reprise", evidence))


def pytest_exception_interact(node: pytest.Item | pytest.Collector, report: pytest.TestReport) -> None:
    apps = node.stash.get(_APPS, None)
    if apps and apps.runs and report.when != "teardown" and node.config.getoption("reprise_hold"):
        hold(node.config, apps.runs, report.longreprtext)
        node.session.shouldfail = "stopping after the test that was held"


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".json" or not parent.session.isinitpath(file_path):
        return None
    return collectors_of(file_path, parent, _with_options(Settings(), parent.config))[0]


@_hookimpl(hookwrapper=True, tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> Iterator[None]:
    """It comes before whatever selects among the tests, as `-k` does."""
    items += items_in_folders(session, _with_options(Settings(), session.config), {item.path for item in items})
    yield
