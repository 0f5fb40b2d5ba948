#pragma once

#include "formats/model/controls.h"
#include "formats/model/frame.h"
#include "formats/model/input_outcome.h"
#include "formats/model/screen_lines.h"
#include "formats/model/secret.h"
#include "formats/model/source_texts.h"
#include "formats/steps/step.h"

#include <array>

/// What the probe tells the host unasked. Texts are as the app has them, with no `${name}`. Rectangles are in
/// device pixels.
namespace reprise::wire {

/// The app shows a value that it may have made up, such as the number of a new order.
struct ValueAppeared {
    static constexpr const char* tag = "appeared";

    std::string value;
    Target target;
    /// The element's objectName, if it has one.
    std::string id;
    /// A pattern that finds the value in the element's text.
    std::string matches;
    /// Words for the value's name.
    std::string hint;
    Fingerprints fingerprints;

    static void fields(auto& self, auto& field) {
        field("value", self.value);
        field("target", self.target);
        field("id", self.id);
        field("matches", self.matches);
        field("hint", self.hint);
        field("fingerprints", self.fingerprints);
    }
};

/// The person has finished a step.
struct StepCaptured {
    static constexpr const char* tag = "captured";

    Step step;
    bool leavesDialog = false;
    Fingerprints fingerprints;
    /// As Entry::literal.
    std::vector<Step> literal;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("literal", self.literal, unlessEmpty);
        field("leavesDialog", self.leavesDialog);
        field("fingerprints", self.fingerprints);
    }
};

/// The step that the person is making, which joins the recording if the app ends first.
struct DraftChanged {
    static constexpr const char* tag = "draft";

    std::optional<Step> step;

    static void fields(auto& self, auto& field) { field("step", self.step); }
};

/// The palette lists the likely offers at once, and those of any other group under a button.
BOOST_DEFINE_ENUM_CLASS(OfferGroup, Likely, Contains, Pattern, Number, Property, Table, Title, File, Gone,
                        Remember)

/// A check that holds now.
struct CheckOffer {
    Check check;
    /// For a tooltip: the pointer must first rest on this element.
    std::optional<Target> hover;
    OfferGroup group = OfferGroup::Likely;
    /// In place of the check, a `remember` step with its `target` and `matches` is offered, under this name.
    std::optional<std::string> rememberAs;

    static void fields(auto& self, auto& field) {
        field(flattened, self.check);
        field("hover", self.hover);
        field("group", self.group);
        field("rememberAs", self.rememberAs, {.use = TextUse::Identifier});
    }
    bool operator==(const CheckOffer&) const = default;
};

/// Checks of what the person's last step has changed.
struct ChecksSuggested {
    static constexpr const char* tag = "suggestions";

    std::vector<Check> checks;

    static void fields(auto& self, auto& field) { field("checks", self.checks); }
};

/// The element under the pointer while the person is picking.
struct ElementHovered {
    static constexpr const char* tag = "hover";

    Rect bounds;
    std::string what;

    static void fields(auto& self, auto& field) {
        field("bounds", self.bounds);
        field("what", self.what);
    }
    bool operator==(const ElementHovered&) const = default;
};

/// What a picked element shows, and a target that does not lean on that.
struct PickedText {
    Target target;
    std::string content;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("content", self.content);
    }
    bool operator==(const PickedText&) const = default;
};

struct ElementPicked {
    static constexpr const char* tag = "picked";

    Rect bounds;
    std::string what;
    Target target;
    std::vector<CheckOffer> checks;
    /// The host makes further offers of it.
    std::optional<PickedText> text;

    static void fields(auto& self, auto& field) {
        field("bounds", self.bounds);
        field("what", self.what);
        field("target", self.target);
        field("checks", self.checks);
        field("text", self.text);
    }
    bool operator==(const ElementPicked&) const = default;
};

/// The person has pressed Escape while picking, or while checks are on offer.
struct PickCancelled {
    static constexpr const char* tag = "pickCancelled";

    static void fields(auto& /*self*/, auto& /*field*/) {}
};

/// Where the app's windows are, so that the palette can keep clear of them.
struct WindowChanged {
    static constexpr const char* tag = "window";

    /// Of the main window.
    Rect frame;
    /// The frames of all other windows but popups.
    std::vector<Rect> others;
    /// The native id of the front window while some window fills the screen, and otherwise 0.
    std::uint64_t owner = 0;
    bool dark = false;

    static void fields(auto& self, auto& field) {
        field("frame", self.frame);
        field("others", self.others);
        field("owner", self.owner);
        field("dark", self.dark);
    }
    bool operator==(const WindowChanged&) const = default;
};

/// `Focus` moves the keyboard into the palette, and each of the others presses the button of its name.
BOOST_DEFINE_ENUM_CLASS(PaletteShortcut, Record, Check, Steps, Done, Focus)

