#pragma once

#include "formats/model/frame.h"
#include "formats/model/plugin_info.h"
#include "formats/model/result.h"
#include "formats/wire/notifications.h"
#include "formats/wire/operations.h"
#include "formats/wire/readings.h"

/// What host and probe say to each other. A Request gets one Response. Before that, the probe may send
/// InputSent, PhaseStarted, FrameCaptured and Heartbeat with the same id.
namespace reprise::wire {

struct Request {
    static constexpr const char* tag = "request";

    Operation operation;
    std::chrono::milliseconds timeout = defaultTimeout;
    /// Asks what a step has changed on screen, and for fingerprints.
    bool describe = false;
    /// Asks for a frame of the trace, and for what was waited for.
    bool trace = false;
    /// The connection sets these two. `sent` is on the steady clock, which both processes share.
    std::int64_t id = 0;
    std::chrono::milliseconds sent{0};

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("operation", self.operation);
        field("timeout", self.timeout);
        field("sent", self.sent);
        field("describe", self.describe, unlessEmpty);
        field("trace", self.trace, unlessEmpty);
    }
};

struct Cancel {
    static constexpr const char* tag = "cancel";

    std::int64_t id = 0;

    static void fields(auto& self, auto& field) { field("id", self.id); }
};

/// What the probe is to do with the person's input. It gets no response.
struct Listen {
    static constexpr const char* tag = "listen";

    bool record = false;
    bool pick = false;
    /// Where the palette is, in device pixels.
    Rect palette;
    /// Gives the keyboard back to the app.
    bool focus = false;
    /// The palette offers checks of what was picked, so Escape is meant for it.
    bool offers = false;

    static void fields(auto& self, auto& field) {
        field("record", self.record);
        field("pick", self.pick);
        field("palette", self.palette);
        field("focus", self.focus);
        field("offers", self.offers);
    }
};

using HostMessage = std::variant<Request, Cancel, Listen, ProcessRole>;

/// What the host should record differently from what it sent.
struct Amendments {
    /// Durable targets in place of refs.
    std::optional<Target> target;
    std::optional<Target> to;
    /// For each check, if its target was a ref.
    std::vector<std::optional<Target>> checkTargets;
    /// The window that keys were pressed in, or the dialog that was answered.
    std::string window;
    /// Of the message box that was answered.
    std::optional<MessageKind> icon;
    /// The step's input went out before the timers of the step before it had fired.
    bool cameBeforeTimers = false;
    /// The app's last window was a dialog, and quitting has rejected it. That may decide the exit code.
    bool rejectedMainDialog = false;
    /// Quitting has answered the app's question about unsaved changes.
    bool discardedChanges = false;
    /// The text went into a password field, which has this name.
    std::optional<std::string> passwordField;
    Fingerprints fingerprints;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("to", self.to);
        field("checkTargets", self.checkTargets, unlessEmpty);
        field("window", self.window, unlessEmpty);
        field("icon", self.icon);
        field("cameBeforeTimers", self.cameBeforeTimers, unlessEmpty);
        field("rejectedMainDialog", self.rejectedMainDialog, unlessEmpty);
        field("discardedChanges", self.discardedChanges, unlessEmpty);
        field("password", self.passwordField);
        field("fingerprints", self.fingerprints, unlessEmpty);
    }

    /// What is reported later wins. Its checks are those of the step from position `firstCheck` on.
    void add(Amendments later, std::size_t firstCheck = 0);
};

BOOST_DEFINE_ENUM_CLASS(ChoiceKind, MenuItem, Tab, Column)

constexpr EnumSpelling enumSpelling(ChoiceKind /*value*/) {
    return {.separator = ""};
}

/// What there was in place of a menu entry, tab or column that was not found. A repair chooses among them.
struct Choices {
    ChoiceKind kind = ChoiceKind::MenuItem;
    std::string wanted;
    Strings names;
    /// The paths of menu entries with the wanted text in other menus.
    std::vector<Strings> elsewhere;

    static void fields(auto& self, auto& field) {
        field("kind", self.kind);
        field("wanted", self.wanted);
        field("names", self.names);
        field("elsewhere", self.elsewhere, unlessEmpty);
    }
};

/// PNGs in Base64, which the host saves.
struct CheckPictures {
    /// By name, the pictures to store.
    OrderedMap<std::string> toStore;
    /// Of a check that failed.
    std::string actual;
    std::string difference;

    static void fields(auto& self, auto& field) {
        field("newPictures", self.toStore, opaqueText);
        field("actualPng", self.actual, opaqueText);
        field("differencePng", self.difference, opaqueText);
    }
};

