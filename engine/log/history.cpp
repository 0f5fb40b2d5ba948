#include "engine/log/history.h"

#include "formats/base/text.h"
#include "formats/steps/base/sentence.h"

namespace reprise {
namespace {

using namespace events;

std::string stepsAt(std::size_t at, std::size_t count = 1) {
    return count == 1 ? "step " + std::to_string(at + 1)
                      : "steps " + std::to_string(at + 1) + " to " + std::to_string(at + count);
}

std::string describeVerdict(const StepResult& result) {
    return result.passed ? "passed" : "failed: " + result.message;
}

std::string describeNote(const Change& note) {
    if (const auto* seen = std::get_if<AppErrorSeen>(&note))
        return seen->error.describe();
    if (const auto* seen = std::get_if<EffectsSeen>(&note))
        return "saw after " + stepsAt(seen->at) + ": " + joined(seen->effects, "; ");
    const StepResult* result = resultOf(note);
    return result ? kindOf(note) + " " + describeVerdict(*result) : kindOf(note);
}

std::string describe(const Recording& before, const Change& change) {
    const auto sentence = [&](std::size_t at) { return ": " + describeStep(before.entries.at(at).step); };
    return std::visit(
        Overloaded{[](const Started&) -> std::string { return "started the recording"; },
                   [](const Resumed&) -> std::string { return "took the recording up again"; },
                   [](const Stopped&) -> std::string { return "stopped the recording"; },
                   [](const Loaded& event) {
                       return "loaded " + counted(event.test.entries.size(), "step") +
                              (event.file.empty() ? "" : " from " + event.file);
                   },
                   [](const Inserted& event) {
                       return "added " + stepsAt(event.at) + ": " + describeStep(event.entry.step);
                   },
                   [](const CheckAdded& event) {
                       return "added to " + stepsAt(event.at) + ": " + describeCheck(event.check);
                   },
                   [](const Edited& event) {
                       return "changed " + stepsAt(event.at) + " to: " + describeStep(event.step);
                   },
                   [&](const Deleted& event) {
                       return "deleted " + stepsAt(event.at, event.count) +
                              (event.count == 1 ? sentence(event.at) : "");
                   },
                   [&](const Moved& event) {
                       return "moved " + stepsAt(event.from) + " to " + std::to_string(event.to + 1) +
                              sentence(event.from);
                   },
                   [](const Grouped& event) {
                       return event.say.empty() ? "ungrouped " + stepsAt(event.at, event.count)
                                                : "grouped " + stepsAt(event.at, event.count) + " as " +
                                                      inQuotes(event.say);
                   },
                   [](const Rewritten& event) { return event.what; },
                   [](const Undone&) -> std::string { return "undid the last change"; },
                   [](const Restored& event) { return "restored revision " + std::to_string(event.rev); },
                   [](const Exported& event) { return "exported to " + event.file; },
                   [](const Replayed& event) {
                       return "replayed " + stepsAt(event.at) +
                              (event.result.passed ? "" : ", which failed: " + event.result.message);
                   },
                   [](const Unrecorded& event) {
                       return "did, outside the recording: " + describeStep(event.step) + " (" +
                              describeVerdict(event.result) + ")";
                   },
                   [&]<class Note>(const Note&) {
                       static_assert(Note::isNote);
                       return describeNote(change);
                   }},
        change);
}

} // namespace

std::vector<ListedStep> listSteps(const Recording& recording, std::size_t first, std::size_t most) {
    std::vector<ListedStep> listed;
    for (std::size_t at = first; at < recording.entries.size() && listed.size() < most; ++at) {
        const Entry& entry = recording.entries[at];
        Strings groups;
        for (const auto& group : entry.groups)
            groups.push_back(group.say);
        listed.push_back({at + 1, entry.author, entry.step, describePath(groups)});
        listed.back().result = recording.results.find(at);
    }
    return listed;
}

std::vector<HistoryItem> listHistory(std::span<const Event> events) {
    std::vector<HistoryItem> history;
    Recording recording;
    for (const auto& event : events) {
        requireApplicable(recording, event.change);
        const std::string what = describe(recording, event.change);
        apply(recording, event);
        // These follow every step, and tell a reader nothing that the step and its effects do not.
        if (std::holds_alternative<ScreenSeen>(event.change) ||
            std::holds_alternative<ControlsSeen>(event.change) ||
            std::holds_alternative<ControlsTouched>(event.change))
            continue;
        history.push_back({event.seq, recording.rev, isoTime(event.time), event.actor, kindOf(event.change),
                           what, changesSteps(event.change)});
    }
    return history;
}

bool isUnfinished(const Recording& recording) {
    return recording.purpose == RecordingPurpose::Record && recording.open && !recording.saved &&
           !recording.entries.empty();
}

} // namespace reprise
