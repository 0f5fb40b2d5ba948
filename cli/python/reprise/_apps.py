"""Gets the apps of one test, and gives them back with the verdict."""

import contextlib
import dataclasses
import math
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ._errors import Error, error_for, line_of_test
from ._host import Host
from ._launched import LaunchedHost
from ._leases import LEASE_MS, reserve
from ._run import Run
from ._settings import PROJECT_FILE, Settings, agents_in_environment, header_of, project_folder, texts_of
from ._ui import Ui

__tracebackhide__ = True

DEFAULT_PORT = "8765"
# The wait for one app outlasts the lease of a test that was killed.
WAIT_ALONE_MS = LEASE_MS + 1_000
WAIT_IN_COMPANY_MS = 600_000


@dataclass(frozen=True)
class TestPlace:
    """Which test wants apps, and where it runs."""

    name: str
    file: Path
    project: Path
    # Other tests of the same suite run at the same time.
    is_parallel: bool = False


def with_environment(settings: Settings) -> Settings:
    """With what the REPRISE_ variables add."""
    wait = os.environ.get("REPRISE_WAIT_MS", "")
    if wait and not wait.isdecimal():
        raise error_for("BAD_INPUT", "REPRISE_WAIT_MS must be a number of milliseconds.")
    return dataclasses.replace(
        settings,
        agents=settings.agents or ([] if settings.app else agents_in_environment()),
        wait=int(wait) if wait and settings.wait is None else settings.wait,
        headed=settings.headed or os.environ.get("REPRISE_HEADED") == "1",
        update_pictures=settings.update_pictures or os.environ.get("REPRISE_UPDATE_PICTURES") == "1",
    )


def _is_up(host: Host) -> bool:
    try:
        host.call("session")
    except Error:
        return False
    return True


def _running_hosts(settings: Settings, project: Path, count: int) -> list[Host]:
    """Empty if the test is to start apps of its own."""
    if settings.agents or settings.app:
        return [Host.named(agent) for agent in texts_of(settings.agents)]
    usual = Host.named(os.environ.get("REPRISE_PORT") or DEFAULT_PORT)
    can_start = settings.default_app or (project / PROJECT_FILE).is_file()
    return [usual] if not can_start or (count == 1 and _is_up(usual)) else []


class Apps:
    """Call `open`, then `verify` or `fail` when the test's own code has ended, and always `close`."""

    def __init__(self, test: TestPlace, settings: Settings) -> None:
        self.runs: list[Run] = []
        self._test = test
        self._settings = settings
        self._resources = contextlib.ExitStack()
        self._is_verified = False
        self._has_failed = False
        self._evidence_is_taken = False

    def open(self, count: int) -> list[Ui]:
        test, settings = self._test, with_environment(self._settings)
        logins = texts_of(settings.login)
        if count < 1 or len(logins) not in (0, 1, count):
            raise error_for("BAD_INPUT", "a test needs at least one app, and one login for all or one for each.")
        header = header_of(test.name, settings)
        has_company = test.is_parallel or count > 1

        hosts = _running_hosts(settings, test.project, count)
        owns_apps = not hosts
        if owns_apps:
            options = ["--headed"] * settings.headed + ["--in-parallel"] * has_company
            if settings.out_dir:
                options.append(f"--out-dir={os.fspath(settings.out_dir)}")
            if settings.start_timeout is not None:
                options.append(f"--start-timeout={math.ceil(settings.start_timeout / 1000)}")
            launched = [
                self._resources.enter_context(
                    contextlib.closing(LaunchedHost(header, test.file, test.project, options))
                )
                for _ in range(count)
            ]
            hosts = [each.await_host() for each in launched]
        usual_wait = WAIT_IN_COMPANY_MS if has_company else WAIT_ALONE_MS
        leases = reserve(hosts, count, test.name, usual_wait if settings.wait is None else settings.wait)
        for lease in leases:
            self._resources.callback(lease.release)

        for lease in leases:
            run = Run(lease, settings, test.project, owns_apps)
            self._resources.callback(run.leave_app_running)
            run.begin(header, test.file)
            self.runs.append(run)
        uis = [Ui(run) for run in self.runs]
        for ui, alias in zip(uis, logins * count if len(logins) == 1 else logins, strict=False):
            ui.login(alias)
        return uis

    def verify(self) -> None:
        for run in self.runs:
            run.verify()
        self._is_verified = True

    def finish(self) -> None:
        """The rest of the verdict, which `close` gives otherwise: how the test's own apps quit."""
        for run in self.runs:
            run.finish()

    def fail(self, cause: BaseException) -> None:
        self._has_failed = True
        for run in self.runs:
            # A host that is lost has no evidence, and must not hide the failure.
            with contextlib.suppress(Error):
                if run.verdict is None:
                    run.fail(cause)

    def take_evidence(self) -> str:
        """For a person: the soft checks that no failure has told of, the files, and the apps' output."""
        if self._evidence_is_taken:
            return ""
        self._evidence_is_taken = True
        parts = [run.take_soft_failures() + (run.verdict.evidence if run.verdict else "") for run in self.runs]
        if len(parts) > 1:
            parts = [f"uis[{index}]\n{part}" for index, part in enumerate(parts) if part]
        return "".join(parts).rstrip()

    def close(self) -> None:
        """Raises if a test that has passed so far fails by how an app ends."""
        with self._resources, contextlib.ExitStack() as endings:
            for run in self.runs:
                if run.verdict is None and not self._has_failed:
                    endings.callback(run.finish if self._is_verified else run.abandon)


@contextlib.contextmanager
def connect_several(count: int, name: str, settings: Settings | None = None) -> Iterator[list[Ui]]:
    """The apps of one test, for use without the pytest plugin. The evidence of a failure goes to standard error."""
    line = line_of_test()
    file = Path(line.tb_frame.f_code.co_filename if line else name).absolute()
    apps = Apps(TestPlace(name, file, project_folder(Path.cwd(), file)), settings or Settings())
    try:
        with contextlib.closing(apps):
            try:
                yield apps.open(count)
                apps.verify()
            except SystemExit:
                apps.verify()
                raise
            except Exception as error:
                apps.fail(error)
                raise
    except Exception:
        if evidence := apps.take_evidence():
            print(evidence, file=sys.stderr)
        raise


@contextlib.contextmanager
def connect(name: str, settings: Settings | None = None) -> Iterator[Ui]:
    """The same for one app: `with reprise.connect("refund") as ui:`."""
    with connect_several(1, name, settings) as uis:
        yield uis[0]
