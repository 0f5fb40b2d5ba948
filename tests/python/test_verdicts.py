"""What fails a test in Python, and what the failure tells."""

import re
import shutil
import sys

import pytest
from project import SOURCE, file_named


def write_test(project, body, mark=""):
    """The body starts on line 5."""
    lines = "".join(f"    {line}\n" for line in body)
    project.write("test_it.py", f"import pytest\nfrom reprise import *\n{mark}\ndef test_it(ui):\n{lines}")


def test_reads_handlers_and_mistakes(project):
    project.with_order_desk()
    shutil.copy(SOURCE / "tests/python/samples/test_reads.py", project.folder)
    project.pytest("23 passed")
    assert list(project.folder.glob("reprise-out/*.html")) == []


@pytest.mark.parametrize("is_own_app", [True, False])
def test_a_failure_has_its_line_a_picture_and_a_trace(project, is_own_app):
    project.with_order_desk()
    if not is_own_app:
        project.env["REPRISE_PORT"] = project.launch("--fresh").port
    write_test(
        project,
        [
            'ui.menu("Account", "Log in")',
            'ui.password().type("rubber" + "band")',
            "ui.dismiss()",
            'expect(ui.label("Total")).to_have_text("1.00", timeout=50)',
        ],
    )
    output = project.pytest("1 failed", "--junitxml=report.xml")
    assert "\ntest_it.py:8: Failure\n" in output
    assert "cli/python" not in output
    assert re.search(r'E +expected: "1.00"\nE +actual: "0.00"', output)
    assert file_named("picture", output).read_bytes().startswith(b"\x89PNG")
    assert 'label "Total"' in file_named("outline", output).read_text()
    assert file_named("trace", output).parent == project.folder / "reprise-out"
    assert str(file_named("trace", output)) in project.read("report.xml")

    trace = file_named("trace", output).read_text()
    assert "failed at step 4" in trace
    assert "Choose Account" in trace
    assert trace.count("data:image/png") >= 4
    assert "rubberband" not in trace + project.run("reprise", "log", "show", "1").stdout
    assert project.run("reprise", "trace", "test_it#test_it").returncode == 0


def test_a_plain_assert_and_a_failing_fixture_have_evidence_too(project):
    project.with_order_desk()
    project.write(
        "test_it.py",
        """
        import pytest

        @pytest.fixture
        def in_dialog(ui):
            ui.menu("Customers", "New customer")
            yield
            ui.dismiss()

        @pytest.fixture
        def broken(ui):
            ui.button("No such button").click(timeout=0)

        def test_assert(ui, in_dialog):
            assert ui.dialog().field().text() == "Ann"

        def test_set_up(broken):
            pass

        def test_passes_in_the_dialog(ui, in_dialog):
            ui.dialog().field().type("Ann")

        def test_skips(ui):
            pytest.skip("not today")
        """,
    )
    output = project.pytest("1 failed, 1 passed, 1 skipped, 1 error")
    set_up, asserted = output.split("= FAILURES =")
    assert "NOT_FOUND" in file_named("trace", set_up).read_text()
    assert 'dialog "New customer"' in file_named("outline", asserted).read_text()
    assert "AssertionError" in file_named("trace", asserted).read_text()
    assert len(list(project.folder.glob("reprise-out/*.html"))) == 2


def test_soft_checks_fail_at_the_end_each_with_its_line(project):
    project.with_order_desk()
    write_test(
        project,
        [
            'expect(ui.label("Total")).soft().to_have_text("1.00", timeout=0)',
            'expect(ui.table("Cart")).soft().to_have_rows(3, timeout=0)',
            'open("went-on", "w").close()',
        ],
    )
    output = project.pytest("1 failed")
    assert "2 soft checks failed" in output
    assert "\ntest_it.py:5: Failure\n" in output
    assert re.search(r"test_it.py:6: .*Cart", output)
    assert (project.folder / "went-on").exists()


def test_a_soft_check_in_a_fixtures_teardown_is_not_lost(project):
    project.with_order_desk()
    project.write(
        "test_it.py",
        """
        import pytest
        from reprise import expect

        @pytest.fixture
        def audited(ui):
            yield
            expect(ui.label("Total")).soft().to_have_text("1.00", timeout=0)

        def test_it(audited):
            pass
        """,
    )
    assert "1 soft check failed" in project.pytest("1 passed, 1 error")


def test_a_dialog_that_is_left_open(project):
    project.with_order_desk()
    body = ['ui.button("All products").click()', 'ui.menu("Customers", "New customer")']
    write_test(project, body)
    output = project.pytest("1 failed")
    assert "\ntest_it.py:6: Failure\n" in output
    assert "ends_in_dialog=True" in output
    assert "New customer" in file_named("outline", output).read_text()
    write_test(project, body, "@pytest.mark.reprise(ends_in_dialog=True)")
    project.pytest("1 passed")


