#include "recorder/steps/settle.h"

#include "recorder/platform/app_timers.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/toolkit.h"

#include <QGuiApplication>

namespace reprise::probe {

Driving::Driving() {
    context().windowSystem().beginDriving();
    context().toolkits().beginDriving();
}

Driving::~Driving() {
    if (const Context* alive = Context::current())
        alive->windowSystem().endDriving();
}

Task<> awaitSteadyFocus(Job& job) {
    while (context().windowSystem().isLosingFocus())
        co_await job.pause();
}

Task<> awaitRest(Job& job) {
    // Some apps keep a button down for good.
    constexpr std::chrono::milliseconds longestPress(250);

    co_await job.idle();
    const auto start = wire::Clock::now();
    const auto unsettled = [&] {
        const auto waited = wire::Clock::now() - start;
        return waited < screen::longestMotion &&
               context().toolkits().isSettling(job.mayPressShortcut && waited < longestPress);
    };
    while (unsettled() && !job.expired()) {
        co_await job.pause();
        co_await job.idle();
    }
}

Task<> awaitTransition(Job& job, const Toolkit& toolkit) {
    if (toolkit.hasTransitions())
        co_await awaitRest(job);
    else
        co_await job.idle();
}

Task<> confirm(Job& job, const Element& element, const std::function<bool()>& happened,
               const QString& otherwise) {
    co_await job.idle();
    co_await job.until([&] {
        if (element.alive() && !happened() && element.isReachable())
            throw notActionable(element.describe() + u' ' + otherwise);
    });
}

Task<> settle(Job& job) {
    co_await awaitRest(job);
    // With no window manager nothing else would activate a new window, and focus would differ by platform.
    const ElementPtr front = screen::frontWindow();
    if (!front || screen::isPopup(*front) || front->toolkit().isActive(*front))
        co_return;
    co_await job.finish([&] {
        if (front->alive())
            front->activateWindow();
    });
    co_await job.idle();
}

Task<> awaitTimers(Job& job) {
    if (!context().appTimers().arePending())
        co_return;
    // A short timeout is meant for finding the target, and must not cut this wait.
    job.startPhase(std::max<std::chrono::milliseconds>(job.request().timeout, screen::longestMotion));
    while (context().appTimers().arePending()) {
        co_await job.pause();
        if (context().appTimers().arePending())
            continue;
        co_await settle(job);
        // Work that the last timer has only posted may have started another.
        context().appTimers().look();
    }
}

} // namespace reprise::probe
