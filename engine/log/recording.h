#pragma once

#include "engine/log/step_results.h"
#include "formats/files/event.h"

#include <limits>
#include <map>
#include <optional>
#include <span>

namespace reprise {

/// What the events of one recording add up to. It is made only by `apply`, which does no I/O.
struct Recording {
    /// What the recording says about itself, and the folder that relative paths in that start from.
    struct Origin {
        TestHeader header;
        std::string folder;
        /// The file that it was loaded from.
        std::string file;
        bool operator==(const Origin&) const = default;
    };

    /// Puts `before` back in place of the `count` entries from `at`.
    struct UndoSplice {
        std::size_t at = 0;
        std::size_t count = 0;
        std::vector<Entry> before;
        /// It also brings back the last of `beforeLoads`.
        bool wasLoad = false;
        /// What `laterSteps` was, if the change was made since that was set.
        std::optional<std::size_t> laterSteps;
        bool operator==(const UndoSplice&) const = default;
    };
    /// Takes the last check off a step. Adding a check is the most common change, so this keeps no copy of
    /// the step.
    struct UndoCheck {
        std::size_t at = 0;
        bool leftDialog = false;
        Fingerprints fingerprints;
        bool operator==(const UndoCheck&) const = default;
    };

    /// What loading a file has replaced, apart from the steps.
    struct BeforeLoad {
        Origin origin;
        /// The file's entry in `files`, if the recording had come from it or gone to it before.
        std::optional<std::string> digest;
        bool operator==(const BeforeLoad&) const = default;
    };

    std::int64_t id = 0;
    /// How many events have changed the steps.
    std::int64_t rev = 0;
    std::int64_t startedAt = 0;
    RecordingPurpose purpose = RecordingPurpose::Record;
    std::string host;
    /// Where its host was launched, and where that host exports to.
    std::string projectFolder;
    std::string testsFolder;
    /// Whether steps that pass join it.
    bool open = false;
    /// Whether a file holds it as it is now.
    bool saved = false;
    Origin origin;
    SharedList<Entry> entries;
    std::vector<std::variant<UndoSplice, UndoCheck>> undoable;
    /// Oldest first.
    std::vector<BeforeLoad> beforeLoads;
    /// The files that it came from or went to, with a digest of what they held then.
    std::map<std::string, std::string> files;
    /// The outcome of each step's last replay, until it or an earlier step changes.
    StepResults results;
    /// The sentences of the steps whose input reached the app while it was open, and that did not join it.
    Strings lostInput;
    /// A redo has begun, and has neither failed nor gone on recording yet.
    bool isRedoing = false;
    /// What the app has raised while it was open, each text once.
    std::vector<AppError> appErrors;
    /// How many steps follow the place where new ones join. It is 0 unless one records into the middle.
    std::size_t laterSteps = 0;
    /// The last of `stepsSoFar` is the last thing that was done in the app.
    bool endsWhereAppIs = false;

    /// The steps before the place where new ones join.
    std::span<const Entry> stepsSoFar() const {
        return std::span(entries).first(entries.size() - laterSteps);
    }

    bool operator==(const Recording&) const = default;
};

/// Throws Refusal if the change cannot follow from this state.
void requireApplicable(const Recording& recording, const Change& change);
/// Throws Refusal unless the recording has a step at this position.
void requireStep(const Recording& recording, std::size_t at);
/// Whether it tells of a step that failed after its input had gone out.
bool tellsOfLostInput(const Change& change);
/// The last step that acts and is no wait, if the person has made it and nothing else has happened since.
std::optional<std::size_t> positionOfPersonsLastStep(const Recording& recording);
/// The same for the last step of any kind, if someone else has made it and it has not been replayed.
std::optional<std::size_t> positionOfAgentsLastStep(const Recording& recording);
/// What its `allow` lacks for the errors that it has seen.
Strings patternsToAllow(const Recording& recording);
void apply(Recording& recording, const Event& event);

/// The recording as it was at revision `at`.
Recording fold(std::span<const Event> events, std::int64_t at = std::numeric_limits<std::int64_t>::max());

} // namespace reprise
