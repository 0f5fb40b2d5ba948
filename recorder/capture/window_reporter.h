#pragma once

#include "recorder/capture/notifier.h"
#include "recorder/runtime/probe_timer.h"

namespace reprise::probe {

/// Tells the host where the app's front window is, so that the palette can stay beside it.
class WindowReporter : public QObject {
public:
    explicit WindowReporter(Notifier notify);

    /// Sees every event of the app.
    void observe(const QObject* receiver, const QEvent* event);

private:
    void report();

    Notifier notify_;
    ProbeTimer timer_;
    std::optional<wire::WindowChanged> last_;
};

} // namespace reprise::probe
