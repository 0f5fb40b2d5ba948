#include "engine/prove/proposals.h"

#include "engine/prove/varying_text.h"
#include "engine/run/secret_mask.h"
#include "formats/base/text.h"
#include "formats/model/walk.h"

namespace reprise {
namespace {

constexpr std::size_t mostProposalsForStep = 8;
constexpr std::size_t mostFilesForStep = 3;
constexpr std::size_t mostVerifyingRuns = 6;

using EffectsByStep = std::map<std::size_t, std::vector<wire::EffectCheck>>;
using FileTexts = std::map<std::string, std::optional<std::string>>;

std::vector<wire::EffectCheck> checksOfWrittenFiles(const FileTexts& before, const FileTexts& after) {
    std::vector<wire::EffectCheck> checks;
    for (const auto& [file, text] : after)
        if ((!before.contains(file) || (text && before.at(file) != text)) && checks.size() < mostFilesForStep)
            checks.push_back({{.file = file, .text = text}});
    return checks;
}

/// The checks of a step come after the waits that follow it.
std::set<std::size_t> restingPointsOf(const StepsToProve& steps, const std::set<std::size_t>& positions) {
    std::set<std::size_t> points;
    for (std::size_t at : positions) {
        while (!isRestingPoint(steps, at))
            ++at;
        points.insert(at);
    }
    return points;
}

EffectsByStep watchEffects(const StepsToProve& steps, const std::set<std::size_t>& points,
                           const Replays& replays, const ProofBench& bench) {
    EffectsByStep effects;
    FileTexts files;
    const auto between = [&](std::size_t done, ProofApp& app) {
        if (done > 0 && !isRestingPoint(steps, done - 1))
            return true;
        const bool isWanted = done > 0 && points.contains(done - 1);
        if (isWanted)
            replays.awaitShown(done - 1, app);
        if (isWanted || done == 0)
            bench.pause(restingTime);
        const std::optional<wire::WholeScreen> screen = app.readScreen(true);
        const FileTexts before = std::exchange(files, app.files());
        if (isWanted && screen) {
            std::vector<wire::EffectCheck>& own = effects[done - 1] = checksOfWrittenFiles(before, files);
            own.insert(own.end(), screen->checks.begin(), screen->checks.end());
        }
        return done <= *points.rbegin();
    };
    bench.run({.entries = entriesOf(steps), .between = between});
    return effects;
}

/// Whether none of its texts holds a masked secret, or a time or a date that the test has not entered itself.
bool willLast(Check check, const Strings& entered) {
    bool lasts = true;
    forEach<std::string>(check, [&](std::string& text, const FieldSpec&, const FieldPath&) {
        for (const std::string& moment : entered)
            text = replaced(text, moment, "");
        lasts = lasts && !hasTimeOrDate(text) && text.find(SecretMask::dots) == std::string::npos;
    });
    return lasts;
}

std::vector<Check> checksOfLastingColumns(const wire::EffectCheck& first, const TableRows& rows,
                                          const TableRows& others, const Strings& entered) {
    if (rows.size() != others.size())
        return {};
    const auto columnOf = [](const TableRows& table, std::size_t column) {
        Strings cells;
        for (const Strings& row : table)
            cells.push_back(column < row.size() ? row[column] : "");
        return cells;
    };
    std::vector<Check> checks;
    for (std::size_t column = 0; column < first.columns.size(); ++column) {
        Check check{.target = first.check.target, .values = columnOf(rows, column)};
        if (check.target)
            check.target->column = first.columns[column];
        if (check.values == columnOf(others, column) && willLast(check, entered))
            checks.push_back(std::move(check));
    }
    if (checks.empty())
        checks.push_back({.target = first.check.target, .rows = static_cast<int>(rows.size())});
    return checks;
}

std::vector<Check> checksOfWhatIsShared(const wire::EffectCheck& first, const Check& second,
                                        const Strings& entered) {
    const Check& check = first.check;
    if (check == second && willLast(check, entered))
        return {check};
    if (check.table && second.table)
        return checksOfLastingColumns(first, *check.table, *second.table, entered);
    Check loose{.target = check.target, .file = check.file};
    if (check.text && second.text)
        loose.matches = patternOfBoth(*check.text, *second.text);
    // That a file is there says something, but not that a label is.
    return loose.matches || loose.file ? std::vector{loose} : std::vector<Check>();
}

/// Whether they ask about the same thing, whatever they expect.
bool askTheSame(const Check& one, const Check& other) {
    const auto question = [](const Check& check) {
        return std::tuple(check.target, check.file, check.checksText(), check.table || check.rows,
                          check.selection.has_value(), check.values.has_value(), check.shown);
    };
    const auto isOfEnabling = [](const ExpectedState& expected) {
        return expected.state == ElementState::Enabled || expected.state == ElementState::Disabled;
    };
    return question(one) == question(other) &&
           std::ranges::equal(one.state, other.state, {}, isOfEnabling, isOfEnabling);
}

std::vector<Entry> withProposals(std::vector<Entry> entries, const ChecksByStep& proposals, bool areSoft) {
    for (const auto& [at, checks] : proposals)
        for (Check check : checks) {
            check.soft = areSoft;
            // One that takes longer than this would make a poor check.
            check.timeout = std::chrono::seconds(3);
            entries[at].step.checks.push_back(std::move(check));
        }
    return entries;
}

/// Drops the proposals that this result blames. Gives false if it blames none.
bool dropFailedProposals(ChecksByStep& proposals, const std::vector<Entry>& entries,
                         const RunResult& result) {
    std::set<std::string> failed{result.check};
    for (const SoftFailure& soft : result.softFailures)
        failed.insert(soft.check);
    bool hasDropped = false;
    for (auto& [at, checks] : proposals)
        for (std::size_t index = checks.size(); index-- > 0;)
            if (failed.contains(std::to_string(at + 1) + "." +
                                std::to_string(entries[at].step.checks.size() + index + 1))) {
                checks.erase(checks.begin() + static_cast<std::ptrdiff_t>(index));
                hasDropped = true;
            }
    // A check may have held the test up until its next step came too late.
    for (auto last = proposals.rbegin(); !hasDropped && result.step && last != proposals.rend(); ++last)
        if (last->first < *result.step)
            hasDropped = !std::exchange(last->second, {}).empty();
    return hasDropped;
}

} // namespace

std::vector<Check> stableChecks(const std::vector<wire::EffectCheck>& first,
                                const std::vector<wire::EffectCheck>& second, const Strings& entered) {
    std::vector<Check> checks;
    for (const wire::EffectCheck& one : first) {
        const auto twin = std::ranges::find_if(
            second, [&](const wire::EffectCheck& other) { return askTheSame(one.check, other.check); });
        if (twin == second.end())
            continue;
        for (Check& check : checksOfWhatIsShared(one, twin->check, entered))
            if (willLast(check, entered) && std::ranges::count(checks, check) == 0)
                checks.push_back(std::move(check));
    }
    return checks;
}

ChecksByStep proposeChecks(const StepsToProve& steps, const std::set<std::size_t>& positions,
                           const Replays& replays, const ProofBench& bench) {
    const std::set<std::size_t> points = restingPointsOf(steps, positions);
    if (points.empty())
        return {};
    bench.onProgress("Looking for checks");
    const EffectsByStep first = watchEffects(steps, points, replays, bench);
    EffectsByStep second = watchEffects(steps, points, replays, bench);
    Strings entered;
    for (const StepToProve& step : steps)
        if (const auto* typing = step.entry.step.as<steps::Type>();
            typing && typing->text && hasTimeOrDate(*typing->text))
            entered.push_back(*typing->text);
    ChecksByStep proposals;
    for (const auto& [at, effects] : first) {
        const std::vector<Check>& own = steps[at].entry.step.checks;
        std::vector<Check> checks = stableChecks(effects, second[at], entered);
        checks.resize(std::min(checks.size(), mostProposalsForStep));
        std::erase_if(checks, [&](const Check& check) {
            return std::ranges::any_of(own, std::bind_front(askTheSame, check));
        });
        if (!checks.empty())
            proposals[at] = std::move(checks);
    }

    const std::vector<Entry> entries = entriesOf(steps);
    std::size_t passes = 0;
    for (std::size_t run = 0; run < mostVerifyingRuns && !proposals.empty(); ++run) {
        bench.onProgress("Trying the checks");
        // Soft checks tell all that fail in one run.
        const RunResult result = bench.run({withProposals(entries, proposals, passes == 0)});
        passes = result.passed ? passes + 1 : 0;
        if (passes == 2)
            return proposals;
        if (!result.passed && !dropFailedProposals(proposals, entries, result))
            break;
    }
    return {};
}

} // namespace reprise
