#include "engine/run/trace.h"

#include "engine/base/base64.h"
#include "engine/log/recording.h"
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
    for (TracedStep& step : run.steps)
        for (const std::string& file : step.result ? step.result->screenshots : Strings())
            if (std::string png = pngInFile(file); !png.empty())
                step.screenshotPngs.push_back(std::move(png));
    if (run.result.difference.empty())
        return;
    run.expectedPng = pngInFile(run.result.expected);
    run.actualPng = pngInFile(run.result.actual);
    run.differencePng = pngInFile(run.result.difference);
}

} // namespace

std::string traceOf(std::span<const Event> events) {
    Recording recording;
    TracedRun underWay;
    std::optional<TracedRun> last;
    std::string lastPng;
    const auto addResult = [&](const events::Replayed& replayed) {
        underWay.steps.resize(recording.entries.size());
        if (replayed.at < underWay.steps.size())
            underWay.steps[replayed.at].result = replayed.result;
    };
    const auto addFrame = [&](events::FrameTaken taken) {
        if (taken.samePicture)
            taken.png = lastPng;
        else if (!taken.png.empty())
            lastPng = taken.png;
        const std::size_t at = taken.at.value_or(underWay.steps.size());
        if (at >= underWay.steps.size())
            underWay.lastFrame = std::move(taken);
        else
            (taken.ofFailure ? underWay.steps[at].failureFrame : underWay.steps[at].frame) = std::move(taken);
    };
    const auto endRun = [&](const RunResult& result, std::int64_t time) {
        underWay.steps.resize(recording.entries.size());
        for (std::size_t at = 0; at < recording.entries.size(); ++at)
            underWay.steps[at].entry = recording.entries[at];
        underWay.header = recording.origin.header;
        underWay.file = recording.origin.file;
        underWay.time = time;
        underWay.result = result;
        last = std::exchange(underWay, {});
    };
    for (const auto& event : events) {
        apply(recording, event);
        std::visit(Overloaded{[&](const events::Replayed& replayed) { addResult(replayed); },
                              [&](const events::FrameTaken& taken) { addFrame(taken); },
                              [&](const events::ReplayEnded& ended) { endRun(ended.result, event.time); },
                              [&](const events::TestEnded& ended) { endRun(ended.result, event.time); },
                              [&](const events::AppExited& exited) {
                                  if (last)
                                      last->result.failOnExit(exited.result);
                              },
                              [](const auto&) {}},
                   event.change);
    }
    if (!last)
        throw badInput("recording " + std::to_string(recording.id) +
                       " has never been run or replayed. See `reprise log list --all`.");
    embedPictures(*last);
    return tracePage(*last);
}

std::vector<Event> withStepsMasked(std::vector<Event> history, const SecretMask& mask) {
    for (Event& event : history) {
        if (auto* loaded = std::get_if<events::Loaded>(&event.change))
            for (Entry& entry : loaded->test.entries)
                mask.apply(entry.step);
        if (auto* inserted = std::get_if<events::Inserted>(&event.change))
            mask.apply(inserted->entry.step);
    }
    return history;
}

void addTrace(RunResult& result, std::span<const Event> events, const fs::path& stem) {
    try {
        writeAtomically(stem.string() + evidence::traceEnding, traceOf(events), Existing::Replace);
        result.trace = stem.string() + evidence::traceEnding;
    } catch (const Refusal& refusal) {
        result.noTrace = refusal.what();
    }
}

} // namespace reprise
