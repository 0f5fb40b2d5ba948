#pragma once

#include "recorder/ui/element.h"

#include <QSet>

class QGraphicsItem;
class QGraphicsScene;
class QGraphicsView;
class QWidget;

namespace reprise::probe {

/// Tells whether a graphics item still exists. Items have no guarded pointer, so this asks their scene, at
/// most once between two events.
class SceneItems {
public:
    bool contains(const QGraphicsScene* scene, const QGraphicsItem* item);

private:
    const QGraphicsScene* scene_ = nullptr;
    quint64 eventCount_ = 0;
    QSet<const QGraphicsItem*> items_;
};

/// The top-level items of a graphics view's scene. Nothing for any other widget.
Elements shapesIn(QWidget* view, bool withHidden);
/// The item that a press there is about, if any.
QGraphicsItem* topItemAt(const QGraphicsView* view, QPoint global);
ElementPtr shapeAt(QWidget* view, QPoint global);
/// The scopes of the outermost widget of a QGraphicsProxyWidget.
QStringList scopesInScene(const QWidget* embedded);

} // namespace reprise::probe
