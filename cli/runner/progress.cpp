#include "cli/runner/progress.h"

#include "formats/base/text.h"

namespace reprise {
namespace {

std::string verdictWord(TestStatus status, bool inColour) {
    const auto coloured = [&](const std::string& word, const std::string& colour) {
        return inColour ? "\x1b[" + colour + "m" + word + "\x1b[0m" : word;
    };
    if (status == TestStatus::Passed)
        return coloured("PASS", "32");
    if (status == TestStatus::Skipped)
        return coloured("SKIP", "33");
    if (status == TestStatus::KnownFailure)
        return coloured("KNOWN", "33");
    return status == TestStatus::Flaky ? coloured("FLAKY", "33") : coloured("FAIL", "31");
}

std::string describeOutcome(const TestOutcome& outcome) {
    if (!outcome.result)
        return outcome.name + " (" + outcome.file + ")\n" + indentedLines("skipped: " + outcome.skip);
    const RunResult& result = *outcome.result;
    std::string lines;
    if (outcome.status() == TestStatus::KnownFailure)
        lines = "known failure: " + outcome.knownFailure + "\n" + reasonNameOf(result) + ": " +
                result.message + "\n";
    else if (outcome.status() != TestStatus::Passed)
        lines = describeFailure(*outcome.tryToShow());
    lines += describeRemarks(result);
    for (const auto& picture : result.stored)
        lines.append("stored ").append(picture).append("\n");
    for (const auto& picture : result.screenshots)
        lines.append("screenshot: ").append(picture).append("\n");
    return outcome.name + " (" + outcome.file + ", " + std::to_string(outcome.milliseconds()) + " ms" +
           (outcome.earlier.empty() ? "" : ", try " + std::to_string(outcome.earlier.size() + 1)) + ")\n" +
           indentedLines(lines);
}

} // namespace

Progress::Progress(std::size_t total, bool aside) : line_(aside), total_(total) {}

void Progress::print(const std::string& lines) {
    const std::string status = "[" + std::to_string(done_) + "/" + std::to_string(total_) + "] " +
                               (failed_ > 0 ? std::to_string(failed_) + " failed; " : "") +
                               joined({running_.begin(), running_.end()}, ", ");
    line_.print(lines, running_.empty() ? "" : status);
}

void Progress::started(const std::string& name) {
    const std::lock_guard lock(mutex_);
    running_.insert(name);
    print({});
}

void Progress::ended(const TestOutcome& outcome) {
    const std::lock_guard lock(mutex_);
    const TestStatus status = outcome.status();
    running_.extract(outcome.name);
    ++done_;
    failed_ += status == TestStatus::Failed ? 1 : 0;
    print(verdictWord(status, line_.isLive() && !std::getenv("NO_COLOR")) + " " +
          withoutControlCharacters(describeOutcome(outcome)));
}

void Progress::isNow(const std::string& status) {
    const std::lock_guard lock(mutex_);
    running_ = {status};
    print({});
}

void Progress::ended(const std::string& lines) {
    const std::lock_guard lock(mutex_);
    running_.clear();
    ++done_;
    print(withoutControlCharacters(lines));
}

void Progress::finish(const std::string& summary) {
    const std::lock_guard lock(mutex_);
    print(summary + "\n");
}

} // namespace reprise
