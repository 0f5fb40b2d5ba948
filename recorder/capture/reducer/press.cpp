#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

std::optional<MouseButton> mouseButtonOf(Button button) {
    switch (button) {
    case Button::Right:
        return MouseButton::Right;
    case Button::Middle:
        return MouseButton::Middle;
    case Button::Back:
        return MouseButton::Back;
    case Button::Forward:
        return MouseButton::Forward;
    case Button::Left:
    case Button::Other:
        break;
    }
    return std::nullopt;
}

std::optional<SubControl> subControlOf(Part part) {
    if (part == Part::RowHeader)
        return SubControl::Header;
    if (part == Part::Arrow)
        return SubControl::Arrow;
    return part == Part::FloatButton ? std::optional(SubControl::Float) : std::nullopt;
}

/// Notes the press, with the click exactly as it was made. `own` is the element's target.
LastPress& notePress(Transition& now, const PointerPressed& pressed, Target own, Strings held) {
    const ElementFacts& element = pressed.element;
    const Position position = pressed.pointer.position;
    own.subControl = subControlOf(pressed.part);
    if (!pressed.traits.isCanvas && (element.isEditor || pressed.pointer.button == Button::Left))
        own.caret = element.caretAt(position);
    const Target pointed = own.namesPlace() ? own : atPoint(element, own, position);
    return now.state.press.emplace(LastPress{.element = element.id,
                                             .role = element.role,
                                             .pointer = pressed.pointer,
                                             .click = {.target = dependsOnPoint(pressed) ? pointed : own,
                                                       .button = mouseButtonOf(pressed.pointer.button),
                                                       .modifiers = std::move(held)},
                                             .pointed = pointed,
                                             .drag = dragResponseOf(pressed),
                                             .mayHitBranchArrow = pressed.mayHitBranchArrow,
                                             .wasExpanded = element.expanded});
}

/// Whether it follows the last press as the second of a double click does.
bool repeatsLastPress(const Transition& now, const PointerPressed& pressed) {
    const std::optional<LastPress>& last = now.state.press;
    if (!last || last->element != pressed.element.id)
        return false;
    const Pointer& before = last->pointer;
    const Pointer& pointer = pressed.pointer;
    const bool isSoon =
        pointer.time >= before.time && pointer.time - before.time < now.settings.doubleClickInterval;
    return pointer.button == before.button && isSoon &&
           !isFarFrom(before.position, pointer.position, now.settings);
}

/// Only text knows a triple click.
bool takesAnotherClick(const LastPress& press) {
    return press.click.clicks() < (press.role == Role::Text ? 3 : 2);
}

const steps::Click& countAnotherClick(LastPress& press, const Pointer& pointer) {
    press.phase = LastPress::Phase::Down;
    press.pointer = pointer;
    press.path.clear();
    press.isSecond = true;
    press.click.count = press.click.clicks() + 1;
    return press.click;
}

/// A step that says what the click means, where that does all that the click does.
std::optional<Action> meaningOf(const PointerPressed& pressed, const steps::Click& click) {
    const ElementFacts& element = pressed.element;
    const bool selects = element.role == Role::Tab || (element.role == Role::SubWindow && !element.selected);
    const bool isPlainToggleClick = isPlainToggle(pressed);
    if (!isPlain(click) ||
        !((selects && !pressed.traits.isCanvas) || pressed.part == Part::BranchArrow || isPlainToggleClick))
        return std::nullopt;
    const Target whole = click.target.namesPlace() ? element.target() : click.target;
    if (pressed.part == Part::BranchArrow)
        return expansion(whole, !element.expanded);
    if (isPlainToggleClick)
        return steps::SetChecked{whole, !element.checked};
    return steps::Select{.target = whole};
}

void pressOnValue(Transition& now, const PointerPressed& pressed, bool isSecond) {
    const ElementFacts& control = pressed.element;
    const bool isNew = !isEditing(now.state, control.id);
    Edit& edit = beginEdit(now, control);
    const bool countsClicks = !edit.inCell && (control.role == Role::Text || edit.isPointedAt);
    const bool keepsClicks = countsClicks || (!edit.inCell && control.role == Role::Combo);
    if (std::optional<LastPress>& last = now.state.press;
        countsClicks && isSecond && last && takesAnotherClick(*last)) {
        // The first click is no longer there if it has changed the value.
        if (!edit.afterwards.empty() && std::holds_alternative<steps::Click>(edit.afterwards.back()))
            edit.afterwards.pop_back();
        edit.afterwards.emplace_back(countAnotherClick(*last, pressed.pointer));
        reviseLastInput(edit, edit.afterwards.back());
        return showDraft(now);
    }
    const LastPress& press = notePress(now, pressed, edit.target, modifierNames(pressed.pointer.held));
    const steps::Click& click = press.click;
    noteInput(edit, press.exactClick());
    if (keepsClicks) {
        edit.afterwards.emplace_back(click);
        showDraft(now);
    } else if (isNew && !edit.inCell) {
        // If no typing follows, the click has still moved the focus.
        reviseDraft(now, click);
    }
}

