#pragma once

#include "recorder/ui/element.h"

#include <QHash>

class QWidget;

/// Each gives the element for a widget of its family, and null for any other widget.
namespace reprise::probe {

ElementPtr asTrayItem(QWidget* widget);
ElementPtr asMenu(QWidget* widget);
ElementPtr asButton(QWidget* widget);
ElementPtr asDisplay(QWidget* widget);
ElementPtr asTextField(QWidget* widget);
ElementPtr asValueField(QWidget* widget);
ElementPtr asCombo(QWidget* widget);
ElementPtr asTabs(QWidget* widget);
ElementPtr asView(QWidget* widget);
ElementPtr asContainer(QWidget* widget);

/// Whether it asks for hidden text, and is no QLineEdit.
bool isCustomPasswordField(const QWidget* widget);

/// The cell whose editor or index widget has this as its first control, if there is one.
ElementPtr cellHosting(const Element& control);

/// A cache of which of those functions takes each class of widget.
using FamilyByClass = QHash<const QMetaObject*, ElementPtr (*)(QWidget*)>;

} // namespace reprise::probe
