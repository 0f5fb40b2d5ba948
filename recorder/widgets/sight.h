#pragma once

#include <QWidget>

namespace reprise::probe {

/// Why a person cannot see this part of a widget that is not hidden, as words that follow its name. Empty if
/// they can see some of it, or could scroll to it.
QString whyWidgetIsUnseen(QWidget* widget, const QRect& part);

} // namespace reprise::probe
