#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

Outcome releaseColumnBorder(Transition& now, const LastPress& press, const PointerReleased& released) {
    if (!released.pressed || released.pressed->width == press.columnWidth)
        return Outcome::NoEffect;
    return recordResize(now, press.element, {.target = press.click.target, .width = released.pressed->width});
}

bool isDrag(DragResponse response, const PressedElement& element) {
    return response == DragResponse::Drags || (response != DragResponse::None && !element.containsPointer);
}

/// Whether an `answer` step with its name would press this very button.
bool isUnambiguous(const DialogButton& button) {
    return button.namesakes == 1 && !button.name.empty() && button.name != steps::Answer::escape;
}

/// For a plain click that has ended inside its element.
void refineClick(Transition& now, const LastPress& press, const PressedElement& element, Position position) {
    if (element.ignoredPress) {
        steps::Click click = press.click;
        // Beside the box and text of a check box, a click at the usual place would toggle it.
        if (press.role != Role::Button)
            click.target = withPoint(click.target, press.topLeft, position);
        reviseDraft(now, std::move(click));
    } else if (draftAs<steps::Click>(now.state)) {
        if (const auto button = element.dialogButton(); button && isUnambiguous(*button))
            reviseDraft(now, steps::Answer{button->name, button->window, button->icon});
    }
}

/// Decides what the draft that the press has begun amounts to.
Outcome concludePress(Transition& now, LastPress& press, const PointerReleased& released,
                      const PressedElement& element) {
    const Pointer& pointer = released.pointer;
    const bool moved = isFarFrom(press.pointer.position, pointer.position, now.settings);
    const bool isHeld = pointer.time - press.pointer.time >= now.settings.longPressInterval;
    press.strayed = moved || !element.containsPointer;
    if (moved && released.grabber == Grabber::ScrollView) {
        dropDraft(now);
        return Outcome::Scrolling;
    }
    if (press.drag == DragResponse::CancelsOutside && pointer.button == Button::Left &&
        !element.containsPointer) {
        // A switch toggles wherever its handle is let go, so only the effect can tell.
        if (draftAs<steps::SetChecked>(now.state))
            return Outcome::Recorded;
        dropDraft(now);
        return Outcome::ReleasedOutside;
    }
    if (moved && isDrag(press.drag, element))
        reviseDraft(now, dragOf(press, destinationOf(press.role, released.landing()), pointer.position));
    else if (!moved && isHeld && released.grabber == Grabber::LongPressHandler)
        reviseDraft(now, steps::Gap{"Pressed and held " + element.description()});
    else if (isPlain(press.click))
        refineClick(now, press, element, pointer.position);
    return Outcome::Recorded;
}

/// Whether the element has become what the drafted `check` or `expand` says.
bool hadEffect(const State& state, const ClickedElement& clicked) {
    if (const auto* check = draftAs<steps::SetChecked>(state))
        return clicked.checked == check->turnsOn();
    if (const auto* expand = draftAs<steps::Expand>(state))
        return clicked.expanded == expand->opens();
    return true;
}

} // namespace

Outcome apply(Transition& now, const PointerReleased& released) {
    State& state = now.state;
    const bool wasDown = pressedIn(state) != ElementId::None;
    endPress(state);
    if (released.grabber == Grabber::PageOrDrawer &&
        isFarFrom(state.pressedAt, released.pointer.position, now.settings)) {
        if (wasDown)
            dropDraft(now);
        return record(now, steps::Gap{"Swiped a page or a drawer"});
    }
    if (state.draft.edit) {
        continueEdit(now, *state.draft.edit);
        if (state.draft.edit->isPointedAt)
            finishDraftAfter(now, now.settings.doubleClickInterval);
    }
    if (!wasDown || !state.press)
        return Outcome::NothingNew;
    LastPress& press = *state.press;
    if (press.columnWidth)
        return releaseColumnBorder(now, press, released);
    if (released.pointer.button != press.pointer.button || !isDrafting(state) || draftAs<steps::Drag>(state))
        return Outcome::NothingNew;

    press.phase = LastPress::Phase::AwaitsEffect;
    // If the element has gone, the press has done all that there was to do.
    const Outcome outcome =
        released.pressed ? concludePress(now, press, released, *released.pressed) : Outcome::Recorded;
    const auto* click = draftAs<steps::Click>(state);
    const bool mayBecomeDouble = click && !click->count;
    finishDraftAfter(now, mayBecomeDouble ? now.settings.doubleClickInterval : briefDelay);
    return outcome;
}

Outcome verifyClick(Transition& now, const std::optional<ClickedElement>& clicked) {
    State& state = now.state;
    if (!state.press || state.press->phase != LastPress::Phase::AwaitsEffect)
        return Outcome::NothingNew;
    const LastPress& press = *state.press;
    endPress(state);
    if (!clicked || !isDraftingOn(state, press.element))
        return Outcome::NothingNew;

    if (const auto* click = draftAs<steps::Click>(state);
        click && isPlain(*click) && press.mayHitBranchArrow && clicked->expanded != press.wasExpanded)
        return replaceDraft(now, expansion(click->target, clicked->expanded));
    if (hadEffect(state, *clicked) || clicked->outOfReach())
        return Outcome::NothingNew;
    // The app has put the button back as it was. A replayed `check` would fail, but a `click` would not.
    if (press.drag == DragResponse::CancelsOutside && !press.strayed)
        return replaceDraft(now, press.click);
    // The second half of a double click on an item's box, for one, does not toggle it.
    dropDraft(now);
    return Outcome::NoEffect;
}

} // namespace reprise::capture
