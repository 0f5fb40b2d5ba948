"""Which app a test gets, and how it takes turns."""

import json
import shutil
import signal
import threading

import pytest
from project import SOURCE, Host, Started, eventually, is_running
from reprise import Error, _host, _leases

WHICH_APP = """
    import pytest

    def test_it(ui):
        open("app.txt", "w").write(" ".join(ui.info().command))
    """

# It goes on once something is written into the pipe `go`.
BLOCKS = """
    import os

    def test_blocks(ui):
        open("pid.part", "w").write(str(ui.info().pid))
        os.rename("pid.part", "pid")
        open("go").read()
    """


def test_the_stapler_test_passes_on_running_hosts_and_on_its_own_apps(project):
    project.with_order_desk()
    shutil.copy(SOURCE / "tests/python/samples/test_stapler.py", project.folder)
    desk = ["order-desk", "--stock", str(project.folder / "stock.db")]
    project.pytest("1 passed", "--reprise-app", " ".join(desk))

    hosts = [project.launch("--plugin", "order-desk-plugin.so", "--", *desk) for _ in range(2)]
    project.env["REPRISE_AGENTS"] = ",".join(f"localhost:{host.port}" for host in hosts)
    project.pytest("1 passed")
    statuses = sorted(host.call("read", target={"id": "status"})["text"].split()[0] for host in hosts)
    assert statuses == ["Placed", "Sold"]


def test_the_order_in_which_an_app_is_chosen(project):
    def chosen(*arguments):
        project.pytest("1 passed", *arguments)
        return project.read("app.txt").split()[-1]

    def mark(settings):
        project.write("test_it.py", WHICH_APP + f"\n    pytestmark = pytest.mark.reprise({settings})")

    project.write("test_it.py", WHICH_APP)
    assert "reprise init" in project.pytest("1 error")
    project.with_app("hard-cases", "bugs", "project")
    assert chosen() == "project"
    mark("default_app='hard-cases bugs export'")
    assert chosen() == "export"
    project.env["REPRISE_PORT"] = project.launch("--", "hard-cases", "bugs", "usual-port").port
    assert chosen() == "usual-port"
    project.write(
        "conftest.py",
        """
        import pytest, reprise

        @pytest.fixture
        def reprise_settings():
            return reprise.Settings(app="hard-cases bugs conftest")
        """,
    )
    assert chosen() == "conftest"
    project.env["REPRISE_AGENTS"] = project.launch("--", "hard-cases", "bugs", "variable").port
    assert chosen() == "variable"
    assert chosen("--reprise-app=hard-cases bugs option") == "option"
    mark("app=['hard-cases', 'bugs', 'mark']")
    assert chosen("--reprise-app=hard-cases bugs option") == "mark"


def test_the_project_is_found_from_a_folder_below_it(project):
    project.with_order_desk()
    shutil.copytree(SOURCE / "fixtures/uitest/steps", project.folder / "uitest/steps")
    project.write("tests/gui/test_it.py", "def test_it(ui): ui.perform('put-in-cart', qty=1, product='Stapler')")
    project.pytest("1 passed", folder="tests/gui")


def test_what_keeps_an_app_from_starting_is_named(project):
    project.write("test_it.py", WHICH_APP)
    assert "cannot find the program 'no-such-app'" in project.pytest("1 error", "--reprise-app=no-such-app")
    project.env["REPRISE_AGENTS"] = "example.invalid:8765"
    assert "is no host on this machine" in project.pytest("1 error")
    project.env["PATH"] = ""
    assert "`reprise` is not on PATH" in project.pytest("1 error", "--reprise-app=order-desk")


def test_a_test_holds_the_lease_and_leaves_the_live_recording_alone(project):
    host = project.launch("--fresh", "--", "hard-cases", "bugs")
    host.call("click", target={"name": "Warning"})
    project.env |= {"REPRISE_AGENTS": host.port, "REPRISE_WAIT_MS": "0"}
    project.write("test_first.py", BLOCKS + "    ui.button('Critical').click()")
    project.write("test_second.py", WHICH_APP)
    project.run("mkfifo", "go")
    first = Started(project, project.pytest_command("test_first.py"))
    eventually("the test blocks", (project.folder / "pid").exists)

    assert host.call("session")["lease"]["owner"] == "test_first#test_blocks"
    assert "leased by test_first#test_blocks" in project.pytest("1 error", "test_second.py")
    project.write("go", "")
    assert first.process.wait() == 1
    assert host.call("session")["lease"] is None
    host.call("export_recorded_test", name="live")
    live = json.loads(project.read("uitest/live.json"))
    assert len(live["steps"]) == 1
    assert "allow" not in live


