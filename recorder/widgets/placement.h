#pragma once

#include <QWidget>

#include <functional>

class QTabWidget;

/// Where a widget stands among the others.
namespace reprise::probe {

/// Scroll bars, grips and the like, which come with a container and are not elements.
bool isFurniture(const QWidget* widget);
bool isShownInParent(const QWidget* widget);
/// Empty when shown; otherwise words that follow "is hidden".
QString whyWidgetIsHidden(const QWidget* widget);
QWidget* blockerOf(const QWidget* window);

QStringList scopesOf(const QWidget* widget);
/// The tab widget that this is a page of.
QTabWidget* tabsOfPage(const QWidget* page);
/// Orders siblings in a way that does not depend on the window's size, where a layout says how.
void sortForReading(const QWidget* parent, QList<QWidget*>& children);

/// The part of the widget that its ancestors do not cut off.
QRect unclippedRect(const QWidget* widget);
/// What would scroll or unfold this part of the widget into view, if anything would.
std::function<void()> revealer(QWidget* widget, const QRect& rect);

/// What would fold away the unfolded toolbar that this widget is, or is in.
std::function<void()> folder(QWidget* cover);

} // namespace reprise::probe
