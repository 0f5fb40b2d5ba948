#include "tests/support/verdicts.h"

#include <algorithm>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// The number of the line of a source file on which this text first stands.
std::string lineWith(const std::string& file, const std::string& text) {
    const std::string source = readFile(inSource(file));
    const std::size_t at = source.find(text);
    REQUIRE(at != std::string::npos);
    return std::to_string(std::ranges::count(source.substr(0, at), '\n') + 1);
}

std::string inBugsCpp(const std::string& text) {
    return "bugs.cpp:" + lineWith("fixtures/hard-cases/bugs.cpp", text);
}

std::string inBugsPy(const std::string& text) {
    return R"(bugs.py", line )" + lineWith("fixtures/pyqt/bugs.py", text);
}

} // namespace

TEST_SUITE("verdicts") {

    TEST_CASE("a critical message fails the step that caused it, and a warning never does") {
        const Trial trial(hardCase("bugs"));
        const std::string steps =
            clicking("Warning") + "," + clicking("Critical") + "," + clicking("Warning");
        trial.failsInVersion2(steps, "cannot write record 4711");
        const std::string console = trial.test(2, steps).out;
        CHECK(console == Has("APP_ERROR"));
        CHECK(console == Has("step 2"));
        CHECK(console == Has(inBugsCpp("cannot write record")));
        trial.failsInVersion2(clicking("Critical in a thread"), "the worker gave up");
        trial.passes(clicking("Warning"));
    }

    TEST_CASE("an app's own message handler gets its messages, and hides no error") {
        const Trial trial(hardCase("bugs"));
        trial.failsInVersion2(clicking("Own handler") + "," + clicking("Critical"),
                              "cannot write record 4711");
        Words atOnce = hardCase("bugs");
        atOnce.emplace_back("at-once");
        Trial(atOnce).failsInVersion2(clicking("Own handler"), "the log is full");
        const Case app("bugs");
        app.steps("[" + clicking("Own handler") + "," + clicking("Critical") + "]");
        CHECK(app.events() == Has("Critical\nlog: cannot write record 4711\n"));
    }

    TEST_CASE("an export allows the errors that were seen, and no other") {
        const Trial trial(hardCase("bugs"));
        const json::object exported = parse(trial.exportThatPasses(clicking("Critical")));
        const std::string allow = R"("allow":)" + member(exported, "allow") + ",";
        CHECK(allow == Has("cannot write record"));
        CHECK(trial.test(2, clicking("Critical"), allow).code == 0);
        CHECK(trial.test(2, clicking("Critical in a thread"), allow).code == 4);
    }

    TEST_CASE("a QML error fails its step, with its line" * doctest::skip(!withQuick)) {
        const Trial trial({built("quick-cases"), "misleading"});
        trial.failsInVersion2(clicking("Throw"),
                              "misleading.qml:" + lineWith("fixtures/quick-cases/misleading.qml", "basket"));
        trial.failsInVersion2(clicking("Push"), "missing.qml");
        trial.passes(clicking("Warn"));
    }

    TEST_CASE("a crash or a freeze reports the stack of the thread at fault, in every report") {
        const Trial trial(hardCase("bugs"));
        for (const auto& [button, function] : std::map<std::string, std::string>{
                 {"Crash", "crashInSave"}, {"Crash in a thread", "crashInSave"}, {"Freeze", "spinInSave"}}) {
            const Finished run = trial.test(1, clicking(button));
            INFO(run.out);
            CHECK(run.code == 4);
            CHECK(run.out == Has(function));
            CHECK(run.out == Has("bugs.cpp:"));
            CHECK(trial.read("report.xml") == Has(function));
            CHECK(trial.read("reprise-out/t.html") == Has(function));
        }
    }

    TEST_CASE("PyQt: an exception, a freeze and a crash are told with their Python frames" *
              doctest::skip(!withSystemQt)) {
        const Trial trial(pythonApp("fixtures/pyqt/bugs.py"));
        trial.failsInVersion2(clicking("Raise"), inBugsPy("1 / 0"));
        trial.failsInVersion2(clicking("Raise in a thread"), "ZeroDivisionError");
        CHECK(trial.test(2, clicking("Freeze")).out == Has("in spin"));
        trial.fails(clicking("Crash"), inBugsPy("os.abort()"));
        trial.failsInVersion2(clicking("Exit with 3 later"), inBugsPy("sys.exit(failures"));
        trial.passes(clicking("Chain handlers"));
    }

    TEST_CASE("PyQt: at the end each window is deleted before the next is closed" *
              doctest::skip(!withSystemQt)) {
        const Sandbox box;
        box.write("uitest/t.json",
                  R"({"version":2,"steps":[{"checks":[{"target":{"role":"window","nth":2}}]}]})");
        Words command = pythonApp("fixtures/pyqt/two_windows.py");
        command.insert(command.begin(), {"test", "--"});
        CHECK(box.reprise(command).out == Has("1 passed, 0 failed"));
    }

    TEST_CASE("PyQt: a daemon that aborts fails the test" * doctest::skip(!withSystemQt)) {
        Words daemon = pythonApp("fixtures/pyqt/bugs.py");
        daemon.emplace_back("daemon");
        const Trial trial(daemon);
        trial.fails(clicking("Crash"), "SIGABRT");
        trial.passes(checksOf(R"({"target":{"name":"Crash"}})"));
    }

    TEST_CASE("an exit code or an error box at the end fails a test") {
        const Trial trial(hardCase("endings"));
        trial.failsInVersion2(clicking("Exit with 3 later"), inBugsCpp("std::exit(3)"));
        trial.failsInVersion2(clicking("Ask, then exit with 4"), inBugsCpp("exit(4)"));
        trial.failsInVersion2(clicking("Work, then exit with 6"), "code 6");
        trial.failsInVersion2(clicking("Fail to save later"), "Could not save");
    }

    TEST_CASE("the way in which Reprise ends an app fails no test") {
        const Trial trial(hardCase("endings"));
        trial.passes(clicking("Change"));
        trial.passes(clicking("Never close"));
        trial.passes(clicking("Refuse later"));
        trial.passes(clicking("Exit while a timer runs"));
        trial.passes(clicking("Quit") + R"(,{"action":"answer","button":"Yes"})");

        Words ungrateful = hardCase("endings");
        ungrateful.emplace_back("ungrateful");
        Trial(ungrateful).failsInVersion2(clicking("Change"), "code 5");
    }

    TEST_CASE("run_recorded_test gives the verdict that reprise test gives") {
        const Sandbox box;
        const Launched app(box, hardCase("endings"), {"--fresh", "--palette", "off"});
        const auto run = [](const std::string& button) {
            return R"({"quit":true,"test":{"version":2,"steps":[)" + clicking(button) + "]}}";
        };
        CHECK(app.failure("run_recorded_test", run("Exit with 3 later")) == Has("code 3"));
        CHECK(app.failure("run_recorded_test", run("Fail to save later")) == Has("Could not save"));
        CHECK(member(app.must("run_recorded_test", run("Change")), "exitJudged") == "true");
        CHECK(member(app.must("run_recorded_test", run("Refuse later")), "exitJudged") == "false");
    }

    TEST_CASE("an export ends in a dialog only if one is still open") {
        const Sandbox box;
        const Launched app(box, hardCase("endings"), {"--fresh", "--palette", "off"});
        app.click("Quit");
        app.must("export_recorded_test", R"({"name":"t"})");
        CHECK(box.read("uitest/t.json") == Has("endsInDialog"));
        app.must("answer", R"({"button":"No"})");
        app.must("export_recorded_test", R"({"name":"t"})");
        CHECK(box.read("uitest/t.json") != Has("endsInDialog"));
    }
}
