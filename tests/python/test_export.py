"""Recordings as Python."""

import json
import re
import runpy
import shutil

from noting import noting_ui
from project import SOURCE


def export(host, name, **test):
    host.call("recording", op="load", test={"version": 2, **test})
    return host.call("export_test", name=name, language="python")["path"]


def test_every_kind_of_step_runs_green_and_then_red(project):
    project.with_order_desk()
    (project.folder / "reprise.json").unlink()
    every = str(SOURCE / "fixtures/every-step.json")
    host = project.launch("--fresh", "--plugin", "order-desk-plugin.so", "--", "order-desk")
    host.call("run_recorded_test", path=every, updatePictures=True)
    host.call("recording", op="load", path=every)
    host.call("export_test", name="every", language="python")
    source = project.read("uitest/test_every.py")
    assert "paperclip" not in source

    project.pytest("1 passed", "-W", "error::reprise.VerdictWarning")
    project.env["REPRISE_AGENTS"] = f"localhost:{host.port}"
    host.call("session", op="reset")
    project.pytest("1 passed")
    assert "Status: Paid" in host.file("receipt.txt")
    project.env["MYPYPATH"] = project.env["PYTHONPATH"]
    types = project.run("mypy", "--strict", "uitest")
    assert types.returncode == 0, types.stdout

    project.write("uitest/test_every.py", source.replace('to_have_text("17.64"', 'to_have_text("17.65"'))
    line = source[: source.index('to_have_text("17.64"')].count("\n") + 1
    output = project.pytest("1 failed")
    assert f"uitest/test_every.py:{line}: Failure" in output
    assert 'actual: "17.64"' in output


def test_order_desks_suite_passes_as_python(project):
    project.with_order_desk()
    shutil.copytree(SOURCE / "fixtures/uitest", project.folder / "uitest")
    listed = json.loads(project.run("reprise", "test", "--list", "--json").stdout)
    host = project.launch("--fresh")
    for test in listed:
        host.call("recording", op="load", path=test["file"])
        host.call("export_test", name=test["name"], language="python")
    assert len(listed) > 30
    # An export has an alias where a test file has a password as plain text.
    project.env |= {"REPRISE_SECRET_PASSWORD": "rubberband", "REPRISE_SECRET_PASSWORD_2": "staples"}
    project.pytest(f"{len(listed)} passed", "-n", "2")


def test_the_command_exports_and_never_replaces(project):
    host = project.launch("--fresh", "--", "order-desk")
    host.call("click", target={"role": "button", "name": "All products"})
    assert project.run("reprise", "export", "orders/v1.2", "--python").returncode == 0
    assert "def test_orders_v1_2(ui: Ui)" in project.read("uitest/test_orders_v1_2.py")
    assert project.run("reprise", "export", "test_all-products.py").returncode == 0
    project.pytest("2 passed")

    for arguments, advice in [
        (["all-products", "--python"], "never written over"),
        (["../out", "--python"], "must stay inside"),
        (["both", "--python", "--cpp"], "Give --cpp or --python"),
    ]:
        refused = project.run("reprise", "export", *arguments)
        assert refused.returncode != 0
        assert advice in refused.stdout


def test_cases_skips_known_failures_and_gaps(project):
    host = project.launch("--fresh", "--", "order-desk")
    app = {"command": ["order-desk"]}
    total = {"checks": [{"target": {"role": "label", "name": "Total"}, "text": "${case.class}", "timeout": 0}]}
    cases = [{"name": "right", "class": "0.00"}, {"name": "wrong", "class": "1.00"}]
    export(host, "cases", app=app, cases=cases, tags=["money"], steps=[total])
    export(host, "skipped", app=app, cases=cases[:1], skip="needs a printer", steps=[total])
    export(host, "known", app=app, cases=cases, knownFailure="bug 12", steps=[total])
    export(host, "unstarted", app={"command": ["no-such-app"]}, cases=cases[1:], knownFailure="bug 13", steps=[total])
    export(host, "gap", app=app, steps=[{"action": "gap", "gesture": "Waved"}])
    export(
        host,
        "apps",
        app={"command": ["${case.app}"]},
        cases=[{"name": "desk", "app": "order-desk"}],
        steps=[{"checks": [{"target": {"role": "table", "name": "Cart"}}]}],
    )

    output = project.pytest("3 failed, 2 passed, 1 skipped, 1 xfailed, 1 error")
    assert "FAILED uitest/test_cases.py::test_cases[wrong]" in output
    assert "FAILED uitest/test_known.py::test_known[right]" in output
    assert "FAILED uitest/test_gap.py::test_gap - Failed: Not recorded: Waved" in output
    assert "ERROR uitest/test_unstarted.py" in output
    project.pytest("1 passed, 7 deselected", "-k", "money and right")


