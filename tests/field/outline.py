"""Reads the text of a snapshot."""

import re
from dataclasses import dataclass, field

QUOTED = r'"(?:[^"\\]|\\.)*"'
LINE = re.compile(r"( *)(\w+)(.*) \[(\w+)\]")


@dataclass
class Element:
    role: str
    # All of its line between the role and the ref.
    words: str
    ref: str
    children: list["Element"] = field(default_factory=list)

    def __str__(self) -> str:
        return self.role + self.words

    @property
    def name(self) -> str:
        match = re.match(f" ({QUOTED})", self.words)
        return match[1][1:-1] if match else ""

    @property
    def marks(self) -> list[str]:
        """Its id, states and notes."""
        return re.sub(QUOTED, "", self.words).split()

    @property
    def id(self) -> str:
        return next((mark for mark in self.marks if mark.startswith("#")), "")

    def descendants(self) -> list["Element"]:
        return [element for child in self.children for element in (child, *child.descendants())]


def windows_in(snapshot: str) -> list[Element]:
    """The front window comes first."""
    windows: list[Element] = []
    ancestors: list[Element] = []
    for line in snapshot.split("\n"):
        if match := LINE.fullmatch(line):
            element = Element(match[2], match[3], match[4])
            del ancestors[len(match[1]) // 2 :]
            (ancestors[-1].children if ancestors else windows).append(element)
            ancestors.append(element)
    return [window for window in windows if window.role != "tooltip"]
