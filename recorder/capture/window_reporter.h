#pragma once

#include "recorder/capture/notifier.h"
#include "recorder/runtime/probe_timer.h"

namespace reprise::probe {

/// Tells the host where the app's windows are, so that the palette can keep clear of them.
class WindowReporter : public QObject {
public:
    explicit WindowReporter(Notifier notify);

    /// Sees every event of the app.
    void observe(const QObject* receiver, const QEvent* event);

private:
    void report();

    Notifier notify_;
    ProbeTimer timer_;
    /// The palette waits for the first report, and an app may never show a window.
    ProbeTimer patience_;
    std::optional<wire::WindowChanged> last_;
};

} // namespace reprise::probe
