#include "formats/reports/results_file.h"

#include "formats/codec/json_source.h"
#include "formats/codec/model_json.h"

namespace reprise {
namespace {

constexpr std::int64_t reportVersion = 1;

struct ReportedTest {
    std::string name;
    std::string file;
    TestStatus status = TestStatus::Failed;
    /// For a test that did not run it is {}, which is no RunResult.
    json::value result = json::object();
    std::vector<RunResult> earlier;
    std::string caseName;
    std::string skip;
    std::string knownFailure;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("file", self.file);
        field("case", self.caseName, unlessEmpty);
        field("status", self.status);
        field("skip", self.skip, unlessEmpty);
        field("knownFailure", self.knownFailure, unlessEmpty);
        field("result", self.result);
        field("earlier", self.earlier);
    }
};

struct ResultsFile {
    std::int64_t version = reportVersion;
    std::int64_t shard = 1;
    std::optional<std::int64_t> shards;
    std::string selection;
    std::int64_t passed = 0;
    std::int64_t failed = 0;
    std::int64_t flaky = 0;
    std::int64_t skipped = 0;
    std::int64_t knownFailures = 0;
    /// An item that is no test is kept, so that the file can be refused.
    std::optional<std::vector<json::value>> tests;

    static void fields(auto& self, auto& field) {
        field("version", self.version);
        field("shard", self.shard);
        field("shards", self.shards);
        field("selection", self.selection, unlessEmpty);
        field("passed", self.passed);
        field("failed", self.failed);
        field("flaky", self.flaky);
        field("skipped", self.skipped);
        field("knownFailures", self.knownFailures, unlessEmpty);
        field("tests", self.tests);
    }
};

} // namespace

json::value encodeReport(const SuiteReport& report) {
    ResultsFile file{.shard = report.shard,
                     .shards = report.shards,
                     .selection = report.selection,
                     .passed = countOf(report.outcomes, TestStatus::Passed),
                     .failed = countOf(report.outcomes, TestStatus::Failed),
                     .flaky = countOf(report.outcomes, TestStatus::Flaky),
                     .skipped = countOf(report.outcomes, TestStatus::Skipped),
                     .knownFailures = countOf(report.outcomes, TestStatus::KnownFailure)};
    auto& tests = file.tests.emplace();
    for (const auto& outcome : report.outcomes) {
        ReportedTest test{.name = outcome.name,
                          .file = outcome.file,
                          .status = outcome.status(),
                          .earlier = outcome.earlier,
                          .caseName = outcome.caseName,
                          .skip = outcome.skip,
                          .knownFailure = outcome.knownFailure};
        if (outcome.result)
            test.result = toJsonValue(outcome.result);
        tests.push_back(toJsonValue(test));
    }
    return toJsonValue(file);
}

SuiteReport decodeReport(std::string_view bytes, const std::string& fileName) {
    const auto file = fromJson<ResultsFile>(JsonSource(bytes, fileName).value());
    if (!file.tests || !file.shards || !std::ranges::all_of(*file.tests, Codec<ReportedTest>::accepts))
        throw badInput(fileName + " is not the results.json of `reprise test`.");
    if (file.version > reportVersion)
        throw badInput(fileName + " is newer than this Reprise. Upgrade Reprise.");
    SuiteReport report{{}, file.shard, *file.shards, file.selection};
    for (const auto& item : *file.tests) {
        const auto test = fromJson<ReportedTest>(item);
        report.outcomes.push_back(
            {test.name, test.file, std::nullopt, test.earlier, test.caseName, test.skip, test.knownFailure});
        if (test.result.is_object() && !test.result.get_object().empty())
            report.outcomes.back().result = fromJson<RunResult>(test.result);
    }
    return report;
}

} // namespace reprise
