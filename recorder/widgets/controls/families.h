#pragma once

#include "recorder/tree/element.h"

class QWidget;

/// Each gives the element for a widget of its family, and null for any other widget.
namespace reprise::probe {

ElementPtr asMenu(QWidget* widget);
ElementPtr asButton(QWidget* widget);
ElementPtr asDisplay(QWidget* widget);
ElementPtr asTextField(QWidget* widget);
ElementPtr asValueField(QWidget* widget);
ElementPtr asCombo(QWidget* widget);
ElementPtr asTabs(QWidget* widget);
ElementPtr asView(QWidget* widget);
ElementPtr asContainer(QWidget* widget);

} // namespace reprise::probe
