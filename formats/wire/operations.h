#pragma once

#include "formats/model/result.h"
#include "formats/model/secret.h"
#include "formats/model/source_texts.h"
#include "formats/steps/step.h"
#include "formats/wire/processes.h"

/// What the host can ask the probe to do. Every `${name}` has been filled in.
namespace reprise::wire {

/// The stored picture that a picture check compares with.
struct Baseline {
    std::string file;
    /// Base64. Nothing if there is no such file.
    std::optional<std::string> png;

    static void fields(auto& self, auto& field) {
        field("file", self.file);
        field("png", self.png);
    }
};

/// The `when` of a handler.
struct Interruption {
    Target when;
    /// A check that it is not shown keeps the handler from firing, which would make that check pass.
    bool yieldsToAbsenceCheck = false;

    static void fields(auto& self, auto& field) {
        field("when", self.when);
        field("yieldsToAbsenceCheck", self.yieldsToAbsenceCheck, unlessEmpty);
    }
};

/// Does a step's action, and then makes its checks.
struct RunStep {
    static constexpr const char* tag = "step";

    /// Its `timeout` is set, its file paths are absolute, and none of its checks is outside the app.
    Step step;
    /// Repair uses a short timeout for finding targets, because it expects some to be missing. The input
    /// still gets the step's whole timeout.
    std::optional<std::chrono::milliseconds> locateTimeout;
    /// What a `type` step's alias stands for, or the password of a `login` step.
    std::optional<Secret> secret;
    /// The text of a `type` step came from a parameter, which is logged, so it must not fill a password
    /// field.
    bool textIsLogged = false;
    /// A `remember` step waits for a value that is none of these.
    Strings knownValues;
    /// The plugin that carries out a `do` or `login` step.
    std::string plugin;
    /// The name that a `login` step logs in with.
    std::string user;
    /// By the name of the picture.
    OrderedMap<Baseline> baselines;
    /// It holds the step's own waivers too, and not those of its checks.
    Strictness strictness;
    /// False if the next step is to come before the timers that this one starts.
    bool awaitsTimers = true;
    /// Checks that have held already, and should still hold when those of `step` do.
    std::vector<Check> earlierChecks;
    /// They only stand in the same step of the recording, so it is no fault if they have ceased to hold.
    bool earlierAreOfOtherCalls = false;
    /// The scopes of the test's absence checks. The probe notes when each is first there.
    Strings watchedScopes;
    /// While the step waits, it is given up as soon as one of these is shown.
    std::vector<Interruption> interruptions;
    /// How long an optional step waits for its target.
    std::optional<std::chrono::milliseconds> skipAfter;
    /// If it is set and the app runs in another language, the step's texts match their translations. With no
    /// language, they are the app's source texts.
    std::optional<SourceTexts> sourceTexts;
    /// These three are for an app of several processes.
    std::optional<WaitSlice> slice;
    KnownPlaces placesElsewhere;
    /// The step has checks, which come in later requests.
    bool checksFollow = false;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("locateTimeout", self.locateTimeout);
        field("secret", self.secret);
        field("textIsLogged", self.textIsLogged, unlessEmpty);
        field("knownValues", self.knownValues, unlessEmpty);
        field("plugin", self.plugin, unlessEmpty);
        field("user", self.user, unlessEmpty);
        field("baselines", self.baselines, unlessEmpty);
        field(flattened, self.strictness);
        field("awaitsTimers", self.awaitsTimers);
        field("earlierChecks", self.earlierChecks, unlessEmpty);
        field("earlierAreOfOtherCalls", self.earlierAreOfOtherCalls, unlessEmpty);
        field("watchedScopes", self.watchedScopes, unlessEmpty);
        field("interruptions", self.interruptions, unlessEmpty);
        field("skipAfter", self.skipAfter);
        field("sourceTexts", self.sourceTexts);
        field("slice", self.slice);
        field("placesElsewhere", self.placesElsewhere);
        field("checksFollow", self.checksFollow, unlessEmpty);
    }
};

/// Asks one of several processes what it has of a step's aim, and does nothing. Gives a Claim and the pending
/// dialog, or an interruption. With `describe` it also tells what has changed since the last such survey.
struct Survey {
    static constexpr const char* tag = "survey";

    /// Its step has an action, one check, or neither.
    RunStep request;
    /// The aim, in place of the step's.
    std::optional<std::string> window;

    static void fields(auto& self, auto& field) {
        field("request", self.request);
        field("window", self.window);
    }
};

/// Draws the process's windows over the picture. Gives a Collage, or with `maxSide` the finished Picture.
struct AddToCollage {
    static constexpr const char* tag = "add_to_collage";

    Collage collage;
    std::optional<int> maxSide;

    static void fields(auto& self, auto& field) {
        field("collage", self.collage);
        field("maxSide", self.maxSide);
    }
};

/// What a read is about: an element, a window, or with neither the whole app. The reads are also the
/// arguments of the tools with the same names.
struct Subject {
    std::optional<Target> target;
    std::string window;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("window", self.window, {.optional = true, .check = requireWindowName});
    }
};

struct RowRange {
    static constexpr int mostRows = 10'000;

    std::optional<int> fromRow;
    std::optional<int> maxRows;

    static void fields(auto& self, auto& field) {
        field("fromRow", self.fromRow, {.about = "From 1", .least = 1});
        field("maxRows", self.maxRows, {.most = mostRows});
    }
};

/// Gives an Outline.
struct Snapshot {
    static constexpr const char* tag = "snapshot";
    static constexpr std::size_t defaultBytes = 8000;
    static constexpr int mostBytes = 10'000'000;

    Subject subject;
    std::optional<std::string> find;
    std::optional<int> depth;
    RowRange rows;
    std::optional<int> offset;
    std::optional<int> maxBytes;

