"""Starts the `reprise` program."""

import contextlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from ._errors import error_for
from ._host import Host, Json

__tracebackhide__ = True


def reprise_program() -> str:
    program = shutil.which("reprise")
    if not program:
        raise error_for("NO_HOST", "the program `reprise` is not on PATH. Install Reprise, or add its bin folder.")
    return str(Path(program).absolute())


class LaunchedHost:
    """A fresh app of one test. Its host ends as its input does, so also when this process is killed."""

    def __init__(self, header: Json, test_file: Path, project: Path, options: list[str]) -> None:
        with contextlib.ExitStack() as stack:
            self._errors = stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
            # In a session of its own, Ctrl-C reaches only the test, which then ends the app in good order.
            self._process = stack.enter_context(
                subprocess.Popen(
                    [reprise_program(), "serve-test", str(test_file), *options],
                    cwd=project,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._errors,
                    start_new_session=True,
                    bufsize=0,
                )
            )
            assert self._process.stdin
            # A host that has ended already says why in `await_host`.
            with contextlib.suppress(BrokenPipeError):
                self._process.stdin.write(json.dumps(header).encode() + b"\n")
            self._resources = stack.pop_all()

    def await_host(self) -> Host:
        """The host has its own time limit for the app's start, and then exits."""
        assert self._process.stdout
        announcement = self._process.stdout.readline().decode()
        if announcement:
            return Host.named(announcement.split()[-1])
        self._process.wait()
        self._errors.seek(0)
        raise error_for("NO_APP", f"the app did not start.\n{self._errors.read()}")

    def close(self) -> None:
        self._process.terminate()
        self._resources.close()
