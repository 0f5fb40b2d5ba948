#include "recorder/capture/touch_watch.h"

#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/platform/touch.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/toolkit.h"

#include <QGuiApplication>
#include <QInputEvent>
#include <QInputMethod>

namespace reprise::probe {
namespace {

capture::Milliseconds timeOfTouch(const QEvent& event) {
    return capture::Milliseconds(static_cast<const QInputEvent&>(event).timestamp());
}

/// What a step can aim at there. No step aims at what is disabled, but a swipe may start on it.
ElementPtr touchedElement(QWindow* window, QPoint global) {
    const ElementPtr hit = screen::elementAt(window, global);
    if (!hit)
        return screen::windowOf(window);
    // The bounds of a label are only those of its text.
    const bool canBeAimedAt = !hit->is(ElementState::Disabled) && hit->bounds().contains(global);
    return canBeAimedAt ? hit : hit->window();
}

/// With the facts that name it worked out now, since the touch may move it.
capture::ElementFacts lastingFactsOf(FactReader& reader, const ElementPtr& element) {
    capture::ElementFacts facts = reader.factsOf(element);
    const Target target = facts.target();
    facts.target = target;
    facts.topLeft = facts.topLeft();
    facts.namedAncestor = target.nth ? facts.namedAncestor() : std::nullopt;
    return facts;
}

bool isOnVirtualKeyboard(const QWindow& window, QPoint global) {
    const QInputMethod* method = QGuiApplication::inputMethod();
    return method->isVisible() && method->keyboardRectangle().contains(window.mapFromGlobal(global));
}

} // namespace

void TouchWatch::observe(QWindow* window, const QEvent& event) {
    // A finger that goes down while the others rest may come as a TouchBegin too.
    if (event.type() == QEvent::TouchBegin && (!touch_ || touch_->window != window))
        begin(window, event);
    if (!touch_ || !isTouchEvent(event) || touch_->window != window)
        return;
    follow(*touch_, event);
    if (touch_->down.empty() || event.type() == QEvent::TouchCancel)
        end();
}

void TouchWatch::begin(QWindow* window, const QEvent& event) {
    end();
    const std::vector<Finger> fingers = fingersOf(event);
    const QPoint global = fingers.empty() ? QPoint() : fingers.front().global.toPoint();
    // What its keys type is recorded, and their names would give a password away.
    if (isOnVirtualKeyboard(*window, global))
        return recorder_.report(capture::InputPassed{InputOutcome::PartOfChoice});
    const bool takesEveryTouch = window->inherits("QQuickWindow");
    const ElementPtr element = fingers.empty() ? nullptr : touchedElement(window, global);
    if (const ElementPtr blocker = element ? element->blocker() : nullptr) {
        if (takesEveryTouch && screen::isPopup(*blocker))
            recorder_.report(capture::PopupDismissed{});
        return;
    }
    // A `choose_file` step could not follow taps in its dialog, so these are left to become gaps.
    if (!element || screen::fileChooser())
        return;
    touch_ = Touch{
        window,
        {.began = {lastingFactsOf(recorder_.facts(), element), positionOf(global), timeOfTouch(event)}}};
    if (takesEveryTouch)
        reportBeginning();
}

void TouchWatch::reportBeginning() {
    if (touch_ && !std::exchange(touch_->isReported, true))
        recorder_.report(touch_->gesture.began);
}

void TouchWatch::follow(Touch& touch, const QEvent& event) {
    capture::TouchEnded& gesture = touch.gesture;
    const QPoint start(gesture.began.position.x, gesture.began.position.y);
    gesture.time = timeOfTouch(event);
    for (const Finger& finger : fingersOf(event)) {
        const auto [known, isNew] = touch.down.try_emplace(finger.id, gesture.fingers.size());
        if (isNew)
            gesture.fingers.emplace_back();
        const QPoint offset = finger.global.toPoint() - start;
        gesture.fingers[known->second].push_back({{offset.x(), offset.y()}, gesture.time});
        if (finger.state == Qt::TouchPointReleased)
            touch.down.erase(known);
        if (!isNew || gesture.fingers.size() != 2)
            continue;
        const Offset first = gesture.fingers.front().back().offset;
        const QPoint between = start + (QPoint(first.x, first.y) + offset) / 2;
        if (ElementPtr around = touchedElement(touch.window, between)) {
            while (around->container() && !around->bounds().contains(finger.global.toPoint()))
                around = around->container();
            gesture.around = lastingFactsOf(recorder_.facts(), around);
        }
    }
}

void TouchWatch::end() {
    const std::optional<Touch> touch = std::exchange(touch_, std::nullopt);
    if (!touch || touch->gesture.fingers.empty())
        return;
    // A QScroller follows the finger, and not the mouse events that are made of it.
    if (touch->isReported || touch->gesture.fingers.size() > 1 ||
        std::ranges::any_of(context().toolkits().all(), &Toolkit::isScrolling))
        recorder_.report(touch->gesture);
}

} // namespace reprise::probe
