#include "recorder/capture/listener.h"

#include "recorder/platform/device_pixels.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/screen.h"

#include <QDropEvent>

namespace reprise::probe {

Listener::Listener(const Notifier& notify)
    : windowReporter_(notify), paletteInput_(notify), recorder_(notify),
      picker_(notify, recorder_.departures()), account_(notify, recorder_) {}

void Listener::configure(const wire::Listen& settings) {
    const bool startsPicking = settings.pick && !picker_.isActive();
    if (!settings.record || startsPicking)
        flush(false);
    if (settings.record && !recording_)
        recorder_.start();
    if (!settings.record)
        recorder_.effects().stop();
    recording_ = settings.record;
    context().toolkits().setWatched(settings.record || settings.pick);
    picker_.setActive(settings.pick);
    picker_.setOffersAreShown(settings.offers);
    // Otherwise the palette's idea of its place may lie anywhere over the app.
    if (context().windowSystem().displayServer().hasScreenPositions())
        paletteInput_.setArea(fromDevice(settings.palette));
    if (const ElementPtr front = settings.focus ? screen::frontWindow() : nullptr)
        screen::handleOf(*front)->requestActivate();
}

bool Listener::intercept(QObject* receiver, QEvent* event, bool real) {
    const auto watching = context().toolkits().watchOnly();
    windowReporter_.observe(receiver, event);
    if (real && (paletteInput_.take(receiver, event) || picker_.take(receiver, event)))
        return true;
    if (recording_)
        record(receiver, event, real);
    return false;
}

bool Listener::holdsBack(QObject* receiver, QEvent* event, bool real) {
    const auto watching = context().toolkits().watchOnly();
    return recording_ && std::ranges::any_of(captures_, [&](const auto& entry) {
               return entry.second->holdsBack(receiver, event, real);
           });
}

void Listener::finishGesture(bool withMenus) {
    for (const auto& entry : captures_)
        guarded("capture", [&] { entry.second->flush(withMenus); });
    account_.close();
    recorder_.report(capture::Flush{});
}

/// It takes no new look, which might show what the input in the other process has done.
void Listener::personHasLeft() {
    if (!recording_)
        return;
    finishGesture(false);
    const auto watching = context().toolkits().watchOnly();
    recorder_.effects().conclude(EffectWatch::Until::NextInput);
}

void Listener::flush(bool withMenus) {
    if (!recording_)
        return;
    finishGesture(withMenus);
    const auto watching = context().toolkits().watchOnly();
    recorder_.effects().lookAgain();
    recorder_.effects().conclude(EffectWatch::Until::Now);
}

void Listener::record(QObject* receiver, QEvent* event, bool real) {
    // What follows an agent's step is that step's effect.
    if (context().windowSystem().isDriving())
        recorder_.effects().stop();
    guarded("capture", [&] { account_.observe(receiver, event, real); });
    auto* window = receiver->isWindowType() ? static_cast<QWindow*>(receiver) : nullptr;
    if (event->type() == QEvent::Drop && window && window->handle() && !context().windowSystem().isDriving())
        return recorder_.dropped(window, *static_cast<QDropEvent*>(event));
    for (Toolkit* toolkit : context().toolkits().all()) {
        std::unique_ptr<Capture>& capture = captures_[toolkit];
        if (!capture)
            capture = toolkit->capture(recorder_);
        capture->observe(receiver, event, real);
    }
}

} // namespace reprise::probe
