#include "recorder/widgets/shapes.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/scopes.h"
#include "recorder/ui/toolkit.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QGraphicsItem>
#include <QGraphicsProxyWidget>
#include <QGraphicsView>

namespace reprise::probe {
namespace {

// A plot or a map has far more items than a test would name.
constexpr qsizetype mostShapes = 5000;

std::optional<QString> textOf(const QGraphicsItem* item) {
    if (const auto* simple = dynamic_cast<const QGraphicsSimpleTextItem*>(item))
        return simple->text();
    const auto* rich = qobject_cast<const QGraphicsTextItem*>(item->toGraphicsObject());
    return rich ? std::optional(rich->toPlainText()) : std::nullopt;
}

/// The text that a shape is called by, which is no element of its own.
const QGraphicsItem* captionIn(const QGraphicsItem* item) {
    for (const QGraphicsItem* child : textOf(item) ? QList<QGraphicsItem*>() : item->childItems())
        if (child->isVisible() && textOf(child))
            return child;
    return nullptr;
}

bool isSeen(const QGraphicsItem* item) {
    return item->isVisible() && !isTransparent(item->effectiveOpacity());
}

/// The widget of a proxy, if this is the view in which it is an element.
QWidget* embeddedWidgetOf(const QGraphicsItem* item, const QGraphicsView* view) {
    const auto* proxy = qobject_cast<const QGraphicsProxyWidget*>(item->toGraphicsObject());
    QWidget* widget = proxy ? proxy->widget() : nullptr;
    return widget && widget->isWindow() && viewShowing(widget) == view ? widget : nullptr;
}

/// A popup is listed among the windows.
bool showsPopup(const QGraphicsItem* item, const QGraphicsView* view) {
    const QWidget* widget = embeddedWidgetOf(item, view);
    return widget && countsAsWindow(widget);
}

Elements shapesOf(QGraphicsView* view, const QList<QGraphicsItem*>& items, const QGraphicsItem* parent,
                  bool withHidden);

class Shape : public WidgetBasedElement, public Selectable {
public:
    Shape(QGraphicsView* view, QGraphicsItem* item) : WidgetBasedElement(view), item_(item) {}

    bool alive() const override {
        const QGraphicsScene* scene =
            WidgetBasedElement::alive() ? static_cast<const QGraphicsView*>(address())->scene() : nullptr;
        return scene && widgetToolkit().sceneItems().contains(scene, item_);
    }
    Identity identity() const override {
        return {address(), reinterpret_cast<std::size_t>(item_), Identity::Shape};
    }
    Role role() const override { return Role::Shape; }
    QString className() const override {
        return object() ? object()->metaObject()->className() : "QGraphicsItem";
    }
    QString id() const override { return object() ? object()->objectName() : QString(); }
    const QObject* propertyHolder() const override { return object(); }
    QString tooltip() const override { return withoutMarkup(item()->toolTip()); }
    std::optional<QString> text() const override {
        return textOf(captionIn(item()) ? captionIn(item()) : item());
    }

    QStringList names() const override {
        const QVariant data = item()->data(0);
        QStringList all{text().value_or(QString()).simplified(), tooltip(),
                        data.userType() == QMetaType::QString ? data.toString() : QString()};
        all.removeAll(QString());
        return all;
    }

    States states() const override {
        States all;
        for (const auto& [holds, state] :
             {std::pair(!item()->isEnabled() || !widget()->isEnabled(), ElementState::Disabled),
              {item()->isSelected(), ElementState::Selected},
              {item()->hasFocus(), ElementState::Focused}})
            if (holds)
                all << state;
        return all;
    }

    void report(wire::ElementInfo& result, RowRange /*rows*/) const override {
        result.position = {item()->scenePos().x(), item()->scenePos().y()};
    }

    Elements children(bool withHidden) const override {
        Elements all = shapesOf(view(), item()->childItems(), item(), withHidden);
        if (QWidget* embedded = embeddedWidgetOf(item(), view()))
            all.insert(all.begin(), elementFor(embedded));
        return all;
    }

    bool isWrapper() const override {
        return embeddedWidgetOf(item(), view()) && names().isEmpty() && id().isEmpty();
    }

    QStringList scopes() const override {
        QGraphicsItem* parent = item()->parentItem();
        if (!parent)
            return scopesOf(surface());
        const Shape outer(view(), parent);
        QStringList tags = outer.scopes();
        addScope(tags, ScopeKind::Id, outer.id());
        addScope(tags, ScopeKind::Section, outer.name());
        return tags;
    }

    QString whyHidden() const override {
        return isSeen(item()) ? WidgetBasedElement::whyHidden() : hiddenByAppPhrase;
    }

    WindowPoint clickablePoint(std::optional<QPoint> point) const override try {
        return WidgetBasedElement::clickablePoint(point);
    } catch (Failure& failure) {
        QGraphicsItem* cover =
            failure.cause == Failure::Cause::TakesNoMouseInput ? topAt(area().center()) : nullptr;
        if (cover)
            failure.message = coveredBy(Shape(view(), cover).describe()).message;
        throw;
    }

