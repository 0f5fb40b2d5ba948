"""The program inside a sandbox. It runs one trial, and prints the finding."""

import json
import sys
from pathlib import Path

from . import exploring, sandbox, trial
from .plan import Plan


def main() -> None:
    folder, product, plan = sys.argv[1:]
    sandbox.enter(Path(folder), Path(product))
    planned = Plan(**json.loads(plan))
    finding = exploring.run(planned) if planned.explore_seconds else trial.run(planned)
    print(json.dumps([finding.verdict, finding.reason]))


if __name__ == "__main__":
    main()
