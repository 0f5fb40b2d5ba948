#pragma once

#include "recorder/capture/popups.h"

class QMouseEvent;
class QWheelEvent;

namespace reprise::probe {

/// Turns a person's mouse input into steps. Each call comes before the app has seen the event.
class PointerCapture {
public:
    PointerCapture(Notebook& notebook, Popups& popups, const Handling& handling)
        : notebook_(notebook), popups_(popups), handling_(handling) {}

    void press(QWidget* hit, const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void wheel(QWidget* hit, const QWheelEvent& event);
    void drop();
    /// After the app has handled the input.
    void afterInput();

private:
    struct Press {
        ElementPtr element;
        QPoint global;
        Qt::MouseButton button = Qt::NoButton;
        quint64 time = 0;
    };

    bool pressInPopup(QWidget* hit);
    bool pressOnFurniture(QWidget* hit);
    void pressOnValue(const ElementPtr& control);
    void pressOnItem(const ElementPtr& cell, const QMouseEvent& event);
    bool isSecondClick(const Element& element, const QMouseEvent& event) const;
    void releaseButton(const ElementPtr& element, QPoint global);

    Notebook& notebook_;
    Popups& popups_;
    const Handling& handling_;
    Press last_;
    bool down_ = false;
    /// An item's check box or arrow was clicked, and this is the state that it should have now.
    const char* awaitedState_ = nullptr;
};

} // namespace reprise::probe
