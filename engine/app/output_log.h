#pragma once

#include <deque>
#include <string>
#include <vector>

namespace reprise {

/// What is kept of an app's output: its end, and the start of a crash report or of what the last step made it
/// print. Lines that repeat are folded into a count.
class OutputLog {
public:
    void append(std::string_view bytes);
    /// What comes next is printed in answer to a new step.
    void startStep() { startsAnew_ = true; }

    std::string text() const;
    /// With nothing folded or left out but what came before the last few megabytes. Checks search this.
    std::string whole() const;
    void forgetWhole() { whole_.clear(); }
    /// The length of all that there has been, after folding.
    std::size_t size() const { return size_ + unfinished().size(); }

private:
    void addLine(std::string line);
    void keep(const std::string& line);
    void startHead(bool isReport);
    /// The lines that stand for the repeats so far.
    std::vector<std::string> foldedRepeats() const;
    std::string unfinished() const;

    /// The line that has not ended yet.
    std::string partial_;
    /// The last few lines that were kept. The last `period_` of them are being repeated, for `repeated_`
    /// lines now.
    std::deque<std::string> recent_;
    std::size_t period_ = 0;
    std::size_t repeated_ = 0;

    std::size_t size_ = 0;
    std::string whole_;
    std::string tail_;
    std::string head_;
    /// Where `head_` starts, counted like `size_`.
    std::size_t headStart_ = 0;
    bool headIsReport_ = false;
    bool startsAnew_ = false;
};

} // namespace reprise
