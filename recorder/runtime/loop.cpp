#include "recorder/runtime/loop.h"

#include "formats/base/refusal.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/failure.h"

#include <QAbstractEventDispatcher>
#include <QGuiApplication>
#include <QPointer>

#include <memory>

namespace reprise::probe {
namespace {

// The first aboutToBlock comes too early under GLib's dispatcher, and a 0 ms timer may skip the next turn.
constexpr int quietTurnsNeeded = 3;
// An app that repaints without end counts as settled after this many turns, which unlike a time do not depend
// on load.
constexpr int mostTurns = 25;

class Work : public QEvent {
public:
    static Type kind() {
        static const auto type = static_cast<Type>(registerEventType());
        return type;
    }
    explicit Work(std::function<void()> work) : QEvent(kind()), run(std::move(work)) {}
    std::function<void()> run;
};

std::exception_ptr exceptionOfProbeCode(const std::function<void()>& work) {
    try {
        if (work)
            work();
    } catch (...) {
        return std::current_exception();
    }
    return nullptr;
}

/// Catches only what the probe throws. An exception from the app's handler must go on as it would after real
/// input, or a test would pass where a person sees a crash.
std::exception_ptr failureOfCallIntoApp(const std::function<void()>& work) {
    try {
        work();
    } catch (const Failure&) {
        return std::current_exception();
    } catch (const Refusal&) {
        return std::current_exception();
    }
    return nullptr;
}

} // namespace

Loop::Loop() {
    connectGuarded(QAbstractEventDispatcher::instance(), &QAbstractEventDispatcher::aboutToBlock, this,
                   [this] { aboutToBlock(); });
    // A loop that spins on processEvents never emits aboutToBlock, so a timer ends the wait. If the handler
    // of a step's input is what spins, the wait goes on, unless that handler shows a modal dialog.
    spinTimer_.setInterval(100);
    connectGuarded(&spinTimer_, &QTimer::timeout, this, [this] {
        const bool handlerRuns = performing_ > 0 && !QGuiApplication::modalWindow();
        release([&](const Waiter& waiter) {
            return (!handlerRuns && waiter.turns == 0) || std::chrono::steady_clock::now() > waiter.deadline;
        });
    });
}

void Loop::post(std::function<void()> work) {
    postUnguarded([work = std::move(work)] { guarded("a posted call", work); });
}

void Loop::postUnguarded(std::function<void()> work) {
    QCoreApplication::postEvent(this, new Work(std::move(work)));
}

bool Loop::event(QEvent* event) {
    if (event->type() != Work::kind())
        return QObject::event(event);
    static_cast<Work*>(event)->run();
    return true;
}

Task<> Loop::perform(std::function<void()> work, std::function<void()> before) {
    const auto error = std::make_shared<std::exception_ptr>();
    auto schedule = [&](std::coroutine_handle<> waiting) {
        postUnguarded([self = QPointer<Loop>(this), waiting, error, work = std::move(work),
                       before = std::move(before)] {
            self->post([waiting] { waiting.resume(); });
            ++self->performing_;
            *error = exceptionOfProbeCode(before);
            if (!*error)
                *error = failureOfCallIntoApp(work);
            if (self)
                --self->performing_;
        });
    };
    co_await Suspend(schedule);
    if (*error)
        std::rethrow_exception(*error);
}

Task<> Loop::sleep(std::chrono::milliseconds time) {
    auto schedule = [&](std::coroutine_handle<> waiting) {
        auto* timer = new ProbeTimer(this);
        timer->setSingleShot(true);
        timer->setTimerType(Qt::PreciseTimer);
        connectGuarded(timer, &QTimer::timeout, this, [this, timer, waiting] {
            post([timer, waiting] {
                delete timer;
                waiting.resume();
            });
        });
        timer->start(time);
    };
    co_await Suspend(schedule);
}

Task<> Loop::idle(std::chrono::steady_clock::time_point deadline) {
    auto schedule = [&](std::coroutine_handle<> waiting) {
        waiters_.push_back({waiting, deadline});
        spinTimer_.start();
        QAbstractEventDispatcher::instance()->wakeUp();
    };
    co_await Suspend(schedule);
}

void Loop::observe(const QObject* receiver, const QEvent* event) {
    if (receiver != this && event->type() != QEvent::Timer)
        active_ = true;
}

void Loop::aboutToBlock() {
    if (waiters_.empty())
        return;
    const bool wasActive = std::exchange(active_, false);
    for (auto& waiter : waiters_) {
        ++waiter.turns;
        waiter.quietTurns = wasActive ? 1 : waiter.quietTurns + 1;
    }
    release([](const Waiter& waiter) {
        return waiter.quietTurns >= quietTurnsNeeded || waiter.turns >= mostTurns;
    });
    QAbstractEventDispatcher::instance()->wakeUp();
}

void Loop::release(const std::function<bool(const Waiter&)>& isDone) {
    std::erase_if(waiters_, [&](const Waiter& waiter) {
        if (!isDone(waiter))
            return false;
        post([coroutine = waiter.coroutine] { coroutine.resume(); });
        return true;
    });
    if (waiters_.empty())
        spinTimer_.stop();
}

} // namespace reprise::probe
