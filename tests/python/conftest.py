"""These tests need `reprise` and the fixture apps on PATH, as the suite `python` has them."""

import contextlib

import pytest
from project import Project


@pytest.fixture
def project(tmp_path):
    with contextlib.ExitStack() as stack:
        yield Project(tmp_path, stack)
