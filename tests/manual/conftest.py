"""These tests need `reprise` and the fixture apps on PATH, as the suite `manual` has them."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pytest
from _pytest.terminal import TerminalReporter

from .pages import PAGES, blocks_of
from .runner import Treatment, treatment_of


@pytest.fixture
def scratch() -> Iterator[Path]:
    # The path of `tmp_path` is too long for the sockets that are made under it.
    with tempfile.TemporaryDirectory(prefix="manual-") as folder:
        yield Path(folder)


def pytest_terminal_summary(terminalreporter: TerminalReporter, exitstatus: int) -> None:
    if exitstatus == pytest.ExitCode.OK:
        counts = Counter(treatment_of(block) for page in PAGES for block in blocks_of(page))
        parts = ", ".join(f"{counts[treatment]} {treatment.value}" for treatment in Treatment)
        terminalreporter.write_line(f"The manual has {counts.total()} blocks: {parts}.")
