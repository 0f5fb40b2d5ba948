#pragma once

#include "formats/base/overloaded.h"
#include "formats/files/entry.h"
#include "formats/files/test_settings.h"
#include "formats/model/controls.h"
#include "formats/model/frame.h"
#include "formats/model/result.h"
#include "formats/model/screen_lines.h"

namespace reprise {

/// `Run` is a test being run, which is a recording of its own.
BOOST_DEFINE_ENUM_CLASS(RecordingPurpose, Record, Run)
BOOST_DEFINE_ENUM_CLASS(RewriteKind, Linked, Unlinked, Unique, Defined, Repaired, Healed, Checked)

/// The log stores each event under its `tag`, so a tag or a field's name never changes. Positions count from
/// 0.
namespace events {

/// Opens a recording.
struct Started {
    static constexpr const char* tag = "started";

    RecordingPurpose purpose = RecordingPurpose::Record;
    /// Identifies a process.
    std::string host;
    std::string projectFolder;
    std::string testsFolder;
    TestHeader header;

    static void fields(auto& self, auto& field) {
        field("purpose", self.purpose);
        field("host", self.host);
        field("projectFolder", self.projectFolder);
        field("testsFolder", self.testsFolder);
        field("header", self.header);
    }
};

/// A host takes the recording up again.
struct Resumed {
    static constexpr const char* tag = "resumed";

    std::string host;
    /// New steps join before the step at this position, and not at the end.
    std::optional<std::size_t> before;

    static void fields(auto& self, auto& field) {
        field("host", self.host);
        field("before", self.before);
    }
};

struct Stopped {
    static constexpr const char* tag = "stopped";

    static void fields(auto& /*self*/, auto& /*field*/) {}
};

struct Exported {
    static constexpr const char* tag = "exported";

    std::string file;
    std::string digest;

    static void fields(auto& self, auto& field) {
        field("file", self.file);
        field("digest", self.digest);
    }
};

struct Loaded {
    static constexpr const char* tag = "loaded";
    static constexpr bool changesSteps = true;

    std::string file;
    std::string digest;
    Test test;

    static void fields(auto& self, auto& field) {
        field("file", self.file);
        field("digest", self.digest);
        field("header", self.test.header);
        field("entries", itemsOf(self.test.entries));
    }
};

struct SettingsChanged {
    static constexpr const char* tag = "settings";
    static constexpr bool isNote = true;

    TestSettings settings;

    static void fields(auto& self, auto& field) { field(flattened, self.settings); }
};

struct Inserted {
    static constexpr const char* tag = "step";
    static constexpr bool changesSteps = true;

    std::size_t at = 0;
    Entry entry;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field("entry", self.entry);
    }
};

struct CheckAdded {
    static constexpr const char* tag = "check";
    static constexpr bool changesSteps = true;

    std::size_t at = 0;
    Check check;
    bool leavesDialog = false;
    Fingerprints fingerprints;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field("check", self.check);
        field("leavesDialog", self.leavesDialog);
        field("fingerprints", self.fingerprints);
    }
};

struct Edited {
    static constexpr const char* tag = "edited";
    static constexpr bool changesSteps = true;

    std::size_t at = 0;
    Step step;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field("step", self.step);
    }
};

struct Deleted {
    static constexpr const char* tag = "deleted";
    static constexpr bool changesSteps = true;

    std::size_t at = 0;
    std::size_t count = 1;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field("count", self.count);
    }
};

struct Moved {
    static constexpr const char* tag = "moved";
    static constexpr bool changesSteps = true;

    std::size_t from = 0;
    std::size_t to = 0;

    static void fields(auto& self, auto& field) {
        field("from", self.from);
        field("to", self.to);
    }
};

/// An empty `say` ungroups.
struct Grouped {
    static constexpr const char* tag = "grouped";
    static constexpr bool changesSteps = true;

    std::size_t at = 0;
    std::size_t count = 1;
    std::string say;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field("count", self.count);
        field("say", self.say);
    }
};

/// Several changes that are made and undone as one: `entries` replace the `count` steps from `at`.
struct Rewritten {
    static constexpr const char* tag = "rewritten";
    static constexpr bool changesSteps = true;

    std::size_t at = 0;
    std::size_t count = 0;
    std::vector<Entry> entries;
    RewriteKind why = RewriteKind::Linked;
    /// A sentence for the history.
    std::string what;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field("count", self.count);
        field("entries", self.entries);
        field("why", self.why);
        field("what", self.what);
    }
};

struct Undone {
    static constexpr const char* tag = "undone";
    static constexpr bool changesSteps = true;

    static void fields(auto& /*self*/, auto& /*field*/) {}
};

