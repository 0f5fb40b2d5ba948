#include "engine/app/output_log.h"

#include "formats/base/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace reprise {
namespace {

constexpr std::size_t tailBytes = 4000;
constexpr std::size_t wholeBytes = std::size_t{4} << 20;
constexpr std::size_t headBytes = 3000;
constexpr std::size_t longestLine = 2000;
/// A recursion or a retry repeats a few lines together.
constexpr std::size_t longestPeriod = 4;

bool startsCrashReport(const std::string& line) {
    static constexpr std::array marks{
        "Sanitizer",          "runtime error: ",  "Traceback (most recent call last)",
        "Fatal Python error", "terminate called", "ASSERT",
        "Assertion ",         "panicked at",      "*** ",
        "Segmentation fault"};
    return std::ranges::any_of(marks, [&](const char* mark) { return line.find(mark) != std::string::npos; });
}

/// Of a very long line it keeps both ends.
void shortenLine(std::string& line) {
    if (line.size() > longestLine)
        line.replace(longestLine / 2, line.size() - longestLine, "…");
}

} // namespace

void OutputLog::append(std::string_view bytes) {
    whole_ += bytes;
    if (whole_.size() > 2 * wholeBytes)
        whole_.erase(0, whole_.size() - wholeBytes);
    while (!bytes.empty()) {
        const std::size_t length = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
        partial_ += bytes.substr(0, length);
        bytes.remove_prefix(length);
        shortenLine(partial_);
        if (partial_.ends_with('\n'))
            addLine(std::exchange(partial_, {}));
    }
}

void OutputLog::addLine(std::string line) {
    if (period_ > 0 && line == recent_[recent_.size() - period_ + repeated_ % period_] && !startsAnew_) {
        ++repeated_;
        return;
    }
    const std::vector<std::string> folded = foldedRepeats();
    for (const std::string& each : folded)
        keep(each);
    if (startsAnew_)
        startHead(false);
    if (std::exchange(startsAnew_, false) || !folded.empty())
        recent_.clear();
    const auto same = std::find(recent_.rbegin(), recent_.rend(), line);
    period_ = same == recent_.rend() ? 0 : same - recent_.rbegin() + 1;
    repeated_ = period_ > 0 ? 1 : 0;
    if (period_ > 0)
        return;
    keep(line);
    recent_.push_back(std::move(line));
    if (recent_.size() > longestPeriod)
        recent_.pop_front();
}

std::vector<std::string> OutputLog::foldedRepeats() const {
    std::vector<std::string> lines;
    if (period_ == 0)
        return lines;
    const std::size_t times = repeated_ / period_;
    const bool folds = times >= 2;
    if (folds)
        lines.push_back("[the last " + (period_ == 1 ? "line" : counted(period_, "line")) + " repeated " +
                        counted(times, "more time") + "]\n");
    for (std::size_t at = 0; at < (folds ? repeated_ % period_ : repeated_); ++at)
        lines.push_back(recent_[recent_.size() - period_ + at % period_]);
    return lines;
}

void OutputLog::keep(const std::string& line) {
    if (!headIsReport_ && startsCrashReport(line))
        startHead(true);
    if (headStart_ + head_.size() == size_ && head_.size() + line.size() <= headBytes)
        head_ += line;
    size_ += line.size();
    tail_ += line;
    if (tail_.size() > tailBytes)
        tail_.erase(0, tail_.find('\n', tail_.size() - tailBytes) + 1);
}

void OutputLog::startHead(bool isReport) {
    head_.clear();
    headStart_ = size_;
    headIsReport_ = isReport;
}

std::string OutputLog::unfinished() const {
    return joined(foldedRepeats(), "") + partial_;
}

std::string OutputLog::whole() const {
    return validUtf8(whole_);
}

std::string OutputLog::text() const {
    const std::size_t tailStart = size_ - tail_.size();
    const std::size_t beforeTail = tailStart - std::min(tailStart, headStart_);
    const bool hasGap = beforeTail > head_.size();
    return validUtf8(head_.substr(0, beforeTail) +
                     (hasGap ? "[" + counted(beforeTail - head_.size(), "byte") + " left out]\n" : "") +
                     tail_ + unfinished());
}

} // namespace reprise
