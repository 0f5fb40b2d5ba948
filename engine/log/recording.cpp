#include "engine/log/recording.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"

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

/// The steps from `at` on have changed.
void startRevision(Recording& recording, std::size_t at) {
    recording.results.eraseFrom(at);
    recording.saved = false;
    ++recording.rev;
}

/// What `laterSteps` becomes when `added` steps replace the `count` from `at`.
std::size_t laterStepsAfter(const Recording& recording, std::size_t at, std::size_t count,
                            std::size_t added) {
    const std::size_t later = recording.laterSteps;
    const std::size_t place = recording.stepsSoFar().size();
    if (at + count <= place)
        return later;
    if (at >= place)
        return later + added - count;
    // A rewrite across the place adds or removes steps right after its first one, as a link does.
    const std::size_t removedEnd = at + count - std::min(added, count) + (added > 0 ? 1 : 0);
    return later - (std::max(removedEnd, place) - place);
}

Recording::UndoSplice splice(Recording& recording, std::size_t at, std::size_t count,
                             const SharedList<Entry>& after) {
    Recording::UndoSplice inverse{at, after.size(), slice(recording, at, count)};
    inverse.laterSteps =
        std::exchange(recording.laterSteps, laterStepsAfter(recording, at, count, after.size()));
    if (count == recording.entries.size()) {
        recording.entries = after;
    } else {
        Entries& entries = recording.entries.edit();
        const auto first = entries.begin() + static_cast<std::ptrdiff_t>(at);
        entries.insert(entries.erase(first, first + static_cast<std::ptrdiff_t>(count)), after.begin(),
                       after.end());
    }
    startRevision(recording, at);
    return inverse;
}

/// Has new steps join before the step at this position, or else at the end.
void joinBefore(Recording& recording, std::optional<std::size_t> position) {
    const std::size_t count = recording.entries.size();
    const std::size_t later = count - position.value_or(count);
    if (std::exchange(recording.laterSteps, later) == later)
        return;
    recording.endsWhereAppIs = false;
    for (auto& inverse : recording.undoable)
        if (auto* spliced = std::get_if<Recording::UndoSplice>(&inverse))
            spliced->laterSteps.reset();
}

/// After any of these, the app is no longer at the place in the middle where steps were joining.
bool endsInsertion(const Change& change) {
    return std::holds_alternative<Stopped>(change) || std::holds_alternative<Loaded>(change) ||
           std::holds_alternative<Restored>(change) || std::holds_alternative<Replayed>(change) ||
           std::holds_alternative<events::AppReset>(change);
}

void addCheck(Recording& recording, const CheckAdded& added) {
    Entry& entry = recording.entries.edit()[added.at];
    recording.undoable.emplace_back(Recording::UndoCheck{added.at, entry.leavesDialog, entry.fingerprints});
    entry.step.checks.push_back(added.check);
    entry.leavesDialog = entry.leavesDialog || added.leavesDialog;
    addFingerprints(entry.fingerprints, added.fingerprints);
    startRevision(recording, added.at);
}

void change(Recording& recording, std::size_t at, std::size_t count, const SharedList<Entry>& after) {
    recording.undoable.emplace_back(splice(recording, at, count, after));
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
    std::get<Recording::UndoSplice>(recording.undoable.back()).wasLoad = true;
    recording.beforeLoads.push_back(
        {std::exchange(recording.origin, {loaded.test.header, folder, loaded.file})});
    if (recording.files.contains(loaded.file))
        recording.beforeLoads.back().digest = recording.files.at(loaded.file);
    if (!loaded.file.empty())
        recording.files[loaded.file] = loaded.digest;
    recording.saved = !loaded.file.empty();
    recording.open = false;
    recording.lostInput.clear();
    recording.appErrors.clear();
}

bool mayChangeLastStep(const Change& change) {
    return std::holds_alternative<Deleted>(change) || std::holds_alternative<Moved>(change) ||
           std::holds_alternative<Undone>(change) || std::holds_alternative<Restored>(change) ||
           std::holds_alternative<Loaded>(change);
}

void undo(Recording& recording, const Recording::UndoSplice& inverse) {
    splice(recording, inverse.at, inverse.count, inverse.before);
    recording.laterSteps = inverse.laterSteps.value_or(recording.laterSteps);
    if (!inverse.wasLoad)
        return;
    Recording::BeforeLoad& before = recording.beforeLoads.back();
    if (before.digest)
        recording.files[recording.origin.file] = *before.digest;
    else
        recording.files.erase(recording.origin.file);
    recording.origin = std::move(before.origin);
    recording.beforeLoads.pop_back();
}

void undo(Recording& recording, const Recording::UndoCheck& inverse) {
    Entry& entry = recording.entries.edit()[inverse.at];
    entry.step.checks.pop_back();
    entry.leavesDialog = inverse.leftDialog;
    entry.fingerprints = inverse.fingerprints;
    startRevision(recording, inverse.at);
}

