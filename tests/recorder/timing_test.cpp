#include "tests/support/launched.h"

#include <csignal>
#include <future>

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("driving") {

    TEST_CASE("a late effect is waited for, and the handler ran once") {
        const Case app("late");
        app.steps(
            R"([{"action":"click","target":{"name":"Order"},"checks":[{"target":{"id":"status"},"text":"Ordered"}]},
                  {"action":"click","target":{"name":"Summon"}},{"action":"click","target":{"name":"Latecomer"}}])");
        app.click("Slide");
        CHECK(app.events() == "Order\nSummon\nLatecomer\nSlide\nslid\n");
    }

    TEST_CASE("an app that never rests neither stalls a step nor passes a check early") {
        const Case app("restless");
        app.click("Work");
        app.must("expect", R"({"target":{"id":"status"},"text":"Done"})");
        CHECK(app.events() == "Work\nworked\n");
        CHECK(app.failure("expect", R"({"target":{"id":"status"},"text":"Never","timeout":200})") ==
              Has("EXPECTATION"));
    }

    TEST_CASE("a wrong check fails the same way over MCP and in a test run") {
        const Case app("late");
        for (const std::string check : {R"({"target":{"name":"Nowhere"},"timeout":50})",
                                        R"({"target":{"id":"status"},"text":"Never","timeout":50})",
                                        R"({"target":{"id":"status"},"state":["disabeld"]})"}) {
            const json::object live = app.call("expect", check);
            app.write("check.json", R"({"version":1,"steps":[{"checks":[)" + check + "]}]}");
            const Finished run = app.reprise({"test", "check.json", "--", built("hard-cases"), "late"});
            REQUIRE(live.contains("reason"));
            CHECK(run.code == (textAt(live, "reason") == "BAD_INPUT" ? 2 : 4));
            CHECK(run.out + run.err == Has(textAt(live, "message")));
        }
    }

    TEST_CASE("a Qt child process is untouched") {
        const Case app("life");
        app.click("Spawn");
        CHECK(app.events() == "Spawn\nchild untouched\n");
    }

    TEST_CASE("when the app quits, waiting calls are answered and the exit code is its own") {
        Case app("life");
        auto waiting = std::async(std::launch::async, [&] {
            return app.call(
                "batch",
                R"({"steps":[{"action":"click","target":{"name":"Plain"}},{"checks":[{"target":{"name":"Never"}}]}]})");
        });
        eventually("the call waits", [&] { return app.read("events.txt") == "Plain\n"; });
        kill(app.appPid(), SIGTERM);
        CHECK(textAt(waiting.get(), "reason") == "APP_CRASHED");

        Case quitting("life");
        CHECK(member(quitting.click("Quit"), "exited") == "0");
        CHECK(quitting.host.wait() == 0);
        Case failing("life");
        CHECK(failing.failure("click", R"({"target":{"name":"Give up"}})") == Has("exited with code 7"));
        CHECK(failing.host.wait() == 7);
    }

    TEST_CASE("a crash is a result with signal and output, and the export reproduces it") {
        Case app("life");
        app.click("Plain");
        const json::object crash = app.call("click", R"({"target":{"ref":")" + app.ref("\"Crash\"") + "\"}}");
        CHECK(textAt(crash, "reason") == "APP_CRASHED");
        CHECK(textAt(crash, "signal") == "SIGSEGV");
        CHECK(textAt(crash, "output") == Has("last words"));
        eventually("the host says that it stays", [&] { return app.host.err() == Has("stays up"); });
        CHECK(app.reprise({"--port", std::to_string(app.port), "snapshot"}).code == 3);
        app.must("export_recorded_test", R"({"name":"crash"})");
        const Finished run = app.reprise({"test"});
        CHECK(run.code == 4);
        CHECK(run.out == Has("step 2: Click button 'Crash'\n  APP_CRASHED"));
    }

    TEST_CASE("a freeze is a result, and a step given up during it never fires later") {
        const Case app("life");
        CHECK(app.failure("click", R"({"target":{"name":"Freeze"},"timeout":100})") ==
              Has("APP_UNRESPONSIVE"));
        CHECK(app.failure("click", R"({"target":{"name":"Print"},"timeout":100})") ==
              Has("APP_UNRESPONSIVE"));
        app.write("thaw", "");
        app.click("Plain");
        CHECK(app.events() == "Freeze\nthawed\nPlain\n");
    }

    TEST_CASE(
        "each typed key comes by itself, after what the one before has queued, and the text is painted") {
        const Case app("keystrokes");
        app.must("type", R"({"target":{"name":"Word"},"text":"abc"})");
        CHECK(app.events() == "down a\nqueued a\nup a\ndown b\nqueued ab\nup b\ndown c\nqueued abc\nup c\n");
        CHECK(app.file("state.txt") == "abc");
    }

    TEST_CASE("reading what a delegate paints makes the app print nothing") {
        const Case app("unseen");
        app.must("expect", R"({"target":{"name":"Prices","row":1,"column":"Price"},"text":"882.00"})");
        app.must("read", R"({"target":{"name":"Prices","row":1,"column":"Price"}})");
        CHECK(app.host.err() != Has("QPaintDevice"));
    }
}
