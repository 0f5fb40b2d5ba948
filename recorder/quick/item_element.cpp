#include "recorder/quick/item_element.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/press_watch.h"
#include "recorder/quick/sight.h"
#include "recorder/quick/toolkit.h"
#include "recorder/quick/view_parts.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/captions.h"
#include "recorder/ui/element_cache.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/scopes.h"
#include "recorder/ui/web_views.h"

#include <QQuickWindow>

#include <typeinfo>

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

/// The tab that shows this page of a StackLayout or SwipeView.
QString tabOf(QQuickItem* page) {
    QQuickItem* stack = page->parentItem();
    if (!isA(stack, "QQuickStackLayout") || !stack->parentItem())
        return {};
    Items pages = stack->childItems();
    removeIf(pages, isDecoration);
    for (QQuickItem* bar : stack->parentItem()->childItems() + topItemOf(stack)->childItems())
        if (isA(bar, "QQuickTabBar") && valueOf(bar, "count").toInt() == pages.size())
            return withoutMnemonic(textOf(entriesOf(bar).value(pages.indexOf(page)), "text"));
    return {};
}

/// The scopes that a container gives as the page of a tab or the delegate of a row.
QStringList scopesByPlace(QQuickItem* container) {
    QStringList tags;
    addScope(tags, ScopeKind::Tab, tabOf(container));
    if (const ElementPtr row = rowShownIn(container))
        addScope(tags, ScopeKind::Section, row->viewItem()->cellText());
    return tags;
}

/// The scopes that a container gives by its own title and id.
QStringList scopesByName(const QQuickItem* container) {
    QStringList tags;
    const QObject* popup = popupOf(container);
    if (isA(container, "QQuickGroupBox") || (isA(container, "QQuickPage") && !popup))
        addScope(tags, ScopeKind::Section, withoutMnemonic(textOf(container, "title")));
    addScope(tags, ScopeKind::Id, idOf(popup ? popup : container));
    return tags;
}

/// Null for an item that is not listed among the children of an element.
ElementPtr childElementFor(QQuickItem* child, const ElementPtr& pin, bool withHidden) {
    if (isDecoration(child) || isPopupLayer(child) || (!withHidden && !child->isVisible()))
        return nullptr;
    ElementPtr element = elementFor(child, pin);
    // A wrapper may have no size or place of its own.
    return withHidden || element->isWrapper() || whyItemIsHidden(child).isEmpty() ? element : nullptr;
}

/// The shown child of an element that is this item or holds it, or null.
ElementPtr childHolding(const Element& parent, QQuickItem* item) {
    QQuickItem* own = quickItemOf(parent);
    // A plain item lists its child items, so the thousands that a Grid can have need no element each.
    if (typeid(parent) == typeid(ItemElement) && !isWebView(own)) {
        QQuickItem* child = item;
        while (child && child->parentItem() != own)
            child = child->parentItem();
        const bool isListed =
            child && child != itemOf(own, "background") && liveChildren(own).contains(child);
        return isListed ? childElementFor(child, static_cast<const ItemElement&>(parent).pin, false)
                        : nullptr;
    }
    ElementPtr holder;
    for (const auto& child : parent.children(false))
        if (child->identity().kind == Identity::Whole && isWithin(item, quickItemOf(*child)))
            holder = child;
    return holder;
}

} // namespace

ElementPtr elementFor(QQuickItem* item, const ElementPtr& pin) {
    std::shared_ptr<ItemBasedElement> element;
    for (const auto family :
         {asWindow, asField, asRange, asTumbler, asCombo, asView, asButton, asContainer, asDisplay})
        element = element ? element : family(item);
    element = element ? element : std::make_shared<ItemElement>(item);
    element->pin = pin;
    return element;
}

ElementPtr controlOf(QQuickItem* item) {
    ElementPtr control = elementFor(topItemOf(item));
    while (quickItemOf(*control) != item) {
        const ElementPtr next = childHolding(*control, item);
        if (!next)
            break;
        control = next;
    }
    return control;
}

QString describeCover(QQuickItem* cover) {
    const ElementPtr control = controlOf(cover);
    return control->isWrapper() && control->id().isEmpty() ? "a " + control->className()
                                                           : control->describe();
}

QQuickItem* quickItemOf(const Element& element) {
    // An element of a page is a part of its web view.
    if (const Identity identity = element.identity(); identity.kind == Identity::PageNode)
        return qobject_cast<QQuickItem*>(static_cast<QObject*>(const_cast<void*>(identity.owner)));
    return static_cast<const ItemBasedElement&>(element).item();
}

Toolkit& ItemBasedElement::toolkit() const {
    return quickToolkit();
}

