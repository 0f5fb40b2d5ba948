"""Collects recorded tests for pytest. `reprise test` finds them, runs them and judges them."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from ._apps import out_dir_of, with_environment
from ._errors import Error
from ._exclusive import exclusively, is_worker
from ._launched import reprise_program
from ._settings import Settings, command_of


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
            (project / test["file"]).resolve(),
            test["name"],
            test.get("case"),
            test["tags"],
            test.get("exclusive", []),
            test.get("skip"),
        )
        for test in json.loads(listing.stdout)
    ]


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
        folder = out_dir_of(settings, self._file.project) / re.sub(r"\W+", "-", self.nodeid).strip("-")[-100:]
        arguments = [str(self.path), f"--out-dir={folder}", f"--junit={folder / 'junit.xml'}"]
        # With more than one job, apps do not share a display.
        arguments.append(f"--jobs={2 if is_worker(self.config) else 1}")
        arguments += [f"--case={self._test.case}"] if self._test.case else []
        arguments += [f"--trace={settings.trace}"] if settings.trace else []
        arguments += ["--headed"] * settings.headed + ["--update-pictures"] * settings.update_pictures
        return [*arguments, "--", *command_of(settings.app)] if settings.app else arguments