    /// A large one is a map or a page, and one with no name may be anything.
    bool isCanvasAt(const QWidget* /*hit*/, QPoint /*global*/) const override {
        constexpr int largestControl = 200;
        return names().isEmpty() || std::min(area().width(), area().height()) > largestControl;
    }

    const Selectable* selectable() const override { return this; }
    std::optional<bool> isSelected() const override { return item()->isSelected(); }

protected:
    QWidget* surface() const override { return view()->viewport(); }
    QRect area() const override {
        return item()
            ->deviceTransform(view()->viewportTransform())
            .mapRect(item()->boundingRect())
            .toAlignedRect();
    }

    /// A ring, or a line at a slant, fills little of its bounds.
    QRect clickArea() const override {
        const QPainterPath outline =
            item()->deviceTransform(view()->viewportTransform()).map(item()->shape());
        if (outline.contains(area().center()) || outline.isEmpty())
            return area();
        for (int eighth = 1; eighth < 8; ++eighth)
            if (const QPoint point = outline.pointAtPercent(eighth / 8.0).toPoint();
                reaches(point, surface()))
                return {point, QSize(1, 1)};
        return area();
    }

    bool reaches(QPoint point, QWidget* hit) const override {
        const QGraphicsItem* top = topAt(point);
        return WidgetBasedElement::reaches(point, hit) && top &&
               (top == item_ || top == captionIn(item_) ||
                (item_->isAncestorOf(top) &&
                 !(top->flags() & (QGraphicsItem::ItemIsSelectable | QGraphicsItem::ItemIsMovable))));
    }

    std::function<void()> remedyToScroll() const override {
        if (surface()->rect().contains(area().center()) || area().contains(surface()->rect()))
            return {};
        return [view = QPointer<QGraphicsView>(view()), rect = item()->sceneBoundingRect()] {
            if (view)
                view->ensureVisible(rect);
        };
    }

private:
    QGraphicsView* view() const { return as<QGraphicsView>(); }
    QGraphicsItem* item() const {
        widget();
        return item_;
    }
    const QGraphicsObject* object() const { return item()->toGraphicsObject(); }

    QGraphicsItem* topAt(QPoint point) const {
        for (QGraphicsItem* each : view()->items(point))
            if (each == item_ || (isSeen(each) && each->acceptedMouseButtons() &&
                                  !each->flags().testFlag(QGraphicsItem::ItemHasNoContents)))
                return each;
        return nullptr;
    }

    QGraphicsItem* item_;
};

Elements shapesOf(QGraphicsView* view, const QList<QGraphicsItem*>& items, const QGraphicsItem* parent,
                  bool withHidden) {
    const QGraphicsItem* caption = parent ? captionIn(parent) : nullptr;
    Elements shapes;
    for (QGraphicsItem* item : items)
        if (item->parentItem() == parent && item != caption && (withHidden || isSeen(item)) &&
            !showsPopup(item, view) && std::ssize(shapes) < mostShapes)
            shapes.push_back(std::make_shared<Shape>(view, item));
    return shapes;
}

} // namespace

bool SceneItems::contains(const QGraphicsScene* scene, const QGraphicsItem* item) {
    if (const quint64 now = context().toolkits().eventCount(); scene != scene_ || now != eventCount_) {
        const QList<QGraphicsItem*> all = scene->items();
        items_ = {all.begin(), all.end()};
        scene_ = scene;
        eventCount_ = now;
    }
    return items_.contains(item);
}

Elements shapesIn(QWidget* widget, bool withHidden) {
    auto* view = qobject_cast<QGraphicsView*>(widget);
    return view && view->scene()
               ? shapesOf(view, view->scene()->items(Qt::AscendingOrder), nullptr, withHidden)
               : Elements();
}

QGraphicsItem* topItemAt(const QGraphicsView* view, QPoint global) {
    for (QGraphicsItem* item : view->items(pointInWidget(view->viewport(), global)))
        if (isSeen(item) && item->acceptedMouseButtons())
            return item;
    return nullptr;
}

ElementPtr shapeAt(QWidget* widget, QPoint global) {
    auto* view = static_cast<QGraphicsView*>(widget);
    QGraphicsItem* item = topItemAt(view, global);
    QGraphicsItem* parent = item ? item->parentItem() : nullptr;
    return item ? std::make_shared<Shape>(view, parent && captionIn(parent) == item ? parent : item)
                : nullptr;
}

QStringList scopesInScene(const QWidget* embedded) {
    const Shape proxy(viewShowing(embedded), embedded->graphicsProxyWidget());
    QStringList tags = proxy.scopes();
    addScope(tags, ScopeKind::Id, proxy.id());
    return tags;
}

} // namespace reprise::probe
