#pragma once

#include "recorder/capture/gestures.h"
#include "recorder/widgets/capture/popups.h"

class QMouseEvent;
class QWheelEvent;

namespace reprise::probe {

/// Turns a person's mouse input into steps. Each call comes before the app has seen the event.
class PointerCapture {
public:
    PointerCapture(Notebook& notebook, Gestures& gestures, Popups& popups, const Handling& handling)
        : notebook_(notebook), gestures_(gestures), popups_(popups), handling_(handling) {}

    void press(QWidget* hit, const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void wheel(QWidget* hit, const QWheelEvent& event);
    /// Sees every event, to learn which widgets show because the pointer has come.
    void watchHover(QObject* receiver, const QEvent* event, bool real);
    /// After the app has handled the input.
    void afterInput();

private:
    bool pressInPopup(QWidget* hit);
    bool pressOnFurniture(QWidget* hit);
    void pressOnValue(const ElementPtr& control);
    void pressOnItem(const ElementPtr& cell, const QMouseEvent& event);
    void writeNeededHover(QWidget* hit, const Element& element);
    void releaseDrag(const ElementPtr& element, QPoint global);
    void releaseButton(const ElementPtr& element, QPoint global);

    Notebook& notebook_;
    Gestures& gestures_;
    Popups& popups_;
    const Handling& handling_;
    /// The widget that is hearing of the pointer's arrival, and those that earlier arrivals have shown.
    QPointer<QWidget> entering_;
    QList<std::pair<QPointer<QWidget>, QPointer<QWidget>>> revealedBy_;
    /// The column whose border is being dragged, and its width before.
    ElementPtr column_;
    int columnWidth_ = 0;
    bool down_ = false;
    bool moving_ = false;
    /// An item's check box or arrow was clicked, and this is the state that it should have now.
    const char* awaitedState_ = nullptr;
};

} // namespace reprise::probe
