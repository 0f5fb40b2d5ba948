#include "engine/log/pruning.h"

#include "engine/base/clock.h"
#include "engine/os/process_id.h"
#include "formats/base/refusal.h"

#include <map>

namespace reprise {
namespace {

void forgetDeletedReports(EventLog& log) {
    for (const std::string& file : log.reportFiles())
        if (std::error_code error; !fs::exists(file, error) && !error)
            log.setRunsOfReport(file, {});
}

std::vector<std::int64_t> runsOfEndedHosts(const std::vector<EventLog::OldRun>& runs) {
    std::map<std::string, bool> running;
    std::vector<std::int64_t> ended;
    for (const auto& run : runs) {
        if (!running.contains(run.host))
            running[run.host] = isRunning(run.host);
        if (!running[run.host])
            ended.push_back(run.recording);
    }
    return ended;
}

} // namespace

void keepRunsOfReport(EventLog& log, const fs::path& report, std::span<const std::int64_t> runs) {
    try {
        log.setRunsOfReport(report.string(), runs);
    } catch (const Refusal&) {
        // The tests have their verdicts, and their traces are files beside the report.
    }
}

void removeEarlierRuns(EventLog& log, const std::string& name, const fs::path& projectFolder) {
    try {
        std::vector<EventLog::OldRun> runs;
        for (const Event& event : log.starts(RecordingPurpose::Run, 2 * Retention().newestRuns))
            if (const auto* started = std::get_if<events::Started>(&event.change);
                started && started->header.name == name && started->projectFolder == projectFolder)
                runs.push_back({event.recording, started->host});
        log.removeRuns(runsOfEndedHosts(runs));
    } catch (const Refusal&) {
        // The log is full or busy.
    }
}

void pruneOldRuns(EventLog& log, const Retention& retention) {
    constexpr std::int64_t budgetMs = 500;
    // Other processes cannot write during a batch.
    constexpr std::size_t batchSize = 20;
    try {
        const std::int64_t start = steadyClock();
        forgetDeletedReports(log);
        // A process names its report's runs before it ends, and removeRuns looks for that once more.
        const std::vector<std::int64_t> runs = runsOfEndedHosts(log.oldRuns(retention));
        std::span left(runs);
        while (!left.empty()) {
            const auto batch = left.first(std::min(batchSize, left.size()));
            log.removeRuns(batch);
            left = left.subspan(batch.size());
            if (steadyClock() - start > budgetMs)
                break;
        }
        log.compact(EventLog::Effort::Brief);
    } catch (const Refusal&) {
        // The log is full or busy.
    }
}

} // namespace reprise
