#pragma once

#include <QWidget>

#include <functional>

class QGraphicsView;

/// Widgets that a QGraphicsProxyWidget shows in a scene. To Qt the outermost of them is a window, though it
/// is drawn inside a view and gets its input through that. So is a popup that one of them opens.
namespace reprise::probe {

/// Null unless the widget is in a scene. Of several views it is the first, as for QWidget::mapToGlobal.
QGraphicsView* viewShowing(const QWidget* widget);
/// Whether a person would call it a window: it is on the screen by itself, or is a popup.
bool countsAsWindow(const QWidget* widget);
/// QWidget::window, but for windows that do not count as one.
QWidget* countedWindowOf(const QWidget* widget);
/// The window on the screen that gets the widget's input.
QWidget* screenWindowOf(const QWidget* widget);
/// QApplication::activePopupWidget, which knows nothing of the popups in a scene.
QWidget* activePopup();

QPoint pointOnScreen(const QWidget* widget, QPoint point);
QPoint pointInWidget(const QWidget* widget, QPoint global);
/// The smallest upright rectangle around a part of the widget, however that is zoomed or rotated.
QRect rectOnScreen(const QWidget* widget, const QRect& rect);
/// What the widget covers of a window, in any of the window's views, in the window's coordinates.
QRect placeInWindow(const QWidget* widget, const QWidget* window);

/// The widget that a press on `hit` ends up in. That is `hit`, unless it is a view's viewport.
QWidget* innermostWidgetAt(QWidget* hit, QPoint global);
/// The same for the keys that go to `focus`.
QWidget* innermostFocus(QWidget* focus);
/// Whether keys would reach the scene's widget that holds this one. True for a widget in no scene.
bool sceneHasFocusOn(const QWidget* widget);
void focusViewsAround(const QWidget* widget);
/// A function that scrolls this point of a scene's widget into view. None if it is in view.
std::function<void()> remedyToScrollScene(const QWidget* widget, QPoint point);

} // namespace reprise::probe
