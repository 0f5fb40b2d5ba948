#include "engine/explore/explorer.h"

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "formats/base/overloaded.h"
#include "formats/base/text.h"
#include "formats/steps/base/sentence.h"

#include <cmath>

namespace reprise {
namespace {

std::string describeAvoided(const Aim& aim) {
    return std::visit(Overloaded{[](const Target& target) { return describeTarget(target); },
                                 [](const std::string& name) { return inQuotes(name); },
                                 [](const Strings& path) { return describePath(path); }},
                      aim);
}

/// A misspelt invariant would never fail, and a misspelt entry of `avoid` would protect nothing.
Strings warningsAfter(const SharedWalks& walks) {
    const WalkRemarks& remarks = walks.remarks;
    Strings warnings;
    for (const auto& [start, failure] : remarks.failedStarts)
        warnings.push_back("could not start from " + walks.bench.starts[start].name + ": " + failure.message);
    for (std::size_t at = 0; at < walks.settings.invariants.size(); ++at) {
        const auto refused = remarks.refusedInvariants.find(at);
        if (!remarks.checkedInvariants.contains(at))
            warnings.push_back("invariant " + std::to_string(at + 1) + " (" +
                               describeCheck(walks.settings.invariants[at]) + ") was never checked: " +
                               (refused == remarks.refusedInvariants.end() ? "its target was never shown"
                                                                           : refused->second));
    }
    for (std::size_t at = 0; at < walks.settings.avoid.size(); ++at)
        if (!remarks.avoided.contains(at))
            warnings.push_back("'avoid' names " + describeAvoided(walks.settings.avoid[at]) +
                               ", and nothing that was seen is called that. Check its spelling");
    return warnings;
}

/// Stacks that differ may still end in the same short test, and one cause may log several errors.
void mergeEqualTests(std::vector<ReproducedFault>& faults) {
    const auto areEqual = [](const Reproduction& one, const Reproduction& other) {
        return one.doubt.empty() && other.doubt.empty() && one.fault.kind == other.fault.kind &&
               (isSameFault(one.fault, other.fault) ||
                std::ranges::equal(one.test.entries, other.test.entries, {}, &Entry::step, &Entry::step));
    };
    std::vector<ReproducedFault> merged;
    for (ReproducedFault& fault : faults) {
        const auto same = std::ranges::find_if(merged, [&](const ReproducedFault& each) {
            return areEqual(each.reproduction, fault.reproduction);
        });
        if (same == merged.end()) {
            merged.push_back(std::move(fault));
            continue;
        }
        const SeenFault& further = fault.reproduction.fault;
        if (!further.error || isSameFault(further, same->reproduction.fault)) {
            same->timesSeen += fault.timesSeen;
            continue;
        }
        // The test must go on failing until that error has gone too.
        same->reproduction.fault.message += "\nalso, " + further.message;
        std::erase_if(same->reproduction.test.allow,
                      [&](const std::string& pattern) { return isAllowed({pattern}, further.error->text); });
    }
    faults = std::move(merged);
}

std::vector<ReproducedFault> reproduceAll(const std::vector<MergedFault>& seen, std::size_t jobs,
                                          const ExploreBench& bench) {
    std::vector<ReproducedFault> faults;
    std::set<std::string> names;
    for (const MergedFault& each : seen) {
        std::string name = nameFor(each.fault);
        for (int number = 2; !names.insert(name).second; ++number)
            name = nameFor(each.fault) + "-" + std::to_string(number);
        faults.push_back({name, each.timesSeen});
    }
    std::atomic<std::size_t> next = 0;
    inParallel(std::min(jobs, seen.size()), [&](std::size_t /*job*/) {
        for (std::size_t at = next++; at < seen.size(); at = next++) {
            bench.onProgress("Confirming and shrinking " + std::to_string(at + 1) + " of " +
                             std::to_string(seen.size()) + ": " + faults[at].name);
            faults[at].reproduction = reproduce(seen[at], faults[at].name, bench);
        }
    });
    mergeEqualTests(faults);
    return faults;
}

} // namespace

Explored explore(const ExploreSettings& settings, const ExploreBench& bench) {
    constexpr std::int64_t progressInterval = 250;
    const std::int64_t began = bench.clock();
    SharedWalks walks{settings, bench, began + settings.time.count()};
    const auto extent = [&] {
        ExploredExtent now{std::round(static_cast<double>(bench.clock() - began) / 100) / 10, walks.actions,
                           walks.walks};
        walks.model.count(now);
        return now;
    };
    std::atomic<std::int64_t> lastProgress = began;
    walks.onAction = [&] {
        if (bench.clock() - lastProgress < progressInterval)
            return;
        lastProgress = bench.clock();
        bench.onProgress(extent().describe() + "; " + counted(walks.sightings.size(), "fault") + " seen");
    };
    std::optional<std::string> breakdown;
    try {
        inParallel(settings.jobs, std::bind_front(walkUntilDeadline, std::ref(walks)));
    } catch (const std::exception& error) {
        // A full log must not take with it what has been seen so far.
        if (walks.sightings.size() == 0)
            throw;
        breakdown = error.what();
    }

    Explored explored{extent(), {}, walks.remarks.blemishes, warningsAfter(walks)};
    if (breakdown)
        explored.warnings.push_back("exploring ended early: " + *breakdown);
    if (walks.actions == 0 && walks.sightings.size() == 0 && !isCancelled(bench.cancelled))
        throw Unreachable(
            walks.remarks.failedStarts.empty()
                ? "nothing was explored: the app showed no control in that time. Give it a longer "
                  "--time, or look at it with `reprise doctor`."
                : "nothing was explored: " + walks.remarks.failedStarts.begin()->second.message);
    explored.faults = reproduceAll(walks.sightings.all(), settings.jobs, bench);
    for (const ReproducedFault& fault : explored.faults)
        if (fault.reproduction.mayShrinkFurther)
            explored.warnings.push_back("the time for shrinking " + fault.name +
                                        " was up. `reprise shrink` can go on");
    return explored;
}

} // namespace reprise
