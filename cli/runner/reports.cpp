#include "cli/runner/reports.h"

#include "cli/base/exit_code.h"
#include "formats/base/refusal.h"
#include "formats/reports/junit.h"
#include "formats/reports/pages/index_page.h"
#include "formats/reports/pages/page.h"
#include "formats/reports/results_file.h"

#include <algorithm>
#include <iostream>

namespace reprise {
namespace {

JUnitReader junitReaderHere() {
    JUnitReader reader{fs::current_path(), fs::current_path(), std::getenv("JENKINS_URL") == nullptr};
    // GitLab, GitHub and Jenkins each name their checkout, and tests may be run from a folder inside it.
    for (const char* variable : {"CI_PROJECT_DIR", "GITHUB_WORKSPACE", "WORKSPACE"})
        if (const char* checkout = std::getenv(variable);
            checkout && *checkout && isInside(reader.currentFolder, checkout)) {
            reader.root = fs::weakly_canonical(checkout);
            break;
        }
    return reader;
}

} // namespace

void writeReports(const SuiteReport& report, const fs::path& folder, const std::string& junit) {
    if (!junit.empty())
        writeAtomically(junit, writeJUnit(report.outcomes, junitReaderHere()), Existing::Replace);
    try {
        replaceOwnReport(folder / resultsFileName, prettyJson(encodeReport(report)), resultsMark);
        replaceOwnReport(folder / indexFileName, indexPage(report.outcomes, folder.string()), pageMark);
    } catch (const std::exception& error) {
        std::cerr << "reprise: " << error.what() << " Name another --out-dir for the reports.\n";
    }
}

int exitCodeOf(const std::vector<TestOutcome>& outcomes, bool flakyFails) {
    const auto failed = countOf(outcomes, TestStatus::Failed);
    const auto withoutApp = std::ranges::count_if(outcomes, [](const TestOutcome& outcome) {
        return outcome.result && outcome.result->reason == Reason::NoApp;
    });
    if (failed > 0 && failed == withoutApp)
        return exit_code::unreachable;
    const auto flaky = flakyFails ? countOf(outcomes, TestStatus::Flaky) : 0;
    const auto notReached = std::ranges::count_if(outcomes, &TestOutcome::wasNotReached);
    return failed + flaky + notReached > 0 ? exit_code::failed : exit_code::fine;
}

} // namespace reprise
