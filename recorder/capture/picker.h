#pragma once

#include "recorder/capture/notifier.h"
#include "recorder/ui/element.h"

class QMouseEvent;

namespace reprise::probe {

/// Lets the person point at an element, for a check or for an agent. Meanwhile the app gets no mouse input.
class Picker {
public:
    explicit Picker(Notifier notify) : notify_(std::move(notify)) {}

    bool isActive() const { return active_; }
    void setActive(bool active);
    /// True if the event is part of picking, so that the app must not get it.
    bool take(QObject* receiver, const QEvent* event);

private:
    void pointAt(QWindow* window, const QMouseEvent& event);

    Notifier notify_;
    bool active_ = false;
    /// The app did not get the press, so it must not get the release, even if picking has ended by then.
    bool tookPress_ = false;
    ElementPtr hovered_;
};

} // namespace reprise::probe
