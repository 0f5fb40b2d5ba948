#pragma once

#include "recorder/capture/reducer/state.h"

/// Turns gestures into steps. It is pure: it knows no toolkit, reads no clock, and performs no effect.
namespace reprise::capture {

/// What has become of a gesture. Every rule must give one, so no input is passed over in silence.
using Outcome = InputOutcome;

/// The host hears of every draft, so that a gesture which crashes the app is not lost.
struct ShowDraft {
    std::optional<Step> step;
};

struct AddStep {
    Step step;
    /// The element that the step has acted on, which the suggested checks leave out. A step that acts on
    /// none, such as a shortcut, gives that of the step before.
    ElementId subject = ElementId::None;
    /// As Entry::literal.
    std::vector<Action> literal;
    /// The editor of a cell with text that the person has not committed. The step commits it or leaves it
    /// out.
    ElementId uncommittedEditor = ElementId::None;
};

/// Follows the steps that one draft has become.
struct DraftFinished {};

/// Asks for TimerExpired after this time, in place of any earlier timer.
struct StartTimer {
    Milliseconds delay{};
};

struct StopTimer {};

/// A dialog is about to close, so this is the last chance to read the values that it shows.
struct ReadNewValues {};

using Effect = std::variant<ShowDraft, AddStep, DraftFinished, StartTimer, StopTimer, ReadNewValues>;

/// The thresholds of the platform, as in QStyleHints.
struct Settings {
    Milliseconds doubleClickInterval{400};
    Milliseconds longPressInterval{800};
    int dragDistance = 10;
    /// After this pause, a character that is typed into a view starts a new search.
    Milliseconds searchInterval{400};
};

struct Reduction {
    State state;
    /// To be performed in order.
    std::vector<Effect> effects;
    Outcome outcome = Outcome::NothingNew;
};

Reduction reduce(State state, const Gesture& gesture, const Settings& settings);

} // namespace reprise::capture
