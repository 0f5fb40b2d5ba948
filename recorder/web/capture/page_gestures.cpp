#include "recorder/web/capture/page_gestures.h"

#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/web/node_element.h"
#include "recorder/web/toolkit.h"

#include <QKeyEvent>

namespace reprise::probe::web {
namespace {

bool isRead(const Page& page) {
    return page.isCurrent() && page.isListed();
}

bool isButtonLike(Role role) {
    return role == Role::Button || role == Role::Link || role == Role::CheckBox || role == Role::Radio;
}

/// A text or a picture in a button stands for the button.
NodeKey keyMeantBy(const Page& page, const Hit& hit) {
    for (const NodeKey key : hit.keys) {
        const Node& node = *page.node(key);
        if (isButtonLike(node.role) || node.role == Role::Tab)
            return key;
        if ((node.role != Role::Label && node.role != Role::Widget) || !node.opaque.isEmpty())
            break;
    }
    return hit.keys.value(0);
}

capture::PointerTraits traitsOf(const Element& element, const Hit& hit) {
    const Role role = element.role();
    const bool isText = role == Role::Label || element.owner();
    const bool hasLines =
        element.editable() && element.editable()->isMultiLine() && element.text() != QString();
    return {.isButton = isButtonLike(role),
            .isPaintedPart = element.className() == "body" && hit.isLikeSpot,
            .isCanvas = (isText && !hit.isLikeSpot) || hasLines,
            .mayHaveHandlers = true,
            .tabsMove = true,
            .togglesAnywhere = true,
            .isTristate = element.is(ElementState::Mixed),
            .runsCommand = role != Role::CheckBox && role != Role::Radio};
}

bool scrollsAt(const Page& page, NodeKey key) {
    for (; key != 0; key = page.node(key)->parent)
        if (page.node(key)->scrolls)
            return true;
    return page.facts().scrolls;
}

/// Whether a character that is typed now may be part of a password, though `focus` is no password field.
bool mayTypePassword(const Page& page, const ElementPtr& focus) {
    const auto mayHoldFields = [](const Node& node) {
        return !node.opaque.isEmpty() && node.tag != "canvas" && node.tag != "video";
    };
    if (focus)
        return !focus->isPassword() && mayHoldFields(static_cast<const NodeElement&>(*focus).node());
    return !page.isListed() || input::focusHidesText() ||
           std::any_of(page.tree().begin(), page.tree().end(),
                       [&](const Node& node) { return node.role == Role::Password || mayHoldFields(node); });
}

} // namespace

void PageGestures::report(const HeldInput& input) {
    const QEvent& event = *input.event;
    Page& page = *input.page;
    beginInput({.type = event.type()});
    if (input.isForList)
        useList(page);
    else if (input.isPress())
        press(input);
    else if (event.type() == QEvent::MouseButtonRelease)
        release(input);
    else if (event.type() == QEvent::Wheel)
        wheel(input);
    else if (event.type() == QEvent::KeyPress)
        keyPress(page, static_cast<const QKeyEvent&>(event));
    else
        commitText(page, static_cast<const QInputMethodEvent&>(event).commitString());
    hoverReveals_.inputCame();
}

void PageGestures::press(const HeldInput& input) {
    Page& page = *input.page;
    pressedAt_ = input.global();
    focusHasStayed_ = false;
    itemBeforeList_.reset();
    leavePage();
    const Hit* hit = isRead(page) ? page.hitAt(toPage(page, pressedAt_)) : nullptr;
    // With no reading, it is a click at that point of the page.
    const NodeKey key = hit ? keyMeantBy(page, *hit) : 0;
    const ElementPtr element = elementOrPartFor(page, key);
    FactReader& facts = recorder().facts();
    std::optional<capture::Revealer> revealer;
    for (const NodeKey each : hoverReveals_.revealersOf(page, key)) {
        if (revealer)
            recorder().report(capture::PointerRested{*revealer});
        revealer = capture::Revealer{facts.factsOf(elementOrPartFor(page, each))};
    }
    // A gap has an outcome too, and only that of the press counts.
    recorder().takeOutcome();
    capture::PointerPressed pressed =
        facts.pressOn(element, pointerOf(static_cast<const QMouseEvent&>(*input.event), pressedAt_));
    pressed.filledWindow = {};
    pressed.revealedBy = revealer;
    if (hit) {
        pressed.traits = traitsOf(*element, *hit);
        pressed.part = hit->isOnScrollBar ? capture::Part::Decoration : capture::Part::Body;
    }
    recorder().report(pressed);
    if (element->adjustable())
        edited_ = element;
}

void PageGestures::release(const HeldInput& input) {
    const QPoint global = input.global();
    capture::PointerReleased released{.pointer =
                                          pointerOf(static_cast<const QMouseEvent&>(*input.event), global)};
    if (const ElementPtr element = recorder().pressedElement(webToolkit())) {
        released.pressed = pressedElementFacts(element, global, false);
        // The press may have been on its caption.
        released.pressed->containsPointer |= (global - pressedAt_).manhattanLength() < 8;
    }
    recorder().report(released);
}

void PageGestures::wheel(const HeldInput& input) {
    Page& page = *input.page;
    const NodeKey key = nodeAt(page, input.global());
    // Where nothing scrolls, only a script can make something of the wheel.
    const bool isCanvas = key && page.node(key)->tag == "canvas";
    const bool hasHandler = isCanvas || !page.isListed() || !scrollsAt(page, key);
    recorder().report(wheelTurnOf(static_cast<const QWheelEvent&>(*input.event), input.global(),
                                  recorder().facts().factsOf(elementFor(page, isCanvas ? key : 0)),
                                  {.hasHandler = hasHandler}));
}

ElementPtr PageGestures::focusIn(Page& page) const {
    if (isRead(page))
        return elementOrPartFor(page, page.facts().focused);
    // What is typed into a password is known without a reading.
    return focusHasStayed_ && edited_ && edited_->alive() && edited_->isPassword() ? edited_ : nullptr;
}

void PageGestures::keyPress(Page& page, const QKeyEvent& event) {
    const ElementPtr control = focusIn(page);
    std::optional<capture::Focus> focus;
    if (control)
        focus = recorder().facts().focusOn(control);
    const capture::Key key = keyOf(event, focus);
    if (key.kind == capture::KeyKind::Modifier)
        return recorder().report(capture::KeyPressed{key});
    const bool edits =
        key.isText() || key.kind == capture::KeyKind::Backspace || key.kind == capture::KeyKind::Editing;
    if (!edits || !control || !edited_ || control->identity() != edited_->identity())
        leavePage();
    focusHasStayed_ = control && edits;
    if ((key.isText() || event.matches(QKeySequence::Paste)) && mayTypePassword(page, control))
        return recorder().report(capture::InputLost{"Typed"});
    reportIfPasting(event, focus);
    recorder().report(capture::KeyPressed{.key = key, .focus = focus, .window = frontWindowName});
    if (focus && focus->element.holdsValue() && (edits || key.kind == capture::KeyKind::Vertical))
        edited_ = control;
}

void PageGestures::commitText(Page& page, const QString& text) {
    const ElementPtr control = focusIn(page);
    if (!control || mayTypePassword(page, control))
        return recorder().report(capture::InputLost{"Typed"});
    reportCommittedText(control, text);
    edited_ = control;
}

void PageGestures::useList(Page& page) {
    const ElementPtr control = elementFor(page, page.facts().focused);
    const capture::ElementFacts facts = recorder().facts().factsOf(control);
    if (!facts.holdsValue())
        return recorder().report(capture::InputLost{"Used a list of a web page"});
    itemBeforeList_ = itemBeforeList_ ? itemBeforeList_ : control->text();
    recorder().report(capture::FieldInput{facts});
    edited_ = control;
}

void PageGestures::pageCaughtUp(Page& page) {
    const auto watching = context().toolkits().watchOnly();
    recorder().inputHandled();
    if (edited_ && !(edited_->alive() && edited_->isPassword()) && page.isCurrent())
        edited_.reset();
    // The click that has opened the list stays a step, so a replay must close the list too.
    const std::optional<QString> before = std::exchange(itemBeforeList_, std::nullopt);
    if (before && isRead(page) && elementFor(page, page.facts().focused)->text() == before)
        recorder().report(capture::ShortcutPressed{"Esc", frontWindowName});
}

void PageGestures::leavePage() {
    const ElementPtr field = std::exchange(edited_, nullptr);
    if (!field || !field->alive())
        return;
    // The keys of a text field stay steps until its value is known.
    if (field->isPassword() ? !field->entered() : field->role() != Role::Text && field->lagsBehind())
        recorder().report(capture::InputLost{"Changed " + field->describe().toStdString()});
}

} // namespace reprise::probe::web
