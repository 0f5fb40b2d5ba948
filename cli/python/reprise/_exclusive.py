"""Keeps tests that share a name under `exclusive` from running at once in the workers of pytest-xdist."""

import contextlib
import fcntl
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

import pytest


def is_worker(config: pytest.Config) -> bool:
    return hasattr(config, "workerinput")


@contextlib.contextmanager
def exclusively(config: pytest.Config, names: Iterable[str]) -> Iterator[None]:
    with contextlib.ExitStack() as locks:
        # In one order, so that two tests cannot wait for each other.
        for name in sorted(set(names)) if is_worker(config) else []:
            # Each worker's temporary folder is in one that they share.
            file = Path(config.option.basetemp).parent / f"reprise-{quote(name, safe='')}.lock"
            fcntl.flock(locks.enter_context(file.open("w")), fcntl.LOCK_EX)
        yield
