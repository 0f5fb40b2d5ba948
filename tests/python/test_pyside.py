"""Apps in PySide6. The Python that runs these tests must have it, as that of `./dev pyside` does."""

import re
import sys

import pytest
from project import SOURCE, Started, eventually

QUICK_APP = """
    import sys
    from pathlib import Path
    from PySide6.QtCore import QObject, Slot
    from PySide6.QtGui import QGuiApplication
    from PySide6.QtQml import QQmlApplicationEngine

    class Backend(QObject):
        @Slot(str)
        def greet(self, name):
            Path("events.txt").write_text(f"Hello, {name}\\n")

    application = QGuiApplication(sys.argv)
    backend = Backend()
    engine = QQmlApplicationEngine()
    engine.setInitialProperties({"backend": backend})
    engine.loadData(b'''
        import QtQuick
        import QtQuick.Controls
        ApplicationWindow {
            required property QtObject backend
            visible: true; width: 300; height: 100; title: "Greeter"
            Column {
                TextField { id: name; placeholderText: "Name" }
                Button { text: "Greet"; onClicked: backend.greet(name.text) }
            }
        }''')
    code = application.exec()
    del engine
    sys.exit(code)
    """

NEW_CONTROLS_APP = QUICK_APP.replace("height: 100", "height: 300").replace(
    """TextField { id: name; placeholderText: "Name" }""",
    """Label { text: "Weight" }
                DoubleSpinBox { id: weight; value: 1.5; stepSize: 0.25 }
                Label { text: "Fruit" }
                SearchField {
                    id: name
                    suggestionModel: ["Pear", "Plum"]
                    textRole: "modelData"
                    onSearchButtonPressed: backend.greet(weight.value + " " + text)
                }""",
)


def ported(fixture):
    return (SOURCE / "fixtures/pyqt" / fixture).read_text().replace("PyQt6", "PySide6")


def start_desktop(project):
    server = Started(project, ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"])
    project.env["DISPLAY"] = ":" + server.await_output(r"(?m)^(\d+)\n")[1]
    Started(project, ["openbox", "--startup", "echo is-ready"]).await_output("is-ready")


@pytest.mark.parametrize("app", [ported("greeter.py"), QUICK_APP], ids=["widgets", "quick"])
def test_a_persons_demonstration_is_proved_and_runs_as_json_and_as_python(project, app):
    project.write("app.py", app)
    start_desktop(project)
    host = project.launch("--", sys.executable, "app.py", command="record")
    project.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Greeter$")

    def click(**target):
        x, y, width, height = host.call("read", target=target)["bounds"]
        project.run("xdotool", "mousemove", str(x + width // 2), str(y + height // 2), "click", "1")

    click(role="text", name="Name")
    eventually("it has the focus", lambda: "focused" in host.call("read", target={"role": "text"})["state"])
    project.run("xdotool", "type", "Ann")
    eventually("it is typed", lambda: host.call("read", target={"role": "text"})["text"] == "Ann")
    click(role="button", name="Greet")
    host.call("expect", file="events.txt", contains="Hello, Ann")
    host.call("export_recorded_test", name="greet")
    host.call("export_test", name="greet", language="python")

    assert 'ui.field("Name").type("Ann")' in project.read("uitest/test_greet.py")
    del project.env["DISPLAY"]
    proof = project.run("reprise", "prove")
    assert proof.returncode == 0, proof.stdout
    project.pytest("2 passed", "--reprise-json")


def test_an_exception_and_a_crash_are_told_with_their_python_frames(project):
    project.write("app.py", ported("bugs.py"))
    project.with_app(sys.executable, "app.py")
    project.write(
        "test_it.py",
        """
        import pytest

        @pytest.mark.parametrize("bug", ["Raise", "Raise in a thread", "Crash"])
        def test_it(ui, bug):
            ui.button(bug).click()
        """,
    )
    output = project.pytest("3 failed")
    assert len(re.findall(r"^E +reprise.Failure: APP_ERROR: .*ZeroDivisionError", output, re.MULTILINE)) == 2
    assert re.search(r'app.py", line \d+, in divide', output)
    assert re.search(r'app.py", line \d+,? in crash', output)


def test_a_double_spin_box_and_a_search_field_are_recorded_and_replayed(project):
    project.write("app.py", NEW_CONTROLS_APP)
    start_desktop(project)
    host = project.launch("--", sys.executable, "app.py", command="record")
    project.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Greeter$")

    def click(across=0.5, **target):
        x, y, width, height = host.call("read", target=target)["bounds"]
        project.run("xdotool", "mousemove", str(x + int(width * across)), str(y + height // 3), "click", "1")

    def await_text(name, text):
        eventually(f"{name} shows {text}", lambda: host.call("read", target={"name": name})["text"] == text)

    click(0.95, role="spin", name="Weight")
    await_text("Weight", "1.75")
    click(role="text", name="Fruit")
    eventually("it has the focus", lambda: "focused" in host.call("read", target={"name": "Fruit"})["state"])
    project.run("xdotool", "type", "p")
    click(role="list", window="popup", item="Plum")
    await_text("Fruit", "Plum")
    click(role="button", name="Search")
    host.call("expect", file="events.txt", contains="1.75 Plum")
    host.call("export_test", name="fruit", language="python")

    exported = project.read("uitest/test_fruit.py")
    assert 'ui.spin().with_id("weight").type("1.75")' in exported
    assert 'ui.field().with_id("name").type("p")' in exported
    del project.env["DISPLAY"]
    project.pytest("1 passed")