struct ShortcutBinding {
    PaletteShortcut shortcut;
    /// As QKeySequence::PortableText.
    const char* keys;
};

inline constexpr std::array shortcutBindings{ShortcutBinding{PaletteShortcut::Record, "Ctrl+Alt+Shift+R"},
                                             ShortcutBinding{PaletteShortcut::Check, "Ctrl+Alt+Shift+C"},
                                             ShortcutBinding{PaletteShortcut::Steps, "Ctrl+Alt+Shift+S"},
                                             ShortcutBinding{PaletteShortcut::Done, "Ctrl+Alt+Shift+D"},
                                             ShortcutBinding{PaletteShortcut::Focus, "Ctrl+Alt+Shift+P"}};

/// One of the palette's shortcuts was pressed in the app.
struct ShortcutPressed {
    static constexpr const char* tag = "shortcut";

    PaletteShortcut shortcut = PaletteShortcut::Record;

    static void fields(auto& self, auto& field) { field("shortcut", self.shortcut); }
};

/// A mouse event over the palette, which a popup of the app has grabbed. The numbers are Qt's own.
struct PointerForwarded {
    static constexpr const char* tag = "pointer";

    int type = 0;
    /// Only its corner counts.
    Rect at;
    int button = 0;
    int buttons = 0;
    int modifiers = 0;

    static void fields(auto& self, auto& field) {
        field("type", self.type);
        field("at", self.at);
        field("button", self.button);
        field("buttons", self.buttons);
        field("modifiers", self.modifiers);
    }
};

/// The app has raised an error, which is in the fault file now.
struct FaultWritten {
    static constexpr const char* tag = "fault";

    static void fields(auto& /*self*/, auto& /*field*/) {}
};

/// The person has typed a password. The host keeps it in memory, only to mask it.
struct PasswordTyped {
    static constexpr const char* tag = "password";
    std::string alias;
    Secret password;

    static void fields(auto& self, auto& field) {
        field("alias", self.alias);
        field("password", self.password);
    }
};

/// The app has not kept the value that the person's last step entered, and will not in a replay either.
struct EnteredValueLost {
    static constexpr const char* tag = "value_lost";

    static void fields(auto& /*self*/, auto& /*field*/) {}
};

/// All that has changed on screen since the person's last step began.
struct EffectsSeen {
    static constexpr const char* tag = "effects";

    Strings effects;

    static void fields(auto& self, auto& field) { field("effects", self.effects); }
};

BOOST_DEFINE_ENUM_CLASS(ScreenMoment, BetweenSteps, AfterPersonsStep, AfterAgentsStep)

/// What the app shows, as a change since the last of these.
struct ScreenChanged {
    static constexpr const char* tag = "screen";

    ScreenMoment moment = ScreenMoment::BetweenSteps;
    ScreenDelta delta;
    /// As in events::ScreenSeen.
    Strings unsurePlaces;
    /// It has no outline.
    std::optional<Frame> picture;

    static void fields(auto& self, auto& field) {
        field("moment", self.moment);
        field(flattened, self.delta);
        field("unsure", self.unsurePlaces, opaqueText);
        field("picture", self.picture);
    }
};

/// What this step waits for has turned out to change by itself.
struct WaitWithdrawn {
    static constexpr const char* tag = "wait_withdrawn";

    Step step;

    static void fields(auto& self, auto& field) { field("step", self.step); }
};

/// One for each press of a button or a key, and each turn of the wheel, while the person is recording.
struct InputAccounted {
    static constexpr const char* tag = "input";

    InputOutcome outcome = InputOutcome::Recorded;

    static void fields(auto& self, auto& field) { field("outcome", self.outcome); }
};

/// For the translated texts of a step that may join the recording.
struct SourceTextsSeen {
    static constexpr const char* tag = "source_texts";

    SourceTexts sourceTexts;

    static void fields(auto& self, auto& field) { field(flattened, self.sourceTexts); }
};

/// These two are sent only to a host that has set `coverageVariable`.
struct ControlsSeen {
    static constexpr const char* tag = "controls_seen";

    SeenScreen screen;

    static void fields(auto& self, auto& field) { field(flattened, self.screen); }
};

struct ControlsTouched {
    static constexpr const char* tag = "controls_touched";

    TouchedControls touched;

    static void fields(auto& self, auto& field) { field(flattened, self.touched); }
};

using Notification =
    std::variant<ValueAppeared, StepCaptured, DraftChanged, ChecksSuggested, ElementHovered, ElementPicked,
                 PickCancelled, WindowChanged, ShortcutPressed, PointerForwarded, FaultWritten, PasswordTyped,
                 EnteredValueLost, EffectsSeen, WaitWithdrawn, InputAccounted, SourceTextsSeen, ScreenChanged,
                 ControlsSeen, ControlsTouched>;

} // namespace reprise::wire
