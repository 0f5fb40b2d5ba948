#include "formats/base/text.h"
#include "tests/bench/bench.h"
#include "tests/support/connection.h"
#include "tests/support/person.h"

#include <iostream>

using namespace reprise;
using namespace reprise::testing;

namespace {

constexpr const char* addButton = R"({"role":"button","name":"Add"})";

std::string countIs(int count) {
    return R"({"target":{"id":"count"},"text":")" + std::to_string(count) + "\"}";
}

struct Bench : Sandbox, Launched, Connection {
    Bench(int widgets, int rows, const Words& options = {"--fresh", "--palette", "off"})
        : Launched(*this, benchApp(widgets, rows), options), Connection(port) {}

    void clickAndExpect() {
        Connection::call("click", std::string(R"({"target":)") + addButton + "}");
        Connection::call("expect", countIs(++clicks));
    }
    void clickRow(const std::string& row) const {
        Connection::call("click", R"({"target":{"role":"table","row":)" + row + "}}");
    }
    /// For one step of a replay of 1,000 that `step` gives.
    double replay(const std::function<std::string()>& step, const std::string& trace = "off") const {
        Words steps(1000);
        std::ranges::generate(steps, step);
        write("uitest/t.json", R"({"version":1,"steps":[)" + joined(steps, ",") + "]}");
        return microsecondsOf([&] {
                   Connection::call("run_recorded_test",
                                    R"({"name":"t","reset":false,"trace":")" + trace + "\"}");
               }) /
               1000;
    }
    double replayClicks(const std::string& trace = "off") {
        return replay(
            [&] {
                return std::string(R"({"action":"click","target":)") + addButton + R"(,"checks":[)" +
                       countIs(++clicks) + "]}";
            },
            trace);
    }
    double replayRows() const {
        return replay([row = 0]() mutable {
            return R"({"action":"click","target":{"role":"table","row":)" + std::to_string(1 + ++row % 2) +
                   "}}";
        });
    }

    int clicks = 0;
};

} // namespace

