#pragma once

#include "recorder/capture/subject.h"
#include "recorder/widgets/widget_element.h"

namespace reprise::probe {

/// Where a pointer event that has reached this window is, by the same reckoning as the bounds of elements.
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
