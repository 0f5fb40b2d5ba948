"""The fixed words that steps and checks take. The host refuses any other."""

from collections.abc import Sequence
from typing import Literal

# fmt: off
Role = Literal[
    "button", "checkbox", "radio", "text", "password", "spin", "date", "slider", "calendar", "combo", "list", "table",
    "tree", "row", "cell", "header", "tabs", "tab", "menubar", "menu", "menuitem", "label", "link", "progress",
    "section", "toolbar", "dock", "mdi", "subwindow", "statusbar", "scroll", "splitter", "shape", "tooltip", "widget",
    "window", "dialog", "popup", "tray",
]
State = Literal[
    "checked", "unchecked", "mixed", "enabled", "disabled", "focused", "selected", "expanded", "collapsed", "readonly",
    "modal",
]
Rule = Literal[
    "timers", "earlier-timers", "same-moment", "shown", "absence", "has-text", "delegate-text", "sorted", "click-taken",
    "typed-value", "selected", "error-box",
]
# fmt: on
MouseButton = Literal["left", "right", "middle", "back", "forward"]
Icon = Literal["information", "question", "warning", "critical"]
Part = Literal["header", "arrow", "float"]
Edge = Literal["top", "bottom", "left", "right"]
Direction = Literal["left", "right", "up", "down"]
Side = Literal["before", "after"]
WaitGoal = Literal["gone", "shown", "enabled", "filled", "idle"]
SortOrder = Literal["ascending", "descending"]
OtherTool = Literal["read", "snapshot", "vocabulary", "inspect", "resource", "list_resources"]

# Held keys, such as "Ctrl" or ["Ctrl", "Shift"].
Modifiers = str | Sequence[str]
# A parameter of a domain step or a hook, or the value of a Qt property.
Value = str | int | float | bool
