#pragma once

#include "recorder/capture/notifier.h"
#include "recorder/capture/touch_watch.h"

#include <QEvent>
#include <QObject>
#include <QPoint>

namespace reprise::probe {

class Recorder;

/// Sees the person's input before any adapter does. Each press of a button or a key must get an outcome from
/// the reducer, and one that gets none becomes a gap. It also reports what is the same in every toolkit: the
/// path of a drag, touches, the release of a key, and idle motion.
class InputAccount : public QObject {
public:
    InputAccount(Notifier notify, Recorder& recorder) : notify_(std::move(notify)), recorder_(recorder) {}

    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event, bool real);
    /// The app is done with the input, so no adapter will report it any more.
    void close();

private:
    void open(QEvent::Type type);
    void observeInput(const QEvent* event);

    Notifier notify_;
    Recorder& recorder_;
    TouchWatch touches_{recorder_};
    /// None between inputs.
    QEvent::Type open_ = QEvent::None;
    /// Where the last button went down on the screen.
    QPointF pressedAt_;
};

} // namespace reprise::probe
