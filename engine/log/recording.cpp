#include "engine/log/recording.h"

#include "formats/fingerprint.h"
#include "formats/refusal.h"
#include "formats/text.h"

#include <algorithm>
#include <filesystem>

namespace reprise {
namespace {

using namespace events;
using Entries = std::vector<Entry>;

Entries slice(const Recording& recording, std::size_t at, std::size_t count) {
    const auto part = std::span(recording.entries).subspan(at, count);
    return {part.begin(), part.end()};
}

Recording::Inverse splice(Recording& recording, std::size_t at, std::size_t count, const Entries& after) {
    Recording::Inverse inverse{at, after.size(), slice(recording, at, count)};
    const auto first = recording.entries.begin() + static_cast<std::ptrdiff_t>(at);
    recording.entries.insert(recording.entries.erase(first, first + static_cast<std::ptrdiff_t>(count)),
                             after.begin(), after.end());
    recording.results.erase(recording.results.lower_bound(at), recording.results.end());
    recording.saved = false;
    ++recording.rev;
    return inverse;
}

void change(Recording& recording, std::size_t at, std::size_t count, const Entries& after) {
    recording.undoable.push_back(splice(recording, at, count, after));
}

std::vector<Group> sharedGroups(const Entry& left, const Entry& right) {
    return {left.groups.begin(), std::ranges::mismatch(left.groups, right.groups).in1};
}

/// The groups that a step between positions `before` and `after` is inside of.
std::vector<Group> groupsBetween(const Entries& entries, std::size_t before, std::size_t after) {
    return before < entries.size() && after < entries.size() ? sharedGroups(entries[before], entries[after])
                                                             : std::vector<Group>();
}

void move(Recording& recording, const Moved& moved) {
    const std::size_t first = std::min(moved.from, moved.to);
    Entries span = slice(recording, first, std::max(moved.from, moved.to) - first + 1);
    const bool down = moved.to > moved.from;
    std::rotate(span.begin(), down ? span.begin() + 1 : span.end() - 1, span.end());
    Entry& entry = down ? span.back() : span.front();
    const Entry& passed = recording.entries[moved.to];
    // It stays in the groups of the step that it passed last, and joins any that it lands inside of.
    const auto kept = sharedGroups(entry, passed);
    const auto inside =
        groupsBetween(recording.entries, down ? moved.to : moved.to - 1, down ? moved.to + 1 : moved.to);
    if (moved.from != moved.to)
        entry.groups = kept.size() > inside.size() ? kept : inside;
    change(recording, first, span.size(), span);
}

void group(Recording& recording, const Grouped& grouped) {
    Entries span = slice(recording, grouped.at, grouped.count);
    for (auto& entry : span)
        entry.groups.assign(grouped.say.empty() ? 0 : 1, Group{recording.rev + 1, grouped.say});
    change(recording, grouped.at, grouped.count, span);
}

void load(Recording& recording, const Loaded& loaded) {
    change(recording, 0, recording.entries.size(), loaded.test.entries);
    const std::string folder = std::filesystem::path(loaded.file).parent_path().string();
    recording.undoable.back().origin =
        std::exchange(recording.origin, {loaded.test.header, folder, loaded.file});
    if (!loaded.file.empty())
        recording.files[loaded.file] = loaded.digest;
    recording.saved = !loaded.file.empty();
    recording.open = false;
}

void undo(Recording& recording) {
    const Recording::Inverse inverse = std::move(recording.undoable.back());
    recording.undoable.pop_back();
    splice(recording, inverse.at, inverse.count, inverse.before);
    if (inverse.origin) {
        recording.files.erase(recording.origin.file);
        recording.origin = *inverse.origin;
    }
}

} // namespace

void requireApplicable(const Recording& recording, const Change& change) {
    const auto requireStep = [&](std::size_t at, std::size_t spare = 0) {
        if (at >= recording.entries.size() + spare)
            throw badInput("there is no step " + std::to_string(at + 1) + ": the recording has " +
                           counted(recording.entries.size(), "step") + ".");
    };
    std::visit(Overloaded{[&](const Inserted& event) { requireStep(event.at, 1); },
                          [&](const CheckAdded& event) { requireStep(event.at); },
                          [&](const Edited& event) { requireStep(event.at); },
                          [&](const Deleted& event) { requireStep(event.at + event.count - 1); },
                          [&](const Moved& event) { requireStep(std::max(event.from, event.to)); },
                          [&](const Grouped& event) { requireStep(event.at + event.count - 1); },
                          [&](const Rewritten& event) { requireStep(event.at + event.count, 1); },
                          [&](const Undone&) {
                              if (recording.undoable.empty())
                                  throw badInput("there is nothing to undo.");
                          },
                          [](const auto&) {}},
               change);
}

bool changesSteps(const Change& change) {
    return std::visit(
        []<class Kind>(const Kind&) {
            return !(std::is_same_v<Kind, Started> || std::is_same_v<Kind, Resumed> ||
                     std::is_same_v<Kind, Stopped> || std::is_same_v<Kind, Exported> ||
                     std::is_same_v<Kind, Replayed> || std::is_same_v<Kind, Noted>);
        },
        change);
}

void apply(Recording& recording, const Event& event) {
    requireApplicable(recording, event.change);
    const auto rewrite = [&](std::size_t at, const auto& how) {
        Entry entry = recording.entries[at];
        how(entry);
        change(recording, at, 1, {entry});
    };
    std::visit(Overloaded{[&](const Started& started) {
                              recording = {.id = event.recording,
                                           .startedAt = event.time,
                                           .purpose = started.purpose,
                                           .host = started.host,
                                           .projectFolder = started.projectFolder,
                                           .testsFolder = started.testsFolder,
                                           .open = true,
                                           .origin = {started.header, started.projectFolder}};
                          },
                          [&](const Resumed& resumed) {
                              recording.host = resumed.host;
                              recording.open = true;
                          },
                          [&](const Stopped&) { recording.open = false; },
                          [&](const Loaded& loaded) { load(recording, loaded); },
                          [&](const Inserted& inserted) {
                              Entry entry = inserted.entry;
                              entry.groups = groupsBetween(recording.entries, inserted.at - 1, inserted.at);
                              change(recording, inserted.at, 0, {entry});
                          },
                          [&](const CheckAdded& added) {
                              rewrite(added.at, [&](Entry& entry) {
                                  json::array checks = arrayAt(entry.step, "checks");
                                  checks.push_back(added.check);
                                  entry.step["checks"] = std::move(checks);
                                  entry.leavesDialog = entry.leavesDialog || added.leavesDialog;
                                  addFingerprints(entry.fingerprints, added.fingerprints);
                              });
                          },
                          [&](const Edited& edited) {
                              rewrite(edited.at, [&](Entry& entry) { entry.step = edited.step; });
                          },
                          [&](const Deleted& deleted) { change(recording, deleted.at, deleted.count, {}); },
                          [&](const Moved& moved) { move(recording, moved); },
                          [&](const Grouped& grouped) { group(recording, grouped); },
                          [&](const Rewritten& rewritten) {
                              change(recording, rewritten.at, rewritten.count, rewritten.entries);
                          },
                          [&](const Undone&) { undo(recording); },
                          [&](const Restored& restored) {
                              change(recording, 0, recording.entries.size(), restored.entries);
                          },
                          [&](const Exported& exported) {
                              recording.files[exported.file] = exported.digest;
                              recording.saved = true;
                          },
                          [&](const Replayed& replayed) { recording.results[replayed.at] = replayed.result; },
                          [](const Noted&) {}},
               event.change);
}

Recording fold(std::span<const Event> events, std::int64_t at) {
    Recording recording;
    for (const auto& event : events) {
        if (recording.rev == at && changesSteps(event.change))
            break;
        apply(recording, event);
    }
    return recording;
}

} // namespace reprise