struct Restored {
    static constexpr const char* tag = "restored";
    static constexpr bool changesSteps = true;

    std::int64_t rev = 0;
    std::vector<Entry> entries;

    static void fields(auto& self, auto& field) {
        field("rev", self.rev);
        field("entries", self.entries);
    }
};

/// The outcome of replaying one step.
struct Replayed {
    static constexpr const char* tag = "replayed";
    static constexpr bool isNote = true;

    std::size_t at = 0;
    StepResult result;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field("result", self.result);
    }
};

/// A step that was run and did not join the recording.
struct Unrecorded {
    static constexpr const char* tag = "unrecorded";
    static constexpr bool isNote = true;

    Step step;
    StepResult result;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("result", self.result);
    }
};

struct ReplayEnded {
    static constexpr const char* tag = "replay";
    static constexpr bool isNote = true;

    RunResult result;

    static void fields(auto& self, auto& field) { field("result", self.result); }
};

struct TestEnded {
    static constexpr const char* tag = "run";
    static constexpr bool isNote = true;

    RunResult result;

    static void fields(auto& self, auto& field) { field("result", self.result); }
};

/// The app was asked to quit after its test had passed.
struct AppExited {
    static constexpr const char* tag = "exit";
    static constexpr bool isNote = true;

    StepResult result;

    static void fields(auto& self, auto& field) { field("result", self.result); }
};

/// The app raised an error while this recording was being made, or as it started.
struct AppErrorSeen {
    static constexpr const char* tag = "app_error";
    static constexpr bool isNote = true;
    AppError error;

    static void fields(auto& self, auto& field) { field("error", self.error); }
};

/// Some time after the last step, the dialog that it left has closed by itself.
struct LastDialogClosed {
    static constexpr const char* tag = "dialog_closed";
    static constexpr bool isNote = true;

    static void fields(auto& /*self*/, auto& /*field*/) {}
};

/// What has changed on screen since a person's step joined.
struct EffectsSeen {
    static constexpr const char* tag = "effects";
    static constexpr bool isNote = true;

    std::size_t at = 0;
    Strings effects;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field("effects", self.effects);
    }
};

/// What the app showed after a step, for a proof to compare its replay with.
struct ScreenSeen {
    static constexpr const char* tag = "screen";
    static constexpr bool isNote = true;

    /// Nothing for the screen before the first step.
    std::optional<std::size_t> at;
    /// From the screen of the last such event in this recording.
    ScreenDelta delta;
    /// The places that the pointer or an open menu may have changed, and not the step.
    Strings unsurePlaces;
    /// Base64. Only a person's step has a picture.
    std::string png;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field(flattened, self.delta);
        field("unsure", self.unsurePlaces, opaqueText);
        field("png", self.png, opaqueText);
    }
};

/// A file of the working folder that is new, has changed or has gone.
struct ObservedFile {
    std::string name;
    /// Its text, or else its size and digest in words. Nothing if it has gone.
    std::optional<std::string> content;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("content", self.content);
    }
};

/// All that a replay has seen a step do, for a comparison of two builds.
struct StepObserved {
    static constexpr const char* tag = "observed";
    static constexpr bool isNote = true;

    /// From 1. The app's start is 0, and its exit follows the last step.
    std::size_t number = 0;
    std::string sentence;
    StepResult result;
    /// The step has failed in a way that ends the run.
    bool endsRun = false;
    /// From the screen of the last such event. Nothing if the app could not be read.
    std::optional<ScreenDelta> screen;
    std::vector<ObservedFile> files;
    /// These three hold what has come since the last such event.
    Strings output;
    Strings errors;
    Strings urls;
    /// Nothing if the run has paused before this step, which may have shortened it.
    std::optional<std::chrono::milliseconds> time;
    /// Base64.
    std::string png;

    static void fields(auto& self, auto& field) {
        field("number", self.number);
        field("sentence", self.sentence);
        field("result", self.result);
        field("endsRun", self.endsRun, unlessEmpty);
        field("screen", self.screen);
        field("files", self.files, unlessEmpty);
        field("output", self.output, unlessEmpty);
        field("errors", self.errors, unlessEmpty);
        field("urls", self.urls, unlessEmpty);
        field("time", self.time);
        field("png", self.png, opaqueText);
    }
};

struct ProofEnded {
    static constexpr const char* tag = "proof";
    static constexpr bool isNote = true;

    StepResult result;

    static void fields(auto& self, auto& field) { field("result", self.result); }
};

struct AppReset {
    static constexpr const char* tag = "reset";
    static constexpr bool isNote = true;

    StepResult result;

    static void fields(auto& self, auto& field) { field("result", self.result); }
};

