#include "recorder/capture/frame_watch.h"

#include "recorder/capture/recorder.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"

namespace reprise::probe {

FrameWatch::FrameWatch(Recorder& recorder, const CurrentInput& input) : recorder_(recorder), input_(input) {
    sinceWindowsChanged_.start();
    sinceInputOrStep_.start();
}

void FrameWatch::resized(const Window& window, QSize size, capture::ResizedBy by) {
    noteRunningStep();
    recorder_.report(
        capture::WindowResized{.window = factsOf(window),
                               .width = size.width(),
                               .height = size.height(),
                               .by = by,
                               .sinceWindowsChanged = capture::Milliseconds(sinceWindowsChanged_.elapsed()),
                               .sinceInputOrStep = capture::Milliseconds(sinceInputOrStep_.elapsed()),
                               .duringInput = input_.exists(),
                               .duringStep = context().windowSystem().isDriving()});
}

void FrameWatch::closed(const Window& window) {
    noteRunningStep();
    recorder_.report(capture::WindowClosed{.window = factsOf(window),
                                           .managerHasAsked = context().windowSystem().managerHasAsked(),
                                           .duringInput = input_.exists()});
}

void FrameWatch::closedAtRelease(const ElementPtr& window) {
    recorder_.report(capture::WindowClosed{
        .window = factsOf([window] { return window; }), .atRelease = true, .duringInput = true});
}

capture::Lazy<capture::ElementFacts> FrameWatch::factsOf(const Window& window) {
    return [this, window] { return recorder_.facts().factsOf(window()); };
}

void FrameWatch::noteRunningStep() {
    if (context().windowSystem().isDriving())
        sinceInputOrStep_.start();
}

} // namespace reprise::probe
