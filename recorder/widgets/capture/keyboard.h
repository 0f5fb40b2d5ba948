#pragma once

#include "recorder/widgets/capture/popups.h"

class QKeyEvent;
class QShortcutEvent;

namespace reprise::probe {

/// Turns a person's keys into steps. Each call comes before the app has seen the event.
class KeyCapture {
public:
    KeyCapture(Notebook& notebook, Popups& popups) : notebook_(notebook), popups_(popups) {}

    void press(QWidget* window, const QKeyEvent& event);
    void shortcut(QObject* receiver, const QShortcutEvent& event);
    void inputMethod(QWidget* field);
    void contextMenuKey();
    /// After the app has handled the input.
    void afterInput();

private:
    void writePress(const QString& keys, const ElementPtr& focus);

    Notebook& notebook_;
    Popups& popups_;
    /// The view that has just had a key which may start editing its current cell.
    ElementPtr typedOnCell_;
    bool typedText_ = false;
};

} // namespace reprise::probe
