"""One test on one app: its steps, and then its verdict. The host's side is the tool `client_test`."""

import contextlib
import shutil
import sys
import textwrap
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType

from ._errors import Error, VerdictWarning, error_for, error_with, line_of_test, place_of
from ._host import LONGEST_WAIT_MS, Json, without_none
from ._leases import Lease
from ._settings import Settings
from ._texts import literal
from ._words import Rule

__tracebackhide__ = True

# The host's advice is for a test file.
ADVICE_IN_PYTHON = {
    'add "endsInDialog":true to the test': "mark the test with ends_in_dialog=True",
    'with --update-pictures, or "update":true': "with --reprise-update-pictures",
    ". If the app is right, store that with --update-expected": "",
}


class OptionalStepSkipped(BaseException):
    """Leaves the block of `Ui.optionally`, past any `except Exception` in it."""


@dataclass(frozen=True)
class Result:
    """What the host says of a step, or of the whole test."""

    passed: bool = True
    reason: str = "FAILED"
    step: int | None = None
    # For a person: why it failed, and then the files and the app's output.
    cause: str = ""
    evidence: str = ""
    soft_failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: bool = False
    files: list[Path] = field(default_factory=list)


@dataclass
class Flow:
    """What the `with` blocks of a test do to the steps inside them."""

    next_is_optional: bool = False
    is_in_optional_block: bool = False
    waived: tuple[Rule, ...] = ()
    # While this is a list, steps are added to it and not run.
    noted: list[Json] | None = None


@dataclass(frozen=True)
class SoftFailure:
    line: TracebackType | None
    report: str


def _cause_in(reply: Json) -> str:
    lines = [f"{reply['reason']}: {reply['message']}", *reply.get("details", [])]
    if "sentence" in reply and "step" in reply:
        lines.append(f"in step {reply['step']}: {reply['sentence']}")
    return "\n  ".join(lines)


