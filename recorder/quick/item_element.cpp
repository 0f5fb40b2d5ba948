#include "recorder/quick/item_element.h"

#include "recorder/core/strings.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/toolkit.h"
#include "recorder/quick/views/row.h"

#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

bool isWithin(const QQuickItem* item, const QQuickItem* ancestor) {
    return item == ancestor || ancestor->isAncestorOf(item);
}

bool covers(QQuickItem* other, const QQuickItem* target) {
    if (other->isAncestorOf(target))
        return false;
    // A MouseArea over a label is how that label takes clicks.
    if (isA(other, "QQuickMouseArea") && !takesPresses(target) && other->parentItem()->isAncestorOf(target))
        return false;
    // A drop finds its area under whatever is drawn in it.
    return !isA(target, "QQuickDropArea") && (takesPresses(other) || isOpaque(other));
}

QString describeCover(QQuickItem* cover) {
    const ElementPtr control = controlOf(cover);
    return control->isPlain() && control->id().isEmpty() ? "a " + control->className() : control->describe();
}

/// The tab that shows this page of a StackLayout or SwipeView.
QString tabOf(QQuickItem* page) {
    QQuickItem* stack = page->parentItem();
    if (!isA(stack, "QQuickStackLayout") || !stack->parentItem())
        return {};
    Items pages = stack->childItems();
    pages.removeIf(isFurniture);
    for (QQuickItem* bar : stack->parentItem()->childItems() + topOf(stack)->childItems())
        if (isA(bar, "QQuickTabBar") && valueOf(bar, "count").toInt() == pages.size())
            return withoutMnemonic(textOf(entriesOf(bar).value(pages.indexOf(page)), "text"));
    return {};
}

} // namespace

ElementPtr elementFor(QQuickItem* item, const ElementPtr& pin) {
    std::shared_ptr<InItem> element;
    for (const auto family : {asWindow, asField, asCombo, asView, asButton, asContainer, asDisplay})
        element = element ? element : family(item);
    element = element ? element : std::make_shared<ItemElement>(item);
    element->pin = pin;
    return element;
}

ElementPtr controlOf(QQuickItem* item) {
    ElementPtr control = elementFor(topOf(item));
    while (itemBehind(*control) != item) {
        ElementPtr next;
        for (const auto& child : control->children(false))
            if (child->identity().kind == 0 && isWithin(item, itemBehind(*child)))
                next = child;
        if (!next)
            break;
        control = next;
    }
    return control;
}

QQuickItem* itemBehind(const Element& element) {
    return static_cast<const InItem&>(element).item();
}

Toolkit& InItem::toolkit() const {
    return QuickToolkit::instance();
}

QQuickItem* InItem::item() const {
    if (!alive())
        throw notFound("the element went away during the step");
    return item_;
}

QString InItem::className() const {
    // The classes that QML makes are numbered in the order of their loading.
    return QString(item()->metaObject()->className()).section("_QML", 0, 0).remove("QQuick");
}

ElementPtr InItem::window() const {
    QQuickItem* top = topOf(item());
    const ElementPtr host = isLayer(top) ? nullptr : QuickToolkit::instance().hostOf(top->window());
    return host ? host->window() : elementFor(top);
}

QStringList InItem::scopes() const {
    QStringList tags;
    for (QQuickItem* each = item(); each->parentItem() && !isLayer(each);) {
        if (const ElementPtr row = rowShownIn(each);
            row && each != item() && !row->text().value_or(QString()).isEmpty())
            tags.prepend("section:" + Rows(each->parentItem()->parentItem())
                                          .text(static_cast<const Row&>(*row).index())
                                          .simplified());
        if (const QString tab = tabOf(each); !tab.isEmpty() && each != item())
            tags.prepend("tab:" + tab);
        each = each->parentItem();
        if (const QString id = idOf(popupOf(each) ? popupOf(each) : each); !id.isEmpty())
            tags.prepend("id:" + id);
        if (const QString title = isA(each, "QQuickGroupBox") || (isA(each, "QQuickPage") && !popupOf(each))
                                      ? textOf(each, "title")
                                      : "";
            !title.isEmpty())
            tags.prepend("section:" + withoutMnemonic(title).simplified());
    }
    const ElementPtr host =
        isLayer(topOf(item())) ? nullptr : QuickToolkit::instance().hostOf(item()->window());
    return host ? host->scopes() + (host->id().isEmpty() ? QStringList() : QStringList("id:" + host->id())) +
                      tags
                : tags;
}

