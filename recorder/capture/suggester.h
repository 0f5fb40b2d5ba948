#pragma once

#include "recorder/capture/departures.h"
#include "recorder/capture/notifier.h"
#include "recorder/runtime/probe_timer.h"
#include "recorder/ui/screen_state.h"

namespace reprise::probe {

/// Looks at the screen after each of a person's steps. It suggests checks of what has changed, and tells the
/// host of values that have appeared.
class Suggester : public QObject {
public:
    /// `isBetweenGestures` is false once the next gesture has begun. What changes then is not the step's
    /// doing.
    Suggester(Notifier notify, std::function<bool()> isBetweenGestures);

    /// Starts afresh from what is on screen.
    void start();
    /// `subject` is the element that the step has acted on, or null.
    void stepAdded(ElementPtr subject);
    void readNewValues();
    /// Whether it was on screen at the last look.
    bool wasShown(const Element& element) const;
    Departures& departures() { return departures_; }

private:
    void look();
    void notifyNewValues(const ScreenState& scene);

    Notifier notify_;
    std::function<bool()> isBetweenGestures_;
    ProbeTimer timer_;
    /// The screen before and after the last step.
    std::optional<ScreenState> before_;
    std::optional<ScreenState> after_;
    Departures departures_;
    ElementPtr subject_;
    int looks_ = 0;
};

} // namespace reprise::probe
