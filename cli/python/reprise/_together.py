"""Lets several users act at the same moment."""

import textwrap
import threading
import traceback
from collections.abc import Callable

from ._errors import Error, Failure

__tracebackhide__ = True


def together(*actions: Callable[[], object]) -> None:
    """Starts each action on a thread of its own at the same moment, waits for all, and reports every failure."""
    if not actions or not all(callable(action) for action in actions):
        raise TypeError('together() takes functions, as in together(lambda: ann.answer("OK"), lambda: ...).')
    start = threading.Barrier(len(actions))
    errors: dict[int, BaseException] = {}

    def run(number: int, action: Callable[[], object]) -> None:
        start.wait()
        try:
            action()
        except BaseException as error:  # noqa: BLE001 (pytest.fail raises no Exception)
            errors[number] = error

    threads = [threading.Thread(target=run, args=numbered, daemon=True) for numbered in enumerate(actions, 1)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    if not errors:
        return

    reports = [f"action {number}: {_described(errors[number])}" for number in sorted(errors)]
    first = errors[min(errors)]
    kind = Failure if all(isinstance(error, AssertionError) for error in errors.values()) else Error
    reason = first.reason if isinstance(first, Error) else "FAILED"
    raise kind(reason, "\n".join([f"{len(errors)} of {len(actions)} actions failed", *reports])) from first


def _described(error: BaseException) -> str:
    own_lines = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__package__") != __package__
    ]
    report = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
    return "".join(own_lines[-1:]) + "\n" + textwrap.indent(report, "  ")