    static void fields(auto& self, auto& field) {
        field(flattened, self.subject);
        field("find", self.find, {.about = "Only what has this, also in all rows and closed menus"});
        field("depth", self.depth);
        field(flattened, self.rows);
        field("offset", self.offset, {.about = "Lines to skip"});
        static_assert(defaultBytes == 8000, "The help below names it.");
        field("maxBytes", self.maxBytes, {.about = "Default 8000", .least = 500, .most = mostBytes});
    }
};

/// Gives an ElementInfo.
struct Read {
    static constexpr const char* tag = "read";

    Subject subject;
    RowRange rows;
    std::optional<bool> properties;

    static void fields(auto& self, auto& field) {
        field(flattened, self.subject);
        field(flattened, self.rows);
        field("properties", self.properties);
    }
    void validate() const {
        if (!subject.target && subject.window.empty())
            throw badInput("missing field 'target'. Use `snapshot` to see the whole app.");
    }
};

/// Gives a Picture.
struct Screenshot {
    static constexpr const char* tag = "screenshot";
    /// What the tool scales a picture down to, unless it is saved. Models see no more than this.
    static constexpr int usualMaxSide = 1568;
    static constexpr int fullSize = 0;

    Subject subject;
    /// The probe scales a picture down only if this is given.
    std::optional<int> maxSide;

    static void fields(auto& self, auto& field) {
        field(flattened, self.subject);
        static_assert(usualMaxSide == 1568, "The help below names it.");
        field("maxSide", self.maxSide, {.about = "Default 1568; 0 is full size"});
    }
};

struct NoFields {
    static void fields(auto& /*self*/, auto& /*field*/) {}
};

/// Gives a ClipboardText.
struct ReadClipboard : NoFields {
    static constexpr const char* tag = "read_clipboard";
};

/// Gives ClockTexts.
struct ReadClock {
    static constexpr const char* tag = "read_clock";

    /// Such as "run.date:dd.MM.".
    Strings names;

    static void fields(auto& self, auto& field) { field("names", self.names); }
};

/// Gives a FileChooserInfo.
struct ReadFileChooser : NoFields {
    static constexpr const char* tag = "read_file_chooser";
};

/// Gives a WholeScreen.
struct ReadScreen {
    static constexpr const char* tag = "read_screen";

    /// Also makes checks of what has changed since the last read that did.
    bool withChecks = false;

    static void fields(auto& self, auto& field) { field("withChecks", self.withChecks); }
};

/// Gives OfferedControls.
struct ReadControls {
    static constexpr const char* tag = "read_controls";

    /// As in a project's `avoid`.
    std::vector<Aim> avoid;
    std::vector<Target> watched;
    bool withBlemishes = false;

    static void fields(auto& self, auto& field) {
        field("avoid", self.avoid);
        field("watched", self.watched);
        field("withBlemishes", self.withBlemishes);
    }
};

/// Gives Matches.
struct FindMatches {
    static constexpr const char* tag = "matches";

    Target target;

    static void fields(auto& self, auto& field) { field("target", self.target); }
};

/// Gives Successors.
struct FindSuccessor {
    static constexpr const char* tag = "successor";

    Target target;
    /// It is wanted for an action, and not for a check.
    bool toAct = false;
    std::vector<Fingerprint> fingerprints;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("toAct", self.toAct);
        field("fingerprints", self.fingerprints);
    }
};

/// Gives a HookResult.
struct CallHook {
    static constexpr const char* tag = "plugin_call";

    std::string plugin;
    std::string method;
    Parameters params;

    static void fields(auto& self, auto& field) {
        field("plugin", self.plugin);
        field("method", self.method);
        field("params", self.params);
    }
};

/// Waits until the app's first windows are shown and active.
struct AwaitReady : NoFields {
    static constexpr const char* tag = "ready";
};

/// Ends the step that the person is making, names the pending dialog, and in a traced run takes a frame.
struct Flush {
    static constexpr const char* tag = "flush";

    /// Also the steps that opened a menu which is still open.
    bool menus = false;
    /// The frame marks it, if it is there.
    std::optional<Target> boxed;
    /// The person has gone on in another process.
    bool personHasLeft = false;

    static void fields(auto& self, auto& field) {
        field("menus", self.menus);
        field("boxed", self.boxed);
        field("personHasLeft", self.personHasLeft, unlessEmpty);
    }
};

/// Closes popups and dialogs.
struct ResetWindows : NoFields {
    static constexpr const char* tag = "reset";
};

struct ResetPlugins : NoFields {
    static constexpr const char* tag = "reset_plugins";
};

/// Waits for the timers of the last step. Then it fails if a dialog is open that no step has addressed.
struct VerifyEnd {
    static constexpr const char* tag = "verify_end";
    bool strict = false;
    bool endsInDialog = false;

    static void fields(auto& self, auto& field) {
        field("strict", self.strict);
        field("endsInDialog", self.endsInDialog);
    }
};

/// Closes the app's windows. Unless the app is gone first, it gives a QuitOutcome.
struct Quit {
    static constexpr const char* tag = "quit";
    /// Discards unsaved changes, and ends the event loop of an app that stays all the same.
    bool force = false;

    static void fields(auto& self, auto& field) { field("force", self.force); }
};

using Operation =
    std::variant<AwaitReady, RunStep, Snapshot, Read, Screenshot, ReadClipboard, ReadClock, ReadFileChooser,
                 ReadScreen, FindMatches, FindSuccessor, CallHook, Flush, ResetWindows, ResetPlugins,
                 VerifyEnd, Quit, Survey, AddToCollage, ReadControls>;

} // namespace reprise::wire
