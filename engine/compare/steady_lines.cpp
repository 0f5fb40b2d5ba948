#include "engine/compare/steady_lines.h"

#include <algorithm>
#include <map>

namespace reprise {
namespace {

/// Where a pattern's counterpart is looked for.
enum class ReadingsOf { SameShape, SameFamily };

/// The lines of one run that are still to be accounted for.
class OpenReadings {
public:
    OpenReadings(const ScreenLines& run, const ScreenLines& accounted) {
        for (const ScreenLine& line : deltaBetween(accounted, run).added) {
            LinePattern reading(line);
            readings_[reading.family()].emplace(reading.shape(), reading);
        }
    }

    bool takeMatch(const LinePattern& pattern, ReadingsOf which) {
        const auto [first, last] = candidatesFor(pattern, which);
        const auto found =
            std::find_if(first, last, [&](const auto& each) { return pattern.matches(each.second); });
        if (found == last)
            return false;
        readings_[pattern.family()].erase(found);
        return true;
    }

    /// Widens the pattern to fit the reading that is most like it.
    bool takeInto(LinePattern& pattern, ReadingsOf which) {
        // This bounds the work on a long log.
        constexpr std::size_t mostCandidates = 30;
        auto [each, last] = candidatesFor(pattern, which);
        if (each == last)
            return false;
        auto nearest = each;
        std::size_t best = 0;
        for (std::size_t tried = 0; each != last && tried < mostCandidates; ++each, ++tried)
            if (const std::size_t likeness = pattern.likeness(each->second); likeness > best) {
                best = likeness;
                nearest = each;
            }
        pattern.add(nearest->second);
        readings_[pattern.family()].erase(nearest);
        return true;
    }

private:
    using ByShape = std::multimap<std::string, LinePattern>;

    std::pair<ByShape::iterator, ByShape::iterator> candidatesFor(const LinePattern& pattern,
                                                                  ReadingsOf which) {
        ByShape& family = readings_[pattern.family()];
        return which == ReadingsOf::SameShape ? family.equal_range(pattern.shape())
                                              : std::pair(family.begin(), family.end());
    }

    std::map<std::string, ByShape> readings_;
};

void sortByFixedBytes(std::vector<LinePattern>& patterns) {
    std::ranges::stable_sort(patterns, std::greater(), &LinePattern::fixedBytes);
}

/// Widens each pattern to fit one of the readings, and drops those for which none is left.
void widenToFit(std::vector<LinePattern>& patterns, OpenReadings readings) {
    std::vector<LinePattern> fitting;
    const auto settle = [&](const auto& findsReading) {
        std::vector<LinePattern> left;
        for (LinePattern& pattern : patterns)
            (findsReading(pattern) ? fitting : left).push_back(std::move(pattern));
        patterns = std::move(left);
    };
    for (const ReadingsOf which : {ReadingsOf::SameShape, ReadingsOf::SameFamily}) {
        settle([&](LinePattern& pattern) { return readings.takeMatch(pattern, which); });
        settle([&](LinePattern& pattern) { return readings.takeInto(pattern, which); });
    }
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
            if (readings.takeMatch(patterns_[at], ReadingsOf::SameShape) ||
                readings.takeMatch(patterns_[at], ReadingsOf::SameFamily))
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
