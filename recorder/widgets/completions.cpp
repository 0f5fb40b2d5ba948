#include "recorder/widgets/completions.h"

#include "recorder/widgets/embedding.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCalendarWidget>
#include <QComboBox>

namespace reprise::probe {
namespace {

bool takesText(QWidget* widget) {
    const ElementPtr element = widget ? elementFor(widget) : nullptr;
    return element && element->editable() && !element->editable()->isReadOnly();
}

} // namespace

QComboBox* comboOfList(const QWidget* window) {
    const bool isList =
        window && window->windowType() == Qt::Popup && window->inherits("QComboBoxPrivateContainer");
    return isList ? qobject_cast<QComboBox*>(window->parentWidget()) : nullptr;
}

QWidget* fieldCompletedBy(QWidget* popup) {
    if (popup->windowType() != Qt::Popup || popup->inherits("QMenu") || comboOfList(popup) ||
        popup->findChild<QCalendarWidget*>())
        return nullptr;
    if (QWidget* proxy = popup->focusProxy(); proxy && proxy->window() != popup)
        return proxy;
    const QWidget* window = QApplication::activeWindow();
    const bool isList = qobject_cast<QAbstractItemView*>(popup) || popup->findChild<QAbstractItemView*>();
    return isList && window && !takesText(popup->focusWidget()) &&
                   takesText(innermostFocus(window->focusWidget()))
               ? innermostFocus(window->focusWidget())
               : nullptr;
}

} // namespace reprise::probe