QString InItem::whyHidden() const {
    const ElementPtr host = QuickToolkit::instance().hostOf(item()->window());
    if (host && !host->whyHidden().isEmpty())
        return host->whyHidden();
    if (!host && item()->window() && !item()->window()->isVisible())
        return ": its window is not open";
    for (QQuickItem* each = item(); each; each = each->parentItem())
        if (const QString tab = each->isVisible() ? QString() : tabOf(each); !tab.isEmpty())
            return " in tab " + quote(tab) + ". Select that tab first";
    return whyItemIsHidden(item());
}

ElementPtr InItem::blocker() const {
    return QuickToolkit::instance().blockerOf(topOf(item()));
}

QRect InItem::bounds() const {
    const ElementPtr host = QuickToolkit::instance().hostOf(item()->window());
    return area().toRect().translated(host               ? host->bounds().topLeft()
                                      : item()->window() ? item()->window()->mapToGlobal(QPoint())
                                                         : QPoint());
}

Spot InItem::spot(std::optional<QPoint> point) const {
    requireReachable();
    if (!point)
        return spotIn(clickArea());
    const QRect whole = area().toRect();
    if (!whole.contains(whole.topLeft() + *point))
        throw notActionable(QString("the point is outside %1, which is %2 by %3")
                                .arg(describe())
                                .arg(whole.width())
                                .arg(whole.height()));
    return spotIn({whole.topLeft() + *point, QSizeF(1, 1)});
}

void InItem::requireReachable() const {
    if (const QString why = whyHidden(); !why.isEmpty())
        throw notActionable(describe() + " is hidden" + why);
    if (const ElementPtr blocking = blocker())
        throw notActionable(describe() + " is behind " + screen::describeBlocker(*blocking));
    if (isInTransition(item()))
        throw notActionable(describe() + " is still moving");
}

Spot InItem::spotIn(const QRectF& rect) const {
    requireReachable();
    QQuickItem* own = surface();
    QQuickWindow* scene = own->window();
    const QRect visible = unclipped(own, rect).toRect();
    QQuickItem* cover = nullptr;
    for (const QPoint point : visible.isEmpty() ? QList<QPoint>() : pointsIn(visible)) {
        QQuickItem* hit = frontmost(scene->contentItem(), point, [&](QQuickItem* other) {
            return isWithin(other, own) || covers(other, own);
        });
        if (!hit || !isWithin(hit, own)) {
            cover = cover ? cover : hit;
            continue;
        }
        if (is("disabled")) {
            Failure failure = notActionable(describe() + " is disabled");
            failure.more["onlyDisabled"] = true;
            throw Failure(failure);
        }
        const ElementPtr host = QuickToolkit::instance().hostOf(scene);
        return host ? host->spot(point) : Spot{scene, point};
    }
    const std::function<void()> remedy = revealer(own, own->mapRectFromScene(rect));
    if (cover)
        throw notActionable(describe() + " is covered by " + describeCover(cover),
                            isLayer(topOf(cover)) ? nullptr : remedy);
    throw notActionable(
        describe() + (rect.isEmpty() ? " has no size" : " lies outside the visible part of its window"),
        remedy);
}

void InItem::activateWindow() const {
    QuickToolkit::instance().activate(item()->window());
}

QString ItemElement::role() const {
    return isA(item(), "QQuickFlickable") ? "scroll" : "widget";
}

QString ItemElement::tooltip() const {
    return withoutMarkup(textOf(attachedTo(item(), "QQuickToolTipAttached"), "text"));
}

