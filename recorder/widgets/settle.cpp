#include "recorder/tree/screen.h"
#include "recorder/widgets/desktop.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractAnimation>
#include <QAbstractButton>
#include <QApplication>

namespace reprise::probe::screen {
namespace {

using namespace std::chrono_literals;

// Longer than any transition. What takes more is the app's work, which checks wait for by retrying.
constexpr auto longestWait = 2s;
// Some apps keep a button down for good.
constexpr auto longestPress = 250ms;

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

bool inMotion() {
    const Desktop& desktop = *Desktop::instance();
    for (QAbstractAnimation* animation : runningAnimations())
        if (!desktop.alreadyThere.contains(animation) &&
            std::chrono::milliseconds(animation->totalDuration() - animation->currentTime()) < longestWait)
            return true;
    for (QWidget* window : desktop.shown()) {
        if (!desktop.alreadyThere.contains(window) && window->windowHandle() &&
            !window->windowHandle()->isExposed() && !window->isMinimized())
            return true;
    }
    return false;
}

} // namespace

Driving::Driving() {
    Desktop& desktop = *Desktop::instance();
    ++desktop.drivers;
    desktop.alreadyThere.clear();
    for (QWidget* window : desktop.shown())
        desktop.alreadyThere << window;
    for (QAbstractAnimation* animation : runningAnimations())
        desktop.alreadyThere << animation;
}

Driving::~Driving() {
    if (Desktop* desktop = Desktop::instance())
        desktop->endDriving();
}

Task<> awaitSteadyFocus(Job& job) {
    while (Desktop::instance()->isLosingFocus())
        co_await job.pause();
}

Task<> settle(Job& job) {
    const json::object& step = objectAt(job.request(), "arguments");
    const bool afterKeys =
        step.contains("keys") || step.contains("commit") || textAt(step, "button") == "escape";
    co_await job.idle();
    const auto start = wire::Clock::now();
    const auto unsettled = [&] {
        const auto waited = wire::Clock::now() - start;
        return waited < longestWait && (inMotion() || (afterKeys && waited < longestPress && isButtonDown()));
    };
    while (unsettled() && !job.expired()) {
        co_await job.pause();
        co_await job.idle();
    }
    // With no window manager nothing else would activate a new window, and focus would differ by platform.
    const ElementPtr front = frontWindow();
    if (!front || isPopup(*front) || widgetOf(*front) == QApplication::activeWindow())
        co_return;
    co_await job.finish([&] {
        if (front->alive())
            front->activateWindow();
    });
    co_await job.idle();
}

} // namespace reprise::probe::screen
