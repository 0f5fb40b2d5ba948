#pragma once

#include <QObject>

#include <functional>

namespace reprise::probe {

/// Hears of every signal that is emitted on the GUI thread. There is one at most.
class SignalWatcher {
public:
    /// The sender may be only half constructed or half destroyed.
    using OnSignal = std::function<void(const QObject* sender)>;

    explicit SignalWatcher(OnSignal onSignal);
    ~SignalWatcher();
    SignalWatcher(const SignalWatcher&) = delete;
    SignalWatcher& operator=(const SignalWatcher&) = delete;

    /// False while another tool, such as GammaRay, has Qt's hook for signals.
    bool hears();

private:
    static void hook(QObject* sender, int signal, void** arguments);

    OnSignal onSignal_;
    QObject testSender_;
    bool hasHeardTest_ = false;
};

} // namespace reprise::probe
