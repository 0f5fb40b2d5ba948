"""One exploration of an app. It leaves the report in the current folder."""

import json
import os
import subprocess
from pathlib import Path

from .plan import Finding, Plan, Verdict
from .sandbox import REPRISE

# Something for a file dialog to open.
FILES = {"notes.txt": "One line\nAnother line\n", "table.csv": "name,count\npens,3\n", "page.html": "<h1>Title</h1>\n"}


def run(plan: Plan) -> Finding:
    Path("files").mkdir()
    for name, content in FILES.items():
        Path("files", name).write_text(content)
    # Some of the apps need OpenGL.
    app = {"command": plan.command, "files": "files", "screen": "xvfb"}
    Path("reprise.json").write_text(json.dumps({"app": app}))
    # The log has every step, and so belongs with the report.
    os.environ["REPRISE_STATE_DIR"] = str(Path("state").resolve())
    command = [str(REPRISE), "explore", "--time", str(plan.explore_seconds), "--seed", str(plan.seed)]
    with Path("explore.log").open("x") as log:
        done = subprocess.run(
            [*command, "--start-timeout", "90"], stdout=subprocess.PIPE, stderr=log, text=True, check=False
        )
        log.write(done.stdout)
    if done.returncode not in (0, 4):
        return Finding(Verdict.BROKEN, Path("explore.log").read_text()[-200:])
    extent, _, summary = done.stdout.splitlines()[-3:]
    return Finding(Verdict.EXPLORED, f"{summary} {extent}")
