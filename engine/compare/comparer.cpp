#include "engine/compare/comparer.h"

#include "engine/compare/run_differences.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

/// It takes two runs to see what varies.
constexpr std::size_t fewestRounds = 2;
constexpr std::size_t mostRounds = 16;

bool hasNeverStarted(const std::vector<ObservedRun>& runs) {
    return std::ranges::all_of(runs, [](const ObservedRun& run) { return run.front().endsRun; });
}

/// A new build that crashes as it starts has been built, and behaves differently. Any other failure to start
/// may be that of its build or of the machine.
bool endsForLackOfApp(ComparedTest& test, const OfBuilds<std::vector<ObservedRun>>& runs) {
    const auto hasCrashed = [](const ObservedRun& run) { return run.front().hasCrashed; };
    const bool lacksOld = hasNeverStarted(runs.ofOld);
    if (!lacksOld && (!hasNeverStarted(runs.ofNew) || std::ranges::all_of(runs.ofNew, hasCrashed)))
        return false;
    test.verdict = lacksOld ? BuildVerdict::OldDoesNotStart : BuildVerdict::NewDoesNotStart;
    test.notes.push_back(std::string("The start of the ") + (lacksOld ? "old" : "new") + " build " +
                         (lacksOld ? runs.ofOld : runs.ofNew).back().front().outcome.begin()->text);
    return true;
}

BuildVerdict verdictOfRuns(const RunDifferences& found) {
    if (!found.confirmed.empty())
        return BuildVerdict::Differs;
    if (found.isUnsteady || found.wantsMoreRuns)
        return BuildVerdict::Unsteady;
    return found.comparedSteps > 0 ? BuildVerdict::Same : BuildVerdict::NotCompared;
}

} // namespace

ComparedTest compareTest(ComparedTest test, const ComparisonRules& rules, const ComparisonBench& bench) {
    OfBuilds<std::vector<ObservedRun>> runs;
    RunDifferences found;
    std::set<std::size_t> lingered;
    std::set<std::size_t> lingersAt;
    while (test.runs < fewestRounds ||
           (test.runs < mostRounds && (found.wantsMoreRuns || !lingersAt.empty()))) {
        if (bench.onProgress)
            bench.onProgress(test.name + ": run " + std::to_string(test.runs + 1) + " on each build");
        // Neither build is always the first, so that a drift in the machine's load falls on both.
        const bool oldGoesFirst = test.runs % 2 == 0;
        for (const bool isOld : {oldGoesFirst, !oldGoesFirst}) {
            const std::vector<Event> events = bench.run(isOld ? Build::Old : Build::New, lingersAt);
            if (isCancelled(bench.cancelled)) {
                test.notes.emplace_back("The comparison was stopped.");
                return test;
            }
            (isOld ? runs.ofOld : runs.ofNew).push_back(observedRunOf(events, rules.names));
        }
        if (++test.runs < fewestRounds)
            continue;
        if (endsForLackOfApp(test, runs))
            return test;
        found = differencesOf(runs, test.steps, rules.comparesTime);
        // One build may only be later with an effect, so each suspected step gets a patient run.
        lingered.merge(lingersAt);
        lingersAt.clear();
        std::ranges::set_difference(found.suspectedSteps, lingered,
                                    std::inserter(lingersAt, lingersAt.end()));
    }
    test.verdict = verdictOfRuns(found);
    test.comparedSteps = found.comparedSteps;
    test.differing = std::move(found.confirmed);
    test.notes = std::move(found.notes);
    test.varying = std::move(found.varying);
    if (found.wantsMoreRuns)
        test.notes.push_back("Something seems to differ, but too few of the " + counted(test.runs, "run") +
                             " came that far to confirm it.");
    return test;
}

} // namespace reprise
