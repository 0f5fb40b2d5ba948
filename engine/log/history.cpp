#include "engine/log/history.h"

#include "formats/steps/sentence.h"
#include "formats/text.h"

namespace reprise {
namespace {

using namespace events;

std::string stepsAt(std::size_t at, std::size_t count = 1) {
    return count == 1 ? "step " + std::to_string(at + 1)
                      : "steps " + std::to_string(at + 1) + " to " + std::to_string(at + count);
}

std::string describeNote(const Noted& note) {
    const json::object& result = objectAt(note.details, "result");
    const std::string outcome = flagAt(result, "passed") ? "passed" : "failed: " + textAt(result, "message");

    if (note.details.contains("step"))
        return "did, outside the recording: " + describeStep(objectAt(note.details, "step")) + " (" +
               outcome + ")";
    return note.details.contains("result") ? note.kind + " " + outcome : note.kind;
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
                              (flagAt(event.result, "passed")
                                   ? ""
                                   : ", which failed: " + textAt(event.result, "message"));
                   },
                   [](const Noted& note) { return describeNote(note); }},
        change);
}

} // namespace

json::array listSteps(const Recording& recording, std::size_t first, std::size_t most) {
    json::array steps;
    for (std::size_t at = first; at < recording.entries.size() && steps.size() < most; ++at) {
        const Entry& entry = recording.entries[at];
        json::object step{{"n", at + 1}, {"author", entry.author}};
        mergeInto(step, entry.step);
        if (!entry.groups.empty()) {
            std::vector<std::string> says;
            for (const auto& group : entry.groups)
                says.push_back(group.say);
            step["group"] = joined(says, " › ");
        }
        if (const auto result = recording.results.find(at); result != recording.results.end())
            step["result"] = result->second;
        steps.push_back(std::move(step));
    }
    return steps;
}

json::array listHistory(std::span<const Event> events) {
    json::array history;
    Recording recording;
    for (const auto& event : events) {
        requireApplicable(recording, event.change);
        const std::string what = describe(recording, event.change);
        apply(recording, event);
        history.push_back(json::object{{"seq", event.seq},
                                       {"rev", recording.rev},
                                       {"time", isoTime(event.time)},
                                       {"actor", event.actor},
                                       {"kind", encodeChange(event.change).kind},
                                       {"what", what},
                                       {"edit", changesSteps(event.change)}});
    }
    return history;
}

bool isUnfinished(const Recording& recording) {
    return recording.purpose == "record" && recording.open && !recording.saved && !recording.entries.empty();
}

} // namespace reprise
