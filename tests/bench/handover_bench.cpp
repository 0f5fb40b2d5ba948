#include "engine/base/clock.h"
#include "engine/leases/resources.h"
#include "tests/bench/bench.h"
#include "tests/support/sandbox.h"

#include <iostream>
#include <thread>

using namespace reprise;
using namespace reprise::testing;
using namespace std::chrono_literals;

namespace {

/// User and system time so far, in the kernel's ticks.
int cpuTicks(int pid) {
    const Finished run =
        Sandbox().run({"awk", "{print $14 + $15}", "/proc/" + std::to_string(pid) + "/stat"});
    return std::stoi(run.out);
}

} // namespace

TEST_SUITE("bench") {

    TEST_CASE("hand-over of a shared resource to a waiting process") {
        constexpr int rounds = 50;
        const Sandbox box;
        fs::create_directory(box / "state");
        EventLog log(box / "state/log.sqlite", wallClock);
        Resources resources(box / "state", log, wallClock);
        std::vector<double> handovers;
        std::vector<double> starts;
        for (int round = 0; round < rounds; ++round) {
            resources.acquire("db", {"ann", "ann", usualLeaseMs}, 0ms, {});
            Child waiter({built("reprise"), "lease", "wait", "db", "--owner", "bo"}, box.environment,
                         box.folder);
            eventually("it waits", [&] { return waiter.err() == Has("in line"); });
            if (round == 0) {
                const int before = cpuTicks(waiter.pid());
                std::this_thread::sleep_for(3s);
                std::cout << "CPU ticks of a waiter in 3 s: " << cpuTicks(waiter.pid()) - before << "\n";
            }
            handovers.push_back(0.001 * microsecondsOf([&] {
                                    resources.release("db", {"ann", "ann"});
                                    REQUIRE(waiter.wait() == 0);
                                }));
            resources.release("db", {"bo", "bo"});
            starts.push_back(0.001 * microsecondsOf([&] { box.run({"true"}); }));
        }
        std::ranges::sort(handovers);
        std::ranges::sort(starts);
        std::cout << "From release to the waiter's exit: median " << handovers[rounds / 2] << " ms, worst "
                  << handovers.back() << " ms; " << handovers[rounds / 2] / starts[rounds / 2]
                  << " times running `true` (" << starts[rounds / 2] << " ms)\n";
    }
}
