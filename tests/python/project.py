"""A user's project folder, in which the real `reprise` and the real pytest run."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

SOURCE = Path(__file__).parents[2]
PATIENCE_SECONDS = 120


def eventually(what, condition):
    """Waits for a condition that nothing announces."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.01)
    return found


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


class Started:
    """A program that runs beside the test, with its output in a file."""

    def __init__(self, project, command):
        self._log = project.folder / f"started-{len(list(project.folder.glob('started-*')))}.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command,
                cwd=project.folder,
                env=project.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        project.stack.callback(self._end)

    def _end(self):
        # An app that is not fresh outlives its host.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()

    def output(self):
        return self._log.read_text()

    def await_output(self, pattern):
        def found():
            has_ended = self.process.poll() is not None
            match = re.search(pattern, self.output())
            assert match or not has_ended, self.output()
            return match

        return eventually(f"it prints {pattern}", found)


class Host(Started):
    def __init__(self, project, command):
        super().__init__(project, command)
        self._project = project
        self.port = self.await_output(r"reprise listening on http://127\.0\.0\.1:(\d+)/mcp\n")[1]

    def call(self, tool, **arguments):
        run = self._project.run("reprise", "--port", self.port, tool, "-", given=json.dumps(arguments))
        assert run.returncode == 0, run.stdout
        return json.loads(run.stdout)

    def file(self, name):
        return (Path(self.call("session")["runDir"]) / name).read_text()


class Project:
    def __init__(self, base, stack):
        self.stack = stack
        self.folder = base / "project"
        for name in ("project", "home"):
            (base / name).mkdir()
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(base / "home"),
            "LC_ALL": "C.UTF-8",
            "REPRISE_STATE_DIR": str(base / "state"),
            # No host listens there, so no test finds one of the person who runs it.
            "REPRISE_PORT": "0",
            "PYTHONPATH": str(SOURCE / "cli/python"),
            "PYTEST_PLUGINS": "reprise.pytest_plugin",
            "PYTHONDONTWRITEBYTECODE": "1",
            "COLUMNS": "200",
            **{name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")},
        }

    def write(self, name, content):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(content).lstrip("\n") if isinstance(content, str) else json.dumps(content))

    def read(self, name):
        return (self.folder / name).read_text()

    def with_app(self, *command, **more):
        self.write("reprise.json", {"app": {"command": [str(word) for word in command], **more}})

    def with_pyqt_app(self, script):
        # A probe that is built with the sanitizer needs its runtime to be loaded first.
        wrapper = ["sh", SOURCE / "tests/support/with-asan.sh"] if "REPRISE_TEST_ASAN" in os.environ else []
        self.with_app(*wrapper, "/usr/bin/python3", script)

    def with_order_desk(self):
        self.with_app("order-desk", plugins=["order-desk-plugin.so"])
        users = {"clerk": "rubberband", "manager": "paperclip", "boss": {"user": "manager", "password": "paperclip"}}
        self.write(".reprise/users.json", users)

    def run(self, *command, given="", folder="."):
        """Its `stdout` has both streams."""
        return subprocess.run(
            command,
            cwd=self.folder / folder,
            env=self.env,
            input=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=5 * PATIENCE_SECONDS,
            check=False,
        )

    def pytest_command(self, *arguments):
        return [sys.executable, "-m", "pytest", "-ra", f"--basetemp={self.folder.parent / 'pytest'}", *arguments]

    def pytest(self, outcome, *arguments, folder="."):
        """Runs pytest, requires its last line to tell of exactly this outcome, and gives its output."""
        run = self.run(*self.pytest_command(*arguments), folder=folder)
        assert re.search(rf"= {outcome} in [\d.]+s[^\n]*\n$", run.stdout), run.stdout
        assert (run.returncode != 0) == bool(re.search(r"\d (failed|error)|no tests", outcome)), run.stdout
        return run.stdout

    def launch(self, *arguments, command="launch"):
        return Host(self, ["reprise", command, "--port", "0", *arguments])


def file_named(label, output):
    """The file on a line of a report, such as `picture: FILE`."""
    return Path(re.search(rf"^{label}: (.+)$", output, re.MULTILINE)[1])
