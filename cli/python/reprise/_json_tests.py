"""Collects recorded tests for pytest. `reprise test` finds them, runs them and judges them."""

import itertools
import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from ._apps import with_environment
from ._errors import Error
from ._exclusive import exclusively, is_worker
from ._launched import reprise_program
from ._settings import PROJECT_FILE, Settings, command_of, project_folder


@dataclass(frozen=True)
class ListedTest:
    file: Path
    name: str
    case: str | None
    tags: list[str]
    exclusive: list[str]
    skip: str | None


def _reprise_test(project: Path, arguments: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [reprise_program(), "test", "--json", *arguments],
        cwd=project,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def list_tests(project: Path, place: Path) -> list[ListedTest]:
    """Those in a file or a folder. The project's own folder, or one above it, stands for its tests folder."""
    listing = _reprise_test(project, ["--list"] if project.is_relative_to(place) else ["--list", str(place)])
    if listing.returncode != 0:
        raise Error("BAD_INPUT", listing.stderr.strip())
    return [
        ListedTest(
            project / test["file"],
            test["name"],
            test.get("case"),
            test["tags"],
            test.get("exclusive", []),
            test.get("skip"),
        )
        for test in json.loads(listing.stdout)
    ]


def _holds_json(folder: Path) -> bool:
    return any(file.suffix.lower() == ".json" for file in folder.rglob("*"))


def _folders_asked_for(config: pytest.Config) -> list[Path]:
    start = config.invocation_params.dir
    named = [(start / argument.partition("::")[0]).resolve() for argument in config.getoption("file_or_dir") or []]
    if config.getoption("reprise_json"):
        if not named:
            return [project_folder(start, start / PROJECT_FILE).resolve()]
        folders = [path for path in named if path.is_dir()]
        # Where none has a test, `reprise test` says so.
        return [folder for folder in folders if _holds_json(folder)] or folders
    configured = [folder.resolve() for folder in config.getini("reprise_json")]
    if not named:
        return configured
    above = [folder for folder in configured if any(folder.is_relative_to(path) for path in named)]
    below = [path for path in named if path.is_dir() and any(path.is_relative_to(folder) for folder in configured)]
    return above + [path for path in below if _holds_json(path)]


def collectors_of(place: Path, parent: pytest.Collector, settings: Settings) -> list[pytest.File]:
    """One for each test file in this file or folder."""
    project = project_folder(parent.config.invocation_params.dir, place / PROJECT_FILE).resolve()
    try:
        tests = list_tests(project, place)
    except Error as error:
        return [UnreadableTests.from_parent(parent, path=place, why=error.report)]
    return [
        JsonFile.from_parent(parent, path=file, project=project, settings=settings, tests=list(of_file))
        for file, of_file in itertools.groupby(tests, lambda test: test.file)
    ]


def items_in_folders(session: pytest.Session, settings: Settings, collected: set[Path]) -> Iterator[pytest.Item]:
    """pytest's own search would pass over some, as by `testpaths` or in a folder called build."""
    config = session.config
    ignored = [config.invocation_params.dir.joinpath(path).resolve() for path in config.getoption("ignore") or []]
    for folder in _folders_asked_for(config):
        for collector in collectors_of(folder, session, settings):
            if collector.path not in collected and not any(map(collector.path.is_relative_to, ignored)):
                collected.add(collector.path)
                yield from session.genitems(collector)


class JsonFile(pytest.File):
    def __init__(self, *, project: Path, settings: Settings, tests: list[ListedTest], **node: Any) -> None:
        super().__init__(**node)
        self.project = project
        self.settings = with_environment(settings)
        self._tests = tests

    def collect(self) -> Iterator[pytest.Item]:
        for test in self._tests:
            yield JsonTest.from_parent(self, name=test.name, file=self, test=test)


class UnreadableTests(pytest.File):
    """Stands for all the tests in a folder, of which `reprise test` refuses one."""

    def __init__(self, *, why: str, **node: Any) -> None:
        super().__init__(**node)
        self._why = why

    def collect(self) -> Iterator[pytest.Item]:
        raise self.CollectError(self._why)


class JsonTest(pytest.Item):
    def __init__(self, *, file: JsonFile, test: ListedTest, **node: Any) -> None:
        super().__init__(**node)
        self._file = file
        self._test = test
        self.extra_keyword_matches.update(test.tags)
        if test.skip:
            self.add_marker(pytest.mark.skip(reason=test.skip))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def runtest(self) -> None:
        with exclusively(self.config, self._test.exclusive):
            run = _reprise_test(self._file.project, self._arguments())
        if run.returncode != 0:
            pytest.fail(run.stderr.strip(), pytrace=False)
        self.add_report_section("call", "stderr", run.stderr)
        (outcome,) = json.loads(run.stdout)["tests"]
        if outcome["status"] == "known-failure":
            pytest.xfail(outcome["knownFailure"])

    def _arguments(self) -> list[str]:
        settings = self._file.settings
        # Each run clears the reports in its folder, so each test has its own.
        out_dir = self._file.project / (settings.out_dir or "reprise-out")
        folder = out_dir / re.sub(r"\W+", "-", self.nodeid).strip("-")[-100:]
        arguments = [str(self.path), f"--out-dir={folder}", f"--junit={folder / 'junit.xml'}"]
        # With more than one job, apps do not share a display.
        arguments.append(f"--jobs={2 if is_worker(self.config) else 1}")
        arguments += [f"--case={self._test.case}"] if self._test.case else []
        arguments += [f"--trace={settings.trace}"] if settings.trace else []
        arguments += ["--headed"] * settings.headed + ["--update-pictures"] * settings.update_pictures
        return [*arguments, "--", *command_of(settings.app)] if settings.app else arguments
