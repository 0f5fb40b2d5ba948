"""Chooses at random what a person might do next in the front window."""

import random
import re
from dataclasses import dataclass

from .desktop import HEIGHT, WIDTH, Desktop, Point
from .hand import RIGHT, WHEEL_DOWN, WHEEL_UP, Motion, click, drag, keys, move, pause, typing
from .host import Host
from .outline import Element

# A role is drawn before an element is, so that a long list does not crowd out the rest.
ROLE_WEIGHTS = {
    "menuitem": 6,
    "menu": 5,
    "button": 4,
    "tab": 4,
    "text": 4,
    "checkbox": 3,
    "combo": 3,
    "row": 3,
    "radio": 2,
    "slider": 2,
    "spin": 2,
    "date": 1,
    "link": 1,
    "shape": 1,
    "widget": 1,
}
# These seldom open or close a window, so the next gesture can follow with no look in between.
QUIET_ROLES = {"checkbox", "radio", "slider", "spin", "date", "text"}
LONGEST_BURST = 3
# These end the app, hide it, or lead out of the sandbox.
LEADS_AWAY = re.compile(
    r"\b(quit|exit|restart|print|minimi[sz]e|tray|full ?screen|web|online|home ?page|donat|bug|update)", re.IGNORECASE
)
CLOSES_WINDOW = {"OK", "Cancel", "Close"}
TEXTS = ["pear", "Two Words", "7", "q", "No 15"]


@dataclass(frozen=True)
class Gesture:
    about: str
    motion: Motion


ESCAPE = Gesture("the front window", keys("Escape"))


def is_popup(window: Element) -> bool:
    return window.role in ("popup", "menu")


class Chooser:
    def __init__(self, host: Host, desktop: Desktop, dice: random.Random) -> None:
        self._host = host
        self._desktop = desktop
        self._dice = dice
        # The process that the host has started may be a script.
        self._app = desktop.owner_of_keyboard()

    def put_away_other_program(self) -> bool:
        """Whether the app has opened another program in front of itself. Reprise records none but the app."""
        owner = self._desktop.owner_of_keyboard()
        if owner in (None, self._host.pid) or self._is_app(owner):
            return False
        self._desktop.xdotool("getactivewindow", "windowminimize", "--sync")
        return True

    def burst(self, windows: list[Element], most: int) -> list[Gesture]:
        """Gestures that are all aimed before the first is made. It is empty if the app is out of reach."""
        if not windows:
            return []
        gestures: list[Gesture] = []
        # The files in a dialog are the machine's, and not the app's.
        if not self._host.call("read_file_chooser").get("open", True):
            gestures = self._aim(windows[0], min(most, LONGEST_BURST), is_last_window=len(windows) == 1)
        if not gestures and (is_popup(windows[0]) or self._is_app(self._desktop.owner_of_keyboard())):
            return [ESCAPE]
        return gestures

    def _aim(self, window: Element, most: int, *, is_last_window: bool) -> list[Gesture]:
        by_role: dict[str, list[Element]] = {}
        for element in window.descendants():
            ends_app = is_last_window and element.role == "button" and element.name in CLOSES_WINDOW
            shunned = ends_app or "disabled" in element.marks or LEADS_AWAY.search(element.name)
            if element.role in ROLE_WEIGHTS and not shunned:
                by_role.setdefault(element.role, []).append(element)
        if not by_role:
            return []
        frame = self._bounds_of(window)
        gestures: list[Gesture] = []
        for _ in range(20):
            (role,) = self._dice.choices(list(by_role), [ROLE_WEIGHTS[role] for role in by_role])
            element = self._dice.choice(by_role[role])
            point = self._point_in(element)
            if not point or not _holds(frame, point) or not self._is_app(self._desktop.owner_at(point)):
                continue
            gestures.append(Gesture(str(element)[:100], move(point) + self._motion_for(role)))
            if len(gestures) == most or role not in QUIET_ROLES or is_popup(window):
                break
        return gestures

    def _is_app(self, owner: int | None) -> bool:
        # An app that has restarted itself is another process.
        return owner is not None and (owner == self._app or owner == self._host.call("session")["app"]["pid"])

    def _bounds_of(self, element: Element) -> list[int]:
        reply = self._host.call("read", target={"ref": element.ref}, maxRows=1, timeout=500)
        return list(reply.get("bounds", [0, 0, 0, 0]))

    def _point_in(self, element: Element) -> Point | None:
        left, top, width, height = self._bounds_of(element)
        across, down = self._dice.uniform(0.15, 0.85), self._dice.uniform(0.25, 0.75)
        # A layout may stretch these far beyond the part that takes clicks.
        reach = {"checkbox": 18, "radio": 18, "row": 140, "spin": 40, "date": 40}.get(element.role, width)
        point = left + int(min(width, reach) * across), top + int(height * down)
        return point if width and height and _holds([0, 0, WIDTH, HEIGHT], point) else None

    def _motion_for(self, role: str) -> Motion:
        dice = self._dice
        wheel = click(dice.choice([WHEEL_UP, WHEEL_DOWN]))
        match role:
            case "text":
                before = dice.choice(["", "End", "Home Delete", "ctrl+a", "shift+Left"]).split()
                after = dice.choice(["", "", "BackSpace"]).split()
                return click() + keys(*before) + typing(dice.choice(TEXTS)) + keys(*after)
            case "spin" | "date":
                return dice.choice([click() + keys("Up"), click() + keys("ctrl+a", "3", "Tab"), wheel])
            case "combo":
                choice = dice.choice(["Down Return", "Up Return", "Escape", ""]).split()
                return click() + pause(0.35) + keys(*choice)
            case "row":
                return dice.choice([click(), click(), click() + click(), click(RIGHT), click() + keys("Down")])
            case "slider":
                return dice.choice([drag(dice.randint(-30, 30), dice.randint(-30, 30)), click(), wheel])
            case "widget" | "shape":
                return dice.choice([click(), click(), click(RIGHT), drag(dice.randint(-60, 60), dice.randint(-60, 60))])
            case _:
                return click()


def _holds(bounds: list[int], point: Point) -> bool:
    left, top, width, height = bounds
    return 0 <= point[0] - left < width and 0 <= point[1] - top < height
