#pragma once

#include "recorder/capture/current_input.h"
#include "recorder/capture/reducer/gesture.h"
#include "recorder/ui/element.h"

#include <QElapsedTimer>

namespace reprise::probe {

class Recorder;

/// Reports that a window is resized or closed, with what else has happened lately. The reducer judges by
/// that whether a person has done it.
class FrameWatch {
public:
    /// It is called only if the change is a person's, since the app may be destroying the window.
    using Window = std::function<ElementPtr()>;

    FrameWatch(Recorder& recorder, const CurrentInput& input);

    /// A window is shown or hidden.
    void windowsChanged() { sinceWindowsChanged_.start(); }
    void inputBegan() { sinceInputOrStep_.start(); }

    void resized(const Window& window, QSize size, capture::ResizedBy by);
    void closed(const Window& window);
    /// For an MDI window that closes as a mouse button is released.
    void closedAtRelease(const ElementPtr& window);

private:
    capture::Lazy<capture::ElementFacts> factsOf(const Window& window);
    void noteRunningStep();

    Recorder& recorder_;
    const CurrentInput& input_;
    QElapsedTimer sinceWindowsChanged_;
    QElapsedTimer sinceInputOrStep_;
};

} // namespace reprise::probe
