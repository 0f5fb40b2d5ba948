#pragma once

#include "recorder/runtime/barrier.h"

#include <QObject>

namespace reprise::probe {

/// Notes that a signal was emitted, as proof that input had its effect.
///
/// The app's own slot comes first and may sit in `exec()`, so ours may not have run yet: a dialog or menu
/// that has opened is proof too.
class SignalWatch {
public:
    template <class Sender, class Signal>
    SignalWatch(const Sender* sender, Signal signal) {
        connectGuarded(sender, signal, &context_, [this] { fired_ = true; });
    }
    bool fired() const { return fired_; }

private:
    QObject context_;
    bool fired_ = false;
};

} // namespace reprise::probe