def test_a_waiver_stays_with_its_own_check(project):
    host = project.launch("--fresh", "--", "order-desk")
    checks = [{"target": {"id": "a"}, "waive": ["timers"]}, {"target": {"id": "b"}, "waive": ["shown"]}]
    steps = [{"action": "press", "keys": "A", "waive": ["error-box"], "checks": [*checks, {"target": {"id": "c"}}]}]
    ui, lease = noting_ui()
    runpy.run_path(export(host, "waived", steps=steps))["test_waived"](ui)
    assert [set(step.get("checks", [step])[0]["waive"]) - {"error-box"} for step in lease.steps()] == [
        {"timers"},
        {"timers"},
        {"shown"},
        set(),
    ]
    host.call("export_test", name="waived")
    assert re.findall(r"ui.waive\((.*)\);", project.read("uitest/waived.cpp")) == [
        '{"error-box", "timers"}',
        '{"error-box", "shown"}',
        '{"error-box"}',
        "{}",
    ]


def test_the_world_and_the_files_of_a_recording_are_kept(project):
    project.write("data/given.txt", "given")
    project.env |= {"LC_ALL": "de_DE.UTF-8", "TZ": "Asia/Tokyo"}
    host = project.launch("--fresh", "--files", "data", "--env", "QT_STYLE_OVERRIDE=Windows", "--", "order-desk")
    host.call("click", target={"role": "button", "name": "All products"})
    host.call("expect", file="given.txt", text="given")
    host.call("export_test", name="world", language="python")
    project.env |= {"LC_ALL": "C.UTF-8", "TZ": "UTC"}
    more = """    variables = open(f"/proc/{ui.info().pid}/environ").read().split("\\0")
    assert {"TZ=Asia/Tokyo", "QT_STYLE_OVERRIDE=Windows"} <= set(variables)
    expect(ui.label("Total")).to_have_properties({"locale": "de_DE"})
"""
    project.write("uitest/test_world.py", project.read("uitest/test_world.py") + more)
    project.pytest("1 passed")


HARD_TEXTS = [
    *("'", '"', "'\"", '"""', "'''", "\\", "a\\", '\\"', "\\'", "\\N{DASH}", "\\x4", "{", "}}", "{ui}", "%s", "#"),
    *("\n", "\r\n", "\x00", "\x001", "\x7f", "\b", "\f", "\u2028", "\u202e", "\ufeff", "🎉", "$${x}", " ", "x" * 200),
]


def test_users_text_stays_text(project):
    host = project.launch("--fresh", "--", "order-desk")
    forms = [
        ("{}", "{}"),
        ("{} ${{run.id}}", "{} ID"),
        ("${{run.date:d'.'}}{}", "DATE d'.'{}"),
        ("${{in}}{}", "VALUE{}"),
    ]
    steps = [{"action": "remember", "target": {"id": "a"}, "name": "in"}]
    for text in HARD_TEXTS:
        steps += [{"action": "set_clipboard", "text": form.format(text), "say": text} for form, _ in forms]
    row = {text: text for text in HARD_TEXTS}
    steps += [{"say": "\nraise SystemExit\r", "steps": [{"action": "click", "target": {"id": "a", "row": row}}]}]
    params = {"class": 1, "timeout": 2.5, "ok": True}
    steps += [{"action": "do", "step": "a", "params": params}]
    description = " ".join(HARD_TEXTS) + ' \\"'
    function = runpy.run_path(export(host, "文具", description=description, steps=steps))["test_recording"]

    ui, lease = noting_ui()
    function(ui)
    _, *clipboard, click, perform = lease.steps()
    assert [step["text"] for step in clipboard] == [sent.format(text) for text in HARD_TEXTS for _, sent in forms]
    assert click["target"]["row"] == row
    assert perform["params"] == params
    assert "\\N{DASH}" in function.__doc__
