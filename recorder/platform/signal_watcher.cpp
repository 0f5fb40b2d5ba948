#include "recorder/platform/signal_watcher.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/runtime/barrier.h"

namespace reprise::probe {
namespace {

/// Null on every other thread. The hook outlives the probe.
thread_local SignalWatcher* signalWatcher = nullptr;

} // namespace

SignalWatcher::SignalWatcher(OnSignal onSignal) : onSignal_(std::move(onSignal)) {
    signalWatcher = this;
    hookSignals(hook);
}

SignalWatcher::~SignalWatcher() {
    signalWatcher = nullptr;
}

void SignalWatcher::hook(QObject* sender, int /*signal*/, void** /*arguments*/) {
    if (!signalWatcher)
        return;
    if (sender == &signalWatcher->testSender_)
        signalWatcher->hasHeardTest_ = true;
    else
        guarded("a signal", [sender] { signalWatcher->onSignal_(sender); });
}

bool SignalWatcher::hears() {
    hasHeardTest_ = false;
    testSender_.setObjectName(testSender_.objectName().isEmpty() ? QStringLiteral("test") : QString());
    return hasHeardTest_;
}

} // namespace reprise::probe
