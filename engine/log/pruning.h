#pragma once

#include "engine/log/event_log.h"

/// Keeps the log from growing without end. No function fails: what a full or busy log does not allow is
/// left to the next call.
namespace reprise {

/// These runs stay in the log for as long as the report exists and is not written anew.
void keepRunsOfReport(EventLog& log, const fs::path& report, std::span<const std::int64_t> runs);

/// Removes the runs of this name and project whose process has ended, unless a report names them.
void removeEarlierRuns(EventLog& log, const std::string& name, const fs::path& projectFolder);

/// Removes the test runs that are past the retention and whose process has ended, and gives their space
/// back. It stops removing after about half a second.
void pruneOldRuns(EventLog& log, const Retention& retention = {});

} // namespace reprise