QStringList ItemElement::names() const {
    QStringList all = QStringList{title(), textOf(attachedTo(item(), "QQuickAccessibleAttached"), "name"),
                                  takesCaption() ? captionText(item()) : QString()} +
                      lesserNames() + QStringList(tooltip());
    // Qt fills in the accessible name of a field with what it holds.
    if (isA(item(), "QQuickTextInput") && !all[1].isEmpty() && all[1] == textOf(item(), "text"))
        all[1].clear();
    for (auto& name : all)
        name = name.simplified();
    all.removeAll(QString());
    return all;
}

bool ItemElement::nameIsGuessed() const {
    const QQuickItem* label = takesCaption() ? captionOf(item()) : nullptr;
    return label && shownText(label).simplified() == name();
}

QStringList ItemElement::states() const {
    QStringList all;
    if (!item()->isEnabled())
        all << "disabled";
    if (item()->hasActiveFocus() && !isPlain() && role() != "section")
        all << "focused";
    return all;
}

bool ItemElement::isPlain() const {
    // It is there for a tooltip or a cursor.
    if (isA(item(), "QQuickMouseArea") && !valueOf(item(), "acceptedButtons").value<Qt::MouseButtons>())
        return true;
    if (!name().isEmpty())
        return false;
    const bool paints = isA(item(), "QQuickPaintedItem") || isA(item(), "QQuickCanvasItem") ||
                        isA(item(), "QQuickMouseArea") || isDropZone() ||
                        attachedTo(item(), "QQuickPointerHandler");
    const bool isLeaf =
        item()->childItems().isEmpty() && item()->flags().testFlag(QQuickItem::ItemHasContents);
    return !paints && !((isLeaf || isA(item(), "QQuickFlickable")) && !id().isEmpty());
}

Elements ItemElement::elementsFor(const Items& items, bool withHidden) const {
    Elements all;
    for (QQuickItem* child : items) {
        if (isFurniture(child) || isLayer(child) || (!withHidden && !child->isVisible()))
            continue;
        const ElementPtr element = elementFor(child, pin);
        // A wrapper may have no size or place of its own.
        if (withHidden || element->isPlain() || whyItemIsHidden(child).isEmpty())
            all.push_back(element);
    }
    return all;
}

Elements ItemElement::children(bool withHidden) const {
    Items items = liveChildren(item());
    items.removeAll(itemOf(item(), "background"));
    // A header comes before the content, wherever it is declared.
    if (!item()->parentItem() || isA(item(), "QQuickPage") || isA(item()->parent(), "QQuickWindow") ||
        isA(item(), "QQuickContentItem"))
        std::ranges::stable_sort(items, {}, [](const QQuickItem* child) {
            return isA(child, "QQuickOverlay") ? qInf() : child->y();
        });
    return elementsFor(items, withHidden);
}

ElementPtr ItemElement::hostCell() const {
    return Row::hosting(*this);
}

Task<> ItemElement::focus(Job& job) {
    spot(std::nullopt);
    co_await job.prepare([&] {
        activateWindow();
        if (!item()->hasActiveFocus())
            item()->forceActiveFocus();
    });
    if (const ElementPtr host = QuickToolkit::instance().hostOf(item()->window()))
        co_await host->focus(job);
    if (!item()->hasActiveFocus() && item()->parentItem())
        throw notActionable(describe() + " did not take the keyboard focus");
}

Task<> ItemElement::scroll(Job& job, json::value to) {
    const QPointer<QQuickItem> flickable =
        isA(item(), "QQuickScrollView") ? itemOf(item(), "contentItem") : item();
    if (!isA(flickable, "QQuickFlickable"))
        throw cannot("does not scroll");
    spot(std::nullopt);
    const bool sideways = to == "left" || to == "right";
    const int percent = to.is_number() ? to.to_number<int>() : to == "top" || to == "left" ? 0 : 100;
    const std::function<void()> move = [flickable, sideways, percent] {
        if (!flickable)
            return;
        const qreal spare = valueOf(flickable, sideways ? "contentWidth" : "contentHeight").toReal() -
                            (sideways ? flickable->width() : flickable->height());
        flickable->setProperty(sideways ? "contentX" : "contentY",
                               valueOf(flickable, sideways ? "originX" : "originY").toReal() +
                                   std::max(0.0, spare) * percent / 100);
    };
    co_await job.deliver(move);
}

} // namespace reprise::probe::quick
