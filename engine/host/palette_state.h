#pragma once

#include "engine/record/person_state.h"
#include "formats/model/actor.h"
#include "formats/reports/proof.h"

/// Everything that the palette draws. Rectangles are in device pixels.
namespace reprise {

enum class ReplaySpeed { Fast, Slow, Stepwise };

/// How the replay that the person has started is going.
struct ReplayProgress {
    bool running = false;
    /// It is the listed steps that run, and not a test from a file.
    bool ofRecording = false;
    bool paused = false;
    ReplaySpeed speed = ReplaySpeed::Fast;
    /// The number of the step that is next, or 0 while the app is being reset.
    std::size_t step = 0;

    /// A check can join the step before the next.
    bool takesChecks() const { return ofRecording && paused && step > 1; }

    bool operator==(const ReplayProgress&) const = default;
};

/// The one value of a step or a check that the person can edit.
struct EditableValue {
    enum class Kind { Text, Count, SecretAlias };

    Kind kind = Kind::Text;
    /// Its name in a test file. The palette only hands this back.
    std::string field;
    std::string text;

    bool operator==(const EditableValue&) const = default;
};

/// A step's action, or one of its checks.
struct ShownPart {
    enum class Outcome { NotRun, Passed, Failed };

    std::string sentence;
    /// The person's or the agent's own words for it.
    std::string say;
    std::optional<EditableValue> value;
    bool hasTarget = false;
    Outcome outcome = Outcome::NotRun;
    /// It is a check that has failed, and can be made to expect what the app shows.
    bool mayAcceptShown = false;
    /// Why it failed, if it is a soft check. Any other failure is its step's.
    std::string failure;

    bool operator==(const ShownPart&) const = default;
};

struct ShownStep {
    /// From 0.
    std::size_t position = 0;
    Actor author = Actor::Agent;
    std::string group;
    ShownPart action;
    std::vector<ShownPart> checks;
    /// Why its last replay failed.
    std::string failure;
    /// It has no action, only checks.
    bool onlyChecks = false;
    bool isGap = false;
    /// It remembers a value that later steps are linked to.
    bool isLink = false;
    bool isFragile = false;
    /// It is fragile because it counts elements or rows, and not because of a point or a distance.
    bool countsElements = false;
    bool canBeMadeUnique = false;
    bool lostTarget = false;

    bool operator==(const ShownStep&) const = default;
};

struct ShownOffer {
    std::string sentence;
    wire::CheckOffer offer;

    bool operator==(const ShownOffer&) const = default;
};

/// The element that the person has clicked while picking.
struct ShownPick {
    PickPurpose purpose = PickPurpose::None;
    std::string description;
    Target target;
    std::vector<ShownOffer> offers;

    bool operator==(const ShownPick&) const = default;
};

/// A box that is drawn over the app.
struct Highlight {
    Rect bounds;
    std::string label;

    bool operator==(const Highlight&) const = default;
};

/// An event that changed the steps.
struct ShownEdit {
    std::int64_t rev = 0;
    Actor actor = Actor::Agent;
    std::string clockTime;
    std::string sentence;

    bool operator==(const ShownEdit&) const = default;
};

/// A test in the tests folder.
struct ShownTest {
    std::string name;
    /// It is `NotRun` for a known failure too, and for a file that has changed since its last run.
    ShownPart::Outcome outcome = ShownPart::Outcome::NotRun;
    /// How and when its last run ended.
    std::string lastResult;
    /// That run's recording in the log.
    std::optional<std::int64_t> run;

    bool operator==(const ShownTest&) const = default;
};

/// A file that the palette has the desktop open.
struct FileToOpen {
    /// Goes up with each request.
    std::int64_t request = 0;
    std::string path;

    bool operator==(const FileToOpen&) const = default;
};

struct ShownClaim {
    std::string owner;
    /// Since when, and until when.
    std::string term;

    bool operator==(const ShownClaim&) const = default;
};

struct ShownResource {
    std::string name;
    std::string about;
    /// Such as "held, 2 waiting".
    std::string use;
    std::vector<ShownClaim> holders;
    std::vector<ShownClaim> line;

    bool operator==(const ShownResource&) const = default;
};

struct ShownRepair {
    /// From 1.
    std::size_t step = 0;
    std::string sentence;
    /// Such as "sure: same id".
    std::string judgement;
    bool isSure = false;

    bool operator==(const ShownRepair&) const = default;
};

struct PaletteState {
    /// The host is ending, and the palette must return.
    bool closing = false;

    // The app.
    std::optional<wire::WindowChanged> window;
    /// How it ended, such as "exited with code 3". Empty while it runs.
    std::string appEnding;
    bool appCrashed = false;
    /// A reset starts it again.
    bool appIsFresh = false;
    bool leased = false;

    // The recording.
    std::int64_t rev = 0;
    std::vector<ShownStep> steps;
    /// While one records into the middle, the position of the step before which new ones join.
    std::optional<std::size_t> joinsBefore;
    bool saved = false;
    bool canUndo = false;
    /// The person has pressed Done, and has not recorded since.
    bool finished = false;
    std::string testName;
    std::string testsFolder;
    /// Goes up each time that the person must be asked for the test's name.
    std::int64_t nameRequests = 0;
    /// The person or an agent is replaying.
    bool replaying = false;
    ReplayProgress replay;
    /// Those that were proposed for this revision.
    std::vector<ShownRepair> repairs;
    /// The test passes with them. Otherwise they only tell how far the repair has come.
    bool repairsAreWhole = false;
    /// While the person's proof runs, what it is doing. It counts as their replay, which Stop ends.
    std::optional<std::string> proving;
    /// Goes up each time that the proof must be shown.
    std::int64_t proofRequests = 0;
    /// The person's proof of this revision.
    std::optional<Proof> proof;
    /// Whether a file has the changes that the proof has led to, as a sentence.
    std::string proofSaved;

    // The person.
    bool recording = false;
    /// The gesture that is not yet a step, as a sentence.
    std::string draft;
    std::vector<ShownOffer> suggestions;
    PickPurpose picking = PickPurpose::None;
    std::optional<ShownPick> picked;
    std::vector<Highlight> highlights;
    std::optional<AgentQuestion> question;
    std::optional<Notice> notice;

    // These are read only when the palette asks for them.
    std::vector<ShownEdit> history;
    std::vector<ShownTest> tests;
    FileToOpen toOpen;
    std::vector<ShownResource> resources;

    bool appRuns() const { return appEnding.empty(); }
    bool canReset() const { return appRuns() || appIsFresh; }
    /// No replay is running or about to.
    bool isIdle() const { return !replaying && !replay.running; }

    bool operator==(const PaletteState&) const = default;
};

} // namespace reprise