/// Its arguments are left out, because they may be anything.
struct HookCalled {
    static constexpr const char* tag = "plugin_call";
    static constexpr bool isNote = true;

    std::string plugin;
    std::string method;
    StepResult result;

    static void fields(auto& self, auto& field) {
        field("plugin", self.plugin);
        field("method", self.method);
        field("result", self.result);
    }
};

struct RedoStarted {
    static constexpr const char* tag = "redo";
    static constexpr bool isNote = true;

    /// A step's number, from 1.
    std::size_t from = 0;

    static void fields(auto& self, auto& field) { field("from", self.from); }
};

/// The app as one step of a traced run met it, or with no `at` as the run left it.
struct FrameTaken {
    static constexpr const char* tag = "frame";
    static constexpr bool isNote = true;

    std::optional<std::size_t> at;
    /// Without its pixels.
    Frame frame;
    /// The whole picture, in Base64. Older logs have this in place of `webp`.
    std::string png;
    /// The picture, in Base64.
    std::string webp;
    /// The picture is that of the frame before, so it is not stored again.
    bool samePicture = false;
    /// `webp` has only the pixels that differ from the frame before, and goes over that at this place.
    std::optional<Rect> patch;
    std::vector<Wait> waited;
    /// What the app printed during the step.
    std::string output;
    /// It was taken as a check of the step failed, and not before the step.
    bool ofFailure = false;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field(flattened, self.frame);
        field("png", self.png, opaqueText);
        field("samePicture", self.samePicture, unlessEmpty);
        field("webp", self.webp, opaqueText);
        field("patch", self.patch);
        field("waited", self.waited);
        field("output", self.output, unlessEmpty);
        field("ofFailure", self.ofFailure, unlessEmpty);
    }
};

struct LeaseChanged {
    static constexpr const char* tag = "lease";
    static constexpr bool isNote = true;

    std::string what;
    std::string resource;
    std::string owner;

    static void fields(auto& self, auto& field) {
        field("what", self.what);
        field("resource", self.resource);
        field("owner", self.owner);
    }
};

/// These two are in the runs of `reprise coverage`.
struct ControlsSeen {
    static constexpr const char* tag = "controls_seen";
    static constexpr bool isNote = true;

    /// The step that was running.
    std::size_t at = 0;
    SeenScreen screen;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field(flattened, self.screen);
    }
};

struct ControlsTouched {
    static constexpr const char* tag = "controls_touched";
    static constexpr bool isNote = true;

    std::size_t at = 0;
    TouchedControls touched;

    static void fields(auto& self, auto& field) {
        field("at", self.at);
        field(flattened, self.touched);
    }
};

struct Pruned {
    static constexpr const char* tag = "pruned";
    static constexpr bool isNote = true;

    std::int64_t recording = 0;

    static void fields(auto& self, auto& field) { field("recording", self.recording); }
};

/// An event that a later Reprise wrote. Any that changed a recording would have raised the log's version.
struct Unknown {
    static constexpr const char* tag = "unknown";
    static constexpr bool isNote = true;

    std::string kind;

    static void fields(auto& self, auto& field) { field("kind", self.kind); }
};

} // namespace events

using Change =
    std::variant<events::Started, events::Resumed, events::Stopped, events::Exported, events::Loaded,
                 events::Inserted, events::StepObserved, events::CheckAdded, events::Edited, events::Deleted,
                 events::Moved, events::Grouped, events::Rewritten, events::Undone, events::Restored,
                 events::Replayed, events::Unrecorded, events::ReplayEnded, events::TestEnded,
                 events::AppExited, events::AppErrorSeen, events::LastDialogClosed, events::EffectsSeen,
                 events::AppReset, events::HookCalled, events::RedoStarted, events::FrameTaken,
                 events::LeaseChanged, events::SettingsChanged, events::ScreenSeen, events::ProofEnded,
                 events::ControlsSeen, events::ControlsTouched, events::Pruned, events::Unknown>;

struct Event {
    std::int64_t seq = 0;
    /// Milliseconds since 1970.
    std::int64_t time = 0;
    Actor actor = Actor::Agent;
    /// 0 for an event that belongs to no recording.
    std::int64_t recording = 0;
    Change change;
};

std::string kindOf(const Change& change);
/// Whether it makes a new revision.
bool changesSteps(const Change& change);
/// Whether it only tells what happened.
bool isNote(const Change& change);
/// Null unless it tells how a step, a run or a call ended.
const StepResult* resultOf(const Change& change);

/// Its fields as JSON.
std::string encodePayload(const Change& change);
/// Throws Refusal if the payload is damaged.
Change decodeChange(const std::string& kind, std::string_view payload);

} // namespace reprise
