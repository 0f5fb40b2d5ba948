#pragma once

#include "recorder/capture/reducer/gesture.h"

#include <QPointer>
#include <QWindow>

#include <map>

namespace reprise::probe {

class Recorder;

/// Follows a person's fingers, in any toolkit. Qt makes mouse events of a touch that no widget takes. The
/// adapter reports those, and then the touch is reported only if it has done more than a mouse can.
class TouchWatch {
public:
    explicit TouchWatch(Recorder& recorder) : recorder_(recorder) {}

    /// Sees a person's input as it reaches a window.
    void observe(QWindow* window, const QEvent& event);
    /// The app has handled the first finger, and no mouse event has come of it.
    void reportBeginning();

private:
    struct Touch {
        QPointer<QWindow> window;
        capture::TouchEnded gesture;
        /// The place in `gesture.fingers` of each finger that is down, by its id.
        std::map<int, std::size_t> down;
        bool isReported = false;
    };

    void begin(QWindow* window, const QEvent& event);
    void follow(Touch& touch, const QEvent& event);
    void end();

    Recorder& recorder_;
    std::optional<Touch> touch_;
};

} // namespace reprise::probe
