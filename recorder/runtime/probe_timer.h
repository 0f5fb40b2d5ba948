#pragma once

#include <QTimer>

namespace reprise::probe {

/// A timer of the probe's own. Settling waits for the app's timers, and tells these apart by their name.
class ProbeTimer final : public QTimer {
public:
    static constexpr QLatin1String name{"reprise-probe"};

    explicit ProbeTimer(QObject* parent = nullptr) : QTimer(parent) { setObjectName(name); }
};

} // namespace reprise::probe
