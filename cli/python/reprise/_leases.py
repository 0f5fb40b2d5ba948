"""Has apps alone for the length of a test."""

import contextlib
import random
import threading
import time
from collections.abc import Sequence

from ._errors import Error, error_for
from ._host import LONGEST_WAIT_MS, Host, Json

__tracebackhide__ = True

# The lease of a test that was killed lapses after this.
LEASE_MS = 15_000
HEARTBEAT_SECONDS = 5
LONGEST_OWNER_BYTES = 190


class Lease:
    """A lease on one host, which a thread keeps alive until it is released."""

    def __init__(self, host: Host, test: str, wait_ms: int) -> None:
        owner = "".join(letter if letter.isprintable() else " " for letter in test)
        owner = owner.encode()[:LONGEST_OWNER_BYTES].decode(errors="ignore").strip() or "test"
        self.host = host
        self.token: str = host.call("session", op="lease", owner=owner, ttlMs=LEASE_MS, waitMs=wait_ms)["token"]
        self._released = threading.Event()
        threading.Thread(target=self._keep_alive, name="reprise-heartbeat", daemon=True).start()

    def call(self, tool: str, /, **arguments: object) -> Json:
        if self._released.is_set():
            raise error_for("BAD_INPUT", "this app belonged to a test that has ended.")
        return self.host.call(tool, _lease=self.token, **arguments)

    def release(self) -> None:
        self._released.set()
        # The lease may have gone with its host, or to someone else.
        with contextlib.suppress(Error):
            self.host.call("session", op="release", token=self.token)

    def _keep_alive(self) -> None:
        while not self._released.wait(HEARTBEAT_SECONDS):
            # The test's next step will tell of a lost lease.
            with contextlib.suppress(Error):
                self.call("session", op="renew")


def reserve(hosts: Sequence[Host], count: int, test: str, wait_ms: int) -> list[Lease]:
    """Leases so many of the hosts at once. It holds none while it waits, so tests cannot deadlock."""
    deadline = time.monotonic() + wait_ms / 1000
    while True:
        left_ms = max(0, round((deadline - time.monotonic()) * 1000))
        leases, obstacles = _try_once(sorted(set(hosts)), count, test, left_ms)
        if len(leases) == count:
            return leases
        for lease in leases:
            lease.release()
        why = "".join(f"\n  {obstacle}" for obstacle in obstacles)
        if time.monotonic() >= deadline:
            raise error_for("BUSY", f"waited {wait_ms} ms for {_apps(count)} to be free.{why}")
        # The pause is random, so that two tests which have just collided do not collide again.
        time.sleep(random.SystemRandom().uniform(0.01, 0.05))


def _apps(count: int) -> str:
    return "1 app" if count == 1 else f"{count} apps"


def _try_once(hosts: list[Host], count: int, test: str, left_ms: int) -> tuple[list[Lease], list[str]]:
    free: list[Host] = []
    obstacles: list[str] = []
    reachable = 0
    for host in hosts:
        try:
            session = host.call("session")
        except Error as error:
            obstacles.append(error.report)
            continue
        if not session["app"]["running"] and not session["fresh"]:
            obstacles.append(f"port {host.port}: its app has ended. Launch with --fresh, and a reset restarts it.")
            continue
        reachable += 1
        # With a single host, waiting in its line is fairer than trying again and again.
        if session["lease"] and len(hosts) > 1:
            obstacles.append(f"port {host.port}: leased by {session['lease']['owner']}")
        else:
            free.append(host)
    if reachable < count:
        raise error_for(
            "NO_HOST",
            f"the test needs {_apps(count)}, and {reachable} can be reached. Run `reprise init -- APP`, "
            "pass --reprise-app, or name running hosts in REPRISE_AGENTS."
            + "".join(f"\n  {obstacle}" for obstacle in obstacles),
        )

    leases: list[Lease] = []
    while len(leases) < count <= len(leases) + len(free):
        host = free.pop(0)
        try:
            leases.append(Lease(host, test, min(left_ms, LONGEST_WAIT_MS) if len(hosts) == 1 else 0))
        except Error as error:
            obstacles.append(f"port {host.port}: {error.report}")
    return leases, obstacles
