#pragma once

#include "recorder/ui/element.h"

#include <QWidget>

namespace reprise::probe {

/// Watches the next press, which is meant for this widget or one inside it.
std::shared_ptr<PressWatch> watchPressOn(QWidget* widget);

} // namespace reprise::probe