@pytest.mark.parametrize(
    ("case", "button", "mark", "outcome", "words"),
    [
        ("bugs", "Critical", "", "1 failed", "APP_ERROR"),
        ("bugs", "Critical", "allow='cannot write'", "1 passed", ""),
        ("bugs", "Critical", "strict=False", "1 passed, 1 warning", "test_it.py:5: VerdictWarning"),
        ("bugs", "Crash", "", "1 failed", "crashInSave"),
        ("endings", "Exit with 3 later", "", "1 failed", "code 3"),
        ("bugs", "No such button", "timeout=1", "1 failed", "TIMEOUT"),
        ("bugs", "Warning", "requires='shop'", "1 error", "requires a plugin"),
        ("bugs", "Warning", "logn='ann'", "1 error", "does not take 'logn'"),
    ],
)
def test_the_apps_own_faults_and_the_marks(project, case, button, mark, outcome, words):
    project.with_app("hard-cases", case)
    write_test(project, [f"ui.button({button!r}).click()"], f"@pytest.mark.reprise({mark})")
    assert words in project.pytest(outcome)


def test_an_app_quits_only_after_the_fixtures_that_use_it(project):
    project.with_app("hard-cases", "endings")
    project.write(
        "test_it.py",
        """
        import pytest

        @pytest.fixture
        def named(ui):
            yield
            ui.button("Exit with 3 later").click()

        @pytest.fixture
        def asked_for(request):
            ui = request.getfixturevalue("ui")
            yield
            ui.button("Exit with 3 later").click()

        def test_named(named): pass
        def test_asked_for(asked_for): pass
        def test_finalizer(ui, request): request.addfinalizer(ui.button("Exit with 3 later").click)
        """,
    )
    assert len(re.findall(r"^ERROR .*APP_CRASHED.*code 3", project.pytest("3 passed, 3 errors"), re.MULTILINE)) == 3


LATE_APP = """
    import os, sys
    from PyQt6.QtCore import QSocketNotifier, qCritical
    from PyQt6.QtWidgets import QApplication, QLabel, QWidget

    def complain():
        notifier.setEnabled(False)
        qCritical("the disk is full")
        label.setText("complained")

    application = QApplication(sys.argv)
    os.mkfifo("complain")
    notifier = QSocketNotifier(os.open("complain", os.O_RDWR), QSocketNotifier.Type.Read, activated=complain)
    window = QWidget()
    label = QLabel("quiet", window, objectName="state")
    QLabel("outside", window).move(900, 900)
    window.setFixedSize(200, 200)
    window.show()
    sys.exit(application.exec())
    """


@pytest.mark.parametrize("then", ["ui.reset()", "ui.run_recorded_test('look')", "ui.id('state').is_shown()"])
def test_an_error_between_two_steps_is_never_dropped(project, then):
    project.write("app.py", LATE_APP)
    project.write("uitest/look.json", {"version": 2, "steps": [{"checks": [{"target": {"id": "state"}}]}]})
    project.with_pyqt_app("app.py")
    write_test(
        project,
        [
            'assert not ui.label("outside").is_shown()',
            'with open(ui.run_dir() + "/complain", "w") as pipe: pipe.write("now")',
            'while ui.id("state").text() != "complained": pass',
            then,
        ],
    )
    assert re.search(r"^FAILED .*APP_ERROR.*the disk is full", project.pytest("1 failed"), re.MULTILINE)


@pytest.mark.parametrize("slip", ['expect(ui.label("None"))', 'expect(ui.label("None")).soft().to_be_shown'])
def test_an_expectation_that_checks_nothing_fails(project, slip):
    project.with_order_desk()
    write_test(project, [slip, 'expect(ui.label("Total")).to_be_shown()'])
    output = project.pytest("1 failed")
    assert "has checked nothing" in output
    assert "\ntest_it.py:5: Error\n" in output


def test_the_projects_step_timeout_and_folder_apply(project):
    project.write("reprise.json", {"app": {"command": ["order-desk"]}, "stepTimeout": 0, "outDir": "results"})
    write_test(project, ['ui.label("None").text()'])
    assert file_named("trace", project.pytest("1 failed")).parent == project.folder / "results"


def test_the_projects_commands_run_around_each_test(project):
    project.write(
        "reprise.json",
        {"app": {"command": ["order-desk"]}, "before": "echo seed > ${run.dir}/seed", "after": "echo orphans; false"},
    )
    write_test(project, ['expect(ui.file("seed")).to_contain("seed")'])
    assert "orphans" in project.pytest("1 failed")


def test_together_reports_every_failure(project):
    project.with_order_desk()
    project.write(
        "test_it.py",
        """
        from reprise import together

        def test_it(uis):
            together(
                lambda: uis[0].button("Nothing").click(timeout=0),
                lambda: uis[1].button("All products").click(),
                lambda: 1 / 0,
            )
        """,
    )
    output = project.pytest("1 failed")
    assert "2 of 3 actions failed" in output
    assert re.search(r"action 1: .*test_it.py:5\nE +NOT_FOUND", output)
    assert re.search(r"action 3: .*test_it.py:7\nE +ZeroDivisionError", output)
    assert len(re.findall(r"^uis\[\d\]\npicture: ", output, re.MULTILINE)) == 2


def test_the_client_works_without_pytest(project):
    project.write(
        "script.py",
        """
        import sys
        import reprise

        with reprise.connect("total", reprise.Settings(app="order-desk")) as ui:
            reprise.expect(ui.label("Total")).soft().to_have_text(sys.argv[1], timeout=0)
            assert "pytest" not in sys.modules
            sys.exit(0)
        """,
    )
    assert project.run(sys.executable, "script.py", "0.00").returncode == 0
    failed = project.run(sys.executable, "script.py", "1.00")
    assert failed.returncode == 1
    assert "script.py:5" in failed.stdout
    assert file_named("trace", failed.stdout).exists()
