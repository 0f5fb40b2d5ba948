"""What an app shows at the end, and how two runs differ in more than what changes by itself."""

import re
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .host import Host
from .outline import QUOTED, Element

# Longer than the tick of a clock.
LOOK_INTERVAL = 1.2
MOST_LOOKS = 4
TIME_OF_DAY = re.compile(r"(?<!\d)\d\d?:\d\d(:\d\d([.,]\d+)?)?(?!\d)")
# The window manager decides these. The first group keeps them where they are part of a text.
FOCUS_AND_SIZE = re.compile(rf"({QUOTED})| focused\b| \(\d+ on screen\)")

# An element's path from its window. It holds no text, so that it stays the same while the text changes.
Place = tuple[str, ...]


@dataclass(frozen=True)
class EndState:
    lines: dict[Place, str]
    # These went on changing while nobody touched the app.
    restless: set[Place]

    def write(self, file: Path) -> None:
        file.write_text(
            "".join(
                f"{'  ' * (len(place) - 1)}{line}{'  (changes by itself)' if place in self.restless else ''}\n"
                for place, line in self.lines.items()
            )
        )


def _line_of(element: Element, run_folder: str) -> str:
    line = FOCUS_AND_SIZE.sub(lambda match: match[1] or "", str(element))
    line = line.replace(run_folder, "RUN").replace(Path(run_folder).name, "RUN")
    # A clock without seconds may stand still for a whole trial. In a date field, a time is the person's value.
    return line if element.role == "date" else TIME_OF_DAY.sub("TIME", line)


def _look(host: Host) -> dict[Place, str]:
    run_folder = str(Path(host.session()["runDir"]).parent)
    lines: dict[Place, str] = {}

    def add(siblings: list[Element], parent: Place) -> None:
        seen = Counter[str]()
        for element in siblings:
            kind = element.role + element.id
            seen[kind] += 1
            place = (*parent, f"{kind} {seen[kind]}")
            lines[place] = _line_of(element, run_folder)
            add(element.children, place)

    # Rows count from the first and windows go by name, so that scrolling and stacking do not matter.
    add(sorted(host.windows(fromRow=1, maxRows=200), key=str), ())
    return lines


def _unequal(one: dict[Place, str], other: dict[Place, str]) -> list[Place]:
    return [place for place in one | other if one.get(place) != other.get(place)]


def read(host: Host) -> EndState:
    """Waits a little for the app to come to rest."""
    lines = _look(host)
    restless: list[Place] = []
    for _ in range(MOST_LOOKS):
        time.sleep(LOOK_INTERVAL)
        before, lines = lines, _look(host)
        if not (restless := _unequal(before, lines)):
            break
    return EndState(lines, set(restless))


def differences(shown: EndState, replayed: EndState, again: EndState | None = None) -> list[str]:
    """`again` is of a second replay. What is new in each of the three runs is the app's own doing."""

    def changes_by_itself(place: Place) -> bool:
        if place in shown.restless or place in replayed.restless:
            return True
        return again is not None and len({state.lines.get(place) for state in (shown, replayed, again)}) == 3

    return [
        f"shown {shown.lines.get(place, 'nothing')}, replayed {replayed.lines.get(place, 'nothing')}"
        for place in _unequal(shown.lines, replayed.lines)
        if not changes_by_itself(place)
    ]
