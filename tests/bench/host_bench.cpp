#include "tests/bench/bench.h"
#include "tests/support/connection.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <iostream>
#include <thread>

using namespace reprise;
using namespace reprise::testing;
using namespace std::chrono_literals;

namespace {

Words launchCommand() {
    return {built("reprise"), "launch", "--port", "0", "--fresh", "--", built("bench-app"), "0", "20"};
}

} // namespace

TEST_SUITE("bench") {

    TEST_CASE("a call from the command line") {
        const Sandbox box;
        const Launched app(box, benchApp(0, 20));
        std::vector<double> calls;
        std::vector<double> empties;
        for (int round = 0; round < 200; ++round) {
            calls.push_back(microsecondsToAnswer(box, {built("reprise"), "--port", std::to_string(app.port),
                                                       "read", R"({"target":{"id":"count"}})"}));
            empties.push_back(microsecondsToAnswer(box, {built("empty")}));
        }
        report("One call from the command line", medianOf(calls), "an empty C++ program", medianOf(empties),
               3);
    }

    TEST_CASE("launch") {
        const Sandbox box;
        std::vector<double> launches;
        std::vector<double> starts;
        for (int round = 0; round < 30; ++round) {
            launches.push_back(microsecondsToAnswer(box, launchCommand(), [](const std::string& line) {
                Connection(portsIn(line).at(0)).call("click", R"({"target":{"name":"Add"}})");
            }));
            starts.push_back(microsecondsToAnswer(box, {built("bench-app"), "0", "20", "start"},
                                                  [](const std::string&) {}));
        }
        report("From launch through the first step", medianOf(launches), "the app's own start",
               medianOf(starts), 1.25);
    }

    TEST_CASE("launch after a long recording") {
        const std::array<Sandbox, 2> boxes;
        for (const auto& [box, steps] : {std::pair(&boxes.front(), 10), {&boxes.back(), 20'000}}) {
            const Launched app(*box, benchApp(0, 20));
            const Connection host(app.port);
            for (int step = 0; step < steps; ++step)
                host.call("recording", R"({"op":"insert","step":{"action":"press","keys":"A"}})", "count");
            app.must("recording", R"({"op":"stop"})");
        }
        std::array<std::vector<double>, 2> times;
        for (std::size_t round = 0; round < 40; ++round)
            times.at(round % 2).push_back(
                microsecondsToAnswer(boxes.at(round % 2), launchCommand(), [](const std::string&) {}));
        report("Launch with a finished recording of 20,000 steps in the log", medianOf(times[1]), "of 10",
               medianOf(times[0]), 1.25);
    }

    TEST_CASE("an idle probe") {
        const Sandbox box;
        const Launched app(box, benchApp(0, 20));
        app.click("Add");
        // Time itself is what is measured here.
        std::this_thread::sleep_for(1s);
        const int pid = app.appPid();
        const double before = statusOf(pid, "voluntary_ctxt_switches");
        std::this_thread::sleep_for(3s);
        std::cout << "        Wake-ups of an app with an idle probe in 3 s: "
                  << statusOf(pid, "voluntary_ctxt_switches") - before << "\n";
    }

    TEST_CASE("a long recording in a large log") {
        const Sandbox little;
        const Sandbox large;
        large.reprise({"log"});
        SQLite::Database((large / "state/log.sqlite").string(), SQLite::OPEN_READWRITE).exec(R"sql(
            INSERT INTO recordings (purpose) VALUES ('run');
            WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT 900000)
            INSERT INTO events (time, actor, recording, kind, payload)
            SELECT n, 'runner', 1, 'replayed', '{"at":0,"result":{"passed":true,"ms":1}}' FROM numbers)sql");
        const std::array apps{Launched(little, benchApp(0, 20)), Launched(large, benchApp(0, 20))};
        const std::array hosts{Connection(apps[0].port), Connection(apps[1].port)};
        const std::string append = R"({"op":"insert","step":{"action":"click","target":{"name":"Add"}}})";
        for (int event = 0; event < 100'100; ++event)
            hosts.at(event < 100 ? 0 : 1).call("recording", append, "count");

        for (const auto& [what, few, many] :
             {std::array<std::string, 3>{"Append", append, append},
              {"Undo", R"({"op":"undo"})", R"({"op":"undo"})"},
              {"List a page", R"({"from":51,"to":100})", R"({"from":99951,"to":100000})"}}) {
            const std::array arguments{few, many};
            const auto times = mediansOf(100, {[&] { hosts[0].call("recording", arguments[0], "count"); },
                                               [&] { hosts[1].call("recording", arguments[1], "count"); }});
            report(what + " with 100,000 events, in a log of 1,000,000", times[1], "with 100", times[0], 2);
        }
    }
}
