"""Proofs of a trial's export: as it is, and with a step taken out."""

import json
import random
import subprocess
from pathlib import Path

from .host import Reply
from .plan import Broken, Finding, Verdict
from .sandbox import REPRISE


def _prove(log: str, *options: str) -> Reply:
    done = subprocess.run([REPRISE, "prove", "--json", *options], capture_output=True, text=True, check=False)
    Path(log).write_text(done.stdout + done.stderr)
    if not done.stdout:
        raise Broken(f"the proof gave no answer: {done.stderr}")
    proof: Reply = json.loads(done.stdout)[0]
    return proof


def judge_sound_test(budget: int) -> Finding:
    """It adds the proposed checks to the test."""
    proof = _prove("proof.log", "--budget", str(budget), *(["--accept"] if budget else []))
    if not proof["proved"]:
        return Finding(Verdict.ALARM, f"step {proof.get('step')}: {proof['message']}")
    if proof["basis"] != "shown" or "healed" in proof:
        return Finding(Verdict.ALARM, f"proved against {proof['basis']}, and healed {proof.get('healed', 'nothing')}")
    return Finding(Verdict.SAME, f"proved in {proof['runs']} runs, with {len(proof['proposals'])} proposals")


def drop_a_step(file: Path, dice: random.Random) -> int:
    """Gives its number. A test keeps its only step."""
    test = json.loads(file.read_text())
    steps = test["steps"]
    acting = [at for at, step in enumerate(steps) if step.get("action") not in (None, "wait", "remember")]
    if len(acting) < 2:
        return 0
    at = dice.choice(acting)
    del steps[at]
    file.write_text(json.dumps(test, indent=2))
    return at + 1


def step_that_differs() -> int | None:
    proof = _prove("proof-of-cut.log", "--budget", "0", "--step-timeout", "4000")
    if not proof["proved"] and "step" not in proof:
        raise Broken(f"the cut test was not run: {proof['message']}")
    step: int | None = proof.get("step")
    return step
