"""Ends what a page's shell has started. Those processes have its scratch folder in their environment."""

import contextlib
import os
import select
import signal
from pathlib import Path

SECONDS_TO_QUIT = 10


def processes_of(folder: Path) -> list[int]:
    mark = f"MANUAL_SCRATCH={folder}".encode()
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            if mark in environment.read_bytes().split(b"\0"):
                found.append(int(environment.parent.name))
    return found


def end_processes_of(folder: Path) -> None:
    while running := processes_of(folder):
        for process in running:
            with contextlib.suppress(ProcessLookupError):
                _end(process)


def _end(process: int) -> None:
    handle = os.pidfd_open(process)
    try:
        # SIGTERM comes first, so that an X server removes its socket.
        for request in (signal.SIGTERM, signal.SIGKILL):
            signal.pidfd_send_signal(handle, request)
            if select.select([handle], [], [], SECONDS_TO_QUIT)[0]:
                return
    finally:
        os.close(handle)
