#pragma once

#include "recorder/capture/reducer/state.h"

/// Turns gestures into steps. It is pure: it knows no toolkit, reads no clock, and performs no effect.
namespace reprise::capture {

/// What has become of a gesture. Every rule must give one, so no input is passed over in silence.
enum class Outcome {
    /// It is a step or a part of one, which may still be a draft.
    Recorded,
    /// It is in a menu, a combo's list or a file dialog, whose result is recorded.
    PartOfChoice,
    /// It was no input, or it ended a press that has an outcome of its own.
    NothingNew,

    // It is no step, for this reason.
    ModifierKey,
    UnknownButton,
    DisabledElement,
    /// The element does nothing with a click, or holds no value for the text.
    InertElement,
    Decoration,
    /// Every step scrolls to its target by itself.
    Scrolling,
    ReleasedOutside,
    /// A box, an arrow, a border or a cell's editor was left as it had been.
    NoEffect,
    MenuLeft,
    /// The app or the window manager has resized the window.
    AutomaticResize,
    /// The app has closed the window, perhaps as the effect of another step.
    AutomaticClose,
    /// A character for a password field that takes none. It is never stored.
    PasswordKey,
};

/// The host hears of every draft, so that a gesture which crashes the app is not lost.
struct ShowDraft {
    std::optional<Step> step;
};

struct AddStep {
    Step step;
    /// The element that the step has acted on, which the suggested checks leave out. A step that acts on
    /// none, such as a shortcut, gives that of the step before.
    ElementId subject = ElementId::None;
};

/// Asks for TimerExpired after this time, in place of any earlier timer.
struct StartTimer {
    Milliseconds delay{};
};

struct StopTimer {};

/// A dialog is about to close, so this is the last chance to read the values that it shows.
struct ReadNewValues {};

using Effect = std::variant<ShowDraft, AddStep, StartTimer, StopTimer, ReadNewValues>;

/// The thresholds of the platform, as in QStyleHints.
struct Settings {
    Milliseconds doubleClickInterval{400};
    Milliseconds longPressInterval{800};
    int dragDistance = 10;
};

struct Reduction {
    State state;
    /// To be performed in order.
    std::vector<Effect> effects;
    Outcome outcome = Outcome::NothingNew;
};

Reduction reduce(State state, const Gesture& gesture, const Settings& settings);

} // namespace reprise::capture
