"""One trial: demonstrate, export, replay and compare. It leaves its evidence in the current folder."""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from . import end_state, proofs
from .demonstration import Demonstration
from .desktop import HEIGHT, WIDTH, Desktop
from .end_state import EndState
from .hand import move
from .host import Host, Reply, launch
from .plan import AppQuit, Broken, Finding, Plan, Verdict
from .sandbox import PYTHON_CLIENT, REPRISE

TEST = Path("uitest/demonstration.json")
# A replay is faster than the hand, so a splash screen or a status message may need this many seconds more to go.
CATCHING_UP = 10


class ReplayFailed(Exception):
    pass


def run(plan: Plan) -> Finding:
    """Gives the first finding, which is the nearest to the cause. The others are written down too."""
    findings: list[Finding] = []
    try:
        for finding in _findings(plan):
            findings += [finding]
    except AppQuit as error:
        findings.append(Finding(Verdict.QUIT, str(error)))
    except ReplayFailed as error:
        findings.append(Finding(Verdict.FAILED, str(error)))
    except Broken as error:
        findings.append(Finding(Verdict.BROKEN, str(error)))
    Path("findings.txt").write_text("".join(f"{finding.verdict}: {finding.reason}\n" for finding in findings))
    return findings[0] if findings else Finding(Verdict.SAME)


def _findings(plan: Plan) -> Iterator[Finding]:
    desktop = Desktop(plan.window_manager)
    demonstration, shown = _demonstrate(plan, desktop)
    for gap in _gaps_in(json.loads(TEST.read_text())["steps"]):
        yield Finding(Verdict.GAP, gap)
    if demonstration.unaccounted:
        reason = f"{demonstration.unaccounted} of {demonstration.presses} presses have no outcome"
        yield Finding(Verdict.UNACCOUNTED, reason)
    if failure := _failure_under_pytest() if plan.as_python else _failure_of_plain_replay():
        yield Finding(Verdict.FAILED, failure)
    # A pointer that rests on the app would hover there during the replay.
    desktop.xdotool(*move((WIDTH - 1, HEIGHT - 1)).words)
    replayed = _replay_for_state(plan, desktop, shown, "replayed")
    if end_state.differences(shown, replayed):
        again = _replay_for_state(plan, desktop, shown, "replayed-again")
        for difference in end_state.differences(shown, replayed, again):
            yield Finding(Verdict.DIFFERENT, difference)
    if plan.proof_budget is not None:
        yield from _findings_of_proofs(plan, plan.proof_budget, desktop, shown)


def _findings_of_proofs(plan: Plan, budget: int, desktop: Desktop, shown: EndState) -> Iterator[Finding]:
    exported = TEST.read_text()
    sound = proofs.judge_sound_test(budget)
    if sound.verdict == Verdict.SAME and (failure := TEST.read_text() != exported and _failure_of_plain_replay()):
        sound = Finding(Verdict.ALARM, f"with the proposed checks, {failure}")
    TEST.rename("proved.json")
    TEST.write_text(exported)
    if sound.verdict != Verdict.SAME:
        yield sound
        return

    dropped = proofs.drop_a_step(TEST, random.Random(f"{plan.seed} {plan.app}"))
    if caught := proofs.step_that_differs():
        yield Finding(Verdict.SAME, f"{sound.reason}; step {dropped} dropped: caught at {caught}")
        return
    cut = _replay_for_state(plan, desktop, shown, "cut")
    again = _replay_for_state(plan, desktop, shown, "cut-again") if end_state.differences(shown, cut) else cut
    for difference in end_state.differences(shown, cut, again):
        yield Finding(Verdict.BLIND, f"proved without step {dropped}, though {difference}")
    yield Finding(Verdict.SAME, f"{sound.reason}; step {dropped} dropped: the end state is the same")


def _demonstrate(plan: Plan, desktop: Desktop) -> tuple[Demonstration, EndState]:
    with (
        launch(plan.command, desktop, Path("shown.log"), palette=True) as host,
        Path("gestures.txt").open("w", buffering=1) as log,
    ):
        # A person begins once the app has come up.
        end_state.read(host)
        host.require("recording", op="start")
        demonstration = Demonstration(host, desktop, log)
        demonstration.perform(plan.gestures, random.Random(f"{plan.seed} {plan.app}"))
        shown = end_state.read(host)
        shown.write(Path("shown.txt"))
        host.require("recording", op="stop")
        demonstration.settle_account()
        host.require("export_recorded_test", name=TEST.stem)
        if plan.as_python:
            host.require("export_test", name=TEST.stem, language="python")
    return demonstration, shown


def _gaps_in(steps: list[Reply]) -> Iterator[str]:
    for step in steps:
        if step.get("action") == "gap":
            yield step.get("say", "")
        yield from _gaps_in(step.get("steps", []))


def _failure_of_plain_replay() -> str | None:
    """Runs the test as CI would: with no option and no display."""
    return _failure_of([str(REPRISE), "test"], {})


def _failure_under_pytest(host: Host | None = None) -> str | None:
    command = [sys.executable, "-m", "pytest", "-p", "reprise.pytest_plugin", "-q", "--tb=short", str(TEST.parent)]
    variables = {
        "PYTHONPATH": str(PYTHON_CLIENT),
        "PATH": f"{REPRISE.parent}:{os.environ['PATH']}",
        "REPRISE_AGENTS": str(host.port) if host else "",
    }
    return _failure_of(command, variables)


def _failure_of(command: list[str], variables: dict[str, str]) -> str | None:
    done = subprocess.run(
        command,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    with Path("test.log").open("a") as log:
        log.write(done.stdout)
    return f"exit code {done.returncode}: {done.stdout[:600]}" if done.returncode else None


def _failure_on_host(plan: Plan, host: Host) -> str | None:
    if plan.as_python:
        return _failure_under_pytest(host)
    result = host.require("run_recorded_test", path=str(TEST))
    return None if result["passed"] else f"step {result.get('step')}: {result.get('message')}"


def _replay_for_state(plan: Plan, desktop: Desktop, shown: EndState, name: str) -> EndState:
    """`reprise test` ends its app, so the state comes from a replay in a host that stays."""
    try:
        with launch(plan.command, desktop, Path(f"{name}.log"), palette=False) as host:
            failure = _failure_on_host(plan, host)
            deadline = time.monotonic() + CATCHING_UP
            state = end_state.read(host)
            while not failure and end_state.differences(shown, state) and time.monotonic() < deadline:
                state = end_state.read(host)
    except AppQuit as error:
        raise ReplayFailed("the app quit in the replay, and not in the demonstration") from error
    state.write(Path(f"{name}.txt"))
    if failure:
        raise ReplayFailed(f"on the desktop, {failure}")
    return state
