#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractAnimation>
#include <QAbstractButton>
#include <QApplication>

namespace reprise::probe {
namespace {

QList<QAbstractAnimation*> runningAnimations() {
    WindowTracker& tracker = widgetToolkit().windowTracker();
    QList<QAbstractAnimation*> running;
    if (!tracker.animating)
        return running;
    for (const QWidget* window : tracker.shown())
        for (QAbstractAnimation* animation : window->findChildren<QAbstractAnimation*>())
            if (animation->state() == QAbstractAnimation::Running && !animation->group() &&
                animation->totalDuration() > 0 && !animation->inherits("QStyleAnimation"))
                running << animation;
    tracker.animating = !running.isEmpty();
    return running;
}

/// A shortcut holds its button down for 100 ms before the button fires.
bool isButtonDown() {
    const WindowTracker& tracker = widgetToolkit().windowTracker();
    for (QWidget* window : tracker.shown())
        if (tracker.presentAtStart.contains(window) && !QApplication::activePopupWidget())
            for (const QAbstractButton* button : window->findChildren<QAbstractButton*>())
                if (button->isDown() && button->isVisible() && button->window() == window)
                    return true;
    return false;
}

bool isMoving() {
    const WindowTracker& tracker = widgetToolkit().windowTracker();
    for (QAbstractAnimation* animation : runningAnimations())
        if (!tracker.presentAtStart.contains(animation) &&
            std::chrono::milliseconds(animation->totalDuration() - animation->currentTime()) <
                screen::longestMotion)
            return true;
    for (QWidget* window : tracker.shown()) {
        if (!tracker.presentAtStart.contains(window) && window->windowHandle() &&
            !window->windowHandle()->isExposed() && !window->isMinimized())
            return true;
    }
    return false;
}

} // namespace

void WidgetToolkit::beginDriving() {
    windowTracker_.presentAtStart.clear();
    for (QWidget* window : windowTracker_.shown())
        windowTracker_.presentAtStart << window;
    for (QAbstractAnimation* animation : runningAnimations())
        windowTracker_.presentAtStart << animation;
}

bool WidgetToolkit::isAnimating(bool afterKeys) {
    return isMoving() || (afterKeys && isButtonDown());
}

} // namespace reprise::probe
