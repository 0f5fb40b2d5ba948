#include "engine/trace/trace.h"

#include "engine/log/recording.h"
#include "formats/pages/trace_page.h"
#include "formats/refusal.h"
#include "formats/text.h"

namespace reprise {
namespace {

/// The files of a failed picture check, while they are still there.
void embedPictures(TracedRun& run) {
    for (const char* kind : {"expected", "actual", "difference"}) {
        const fs::path file = textAt(run.result, kind);
        std::error_code error;
        if (run.result.contains("difference") && file.extension() == ".png" &&
            fs::is_regular_file(file, error))
            run.comparison[kind] = toBase64(readFile(file));
    }
}

} // namespace

std::string traceOf(std::span<const Event> events) {
    Recording recording;
    TracedRun underWay;
    std::optional<TracedRun> last;
    std::string picture;
    for (const auto& event : events) {
        apply(recording, event);
        const auto* note = std::get_if<events::Noted>(&event.change);
        if (const auto* replayed = std::get_if<events::Replayed>(&event.change);
            replayed && replayed->at < recording.entries.size()) {
            underWay.steps.resize(recording.entries.size());
            underWay.steps[replayed->at].result = replayed->result;
        } else if (note && note->kind == "frame") {
            json::object frame = note->details;
            picture = textAt(frame, "png", picture);
            if (flagAt(frame, "samePicture"))
                frame["png"] = picture;
            const auto at = static_cast<std::size_t>(numberAt(frame, "at", -1));
            (at < underWay.steps.size() ? underWay.steps[at].frame : underWay.lastFrame) = std::move(frame);
        } else if (note && (note->kind == "run" || note->kind == "replay")) {
            underWay.steps.resize(recording.entries.size());
            for (std::size_t at = 0; at < recording.entries.size(); ++at)
                underWay.steps[at].entry = recording.entries[at];
            underWay.header = recording.origin.header;
            underWay.file = recording.origin.file;
            underWay.time = event.time;
            underWay.result = objectAt(note->details, "result");
            last = std::exchange(underWay, {});
        } else if (note && note->kind == "exit" && last) {
            mergeInto(last->result, objectAt(note->details, "result"));
        }
    }
    if (!last)
        throw badInput("recording " + std::to_string(recording.id) +
                       " has never been run or replayed. See `reprise log list --all`.");
    embedPictures(*last);
    return tracePage(*last);
}

void addTrace(json::object& result, std::span<const Event> events, const fs::path& stem) {
    try {
        writeAtomically(stem.string() + ".html", traceOf(events), Existing::Replace);
        result["trace"] = stem.string() + ".html";
    } catch (const Refusal& refusal) {
        result["noTrace"] = refusal.what();
    }
}

} // namespace reprise
