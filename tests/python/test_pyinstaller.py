"""A PySide6 app that PyInstaller has bundled. It needs both, which the Python of `./dev pyside` has."""

import json
import sys

from test_pyside import ported

GREETING = {
    "version": 2,
    "steps": [
        {"action": "type", "target": {"role": "text", "name": "Name"}, "text": "Ann"},
        {"action": "click", "target": {"role": "button", "name": "Greet"}},
        {"checks": [{"file": "events.txt", "contains": "Hello, Ann"}]},
    ],
}


def test_a_bundle_is_driven_also_with_only_the_xcb_plugin(project):
    project.write("app.py", ported("greeter.py"))
    project.write("uitest/greet.json", json.dumps(GREETING))
    bundling = project.run(sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "app.py")
    assert bundling.returncode == 0, bundling.stdout
    app = ["--", "dist/app/app"]

    assert "the probe runs in Qt 6.11" in project.run("reprise", "doctor", *app).stdout
    assert "1 passed" in project.run("reprise", "test", *app).stdout

    for platform in project.folder.glob("dist/**/platforms/*"):
        if platform.name != "libqxcb.so":
            platform.unlink()
    assert "Its Qt cannot run offscreen" in project.run("reprise", "doctor", *app).stdout
    assert "1 passed" in project.run("reprise", "test", *app).stdout
