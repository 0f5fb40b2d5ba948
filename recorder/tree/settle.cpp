// The part of `screen` that waits for the app.
#include "recorder/tree/toolkit.h"
#include "recorder/tree/window_system.h"

#include <QGuiApplication>

namespace reprise::probe::screen {

Driving::Driving() {
    WindowSystem::instance()->beginDriving();
    std::ranges::for_each(Toolkits::all(), &Toolkit::beginDriving);
}

Driving::~Driving() {
    if (WindowSystem* system = WindowSystem::instance())
        system->endDriving();
}

Task<> awaitSteadyFocus(Job& job) {
    while (WindowSystem::instance()->isLosingFocus())
        co_await job.pause();
}

Task<> awaitRest(Job& job) {
    // Some apps keep a button down for good.
    constexpr std::chrono::milliseconds longestPress(250);
    const json::object& step = objectAt(job.request(), "arguments");
    const bool afterKeys =
        step.contains("keys") || step.contains("commit") || textAt(step, "button") == "escape";
    co_await job.idle();
    const auto start = wire::Clock::now();
    const auto unsettled = [&] {
        const auto waited = wire::Clock::now() - start;
        return waited < longestMotion && std::ranges::any_of(Toolkits::all(), [&](Toolkit* toolkit) {
                   return toolkit->inMotion(afterKeys && waited < longestPress);
               });
    };
    while (unsettled() && !job.expired()) {
        co_await job.pause();
        co_await job.idle();
    }
}

Task<> settle(Job& job) {
    co_await awaitRest(job);
    // With no window manager nothing else would activate a new window, and focus would differ by platform.
    const ElementPtr front = frontWindow();
    if (!front || isPopup(*front) || front->toolkit().isActive(*front))
        co_return;
    co_await job.finish([&] {
        if (front->alive())
            front->activateWindow();
    });
    co_await job.idle();
}

} // namespace reprise::probe::screen
