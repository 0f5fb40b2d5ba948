"""Checks. Each retries until it holds, for `timeout` milliseconds or else for 10 seconds."""

import copy
from collections.abc import Mapping, Sequence
from typing import Self, overload

from ._errors import error_for, line_of_test
from ._host import Json, without_none
from ._locator import Locator
from ._run import Run
from ._settings import texts_of
from ._ui import AppText, File
from ._words import SortOrder, State, Value

__tracebackhide__ = True

# x, y, width and height in a picture.
Area = tuple[int, int, int, int]


class Expectation:
    def __init__(self, run: Run, subject: Json) -> None:
        self._run = run
        self._fields = subject
        # Its copies share this.
        self._origin = object()
        run.unused_expectations[self._origin] = line_of_test()

    def __bool__(self) -> bool:
        self._run.unused_expectations.pop(self._origin, None)
        raise TypeError("expect(...) checks nothing by itself. Add a check, such as .to_be_shown().")

    def _with(self, **fields: object) -> Self:
        changed = copy.copy(self)
        changed._fields = {**self._fields, **fields}
        return changed

    def _check(self, timeout: int | None, /, **claim: object) -> None:
        self._run.unused_expectations.pop(self._origin, None)
        # Without its value it would only check that the element is shown, and pass.
        if claim and next(iter(claim.values())) is None:
            raise error_for("BAD_INPUT", f"the expected {next(iter(claim))!r} is None.")
        self._run.check(timeout, **self._fields, **claim)

    def soft(self) -> Self:
        """If the check fails, the test goes on, and fails at its end."""
        return self._with(soft=True)

    def staying(self, milliseconds: int) -> Self:
        """Once the check holds, it must keep holding for so long."""
        return self._with(stays=milliseconds)

    def to_have_text(self, text: str, *, timeout: int | None = None) -> None:
        self._check(timeout, text=text)

    def to_contain(self, text: str, *, timeout: int | None = None) -> None:
        self._check(timeout, contains=text)

    def to_match(self, pattern: str, *, timeout: int | None = None) -> None:
        """A regular expression of PCRE2 is found in its text."""
        self._check(timeout, matches=pattern)


class FileExpectation(Expectation):
    def to_exist(self, *, timeout: int | None = None) -> None:
        self._check(timeout)

    def not_to_exist(self, *, timeout: int | None = None) -> None:
        self._check(timeout, shown=False)


class AppTextExpectation(FileExpectation):
    """One line of the output, or one of the opened URLs, must meet a check. `to_exist` is for any URL."""

    def not_to_have_text(self, text: str, *, timeout: int | None = None) -> None:
        self._check(timeout, text=text, shown=False)

    def not_to_contain(self, text: str, *, timeout: int | None = None) -> None:
        self._check(timeout, contains=text, shown=False)

    def not_to_match(self, pattern: str, *, timeout: int | None = None) -> None:
        self._check(timeout, matches=pattern, shown=False)


class LocatorExpectation(Expectation):
    def to_be_shown(self, *, timeout: int | None = None) -> None:
        self._check(timeout)

    def not_to_be_shown(self, *, timeout: int | None = None) -> None:
        self._check(timeout, shown=False)

    def to_be(self, state: State, *more: State, timeout: int | None = None) -> None:
        """Such as "checked" or "enabled"."""
        self._check(timeout, state=[state, *more])

    def not_to_be(self, state: State, *more: State, timeout: int | None = None) -> None:
        self._check(timeout, state=[f"!{each}" for each in (state, *more)])

    def to_have_number(
        self,
        *,
        min: float | None = None,
        max: float | None = None,
        pattern: str | None = None,
        timeout: int | None = None,
    ) -> None:
        """The only number in its text, or in the first group of `pattern`, as the app's locale reads it."""
        self._check(timeout, number=without_none({"min": min, "max": max}), matches=pattern)

    def to_have_properties(self, properties: Mapping[str, Value], *, timeout: int | None = None) -> None:
        """Qt properties, as in `{"maxLength": 10, "font.bold": True}`."""
        if None in properties.values():
            raise error_for("BAD_INPUT", f"an expected property is None: {properties}.")
        self._check(timeout, properties=dict(properties))

    def to_have_rows(
        self, count: int | None = None, *, min: int | None = None, max: int | None = None, timeout: int | None = None
    ) -> None:
        bounds = without_none({"min": min, "max": max})
        if count is not None and bounds:
            raise error_for("BAD_INPUT", "give the count of rows, or else `min` and `max`.")
        self._check(timeout, rows=bounds if count is None else count)

    def to_have_values(self, values: Sequence[str], *, timeout: int | None = None) -> None:
        """All the texts of a column, list, combo, tab bar or menu, in order."""
        self._check(timeout, values=texts_of(values))

    def to_be_sorted(self, order: SortOrder = "ascending", *, timeout: int | None = None) -> None:
        self._check(timeout, sorted=order)

    def to_have_selection(self, items: Sequence[str], *, timeout: int | None = None) -> None:
        self._check(timeout, selection=texts_of(items))

    def to_have_table(self, rows: Sequence[Sequence[str]], *, timeout: int | None = None) -> None:
        """The cells of every row, without the header."""
        self._check(timeout, table=[texts_of(row) for row in rows])

    def to_have_outline(self, lines: str | Sequence[str], *, timeout: int | None = None) -> None:
        """The lines of its snapshot."""
        self._check(timeout, outline=lines if isinstance(lines, str) else list(lines))

    def to_look_like(
        self,
        name: str,
        *,
        tolerance: float | None = None,
        mask: Sequence[Locator | Area] = (),
        timeout: int | None = None,
    ) -> None:
        """As pictures/NAME.png in the tests folder, but for `tolerance` percent of the pixels and for the masks."""
        masks = [each._target.to_json() if isinstance(each, Locator) else each for each in mask]
        self._check(timeout, picture=name, tolerance=tolerance, mask=masks or None)


@overload
def expect(subject: Locator) -> LocatorExpectation: ...
@overload
def expect(subject: File) -> FileExpectation: ...
@overload
def expect(subject: AppText) -> AppTextExpectation: ...
def expect(subject: Locator | File | AppText) -> Expectation:
    """Starts a check: `expect(ui.label("Total")).to_have_text("17.64")`."""
    if isinstance(subject, Locator):
        return LocatorExpectation(subject._run, {"target": subject._target.to_json()})
    if isinstance(subject, File):
        return FileExpectation(subject._run, {"file": subject.path})
    if isinstance(subject, AppText):
        return AppTextExpectation(subject._run, {subject.source: True})
    raise TypeError(f"expect() takes a locator, such as ui.label(...), and not {subject!r}. For a value, use assert.")
