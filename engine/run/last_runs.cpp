#include "engine/run/last_runs.h"

#include "engine/os/process_id.h"

#include <set>

namespace reprise {

std::optional<LoggedRun> LastRuns::read(const Event& start) {
    if (const auto known = settled_.find(start.recording); known != settled_.end())
        return known->second;
    const bool isSettled = !isRunning(std::get<events::Started>(start.change).host);
    LoggedRun run{start.recording};
    std::optional<RunResult> result;
    for (const Event& event : log_.eventsOf(start.recording)) {
        if (const auto* loaded = std::get_if<events::Loaded>(&event.change); loaded && !result) {
            run.digest = loaded->digest;
            run.outcome = outcomeFor(loaded->test.header, {}, loaded->file);
        } else if (const auto* ended = std::get_if<events::TestEnded>(&event.change)) {
            result = ended->result;
            run.time = event.time;
        } else if (const auto* exited = std::get_if<events::AppExited>(&event.change); exited && result) {
            result->failOnExit(exited->result);
        }
    }
    std::optional<LoggedRun> found;
    if (result && result->reason != Reason::Cancelled && !run.outcome.file.empty()) {
        run.outcome.setResult(std::move(*result));
        found = std::move(run);
    }
    if (isSettled)
        settled_.emplace(start.recording, found);
    return found;
}

std::map<std::string, LoggedRun> LastRuns::byFile() {
    std::map<std::string, LoggedRun> last;
    std::set<std::pair<std::string, std::string>> seenCases;
    for (const Event& start : log_.starts(RecordingPurpose::Run, SIZE_MAX)) {
        const std::optional<LoggedRun> run = read(start);
        if (!run || !seenCases.emplace(run->outcome.file, run->outcome.caseName).second)
            continue;
        LoggedRun& shown = last.try_emplace(run->outcome.file, *run).first->second;
        if (run->digest == shown.digest && run->outcome.status() == TestStatus::Failed &&
            shown.outcome.status() != TestStatus::Failed)
            shown = *run;
    }
    return last;
}

} // namespace reprise
