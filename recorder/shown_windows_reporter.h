#pragma once

#include "recorder/runtime/link.h"

#include <QObject>

namespace reprise::probe {

/// Tells the host which windows the process shows, and when they come to the front. That is how the host
/// knows which of several processes gets the keys.
class ShownWindowsReporter : public QObject {
public:
    explicit ShownWindowsReporter(Link& link);

    /// Sees every event of the app.
    void observe(const QObject* receiver, const QEvent* event);

private:
    void reportSoon(bool cameToFront);

    Link& link_;
    bool isDue_ = false;
    bool cameToFront_ = false;
};

} // namespace reprise::probe
