#pragma once

#include "recorder/capture/notifier.h"

#include <QRect>

class QEvent;
class QKeyEvent;
class QMouseEvent;

namespace reprise::probe {

/// Passes on the input that reaches the app but is meant for the palette.
class PaletteInput {
public:
    explicit PaletteInput(Notifier notify) : notify_(std::move(notify)) {}

    /// Where the palette is on the screen.
    void setArea(const QRect& area) { area_ = area; }
    /// True if the event has gone to the palette, so that the app must not get it.
    bool take(const QEvent* event);

private:
    bool takeShortcut(const QKeyEvent& event);
    bool takePointer(const QMouseEvent& event);

    Notifier notify_;
    QRect area_;
    /// A press has gone to the palette, and all that follows until its release does too.
    bool forwarding_ = false;
};

} // namespace reprise::probe
