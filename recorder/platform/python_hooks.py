"""Runs inside a Python app, and reports its uncaught exceptions to the probe.

It leaves sys.excepthook alone, because PyQt aborts or goes on by whether that has been replaced. Python's audit events
tell of an exception whatever the hook is.
"""

from __future__ import annotations

import faulthandler
import sys
import threading

# Importing typing would slow the start of every app.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from traceback import FrameSummary
    from types import TracebackType
    from typing import Any, NoReturn

DEEPEST = 64


def encoded(text: str) -> bytes:
    return text.replace("\0", " ").encode("utf-8", "backslashreplace")


def described(frames: list[FrameSummary]) -> bytes:
    lines = [
        f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}' + (f": {frame.line}" if frame.line else "")
        for frame in reversed(frames)
    ]
    return encoded("\n".join(lines))


def report(error: BaseException | None, trace: TracebackType | None) -> None:
    if error is None or isinstance(error, (SystemExit, KeyboardInterrupt)):
        return
    # Importing it takes milliseconds, which an app with no errors need not spend.
    import traceback

    text = "".join(traceback.format_exception_only(type(error), error)).strip()
    sys.audit("reprise.exception", encoded(text), described(traceback.extract_tb(trace, limit=-DEEPEST)))


def watch_exit() -> None:
    """Nothing tells where SystemExit was raised once it has ended the app, so sys.exit is wrapped."""
    earlier = sys.exit

    def exit(status: Any = None, /) -> NoReturn:
        if status is not None and status != 0:
            import traceback

            code = str(status & 0xFF if isinstance(status, int) else 1)
            sys.audit("reprise.exit", encoded(code), described(traceback.extract_stack(limit=DEEPEST)[:-1]))
        earlier(status)

    vars(sys)["exit"] = exit


def watch_thread(thread: Any) -> None:
    """A Thread raises no audit event for an exception, and the app may replace threading.excepthook at any time.

    So the method by which the thread calls that hook is wrapped.
    """
    if not hasattr(thread, "_invoke_excepthook"):
        return
    earlier = thread._invoke_excepthook

    def invoke_hook(failed: Any) -> None:
        report(sys.exc_info()[1], sys.exc_info()[2])
        earlier(failed)

    thread._invoke_excepthook = invoke_hook


def watch_threads() -> None:
    thread_class: Any = threading.Thread
    earlier = thread_class.start

    def start(thread: threading.Thread) -> None:
        watch_thread(thread)
        earlier(thread)

    thread_class.start = start
    for running in threading.enumerate():
        watch_thread(running)


def on_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "sys.excepthook":
        report(arguments[2], arguments[3])
    # Python itself only warns of the other unraisable ones, such as one in __del__.
    elif any(words in (arguments[1].err_msg or "") for words in ("in thread started by", "in atexit callback")):
        report(arguments[1].exc_value, arguments[1].exc_traceback)


def dump_frames_on(signal: int, descriptor: int) -> None:
    faulthandler.register(signal, descriptor, all_threads=False)


watch_exit()
watch_threads()
