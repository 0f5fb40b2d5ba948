#include "cli/runner/reports.h"

#include "cli/exit_code.h"
#include "formats/pages/index_page.h"
#include "formats/refusal.h"

#include <algorithm>
#include <iostream>

namespace reprise {
namespace {

/// --out-dir may be a folder with files of the user's own.
void replaceOwn(const fs::path& file, const std::string& content, std::string_view mark) {
    if (fs::exists(file) && readFile(file).find(mark) == std::string::npos)
        throw storageError(file.string() + " is not a report of Reprise, so it is left alone.");
    writeAtomically(file, content, Existing::Replace);
}

} // namespace

void writeReports(const SuiteReport& report, const fs::path& folder, const std::string& junit) {
    if (!junit.empty())
        writeAtomically(junit, writeJUnit(report.outcomes), Existing::Replace);
    try {
        replaceOwn(folder / "results.json", prettyJson(encodeReport(report)), "\"shards\"");
        replaceOwn(folder / "index.html", indexPage(report.outcomes, folder.string()), "--bad-back");
    } catch (const std::exception& error) {
        std::cerr << "reprise: " << error.what() << " Name another --out-dir for the reports.\n";
    }
}

void removeReport(const fs::path& folder) {
    const fs::path file = folder / "results.json";
    if (std::error_code error;
        fs::is_regular_file(file, error) && readFile(file).find("\"shards\"") != std::string::npos)
        fs::remove(file, error);
}

int exitCodeOf(const std::vector<TestOutcome>& outcomes, bool flakyFails) {
    const auto count = [&](const char* status) {
        return std::ranges::count(outcomes, status, &TestOutcome::status);
    };
    const auto withoutApp = std::ranges::count_if(
        outcomes, [](const TestOutcome& outcome) { return textAt(outcome.result, "reason") == "NO_APP"; });
    if (count("failed") > 0 && count("failed") == withoutApp)
        return exit_code::unreachable;
    return count("failed") + count("skipped") + (flakyFails ? count("flaky") : 0) > 0 ? exit_code::failed
                                                                                      : exit_code::fine;
}

} // namespace reprise