QQuickItem* ItemBasedElement::item() const {
    if (!alive())
        throw gone();
    return item_;
}

QString ItemBasedElement::className() const {
    // The classes that QML makes are numbered in the order of their loading.
    return QString(item()->metaObject()->className()).section("_QML", 0, 0).remove("QQuick");
}

ElementPtr ItemBasedElement::window() const {
    QQuickItem* top = topItemOf(item());
    const ElementPtr host = isPopupLayer(top) ? nullptr : quickToolkit().hostOf(top->window());
    return host ? host->window() : elementFor(top);
}

QStringList ItemBasedElement::scopes() const {
    QStringList tags;
    for (QQuickItem* each = item(); each->parentItem() && !isPopupLayer(each); each = each->parentItem()) {
        if (each != item())
            tags = scopesByPlace(each) + tags;
        tags = scopesByName(each->parentItem()) + tags;
    }
    const ElementPtr host =
        isPopupLayer(topItemOf(item())) ? nullptr : quickToolkit().hostOf(item()->window());
    if (!host)
        return tags;
    QStringList outer = host->scopes();
    addScope(outer, ScopeKind::Id, host->id());
    return outer + tags;
}

QString ItemBasedElement::whyHidden() const {
    const ElementPtr host = quickToolkit().hostOf(item()->window());
    if (host && !host->whyHidden().isEmpty())
        return host->whyHidden();
    if (!host && item()->window() && !item()->window()->isVisible())
        return ": its window is not open";
    for (QQuickItem* each = item(); each; each = each->parentItem())
        if (const QString tab = each->isVisible() ? QString() : tabOf(each); !tab.isEmpty())
            return inOtherTabPhrase(tab);
    return whyItemIsHidden(item());
}

QString ItemBasedElement::whyUnseen() const {
    const ElementPtr host = quickToolkit().hostOf(item()->window());
    const QString ofHost = host ? host->whyUnseen() : QString();
    return ofHost.isEmpty() && item()->window() && item()->parentItem() ? whyItemIsUnseen(item()) : ofHost;
}

std::shared_ptr<PressWatch> ItemBasedElement::watchPress(const WindowPoint& spot) const {
    const ElementPtr host = quickToolkit().hostOf(item()->window());
    const QPoint inScene = host && spot.window
                               ? spot.window->mapToGlobal(spot.position) - host->bounds().topLeft()
                               : spot.position;
    return item()->window() ? watchPressOn(surface(), inScene) : nullptr;
}

ElementPtr ItemBasedElement::blocker() const {
    return quickToolkit().blockerOf(topItemOf(item()));
}

QRect ItemBasedElement::bounds() const {
    const ElementPtr host = quickToolkit().hostOf(item()->window());
    return area().toRect().translated(host               ? host->bounds().topLeft()
                                      : item()->window() ? item()->window()->mapToGlobal(QPoint())
                                                         : QPoint());
}

WindowPoint ItemBasedElement::clickablePoint(std::optional<QPoint> point) const {
    requireReachable();
    return clickablePointIn(point ? QRectF(pointWithin(area().toRect(), *point), QSizeF(1, 1)) : clickArea());
}

WindowPoint ItemBasedElement::clickablePointIn(const QRectF& rect) const {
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
        requireEnabled();
        const ElementPtr host = quickToolkit().hostOf(scene);
        return host ? host->clickablePoint(point) : WindowPoint{scene, point};
    }
    const std::function<void()> remedy = remedyToReveal(own, own->mapRectFromScene(rect));
    if (cover)
        throw coveredBy(describeCover(cover), isPopupLayer(topItemOf(cover)) ? nullptr : remedy);
    throw notActionable(describe() + outOfSightPhrase(rect), remedy);
}

void ItemBasedElement::activateWindow() const {
    quickToolkit().activate(item()->window());
}

quint64 ItemElement::revision() const {
    return quickToolkit().revisions().of(item());
}

Role ItemElement::role() const {
    return isA(item(), "QQuickFlickable") ? Role::Scroll : Role::Widget;
}

QString ItemElement::tooltip() const {
    return withoutMarkup(textOf(attachedTo(item(), "QQuickToolTipAttached"), "text"));
}

QStringList ItemElement::names() const {
    QStringList all = QStringList{title(), textOf(attachedTo(item(), "QQuickAccessibleAttached"), "name"),
                                  takesCaption() ? captionText(item()) : QString()} +
                      fallbackNames() + QStringList(tooltip());
    // Qt fills in the accessible name of a field with what it holds.
    if (isA(item(), "QQuickTextInput") && !all[1].isEmpty() && all[1] == textOf(item(), "text"))
        all[1].clear();
    for (auto& name : all)
        name = name.simplified();
    all.removeAll(QString());
    return all;
}