/// A point is right only in a window of the same size, and each window manager fills the screen in its own
/// way.
void fixFilledWindow(Transition& now, const PointerPressed& pressed) {
    std::vector<steps::Resize>& fixed = now.state.filledWindows;
    const bool needsSize = pressed.element.role == Role::Widget && dependsOnPoint(pressed);
    if (const std::optional<steps::Resize> size = needsSize ? pressed.filledWindow() : std::nullopt;
        size && std::ranges::find(fixed, *size) == fixed.end()) {
        fixed.push_back(*size);
        record(now, *size);
    }
}

Outcome pressOnElement(Transition& now, const PointerPressed& pressed) {
    State& state = now.state;
    const ElementFacts& element = pressed.element;
    Strings held = takeHeldKeys(now, pressed.pointer.held);
    hoverOver(now, pressed.revealedBy());
    fixFilledWindow(now, pressed);
    const bool isSecond = repeatsLastPress(now, pressed);
    const bool isClickDraft = draftAs<steps::Click>(state) || draftAs<steps::Select>(state);
    // The first click may have been beside a check box, and the second on it.
    const bool togglesButton = pressed.traits.isButton && isPlainToggle(pressed);
    if (isSecond && state.press && isClickDraft && !togglesButton && isDraftingOn(state, element.id) &&
        takesAnotherClick(*state.press)) {
        reviseDraft(now, countAnotherClick(*state.press, pressed.pointer));
    } else if (pressed.pointer.button == Button::Left && element.holdsValue() && !pressed.traits.isCanvas) {
        pressOnValue(now, pressed, isSecond);
    } else {
        LastPress& press = notePress(now, pressed, element.target(), std::move(held));
        press.isSecond = isSecond;
        beginDraft(now, meaningOf(pressed, press.click).value_or(press.click), element.id);
    }
    return Outcome::Recorded;
}

Outcome recordUntakenClick(Transition& now, steps::Click click) {
    record(now, std::move(click));
    now.state.draft.waive = {StrictRule::ClickTaken};
    return Outcome::Recorded;
}

Outcome pressOnDisabled(Transition& now, const PointerPressed& pressed) {
    const Pointer& pointer = pressed.pointer;
    if (!pressed.traits.isInEnabledView || pressed.part != Part::Body || pointer.button == Button::Other)
        return Outcome::DisabledElement;
    return recordUntakenClick(now, {.target = pressed.element.target(),
                                    .button = mouseButtonOf(pointer.button),
                                    .modifiers = takeHeldKeys(now, pointer.held)});
}

} // namespace

Outcome apply(Transition& now, const PointerPressed& pressed) {
    const ElementFacts& element = pressed.element;
    const bool isLeft = pressed.pointer.button == Button::Left;
    now.state.pressedAt = pressed.pointer.position;
    now.state.sweep = isLeft ? std::optional(Sweep{pressed.pointer}) : std::nullopt;
    now.state.menus.barHasKeyboard = false;
    now.state.scrolled = pressed.part == Part::Decoration ? element.id : ElementId::None;
    endPress(now.state);
    if (element.disabled)
        return pressOnDisabled(now, pressed);
    if (pressed.pointer.button == Button::Other)
        return record(now, steps::Gap{"Pressed a mouse button that has no name"});
    if (pressed.part == Part::Decoration)
        return Outcome::Scrolling;
    if (isLeft && pressed.part == Part::CloseButton)
        return record(now, steps::Close{element.target()});
    if (!isLeft || pressed.part != Part::Border)
        return pressOnElement(now, pressed);
    notePress(now, pressed, element.target(), {}).sizeBefore = pressed.size;
    return Outcome::Recorded;
}

Outcome apply(Transition& now, const PressCutOff& cutOff) {
    endPress(now.state);
    return recordUntakenClick(now, {placeIn(cutOff.element, cutOff.position)});
}

void endPress(State& state) {
    if (state.press)
        state.press->phase = LastPress::Phase::Over;
}

} // namespace reprise::capture
