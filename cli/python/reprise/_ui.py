"""The app as a whole: its windows, its dialogs and the flow of a test."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from ._errors import error_for
from ._host import Json, without_none
from ._locator import Locator, Scope, words_of
from ._readings import AppInfo, FileChooser
from ._run import Flow, OptionalStepSkipped, Run
from ._settings import FilePath, texts_of
from ._target import Target
from ._texts import literal, stand_in
from ._words import OtherTool, Rule, Value

__tracebackhide__ = True


@dataclass(frozen=True)
class File:
    """A file under the app's working folder, for `expect`."""

    _run: Run
    path: str

    def __bool__(self) -> bool:
        raise TypeError("this is neither true nor false. Use expect(...).to_exist().")


@dataclass(frozen=True)
class AppText:
    """The app's output, the clipboard, or the URLs that the app has opened, for `expect`."""

    _run: Run
    source: Literal["output", "clipboard", "openedUrl"]

    def __bool__(self) -> bool:
        raise TypeError("this is neither true nor false. Use expect(...).to_contain(...).")


class Ui(Scope):
    """One app, which the test has alone until it ends."""

    def __init__(self, run: Run) -> None:
        super().__init__(run, Target())

    def __bool__(self) -> bool:
        return True

    def main_window(self) -> Locator:
        return Locator(self._run, Target.of_window("main"))

    def dialog(self, title: str | None = None) -> Locator:
        """A closing * matches the start of a title. With no title, it is any dialog."""
        return Locator(self._run, Target.of_window("dialog" if title is None else f"dialog:{title}"))

    def window(self, title: str) -> Locator:
        return Locator(self._run, Target.of_window(f"window:{title}"))

    def popup(self) -> Locator:
        return Locator(self._run, Target.of_window("popup"))

    def ref(self, ref: str) -> Locator:
        """By the handle on its line of a snapshot, such as "e12". It is for looking around, as in a debugger."""
        return Locator(self._run, Target(ref=ref))

    def file(self, path: FilePath) -> File:
        return File(self._run, os.fspath(path))

    def output(self) -> AppText:
        return AppText(self._run, "output")

    def copied_text(self) -> AppText:
        return AppText(self._run, "clipboard")

    def opened_url(self) -> AppText:
        return AppText(self._run, "openedUrl")

    def choose_file(
        self, *paths: FilePath | Sequence[FilePath], filter: str | None = None, timeout: int | None = None
    ) -> None:
        """Answers the open file dialog. A relative path starts at the app's working folder."""
        self._run.act("choose_file", timeout, path=words_of(paths) or None, filter=filter)

    def cancel_file_dialog(self, *, timeout: int | None = None) -> None:
        self._run.act("choose_file", timeout, approve=False)

    def set_clipboard(self, text: str, *, timeout: int | None = None) -> None:
        self._run.act("set_clipboard", timeout, text=text)

    def perform(
        self, step: str, params: Mapping[str, Value] | None = None, /, *, timeout: int | None = None, **more: Value
    ) -> None:
        """Runs a domain step: `ui.perform("add-to-cart", qty=2, product="Stapler")`."""
        self._run.act("do", timeout, step=step, params={**(params or {}), **more})

    def login(self, alias: str, *, timeout: int | None = None) -> None:
        self._run.act("login", timeout, alias=alias)

    def restart(self, *, timeout: int | None = None) -> None:
        """Quits a fresh app, and starts it again with the same home and working folder."""
        self._run.act("restart", timeout)

    def reset(self) -> None:
        """Starts a fresh app again in a new home. In any other app, it closes popups and dialogs."""
        self._run.require_no_fault()
        self._run.reset()

    @contextlib.contextmanager
    def optionally(self) -> Iterator[None]:
        """If the target of the block's first step does not come within a second, the rest is left out."""
        flow = self._run.flow
        was_in_block, flow.is_in_optional_block, flow.next_is_optional = flow.is_in_optional_block, True, True
        try:
            yield
        except OptionalStepSkipped:
            pass
        finally:
            flow.is_in_optional_block, flow.next_is_optional = was_in_block, False

    @contextlib.contextmanager
    def whenever(self, shown: Locator, *, times: int | None = None) -> Iterator[None]:
        """From here on, the block's steps are done whenever this is shown, at most 10 `times`.

        The block itself runs once, now, and only to note its steps. So it cannot read the app.
        """
        steps: list[Json] = []
        outer, self._run.flow = self._run.flow, Flow(noted=steps)
        try:
            yield
        finally:
            self._run.flow = outer
        handlers = [
            *self._run.handlers,
            without_none({"when": shown._target.to_json(), "steps": steps, "times": times}),
        ]
        self._run.change(handlers=literal(handlers))
        self._run.handlers = handlers

    @contextlib.contextmanager
    def waiving(self, *rules: Rule) -> Iterator[None]:
        """These rules of a strict test do not apply in the block."""
        flow = self._run.flow
        outer, flow.waived = flow.waived, (*flow.waived, *rules)
        try:
            yield
        finally:
            flow.waived = outer

    def written_in(self, language: str, sources: Mapping[str, str | Sequence[str]]) -> None:
        """Gives the source of each translated text in the test, so that it also runs in another language."""
        texts = {text: texts_of(source) for text, source in sources.items()}
        self._run.change(sourceTexts={"language": language, "texts": texts})

    def plugin_call(self, plugin: str, method: str, /, *, timeout: int | None = None, **args: Value) -> Any:
        """Calls a hook of a plugin, and gives what that returns."""
        return self._run.read("plugin_call", plugin=plugin, method=method, args=args, timeout=timeout).get("result")

    def run_recorded_test(self, name: str) -> None:
        """Runs a test file from the tests folder, on the app as it is."""
        self._run.require_no_fault()
        reply = self._run.read("run_recorded_test", name=name, reset=False)
        if reply.get("status") in ("skipped", "known-failure"):
            raise error_for("BAD_INPUT", f"the test {name!r} has not run to its end: {reply['warning']}")

    def clipboard(self) -> str:
        return str(self._run.read("read_clipboard")["text"])

    def file_chooser(self) -> FileChooser | None:
        """The file dialog, if one is open now."""
        reply = self._run.read("read_file_chooser")
        return FileChooser.from_json(reply) if reply["open"] else None

    def info(self) -> AppInfo:
        return AppInfo.from_json(self._run.read("session")["app"])

    def run_dir(self) -> str:
        """The app's working folder."""
        return str(self._run.read("session")["runDir"])

    def run_id(self) -> str:
        """Eight characters that are new in each test."""
        return str(self._run.read("session")["runId"])

    def run_date(self, format: str | None = None) -> str:
        """The app's today, as 2026-03-14, or in a format of QDateTime, or "short" or "long"."""
        return str(self._run.read("read_clock", format=format)["date"])

    def run_time(self, format: str | None = None) -> str:
        """The app's now, as 09:00, or in such a format."""
        return str(self._run.read("read_clock", format=format)["time"])

    def value(self, name: str) -> str:
        """What a domain step has remembered, or a port, as in "service.api.port"."""
        if self._run.flow.noted is not None:
            return stand_in(name)
        values = self._run.exact_values()
        if name not in values:
            raise error_for("NOT_FOUND", f"no step has remembered {name!r}. The values are {sorted(values)}.")
        return values[name]

    def secret(self, alias: str) -> str:
        """Stands for a secret that the app shows, in a locator or a check. The test never learns the secret."""
        return stand_in(f"secret_{alias}")

    def call(self, tool: OtherTool, /, **arguments: object) -> dict[str, Any]:
        """Calls a tool that has no method here, and gives its reply."""
        # A step that was sent in this way would not be judged as a part of the test.
        if tool not in get_args(OtherTool):
            raise error_for(
                "BAD_INPUT", f"`call` is for {', '.join(get_args(OtherTool))}. Steps and checks have methods."
            )
        return self._run.read(tool, **arguments)
