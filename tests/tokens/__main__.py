"""Sets up a project for Qt Creator, runs the scripted agent, and prints the bytes."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .client import CountingClient
from .task import NAME, record_prove_and_export

ROOT = Path(__file__).resolve().parents[2]
SUITE = ROOT / "fixtures/real-suite"
SKILL = ROOT / "docs/skills/reprise-record-test/SKILL.md"
TARGET = 25_000


def count_in(project: Path, reprise: str, verbose: bool) -> CountingClient:
    shutil.copy(SUITE / "reprise.json", project)
    shutil.copytree(SUITE / "homes/qtcreator", project / "home")
    shutil.copytree(SUITE / "files/code", project / "files")
    environment = {**os.environ, "REPRISE_STATE_DIR": str(project / "state"), "LC_ALL": "C.UTF-8"}
    options = ["--tools", "lean", "--fresh", "--mode", "background", "--home", "home", "--files", "files"]
    client = CountingClient([reprise, "mcp", *options, "--", "qtcreator", "fruit.txt"], project, environment, verbose)
    try:
        client.connect()
        record_prove_and_export(client)
    finally:
        client.close()
    steps = json.loads((project / "uitest" / f"{NAME}.json").read_text())["steps"]
    size = (len(steps), sum(len(step.get("checks", [])) for step in steps))
    if size != (20, 12):
        raise SystemExit(f"The test has {size[0]} steps and {size[1]} checks, and not 20 and 12.")
    subprocess.run([reprise, "test"], cwd=project, env=environment, check=True)
    return client


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev tokens", description=__doc__)
    parser.add_argument("--verbose", action="store_true", help="print each request and reply, with its bytes")
    parser.add_argument("--reprise", type=Path, default=ROOT / "build/bin/reprise", help="the program to measure")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as project:
        client = count_in(Path(project), str(arguments.reprise.resolve()), arguments.verbose)
    client.bytes["the skill"] = SKILL.stat().st_size
    for part, count in client.bytes.items():
        print(f"{count:7,}  {part}")
    print(f"{client.bytes.total():7,}  in all, with {client.calls} calls; the target is under {TARGET:,}")
    return 0 if client.bytes.total() < TARGET else 1


sys.exit(main())
