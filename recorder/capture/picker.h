#pragma once

#include "recorder/capture/departures.h"
#include "recorder/capture/notifier.h"

class QKeyEvent;
class QMouseEvent;

namespace reprise::probe {

/// Lets the person point at an element, for a check or for an agent. Meanwhile the app gets no mouse input.
class Picker {
public:
    Picker(Notifier notify, Departures& departures) : notify_(std::move(notify)), departures_(departures) {}

    bool isActive() const { return active_; }
    void setActive(bool active);
    void setOffersAreShown(bool shown) { offersAreShown_ = shown; }
    /// True if the event is part of picking, so that the app must not get it.
    bool take(QObject* receiver, QEvent* event);

private:
    bool takeEscape(QKeyEvent& event);
    void pointAt(QWindow* window, const QMouseEvent& event);

    Notifier notify_;
    Departures& departures_;
    bool active_ = false;
    bool offersAreShown_ = false;
    /// Escape has cancelled and is still down. Its repeats and its release are not for the app either.
    bool tookEscape_ = false;
    /// The app did not get the press, so it must not get the release, even if picking has ended by then.
    bool tookPress_ = false;
    ElementPtr hovered_;
};

} // namespace reprise::probe
