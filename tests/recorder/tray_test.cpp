#include "tests/support/launched.h"

#include "formats/codec/json.h"

using namespace reprise;
using namespace reprise::testing;

namespace {

/// A project with one test of fixtures/pyqt/tray.py, which starts with its window and asks for a tray.
struct PoliteTrayProject : Sandbox {
    Finished test(const std::string& world, const std::string& steps) const {
        json::object file = parse(R"({"version":2,"world":)" + world + R"(,"steps":[)" + steps + "]}");
        const Words command = pythonApp("fixtures/pyqt/tray.py", {"polite"});
        file["app"] = json::object{{"command", json::array(command.begin(), command.end())}};
        write("uitest/tray.json", compactJson(file));
        return reprise({"test"});
    }
};

} // namespace

TEST_SUITE("driving") {

    TEST_CASE("PyQt: an app with no window is driven through its tray icon" * doctest::skip(!withSystemQt)) {
        const Sandbox sandbox;
        const Launched app(sandbox, pythonApp("fixtures/pyqt/tray.py"));
        CHECK(app.text("snapshot") == "tray \"Backup: idle\" with menu [e1]\n");
        app.steps(R"([{"action":"click","target":{"role":"tray","name":"Backup: idle"}},
            {"action":"click","target":{"role":"tray"},"button":"middle"},
            {"action":"context_menu","target":{"role":"tray"},"path":["Schedule","Daily"]},
            {"action":"menu","target":{"role":"tray"},"path":["Back up now"],"checks":[
                {"target":{"role":"tray"},"text":"Backup: done"},
                {"target":{"role":"popup","name":"Backup finished"},"text":"3 files <b>copied</b>"}]}])");

        const std::string message = R"("target":{"role":"popup","name":"Backup finished"})";
        CHECK(app.failure("expect", "{" + message + R"(,"shown":false,"timeout":0})") == Has("EXPECTATION"));
        CHECK(app.failure("expect", R"({"target":{"role":"tray"},"shown":false,"timeout":0})") ==
              Has("EXPECTATION"));
        CHECK(app.failure("menu", R"({"target":{"role":"tray"},"path":["Restore"],"timeout":200})") ==
              Has("has no entry 'Restore'"));
        app.must("click", "{" + message + "}");
        app.must("expect", "{" + message + R"(,"shown":false})");
        app.must("click", R"({"target":{"role":"tray"},"count":2})");
        app.must("expect", R"({"target":{"name":"Start"},"shown":true})");
        app.must("menu", R"({"target":{"role":"tray"},"path":["Leave the tray"]})");
        app.must("expect", R"({"target":{"role":"tray"},"shown":false})");
        CHECK(app.events() ==
              "Trigger\nMiddleClick\nschedule Daily\nbacked up\nmessage clicked\nTrigger\nDoubleClick\n");
    }
}

TEST_SUITE("runner") {

    TEST_CASE_FIXTURE(PoliteTrayProject, "PyQt: an app finds a tray only if the test's world has one" *
                                             doctest::skip(!withSystemQt)) {
        const std::string hideAndQuit = R"({"action":"close","target":{"role":"window"}},
            {"action":"menu","target":{"role":"tray"},"path":["Quit"]})";
        const std::string backUp = R"({"action":"click","target":{"name":"Start"},
            "checks":[{"file":"events.txt","text":"tray False\nbacked up\n"}]})";
        CHECK(test("{}", backUp).code == 0);
        const Finished without = test("{}", R"({"action":"click","target":{"role":"tray"},"timeout":0})");
        CHECK(without.code != 0);
        CHECK(without.out == Has("launch it with --tray"));
        const Finished with = test(R"({"tray":true})", hideAndQuit);
        INFO(with.out << with.err);
        CHECK(with.code == 0);
    }

    TEST_CASE_FIXTURE(Sandbox,
                      "PyQt: an export keeps the answer about the tray" * doctest::skip(!withSystemQt)) {
        for (const bool hasTray : {true, false}) {
            Words options{"--palette", "off", "--fresh"};
            if (hasTray)
                options.emplace_back("--tray");
            const Launched app(*this, pythonApp("fixtures/pyqt/tray.py", {"polite"}), options);
            app.click("Start");
            const std::string name = hasTray ? "with" : "without";
            const std::string answer = hasTray ? "True" : "False";
            CHECK(app.events() == "tray " + answer + "\nbacked up\n");
            app.must("export_test", R"({"name":")" + name + R"(","language":"python"})");
            CHECK(read("uitest/test_" + name + ".py") == Has("tray=" + answer));
            app.must("export_test", R"({"name":")" + name + R"(","language":"cpp"})");
            CHECK((read("uitest/" + name + ".cpp") == Has("--tray")) == hasTray);
        }
    }

    TEST_CASE_FIXTURE(Sandbox,
                      "PyQt: a proof proposes to check a tray message" * doctest::skip(!withSystemQt)) {
        const Launched app(*this, pythonApp("fixtures/pyqt/tray.py"), {"--palette", "off", "--fresh"});
        app.must("menu", R"({"target":{"role":"tray"},"path":["Back up now"]})");
        app.must("export_recorded_test", R"({"name":"t"})");
        const Finished proof = reprise({"prove"});
        CHECK(proof.code == 0);
        CHECK(proof.out == Has("popup 'Backup finished' shows '3 files"));
    }

    TEST_CASE_FIXTURE(Sandbox, "PyQt: doctor accepts an app with no window" * doctest::skip(!withSystemQt)) {
        Words command{"doctor", "--"};
        std::ranges::copy(pythonApp("fixtures/pyqt/tray.py"), std::back_inserter(command));
        const Finished checked = reprise(command);
        CHECK(checked.code == 0);
        CHECK(checked.out == Has("tray \"Backup: idle\""));
    }
}
