"""Runs inside a Python app, and reports its uncaught exceptions to the probe.

It leaves sys.excepthook alone, because PyQt aborts or goes on by whether that has been replaced. Python's audit events
tell of an exception whatever the hook is.
"""

from __future__ import annotations

import faulthandler
import sys

# Importing typing would slow the start of every app.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any

DEEPEST = 64


def encoded(text: str) -> bytes:
    return text.replace("\0", " ").encode("utf-8", "backslashreplace")


def report(error: BaseException | None, trace: TracebackType | None) -> None:
    if error is None or isinstance(error, (SystemExit, KeyboardInterrupt)):
        return
    # Importing it takes milliseconds, which an app with no errors need not spend.
    import traceback

    text = "".join(traceback.format_exception_only(type(error), error)).strip()
    frames = [
        f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}' + (f": {frame.line}" if frame.line else "")
        for frame in reversed(traceback.extract_tb(trace, limit=-DEEPEST))
    ]
    sys.audit("reprise.exception", encoded(text), encoded("\n".join(frames)))


def watch_threads() -> None:
    """Threads raise no audit event for an exception, so their hook is wrapped, and again if the app replaces it."""
    threading: Any = sys.modules.get("threading")
    if threading is None or getattr(threading.excepthook, "reports_to_reprise", False):
        return
    earlier = threading.excepthook

    def hook(failure: Any) -> None:
        report(failure.exc_value, failure.exc_traceback)
        earlier(failure)

    vars(hook)["reports_to_reprise"] = True
    threading.excepthook = hook


def on_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "sys.excepthook":
        report(arguments[2], arguments[3])
    elif event == "sys.unraisablehook":
        # Python itself only warns of the others, such as one in __del__.
        if "in thread started by" in (arguments[1].err_msg or ""):
            report(arguments[1].exc_value, arguments[1].exc_traceback)
    else:
        watch_threads()


def dump_frames_on(signal: int, descriptor: int) -> None:
    faulthandler.register(signal, descriptor, all_threads=False)


watch_threads()
