#pragma once

#include "recorder/capture/notebook.h"

#include <QElapsedTimer>

class QDropEvent;
class QMouseEvent;
class QWheelEvent;

namespace reprise::probe {

/// The steps of pointer gestures that are alike in every toolkit.
class Gestures {
public:
    explicit Gestures(Notebook& notebook) : notebook_(notebook) {}

    /// A press that has been drafted as a step.
    void pressed(const ElementPtr& element, const QMouseEvent& event, QPoint global);
    const ElementPtr& pressedElement() const { return element_; }
    Qt::MouseButton pressedButton() const { return button_; }
    /// Makes the draft a double click, if this press does.
    bool takeSecondClick(const Element& element, const QMouseEvent& event, QPoint global);
    bool hasMoved(QPoint global) const;
    /// Makes the draft a drag to `goal`, or with none by the distance moved.
    void dragged(const ElementPtr& goal, QPoint global);
    /// The press is over. A click waits to see whether another follows.
    void released();

    void dropped(QWindow* window, const QDropEvent& event);
    void turnedWheel(const ElementPtr& element, const QWheelEvent& event, QPoint global);
    void resized(const ElementPtr& element, QSize size);
    /// The next step needs the pointer over this element.
    void hovered(const ElementPtr& element, const Element& revealed);

private:
    Notebook& notebook_;
    ElementPtr element_;
    QPoint global_;
    Qt::MouseButton button_ = Qt::NoButton;
    quint64 time_ = 0;
    int wheelAngle_ = 0;
};

json::object clickStep(const ElementPtr& element, const QMouseEvent& event);
/// With the position in its target.
json::object atPoint(json::object step, const Element& element, QPoint global);

} // namespace reprise::probe
