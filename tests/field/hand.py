"""Motions of a hand, as words for xdotool. Each knows how many buttons and keys it presses."""

from dataclasses import dataclass

from .desktop import Point

LEFT, RIGHT, WHEEL_UP, WHEEL_DOWN = 1, 3, 4, 5


@dataclass(frozen=True)
class Motion:
    words: tuple[str, ...] = ()
    presses: int = 0

    def __add__(self, other: "Motion") -> "Motion":
        return Motion(self.words + other.words, self.presses + other.presses)

    def __str__(self) -> str:
        return " ".join(self.words)


def _motion(words: str, presses: int = 0) -> Motion:
    return Motion(tuple(words.split()), presses)


def pause(seconds: float) -> Motion:
    return _motion(f"sleep {seconds}")


def move(point: Point) -> Motion:
    return _motion(f"mousemove {point[0]} {point[1]}") + pause(0.08)


def click(button: int = LEFT) -> Motion:
    return _motion(f"mousedown {button} sleep 0.05 mouseup {button} sleep 0.05", 1)


def drag(across: int, down: int) -> Motion:
    stretch = f"mousemove_relative -- {across // 3} {down // 3} sleep 0.04 "
    return _motion(f"mousedown {LEFT} sleep 0.08 {3 * stretch} mouseup {LEFT}", 1)


def keys(*chords: str) -> Motion:
    """A chord names every key that goes down, as shift+a does, so that xdotool adds none."""
    return sum((_motion(f"key {chord} sleep 0.03", len(chord.split("+"))) for chord in chords), Motion())


def typing(text: str) -> Motion:
    """For ASCII letters, digits and spaces."""
    return keys(*("space" if char == " " else f"shift+{char.lower()}" if char.isupper() else char for char in text))
