#include "tests/bench/driven_app.h"
#include "tests/support/person.h"

#include <iostream>

using namespace reprise;
using namespace reprise::testing;

TEST_SUITE("bench") {

    TEST_CASE("replayed steps") {
        DrivenApp small(benchApp(0, 20));
        DrivenApp wide(benchApp(2000, 20));
        const DrivenApp tall(benchApp(0, 1'000'000));
        std::array<std::vector<double>, 6> times;
        for (int round = 0; round < 5; ++round) {
            std::size_t at = 0;
            for (const double time : {baselineOf(small, benchApp(0, 20), "qtest"), small.replayClicks(),
                                      small.replayClicks("on-failure"), wide.replayClicks(),
                                      small.replayRows(), tall.replayRows()})
                times.at(at++).push_back(time);
        }
        report("A replayed click and its check", medianOf(times[1]), "QTest", medianOf(times[0]), 3);
        report("The same, with frames for a trace", medianOf(times[2]), "QTest", medianOf(times[0]), 3);
        report("A replayed click among 2,000 widgets", medianOf(times[3]), "small app", medianOf(times[1]),
               2);
        report("A replayed click on a visible row of 1,000,000", medianOf(times[5]), "of 20",
               medianOf(times[4]), 2);
    }

    TEST_CASE("steps over MCP") {
        DrivenApp small(benchApp(0, 20));
        DrivenApp wide(benchApp(2000, 20));
        const DrivenApp tall(benchApp(0, 1'000'000));
        int row = 0;
        const auto times = mediansOf(500, {[&] { small.clickAndExpect(); }, [&] { wide.clickAndExpect(); },
                                           [&] { small.clickRow(std::to_string(1 + ++row % 2)); },
                                           [&] { tall.clickRow(std::to_string(1 + ++row % 2)); }});
        report("click and expect among 2,000 widgets", times[1], "small app", times[0], 2);
        report("click on a visible row of 1,000,000", times[3], "of 20", times[2], 2);
    }

    TEST_CASE("a row by value") {
        const DrivenApp tenth(benchApp(0, 100'000));
        const DrivenApp tall(benchApp(0, 1'000'000));
        tall.clickRow("1");
        const double before = statusOf(tall.appPid(), "VmRSS");
        const auto times = mediansOf(10, {[&] { tenth.clickRow(R"({"Key":"K100000"})"); },
                                          [&] { tall.clickRow(R"({"Key":"K1000000"})"); }});
        report("The last row of 1,000,000 by value", times[1], "10 times that of 100,000", 10 * times[0],
               1.2);
        report("The app's memory after that", statusOf(tall.appPid(), "VmRSS"), "before", before, 1.02, "kB");
    }

    TEST_CASE("a snapshot") {
        const DrivenApp wide(benchApp(2000, 20));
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
        DrivenApp small(benchApp(0, 20));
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
        DrivenApp small(benchApp(0, 20), {"--fresh", "--palette", "off", "--mode", "background"});
        DrivenApp shown(benchApp(0, 20));
        const Hands hands(shown, shown);
        hands.awaitFocus("Bench");
        DrivenApp other(benchApp(0, 20));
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

    TEST_CASE("against the first release") {
        const char* released = std::getenv("REPRISE_BENCH_RELEASE");
        REQUIRE_MESSAGE(released, "REPRISE_BENCH_RELEASE must name the `reprise` of commit 5520053.");
        DrivenApp then(benchApp(0, 20), DrivenApp::usualOptions, released);
        DrivenApp now(benchApp(0, 20));
        const auto times = mediansOf(2000, {[&] { then.clickWithCheck(); }, [&] { now.clickWithCheck(); }});
        report("A click with its check as one call, on X11", times[1], "commit 5520053", times[0], 0.6);
    }

    TEST_CASE("typing") {
        DrivenApp small(benchApp(0, 20));
        const std::array texts{"the quick brown fox.", "jumps over lazy dogs"};
        std::size_t round = 0;
        const auto type = [&] {
            small.Connection::call("type", std::string(R"({"target":{"name":"Note"},"text":")") +
                                               texts.at(++round % 2) + "\"}");
        };
        const auto times = mediansOf(500, {[&] { small.clickWithCheck(); }, type});
        report("Typing 20 characters, on X11", times[1], "a click", times[0], 3);
    }

    TEST_CASE("recording's cost to an input event") {
        std::vector<std::pair<std::string, Words>> apps{{"in a small app", benchApp(0, 20)},
                                                        {"among 2,000 widgets", benchApp(2000, 20)},
                                                        {"among 20,000 widgets", benchApp(20'000, 20)}};
        if (withQuick)
            apps.emplace_back("among 5,000 Quick buttons", benchScene(5000));
        for (const auto& [where, command] : apps) {
            // Two processes of a large app differ by more than is measured here, so one takes both parts.
            const DrivenApp app(command, {"--fresh", "--palette", "on"});
            const auto eventTime = [&app](bool records) {
                eventually("it records, or has stopped", [&] {
                    app.text("recording", records ? R"({"op":"start"})" : R"({"op":"stop"})");
                    return (textAt(app.must("session"), "person") == "recording") == records;
                });
                const auto before = numberAt(app.must("recording"), "count");
                fs::remove(fs::path(textAt(app.must("session"), "runDir")) / "input.txt");
                app.must("press", R"({"keys":"Enter","target":{"name":"Note"}})");
                eventually("it has measured", [&] { return !app.file("input.txt").empty(); });
                eventually("it has the clicks only if it records", [&] {
                    return (numberAt(app.must("recording"), "count") > before + 200) == records;
                });
                return std::stod(app.file("input.txt"));
            };
            std::vector<double> added(3);
            for (double& time : added) {
                time = eventTime(true);
                time -= eventTime(false);
            }
            report("Added to an input event by recording, " + where, medianOf(added), "allowed", 1000, 1);
        }
    }
}
