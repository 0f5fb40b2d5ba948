"""These fail when Reprise has gained a step, a field, a word or a tool that the Python client lacks."""

import dataclasses
import json
import re
import subprocess
import typing

import pytest
from noting import noting_ui
from project import SOURCE
from reprise import Scope, Settings, World, _words, expect

# A program has comments for `say`, and its checks are statements. Only a recording has the other two.
NOT_FOR_PROGRAMS = {"say", "checks", "fragile", "update"}
STEP_FIELDS_OF_EVERY_KIND = {"timeout", "waive", "optional"}
# A program has no recording to work on. `Ui.call` reaches the rest of these.
TOOLS_FOR_AGENTS = {
    "suite",
    *("recording", "export_recorded_test", "export_test", "do_action", "batch"),
    *set(typing.get_args(_words.OtherTool)) - {"read", "snapshot"},
}


def use_every_target(ui):
    ui.dialog("D").section("S").button("B").partly().with_id("i").of_class("C").having("H").nth(2).click()
    ui.table().row({"A": "1"}).cell("B").part("header").click()
    ui.tree().item("A", "B").at(1, 2).click()
    ui.field().between("a", "b", nth=2).click()
    ui.ref("e1").click()


def use_every_step(ui):
    it = ui.id("it")
    with ui.optionally(), ui.waiving("timers"):
        it.hold(5, button="right", count=2, modifiers="Ctrl", timeout=1)
    it.hold_for_repeats(2)
    it.hover(modifiers="Ctrl")
    it.submit("a")
    it.type_secret("a")
    for scope in (it, ui.dialog()):
        scope.keys("a")
        scope.press("A")
    it.uncheck()
    it.select("a")
    it.collapse()
    it.menu("a")
    it.context_menu("a")
    ui.dialog().answer("OK", icon="question")
    ui.choose_file("a", filter="b")
    ui.cancel_file_dialog()
    it.scroll_to("top")
    it.drag_to(it, side="after", button="left", modifiers="Ctrl")
    it.drag_along([(1, 1), (2, 2)], hold_ms=1)
    it.drop_files("a")
    it.wheel(1, sideways=True, modifiers="Ctrl")
    it.long_press(1, count=2)
    it.swipe("left", speed=1, hold_ms=1, fingers=2)
    it.swipe_along([(1, 1), (2, 2)], mouse=True)
    it.pinch(2, degrees=1, by_x=1)
    it.resize(1, 1)
    it.close()
    ui.set_clipboard("a")
    it.wait_while("a", then="b")
    it.wait_until("gone")
    it.remember("a", new=True)
    ui.restart()
    it.attach_screenshot("a")
    ui.perform("a", b=1)
    ui.login("a")


def use_every_check(ui):
    it = expect(ui.id("it"))
    with ui.waiving("shown"):
        it.soft().staying(1).to_have_text("a", timeout=1)
    it.to_contain("a")
    it.to_have_number(min=1, pattern="(a)")
    it.to_have_properties({"a": 1})
    it.to_be("checked")
    it.to_have_rows(1)
    it.to_have_values(["a"])
    it.to_be_sorted()
    it.to_have_selection(["a"])
    it.to_have_table([["a"]])
    it.to_have_outline(["a"])
    it.to_look_like("a", tolerance=1, mask=[(0, 0, 1, 1), ui.id("b")])
    it.not_to_be_shown()
    expect(ui.file("a")).to_exist()
    for text in (ui.output(), ui.copied_text(), ui.opened_url()):
        expect(text).to_match("a")


def use_every_read(ui):
    ui.snapshot()
    ui.screenshot()
    ui.id("it").read()
    ui.clipboard()
    ui.run_date()
    ui.file_chooser()
    ui.plugin_call("a", "b")
    ui.run_recorded_test("a")


@pytest.fixture(scope="module")
def schema():
    return json.loads(subprocess.check_output(["reprise", "schema"]))


@pytest.fixture(scope="module")
def sent():
    ui, lease = noting_ui()
    for use in (use_every_target, use_every_step, use_every_check, use_every_read):
        use(ui)
    return lease


def fields_of(definition):
    return set(definition["properties"]) - NOT_FOR_PROGRAMS


def keys_in(objects):
    return {key for each in objects for key in each}


def kinds_in(schema):
    return {name.removesuffix("Step"): kind for name, kind in schema["$defs"].items() if name.endswith("Step")}


def test_every_field_of_every_step(schema, sent):
    steps = [step for step in sent.steps() if "action" in step]
    # A gap is exported as `pytest.fail`.
    kinds = {name: kind for name, kind in kinds_in(schema).items() if name not in ("gap", "expect")}
    used = {name: keys_in(step for step in steps if step["action"] == name) for name in kinds}
    assert {name: fields | STEP_FIELDS_OF_EVERY_KIND for name, fields in used.items()} == {
        name: fields_of(kind) for name, kind in kinds.items()
    }
    assert keys_in(steps) >= STEP_FIELDS_OF_EVERY_KIND


def test_every_field_of_a_target(schema, sent):
    targets = [step["target"] for step in sent.steps() if "target" in step]
    definition = schema["$defs"]["target"]
    assert keys_in(targets) == fields_of(definition)
    assert keys_in(target.get("caret", {}) for target in targets) == fields_of(definition["properties"]["caret"])


def test_every_field_of_a_check(schema, sent):
    checks = [check for step in sent.steps() for check in step.get("checks", [])]
    assert keys_in(checks) == fields_of(schema["$defs"]["check"])


def test_every_tool(schema, sent):
    listing = subprocess.check_output(["reprise", "tools"], text=True)
    tools = set(re.findall(r"^\s*([a-z_]+)  ", listing, re.MULTILINE))
    called = {tool for tool, _ in sent.calls} - {"client_test"}
    assert tools - set(kinds_in(schema)) - TOOLS_FOR_AGENTS == called - {"screenshot"}
    assert "screenshot" in called


def test_every_word(schema):
    def words(definition, field):
        return set(schema["$defs"][definition]["properties"][field]["enum"])

    states = schema["$defs"]["check"]["properties"]["state"]["description"].partition(";")[0]
    expected = {
        "Role": words("target", "role"),
        "Part": words("target", "part"),
        "State": set(states.split(", ")),
        "SortOrder": words("check", "sorted"),
        "MouseButton": words("clickStep", "button"),
        "Icon": words("answerStep", "icon"),
        "Side": words("dragStep", "side"),
        "Direction": words("swipeStep", "direction"),
        "WaitGoal": words("waitStep", "until"),
        "Rule": set(schema["$defs"]["rule"]["enum"]),
    }
    assert {name: set(typing.get_args(getattr(_words, name))) for name in expected} == expected


def test_every_setting_of_a_test_file(schema):
    settings = {field.name for field in dataclasses.fields(Settings)}
    said_otherwise = {
        *("$schema", "version", "name", "description", "steps", "fingerprints"),
        *("cases", "skip", "knownFailure", "handlers", "sourceTexts", "endsInDialog"),
    }
    assert fields_of(schema) - said_otherwise <= settings
    assert fields_of(schema["properties"]["app"]) - {"command", "screen"} <= settings
    assert fields_of(schema["properties"]["world"]) == {field.name for field in dataclasses.fields(World)}


def test_every_method_by_which_an_export_finds_a_role():
    methods = re.findall(r"EACH\([A-Z]\w+, (\w+)\)", (SOURCE / "formats/reports/source/role_methods.h").read_text())
    assert len(methods) > 20
    assert [method for method in methods if not hasattr(Scope, method)] == []
