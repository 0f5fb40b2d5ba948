"""The HTML comment before a block, which says what the block needs."""

import shlex
from dataclasses import dataclass, fields


class Fault(Exception):
    """Something is wrong with an example."""


@dataclass(frozen=True)
class Marker:
    """docs/developing.md explains each field. An empty one is not given."""

    given: str = ""
    each: str = ""
    save: str = ""
    run: str = ""
    then: str = ""
    exit: str = ""
    swap: tuple[str, ...] = ()
    person: str = ""
    holds: str = ""
    tool: str = ""
    shows: str = ""
    vary: str = ""
    skip: str = ""
    why: str = ""
    elsewhere: str = ""


def read_marker(words: str) -> Marker:
    known = {field.name for field in fields(Marker)}
    values: dict[str, str] = {}
    swaps = []
    for word in shlex.split(words):
        key, _, value = word.partition("=")
        if key not in known or key in values or not value:
            raise Fault(f"the marker has an unknown, repeated or empty field: {word}")
        if key == "swap":
            swaps.append(value)
        else:
            values[key] = value
    return Marker(swap=tuple(swaps), **values)
