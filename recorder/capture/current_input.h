#pragma once

#include <QEvent>
#include <QPoint>

namespace reprise::probe {

/// The person's input that the app is handling right now.
struct CurrentInput {
    /// None between inputs.
    QEvent::Type type = QEvent::None;
    int key = 0;
    QPoint global;

    bool exists() const { return type != QEvent::None; }
};

} // namespace reprise::probe
