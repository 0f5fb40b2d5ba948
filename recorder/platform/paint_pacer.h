#pragma once

#include <QDeadlineTimer>
#include <QPointer>

namespace reprise::probe {

/// While keys follow each other faster than a screen shows frames, it has a window of widgets paint once for
/// each frame and not for each key, as Qt does for keys that have queued up. Painting would be most of the
/// time that typing takes. It does not hold back `repaint()`.
class PaintPacer {
public:
    /// It does nothing unless the window is a widget.
    explicit PaintPacer(const QObject* window);
    ~PaintPacer() { requestPaint(); }
    PaintPacer(const PaintPacer&) = delete;
    PaintPacer& operator=(const PaintPacer&) = delete;

    void afterKeyPress();

private:
    void requestPaint();

    QPointer<QObject> window_;
    QDeadlineTimer nextFrame_;
};

} // namespace reprise::probe
