#pragma once

#include "recorder/widgets/widget_element.h"

namespace reprise::probe {

/// The screen position of a pointer event in this window, worked out as the bounds of elements are.
/// Qt can be wrong about where a window is on the screen, and then the event's own position would not agree.
QPoint screenPosition(const QWidget* window, const QEvent* event);
/// The innermost element under a screen position, given the widget there.
ElementPtr elementUnder(QWidget* hit, QPoint global);
/// The control that a widget is, or is a part of.
ElementPtr controlOf(QWidget* widget);

template <class Widget>
Widget* enclosing(QWidget* widget) {
    for (; widget; widget = widget->parentWidget())
        if (auto* found = qobject_cast<Widget*>(widget))
            return found;
    return nullptr;
}

} // namespace reprise::probe
