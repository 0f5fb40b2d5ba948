#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

/// The click exactly as it was made.
steps::Click literalClick(const PointerPressed& pressed) {
    steps::Click click{.target = pressed.element.target(), .modifiers = modifierNames(pressed.pointer.held)};
    if (pressed.pointer.button != Button::Left)
        click.button = pressed.pointer.button == Button::Right ? MouseButton::Right : MouseButton::Middle;
    if (clickResponseOf(pressed) == ClickResponse::DependsOnPoint)
        click.target = withPoint(click.target, pressed.element.topLeft(), pressed.pointer.position);
    return click;
}

void notePress(State& state, const PointerPressed& pressed, steps::Click click) {
    state.press = LastPress{.element = pressed.element.id,
                            .role = pressed.element.role,
                            .pointer = pressed.pointer,
                            .topLeft = pressed.element.topLeft(),
                            .click = std::move(click),
                            .drag = dragResponseOf(pressed),
                            .mayHitBranchArrow = pressed.mayHitBranchArrow,
                            .wasExpanded = pressed.element.expanded};
    if (pressed.part == Part::ColumnBorder)
        state.press->columnWidth = pressed.columnWidth;
}

/// The draft, if this press makes a double click of it.
const steps::Click* firstClickBefore(const Transition& now, const PointerPressed& pressed) {
    const State& state = now.state;
    const auto* first = draftAs<steps::Click>(state);
    if (!first || first->count || !state.press || !isDraftingOn(state, pressed.element.id))
        return nullptr;
    const Pointer& before = state.press->pointer;
    const Pointer& pointer = pressed.pointer;
    const bool isSoon =
        pointer.time >= before.time && pointer.time - before.time < now.settings.doubleClickInterval;
    const bool isClose = !isFarFrom(before.position, pointer.position, now.settings);
    return pointer.button == before.button && isSoon && isClose ? first : nullptr;
}

bool isSelectedByClick(const ElementFacts& element) {
    return element.role == Role::Tab || (element.role == Role::SubWindow && !element.selected);
}

/// A step that says what the click means, where that does all that the click does.
std::optional<Action> meaningOf(const PointerPressed& pressed, const steps::Click& click) {
    const ElementFacts& element = pressed.element;
    Target whole = click.target;
    whole.point.reset();
    if (pressed.pointer.button == Button::Left && isSelectedByClick(element))
        return steps::Select{.target = whole};
    if (isPlain(click) && pressed.part == Part::BranchArrow)
        return expansion(whole, !element.expanded);
    if (isPlain(click) && isPlainToggle(pressed))
        return steps::SetChecked{whole, !element.checked};
    return std::nullopt;
}

void pressOnValue(Transition& now, const PointerPressed& pressed) {
    const ElementFacts& control = pressed.element;
    const bool isNew = !isEditing(now.state, control.id);
    const steps::Click click{.target = beginEdit(now, control).target};
    // If no typing follows, the click has still moved the focus. On the other controls a replayed click
    // would change the value, or open a list.
    if (isNew && !control.isInCell() && !control.isPointedAt() && control.role != Role::Combo)
        reviseDraft(now, click);
    notePress(now.state, pressed, click);
}

Outcome pressOnElement(Transition& now, const PointerPressed& pressed) {
    const ElementFacts& element = pressed.element;
    const bool isLeft = pressed.pointer.button == Button::Left;
    if (auto region = pressed.revealedBy())
        record(now, steps::Hover{.target = std::move(*region)});
    if (const steps::Click* first = firstClickBefore(now, pressed)) {
        steps::Click twice = *first;
        twice.count = 2;
        reviseDraft(now, twice);
        notePress(now.state, pressed, std::move(twice));
    } else if (isLeft && element.holdsValue()) {
        pressOnValue(now, pressed);
    } else if (isLeft && pressed.part == Part::Body && clickResponseOf(pressed) == ClickResponse::None &&
               !isSelectedByClick(element)) {
        finishDraft(now);
        return Outcome::InertElement;
    } else {
        steps::Click click = literalClick(pressed);
        beginDraft(now, meaningOf(pressed, click).value_or(click), element.id);
        notePress(now.state, pressed, std::move(click));
    }
    return Outcome::Recorded;
}

} // namespace

Outcome apply(Transition& now, const PointerPressed& pressed) {
    const ElementFacts& element = pressed.element;
    now.state.pressedAt = pressed.pointer.position;
    endPress(now.state);
    if (element.disabled)
        return Outcome::DisabledElement;
    if (pressed.pointer.button == Button::Other)
        return Outcome::UnknownButton;
    switch (pressed.part) {
    case Part::Decoration:
        return Outcome::Decoration;
    case Part::CloseButton:
        return record(now, steps::Close{element.target()});
    case Part::RowHeader:
        return record(now, steps::Gap{"Clicked a row header of " + element.description()});
    case Part::ColumnBorder:
        notePress(now.state, pressed, literalClick(pressed));
        return Outcome::Recorded;
    case Part::Body:
    case Part::CheckBox:
    case Part::BranchArrow:
        break;
    }
    return pressOnElement(now, pressed);
}

void endPress(State& state) {
    if (state.press)
        state.press->phase = LastPress::Phase::Over;
}

} // namespace reprise::capture