/// A rule that the step has broken, and that would have failed it under version 2 of the test file.
struct Breach {
    StrictRule rule = StrictRule::Timers;
    /// Empty if it is no fault of the step, and only has to be recorded.
    std::string message;
    /// The position of the check, from 0. Nothing for the action.
    std::optional<std::size_t> check;

    static void fields(auto& self, auto& field) {
        field("rule", self.rule);
        field("message", self.message);
        field("check", self.check);
    }
};

/// What a check with `update` has found in place of its `table` or its `outline`.
struct UpdatedCheck {
    /// From 0.
    std::size_t position = 0;
    std::optional<TableRows> table;
    std::optional<Strings> outline;

    static void fields(auto& self, auto& field) {
        field("position", self.position);
        field("table", self.table);
        field("outline", self.outline);
    }
};

struct Response {
    static constexpr const char* tag = "response";

    std::int64_t id = 0;
    /// With Reason::BadInput, the probe has refused the request.
    StepResult result;
    /// Whether any input went out, however the request ended.
    bool delivered = false;
    Amendments amendments;
    /// The position of the check that failed, from 0.
    std::optional<std::size_t> failedCheck;
    std::optional<Choices> choices;
    CheckPictures pictures;
    std::optional<Reading> reading;
    std::vector<Wait> waited;
    std::vector<Breach> breaches;
    std::vector<UpdatedCheck> updatedChecks;
    /// The position of the interruption for which the step was given up. With `failedCheck` that was while it
    /// waited for this check, and otherwise before its input.
    std::optional<std::size_t> interruption;
    /// The step was given back, with no input sent, because its WaitSlice was over.
    bool sliceIsOver = false;

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("result", self.result);
        field("delivered", self.delivered);
        field("amendments", self.amendments);
        field("failedCheck", self.failedCheck);
        field("choices", self.choices);
        field(flattened, self.pictures);
        field("reading", self.reading);
        field("waited", self.waited, unlessEmpty);
        field("breaches", self.breaches, unlessEmpty);
        field("updatedChecks", self.updatedChecks, unlessEmpty);
        field("interruption", self.interruption);
        field("sliceIsOver", self.sliceIsOver, unlessEmpty);
    }

    /// Null if the read failed.
    template <class T>
    const T* readingAs() const {
        return reading ? std::get_if<T>(&*reading) : nullptr;
    }
};

/// Sent just before the input goes out, so that a step which crashes the app is still recorded well.
struct InputSent {
    static constexpr const char* tag = "acting";

    std::int64_t id = 0;
    Amendments amendments;

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("amendments", self.amendments);
    }
};

/// A new wait has started, with a timeout of its own.
struct PhaseStarted {
    static constexpr const char* tag = "phase";

    std::int64_t id = 0;
    std::chrono::milliseconds timeout{0};

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("timeout", self.timeout);
    }
};

struct FrameCaptured {
    static constexpr const char* tag = "frame";

    std::int64_t id = 0;
    Frame frame;

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("frame", self.frame);
    }
};

struct Heartbeat {
    static constexpr const char* tag = "heartbeat";

    std::int64_t id = 0;

    static void fields(auto& self, auto& field) { field("id", self.id); }
};

/// The app can be driven. Its `version` keeps its name in every version, so that a mismatch can be told.
struct Hello {
    static constexpr const char* tag = "hello";

    int version = 0;
    std::string qt;
    std::string platform;
    std::string name;
    /// Why it cannot be driven after all.
    std::string problem;
    /// Of the screen, in the app's own pixels.
    std::vector<int> screenSize;
    double scale = 1;
    /// As World::tray.
    std::optional<bool> tray;

    static void fields(auto& self, auto& field) {
        field("version", self.version);
        field("qt", self.qt);
        field("platform", self.platform);
        field("name", self.name);
        field("problem", self.problem);
        field("screenSize", self.screenSize);
        field("scale", self.scale);
        field("tray", self.tray);
    }
};

struct PluginsChanged {
    static constexpr const char* tag = "plugins";

    std::vector<PluginInfo> plugins;

    static void fields(auto& self, auto& field) { field("plugins", self.plugins); }
};

struct Notify {
    static constexpr const char* tag = "notify";

    Notification notification;

    static void fields(auto& self, auto& field) { field("notification", self.notification); }
};

using ProbeMessage = std::variant<Heartbeat, Response, InputSent, PhaseStarted, FrameCaptured, Hello,
                                  PluginsChanged, Notify, WindowsShown>;

} // namespace reprise::wire
