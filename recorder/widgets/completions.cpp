#include "recorder/widgets/completions.h"

#include "recorder/widgets/widget_element.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCalendarWidget>

namespace reprise::probe {
namespace {

bool takesText(QWidget* widget) {
    const ElementPtr element = widget ? elementFor(widget) : nullptr;
    return element && element->editable() && !element->editable()->isReadOnly();
}

} // namespace

QWidget* fieldCompletedBy(QWidget* popup) {
    if (popup->windowType() != Qt::Popup || popup->inherits("QMenu") ||
        popup->inherits("QComboBoxPrivateContainer") || popup->findChild<QCalendarWidget*>())
        return nullptr;
    if (QWidget* proxy = popup->focusProxy(); proxy && proxy->window() != popup)
        return proxy;
    const QWidget* window = QApplication::activeWindow();
    const bool isList = qobject_cast<QAbstractItemView*>(popup) || popup->findChild<QAbstractItemView*>();
    return isList && window && !takesText(popup->focusWidget()) && takesText(window->focusWidget())
               ? window->focusWidget()
               : nullptr;
}

} // namespace reprise::probe
