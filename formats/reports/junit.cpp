#include "formats/reports/junit.h"

#include "formats/base/text.h"
#include "formats/reports/markup.h"

#include <map>
#include <set>

namespace reprise {
namespace {

std::string asSeconds(std::int64_t milliseconds) {
    return std::to_string(milliseconds / 1000) + "." + std::to_string(1000 + milliseconds % 1000).substr(1);
}

std::string failureElement(const std::string& name, const RunResult& result) {
    return "      " +
           tag(name, words(describeFailure(result)),
               attribute("type", reasonNameOf(result)) + attribute("message", result.message)) +
           "\n";
}

std::filesystem::path pathForReader(const std::string& file, const JUnitReader& reader) {
    std::filesystem::path whole = (reader.currentFolder / file).lexically_normal();
    std::filesystem::path way = whole.lexically_relative(reader.root);
    return way.empty() || *way.begin() == ".." ? whole : way;
}

/// Jenkins takes what follows the last dot for the class and the rest for its package, so only folders are
/// set apart by dots.
std::string classNameOf(std::filesystem::path file) {
    Strings parts;
    for (const auto& part : file.replace_extension().relative_path())
        parts.push_back(replaced(part.string(), ".", "_"));
    return joined(parts, ".");
}

std::string systemOutOf(const TestOutcome& outcome, const JUnitReader& reader) {
    const RunResult* shown = outcome.tryToShow();
    if (!shown || !outcome.result)
        return {};
    const RunResult& last = *outcome.result;
    std::string text;
    if (outcome.status() == TestStatus::Flaky)
        text = "FLAKY: it passed only on try " + std::to_string(outcome.earlier.size() + 1) + ".\n";
    text += describeRemarks(last) + (last.passed ? describeCommandOutput(last) : "");
    // What an app or a service has printed must not make CI attach a file.
    text = replaced(text, "[[ATTACHMENT|", "[[ATTACHMENT |");
    // GitLab shows only the first.
    Strings files{shown->picture};
    files.insert(files.end(), last.screenshots.begin(), last.screenshots.end());
    files.push_back(shown->trace);
    for (const std::string& file : files)
        if (!file.empty())
            text += "[[ATTACHMENT|" + pathForReader(file, reader).string() + "]]\n";
    return text;
}

/// JUnit has no word for a known failure, so it counts as skipped.
std::string verdictElement(const TestOutcome& outcome) {
    const auto skipped = [](const std::string& why) { return "      " + tag("skipped", words(why)) + "\n"; };
    if (!outcome.result)
        return outcome.skip.empty() ? "      <skipped/>\n" : skipped(outcome.skip);
    if (outcome.status() == TestStatus::KnownFailure)
        return skipped("Known failure: " + outcome.knownFailure + "\n" + describeFailure(*outcome.result));
    return outcome.result->passed ? "" : failureElement("failure", *outcome.result);
}

/// GitLab keeps only one of the tests that have the same class and name.
class DistinctNames {
public:
    std::string next(const std::string& className, const std::string& name) {
        std::string distinct = name;
        int& count = counts_[{className, name}];
        do {
            if (++count > 1)
                distinct = name + " (" + std::to_string(count) + ")";
        } while (!given_.emplace(className, distinct).second);
        return distinct;
    }

private:
    std::map<std::pair<std::string, std::string>, int> counts_;
    std::set<std::pair<std::string, std::string>> given_;
};

std::string testCase(const TestOutcome& outcome, const JUnitReader& reader, DistinctNames& names) {
    std::string inner = verdictElement(outcome);
    for (const auto& earlier : outcome.earlier)
        inner +=
            failureElement(outcome.status() == TestStatus::Flaky ? "flakyFailure" : "rerunFailure", earlier);
    if (const std::string text = systemOutOf(outcome, reader); !text.empty())
        inner += "      " + tag("system-out", words(text)) + "\n";
    const std::filesystem::path file = pathForReader(outcome.file, reader);
    const std::string className = outcome.file.empty() ? "reprise" : classNameOf(file);
    const std::string opening =
        "    <testcase" + attribute("name", names.next(className, outcome.name)) +
        attribute("classname", className) +
        (reader.takesFile && !outcome.file.empty() ? attribute("file", file.string()) : "") +
        attribute("time", asSeconds(outcome.milliseconds()));
    return opening + (inner.empty() ? "/>\n" : ">\n" + inner + "    </testcase>\n");
}

} // namespace

std::string writeJUnit(const std::vector<TestOutcome>& outcomes, const JUnitReader& reader) {
    std::string cases;
    std::int64_t milliseconds = 0;
    DistinctNames names;
    for (const auto& outcome : outcomes) {
        cases += testCase(outcome, reader, names);
        milliseconds += outcome.milliseconds();
    }
    const auto skipped = countOf(outcomes, TestStatus::Skipped) + countOf(outcomes, TestStatus::KnownFailure);
    const std::string totals = attribute("name", "reprise") +
                               attribute("tests", std::to_string(outcomes.size())) +
                               attribute("failures", std::to_string(countOf(outcomes, TestStatus::Failed))) +
                               attribute("errors", "0") + attribute("time", asSeconds(milliseconds));
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + totals + ">\n  <testsuite" + totals +
           attribute("skipped", std::to_string(skipped)) + ">\n" + cases + "  </testsuite>\n</testsuites>\n";
}

} // namespace reprise
