"""The calls of an agent that records a test of Qt Creator: it looks before it acts, and makes one mistake."""

import re
from typing import Any

from .client import CountingClient

Step = dict[str, Any]
NAME = "edit-and-save"


def step(action: str, *checks: Step, **fields: Any) -> Step:
    return {"action": action, **fields, **({"checks": list(checks)} if checks else {})}


def named(role: str, name: str) -> Step:
    return {"role": role, "name": name}


def ref_of(outline: str, start: str) -> Step:
    found = re.search(re.escape(start) + r".* \[(e\d+)\]", outline)
    if not found:
        raise SystemExit(f"No line starts with {start}:\n{outline}")
    return {"ref": found[1]}


def act(client: CountingClient, steps: list[Step], *sees: str) -> str:
    return client.call("act", {"steps": steps}, *sees)


def replace_and_sort(client: CountingClient) -> None:
    editor = ref_of(client.call("snapshot", {}, 'menu "Edit"'), 'text = "pear')
    replaced = {"target": editor, "text": "pear\nplum\nfig\nplum pie\n"}
    in_order = "fig\npear\nplum\nplum pie\n"
    act(client, [step("press", target=editor, keys="Ctrl+F")], 'text "Find"', "#replaceEdit", "#closeFindToolBarButton")
    client.call("snapshot", {"find": "Replace"}, 'button "Replace All"')
    act(
        client,
        [
            step("type", target=named("text", "Find"), text="apple"),
            step("type", target={"id": "replaceEdit"}, text="plum"),
            step("click", replaced, target=named("button", "Replace All")),
            step("click", {"target": {"id": "replaceEdit"}, "shown": False}, target={"id": "closeFindToolBarButton"}),
        ],
    )
    client.call("snapshot", {"find": "Sort"}, '["Edit","Advanced","Sort Selected Lines"]')
    act(
        client,
        [
            step("press", target=editor, keys="Ctrl+A"),
            step("menu", {"target": editor, "text": in_order}, path=["Edit", "Advanced", "Sort Selected Lines"]),
            step("press", replaced, keys="Ctrl+Z"),
            step("press", {"target": editor, "text": in_order}, keys="Ctrl+Shift+Z"),
            step("press", {"file": "fruit.txt", "text": in_order}, keys="Ctrl+S"),
        ],
    )


def discard_changes(client: CountingClient) -> None:
    act(client, [step("menu", path=["File", "Open"])], "FAILED", "Open File or Project")
    opened = {"target": named("window", "notes.txt - Qt Creator")}
    act(client, [step("menu", path=["File", "Open File or Project"]), step("choose_file", opened, path="notes.txt")])
    editor = ref_of(client.call("snapshot", {"find": "milk"}), 'text = "Buy milk')
    client.call("snapshot", {"find": "Close All"}, '["File","Close All"]')
    typed = {"target": editor, "text": "Call Ann\nBuy milk\n"}
    act(
        client,
        [step("keys", typed, target=editor, text="Call Ann\n"), step("menu", path=["File", "Close All"])],
        "Do Not Save",
    )
    kept = {"file": "notes.txt", "text": "Buy milk\n"}
    act(client, [step("answer", kept, {"target": named("window", "Qt Creator")}, button="Do Not Save")])


def change_a_preference(client: CountingClient) -> None:
    client.call("snapshot", {"find": "Preferences"}, '["Edit","Preferences')
    act(client, [step("menu", path=["Edit", "Preferences"])], "Apply")
    client.call("snapshot", {"window": "dialog"}, 'row "Text Editor"')
    act(client, [step("select", target={"role": "list", "window": "dialog", "item": "Text Editor"})])
    client.call("snapshot", {"window": "dialog", "find": "Zoom"}, 'spin "Zoom"')
    zoom = named("spin", "Zoom")
    act(
        client,
        [
            step("type", target=zoom, text="150"),
            step("click", {"target": zoom, "number": {"min": 150, "max": 150}}, target=named("button", "Apply")),
            step("answer", {"target": named("dialog", "Preferences"), "shown": False}, button="OK"),
        ],
    )


def record_prove_and_export(client: CountingClient) -> None:
    replace_and_sort(client)
    discard_changes(client)
    client.call("help", {"topic": "select"}, "item")
    change_a_preference(client)
    client.call("prove", {}, "proved {")
    client.call("call", {"tool": "export_recorded_test", "arguments": {"name": NAME}}, NAME + ".json")
    client.call("call", {"tool": "export_test", "arguments": {"name": NAME, "language": "python"}}, ".py")
