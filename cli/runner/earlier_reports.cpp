#include "cli/runner/earlier_reports.h"

#include "cli/runner/reports.h"
#include "formats/base/refusal.h"
#include "formats/codec/json.h"
#include "formats/files/project_file.h"
#include "formats/reports/pages/page.h"
#include "formats/reports/results_file.h"

#include <algorithm>

namespace reprise {
namespace {

constexpr std::string_view junitMark = R"(<testsuites name="reprise")";

std::string contentOrNothing(const fs::path& file) {
    try {
        return readFile(file);
    } catch (const Refusal&) {
        return {};
    }
}

/// Looks for `"key": "text"`, because the file may not even be JSON.
std::optional<std::string> settingIn(const std::string& project, const std::string& key) {
    const std::size_t name = project.find('"' + key + '"');
    if (name == std::string::npos)
        return std::nullopt;
    const std::size_t open = project.find_first_not_of(": \t\r\n", name + key.size() + 2);
    if (open == std::string::npos || project[open] != '"')
        return std::nullopt;
    const std::string quoted = project.substr(open, project.find('"', open + 1) + 1 - open);
    try {
        return std::string(parseJson(quoted).as_string());
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

/// Nothing unless Reprise wrote the file.
std::optional<SuiteReport> ownReportIn(const fs::path& file) {
    const std::string content = contentOrNothing(file);
    if (content.find(resultsMark) == std::string::npos)
        return std::nullopt;
    try {
        return decodeReport(content, file.string());
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void removeIfMarked(const fs::path& file, std::string_view mark) {
    if (std::error_code ignored; isOwnReport(file, mark))
        fs::remove(file, ignored);
}

} // namespace

EarlierReports::EarlierReports(const Words& arguments)
    : arguments_(arguments.begin(), std::ranges::find(arguments, "--")) {
    const std::string project = contentOrNothing(projectFileName);
    folder_ = valueOf("--out-dir").value_or(settingIn(project, "outDir").value_or(defaultOutFolder));
    junit_ = valueOf("--junit").value_or(settingIn(project, "junit").value_or(""));
}

std::optional<std::string> EarlierReports::valueOf(const std::string& option) const {
    std::optional<std::string> value;
    for (std::size_t at = 0; at < arguments_.size(); ++at) {
        if (arguments_[at] == option && at + 1 < arguments_.size())
            value = arguments_[at + 1];
        else if (arguments_[at].starts_with(option + "="))
            value = arguments_[at].substr(option.size() + 1);
    }
    return value;
}

bool EarlierReports::has(const std::string& option) const {
    return std::ranges::any_of(arguments_, [&](const std::string& word) {
        return word == option || word.starts_with(option + "=");
    });
}

void EarlierReports::remove(bool keepsResults) const {
    removeIfMarked(junit_, junitMark);
    if (keepsResults)
        return;
    removeIfMarked(folder_ / indexFileName, pageMark);
    if (std::error_code ignored; ownReportIn(folder_ / resultsFileName))
        fs::remove(folder_ / resultsFileName, ignored);
}

void EarlierReports::removeForTest() const {
    if (has("--list"))
        return;
    const auto earlier = has("--last-failed") ? ownReportIn(folder_ / resultsFileName) : std::nullopt;
    remove(earlier && countOf(earlier->outcomes, TestStatus::Failed) > 0);
}

void EarlierReports::removeForMerge() const {
    const auto earlier = ownReportIn(folder_ / resultsFileName);
    bool isInput = earlier && earlier->shards > 1;
    for (std::size_t at = 0; at < arguments_.size(); ++at)
        if (!arguments_[at].empty() && (at == 0 || arguments_[at - 1] != "--out-dir"))
            isInput = isInput || isInside(folder_ / resultsFileName, arguments_[at]);
    remove(isInput);
}

} // namespace reprise
