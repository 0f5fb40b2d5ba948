#pragma once

#include "recorder/runtime/barrier.h"

#include <QObject>
#include <QSignalMapper>

namespace reprise::probe {

/// Notes that a signal was emitted, as proof that input had its effect.
///
/// The app's own slot comes first and may sit in `exec()`, so ours may not have run yet: a dialog or menu
/// that has opened is proof too.
class SignalWatch {
public:
    template <class Sender, class Signal>
    requires std::is_member_function_pointer_v<Signal> SignalWatch(const Sender* sender, Signal signal) {
        connectGuarded(sender, signal, &relay_, [this] { ++count_; });
    }
    /// For a private class, whose signals are known only by name, as SIGNAL() gives it.
    SignalWatch(const QObject* sender, const char* signal) {
        relay_.setMapping(const_cast<QObject*>(sender), 0);
        QObject::connect(sender, signal, &relay_, SLOT(map()));
        connectGuarded(&relay_, &QSignalMapper::mappedInt, &relay_, [this] { ++count_; });
    }

    bool fired() const { return count_ > 0; }
    int count() const { return count_; }

private:
    QSignalMapper relay_;
    int count_ = 0;
};

} // namespace reprise::probe
