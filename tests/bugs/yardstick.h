#pragma once

#include "tests/bugs/tasks.h"

namespace reprise::testing {

/// A project whose tests are recorded tasks, and what they make of Order Desk's planted bugs.
class Yardstick : public Sandbox {
public:
    Yardstick();

    /// Shows the task to the recorder in the sound app, and presses Done.
    void record(const DeskTask& task) const;
    /// Requires that each of the task's bugs changes what the app shows or saves on the way. This asks
    /// neither the recorded effects nor any check.
    void requireBugsToShow(const DeskTask& task) const;
    /// Proves the task's test, and adds every check that the proof proposes.
    void acceptProposals(const DeskTask& task, Words options = {}) const;

    /// Runs the tests against each of these bugs, prints what comes of it, and gives those that all pass
    /// with.
    Words missedOf(const Words& bugs) const;
    /// How many runs fail on the sound app, when each test is run so many times.
    int falseFailures(int runs) const;

private:
    /// The whole screen after each step, and then the files that the app has saved. The sound app has no
    /// `bug`.
    std::string trailOf(const DeskTask& task, const std::string& bug) const;
    /// The report of `reprise test`.
    json::object runTests(Words options, const Words& app) const;
};

} // namespace reprise::testing
