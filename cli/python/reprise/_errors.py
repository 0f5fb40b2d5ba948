"""What a test raises, and the line of the test that is to blame."""

import inspect
from types import TracebackType

# For any other reason, such as BUSY or BAD_INPUT, the test has learnt nothing about the app.
VERDICTS = frozenset(
    [
        "NOT_FOUND",
        "AMBIGUOUS",
        "NOT_ACTIONABLE",
        "EXPECTATION",
        "APP_CRASHED",
        "APP_UNRESPONSIVE",
        "APP_ERROR",
        "TIMEOUT",
    ]
)


class Error(Exception):
    """A call that did not succeed. Its `reason` is a word such as BUSY, BAD_INPUT or NO_HOST."""

    __module__ = "reprise"

    def __init__(self, reason: str, report: str) -> None:
        super().__init__(reason, report)
        self.reason = reason
        self.report = report

    def __str__(self) -> str:
        return self.report


class Failure(Error, AssertionError):
    """The app did not do what the test expects."""

    __module__ = "reprise"


class VerdictWarning(UserWarning):
    """Something that Reprise could not judge, or that only a strict test would fail for."""

    __module__ = "reprise"


def error_with(reason: str, report: str) -> Error:
    return (Failure if reason in VERDICTS else Error)(reason, report.rstrip())


def error_for(reason: str, message: str) -> Error:
    return error_with(reason, f"{reason}: {message}")


def line_of_test() -> TracebackType | None:
    """The line that has called into this package, as a traceback that a later failure can be raised with."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in (__package__, "contextlib"):
        frame = frame.f_back
    return TracebackType(None, frame, frame.f_lasti, frame.f_lineno) if frame else None


def place_of(line: TracebackType | None) -> str:
    return f"{line.tb_frame.f_code.co_filename}:{line.tb_lineno}" if line else "?"
