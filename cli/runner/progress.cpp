#include "cli/runner/progress.h"

#include "formats/text.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace reprise {
namespace {

/// What an app has written must not steer the terminal.
std::string harmless(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, ' ');
    return text;
}

std::string indented(const json::object& failure) {
    const std::string text = describeFailure(failure);
    return "  " + replaced(text.substr(0, text.size() - 1), "\n", "\n  ") + "\n";
}

} // namespace

Progress::Progress(std::size_t total, bool aside)
    : file_(aside ? STDERR_FILENO : STDOUT_FILENO), total_(total) {
    const char* terminal = std::getenv("TERM");
    live_ = isatty(file_) == 1 && !std::getenv("CI") && terminal && std::string_view(terminal) != "dumb";
}

void Progress::print(const std::string& lines) {
    std::ostream& out = file_ == STDOUT_FILENO ? std::cout : std::cerr;
    out << (live_ ? "\r\x1b[K" : "") << lines;
    if (live_ && !running_.empty()) {
        winsize size{};
        ioctl(file_, TIOCGWINSZ, &size);
        const std::string status = "[" + std::to_string(done_) + "/" + std::to_string(total_) + "] " +
                                   (failed_ > 0 ? std::to_string(failed_) + " failed; " : "") +
                                   joined({running_.begin(), running_.end()}, ", ");
        out << clipped(replaced(harmless(status), "\n", " "), size.ws_col > 20 ? size.ws_col - 2 : 78);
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
    const std::string status = outcome.status();
    running_.extract(outcome.name);
    ++done_;
    failed_ += status == "failed" ? 1 : 0;
    std::string word = status == "passed" ? "PASS" : status == "flaky" ? "FLAKY" : "FAIL";
    if (live_ && !std::getenv("NO_COLOR"))
        word = (status == "passed"  ? "\x1b[32m"
                : status == "flaky" ? "\x1b[33m"
                                    : "\x1b[31m") +
               word + "\x1b[0m";
    std::string lines =
        outcome.name + " (" + outcome.file + ", " + std::to_string(numberAt(outcome.result, "ms")) + " ms" +
        (outcome.earlier.empty() ? "" : ", try " + std::to_string(outcome.earlier.size() + 1)) + ")\n";
    if (status != "passed")
        lines += indented(status == "flaky" ? outcome.earlier.back() : outcome.result);
    for (const auto& warning : textsAt(outcome.result, "warning"))
        lines.append("  warning: ").append(warning).append("\n");
    for (const auto& picture : textsAt(outcome.result, "stored"))
        lines.append("  stored ").append(picture).append("\n");
    print(word + " " + harmless(lines));
}

void Progress::finish(const std::string& summary) {
    const std::lock_guard lock(mutex_);
    print(summary + "\n");
}

} // namespace reprise
