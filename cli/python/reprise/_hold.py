"""Keeps the apps of a failed test open, for an agent or a person to look around."""

import contextlib
import time
from collections.abc import Sequence

import pytest

from ._errors import Error
from ._run import Run

LOOK_EVERY_SECONDS = 0.2


def hold(config: pytest.Config, runs: Sequence[Run], failure: str) -> None:
    """Returns after Ctrl-C, or once an app has been closed."""
    capture = config.pluginmanager.get_plugin("capturemanager")
    on_terminal = capture.global_and_fixture_disabled() if capture else contextlib.nullcontext()
    with on_terminal, contextlib.suppress(KeyboardInterrupt, Error):
        print(f"\n{failure}\n\nThe test is held at its failure. Close the app, or press Ctrl-C.")
        for run in runs:
            port, token = run.lease.host.port, run.lease.token
            print(f"To look: reprise --port {port} snapshot")
            print(f"To act:  reprise --port {port} --lease {token} TOOL 'JSON'")
            print(f"reprise listening on http://127.0.0.1:{port}/mcp", flush=True)
        while all(run.lease.call("session")["app"]["running"] for run in runs):
            time.sleep(LOOK_EVERY_SECONDS)
