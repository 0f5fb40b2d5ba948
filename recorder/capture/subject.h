#pragma once

#include "recorder/widgets/widget_element.h"

/// What a person's input is aimed at.
namespace reprise::probe {

/// Where a pointer event that has reached this window is, by the same reckoning as the bounds of elements.
/// Qt can be wrong about where a window is on the screen, and then the event's own position would not agree.
QPoint screenPosition(const QWidget* window, const QEvent* event);

/// The innermost element under a screen position, given the widget there.
ElementPtr elementAt(QWidget* hit, QPoint global);
/// The control that a widget is, or is a part of.
ElementPtr controlOf(QWidget* widget);

/// What a step about this control names: its cell, or itself.
ElementPtr subjectOf(const ElementPtr& control);

/// Whether input changes its value, which is then recorded as one step.
bool holdsValue(const Element& element);

/// The element's durable target. Its fingerprints are kept for a while, until the step is written.
json::object recordedTarget(const ElementPtr& element);
void keepFingerprints(const json::object& fingerprints);
json::object keptFingerprints(const json::object& step);

/// A step with this action on the element's durable target.
json::object stepOn(const char* action, const ElementPtr& element);
json::object pressStep(const std::string& keys);
/// Stands in for a gesture that no step can express.
json::object gapStep(const QString& gesture);

template <class Widget>
Widget* enclosing(QWidget* widget) {
    for (; widget; widget = widget->parentWidget())
        if (auto* found = qobject_cast<Widget*>(widget))
            return found;
    return nullptr;
}

} // namespace reprise::probe
