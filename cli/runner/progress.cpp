#include "cli/runner/progress.h"

#include "engine/os/terminal.h"
#include "formats/base/text.h"

#include <algorithm>
#include <iostream>

namespace reprise {
namespace {

/// What an app has written must not steer the terminal.
std::string withoutControlCharacters(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, ' ');
    return text;
}

std::string verdictWord(TestStatus status, bool inColour) {
    const auto coloured = [&](const std::string& word, const std::string& colour) {
        return inColour ? "\x1b[" + colour + "m" + word + "\x1b[0m" : word;
    };
    if (status == TestStatus::Passed)
        return coloured("PASS", "32");
    return status == TestStatus::Flaky ? coloured("FLAKY", "33") : coloured("FAIL", "31");
}

} // namespace

Progress::Progress(std::size_t total, bool aside) : file_(aside ? stderr : stdout), total_(total) {
    const char* terminal = std::getenv("TERM");
    live_ = isTerminal(file_) && !std::getenv("CI") && terminal && std::string_view(terminal) != "dumb";
}

void Progress::print(const std::string& lines) {
    std::ostream& out = file_ == stdout ? std::cout : std::cerr;
    out << (live_ ? "\r\x1b[K" : "") << lines;
    if (live_ && !running_.empty()) {
        const std::size_t width = terminalWidth(file_);
        const std::string status = "[" + std::to_string(done_) + "/" + std::to_string(total_) + "] " +
                                   (failed_ > 0 ? std::to_string(failed_) + " failed; " : "") +
                                   joined({running_.begin(), running_.end()}, ", ");
        out << clipped(replaced(withoutControlCharacters(status), "\n", " "), width > 20 ? width - 2 : 78);
    }
    out << std::flush;
}

void Progress::started(const std::string& name) {
    const std::lock_guard lock(mutex_);
    running_.insert(name);
    print({});
}

void Progress::ended(const TestOutcome& outcome) {
    const std::lock_guard lock(mutex_);
    const TestStatus status = outcome.status();
    const RunResult& result = outcome.result.value();
    running_.extract(outcome.name);
    ++done_;
    failed_ += status == TestStatus::Failed ? 1 : 0;
    std::string lines =
        outcome.name + " (" + outcome.file + ", " + std::to_string(outcome.milliseconds()) + " ms" +
        (outcome.earlier.empty() ? "" : ", try " + std::to_string(outcome.earlier.size() + 1)) + ")\n";
    if (status != TestStatus::Passed)
        lines += describeFailureIndented(*outcome.tryToShow());
    if (!result.warning.empty())
        lines.append("  warning: ").append(result.warning).append("\n");
    for (const auto& warning : result.warnings)
        lines.append("  warning: ").append(warning).append("\n");
    for (const auto& picture : result.stored)
        lines.append("  stored ").append(picture).append("\n");
    print(verdictWord(status, live_ && !std::getenv("NO_COLOR")) + " " + withoutControlCharacters(lines));
}

void Progress::finish(const std::string& summary) {
    const std::lock_guard lock(mutex_);
    print(summary + "\n");
}

} // namespace reprise
