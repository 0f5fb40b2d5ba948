#pragma once

#include "cli/runner/status_line.h"
#include "formats/reports/report.h"

#include <mutex>
#include <set>

namespace reprise {

/// Prints a line for each test that ends, and on a terminal keeps a live line under them. Thread-safe.
class Progress {
public:
    /// With `aside` it prints to standard error.
    Progress(std::size_t total, bool aside);

    void started(const std::string& name);
    void ended(const TestOutcome& outcome);
    /// For a command with verdicts of its own: `status` becomes the live line, and `lines` tell of a test.
    void isNow(const std::string& status);
    void ended(const std::string& lines);
    void finish(const std::string& summary);

private:
    void print(const std::string& lines);

    std::mutex mutex_;
    StatusLine line_;
    std::size_t total_;
    std::size_t done_ = 0;
    std::size_t failed_ = 0;
    std::multiset<std::string> running_;
};

} // namespace reprise