TEST_SUITE("bench") {

    TEST_CASE("replayed steps") {
        Bench small(0, 20);
        Bench wide(2000, 20);
        const Bench tall(0, 1'000'000);
        std::array<std::vector<double>, 6> times;
        for (int round = 0; round < 5; ++round) {
            std::size_t at = 0;
            for (const double time : {baselineOf(small, benchApp(0, 20), "qtest"), small.replayClicks(),
                                      small.replayClicks("on-failure"), wide.replayClicks(),
                                      small.replayRows(), tall.replayRows()})
                times.at(at++).push_back(time);
        }
        report("A replayed click and its check", medianOf(times[1]), "QTest", medianOf(times[0]), 2);
        report("The same, with frames for a trace", medianOf(times[2]), "QTest", medianOf(times[0]), 2);
        report("A replayed click among 2,000 widgets", medianOf(times[3]), "small app", medianOf(times[1]),
               2);
        report("A replayed click on a visible row of 1,000,000", medianOf(times[5]), "of 20",
               medianOf(times[4]), 2);
    }

    TEST_CASE("steps over MCP") {
        Bench small(0, 20);
        Bench wide(2000, 20);
        const Bench tall(0, 1'000'000);
        int row = 0;
        const auto times = mediansOf(500, {[&] { small.clickAndExpect(); }, [&] { wide.clickAndExpect(); },
                                           [&] { small.clickRow(std::to_string(1 + ++row % 2)); },
                                           [&] { tall.clickRow(std::to_string(1 + ++row % 2)); }});
        report("click and expect among 2,000 widgets", times[1], "small app", times[0], 2);
        report("click on a visible row of 1,000,000", times[3], "of 20", times[2], 2);
    }

    TEST_CASE("a row by value") {
        const Bench tenth(0, 100'000);
        const Bench tall(0, 1'000'000);
        tall.clickRow("1");
        const double before = statusOf(tall.appPid(), "VmRSS");
        const auto times = mediansOf(10, {[&] { tenth.clickRow(R"({"Key":"K100000"})"); },
                                          [&] { tall.clickRow(R"({"Key":"K1000000"})"); }});
        report("The last row of 1,000,000 by value", times[1], "10 times that of 100,000", 10 * times[0],
               1.2);
        report("The app's memory after that", statusOf(tall.appPid(), "VmRSS"), "before", before, 1.02, "kB");
    }

    TEST_CASE("a snapshot") {
        const Bench wide(2000, 20);
        const std::string whole = R"({"maxBytes":1000000})";
        std::vector<double> snapshots;
        std::vector<double> walks;
        for (int round = 0; round < 9; ++round) {
            snapshots.push_back(
                mediansOf(20, {[&] { wide.Connection::call("snapshot", whole, "Run 1999"); }})[0]);
            walks.push_back(baselineOf(wide, benchApp(2000, 20), "walk"));
        }
        report("A snapshot of 2,000 widgets", medianOf(snapshots), "QAccessible", medianOf(walks), 1.0 / 3);
        report("Its size", static_cast<double>(wide.text("snapshot", whole).size()), "allowed", 60'000, 1,
               "B");
    }

    TEST_CASE("memory over 100,000 steps") {
        Bench small(0, 20);
        const auto hostAfter = [&](int steps) {
            for (int step = 0; step < steps; step += 2)
                small.clickAndExpect();
            return statusOf(small.host.pid(), "VmRSS");
        };
        small.must("recording", R"({"op":"stop"})");
        const double early = hostAfter(2000);
        const double late = hostAfter(100'000);
        report("The host after 100,000 steps", late, "after 2,000", early, 1.1, "kB");
        small.must("recording", R"({"op":"start"})");
        std::cout << "        An open recording holds "
                  << std::lround((hostAfter(20'000) - late) * 1024 / 10'000)
                  << " B for each click with its check\n";

        Child alone({"env", "QT_QPA_PLATFORM=offscreen", built("bench-app"), "0", "20"}, small.environment,
                    small.folder);
        eventually("it is idle", [&] {
            return small.run({"cat", "/proc/" + std::to_string(alone.pid()) + "/wchan"}).out == Has("poll");
        });
        report("The probe after them", statusOf(small.appPid(), "VmRSS") - statusOf(alone.pid(), "VmRSS"),
               "allowed", 10'000, 1, "kB");
    }
}

TEST_SUITE("bench-x11") {

    TEST_CASE("against xdotool") {
        Bench small(0, 20, {"--fresh", "--palette", "off", "--mode", "background"});
        Bench shown(0, 20);
        const Hands hands(shown, shown);
        hands.awaitFocus("Bench");
        Bench other(0, 20);
        Hands(other, other).awaitFocus("Bench");
        const Box button = Hands(other, other).find(addButton);
        const auto xdotool = [&] {
            microsecondsToAnswer(other, {"/usr/bin/xdotool", "mousemove", std::to_string(button.x + 9),
                                         std::to_string(button.y + 9), "mousedown", "1", "mouseup", "1"});
            microsecondsToAnswer(other, {"/usr/bin/xdotool", "getwindowfocus", "getwindowname"});
        };
        const auto times =
            mediansOf(300, {xdotool, [&] { small.clickAndExpect(); }, [&] { shown.clickAndExpect(); }});
        report("click and expect, offscreen", times[1], "xdotool's click and read", times[0], 1.0 / 7);
        report("click and expect, on X11", times[2], "xdotool's click and read", times[0], 1.0 / 7);
    }

    TEST_CASE("recording's cost to an input event") {
        for (const int widgets : {0, 2000}) {
            const auto eventTime = [&](bool records) {
                const Bench app(widgets, 20, {"--fresh", "--palette", records ? "on" : "off"});
                if (records)
                    eventually("it records", [&] {
                        return app.must("recording", R"({"op":"start"})"),
                               textAt(app.must("session"), "person") == "recording";
                    });
                app.must("press", R"({"keys":"Enter","target":{"name":"Note"}})");
                eventually("it has measured", [&] { return !app.file("input.txt").empty(); });
                REQUIRE((numberAt(app.must("recording"), "count") > 100) == records);
                return std::stod(app.file("input.txt"));
            };
            report("Added to an input event by recording, with " + std::to_string(widgets) + " more widgets",
                   eventTime(true) - eventTime(false), "allowed", 1000, 1);
        }
    }
}
