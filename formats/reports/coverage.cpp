#include "formats/reports/coverage.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/steps/base/sentence.h"

#include <algorithm>
#include <map>
#include <set>

namespace reprise {
namespace {

CoverageTotals totalsOf(const std::vector<CoveredControl>& controls) {
    CoverageTotals totals;
    for (const CoveredControl& each : controls) {
        CoverageCount& count = each.kind() == CoveredKind::Control     ? totals.controls
                               : each.kind() == CoveredKind::MenuEntry ? totals.menuEntries
                                                                       : totals.dialogs;
        ++count.seen;
        count.used += each.used ? 1 : 0;
        count.checked += each.checked ? 1 : 0;
        count.untouched += each.isUntouched() ? 1 : 0;
    }
    return totals;
}

std::vector<CoverageGap> gapsAmong(const std::vector<CoveredControl>& controls) {
    std::vector<CoverageGap> gaps;
    for (const CoveredControl& each : controls) {
        if (!each.isUntouched())
            continue;
        auto gap = std::ranges::find(gaps, each.screen, &CoverageGap::screen);
        if (gap == gaps.end())
            gap = gaps.insert(gap, {each.screen, each.test, each.step});
        ++gap->count;
        if (each.control.target)
            gap->untouched.emplace_back(*each.control.target);
        else
            gap->untouched.emplace_back(each.control.path);
    }
    std::ranges::stable_sort(gaps, std::greater(), &CoverageGap::count);
    return gaps;
}

} // namespace

CoveredKind CoveredControl::kind() const {
    return control.role == Role::Dialog ? CoveredKind::Dialog
           : control.path.empty()       ? CoveredKind::Control
                                        : CoveredKind::MenuEntry;
}

std::string CoveredControl::describe() const {
    if (!control.path.empty())
        return describePath(control.path);
    return control.name.empty() && control.target ? describeTarget(*control.target)
                                                  : nameOf(control.role) + " " + describeText(control.name);
}

void Coverage::add(Coverage other) {
    tests += other.tests;
    std::ranges::move(other.failures, std::back_inserter(failures));
    std::map<std::string, std::size_t> positions;
    for (std::size_t at = 0; at < controls.size(); ++at)
        positions[controls[at].control.key] = at;
    for (CoveredControl& each : other.controls) {
        const auto [position, isNew] = positions.emplace(each.control.key, controls.size());
        if (isNew) {
            controls.push_back(std::move(each));
            continue;
        }
        CoveredControl& known = controls[position->second];
        known.used = known.used || each.used;
        known.checked = known.checked || each.checked;
    }

    std::set<std::string> pictured;
    const auto showsNew = [&](const PicturedScreen& screen) {
        const std::size_t before = pictured.size();
        for (const auto& box : screen.boxes)
            pictured.insert(box.first);
        return pictured.size() > before;
    };
    std::ranges::for_each(screens, showsNew);
    for (PicturedScreen& screen : other.screens)
        if (showsNew(screen))
            screens.push_back(std::move(screen));
    totals = totalsOf(controls);
    next = gapsAmong(controls);
}

std::string Coverage::summary() const {
    const auto share = [](const CoverageCount& count, const std::string& one, const std::string& several) {
        return std::to_string(count.seen - count.untouched) + " of " + std::to_string(count.seen) + " " +
               (count.seen == 1 ? one : several);
    };
    return share(totals.controls, "control", "controls") + ", " +
           share(totals.menuEntries, "menu entry", "menu entries") + " and " +
           share(totals.dialogs, "dialog", "dialogs") + " are used or checked.";
}

Coverage mergedCoverage(std::vector<Coverage> shards) {
    std::ranges::stable_sort(shards, {}, &Coverage::shard);
    const std::int64_t count = shards.front().shards;
    const std::string selection = shards.front().selection;
    std::set<std::int64_t> numbers;
    Coverage whole;
    for (Coverage& shard : shards) {
        if (shard.shards != count || shard.selection != selection || !numbers.insert(shard.shard).second)
            throw badInput("the coverage of shard " + std::to_string(shard.shard) + "/" +
                           std::to_string(shard.shards) +
                           " does not fit the others. Merge the shards of one run, each once.");
        whole.add(std::move(shard));
    }
    for (std::int64_t number = 1; number <= count; ++number)
        if (!numbers.contains(number))
            whole.failures.push_back({"shard " + std::to_string(number) + "/" + std::to_string(count),
                                      "there is no coverage of it"});
    return whole;
}

std::string describeCoverage(const Coverage& coverage) {
    constexpr std::size_t mostScreens = 10;
    constexpr std::size_t mostControls = 6;
    std::string text;
    for (std::size_t at = 0; at < std::min(coverage.next.size(), mostScreens); ++at) {
        const CoverageGap& gap = coverage.next[at];
        Strings names;
        for (const CoveredControl& each : coverage.controls)
            if (each.isUntouched() && each.screen == gap.screen && names.size() < mostControls)
                names.push_back(each.describe());
        text += gap.screen + ": " + std::to_string(gap.count) + " untouched\n  " + joined(names, ", ") +
                (gap.count > names.size() ? ", …\n" : "\n");
    }
    for (const CoverageFailure& failure : coverage.failures)
        text += "INCOMPLETE " + failure.test + ": " + failure.message + "\n";
    return text + "Report: " + coverage.report + "\n" + coverage.summary();
}

} // namespace reprise
