"""Compares the output that a page shows with the real one."""

import re

from .markers import Fault, Marker

# Times, refs and Qt's version.
VARYING = r'\b\d+ ms\b|"ms":[\d.]+|\[e\d+\]|\bQt \d+\.\d+\.\d+'
ANY_LINES = r"(?:.*\n)*?"


def _pattern_of(line: str) -> str:
    if line.strip() == "…":
        return ANY_LINES
    # After a letter the mark is the app's own, as in "Check out…".
    return ".*".join(map(re.escape, re.split(r"(?<!\w)…", line))) + r"\n"


def compare_output(shown: str, real: str, marker: Marker) -> None:
    varying = re.compile(f"{VARYING}|{marker.vary}" if marker.vary else VARYING)

    def steady_lines(text: str) -> list[str]:
        return [line.rstrip() for line in varying.sub("‹varies›", text).splitlines()]

    if marker.shows == "one-line":
        shown = "".join(line.strip() for line in shown.splitlines())
    pattern = "".join(map(_pattern_of, steady_lines(shown)))
    if marker.shows == "part":
        pattern = ANY_LINES + pattern + ANY_LINES
    if not re.fullmatch(pattern, "".join(f"{line}\n" for line in steady_lines(real))):
        raise Fault(f"the page shows\n{shown}\nbut the output is\n{real}")