class Run:
    def __init__(self, lease: Lease, settings: Settings, project: Path, owns_app: bool) -> None:
        self.lease = lease
        self.settings = settings
        self.flow = Flow()
        self.handlers: list[Json] = []
        self.values_remembered = 0
        # The host's word on the whole test, once there is one.
        self.verdict: Result | None = None
        # The line of each `expect(...)` that has checked nothing yet.
        self.unused_expectations: dict[object, TracebackType | None] = {}
        self._project = project
        self._out_dir = project
        self._step_timeout = 0
        self._owns_app = owns_app
        self._start: Json = {}
        self._soft_failures: list[SoftFailure] = []
        self._failed_steps: dict[Error, int | None] = {}
        self._last_line: TracebackType | None = None

    def begin(self, header: Json, test_file: Path) -> None:
        self._start = {"test": header, "file": str(test_file)}
        options = {"trace": self.settings.trace, "updatePictures": self.settings.update_pictures}
        of_project = self.lease.call("client_test", op="begin", **self._start, **options)
        self._step_timeout = of_project["stepTimeout"]
        self._out_dir = self._project / (self.settings.out_dir or of_project["outDir"])
        if not self._owns_app:
            self.reset()

    def reset(self) -> None:
        self._require_passed(self._send("reset", **self._start))

    def require_no_fault(self) -> None:
        """Call it before whatever would drop an error or a crash that no step has told of."""
        self._require_passed(self._send("find-fault"))

    def leave_app_running(self) -> None:
        """A running host would end with its app, and be missing for the next test."""
        with contextlib.suppress(Error):
            if not self._owns_app and not self.lease.call("session")["app"]["running"]:
                self.reset()

    def holds_now(self, **check: object) -> bool:
        reply = self._try_read("client_test", op="peek", check=literal(check))
        if not reply["passed"] and reply["reason"] not in ("NOT_FOUND", "NOT_ACTIONABLE", "EXPECTATION"):
            raise error_with(reply["reason"], reply["cause"])
        return bool(reply["passed"])

    def change(self, **settings: object) -> None:
        self._send("set", settings=settings)

    def act(self, action: str, timeout: int | None, /, **fields: object) -> Result:
        """Runs a step. A field that is None is left out."""
        step: Json = {"action": action, **fields, "timeout": timeout, "waive": self.flow.waived or None}
        if self.flow.next_is_optional:
            step["optional"] = True
            self.flow.next_is_optional = False
        return self._run(without_none(step))

    def check(self, timeout: int | None, /, **fields: object) -> None:
        if self.flow.next_is_optional:
            raise error_for(
                "BAD_INPUT", "`optionally` must start with a step. To look without failing, use is_shown()."
            )
        check = without_none({**fields, "timeout": timeout, "waive": self.flow.waived or None})
        if self.flow.noted and self.flow.is_in_optional_block:
            # The host skips the checks of a step with that step.
            self.flow.noted[-1].setdefault("checks", []).append(check)
        else:
            self._run({"checks": [check]})

    def read(self, tool: str, /, **arguments: object) -> Json:
        """Calls a tool that is no step, and raises unless it succeeds."""
        reply = self._try_read(tool, **arguments)
        if reply.get("passed") is False:
            raise error_with(reply["reason"], _cause_in(reply))
        return reply

    def _try_read(self, tool: str, /, **arguments: object) -> Json:
        if self.flow.noted is not None and tool not in ("session", "read_clock"):
            raise error_for("BAD_INPUT", "the block of `whenever` is only noted now, so it cannot read the app.")
        return self.lease.call(tool, **arguments)

    def exact_values(self) -> dict[str, str]:
        """What has been remembered. Unlike a step's result, these have no secret masked in them."""
        return dict(self.read("session", exactValues=True)["values"])

    def read_element(self, tool: str, target: Json | None, timeout: int | None, /, **arguments: object) -> Json:
        """The same for a tool that waits for its target."""
        wait_ms = min(self._step_timeout if timeout is None else timeout, LONGEST_WAIT_MS)
        return self.read(tool, target=literal(target), timeout=wait_ms, **arguments)

    def verify(self) -> None:
        """Raises for a soft check that has failed, a crash, or a dialog that is still open."""
        if self.unused_expectations:
            line = next(iter(self.unused_expectations.values()))
            advice = "this expect(...) has checked nothing. Call a check on it, as in .to_be_shown()."
            raise error_for("BAD_INPUT", advice).with_traceback(line)
        result = self._send("verify", endsInDialog=self.settings.ends_in_dialog)
        if not result.passed:
            self._raise_verdict(result)

    def finish(self) -> None:
        """Ends a test that has passed so far. An app of the test's own is asked to quit."""
        self.verify()
        self.verdict = self._send("finish", quit=self._owns_app)
        self._tell_remarks(self.verdict, self._last_line)
        if not self.verdict.passed:
            self._raise_verdict(self.verdict)

    def fail(self, cause: BaseException) -> None:
        """Has the host keep the evidence of a test that this exception has ended."""
        first = cause.__cause__ if isinstance(cause.__cause__, Error) else cause
        step = self._failed_steps.get(first) if isinstance(first, Error) else None
        message = f"{type(cause).__name__}: {cause}"[:4000].encode(errors="replace").decode()
        self.verdict = self._send("fail", failedStep=step, message=message)

    def abandon(self) -> None:
        self._send("abandon")

    def take_soft_failures(self) -> str:
        failures, self._soft_failures = self._soft_failures, []
        return "".join(f"{place_of(failure.line)}: {failure.report}\n" for failure in failures)

    def _raise_verdict(self, result: Result) -> None:
        self.verdict = result
        line = self._soft_failures[0].line if self._soft_failures else self._last_line
        raise error_with(result.reason, result.cause + self.take_soft_failures()).with_traceback(line)

    def _run(self, step: Json) -> Result:
        if self.flow.noted is not None:
            self.flow.noted.append(step)
            return Result()
        line = self._last_line = line_of_test()
        result = self._send("step", step=literal(step))
        self._tell_remarks(result, line)
        self._soft_failures += [SoftFailure(line, report) for report in result.soft_failures]
        self._require_passed(result)
        if result.skipped:
            raise OptionalStepSkipped
        return result

    def _require_passed(self, result: Result) -> None:
        if not result.passed:
            error = error_with(result.reason, result.cause + result.evidence)
            self._failed_steps[error] = result.step
            raise error

    @staticmethod
    def _tell_remarks(result: Result, line: TracebackType | None) -> None:
        for note in result.notes:
            print(f"{place_of(line)}: note: {note}", file=sys.stderr)
        for warning in result.warnings:
            file, number = (line.tb_frame.f_code.co_filename, line.tb_lineno) if line else ("reprise", 0)
            warnings.warn_explicit(warning, VerdictWarning, file, number)

    def _send(self, op: str, **arguments: object) -> Result:
        reply = self.lease.call("client_test", op=op, **arguments)
        files = {file: self._kept(Path(file)) for file in reply.get("files", [])}

        def reworded(text: str) -> str:
            for original, kept in (files | ADVICE_IN_PYTHON).items():
                text = text.replace(original, str(kept))
            return text

        return Result(
            passed=reply["passed"],
            reason=reply.get("reason", "FAILED"),
            step=reply.get("step"),
            cause=reworded(reply.get("cause", "")),
            evidence=reworded(reply.get("evidence", "")),
            soft_failures=[
                f"{soft['sentence']}\n{textwrap.indent(_cause_in(soft), '  ')}"
                for soft in reply.get("softFailures", [])
            ],
            notes=reply.get("notes", []),
            warnings=reply.get("warnings", []),
            skipped=reply.get("skipped", False),
            files=list(files.values()),
        )

    def _kept(self, file: Path) -> Path:
        """A host that was running already writes into its state folder, which CI does not keep."""
        if self._owns_app or not file.is_file():
            return file
        self._out_dir.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(file, self._out_dir))
