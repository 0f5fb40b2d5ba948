#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// While one lives, the real pointer and the window manager's focus changes do not reach the app.
class Driving {
public:
    Driving();
    ~Driving();
    Driving(const Driving&) = delete;
    Driving& operator=(const Driving&) = delete;
};

/// Waits out a change of focus that is under way, which would end a click between press and release.
Task<> awaitSteadyFocus(Job& job);
/// Waits for the event loop, new windows, new finite animations and pressed buttons.
Task<> awaitRest(Job& job);
/// Waits until a popup or an editor of this toolkit has finished appearing or going.
Task<> awaitTransition(Job& job, const Toolkit& toolkit);
/// `awaitRest`, and then the front window is the active one.
Task<> settle(Job& job);
/// Waits until the single-shot timers that steps have started have fired, and the app has settled after them.
/// It costs nothing if there are none.
Task<> awaitTimers(Job& job);
/// Waits for the effect of input on an element, and fails with `otherwise` after its name. If the app has
/// taken the element away or asks a question, that counts as the effect.
Task<> confirm(Job& job, const Element& element, const std::function<bool()>& happened,
               const QString& otherwise);

} // namespace reprise::probe
