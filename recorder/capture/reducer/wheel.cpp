#include "recorder/platform/wheel.h"
#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

/// Turns in one direction at one place are one step.
bool continues(const steps::Wheel& earlier, const steps::Wheel& later) {
    return earlier.target == later.target && earlier.modifiers == later.modifiers &&
           earlier.sideways == later.sideways && (earlier.notches > 0) == (later.notches > 0);
}

} // namespace

Outcome apply(Transition& now, const WheelTurned& turned) {
    const WheelResponse response = wheelResponseOf(turned);
    if (response == WheelResponse::ChangesValue) {
        beginEdit(now, turned.element);
        return Outcome::Recorded;
    }
    if (response == WheelResponse::Scrolls)
        return Outcome::Scrolling;
    // A touchpad sends parts of a notch.
    const int angle = now.state.wheelAngle + turned.angle;
    now.state.wheelAngle = angle % anglePerNotch;
    if (angle / anglePerNotch == 0)
        return Outcome::Recorded;

    steps::Wheel wheel{.target = placeIn(turned.element, turned.pointer.position),
                       .notches = angle / anglePerNotch,
                       .modifiers = modifierNames(turned.pointer.held)};
    if (turned.sideways)
        wheel.sideways = true;
    if (const auto* earlier = draftAs<steps::Wheel>(now.state); earlier && continues(*earlier, wheel)) {
        wheel.notches += earlier->notches;
        reviseDraft(now, std::move(wheel));
    } else {
        beginDraft(now, std::move(wheel));
    }
    finishDraftAfter(now, continuationDelay);
    return Outcome::Recorded;
}

} // namespace reprise::capture
