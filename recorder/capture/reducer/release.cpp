#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

/// An app may tell a long press from a click sooner than the platform does, and no click takes this long.
constexpr Milliseconds shortestHold{400};

Outcome releaseBorder(Transition& now, const LastPress& press, Size before, const PointerReleased& released) {
    const Size size = released.pressed ? released.pressed->size : before;
    steps::Resize resize{press.click.target.withoutPlace()};
    if (size.width != before.width)
        resize.width = size.width;
    else if (size.height != before.height)
        resize.height = size.height;
    else
        return Outcome::NoEffect;
    return recordResize(now, press.element, std::move(resize));
}

/// Nothing unless the pointer has swept over some text.
std::optional<steps::Drag> selectionOf(const LastPress& press, const PointerReleased& released) {
    const Target& from = press.click.target;
    // The press may have scrolled the text, so that another place is under a pointer which has not moved.
    const bool hasMovedAtAll =
        isFarFrom(press.pointer.position, released.pointer.position, {.dragDistance = 2});
    if (!from.caret || !released.pressed || !hasMovedAtAll || press.click.count || press.click.button)
        return std::nullopt;
    Target to = from;
    to.caret = released.pressed->caret();
    if (!to.caret || to.caret == from.caret)
        return std::nullopt;
    return steps::Drag{.target = from, .to = to, .modifiers = press.click.modifiers};
}

void releaseInEdit(Edit& edit, const LastPress& press, const PointerReleased& released,
                   const Settings& settings) {
    std::optional<steps::Drag> drag = selectionOf(press, released);
    if (!drag && edit.isPointedAt && hasMoved(press, released.pointer.position, settings))
        drag = dragOf(press, std::nullopt, released.pointer.position, settings);
    if (!drag)
        return;
    reviseLastInput(edit, *drag);
    if (!edit.afterwards.empty())
        edit.afterwards.back() = std::move(*drag);
}

/// Nothing unless the button was held for long enough to matter.
std::optional<steps::Click> heldClickOf(const Transition& now, const LastPress& press,
                                        const PointerReleased& released, const PressedElement& element) {
    steps::Click click = press.click;
    const Milliseconds held = released.pointer.time - press.pointer.time;
    // A slow hand must not turn `check`, `select` or `answer` into a held click.
    const auto hasMeaning = [&] { return !draftAs<steps::Click>(now.state) || element.dialogButton(); };
    if (element.repeats > 0)
        click.repeats = element.repeats;
    else if (held >= now.settings.longPressInterval || (held >= shortestHold && !hasMeaning()))
        click.hold = std::min(held, Milliseconds(holdField.most));
    else
        return std::nullopt;
    return click;
}

bool isDrag(DragResponse response, const PressedElement& element) {
    return response == DragResponse::Drags || (response != DragResponse::None && !element.containsPointer);
}

/// Whether an `answer` step with its name would press this very button.
bool isUnambiguous(const DialogButton& button) {
    return button.namesakes == 1 && !button.name.empty() && button.name != steps::Answer::escape;
}

/// For a plain click that has ended inside its element.
void refineClick(Transition& now, const LastPress& press, const PressedElement& element) {
    if (element.ignoredPress) {
        steps::Click click = press.click;
        // Beside the box and text of a check box, a click at the usual place would toggle it.
        if (press.role != Role::Button)
            click.target = press.pointed;
        if (element.disabled)
            now.state.draft.waive = {StrictRule::ClickTaken};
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
    const bool moved = hasMoved(press, pointer.position, now.settings);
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
    // Another step has come between the two halves, so a replay would make a click of its own of this one.
    if (element.ignoredSecondClick && draftAs<steps::Click>(now.state) && press.click.clicks() == 1) {
        dropDraft(now);
        return Outcome::NoEffect;
    }
    if (auto selection = selectionOf(press, released))
        reviseDraft(now, std::move(*selection));
    else if (moved && isDrag(press.drag, element))
        reviseDraft(now, dragOf(press, destinationOf(press.role, released.landing()), pointer.position,
                                now.settings));
    else if (auto held = heldClickOf(now, press, released, element))
        reviseDraft(now, std::move(*held));
    else if (isPlain(press.click))
        refineClick(now, press, element);
    return Outcome::Recorded;
}

/// Whether the element has become what the drafted `check`, `expand` or `select` says.
bool hadEffect(const State& state, const ClickedElement& clicked) {
    if (const auto* check = draftAs<steps::SetChecked>(state))
        return clicked.checked == check->turnsOn();
    if (const auto* expand = draftAs<steps::Expand>(state))
        return clicked.expanded == expand->opens();
    return clicked.selected || !draftAs<steps::Select>(state);
}

} // namespace

Outcome apply(Transition& now, const PointerReleased& released) {
    State& state = now.state;
    const bool wasDown = pressedIn(state) != ElementId::None;
    endPress(state);
    if (const std::optional<Outcome> outcome = releaseSwipe(now, released, wasDown))
        return *outcome;
    if (state.draft.edit) {
        continueEdit(now, *state.draft.edit);
        if (state.draft.edit->isPointedAt)
            finishDraftAfter(now, now.settings.doubleClickInterval);
    }
    if (!wasDown || !state.press)
        return Outcome::NothingNew;
    LastPress& press = *state.press;
    if (press.sizeBefore)
        return releaseBorder(now, press, *press.sizeBefore, released);
    if (state.draft.edit)
        releaseInEdit(*state.draft.edit, press, released, now.settings);
    if (released.pointer.button != press.pointer.button || !isDrafting(state) || draftAs<steps::Drag>(state))
        return Outcome::NothingNew;

    press.phase = LastPress::Phase::AwaitsEffect;
    // If the element has gone, the press has done all that there was to do.
    const Outcome outcome =
        released.pressed ? concludePress(now, press, released, *released.pressed) : Outcome::Recorded;
    const auto* click = draftAs<steps::Click>(state);
    state.draft.literal.clear();
    if (isDrafting(state) && !press.strayed &&
        (!click || (*click == press.click && !click->target.namesPlace())))
        state.draft.literal = {press.exactClick()};
    const bool mayBecomeDouble = click ? !click->count || (press.role == Role::Text && click->count == 2)
                                       : draftAs<steps::Select>(state) != nullptr;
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
        return replaceDraft(now, expansion(click->target.withoutPlace(), clicked->expanded));
    if (hadEffect(state, *clicked) || clicked->outOfReach())
        return Outcome::NothingNew;
    // The app has put it back as it was. A replayed `check` or `select` would fail, but a `click` would not.
    if (!press.strayed && (press.drag == DragResponse::CancelsOutside || !press.isSecond)) {
        steps::Click click = press.click;
        if (press.drag != DragResponse::CancelsOutside)
            click.target = press.pointed;
        return replaceDraft(now, std::move(click));
    }
    // The second half of a double click on an item's box, for one, does not toggle it.
    dropDraft(now);
    return Outcome::NoEffect;
}

} // namespace reprise::capture
