#pragma once

#include <QWidget>

#include <functional>

class QAbstractScrollArea;
class QAction;
class QTabWidget;
class QToolButton;

/// Where a widget stands among the others.
namespace reprise::probe {

/// Scroll bars, grips and the like, which come with a container and are not elements.
bool isDecoration(const QWidget* widget);
bool isShownInParent(const QWidget* widget);
/// Empty when shown; otherwise words that follow "is hidden".
QString whyWidgetIsHidden(const QWidget* widget);
QWidget* blockerOf(const QWidget* window);

/// Its objectName, unless Qt itself gave it that.
QString idOf(const QWidget* widget);
QStringList scopesOf(const QWidget* widget);
/// Null unless the widget is the viewport of a scroll area.
QAbstractScrollArea* areaOfViewport(const QWidget* widget);
/// The action of a toolbar that this widget stands for, if the toolbar has no room for it.
QAction* overflowingAction(const QWidget* widget);
/// The button of a toolbar that unfolds it. Outside a main window it opens a menu instead.
QToolButton* extensionOf(const QWidget* bar);
/// The tab widget that this is a page of.
QTabWidget* tabsOfPage(const QWidget* page);
/// Orders siblings in a way that does not depend on the window's size, where a layout says how.
void sortForReading(const QWidget* parent, QList<QWidget*>& children);

/// The part of the widget that its ancestors do not cut off.
QRect unclippedRect(const QWidget* widget);
/// A function that scrolls or unfolds this part of the widget into view. None if nothing would.
std::function<void()> remedyToReveal(QWidget* widget, const QRect& rect);

/// A function that collapses the expanded toolbar which this widget is, or is in. None if there is no such
/// toolbar.
std::function<void()> remedyToCollapseToolBar(QWidget* cover);

} // namespace reprise::probe