QString ItemElement::name() const {
    // The other names take many times as long to work out.
    const QString own = title().simplified();
    return own.isEmpty() ? names().value(0) : own;
}

bool ItemElement::nameIsGuessed() const {
    const QQuickItem* label = takesCaption() ? captionOf(item()) : nullptr;
    return label && isGuessedCaption(shownText(label), name());
}

States ItemElement::states() const {
    States all;
    if (!item()->isEnabled())
        all << ElementState::Disabled;
    if (item()->hasActiveFocus() && !isWrapper() && role() != Role::Section)
        all << ElementState::Focused;
    return all;
}

bool ItemElement::hasTellingClass() const {
    // Qt's own types say no more than the role does. The app's components are named after their files.
    const QString kind = item()->metaObject()->className();
    return !kind.startsWith("QQuick") && (role() == Role::Widget || !kind.contains("_QML"));
}

ElementPtr ItemElement::container() const {
    QQuickItem* parent = item()->parentItem();
    return parent && !isPopupLayer(item()) && !isA(parent, "QQuickFlickable") ? elementFor(parent, pin)
                                                                              : nullptr;
}

QString ItemElement::opaqueContent() const {
    if (hidesContent())
        return "a view of Qt WebView";
    if (isA(item(), "QQuick3DViewport") || isA(item(), "Qt3DRender::Scene3DItem") ||
        isA(item(), "QQuickFramebufferObject") || isA(item(), "QQuickRhiItem"))
        return "an OpenGL or 3D scene";
    return isA(item(), "QQuickVideoOutput") || isA(item(), "QDeclarativeVideoOutput") ? "a video" : "";
}

bool ItemElement::isWrapper() const {
    if (!opaqueContent().isEmpty())
        return false;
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
    const bool takesTouches = isA(item(), "QQuickFlickable") || isA(item(), "QQuickPinchArea") ||
                              isA(item(), "QQuickMultiPointTouchArea");
    return !paints && !((isLeaf || takesTouches) && !id().isEmpty());
}

Elements ItemElement::elementsFor(const Items& items, bool withHidden) const {
    // Only the cache may go by what was worked out before. Anything else reads the app itself.
    Revisions* revisions = context().elementCache().isRefreshing() ? &quickToolkit().revisions() : nullptr;
    Elements all;
    all.reserve(items.size());
    for (QQuickItem* child : items) {
        Revisions::Facts* facts = revisions && !pin ? revisions->factsOf(child) : nullptr;
        std::optional<ElementPtr> unkept;
        std::optional<ElementPtr>& element = !facts       ? unkept
                                             : withHidden ? facts->asChild
                                                          : facts->asShownChild;
        if (!element)
            element = childElementFor(child, pin, withHidden);
        if (*element)
            all.push_back(*element);
    }
    return all;
}

Elements ItemElement::children(bool withHidden) const {
    Items items = liveChildren(item());
    if (isWebView(item())) {
        Elements all = pageIn(item());
        removeIf(items, isPageSurface);
        std::ranges::move(elementsFor(items, withHidden), std::back_inserter(all));
        return all;
    }
    items.removeAll(itemOf(item(), "background"));
    // A header comes before the content, wherever it is declared.
    if (!item()->parentItem() || isA(item(), "QQuickPage") || isA(item()->parent(), "QQuickWindow") ||
        isA(item(), "QQuickContentItem"))
        stableSortBy(
            items, [](const QQuickItem* child) { return isA(child, "QQuickOverlay") ? qInf() : child->y(); });
    return elementsFor(items, withHidden);
}

ElementPtr ItemElement::hostCell() const {
    return cellHosting(*this);
}

ElementPtr ItemElement::focusHost() const {
    return quickToolkit().hostOf(item()->window());
}

QQuickItem* ItemElement::flickable() const {
    QQuickItem* content = isA(item(), "QQuickScrollView") ? itemOf(item(), "contentItem") : item();
    return isA(content, "QQuickFlickable") ? content : nullptr;
}

void ItemElement::scrollTo(Qt::Orientation orientation, int percent) const {
    QQuickItem* view = flickable();
    if (!view)
        return;
    const bool sideways = orientation == Qt::Horizontal;
    const qreal origin = valueOf(view, sideways ? "originX" : "originY").toReal();
    const qreal spare = valueOf(view, sideways ? "contentWidth" : "contentHeight").toReal() -
                        (sideways ? view->width() : view->height());
    view->setProperty(sideways ? "contentX" : "contentY", origin + std::max(0.0, spare) * percent / 100);
}

} // namespace reprise::probe::quick
