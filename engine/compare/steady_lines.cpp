#include "engine/compare/steady_lines.h"

#include <algorithm>
#include <list>
#include <map>

namespace reprise {
namespace {

/// The lines of one run that are still to be accounted for.
class OpenReadings {
public:
    OpenReadings(const ScreenLines& run, const ScreenLines& accounted) {
        for (const ScreenLine& line : deltaBetween(accounted, run).added) {
            LinePattern reading(line);
            byFamily_[reading.family()].push_back(std::move(reading));
        }
    }

    bool takeMatch(const LinePattern& pattern) {
        std::list<LinePattern>& readings = byFamily_[pattern.family()];
        const auto found =
            std::ranges::find_if(readings, [&](const LinePattern& each) { return pattern.matches(each); });
        if (found == readings.end())
            return false;
        readings.erase(found);
        return true;
    }

    /// Adds the reading that is most like it to the pattern. False if its family has none left.
    bool takeNearestInto(LinePattern& pattern) {
        // The lines are sorted, so a counterpart is near the front. This bounds the work on a long log.
        constexpr std::size_t mostCandidates = 30;
        std::list<LinePattern>& readings = byFamily_[pattern.family()];
        if (readings.empty())
            return false;
        auto nearest = readings.begin();
        std::size_t best = 0;
        auto each = readings.begin();
        for (std::size_t tried = 0; each != readings.end() && tried < mostCandidates; ++each, ++tried)
            if (const std::size_t likeness = pattern.likeness(*each); likeness > best) {
                best = likeness;
                nearest = each;
            }
        pattern.add(*nearest);
        readings.erase(nearest);
        return true;
    }

private:
    std::map<std::string, std::list<LinePattern>> byFamily_;
};

void sortByFixedBytes(std::vector<LinePattern>& patterns) {
    std::ranges::stable_sort(patterns, std::greater(), &LinePattern::fixedBytes);
}

/// Widens each pattern to fit one of the readings, and drops those for which none is left.
void widenToFit(std::vector<LinePattern>& patterns, OpenReadings readings) {
    std::vector<LinePattern> fitting;
    std::vector<LinePattern> others;
    for (LinePattern& pattern : patterns)
        (readings.takeMatch(pattern) ? fitting : others).push_back(std::move(pattern));
    for (LinePattern& pattern : others)
        if (readings.takeNearestInto(pattern))
            fitting.push_back(std::move(pattern));
    patterns = std::move(fitting);
}

} // namespace

SteadyLines::SteadyLines(const LinesOfRuns& runs) : exact_(runs.front()) {
    for (const ScreenLines& run : runs)
        if (run != runs.front()) {
            areRunsAlike_ = false;
            ScreenDelta{.removed = deltaBetween(exact_, run).removed}.applyTo(exact_);
        }
    if (areRunsAlike_)
        return;
    for (const ScreenLine& line : deltaBetween(exact_, runs.front()).added)
        patterns_.emplace_back(line);
    for (std::size_t run = 1; run < runs.size(); ++run)
        widenToFit(patterns_, OpenReadings(runs[run], exact_));
    sortByFixedBytes(patterns_);
}

std::vector<ScreenLine> SteadyLines::missingFrom(const LinesOfRuns& others) const {
    ScreenLines missing = exact_;
    std::vector<bool> isMatched(patterns_.size());
    for (const ScreenLines& run : others) {
        const std::vector<ScreenLine> lacking = deltaBetween(exact_, run).removed;
        ScreenLines still;
        std::ranges::set_intersection(missing, lacking, std::inserter(still, still.end()));
        missing = std::move(still);
        if (std::ranges::count(isMatched, false) == 0)
            continue;
        OpenReadings readings(run, exact_);
        for (std::size_t at = 0; at < patterns_.size(); ++at)
            if (readings.takeMatch(patterns_[at]))
                isMatched[at] = true;
    }
    for (std::size_t at = 0; at < patterns_.size(); ++at)
        if (!isMatched[at])
            missing.insert(patterns_[at].line());
    return {missing.begin(), missing.end()};
}

std::vector<ScreenLine> SteadyLines::varying() const {
    std::vector<ScreenLine> lines;
    std::ranges::transform(patterns_, std::back_inserter(lines), &LinePattern::line);
    return lines;
}

} // namespace reprise
