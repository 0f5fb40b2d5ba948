#include "engine/run/trace.h"

#include "engine/base/base64.h"
#include "engine/log/recording.h"
#include "engine/os/memory.h"
#include "engine/run/frame_pictures.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/reports/evidence.h"
#include "formats/reports/pages/trace_page.h"

namespace reprise {
namespace {

std::string pngInFile(const std::optional<CheckedValue>& value) {
    const auto* path = value ? std::get_if<std::string>(&*value) : nullptr;
    std::error_code error;
    const bool isThere =
        path && path->ends_with(evidence::pictureEnding) && fs::is_regular_file(*path, error);
    return isThere ? toBase64(readFile(*path)) : "";
}

/// The screenshots and the files of a failed picture check, while they are still there.
void embedPictures(TracedRun& run) {
    for (auto& [at, step] : run.steps)
        for (const std::string& file : step.result ? step.result->screenshots : Strings())
            if (std::string png = pngInFile(file); !png.empty())
                step.screenshotPngs.push_back(std::move(png));
    if (run.result.difference.empty())
        return;
    run.expectedPng = pngInFile(run.result.expected);
    run.actualPng = pngInFile(run.result.actual);
    run.differencePng = pngInFile(run.result.difference);
}

/// The last steps that ran, the first that did not, and the first earlier ones whose soft checks failed.
std::map<std::size_t, TracedStep> listedSteps(const Recording& recording, const StepResults& results) {
    constexpr std::size_t mostOthers = 50;
    const std::size_t end = results.end();
    const std::size_t first = end - std::min(end, lastStepsInTrace);
    const std::size_t endOfList =
        std::min(recording.entries.size(), std::max(end + mostOthers, lastStepsInTrace));
    std::map<std::size_t, TracedStep> steps;
    for (std::size_t at = 0; at < endOfList; ++at) {
        const std::optional<StepResult> result = results.find(at);
        if (at >= first || (result && !result->passed && steps.size() < mostOthers))
            steps[at] = {recording.entries[at], result};
    }
    return steps;
}

/// Follows a recording's events, and keeps the last run that has ended.
class LastRun {
public:
    /// `recording` and `results` are as they were when the event came.
    void add(const Event& event, const Recording& recording, const StepResults& results) {
        const auto end = [&](const RunResult& result) {
            run_ = {recording.origin.header,  recording.origin.file,          event.time, result,
                    recording.entries.size(), listedSteps(recording, results)};
            frames_ = std::exchange(framesUnderWay_, {});
        };
        std::visit(Overloaded{[&](const events::FrameTaken& taken) { framesUnderWay_.push_back(taken); },
                              [&](const events::ReplayEnded& ended) { end(ended.result); },
                              [&](const events::TestEnded& ended) { end(ended.result); },
                              [&](const events::AppExited& exited) {
                                  if (run_)
                                      run_->result.failOnExit(exited.result);
                              },
                              [](const auto&) {}},
                   event.change);
    }

    /// With its pictures. Throws Refusal if no run has ended.
    TracedRun take(const Recording& recording) {
        if (!run_)
            throw badInput("recording " + std::to_string(recording.id) +
                           " has never been run or replayed. See `reprise log list --all`.");
        TracedRun run = std::move(*run_);
        FrameDecoder pictures;
        for (events::FrameTaken& taken : frames_) {
            pictures.decode(taken);
            const std::size_t at = taken.at.value_or(run.stepCount);
            if (at >= run.stepCount)
                run.lastFrame = std::move(taken);
            else if (const auto step = run.steps.find(at); step != run.steps.end())
                (taken.ofFailure ? step->second.failureFrame : step->second.frame) = std::move(taken);
        }
        embedPictures(run);
        return run;
    }

private:
    std::optional<TracedRun> run_;
    std::vector<events::FrameTaken> frames_;
    std::vector<events::FrameTaken> framesUnderWay_;
};

} // namespace

std::string traceOf(std::span<const Event> events) {
    Recording recording;
    // The recording's own results may be left from an earlier replay.
    StepResults results;
    LastRun last;
    for (const Event& event : events) {
        apply(recording, event);
        last.add(event, recording, results);
        if (const auto* replayed = std::get_if<events::Replayed>(&event.change))
            results.set(replayed->at, replayed->result);
        else if (std::holds_alternative<events::ReplayEnded>(event.change) ||
                 std::holds_alternative<events::TestEnded>(event.change))
            results = {};
    }
    return tracePage(last.take(recording));
}

void addTrace(RunResult& result, const Journal& run, const SecretMask& mask, const fs::path& stem) {
    try {
        std::vector<Event> events = run.eventsBesideSteps();
        TracedRun traced = run.read([&](const Recording& recording) {
            LastRun last;
            for (const Event& event : events)
                last.add(event, recording, recording.results);
            return last.take(recording);
        });
        // The page needs as much memory again as the events and their frames.
        events.clear();
        returnFreedMemory();
        for (auto& [at, step] : traced.steps)
            mask.apply(step.entry.step);
        writeAtomically(stem.string() + evidence::traceEnding, tracePage(traced), Existing::Replace);
        result.trace = stem.string() + evidence::traceEnding;
    } catch (const Refusal& refusal) {
        result.noTrace = refusal.what();
    }
}

} // namespace reprise
