#pragma once

#include <QEvent>
#include <QObject>

#include <chrono>

namespace reprise::probe {

/// Knows which of the app's single-shot timers a step has started: QTimer, QTimer::singleShot and QML's
/// Timer, on the GUI thread. Qt has no list of timers, so this is told of every new object.
class AppTimers {
public:
    using Clock = std::chrono::steady_clock;
    /// A timer that is due later than this after the step's input is not a part of the step.
    static constexpr std::chrono::milliseconds horizon{500};

    /// `loop` is the object that gets an event whenever the probe goes on with a step.
    explicit AppTimers(const QObject& loop);
    ~AppTimers();
    AppTimers(const AppTimers&) = delete;
    AppTimers& operator=(const AppTimers&) = delete;

    /// Timers that start between these two are the step's. So are those that these start in turn, up to the
    /// horizon.
    void beginInput();
    void endInput();
    /// Whether a timer of this step, or of an earlier one, has yet to fire.
    bool arePending();
    /// Whether any single-shot timer fires within the horizon, whoever has started it.
    static bool isAnyDueSoon();

    /// Sees every event before the app does.
    void observe(QObject* receiver, const QEvent* event);

    /// Looks at every timer. Those that have started since the last look were started by what has run since.
    void look();

private:
    const QObject& loop_;
    bool inInput_ = false;
    /// The handler of a timer that no step started is running, so what starts now is not the step's.
    bool inBackground_ = false;
    bool pending_ = false;
    Clock::time_point inputEnded_;
};

} // namespace reprise::probe
