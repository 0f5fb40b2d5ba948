"""The package as users install it. Nothing comes from the network: setuptools and pytest are the system's."""

import re
import shutil
import sys

import pytest
from project import SOURCE


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_installs_into_a_virtual_environment(project, origin):
    def succeed(*command):
        run = project.run(*command)
        assert run.returncode == 0, run.stdout
        return run.stdout

    del project.env["PYTHONPATH"], project.env["PYTEST_PLUGINS"]
    checkout = project.folder.parent / "checkout"
    shutil.copytree(SOURCE / "cli/python", checkout / "cli/python")
    succeed(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "../venv")
    python = project.folder.parent / "venv/bin/python"
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    if origin == "wheel":
        succeed(python, "-m", "pip", "wheel", *offline, "--wheel-dir", "..", checkout / "cli/python")
        (package,) = project.folder.parent.glob("reprise-*-py3-none-any.whl")
        assert f"reprise-{re.findall(r'[0-9.]+', succeed('reprise', '--version'))[0]}-" in package.name
    else:
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for words in (["init"], ["add", "."], [*author, "commit", "-m", "all"]):
            succeed("git", "-C", checkout, *words)
        package = f"git+file://{checkout}#subdirectory=cli/python"
    succeed(python, "-m", "pip", "install", *offline, package)
    shutil.rmtree(checkout)

    project.with_order_desk()
    project.write(
        "test_it.py",
        """
        import pathlib, reprise

        def test_it(ui):
            ui.perform("add-to-cart", qty=2, product="Stapler")
            reprise.expect(ui.label("Total")).to_have_text("17.64")
            assert "venv" in pathlib.Path(reprise.__file__).parts
            assert pathlib.Path(reprise.__file__).with_name("py.typed").exists()
        """,
    )
    assert "1 passed" in succeed(python, "-m", "pytest")
    assert "1 passed" in succeed(python, "-m", "pytest", "-p", "reprise.pytest_plugin")
