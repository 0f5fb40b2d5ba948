"""Tests of Qt desktop apps. The Reprise host does all the waiting and judging.

def test_total(ui: Ui) -> None:
    ui.button("Add to cart").click()
    expect(ui.label("Total")).to_have_text("17.64")
"""

from ._apps import connect, connect_several
from ._errors import Error, Failure, VerdictWarning
from ._expect import AppTextExpectation, FileExpectation, LocatorExpectation, expect
from ._locator import Locator, Scope
from ._readings import AppInfo, Element, FileChooser
from ._settings import Settings, World
from ._together import together
from ._ui import AppText, File, Ui

__all__ = [
    "AppInfo",
    "AppText",
    "AppTextExpectation",
    "Element",
    "Error",
    "Failure",
    "File",
    "FileChooser",
    "FileExpectation",
    "Locator",
    "LocatorExpectation",
    "Scope",
    "Settings",
    "Ui",
    "VerdictWarning",
    "World",
    "connect",
    "connect_several",
    "expect",
    "together",
]
