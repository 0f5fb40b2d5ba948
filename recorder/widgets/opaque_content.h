#pragma once

#include <QString>

class QWidget;

namespace reprise::probe {

/// What a widget shows that Reprise cannot see into.
struct OpaqueContent {
    /// As Element::opaqueContent.
    QString words;
    /// As Element::hidesContent.
    bool mayHoldControls = false;
};

OpaqueContent opaqueContentOf(const QWidget* widget);

} // namespace reprise::probe
