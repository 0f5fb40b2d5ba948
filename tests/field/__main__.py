"""Reads the options, runs each trial in a sandbox, and prints the counts."""

import argparse
import os
import re
import shlex
import shutil
import signal
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import desktop, sandbox
from .plan import Finding, Plan, Verdict

APPS = [
    "assistant",
    "calibre",
    "designer",
    "ecflow_ui",
    "httraqt",
    "linguist",
    "pentobi",
    "qsynth",
    "qt6ct",
    "qtcreator",
    "regina-gui",
    "tetzle",
    # These use Qt 5.
    "featherpad",
    "kcalc",
    "keepassxc",
    "qpdfview",
    "sqlitebrowser",
    "tiled",
]
# With more trials left out than this, the rest says too little.
MOST_QUIT_PERCENT = 20


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def seeds_in(text: str) -> list[int]:
    seeds: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"(\d+)(?:-(\d+))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not span:
            raise argparse.ArgumentTypeError("write them as 7, 1-10 or 1-3,9")
        seeds.update(span)
    return sorted(seeds)


def command_in(text: str) -> list[str]:
    command = shlex.split(text)
    if not command:
        raise argparse.ArgumentTypeError("the command is empty")
    if not shutil.which(command[0], path=sandbox.PATH):
        raise argparse.ArgumentTypeError(f"{command[0]} is not installed")
    return command


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev field",
        description="Make random demonstrations in other people's apps, and replay them unedited.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("apps", nargs="*", metavar="APP", help=f"a command, quoted with its arguments ({', '.join(APPS)})")
    add("--seeds", type=seeds_in, default="1-10", help="one trial of each app for each of these (%(default)s)")
    add("--gestures", type=positive, default=12, metavar="N", help="in one demonstration (%(default)s)")
    add("--jobs", type=positive, default=1, metavar="N", help="trials at once (%(default)s)")
    add("--window-manager", choices=desktop.WINDOW_MANAGERS, default="openbox", help="to record under (%(default)s)")
    add("--prove", type=int, metavar="SECONDS", help="also prove each export with this budget, and try its proposals")
    add("--python", action="store_true", help="replay the export in Python, under pytest")
    add("--explore", type=positive, metavar="SECONDS", help="run `reprise explore` in place of each demonstration")
    add("--at-least", type=float, default=97, metavar="PERCENT", help="exit with 1 below this share (%(default)s)")
    add("--misses", type=Path, default="build/field", metavar="DIR", help="where misses are kept (%(default)s)")
    add("--reprise", type=Path, default="build/bin/reprise", metavar="FILE", help="the program to try (%(default)s)")
    options = parser.parse_args()
    try:
        options.apps = [command_in(text) for text in options.apps or APPS]
    except (argparse.ArgumentTypeError, ValueError) as error:
        parser.error(f"argument APP: {error}")
    if len({Path(command[0]).name for command in options.apps}) < len(options.apps):
        parser.error("name each app once, because its name stands for its trials")
    if options.python and options.prove is not None:
        parser.error("a proof is of the test file, so --prove does not go with --python")
    if not 0 <= options.at_least <= 100:
        parser.error("--at-least is from 0 to 100")
    if not options.reprise.is_file() or not sandbox.libraries_of(options.reprise).is_dir():
        parser.error(f"{options.reprise} is not a built or installed reprise")
    for program in ("unshare", "mount", "Xvfb", "xdotool", "xprop", "dbus-run-session", options.window_manager):
        if not shutil.which(program, path=sandbox.PATH):
            parser.error(f"{program} is missing. Run packaging/install-dependencies field")
    if os.geteuid() != 0:
        parser.error("only root can make the sandbox in which the random input runs. Use sudo")
    return options


def keep(evidence: Path, folder: Path) -> None:
    created = [parent for parent in folder.parents if not parent.exists()]
    # The app could write here, so root must not follow its links.
    shutil.copytree(evidence, folder, symlinks=True)
    owner = int(os.environ.get("SUDO_UID", "0")), int(os.environ.get("SUDO_GID", "0"))
    for path in (*created, folder, *folder.rglob("*")):
        os.lchown(path, *owner)


def run_trial(plan: Plan, sandboxes: sandbox.Sandboxes, misses: Path) -> Finding:
    name = f"{plan.app}-{plan.seed}"
    with sandboxes.run(plan) as (finding, evidence):
        # What an earlier run kept would be taken for this one's.
        shutil.rmtree(misses / name, ignore_errors=True)
        if finding.verdict != Verdict.SAME:
            keep(evidence, misses / name)
    reason = " ".join(finding.reason.split())[:240]
    print(f"{finding.verdict:12}{name:15} {reason}".rstrip() + "\n", end="", flush=True)
    return finding


def counted(verdicts: Counter[Verdict]) -> int:
    return verdicts.total() - verdicts[Verdict.QUIT]


def print_count(name: str, verdicts: Counter[Verdict]) -> None:
    others = ", ".join(f"{verdicts[kind]} {kind}" for kind in Verdict if kind != Verdict.SAME and verdicts[kind])
    print(f"{name:20}{verdicts[Verdict.SAME]:4} of {counted(verdicts):<4} {others}".rstrip())


def report(by_app: dict[str, Counter[Verdict]], at_least: float, misses: Path) -> bool:
    total = sum(by_app.values(), Counter[Verdict]())
    print()
    for app, verdicts in by_app.items():
        print_count(app, verdicts)
    print_count("in all", total)
    if total[Verdict.SAME] < total.total():
        print(f"The trials that did not end the same are in {misses}.")
    if 100 * total[Verdict.QUIT] > MOST_QUIT_PERCENT * total.total():
        print(f"The app quit in more than {MOST_QUIT_PERCENT}% of the trials, so there is no figure.")
        return False
    percent = 100 * total[Verdict.SAME] / counted(total)
    print(f"{percent:.1f}% replay unedited to the same state, and {at_least:g}% must.")
    return percent >= at_least


def main() -> int:
    options = read_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    plans = [
        Plan(app, seed, options.gestures, options.window_manager, options.prove, options.python, options.explore)
        for seed in options.seeds
        for app in options.apps
    ]
    by_app = {plan.app: Counter[Verdict]() for plan in plans}
    with tempfile.TemporaryDirectory(prefix="reprise-field-") as scratch, ThreadPoolExecutor(options.jobs) as pool:
        sandboxes = sandbox.Sandboxes(options.reprise, Path(scratch))
        try:
            findings = pool.map(lambda plan: run_trial(plan, sandboxes, options.misses), plans)
            for plan, finding in zip(plans, findings, strict=True):
                by_app[plan.app][finding.verdict] += 1
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            sandboxes.stop()
    if options.explore:
        print(f"The reports are in {options.misses}.")
        return 1 if any(verdicts[Verdict.BROKEN] for verdicts in by_app.values()) else 0
    return 0 if report(by_app, options.at_least, options.misses) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except sandbox.Unavailable as error:
        print(f"field: cannot make a sandbox: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