def test_a_running_host_outlives_a_test_that_quits_its_app(project):
    project.env["REPRISE_AGENTS"] = project.launch("--fresh", "--", "order-desk").port
    project.write(
        "test_it.py",
        """
        import pytest

        @pytest.mark.parametrize("round", range(2))
        def test_it(ui, round):
            ui.main_window().close()
            ui.restart()
            ui.main_window().close()
        """,
    )
    project.pytest("2 passed")


def test_the_heartbeat_renews_the_lease_until_it_is_released(project, monkeypatch):
    assert _leases.HEARTBEAT_SECONDS * 1000 * 2 < _leases.LEASE_MS
    monkeypatch.setattr(_leases, "HEARTBEAT_SECONDS", 0.001)
    renewals = []

    class WatchedHost(_host.Host):
        def call(self, tool, /, **arguments):
            reply = super().call(tool, **arguments)
            renewals.extend([reply["owner"]] if arguments["op"] == "renew" else [])
            return reply

    lease = _leases.Lease(WatchedHost(int(project.launch("--", "order-desk").port)), "a\ntest", 0)
    eventually("it has been renewed twice", lambda: len(renewals) >= 2)
    assert renewals[0] == "a test"
    lease.release()
    eventually("the thread ends", lambda: all("heartbeat" not in thread.name for thread in threading.enumerate()))
    with pytest.raises(Error, match="has ended"):
        lease.call("snapshot")


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_an_app_ends_with_its_test(project, ending):
    project.with_app("order-desk")
    project.write("test_it.py", BLOCKS)
    # A shell starts what it runs in the background with SIGINT ignored.
    project.write("conftest.py", "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)")
    project.run("mkfifo", "go")
    test = Started(project, project.pytest_command())
    eventually("the test blocks", (project.folder / "pid").exists)
    assert is_running(project.read("pid"))
    test.process.send_signal(ending)
    assert test.process.wait() != 0
    eventually("the app has gone", lambda: not is_running(project.read("pid")))


@pytest.mark.parametrize("hosts", [0, 1, 2])
def test_parametrize_under_xdist(project, hosts):
    project.with_order_desk()
    project.env["REPRISE_AGENTS"] = ",".join(project.launch().port for _ in range(hosts))
    project.write(
        "test_it.py",
        """
        import pytest
        from reprise import expect

        @pytest.mark.parametrize(("qty", "total"), [(1, "8.82"), (2, "17.64"), (3, "26.46"), (4, "0.00")])
        def test_total(ui, qty, total):
            ui.perform("add-to-cart", qty=qty, product="Stapler")
            expect(ui.label("Total")).to_have_text(total, timeout=0)
        """,
    )
    output = project.pytest("1 failed, 3 passed", "-n", "2")
    assert "FAILED test_it.py::test_total[4-0.00]" in output
    assert "\ntrace: " in output


def test_exclusive_tests_never_overlap_under_xdist(project):
    commands = {"before": "mkdir printer", "after": "rmdir printer"}
    project.write("reprise.json", {"app": {"command": ["order-desk"]}, **commands})
    steps = [{"action": "restart"}]
    project.write(
        "uitest/it.json", {"version": 2, "exclusive": ["a/b"], "cases": [{"name": "a"}, {"name": "b"}], "steps": steps}
    )
    project.write(
        "test_it.py",
        """
        import pytest

        @pytest.mark.reprise(exclusive="a/b")
        @pytest.mark.parametrize("round", range(4))
        def test_it(ui, round):
            ui.restart()
        """,
    )
    project.pytest("6 passed", "-n", "2", "--reprise-json")


def test_a_failed_test_is_held_until_its_app_is_closed(project):
    project.with_order_desk()
    project.write(
        "test_it.py",
        """
        def test_fails(ui):
            ui.perform("add-to-cart", qty=2, product="Stapler")
            ui.button("Pay").click(timeout=0)

        def test_is_not_reached(ui):
            pass
        """,
    )
    held = Host(project, project.pytest_command("--reprise-hold"))
    assert "test_it.py:3: Failure" in held.output()
    assert held.call("read", target={"role": "label", "name": "Total"})["text"] == "17.64"
    held.call("close", target={"role": "window"}, _lease=held.await_output(r"--lease (\w+)")[1])
    assert held.process.wait() == 1
    assert "= 1 failed in " in held.output()
    assert "Leave out -n" in project.run(*project.pytest_command("--reprise-hold", "-n", "2")).stdout
