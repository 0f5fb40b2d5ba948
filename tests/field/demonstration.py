"""Makes a random demonstration, and holds the hand's presses against the recorder's tally of outcomes."""

import random
import time
from collections import Counter
from typing import TextIO

from .desktop import Desktop
from .gestures import ESCAPE, Chooser, Gesture, is_popup
from .hand import Motion, pause
from .host import Host
from .plan import Broken

DEEPEST_MENU = 5


class Demonstration:
    def __init__(self, host: Host, desktop: Desktop, log: TextIO) -> None:
        self._host = host
        self._desktop = desktop
        self._log = log
        self._tally = self._read_tally()
        self._made = 0
        self._last_presses = 0
        self.presses = 0
        self.unaccounted = 0

    def perform(self, gestures: int, dice: random.Random) -> None:
        chooser = Chooser(self._host, self._desktop, dice)
        reachable_at = time.monotonic()
        while self._made < gestures:
            self._excuse_presses_on_other_program(chooser)
            if burst := chooser.burst(self._host.windows(), gestures - self._made):
                self._make(burst)
                reachable_at = time.monotonic()
            elif time.monotonic() - reachable_at > 30:
                raise Broken("the app shows nothing that the hand can reach")
            else:
                time.sleep(0.5)
        # An open menu is half a gesture, which no step stands for.
        for _ in range(DEEPEST_MENU):
            if not any(map(is_popup, self._host.windows()[:1])):
                break
            self._make([ESCAPE])
        self._excuse_presses_on_other_program(chooser)

    def settle_account(self) -> None:
        tally = self._read_tally()
        outcomes, self._tally = tally - self._tally, tally
        # An outcome may come late. A surplus is not carried on, because it would hide a later loss.
        self.unaccounted = max(0, self.unaccounted - outcomes.total())
        print(f"    outcomes {dict(outcomes)}, presses without one {self.unaccounted}", file=self._log)

    def _excuse_presses_on_other_program(self, chooser: Chooser) -> None:
        """Its window may have come between the aim and the press."""
        if chooser.put_away_other_program():
            self.settle_account()
            excused = min(self.unaccounted, self._last_presses)
            self.unaccounted -= excused
            print(f"    another program came to the front, and may have had {excused} presses", file=self._log)

    def _make(self, burst: list[Gesture]) -> None:
        self.settle_account()
        motion = Motion()
        for gesture in burst:
            self._made += 1
            print(f"{self._made}. {gesture.about}: {gesture.motion} ({gesture.motion.presses} down)", file=self._log)
            motion += gesture.motion + pause(0.15)
        self._desktop.xdotool(*(motion + pause(0.25)).words)
        self._last_presses = motion.presses
        self.presses += motion.presses
        self.unaccounted += motion.presses

    def _read_tally(self) -> Counter[str]:
        return Counter(self._host.session().get("input", {}))
