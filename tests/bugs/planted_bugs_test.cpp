#include "fixtures/order-desk/bugs.h"
#include "formats/base/text.h"
#include "tests/bugs/yardstick.h"

#include <iostream>

using namespace reprise;
using namespace reprise::testing;

namespace {

Words bugsOfAllTasks() {
    Words bugs;
    for (const DeskTask& task : deskTasks())
        bugs.insert(bugs.end(), task.bugs.begin(), task.bugs.end());
    return bugs;
}

/// Prints and gives the percentage of the bugs that the tests catch.
std::size_t shareCaught(const Yardstick& yardstick, const std::string& which) {
    std::cout << "Tests " << which << ":" << std::endl;
    const Words missed = yardstick.missedOf(bugsOfAllTasks());
    const std::size_t caught = plantedBugs.size() - missed.size();
    const std::size_t share = 100 * caught / plantedBugs.size();
    std::cout << "Tests " << which << " catch " << caught << " of " << plantedBugs.size() << " bugs ("
              << share << "%).\n";
    for (const std::string& bug : missed)
        std::cout << "  missed " << bug << ": "
                  << std::ranges::find(plantedBugs, bug, &PlantedBug::name)->description << "\n";
    std::cout << std::flush;
    return share;
}

} // namespace

TEST_SUITE("bugs") {

    TEST_CASE(
        "demonstrations with the proposed checks catch nine in ten planted bugs, and pass without one") {
        const Yardstick yardstick;
        for (const DeskTask& task : deskTasks()) {
            yardstick.record(task);
            yardstick.requireBugsToShow(task);
        }
        shareCaught(yardstick, "with no checks");

        for (const DeskTask& task : deskTasks())
            yardstick.acceptProposals(task);
        CHECK(shareCaught(yardstick, "with the proposed checks") >= 90);

        const int runs = std::getenv("REPRISE_SOAK_RUNS") ? std::stoi(soakRuns()) : 100;
        const int failures = yardstick.falseFailures(runs);
        std::cout << counted(failures, "false failure") << " in " << counted(runs, "run") << " of each of "
                  << counted(deskTasks().size(), "test") << " on the sound app." << std::endl;
        CHECK(failures == 0);
    }
}

TEST_SUITE("bug-sample") {

    TEST_CASE("each planted bug belongs to one task") {
        Words planted;
        for (const PlantedBug& bug : plantedBugs)
            planted.emplace_back(bug.name);
        CHECK(std::ranges::is_permutation(planted, bugsOfAllTasks()));
    }

    TEST_CASE("only buggy-desk has bugs, and it refuses an unknown one") {
        const Sandbox box;
        const Finished unknown = box.run({"env", "ORDER_DESK_BUG=typo", built("buggy-desk")});
        CHECK(unknown.code == 1);
        CHECK(unknown.err == Has("names no bug: 'typo'"));
        CHECK(box.reprise({"test", inSource("fixtures/uitest/orders/delete-keep.json"), "--", "env",
                           "ORDER_DESK_BUG=keep-deletes", built("order-desk")})
                  .code == 0);
    }

    TEST_CASE("a demonstration misses three planted bugs, and catches them with the proposed checks") {
        const DeskTask& task = *std::ranges::find(deskTasks(), "browse-the-categories", &DeskTask::name);
        const Yardstick yardstick;
        yardstick.record(task);
        CHECK(yardstick.missedOf(task.bugs) == task.bugs);
        yardstick.acceptProposals(task, {"--step-timeout", "2000"});
        CHECK(joined(yardstick.missedOf(task.bugs), " ") == "");
    }
}
