#pragma once

#include "recorder/capture/input_capture.h"
#include "recorder/widgets/capture/choosers.h"
#include "recorder/widgets/capture/hover_watch.h"
#include "recorder/widgets/capture/status_tip_watch.h"
#include "recorder/widgets/capture/tray_watch.h"

class QKeyEvent;
class QMouseEvent;
class QShortcutEvent;
class QWheelEvent;

namespace reprise::probe {

/// Reports a person's input to widgets as gestures. Its methods for the pointer are in pointer.cpp, and
/// those for the keyboard in keyboard.cpp.
class WidgetCapture : public InputCapture {
public:
    using InputCapture::InputCapture;

    void observe(QObject* receiver, QEvent* event, bool real) override;

private:
    void reportChooserChanges() override { choosers_.inputHandled(); }
    void reportRestingPointer() override;
    std::vector<capture::OpenMenu> describeOpenMenus() override { return choosers_.describeOpenMenus(); }

    /// A person's input, as it reaches a window.
    void observeInput(QWidget* window, QEvent* event);
    /// What the window manager does to a window.
    void observeWindowManager(QWindow* handle, const QEvent* event);
    /// An event on its way to a widget.
    void observeWidget(QWidget* widget, QEvent* event);
    void observeVisibility(QWidget* widget, const QEvent* event);

    void press(QWidget* hit, const QMouseEvent& event);
    /// Reports the press that is still on its way to a widget, if any, as one that a dialog has cut off.
    void cutOffPress();
    /// The element is the one that a press on `hit` is about.
    capture::Lazy<std::optional<capture::Revealer>> revealerOf(const QWidget* hit, const ElementPtr& element);
    /// The field whose value the popup offers, if it is a list of completions, a calendar or a cell's popup.
    std::optional<capture::ElementFacts> fieldBehind(QWidget* popup);
    /// True if an open popup takes the press.
    void popupClosed(QWidget* popup);
    bool pressInPopup(QWidget* hit);
    void release(const QMouseEvent& event);
    void wheel(QWidget* hit, const QWheelEvent& event);

    void keyPress(QWidget* window, const QKeyEvent& event);
    void shortcut(QObject* receiver, const QShortcutEvent& event);

    void menuKey();
    /// A combo's list acts on Enter and Escape as soon as it gets the ShortcutOverride, so the KeyPress or
    /// the shortcut that follows is no new gesture.
    bool overrideHasClosedPopup() const;

    /// True if input to this widget is no gesture on an element: it is in a chooser, which is then
    /// reported, or it shows Qt Quick, whose own adapter reports the input.
    bool isHandledElsewhere(QWidget* widget);

    WidgetChoosers choosers_{recorder(), currentInput()};
    HoverWatch hover_;
    StatusTipWatch statusTips_;
    TrayWatch tray_{recorder()};
    /// A press or a turn of the wheel is on its way from the window to a widget.
    bool awaitsWidget_ = false;
    /// The last press went to Qt Quick, and so will its release.
    bool pressWentToQuick_ = false;
    QPointer<QWidget> windowAtInput_;
    /// The popup that was open when the current input began.
    QPointer<QWidget> popupAtInput_;
};

} // namespace reprise::probe
