#pragma once

#include "recorder/ui/element.h"

class QWidget;

namespace reprise::probe {

/// The links that can be clicked in a QLabel or a QTextEdit.
Elements linkElements(QWidget* widget);

} // namespace reprise::probe
