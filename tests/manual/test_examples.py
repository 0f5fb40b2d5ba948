from pathlib import Path

import pytest

from .pages import PAGES, blocks_of
from .runner import run_page

# The tutorial takes longest, so it starts first.
WITH_BLOCKS = sorted(filter(blocks_of, PAGES), key=lambda page: page.name != "tutorial.md")


@pytest.mark.parametrize("page", WITH_BLOCKS, ids=[page.name for page in WITH_BLOCKS])
def test_the_examples_work(page: Path, scratch: Path) -> None:
    run_page(page, scratch)
