#pragma once

#include "recorder/capture/keyboard.h"
#include "recorder/capture/pointer.h"

namespace reprise::probe {

/// Records a person's input as steps. It only watches: the app gets the same events with it as without.
class Recorder : public QObject {
public:
    explicit Recorder(Notebook::Tell tell);

    void start() { notebook_.open(); }
    /// Sees every event before the app does. `real` marks a person's input as it reaches a window.
    void observe(QObject* receiver, QEvent* event, bool real);
    /// Ends the gesture in progress. `withMenus` also writes the steps that open the open menus.
    void flush(bool withMenus);

private:
    void observeInput(QWidget* window, QEvent* event);
    void observeWindow(QWidget* window, QEvent* event);
    void afterInput();

    Handling handling_;
    Notebook notebook_;
    Popups popups_{notebook_, handling_};
    PointerCapture pointer_{notebook_, popups_, handling_};
    KeyCapture keys_{notebook_, popups_};
    /// A press or wheel turn is on its way from the window to a widget, and focus may move in between.
    bool awaitsWidget_ = false;
    bool hadPopup_ = false;
};

} // namespace reprise::probe
