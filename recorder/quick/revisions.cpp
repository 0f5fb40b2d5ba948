#include "recorder/quick/revisions.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/platform/web_engine.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/meta.h"

#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

/// A view shows what its model holds, a web view what another process does, and a drawer that is not modal
/// comes and goes as its Popup says.
bool dependsOnOutside(const QQuickItem* item) {
    return isA(item, "QQuickItemView") || isA(item, "QQuickTableView") || isA(item, "QQuickPathView") ||
           isWebView(item) || (popupOf(item) && !isPopupLayer(item));
}

/// An attached object, a pointer handler or an animation belongs to its parent.
const QObject* holderOf(const QObject* object) {
    return isQuickItem(object) ? static_cast<const QQuickItem*>(object)->parentItem() : object->parent();
}

Items visibleChildrenOf(const QQuickItem* item) {
    Items children = item->childItems();
    removeIf(children, [](const QQuickItem* child) { return !child->isVisible(); });
    return children;
}

} // namespace

Revisions::Placement Revisions::Placement::of(const QQuickItem* item) {
    const QQuickItem* parent = item->parentItem();
    QRectF rect = item->mapRectToItem(parent, item->boundingRect());
    // What is scrolled out of sight counts as shown.
    if (isA(parent, "QQuickFlickable") && itemOf(parent, "contentItem") == item)
        rect = item->clip() ? item->boundingRect() : QRectF();
    return {rect, item->opacity(), item->clip(), quick::isMoving(item)};
}

Revisions::Revisions() : watcher_([this](const QObject* sender) { noteChanged(sender); }) {}

Revisions::Known& Revisions::knownOf(QQuickItem* item) {
    Known& known = known_[item];
    if (known.item)
        return known;
    // A layer stands for a window, so what is around it does not matter.
    QQuickItem* parent = isPopupLayer(item) ? nullptr : item->parentItem();
    known = {.item = item,
             .reportsChanges = (!parent || knownOf(parent).reportsChanges) && !dependsOnOutside(item),
             .parent = item->parentItem(),
             .placement = Placement::of(item),
             .visibleChildren = visibleChildrenOf(item)};
    if (isPopupLayer(item))
        layers_.insert(item);
    return known;
}

quint64 Revisions::of(QQuickItem* item) {
    if (!hearsSignals_)
        return 0;
    Known& known = knownOf(item);
    // A window's title and modality are not its root's, so that never counts as unchanged.
    if (known.reportsChanges && (known.revision == 0 || !known.parent || layers_.contains(item))) {
        known.revision = ++last_;
        known.facts = {};
    }
    return known.revision;
}

Revisions::Facts* Revisions::factsOf(QQuickItem* item) {
    return of(item) == 0 ? nullptr : &known_.at(item).facts;
}

void Revisions::noteChanged(const QObject* object) {
    for (; object && !known_.empty(); object = holderOf(object))
        if (known_.contains(object)) {
            changed_.insert(object);
            return;
        }
}

void Revisions::catchUp() {
    hearsSignals_ = watcher_.hears();
    if (!hearsSignals_)
        known_.clear();
    changed_.insert(layers_.begin(), layers_.end());
    for (const QObject* object : std::exchange(changed_, {})) {
        const auto found = known_.find(object);
        if (found != known_.end() && found->second.item)
            invalidateAround(found->second);
        else if (layers_.erase(object); found != known_.end())
            known_.erase(found);
    }
    if (known_.size() > tidyAt_) {
        std::erase_if(known_, [](const auto& entry) { return !entry.second.item; });
        tidyAt_ = 2 * known_.size() + 1024;
    }
}

void Revisions::invalidateAround(Known& changed) {
    QQuickItem* item = changed.item;
    invalidate(item);
    if (changed.parent != item->parentItem())
        return forgetSubtree(item);
    invalidateCaptionsNear(item);
    if (Items shown = visibleChildrenOf(item); shown != changed.visibleChildren) {
        changed.visibleChildren = std::move(shown);
        invalidateChildren(item);
    }
    const Placement placement = Placement::of(item);
    if (std::exchange(changed.placement, placement) != placement)
        invalidateDescendants(item);
}

/// It has moved to another parent, which may be in a view.
void Revisions::forgetSubtree(const QQuickItem* item) {
    layers_.erase(item);
    if (known_.erase(item) > 0)
        for (const QQuickItem* child : item->childItems())
            forgetSubtree(child);
}

/// A label names the control after it, which may be the first in a layout.
void Revisions::invalidateCaptionsNear(QQuickItem* item) {
    if (isA(item, "QQuickText"))
        invalidate(controlAfter(item));
    for (QQuickItem* each = item; each; each = each->parentItem())
        if (QQuickItem* label = labelBefore(each)) {
            invalidate(label);
            invalidate(controlAfter(label));
        }
}

/// One that comes or goes may part a label from its control, or bring them together.
void Revisions::invalidateChildren(const QQuickItem* parent) {
    for (QQuickItem* child : parent->childItems()) {
        invalidate(child);
        invalidate(firstControlOf(child));
    }
}

void Revisions::invalidateDescendants(const QQuickItem* item) {
    for (const QQuickItem* child : item->childItems())
        if (dropRevision(child))
            invalidateDescendants(child);
}

void Revisions::invalidate(const QQuickItem* item) {
    for (; item; item = item->parentItem())
        dropRevision(item);
}

bool Revisions::dropRevision(const QQuickItem* item) {
    const auto found = known_.find(item);
    if (found == known_.end())
        return false;
    found->second.revision = 0;
    found->second.facts = {};
    return true;
}

} // namespace reprise::probe::quick
