#pragma once

#include "recorder/platform/signal_watcher.h"
#include "recorder/quick/placement.h"
#include "recorder/ui/element.h"

#include <QPointer>

#include <unordered_map>
#include <unordered_set>

namespace reprise::probe::quick {

/// Knows which items have not changed. QML's bindings need a signal for every property, so an item that
/// changes emits one, or an object that belongs to it does. It and its ancestors then get a new revision.
class Revisions {
public:
    /// The children that a hit test at a point may meet. They are only compared, so they may dangle.
    struct ChildrenNear {
        QPointF point;
        Items children;
    };

    /// What has been worked out about an item, and holds until its revision changes.
    struct Facts {
        /// Its element among all of its parent's children, and among the shown ones. Null if it is not
        /// listed.
        std::optional<ElementPtr> asChild;
        std::optional<ElementPtr> asShownChild;
        /// In its parent, the rectangle outside which a hit test cannot meet it or anything in it.
        std::optional<QRectF> extent;
        std::optional<ChildrenNear> near;
        /// Nothing in it is animated.
        bool isStill = false;
    };

    Revisions();

    /// As `Element::revision`.
    quint64 of(QQuickItem* item);
    /// Null for an item that has no revision. It is valid until `catchUp`.
    Facts* factsOf(QQuickItem* item);
    /// The object has emitted a signal or got an event.
    void noteChanged(const QObject* object);
    /// Call it before each look at the app, and not during one.
    void catchUp();

private:
    /// What decides whether the items inside an item are hidden.
    struct Placement {
        QRectF rect;
        qreal opacity = 1;
        bool clips = false;
        bool isMoving = false;

        static Placement of(const QQuickItem* item);
        bool operator==(const Placement&) const = default;
    };

    struct Known {
        QPointer<QQuickItem> item;
        /// 0 since it last changed.
        quint64 revision = 0;
        bool reportsChanges = false;
        /// It is only compared, so it may dangle.
        const QQuickItem* parent = nullptr;
        Placement placement;
        Items visibleChildren;
        Facts facts;
    };

    Known& knownOf(QQuickItem* item);
    void invalidateAround(Known& changed);
    void forgetSubtree(const QQuickItem* item);
    void invalidateCaptionsNear(QQuickItem* item);
    void invalidateChildren(const QQuickItem* parent);
    void invalidateDescendants(const QQuickItem* item);
    /// With its ancestors.
    void invalidate(const QQuickItem* item);
    /// False if nothing is known of it, and so of anything in it.
    bool dropRevision(const QQuickItem* item);

    std::unordered_map<const QObject*, Known> known_;
    std::unordered_set<const QObject*> changed_;
    /// The bodies of popups. It is their Popup that signals a transition.
    std::unordered_set<const QObject*> layers_;
    std::size_t tidyAt_ = 0;
    quint64 last_ = 0;
    bool hearsSignals_ = false;
    SignalWatcher watcher_;
};

} // namespace reprise::probe::quick
