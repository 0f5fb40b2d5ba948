#include "engine/tools/build_comparer.h"

#include "engine/base/errors.h"
#include "engine/compare/comparer.h"
#include "engine/tools/observed_replay.h"
#include "formats/base/text.h"
#include "formats/files/cases.h"
#include "formats/reports/pages/comparison_page.h"
#include "formats/reports/pages/page.h"

namespace reprise {
namespace {

/// The first file that only this command names. It may follow an interpreter or `env`.
std::optional<fs::path> programOnlyIn(const Words& command, const Words& other) {
    for (const std::string& word : command) {
        if (std::ranges::count(other, word) > 0)
            continue;
        try {
            return findProgram(word, {fs::current_path()});
        } catch (const Unreachable&) {
            if (std::error_code error; fs::is_regular_file(word, error))
                return fs::absolute(word).lexically_normal();
        }
    }
    return std::nullopt;
}

ComparisonRules rulesOfComparison(const CompareSettings& settings) {
    ComparisonRules rules{.comparesTime = settings.comparesTime};
    for (const std::string& pattern : settings.ignored)
        rules.names.ignore(pattern);
    const Words& oldCommand = settings.oldCommand;
    const Words& newCommand = settings.newCommand;
    const std::optional<fs::path> oldProgram = programOnlyIn(oldCommand, newCommand);
    const std::optional<fs::path> newProgram = programOnlyIn(newCommand, oldCommand);
    if (oldProgram && newProgram) {
        rules.names.addPrograms(*oldProgram, *newProgram);
        // Qt tells an app where it is with links resolved.
        rules.names.addPrograms(fs::weakly_canonical(*oldProgram), fs::weakly_canonical(*newProgram));
    }
    return rules;
}

/// Whether one of the commands ends in a program that is called like the test's own.
bool keepsArgumentsOf(const Words& own, const CompareSettings& settings) {
    const auto endsInOwnProgram = [&](const Words& command) {
        return fs::path(command.back()).filename() == fs::path(own.front()).filename();
    };
    return own.size() > 1 && (endsInOwnProgram(settings.oldCommand) || endsInOwnProgram(settings.newCommand));
}

PlannedTest plannedOnBuild(PlannedTest test, Build build, const CompareSettings& settings) {
    const Words own = std::exchange(test.app.command, {});
    for (const std::string& word : build == Build::Old ? settings.oldCommand : settings.newCommand)
        test.app.command.push_back(withCaseValues(word, test.loaded.test.header.caseVariables()));
    if (keepsArgumentsOf(own, settings))
        test.app.command.insert(test.app.command.end(), own.begin() + 1, own.end());
    else
        test.app.folders.clear();
    test.app.folders.insert(test.app.folders.begin(), fs::current_path());
    return test;
}

ComparedTest compareOnRealApps(ComparedTest compared, const PlannedTest& test, const ComparisonRules& rules,
                               const CompareSettings& settings, const OnProgress& onProgress) {
    if (const std::optional<std::string>& reason = test.loaded.test.header.skip) {
        compared.notes = {"It is skipped: " + *reason};
        return compared;
    }
    try {
        const TemporaryFolder folder;
        EventLog log(folder.path() / "log.sqlite", wallClock);
        const auto run = [&](Build build, const std::set<std::size_t>& lingersAt) {
            return replayObserved(plannedOnBuild(test, build, settings), lingersAt, log, settings.cancelled);
        };
        return compareTest(compared, rules, {run, settings.cancelled, onProgress});
    } catch (const std::exception& error) {
        compared.verdict = BuildVerdict::Failed;
        compared.notes = {error.what()};
        return compared;
    }
}

void writeComparisonPage(BuildComparison& comparison, const fs::path& file) {
    try {
        replaceOwnReport(file, comparisonPage(comparison), pageMark);
        comparison.page = file.string();
    } catch (const Refusal& refusal) {
        comparison.noPage = refusal.what();
    }
}

} // namespace

BuildComparison compareBuilds(const std::vector<PlannedTest>& tests, const CompareSettings& settings) {
    if (settings.oldCommand.empty() || settings.newCommand.empty())
        throw badInput("a comparison needs the command of the old build and that of the new.");
    const ComparisonRules rules = rulesOfComparison(settings);
    std::vector<ComparedTest> compared;
    compared.reserve(tests.size());
    for (const PlannedTest& test : tests)
        compared.push_back(
            {.name = test.name, .file = test.file.string(), .steps = test.loaded.test.entries.size()});

    std::mutex telling;
    const auto tell = [&](const auto& listener, const auto& news) {
        const std::lock_guard lock(telling);
        if (listener)
            listener(news);
    };
    forEachTest(tests, settings.jobs, settings.cancelled, [&](std::size_t at) {
        compared[at] = compareOnRealApps(compared[at], tests[at], rules, settings,
                                         [&](const std::string& text) { tell(settings.onProgress, text); });
        tell(settings.onCompared, compared[at]);
    });

    BuildComparison comparison = comparisonOf(std::move(compared));
    if (isCancelled(settings.cancelled) && comparison.verdict == BuildVerdict::Same)
        comparison.verdict = BuildVerdict::NotCompared;
    comparison.oldCommand = settings.oldCommand;
    comparison.newCommand = settings.newCommand;
    writeComparisonPage(comparison, settings.outFolder / comparisonPageName);
    return comparison;
}

} // namespace reprise
