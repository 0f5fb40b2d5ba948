#pragma once

#include "recorder/capture/resize_reporter.h"
#include "recorder/ui/toolkit.h"
#include "recorder/widgets/capture/choosers.h"
#include "recorder/widgets/capture/hover_watch.h"

class QKeyEvent;
class QMouseEvent;
class QShortcutEvent;
class QWheelEvent;

namespace reprise::probe {

/// Reports a person's input to widgets as gestures. Its methods for the pointer are in pointer.cpp, and
/// those for the keyboard in keyboard.cpp.
class WidgetCapture : public QObject, public Capture {
public:
    explicit WidgetCapture(Recorder& recorder);

    void observe(QObject* receiver, QEvent* event, bool real) override;
    void flush(bool withMenus) override;

private:
    /// A person's input, as it reaches a window.
    void observeInput(QWidget* window, QEvent* event);
    /// What the window manager does to a window.
    void observeWindowManager(QWindow* handle, const QEvent* event);
    /// An event on its way to a widget.
    void observeWidget(QWidget* widget, QEvent* event);
    void observeVisibility(QWidget* widget, const QEvent* event);
    void awaitHandling();
    void inputHandled();

    void press(QWidget* hit, const QMouseEvent& event);
    /// True if an open popup takes the press.
    bool pressInPopup(QWidget* hit);
    void release(const QMouseEvent& event);
    void wheel(QWidget* hit, const QWheelEvent& event);

    void keyPress(QWidget* window, const QKeyEvent& event);
    void shortcut(QObject* receiver, const QShortcutEvent& event);
    void inputMethod(QWidget* field);
    void menuKey();

    /// True if input to this widget is no gesture on an element: it is in a chooser, which is then
    /// reported, or it shows Qt Quick, whose own adapter reports the input.
    bool isHandledElsewhere(QWidget* widget);

    Recorder& recorder_;
    CurrentInput input_;
    WidgetChoosers choosers_{recorder_, input_};
    HoverWatch hover_;
    /// A press or a turn of the wheel is on its way from the window to a widget.
    bool awaitsWidget_ = false;
    /// The last press went to Qt Quick, and so will its release.
    bool pressWentToQuick_ = false;
    bool popupWasOpen_ = false;
    ResizeReporter resizes_{recorder_};
};

} // namespace reprise::probe
