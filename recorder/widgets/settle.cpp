#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractAnimation>
#include <QAbstractButton>
#include <QApplication>

namespace reprise::probe {
namespace {

QList<QAbstractAnimation*> runningAnimations() {
    Desktop& desktop = *Desktop::instance();
    QList<QAbstractAnimation*> running;
    if (!desktop.animating)
        return running;
    for (const QWidget* window : desktop.shown())
        for (QAbstractAnimation* animation : window->findChildren<QAbstractAnimation*>())
            if (animation->state() == QAbstractAnimation::Running && !animation->group() &&
                animation->totalDuration() > 0 && !animation->inherits("QStyleAnimation"))
                running << animation;
    desktop.animating = !running.isEmpty();
    return running;
}

/// A shortcut holds its button down for 100 ms before the button fires.
bool isButtonDown() {
    const Desktop& desktop = *Desktop::instance();
    for (QWidget* window : desktop.shown())
        if (desktop.alreadyThere.contains(window) && !QApplication::activePopupWidget())
            for (const QAbstractButton* button : window->findChildren<QAbstractButton*>())
                if (button->isDown() && button->isVisible() && button->window() == window)
                    return true;
    return false;
}

bool isMoving() {
    const Desktop& desktop = *Desktop::instance();
    for (QAbstractAnimation* animation : runningAnimations())
        if (!desktop.alreadyThere.contains(animation) &&
            std::chrono::milliseconds(animation->totalDuration() - animation->currentTime()) <
                screen::longestMotion)
            return true;
    for (QWidget* window : desktop.shown()) {
        if (!desktop.alreadyThere.contains(window) && window->windowHandle() &&
            !window->windowHandle()->isExposed() && !window->isMinimized())
            return true;
    }
    return false;
}

} // namespace

void WidgetToolkit::beginDriving() {
    desktop_.alreadyThere.clear();
    for (QWidget* window : desktop_.shown())
        desktop_.alreadyThere << window;
    for (QAbstractAnimation* animation : runningAnimations())
        desktop_.alreadyThere << animation;
}

bool WidgetToolkit::inMotion(bool afterKeys) {
    return isMoving() || (afterKeys && isButtonDown());
}

} // namespace reprise::probe
