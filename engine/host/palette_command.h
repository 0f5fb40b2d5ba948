#pragma once

#include "engine/host/palette_state.h"
#include "formats/model/export_format.h"
#include "formats/model/secret.h"
#include "formats/model/step_place.h"

/// Everything that the person can do in the palette. Steps are given by their positions, from 0.
namespace reprise::command {

struct SetSpeed {
    ReplaySpeed speed = ReplaySpeed::Fast;
};
struct SetPaused {
    bool paused = false;
};
struct RunNextStep {};
struct StopReplay {};
/// In device pixels.
struct SetPaletteRect {
    Rect rect;
};
struct FocusApp {};
/// These are quick, and are carried out at once, so that they do not wait behind a replay.
using Immediate = std::variant<SetSpeed, SetPaused, RunNextStep, StopReplay, SetPaletteRect, FocusApp>;

/// Has the gesture in progress join the recording.
struct FlushDraft {};
struct ListHistory {};
struct ListTests {};
struct ListResources {};
struct DeclareResource {
    std::string name;
    std::string about;
    int holders = 1;
};
struct EndLease {
    std::string resource;
    std::string owner;
};
struct DropWaiter {
    std::string resource;
    std::string owner;
};
/// These leave alone the palette's notice and what the person is picking.
using Background =
    std::variant<FlushDraft, ListHistory, ListTests, ListResources, DeclareResource, EndLease, DropWaiter>;

/// Both ends are included.
struct StepRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

struct SetValue {
    StepPlace place;
    EditableValue value;
};
struct SetTarget {
    StepPlace place;
    Target target;
};
/// An empty `say` brings back the plain wording.
struct Describe {
    StepPlace place;
    std::string say;
};
struct Group {
    StepRange steps;
    std::string say;
};
struct Define {
    StepRange steps;
    std::string say;
};
struct Move {
    std::size_t from = 0;
    std::size_t to = 0;
};
struct DeleteSteps {
    StepRange steps;
};
struct DeleteCheck {
    StepPlace place;
};
struct MakeUnique {
    std::size_t step = 0;
};
struct Unlink {
    std::size_t step = 0;
};
struct Undo {};
struct Restore {
    std::int64_t rev = 0;
};
struct LoadTest {
    std::string name;
};
/// Changes the steps, unless the recording has moved on from the revision that the person saw.
struct Edit {
    std::variant<SetValue, SetTarget, Describe, Group, Define, Move, DeleteSteps, DeleteCheck, MakeUnique,
                 Unlink, Undo, Restore, LoadTest>
        change;
    std::int64_t seenRev = 0;
};

struct ToggleRecording {};
struct Done {};
struct Export {
    std::string name;
    ExportFormat format = ExportFormat::Json;
};
struct Pick {
    PickPurpose purpose = PickPurpose::None;
};
struct AddCheck {
    wire::CheckOffer offer;
};
struct Answer {
    std::string text;
};
struct Decline {};
struct StoreSecret {
    std::string alias;
    Secret value;
};
/// With no `from`, it resets the app and replays every step.
struct Replay {
    std::optional<std::size_t> from;
};
struct Redo {
    std::size_t from = 0;
    std::int64_t seenRev = 0;
    /// The steps from there on stay, and new ones join before them.
    bool keepsLater = false;
};
/// Has a check that failed expect what the app shows.
struct AcceptShown {
    StepPlace place;
    std::int64_t seenRev = 0;
};
struct OpenTrace {
    std::int64_t run = 0;
};
struct ProposeRepairs {};
struct AcceptRepairs {
    std::int64_t seenRev = 0;
    bool acceptsUnsure = false;
};
struct Prove {
    /// Compares runs with each other, as for a test that was edited on purpose.
    bool ignoresShown = false;
};
struct AcceptProposals {
    std::vector<std::size_t> numbers;
};
struct RunTest {
    std::string name;
};
/// Restarts the app in its home, as a step of the recording.
struct RestartApp {};
struct Quit {};
/// Each of these first clears the palette's notice, and ends what the person is picking.
using Foreground = std::variant<Edit, ToggleRecording, Done, Export, Pick, AddCheck, Answer, Decline,
                                StoreSecret, Replay, Redo, AcceptShown, OpenTrace, ProposeRepairs,
                                AcceptRepairs, Prove, AcceptProposals, RunTest, RestartApp, Quit>;

} // namespace reprise::command

namespace reprise {

using PaletteCommand = std::variant<command::Immediate, command::Background, command::Foreground>;

} // namespace reprise
