#include "recorder/platform/app_timers.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/probe_timer.h"

#include <QAbstractEventDispatcher>
#include <QThread>
#include <QVariant>

#include <algorithm>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace reprise::probe {
namespace {

enum class TimerClass { Timer, SingleShot, Qml };

struct KnownTimer {
    TimerClass kind = TimerClass::Timer;
    /// While it runs, the earliest and the latest time at which it is due.
    std::optional<std::pair<AppTimers::Clock::time_point, AppTimers::Clock::time_point>> due;
    bool isOfStep = false;
};

/// An object may be destroyed on another thread than it was made on, so the hooks take a lock.
struct ObjectRegistry {
    std::mutex mutex;
    /// Null while there is no AppTimers.
    Qt::HANDLE guiThread = nullptr;
    /// An object's class is not known until its constructors have all run.
    std::unordered_set<QObject*> unsorted;
    std::unordered_map<QObject*, KnownTimer> timers;
};

/// It is never destroyed, because objects die until the process ends.
ObjectRegistry& objectRegistry() {
    static auto* registry = new ObjectRegistry;
    return *registry;
}

void onObjectCreated(QObject* object) {
    guarded("a new object", [object] {
        ObjectRegistry& registry = objectRegistry();
        const std::lock_guard lock(registry.mutex);
        if (registry.guiThread == QThread::currentThreadId())
            registry.unsorted.insert(object);
    });
}

void onObjectDestroyed(QObject* object) {
    ObjectRegistry& registry = objectRegistry();
    const std::lock_guard lock(registry.mutex);
    if (registry.unsorted.erase(object) == 0)
        registry.timers.erase(object);
}

std::optional<TimerClass> timerClassOf(const QObject* object) {
    for (const QMetaObject* kind = object->metaObject(); kind; kind = kind->superClass()) {
        if (kind == &QTimer::staticMetaObject && object->objectName() != ProbeTimer::name)
            return TimerClass::Timer;
        if (qstrcmp(kind->className(), "QSingleShotTimer") == 0)
            return TimerClass::SingleShot;
        if (qstrcmp(kind->className(), "QQmlTimer") == 0)
            return TimerClass::Qml;
    }
    return std::nullopt;
}

/// Only this thread destroys its own objects, so they are asked without the lock. Asking may run the app's
/// code.
std::vector<std::pair<QObject*, KnownTimer*>> timersOfThisThread() {
    ObjectRegistry& registry = objectRegistry();
    const auto isElsewhere = [here = QThread::currentThread()](const QObject* object) {
        return object->thread() != here;
    };
    std::unique_lock lock(registry.mutex);
    std::erase_if(registry.unsorted, isElsewhere);
    while (!registry.unsorted.empty()) {
        QObject* object = registry.unsorted.extract(registry.unsorted.begin()).value();
        lock.unlock();
        const std::optional<TimerClass> kind = timerClassOf(object);
        lock.lock();
        if (kind)
            registry.timers[object] = {*kind};
    }
    std::vector<std::pair<QObject*, KnownTimer*>> timers;
    for (auto& [object, timer] : registry.timers)
        if (!isElsewhere(object))
            timers.emplace_back(object, &timer);
    return timers;
}

struct Countdown {
    std::chrono::milliseconds interval;
    std::chrono::milliseconds left;
};

/// Nothing unless it is running, and will fire only once.
std::optional<Countdown> countdownOf(QObject* object, TimerClass kind) {
    using std::chrono::milliseconds;
    // A step that quits the app ends only as the application is destroyed, and Qt then has no dispatcher to
    // ask.
    QAbstractEventDispatcher* dispatcher = QAbstractEventDispatcher::instance();
    if (!dispatcher)
        return std::nullopt;
    if (kind == TimerClass::Timer) {
        const auto* timer = static_cast<QTimer*>(object);
        if (!timer->isSingleShot() || !timer->isActive())
            return std::nullopt;
        return Countdown{timer->intervalAsDuration(), timer->remainingTimeAsDuration()};
    }
    if (kind == TimerClass::Qml) {
        if (!object->property("running").toBool() || object->property("repeat").toBool())
            return std::nullopt;
        const milliseconds interval(object->property("interval").toInt());
        return Countdown{interval, interval};
    }
    const auto registered = dispatcher->registeredTimers(object);
    if (registered.isEmpty())
        return std::nullopt;
    return Countdown{milliseconds(registered.front().interval),
                     milliseconds(dispatcher->remainingTime(registered.front().timerId))};
}

/// Brings `timer.due` up to date. Gives the countdown if the timer has been started since the last time.
std::optional<Countdown> noteStart(QObject* object, KnownTimer& timer) {
    // Qt rounds the time that is left.
    constexpr std::chrono::milliseconds rounding{2};
    const auto before = AppTimers::Clock::now();
    const std::optional<Countdown> countdown = countdownOf(object, timer.kind);
    if (!countdown) {
        timer = {timer.kind};
        return std::nullopt;
    }
    const std::pair due(before + countdown->left - rounding,
                        AppTimers::Clock::now() + countdown->left + rounding);
    // Neither a QML timer nor one that is overdue tells when it is due.
    const bool tellsTime = timer.kind != TimerClass::Qml && countdown->left.count() > 0;
    if (timer.due && (!tellsTime || (due.first <= timer.due->second && timer.due->first <= due.second)))
        return std::nullopt;
    timer.due = due;
    return countdown;
}

} // namespace

