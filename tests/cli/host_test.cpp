#include "engine/base/clock.h"
#include "engine/log/event_log.h"
#include "engine/os/process_id.h"
#include "tests/support/launched.h"

#include <csignal>
#include <fstream>
#include <future>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// Whether any process has this sandbox's state folder in its environment.
bool anythingRunsIn(const Sandbox& box) {
    const std::string wanted = "REPRISE_STATE_DIR=" + (box / "state").string();
    for (const auto& process : fs::directory_iterator("/proc")) {
        std::ifstream environment(process.path() / "environ");
        for (std::string variable; std::getline(environment, variable, '\0');)
            if (variable == wanted)
                return true;
    }
    return false;
}

} // namespace

TEST_SUITE("host") {

    TEST_CASE("an app that cannot be driven gets a message that names the cause") {
        const Sandbox box;
        const auto cause = [&](const Words& app) {
            Words words{"launch", "--port", "0", "--fresh", "--start-timeout", "1", "--"};
            words.insert(words.end(), app.begin(), app.end());
            const Finished run = box.reprise(words);
            CHECK(run.code == 3);
            CHECK(run.out != Has("listening"));
            return run.err;
        };
        CHECK(cause({"no-such-program"}) == Has("cannot find the program"));
        CHECK(cause({"true"}) == Has("not a Qt app"));
        CHECK(cause({"sleep", "60"}) == Has("did not connect: it is not a Qt app"));
        CHECK(cause({"env", "-u", "QT_QPA_GENERIC_PLUGINS", built("order-desk")}) ==
              Has("did not load the probe"));
        CHECK(cause({built("hard-cases")}) == Has("ended before its event loop"));
        CHECK(box.reprise({"doctor", "--", built("order-desk")}).out == Has("window \"Order Desk\""));
        const Finished doctor = box.reprise({"doctor", "--", "true"});
        CHECK(doctor.code == 3);
        CHECK(doctor.out == Has("Qt libraries that it links to: none"));
    }

    TEST_CASE("the command line's exit codes") {
        const Case app("dialogs");
        const auto run = [&](const std::string& tool, const std::string& arguments,
                             const std::string& input = {}) {
            return app.reprise({"--port", std::to_string(app.port), tool, arguments}, input);
        };
        CHECK(run("click", "-", R"({"target":{"name":"Save"}})").code == 0);
        CHECK(app.events() == "Save\n");
        const Finished refused = run("click", R"({"taget":{}})");
        CHECK(refused.code == 1);
        CHECK(refused.err == Has(R"("reason":"BAD_INPUT")"));
        CHECK(run("click", "{oops").code == 2);
        CHECK(run("clik", "{}").err == Has("Did you mean 'click'?"));
        CHECK(run("click", R"({"target":{"name":"Nothing"},"timeout":0})").code == 4);
        CHECK(app.reprise({"launch", "--port", std::to_string(app.port), "--", built("order-desk")}).err ==
              Has("Choose another --port"));
        kill(app.host.pid(), SIGKILL);
        eventually("the host is gone", [&] { return processId(app.host.pid()).empty(); });
        CHECK(run("snapshot", "{}").code == 3);
    }

    TEST_CASE("killing the host loses no step, spares the app, and the next launch offers the recording") {
        const Sandbox box;
        {
            Launched app(box, hardCase("life"));
            app.click("Plain");
            app.click("Print");
            eventually("the output passes through", [&] { return app.host.out() == Has("printed"); });
            const int pid = app.appPid();
            kill(app.host.pid(), SIGKILL);
            app.host.wait();
            CHECK(!processId(pid).empty());
        }
        CHECK(box.reprise({"log", "list"}).out == Has("unfinished  2"));
        CHECK(box.reprise({"log", "show", "1"}).out == Has("2  Click button 'Print'  (agent)"));
        CHECK(box.reprise({"log", "prune", "--older-than", "0"}).out == Has("Pruned 0"));
        {
            const Launched app(box, hardCase("life"));
            CHECK(app.host.err() == Has("recording 1 of this app (2 steps"));
            CHECK(member(app.must("session"), "unfinished") == Has("\"recording\":1"));
            const Launched onlooker(box, hardCase("life"));
            CHECK(member(onlooker.must("session"), "unfinished") == Has("\"steps\":2"));
            app.must("recording", R"({"op":"load","recording":1})");
            CHECK(member(app.click("Plain"), "n") == "3");
            CHECK(!onlooker.must("session").contains("unfinished"));
            CHECK(box.reprise({"log", "prune", "1"}).code == 1);
        }
        CHECK(box.reprise({"export", "saved"}).out == Has("(3 steps)"));
        CHECK(box.reprise({"test"}).code == 0);
        CHECK(box.reprise({"log", "prune", "1"}).code == 0);
        CHECK(box.reprise({"log", "show", "1"}).code == 1);
    }

    TEST_CASE("a Python app prints on after its host is killed, and nothing stays once it has ended" *
              doctest::skip(!withSystemQt)) {
        const Sandbox box;
        box.write("printer.py", R"(
import os, sys
from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication, QLabel

def print_when_told():
    if os.path.exists("go"):
        for stream in sys.stdout, sys.stderr:
            print("x" * 1_000_000, file=stream, flush=True)
        open("printed", "w").close()
        app.quit()

os.chdir(os.path.dirname(__file__))
app = QApplication(sys.argv)
label = QLabel("Printer")
label.show()
timer = QTimer(timeout=print_when_told)
timer.start(10)
app.exec()
)");
        Launched app(box, pythonApp(box / "printer.py"));
        kill(app.host.pid(), SIGKILL);
        app.host.wait();
        box.write("go", "");
        eventually("the app has printed", [&] { return fs::exists(box / "printed"); });
        eventually("nothing is left", [&] { return !anythingRunsIn(box); });
    }

    TEST_CASE("launch reports a log whose damage shows only once the app has started, and ends in order") {
        const Sandbox box;
        EventLog(box / "healthy", wallClock).start(Actor::Agent, {});
        // The first page holds the schema, so the log opens. Its tables cannot be read.
        constexpr std::size_t pageSize = 4096;
        std::string log = box.read("healthy");
        REQUIRE(log.size() > pageSize);
        std::fill(log.begin() + pageSize, log.end(), 'x');
        box.write("state/log.sqlite", log);

        const Finished run = box.reprise({"launch", "--port", "0", "--fresh", "--", built("order-desk")});
        CHECK(run.code == 1);
        CHECK(run.err == Has("log.sqlite cannot be used"));
        CHECK((box.read("state/log.sqlite") == log));
    }

    TEST_CASE("the recording tool: list, at, history, edits, replay, redo, stop and wait") {
        const Sandbox box;
        const Launched app(box, hardCase("far"), {"--fresh"});
        CHECK(textAt(app.must("recording"), "state") == "idle");
        for (const char* name : {"Button 1", "Button 2", "Button 3"})
            app.click(name);
        app.must("recording", R"({"op":"edit","n":2,"rev":3,"step":{"target":{"name":"Button 9"}}})");
        CHECK(app.failure("recording", R"({"op":"delete","n":1,"rev":3})") ==
              Has("CONFLICT: rev 3 is stale"));
        app.must("recording",
                 R"({"op":"insert","n":1,"step":{"action":"click","target":{"name":"Button 7"}}})");
        CHECK(
            member(app.must("recording", R"({"op":"list","at":2})"), "steps") ==
            Has(R"({"n":2,"author":"agent","action":"click","target":{"role":"button","name":"Button 2"}}])"));
        CHECK(app.text("recording", R"({"op":"history"})") ==
              Has("changed step 2 to: Click element 'Button 9'"));

        app.must("recording", R"({"op":"replay"})");
        CHECK(app.events() == "Button 7\nButton 1\nButton 9\nButton 3\n");
        app.must("recording", R"({"op":"replay","from":4})");
        CHECK(app.events() == "Button 7\nButton 1\nButton 9\nButton 3\nButton 3\n");
        app.must("recording", R"({"op":"redo","from":3})");
        CHECK(member(app.click("Button 4"), "n") == "3");
        CHECK(app.events() == "Button 7\nButton 1\nButton 4\n");

        auto waiting = std::async(std::launch::async,
                                  [&] { return app.call("recording", R"({"op":"list","wait":true})"); });
        app.must("recording", R"({"op":"stop"})");
        CHECK(textAt(waiting.get(), "state") == "stopped");
        CHECK(!app.click("Button 5").contains("recorded"));
        app.must("recording", R"({"op":"restore","at":3})");
        CHECK(app.recorded() == Has("Button 2"));
        app.must("recording", R"({"op":"start","reset":true})");
        CHECK(app.recorded().empty());
        CHECK(app.events().empty());
    }

    TEST_CASE(
        "a reset closes dialogs and starts a new recording; only under --fresh does it restart the app") {
        const Case app("dialogs");
        const int pid = app.appPid();
        app.click("Erase");
        app.must("session", R"({"op":"reset"})");
        CHECK(app.events() == "Erase\nkept\n");
        CHECK(app.recorded().empty());
        CHECK(app.appPid() == pid);

        const Launched fresh(app, hardCase("dialogs"), {"--fresh"});
        const int first = fresh.appPid();
        const std::string save = fresh.ref("\"Save\"");
        fresh.must("session", R"({"op":"reset"})");
        CHECK(processId(first).empty());
        fresh.text("snapshot");
        CHECK(fresh.failure("click", R"({"target":{"ref":")" + save + "\"}}") == Has("stale"));
    }

    TEST_CASE("a recorded test runs by name, path or value, and leaves the recording alone") {
        const Sandbox box;
        const Launched app(box, {built("order-desk")},
                           {"--fresh", "--tests-dir", inSource("fixtures/uitest")});
        app.click("All products");
        app.must("run_recorded_test", R"({"name":"place-order"})");
        CHECK(app.file("receipt.txt") == Has("Total: 17.64"));
        app.must("run_recorded_test",
                 R"({"path":")" + inSource("fixtures/uitest/rename-customer.json").string() + "\"}");
        const json::object failed =
            app.call("run_recorded_test", R"({"test":{"version":1,"app":{"command":["touch","ran"]},
        "steps":[{"checks":[{"target":{"id":"status"},"text":"Gone","timeout":0}]}]}})");
        CHECK(textAt(failed, "check") == "1.1");
        CHECK(readFile(textAt(failed, "outline")) == Has("label \"Ready\""));
        CHECK(!fs::exists(box / "ran"));
        CHECK(app.file("ran").empty());
        CHECK(app.failure("run_recorded_test", R"({"name":"place-ordr"})") ==
              Has("Did you mean 'place-order'?"));
        CHECK(
            app.failure(
                "run_recorded_test",
                R"({"test":{"version":1,"app":{"files":"/etc"},"steps":[{"checks":[{"file":"passwd"}]}]}})") ==
            Has("outside the project"));
        CHECK(member(app.must("recording"), "count") == "1");
    }

    TEST_CASE("files are guarded: screenshots, file checks and the state folder") {
        const Case app("dialogs");
        app.write("notes.png", "not a picture");
        CHECK(app.failure("screenshot", R"({"path":"notes.png"})") == Has("is not a PNG"));
        CHECK(app.reprise({"--port", std::to_string(app.port), "--out", "notes.png", "screenshot"}).code ==
              1);
        CHECK(app.read("notes.png") == "not a picture");
        for (int round = 0; round < 2; ++round)
            app.must("screenshot", R"({"path":"shot.png"})");
        CHECK(app.read("shot.png").starts_with("\x89PNG"));

        const Sandbox outside;
        outside.write("private", "x");
        fs::create_symlink(outside / "private", app / "link");
        for (const std::string& file : {(outside / "private").string(), std::string("link"),
                                        "${run.dir}/../" + outside.folder.filename().string() + "/private"})
            CHECK(app.failure("expect", R"({"contains":"x","file":")" + file + "\"}") ==
                  Has("only files under"));
        app.write(".reprise/users.json", "{}");
        CHECK(app.failure("expect", R"({"file":".reprise/users.json","text":"x"})") ==
              Has("file of secrets"));

        CHECK(fs::status(app / "state").permissions() == fs::perms::owner_all);
        REQUIRE(!fs::is_empty(app / "tmp"));
        for (const auto& entry : fs::directory_iterator(app / "tmp"))
            CHECK(entry.status().permissions() == fs::perms::owner_all);
    }
}
