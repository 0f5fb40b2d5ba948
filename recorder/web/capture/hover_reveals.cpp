#include "recorder/web/capture/hover_reveals.h"

namespace reprise::probe::web {

void HoverReveals::look(const Page& page) {
    if (!page.isCurrent() || !page.isListed())
        return;
    QSet<NodeKey> shown;
    for (const Node& node : page.tree())
        if (node.unseen == Node::Unseen::No)
            shown << node.key;
    if (&page != page_ || page.generation() != generation_) {
        *this = {};
        page_ = &page;
        generation_ = page.generation();
        shown_ = shown;
    }
    // The pointer may have gone on into what it has revealed.
    if (const NodeKey now = page.facts().hovered; now != hovered_ && shown_.contains(now)) {
        hovered_ = now;
        hoverActsUntil_.setRemainingTime(std::chrono::milliseconds(600));
    }
    if (std::exchange(followsInput_, false))
        hoverActsUntil_ = {};
    for (const NodeKey key : shown_ - shown)
        revealers_.remove(key);

    const QSet<NodeKey> added = shown - std::exchange(shown_, shown);
    const Node* revealer = hovered_ && !hoverActsUntil_.hasExpired() ? page.node(hovered_) : nullptr;
    if (!revealer || revealer->tag == "body")
        return;
    // The pointer must be able to reach it without leaving.
    const QRectF near = revealer->box.adjusted(-12, -12, 12, 12);
    if (std::any_of(added.begin(), added.end(),
                    [&](NodeKey key) { return page.node(key)->box.intersects(near); }))
        for (const NodeKey key : added)
            revealers_[key] = hovered_;
}

QList<NodeKey> HoverReveals::revealersOf(const Page& page, NodeKey key) const {
    QList<NodeKey> chain;
    if (&page != page_ || page.generation() != generation_)
        return chain;
    for (NodeKey each = revealers_.value(key); each && page.node(each) && !chain.contains(each);
         each = revealers_.value(each))
        chain.prepend(each);
    return chain;
}

} // namespace reprise::probe::web