AppTimers::AppTimers(const QObject& loop) : loop_(loop) {
    objectRegistry().guiThread = QThread::currentThreadId();
    static std::once_flag hooked;
    std::call_once(hooked, hookObjects, onObjectCreated, onObjectDestroyed, &objectRegistry().mutex);
}

AppTimers::~AppTimers() {
    ObjectRegistry& registry = objectRegistry();
    const std::lock_guard lock(registry.mutex);
    registry.guiThread = nullptr;
    registry.unsorted.clear();
    registry.timers.clear();
}

void AppTimers::beginInput() {
    inBackground_ = true;
    look();
    inBackground_ = false;
    inInput_ = true;
}

void AppTimers::endInput() {
    look();
    inInput_ = false;
    inputEnded_ = Clock::now();
}

bool AppTimers::arePending() {
    // A QML timer that is restarted again and again never stops running.
    constexpr auto longestWait = 3 * horizon;
    if (pending_)
        look();
    pending_ = pending_ && Clock::now() < inputEnded_ + longestWait;
    return pending_;
}

bool AppTimers::isAnyDueSoon() {
    return std::ranges::any_of(timersOfThisThread(), [](const auto& timer) {
        const std::optional<Countdown> countdown = countdownOf(timer.first, timer.second->kind);
        return countdown && countdown->left <= horizon;
    });
}

void AppTimers::observe(QObject* receiver, const QEvent* event) {
    if (!inInput_ && !pending_)
        return;
    if (receiver == &loop_) {
        if (inBackground_)
            look();
        inBackground_ = false;
        return;
    }
    // A QML timer fires in an event of its own type.
    if (event->type() != QEvent::Timer && event->type() < QEvent::User)
        return;
    ObjectRegistry& registry = objectRegistry();
    std::unique_lock lock(registry.mutex);
    const auto known = registry.timers.find(receiver);
    const bool wasOfStep = known != registry.timers.end() && known->second.isOfStep;
    lock.unlock();
    look();
    lock.lock();
    const auto firing = registry.timers.find(receiver);
    if (firing == registry.timers.end()) {
        inBackground_ = false;
        return;
    }
    // Qt schedules a timer anew before it fires it, which looks like a restart that is due too late.
    firing->second.isOfStep = firing->second.isOfStep || wasOfStep;
    pending_ = pending_ || wasOfStep;
    inBackground_ = !firing->second.isOfStep;
    if (event->type() == QEvent::Timer)
        firing->second.due.reset();
}

void AppTimers::look() {
    pending_ = false;
    for (const auto& [object, timer] : timersOfThisThread()) {
        if (const auto started = noteStart(object, *timer)) {
            const auto wait = std::min(started->interval, started->left);
            const bool isSoon = inInput_ ? wait <= horizon : Clock::now() + wait <= inputEnded_ + horizon;
            timer->isOfStep = isSoon && !inBackground_;
        }
        pending_ = pending_ || timer->isOfStep;
    }
}

} // namespace reprise::probe
