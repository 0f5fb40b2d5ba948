"""A test's texts are literal. Only a stand-in is filled in by the host."""

import re

# Unicode keeps these two for a program's own use, so no app shows them.
_START, _END = "\ufdd0", "\ufdd1"
_STAND_IN = re.compile(f"{_START}(.*?){_END}")


def stand_in(name: str) -> str:
    """Text that the host replaces with its value of this name, which the test does not or cannot know."""
    return f"{_START}{name}{_END}"


def literal(value: object) -> object:
    """With every text in it spelt as a step spells it. The keys of a dictionary are literal already."""
    if isinstance(value, str):
        # `re.escape` may have put a backslash into the name.
        return _STAND_IN.sub(lambda name: "${" + name[1].replace("\\", "") + "}", value.replace("${", "$${"))
    if isinstance(value, dict):
        return {key: literal(member) for key, member in value.items()}
    if isinstance(value, (list, tuple)):
        return [literal(item) for item in value]
    return value
