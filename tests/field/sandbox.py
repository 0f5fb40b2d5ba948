"""Keeps random input from doing harm, and trials from meeting each other.

A trial runs as `nobody`, with its own processes, shared memory and temporary folders, and no network but loopback.
"""

import contextlib
import dataclasses
import fcntl
import json
import os
import pwd
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from .plan import Finding, Plan, Verdict

PATH = "/usr/lib/qt6/bin:/usr/local/bin:/usr/bin:/bin:/usr/games"
# As a trial sees them.
REPRISE = Path("/tmp/product/bin/reprise")
PYTHON_CLIENT = Path("/tmp/product/python")
EVIDENCE = Path("/tmp/evidence")
HOME = Path("/tmp/home")

ENTERED = "entered\n"
SIOCSIFFLAGS = 0x8914
IFF_UP = 1


class Unavailable(Exception):
    """This machine does not allow the namespaces or the mounts."""


def libraries_of(reprise: Path) -> Path:
    return reprise.resolve().parent.parent / "lib/reprise"


class Sandboxes:
    """The outside, which stays root."""

    def __init__(self, reprise: Path, scratch: Path) -> None:
        self._scratch = scratch
        self._stopped = threading.Event()
        # `nobody` may be unable to read the original, and a build may replace it during the run.
        self._product = scratch / "product"
        shutil.copytree(libraries_of(reprise), self._product / "lib/reprise")
        (self._product / "bin").mkdir()
        shutil.copy(reprise, self._product / "bin/reprise")
        shutil.copytree(Path(__file__).parents[2] / "cli/python", self._product / PYTHON_CLIENT.name)
        for path in (self._product, *self._product.rglob("*")):
            path.chmod(0o755)

    def stop(self) -> None:
        self._stopped.set()

    @contextlib.contextmanager
    def run(self, plan: Plan) -> Iterator[tuple[Finding, Path]]:
        """Gives what the trial found, and the folder of its evidence."""
        with tempfile.TemporaryDirectory(dir=self._scratch) as name:
            folder = Path(name)
            evidence = folder / EVIDENCE.name
            output, errors = self._run_worker(plan, folder)
            if not output.startswith(ENTERED):
                raise Unavailable(errors.strip())
            try:
                verdict, reason = json.loads(output.removeprefix(ENTERED))
                finding = Finding(Verdict(verdict), reason)
            except ValueError:
                finding = Finding(Verdict.BROKEN, errors[-200:] or "the trial ran out of time")
                with (evidence / "trial.log").open("x") as log:
                    log.write(errors)
            yield finding, evidence

    def _run_worker(self, plan: Plan, folder: Path) -> tuple[str, str]:
        # When the first process of a PID namespace ends, the kernel ends all that the app has started.
        unshare = ["unshare", "--net", "--ipc", "--mount", "--pid", "--mount-proc", "--kill-child"]
        worker = [sys.executable, "-B", "-m", f"{__package__}.worker", str(folder), str(self._product)]
        with subprocess.Popen(
            [*unshare, *worker, json.dumps(dataclasses.asdict(plan))],
            env={"PATH": PATH, "LANG": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            for _ in range(plan.most_seconds):
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return process.communicate(timeout=1)
                if self._stopped.is_set():
                    process.kill()
                    process.communicate()
                    raise KeyboardInterrupt
            process.kill()
            return process.communicate()


def _mount(*arguments: str | Path) -> None:
    subprocess.run(["mount", "--no-mtab", *arguments], check=True)


def _reap_until_end_of(child: int) -> None:
    # Orphans come to the first process, and look alive to others until it has waited for them.
    while os.wait()[0] != child:
        pass


def enter(folder: Path, product: Path) -> None:
    """Called as root in the new namespaces. It returns as `nobody`, with `folder` as /tmp."""
    if os.getpid() != 1:
        raise Unavailable("this must be the first process of new namespaces")
    nobody = pwd.getpwnam("nobody")
    os.umask(0o022)
    folder.chmod(0o1777)
    (folder / "product").mkdir()
    _mount("--bind", product, folder / "product")
    _mount("--rbind", folder, "/tmp")
    # A socket with a path, such as the system's D-Bus, can be reached from any network namespace.
    for shared in ("/run", "/var/tmp", "/dev/shm"):
        _mount("--types", "tmpfs", "tmpfs", shared)
    Path("/tmp/.X11-unix").mkdir()
    Path("/tmp/.X11-unix").chmod(0o1777)
    for own in (EVIDENCE, HOME):
        own.mkdir(mode=0o700)
        os.chown(own, nobody.pw_uid, nobody.pw_gid)
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    if child := os.fork():
        _reap_until_end_of(child)
        os._exit(0)
    os.setgroups([])
    os.setgid(nobody.pw_gid)
    os.setuid(nobody.pw_uid)
    os.chdir(EVIDENCE)
    # A browser that a link has started would take the hand's input.
    (HOME / "xdg-open").symlink_to("/bin/true")
    os.environ.update(HOME=str(HOME), XDG_RUNTIME_DIR=str(HOME), PATH=f"{HOME}:{PATH}", BROWSER="true")
    print(ENTERED, end="", flush=True)
