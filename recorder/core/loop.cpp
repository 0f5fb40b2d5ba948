#include "recorder/core/loop.h"

#include "recorder/core/failure.h"

#include <QAbstractEventDispatcher>
#include <QGuiApplication>
#include <QPointer>

#include <memory>

namespace reprise::probe {
namespace {

// The first aboutToBlock comes too early under GLib's dispatcher, and a 0 ms timer may skip the next turn.
constexpr int quietTurnsNeeded = 3;
// An app that repaints without end is as settled as it will get. Turns, unlike time, do not depend on load.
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

} // namespace

Loop::Loop() {
    connect(QAbstractEventDispatcher::instance(), &QAbstractEventDispatcher::aboutToBlock, this,
            &Loop::aboutToBlock);
    // A handler that spins on processEvents never blocks. It is waited for, unless it is waiting on a dialog.
    neverBlocks_.setInterval(100);
    connect(&neverBlocks_, &QTimer::timeout, this, [this] {
        const bool handlerRuns = performing_ > 0 && !QGuiApplication::modalWindow();
        release([&](const Waiter& waiter) {
            return (!handlerRuns && waiter.turns == 0) || std::chrono::steady_clock::now() > waiter.deadline;
        });
    });
}

void Loop::post(std::function<void()> work) {
    QCoreApplication::postEvent(this, new Work(std::move(work)));
}

bool Loop::event(QEvent* event) {
    if (event->type() != Work::kind())
        return QObject::event(event);
    static_cast<Work*>(event)->run();
    return true;
}

Task<> Loop::perform(std::function<void()> work) {
    const auto error = std::make_shared<std::exception_ptr>();
    auto schedule = [&](std::coroutine_handle<> waiting) {
        post([self = QPointer<Loop>(this), waiting, error, work = std::move(work)] {
            self->post([waiting] { waiting.resume(); });
            ++self->performing_;
            try {
                work();
            } catch (const Failure&) {
                *error = std::current_exception();
            }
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
        QTimer::singleShot(time, Qt::PreciseTimer, this,
                           [this, waiting] { post([waiting] { waiting.resume(); }); });
    };
    co_await Suspend(schedule);
}

Task<> Loop::idle(std::chrono::steady_clock::time_point deadline) {
    auto schedule = [&](std::coroutine_handle<> waiting) {
        waiters_.push_back({waiting, deadline});
        neverBlocks_.start();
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
        neverBlocks_.stop();
}

} // namespace reprise::probe
