#include "recorder/platform/wheel.h"
#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

/// Turns in one direction at one place are one step.
bool continues(const steps::Wheel& earlier, const steps::Wheel& later) {
    return earlier.target == later.target && earlier.modifiers == later.modifiers &&
           earlier.sideways == later.sideways && (earlier.notches > 0) == (later.notches > 0);
}

/// An app may act on the new value, and put the old one back at once.
void keepUntilValueChanges(Edit& edit, steps::Wheel wheel) {
    auto* earlier = edit.afterwards.empty() ? nullptr : std::get_if<steps::Wheel>(&edit.afterwards.back());
    if (earlier && continues(*earlier, wheel))
        earlier->notches += wheel.notches;
    else
        edit.afterwards.emplace_back(std::move(wheel));
}

} // namespace

Outcome apply(Transition& now, const WheelTurned& turned) {
    const WheelResponse response = wheelResponseOf(turned);
    if (response == WheelResponse::Scrolls)
        return Outcome::Scrolling;
    Edit* edit = response == WheelResponse::ChangesValue ? &beginEdit(now, turned.element) : nullptr;
    // A touchpad sends parts of a notch.
    const int angle = now.state.wheelAngle + turned.angle;
    now.state.wheelAngle = angle % anglePerNotch;
    if (angle / anglePerNotch == 0 || (edit && edit->inCell))
        return Outcome::Recorded;

    steps::Wheel wheel{.target = placeIn(turned.element, turned.pointer.position),
                       .notches = angle / anglePerNotch,
                       .modifiers = modifierNames(turned.pointer.held)};
    if (turned.sideways)
        wheel.sideways = true;
    if (edit) {
        noteInput(*edit, wheel);
        keepUntilValueChanges(*edit, std::move(wheel));
        return Outcome::Recorded;
    }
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
