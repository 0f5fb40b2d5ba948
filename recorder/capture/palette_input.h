#pragma once

#include "recorder/capture/notifier.h"

#include <QKeyEvent>
#include <QPointer>
#include <QRect>

#include <memory>

class QMouseEvent;

namespace reprise::probe {

/// Passes on the input that reaches the app but is meant for the palette.
class PaletteInput {
public:
    explicit PaletteInput(Notifier notify) : notify_(std::move(notify)) {}

    /// Where the palette is on the screen.
    void setArea(const QRect& area) { area_ = area; }
    /// True if the event is or may be for the palette, so that the app must not get it.
    bool take(QObject* receiver, const QEvent* event);

private:
    bool takeKey(QObject* receiver, const QKeyEvent& event);
    /// False if `receiver` has gone meanwhile.
    bool deliverHeldAlt(QObject* receiver);
    bool takePointer(const QMouseEvent& event);

    Notifier notify_;
    QRect area_;
    /// A press has gone to the palette, and all that follows until its release does too.
    bool forwarding_ = false;
    /// Alt closes an open menu as it goes down. So there it is held back until it is known to be no part of
    /// the palette's shortcuts.
    std::vector<std::unique_ptr<QKeyEvent>> heldAlt_;
    QPointer<QObject> altReceiver_;
    bool isDeliveringAlt_ = false;
};

} // namespace reprise::probe
