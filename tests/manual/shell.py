"""One bash for a page, so that a block finds the folder, the variables and the jobs that the last one left."""

import contextlib
import os
import select
import shlex
import shutil
import socket
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .markers import Fault
from .pages import ROOT
from .processes import end_processes_of

HELPERS = sorted(Path(__file__).with_name("given").glob("*.bash"))
PATIENCE_SECONDS = 60
# The examples inherit only these variables.
TOOLCHAIN = ("CXX", "CXXFLAGS", "doctest_DIR")
SANITIZERS = ("ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "REPRISE_TEST_ASAN")

# This is `bash -e`, except that it lets the expected exit codes pass, each once.
STOP_AT_FAILURE = """
set -E -o pipefail
exec {verdicts}>&1
# A job may keep the pipe open, so the end of the shell alone would not be noticed.
stop() {
    [ $BASHPID != $$ ] || echo failed >&$verdicts
    exit 1
}
failed() {
    [ "$1" = "${expected[0]:-}" ] || { echo "exit code $1 from: $2"; stop; }
    expected=("${expected[@]:1}")
}
trap 'failed $? "$BASH_COMMAND"' ERR
"""
ALL_HAVE_FAILED = '[ ${#expected[@]} = 0 ] || { echo "no command has exited with ${expected[0]}"; stop; }'


class Shell:
    def __init__(self, bash: subprocess.Popen[str], folder: Path) -> None:
        self._bash = bash
        self._folder = folder
        self._scripts = 0

    def run(self, script: str, exit_codes: str = "") -> str:
        """Returns both output streams, as a terminal shows them."""
        assert self._bash.stdin and self._bash.stdout
        self._scripts += 1
        file = self._folder / f"script-{self._scripts}"
        output = file.with_suffix(".out")
        file.write_text(f"expected=({exit_codes.replace(',', ' ')})\n{script}\n{ALL_HAVE_FAILED}\n")
        command = f"source {shlex.quote(str(file))} </dev/null &>{shlex.quote(str(output))}; echo done"
        print(command, file=self._bash.stdin, flush=True)
        answered, _, _ = select.select([self._bash.stdout], [], [], PATIENCE_SECONDS)
        passed = answered and self._bash.stdout.readline() == "done\n"
        printed = output.read_text(errors="replace")
        if not passed:
            raise Fault(f"this {'failed' if answered else 'did not end'}:\n{script}\nIt printed:\n{printed}")
        return printed


@contextlib.contextmanager
def shell_in(folder: Path) -> Iterator[Shell]:
    """The shell starts in a new project. Afterwards nothing that it has started is running."""
    # A socket that is bound but does not listen keeps the port from other programs, and lets the host take it.
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        environment = _environment(folder, reserved.getsockname()[1])
        pipe = subprocess.PIPE
        with subprocess.Popen(["bash"], stdin=pipe, stdout=pipe, text=True, env=environment, cwd=folder) as bash:
            try:
                shell = Shell(bash, folder)
                helpers = "".join(f"source {shlex.quote(str(file))}\n" for file in HELPERS)
                shell.run(f"{STOP_AT_FAILURE}{helpers}project")
                yield shell
            finally:
                bash.kill()
                end_processes_of(folder)


def _environment(folder: Path, port: int) -> dict[str, str]:
    reprise = shutil.which("reprise")
    if not reprise:
        raise Fault("put the build's bin folder on PATH")
    programs = Path(reprise).resolve().parent
    for name in ("home", "tmp"):
        (folder / name).mkdir()
    inherited = {name: os.environ[name] for name in TOOLCHAIN + SANITIZERS if name in os.environ}
    return inherited | {
        "PATH": f"{programs}:/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "HOME": str(folder / "home"),
        "TMPDIR": str(folder / "tmp"),
        "REPRISE_STATE_DIR": str(folder / "state"),
        "REPRISE_PORT": str(port),
        "PYTHONDONTWRITEBYTECODE": "1",
        "MANUAL_SCRATCH": str(folder),
        "MANUAL_SOURCE": str(ROOT),
        "MANUAL_BUILD": str(programs.parent),
    }
