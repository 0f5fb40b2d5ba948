#include "tests/bugs/yardstick.h"

#include "formats/base/text.h"

#include <iostream>
#include <set>

namespace reprise::testing {
namespace {

std::string testFileOf(const DeskTask& task) {
    return "uitest/" + task.name + ".json";
}

Words deskWith(const std::string& bug) {
    return {"env", "ORDER_DESK_BUG=" + bug, built("buggy-desk")};
}

/// A line for each test of a report that has failed.
Words failuresIn(const json::object& report) {
    Words lines;
    for (const auto& entry : arrayAt(report, "tests")) {
        const json::object& test = entry.as_object();
        if (textAt(test, "status") == "failed")
            lines.push_back(textAt(test, "name") + ": " +
                            clipped(compactJson(objectAt(test, "result")), 260));
    }
    return lines;
}

} // namespace

Yardstick::Yardstick() {
    environment["REPRISE_SECRET_PASSWORD"] = clerksPassword;
}

void Yardstick::record(const DeskTask& task) const {
    CAPTURE(task.name);
    // The last task may have left the pointer where the app reacts to it.
    REQUIRE(run({"xdotool", "mousemove", "0", "999"}).code == 0);
    const Launched app(*this, {built("order-desk")}, {}, {"record", task.name});
    const Hands hands(*this, app);
    eventually("the palette shows", [&] {
        return run({"xwininfo", "-name", "Reprise"}).out == Has("IsViewable");
    });
    hands.awaitFocus("Order Desk");
    task.show(Clerk(hands));
    hands.keys({"ctrl+alt+shift+d"});
    eventually("the test is exported", [&] { return !read(testFileOf(task)).empty(); });
    REQUIRE(read(testFileOf(task)) != Has("\"checks\""));
}

std::string Yardstick::trailOf(const DeskTask& task, const std::string& bug) const {
    const Launched app(*this, deskWith(bug), {"--fresh", "--mode", "background"});
    const std::string runDir = textAt(app.must("session"), "runDir");
    const json::object test = parse(read(testFileOf(task)));
    std::string trail;
    for (const auto& entry : arrayAt(test, "steps")) {
        json::object step = entry.as_object();
        if (textAt(step, "action") == "wait")
            continue;
        const json::object result = app.call("batch", "{\"steps\":[" + compactJson(step) + "]}");
        INFO(compactJson(result));
        // What has kept a step from running is in the trail already.
        if (result.contains("reason")) {
            REQUIRE(!bug.empty());
            return trail;
        }
        std::string shown;
        eventually("no order is being placed", [&] {
            return (shown = app.text("snapshot", R"({"maxBytes":30000})")) != Has("Placing the order");
        });
        trail += replaced(shown, runDir, "RUN");
    }
    for (const auto& file : std::set<fs::path>(fs::directory_iterator(runDir), fs::directory_iterator()))
        trail += file.filename().string() + ":\n" + readFile(file) + "(end)\n";
    return trail;
}

void Yardstick::requireBugsToShow(const DeskTask& task) const {
    CAPTURE(task.name);
    const std::string sound = trailOf(task, {});
    REQUIRE(trailOf(task, {}) == sound);
    for (const std::string& bug : task.bugs) {
        CAPTURE(bug);
        // A trail that only ends early has shown nothing.
        REQUIRE(!sound.starts_with(trailOf(task, bug)));
    }
}

void Yardstick::acceptProposals(const DeskTask& task, Words options) const {
    options.insert(options.begin(), {"prove", testFileOf(task), "--accept"});
    const Finished proof = reprise(options);
    std::cout << proof.out << std::flush;
    INFO(proof.err);
    CHECK(proof.code == 0);
}

json::object Yardstick::runTests(Words options, const Words& app) const {
    options.insert(options.begin(), {"test", "--json", "--trace", "off", "--jobs", "2"});
    options.emplace_back("--");
    options.insert(options.end(), app.begin(), app.end());
    const Finished finished = reprise(options);
    INFO(finished.err);
    REQUIRE((finished.code == 0 || finished.code == 4));
    return parse(finished.out);
}

Words Yardstick::missedOf(const Words& bugs) const {
    const auto failuresWith = [this](const std::string& bug) {
        return failuresIn(runTests({"--fail-fast", "--step-timeout", "2000"}, deskWith(bug)));
    };
    // Otherwise a test that always fails would catch every bug.
    REQUIRE(joined(failuresWith({}), "\n") == "");
    Words missed;
    for (const std::string& bug : bugs) {
        const Words failures = failuresWith(bug);
        if (failures.empty())
            missed.push_back(bug);
        std::cout << (failures.empty() ? "  MISSED " + bug : "  caught " + bug + " by " + failures.front())
                  << std::endl;
    }
    return missed;
}

int Yardstick::falseFailures(int runs) const {
    const json::object report = runTests({"--repeat", std::to_string(runs)}, {built("order-desk")});
    const Words failures = failuresIn(report);
    for (const std::string& failure : failures)
        std::cout << "  FALSE FAILURE " << failure << std::endl;
    REQUIRE(numberAt(report, "skipped") == 0);
    return static_cast<int>(failures.size());
}

} // namespace reprise::testing