void undo(Recording& recording) {
    std::visit([&](const auto& inverse) { undo(recording, inverse); }, recording.undoable.back());
    recording.undoable.pop_back();
}

} // namespace

void requireApplicable(const Recording& recording, const Change& change) {
    const auto requireStep = [&](std::size_t at, std::size_t spare = 0) {
        if (at >= recording.entries.size() + spare)
            throw badInput("there is no step " + std::to_string(at + 1) + ": the recording has " +
                           counted(recording.entries.size(), "step") + ".");
    };
    std::visit(Overloaded{[&](const Inserted& event) { requireStep(event.at, 1); },
                          [&](const Resumed& event) { requireStep(event.before.value_or(0), 1); },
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

void requireStep(const Recording& recording, std::size_t at) {
    requireApplicable(recording, Deleted{at, 1});
}

bool tellsOfLostInput(const Change& change) {
    const auto* unrecorded = std::get_if<Unrecorded>(&change);
    return unrecorded && unrecorded->result.delivered;
}

std::optional<std::size_t> positionOfPersonsLastStep(const Recording& recording) {
    const auto soFar = recording.stepsSoFar();
    const auto last = std::find_if(soFar.rbegin(), soFar.rend(), [](const Entry& entry) {
        return entry.step.acts() && !entry.step.is<steps::Wait>();
    });
    if (!recording.open || !recording.endsWhereAppIs || last == soFar.rend() || last->author != Actor::Person)
        return std::nullopt;
    return soFar.rend() - last - 1;
}

std::optional<std::size_t> positionOfAgentsLastStep(const Recording& recording) {
    if (!recording.open || !recording.endsWhereAppIs || recording.stepsSoFar().empty())
        return std::nullopt;
    const std::size_t at = recording.stepsSoFar().size() - 1;
    const Entry& last = recording.entries[at];
    return last.screen && last.author != Actor::Person && !recording.results.contains(at) ? std::optional(at)
                                                                                          : std::nullopt;
}

Strings patternsToAllow(const Recording& recording) {
    Strings patterns;
    for (const AppError& error : recording.appErrors)
        if (std::string pattern = allowPatternFor(error);
            !isAllowed(recording.origin.header.allow, error.text) &&
            std::ranges::count(patterns, pattern) == 0)
            patterns.push_back(std::move(pattern));
    return patterns;
}

void apply(Recording& recording, const Event& event) {
    requireApplicable(recording, event.change);

    std::visit(
        Overloaded{[&](const Started& started) {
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
                       joinBefore(recording, resumed.before);
                       // The app has been brought here by the steps alone, and no step follows.
                       if (std::exchange(recording.isRedoing, false) && !resumed.before)
                           recording.lostInput.clear();
                       recording.open = true;
                   },
                   [&](const RedoStarted&) { recording.isRedoing = true; },
                   [&](const ReplayEnded& ended) { recording.isRedoing &= ended.result.passed; },
                   [&](const Stopped&) { recording.open = false; },
                   [&](const Loaded& loaded) { load(recording, loaded); },
                   [&](const SettingsChanged& changed) {
                       changed.settings.applyTo(recording.origin.header);
                       recording.saved = false;
                   },
                   [&](const Inserted& inserted) {
                       Entry entry = inserted.entry;
                       entry.groups = groupsBetween(recording.entries, inserted.at - 1, inserted.at);
                       change(recording, inserted.at, 0, {entry});
                   },
                   [&](const CheckAdded& added) { addCheck(recording, added); },
                   [&](const Edited& edited) {
                       Entry entry = recording.entries[edited.at];
                       if (entry.step.action != edited.step.action)
                           entry.literal.clear();
                       entry.step = edited.step;
                       change(recording, edited.at, 1, {entry});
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
                   [&](const Replayed& replayed) { recording.results.set(replayed.at, replayed.result); },
                   [&](const Unrecorded& unrecorded) {
                       if (recording.open && unrecorded.result.delivered)
                           recording.lostInput.push_back(describeStep(unrecorded.step));
                   },
                   [&](const AppErrorSeen& seen) { recording.appErrors.push_back(seen.error); },
                   [&](const EffectsSeen& seen) {
                       if (seen.at < recording.entries.size())
                           recording.entries.edit()[seen.at].effects = seen.effects;
                   },
                   [&](const ScreenSeen& seen) {
                       if (seen.at && *seen.at < recording.entries.size())
                           recording.entries.edit()[*seen.at].screen = event.seq;
                   },
                   [&](const LastDialogClosed&) {
                       if (!recording.entries.empty())
                           recording.entries.edit().back().leavesDialog = false;
                   },
                   []<class Note>(const Note&) { static_assert(Note::isNote); }},
        event.change);
    if (endsInsertion(event.change))
        joinBefore(recording, std::nullopt);
    if (const auto* inserted = std::get_if<Inserted>(&event.change);
        inserted && inserted->at + 1 == recording.stepsSoFar().size())
        recording.endsWhereAppIs = true;
    else if (mayChangeLastStep(event.change))
        recording.endsWhereAppIs = false;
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
