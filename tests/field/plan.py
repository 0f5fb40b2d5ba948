"""What a trial is to do, and what came of it. Both cross the sandbox's border as JSON."""

import enum
from dataclasses import dataclass
from pathlib import Path


class Verdict(enum.StrEnum):
    SAME = "same"
    GAP = "gap"
    UNACCOUNTED = "unaccounted"
    FAILED = "failed"
    DIFFERENT = "different"
    BROKEN = "broken"
    # All else says that the recording is sound, and the proof does not.
    ALARM = "alarm"
    # The proof passes a test that lacks a step, and that ends in another state.
    BLIND = "blind"
    # The hand made the app quit, so there is no end state. Only this verdict is left out of the count.
    QUIT = "quit"
    # `reprise explore` has run to its end, whatever it found.
    EXPLORED = "explored"


@dataclass(frozen=True)
class Plan:
    command: list[str]
    seed: int
    gestures: int
    window_manager: str
    # The budget of a proof in seconds, or None for no proof.
    proof_budget: int | None
    # The replays run the export in Python, under pytest.
    as_python: bool
    # How long `reprise explore` runs in place of a demonstration, or None.
    explore_seconds: int | None

    @property
    def most_seconds(self) -> int:
        # Each of an exploration's findings may be shrunk for a minute.
        return 600 + 20 * self.gestures + (self.explore_seconds + 1800 if self.explore_seconds else 0)

    @property
    def app(self) -> str:
        return Path(self.command[0]).name


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str = ""


class Broken(Exception):
    """The trial cannot go on. That is a miss, because Reprise may be the cause."""


class AppQuit(Exception):
    """The app has ended by itself, with no error."""
