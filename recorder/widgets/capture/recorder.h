#pragma once

#include "recorder/tree/toolkit.h"
#include "recorder/widgets/capture/keyboard.h"
#include "recorder/widgets/capture/pointer.h"
#include <QDeadlineTimer>

namespace reprise::probe {

/// Hands a person's input to widgets on to the parts that know what it means.
class Recorder : public QObject, public Capture {
public:
    Recorder(Notebook& notebook, Gestures& gestures) : notebook_(notebook), gestures_(gestures) {}

    void observe(QObject* receiver, QEvent* event, bool real) override;
    void flush(bool withMenus) override;

private:
    void observeInput(QWidget* window, QEvent* event);
    void observeWindow(QWidget* window, QEvent* event);
    void afterInput();

    Handling handling_;
    Notebook& notebook_;
    Gestures& gestures_;
    Popups popups_{notebook_, handling_};
    PointerCapture pointer_{notebook_, gestures_, popups_, handling_};
    KeyCapture keys_{notebook_, popups_};
    /// A press or wheel turn is on its way from the window to a widget, and focus may move in between.
    bool awaitsWidget_ = false;
    bool hadPopup_ = false;
    /// The window manager may still be placing the window that was shown last.
    QDeadlineTimer placing_{1000};
};

} // namespace reprise::probe
