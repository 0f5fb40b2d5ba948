#include "engine/os/process_id.h"
#include "formats/base/text.h"
#include "tests/support/launched.h"

#include <csignal>

using namespace reprise;
using namespace reprise::testing;

namespace {

std::string testOf(const std::string& hardCase, const std::string& steps,
                   const std::string& environment = "{}") {
    return R"({"version":1,"app":{"command":["hard-cases",")" + hardCase + R"("],"env":)" + environment +
           R"(},"steps":[)" + steps + "]}";
}

std::string click(const std::string& name) {
    return R"({"action":"click","timeout":300,"target":{"name":")" + name + "\"}}";
}

int pidAfter(const std::string& text, const std::string& word) {
    REQUIRE(text == Has(word));
    return std::stoi(text.substr(text.find(word) + word.size()));
}

} // namespace

TEST_SUITE("running") {

    TEST_CASE("Order Desk's own tests pass") {
        const Finished run = Sandbox().reprise({"test", "--jobs", "2", inSource("fixtures/uitest")});
        CHECK(run.out == Has("\n32 passed, 0 failed"));
    }

    TEST_CASE("a saved setting touches neither the next test nor the user's own, also in parallel") {
        const Sandbox box;
        box.write("home/.config/Hard cases/hard-cases.conf", "[General]\ndark=true\n");
        box.write(
            "uitest/dark.json",
            testOf("settings", R"({"checks":[{"target":{"name":"Dark"},"state":["unchecked"],"timeout":0}]},
        {"action":"check","target":{"name":"Dark"},"checks":[{"target":{"id":"status"},"text":"Stored"}]})"));
        CHECK(box.reprise({"test", "--repeat", "6", "--jobs", "3"}).out == Has("6 passed, 0 failed"));
        CHECK(box.read("home/.config/Hard cases/hard-cases.conf") == "[General]\ndark=true\n");
        CHECK(fs::is_empty(box / "tmp"));
        const Launched own(box, hardCase("settings"));
        own.must("expect", R"({"target":{"name":"Dark"},"state":["checked"]})");
    }

    TEST_CASE("when the second of three tests fails the third still runs, and the report has the evidence") {
        const Sandbox box;
        box.write("uitest/a.json", testOf("life", click("Plain")));
        box.write(
            "uitest/b.json",
            testOf(
                "life",
                joined(
                    {click("Plain"), click("Print"), click("Plain"),
                     R"({"action":"click","target":{"name":"Plain"},"checks":[{"target":{"name":"Quit"}},{"target":{"id":"status"},"text":"Busy","timeout":50}]})"},
                    ",")));
        box.write("uitest/c.json", testOf("life", click("Plain")));
        const Finished run = box.reprise({"test", "--junit", "junit.xml", "--out-dir", "out"});
        CHECK(run.code == 4);
        CHECK(run.out == Has("PASS c"));
        const std::string report =
            box.run({"xmllint", "--xpath", "string(//testcase[@name='b']/failure)", "junit.xml"}).out;
        for (const std::string part : {"step 4: Click", "check 4.2", "expected: \"Busy\"", "actual: \"Idle\"",
                                       "out/b.png", "out/b.outline.txt", "printed"}) {
            CHECK(report == Has(part));
            CHECK(run.out == Has(part));
        }
        CHECK(box.read("junit.xml") == Has(R"(tests="3" failures="1")"));
        CHECK(box.read("out/b.png").starts_with("\x89PNG"));
        CHECK(box.read("out/b.outline.txt") == Has("button \"Plain\""));
        CHECK(box.reprise({"test", "--shard", "1/2"}).out == Has("2 passed, 0 failed"));
    }

    TEST_CASE("an unexpected dialog fails the test with its text, even after the last step") {
        const Sandbox box;
        const std::string saved = R"({"checks":[{"target":{"id":"status"},"text":"Saved"}]})";
        for (const std::string& rest :
             {"," + click("Erase"), "," + saved, std::string(),
              std::string(R"(,{"action":"press","keys":"Enter","window":"main","timeout":50})")}) {
            box.write("t.json", testOf("dialogs", click("Save") + rest, R"({"SURPRISE":"1"})"));
            const Finished run = box.reprise({"test", "t.json"});
            CHECK(run.code == 4);
            CHECK(run.out == Has("The disk is full."));
        }
    }

    TEST_CASE("a recording that ends with a dialog open replays as it was") {
        const Case app("dialogs");
        app.click("Erase");
        app.must("export_recorded_test", R"({"name":"open"})");
        CHECK(app.reprise({"test"}).code == 0);
    }

    TEST_CASE("an app that crashes while exiting, or never exits, is reported and leaves no process") {
        const Sandbox box;
        box.write("crash.json", testOf("life", click("Crash on exit")));
        CHECK(box.reprise({"test", "crash.json"}).out ==
              Has("APP_CRASHED: the app crashed with SIGABRT (Aborted) while exiting"));
        box.write("hang.json", testOf("life", click("Detach") + "," + click("Hang on exit")));
        const Finished run = box.reprise({"test", "hang.json"});
        CHECK(run.code == 4);
        CHECK(run.out == Has("did not exit"));
        CHECK(processId(pidAfter(run.out, "pid ")).empty());
        eventually("the detached child is gone",
                   [&] { return processId(pidAfter(run.out, "detached ")).empty(); });
    }

    TEST_CASE("Ctrl-C ends the app and still writes the report") {
        const Sandbox box;
        box.write("uitest/wait.json",
                  testOf("life", click("Hang on exit") +
                                     R"(,{"checks":[{"target":{"name":"Never"},"timeout":600000}]})"));
        Child runner({built("reprise"), "test", "--junit", "junit.xml"}, box.environment, box.folder);
        eventually("the test waits", [&] {
            return box.reprise({"log", "show", "1"}).out == Has("replayed step 1");
        });
        kill(runner.pid(), SIGINT);
        CHECK(runner.wait() == 130);
        CHECK(processId(pidAfter(runner.out(), "pid ")).empty());
        CHECK(box.read("junit.xml") == Has("CANCELLED"));
    }

    TEST_CASE("a faulty file is refused before any app starts") {
        const Sandbox box;
        box.write("uitest/a.json", R"({"version":1,"app":{"command":["touch",")" +
                                       (box / "started").string() + R"("]},"steps":[)" + click("x") + "]}");
        box.write("uitest/b.json",
                  "{\"version\":1,\n\"steps\":[{\"action\":\"menu\",\n\"paht\":[\"File\"]}]}");
        const Finished run = box.reprise({"test"});
        CHECK(run.code == 2);
        CHECK(run.err == Has("uitest/b.json:3: step 1: unknown field 'paht'. Did you mean 'path'?"));
        CHECK(!fs::exists(box / "started"));
        CHECK(box.reprise({"test", "home"}).err == Has("found no .json test"));
        CHECK(box.reprise({"test", "uitest/a.json"}).code == 3);
        CHECK(fs::exists(box / "started"));
    }

    TEST_CASE("a changed title, a new wrapper and a moved mnemonic do not break a recording") {
        Sandbox box;
        const Launched app(box, hardCase("renamed"));
        app.must("type", R"({"text":"x","target":{"ref":")" + app.ref("text \"Title\"") + "\"}}");
        app.must("click", R"({"target":{"ref":")" + app.ref("button \"Save\"") + "\"}}");
        app.must("expect", R"({"text":"Saved x","target":{"ref":")" + app.ref("#status") + "\"}}");
        app.must("expect", R"({"target":{"ref":")" + app.ref("window") + "\"}}");
        app.must("export_recorded_test", R"({"name":"form"})");
        box.environment["CHANGED"] = "1";
        CHECK(box.reprise({"test"}).out == Has("1 passed"));
    }

    TEST_CASE("a test's files are copied, and the originals stay as they are") {
        const Sandbox box;
        box.write("uitest/data/events.txt", "before\n");
        box.write("uitest/data/settings.json", "{}");
        box.write("uitest/t.json",
                  R"({"version":1,"app":{"files":"data"},"steps":[)" + click("Plain") +
                      R"(,{"checks":[{"file":"${run.dir}/events.txt","text":"before\nPlain\n"}]}]})");
        CHECK(box.reprise({"test", "--", built("hard-cases"), "life"}).out == Has("1 passed, 0 failed"));
        CHECK(box.read("uitest/data/events.txt") == "before\n");
    }
}
