#pragma once
#include <QObject>

#include <type_traits>

namespace reprise::probe {

/// Call it only while an exception is being handled. A Failure is dropped, because outside a request it only
/// means that an element has gone. Anything else is a bug in the probe, and is reported on the app's error
/// output, which the host keeps.
void reportException(const char* entry) noexcept;

/// The barrier through which Qt enters the probe: every event filter, slot, timer and resumed coroutine runs
/// inside it, so that no exception of the probe reaches the app. If `work` throws, the result is its type's
/// default, so an event filter lets its event pass.
template <class Work>
std::invoke_result_t<Work> guarded(const char* entry, Work&& work) noexcept {
    try {
        return std::forward<Work>(work)();
    } catch (...) {
        reportException(entry);
        return std::invoke_result_t<Work>();
    }
}

/// QObject::connect, for a slot that takes no arguments and runs inside the barrier.
template <class Sender, class Signal, class Slot>
QMetaObject::Connection connectGuarded(const Sender* sender, Signal signal, const QObject* receiver,
                                       Slot slot) {
    return QObject::connect(sender, signal, receiver, [slot = std::move(slot)] { guarded("a slot", slot); });
}

} // namespace reprise::probe
