#pragma once

#include "recorder/web/page.h"

#include <QDeadlineTimer>

namespace reprise::probe::web {

/// Learns what the pointer has made a page show by resting on something, as it does a menu.
class HoverReveals {
public:
    /// Compares the page's reading with the one that it saw last.
    void look(const Page& page);
    /// What appears next is the effect of a press or a key.
    void inputCame() { followsInput_ = true; }
    /// What the pointer must rest on, one after another, for this node to show.
    QList<NodeKey> revealersOf(const Page& page, NodeKey key) const;

private:
    /// It is only compared.
    const Page* page_ = nullptr;
    std::size_t generation_ = 0;
    QSet<NodeKey> shown_;
    QHash<NodeKey, NodeKey> revealers_;
    NodeKey hovered_ = 0;
    /// What is shown after this has come by itself.
    QDeadlineTimer hoverActsUntil_;
    bool followsInput_ = false;
};

} // namespace reprise::probe::web
