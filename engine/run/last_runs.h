#pragma once

#include "engine/log/event_log.h"
#include "formats/reports/report.h"

#include <map>

namespace reprise {

/// A finished run of a test file, or of one of its cases.
struct LoggedRun {
    std::int64_t recording = 0;
    std::int64_t time = 0;
    /// Of the file as it was then.
    std::string digest;
    TestOutcome outcome;
};

/// Finds the last result of each test in the log, whichever process ran it. Not thread-safe.
class LastRuns {
public:
    explicit LastRuns(EventLog& log) : log_(log) {}

    /// By canonical path. Of a test with cases, it is a case that failed in its last run, if there is one.
    std::map<std::string, LoggedRun> byFile();

private:
    std::optional<LoggedRun> read(const Event& start);

    EventLog& log_;
    /// Runs that can no longer change. Nothing stands for one that gave no verdict on a file.
    std::map<std::int64_t, std::optional<LoggedRun>> settled_;
};

} // namespace reprise
