#include "recorder/widgets/embedding.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractAnimation>
#include <QAbstractButton>
#include <QApplication>
#include <QScroller>

namespace reprise::probe {
namespace {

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

bool isWindowAppearing() {
    const WindowTracker& tracker = widgetToolkit().windowTracker();
    for (QWidget* window : tracker.shown()) {
        if (!tracker.presentAtStart.contains(window) && window->windowHandle() && !viewShowing(window) &&
            !window->windowHandle()->isExposed() && !window->isMinimized())
            return true;
    }
    return false;
}

} // namespace

std::vector<Animation> WidgetToolkit::runningAnimations() {
    std::vector<Animation> running;
    if (!windowTracker_.animating)
        return running;
    for (const QWidget* window : windowTracker_.shown())
        for (QAbstractAnimation* animation : window->findChildren<QAbstractAnimation*>()) {
            if (animation->state() != QAbstractAnimation::Running || animation->group() ||
                animation->totalDuration() <= 0 || animation->inherits("QStyleAnimation"))
                continue;
            // It stops only after its last millisecond.
            const std::chrono::milliseconds left(animation->totalDuration() - animation->currentTime());
            running.push_back({animation, left + std::chrono::milliseconds(1)});
        }
    windowTracker_.animating = !running.empty();
    return running;
}

bool WidgetToolkit::isScrolling() {
    return !QScroller::activeScrollers().isEmpty();
}

void WidgetToolkit::beginDriving() {
    windowTracker_.presentAtStart.clear();
    for (QWidget* window : windowTracker_.shown())
        windowTracker_.presentAtStart << window;
}

bool WidgetToolkit::isUpdating(bool afterKeys) {
    return isWindowAppearing() || (afterKeys && isButtonDown());
}

} // namespace reprise::probe
